//! Reads which version of Eigent a customer says that they run.
//!
//! A message may have several numbers: the version before an update, a colleague's, or another program's.
//!
//! A message's *trouble clauses* are those about the writer's own problem. They leave out what works, and
//! other people's machines.

use std::sync::LazyLock;

use regex::Regex;

use super::message::Message;
use crate::base::text::regex;

/// A dotted number, with any word in front of it as `name`: "Eigent version 1.0.5", "Ollama v1.0.3".
static DOTTED_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)(?<name>[a-z]+?)?( version)?[ :]*v?(?<version>\d+(\.\d+)+)"));

/// The end of the text in front of a version that they stay on: "I went back to ", "still on Eigent v".
static STAYING_ON: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)(back to|downgraded to|still on|stuck on|pinned (to|at)|I'm on|I am on|we're on) ",
        r"(eigent )?v?$",
    ))
});

/// A number after one of these words is that program's version.
const OTHER_PROGRAMS: [&str; 8] = ["ollama", "vllm", "litellm", "studio", "sdk", "openai", "camel", "sglang"];

/// A version of Eigent in a text.
struct Version<'a> {
    text: &'a str,
    /// The major, minor and patch number.
    numbers: [u32; 3],
    /// All the text in front of it.
    before: &'a str,
    /// Whether the word "Eigent" stands in front of it.
    is_labelled_eigent: bool,
}

impl Message {
    /// The version of Eigent that they run.
    pub fn version(&self) -> Option<String> {
        if let Some(version) = version_in_use(self.trouble_clauses().flat_map(versions_in)) {
            return Some(version);
        }
        // A help desk may have wrapped the whole message in JSON, which the clauses leave out.
        let labelled = versions_in(&self.text).into_iter().filter(|version| version.is_labelled_eigent);
        version_in_use(labelled)
    }

    /// The oldest version that the message names, unless that is the one that they run.
    pub fn earlier_version(&self) -> Option<String> {
        let oldest = self
            .trouble_clauses()
            .flat_map(versions_in)
            .min_by_key(|version| version.numbers)?;
        if self.version().as_deref() == Some(oldest.text) { None } else { Some(oldest.text.to_owned()) }
    }
}

/// The version that they went back to or stay on, or else the newest.
fn version_in_use<'a>(versions: impl Iterator<Item = Version<'a>>) -> Option<String> {
    // `true` sorts after `false`, so a version that they stay on beats any higher number.
    let in_use = versions.max_by_key(|version| (STAYING_ON.is_match(version.before), version.numbers))?;
    Some(in_use.text.to_owned())
}

/// The versions in a text that are called Eigent's, or have the form of one of its releases.
fn versions_in(text: &str) -> Vec<Version<'_>> {
    let mut versions = Vec::new();
    for groups in DOTTED_NUMBER.captures_iter(text) {
        let Some(dotted) = groups.name("version") else { continue };
        let Some(numbers) = three_numbers(dotted.as_str()) else { continue };
        let before = &text[..dotted.start()];
        let name = groups.name("name").map(|name| name.as_str().to_lowercase()).unwrap_or_default();

        let is_labelled_eigent = name == "eigent";
        // Eigent's releases are numbered 0.0.x and 1.0.x.
        let looks_like_release = matches!(numbers, [0 | 1, 0, _]);
        // A number after a hyphen is part of a longer name, such as a package's.
        let is_of_something_else = before.ends_with('-') || OTHER_PROGRAMS.contains(&name.as_str());
        if is_labelled_eigent || (looks_like_release && !is_of_something_else) {
            versions.push(Version { text: dotted.as_str(), numbers, before, is_labelled_eigent });
        }
    }
    versions
}

/// The numbers of `1.0.5`. It is `None` for more or fewer than three, as in an IP address.
fn three_numbers(dotted: &str) -> Option<[u32; 3]> {
    let mut numbers = Vec::new();
    for part in dotted.split('.') {
        numbers.push(part.parse().ok()?);
    }
    numbers.try_into().ok()
}
