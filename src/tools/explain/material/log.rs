//! A text with its errors placed and counted, and a cheap view of any of its lines.

use std::ops::Range;

use super::clues::MentionedNames;
use super::search::{Progress, Searched, search};
use crate::base::redact::{self, Shown};
use crate::tools::explain::finding::{Diagnosis, Rank};

/// Every so many lines have their start recorded.
const STEP: usize = 64;
/// A line is shown up to this many bytes, around its error if it has one.
const SHOWN_BYTES: usize = 2000;
/// How much on each side of a line is looked at, since a wrap may have split a secret.
const CONTEXT: usize = 300;
/// A logger's line, the traceback and the exception raised from it all lie within this many lines.
const ECHO_LINES: usize = 200;

/// One place where the text tells of an error.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// From 1.
    pub line: usize,
    pub span: Range<usize>,
    /// An index into the log's distinct errors.
    pub(in crate::tools::explain) error: usize,
}

#[derive(Clone, Debug)]
pub struct ErrorTally {
    pub finding: Diagnosis,
    /// How often it happened, which is less than how often it is mentioned.
    pub times: usize,
    /// The settings that the text names nearest before its last mention.
    pub names: MentionedNames,
}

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
        let Searched { findings, mut spans, unread } = search(&text, progress)?;
        // Next and previous go to what is explained, and a notice beside the real error is not.
        let best = findings.iter().map(|finding| finding.rank).max().unwrap_or(Rank::Scrap);
        spans.retain(|error_span| findings[error_span.finding].rank == best);
        let (mut line, mut counted) = (1, 0);
        let mentions = spans.into_iter().map(|error_span| {
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..error_span.span.start]).count();
            counted = error_span.span.start;
            Mention { line, span: error_span.span, error: error_span.finding }
        });
        let mentions: Vec<_> = mentions.collect();
        let tallies = tally(&text, findings, &mentions);
        Some(Self { mentions, tallies, unread, ..Self::plain(text) })
    }

    pub(super) fn text(&self) -> &str {
        &self.text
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
        wanted.zip(spans.skip(range.start % STEP)).map(|(index, span)| self.line(index + 1, span)).collect()
    }

    fn line(&self, number: usize, whole: Range<usize>) -> LogLine {
        let text = &self.text;
        let whole = whole.start..whole.start + text[whole.clone()].trim_end_matches('\r').len();
        let next =
            self.mentions.get(self.mentions.partition_point(|mention| mention.span.end <= whole.start));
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

/// One failure is logged, raised and raised again. It has happened anew when one of those lines repeats.
fn tally(text: &str, findings: Vec<Diagnosis>, mentions: &[Mention]) -> Vec<ErrorTally> {
    #[derive(Clone, Default)]
    struct Repeats<'a> {
        times: usize,
        last: Option<&'a Mention>,
        leads: Vec<u64>,
    }
    let mut runs = vec![Repeats::default(); findings.len()];
    for mention in mentions {
        let run = &mut runs[mention.error];
        if run.last.is_none_or(|last| last.line < mention.line) {
            let lead = lead(text, mention);
            if run.last.is_none_or(|last| mention.line - last.line > ECHO_LINES)
                || run.leads.contains(&lead)
                || run.leads.len() > 8
            {
                run.times += 1;
                run.leads.clear();
            }
            run.leads.push(lead);
        }
        run.last = Some(mention);
    }
    let tally = |(finding, run): (Diagnosis, Repeats)| {
        let names = run.last.map(|last| MentionedNames::before(text, last.span.end)).unwrap_or_default();
        ErrorTally { finding, times: run.times.max(1), names }
    };
    findings.into_iter().zip(runs).map(tally).collect()
}

/// A hash of the words without digits that stand before the mention on its line, and of its own first.
fn lead(text: &str, mention: &Mention) -> u64 {
    let end = mention.span.end.min(mention.span.start + 12);
    let head = &text.as_bytes()[mention.span.start.saturating_sub(200)..end];
    let line = &head
        [memchr::memrchr(b'\n', &head[..head.len() - (end - mention.span.start)]).map_or(0, |at| at + 1)..];
    let words = line
        .split(|b| !b.is_ascii_alphanumeric() && *b != b'-')
        .filter(|word| !word.iter().any(u8::is_ascii_digit));
    words.flatten().fold(0, |hash: u64, byte| hash.wrapping_mul(31).wrapping_add(u64::from(*byte)))
}
