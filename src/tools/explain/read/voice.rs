//! Whether a program printed an error, or a person only wrote something that reads like one.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::surroundings::Surroundings;
use crate::base::text::regex;
use crate::tools::explain::finding::{Cause, Diagnosis, Rank, RejectedBy, Voice};

/// How far a sentence is followed on each side, in bytes.
const REACH: usize = 300;

static GUESS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b(guess|i think|i suspect|i assume|i believe|i bet|i wonder|maybe|perhaps|probably|could it be|my theory)\b",
    )
});
static PERSONAL: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\bI\b|(?i)\bi['’]m\b|\b(my|me|we|our|hi|hey|hello|thanks|colleagues?|says|said|resolved|last (week|month)|yesterday)\b|我",
    )
});
static ENVELOPE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"\{|\b[45]\d\d( -|:| Bad)|(?i:code|status|http):? [45]\d\d|\w(Error|Exception)\b|\bERROR\b")
});
/// An identifier or a quoted word.
static TECHNICAL: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"[a-z]_[a-z]|[a-z]{3}\.[a-z]{3}|['"`‘“]\w+['"`’”]"#));
static EVERYDAY_EFFORT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(effort|max|xhigh|high|medium|low)\b"));
static TRADE_TERM: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(thinking level|effort parameter|effort level ['`])"));

/// `span` is the error's place in `text`.
pub fn of(finding: &Diagnosis, text: &str, span: &Range<usize>, around: &Surroundings) -> Voice {
    let is_other_topic = finding.rank == Rank::OtherError;
    let is_providers = matches!(finding.rejected_by, Some(RejectedBy::Provider | RejectedBy::Gateway));
    if !is_providers && !is_other_topic {
        // Nobody says Eigent's own messages by chance.
        return Voice::Printed;
    }
    let sentence = sentence_around(text, span);
    let (lead, whole) = (&text[sentence.start..span.start], &text[sentence.clone()]);
    let is_personal = PERSONAL.is_match(whole);
    if ENVELOPE.is_match(&text[sentence.start..span.end]) || around.opening().is_some() {
        return Voice::Printed;
    }
    if GUESS.is_match(whole) {
        return Voice::Loose;
    }
    let is_about_effort = matches!(finding.cause, Cause::UnsupportedEffort | Cause::EffortParameterRejected);
    let is_plain = !TECHNICAL.is_match(whole) && !TRADE_TERM.is_match(whole) && finding.supported.is_none();
    if is_about_effort && is_plain && (is_personal || EVERYDAY_EFFORT.is_match(whole)) {
        return Voice::Loose;
    }
    // Somewhere in a person's message, a word such as "rate limit" is theirs unless they cite it.
    let is_in_message = is_other_topic && !stands_alone(text, &sentence) && PERSONAL.is_match(text);
    if !is_personal && !is_in_message {
        return Voice::Printed;
    }
    let is_known_wording = !finding.probable && !is_other_topic;
    let is_cited = lead.contains(['"', '“', '„', '«', '`']) || lead.contains(": ");
    if is_known_wording || is_cited { Voice::Retold } else { Voice::Loose }
}

/// Whether the sentence starts a line, as a pasted one does.
fn stands_alone(text: &str, sentence: &Range<usize>) -> bool {
    sentence.start == 0 || text[sentence.start..].chars().take(2).any(|c| c == '\n')
}

/// A single line break may be a wrap, so only a capital after it starts a new sentence.
fn sentence_around(text: &str, span: &Range<usize>) -> Range<usize> {
    static END: LazyLock<Regex> = LazyLock::new(|| regex(r"[.!?]\s|[。！？]|\n\s*\n|\n[A-Z\[]"));
    let from = text.floor_char_boundary(span.start.saturating_sub(REACH));
    let to = text.floor_char_boundary(span.end + REACH);
    let before = &text[from..text.ceil_char_boundary(span.start + 1)];
    let start = END.find_iter(before).last().map_or(from, |end| from + end.start());
    let end = END.find(&text[span.end..to]).map_or(to, |end| span.end + end.start());
    start.min(span.start)..end
}
