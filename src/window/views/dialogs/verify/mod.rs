//! The Verify dialog, which sends requests to real deployments to learn which efforts they take.
//! It shows a form for the addresses and keys until the user sends the requests, and then the answers.

mod answers;
mod form;
mod grid;
mod updates;

use egui::Ui;

use super::shell::Shell;
use crate::window::state::{Scene, Verification};
use crate::window::theme::dialog_width;

pub fn show(ui: &mut Ui, scene: &Scene, verification: &mut Verification, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &format!("Verify {}", verification.title()));

    let reports = verification.reports(scene);
    if reports.is_empty() {
        form::show(ui, scene, verification, shell);
    } else {
        answers::show(ui, scene, verification, &reports, shell);
    }
}
