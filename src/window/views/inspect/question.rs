//! The form at the left of the Inspect page, which describes the request that the user asks about.
//!
//! Its first fields are the [`QuestionPanel`], which the Explain page has too. The rest are folded away under
//! "More settings". The user can also fill it in by pasting the JSON body that Eigent's window posts to
//! `/chat`.
//!
//! `inspector.reading` parses the form, and has an error for each [`TextBox`] whose JSON is wrong.

use egui::{Event, Ui};
use serde_json::{Value, json};

use crate::base::redact::holds_credential;
use crate::base::report::Tone;
use crate::tools::inspect::Question;
use crate::upstream::eigent::Transport;
use crate::upstream::eigent::agent::{AgentKind, AgentUrl};
use crate::window::state::{Inspector, QuestionForm, Scene, TextBox};
use crate::window::views::question::{FieldStates, QuestionPanel};
use crate::window::widgets::{
    Button, Checkbox, TextField, card, code, disclosure, form_row, note, segmented, select, select_all,
    take_focus_request, tooltip_over,
};

/// Sets the ids of this page's fields apart from those of the same name on other pages.
const ID_SCOPE: &str = "question";
/// A JSON box grows to this many rows, and then scrolls.
const MAX_JSON_ROWS: usize = 12;
const INHERITED_TOOLTIP: &str = "Leave this empty if the agent uses the task's";

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    if !scene.has_dialog && !is_typing_in_a_setting(ui) {
        take_pasted_chat_body(ui, inspector);
    }
    with_question_panel(ui, scene, inspector, |panel, ui, form| panel.show(ui, form));

    // A pasted body that can't be read must not be out of sight.
    if inspector.reading(scene).errors.contains_key(&TextBox::Chat) {
        inspector.shows_settings = true;
    }
    let label = match inspector.form.settings_in_use() {
        0 => "More settings".to_owned(),
        count => format!("More settings ({count} in use)"),
    };
    if disclosure(ui, &label, &mut inspector.shows_settings) {
        more_settings(ui, scene, inspector);
    }
}

/// Whether the keyboard is in any text field other than Platform and Model.
fn is_typing_in_a_setting(ui: &Ui) -> bool {
    let Some(focused_id) = ui.memory(|memory| memory.focused()) else { return false };
    let name_ids = ["Platform", "Model"].map(|name| TextField::new(ID_SCOPE, name).id());
    ui.text_edit_focused() && !name_ids.contains(&focused_id)
}

/// Takes a pasted JSON object out of egui's input, and puts it in the box for a `/chat` body.
fn take_pasted_chat_body(ui: &Ui, inspector: &mut Inspector) {
    ui.input_mut(|input| {
        if let Some(body) = input.events.iter().rev().find_map(pasted_object) {
            *inspector.form.text_mut(TextBox::Chat) = body.to_owned();
        }
        input.events.retain(|event| pasted_object(event).is_none());
    });
}

/// The text of a paste that starts like a JSON object.
fn pasted_object(event: &Event) -> Option<&str> {
    match event {
        Event::Paste(text) if text.trim_start().starts_with('{') => Some(text),
        _ => None,
    }
}

/// Sets up the [`QuestionPanel`] for this page, and lets `draw` show all or part of it.
pub fn with_question_panel(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    draw: impl FnOnce(&QuestionPanel, &mut Ui, &mut QuestionForm),
) {
    // A text field shows its text unmasked while it has the focus. So Platform isn't given the focus if it
    // holds a credential, and waits for a click instead.
    let platform = &inspector.form.question.platform;
    let is_focus_requested = !scene.has_dialog && take_focus_request(ui, &mut inspector.wants_focus);
    if is_focus_requested && !holds_credential(platform) {
        select_all(ui, TextField::new(ID_SCOPE, "Platform").id(), platform);
    }

    let reading = inspector.reading(scene);
    let panel = QuestionPanel {
        scope: ID_SCOPE,
        catalog: scene.catalog(),
        models: scene.models(),
        states: FieldStates::default(),
        // `TextBox::Config` is the box for Model Parameters.
        parameters_error: reading.errors.get(&TextBox::Config),
    };
    draw(&panel, ui, &mut inspector.form);
}

fn more_settings(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let question = &mut inspector.form.question;
    ui.scope(|ui| request_checkboxes(ui, question));
    api_mode_row(ui, question);
    agent_row(ui, question);
    if question.agent == AgentKind::Custom {
        card(ui, |ui| custom_agent_rows(ui, scene, inspector));
    }
    json_rows(ui, scene, inspector);

    if inspector.form.settings_in_use() > 0 && Button::new("Reset the settings").small().clicked(ui) {
        inspector.form.reset_settings();
    }
}

fn request_checkboxes(ui: &mut Ui, question: &mut Question) {
    ui.spacing_mut().item_spacing.y = 0.0;

    let tooltip = "Eigent's agents offer the model tools with almost every request.";
    checkbox_with_tooltip(ui, "With function tools", tooltip, &mut question.tools);

    let tooltip = "The user signs in with ChatGPT, in place of an API key.";
    checkbox_with_tooltip(ui, "Codex subscription", tooltip, &mut question.codex);

    let tooltip = "The model is one that Eigent hosts.";
    checkbox_with_tooltip(ui, "Eigent Cloud", tooltip, &mut question.cloud);
}

fn checkbox_with_tooltip(ui: &mut Ui, label: &str, tooltip: &str, is_on: &mut bool) {
    let checkbox = ui.scope(|ui| Checkbox::new(label).show(ui, is_on));
    tooltip_over(ui, checkbox.response.rect, label, tooltip);
}

fn api_mode_row(ui: &mut Ui, question: &mut Question) {
    let tooltip = "The API that the request asks for.\nIn the request: extra_params.api_mode";
    let options = [
        (Value::Null, "Unset"),
        (json!(Transport::Chat), "Chat"),
        (json!(Transport::Responses), "Responses"),
    ];
    form_row(ui, "API mode", tooltip, |ui| {
        if let Some(mode) = segmented(ui, "API mode", &question.api_mode, &options) {
            question.api_mode = mode;
        }
    });
}

fn agent_row(ui: &mut Ui, question: &mut Question) {
    let tooltip = "Which agent makes the request: \
        the task's own, one with model settings of its own, or a managed one";
    let options = AgentKind::ALL.map(|agent| (agent, agent.label()));
    form_row(ui, "Agent", tooltip, |ui| {
        let Some(agent) = segmented(ui, "Agent", &question.agent, &options) else { return };
        // Eigent counts an agent as custom only if it differs from its task in something. So one that doesn't
        // differ yet is given an API key of its own.
        if agent == AgentKind::Custom && !question.custom.is_custom() {
            question.custom.own_key = true;
        }
        question.agent = agent;
    });
}

/// Draws the settings in which a custom agent, which has model settings of its own, can differ from its task.
fn custom_agent_rows(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let custom = &mut inspector.form.question.custom;
    inherited_text_row(ui, "Agent's platform", &mut custom.platform);
    inherited_text_row(ui, "Agent's model", &mut custom.model);
    form_row(ui, "Agent's URL", "Whether the agent calls another address than its task", |ui| {
        let options = AgentUrl::ALL.map(|url| (url, url.label().to_owned()));
        let full_width = f32::INFINITY;
        select(ui, "Agent's URL", full_width, &mut custom.url, options);
    });
    Checkbox::new("Has its own key").show(ui, &mut custom.own_key);

    inherited_json_row(ui, scene, inspector, TextBox::AgentConfig, "Agent's model parameters");
    inherited_json_row(ui, scene, inspector, TextBox::AgentExtraParams, "Agent's extra parameters");
}

/// Draws a field of a custom agent. While it is empty, `value` is `None` and the task's is used.
fn inherited_text_row(ui: &mut Ui, label: &str, value: &mut Option<String>) {
    form_row(ui, label, INHERITED_TOOLTIP, |ui| {
        let mut typed = value.clone().unwrap_or_default();
        if TextField::new(ID_SCOPE, label).hint("Inherited").show(ui, &mut typed).changed() {
            *value = if typed.is_empty() { None } else { Some(typed) };
        }
    });
}

fn inherited_json_row(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, text_box: TextBox, label: &str) {
    form_row(ui, label, INHERITED_TOOLTIP, |ui| json_box(ui, scene, inspector, text_box, label, "Inherited"));
}

fn json_rows(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let tooltip = "Settings for the client library.\nIn the request: extra_params";
    form_row(ui, "Extra parameters", tooltip, |ui| {
        json_box(ui, scene, inspector, TextBox::ExtraParams, "Extra parameters JSON", "{}");
    });

    let tooltip = "One entry that travels with the request.\nIn the request: extra_params.model_capability";
    form_row(ui, "Override", tooltip, |ui| {
        json_box(ui, scene, inspector, TextBox::Override, "Override JSON", "One entry, bare or wrapped");
    });

    let tooltip = "Fills in this form from the JSON that Eigent's window posts to /chat";
    form_row(ui, "From a request", tooltip, |ui| {
        let hint = "Paste a whole /chat body. Its keys and URL are discarded.";
        json_box(ui, scene, inspector, TextBox::Chat, "A /chat body", hint);
    });
}

/// Draws one of the form's boxes for JSON, with its error under it. `name` is for a screen reader.
pub fn json_box(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    text_box: TextBox,
    name: &str,
    hint: &str,
) {
    code::editor(ui, name, hint, inspector.form.text_mut(text_box), MAX_JSON_ROWS);
    box_error(ui, scene, inspector, text_box);
}

/// Says what is wrong with the text in one of the form's boxes, if anything is.
pub fn box_error(ui: &mut Ui, scene: &Scene, inspector: &Inspector, text_box: TextBox) {
    if let Some(error) = inspector.reading(scene).errors.get(&text_box) {
        note(ui, Tone::Bad, error);
    }
}
