//! Prepares one line of a log for showing: cut to a readable length, masked, and with its error highlighted.
//!
//! Every span here counts bytes of the log's whole text, except for the highlight in the result.

use std::ops::Range;

use super::tally::Mention;
use crate::base::redact::{self, Shown};

/// The most bytes of a line that are shown.
const MAX_SHOWN_BYTES: usize = 2000;
/// How many bytes are shown in front of an error that is far into a long line.
const BYTES_BEFORE_ERROR: usize = 300;
/// How many bytes on each side of what is shown are searched for secrets too, since a secret may be wrapped
/// over two lines.
const SECRET_REACH: usize = 300;

/// One line of a log, ready to be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// The number of the line, from 1.
    pub number: usize,
    pub text: Shown,
    /// Where the line's first error is, in bytes of `text`.
    pub highlight: Option<Range<usize>>,
}

impl LogLine {
    /// Prepares the line at `span` of `log_text`. `mentions` are all the places where the log tells of an
    /// error, in the order of the text.
    pub(super) fn new(log_text: &str, number: usize, span: Range<usize>, mentions: &[Mention]) -> Self {
        let line = span.start..span.start + log_text[span].trim_end_matches('\r').len();
        let error = first_error_in(&line, mentions);
        let shown = part_to_show(log_text, &line, error);
        let secrets = secrets_around(log_text, &shown);

        // The text is masked in three parts, because masking changes lengths and would move the highlight.
        let highlighted = match error {
            Some(error) => error.start.clamp(shown.start, shown.end)..error.end.clamp(shown.start, shown.end),
            None => shown.end..shown.end,
        };
        let mut text = Shown::default();
        if shown.start > line.start {
            text += "… ";
        }
        text += &masked(log_text, shown.start..highlighted.start, &secrets);
        let highlight_start = text.len();
        text += &masked(log_text, highlighted.clone(), &secrets);
        let highlight_end = text.len();
        text += &masked(log_text, highlighted.end..shown.end, &secrets);
        if shown.end < line.end {
            text += " …";
        }

        let highlight = if error.is_some() { Some(highlight_start..highlight_end) } else { None };
        Self { number, text, highlight }
    }
}

/// The span of the first error that is in the line, wholly or in part.
fn first_error_in<'a>(line: &Range<usize>, mentions: &'a [Mention]) -> Option<&'a Range<usize>> {
    let earlier_mentions = mentions.partition_point(|mention| mention.span.end <= line.start);
    let next = mentions.get(earlier_mentions)?;
    if next.span.start < line.end { Some(&next.span) } else { None }
}

/// The start of a line or, if its error would be cut off there, the part around the error.
fn part_to_show(log_text: &str, line: &Range<usize>, error: Option<&Range<usize>>) -> Range<usize> {
    let mut start = line.start;
    if let Some(error) = error
        && error.end > line.start + MAX_SHOWN_BYTES
    {
        start = log_text
            .floor_char_boundary(error.start.saturating_sub(BYTES_BEFORE_ERROR))
            .max(line.start);
    }
    let end = log_text.floor_char_boundary(start + MAX_SHOWN_BYTES).min(line.end);
    start..end
}

/// The spans of whatever is private in and near `shown`, in order.
fn secrets_around(log_text: &str, shown: &Range<usize>) -> Vec<Range<usize>> {
    let start = log_text.floor_char_boundary(shown.start.saturating_sub(SECRET_REACH));
    let end = log_text.floor_char_boundary(shown.end + SECRET_REACH);
    let secrets = redact::private_spans(&log_text[start..end]);
    secrets
        .into_iter()
        .map(|secret| start + secret.start..start + secret.end)
        .collect()
}

/// The text of `part`, with a mask in place of each secret that reaches into it, and spaces in place of tabs.
fn masked(log_text: &str, part: Range<usize>, secrets: &[Range<usize>]) -> Shown {
    let mut text = String::new();
    let mut remaining = part;
    for secret in secrets {
        let overlaps = secret.start < remaining.end && secret.end > remaining.start;
        if overlaps && !remaining.is_empty() {
            text += &log_text[remaining.start..secret.start.max(remaining.start)];
            text += redact::MASK;
            remaining.start = secret.end.min(remaining.end);
        }
    }
    text += &log_text[remaining];
    Shown::new(text.replace('\t', "    "))
}
