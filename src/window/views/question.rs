//! The question that Inspect and Explain both ask: a model, what it runs, an effort and its Model Parameters.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::WordFilter;
use crate::upstream::eigent::{Catalog, Effort};
use crate::upstream::models::Models;
use crate::window::state::{QuestionForm, TextBox};
use crate::window::views::names;
use crate::window::widgets::{Completion, TextField, code, form_row, note, segmented};

const MAX_OFFERED: usize = 12;
const PARAMETER_ROWS: usize = 12;

/// What a case says of one field while nothing is typed into it.
#[derive(Default)]
pub struct FieldState {
    pub found: Option<Shown>,
    /// The answer depends on it, and the case doesn't say.
    pub is_needed: bool,
}

/// Inspect has only the default.
#[derive(Default)]
pub struct FieldStates {
    pub platform: FieldState,
    pub model: FieldState,
    pub base: FieldState,
    pub effort: FieldState,
    pub parameters: FieldState,
}

pub struct QuestionPanel<'a> {
    /// Sets its fields apart from those of the other page.
    pub scope: &'static str,
    pub catalog: &'a Catalog,
    pub models: &'a Models,
    pub states: FieldStates,
    pub parameters_error: Option<&'a Shown>,
}

impl FieldState {
    fn field<'a>(&'a self, scope: &str, name: &'a str, example: &'a str) -> TextField<'a> {
        let field = TextField::new(scope, name).hint(self.found.as_deref().unwrap_or(example));
        field.tone(self.is_needed.then_some(Tone::Warn))
    }

    pub fn point_at(&self, ui: &mut Ui) {
        if self.is_needed {
            note(ui, Tone::Warn, "Needed. The reply asks for it.");
        }
    }
}

impl QuestionPanel<'_> {
    /// The platform and the model alone.
    pub fn names(&self, ui: &mut Ui, form: &mut QuestionForm) {
        let (scope, states) = (self.scope, &self.states);
        let question = &mut form.question;
        let before = (question.platform.clone(), question.model.clone());
        form_row(ui, "Platform", "Whose API serves the model: the provider in Eigent's settings", |ui| {
            let field = states.platform.field(scope, "Platform", "e.g. azure");
            names::platform(ui, field, self.catalog, &mut question.platform);
            states.platform.point_at(ui);
        });
        form_row(
            ui,
            "Model",
            "The model's or the deployment's name: Model Type in Eigent's settings",
            |ui| {
                let field = states.model.field(scope, "Model", "e.g. prod-luna-eu");
                names::model(ui, field, self.catalog, &mut question.platform, &mut question.model);
                states.model.point_at(ui);
            },
        );
        if (&question.platform, &question.model) != (&before.0, &before.1) {
            question.deuz_provider = None;
            question.deuz_protocol = None;
        }
        // What one deployment runs says nothing of the next.
        if question.model != before.1 && !before.1.is_empty() {
            question.base = None;
        }
    }

    pub fn show(&self, ui: &mut Ui, form: &mut QuestionForm) {
        self.names(ui, form);
        let (states, question) = (&self.states, &mut form.question);
        form_row(
            ui,
            "Runs",
            "The model behind a deployment's name. Leave it empty if the name is the model's own.",
            |ui| self.base(ui, &mut question.base),
        );
        form_row(
            ui,
            "Effort",
            "The thinking effort that is chosen in Eigent. The dash means that none is chosen.",
            |ui| {
                effort(ui, &mut question.effort);
                if let Some(found) = states.effort.found.as_ref().filter(|_| question.effort.is_none()) {
                    note(ui, Tone::Neutral, found);
                }
                states.effort.point_at(ui);
            },
        );
        form_row(ui, "Model Parameters", "The JSON box in the model's settings in Eigent", |ui| {
            let hint = states.parameters.found.as_deref().unwrap_or(r#"e.g. {"temperature": 0.2}"#);
            code::editor(ui, "Model parameters JSON", hint, form.text(TextBox::Config), PARAMETER_ROWS);
            self.parameters_error.into_iter().for_each(|error| note(ui, Tone::Bad, error));
            states.parameters.point_at(ui);
        });
    }

    fn base(&self, ui: &mut Ui, base: &mut Option<String>) {
        let offer = |typed: &str| {
            let filter = WordFilter::new(typed);
            let matching = self
                .models
                .all()
                .filter(|model| !typed.is_empty() && filter.matches(&[&model.name]));
            let offers =
                matching.map(|model| Completion { text: model.name.clone(), note: model.efforts_text() });
            offers.take(MAX_OFFERED).collect()
        };
        let mut typed = base.clone().unwrap_or_default();
        let field =
            self.states
                .base
                .field(self.scope, "The model that it runs", "The model behind it (optional)");
        let (response, _) = field.completing(ui, &mut typed, offer);
        *base = Some(typed).filter(|typed| !typed.is_empty());
        if base.as_deref().is_some_and(|name| !self.models.knows_of(name.trim())) && !response.has_focus() {
            note(ui, Tone::Warn, "Modelcap doesn't know this model.");
        }
        self.states.base.point_at(ui);
    }
}

fn effort(ui: &mut Ui, effort: &mut Option<String>) {
    let current = effort
        .as_deref()
        .map(|typed| Effort::requested(typed).map_or("", Effort::as_str));
    let named = Effort::ALL.map(|effort| (Some(effort.as_str()), effort.as_str()));
    let options: Vec<_> = [(None, "–")].into_iter().chain(named).collect();
    if let Some(chosen) = segmented(ui, "Effort", &current, &options) {
        *effort = chosen.map(str::to_owned);
    }
}
