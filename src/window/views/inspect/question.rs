//! The question's inputs.

use egui::{Event, Ui};
use serde_json::{Value, json};

use crate::base::report::Tone;
use crate::upstream::eigent::Transport;
use crate::upstream::eigent::agent::{Agent, Url};
use crate::window::state::{Inspector, Scene, TextBox};
use crate::window::theme::space;
use crate::window::views::question::QuestionPanel;
use crate::window::widgets::{
    Button, Checkbox, TextField, card, code, disclosure, form_row, note, segmented, select,
};

const SCOPE: &str = "question";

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

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let names = ["Platform", "Model"].map(|name| TextField::new(SCOPE, name).id());
    let focused = ui.memory(|memory| memory.focused()).filter(|_| ui.text_edit_focused());
    if !scene.has_dialog && focused.is_none_or(|id| names.contains(&id)) {
        take_pasted_body(ui, inspector);
    }
    let reading = inspector.reading(scene);
    let panel = QuestionPanel {
        scope: SCOPE,
        catalog: scene.catalog(),
        models: scene.models(),
        states: Default::default(),
        parameters_error: reading.errors.get(&TextBox::Config),
    };
    panel.show(ui, &mut inspector.form);
    Checkbox::new("With function tools").show(ui, &mut inspector.form.question.tools);
    let in_use = inspector.form.settings_in_use();
    let label = if in_use == 0 {
        "Request settings".to_owned()
    } else {
        format!("Request settings ({in_use} in use)")
    };
    if disclosure(ui, &label, &mut inspector.shows_settings) {
        settings(ui, scene, inspector);
    }
    ui.add_space(space::TIGHT);
    form_row(ui, "From a request", "", |ui| {
        json_box(
            ui,
            scene,
            inspector,
            TextBox::Chat,
            "A /chat body",
            "Paste a whole /chat body. Its keys and URL are discarded.",
        );
    });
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
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        Checkbox::new("Codex subscription").show(ui, &mut question.codex);
        Checkbox::new("Eigent Cloud").show(ui, &mut question.cloud);
    });
    form_row(ui, "API mode", "extra_params.api_mode", |ui| {
        let options = [
            (Value::Null, "Unset"),
            (json!(Transport::Chat), "Chat"),
            (json!(Transport::Responses), "Responses"),
        ];
        if let Some(mode) = segmented(ui, "API mode", &question.api_mode, &options) {
            question.api_mode = mode;
        }
    });
    form_row(ui, "Agent", "", |ui| {
        if let Some(agent) =
            segmented(ui, "Agent", &question.agent, &Agent::ALL.map(|agent| (agent, agent.label())))
        {
            // A custom agent differs from its task in something, if only in its key.
            question.custom.own_key |= agent == Agent::Custom && !question.custom.is_custom();
            question.agent = agent;
        }
    });
    if question.agent == Agent::Custom {
        card(ui, |ui| custom_agent(ui, scene, inspector));
    }
    let boxes = [
        (TextBox::ExtraParams, "Extra parameters", "extra_params", "{}"),
        (TextBox::Override, "Override", "extra_params.model_capability", "One entry, bare or wrapped"),
    ];
    for (which, label, key, hint) in boxes {
        form_row(ui, label, key, |ui| json_box(ui, scene, inspector, which, &format!("{label} JSON"), hint));
    }
    if inspector.form.settings_in_use() > 0 && Button::new("Reset the settings").small().clicked(ui) {
        inspector.form.reset_settings();
    }
}

fn custom_agent(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let custom = &mut inspector.form.question.custom;
    for (label, value) in [("Agent's platform", &mut custom.platform), ("Agent's model", &mut custom.model)] {
        form_row(ui, label, "", |ui| {
            let mut typed = value.clone().unwrap_or_default();
            if TextField::new(SCOPE, label).hint("Inherited").show(ui, &mut typed).changed() {
                *value = Some(typed).filter(|typed| !typed.is_empty());
            }
        });
    }
    form_row(ui, "Agent's URL", "", |ui| {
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
        form_row(ui, label, "", |ui| json_box(ui, scene, inspector, which, label, "Inherited"));
    }
}
