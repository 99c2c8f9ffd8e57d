//! What a sync with the lists would add, update and remove, with its plan.

use egui::Ui;

use super::shell::Shell;
use crate::base::report::Tone;
use crate::base::text::some_of;
use crate::window::state::{Action, SyncReview};
use crate::window::theme::dialog_width;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, note, prose, section, tight};

const MAX_NAMES: usize = 20;

pub fn show(ui: &mut Ui, review: &SyncReview, shell: &Shell) {
    let sync = &review.sync;
    shell.heading(ui, dialog_width::FORM, "Bring the catalog up to date?");
    shell.body(ui, |ui| {
        if review.is_renewed {
            Callout::new(
                Tone::Warn,
                "A list or the catalog changed meanwhile, so nothing was synced. Here's the new review.",
            )
            .show(ui);
        }
        for (heading, scopes) in [("Add", &sync.added), ("Update", &sync.updated)] {
            if !scopes.is_empty() {
                section(ui, heading);
                prose(ui, some_of(scopes, MAX_NAMES));
            }
        }
        if !sync.removed.is_empty() {
            section(ui, "Remove");
            tight(ui, |ui| sync.removal_lines().for_each(|line| _ = prose(ui, line)));
        }
        sync.kept_note().iter().for_each(|why| note(ui, Tone::Warn, why));
        match &review.preview {
            Ok(preview) => resume::preview(ui, preview),
            Err(refusal) => Callout::new(Tone::Bad, refusal.to_string()).show(ui),
        }
    });
    shell.buttons(ui, |ui| {
        let can_sync = review.preview.is_ok() && !sync.proposal.steps.is_empty();
        shell.default_button(ui, Button::new("Sync").primary().enabled(can_sync), Action::Confirm);
        shell.cancel(ui);
    });
}
