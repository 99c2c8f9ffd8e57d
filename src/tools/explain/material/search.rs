//! Finding the errors in a text of any length, in time that grows with it and no faster.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashMap;
use regex::bytes::Regex;

use crate::base::text::byte_regex;
use crate::tools::explain::finding::{Diagnosis, Voice};
use crate::tools::explain::read::read;

/// A text up to this length is read whole. Of a longer one, only the records that may hold an error are.
const WHOLE: usize = 64 << 10;
/// How far a record reaches on each side of the word that drew attention to it.
const RECORD_BYTES: usize = 2048;
const RECORD_LINES: usize = 12;
/// How much of each kind of record may be read closely, the newest first. Repeats cost nothing.
const BUDGET: usize = 3 << 19;
const LEAST_COST: usize = 512;
const MAX_DISTINCT: usize = 100;
/// How many of the last errors are looked at, whatever they are about.
const LAST_ERRORS: usize = 200;

const SUBJECT: &str = "reasoning|think|thought.?sig|effort|temperature|top_?[pk]|penalty|logprobs|logit_bias|\
    max(imum)?.?(output|completion|new)?.?tokens|tool.?choice|strict|grammar|capabilit|model_transport|extra_body|\
    api.?version|/responses|responses api|chat.?completion|keyword argument|model platform|couldn|resume requires|\
    output_config|\\.adaptive|home path|previous.response|response with id|zero data retention|/chat HTTP/1.1. 422|streaming is|supported values|valid levels|思考|推理|温度";
const COMPLAINT: &str = "error|exception| 422|not.{0,12}support|n.{1,6}t support|unsupported|invalid|unexpected|unknown|unrecogni|\
    couldn|changed|requires|must|should be|only|not (permitted|allowed|enabled|registered|accessible|work)|reject|\
    cannot|not (found|persisted)|too (large|many)|mismatch|missing|conflict|deprecated|mandatory|exceed|unavailable|不|错|无|非|必须|仅|只";
/// Records with one of these have a budget of their own, so that a flood of vaguer ones cannot crowd them out.
const REFUSAL: &str = "(code|status|http)[^a-z0-9]{1,4}4[0-9][0-9]|bad.?request|invalid_|unsupported|not support|keyword argument|model platform|\
    capabilit|resume requires|couldn|不支持";
const ANY_ERROR: &str = "(?-i:Error|ERROR)|\\[error\\]|\"error\"|错误";

/// `Break` stops the search. The fraction is of this text.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> std::ops::ControlFlow<()>;

#[derive(Clone, Debug)]
pub struct ErrorSpan {
    /// An index into [`Searched::findings`].
    pub finding: usize,
    pub span: Range<usize>,
}

#[derive(Debug, Default)]
pub struct Searched {
    pub findings: Vec<Diagnosis>,
    /// In the order of the text.
    pub spans: Vec<ErrorSpan>,
    /// Older records that might hold an error, but were past the budget or the number of distinct errors.
    pub unread: usize,
}

/// `None` if it was stopped.
pub fn search(text: &str, progress: Progress) -> Option<Searched> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [SUBJECT, COMPLAINT, REFUSAL, ANY_ERROR].map(|source| byte_regex(&format!("(?i){source}")))
    });
    let mut searched = Searched::default();
    if text.len() <= WHOLE {
        searched.spans = searched.read(text);
        return Some(searched);
    }
    let [subject, complaint, refusal, any_error] = &*PATTERNS;
    let mut suspects = records(text, subject, &mut |done| progress(0.6 * done))?;
    suspects.retain(|record| complaint.is_match(&text.as_bytes()[record.clone()]));
    let (likely, vague): (Vec<_>, Vec<_>) = suspects
        .into_iter()
        .partition(|record| refusal.is_match(&text.as_bytes()[record.clone()]));
    searched.read_records(text, &likely, &mut |done| progress(0.6 + 0.2 * done))?;
    searched.read_records(text, &vague, &mut |done| progress(0.8 + 0.1 * done))?;
    let mut others = records(text, any_error, &mut |done| progress(0.9 + 0.1 * done))?;
    others.drain(..others.len().saturating_sub(LAST_ERRORS));
    searched.read_records(text, &others, &mut |_| progress(1.0))?;
    searched.spans.sort_by_key(|error_span| error_span.span.start);
    searched.spans.dedup_by(|next, kept| next.span.start < kept.span.end);
    Some(searched)
}

impl Searched {
    fn read(&mut self, text: &str) -> Vec<ErrorSpan> {
        let mut spans = Vec::new();
        for found in read(text).into_iter().filter(|found| found.finding.voice != Voice::Loose) {
            let finding = self
                .findings
                .iter()
                .position(|known| known.is_like(&found.finding))
                .unwrap_or(self.findings.len());
            match self.findings.get_mut(finding) {
                Some(known) => known.complete_from(&found.finding),
                None if finding < MAX_DISTINCT => self.findings.push(found.finding),
                None => {
                    self.unread += 1;
                    continue;
                }
            }
            spans.push(ErrorSpan { finding, span: found.span });
        }
        spans
    }

    fn read_records(&mut self, text: &str, records: &[Range<usize>], progress: Progress) -> Option<()> {
        let (mut seen, mut budget) = (HashMap::<u64, Vec<ErrorSpan>>::default(), BUDGET);
        let (hasher, mut steady) = (foldhash::quality::FixedState::default(), Vec::new());
        for (done, record) in records.iter().rev().enumerate() {
            if done % 256 == 0 {
                progress(done as f32 / records.len() as f32).continue_value()?;
            }
            without_serials(&text[record.clone()], &mut steady);
            let spans = match seen.entry(hasher.hash_one(&steady)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let Some(left) = budget.checked_sub(record.len().max(LEAST_COST)) else {
                        self.unread += 1;
                        continue;
                    };
                    budget = left;
                    new.insert(self.read(&text[record.clone()]))
                }
            };
            let placed = |error_span: &ErrorSpan| ErrorSpan {
                finding: error_span.finding,
                span: record.start + error_span.span.start..record.start + error_span.span.end,
            };
            self.spans.extend(spans.iter().map(placed));
        }
        Some(())
    }
}

/// The record with its times, counts and ids blanked, so that repeats are equal. Its length stays.
fn without_serials(record: &str, steady: &mut Vec<u8>) {
    steady.clear();
    steady.extend(record.as_bytes());
    for word in steady.split_mut(|b| !b.is_ascii_alphanumeric() && !matches!(b, b'-' | b'.' | b'_')) {
        if !word.iter().any(u8::is_ascii_digit) {
            continue;
        }
        let is_status = matches!(word, [b'4', b'0' | b'2', _]);
        let is_model = word[0].is_ascii_alphabetic()
            && word
                .iter()
                .take_while(|b| b.is_ascii_alphanumeric())
                .any(|b| !b.is_ascii_hexdigit())
            && word
                .split(|b| !b.is_ascii_alphanumeric())
                .all(|part| part.len() <= 8 || part.iter().all(u8::is_ascii_alphabetic))
            && !word.contains(&b'_');
        if !is_status && !is_model && !word.starts_with(b"modelcap_") && !word.starts_with(b"tools.") {
            word.fill(b'0');
        }
    }
}

/// The records in which `word` occurs: each such line, with the lines that belong to it.
fn records(text: &str, word: &Regex, progress: Progress) -> Option<Vec<Range<usize>>> {
    const STRIDE: usize = 1 << 20;
    let (mut records, mut at, mut stop) = (Vec::<Range<usize>>::new(), 0, 0);
    while at < text.len() {
        if at >= stop {
            progress(at as f32 / text.len() as f32).continue_value()?;
            stop = at + STRIDE;
        }
        // The overlap is for a word that lies across the stop.
        match word.find_at(&text.as_bytes()[..text.len().min(stop + 64)], at) {
            Some(found) => {
                let record = record_around(text, found.range(), records.last().map_or(0, |last| last.end));
                at = record.end;
                records.push(record);
            }
            None => at = stop,
        }
    }
    Some(records)
}

fn record_around(text: &str, word: Range<usize>, floor: usize) -> Range<usize> {
    let bytes = text.as_bytes();
    let least = text.ceil_char_boundary(word.start.saturating_sub(RECORD_BYTES).max(floor));
    let most = text.floor_char_boundary(word.end + RECORD_BYTES);
    let starts = memchr::memrchr_iter(b'\n', &bytes[least..word.start]).map(|at| least + at + 1);
    let ends = memchr::memchr_iter(b'\n', &bytes[word.end..most]).map(|at| word.end + at + 1);
    let is_edge = |(n, at): &(usize, usize)| *n == RECORD_LINES || starts_a_record(&bytes[*at..]);
    let start = starts.enumerate().find(is_edge).map_or(least, |(_, at)| at);
    start..ends.enumerate().find(is_edge).map_or(most, |(_, at)| at)
}

/// Whether a line opens with a time or a level, as the lines of a traceback or a dump do not.
fn starts_a_record(line: &[u8]) -> bool {
    let is_time = |part: &[u8]| matches!(part, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', b':']);
    let head = line[..line.len().min(32)].split(|b| *b == b'\n').next().unwrap_or_default();
    let levels: [&[u8]; 8] =
        [b"[info]", b"[error]", b"[warn]", b"[debug]", b"INFO", b"ERROR", b"WARN", b"DEBUG"];
    !head.starts_with(b" ")
        && (head.windows(5).any(is_time) || levels.iter().any(|level| head.starts_with(level)))
}
