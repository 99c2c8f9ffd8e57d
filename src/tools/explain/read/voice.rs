//! Judges whether a program printed an error, or a person only wrote something that reads like one. A
//! person's guess must not become a cause. The answer is a [`Speaker`]:
//!
//! ```text
//! Error code: 400 - Unsupported parameter: 'top_p'       Printed
//! My colleague gets Unsupported parameter: 'top_p'       Retold
//! Maybe max is not supported                             OwnWords
//! ```
//!
//! An *effort* is how hard a model thinks, from `low` to `max`. The *message* is the words that were
//! recognised as an error, and most of the judging is done on the sentence around it. The patterns here are
//! matched against the original text, with its spaces and capitals.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::surroundings::Surroundings;
use crate::base::text::regex;
use crate::tools::explain::diagnosis::{Cause, Diagnosis, Rank, RejectedBy, Speaker};

/// How many bytes a sentence is followed on each side of the message.
const SENTENCE_REACH: usize = 300;

/// Words of someone who is guessing: "maybe the effort is unsupported".
static GUESS: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"(?i)\b(guess|i think|i suspect|i assume|i believe|i bet|i wonder|maybe|perhaps|probably|",
        r"could it be|my theory)\b",
    ))
});

/// Words that a person writes and a program doesn't: "Hi, my colleague says …".
static PERSONAL_WORD: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        r"\bI\b|(?i)\bi['’]m\b|",
        r"\b(my|me|we|our|hi|hey|hello|thanks|colleagues?|says|said|resolved|last (week|month)|yesterday)\b|",
        r"我",
    ))
});

/// What a program prints in front of a message: a brace, `400 Bad`, `status: 400`, `ValueError` or `ERROR`.
static PROGRAM_OUTPUT: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"\{|\b[45]\d\d( -|:| Bad)|(?i:code|status|http):? [45]\d\d|\w(Error|Exception)\b|\bERROR\b")
});

/// An identifier or a quoted word: `reasoning_effort`, `reasoning.effort` or `'max'`.
static IDENTIFIER_OR_QUOTE: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"[a-z]_[a-z]|[a-z]{3}\.[a-z]{3}|['"`‘“]\w+['"`’”]"#));

/// What providers call an effort, and customers don't: "Thinking level MEDIUM is not supported".
static PROVIDER_TERM: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(thinking level|effort parameter|effort level ['`])"));

/// What customers call an effort: "Max is not supported".
static EVERYDAY_EFFORT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\b(effort|max|xhigh|high|medium|low)\b"));

/// The end of a sentence: its punctuation, an empty line, or a line that starts with a capital or `[`. Any
/// other line break may just be a wrap.
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| regex(r"[.!?]\s|[。！？]|\n\s*\n|\n[A-Z\[]"));

/// Whose words the message of `diagnosis` is in. `surroundings` locates the message in a compacted copy of
/// `original`, which is the whole text as it was given.
pub fn judge(diagnosis: &Diagnosis, surroundings: &Surroundings, original: &str) -> Speaker {
    if is_from_eigent_itself(diagnosis) {
        // Nobody writes one of these messages by chance.
        return Speaker::Printed;
    }

    let sentence = Sentence::around(surroundings.text.original_span(&surroundings.message), original);
    let is_inside_json_object = surroundings.object_start().is_some();
    if PROGRAM_OUTPUT.is_match(sentence.up_to_message_end()) || is_inside_json_object {
        return Speaker::Printed;
    }
    if GUESS.is_match(sentence.as_str()) || is_everyday_talk_of_efforts(diagnosis, sentence.as_str()) {
        return Speaker::OwnWords;
    }
    if is_written_by_person(diagnosis, &sentence) {
        return if retells_error(diagnosis, &sentence) { Speaker::Retold } else { Speaker::OwnWords };
    }
    Speaker::Printed
}

/// Whether an error is about something other than a model's settings, such as a rate limit or a wrong key.
fn is_other_topic(diagnosis: &Diagnosis) -> bool {
    diagnosis.rank == Rank::OtherError
}

/// Whether the message is one of Eigent's own, or of its client library's.
fn is_from_eigent_itself(diagnosis: &Diagnosis) -> bool {
    match diagnosis.rejected_by {
        Some(RejectedBy::Provider | RejectedBy::Gateway) => false,
        _ => !is_other_topic(diagnosis),
    }
}

/// Whether a sentence complains of an effort with nothing technical in it, like "Max effort is rejected".
fn is_everyday_talk_of_efforts(diagnosis: &Diagnosis, sentence: &str) -> bool {
    if !matches!(diagnosis.cause, Cause::UnsupportedEffort | Cause::EffortParameterRejected) {
        return false;
    }
    let lists_accepted_efforts = diagnosis.supported.is_some();
    let is_technical =
        IDENTIFIER_OR_QUOTE.is_match(sentence) || PROVIDER_TERM.is_match(sentence) || lists_accepted_efforts;
    !is_technical && (PERSONAL_WORD.is_match(sentence) || EVERYDAY_EFFORT.is_match(sentence))
}

/// Whether there are personal words in the sentence, or, for another topic, in the text that it runs on from.
fn is_written_by_person(diagnosis: &Diagnosis, sentence: &Sentence) -> bool {
    if PERSONAL_WORD.is_match(sentence.as_str()) {
        return true;
    }
    // Words such as "rate limit" are common, so the rest of the text counts too. But a sentence that starts a
    // line may have been pasted there.
    is_other_topic(diagnosis) && !sentence.starts_a_line() && PERSONAL_WORD.is_match(sentence.original)
}

/// Whether a person's sentence passes on a real error. It does if it has a provider's known wording, or cites
/// the message after a quotation mark or a colon, as in "I get this: rate limit".
fn retells_error(diagnosis: &Diagnosis, sentence: &Sentence) -> bool {
    // A diagnosis is only `probable` if it was guessed from the words, and matched no listed wording.
    let is_known_wording = !diagnosis.probable && !is_other_topic(diagnosis);
    let lead_in = sentence.before_message();
    is_known_wording || lead_in.contains(['"', '“', '„', '«', '`']) || lead_in.contains(": ")
}

/// The sentence that holds a message. Both spans are in `original`.
struct Sentence<'a> {
    /// The whole text.
    original: &'a str,
    /// It starts with the end of the sentence before, such as `".\n"`.
    span: Range<usize>,
    message: Range<usize>,
}

impl<'a> Sentence<'a> {
    fn around(message: Range<usize>, original: &'a str) -> Self {
        let span = sentence_start(original, message.start)..sentence_end(original, message.end);
        Self { original, span, message }
    }

    fn as_str(&self) -> &'a str {
        &self.original[self.span.clone()]
    }

    fn before_message(&self) -> &'a str {
        &self.original[self.span.start..self.message.start]
    }

    fn up_to_message_end(&self) -> &'a str {
        &self.original[self.span.start..self.message.end]
    }

    /// Whether the sentence starts the text or a line. The line break may follow a full stop, so two
    /// characters are looked at.
    fn starts_a_line(&self) -> bool {
        let start = self.span.start;
        start == 0 || self.original[start..].chars().take(2).any(|character| character == '\n')
    }
}

/// Where the end of the sentence before the message starts, or the furthest that is looked back.
fn sentence_start(text: &str, message_start: usize) -> usize {
    let earliest = text.floor_char_boundary(message_start.saturating_sub(SENTENCE_REACH));
    // The message's first character is included, since it may be the capital after a line break.
    let before = &text[earliest..text.ceil_char_boundary(message_start + 1)];
    let start = match SENTENCE_END.find_iter(before).last() {
        Some(previous_end) => earliest + previous_end.start(),
        None => earliest,
    };
    start.min(message_start)
}

/// Where the message's sentence ends, without its punctuation, or the furthest that is looked ahead.
fn sentence_end(text: &str, message_end: usize) -> usize {
    let latest = text.floor_char_boundary(message_end + SENTENCE_REACH);
    match SENTENCE_END.find(&text[message_end..latest]) {
        Some(end) => message_end + end.start(),
        None => latest,
    }
}
