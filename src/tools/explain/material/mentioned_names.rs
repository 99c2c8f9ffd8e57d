//! Finds the platform and the model that a customer's log or filled-in form names. Some of a log's lines come
//! from CAMEL, the library through which Eigent calls models.
//!
//! The names found here are those in Eigent's settings. A provider's error may name another model, namely the
//! one that a deployment runs.

use memchr::memmem;

use crate::tools::explain::read::is_safe_to_show;
use crate::tools::explain::ticket::MAX_TICKET_BYTES;
use crate::upstream::platforms;

/// How many bytes are searched backwards for a setting such as `model_type=…`.
const SETTING_REACH: usize = 4 << 20;
/// How many occurrences of a setting's name are tried, from the last one backwards.
const MAX_SETTING_PLACES: usize = 100;
/// How many bytes after a setting's name are looked at for its value.
const VALUE_REACH: usize = 300;

/// What a form calls the model, in lower case.
const MODEL_LABELS: [&str; 5] = ["model", "model type", "model name", "deployment", "deployment name"];
/// What a form calls the platform, in lower case.
const PLATFORM_LABELS: [&str; 2] = ["provider", "platform"];

/// A value that has one of these in it is a variable in source code.
const VARIABLE_NAMES: [&str; 6] =
    ["model_type", "model_platform", "model_name", "model_id", "model_config", ".model_"];

/// A platform and a model, as Eigent's settings have them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MentionedNames {
    pub platform: Option<String>,
    pub model: Option<String>,
}

impl MentionedNames {
    /// The names in the lines that CAMEL logs when a call fails: first its client's class, as in
    /// `with model: <camel.models.openai_model.OpenAIModel …>`, and then `Model error: team-east`.
    pub fn in_failure_lines(lines: &str) -> Self {
        Self { platform: platform_of_failed_client(lines), model: failed_model(lines) }
    }

    /// The last `model_platform=…` and `model_type=…` before the offset `end`. If either is missing, and the
    /// text is short enough to be a support ticket, a form's line such as "Model: team-north" gives it.
    pub fn last_before(text: &str, end: usize) -> Self {
        let settings = Self {
            platform: last_setting(text, end, "model_platform"),
            model: last_setting(text, end, "model_type"),
        };
        if text.len() <= MAX_TICKET_BYTES { settings.or(&Self::in_form(text)) } else { settings }
    }

    /// The names in the lines of a form, such as "Provider: Azure" and "Model: team-north".
    fn in_form(text: &str) -> Self {
        let platform = form_value(text, &PLATFORM_LABELS).and_then(platforms::from_name_or_label);
        let model = form_value(text, &MODEL_LABELS).filter(|name| !name.is_empty() && is_one_safe_word(name));
        Self { platform: platform.map(str::to_owned), model: model.map(str::to_owned) }
    }

    /// These names, with each that is missing taken from `other`.
    pub fn or(self, other: &Self) -> Self {
        Self {
            platform: self.platform.or_else(|| other.platform.clone()),
            model: self.model.or_else(|| other.model.clone()),
        }
    }
}

fn platform_of_failed_client(lines: &str) -> Option<String> {
    let (_, class_path) = lines.rsplit_once("with model: <camel.models.")?;
    let (module, _) = class_path.split_once("_model.")?;
    platforms::from_camel_module(module).map(str::to_owned)
}

fn failed_model(lines: &str) -> Option<String> {
    let (_, after_label) = lines.rsplit_once("Model error: ")?;
    let name = after_label.lines().next()?.trim();
    if is_one_safe_word(name) { Some(name.to_owned()) } else { None }
}

fn is_one_safe_word(name: &str) -> bool {
    !name.contains(' ') && is_safe_to_show(name)
}

/// The value in the first line that has one of these labels. Markdown's bullets and emphasis are ignored.
fn form_value<'a>(text: &'a str, labels: &[&str]) -> Option<&'a str> {
    for line in text.split(['\n', '\r']) {
        let Some((label, value)) = line.split_once(':') else { continue };
        let label = label.trim_matches([' ', '-', '*', '>']).to_lowercase();
        if labels.contains(&label.as_str()) {
            return Some(value.trim_matches([' ', '*', '`', '"', '\'']));
        }
    }
    None
}

/// The last value that is given to `setting` before the offset `end`.
fn last_setting(text: &str, end: usize, setting: &str) -> Option<String> {
    let start = text.floor_char_boundary(end.saturating_sub(SETTING_REACH));
    let places = memmem::rfind_iter(&text.as_bytes()[start..end], setting);
    places
        .take(MAX_SETTING_PLACES)
        .find_map(|offset| assigned_name(&text[start + offset + setting.len()..]))
}

/// The name that the text after a setting assigns to it: `=team-east`, or `": "team-east"` in JSON.
fn assigned_name(after_setting: &str) -> Option<String> {
    // The backslash is for JSON that a log has quoted again, as in `\"model_type\": \"team-east\"`.
    const PADDING: [char; 4] = ['"', '\'', '\\', ' '];
    let text = &after_setting[..after_setting.floor_char_boundary(VALUE_REACH)];
    let from_value = text
        .trim_start_matches(PADDING)
        .strip_prefix(['=', ':'])?
        .trim_start_matches(PADDING);

    let is_name_character = |character: char| character.is_alphanumeric() || "-_.:/@".contains(character);
    let length = from_value
        .find(|character| !is_name_character(character))
        .unwrap_or(from_value.len());
    let (value, after_value) = from_value.split_at(length);
    let name = value.trim_end_matches(['.', ':']);

    if matches!(name, "" | "None" | "null") || is_source_code(name, after_value) || !is_safe_to_show(name) {
        return None;
    }
    Some(name.to_owned())
}

/// Whether a value comes from a line of source code, which a traceback shows.
fn is_source_code(value: &str, after_value: &str) -> bool {
    // `model_type=options.model_type`
    let is_variable = VARIABLE_NAMES.iter().any(|variable| value.contains(variable));
    // `model_type=ModelType.DEFAULT`
    let is_enum_member = value.starts_with("Model") && value.contains('.');
    // `model_type=config["type"]`
    let is_call_or_index = after_value.starts_with(['(', '[']);
    // `model_type: str`
    let is_type = value == "str";
    is_variable || is_enum_member || is_call_or_index || is_type
}
