//! Tells whether an error that names no field is about an effort, going by its values alone. "Invalid value:
//! 'xhigh'. Supported values are: 'low' and 'high'" is.
//!
//! An *effort word* is any value that an effort can have. An *effort-only word*, such as `xhigh`, is one that
//! the verbosity setting can't have too. The diagnosis has the rejected value in `effort`, and the accepted
//! ones in `supported`.

use super::fields::{is_effort_only_word, is_effort_word};
use super::surroundings::Surroundings;
use crate::tools::explain::diagnosis::Diagnosis;

/// What the values in an error are values of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ValuesOf {
    Effort,
    /// They fit an effort, but could be the verbosity's too.
    ProbablyEffort,
    Verbosity,
    Unknown,
}

/// `surroundings` has the error's message and the text around it.
pub(super) fn judge_values(surroundings: &Surroundings, diagnosis: &Diagnosis) -> ValuesOf {
    let Some(sent) = diagnosis.effort.as_deref() else { return ValuesOf::Unknown };
    let accepted = diagnosis.supported.as_deref().unwrap_or_default();

    // The verbosity takes low, medium and high too. Only an effort such as `xhigh` rules it out.
    let could_be_verbosity = !is_effort_only_word(sent) && !has_effort_only_word(accepted);
    if could_be_verbosity && speaks_only_of_verbosity(surroundings) {
        return ValuesOf::Verbosity;
    }

    let fits_effort = if accepted.is_empty() {
        // "'max' is not supported with the 'gpt-5' model". Other fields, such as `tool_choice`, take `none`.
        is_effort_word(sent) && sent != "none" && diagnosis.model.is_some()
    } else {
        list_shows_effort(sent, accepted)
    };
    if !fits_effort {
        return ValuesOf::Unknown;
    }
    if could_be_verbosity { ValuesOf::ProbablyEffort } else { ValuesOf::Effort }
}

fn has_effort_only_word(values: &[String]) -> bool {
    values.iter().any(|value| is_effort_only_word(value))
}

fn speaks_only_of_verbosity(surroundings: &Surroundings) -> bool {
    let context = surroundings.up_to_message_end();
    context.contains("verbosity") && !context.contains("effort")
}

/// Whether a list of accepted values shows that the error is about an effort, as in "Invalid value: 'turbo'.
/// Supported values are: 'minimal', 'low', and 'high'." A list of nothing but `none` doesn't.
fn list_shows_effort(sent: &str, accepted: &[String]) -> bool {
    let lists_efforts = accepted.iter().all(|value| is_effort_word(value)) && accepted != ["none"];
    // "low" and "high" alone could be the values of anything, such as an image's `detail`.
    let is_more_than_chance = is_effort_word(sent) || has_effort_only_word(accepted) || accepted.len() > 2;
    lists_efforts && is_more_than_chance
}
