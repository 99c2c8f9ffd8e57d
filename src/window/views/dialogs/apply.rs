//! The dialog that confirms a change to the catalog that this machine's Eigent reads: applying a catalog or
//! an override (a single entry, which the code calls a personal entry), updating it, or undoing that.
//!
//! The `Rollout` says what would be written now, which changes wait for interrupted tasks to finish, and
//! whether something stops the change altogether.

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
    // A rollout falls short if it is stopped, or if a change waits.
    let is_up_to_date = !rollout.has_writes() && !rollout.falls_short();
    if is_up_to_date {
        note(ui, Tone::Good, "Nothing to update.");
        shell.close_footer(ui);
        return;
    }

    shell.scrolling_body(ui, |ui| consequences(ui, scene, dialog, shell));
    footer(ui, dialog, shell);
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

/// Says what happens, then what waits, and then which entries are at risk.
fn consequences(ui: &mut Ui, scene: &Scene, dialog: &ApplyDialog, shell: &Shell) {
    let rollout = &dialog.rollout;
    let can_go_ahead = rollout.stop.is_none();

    // `rollout` is worked out as if the user had pressed the main button, so its own stop is one that still
    // holds then. `overruled` is a stop that "Apply anyway" lifts, and is shown above what would be written.
    let shown_stop = rollout.stop.as_ref().or(dialog.overruled.as_ref());
    if let Some(stop) = shown_stop {
        Callout::new(Tone::Bad, stop.sentence()).show(ui);
    }
    if can_go_ahead {
        prose(ui, what_is_written(&dialog.request, rollout));
        waiting_changes(ui, rollout);
    }

    let plan = &rollout.plan;
    if !plan.entries.is_empty() || plan.is_rejected {
        resume::show_plan_summary(ui, plan, &plan.judgement());
    }

    // Until Modelcap finds Eigent's own files, some built-in entries have a placeholder for their revision.
    // The button lets the user say where Eigent is.
    let depends_on_placeholder = shown_stop == Some(&StopReason::UnseenBuiltIn)
        || plan.entries.iter().any(|entry| entry.is_digest_change_unknown);
    if depends_on_placeholder && !scene.machine.has_eigents_catalog() {
        let locate_button = Button::new(Command::LocateEigent.label()).small();
        if locate_button.clicked(ui) {
            shell
                .actions
                .push(Action::Prompt(PromptKind::EigentFolder(AfterLocating::Apply)));
        }
    }

    if can_go_ahead {
        for text in rollout.notes() {
            note(ui, Tone::Neutral, text);
        }
        prose(ui, caption(plan.basis_text()));
    }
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

fn footer(ui: &mut Ui, dialog: &ApplyDialog, shell: &Shell) {
    let rollout = &dialog.rollout;
    if rollout.stop.is_some() {
        shell.close_footer(ui);
        return;
    }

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
