//! A log of any length, a page at a time, opened at its error.

use egui::text::LayoutJob;
use egui::{Align, ScrollArea, TextFormat, Ui};

use crate::base::report::Tone;
use crate::tools::explain::{Log, LogLine};
use crate::window::state::Viewpoint;
use crate::window::theme::{LEAST_LOG_HEIGHT, SMALL_MONO, TEXT_HEIGHT, colors, space};
use crate::window::views::actions::redraw;
use crate::window::widgets::{Button, Icon, caption, code, line, prose, sides, small_mono};

/// Lines on each side of the one in view.
const REACH: usize = 40;

pub fn show(ui: &mut Ui, log: &Log, viewpoint: &mut Viewpoint) {
    let at = viewpoint.place.line;
    let shown = at.saturating_sub(REACH + 1)..(at + REACH).min(log.line_count());
    let mut moved = None;
    line(ui, TEXT_HEIGHT, |ui| moved = stepping(ui, log, at));
    let is_new = std::mem::take(&mut viewpoint.is_new);
    let height = (ui.available_height() - space::SECTION - space::GROUP).max(LEAST_LOG_HEIGHT);
    code::well(ui, |ui| {
        ui.spacing_mut().item_spacing.y = space::HAIR;
        let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).animated(false);
        area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
            if shown.start > 0 && Button::link("Earlier lines").clicked(ui) {
                moved = Some(shown.start);
            }
            for one in log.lines(shown.clone()) {
                let rect = ui
                    .horizontal_top(|ui| row(ui, &one, shown.end.max(1).ilog10() as usize + 1))
                    .response
                    .rect;
                if is_new && one.number == at {
                    ui.scroll_to_rect(rect.expand2(egui::vec2(0.0, TEXT_HEIGHT)), Some(Align::Min));
                }
            }
            if shown.end < log.line_count() && Button::link("Later lines").clicked(ui) {
                moved = Some(shown.end + 1);
            }
        });
    });
    if let Some(line) = moved {
        (viewpoint.place.line, viewpoint.is_new) = (line, true);
        redraw(ui);
    }
}

/// Returns the line of the error to go to.
fn stepping(ui: &mut Ui, log: &Log, at: usize) -> Option<usize> {
    let mentions = log.mentions();
    let (before, through) =
        (mentions.partition_point(|m| m.line < at), mentions.partition_point(|m| m.line <= at));
    let tally = match mentions.len() {
        0 => format!("Line {at} of {}", log.line_count()),
        total if before < through => {
            format!("Error {} of {total}, on line {at} of {}", before + 1, log.line_count())
        }
        total => format!("Line {at} of {}. Errors: {total}", log.line_count()),
    };
    let mut moved = None;
    let steps = |ui: &mut Ui| {
        let previous = before.checked_sub(1).map(|index| &mentions[index]);
        for (icon, label, to) in [
            (Icon::ChevronDown, "Next error", mentions.get(through)),
            (Icon::ChevronUp, "Previous error", previous),
        ] {
            if mentions.len() > 1 || to.is_some() {
                let is_clicked = Button::icon_only(icon, label).small().enabled(to.is_some()).clicked(ui);
                moved = moved.or(to.filter(|_| is_clicked).map(|mention| mention.line));
            }
        }
    };
    sides(ui, |ui| ui.label(caption(tally)), steps);
    moved
}

fn row(ui: &mut Ui, one: &LogLine, digits: usize) {
    ui.label(small_mono(format!("{:>digits$}", one.number)).weak());
    let (colors, mut job) = (colors(ui), LayoutJob::default());
    let marked = one.highlight.clone().unwrap_or(0..0);
    let plain = TextFormat::simple(SMALL_MONO, colors.body);
    let strong = TextFormat { color: colors.strong, background: Tone::Bad.tint(ui), ..plain.clone() };
    for (span, format) in
        [(0..marked.start, &plain), (marked.clone(), &strong), (marked.end..one.text.len(), &plain)]
    {
        job.append(one.text.get(span).unwrap_or_default(), 0.0, format.clone());
    }
    prose(ui, job);
}
