//! The Resume impact tab: the verdict, then each entry with its causes.

use egui::{Margin, Ui};

use super::flags;
use crate::app::{Action, App, Change, Selected, Session};
use crate::eigent::resume::Verdict;
use crate::gui::Actions;
use crate::gui::theme::{ROW_HEIGHT, Tone};
use crate::gui::widgets::{
    Button, Icon, List, badge, elided, empty_state, icon, line, muted, safe, sides, strong,
};
use crate::impact::{self, ChangeKind};

pub fn show(ui: &mut Ui, app: &App, out: &Actions) {
    let session = &app.session;
    let impact = &session.impact;
    let is_refused = session.checked.report.is_refused() && session.document.is_catalog();
    if impact.changes.is_empty() && !is_refused {
        let sentence = format!(
            "Compared with the baseline ({}), every interrupted Run can still resume.",
            session.baseline.label
        );
        return empty_state(ui, Icon::CircleCheck, "No digest changes", &sentence, |_| {});
    }
    let runs = app.runs();
    let (tone, headline) = match &runs {
        _ if is_refused => (
            Tone::Bad,
            "Eigent refuses this file, so no Run can resume. What follows is provisional.".to_owned(),
        ),
        Some(runs) if runs.stranded > 0 => (Tone::Bad, runs.headline()),
        Some(runs) => (if impact.flagged > 0 { Tone::Warn } else { Tone::Good }, runs.headline()),
        None => (if impact.flagged > 0 { Tone::Bad } else { Tone::Good }, impact.headline()),
    };
    verdict(ui, tone, &headline, |ui| {
        if let Some([before, after]) = impact.moved_revision() {
            out.button(ui, Button::link("Revert").name("Revert the top-level revision"), || {
                Change::RevertRevision
            });
            ui.set_max_width(ui.available_width());
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() * 0.45);
                elided(ui, flags::before_after(ui, "revision", before, after));
            });
        }
    });
    let response = List::new("Changed entries", impact.changes.len())
        .show(ui, |ui, index| row(ui, session, &impact.changes[index], out));
    if let Some(index) = response.activated {
        let scope = &impact.changes[index].entry().scope;
        out.push(Action::Select(
            session
                .document
                .find(scope)
                .map_or(Selected::Removed(scope.clone()), |slot| Selected::Entry(slot.id)),
        ));
    }
}

/// The first line of a tab.
pub fn verdict(ui: &mut Ui, tone: Tone, headline: &str, right: impl FnOnce(&mut Ui)) {
    let left = |ui: &mut Ui| {
        icon(ui, tone.icon(), tone.color(ui));
        elided(ui, strong(headline));
    };
    egui::Frame::new()
        .inner_margin(Margin::symmetric(12, 2))
        .show(ui, |ui| line(ui, ROW_HEIGHT, |ui| sides(ui, left, right)));
}

fn row(ui: &mut Ui, session: &Session, change: &impact::Change, out: &Actions) -> String {
    let name = safe(&change.entry().scope.to_string());
    // An addition matters only if the model already ran, so it is a weaker note.
    let (tone, word) = match (change.kind(), change.verdict()) {
        (ChangeKind::Added, Verdict::Blocked) => (Tone::Neutral, "added, may block"),
        (ChangeKind::Added, _) => (Tone::Good, "added, resumes"),
        (ChangeKind::Changed, _) => (Tone::Bad, "changed, blocked"),
        (ChangeKind::Removed, _) => (Tone::Bad, "removed, blocked"),
    };
    let causes = session.impact.causes(change);
    let left = |ui: &mut Ui| {
        let start = ui.cursor().left();
        let width = (ui.available_width() * 0.2).clamp(140.0, 260.0);
        ui.add_space(22.0);
        ui.scope(|ui| {
            ui.set_max_width(width);
            elided(ui, egui::RichText::new(&name).strong());
        });
        ui.add_space((start + width + 30.0 - ui.cursor().left()).max(0.0));
        badge(ui, tone, word);
        ui.add_space((start + width + 144.0 - ui.cursor().left()).max(0.0));
        if change.is_cosmetic() {
            badge(ui, Tone::Warn, "no change in behaviour");
        }
        let mut all = egui::text::LayoutJob::default();
        for cause in &causes {
            let one = flags::cause(ui, cause);
            for (index, section) in one.sections.iter().enumerate() {
                let gap = if index == 0 && !all.is_empty() { 20.0 } else { 0.0 };
                all.append(
                    &one.text[section.byte_range.start.0..section.byte_range.end.0],
                    gap,
                    section.format.clone(),
                );
            }
        }
        if causes.is_empty() {
            elided(ui, muted(change.note()))
        } else {
            elided(ui, all)
        };
    };
    sides(ui, left, |ui| {
        if change.kind() != ChangeKind::Changed || !change.fields.is_empty() {
            out.button(ui, Button::link("Revert").name(format!("Revert {name}")), || {
                Change::Revert(change.entry().scope.clone())
            });
        }
    });
    format!("{name}: {word}")
}
