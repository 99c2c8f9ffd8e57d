//! The Resume impact tab: the verdict, then each entry with its causes.

use egui::Ui;

use crate::base::report::Tone;
use crate::base::text::{count, some_of};
use crate::catalog::impact::{ChangeKind, DigestCause, EntryChange, InvalidEntry, RunsImpact};
use crate::upstream::eigent::resume::Verdict;
use crate::window::state::open::editing::{reverting, reverting_revision};
use crate::window::state::{Navigation, Scene, Selected, Session};
use crate::window::theme::{INDENT, ROW_HEIGHT, column, max_width, padding, space};
use crate::window::views::actions::Actions;
use crate::window::views::resume::{in_a_row, risk_tone};
use crate::window::widgets::{
    Button, EmptyState, Icon, List, badge, bright, cell, elided, icon, line, muted, name_label, sides, strong,
};

pub fn show(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let session = scene.session;
    let (comparison, runs) = (&session.comparison, scene.runs());
    let is_refused = session.checked.report.is_refused() && session.document.is_catalog();
    if !session.since_saved.is_empty() {
        let names = some_of(session.since_saved.iter().map(EntryChange::scope), 1);
        let removed =
            session.since_saved.iter().filter(|change| change.kind() == ChangeKind::Removed).count();
        let verb = match removed {
            0 => "changes",
            _ if removed == session.since_saved.len() => "removes",
            _ => "removes or changes",
        };
        let text = format!(
            "Against the file on disk, this {verb} {names}. Runs that started on that file cannot resume."
        );
        verdict(ui, Tone::Bad, &text, None, out);
    } else if comparison.changes().is_empty() && comparison.invalid().is_empty() && !is_refused {
        let baseline = &session.baseline.label;
        let sentence =
            format!("Compared with the baseline ({baseline}), every interrupted Run can still resume.");
        return EmptyState::new(Icon::CircleCheck, "No digest changes", &sentence).show(ui);
    }
    let (tone, headline) = match &runs {
        _ if is_refused => (
            Tone::Bad,
            "Eigent refuses this file, so no Run can resume. What follows is provisional.".to_owned(),
        ),
        _ if comparison.existing().is_empty() && !session.since_saved.is_empty() => (
            Tone::Neutral,
            format!("Against the baseline ({}), no existing digest changes.", session.baseline.label),
        ),
        Some(runs) if runs.stranded > 0 => (Tone::Bad, runs.headline()),
        // Other machines have other journals.
        Some(runs) if risk_tone(comparison.risk()) != Tone::Good => (Tone::Warn, runs.headline()),
        Some(runs) => (Tone::Good, runs.headline()),
        None => (risk_tone(comparison.risk()), comparison.headline()),
    };
    verdict(ui, tone, &headline, Some(session), out);
    let (changes, invalid) = (comparison.changes(), comparison.invalid());
    let list = List::new("Changed entries", changes.len() + invalid.len());
    let response = list.show(ui, |ui, index| match changes.get(index) {
        Some(change) => row(ui, session, change, runs.as_deref(), out),
        None => invalid_row(ui, &invalid[index - changes.len()]),
    });
    let scope_at = |index: usize| {
        changes.get(index).map_or_else(|| &invalid[index - changes.len()].scope, EntryChange::scope)
    };
    if let Some(scope) = response.activated.map(scope_at) {
        let slot = session.document.find(scope);
        out.push(Navigation::Select(
            slot.map_or(Selected::Removed(scope.clone()), |slot| Selected::Entry(slot.id)),
        ));
    }
}

/// The first line of a tab. With a session, it also offers to revert a moved top-level revision.
pub fn verdict(ui: &mut Ui, tone: Tone, headline: &str, session: Option<&Session>, out: &Actions) {
    let left = |ui: &mut Ui| {
        icon(ui, tone.icon(), tone.color(ui));
        elided(ui, strong(headline))
    };
    let right = |ui: &mut Ui| {
        let Some((session, moved)) = session.and_then(|s| Some((s, s.comparison.moved_revision()?))) else {
            return;
        };
        out.button(ui, Button::link("Revert").name("Revert the top-level revision"), || {
            reverting_revision(session)
        });
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() * 0.45);
            elided(
                ui,
                in_a_row(
                    ui,
                    &[DigestCause {
                        key: "revision",
                        before: moved.before.clone(),
                        after: moved.after.clone(),
                    }],
                ),
            );
        });
    };
    egui::Frame::new()
        .inner_margin(padding(space::PANEL, space::HAIR))
        .show(ui, |ui| line(ui, ROW_HEIGHT, |ui| sides(ui, left, right)));
}

fn row(
    ui: &mut Ui,
    session: &Session,
    change: &EntryChange,
    runs: Option<&RunsImpact>,
    out: &Actions,
) -> String {
    let (name, kind) = (change.scope().shown(), change.kind().as_str());
    let (tone, word) = match (runs.map(|runs| runs.stranded_on(change.scope())), change.verdict()) {
        (Some(0), Verdict::Blocked) => (Tone::Neutral, "strands no known Run".to_owned()),
        (Some(stranded @ 1..), _) => (Tone::Bad, format!("strands {}", count(stranded, "Run", "Runs"))),
        // An addition matters only if the model already ran, so it is a weaker note.
        (None, Verdict::Blocked) if change.kind() == ChangeKind::Added => {
            (Tone::Warn, "blocked if it has run".to_owned())
        }
        (None, Verdict::Blocked) => (Tone::Bad, "blocks Resume".to_owned()),
        (_, verdict) => (Tone::Good, verdict.label().to_owned()),
    };
    let causes = session.comparison.causes(change);
    let left = |ui: &mut Ui| {
        lead(ui, &name, kind);
        cell(ui, column::VERDICT, |ui| badge(ui, tone, &word));
        if change.replaces_stand_in() {
            badge(ui, Tone::Neutral, "only if the stand-in was deployed");
        } else if change.is_cosmetic() {
            badge(ui, Tone::Warn, "no change in behaviour");
        }
        if causes.is_empty() { elided(ui, muted(change.note())) } else { elided(ui, in_a_row(ui, &causes)) }
    };
    sides(ui, left, |ui| {
        if change.kind() != ChangeKind::Changed || !change.fields.is_empty() {
            out.button(ui, Button::link("Revert").name(format!("Revert {name}")), || {
                reverting(session, change.scope())
            });
        }
    });
    format!("{name}: {kind}, {word}")
}

fn invalid_row(ui: &mut Ui, entry: &InvalidEntry) -> String {
    let name = entry.scope.shown();
    lead(ui, &name, "invalid");
    elided(ui, muted(entry.note()));
    format!("{name}: invalid")
}

/// The first two columns.
fn lead(ui: &mut Ui, name: &str, kind: &str) {
    ui.add_space(INDENT);
    let width = (ui.content_rect().width() * 0.2).min(max_width::LABEL).round();
    cell(ui, width, |ui| name_label(ui, name, bright));
    cell(ui, column::WORD, |ui| ui.label(muted(kind)));
}
