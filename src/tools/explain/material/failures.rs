//! From the places that mention errors to what happened: each failure once, with its time and its model.

use std::ops::Range;

use jiff::civil::DateTime;
use memchr::memmem;

use super::clues::MentionedNames;
use crate::tools::explain::finding::{Cause, Detail, Diagnosis, OtherTopic, Rank, RejectedBy};

/// A logger's line, the traceback and the exception raised from it all lie within this many lines.
const ECHO_LINES: usize = 200;
const ECHO_BYTES: usize = 16 << 10;
/// And within this time.
const ECHO_SECONDS: i64 = 2;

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
    /// Of the last time, on the clock of whoever wrote the log.
    pub time: Option<DateTime>,
    /// The settings that the text names nearest before its last mention.
    pub names: MentionedNames,
    /// What the log's own lines say of this very failure.
    pub logged: MentionedNames,
    /// It stands only in the quoted history of a mail.
    pub is_quoted: bool,
}

/// The mentions of one error that tell of one time that it happened.
struct Failure {
    finding: usize,
    /// Positions in the mentions.
    mentions: Vec<usize>,
    time: Option<DateTime>,
    line: usize,
    leads: Vec<u64>,
}

/// `mentions` point into `findings`. Those that come back point into the tallies.
pub(super) fn tally(
    text: &str,
    findings: &[Diagnosis],
    mut mentions: Vec<Mention>,
) -> (Vec<Mention>, Vec<ErrorTally>) {
    let failures = failures(text, findings.len(), &mentions);
    let best = mentions
        .iter()
        .map(|mention| findings[mention.error].rank)
        .max()
        .unwrap_or_default();
    let (mut tallies, mut places) = (Vec::<ErrorTally>::new(), vec![None; mentions.len()]);
    let mut last_mentions = Vec::new();
    for (at, failure) in failures.iter().enumerate() {
        let mut neighbours = failures[at.saturating_sub(8)..]
            .iter()
            .take(17)
            .filter(|other| findings[other.finding].rank >= Rank::Hint);
        let finding = &findings[failure.finding];
        let stands = match finding.rank {
            Rank::Error => true,
            Rank::OtherError => !neighbours.any(|other| is_echo(failure, finding, other)),
            _ => finding.rank == best || finding.detail == Detail::AdmissionRefused && failure.time.is_some(),
        };
        let (Some(&first), Some(&last), true) = (failure.mentions.first(), failure.mentions.last(), stands)
        else {
            continue;
        };
        let span = mentions[first].span.start..mentions[last].span.end;
        let logged = MentionedNames::of_failure(own_lines(text, &span, failure.time));
        let finding = on_its_transport(finding, &logged, text, &span);
        let is_same = |known: &ErrorTally| known.finding == finding && known.logged == logged;
        let place = tallies.iter().position(is_same).unwrap_or(tallies.len());
        if place == tallies.len() {
            tallies.push(ErrorTally {
                finding,
                times: 0,
                time: None,
                names: MentionedNames::default(),
                logged,
                is_quoted: false,
            });
            last_mentions.push(0);
        }
        (tallies[place].times, tallies[place].time) =
            (tallies[place].times + 1, failure.time.max(tallies[place].time));
        last_mentions[place] = span.end;
        failure.mentions.iter().for_each(|&mention| places[mention] = Some(place));
    }
    tallies
        .iter_mut()
        .zip(last_mentions)
        .for_each(|(tally, end)| tally.names = MentionedNames::before(text, end));
    let mut places = places.into_iter();
    mentions.retain_mut(|mention| places.next().flatten().map(|place| mention.error = place).is_some());
    (mentions, tallies)
}

/// One failure is logged, raised and raised again. It has happened anew once time has passed, or where there is no
/// time, when one of those lines repeats.
fn failures(text: &str, findings: usize, mentions: &[Mention]) -> Vec<Failure> {
    let (mut failures, mut latest) = (Vec::<Failure>::new(), vec![None::<usize>; findings]);
    let (mut time, mut searched) = (None, 0);
    for (at, mention) in mentions.iter().enumerate() {
        time = last_time(
            &text[searched.max(text.floor_char_boundary(mention.span.start.saturating_sub(ECHO_BYTES)))
                ..mention.span.start],
        )
        .or(time);
        searched = mention.span.start;
        let lead = lead(text, mention);
        let goes_on = |failure: &&mut Failure| match failure.time.zip(time) {
            _ if mention.line == failure.line => true,
            Some((then, now)) => now.duration_since(then).as_secs().abs() <= ECHO_SECONDS,
            None => {
                mention.line - failure.line <= ECHO_LINES
                    && !failure.leads.contains(&lead)
                    && failure.leads.len() <= 8
            }
        };
        if let Some(failure) = latest[mention.error].and_then(|index| failures.get_mut(index)).filter(goes_on)
        {
            failure.mentions.push(at);
            failure
                .leads
                .extend((failure.line < mention.line && time.is_none()).then_some(lead));
            failure.line = mention.line;
        } else {
            latest[mention.error] = Some(failures.len());
            failures.push(Failure {
                finding: mention.error,
                mentions: vec![at],
                time,
                line: mention.line,
                leads: vec![lead],
            });
        }
    }
    failures
}

/// Whether an error about something else is only a wrapper of another, as a server's 500 is of what it raised.
fn is_echo(failure: &Failure, finding: &Diagnosis, other: &Failure) -> bool {
    let is_vague = matches!(
        finding.detail,
        Detail::About(OtherTopic::Request | OtherTopic::Server | OtherTopic::Address)
    );
    match failure.time.zip(other.time) {
        Some((one, other)) => one.duration_since(other).as_secs().abs() <= if is_vague { 60 } else { 0 },
        None => is_vague && failure.line.abs_diff(other.line) <= ECHO_LINES,
    }
}

/// The time at the start of the last line that has one.
fn last_time(text: &str) -> Option<DateTime> {
    text.lines().rev().find_map(time_of)
}

fn time_of(line: &str) -> Option<DateTime> {
    let at = memmem::find(&line.as_bytes()[..line.len().min(32)], b"20")?;
    line.get(at..at + "2026-01-01 00:00:00".len())?
        .parse()
        .ok()
        .filter(|_| line.as_bytes()[at + 13] == b':')
}

/// The lines just before a failure's first mention that are as new as it is.
fn own_lines<'a>(text: &'a str, span: &Range<usize>, time: Option<DateTime>) -> &'a str {
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(ECHO_BYTES))..span.start];
    let is_older = |line: &&str| {
        time.zip(time_of(line))
            .is_some_and(|(now, then)| now.duration_since(then).as_secs() > ECHO_SECONDS)
    };
    let length: usize = before
        .split_inclusive('\n')
        .rev()
        .take_while(|line| !is_older(line))
        .take(ECHO_LINES)
        .map(str::len)
        .sum();
    &before[before.len() - length..]
}

/// A bare 404 says nothing by itself. On Responses it says that there are none, which on Azure is the API version's fault.
fn on_its_transport(
    finding: &Diagnosis,
    logged: &MentionedNames,
    text: &str,
    span: &Range<usize>,
) -> Diagnosis {
    let near = || {
        &text[text.floor_char_boundary(span.start.saturating_sub(ECHO_BYTES / 4))
            ..text.floor_char_boundary(span.end + 200)]
    };
    let is_on_responses = || ["/responses", "\\responses"].iter().any(|sign| near().contains(sign));
    if finding.detail != Detail::About(OtherTopic::Address) || !is_on_responses() {
        return finding.clone();
    }
    let is_azure = logged
        .platform
        .as_ref()
        .or(finding.platform.as_ref())
        .map_or(near().contains("Resource not found"), |it| it == "azure");
    let cause = if is_azure { Cause::AzureApiVersionTooOld } else { Cause::ResponsesUnavailable };
    Diagnosis {
        cause,
        rank: Rank::Error,
        detail: Detail::Plain,
        rejected_by: Some(RejectedBy::Provider),
        ..finding.clone()
    }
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
    words
        .flatten()
        .fold(0, |hash: u64, byte| hash.wrapping_mul(31).wrapping_add(u64::from(*byte)))
}
