//! Finds the errors in a text of any length, in time that grows no faster than the text.
//!
//! Reading a text closely for errors is slow, so only a short text is read whole. In a long log, a few quick
//! patterns pick the records that may hold an error, and those are read closely within a budget, the newest
//! first. A *record* is a line of the log together with the lines that belong to it, such as a traceback.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use regex::bytes::Regex;

use super::progress::Progress;
use super::records::records_with;
use super::serial_numbers::blank_serial_numbers;
use crate::base::text::byte_regex;
use crate::tools::explain::diagnosis::{Diagnosis, Speaker};
use crate::tools::explain::read::find_errors;

/// A text of up to this many bytes is read whole.
const MAX_SHORT_TEXT: usize = 64 << 10;
/// How many bytes of each group of records may be read closely. A repeated record costs nothing.
const BUDGET_BYTES: usize = 1536 << 10;
/// The least that a record takes from the budget, however short it is.
const MIN_RECORD_COST: usize = 512;
const MAX_DISTINCT_ERRORS: usize = 100;
/// How many of a log's last errors are read, whatever they are about.
const LAST_ERRORS: usize = 200;
/// How many records are read between two reports of progress.
const RECORDS_PER_REPORT: usize = 256;

/// Something that an error which Explain knows may be about. The whole log is scanned for this.
static SUBJECT: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        // Fields of a request: "reasoning_effort", "top_p", "max_completion_tokens"
        r"(?i)reasoning|think|thought.?sig|effort|temperature|top_?[pk]|penalty|logprobs|logit_bias|",
        r"max(imum)?.?(output|completion|new)?.?tokens|tool.?choice|strict|grammar|",
        // Eigent's own errors and the transports: "model capability changed", "/v1/responses"
        r"capabilit|model_transport|extra_body|api.?version|/responses|responses api|chat.?completion|",
        // Particular messages: "unexpected keyword argument", "couldn't continue", a 422 from `/chat`
        r"keyword argument|model platform|couldn|resume requires|output_config|\.adaptive|home path|",
        r"previous.response|response with id|zero data retention|/chat HTTP/1.1. 422|streaming is|",
        r"supported values|valid levels|",
        // Chinese for thinking, reasoning and temperature.
        r"思考|推理|温度",
    ))
});

/// Any word that may say that something is wrong: "error", "doesn't support", "must". A record that has a
/// subject but none of these is skipped.
static COMPLAINT: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        r"(?i)error|exception| 422|not.{0,12}support|n.{1,6}t support|unsupported|invalid|unexpected|",
        r"unknown|unrecogni|couldn|changed|requires|must|should be|only|",
        r"not (permitted|allowed|enabled|registered|accessible|work)|reject|cannot|not (found|persisted)|",
        r"too (large|many)|mismatch|missing|conflict|deprecated|mandatory|exceed|unavailable|",
        // Chinese for not, wrong, must and only.
        r"不|错|无|非|必须|仅|只",
    ))
});

/// A strong sign of a rejected request: "Error code: 400", "BadRequestError", "not supported". Records with
/// one have a budget of their own, so that a flood of vaguer ones can't crowd them out.
static REJECTION: LazyLock<Regex> = LazyLock::new(|| {
    byte_regex(concat!(
        r"(?i)(code|status|http)[^a-z0-9]{1,4}4[0-9][0-9]|bad.?request|invalid_|unsupported|not support|",
        r"keyword argument|model platform|capabilit|resume requires|couldn|不支持",
    ))
});

/// The sign of an error about anything: "ValueError", "ERROR", `[error]` or the JSON key `"error"`.
static ANY_ERROR: LazyLock<Regex> =
    LazyLock::new(|| byte_regex(r#"(?i)(?-i:Error|ERROR)|\[error\]|"error"|错误"#));

/// One place where a text tells of an error.
#[derive(Clone, Debug)]
pub struct ErrorSpan {
    /// An index into [`SearchResult::diagnoses`].
    pub diagnosis_index: usize,
    pub span: Range<usize>,
}

/// The errors that were found in a text.
#[derive(Debug, Default)]
pub struct SearchResult {
    /// Each distinct error once.
    pub diagnoses: Vec<Diagnosis>,
    /// Every place that tells of one of them, in the order of the text.
    pub spans: Vec<ErrorSpan>,
    /// How many records were over the budget, plus how many errors were over the limit of distinct ones.
    pub unread: usize,
}

/// Finds the errors in a text. `progress` gets the fraction that is done. If it returns `Break`, the search
/// is cancelled and gives `None`.
pub fn search(text: &str, progress: Progress) -> Option<SearchResult> {
    let mut result = SearchResult::default();
    if text.len() <= MAX_SHORT_TEXT {
        result.spans = result.read_closely(text);
        return Some(result);
    }

    // The fractions give each step its share of the progress bar.
    let mut rejections = Vec::new();
    let mut complaints = Vec::new();
    for record in records_with(&SUBJECT, text, &mut |done| progress(0.6 * done))? {
        let bytes = &text.as_bytes()[record.clone()];
        if !COMPLAINT.is_match(bytes) {
            continue;
        }
        if REJECTION.is_match(bytes) {
            rejections.push(record);
        } else {
            complaints.push(record);
        }
    }
    result.read_records(text, &rejections, &mut |done| progress(0.6 + 0.2 * done))?;
    result.read_records(text, &complaints, &mut |done| progress(0.8 + 0.1 * done))?;

    // The log's last errors are read too, even if they have none of the subjects.
    let errors = records_with(&ANY_ERROR, text, &mut |done| progress(0.9 + 0.1 * done))?;
    let last_errors = &errors[errors.len().saturating_sub(LAST_ERRORS)..];
    result.read_records(text, last_errors, &mut |_| progress(1.0))?;

    // A record may have been read in two of those steps, so spans that overlap are dropped.
    result.spans.sort_by_key(|error| error.span.start);
    result.spans.dedup_by(|next, kept| next.span.start < kept.span.end);
    Some(result)
}

impl SearchResult {
    /// Reads records closely, the newest first, until the budget is spent. `None` means it was cancelled.
    fn read_records(&mut self, text: &str, records: &[Range<usize>], progress: Progress) -> Option<()> {
        let mut budget = BUDGET_BYTES;
        // Records that differ only in their times and ids have the same hash, and their errors are at the
        // same offsets. So only the first of them is read.
        let mut spans_by_hash: HashMap<u64, Vec<ErrorSpan>> = HashMap::default();
        let hasher = FixedState::default();
        let mut blanked = Vec::new();

        for (records_done, record) in records.iter().rev().enumerate() {
            if records_done % RECORDS_PER_REPORT == 0 {
                progress(records_done as f32 / records.len() as f32).continue_value()?;
            }
            let record_text = &text[record.clone()];
            // This fills `blanked` with the record, its times and ids blanked out.
            blank_serial_numbers(record_text, &mut blanked);

            let spans_in_record = match spans_by_hash.entry(hasher.hash_one(&blanked)) {
                Entry::Occupied(repeat) => repeat.into_mut(),
                Entry::Vacant(first) => {
                    let cost = record.len().max(MIN_RECORD_COST);
                    if cost > budget {
                        self.unread += 1;
                        continue;
                    }
                    budget -= cost;
                    first.insert(self.read_closely(record_text))
                }
            };
            for error in spans_in_record {
                let span = record.start + error.span.start..record.start + error.span.end;
                self.spans.push(ErrorSpan { diagnosis_index: error.diagnosis_index, span });
            }
        }
        Some(())
    }

    /// Adds the errors in a short text to the diagnoses, and returns where they are in that text.
    fn read_closely(&mut self, text: &str) -> Vec<ErrorSpan> {
        let mut spans = Vec::new();
        for occurrence in find_errors(text) {
            // A person's own words describe a symptom, and are no error.
            if occurrence.diagnosis.speaker == Speaker::OwnWords {
                continue;
            }
            match self.add_diagnosis(occurrence.diagnosis) {
                Some(index) => spans.push(ErrorSpan { diagnosis_index: index, span: occurrence.span }),
                None => self.unread += 1,
            }
        }
        spans
    }

    /// Merges a diagnosis into one that is like it, or else adds it. Returns its index, or `None` if there
    /// are too many distinct errors already.
    fn add_diagnosis(&mut self, diagnosis: Diagnosis) -> Option<usize> {
        if let Some(index) = self.diagnoses.iter().position(|known| known.is_same_error(&diagnosis)) {
            self.diagnoses[index].complete_from(&diagnosis);
            return Some(index);
        }
        if self.diagnoses.len() >= MAX_DISTINCT_ERRORS {
            return None;
        }
        self.diagnoses.push(diagnosis);
        Some(self.diagnoses.len() - 1)
    }
}
