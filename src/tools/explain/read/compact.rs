//! A text as the rules see it: lowercase ASCII with no space, quote or backslash, so no wrapper matters.

use std::ops::Range;

use super::chinese;
use crate::base::redact::Unwrapped;

/// What was taken out in front of a byte.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    pub has_space: bool,
    pub has_break: bool,
    pub has_quote: bool,
}

impl Gap {
    const SPACE: Self = Self { has_space: true, has_break: false, has_quote: false };

    pub fn is_open(self) -> bool {
        self.has_space || self.has_break || self.has_quote
    }
}

pub struct CompactText {
    pub text: String,
    source: Unwrapped,
    /// For each byte of `text`, its place in `source`.
    origins: Vec<usize>,
    gaps: Vec<Gap>,
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || "-_.:/@".contains(c)
}

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

impl CompactText {
    pub fn new(original: &str) -> Self {
        let source = Unwrapped::new(original);
        let (mut text, mut origins, mut gaps) = (String::new(), Vec::new(), Vec::new());
        let (mut at, mut gap) = (0, Gap::default());
        while let Some(c) = source.text[at..].chars().next() {
            let mut length = c.len_utf8();
            match c {
                '"' | '\'' | '`' | '「' | '」' => gap.has_quote = true,
                '\n' => gap.has_break = true,
                '\\' | '\r' => {}
                _ if c.is_ascii_graphic() && c != '*' => {
                    text.push(c.to_ascii_lowercase());
                    origins.push(at);
                    gaps.push(std::mem::take(&mut gap));
                }
                _ if chinese::is_chinese(c) => {
                    let english;
                    (english, length) =
                        chinese::translate(&source.text[at..]).unwrap_or((chinese::UNREAD, length));
                    let is_repeat = english == chinese::UNREAD && text.ends_with(chinese::UNREAD);
                    for word in english.split(' ').filter(|_| !is_repeat) {
                        text += word;
                        origins.resize(text.len(), at);
                        gaps.push(Gap { has_space: true, has_break: false, ..std::mem::take(&mut gap) });
                        gaps.resize(text.len(), Gap::default());
                    }
                    gap = Gap::SPACE;
                }
                _ => gap.has_space = true,
            }
            at += length;
        }
        Self { text, source, origins, gaps }
    }

    /// The byte at `at`, or 0 past the end.
    pub fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    pub fn gap(&self, at: usize) -> Gap {
        self.gaps.get(at).copied().unwrap_or(Gap::SPACE)
    }

    pub fn is_capital(&self, at: usize) -> bool {
        self.origins
            .get(at)
            .is_some_and(|&origin| self.source.text.as_bytes()[origin].is_ascii_uppercase())
    }

    /// Whether a word may end or start here. A wrap can add an edge, but takes none away.
    pub fn is_edge(&self, at: usize) -> bool {
        let (left, right) = (self.byte(at.wrapping_sub(1)), self.byte(at));
        let gap = self.gap(at);
        let is_wrapped_name = !gap.has_quote && gap.has_break && (left == b'_' || right == b'_');
        !is_word(left) || !is_word(right) || (gap.is_open() && !is_wrapped_name)
    }

    /// Whether the dot at `at` joins two parts of a path, and so ends no sentence.
    pub fn is_path_dot(&self, at: usize) -> bool {
        let gap = self.gap(at + 1);
        let is_parted = gap.has_quote || gap.has_space || (gap.has_break && self.is_capital(at + 1));
        self.byte(at) == b'.' && is_word(self.byte(at + 1)) && !is_parted
    }

    /// Where the word that starts at `start` ends.
    pub fn word_end(&self, start: usize) -> usize {
        (start + 1..self.text.len())
            .find(|&at| self.is_edge(at))
            .unwrap_or(self.text.len())
    }

    /// The stretch of the original text that `span` came from.
    pub fn original(&self, span: &Range<usize>) -> Range<usize> {
        self.source.source(&(self.origins[span.start]..self.source_end(span.end)))
    }

    fn source_end(&self, end: usize) -> usize {
        let last = end.checked_sub(1).and_then(|last| self.origins.get(last));
        last.map_or(0, |&at| self.source.text.ceil_char_boundary(at + 1))
    }

    /// A stretch with its capitals back.
    pub fn written(&self, span: Range<usize>) -> String {
        let letter = |at| {
            char::from(if self.is_capital(at) { self.byte(at).to_ascii_uppercase() } else { self.byte(at) })
        };
        span.map(letter).collect()
    }

    /// The source after the first `end` compact bytes, as far as a name can reach.
    fn after(&self, end: usize) -> &str {
        let rest = &self.source.text[self.source_end(end)..];
        rest[..rest.floor_char_boundary(400)].trim_start()
    }

    /// The quoted text that follows `end`.
    pub fn quoted_after(&self, end: usize) -> Option<String> {
        let inside = self.after(end).strip_prefix(['\'', '"', '`'])?;
        Some(inside.split_once(['\'', '"', '`'])?.0.replace(['\n', '\\'], ""))
    }

    /// The name that follows `end`, quoted or bare, even if a wrap splits it.
    pub fn name_after(&self, end: usize) -> Option<String> {
        self.quoted_after(end).or_else(|| bare_name(self.after(end)))
    }

    /// The name that starts at `start`.
    pub fn name_at(&self, start: usize) -> Option<String> {
        let rest = &self.source.text[*self.origins.get(start)?..];
        bare_name(&rest[..rest.floor_char_boundary(400)])
    }
}

fn bare_name(text: &str) -> Option<String> {
    let mut name = String::new();
    for line in text.split('\n') {
        let (word, rest) = line.split_at(line.find(|c| !is_name(c)).unwrap_or(line.len()));
        let is_date = word.starts_with("20") && word.get(4..5) == Some("-") && !name.ends_with('-');
        let is_tail = !is_date
            && !word.contains(char::is_uppercase)
            && !word.contains('_')
            && (!rest.starts_with(' ')
                || word.ends_with('.')
                || word.contains(|c: char| c.is_ascii_digit() || c == '-'));
        if name.is_empty() || is_tail {
            name += word;
        }
        if !rest.is_empty() || (name.len() > word.len() && !is_tail) || word.is_empty() {
            break;
        }
    }
    Some(name.trim_end_matches(['.', ':']).to_owned()).filter(|name| !name.is_empty())
}
