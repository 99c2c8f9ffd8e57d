//! The accepted file, in which a team records the risky changes that it has approved.
//!
//! ```text
//! # Modelcap's accepted changes, version 2
//! production/models.json: azure/team-batch modelcap_5f62 -> modelcap_420d   # a comment
//! production/models.json: azure/team-old modelcap_7f06 -> removed
//! azure/a-line-of-version-1 modelcap_420d
//! ```
//!
//! Each line approves one change to one entry, from an old *digest* (Eigent's hash of the entry) to a new
//! one. A line of version 1 names neither the catalog nor the old digest, so it can be read but approves
//! nothing.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use regex::Regex;

use crate::base::redact::Shown;
use crate::base::text::{escape, regex};
use crate::upstream::eigent::Scope;

const HEADING: &str = "# Modelcap's accepted changes, version ";
const VERSION: &str = "2";
const DIGEST_PREFIX: &str = "modelcap_";

/// Takes the old digest's place if the model had no entry.
pub(super) const ABSENT: &str = "absent";
/// Takes the old digest's place if Eigent rejected the entry.
pub(super) const INVALID: &str = "invalid";
/// Takes the old digest's place if that isn't known.
pub(super) const UNKNOWN: &str = "unknown";
/// Takes the new digest's place if the entry is removed.
pub(super) const REMOVED: &str = "removed";
/// Takes the new digest's place for an entry that looks unchanged, and yet keeps a task from resuming. This
/// happens with the built-in `gpt-6-sol` entries: Modelcap's copy of them has a made-up `revision`, so their
/// digest differs from the one that Eigent gave the task.
pub(super) const PLACEHOLDER: &str = "stand-in";

// A name may hold spaces and `#`, so a line is recognised by the digests at its end.
const NAMES_PATTERN: &str = r"(?<platform>[^/]+)/(?<model>.+?)";
const OLD_DIGEST_PATTERN: &str = r"(?<old_digest>absent|invalid|unknown|modelcap_\w+)";
const NEW_DIGEST_PATTERN: &str = r"(?<new_digest>removed|stand-in|modelcap_\w+)";
const COMMENT_PATTERN: &str = r"(?<comment>\s*(?:#.*)?)";

/// Matches `CATALOG: PLATFORM/MODEL OLD -> NEW`.
static LINE: LazyLock<Regex> = LazyLock::new(|| {
    let digests = format!(r"{OLD_DIGEST_PATTERN}\s+->\s+{NEW_DIGEST_PATTERN}");
    regex(&format!(r"^(?<catalog>.+?):\s+{NAMES_PATTERN}\s+{digests}{COMMENT_PATTERN}$"))
});

/// Matches `PLATFORM/MODEL NEW`.
static VERSION_ONE_LINE: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!(r"^{NAMES_PATTERN}\s+{NEW_DIGEST_PATTERN}{COMMENT_PATTERN}$")));

/// One change, as a line of the file names it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AcceptLine {
    /// The catalog's path from the accepted file's folder. It is empty in a line of version 1.
    catalog: String,
    pub scope: Scope,
    /// This is empty in a line of version 1.
    old_digest: String,
    new_digest: String,
}

impl AcceptLine {
    /// Makes a line that reads back the same once it has been written.
    pub(super) fn new(catalog: &str, scope: &Scope, old_digest: &str, new_digest: &str) -> Self {
        // Characters that can't be typed are escaped, so that a name can't start a line of its own.
        let scope = Scope::new(&escape::hidden_chars(&*scope.platform), &escape::hidden_chars(&*scope.model));

        // The catalog's path must not read as a comment, lose a leading space, or seem to end early.
        let prefix = if catalog.starts_with(['#', ' ']) { "./" } else { "" };
        let escaped_path = escape::hidden_chars(catalog).replace(": ", r":\x20");
        let catalog = format!("{prefix}{escaped_path}");

        // The old digest may come from another machine's report, which can hold any text there.
        let reads_back = old_digest == ABSENT || old_digest == INVALID || looks_like_digest(old_digest);
        let old_digest = if reads_back { old_digest } else { UNKNOWN };

        Self { catalog, scope, old_digest: old_digest.to_owned(), new_digest: new_digest.to_owned() }
    }

    /// Reads a line of either version.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let captures = LINE.captures(text).or_else(|| VERSION_ONE_LINE.captures(text))?;
        let group_or_empty = |name| captures.name(name).map(|group| group.as_str()).unwrap_or_default();
        Some(Self {
            catalog: group_or_empty("catalog").to_owned(),
            scope: Scope::new(group_or_empty("platform"), group_or_empty("model")),
            old_digest: group_or_empty("old_digest").to_owned(),
            new_digest: group_or_empty("new_digest").to_owned(),
        })
    }

    fn is_version_one(&self) -> bool {
        self.old_digest.is_empty()
    }

    /// The line that version 1 of the file would have for the same change.
    fn to_version_one(&self) -> Self {
        Self { catalog: String::new(), old_digest: String::new(), ..self.clone() }
    }

    /// The line as it is written to the file. It is never masked, since one mask stands for many names.
    fn text(&self) -> String {
        let Self { catalog, scope, old_digest, new_digest } = self;
        format!("{catalog}: {}/{} {old_digest} -> {new_digest}", scope.platform, scope.model)
    }

    /// The line for the user to copy. [`Shown`] masks whatever looks like a secret. A masked line wouldn't
    /// work in the file, so a comment is given in its place.
    pub fn shown(&self) -> Shown {
        let name = self.scope.shown();
        let digests = Shown::id(&self.old_digest) + " -> " + &Shown::id(&self.new_digest);
        let line = Shown::id(&self.catalog) + ": " + &name + " " + &digests;
        if *line == self.text() {
            line
        } else {
            Shown::from("# ") + &name + " can't be shown. --record writes its line."
        }
    }
}

fn looks_like_digest(text: &str) -> bool {
    let Some(hash) = text.strip_prefix(DIGEST_PREFIX) else {
        return false;
    };
    !hash.is_empty() && hash.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// The contents of an accepted file.
#[derive(Clone, Debug, Default)]
pub struct AcceptedLines {
    text: String,
    /// For each line in the file, how many more times it is there than it was at the baseline.
    times_added: HashMap<AcceptLine, isize>,
}

impl AcceptedLines {
    /// Reads the file. `baseline_text` is the same file at the git revision that the change is compared with.
    /// The lines that were there already were for past changes, so they don't approve this one.
    pub fn new(text: String, baseline_text: &str) -> Result<Self, String> {
        let mut times_added = HashMap::default();
        for (index, line_text) in text.lines().map(str::trim).enumerate() {
            let number = index + 1;
            if is_heading_of_other_version(line_text) {
                return Err(format!("line {number} names a version that this Modelcap doesn't know"));
            }
            if line_text.is_empty() || line_text.starts_with('#') {
                continue;
            }
            let Some(line) = AcceptLine::parse(line_text) else {
                return Err(format!(
                    "line {number} should be CATALOG: PLATFORM/MODEL OLD -> NEW, as diff prints it"
                ));
            };
            *times_added.entry(line).or_default() += 1;
        }

        for line in baseline_text.lines().filter_map(AcceptLine::parse) {
            if let Some(times) = times_added.get_mut(&line) {
                *times -= 1;
            }
        }
        Ok(Self { text, times_added })
    }

    /// Whether this line has been added since the baseline.
    pub fn has(&self, line: &AcceptLine) -> bool {
        self.times_added.get(line).is_some_and(|&times| times > 0)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.times_added.is_empty()
    }

    /// Whether any line, however old, approves a change to the same entry from the same old digest as `line`.
    pub(super) fn has_any_line_from_same_digest(&self, line: &AcceptLine) -> bool {
        self.times_added.keys().any(|other| {
            other.catalog == line.catalog && other.scope == line.scope && other.old_digest == line.old_digest
        })
    }

    /// The models that lines of version 1 name, sorted and each once.
    pub fn version_one_scopes(&self) -> Vec<&Scope> {
        let old_lines = self.times_added.keys().filter(|line| line.is_version_one());
        let mut scopes: Vec<_> = old_lines.map(|line| &line.scope).collect();
        scopes.sort();
        scopes.dedup();
        scopes
    }

    /// The file's text with `new_lines` added. Each replaces its line of version 1 if there is one, and
    /// otherwise goes at the end.
    pub fn text_with(&self, new_lines: &[AcceptLine]) -> String {
        let replacements: HashMap<_, _> =
            new_lines.iter().map(|line| (line.to_version_one(), line)).collect();
        let mut placed = HashSet::default();
        let mut output = Vec::new();

        if !self.text.contains(HEADING) {
            output.push(format!("{HEADING}{VERSION}"));
        }
        for old_text in self.text.lines() {
            if let Some(old_line) = AcceptLine::parse(old_text)
                && let Some(&new_line) = replacements.get(&old_line)
                && !placed.contains(new_line)
            {
                placed.insert(new_line);
                output.push(new_line.text() + comment_of_version_one_line(old_text));
            } else {
                output.push(old_text.to_owned());
            }
        }
        for new_line in new_lines {
            if !placed.contains(new_line) {
                output.push(new_line.text());
            }
        }

        let line_break = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        output.join(line_break) + line_break
    }
}

fn is_heading_of_other_version(line_text: &str) -> bool {
    match line_text.strip_prefix(HEADING) {
        Some(rest) => rest.split_whitespace().next() != Some(VERSION),
        None => false,
    }
}

/// The comment at the end of a line of version 1, with the space before it. It is empty if there is none.
fn comment_of_version_one_line(line_text: &str) -> &str {
    let comment = VERSION_ONE_LINE
        .captures(line_text)
        .and_then(|captures| captures.name("comment"));
    comment.map(|comment| comment.as_str()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upgraded_line_keeps_a_comment_that_repeats_its_last_word() {
        let old = AcceptedLines::new("azure/x removed # removed in May\n".to_owned(), "").unwrap();
        let line = AcceptLine::new("models.json", &Scope::new("azure", "x"), "modelcap_1", REMOVED);

        let text = old.text_with(std::slice::from_ref(&line));

        assert!(text.ends_with("\nmodels.json: azure/x modelcap_1 -> removed # removed in May\n"), "{text}");
        assert!(AcceptedLines::new(text, "").unwrap().has(&line));
    }
}
