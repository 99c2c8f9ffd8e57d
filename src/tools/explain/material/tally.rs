//! Counts how often each distinct error of a text happened, when it last did, and on which model.
//!
//! What is counted is *failures*: the times that an error happened, each of which the text may *mention* in
//! several places. For example, a provider's 400 is logged and raised at 09:14, and again at 09:20, on the
//! same model. That is four mentions, two failures, and one *tally* with `times: 2`.

use std::ops::Range;

use jiff::civil::DateTime;

use super::echoes::is_worth_counting;
use super::failures::{
    FAILURE_BYTES, FAILURE_LINES, FAILURE_SECONDS, Failure, FoundMention, group_into_failures,
};
use super::mentioned_names::MentionedNames;
use super::missing_responses::as_missing_responses;
use super::timestamps::time_of_line;
use crate::tools::explain::diagnosis::Diagnosis;

/// A place that tells of a failure which was counted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// The number of its line, from 1.
    pub line: usize,
    pub span: Range<usize>,
    pub(in crate::tools::explain) tally_index: usize,
}

/// One error on one model, and how often it happened. The same error on two models gives two tallies.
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
    /// Whether it stands only in the quoted history of a mail. `Log` sets this, once it has split the mail
    /// up.
    pub is_quoted: bool,
}

/// The distinct errors of a text, and the places that mention them.
pub struct CountedErrors {
    pub tallies: Vec<ErrorTally>,
    /// The mentions of the failures that were counted.
    pub mentions: Vec<Mention>,
}

/// A tally to which failures are still being added.
struct OpenTally {
    tally: ErrorTally,
    /// Where the last mention of its latest failure ends.
    last_mention_end: usize,
}

/// Counts the errors of a text. `diagnoses` has what each distinct error means, and the mentions index it.
pub fn count_errors(text: &str, diagnoses: &[Diagnosis], mentions: Vec<FoundMention>) -> CountedErrors {
    let failures = group_into_failures(text, &mentions, diagnoses.len());
    // A rank is how much an error says. A failure may be left out beside one that says more.
    let best_rank = mentions
        .iter()
        .map(|mention| diagnoses[mention.diagnosis_index].rank)
        .max()
        .unwrap_or_default();

    let mut open_tallies = Vec::new();
    // For each mention, the index of its tally. It stays `None` if the mention's failure isn't counted.
    let mut tally_of_mention = vec![None; mentions.len()];
    for (index, failure) in failures.iter().enumerate() {
        if !is_worth_counting(&failures, index, diagnoses, best_rank) {
            continue;
        }
        let tally_index = add_failure(&mut open_tallies, failure, &diagnoses[failure.diagnosis_index], text);
        for &mention_index in &failure.mention_indices {
            tally_of_mention[mention_index] = Some(tally_index);
        }
    }

    CountedErrors {
        tallies: open_tallies.into_iter().map(|open| open.close(text)).collect(),
        mentions: counted_mentions(mentions, tally_of_mention),
    }
}

/// Counts a failure in the tally for its error and its model, and returns that tally's index.
fn add_failure(tallies: &mut Vec<OpenTally>, failure: &Failure, diagnosis: &Diagnosis, text: &str) -> usize {
    let logged_names = MentionedNames::in_failure_lines(lines_leading_to(failure, text));
    // A bare 404 gets a cause if the text around it shows that the request went to the Responses API.
    let diagnosis =
        as_missing_responses(diagnosis, failure, &logged_names, text).unwrap_or_else(|| diagnosis.clone());

    for (index, OpenTally { tally, last_mention_end }) in tallies.iter_mut().enumerate() {
        if tally.diagnosis == diagnosis && tally.logged_names == logged_names {
            tally.times += 1;
            tally.time = tally.time.max(failure.time);
            *last_mention_end = failure.span.end;
            return index;
        }
    }
    let tally = ErrorTally {
        diagnosis,
        times: 1,
        time: failure.time,
        nearby_names: MentionedNames::default(),
        logged_names,
        is_quoted: false,
    };
    tallies.push(OpenTally { tally, last_mention_end: failure.span.end });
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

impl OpenTally {
    /// Fills in the nearby names, now that the last mention is known.
    fn close(self, text: &str) -> ErrorTally {
        ErrorTally { nearby_names: MentionedNames::last_before(text, self.last_mention_end), ..self.tally }
    }
}

/// Keeps the mentions that have a tally, and points the `tally_index` of each at its tally.
fn counted_mentions(mentions: Vec<FoundMention>, tally_of_mention: Vec<Option<usize>>) -> Vec<Mention> {
    mentions
        .into_iter()
        .zip(tally_of_mention)
        .filter_map(|(mention, tally_index)| {
            Some(Mention { line: mention.line, span: mention.span, tally_index: tally_index? })
        })
        .collect()
}
