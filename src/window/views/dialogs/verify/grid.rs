//! The grid of one deployment's answers in the Verify dialog, which tests the efforts that a model accepts.
//!
//! Each cell is a *probe*, which is one request. A probe's column is its transport (Chat Completions or
//! Responses), with or without tools. Its row is its `ProbeEffort`: one of Eigent's five real efforts, a
//! made-up one, or none at all. The probes that Eigent sends with the current entry are marked "in use".

use egui::{Align2, Color32, Rect, RichText, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use crate::base::report::Tone;
use crate::tools::verify::{Probe, ProbeColumn, ProbeEffort, ProbeVerdict, VerifyReport};
use crate::window::theme::{CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, SMALL, colors, column, space};
use crate::window::widgets::{caption, cell_of_width, elided, mono, muted, prose, row_of_height, strong};

/// The width of the effort's name at the start of each row.
const ROW_LABEL_WIDTH: f32 = column::BADGE;

/// The gap between cells, and between rows.
const CELL_GAP: f32 = space::CELLS;
/// What each column takes besides its cell, which is the gap rounded up.
const ROOM_PER_GAP: f32 = space::TIGHT;
/// The room that stays free beside the row labels and the cells.
const MARGIN: f32 = space::PANEL;
const TITLE_HEIGHT: f32 = space::PAGE;
/// From a cell's edge to its text. The titles are indented by as much, to stand above that text.
const TEXT_INSET: f32 = space::GROUP;

const HEADER_TOOLTIP: &str = "The API that was asked, and whether the request offered the model a tool";
const LEGEND: &str = "“in use” marks what Eigent sends with the entry as it is. \
    Accepted means only that the request wasn't rejected.";

pub fn show(ui: &mut Ui, report: &VerifyReport) {
    let columns = report.plan.columns();
    let room = ui.available_width() - ROW_LABEL_WIDTH - MARGIN;
    let cell_width = (room / columns.len() as f32 - ROOM_PER_GAP).floor().min(column::WIDE_FIELD);

    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(CELL_GAP);
        header_line(ui, &columns, cell_width, transport_title);
        header_line(ui, &columns, cell_width, tools_title);

        for effort in report.grid_rows() {
            row_of_height(ui, CONTROL_HEIGHT, |ui| {
                cell_of_width(ui, ROW_LABEL_WIDTH, |ui| row_label(ui, effort));
                for &column in &columns {
                    answer_cell(ui, report, Probe { column, effort }, cell_width);
                }
            });
        }
    });
    prose(ui, caption(LEGEND));
}

/// Draws one line of titles above the columns.
fn header_line(ui: &mut Ui, columns: &[ProbeColumn], cell_width: f32, title: fn(ProbeColumn) -> RichText) {
    row_of_height(ui, TITLE_HEIGHT, |ui| {
        ui.add_space(ROW_LABEL_WIDTH + TEXT_INSET);
        for &column in columns {
            cell_of_width(ui, cell_width, |ui| elided(ui, title(column)).on_hover_text(HEADER_TOOLTIP));
        }
    });
}

fn transport_title(column: ProbeColumn) -> RichText {
    strong(column.transport.label())
}

fn tools_title(column: ProbeColumn) -> RichText {
    caption(if column.tools { "with tools" } else { "no tools" })
}

fn row_label(ui: &mut Ui, effort: ProbeEffort) {
    let text = if effort.is_one_of_the_five() { mono(effort.as_str()) } else { muted(effort.as_str()) };
    let tooltip = match effort {
        ProbeEffort::Effort(_) => "The effort in the request",
        ProbeEffort::Nonsense => "A made-up effort. A deployment that accepts it may be ignoring the effort.",
        ProbeEffort::NoEffort => "A request without an effort",
    };
    ui.label(text).on_hover_text(tooltip);
}

/// What a cell shows.
struct CellContent {
    /// The answer in a word or two, such as "accepted".
    text: &'static str,
    tone: Tone,
    /// Whether Eigent sends this request with the entry as it is.
    is_in_use: bool,
}

fn answer_cell(ui: &mut Ui, report: &VerifyReport, probe: Probe, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    let Some(content) = cell_content(report, probe) else { return };
    paint_cell(ui, rect, &content);

    let mut accessible_name =
        format!("{} on {}: {}", probe.effort.as_str(), probe.column.label(), content.text);
    if content.is_in_use {
        accessible_name += ", in use";
    }
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &accessible_name));

    if let Some(answer) = report.findings.answer(probe) {
        let mut tooltip = answer.advice(&report.plan);
        if let Some(endpoint_message) = &answer.error_text {
            tooltip = tooltip + "\n" + endpoint_message;
        }
        response.on_hover_text(tooltip);
    }
}

/// Returns `None` for a cell that stays blank, because its probe has no real effort, has no answer, and isn't
/// in use.
fn cell_content(report: &VerifyReport, probe: Probe) -> Option<CellContent> {
    let is_in_use = report.probes_in_use.contains(&probe);
    let Some(verdict) = report.findings.verdict(probe) else {
        if !probe.effort.is_one_of_the_five() && !is_in_use {
            return None;
        }
        let text = if report.findings.has_ended { "not asked" } else { "…" };
        return Some(CellContent { text, tone: Tone::Neutral, is_in_use });
    };

    let tone = match verdict {
        // A deployment that accepts a made-up effort may be ignoring the real ones too.
        ProbeVerdict::Accepted if probe.effort == ProbeEffort::Nonsense => Tone::Warn,
        ProbeVerdict::Accepted => Tone::Good,
        // A rejection does harm only if Eigent sends that request.
        ProbeVerdict::Rejected if is_in_use => Tone::Bad,
        ProbeVerdict::Rejected => Tone::Neutral,
        ProbeVerdict::Inconclusive => Tone::Warn,
    };
    Some(CellContent { text: verdict.label(), tone, is_in_use })
}

/// Paints a cell. A neutral one is outlined, and the others are tinted.
fn paint_cell(ui: &Ui, rect: Rect, content: &CellContent) {
    let painter = ui.painter_at(rect);
    let is_neutral = content.tone == Tone::Neutral;
    let fill = if is_neutral { Color32::TRANSPARENT } else { content.tone.tint(ui) };
    let outline_width = if is_neutral { 1.0 } else { 0.0 };
    painter.rect(rect, CONTROL_RADIUS, fill, (outline_width, colors(ui).hairline), StrokeKind::Inside);

    let padding = vec2(TEXT_INSET, 0.0);
    let text_start = rect.left_center() + padding;
    painter.text(text_start, Align2::LEFT_CENTER, content.text, SMALL, content.tone.color(ui));
    if content.is_in_use {
        let text_end = rect.right_center() - padding;
        painter.text(text_end, Align2::RIGHT_CENTER, "in use", CAPTION, colors(ui).body);
    }
}
