//! The dialog that confirms a change to the catalog that this machine's Eigent reads: applying a catalog or
//! an override (a single entry, which the code calls a personal entry), updating it, or undoing that.
//!
//! It shows a *rollout*, which is what pressing the main button would do. Say that a catalog changes two
//! entries, and an interrupted task needs one of them as it is. The dialog says that Eigent gets a copy,
//! lists that one change as waiting, and offers "Apply" and "Don't wait…".

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::join_at_most;
use crate::tools::apply::{ApplyRequest, Rollout, StopReason};
use crate::window::state::{Action, AfterLocating, ApplyDialog, DialogOutcome, PromptKind, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::commands::Command;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, caption, muted, note, prose};

/// The most overrides that the heading names.
const MAX_NAMES_IN_HEADING: usize = 2;
/// The most sentences about waiting changes that are listed.
const MAX_WAITING_SENTENCES: usize = 8;

pub fn show(ui: &mut Ui, scene: &Scene, dialog: &ApplyDialog, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, &heading(scene, &dialog.request));

    let rollout = &dialog.rollout;
    if let Some(stop) = &rollout.stop {
        // This stop holds whatever the user approves, so there is no main button.
        shell.scrolling_body(ui, |ui| {
            stop_callout(ui, stop);
            effects_on_tasks(ui, scene, rollout, Some(stop), shell);
        });
        shell.close_footer(ui);
    } else if rollout.has_writes() || !rollout.waits.is_empty() {
        shell.scrolling_body(ui, |ui| consequences(ui, scene, dialog, shell));
        footer(ui, dialog, shell);
    } else {
        note(ui, Tone::Good, "Nothing to update.");
        shell.close_footer(ui);
    }
}

fn heading(scene: &Scene, request: &ApplyRequest) -> String {
    match request {
        ApplyRequest::Catalog { source, .. } => {
            let name = match source.path() {
                Some(path) => scene.machine.name_of(path),
                None => scene.session.name.clone(),
            };
            format!("Apply {name} to this machine?")
        }
        ApplyRequest::Refresh => "Update this machine?".to_owned(),
        ApplyRequest::AddPersonal(entries) => {
            let names = join_at_most(entries.iter().map(|entry| &entry.scope), MAX_NAMES_IN_HEADING);
            format!("Apply {names} to this machine?")
        }
        ApplyRequest::DropPersonal(scope) => format!("Remove your override for {scope}?"),
        ApplyRequest::Undo => "Undo the last apply?".to_owned(),
    }
}

fn stop_callout(ui: &mut Ui, stop: &StopReason) {
    Callout::new(Tone::Bad, stop.sentence()).show(ui);
}

/// Describes a rollout that can go ahead: what is written, what waits, and which entries are at risk.
fn consequences(ui: &mut Ui, scene: &Scene, dialog: &ApplyDialog, shell: &Shell) {
    let rollout = &dialog.rollout;
    // This is what would stop the rollout if the button didn't say "Apply anyway".
    let overruled_stop = dialog.overruled_stop.as_ref();
    if let Some(stop) = overruled_stop {
        stop_callout(ui, stop);
    }
    prose(ui, what_is_written(&dialog.request, rollout));
    waiting_changes(ui, rollout);
    effects_on_tasks(ui, scene, rollout, overruled_stop, shell);
    for text in rollout.notes() {
        note(ui, Tone::Neutral, text);
    }
    prose(ui, caption(rollout.plan.basis_text()));
}

/// Says which catalog Eigent reads afterwards, and whether it needs a restart.
fn what_is_written(request: &ApplyRequest, rollout: &Rollout) -> Shown {
    let mut text = match request {
        ApplyRequest::Catalog { .. } | ApplyRequest::Refresh => Shown::from(
            "Eigent gets a copy in ~/.eigent/modelcap. The status bar says when the file has changed since.",
        ),
        ApplyRequest::AddPersonal(_) => Shown::from(
            "Eigent uses it on this machine only, and keeps it when the team's catalog is updated.",
        ),
        ApplyRequest::DropPersonal(_) => {
            Shown::from("The team's entry or Eigent's own takes its place, if there is one.")
        }
        ApplyRequest::Undo => what_undo_brings_back(rollout),
    };
    if rollout.needs_restart() {
        text += " One line of ~/.eigent/.env changes, and Eigent then needs a restart.";
    }
    text
}

fn what_undo_brings_back(rollout: &Rollout) -> Shown {
    // A restart is needed only if Eigent is pointed at another file.
    if !rollout.needs_restart() {
        return Shown::from("Eigent gets the catalog that it had before.");
    }
    match &rollout.path {
        Some(path) => Shown::from("Eigent goes back to ") + &Shown::path(path) + ".",
        None => Shown::from("Eigent goes back to its built-in catalog."),
    }
}

/// Lists the changes that are held back until this machine's interrupted tasks have finished.
fn waiting_changes(ui: &mut Ui, rollout: &Rollout) {
    if rollout.waits.is_empty() {
        return;
    }
    let sentences = rollout.waits.sentences();
    Callout::new(Tone::Neutral, rollout.waits.headline()).show_with(ui, |ui| {
        for sentence in sentences.iter().take(MAX_WAITING_SENTENCES) {
            prose(ui, muted(sentence));
        }
        resume::show_omitted_count(ui, sentences.len(), MAX_WAITING_SENTENCES);
    });
}

/// Sums up the rollout's plan, which says what the changed entries do to Eigent's tasks.
fn effects_on_tasks(
    ui: &mut Ui,
    scene: &Scene,
    rollout: &Rollout,
    shown_stop: Option<&StopReason>,
    shell: &Shell,
) {
    let plan = &rollout.plan;
    if !plan.entries.is_empty() || plan.is_rejected {
        resume::show_plan_summary(ui, plan, &plan.judgement());
    }

    // Until Modelcap finds Eigent's own files, some built-in entries have a placeholder for their revision.
    let depends_on_placeholder = shown_stop == Some(&StopReason::UnseenBuiltIn)
        || plan.entries.iter().any(|entry| entry.is_digest_change_unknown);
    if depends_on_placeholder && !scene.machine.has_eigents_catalog() {
        locate_eigent_button(ui, shell);
    }
}

/// Draws the button that lets the user say where Eigent's files are.
fn locate_eigent_button(ui: &mut Ui, shell: &Shell) {
    if Button::new(Command::LocateEigent.label()).small().clicked(ui) {
        let prompt = PromptKind::EigentFolder(AfterLocating::Apply);
        shell.actions.push(Action::Prompt(prompt));
    }
}

/// Draws the buttons for a rollout that can go ahead.
fn footer(ui: &mut Ui, dialog: &ApplyDialog, shell: &Shell) {
    let rollout = &dialog.rollout;
    let verb = match dialog.request {
        ApplyRequest::Catalog { .. } | ApplyRequest::AddPersonal(_) => "Apply",
        ApplyRequest::Refresh => "Update",
        ApplyRequest::DropPersonal(_) => "Remove",
        ApplyRequest::Undo => "Undo",
    };
    // A button that approves a risk must not be pressed by Enter alone.
    if dialog.needs_explicit_yes() {
        let anyway_button = Button::new(format!("{verb} anyway")).filled(Tone::Bad);
        shell.explicit_yes_footer(ui, anyway_button, DialogOutcome::ApplyToMachine);
        return;
    }

    let main_button = Button::new(verb).primary().enabled(rollout.has_writes());
    // The first closure draws the left side. The second draws the right side, from right to left.
    shell.footer(
        ui,
        |ui| {
            if !rollout.waits.is_empty() {
                shell.button(ui, Button::new("Don't wait…").quiet(), DialogOutcome::StopWaiting);
            }
        },
        |ui| {
            shell.default_button(ui, main_button, DialogOutcome::ApplyToMachine);
            shell.cancel_button(ui);
        },
    );
}
