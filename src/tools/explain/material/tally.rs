//! Counts how often each distinct error of a text happened, when it last did, and on which model.
//!
//! What is counted is *failures*: the times that an error happened, each of which the text may *mention* in
//! several places. A failure that only *echoes* a more telling one, such as the server's 500 after a
//! provider's 400, is left out.

use jiff::civil::DateTime;

use super::failures::{
    FAILURE_BYTES, FAILURE_LINES, FAILURE_SECONDS, Failure, Mention, UncountedMention, group_into_failures,
};
use super::mentioned_names::MentionedNames;
use super::timestamps::{seconds_apart, time_of_line};
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis, OtherTopic, Rank, RejectedBy};
use crate::tools::explain::read::is_vague_topic;

/// How many failures on each side are looked at for one that a failure echoes.
const ECHO_NEIGHBOURS: usize = 8;
/// How many seconds a vague error, such as a 500, may be from the failure that it echoes.
const VAGUE_ECHO_SECONDS: i64 = 60;

/// How many bytes before a 404 are searched for a sign that the request went to the Responses API.
const RESPONSES_REACH_BEFORE: usize = 4 << 10;
/// How many bytes after it are searched for the same.
const RESPONSES_REACH_AFTER: usize = 200;

/// One distinct error of a text, and how often it happened.
#[derive(Clone, Debug)]
pub struct ErrorTally {
    pub diagnosis: Diagnosis,
    /// How often it happened, which may be less than how often it is mentioned.
    pub times: usize,
    /// When it last happened, on the clock of whoever wrote the log.
    pub time: Option<DateTime>,
    /// The platform and the model that the text names nearest before its last mention.
    pub nearby_names: MentionedNames,
    /// The platform and the model that the log's own lines give for this very failure.
    pub logged_names: MentionedNames,
    /// Whether it stands only in the quoted history of a mail.
    pub is_quoted: bool,
}

/// The distinct errors of a text, and the places that mention them.
pub struct CountedErrors {
    pub tallies: Vec<ErrorTally>,
    /// The mentions of the failures that were counted.
    pub mentions: Vec<Mention>,
}

/// Counts the errors of a text.
pub fn count_errors(text: &str, diagnoses: &[Diagnosis], mentions: Vec<UncountedMention>) -> CountedErrors {
    let failures = group_into_failures(text, &mentions, diagnoses.len());
    let best_rank = mentions
        .iter()
        .map(|mention| diagnoses[mention.diagnosis_index].rank)
        .max()
        .unwrap_or_default();

    let mut tallies = Vec::new();
    // For each mention, the index of its tally. It stays `None` if the mention's failure isn't counted.
    let mut tally_of_mention = vec![None; mentions.len()];
    // For each tally, where its last mention ends.
    let mut last_mention_ends = Vec::new();
    for (index, failure) in failures.iter().enumerate() {
        if !is_worth_counting(failure, neighbours(&failures, index), diagnoses, best_rank) {
            continue;
        }
        let tally_index = add_failure(&mut tallies, failure, &diagnoses[failure.diagnosis_index], text);
        // `add_failure` may have started a new tally, which needs a slot here.
        last_mention_ends.resize(tallies.len(), 0);
        last_mention_ends[tally_index] = failure.span.end;
        for &mention_index in &failure.mention_indices {
            tally_of_mention[mention_index] = Some(tally_index);
        }
    }

    // Only now is each tally's last mention known.
    for (tally, end) in tallies.iter_mut().zip(last_mention_ends) {
        tally.nearby_names = MentionedNames::last_before(text, end);
    }

    CountedErrors { tallies, mentions: counted_mentions(mentions, tally_of_mention) }
}

/// Keeps the mentions that have a tally, and points the `error_index` of each at its tally.
fn counted_mentions(mentions: Vec<UncountedMention>, tally_of_mention: Vec<Option<usize>>) -> Vec<Mention> {
    mentions
        .into_iter()
        .zip(tally_of_mention)
        .filter_map(|(mention, tally_index)| {
            Some(Mention { line: mention.line, span: mention.span, error_index: tally_index? })
        })
        .collect()
}

/// The failures around the one at `index`, including that one. Near the start, the window reaches further on.
fn neighbours(failures: &[Failure], index: usize) -> &[Failure] {
    let start = index.saturating_sub(ECHO_NEIGHBOURS);
    let end = failures.len().min(start + 2 * ECHO_NEIGHBOURS + 1);
    &failures[start..end]
}

/// `best_rank` is the highest rank of any error in the text. A rank is how much an error says. From the
/// least, the ranks are `Fragment`, `GeneralNotice`, `OtherError` (about another topic, such as a quota),
/// `Hint`, and `Error` (which names its cause).
fn is_worth_counting(
    failure: &Failure,
    neighbours: &[Failure],
    diagnoses: &[Diagnosis],
    best_rank: Rank,
) -> bool {
    let diagnosis = &diagnoses[failure.diagnosis_index];
    match diagnosis.rank {
        Rank::Error => true,
        Rank::OtherError => {
            let mut better = neighbours
                .iter()
                .filter(|other| diagnoses[other.diagnosis_index].rank >= Rank::Hint);
            !better.any(|other| is_echo(failure, diagnosis, other))
        }
        // These count only if the text has nothing of a higher rank. The exception is the 422 with which
        // Eigent rejects a task. If that was logged with a time, it may be newer than the better error.
        Rank::Fragment | Rank::GeneralNotice | Rank::Hint => {
            let is_timed_rejection = diagnosis.detail == Detail::AdmissionRejected && failure.time.is_some();
            diagnosis.rank == best_rank || is_timed_rejection
        }
    }
}

/// Whether a failure about another topic only wraps `other`, as a server's 500 wraps what it raised.
///
/// A vague error, such as a 500, has to be near `other`: in time if both have one, and otherwise in lines.
/// Any other error is an echo only if it was logged at the same time.
fn is_echo(failure: &Failure, diagnosis: &Diagnosis, other: &Failure) -> bool {
    let is_vague = matches!(diagnosis.detail, Detail::About(topic) if is_vague_topic(topic));
    if let (Some(time), Some(other_time)) = (failure.time, other.time) {
        let max_seconds = if is_vague { VAGUE_ECHO_SECONDS } else { 0 };
        return seconds_apart(time, other_time) <= max_seconds;
    }
    is_vague && failure.last_line.abs_diff(other.last_line) <= FAILURE_LINES
}

/// Counts a failure in the tally for its error and its model, and returns that tally's index.
fn add_failure(tallies: &mut Vec<ErrorTally>, failure: &Failure, diagnosis: &Diagnosis, text: &str) -> usize {
    let logged = MentionedNames::in_failure_lines(lines_leading_to(failure, text));
    let diagnosis =
        as_missing_responses(diagnosis, failure, &logged, text).unwrap_or_else(|| diagnosis.clone());

    if let Some(index) = tallies
        .iter()
        .position(|tally| tally.diagnosis == diagnosis && tally.logged_names == logged)
    {
        let tally = &mut tallies[index];
        tally.times += 1;
        tally.time = tally.time.max(failure.time);
        return index;
    }
    tallies.push(ErrorTally {
        diagnosis,
        times: 1,
        time: failure.time,
        nearby_names: MentionedNames::default(),
        logged_names: logged,
        is_quoted: false,
    });
    tallies.len() - 1
}

/// The lines just before a failure's first mention, as far back as they were logged at about the same time.
fn lines_leading_to<'a>(failure: &Failure, text: &'a str) -> &'a str {
    let end = failure.span.start;
    let earliest = text.floor_char_boundary(end.saturating_sub(FAILURE_BYTES));

    let mut start = end;
    for line in text[earliest..end].split_inclusive('\n').rev().take(FAILURE_LINES) {
        if let Some(failure_time) = failure.time
            && let Some(line_time) = time_of_line(line)
            && failure_time.duration_since(line_time).as_secs() > FAILURE_SECONDS
        {
            break;
        }
        start -= line.len();
    }
    &text[start..end]
}

/// Gives a cause to a bare 404 from the Responses API.
///
/// A 404 says nothing by itself. On Responses it says that the endpoint doesn't have that API, and on Azure
/// the reason for that is too old an API version.
fn as_missing_responses(
    diagnosis: &Diagnosis,
    failure: &Failure,
    logged: &MentionedNames,
    text: &str,
) -> Option<Diagnosis> {
    // A 404 has the topic `Address`, which means that nothing answers at the request's path.
    if diagnosis.detail != Detail::About(OtherTopic::Address) {
        return None;
    }
    let start = text.floor_char_boundary(failure.span.start.saturating_sub(RESPONSES_REACH_BEFORE));
    let end = text.floor_char_boundary(failure.span.end + RESPONSES_REACH_AFTER);
    let nearby = &text[start..end];
    // The backslash is for the SDK's folder in a traceback from Windows.
    if !nearby.contains("/responses") && !nearby.contains("\\responses") {
        return None;
    }

    let is_azure = match logged.platform.as_ref().or(diagnosis.platform.as_ref()) {
        Some(platform) => platform == "azure",
        // These are the words of Azure's 404.
        None => nearby.contains("Resource not found"),
    };
    Some(Diagnosis {
        cause: if is_azure { Cause::AzureApiVersionTooOld } else { Cause::ResponsesUnavailable },
        rank: Rank::Error,
        detail: Detail::Plain,
        rejected_by: Some(RejectedBy::Provider),
        ..diagnosis.clone()
    })
}
