//! One message of a mail or a chat that a customer sent to support.
//!
//! Facts such as the model and the effort are read from the message's clauses. A clause is an "aside" if it
//! tells of what works or of somebody else's machine. Most facts are never taken from an aside.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::text::regex;

/// Says that something works.
static WORKS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // "High is fine", "it's still ok"
        r"(?i)(\b(is|are|was|runs?)|'s|=) (all |still |just )?(fine|ok|okay|great)\b|",
        // "it works on Low", "no problems with Azure"
        r"\b(work(s|ed)? (fine|great|well|ok|perfectly|for|on|with)|works$|no (problem|issue)s? (on|with))",
    ))
});

/// Names another person: "my colleague has 1.0.8".
static SOMEBODY_ELSE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(colleague|co-?worker|teammate|friend|kolleg\w+|collègue)s?\b"));

/// Shows that a clause is a complaint after all: "it doesn't work on Azure".
static TROUBLE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)n't\b|\b(not|cannot|nothing|never|fails?)\b"));

/// What one person wrote at one time.
#[derive(Debug, Default)]
pub struct Message {
    /// The bytes of each of its lines in the whole mail or chat.
    pub(super) line_spans: Vec<Range<usize>>,
    /// Its text, without mail headers, quote marks and the lines of a log.
    pub(super) text: String,
    /// The clauses of `text`, without any JSON or printed errors.
    pub(super) clauses: Vec<String>,
}

impl Message {
    /// Whether this byte offset of the whole mail or chat is in the message.
    pub(super) fn contains_offset(&self, offset: usize) -> bool {
        self.line_spans.iter().any(|span| span.contains(&offset))
    }

    /// Whether the message has this name, in upper or lower case. With no name to look for, it is true.
    pub fn mentions(&self, name: Option<&str>) -> bool {
        let Some(name) = name else { return true };
        self.text.to_lowercase().contains(&name.to_lowercase())
    }

    /// The clauses about the writer's own trouble, which are all but the asides.
    pub(super) fn trouble_clauses(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().map(String::as_str).filter(|clause| !is_aside(clause))
    }
}

/// Whether a clause tells of what works, or of somebody else's machine.
pub(super) fn is_aside(clause: &str) -> bool {
    (WORKS.is_match(clause) || SOMEBODY_ELSE.is_match(clause)) && !TROUBLE.is_match(clause)
}

/// The value that all the items are equal to. It is `None` if they differ, or if there are none.
pub fn sole_value<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    if items.all(|other| other == first) { Some(first) } else { None }
}
