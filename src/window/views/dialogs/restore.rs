//! Choosing what to restore from the history.

use egui::Ui;

use super::shell::Shell;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::history::{Choice, Restoration};
use crate::window::state::{DialogOutcome, Scene};
use crate::window::theme::{dialog_width, space};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{Button, Callout, Checkbox, note, prose, radio, section, strong};

pub fn show(ui: &mut Ui, scene: &Scene, restoration: &mut Restoration, shell: &Shell) {
    shell.heading(ui, dialog_width::FORM, "Restore from history");
    let mut is_ready = false;
    shell.body(ui, |ui| {
        if let Some(earlier) = restoration.revision.as_ref().map(|earlier| earlier.text()) {
            section(ui, "The top-level revision");
            if Checkbox::new("Restore the top-level revision")
                .label(earlier)
                .show(ui, &mut restoration.takes_revision)
            {
                redraw(ui);
            }
        }
        restoration.choices_mut().iter_mut().for_each(|choice| versions(ui, choice));
        ui.add_space(space::GROUP);
        match scene.preview(&restoration.proposal()) {
            Err(refusal) => Callout::new(Tone::Bad, refusal.to_string()).show(ui),
            _ if restoration.choices().is_empty() && restoration.revision.is_none() => {
                note(ui, Tone::Neutral, "No earlier version of an entry would let another task resume.")
            }
            Ok(preview) if preview.changes_nothing => note(ui, Tone::Neutral, "Choose what to restore."),
            Ok(preview) => {
                resume::preview(ui, &preview);
                is_ready = true;
            }
        }
    });
    shell.buttons(ui, |ui| {
        shell.default_button(
            ui,
            Button::new("Restore").primary().enabled(is_ready),
            DialogOutcome::RestoreEntries,
        );
        shell.cancel(ui);
    });
}

fn versions(ui: &mut Ui, choice: &mut Choice) {
    let name = choice.scope.shown();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        prose(ui, strong(&name));
        let earlier = choice
            .versions
            .iter()
            .enumerate()
            .map(|(at, earlier)| (Some(at), earlier.text()));
        let as_it_is = (None, format!("As it is: {} won't resume", count(choice.blocked, "task", "tasks")));
        for (option, label) in Vec::from_iter(earlier.chain([as_it_is])) {
            if radio(ui, choice.chosen == option, &label, &format!("{name}: {label}")) {
                choice.chosen = option;
                redraw(ui);
            }
        }
    });
}
