//! A text with its errors placed and counted, and a cheap view of any of its lines.

use std::ops::Range;

use super::failures::{self, ErrorTally, Mention};
use super::search::{Progress, Searched, search};
use crate::base::redact::{self, Shown};
use crate::tools::explain::finding::Rank;
use crate::tools::explain::ticket::Ticket;

/// Every so many lines have their start recorded.
const STEP: usize = 64;
/// A line is shown up to this many bytes, around its error if it has one.
const SHOWN_BYTES: usize = 2000;
/// How much on each side of a line is looked at, since a wrap may have split a secret.
const CONTEXT: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    /// From 1.
    pub number: usize,
    pub text: Shown,
    /// In bytes of `text`.
    pub highlight: Option<Range<usize>>,
}

#[derive(Debug, Default)]
pub struct Log {
    text: String,
    starts: Vec<usize>,
    line_count: usize,
    mentions: Vec<Mention>,
    pub(in crate::tools::explain) tallies: Vec<ErrorTally>,
    pub(in crate::tools::explain) unread: usize,
    pub(in crate::tools::explain) ticket: Ticket,
}

impl Log {
    /// A text to look at, which is not searched.
    pub(super) fn plain(text: String) -> Self {
        let breaks = || memchr::memchr_iter(b'\n', text.as_bytes());
        let starts = std::iter::once(0).chain(breaks().map(|at| at + 1)).step_by(STEP).collect();
        let line_count = breaks().count() + usize::from(!text.is_empty() && !text.ends_with('\n'));
        Self { text, starts, line_count, ..Self::default() }
    }

    /// `None` if it was stopped.
    pub(super) fn searched(text: String, progress: Progress) -> Option<Self> {
        let Searched { findings, spans, unread } = search(&text, progress)?;
        let (mut line, mut counted) = (1, 0);
        let mentions = spans.into_iter().map(|error_span| {
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..error_span.span.start]).count();
            counted = error_span.span.start;
            Mention { line, span: error_span.span, error: error_span.finding }
        });
        let mentions: Vec<_> = mentions.collect();
        let printed = mentions.iter().filter(|mention| findings[mention.error].rank == Rank::Error);
        let mut ticket = Ticket::read(&text, printed.map(|mention| mention.span.clone()));
        ticket.find_current(&Vec::from_iter(mentions.iter().map(|it| it.span.start)));
        let (quoted, own): (Vec<_>, Vec<_>) =
            mentions.into_iter().partition(|mention| ticket.is_history(mention.span.start));
        // Counted apart, so that an old error hides no notice of today's.
        let (mut mentions, mut tallies) = failures::tally(&text, &findings, own);
        let (quoted, quoted_tallies) = failures::tally(&text, &findings, quoted);
        mentions.extend(quoted.into_iter().map(|it| Mention { error: it.error + tallies.len(), ..it }));
        mentions.sort_by_key(|mention| mention.span.start);
        tallies.extend(quoted_tallies.into_iter().map(|tally| ErrorTally { is_quoted: true, ..tally }));
        Some(Self { mentions, tallies, unread, ticket, ..Self::plain(text) })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Searching the whole of a long log for keys would take longer than reading it.
    pub(super) fn has_key_near_errors(&self) -> bool {
        let around = |mention: &Mention| {
            let [start, end] =
                [mention.span.start.saturating_sub(SHOWN_BYTES), mention.span.end + SHOWN_BYTES]
                    .map(|at| self.text.floor_char_boundary(at));
            &self.text[start..end]
        };
        self.mentions.iter().rev().take(20).map(around).any(super::clues::has_key)
    }

    pub(in crate::tools::explain) fn is_eigents(&self) -> bool {
        self.text[..self.text.floor_char_boundary(1 << 20)].contains("]BACKEND: ")
    }

    pub fn line_count(&self) -> usize {
        self.line_count
    }

    /// In the order of the text.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// The lines with these indices, from 0, masked. The cost does not grow with the log.
    pub fn lines(&self, range: Range<usize>) -> Vec<LogLine> {
        let Some(&from) = self.starts.get(range.start / STEP) else { return Vec::new() };
        let ends = memchr::memchr_iter(b'\n', &self.text.as_bytes()[from..])
            .map(|at| from + at)
            .chain([self.text.len()]);
        let spans = ends.scan(from, |start, end| Some(std::mem::replace(start, end + 1)..end));
        let wanted = range.start..range.end.min(self.line_count);
        wanted
            .zip(spans.skip(range.start % STEP))
            .map(|(index, span)| self.line(index + 1, span))
            .collect()
    }

    fn line(&self, number: usize, whole: Range<usize>) -> LogLine {
        let text = &self.text;
        let whole = whole.start..whole.start + text[whole.clone()].trim_end_matches('\r').len();
        let next = self
            .mentions
            .get(self.mentions.partition_point(|mention| mention.span.end <= whole.start));
        let marked = next.map(|mention| &mention.span).filter(|span| span.start < whole.end);
        let is_far = |span: &&Range<usize>| span.end > whole.start + SHOWN_BYTES;
        let start = marked.filter(is_far).map_or(whole.start, |span| {
            text.floor_char_boundary(span.start.saturating_sub(CONTEXT)).max(whole.start)
        });
        let end = text.floor_char_boundary(start + SHOWN_BYTES).min(whole.end);

        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT));
        let secrets = redact::text_spans(&text[from..text.floor_char_boundary(end + CONTEXT)]);
        let part = |part: Range<usize>| {
            let (mut masked, mut done) = (String::new(), part.start);
            for secret in secrets.iter().map(|secret| from + secret.start..from + secret.end) {
                if secret.start < part.end && secret.end > done && done < part.end {
                    masked.extend([&text[done..secret.start.max(done)], redact::MASK]);
                    done = secret.end.min(part.end);
                }
            }
            Shown::new((masked + &text[done..part.end]).replace('\t', "    "))
        };
        let inside = marked.map_or(end..end, |span| span.start.clamp(start, end)..span.end.clamp(start, end));
        let before = Shown::from(if start > whole.start { "… " } else { "" }) + &part(start..inside.start);
        let middle = part(inside.clone());
        let highlight = marked.map(|_| before.len()..before.len() + middle.len());
        let text = before + &middle + &part(inside.end..end) + if end < whole.end { " …" } else { "" };
        LogLine { number, text, highlight }
    }
}
