//! The question's inputs.

use egui::{Event, Ui};
use serde_json::{Value, json};

use crate::base::redact::holds_credential;
use crate::base::report::Tone;
use crate::upstream::eigent::Transport;
use crate::upstream::eigent::agent::{Agent, Url};
use crate::window::state::{Inspector, QuestionForm, Scene, TextBox};
use crate::window::views::question::QuestionPanel;
use crate::window::widgets::{
    Button, Checkbox, TextField, card, code, disclosure, form_row, note, segmented, select, select_all,
    take_focus_request, tooltip_over,
};

const SCOPE: &str = "question";
const INHERITED: &str = "Leave this empty if the agent uses the task's";

/// A JSON box with its error under it.
pub fn json_box(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    which: TextBox,
    name: &str,
    hint: &str,
) {
    code::editor(ui, name, hint, inspector.form.text(which), 12);
    if let Some(error) = inspector.reading(scene).errors.get(&which) {
        note(ui, Tone::Bad, error);
    }
}

/// Lends `show` the shared question panel, and gives its first field the focus if that is due.
pub fn panel(
    ui: &mut Ui,
    scene: &Scene,
    inspector: &mut Inspector,
    show: impl FnOnce(&QuestionPanel, &mut Ui, &mut QuestionForm),
) {
    let platform = &inspector.form.question.platform;
    // A field with the focus shows what it holds, so one that holds a key waits for a click.
    if !scene.has_dialog && take_focus_request(ui, &mut inspector.wants_focus) && !holds_credential(platform)
    {
        select_all(ui, TextField::new(SCOPE, "Platform").id(), platform);
    }
    let reading = inspector.reading(scene);
    let panel = QuestionPanel {
        scope: SCOPE,
        catalog: scene.catalog(),
        models: scene.models(),
        states: Default::default(),
        parameters_error: reading.errors.get(&TextBox::Config),
    };
    show(&panel, ui, &mut inspector.form);
}

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let names = ["Platform", "Model"].map(|name| TextField::new(SCOPE, name).id());
    let focused = ui.memory(|memory| memory.focused()).filter(|_| ui.text_edit_focused());
    if !scene.has_dialog && focused.is_none_or(|id| names.contains(&id)) {
        take_pasted_body(ui, inspector);
    }
    panel(ui, scene, inspector, |panel, ui, form| panel.show(ui, form));
    // A pasted body that can't be read must not be out of sight.
    inspector.shows_settings |= inspector.reading(scene).errors.contains_key(&TextBox::Chat);
    let in_use = inspector.form.settings_in_use();
    let label =
        if in_use == 0 { "More settings".to_owned() } else { format!("More settings ({in_use} in use)") };
    if disclosure(ui, &label, &mut inspector.shows_settings) {
        settings(ui, scene, inspector);
    }
}

/// A body pasted into a name, or into nothing, is meant for the box that reads bodies.
fn take_pasted_body(ui: &Ui, inspector: &mut Inspector) {
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Paste(text) if text.trim_start().starts_with('{') => {
                inspector.form.text(TextBox::Chat).clone_from(text);
                false
            }
            _ => true,
        });
    });
}

fn settings(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let question = &mut inspector.form.question;
    let switches = [
        (
            "With function tools",
            "Eigent's agents offer the model tools with almost every request.",
            &mut question.tools,
        ),
        (
            "Codex subscription",
            "The user signs in with ChatGPT, in place of an API key.",
            &mut question.codex,
        ),
        ("Eigent Cloud", "The model is one that Eigent hosts.", &mut question.cloud),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (label, tooltip, is_on) in switches {
            let shown = ui.scope(|ui| Checkbox::new(label).show(ui, is_on));
            tooltip_over(ui, shown.response.rect, label, tooltip);
        }
    });
    form_row(
        ui,
        "API mode",
        "The API that the request asks for.\nIn the request: extra_params.api_mode",
        |ui| {
            let options = [
                (Value::Null, "Unset"),
                (json!(Transport::Chat), "Chat"),
                (json!(Transport::Responses), "Responses"),
            ];
            if let Some(mode) = segmented(ui, "API mode", &question.api_mode, &options) {
                question.api_mode = mode;
            }
        },
    );
    form_row(
        ui,
        "Agent",
        "Which agent makes the request: the task's own, one with model settings of its own, or a managed one",
        |ui| {
            if let Some(agent) =
                segmented(ui, "Agent", &question.agent, &Agent::ALL.map(|agent| (agent, agent.label())))
            {
                // A custom agent differs from its task in something, if only in its key.
                question.custom.own_key |= agent == Agent::Custom && !question.custom.is_custom();
                question.agent = agent;
            }
        },
    );
    if question.agent == Agent::Custom {
        card(ui, |ui| custom_agent(ui, scene, inspector));
    }
    let boxes = [
        (
            TextBox::ExtraParams,
            "Extra parameters",
            "Settings for the client library.\nIn the request: extra_params",
            "{}",
        ),
        (
            TextBox::Override,
            "Override",
            "One entry that travels with the request.\nIn the request: extra_params.model_capability",
            "One entry, bare or wrapped",
        ),
    ];
    for (which, label, key, hint) in boxes {
        form_row(ui, label, key, |ui| json_box(ui, scene, inspector, which, &format!("{label} JSON"), hint));
    }
    form_row(
        ui,
        "From a request",
        "Fills in this form from the JSON that Eigent's window posts to /chat",
        |ui| {
            let hint = "Paste a whole /chat body. Its keys and URL are discarded.";
            json_box(ui, scene, inspector, TextBox::Chat, "A /chat body", hint);
        },
    );
    if inspector.form.settings_in_use() > 0 && Button::new("Reset the settings").small().clicked(ui) {
        inspector.form.reset_settings();
    }
}

fn custom_agent(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let custom = &mut inspector.form.question.custom;
    for (label, value) in [("Agent's platform", &mut custom.platform), ("Agent's model", &mut custom.model)] {
        form_row(ui, label, INHERITED, |ui| {
            let mut typed = value.clone().unwrap_or_default();
            if TextField::new(SCOPE, label).hint("Inherited").show(ui, &mut typed).changed() {
                *value = Some(typed).filter(|typed| !typed.is_empty());
            }
        });
    }
    form_row(ui, "Agent's URL", "Whether the agent calls another address than its task", |ui| {
        select(
            ui,
            "Agent's URL",
            f32::INFINITY,
            &mut custom.url,
            Url::ALL.map(|url| (url, url.label().to_owned())),
        );
    });
    Checkbox::new("Has its own key").show(ui, &mut custom.own_key);
    for (which, label) in [
        (TextBox::AgentConfig, "Agent's model parameters"),
        (TextBox::AgentExtraParams, "Agent's extra parameters"),
    ] {
        form_row(ui, label, INHERITED, |ui| json_box(ui, scene, inspector, which, label, "Inherited"));
    }
}
