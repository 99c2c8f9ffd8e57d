//! Finds where the known wordings of `wordings.toml` match a compact text.
//!
//! A *wording* is an error message whose words are known. Its pattern has "holes", such as `{field}` for a
//! request's field and `{effort}`, and a match records what filled them. A *compact* text is in lower case
//! without spaces and quotes, so `Invalid value: 'Max'` is `invalidvalue:max`.

use std::ops::Range;

use regex::bytes::Captures;

use super::compact::CompactText;
use super::fields::{self, RequestField};
use super::holes::Hole;
use super::wordings::{WORDING_PATTERNS, Wording, WordingPattern};

/// Words that introduce a list of accepted fields, in compact form.
const ACCEPTING_WORDS: [&str; 6] = ["oneof", "expected", "allowed", "valid", "accepted", "supported"];

/// One match of a wording.
pub struct WordingMatch {
    pub wording: &'static Wording,
    pub span: Range<usize>,
    /// The name and the span of each regex group that took part in the match.
    groups: Vec<(&'static str, Range<usize>)>,
}

/// The matches in the order of the text. They don't overlap: where two would, the wording that comes first in
/// `wordings.toml` wins.
pub fn find_matches(text: &CompactText) -> Vec<WordingMatch> {
    let mut is_taken = vec![false; text.len()];
    let mut matches = Vec::new();
    for pattern in WORDING_PATTERNS.iter() {
        for captures in pattern.regex.captures_iter(text.as_str().as_bytes()) {
            let candidate = WordingMatch::new(pattern, &captures);
            if candidate.cuts_a_word(text) || candidate.has_field_from_accepted_list(text) {
                continue;
            }
            let bytes_taken = &mut is_taken[candidate.span.clone()];
            if !bytes_taken.contains(&true) {
                bytes_taken.fill(true);
                matches.push(candidate);
            }
        }
    }
    matches.sort_unstable_by_key(|matched| matched.span.start);
    matches
}

impl WordingMatch {
    fn new(pattern: &'static WordingPattern, captures: &Captures) -> Self {
        let mut groups = Vec::new();
        for name in pattern.regex.capture_names().flatten() {
            if let Some(group) = captures.name(name) {
                groups.push((name, group.range()));
            }
        }
        Self { wording: pattern.wording, span: captures.get_match().range(), groups }
    }

    /// The span that filled a hole, if the match has that hole.
    pub fn hole(&self, hole: Hole) -> Option<Range<usize>> {
        let (_, span) = self.groups.iter().find(|(name, _)| name.starts_with(hole.group_prefix()))?;
        Some(span.clone())
    }

    /// The field that filled the `{field}` hole.
    pub fn field(&self, text: &CompactText) -> Option<&'static RequestField> {
        let span = self.hole(Hole::Field)?;
        fields::by_spelling(text.slice(span))
    }

    /// Whether a hole took only part of a word, like the field `reasoning` from `reasoning_content` or
    /// `reasoning.summary`, or the effort `max` from `max_tokens`.
    fn cuts_a_word(&self, text: &CompactText) -> bool {
        if let Some(field) = self.hole(Hole::Field) {
            let is_whole_word = text.is_word_edge(field.start) && text.is_word_edge(field.end);
            if !is_whole_word || text.is_path_dot(field.end) {
                return true;
            }
        }
        self.hole(Hole::Effort).is_some_and(|effort| !text.is_word_edge(effort.end))
    }

    /// Whether the field is among those that the error accepts, and so isn't the rejected one. That is so for
    /// `top_p` in "unknown field `foo`, expected one of `model`, `top_p`".
    fn has_field_from_accepted_list(&self, text: &CompactText) -> bool {
        let Some(field) = self.hole(Hole::Field) else { return false };
        let before_field = text.slice(self.span.start..field.start);
        let Some((_, after_comma)) = before_field.split_once(',') else { return false };
        ACCEPTING_WORDS.iter().any(|word| after_comma.contains(word))
    }
}
