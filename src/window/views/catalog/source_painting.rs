//! Paints what the JSON tab adds to egui's text editor: the gutter at its left, and the matches of a search.
//!
//! The editor holds an [`Excerpt`], which is all of a small file or one part of a large one. `excerpt.shown`
//! is its text, and `offset_in_shown` converts a byte offset in the file to one in that text.
//!
//! A *line* of the text wraps onto one or more *rows* on the screen. If line 12 takes three rows and is in
//! the selected entry, the gutter has "12" beside the first row, and a bar beside all three.

use std::ops::Range;

use egui::text::CCursor;
use egui::text_edit::TextEditOutput;
use egui::{Align2, Color32, FontId, Rangef, Rect, Stroke, StrokeKind, Ui, pos2};

use crate::base::report::Tone;
use crate::window::state::open::excerpt::Excerpt;
use crate::window::state::{Scene, Session, SourceView};
use crate::window::theme::{char_width, colors, space, stroke, text_size};
use crate::window::widgets::code::Underline;

/// The gutter's width comes from an estimate of the last line's number, which takes lines to be this short.
const ASSUMED_BYTES_PER_LINE: usize = 8;
const MIN_GUTTER_DIGITS: u32 = 3;
const MAX_GUTTER_DIGITS: u32 = 9;
const LINE_NUMBER_OPACITY: f32 = 0.8;

/// How many matches on each side of the current one are painted.
const NEARBY_MATCHES: usize = 60;
const MATCH_OPACITY: f32 = 0.22;

/// Paints the line numbers, in colour where a problem starts, and a bar along the selected entry.
pub fn paint_gutter(
    ui: &Ui,
    scene: &Scene,
    excerpt: &Excerpt,
    underlines: &[Underline],
    output: &TextEditOutput,
) {
    let text_left = output.galley_pos.x;
    let entry_span = selected_entry_span(scene, excerpt);
    for row in gutter_rows(excerpt, output) {
        let is_visible = ui.clip_rect().y_range().intersects(row.rect.y_range());
        if !is_visible {
            continue;
        }
        if let Some(line_number) = row.line_number {
            let color = line_number_color(ui, underlines, &row.line_span);
            paint_line_number(ui, text_left, row.rect, line_number, color);
        }
        if entry_span.as_ref().is_some_and(|span| overlaps(span, &row.line_span)) {
            paint_entry_bar(ui, text_left, row.rect);
        }
    }
}

/// What the gutter needs to know of one row.
struct GutterRow {
    /// Where the row is on the screen.
    rect: Rect,
    /// Only the first row of a line has a number.
    line_number: Option<usize>,
    /// The bytes of the excerpt's text that the row's whole line covers, with its line break.
    line_span: Range<usize>,
}

/// Pairs each row of the galley, which is the text as egui has laid it out, with its line of the excerpt.
fn gutter_rows(excerpt: &Excerpt, output: &TextEditOutput) -> impl Iterator<Item = GutterRow> {
    let mut lines = excerpt.shown.split('\n');
    let mut next_line_number = excerpt.first_line;
    let mut line_span = 0..0;
    let mut starts_line = true;

    output.galley.rows.iter().map(move |row| {
        let mut line_number = None;
        if starts_line {
            line_number = Some(next_line_number);
            next_line_number += 1;
            line_span = match lines.next() {
                Some(line_text) => line_span.end..line_span.end + line_text.len() + 1,
                // The galley has more lines than the excerpt in the frame in which the user adds one.
                None => 0..0,
            };
        }
        starts_line = row.ends_with_newline;

        let rect = row.rect().translate(output.galley_pos.to_vec2());
        GutterRow { rect, line_number, line_span: line_span.clone() }
    })
}

/// The colour of a problem that starts on the line, with errors before warnings, or grey if there is none.
fn line_number_color(ui: &Ui, underlines: &[Underline], line_span: &Range<usize>) -> Color32 {
    let worst_tone = underlines
        .iter()
        .filter(|underline| line_span.contains(&underline.span.start))
        .map(|underline| underline.tone)
        .max_by_key(|tone| *tone == Tone::Bad);
    match worst_tone {
        Some(tone) => tone.color(ui),
        None => colors(ui).muted.gamma_multiply(LINE_NUMBER_OPACITY),
    }
}

fn paint_line_number(ui: &Ui, text_left: f32, row_rect: Rect, line_number: usize, color: Color32) {
    let corner = pos2(text_left - space::PAGE, row_rect.top() + stroke::RING);
    let font = FontId::monospace(text_size::CAPTION);
    ui.painter().text(corner, Align2::RIGHT_TOP, line_number, font, color);
}

/// Paints one row's piece of the bar along the selected entry.
fn paint_entry_bar(ui: &Ui, text_left: f32, row_rect: Rect) {
    let bar_x = Rangef::point(text_left - space::GROUP).expand(stroke::BAR / 2.0);
    let bar = Rect::from_x_y_ranges(bar_x, row_rect.y_range());
    ui.painter().rect_filled(bar, 0, colors(ui).accent);
}

/// The selected entry's bytes in the excerpt's text. `None` unless the file is a catalog whose JSON can be
/// read.
fn selected_entry_span(scene: &Scene, excerpt: &Excerpt) -> Option<Range<usize>> {
    let document = &scene.session.document;
    if !document.is_catalog() || document.is_broken() {
        return None;
    }
    let entry = scene.selected_written_entry()?;
    Some(excerpt.offset_in_shown(entry.span.start)..excerpt.offset_in_shown(entry.span.end))
}

fn overlaps(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

/// The margin that the editor has to leave at its left for [`paint_gutter`].
pub fn gutter_width(excerpt: &Excerpt) -> f32 {
    let last_line = excerpt.first_line + excerpt.shown.len() / ASSUMED_BYTES_PER_LINE;
    let digits = (last_line.ilog10() + 1).clamp(MIN_GUTTER_DIGITS, MAX_GUTTER_DIGITS);
    char_width::SMALL_CODE * digits as f32 + space::SECTION
}

/// Tints the matches near the current match, and outlines the current match.
pub fn paint_matches(
    ui: &Ui,
    session: &Session,
    view: &SourceView,
    excerpt: &Excerpt,
    output: &TextEditOutput,
) {
    // Each match is a range of bytes in the file, and `current` is an index into them.
    let matches = view.matches(session);
    let Some(current) = view.current_match(session) else { return };
    let accent = colors(ui).accent;
    let tint = accent.gamma_multiply(MATCH_OPACITY);

    let first_nearby = current.saturating_sub(NEARBY_MATCHES);
    for (index, span) in matches.iter().enumerate().skip(first_nearby).take(2 * NEARBY_MATCHES) {
        if !excerpt.range.contains(&span.start) {
            continue;
        }
        let start = caret_rect(output, cursor_at(excerpt, span.start));
        let end = caret_rect(output, cursor_at(excerpt, span.end));
        let outline = if index == current { Stroke::new(stroke::RING, accent) } else { Stroke::NONE };
        for rect in rects_between(start, end, output) {
            ui.painter().rect(rect, space::HAIR, tint, outline, StrokeKind::Outside);
        }
    }
}

/// The area of the text between two carets, as one rectangle for each row that it is on.
fn rects_between(start: Rect, end: Rect, output: &TextEditOutput) -> Vec<Rect> {
    let is_on_one_row = start.top() == end.top();
    if is_on_one_row {
        return vec![start.union(end)];
    }

    let mut rects = Vec::new();
    for row in &output.galley.rows {
        let mut rect = row.rect().translate(output.galley_pos.to_vec2());
        let middle = rect.center().y;
        if middle < start.top() || middle > end.bottom() {
            continue;
        }
        if start.y_range().contains(middle) {
            rect.set_left(start.left());
        }
        if end.y_range().contains(middle) {
            rect.set_right(end.right());
        }
        rects.push(rect);
    }
    rects
}

/// The editor's position for a byte offset in the file.
pub fn cursor_at(excerpt: &Excerpt, file_offset: usize) -> CCursor {
    let text_before = &excerpt.shown[..excerpt.offset_in_shown(file_offset)];
    CCursor::new(text_before.chars().count())
}

/// Where on the screen a caret at this position would be.
pub fn caret_rect(output: &TextEditOutput, cursor: CCursor) -> Rect {
    output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2())
}
