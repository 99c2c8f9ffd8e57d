//! Words the step that edits Model Parameters, the box in Eigent's settings whose JSON goes into each
//! request.
//!
//! The step is part of a reply to a customer, and its *snippet* is the JSON for them to copy. `edited_box` is
//! all that the box holds after the edits. It is `None` if the reply can't quote the whole box, and the
//! step then shows only the values to add.

use serde_json::Value;

use super::snippets::one_line_json;
use crate::base::redact::Shown;
use crate::base::text::{join, sentence};
use crate::tools::explain::causes::PARAMETERS_BOX_PHRASE;
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::upstream::eigent::request::Config;

const MENU_DOES_NOTHING: &str = "Every task then gets the effort that's written there, and Eigent's effort \
    menu does nothing for this model.";

/// The text of the step. Its last sentence leads to the snippet, if there is one.
pub fn step_text(edits: &[ParameterEdit], edited_box: Option<&Config>) -> String {
    let actions = join(action_phrases(edits, edited_box));
    let mut sentences = vec![sentence(format!("in {PARAMETERS_BOX_PHRASE}, {actions}"))];

    let new_values = values_set_by(edits);
    if has_effort(&new_values) {
        sentences.push(MENU_DOES_NOTHING.to_owned());
    }
    match edited_box {
        Some(edited_box) if edited_box.is_empty() => sentences.push("That leaves the box empty.".to_owned()),
        Some(_) => sentences.push("The box then reads:".to_owned()),
        None if new_values.is_empty() => {}
        None => sentences.push("Add it like this, and keep whatever else is there:".to_owned()),
    }
    sentences.join(" ")
}

/// The JSON to copy into the box, if there is any.
pub fn step_snippet(edits: &[ParameterEdit], edited_box: Option<&Config>) -> Option<Shown> {
    let values = match edited_box {
        Some(edited_box) => edited_box.clone(),
        None => values_set_by(edits),
    };
    if values.is_empty() { None } else { Some(one_line_json(&Value::Object(values))) }
}

/// The keys that the edits set, with their values.
pub fn values_set_by(edits: &[ParameterEdit]) -> Config {
    let mut values = Config::new();
    for edit in edits {
        if matches!(edit, ParameterEdit::Set(..)) {
            edit.apply(&mut values);
        }
    }
    values
}

/// A phrase such as "set store to false" for each edit. All removals share one phrase, which comes first.
fn action_phrases(edits: &[ParameterEdit], edited_box: Option<&Config>) -> Vec<String> {
    let mut removed_keys = Vec::new();
    let mut phrases = Vec::new();
    for edit in edits {
        match edit {
            ParameterEdit::Remove(key) => removed_keys.push(key),
            ParameterEdit::Rename { from, to } => phrases.push(format!("rename {from} to {to}")),
            ParameterEdit::IntoExtraBody(key) => {
                phrases.push(format!("move {key} inside an object called extra_body"));
            }
            ParameterEdit::Set(key, Value::Object(members)) if key == "extra_body" => {
                phrases.push(format!("set {} inside extra_body", join(members.keys())));
            }
            ParameterEdit::Set(key, Value::Object(_)) => phrases.push(format!("set {key}")),
            ParameterEdit::Set(key, value) => phrases.push(format!("set {key} to {value}")),
        }
    }

    if !removed_keys.is_empty() {
        // With no whole box to copy, the customer has to look for the keys in both places.
        let where_else = if edited_box.is_none() { " (also inside extra_body)" } else { "" };
        phrases.insert(0, format!("remove {}{where_else}", join(removed_keys)));
    }
    phrases
}

/// Whether the values set an effort in one of the two places where our fixes put it: `output_config` for
/// Anthropic's client, and `extra_body` for any other.
fn has_effort(values: &Config) -> bool {
    let is_in_extra_body = values
        .get("extra_body")
        .is_some_and(|body| body.get("reasoning_effort").is_some());
    is_in_extra_body || values.contains_key("output_config")
}
