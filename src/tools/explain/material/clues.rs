//! Finds what a text gives away besides its errors: Eigent's version, the operating system, the model in
//! Eigent's settings, and whether it holds an API key.
//!
//! A log can have hundreds of megabytes, so most of these look at only its start or its end.

use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::mentioned_names::MentionedNames;
use crate::base::redact;
use crate::base::text::regex;
use crate::tools::explain::ticket::OperatingSystem;

/// What Eigent writes in front of its version, and the version's first digit: "App version: 1.0.5" in a bug
/// report, or `eigent-diagnostics-1.0.7` in a file's name.
static VERSION_LABEL: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i-u)(app version: *|eigent-(diagnostics-)?)[0-9]"));

/// The end of the text in front of an id, which may look like a key: "request id: ", `"trace_id": "`.
static ID_LABEL: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)(request|req|trace|correlation|activity|task|run|ray)[ _-]?id( is)?\W*$"));

/// Each system with the names and paths that give it away. The first that is found wins.
const SYSTEM_SIGNS: [(OperatingSystem, &[&str]); 3] = [
    (OperatingSystem::Windows, &["win32", r":\Users\", r":\\Users\\", "Windows_NT"]),
    (OperatingSystem::Mac, &["darwin", "Eigent.app/", "/Users/"]),
    (OperatingSystem::Linux, &["-linux-", ": linux", "/home/", "/tmp/.mount_"]),
];

/// Eigent's Python environment is in a folder such as `venvs/backend-1.0.5`, which tracebacks show.
const BACKEND_FOLDER: &str = "backend-";
/// How many occurrences of [`BACKEND_FOLDER`] are tried, counting from the end of the text.
const MAX_BACKEND_FOLDERS: usize = 1000;

/// How many bytes at the start of a text are searched for a stated version.
const VERSION_REACH: usize = 64 << 10;
/// How many bytes at the start of a text are searched for a key.
const KEY_REACH: usize = 256 << 10;
/// How many bytes at the start of a text are searched for signs of the system.
const SYSTEM_REACH: usize = 4 << 20;
/// How many bytes in front of a possible key are searched for the label of an id.
const ID_LABEL_REACH: usize = 32;

const MAX_VERSION_BYTES: usize = 12;
const MIN_KEY_BYTES: usize = 8;

/// What one item gives away about the customer's setup. An item is one file or pasted text that they sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Clues {
    /// The version that Eigent itself wrote when it made the file.
    pub stated_version: Option<String>,
    /// The version in a traceback, which may be older than the installation.
    pub traced_version: Option<String>,
    pub system: Option<OperatingSystem>,
    /// The last platform and model that the text names.
    pub names: MentionedNames,
    /// Whether the text holds a credential, which has then leaked.
    pub has_key: bool,
}

impl Clues {
    /// The clues in a file's name and text. Either may be empty.
    pub fn find(file_name: &str, text: &str) -> Self {
        Self {
            stated_version: stated_version(head(text, VERSION_REACH)).or_else(|| stated_version(file_name)),
            traced_version: traced_version(text),
            system: system(file_name).or_else(|| system(head(text, SYSTEM_REACH))),
            names: MentionedNames::last_before(text, text.len()),
            has_key: has_key(text),
        }
    }
}

/// The start of a text, up to this many bytes.
fn head(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}

fn stated_version(text: &str) -> Option<String> {
    for label in VERSION_LABEL.find_iter(text) {
        let first_digit = label.end() - 1;
        if let Some(version) = leading_version(&text[first_digit..]) {
            return Some(version);
        }
    }
    None
}

/// The version in the last path such as `venvs/backend-1.0.5`.
fn traced_version(text: &str) -> Option<String> {
    for start in memmem::rfind_iter(text.as_bytes(), BACKEND_FOLDER).take(MAX_BACKEND_FOLDERS) {
        let parent_path = text[..start].trim_end_matches(['/', '\\']);
        if parent_path.ends_with("venvs")
            && let Some(version) = leading_version(&text[start + BACKEND_FOLDER.len()..])
        {
            return Some(version);
        }
    }
    None
}

/// The version of three numbers that a text starts with.
fn leading_version(text: &str) -> Option<String> {
    let bytes = text.bytes().take(MAX_VERSION_BYTES);
    let length = bytes.take_while(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    let version = text[..length].trim_end_matches('.');

    let numbers = version.split('.').filter(|number| !number.is_empty());
    if numbers.count() == 3 { Some(version.to_owned()) } else { None }
}

fn system(text: &str) -> Option<OperatingSystem> {
    for (system, signs) in SYSTEM_SIGNS {
        if signs
            .iter()
            .any(|sign| memmem::find(text.as_bytes(), sign.as_bytes()).is_some())
        {
            return Some(system);
        }
    }
    None
}

/// Whether the start of a text holds a key. One that the provider has starred out hasn't leaked.
pub(super) fn has_key(text: &str) -> bool {
    let text = head(text, KEY_REACH);
    for span in redact::credential_spans(text) {
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(ID_LABEL_REACH))..span.start];
        let credential = &text[span];
        let is_starred_out = credential.contains(['*', '•']);
        if credential.len() >= MIN_KEY_BYTES && !is_starred_out && !ID_LABEL.is_match(before) {
            return true;
        }
    }
    false
}
