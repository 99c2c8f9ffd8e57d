//! The questions that guard edits: closing, writing in place, and a draft left by a crash.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, sentence};
use crate::system::drafts::Draft;
use crate::system::save::{IN_PLACE_RISK, Obstacle};
use crate::window::state::{DialogOutcome, Session};
use crate::window::theme::dialog_width;
use crate::window::widgets::{Button, mono, muted, prose};

pub fn unsaved(ui: &mut Ui, session: &Session, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Save your edits to {}?", session.name));
    prose(ui, "They'll be lost if you don't.");
    let discard = |ui: &mut Ui| {
        shell.button(ui, Button::new("Discard edits").toned(Tone::Bad), DialogOutcome::DiscardEdits)
    };
    shell.footer(ui, discard, |ui| {
        shell.default_button(ui, Button::new("Save").name("Save and go on").primary(), DialogOutcome::Save);
        shell.cancel(ui);
    });
}

pub fn in_place(ui: &mut Ui, name: &Shown, obstacle: &Obstacle, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, &format!("Write {name} in place?"));
    prose(ui, Shown::new(sentence(obstacle)));
    prose(ui, muted(IN_PLACE_RISK));
    shell.explicit_yes(ui, Button::new("Write in place").primary(), DialogOutcome::Save);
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
    let discard = |ui: &mut Ui| {
        shell.button(ui, Button::new("Discard them").toned(Tone::Bad), DialogOutcome::DiscardDraft)
    };
    shell.footer(ui, discard, |ui| {
        shell.default_button(ui, Button::new("Recover").primary(), DialogOutcome::RecoverDraft);
        shell.button(ui, Button::new("Not now"), DialogOutcome::Close);
    });
}
