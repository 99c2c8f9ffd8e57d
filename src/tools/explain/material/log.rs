//! A text with its errors found and counted, and with quick access to any of its lines.
//!
//! The text may be a log of 100 MB or a customer's short mail. A short one is also read as a [`Ticket`], for
//! what the customer says in their own words. An error that is printed in three places has three
//! [`Mention`]s, and one [`ErrorTally`] that says what it is and how often it happened.

use std::ops::Range;

use super::clues::has_key;
use super::failures::FoundMention;
use super::line_index::LineIndex;
use super::log_line::LogLine;
use super::progress::Progress;
use super::search::{ErrorSpan, SearchResult, search};
use super::tally::{CountedErrors, ErrorTally, Mention, count_errors};
use crate::tools::explain::diagnosis::{Diagnosis, Rank};
use crate::tools::explain::ticket::Ticket;

/// How many of the last mentions of errors are searched for a leaked API key or other credential.
const MENTIONS_SEARCHED_FOR_KEY: usize = 20;
/// How many bytes on each side of such a mention are searched.
const KEY_REACH: usize = 2000;

/// What Eigent writes in front of each line from its backend, as in `[error]BACKEND: …`.
const EIGENT_LOG_SIGN: &str = "]BACKEND: ";
/// How many bytes at the start of a text are searched for [`EIGENT_LOG_SIGN`].
const EIGENT_LOG_SIGN_REACH: usize = 1 << 20;

/// A text that a customer sent, and the errors in it.
#[derive(Debug, Default)]
pub struct Log {
    text: String,
    line_index: LineIndex,
    mentions: Vec<Mention>,
    /// The distinct errors. Each mention's `tally_index` points into these.
    pub(in crate::tools::explain) tallies: Vec<ErrorTally>,
    /// How many possible errors were left unread because there were too many.
    pub(in crate::tools::explain) unread: usize,
    /// The text as a customer's messages. The ticket has no messages if the text is long.
    pub(in crate::tools::explain) ticket: Ticket,
}

impl Log {
    /// Searches a text for errors. It gives `None` if `progress` cancelled the search.
    pub(super) fn searched(text: String, progress: Progress) -> Option<Self> {
        // The search gives a diagnosis for each distinct error, and a span for each place that tells of one.
        let SearchResult { diagnoses, spans, unread } = search(&text, progress)?;
        let uncounted = with_line_numbers(&text, spans);
        let ticket = read_ticket(&text, &diagnoses, &uncounted);

        // Counting drops a vague error, such as "something failed", beside a more telling one. An old error
        // in a mail's quoted history must not hide today's in that way, so the two groups are counted
        // separately.
        let (quoted, current) = uncounted
            .into_iter()
            .partition(|mention| ticket.is_in_history(mention.span.start));
        let current = count_errors(&text, &diagnoses, current);
        let quoted = count_errors(&text, &diagnoses, quoted);
        let CountedErrors { tallies, mentions } = with_quoted_errors(current, quoted);
        Some(Self { mentions, tallies, unread, ticket, ..Self::unsearched(text) })
    }

    /// A text that is only shown, and isn't searched for errors.
    pub(super) fn unsearched(text: String) -> Self {
        Self { line_index: LineIndex::of(&text), text, ..Self::default() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether there is a key near one of the last errors. Searching the whole of a long log for keys would
    /// take longer than reading it.
    pub(super) fn has_key_near_errors(&self) -> bool {
        for mention in self.mentions.iter().rev().take(MENTIONS_SEARCHED_FOR_KEY) {
            let start = self.text.floor_char_boundary(mention.span.start.saturating_sub(KEY_REACH));
            let end = self.text.floor_char_boundary(mention.span.end + KEY_REACH);
            if has_key(&self.text[start..end]) {
                return true;
            }
        }
        false
    }

    /// Whether this is one of Eigent's own logs.
    pub(in crate::tools::explain) fn is_eigent_log(&self) -> bool {
        self.text[..self.text.floor_char_boundary(EIGENT_LOG_SIGN_REACH)].contains(EIGENT_LOG_SIGN)
    }

    pub fn line_count(&self) -> usize {
        self.line_index.line_count()
    }

    /// The places that tell of an error, in the order of the text.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// The lines with these indices, from 0, ready to be shown. The cost doesn't grow with the log.
    pub fn lines(&self, indices: Range<usize>) -> Vec<LogLine> {
        let mut lines = Vec::new();
        self.line_index.for_each_line(&self.text, indices, |line_number, span| {
            lines.push(LogLine::new(&self.text, line_number, span, &self.mentions));
        });
        lines
    }
}

/// Gives each span, in the order of the text, its line. A [`FoundMention`] becomes a [`Mention`] once it is
/// counted.
fn with_line_numbers(text: &str, spans: Vec<ErrorSpan>) -> Vec<FoundMention> {
    let mut mentions = Vec::with_capacity(spans.len());
    let mut line = 1;
    let mut counted_up_to = 0;
    for ErrorSpan { diagnosis_index, span } in spans {
        line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted_up_to..span.start]).count();
        counted_up_to = span.start;
        mentions.push(FoundMention { line, span, diagnosis_index });
    }
    mentions
}

/// Reads the text as a customer's messages. An error of the rank `Error` is left out, because a program
/// printed it. A lesser match, such as the word "timeout", may be the customer's own.
fn read_ticket(text: &str, diagnoses: &[Diagnosis], mentions: &[FoundMention]) -> Ticket {
    let printed_errors = mentions
        .iter()
        .filter(|mention| diagnoses[mention.diagnosis_index].rank == Rank::Error);
    let spans_to_skip = printed_errors.map(|mention| mention.span.clone());
    let mut ticket = Ticket::read(text, spans_to_skip);

    // The newest message that reports something becomes the current one, and older ones become history.
    let error_offsets: Vec<usize> = mentions.iter().map(|mention| mention.span.start).collect();
    ticket.find_current(&error_offsets);
    ticket
}

/// Puts the errors of a mail's quoted history after the others, and marks them as quoted.
fn with_quoted_errors(current: CountedErrors, quoted: CountedErrors) -> CountedErrors {
    let CountedErrors { mut tallies, mut mentions } = current;
    for mut mention in quoted.mentions {
        mention.tally_index += tallies.len();
        mentions.push(mention);
    }
    mentions.sort_by_key(|mention| mention.span.start);

    for tally in quoted.tallies {
        tallies.push(ErrorTally { is_quoted: true, ..tally });
    }
    CountedErrors { tallies, mentions }
}
