//! Deuz's answer, and the controls of its call.

use std::fmt::Display;

use egui::Ui;

use super::question::json_box;
use crate::base::redact::Shown;
use crate::base::report::{Block, Tone};
use crate::tools::inspect::Topic;
use crate::upstream::deuz::{self, Claims, Mode, PromptCaching, Protocol};
use crate::window::state::{Answered, Inspector, Scene, TextBox};
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, column, max_width, min_width, space};
use crate::window::views::blocks;
use crate::window::widgets::{
    Button, Checkbox, at_end, badge, caption, columns, control_row, line, menu, menu_item, muted, note,
    prose, report_block, section, select,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, answered: &Answered) {
    clamps(ui, answered);
    blocks::topic(ui, answered, Topic::Differences);
    ui.add_space(space::PANEL);
    let (question, route) = (&mut inspector.form.question, &answered.answer.deuz.route);
    ui.horizontal_wrapped(|ui| {
        ui.label(muted("Deuz's provider"));
        let mapped = |is_chosen: bool, value: String| if is_chosen { "Automatic".to_owned() } else { value };
        let unset = mapped(question.deuz_provider.is_some(), Shown::name(&route.provider).to_string());
        optional(
            ui,
            "Deuz provider",
            &mut question.deuz_provider,
            &unset,
            deuz::providers().map(String::from),
        );
        ui.label(muted("and protocol"));
        let unset = mapped(question.deuz_protocol.is_some(), route.protocol.to_string());
        optional(ui, "Deuz protocol", &mut question.deuz_protocol, &unset, Protocol::ALL);
        if let Some(better) = route.better
            && Button::link(format!("Ask on {better}")).clicked(ui)
        {
            question.deuz_protocol = Some(better);
        }
    });
    ui.add_space(space::TIGHT);
    let halves = Topic::PROFILE.split_at(3);
    columns(ui, min_width::FACTS, |ui, column| {
        [halves.0, halves.1][column].iter().for_each(|&topic| blocks::topic(ui, answered, topic))
    });
    if !answered.unknown.is_empty() {
        ui.add_space(space::TIGHT);
        note(ui, Tone::Neutral, format!("Not known to Deuz: {}.", answered.unknown.join(", ")));
    }
    ui.add_space(space::PANEL);
    columns(ui, min_width::FORM, |ui, column| match column {
        0 => controls(ui, scene, inspector),
        _ => [Topic::Call, Topic::Warnings, Topic::Caveats]
            .into_iter()
            .for_each(|topic| blocks::topic(ui, answered, topic)),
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
    select(ui, name, column::FIELD, value, std::iter::once((None, unset.to_owned())).chain(options));
}

fn controls(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    section(ui, "Options of the call");
    prose(
        ui,
        caption(
            "Temperature, top_p, the output limit, tool_choice and store are taken from Model Parameters.",
        ),
    );
    let options = &mut inspector.form.question.options;

    control_row(ui, "Structured mode", |ui| {
        optional(ui, "Structured mode", &mut options.mode, "Not structured", Mode::ALL)
    });
    control_row(ui, "Prompt caching", |ui| {
        optional(ui, "Prompt caching", &mut options.prompt_caching, "Unset", PromptCaching::ALL)
    });

    line(ui, CONTROL_HEIGHT, |ui| {
        Checkbox::new("Under a budget").show(ui, &mut options.budgeted);
        badge(ui, Tone::Neutral, "documented only");
    });
    line(ui, TEXT_HEIGHT, |ui| {
        ui.label(muted("Claims for this model"));
        at_end(ui, |ui| {
            menu(ui, Button::link("Add a claim").opens(), |ui| {
                for (key, example) in Claims::EXAMPLES {
                    if menu_item(ui, key, example, None) {
                        inspector.form.add_claim(key, example);
                    }
                }
            })
        });
    });
    json_box(
        ui,
        scene,
        inspector,
        TextBox::Claims,
        "Capability claims",
        r#"{ tools: true, maxOutput: 32_000 }"#,
    );
}

/// A badge marks those that this call meets, so the table needs no column for that.
fn clamps(ui: &mut Ui, answered: &Answered) {
    let left_out: &[_] =
        if ui.available_width() < max_width::GRID { &["triggered", "warning"] } else { &["triggered"] };
    for block in answered.section(Topic::Clamps).into_iter().flat_map(|section| &section.blocks) {
        match block {
            Block::Table(table) => report_block(ui, &Block::Table(table.without(left_out))),
            other => report_block(ui, other),
        }
    }
}
