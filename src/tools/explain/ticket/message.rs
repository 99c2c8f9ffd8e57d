//! One message of a mail or a chat.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::base::text::regex;

#[derive(Debug, Default)]
pub struct Message {
    /// Where its lines are in the whole text.
    pub(super) spans: Vec<Range<usize>>,
    /// Without mail headers, quote marks and lines of a log.
    pub(super) text: String,
    /// Without JSON and printed errors too.
    pub(super) clauses: Vec<String>,
}

impl Message {
    pub(super) fn holds(&self, offset: usize) -> bool {
        self.spans.iter().any(|span| span.contains(&offset))
    }

    pub fn mentions(&self, name: Option<&str>) -> bool {
        name.is_none_or(|name| self.text.to_lowercase().contains(&name.to_lowercase()))
    }

    /// The clauses about the writer's own trouble, and not about what works or about someone else.
    pub(super) fn own_trouble(&self) -> impl Iterator<Item = &str> {
        self.clauses.iter().map(String::as_str).filter(|clause| !is_aside(clause))
    }
}

/// Whether a clause tells of what works, or of somebody else's machine.
pub(super) fn is_aside(clause: &str) -> bool {
    static WORKS: LazyLock<Regex> = LazyLock::new(|| {
        regex(concat!(
            r"(?i)(\b(is|are|was|runs?)|'s|=) (all |still |just )?(fine|ok|okay|great)\b|",
            r"\b(work(s|ed)? (fine|great|well|ok|perfectly|for|on|with)|works$|no (problem|issue)s? (on|with))",
        ))
    });
    static OTHERS: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?i)\b(colleague|co-?worker|teammate|friend|kolleg\w+|collègue)s?\b"));
    static TROUBLE: LazyLock<Regex> = LazyLock::new(|| regex(r"(?i)n't\b|\b(not|nothing|never|fails?)\b"));
    (WORKS.is_match(clause) || OTHERS.is_match(clause)) && !TROUBLE.is_match(clause)
}

/// `None` if they differ.
pub fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|other| other == first).then_some(first)
}
