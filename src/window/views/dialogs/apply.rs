//! Putting a catalog into effect on this machine, or taking that back: what goes, what waits, and a yes.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::some_of;
use crate::tools::apply::{ApplyRequest, Rollout, Stop};
use crate::window::state::{Action, AfterLocating, Applying, DialogOutcome, PromptKind, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::commands::Command;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, caption, muted, note, prose};

const MAX_WAITS: usize = 8;

pub fn show(ui: &mut Ui, scene: &Scene, applying: &Applying, shell: &Shell) {
    let rollout = &applying.rollout;
    let (heading, verb) = heading_and_verb(scene, &applying.request);
    shell.heading(ui, dialog_width::FORM, &heading);
    if !rollout.has_writes() && !rollout.falls_short() {
        note(ui, Tone::Good, "Nothing to update.");
        return shell.close(ui);
    }
    shell.body(ui, |ui| body(ui, scene, applying, shell));

    if rollout.stop.is_some() {
        return shell.close(ui);
    }
    if applying.needs_explicit_yes() {
        return shell.explicit_yes(
            ui,
            Button::new(format!("{verb} anyway")).filled(Tone::Bad),
            DialogOutcome::ApplyToMachine,
        );
    }
    let without_waiting = |ui: &mut Ui| {
        if !rollout.waits.is_empty() {
            shell.button(ui, Button::new("Don't wait…").quiet(), DialogOutcome::StopWaiting);
        }
    };
    shell.footer(ui, without_waiting, |ui| {
        shell.default_button(
            ui,
            Button::new(verb).primary().enabled(rollout.has_writes()),
            DialogOutcome::ApplyToMachine,
        );
        shell.cancel(ui);
    });
}

fn heading_and_verb(scene: &Scene, request: &ApplyRequest) -> (String, &'static str) {
    match request {
        ApplyRequest::Catalog { source, .. } => {
            let name = source
                .path()
                .map_or(scene.session.name.clone(), |path| scene.machine.name_of(path));
            (format!("Apply {name} to this machine?"), "Apply")
        }
        ApplyRequest::Refresh => ("Update this machine?".to_owned(), "Update"),
        ApplyRequest::AddPersonal(entries) => (
            format!("Apply {} to this machine?", some_of(entries.iter().map(|entry| &entry.scope), 2)),
            "Apply",
        ),
        ApplyRequest::DropPersonal(scope) => (format!("Remove your override for {scope}?"), "Remove"),
        ApplyRequest::Undo => ("Undo the last apply?".to_owned(), "Undo"),
    }
}

/// What happens comes first, then what waits, and then the entries at risk.
fn body(ui: &mut Ui, scene: &Scene, applying: &Applying, shell: &Shell) {
    let rollout = &applying.rollout;
    let stop = rollout.stop.as_ref().or(applying.overruled.as_ref());
    if let Some(stop) = stop {
        Callout::new(Tone::Bad, stop.sentence()).show(ui);
    }
    if rollout.stop.is_none() {
        prose(ui, what_is_written(&applying.request, rollout));
        waits(ui, rollout);
    }
    if !rollout.plan.entries.is_empty() || rollout.plan.is_rejected {
        resume::plan(ui, &rollout.plan, &rollout.plan.judgement());
    }
    let meets_placeholder =
        stop == Some(&Stop::UnseenBuiltIn) || rollout.plan.entries.iter().any(|entry| entry.is_unknown);
    if meets_placeholder && !scene.machine.has_eigents_catalog() {
        let locate = Action::Ask(PromptKind::EigentFolder(AfterLocating::Apply));
        shell
            .out
            .button(ui, Button::new(Command::LocateEigent.label()).small(), || locate);
    }
    if rollout.stop.is_none() {
        rollout.notes().iter().for_each(|text| note(ui, Tone::Neutral, text));
        prose(ui, caption(rollout.plan.basis()));
    }
}

fn waits(ui: &mut Ui, rollout: &Rollout) {
    if rollout.waits.is_empty() {
        return;
    }
    let sentences = rollout.waits.sentences();
    Callout::new(Tone::Neutral, rollout.waits.headline()).show_with(ui, |ui| {
        sentences
            .iter()
            .take(MAX_WAITS)
            .for_each(|sentence| _ = prose(ui, muted(sentence)));
        resume::more(ui, sentences.len(), MAX_WAITS);
    });
}

fn what_is_written(request: &ApplyRequest, rollout: &Rollout) -> Shown {
    let what = match (request, &rollout.path) {
        (ApplyRequest::Catalog { .. } | ApplyRequest::Refresh, _) => {
            "Eigent gets a copy in ~/.eigent/modelcap. The status bar says when the file has changed since."
                .into()
        }
        (ApplyRequest::AddPersonal(_), _) => {
            "Eigent uses it on this machine only, and keeps it when the team's catalog is updated.".into()
        }
        (ApplyRequest::DropPersonal(_), _) => {
            "The team's entry or Eigent's own takes its place, if there is one.".into()
        }
        (ApplyRequest::Undo, _) if !rollout.needs_restart() => {
            "Eigent gets the catalog that it had before.".into()
        }
        (ApplyRequest::Undo, Some(path)) => Shown::from("Eigent goes back to ") + &Shown::path(path) + ".",
        (ApplyRequest::Undo, None) => "Eigent goes back to its built-in catalog.".into(),
    };
    if rollout.needs_restart() {
        what + " One line of ~/.eigent/.env changes, and Eigent then needs a restart."
    } else {
        what
    }
}
