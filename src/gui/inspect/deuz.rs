//! Deuz's answer, and the controls of its call.

use std::fmt::Display;

use egui::{RichText, Ui};

use super::{facts, json_box};
use crate::app::{Inspector, TextBox};
use crate::deuz::{Claims, Mode, PromptCaching, Protocol, ToolChoice};
use crate::gui::theme::{Tone, colors};
use crate::gui::widgets::{
    Button, TextField, at_end, badge, callout, caption, cell, checkbox, code, columns, control_row, elided,
    line, menu, menu_item, mono, muted, note, prose, safe, section, select,
};
use crate::inspect::{self, ClampRow, DeuzAnswer};

const WIDTH: f32 = 180.0;

pub fn show(ui: &mut Ui, inspector: &mut Inspector, answer: &DeuzAnswer) {
    let question = &mut inspector.inputs.question;
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Asked as"));
        let mapped = |is_chosen: bool, value: String| if is_chosen { "As mapped".to_owned() } else { value };
        let unset = mapped(question.deuz_provider.is_some(), safe(&answer.route.provider));
        optional(
            ui,
            "Deuz provider",
            &mut question.deuz_provider,
            &unset,
            inspect::providers().map(String::from),
        );
        ui.label(muted("on"));
        let unset = mapped(question.deuz_protocol.is_some(), answer.route.protocol.to_string());
        optional(ui, "Deuz protocol", &mut question.deuz_protocol, &unset, Protocol::ALL);
    });
    prose(ui, caption(&answer.route.why));

    section(ui, "Clamps");
    if let Some(text) = answer.clamps_note {
        callout(ui, Tone::Neutral, text, |_| {});
    }
    if !answer.clamps.is_empty() {
        clamps(ui, &answer.clamps);
    }
    ui.add_space(12.0);
    columns(ui, 270.0, |ui, column| if column == 0 { controls(ui, inspector) } else { wire(ui, answer) });
    ui.add_space(12.0);
    let halves = answer.groups.split_at(answer.groups.len().min(3));
    columns(ui, 330.0, |ui, column| {
        for group in [halves.0, halves.1][column] {
            section(ui, group.title);
            facts(ui, &group.facts);
        }
    });
}

/// A drop-down whose first option is to leave the value unset.
fn optional<T: PartialEq + Display>(
    ui: &mut Ui,
    name: &str,
    value: &mut Option<T>,
    unset: &str,
    options: impl IntoIterator<Item = T>,
) {
    let options = options
        .into_iter()
        .map(|option| (option.to_string(), option))
        .map(|(label, option)| (Some(option), label));
    select(ui, name, WIDTH, value, std::iter::once((None, unset.to_owned())).chain(options));
}

fn clamps(ui: &mut Ui, rows: &[ClampRow]) {
    let width = ui.available_width().min(820.0) - 76.0;
    let cells = |ui: &mut Ui, texts: [RichText; 5]| {
        ui.add_space(8.0);
        for (text, share) in texts.into_iter().zip([0.22, 0.17, 0.19, 0.24, 0.18]) {
            cell(ui, width * share - 8.0, |ui| drop(elided(ui, text)));
        }
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        line(ui, 22.0, |ui| cells(ui, ClampRow::COLUMNS.map(caption)));
        for row in rows {
            let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(width + 76.0, 26.0));
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors(ui).hairline));
            if row.triggered {
                ui.painter().rect_filled(rect, 0, Tone::Warn.tint(ui));
            }
            line(ui, rect.height(), |ui| {
                let [setting, from, to, warning, when] = &row.cells;
                let code = |text| mono(text).size(12.0);
                cells(ui, [code(setting), code(from), code(to).strong(), muted(warning), muted(when)]);
                if row.triggered {
                    badge(ui, Tone::Warn, "this call");
                }
            });
        }
    });
}

fn controls(ui: &mut Ui, inspector: &mut Inspector) {
    section(ui, "The call");
    for (which, label) in
        [(TextBox::Temperature, "Temperature"), (TextBox::TopP, "topP"), (TextBox::OutputCap, "Output cap")]
    {
        control_row(ui, label, |ui| {
            let error = inspector.errors.get(&which).cloned();
            let field = TextField::new("deuz", label)
                .hint("Unset")
                .width(WIDTH)
                .tone(error.as_ref().map(|_| Tone::Bad));
            field.show(ui, inspector.inputs.text(which));
            if let Some(error) = error {
                note(ui, Tone::Bad, &error);
            }
        });
    }
    let options = &mut inspector.inputs.question.options;
    control_row(ui, "Tool choice", |ui| {
        optional(ui, "Tool choice", &mut options.tool_choice, "Unset", ToolChoice::ALL)
    });
    control_row(ui, "Structured mode", |ui| {
        optional(ui, "Structured mode", &mut options.mode, "Not structured", Mode::ALL)
    });
    control_row(ui, "Prompt caching", |ui| {
        optional(ui, "Prompt caching", &mut options.prompt_caching, "Unset", PromptCaching::ALL)
    });
    control_row(ui, "store", |ui| optional(ui, "store", &mut options.store, "Unset", [true, false]));
    line(ui, 26.0, |ui| {
        checkbox(ui, &mut options.budgeted, "Under a budget", "Under a budget");
        badge(ui, Tone::Neutral, "documented only");
    });
    line(ui, 20.0, |ui| {
        ui.label(muted("Capability claims"));
        at_end(ui, |ui| {
            menu(ui, Button::link("Add a claim").opens(), |ui| {
                for (key, example) in Claims::EXAMPLES {
                    if menu_item(ui, key, example, None) {
                        inspector.add_claim(key, example);
                    }
                }
            })
        });
    });
    json_box(
        ui,
        inspector,
        TextBox::Claims,
        "Capability claims",
        r#"{"reasoning": true, "maxOutput": 32000}"#,
    );
}

fn wire(ui: &mut Ui, answer: &DeuzAnswer) {
    section(ui, "Wire fields");
    match &answer.fields {
        Some(fields) => code::block(ui, &format!("{fields:#}")),
        None => callout(ui, Tone::Bad, "No request is sent.", |_| {}),
    }
    answer.warnings.iter().for_each(|warning| note(ui, Tone::Warn, warning));
    answer.caveats.iter().for_each(|caveat| note(ui, Tone::Neutral, caveat));
}
