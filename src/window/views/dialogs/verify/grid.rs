//! One deployment's answers, beside what its entry claims.

use egui::{Role, Sense, Ui, WidgetInfo, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::verify::{Level, Probe, ProbeVerdict, VerifyReport};

use crate::window::theme::{CAPTION, CONTROL_HEIGHT, CONTROL_RADIUS, SMALL, colors, column, space};
use crate::window::widgets::{caption, cell, elided, line, mono, muted, prose, strong};

pub fn show(ui: &mut Ui, report: &VerifyReport) {
    let columns = report.plan.columns();
    let width = ((ui.available_width() - column::BADGE - space::PANEL) / columns.len() as f32 - space::TIGHT)
        .floor()
        .min(column::WIDE_FIELD);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(space::CELLS);
        for is_first in [true, false] {
            line(ui, space::PAGE, |ui| {
                ui.add_space(column::BADGE + space::GROUP);
                for column in &columns {
                    let tools = if column.tools { "with tools" } else { "no tools" };
                    cell(ui, width, |ui| {
                        elided(ui, if is_first { strong(column.transport.label()) } else { caption(tools) })
                            .on_hover_text(
                                "The API that was asked, and whether the request offered the model a tool",
                            )
                    });
                }
            });
        }
        for level in report.levels() {
            line(ui, CONTROL_HEIGHT, |ui| {
                cell(ui, column::BADGE, |ui| {
                    let tooltip = match level {
                        Level::Nonsense => {
                            "A made-up effort. A deployment that accepts it may be ignoring the effort."
                        }
                        Level::NoEffort => "A request without an effort",
                        _ => "The effort in the request",
                    };
                    ui.label(if level.is_effort() { mono(level.as_str()) } else { muted(level.as_str()) })
                        .on_hover_text(tooltip)
                });
                columns
                    .iter()
                    .for_each(|&column| answer_cell(ui, report, Probe { column, level }, width));
            });
        }
    });
    prose(
        ui,
        caption(
            "“in use” marks what Eigent sends with the entry as it is. Accepted means only that the request wasn't rejected.",
        ),
    );
}

fn answer_cell(ui: &mut Ui, report: &VerifyReport, probe: Probe, width: f32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::hover());
    let (verdict, is_claimed) = (report.findings.verdict(probe), report.claims.contains(&probe));
    let tone = match (verdict, probe.level) {
        (None, Level::Nonsense | Level::NoEffort) if !is_claimed => return,
        (Some(ProbeVerdict::Accepted), Level::Nonsense) | (Some(ProbeVerdict::Inconclusive), _) => Tone::Warn,
        (Some(ProbeVerdict::Accepted), _) => Tone::Good,
        (Some(ProbeVerdict::Refused), _) if is_claimed => Tone::Bad,
        _ => Tone::Neutral,
    };
    let word = verdict.map_or(if report.findings.has_ended { "not asked" } else { "…" }, ProbeVerdict::label);
    let (fill, outline) =
        if tone == Tone::Neutral { (egui::Color32::TRANSPARENT, 1.0) } else { (tone.tint(ui), 0.0) };
    let (painter, padding) = (ui.painter_at(rect), vec2(space::GROUP, 0.0));
    painter.rect(rect, CONTROL_RADIUS, fill, (outline, colors(ui).hairline), egui::StrokeKind::Inside);
    painter.text(rect.left_center() + padding, egui::Align2::LEFT_CENTER, word, SMALL, tone.color(ui));
    if is_claimed {
        painter.text(
            rect.right_center() - padding,
            egui::Align2::RIGHT_CENTER,
            "in use",
            CAPTION,
            colors(ui).body,
        );
    }
    let name = format!(
        "{} on {}: {word}{}",
        probe.level.as_str(),
        probe.column.label(),
        if is_claimed { ", in use" } else { "" }
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    if let Some(answer) = report.findings.answer(probe) {
        response.on_hover_text(Shown::join(
            [answer.advice(&report.plan)].into_iter().chain(answer.words.clone()),
            "\n",
        ));
    }
}
