//! The "Add a deployment" dialog. At the left the user gives a name, a platform, and the model that the
//! deployment runs (its *base*). At the right is a *preview* of what its new entry would do.
//!
//! For example, the user types `prod-luna-eu` and `azure`, and picks a model. The preview then shows what
//! Eigent would send to that deployment for each effort, and "Add deployment" is enabled. Pasting several
//! names, one to a line, adds them all at once.

use egui::{Event, Ui};

use super::shell::Shell;
use super::{base_picker, picker_layout};
use crate::base::report::Tone;
use crate::base::text::{count, join_at_most};
use crate::catalog::proposal::StartingPoint;
use crate::upstream::eigent::Field;
use crate::window::state::{DialogOutcome, RegisterDialog, RegisterPreview, Scene};
use crate::window::theme::dialog_width;
use crate::window::views::actions::redraw;
use crate::window::views::{entry_controls, grid, names, resume};
use crate::window::widgets::{
    Button, Callout, Icon, TextField, caption, control_row, note, prose, section_heading, select_all,
    take_submission,
};

/// The most names that the note about deployments which were left out lists.
const MAX_SKIPPED_NAMES: usize = 5;

pub fn show(ui: &mut Ui, scene: &Scene, dialog: &mut RegisterDialog, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, "Add a deployment");
    take_pasted_names(ui, dialog);

    let height = picker_layout::column_height(ui, shell);
    let mut is_form_submitted = false;
    ui.horizontal_top(|ui| {
        is_form_submitted =
            picker_layout::left_column(ui, height, |ui| form(ui, scene, dialog, height, shell));
        picker_layout::right_column(ui, height, |ui| entry_preview(ui, scene, dialog));
    });

    // The proposal is the edit that adds the entries.
    let is_ready = dialog.proposal(scene).is_some();
    if is_form_submitted && is_ready {
        shell.finish(DialogOutcome::AddDeployments);
    }

    footer(ui, scene, dialog, is_ready, shell);
}

/// Takes a paste of several lines as the names. Otherwise the field with the focus would run them together.
fn take_pasted_names(ui: &Ui, dialog: &mut RegisterDialog) {
    ui.input_mut(|input| {
        for event in input.events.extract_if(.., |event| is_multi_line_paste(event)) {
            if let Event::Paste(text) = event {
                dialog.names = text;
            }
        }
    });
}

fn is_multi_line_paste(event: &Event) -> bool {
    matches!(event, Event::Paste(text) if text.trim().contains('\n'))
}

/// Draws the name, the platform and the search for a model. Enter moves the focus from each to the next.
/// Returns whether Enter was pressed in the last.
fn form(ui: &mut Ui, scene: &Scene, dialog: &mut RegisterDialog, height: f32, shell: &Shell) -> bool {
    let bottom = ui.cursor().top() + height;

    let platform_takes_focus = name_row(ui, dialog, shell.takes_focus);
    // A name that is a known model's own chooses that model, unless the user has picked one.
    dialog.follow_name(scene.models());
    let search_takes_focus = platform_row(ui, scene, dialog, platform_takes_focus);

    let search_height = bottom - ui.cursor().top();
    let search = base_picker::search(ui, scene, &mut dialog.picker, search_height, search_takes_focus);
    if search.has_base_changed {
        // The user has picked a model, so typing another name must no longer change it.
        dialog.keep_model();
    }
    search.is_submitted
}

/// Draws the name's field, or a button in its place if several names were pasted. Returns whether the focus
/// should move on to the next field.
fn name_row(ui: &mut Ui, dialog: &mut RegisterDialog, takes_focus: bool) -> bool {
    let field = TextField::new("register", "Deployment name").hint("e.g. prod-luna-eu");
    let tooltip = "The deployment's name. To add many at once, paste their names, one to a line.";
    let mut passes_focus_on = false;
    control_row(ui, "Name", tooltip, |ui| {
        let has_pasted_names = dialog.names.contains('\n');
        passes_focus_on = if has_pasted_names {
            clear_names_button(ui, dialog);
            // The field is no longer drawn, so it can't keep the focus.
            ui.memory(|memory| memory.has_focus(field.id()))
        } else {
            name_field(ui, field, &mut dialog.names, takes_focus)
        };
        prose(ui, caption("Must match Model Type in Eigent's settings."));
    });
    passes_focus_on
}

/// Draws the field for a single name, and returns whether Enter was pressed in it.
fn name_field(ui: &mut Ui, field: TextField, name: &mut String, takes_focus: bool) -> bool {
    if takes_focus {
        // Selecting the text also focuses the field.
        select_all(ui, field.id(), name);
    }
    let response = field.show(ui, name);
    take_submission(ui, &response)
}

fn clear_names_button(ui: &mut Ui, dialog: &mut RegisterDialog) {
    let name_count = dialog.names.lines().filter(|line| !line.trim().is_empty()).count();
    let label = format!("{}. Clear", count(name_count, "pasted name", "pasted names"));
    if Button::new(label)
        .icon(Icon::X)
        .accessible_name("Clear the pasted names")
        .clicked(ui)
    {
        dialog.names.clear();
        redraw(ui);
    }
}

/// Draws the platform's field. Returns whether the focus should move on to the next field.
fn platform_row(ui: &mut Ui, scene: &Scene, dialog: &mut RegisterDialog, takes_focus: bool) -> bool {
    let field = TextField::new("register", "Deployment platform").hint("e.g. azure");
    let mut passes_focus_on = false;
    control_row(ui, "Platform", &entry_controls::field_tooltip(Field::Platform), |ui| {
        if takes_focus {
            select_all(ui, field.id(), &dialog.platform);
        }
        let response = names::platform_field(ui, field, scene.catalog(), &mut dialog.platform);
        passes_focus_on = take_submission(ui, &response);
    });
    passes_focus_on
}

/// Shows the chosen model, and then either what is still missing or what adding the entries would do.
fn entry_preview(ui: &mut Ui, scene: &Scene, dialog: &mut RegisterDialog) {
    if dialog.picker.base().is_none() {
        picker_layout::no_model_chosen(ui);
        return;
    }
    base_picker::details(ui, &mut dialog.picker, &dialog.platform, &dialog.names, scene.models());

    // There is no preview while the chosen model has no efforts.
    let Some(preview) = &*dialog.preview(scene) else {
        if matches!(dialog.picker.base(), Some(StartingPoint::Custom(_))) {
            Callout::new(Tone::Neutral, "Tick the efforts that this model takes.").show(ui);
        }
        return;
    };

    if preview.name_count == 0 {
        Callout::new(Tone::Neutral, "Type the deployment's name.").show(ui);
        // An entry without a name can already show what would be sent.
        notes_and_sent_efforts(ui, scene, preview);
        return;
    }
    if dialog.platform.trim().is_empty() {
        Callout::new(Tone::Neutral, "Choose the platform that serves it, such as azure.").show(ui);
        return;
    }

    match &preview.effect {
        Ok(effects) => resume::show_proposal_preview(ui, effects),
        Err(error) => Callout::new(Tone::Bad, error.to_string()).show(ui),
    }
    notes_and_sent_efforts(ui, scene, preview);
}

/// Shows the notes about the new entries, and a grid of what Eigent sends for each effort.
fn notes_and_sent_efforts(ui: &mut Ui, scene: &Scene, preview: &RegisterPreview) {
    if !preview.skipped.is_empty() {
        let names = join_at_most(&preview.skipped, MAX_SKIPPED_NAMES);
        note(ui, Tone::Warn, format!("Left out, because the catalog has an entry already: {names}."));
    }
    resume::show_entry_notes(ui, &preview.notes);

    // There is no accepted catalog while Eigent would reject the open file.
    let heading = match scene.accepted_catalog() {
        Some(_) => "What Eigent sends",
        None => "What Eigent would send once the file is fixed",
    };
    section_heading(ui, heading);
    let outlined_cell = None;
    grid::show(ui, "Preview", &preview.grid, outlined_cell);
}

/// Draws Verify at the left, and Cancel and Add at the right.
fn footer(ui: &mut Ui, scene: &Scene, dialog: &RegisterDialog, is_ready: bool, shell: &Shell) {
    let add_label = match &*dialog.preview(scene) {
        Some(preview) if preview.name_count > 1 => format!("Add {} deployments", preview.name_count),
        _ => "Add deployment".to_owned(),
    };
    let add_button = Button::new(add_label).primary().enabled(is_ready);
    shell.footer(
        ui,
        |ui| picker_layout::verify_button(ui, dialog.first_scope(), shell),
        |ui| {
            shell.button(ui, add_button, DialogOutcome::AddDeployments);
            shell.cancel_button(ui);
        },
    );
}
