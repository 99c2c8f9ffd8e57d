//! The controls of Deuz's call, which take the place of Eigent's settings on its tab.

use std::fmt::Display;

use egui::Ui;

use super::question::{json_box, panel};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::Question;
use crate::upstream::deuz::{self, Claims, Effort, Mode, Options, PromptCaching, Protocol, ToolChoice};
use crate::window::state::{Answered, Inspector, Scene, TextBox};
use crate::window::widgets::{
    Button, Checkbox, TextField, disclosure, form_row, menu, menu_item, note, select, tooltip_over,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    panel(ui, scene, inspector, |panel, ui, form| panel.names(ui, form));
    let answered = inspector.answered(scene);
    // What the call has now, which may come from Model Parameters.
    let in_effect = answered.as_ref().map(|it| it.answer.deuz.options.clone()).unwrap_or_default();
    effort(ui, &mut inspector.form.question);
    tools(ui, &mut inspector.form.question, &in_effect);
    let numbers = [
        (
            TextBox::Temperature,
            "temperature",
            "How random the answer is",
            in_effect.temperature.map(|it| it.to_string()),
        ),
        (
            TextBox::TopP,
            "topP",
            "Another way to limit randomness, from 0 to 1",
            in_effect.top_p.map(|it| it.to_string()),
        ),
        (
            TextBox::MaxOutputTokens,
            "maxOutputTokens",
            "The longest answer, in tokens",
            in_effect.max_output_tokens.map(|it| it.to_string()),
        ),
    ];
    for (which, label, tooltip, inherited) in numbers {
        form_row(ui, label, tooltip, |ui| {
            TextField::new("deuz", label)
                .hint(&unset_label(inherited))
                .show(ui, inspector.form.text(which));
            inspector
                .reading(scene)
                .errors
                .get(&which)
                .into_iter()
                .for_each(|error| note(ui, Tone::Bad, error));
        });
    }
    if disclosure(ui, "More options", &mut inspector.shows_deuz_options) {
        answered
            .iter()
            .for_each(|answered| route(ui, &mut inspector.form.question, answered));
        rare_options(ui, &mut inspector.form.question.options);
        claims(ui, scene, inspector);
    }
}

/// An option that isn't set here may still come from the Eigent tab.
fn unset_label(inherited: Option<impl Display>) -> String {
    inherited.map_or("Not set".to_owned(), |value| format!("{value}, from Model Parameters"))
}

/// A drop-down whose first option is to leave the value unset. Returns whether one was chosen.
fn optional<T: PartialEq + Display>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    unset: &str,
    options: impl IntoIterator<Item = T>,
) -> bool {
    let options = options.into_iter().map(|option| (option.to_string(), option));
    let options = options.map(|(label, option)| (Some(option), label));
    select(ui, name, f32::INFINITY, value, [(None, unset.to_owned())].into_iter().chain(options))
}

fn effort(ui: &mut Ui, question: &mut Question) {
    form_row(ui, "effort", "How hard the model should think. none asks it not to think at all.", |ui| {
        let mut effort = question.deuz_effort();
        if optional(ui, "Deuz effort", &mut effort, "Not set", Effort::ALL) {
            question.effort = effort.map(|effort| effort.to_string());
        }
    });
}

fn tools(ui: &mut Ui, question: &mut Question, in_effect: &Options) {
    let tooltip =
        "Whether the model has to call a tool. required forces any tool, and named forces one by its name.";
    form_row(ui, "toolChoice", tooltip, |ui| {
        let choice = &mut question.options.tool_choice;
        let unset = unset_label(in_effect.tool_choice.filter(|_| choice.is_none()));
        // A choice among no tools would be left out of the request.
        question.tools |= optional(ui, "toolChoice", choice, &unset, ToolChoice::ALL) && choice.is_some();
        Checkbox::new("With tools").show(ui, &mut question.tools);
        if in_effect.tool_choice.is_some() && !question.tools {
            note(ui, Tone::Warn, "Deuz sends toolChoice only with tools.");
        }
    });
}

fn route(ui: &mut Ui, question: &mut Question, answered: &Answered) {
    let route = &answered.answer.deuz.route;
    let automatic = |is_chosen: bool, now: Shown| {
        if is_chosen { "Automatic".to_owned() } else { format!("Automatic: {now}") }
    };
    form_row(
        ui,
        "Provider",
        "Deuz's name for the platform, which decides the factory that your code calls",
        |ui| {
            let unset = automatic(question.deuz_provider.is_some(), Shown::name(&route.provider));
            optional(
                ui,
                "Deuz provider",
                &mut question.deuz_provider,
                &unset,
                deuz::providers().map(String::from),
            );
        },
    );
    form_row(ui, "API", "The provider's API that carries the call. Deuz calls it the surface.", |ui| {
        let unset = automatic(question.deuz_protocol.is_some(), route.protocol.as_str().into());
        optional(ui, "Deuz protocol", &mut question.deuz_protocol, &unset, Protocol::ALL);
    });
}

fn rare_options(ui: &mut Ui, options: &mut Options) {
    form_row(
        ui,
        "mode",
        "Makes it a call of generateObject, which asks for an answer that fits a schema",
        |ui| optional(ui, "Structured mode", &mut options.mode, "Not set", Mode::ALL),
    );
    form_row(ui, "promptCaching", "Asks the provider to cache the prompt", |ui| {
        optional(ui, "Prompt caching", &mut options.prompt_caching, "Not set", PromptCaching::ALL)
    });
    let budget = ui.scope(|ui| Checkbox::new("Under a budget").show(ui, &mut options.budgeted));
    let tooltip = "The call runs under a limit in tokens or dollars. What that changes is known only from Deuz's manual.";
    tooltip_over(ui, budget.response.rect, "budget", tooltip);
}

fn claims(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let tooltip = "What your code tells Deuz about this model, in place of what Deuz knows. The answer marks it as claimed.";
    form_row(ui, "capabilities", tooltip, |ui| {
        json_box(ui, scene, inspector, TextBox::Claims, "Capability claims", "e.g. { tools: true }");
        menu(ui, Button::link("Add a capability").opens(), |ui| {
            for (key, example) in Claims::EXAMPLES {
                if menu_item(ui, key, example, None) {
                    inspector.form.add_claim(key, example);
                }
            }
        });
    });
}
