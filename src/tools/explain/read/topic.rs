//! Whole errors that are about something else, so that nobody is asked to send them again.

use std::ops::Range;

use super::compact::CompactText;
use super::wordings::TOPICS;
use crate::tools::explain::finding::OtherTopic;

/// Signs that are this near, in compact bytes, belong to one error.
const NEAR: usize = 200;

/// Each error's topic, in the order of the text.
pub fn topics(text: &CompactText) -> Vec<(OtherTopic, Range<usize>)> {
    let mut found = Vec::new();
    for (row, (_, regex)) in TOPICS.iter().enumerate() {
        let spans = regex.find_iter(text.text.as_bytes()).map(|sign| sign.range());
        found.extend(spans.filter(|span| text.is_edge(span.start)).map(|span| (row, span)));
    }
    found.sort_by_key(|(_, span)| span.start);
    found.dedup_by(|(row, span), (kept_row, kept)| {
        let is_same = span.start < kept.end + NEAR
            && (row != kept_row || !(kept.end..=span.start).any(|at| text.gap(at).has_break));
        if is_same && row < kept_row {
            (*kept_row, *kept) = (*row, span.clone());
        }
        is_same
    });
    found.into_iter().map(|(row, span)| (TOPICS[row].0, span)).collect()
}
