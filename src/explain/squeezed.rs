//! A paste as templates see it: lowercase, with no space, quote or backslash, so no wrapper matters.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};

use crate::redact;

pub(super) struct Squeezed {
    /// ASCII only.
    pub text: String,
    /// The paste without escapes and line prefixes.
    source: String,
    /// For each byte of `text`, its place in `source`.
    origins: Vec<usize>,
}

fn is_kept(c: char) -> bool {
    c.is_ascii_graphic() && !matches!(c, '"' | '\'' | '`' | '\\' | '*')
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.:/@".contains(c)
}

/// A regex over squeezed text. Every pattern is a constant, and a test compiles them all.
pub(super) fn pattern(source: &str) -> Option<Regex> {
    RegexBuilder::new(source).unicode(false).build().ok()
}

impl Squeezed {
    pub fn new(paste: &str) -> Self {
        let source = redact::unwrapped(paste);
        let kept = source.char_indices().filter(|(_, c)| is_kept(*c));
        let (origins, text) = kept.map(|(at, c)| (at, c.to_ascii_lowercase())).unzip();
        Self { text, source, origins }
    }

    /// A stretch with its capitals back.
    pub fn written(&self, span: Range<usize>) -> String {
        self.origins[span].iter().map(|&at| char::from(self.source.as_bytes()[at])).collect()
    }

    /// The source after the first `end` squeezed bytes, as far as a name can reach.
    fn after(&self, end: usize) -> &str {
        let start = end.checked_sub(1).and_then(|last| self.origins.get(last)).map_or(0, |at| at + 1);
        let rest = &self.source[start..];
        rest[..rest.floor_char_boundary(400)].trim_start()
    }

    /// The quoted text that follows `end`.
    pub fn quoted_after(&self, end: usize) -> Option<String> {
        let inside = self.after(end).strip_prefix(['\'', '"', '`'])?;
        Some(inside.split_once(['\'', '"', '`'])?.0.replace(['\n', '\\'], ""))
    }

    /// The name that follows `end`, quoted or bare, even if a wrap splits it.
    pub fn name_after(&self, end: usize) -> Option<String> {
        if let Some(quoted) = self.quoted_after(end) {
            return Some(quoted);
        }
        let mut name = String::new();
        for line in self.after(end).split('\n') {
            let (word, rest) = line.split_at(line.find(|c| !is_name(c)).unwrap_or(line.len()));
            let is_date = word.starts_with("20") && word.get(4..5) == Some("-");
            let is_tail = !is_date
                && !word.contains(char::is_uppercase)
                && !word.contains('_')
                && (!rest.starts_with(' ') || word.contains(|c: char| c.is_ascii_digit() || c == '-'));
            if name.is_empty() || is_tail {
                name += word;
            }
            if !rest.is_empty() || (name.len() > word.len() && !is_tail) || word.is_empty() {
                break;
            }
        }
        Some(name.trim_end_matches(['.', ':']).to_owned()).filter(|name| !name.is_empty())
    }
}
