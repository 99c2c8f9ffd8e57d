//! Verify: the addresses and the keys, and then the answers.

mod answers;
mod form;
mod grid;

use egui::Ui;

use super::shell::Shell;
use crate::window::state::{Scene, Verification};
use crate::window::theme::dialog_width;

pub fn show(ui: &mut Ui, scene: &Scene, verification: &mut Verification, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &format!("Verify {}", verification.title()));
    match &verification.reports(scene)[..] {
        [] => form::show(ui, scene, verification, shell),
        reports => answers::show(ui, scene, verification, reports, shell),
    }
}
