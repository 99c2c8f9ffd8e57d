//! The details of the answer on the Inspect page's Deuz tab: what Deuz sends for the call, and what it knows
//! about the model. Deuz is a TypeScript library that calls the same models as Eigent, and "the call" is the
//! request that the user has described in the page's form.
//!
//! The answer arrives as one section for each [`Topic`], made of blocks such as facts and tables. This file
//! puts them in order, and leaves out what the page already says elsewhere.

use egui::Ui;

use crate::base::report::{Block, Tone};
use crate::tools::inspect::Topic;
use crate::window::state::{Inspector, WordedAnswer};
use crate::window::theme::{max_width, min_width, space};
use crate::window::views::blocks;
use crate::window::widgets::{
    Button, columns_or_stacked, muted, note, prose, report_block, section_heading, tooltip_over,
};

const CLAMPS_EXPLAINED: &str = "If a call sets Setting to the value under From, Deuz sends what is under To. \
    Warning is the kind of warning that the call returns, and When says whether that depends on thinking \
    being on.";

/// How many of the topics about the model go in the left column. The rest go in the right one.
const TOPICS_AT_LEFT: usize = 3;

pub fn show(ui: &mut Ui, inspector: &mut Inspector, worded_answer: &WordedAnswer) {
    prose(ui, muted("Deuz is a TypeScript library that calls the same models. It has no effect on Eigent."));
    blocks::show_topic(ui, worded_answer, Topic::Warnings);
    call_section(ui, worded_answer);

    // On another of the provider's APIs, Deuz may know more about this model or take its tools.
    if let Some(better_protocol) = worded_answer.answer.deuz.route.better_protocol
        && Button::link(format!("Ask on {better_protocol}")).clicked(ui)
    {
        inspector.form.question.deuz_protocol = Some(better_protocol);
    }

    clamps_section(ui, worded_answer);
    ui.add_space(space::PANEL);
    model_sections(ui, worded_answer);
    blocks::show_topic(ui, worded_answer, Topic::Caveats);
    blocks::show_topic_titled(ui, worded_answer, Topic::Differences, "How Eigent differs");
}

/// Shows what Deuz sends, without the call's outcome, which the headline has already.
fn call_section(ui: &mut Ui, worded_answer: &WordedAnswer) {
    section_heading(ui, "What Deuz sends");
    let Some(call) = worded_answer.section(Topic::Call) else { return };
    for block in &call.blocks {
        let Block::Facts(facts) = block else {
            report_block(ui, block);
            continue;
        };
        for fact in facts.iter().filter(|fact| fact.name.id != "outcome") {
            prose(ui, fact.text());
        }
    }
}

/// Shows the table of clamps, which are the values that Deuz replaces with others.
fn clamps_section(ui: &mut Ui, worded_answer: &WordedAnswer) {
    section_heading(ui, "Every value that Deuz changes for this model");
    let Some(clamps) = worded_answer.section(Topic::Clamps) else { return };

    // A badge marks the clamps that this call triggers, so the table needs no column for that.
    let is_narrow = ui.available_width() < max_width::GRID;
    let hidden_columns: &[&str] = if is_narrow { &["triggered", "warning"] } else { &["triggered"] };
    for block in &clamps.blocks {
        if let Block::Table(table) = block {
            let trimmed = Block::Table(table.without_columns(hidden_columns));
            let table_rect = ui.scope(|ui| report_block(ui, &trimmed)).response.rect;
            tooltip_over(ui, table_rect, "clamps", CLAMPS_EXPLAINED);
        } else {
            report_block(ui, block);
        }
    }
}

/// Shows what Deuz knows about the model whatever the call, and then names what it doesn't know.
fn model_sections(ui: &mut Ui, worded_answer: &WordedAnswer) {
    let (left_topics, right_topics) = Topic::PROFILE.split_at(TOPICS_AT_LEFT);
    columns_or_stacked(ui, min_width::FACTS, |ui, column_index| {
        let topics = if column_index == 0 { left_topics } else { right_topics };
        for &topic in topics {
            blocks::show_topic(ui, worded_answer, topic);
        }
    });

    if !worded_answer.unknown.is_empty() {
        ui.add_space(space::TIGHT);
        note(ui, Tone::Neutral, format!("Not known to Deuz: {}.", worded_answer.unknown.join(", ")));
    }
}
