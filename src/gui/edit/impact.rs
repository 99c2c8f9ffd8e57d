//! The Resume impact tab: the verdict, then each entry with its causes.

use egui::{Margin, Ui};

use super::flags;
use crate::app::{Action, App, Change, Selected, Session};
use crate::eigent::resume::Verdict;
use crate::gui::Actions;
use crate::gui::theme::{ROW_HEIGHT, Tone};
use crate::gui::widgets::{
    Button, Icon, List, badge, cell, elided, empty_state, icon, line, muted, safe, sides, strong,
};
use crate::impact::{self, ChangeKind};

pub fn show(ui: &mut Ui, app: &App, out: &Actions) {
    let session = &app.session;
    let impact = &session.impact;
    let is_refused = session.checked.report.is_refused() && session.document.is_catalog();
    if let Some(first) = session.since_saved.first() {
        let others = match session.since_saved.len() - 1 {
            0 => String::new(),
            n => format!(" and {n} more"),
        };
        let text = format!(
            "Against the file on disk, this changes {}{others}. Runs that started on that file cannot resume.",
            safe(&first.entry().scope.to_string())
        );
        verdict(ui, Tone::Bad, &text, |_| {});
    } else if impact.changes.is_empty() && !is_refused {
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
        _ if impact.flagged == 0 && !session.since_saved.is_empty() => (
            Tone::Neutral,
            format!("Against the baseline ({}), no existing digest changes.", session.baseline.label),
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
    let (kind, verdict) = (change.kind().as_str(), change.verdict());
    let (tone, word) = match (change.kind(), verdict) {
        (ChangeKind::Added, Verdict::Blocked) => (Tone::Neutral, "blocked if it has run"),
        (_, Verdict::Blocked) => (Tone::Bad, "blocks Resume"),
        _ => (Tone::Good, verdict.label()),
    };
    let causes = session.impact.causes(change);
    let left = |ui: &mut Ui| {
        ui.add_space(22.0);
        cell(ui, (ui.available_width() * 0.17).clamp(130.0, 260.0), |ui| {
            drop(elided(ui, egui::RichText::new(&name).strong()))
        });
        cell(ui, 56.0, |ui| drop(ui.label(muted(kind))));
        cell(ui, 128.0, |ui| drop(badge(ui, tone, word)));
        if change.replaces_stand_in() {
            badge(ui, Tone::Neutral, "only if the stand-in was deployed");
        } else if change.is_cosmetic() {
            badge(ui, Tone::Warn, "no change in behaviour");
        }
        if causes.is_empty() {
            elided(ui, muted(change.note()))
        } else {
            elided(ui, flags::in_a_row(ui, &causes))
        };
    };
    sides(ui, left, |ui| {
        if change.kind() != ChangeKind::Changed || !change.fields.is_empty() {
            out.button(ui, Button::link("Revert").name(format!("Revert {name}")), || {
                Change::Revert(change.entry().scope.clone())
            });
        }
    });
    format!("{name}: {kind}, {word}")
}
