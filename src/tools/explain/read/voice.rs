//! Judges whether a program printed an error, or a person only wrote something that reads like one.
//!
//! "Maybe max is not supported" has the words of an error, but it is a guess and must not become a cause, so
//! its [`Speaker`] is `OwnWords`. A program's output is `Printed`, or `Retold` if a person quotes it inside a
//! sentence of their own.
//!
//! The *message* is the words that were recognised as an error. The patterns here are matched against the
//! original text, with its spaces and capitals.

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
    // Other topics are errors that aren't about efforts, such as a rate limit or a wrong key.
    let is_other_topic = diagnosis.rank == Rank::OtherError;
    let is_from_outside = matches!(diagnosis.rejected_by, Some(RejectedBy::Provider | RejectedBy::Gateway));
    let could_be_own_words = is_from_outside || is_other_topic;
    if !could_be_own_words {
        // Nobody writes one of Eigent's own messages by chance.
        return Speaker::Printed;
    }

    let message = surroundings.text.original_span(&surroundings.message);
    let sentence_span = sentence_around(original, &message);
    let up_to_message_end = &original[sentence_span.start..message.end];
    let is_inside_json_object = surroundings.object_start().is_some();
    if PROGRAM_OUTPUT.is_match(up_to_message_end) || is_inside_json_object {
        return Speaker::Printed;
    }

    let sentence = &original[sentence_span.clone()];
    if GUESS.is_match(sentence) || is_everyday_talk_of_efforts(diagnosis, sentence) {
        return Speaker::OwnWords;
    }

    // Words such as "rate limit" are common, so for other topics the text around the sentence counts too.
    let is_written_by_person = PERSONAL_WORD.is_match(sentence)
        || (is_other_topic && is_inside_personal_text(original, sentence_span.start));
    if !is_written_by_person {
        return Speaker::Printed;
    }

    // A person wrote the sentence. It retells an error if it has a provider's known wording, or cites it.
    let is_known_wording = !diagnosis.probable && !is_other_topic;
    let before_message = &original[sentence_span.start..message.start];
    if is_known_wording || opens_a_citation(before_message) { Speaker::Retold } else { Speaker::OwnWords }
}

/// Whether a sentence starts in the middle of a line, in a text that has personal words anywhere.
fn is_inside_personal_text(text: &str, sentence_start: usize) -> bool {
    !starts_a_line(text, sentence_start) && PERSONAL_WORD.is_match(text)
}

/// Whether the words before a message have a quotation mark or a colon, as in "I get this: rate limit".
fn opens_a_citation(before_message: &str) -> bool {
    before_message.contains(['"', '“', '„', '«', '`']) || before_message.contains(": ")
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

/// Whether a sentence starts a line, as a pasted one does. Its first two characters are looked at, because
/// its span starts with the end of the sentence before, such as `".\n"`.
fn starts_a_line(text: &str, sentence_start: usize) -> bool {
    sentence_start == 0 || text[sentence_start..].chars().take(2).any(|character| character == '\n')
}

/// The span of the sentence that holds `message`. It includes the punctuation that ends the sentence before.
fn sentence_around(text: &str, message: &Range<usize>) -> Range<usize> {
    let earliest = text.floor_char_boundary(message.start.saturating_sub(SENTENCE_REACH));
    // The message's first character is included, since it may be the capital after a line break.
    let before = &text[earliest..text.ceil_char_boundary(message.start + 1)];
    let start = match SENTENCE_END.find_iter(before).last() {
        Some(previous_end) => earliest + previous_end.start(),
        None => earliest,
    };

    let latest = text.floor_char_boundary(message.end + SENTENCE_REACH);
    let end = match SENTENCE_END.find(&text[message.end..latest]) {
        Some(sentence_end) => message.end + sentence_end.start(),
        None => latest,
    };
    start.min(message.start)..end
}
