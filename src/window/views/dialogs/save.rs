//! The questions that guard edits: closing, a risky save, and a draft left by a crash.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, sentence};
use crate::catalog::plan::Safety;
use crate::system::drafts::Draft;
use crate::system::save::IN_PLACE_RISK;
use crate::window::state::{Action, PendingSave, Session};
use crate::window::theme::dialog_width;
use crate::window::views::resume;
use crate::window::widgets::{Button, caption, mono, muted, prose};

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

pub fn overwrite(ui: &mut Ui, name: &str, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Replace {name}?"));
    prose(ui, "What it holds now will be lost.");
    shell.explicit_yes(ui, Button::new("Replace").filled(Tone::Bad));
}

pub fn confirm(ui: &mut Ui, session: &Session, plan: &PendingSave, shell: &Shell) {
    let name = &plan.name;
    if let Some(obstacle) = &plan.obstacle {
        shell.heading(ui, dialog_width::FORM, &format!("Write {name} in place?"));
        prose(ui, Shown::new(sentence(obstacle)));
        prose(ui, muted(IN_PLACE_RISK));
        return shell.explicit_yes(ui, Button::new("Write in place").primary());
    }
    let (heading, button) = match plan.overwrites {
        true => (format!("Replace {name}?"), Button::new("Replace")),
        false => (format!("Save {name}?"), Button::new("Save anyway")),
    };
    shell.heading(ui, dialog_width::FORM, &heading);
    shell.body(ui, |ui| objections(ui, session, plan));
    let is_harmful = plan.overwrites || plan.judgement.safety == Safety::Harmful;
    shell.explicit_yes(ui, if is_harmful { button.filled(Tone::Bad) } else { button.primary() });
}

fn objections(ui: &mut Ui, session: &Session, save: &PendingSave) {
    if save.overwrites {
        prose(ui, format!("{} already holds something else, which will be lost.", save.name));
    }
    resume::plan(ui, &save.plan, &save.judgement);
    if save.plan.is_refused {
        errors(ui, session);
    }
    prose(ui, caption(save.plan.basis()));
}

fn errors(ui: &mut Ui, session: &Session) {
    const MAX_LISTED: usize = 20;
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
            age(crate::base::text::now() - draft.written_at)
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
