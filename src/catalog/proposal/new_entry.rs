//! The one way from a template to a new entry, and what the person who asked for it should know.

use std::fmt;

use foldhash::HashSet;

use crate::base::text::join;
use crate::catalog::document::first_revision;
use crate::upstream::eigent::{Entry, Transport, names, platforms};
use crate::upstream::{deuz, wire};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Note {
    /// Eigent looks up the typed platform under another name, which the entry has instead.
    Alias {
        typed: String,
        platform: String,
    },
    /// The template has a transport that this platform's client lacks.
    LeftOut {
        transport: Transport,
        platform: String,
    },
    /// Why, and what does help.
    NoEntryHelps(&'static str),
    /// The text for Model Parameters, and the levels that Deuz has for this Claude.
    ClaudeParameters {
        text: String,
        levels: Vec<&'static str>,
    },
    AzureName,
}

impl Note {
    /// Many entries from one template mostly share their notes.
    pub fn distinct(entries: &[NewEntry]) -> Vec<&Self> {
        let mut seen = HashSet::default();
        entries.iter().flat_map(|new| &new.notes).filter(|note| seen.insert(*note)).collect()
    }

    /// Whether the entry will not do what it was asked for.
    pub fn is_warning(&self) -> bool {
        matches!(self, Self::NoEntryHelps(_))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Alias { typed, platform } => {
                write!(f, "Eigent looks up requests for {typed} under {platform}.")
            }
            Self::LeftOut { transport, platform } => {
                write!(
                    f,
                    "Left out {}: the client for {platform} cannot send an effort on it.",
                    transport.label()
                )
            }
            Self::NoEntryHelps(why) => f.write_str(why),
            Self::ClaudeParameters { text, levels } if levels.is_empty() => {
                write!(f, "For Model Parameters: {text}. Deuz does not say which levels this model takes.")
            }
            Self::ClaudeParameters { text, levels } => {
                write!(f, "For Model Parameters: {text}. Deuz lists {} for this model.", join(levels))
            }
            Self::AzureName => f.write_str(platforms::AZURE_NAME),
        }
    }
}

/// Not yet vetted: its names may be empty, too long or taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub entry: Entry,
    pub notes: Vec<Note>,
}

impl NewEntry {
    /// A copy under the names that requests carry, with a revision of its own.
    pub fn like(template: &Entry, platform: &str, model: &str) -> Self {
        let typed = names::strip(platform);
        let renamed = template.renamed(names::alias(typed), names::strip(model));
        let mut new = Self::fitted(&Entry { revision: first_revision(model), ..renamed });
        if &*new.entry.platform != typed {
            new.notes
                .insert(0, Note::Alias { typed: typed.to_owned(), platform: new.entry.platform.to_string() });
        }
        new
    }

    pub(super) fn fitted(entry: &Entry) -> Self {
        let wire::Fitted { entry, left_out } = wire::fitted(entry);
        let platform = &*entry.scope.platform;
        let left_out = left_out
            .into_iter()
            .map(|transport| Note::LeftOut { transport, platform: entry.platform.to_string() });
        let mut notes: Vec<_> =
            left_out.chain(wire::no_entry_helps(platform).map(Note::NoEntryHelps)).collect();
        match platform {
            "anthropic" => {
                let levels = deuz::claude_levels(&entry.model);
                let text = wire::claude_parameters(levels.last().unwrap_or(&"high"));
                notes.push(Note::ClaudeParameters { text, levels });
            }
            "azure" => notes.push(Note::AzureName),
            _ => {}
        }
        Self { entry, notes }
    }
}

/// The names in a paste, one to a line, each once. List marks, quotes and trailing commas are no part of them.
pub fn names_in(pasted: &str) -> Vec<String> {
    fn name(line: &str) -> &str {
        let line = names::strip(line.trim_start_matches('\u{feff}'));
        let line = ["- ", "* ", "• "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
        let line = names::strip(line.trim_end_matches(','));
        let unquoted =
            ['"', '\'', '`'].iter().find_map(|&quote| line.strip_prefix(quote)?.strip_suffix(quote));
        names::strip(unquoted.unwrap_or(line))
    }
    let mut seen = HashSet::default();
    let lines = pasted.split(['\n', '\r']).map(name).filter(|name| !matches!(*name, "" | "[" | "]"));
    lines.filter(|name| seen.insert(names::lower(name))).map(str::to_owned).collect()
}
