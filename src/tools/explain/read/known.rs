//! Diagnoses the errors that match a *wording*: a pattern from `wordings.toml`, whose *holes*, such as
//! `{model}`, capture a part of the message or mark where a part starts.
//!
//! Many wordings have a fixed cause. Others, such as "Unsupported parameter: '…'", can be said of any request
//! field. Then the field decides: `top_p` gives `SamplingRejected`, while `verbosity` gives no cause, and
//! makes the match a false alarm.
//!
//! The text is *compact*: `Invalid value: 'Max'` has become `invalidvalue:max`. So the words that are
//! searched for here have no spaces or capitals.

use std::ops::Range;

use super::compact::CompactText;
use super::fields::{RequestField, SettingKind, is_effort_only_word, is_effort_word};
use super::occurrence::Occurrence;
use super::param::{Param, find_param};
use super::surroundings::{Surroundings, span_between_neighbours};
use super::values;
use super::wording_match::{WordingMatch, find_matches};
use super::wordings::{Hole, Meaning};
use crate::tools::explain::diagnosis::{Cause, Detail, Diagnosis, Rank, RejectedBy};

/// What a program says when it carries on regardless: "Invalid reasoning_effort: ultra; ignoring."
const CARRYING_ON: [&str; 5] = ["ignoring", "beignored", "dropping", "skipping", "fallingback"];
/// How many compact bytes after a message are searched for those words.
const CARRYING_ON_REACH: usize = 80;

/// How many compact bytes before an error message are searched for `messages.`, which starts a path into the
/// conversation's history.
const HISTORY_PATH_REACH: usize = 24;

/// What the known wordings found in a text. Each list is in the order of the text.
#[derive(Default)]
pub struct KnownErrors {
    pub occurrences: Vec<Occurrence>,
    /// The start offsets of the matches that say only that a field is rejected. The rest of such a sentence
    /// may say more, so the caller reads it again.
    pub field_only_starts: Vec<usize>,
    /// The matches that turned out to have no cause, for example because they are about the verbosity.
    pub false_alarms: Vec<Occurrence>,
}

pub fn find_known_errors(text: &CompactText) -> KnownErrors {
    let matches = find_matches(text);
    let mut known = KnownErrors::default();
    for (index, matched) in matches.iter().enumerate() {
        if matched.wording.meaning == Meaning::Nothing {
            continue;
        }
        // Only the text up to the neighbouring messages can belong to this one.
        let bounds = span_between_neighbours(&matches, index, span_if_message);
        let diagnosis = diagnose(matched, &Surroundings::within(text, matched.span.clone(), bounds));

        if matched.wording.meaning == Meaning::Field && diagnosis.detail == Detail::Plain {
            known.field_only_starts.push(matched.span.start);
        }
        // A fragment, such as a digest on its own, has no cause either. It has a lower rank, and is kept.
        let is_false_alarm = diagnosis.cause == Cause::Unrecognized && diagnosis.rank == Rank::Error;
        let occurrence = Occurrence { diagnosis, span: matched.span.clone() };
        if is_false_alarm {
            known.false_alarms.push(occurrence);
        } else {
            known.occurrences.push(occurrence);
        }
    }
    known
}

/// The span of a match that is a message of its own, and not just an error code or the like.
fn span_if_message(matched: &WordingMatch) -> Option<&Range<usize>> {
    match matched.wording.meaning {
        Meaning::Hint(_) | Meaning::Nothing => None,
        Meaning::Cause(_) | Meaning::Field | Meaning::Value => Some(&matched.span),
    }
}

/// The diagnosis of a match. Its cause is `Unrecognized` if the match is a false alarm.
fn diagnose(matched: &WordingMatch, surroundings: &Surroundings) -> Diagnosis {
    let mut diagnosis = read_holes(matched, surroundings);
    let meaning = matched.wording.meaning;

    let cause = match meaning {
        Meaning::Cause(Cause::UnsupportedEffort) | Meaning::Field | Meaning::Value => {
            cause_by_field(matched, surroundings, &mut diagnosis)
        }
        Meaning::Cause(cause) | Meaning::Hint(cause) => Some(cause),
        Meaning::Nothing => None,
    };
    diagnosis.cause = cause.unwrap_or(Cause::Unrecognized);

    // The rank is how much the match says. A whole error says the most.
    diagnosis.rank = match meaning {
        Meaning::Hint(Cause::DetailsHidden) => Rank::GeneralNotice,
        Meaning::Hint(Cause::Unrecognized) => Rank::Fragment,
        Meaning::Hint(_) => Rank::Hint,
        _ => Rank::Error,
    };
    diagnosis
}

/// A diagnosis with the names and values in the match, but with no cause or rank yet.
fn read_holes(matched: &WordingMatch, surroundings: &Surroundings) -> Diagnosis {
    let text = surroundings.text;
    // Reads the name that starts where a hole marks it, if the wording has that hole.
    let name_after = |hole| text.name_after(matched.hole(hole)?.end);

    let field = match matched.field(text) {
        Some(field) => Some(field.key.to_owned()),
        None => name_after(Hole::Key),
    };
    let accepted = match matched.hole(Hole::List) {
        Some(list) => Some(values::list_at(text, list.end)),
        None => values::accepted_values(surroundings),
    };
    Diagnosis {
        rejected_by: Some(matched.wording.rejected_by.unwrap_or(RejectedBy::Provider)),
        detail: matched.wording.detail.clone(),
        field,
        model: captured_model(matched, text).or_else(|| name_after(Hole::Name)),
        platform: name_after(Hole::Platform),
        effort: rejected_value(matched, surroundings),
        supported: accepted.filter(|values| !values.is_empty()),
        digest: matched.hole(Hole::Digest).map(|span| text.slice(span).to_owned()),
        ..Diagnosis::default()
    }
}

/// What filled the `{model}` hole, unless that is prose such as "this model".
fn captured_model(matched: &WordingMatch, text: &CompactText) -> Option<String> {
    let span = matched.hole(Hole::Model)?;
    // A space at a line break may come from a wrap, so it doesn't count.
    let mut removed_inside = (span.start + 1..span.end).map(|index| text.removed_before(index));
    let is_several_words = removed_inside.any(|removed| removed.has_space && !removed.has_break);
    if is_several_words || text.slice(span.clone()).ends_with("model") {
        return None;
    }
    Some(text.with_capitals(span))
}

fn rejected_value(matched: &WordingMatch, surroundings: &Surroundings) -> Option<String> {
    if let Some(span) = matched.hole(Hole::Effort) {
        return Some(surroundings.text.slice(span).to_owned());
    }
    if let Some(mark) = matched.hole(Hole::Quoted)
        && let Some(quoted) = surroundings.text.quoted_after(mark.end)
    {
        return Some(quoted);
    }
    // A validator lists the accepted values first, and then says what it received.
    if matched.hole(Hole::List).is_some() { values::received_value(surroundings) } else { None }
}

/// The cause of a match that depends on which field is meant, or `None` for a false alarm. This also corrects
/// `diagnosis.field`.
fn cause_by_field(
    matched: &WordingMatch,
    surroundings: &Surroundings,
    diagnosis: &mut Diagnosis,
) -> Option<Cause> {
    if program_carries_on(surroundings) {
        return None;
    }
    let meaning = matched.wording.meaning;

    // The error object's `param`, as in `"param": "reasoning.effort"`, wins over the field in the message,
    // unless both mean the same kind of setting.
    let field = match (field_in_message(matched, surroundings), find_param(surroundings)) {
        (Some(field), Some(Param::Known(param))) if field.kind == param.kind => Some(field),
        (_, Some(Param::Known(param))) => Some(param),
        // The rejected value belongs to another part of the request, such as `messages[2].content`.
        (None, Some(Param::Other(_))) if meaning == Meaning::Value => return None,
        (field, _) => field,
    };
    diagnosis.field = field.map(|field| field.key.to_owned());

    let has_values = diagnosis.effort.is_some() || diagnosis.supported.is_some();
    // `Meaning::Field` says that the field itself is rejected, and `Meaning::Value` that only its value is.
    match (meaning, field) {
        (Meaning::Field, Some(field)) => field.kind.cause_if_rejected(),
        (Meaning::Field, None) => None,
        // "Input should be a valid string" is a schema error, whichever field it names.
        (Meaning::Value, Some(_)) if !has_values => None,
        (Meaning::Value, None) => cause_by_values(surroundings, diagnosis),
        (_, Some(field)) => cause_of_rejected_value(field.kind, diagnosis.effort.as_deref()),
        // The wording itself says that an effort is rejected.
        (_, None) => Some(Cause::UnsupportedEffort),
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
        // These fields are accepted as such, so the cause for a rejected field would be wrong.
        SettingKind::Cap | SettingKind::Budget | SettingKind::ThinkingType => None,
        _ => kind.cause_if_rejected(),
    }
}

/// Where no field is named, only the values can show that the error is about an effort.
///
/// The verbosity takes low, medium and high too. If the values could be a verbosity's, this marks the
/// diagnosis as probable, and if the text speaks of verbosity instead of effort, it sets that as the field.
fn cause_by_values(surroundings: &Surroundings, diagnosis: &mut Diagnosis) -> Option<Cause> {
    let rejected = diagnosis.effort.as_deref()?;
    let accepted = diagnosis.supported.as_deref().unwrap_or_default();
    let accepts_effort_only_word = accepted.iter().any(|value| is_effort_only_word(value));

    // A word such as `xhigh` is an effort only, so it rules out the verbosity.
    let rules_out_verbosity = is_effort_only_word(rejected) || accepts_effort_only_word;
    diagnosis.probable = !rules_out_verbosity;
    let context = surroundings.up_to_message_end();
    if diagnosis.probable && context.contains("verbosity") && !context.contains("effort") {
        diagnosis.field = Some("verbosity".to_owned());
        return None;
    }

    // `none` alone shows nothing, since other fields, such as `tool_choice`, take it too.
    let is_about_effort = if accepted.is_empty() {
        // "'max' is not supported with the 'gpt-5' model"
        is_effort_word(rejected) && rejected != "none" && diagnosis.model.is_some()
    } else {
        // "Invalid value: 'turbo'. Supported values are: 'minimal', 'low', and 'high'."
        let lists_efforts = accepted.iter().all(|value| is_effort_word(value)) && accepted != ["none"];
        let has_second_sign = is_effort_word(rejected) || accepts_effort_only_word || accepted.len() > 2;
        lists_efforts && has_second_sign
    };
    if is_about_effort { Some(Cause::UnsupportedEffort) } else { None }
}
