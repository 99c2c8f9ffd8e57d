//! Reads what a customer says about their setup: the operating system, the JSON in Eigent's Model Parameters
//! box, a line of their `.env`, and whether they sign in with Codex.
//!
//! For example, "It fails on my MacBook, but works on Ubuntu" gives `OperatingSystem::Mac`. `trouble_clauses`
//! leaves out the clauses that only tell of what works, or of somebody else's machine.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::braces::outermost_objects;
use super::message::{Message, sole_value};
use crate::base::text::regex;
use crate::system::installation::{CATALOG_VARIABLE, ForeignSetting};
use crate::upstream::eigent::request::Config;

/// The name of an operating system: "MacBook", "Win 11", "Ubuntu". "Windows" alone needs its capital.
static SYSTEM_NAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b((?<mac>mac(book|os)?|imac)|",
        r"(?<windows>(?-i:Windows)|win(dows)? ?1[01])|",
        r"linux|ubuntu|debian|fedora)\b",
    ))
});

/// Says that they sign in with Codex: "my ChatGPT Plus subscription", "logged in with Codex".
static CODEX_SIGN_IN: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)(codex|chatgpt)( \w+)? (subscription|login|sign-in|account)|",
        r"(signed|logged) in with (my )?(codex|chatgpt)",
    ))
});

/// The keys that people usually put into Model Parameters.
const PARAMETER_KEYS: [&str; 16] = [
    "temperature",
    "top_p",
    "top_k",
    "seed",
    "stop",
    "max_tokens",
    "max_completion_tokens",
    "extra_body",
    "reasoning_effort",
    "reasoning",
    "thinking",
    "output_config",
    "store",
    "response_format",
    "model_capability",
    "frequency_penalty",
];

/// An object with one of these keys is an error, the dump of a request or a catalog.
const NON_PARAMETER_KEYS: [&str; 8] =
    ["error", "message", "detail", "code", "messages", "models", "model_type", "log"];

/// The operating system of a customer's machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatingSystem {
    Mac,
    Windows,
    Linux,
}

impl Message {
    /// The operating system that they name. It is `None` if they name several.
    pub fn system(&self) -> Option<OperatingSystem> {
        let names = self.trouble_clauses().flat_map(|clause| SYSTEM_NAME.captures_iter(clause));
        sole_value(names.map(|groups| named_system(&groups)))
    }

    /// The last JSON object in the message that looks like the content of the Model Parameters box.
    pub fn parameters(&self) -> Option<Config> {
        // A mail program may have curled the quotes.
        let text = self.text.replace(['“', '”'], "\"");
        let speaks_of_parameters = text.to_lowercase().contains("parameter");

        for span in outermost_objects(&text).into_iter().rev() {
            let Ok(Value::Object(object)) = serde_json::from_str(&text[span]) else { continue };
            let has_any_of = |keys: &[&str]| keys.iter().any(|key| object.contains_key(*key));
            if !has_any_of(&NON_PARAMETER_KEYS) && (speaks_of_parameters || has_any_of(&PARAMETER_KEYS)) {
                return Some(object);
            }
        }
        None
    }

    /// The last line of a `.env` file that the message quotes and that names a catalog.
    pub fn env_line(&self) -> Option<ForeignSetting> {
        let assignment_start = format!("{CATALOG_VARIABLE}=");
        let line = self.text.lines().rfind(|line| line.contains(&assignment_start))?;
        let from_variable = &line[line.find(&assignment_start)?..];
        // A backtick closes Markdown's inline code.
        let assignment = from_variable.split('`').next()?;
        Some(ForeignSetting::read(without_rest_of_sentence(assignment)))
    }

    /// Whether they say that they sign in with a Codex or ChatGPT account.
    pub fn uses_codex(&self) -> bool {
        self.trouble_clauses().any(|clause| CODEX_SIGN_IN.is_match(clause))
    }
}

/// The system that a match of [`SYSTEM_NAME`] stands for.
fn named_system(groups: &Captures) -> OperatingSystem {
    if groups.name("mac").is_some() {
        OperatingSystem::Mac
    } else if groups.name("windows").is_some() {
        OperatingSystem::Windows
    } else {
        OperatingSystem::Linux
    }
}

/// Cuts an assignment off after the path's `.json` and its closing quote, since a sentence may go on there.
fn without_rest_of_sentence(assignment: &str) -> &str {
    const QUOTES: [char; 2] = ['"', '\''];
    let Some(extension_start) = assignment.rfind(".json") else { return assignment };

    let end = extension_start + ".json".len();
    let is_quoted = assignment[..extension_start].contains(QUOTES) && assignment[end..].starts_with(QUOTES);
    if is_quoted { &assignment[..end + 1] } else { &assignment[..end] }
}
