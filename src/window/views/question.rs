//! The form for a question about a model, which Inspect and Explain share. It has the platform, the model's
//! name (`prod-luna-eu`), the *base* model that runs under that name (`gpt-6-luna`), the effort, and the
//! Model Parameters, which are JSON from Eigent's settings that goes into each request.
//!
//! In Explain, the customer's case (their ticket, logs and files) may give a value for a field, or may lack
//! one that is needed. [`FieldState`] says which.

use egui::Ui;

use super::names;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::WordFilter;
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Catalog, Effort};
use crate::upstream::models::Models;
use crate::window::state::{QuestionForm, TextBox};
use crate::window::widgets::{Completion, TextField, code, form_row, note, segmented};

const MAX_BASE_COMPLETIONS: usize = 12;
/// The box for Model Parameters scrolls once it has more rows than this.
const MAX_PARAMETER_ROWS: usize = 12;

const PLATFORM_TOOLTIP: &str = "Whose API serves the model: the provider in Eigent's settings";
const MODEL_TOOLTIP: &str = "The model's or the deployment's name: Model Type in Eigent's settings";
const BASE_TOOLTIP: &str =
    "The model behind a deployment's name. Leave it empty if the name is the model's own.";
const EFFORT_TOOLTIP: &str =
    "The thinking effort that is chosen in Eigent. The dash means that none is chosen.";
const PARAMETERS_TOOLTIP: &str = "The JSON box in the model's settings in Eigent";

/// What a customer's case says of one field.
#[derive(Default)]
pub struct FieldState {
    /// The value in the case and where it is from, such as "azure (from main.log)". It shows while the field
    /// is empty.
    pub detected: Option<Shown>,
    /// Whether the answer depends on this field although the case doesn't give it. Explain's reply to the
    /// customer then asks for the value.
    pub is_needed: bool,
}

impl FieldState {
    /// A text field whose hint is the detected value, or else `example`. It is outlined if a value is needed.
    fn text_field<'a>(&'a self, scope: &str, name: &'a str, example: &'a str) -> TextField<'a> {
        let hint = self.detected.as_deref().unwrap_or(example);
        let outline = if self.is_needed { Some(Tone::Warn) } else { None };
        TextField::new(scope, name).hint(hint).tone(outline)
    }

    pub fn warn_if_needed(&self, ui: &mut Ui) {
        if self.is_needed {
            note(ui, Tone::Warn, "Needed. The reply asks for it.");
        }
    }
}

/// What a customer's case says of each field. Inspect has no case, and uses the default.
#[derive(Default)]
pub struct FieldStates {
    pub platform: FieldState,
    pub model: FieldState,
    /// The base is the model that a deployment runs.
    pub base: FieldState,
    pub effort: FieldState,
    pub parameters: FieldState,
}

/// The form, with everything that it reads.
pub struct QuestionPanel<'a> {
    /// A word that makes the ids of these fields differ from those on the other page.
    pub scope: &'static str,
    /// The catalog whose platforms and models are offered as completions.
    pub catalog: &'a Catalog,
    /// The models that are offered as a deployment's base.
    pub models: &'a Models,
    pub states: FieldStates,
    /// Why the text in Model Parameters can't be read.
    pub parameters_error: Option<&'a Shown>,
}

impl QuestionPanel<'_> {
    /// Shows every row of the form.
    pub fn show(&self, ui: &mut Ui, form: &mut QuestionForm) {
        self.show_platform_and_model(ui, form);
        form_row(ui, "Runs", BASE_TOOLTIP, |ui| self.show_base(ui, &mut form.question.base));
        form_row(ui, "Effort", EFFORT_TOOLTIP, |ui| self.show_effort(ui, &mut form.question.effort));
        form_row(ui, "Model Parameters", PARAMETERS_TOOLTIP, |ui| self.show_parameters(ui, form));
    }

    /// Shows only the rows for the platform and the model.
    pub fn show_platform_and_model(&self, ui: &mut Ui, form: &mut QuestionForm) {
        let question = &mut form.question;
        let old_platform = question.platform.clone();
        let old_model = question.model.clone();

        form_row(ui, "Platform", PLATFORM_TOOLTIP, |ui| self.show_platform(ui, question));
        form_row(ui, "Model", MODEL_TOOLTIP, |ui| self.show_model(ui, question));

        // Deuz is a TypeScript library that calls the same models, and Inspect answers for it too. The
        // provider and the protocol that were chosen for Deuz belong to the old platform and model.
        let has_model_changed = question.model != old_model;
        if has_model_changed || question.platform != old_platform {
            question.deuz_provider = None;
            question.deuz_protocol = None;
        }
        // What one deployment runs says nothing of the next. A base that was typed before any model stays.
        if has_model_changed && !old_model.is_empty() {
            question.base = None;
        }
    }

    fn show_platform(&self, ui: &mut Ui, question: &mut Question) {
        let state = &self.states.platform;
        let field = state.text_field(self.scope, "Platform", "e.g. azure");
        names::platform_field(ui, field, self.catalog, &mut question.platform);
        state.warn_if_needed(ui);
    }

    fn show_model(&self, ui: &mut Ui, question: &mut Question) {
        let state = &self.states.model;
        let field = state.text_field(self.scope, "Model", "e.g. prod-luna-eu");
        // Accepting a completion for the model sets the platform too.
        names::model_field(ui, field, self.catalog, &mut question.platform, &mut question.model);
        state.warn_if_needed(ui);
    }

    fn show_base(&self, ui: &mut Ui, base: &mut Option<String>) {
        let state = &self.states.base;
        let field = state.text_field(self.scope, "The model that it runs", "The model behind it (optional)");
        let mut text = base.clone().unwrap_or_default();
        let response = field.show_with_completions(ui, &mut text, |typed| self.base_completions(typed));
        *base = if text.is_empty() { None } else { Some(text) };

        // A name that is still being typed gets no warning.
        if let Some(name) = base
            && !self.models.is_known_or_later_gpt(name.trim())
            && !response.field.has_focus()
        {
            note(ui, Tone::Warn, "Modelcap doesn't know this model.");
        }
        state.warn_if_needed(ui);
    }

    /// The known models that match what is typed, each with the efforts that it takes.
    fn base_completions(&self, typed: &str) -> Vec<Completion> {
        if typed.is_empty() {
            return Vec::new();
        }
        let filter = WordFilter::new(typed);
        self.models
            .all()
            .filter(|model| filter.matches(&[&model.name]))
            .take(MAX_BASE_COMPLETIONS)
            .map(|model| Completion::new(model.name.clone(), model.efforts_text()))
            .collect()
    }

    fn show_effort(&self, ui: &mut Ui, effort: &mut Option<String>) {
        let mut options = vec![(None, "–")];
        for option in Effort::ALL {
            options.push((Some(option.as_str()), option.as_str()));
        }
        let current = effort.as_deref().map(standard_effort_name);
        if let Some(clicked) = segmented(ui, "Effort", &current, &options) {
            *effort = clicked.map(str::to_owned);
        }

        let state = &self.states.effort;
        if effort.is_none()
            && let Some(detected) = &state.detected
        {
            note(ui, Tone::Neutral, detected);
        }
        state.warn_if_needed(ui);
    }

    fn show_parameters(&self, ui: &mut Ui, form: &mut QuestionForm) {
        let state = &self.states.parameters;
        let hint = state.detected.as_deref().unwrap_or(r#"e.g. {"temperature": 0.2}"#);
        // `TextBox::Config` is the form's name for the Model Parameters box.
        code::editor(ui, "Model parameters JSON", hint, form.text_mut(TextBox::Config), MAX_PARAMETER_ROWS);
        if let Some(error) = self.parameters_error {
            note(ui, Tone::Bad, error);
        }
        state.warn_if_needed(ui);
    }
}

/// The effort that Eigent reads `text` as, such as "max" for "Ultra". For a word that Eigent doesn't know it
/// is empty, so that no option shows as chosen.
fn standard_effort_name(text: &str) -> &'static str {
    match Effort::parse_lenient(text) {
        Some(effort) => effort.as_str(),
        None => "",
    }
}
