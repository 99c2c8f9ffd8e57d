//! The blocks of a report.

use egui::{RichText, Ui};
use unicode_width::UnicodeWidthStr;

use super::text::{body, caption, elided, muted, prose, small_mono, strong};
use super::{badge, cell, code, fact, line, note, section, tight};
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Table, Tone};
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, colors, column, max_width, space};

pub fn report_block(ui: &mut Ui, block: &Block) {
    match block {
        Block::Title(_, title) => _ = prose(ui, strong(title)),
        Block::Summary(lines) | Block::Lines(lines) | Block::List(lines) => {
            lines.iter().for_each(|line| _ = prose(ui, line))
        }
        Block::Notes(notes) => notes.iter().for_each(|one| note(ui, one.tone, &one.text)),
        Block::Facts(facts) => tight(ui, |ui| facts.iter().for_each(|one| show_fact(ui, one))),
        Block::Table(rows) => table(ui, rows),
        Block::Code { lead, text, .. } => labelled_code(ui, lead.as_deref().unwrap_or_default(), text),
        Block::Json(name, value) => labelled_code(ui, name.label, &Shown::pretty_json(value)),
        Block::Verbatim(name, text) => labelled_code(ui, name.label, text),
        Block::Indented(inner) => report_block(ui, inner),
        Block::Section(title, blocks) => {
            section(ui, title);
            blocks.iter().for_each(|block| report_block(ui, block));
        }
    }
}

fn labelled_code(ui: &mut Ui, label: &str, text: &Shown) {
    tight(ui, |ui| {
        ui.label(caption(label));
        code::block(ui, text);
    });
}

fn show_fact(ui: &mut Ui, one: &Fact) {
    let (text, color) = (one.text(), if one.is_claimed { Tone::Accent } else { one.tone }.color(ui));
    fact(ui, one.name.label, |ui| match one.tone {
        Tone::Neutral if text.len() < 24 => badge(ui, Tone::Neutral, &text),
        _ => prose(ui, body(&text).color(color)),
    });
}

fn table(ui: &mut Ui, Table { columns, rows, marked, .. }: &Table) {
    let whole = ui.available_width().min(max_width::TABLE);
    let longest =
        |at: usize| rows.iter().map(|row| row[at].width()).fold(columns[at].width(), usize::max) + 3;
    let per_char = (whole - column::BADGE) / (0..columns.len()).map(longest).sum::<usize>() as f32;
    let cells = |ui: &mut Ui, texts: &mut dyn Iterator<Item = RichText>| {
        ui.add_space(space::GROUP);
        for (at, text) in texts.enumerate() {
            cell(ui, longest(at) as f32 * per_char - space::GROUP, |ui| elided(ui, text));
        }
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        line(ui, TEXT_HEIGHT + space::HAIR, |ui| cells(ui, &mut columns.iter().map(caption)));
        for (index, row) in rows.iter().enumerate() {
            let rect = egui::Rect::from_min_size(ui.cursor().min, egui::vec2(whole, CONTROL_HEIGHT));
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors(ui).hairline));
            if marked.contains(&index) {
                ui.painter().rect_filled(rect, 0, Tone::Warn.tint(ui));
            }
            line(ui, rect.height(), |ui| {
                let styled = |(at, text)| if at < 3 { small_mono(text) } else { muted(text) };
                cells(ui, &mut row.iter().enumerate().map(styled));
                if marked.contains(&index) {
                    badge(ui, Tone::Warn, "this call");
                }
            });
        }
    });
}
