//! The three questions that keep the user's edits from being lost: whether to save them before leaving the
//! file, whether to write the file in place, and whether to recover a draft after a crash. A *draft* is the
//! copy of unsaved edits that Modelcap keeps on disk.
//!
//! `shell.footer` takes the buttons for the left side, and then those for the right side, from right to left.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{now, sentence, time_ago};
use crate::system::drafts::Draft;
use crate::system::save::{IN_PLACE_RISK, Obstacle};
use crate::window::state::{DialogOutcome, Session};
use crate::window::theme::dialog_width;
use crate::window::widgets::{Button, mono, muted, prose};

/// Asks whether to save before the user quits or opens another file.
pub fn unsaved_edits(ui: &mut Ui, session: &Session, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Save your edits to {}?", session.name));
    prose(ui, "They'll be lost if you don't.");

    let discard_button = Button::new("Discard edits").toned(Tone::Bad);
    let save_button = Button::new("Save").accessible_name("Save and go on").primary();
    shell.footer(
        ui,
        |ui| shell.button(ui, discard_button, DialogOutcome::DiscardEdits),
        |ui| {
            shell.default_button(ui, save_button, DialogOutcome::Save);
            shell.cancel_button(ui);
        },
    );
}

/// Asks whether to write straight into the file. Saving normally replaces a file in one step, and `obstacle`
/// is why that isn't possible here.
pub fn confirm_write_in_place(ui: &mut Ui, file_name: &Shown, obstacle: &Obstacle, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, &format!("Write {file_name} in place?"));
    prose(ui, Shown::new(sentence(obstacle)));
    prose(ui, muted(IN_PLACE_RISK));
    shell.explicit_yes_footer(ui, Button::new("Write in place").primary(), DialogOutcome::Save);
}

/// Offers the draft of the edits that were unsaved when Modelcap closed.
pub fn recover_draft(ui: &mut Ui, draft: &Draft, shell: &Shell) {
    shell.heading(ui, dialog_width::QUESTION, &format!("Recover your edits to {}?", Shown::id(&draft.name)));
    let how_long_ago = time_ago(now() - draft.written_at);
    prose(ui, format!("Modelcap closed before they were saved. The last was {how_long_ago}."));
    if let Some(path) = &draft.path {
        prose(ui, mono(Shown::path(path)).weak());
    }

    let discard_button = Button::new("Discard them").toned(Tone::Bad);
    shell.footer(
        ui,
        |ui| shell.button(ui, discard_button, DialogOutcome::DiscardDraft),
        |ui| {
            shell.default_button(ui, Button::new("Recover").primary(), DialogOutcome::RecoverDraft);
            shell.button(ui, Button::new("Not now"), DialogOutcome::Close);
        },
    );
}
