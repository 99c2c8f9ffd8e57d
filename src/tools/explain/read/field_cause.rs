//! Finds the cause of an error whose known wording can be said of any field of a request.
//!
//! "Unsupported parameter: 'top_p'" gives `SamplingRejected`. The same words about `verbosity` have none of
//! our causes, and are a *false alarm*. Every `None` for a cause here stands for a false alarm.
//!
//! The text is *compact*: `Invalid value: 'Max'` has become `invalidvalue:max`. So the words that are
//! searched for here have no spaces or capitals. [`Surroundings`] has the place of the `message` in that
//! text, what comes `before` it, and the `remainder` of the error after it.

use super::fields::{RequestField, SettingKind};
use super::param::{Param, choose_field, find_param};
use super::surroundings::Surroundings;
use super::value_cause::{ValuesOf, judge_values};
use super::wording_match::WordingMatch;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::diagnosis::Diagnosis;

/// What a program says when it carries on regardless: "Invalid reasoning_effort: ultra; ignoring."
const CARRYING_ON: [&str; 5] = ["ignoring", "beignored", "dropping", "skipping", "fallingback"];
/// How many compact bytes after a message are searched for those words.
const CARRYING_ON_REACH: usize = 80;

/// How many compact bytes before an error message are searched for `messages.`, which starts a path into the
/// conversation's history.
const HISTORY_PATH_REACH: usize = 24;

/// What a wording says is rejected.
#[derive(Clone, Copy, PartialEq)]
pub enum Rejected {
    /// A field, whatever its value.
    Field,
    /// A value, which may be that of any field.
    Value,
    /// An effort, unless the error turns out to name another kind of field.
    Effort,
}

/// The cause of a match. `diagnosis` comes with the values that the message gives. This corrects its `field`,
/// and marks it as `probable` if the error could be about the verbosity.
pub fn cause_by_field(
    rejected: Rejected,
    matched: &WordingMatch,
    surroundings: &Surroundings,
    diagnosis: &mut Diagnosis,
) -> Option<Cause> {
    if program_carries_on(surroundings) {
        return None;
    }

    // The error object may name a field too, as in `"param": "reasoning.effort"`.
    let param = find_param(surroundings);
    let is_param_unknown = matches!(param, Some(Param::Other(_)));
    let field = choose_field(field_in_message(matched, surroundings), param);
    diagnosis.field = field.map(|field| field.key.to_owned());

    match (field, rejected) {
        (Some(field), _) => cause_of_named_field(field, rejected, diagnosis),
        (None, Rejected::Field) => None,
        (None, Rejected::Effort) => Some(Cause::UnsupportedEffort),
        // The rejected value belongs to another part of the request, such as `messages[2].content`.
        (None, Rejected::Value) if is_param_unknown => None,
        (None, Rejected::Value) => cause_by_values(surroundings, diagnosis),
    }
}

/// The cause of an error that names no field, going by the values that it gives.
fn cause_by_values(surroundings: &Surroundings, diagnosis: &mut Diagnosis) -> Option<Cause> {
    match judge_values(surroundings, diagnosis) {
        ValuesOf::Effort => Some(Cause::UnsupportedEffort),
        ValuesOf::ProbablyEffort => {
            diagnosis.probable = true;
            Some(Cause::UnsupportedEffort)
        }
        ValuesOf::Verbosity => {
            diagnosis.field = Some("verbosity".to_owned());
            None
        }
        ValuesOf::Unknown => None,
    }
}

fn cause_of_named_field(field: &RequestField, rejected: Rejected, diagnosis: &Diagnosis) -> Option<Cause> {
    // A diagnosis keeps the rejected value in `effort`, even if it turns out to be no effort.
    let rejected_value = diagnosis.effort.as_deref();
    let names_no_value = rejected_value.is_none() && diagnosis.supported.is_none();
    match rejected {
        Rejected::Field => field.kind.cause_if_rejected(),
        // "Input should be a valid string" is a schema error, whichever field it names.
        Rejected::Value if names_no_value => None,
        Rejected::Value | Rejected::Effort => cause_of_rejected_value(field.kind, rejected_value),
    }
}

/// Whether the message's sentence goes on to say that the program carried on regardless.
fn program_carries_on(surroundings: &Surroundings) -> bool {
    let start = surroundings.message.end;
    let latest = start + surroundings.remainder().len().min(CARRYING_ON_REACH);
    let end = (start..latest)
        .find(|&index| surroundings.text.is_full_stop(index))
        .unwrap_or(latest);
    let rest_of_sentence = surroundings.text.slice(start..end);
    CARRYING_ON.iter().any(|word| rest_of_sentence.contains(word))
}

/// The field that the message names. In `messages.1.reasoning`, the last word is part of the conversation's
/// history, and not the request's field of that name.
fn field_in_message(matched: &WordingMatch, surroundings: &Surroundings) -> Option<&'static RequestField> {
    let field = matched.field(surroundings.text)?;

    // A path is written as `messages.1.reasoning`, or by Pydantic as `('messages', 1, 'reasoning')`.
    let parent_path = surroundings.before.strip_suffix(['.', ',']).unwrap_or_default();
    let follows_list_index = parent_path.ends_with(|last: char| last.is_ascii_digit() || last == ']');
    let just_before = &surroundings.before[surroundings.before.len().saturating_sub(HISTORY_PATH_REACH)..];
    let is_in_history = follows_list_index || just_before.contains("messages.");

    // Only a name that is an everyday word, such as `reasoning`, is taken for a part of the history.
    if is_in_history && field.is_ordinary_word() { None } else { Some(field) }
}

/// The cause when the provider knows a field of this kind, but rejects its value.
fn cause_of_rejected_value(kind: SettingKind, value: Option<&str>) -> Option<Cause> {
    match kind {
        SettingKind::Effort | SettingKind::Thinking => Some(Cause::UnsupportedEffort),
        // Of the tool choices, only `required` is recognised as one that forces a tool call.
        SettingKind::ToolChoice if value == Some("required") => Some(Cause::ForcedToolChoiceRejected),
        SettingKind::ToolChoice => None,
        // A `max_tokens` that is too large, say, needs another value. Blaming the field would be wrong.
        SettingKind::Cap | SettingKind::Budget | SettingKind::ThinkingType => None,
        // A model that rejects a `temperature` of 0.2 gets the same advice as one that rejects the field.
        SettingKind::Sampling | SettingKind::Adaptive | SettingKind::Verbosity | SettingKind::NoField => {
            kind.cause_if_rejected()
        }
    }
}
