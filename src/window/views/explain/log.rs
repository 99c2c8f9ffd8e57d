//! Shows a customer's log or other text on the Explain page, with buttons that step through its errors.
//!
//! A log can be of any length, so only the lines around the current one are drawn. The [`Viewpoint`] holds
//! the current line. Line numbers start at 1, and line indexes at 0.

use egui::text::LayoutJob;
use egui::{Align, ScrollArea, TextFormat, Ui, vec2};

use crate::base::report::Tone;
use crate::tools::explain::{Log, LogLine};
use crate::window::state::Viewpoint;
use crate::window::theme::{LEAST_LOG_HEIGHT, SMALL_MONO, TEXT_HEIGHT, colors, space};
use crate::window::views::actions::redraw;
use crate::window::widgets::{Button, Icon, caption, code, left_and_right, prose, row_of_height, small_mono};

/// How many lines are drawn on each side of the current one.
const CONTEXT_LINES: usize = 40;

pub fn show(ui: &mut Ui, log: &Log, viewpoint: &mut Viewpoint) {
    // The number of the line that a click on one of the buttons asks for.
    let mut destination = None;
    row_of_height(ui, TEXT_HEIGHT, |ui| header(ui, log, viewpoint.place.line, &mut destination));

    let height = (ui.available_height() - space::SECTION - space::GROUP).max(LEAST_LOG_HEIGHT);
    let scroll_area = ScrollArea::vertical()
        .id_salt("log")
        .auto_shrink(false)
        .animated(false)
        .max_height(height)
        .min_scrolled_height(height);
    code::read_only_box(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::HAIR;
        scroll_area.show(ui, |ui| nearby_lines(ui, log, *viewpoint, &mut destination));
    });
    viewpoint.needs_scrolling = false;

    if let Some(line_number) = destination {
        viewpoint.place.line = line_number;
        viewpoint.needs_scrolling = true;
        redraw(ui);
    }
}

/// Draws where in the log the current line is, and the buttons for the next and the previous error.
fn header(ui: &mut Ui, log: &Log, current_line: usize, destination: &mut Option<usize>) {
    let position = caption(position_text(log, current_line));
    left_and_right(ui, |ui| ui.label(position), |ui| error_buttons(ui, log, current_line, destination));
}

fn position_text(log: &Log, current_line: usize) -> String {
    let line_count = log.line_count();
    // A mention is a place in the log that tells of an error. Mentions are in the order of their lines.
    let errors = log.mentions();
    let error_count = errors.len();
    let errors_before = errors.partition_point(|error| error.line < current_line);
    let is_on_error = errors.get(errors_before).is_some_and(|error| error.line == current_line);

    if error_count == 0 {
        format!("Line {current_line} of {line_count}")
    } else if is_on_error {
        format!("Error {} of {error_count}, on line {current_line} of {line_count}", errors_before + 1)
    } else {
        format!("Line {current_line} of {line_count}. Errors: {error_count}")
    }
}

/// Draws the buttons from right to left, and sets `destination` if one is clicked.
fn error_buttons(ui: &mut Ui, log: &Log, current_line: usize, destination: &mut Option<usize>) {
    // The errors are in the order of their lines.
    let errors = log.mentions();
    let earlier_errors = &errors[..errors.partition_point(|error| error.line < current_line)];
    let later_errors = &errors[errors.partition_point(|error| error.line <= current_line)..];

    for (button, target) in [
        (Button::icon_only(Icon::ChevronDown, "Next error"), later_errors.first()),
        (Button::icon_only(Icon::ChevronUp, "Previous error"), earlier_errors.last()),
    ] {
        // A button that leads nowhere is greyed out among several errors, and left out otherwise.
        if target.is_none() && errors.len() <= 1 {
            continue;
        }
        let is_clicked = button.small().enabled(target.is_some()).clicked(ui);
        if is_clicked && destination.is_none() {
            *destination = target.map(|error| error.line);
        }
    }
}

/// Draws the lines around the viewpoint, between links that set `destination` to the first line beyond them.
fn nearby_lines(ui: &mut Ui, log: &Log, viewpoint: Viewpoint, destination: &mut Option<usize>) {
    let current_line = viewpoint.place.line;
    let start_index = current_line.saturating_sub(CONTEXT_LINES + 1);
    let end_index = (current_line + CONTEXT_LINES).min(log.line_count());
    let number_width = end_index.max(1).ilog10() as usize + 1;

    if start_index > 0 && Button::link("Earlier lines").clicked(ui) {
        // The index of the first drawn line is also the number of the line before it.
        *destination = Some(start_index);
    }
    for log_line in log.lines(start_index..end_index) {
        let row = ui.horizontal_top(|ui| numbered_line(ui, &log_line, number_width));
        if viewpoint.needs_scrolling && log_line.number == current_line {
            let with_margin = row.response.rect.expand2(vec2(0.0, TEXT_HEIGHT));
            ui.scroll_to_rect(with_margin, Some(Align::Min));
        }
    }
    if end_index < log.line_count() && Button::link("Later lines").clicked(ui) {
        *destination = Some(end_index + 1);
    }
}

/// Draws a line's number, padded to `number_width` characters, and its text with any error highlighted.
fn numbered_line(ui: &mut Ui, log_line: &LogLine, number_width: usize) {
    ui.label(small_mono(format!("{:>number_width$}", log_line.number)).weak());

    let text = &log_line.text;
    let error_span = log_line.highlight.clone().unwrap_or(0..0);
    let before_error = text.get(..error_span.start).unwrap_or_default();
    let after_error = text.get(error_span.end..).unwrap_or_default();
    let error = text.get(error_span).unwrap_or_default();

    let plain = TextFormat::simple(SMALL_MONO, colors(ui).body);
    let highlighted =
        TextFormat { color: colors(ui).strong, background: Tone::Bad.tint(ui), ..plain.clone() };
    let mut job = LayoutJob::default();
    // The middle argument is the space to leave before the text.
    job.append(before_error, 0.0, plain.clone());
    job.append(error, 0.0, highlighted);
    job.append(after_error, 0.0, plain);
    prose(ui, job);
}
