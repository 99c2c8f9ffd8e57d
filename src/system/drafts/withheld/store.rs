//! *Withholds* the credentials from a recovery draft, which keeps the user's unsaved edits. A draft has three
//! texts: the file as it was `opened`, as it was last `saved`, and as it is `edited`.
//!
//! For example, `"api_key": "sk-123"` is stored as `"api_key": "\0saved:1a2b3c4d\0"`. What replaces the
//! credential is a *note*, which tells recovery where to find the value in the saved file. `note_choice`
//! decides what each note says.
//!
//! The texts are read as *tokens* (keys, values and comments), which works even if their JSON is broken.

use std::sync::Arc;

use foldhash::HashSet;

use super::note_choice::SavedCredentials;
use super::notes::{DELIMITER, ESCAPED_DELIMITER};
use super::sensitive::{TextKind, is_sensitive, may_hold_settings};
use super::texts::{DraftTexts, StoredTexts};
use crate::base::json::Splice;
use crate::base::redact::source::{SourceToken, source_tokens};

/// Returns the texts as a draft may store them.
pub fn store(texts: DraftTexts<&Arc<String>>) -> StoredTexts {
    let DraftTexts { opened, saved, edited } = texts;
    let distinct_opened = if opened == saved { None } else { Some(opened.as_str()) };
    let kind = strictest_kind(distinct_opened, saved, edited);

    let withholder = Withholder { kind, saved: SavedCredentials::new(saved, kind) };
    StoredTexts {
        opened: distinct_opened.map(|text| withholder.withhold(text)),
        saved: withholder.withhold(saved),
        edited: withholder.withhold(edited),
        // These are whole files. An older format of drafts could hold the text of a single entry.
        is_entry_only: false,
    }
}

/// Decides how much to withhold. In a catalog it is only what looks like a credential, but in a provider's
/// settings any value may be one. If any text holds settings, all of them are treated with that care.
fn strictest_kind(opened: Option<&str>, saved: &str, edited: &str) -> TextKind {
    if may_hold_settings(saved) || may_hold_settings(edited) || opened.is_some_and(may_hold_settings) {
        TextKind::Settings
    } else {
        TextKind::Catalog
    }
}

/// Writes notes into any of a document's three texts.
struct Withholder<'a> {
    kind: TextKind,
    saved: SavedCredentials<'a>,
}

impl Withholder<'_> {
    /// Returns `text` with a note in the place of each token that is withheld.
    fn withhold(&self, text: &str) -> Arc<String> {
        // A saved credential stays withheld even if an edit has *moved* it under a harmless key like "note".
        let withheld_tokens: Vec<_> = source_tokens(text)
            .filter(|token| is_sensitive(token, self.kind) || self.saved.is_moved_value(token))
            .collect();
        // A note mustn't bring an old credential back in one place while it stands in another.
        let all_withheld: HashSet<&str> = withheld_tokens.iter().map(|token| token.text).collect();

        // A splice replaces one range of the text.
        let mut splices = Vec::new();
        for token in &withheld_tokens {
            let withheld_value = self.saved.note_for(token, &all_withheld);
            splices.push(Splice::new(token.span.clone(), withheld_value.to_note()));
        }
        for (offset, delimiter) in text.match_indices(DELIMITER) {
            // A NUL of the text itself is escaped, so that it isn't read as the start of a note. One inside a
            // withheld token goes with that token, since only one of two overlapping splices is applied.
            if !is_inside_any(&withheld_tokens, offset) {
                splices.push(Splice::new(offset..offset + delimiter.len(), ESCAPED_DELIMITER));
            }
        }
        Arc::new(Splice::combined(text, splices).applied_to(text))
    }
}

/// Whether the byte at `offset` is in one of the tokens, which must be in the order of the text.
fn is_inside_any(tokens: &[SourceToken], offset: usize) -> bool {
    let first_ending_later = tokens.partition_point(|token| token.span.end <= offset);
    tokens.get(first_ending_later).is_some_and(|token| token.span.contains(&offset))
}
