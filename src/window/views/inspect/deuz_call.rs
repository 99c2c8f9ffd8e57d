//! The form at the left of the Inspect page's Deuz tab, which sets the options of a call to the Deuz SDK.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. Labels such as `toolChoice` are Deuz's
//! own names for its options. An option that isn't set here can be inherited from the Model Parameters on the
//! Eigent tab, which are JSON that goes into each request.

use std::fmt::Display;

use egui::Ui;

use super::question::{box_error, json_box, with_question_panel};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::Question;
use crate::upstream::deuz::{
    self, CapabilityOverrides, Effort, Mode, Options, PromptCaching, Protocol, ToolChoice,
};
use crate::window::state::{Inspector, Scene, TextBox, WordedAnswer};
use crate::window::widgets::{
    Button, Checkbox, TextField, disclosure, form_row, menu, menu_item, note, select, tooltip_over,
};

const NOT_SET: &str = "Not set";

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    with_question_panel(ui, scene, inspector, |panel, ui, form| panel.show_platform_and_model(ui, form));

    // These are the options that the call ends up with, including the inherited ones.
    let worded_answer = inspector.answer(scene);
    let effective_options = match &worded_answer {
        Some(worded_answer) => worded_answer.answer.deuz.options.clone(),
        None => Options::default(),
    };
    effort_row(ui, &mut inspector.form.question);
    tools_row(ui, &mut inspector.form.question, &effective_options);
    for option in number_options(&effective_options) {
        number_row(ui, scene, inspector, &option);
    }

    if disclosure(ui, "More options", &mut inspector.shows_deuz_options) {
        if let Some(worded_answer) = &worded_answer {
            route_rows(ui, &mut inspector.form.question, worded_answer);
        }
        rare_option_rows(ui, &mut inspector.form.question.options);
        claims_row(ui, scene, inspector);
    }
}

fn effort_row(ui: &mut Ui, question: &mut Question) {
    let tooltip = "How hard the model should think. none asks it not to think at all.";
    form_row(ui, "effort", tooltip, |ui| {
        let mut effort = question.deuz_effort();
        let is_chosen = optional_select(ui, "Deuz effort", &mut effort, NOT_SET, Effort::ALL);
        if is_chosen {
            question.effort = effort.map(|effort| effort.to_string());
        }
    });
}

fn tools_row(ui: &mut Ui, question: &mut Question, effective_options: &Options) {
    let tooltip =
        "Whether the model has to call a tool. required forces any tool, and named forces one by its name.";
    form_row(ui, "toolChoice", tooltip, |ui| {
        let choice = &mut question.options.tool_choice;
        let inherited = if choice.is_none() { effective_options.tool_choice } else { None };
        let is_chosen = optional_select(ui, "toolChoice", choice, &unset_label(inherited), ToolChoice::ALL);
        // Without tools, the choice would be left out of the request.
        if is_chosen && choice.is_some() {
            question.tools = true;
        }

        Checkbox::new("With tools").show(ui, &mut question.tools);
        if effective_options.tool_choice.is_some() && !question.tools {
            note(ui, Tone::Warn, "Deuz sends toolChoice only with tools.");
        }
    });
}

/// An option whose value is typed as a number.
struct NumberOption {
    text_box: TextBox,
    label: &'static str,
    tooltip: &'static str,
    /// What the field shows while it is empty.
    hint: String,
}

fn number_options(effective_options: &Options) -> [NumberOption; 3] {
    [
        NumberOption {
            text_box: TextBox::Temperature,
            label: "temperature",
            tooltip: "How random the answer is",
            hint: unset_label(effective_options.temperature),
        },
        NumberOption {
            text_box: TextBox::TopP,
            label: "topP",
            tooltip: "Another way to limit randomness, from 0 to 1",
            hint: unset_label(effective_options.top_p),
        },
        NumberOption {
            text_box: TextBox::MaxOutputTokens,
            label: "maxOutputTokens",
            tooltip: "The longest answer, in tokens",
            hint: unset_label(effective_options.max_output_tokens),
        },
    ]
}

fn number_row(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, option: &NumberOption) {
    form_row(ui, option.label, option.tooltip, |ui| {
        let field = TextField::new("deuz", option.label).hint(&option.hint);
        field.show(ui, inspector.form.text_mut(option.text_box));
        box_error(ui, scene, inspector, option.text_box);
    });
}

/// Draws the choices of Deuz's provider and API. While one is automatic, its label says what was picked.
fn route_rows(ui: &mut Ui, question: &mut Question, worded_answer: &WordedAnswer) {
    let route = &worded_answer.answer.deuz.route;

    let tooltip = "Deuz's name for the platform, which decides the factory that your code calls";
    form_row(ui, "Provider", tooltip, |ui| {
        let automatic = automatic_label(&question.deuz_provider, &Shown::name(&route.provider));
        let providers = deuz::providers().map(String::from);
        optional_select(ui, "Deuz provider", &mut question.deuz_provider, &automatic, providers);
    });

    let tooltip = "The provider's API that carries the call. Deuz calls it the surface.";
    form_row(ui, "API", tooltip, |ui| {
        let automatic = automatic_label(&question.deuz_protocol, route.protocol.as_str());
        optional_select(ui, "Deuz protocol", &mut question.deuz_protocol, &automatic, Protocol::ALL);
    });
}

fn rare_option_rows(ui: &mut Ui, options: &mut Options) {
    let tooltip = "Makes it a call of generateObject, which asks for an answer that fits a schema";
    form_row(ui, "mode", tooltip, |ui| {
        optional_select(ui, "Structured mode", &mut options.mode, NOT_SET, Mode::ALL);
    });

    form_row(ui, "promptCaching", "Asks the provider to cache the prompt", |ui| {
        optional_select(ui, "Prompt caching", &mut options.prompt_caching, NOT_SET, PromptCaching::ALL);
    });

    let tooltip = "The call runs under a limit in tokens or dollars. \
        What that changes is known only from Deuz's manual.";
    let checkbox = ui.scope(|ui| Checkbox::new("Under a budget").show(ui, &mut options.budgeted));
    tooltip_over(ui, checkbox.response.rect, "budget", tooltip);
}

/// Draws the box for claims, with which a caller overrules what Deuz knows, and a menu of examples.
fn claims_row(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let tooltip = "What your code tells Deuz about this model, in place of what Deuz knows. \
        The answer marks it as claimed.";
    form_row(ui, "capabilities", tooltip, |ui| {
        json_box(ui, scene, inspector, TextBox::Claims, "Capability claims", "e.g. { tools: true }");
        menu(ui, Button::link("Add a capability").drop_down(), |ui| {
            for (key, example) in CapabilityOverrides::EXAMPLES {
                let no_tick = None;
                if menu_item(ui, key, example, no_tick) {
                    inspector.form.add_claim(key, example);
                }
            }
        });
    });
}

/// Draws a drop-down whose first option, `none_label`, unsets the value. Returns whether any was chosen.
fn optional_select<T: PartialEq + Display>(
    ui: &mut Ui,
    name: &str,
    current: &mut Option<T>,
    none_label: &str,
    values: impl IntoIterator<Item = T>,
) -> bool {
    let mut options = vec![(None, none_label.to_owned())];
    for value in values {
        let label = value.to_string();
        options.push((Some(value), label));
    }
    let full_width = f32::INFINITY;
    select(ui, name, full_width, current, options)
}

/// What an option says while it isn't set on this tab.
fn unset_label(inherited: Option<impl Display>) -> String {
    match inherited {
        Some(value) => format!("{value}, from Model Parameters"),
        None => NOT_SET.to_owned(),
    }
}

/// The label of the "Automatic" option. Unless the user has chosen a value, it names the value in use.
fn automatic_label<T>(chosen: &Option<T>, value_in_use: &str) -> String {
    if chosen.is_some() { "Automatic".to_owned() } else { format!("Automatic: {value_in_use}") }
}
