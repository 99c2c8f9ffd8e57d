//! The parts that an answer's sections are made of.

use egui::{RichText, Ui};

use crate::base::redact::Shown;
use crate::tools::inspect::{self, Block, Fact, Name, Note, TableRow, Topic};
use crate::window::state::Answered;
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, Tone, colors, column, max_width, space};
use crate::window::widgets::{
    badge, caption, cell, code, elided, fact, line, muted, note, prose, section, small_mono, tight,
};

/// Draws nothing if the answer has nothing to say on the topic.
pub fn topic(ui: &mut Ui, answered: &Answered, topic: Topic) {
    if answered.section(topic).is_some() {
        section(ui, topic.name().label);
        untitled(ui, answered, topic, |_| true);
    }
}

pub fn untitled(ui: &mut Ui, answered: &Answered, topic: Topic, is_wanted: impl Fn(&Block) -> bool) {
    let blocks = answered.section(topic).into_iter().flat_map(|section| &section.blocks);
    for block in blocks.filter(|block| is_wanted(block)) {
        match block {
            Block::Notes(notes) => notes.iter().for_each(|one| show_note(ui, one)),
            Block::Facts(facts) => tight(ui, |ui| facts.iter().for_each(|one| show_fact(ui, one))),
            Block::Table { columns, rows } => table(ui, columns, rows),
            Block::Json(name, value) => labelled_code(ui, name, &Shown::pretty_json(value)),
            Block::Verbatim(name, text) => labelled_code(ui, name, text),
        }
    }
}

fn labelled_code(ui: &mut Ui, name: &Name, text: &str) {
    tight(ui, |ui| {
        ui.label(caption(name.label));
        code::block(ui, text);
    });
}

fn show_note(ui: &mut Ui, one: &Note) {
    let tone = match one.tone {
        inspect::Tone::Yes => Tone::Good,
        inspect::Tone::No => Tone::Bad,
        inspect::Tone::Warning => Tone::Warn,
        inspect::Tone::Plain | inspect::Tone::Unknown | inspect::Tone::Link => Tone::Neutral,
    };
    note(ui, tone, &one.text);
}

fn show_fact(ui: &mut Ui, one: &Fact) {
    let (text, colors) = (one.text(), colors(ui));
    let color = match one.tone {
        _ if one.is_claimed => colors.accent,
        inspect::Tone::Yes => colors.good,
        inspect::Tone::No => colors.bad,
        inspect::Tone::Warning => colors.warn,
        inspect::Tone::Unknown => colors.muted,
        inspect::Tone::Plain | inspect::Tone::Link => colors.body,
    };
    fact(ui, one.name.label, |ui| match one.tone {
        inspect::Tone::Unknown if text.len() < 24 => badge(ui, Tone::Neutral, &text),
        _ => prose(ui, RichText::new(&*text).color(color)),
    });
}

fn table(ui: &mut Ui, columns: &[Name], rows: &[TableRow]) {
    let whole = ui.available_width().min(max_width::TABLE);
    let longest =
        |at: usize| rows.iter().map(|row| row.cells[at].len()).fold(columns[at].label.len(), usize::max) + 3;
    let per_char = (whole - column::BADGE) / (0..columns.len()).map(longest).sum::<usize>() as f32;
    let cells = |ui: &mut Ui, texts: &mut dyn Iterator<Item = RichText>| {
        ui.add_space(space::GROUP);
        for (at, text) in texts.enumerate() {
            cell(ui, longest(at) as f32 * per_char - space::GROUP, |ui| elided(ui, text));
        }
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        line(ui, TEXT_HEIGHT + space::HAIR, |ui| {
            cells(ui, &mut columns.iter().map(|name| caption(name.label)))
        });
        for row in rows {
            let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(whole, CONTROL_HEIGHT));
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors(ui).hairline));
            if row.is_marked {
                ui.painter().rect_filled(rect, 0, Tone::Warn.tint(ui));
            }
            line(ui, rect.height(), |ui| {
                let styled = |(at, text)| if at < 3 { small_mono(text) } else { muted(text) };
                cells(ui, &mut row.cells.iter().enumerate().map(styled));
                if row.is_marked {
                    badge(ui, Tone::Warn, "this call");
                }
            });
        }
    });
}
