//! Draws the blocks of a report as widgets. `base::report` defines the blocks, and writes the same ones as
//! text or Markdown.

use egui::{CornerRadius, Rect, RichText, Ui, vec2};
use unicode_width::UnicodeWidthStr;

use super::code;
use super::labelled_rows::labelled_fact;
use super::layout::{cell_of_width, row_of_height, section_heading, tight_rows};
use super::notes::{badge, note};
use super::text::{body, caption, elided, muted, prose, small_mono, strong};
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Fact, Table, Tone};
use crate::window::theme::{CONTROL_HEIGHT, TEXT_HEIGHT, colors, column, max_width, space};

/// Shows one block, with any blocks inside it.
pub fn report_block(ui: &mut Ui, block: &Block) {
    match block {
        Block::Title(_, title) => {
            prose(ui, strong(title));
        }
        Block::Summary(lines) | Block::Lines(lines) | Block::List(lines) => {
            for text in lines {
                prose(ui, text);
            }
        }
        Block::Notes(notes) => {
            for report_note in notes {
                note(ui, report_note.tone, &report_note.text);
            }
        }
        Block::Facts(facts) => tight_rows(ui, |ui| {
            for report_fact in facts {
                show_fact(ui, report_fact);
            }
        }),
        Block::Table(table) => show_table(ui, table),
        Block::Code { lead, text, .. } => show_code(ui, lead.clone().unwrap_or_default(), text),
        Block::Json(name, value) => show_code(ui, name.label, &Shown::pretty_json(value)),
        Block::Verbatim(name, text) => show_code(ui, name.label, text),
        Block::Indented(inner) => report_block(ui, inner),
        Block::Section(title, blocks) => {
            section_heading(ui, title);
            for inner in blocks {
                report_block(ui, inner);
            }
        }
    }
}

fn show_code(ui: &mut Ui, label: impl Show, text: &Shown) {
    tight_rows(ui, |ui| {
        ui.label(caption(label));
        code::block(ui, text);
    });
}

/// Shows a fact after its label. A short neutral value, such as "unknown", is drawn as a badge.
fn show_fact(ui: &mut Ui, report_fact: &Fact) {
    const MAX_BADGE_BYTES: usize = 23;

    let text = report_fact.text();
    let is_badge = report_fact.tone == Tone::Neutral && text.len() <= MAX_BADGE_BYTES;
    // A claimed value is one that the user has stated and that nobody has checked.
    let text_tone = if report_fact.is_claimed { Tone::Accent } else { report_fact.tone };
    labelled_fact(ui, report_fact.name.label, |ui| {
        if is_badge {
            badge(ui, Tone::Neutral, &text);
        } else {
            prose(ui, body(&text).color(text_tone.color(ui)));
        }
    });
}

/// Shows a table. Its marked rows, which are those that apply to the call being inspected, get a tint and a
/// badge.
fn show_table(ui: &mut Ui, table: &Table) {
    let table_width = ui.available_width().min(max_width::TABLE);
    // Room is left at the right for the badge of a marked row.
    let widths = column_widths(table, table_width - column::BADGE);

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row_of_height(ui, TEXT_HEIGHT + space::HAIR, |ui| {
            show_cells(ui, &widths, table.columns.iter().map(caption))
        });

        for (index, row) in table.rows.iter().enumerate() {
            let is_marked = table.marked_rows.contains(&index);
            let rect = Rect::from_min_size(ui.cursor().min, vec2(table_width, CONTROL_HEIGHT));
            ui.painter().hline(rect.x_range(), rect.top(), (1.0, colors(ui).hairline));
            if is_marked {
                ui.painter().rect_filled(rect, CornerRadius::ZERO, Tone::Warn.tint(ui));
            }

            row_of_height(ui, rect.height(), |ui| {
                let texts = row.iter().enumerate().map(|(column, text)| styled_cell(column, text));
                show_cells(ui, &widths, texts);
                if is_marked {
                    badge(ui, Tone::Warn, "this call");
                }
            });
        }
    });
}

/// Shares `total_width` among the columns, in proportion to the longest text in each.
fn column_widths(table: &Table, total_width: f32) -> Vec<f32> {
    const PADDING_CHARS: usize = 3;

    let mut char_counts = Vec::new();
    for (column, title) in table.columns.iter().enumerate() {
        let longest = table.rows.iter().map(|row| row[column].width()).fold(title.width(), usize::max);
        char_counts.push(longest + PADDING_CHARS);
    }

    let total_chars: usize = char_counts.iter().sum();
    let width_per_char = total_width / total_chars as f32;
    char_counts.into_iter().map(|chars| chars as f32 * width_per_char).collect()
}

/// The first columns are drawn as code and the others as prose. That suits the table of the settings that the
/// Deuz library changes in a call, which starts with Setting, From and To.
fn styled_cell(column: usize, text: &Shown) -> RichText {
    const CODE_COLUMNS: usize = 3;

    if column < CODE_COLUMNS { small_mono(text) } else { muted(text) }
}

/// Fills one row. Each of `widths` includes the gap after its cell.
fn show_cells(ui: &mut Ui, widths: &[f32], texts: impl Iterator<Item = RichText>) {
    ui.add_space(space::GROUP);
    for (width, text) in widths.iter().zip(texts) {
        cell_of_width(ui, width - space::GROUP, |ui| elided(ui, text));
    }
}
