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

use std::sync::LazyLock;

use regex::Regex;

use super::sentence::Sentence;
use super::surroundings::Surroundings;
use crate::base::text::regex;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::diagnosis::{Diagnosis, Rank, Speaker};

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
        r"\bI\b|(?i:\bi['’]m\b)|",
        r"(?i:\b(my|me|we|our|hi|hey|hello|thanks|colleagues?|says|said|resolved)\b)|",
        r"(?i:\b(last (week|month)|yesterday)\b)|",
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

/// Whose words the message of `diagnosis` is in. `surroundings` locates the message in a compacted copy of
/// `original`, which is the whole text as it was given.
pub fn judge(diagnosis: &Diagnosis, surroundings: &Surroundings, original: &str) -> Speaker {
    if is_from_eigent_itself(diagnosis) {
        // Nobody writes one of these messages by chance.
        return Speaker::Printed;
    }

    let sentence = Sentence::around(surroundings.text.original_span(&surroundings.message), original);
    let is_inside_json_object = surroundings.text_since_brace().is_some();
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
    let is_from_elsewhere = diagnosis.is_from_provider_or_gateway() || is_other_topic(diagnosis);
    !is_from_elsewhere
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
    is_other_topic(diagnosis) && !sentence.starts_a_line() && PERSONAL_WORD.is_match(sentence.whole_text())
}

/// Whether a person's sentence passes on a real error. It does if it has a provider's known wording, or cites
/// the message after a quotation mark or a colon, as in "I get this: rate limit".
fn retells_error(diagnosis: &Diagnosis, sentence: &Sentence) -> bool {
    // A diagnosis that isn't merely `probable` has matched a listed wording.
    let is_known_wording = !diagnosis.probable && !is_other_topic(diagnosis);
    let lead_in = sentence.before_message();
    is_known_wording || lead_in.contains(['"', '“', '„', '«', '`']) || lead_in.contains(": ")
}
