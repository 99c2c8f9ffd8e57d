//! Deuz's answer.

use egui::Ui;

use crate::base::report::{Block, Tone};
use crate::tools::inspect::Topic;
use crate::window::state::{Answered, Inspector};
use crate::window::theme::{max_width, min_width, space};
use crate::window::views::blocks;
use crate::window::widgets::{Button, columns, muted, note, prose, report_block, section, tooltip_over};

const CLAMPS_EXPLAINED: &str = "If a call sets Setting to the value under From, Deuz sends what is under To. \
    Warning is the kind of warning that the call returns, and When says whether that depends on thinking being on.";

pub fn show(ui: &mut Ui, inspector: &mut Inspector, answered: &Answered) {
    prose(ui, muted("Deuz is a TypeScript library that calls the same models. It has no effect on Eigent."));
    blocks::topic(ui, answered, Topic::Warnings);
    call(ui, answered);
    if let Some(better) = answered.answer.deuz.route.better
        && Button::link(format!("Ask on {better}")).clicked(ui)
    {
        inspector.form.question.deuz_protocol = Some(better);
    }
    clamps(ui, answered);
    ui.add_space(space::PANEL);
    let halves = Topic::PROFILE.split_at(3);
    columns(ui, min_width::FACTS, |ui, column| {
        [halves.0, halves.1][column]
            .iter()
            .for_each(|&topic| blocks::topic(ui, answered, topic))
    });
    if !answered.unknown.is_empty() {
        ui.add_space(space::TIGHT);
        note(ui, Tone::Neutral, format!("Not known to Deuz: {}.", answered.unknown.join(", ")));
    }
    blocks::topic(ui, answered, Topic::Caveats);
    blocks::titled(ui, answered, Topic::Differences, "How Eigent differs");
}

/// The headline has its outcome already.
fn call(ui: &mut Ui, answered: &Answered) {
    section(ui, "What Deuz sends");
    for block in answered.section(Topic::Call).into_iter().flat_map(|section| &section.blocks) {
        match block {
            Block::Facts(facts) => {
                facts
                    .iter()
                    .filter(|fact| fact.name.id != "outcome")
                    .for_each(|fact| _ = prose(ui, fact.text()));
            }
            other => report_block(ui, other),
        }
    }
}

/// A badge marks those that this call meets, so the table needs no column for that.
fn clamps(ui: &mut Ui, answered: &Answered) {
    section(ui, "Every value that Deuz changes for this model");
    let left_out: &[_] =
        if ui.available_width() < max_width::GRID { &["triggered", "warning"] } else { &["triggered"] };
    for block in answered.section(Topic::Clamps).into_iter().flat_map(|section| &section.blocks) {
        match block {
            Block::Table(table) => {
                let shown = ui.scope(|ui| report_block(ui, &Block::Table(table.without(left_out))));
                tooltip_over(ui, shown.response.rect, "clamps", CLAMPS_EXPLAINED);
            }
            other => report_block(ui, other),
        }
    }
}
