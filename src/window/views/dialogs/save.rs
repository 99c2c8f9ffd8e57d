//! The questions that guard edits: closing, a risky save, and a draft left by a crash.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, sentence, some_of};
use crate::catalog::impact::EntryChange;
use crate::system::drafts::{self, Draft};
use crate::system::save::IN_PLACE_RISK;
use crate::upstream::eigent::STAND_IN_MODEL;
use crate::window::state::{Action, SavePlan, Session};
use crate::window::theme::dialog_width;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, mono, muted, prose};

pub fn unsaved(ui: &mut Ui, session: &Session, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Save your edits to {}?", session.name));
    prose(ui, "They are lost if you go on without saving.");
    let discard =
        |ui: &mut Ui| shell.button(ui, Button::new("Discard edits").toned(Tone::Bad), Action::Decline);
    shell.footer(ui, discard, |ui| {
        shell.default_button(ui, Button::new("Save").name("Save and go on").primary(), Action::Confirm);
        shell.cancel(ui);
    });
}

/// Enter alone must not be the explicit yes.
fn explicit_yes(ui: &mut Ui, button: Button, shell: &Shell) {
    shell.buttons(ui, |ui| {
        shell.button(ui, button, Action::Confirm);
        shell.default_button(ui, Button::new("Cancel"), Action::Dismiss);
    });
}

pub fn overwrite(ui: &mut Ui, name: &str, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Replace {name}?"));
    prose(ui, "What it holds now will be lost.");
    explicit_yes(ui, Button::new("Replace").filled(Tone::Bad), shell);
}

pub fn confirm(ui: &mut Ui, session: &Session, plan: &SavePlan, shell: &Shell) {
    let name = &plan.name;
    if let Some(obstacle) = &plan.obstacle {
        shell.heading(ui, dialog_width::FORM, &format!("Write {name} in place?"));
        prose(ui, Shown::new(sentence(obstacle)));
        prose(ui, muted(IN_PLACE_RISK));
        return explicit_yes(ui, Button::new("Write in place").primary(), shell);
    }
    let (heading, button) = match plan {
        SavePlan { is_refused: true, .. } => {
            ("Save a file that Eigent refuses?".to_owned(), Button::new("Save anyway"))
        }
        SavePlan { overwrites: true, .. } => (format!("Replace {name}?"), Button::new("Replace")),
        _ if plan.blocks_resume() => ("Save, and block Resume?".to_owned(), Button::new("Save anyway")),
        _ => (format!("Save with a stand-in for {STAND_IN_MODEL}?"), Button::new("Save anyway")),
    };
    shell.heading(ui, dialog_width::FORM, &heading);
    shell.body(ui, |ui| objections(ui, session, plan, shell));
    explicit_yes(ui, button.filled(Tone::Bad), shell);
}

fn objections(ui: &mut Ui, session: &Session, plan: &SavePlan, shell: &Shell) {
    let name = &plan.name;
    if plan.overwrites {
        Callout::new(Tone::Warn, format!("{name} already holds something else, which will be lost."))
            .show(ui);
    }
    if plan.is_refused {
        errors(ui, session);
    }
    if let Some(runs) = &plan.runs {
        let tone = if runs.stranded > 0 { Tone::Bad } else { Tone::Neutral };
        Callout::new(tone, format!("By the journal, against {name} as it is on disk: {}", runs.headline()))
            .show(ui);
    }
    if !plan.flagged.is_empty() {
        Callout::blocker(session.comparison.headline()).show(ui);
    }
    if !plan.displaced.is_empty() {
        let names =
            some_of(plan.displaced.iter().flat_map(|group| &group.changes).map(EntryChange::scope), 3);
        Callout::blocker(format!("Runs that started on {name} as it is on disk cannot resume for {names}."))
            .show(ui);
    }
    resume::groups(ui, &plan.groups());
    if plan.deploys_stand_in {
        let text = &format!(
            "No Eigent was found here, so the two gpt-6-sol entries have a stand-in for their revision. Once Eigent uses this file, Runs that were interrupted on {STAND_IN_MODEL} cannot resume."
        );
        Callout::new(Tone::Warn, text).show_with(ui, |ui| {
            prose(ui, "The real entries are in Eigent's resources, at backend/app/workspace_config/model_capabilities.json.");
            if Button::new("Take them from that file…").small().clicked(ui) {
                shell.out.push(Action::Dismiss);
                shell.out.push(Action::Update);
            }
        });
    }
}

fn errors(ui: &mut Ui, session: &Session) {
    const MAX_LISTED: usize = 20;
    let text = if session.document.is_catalog() {
        "Eigent rereads its catalog at once. If it uses this one, every model fails until these are mended."
    } else {
        "Every request that carries this override fails until these are mended."
    };
    Callout::new(Tone::Bad, text).show(ui);
    let report = &session.checked.report;
    let errors =
        report.problems.iter().filter(|problem| problem.is_error() && !problem.finding.code.is_encoding());
    for error in errors.take(MAX_LISTED) {
        prose(ui, format!("Line {}: {}", error.position.line, error.finding.message));
    }
    resume::more(ui, report.errors, MAX_LISTED);
}

pub fn recover(ui: &mut Ui, draft: &Draft, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Recover your edits to {}?", Shown::id(&draft.name)));
    prose(
        ui,
        format!(
            "Modelcap closed before they were saved. The last was {}.",
            age(drafts::now() - draft.written_at)
        ),
    );
    if let Some(path) = &draft.path {
        prose(ui, mono(Shown::path(path)).weak());
    }
    let discard =
        |ui: &mut Ui| shell.button(ui, Button::new("Discard them").toned(Tone::Bad), Action::Decline);
    shell.footer(ui, discard, |ui| {
        shell.default_button(ui, Button::new("Recover").primary(), Action::Confirm);
        shell.button(ui, Button::new("Not now"), Action::Dismiss);
    });
}
