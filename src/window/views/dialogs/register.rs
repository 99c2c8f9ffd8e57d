//! Adding a deployment, and choosing the model that one runs.

use egui::{Event, Ui, vec2};

use super::base_picker;
use super::shell::Shell;
use crate::base::report::Tone;
use crate::base::text::{count, some_of};
use crate::catalog::proposal::{Base, starting_entry};
use crate::tools::verify;
use crate::upstream::eigent::{Field, ModelChoice, Scope};
use crate::upstream::wire::Grid;
use crate::window::state::{Action, ChooseModel, DialogOutcome, ModelFor, Preview, Register, Scene};
use crate::window::theme::{dialog_height, dialog_width, ends, space};
use crate::window::views::actions::redraw;
use crate::window::views::{entry_controls, grid, names, resume};
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, TextField, caption, control_row, is_submitted, muted, note,
    prose, section, select_all,
};

/// The base at the left, and what comes of it at the right.
fn two_columns<T>(
    ui: &mut Ui,
    height: f32,
    state: &mut T,
    left: impl FnOnce(&mut Ui, &mut T),
    right: impl FnOnce(&mut Ui, &mut T),
) {
    ui.horizontal_top(|ui| {
        let layout = egui::Layout::top_down(egui::Align::Min);
        let size = vec2((ui.available_width() * 0.45).round(), height);
        ui.allocate_ui_with_layout(size, layout, |ui| {
            ui.set_min_size(size);
            left(ui, state);
        });
        ui.add_space(space::GROUP);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), layout, |ui| {
            Scroller::new("preview").margin(0.0).show(ui, |ui| {
                // Leaves the scroll bar a lane.
                let lane = ends(0.0, space::PANEL);
                egui::Frame::new().inner_margin(lane).show(ui, |ui| right(ui, state));
            });
        });
    });
}

fn no_base(ui: &mut Ui) {
    let sentence = "Modelcap fills in the efforts from it. If yours isn't listed, choose Custom model at the end of the list.";
    EmptyState::new(Icon::Layers, "Choose the model that it runs", sentence).show(ui);
}

pub fn show(ui: &mut Ui, scene: &Scene, register: &mut Register, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, "Add a deployment");
    take_pasted_names(ui, register);
    let (height, mut is_entered) = (shell.room(ui, 0.0).max(dialog_height::LEAST_COLUMNS), false);
    let left = |ui: &mut Ui, register: &mut Register| {
        let bottom = ui.cursor().top() + height;
        let is_named = name(ui, register, shell.is_fresh);
        register.follow_name(scene.models());
        let has_platform = platform(ui, scene, register, is_named);
        let room = bottom - ui.cursor().top();
        let picked = base_picker::search(ui, scene, &mut register.picker, room, has_platform);
        if picked.has_changed {
            register.keep_model();
        }
        is_entered = picked.is_entered;
    };
    two_columns(ui, height, register, left, |ui, register| preview(ui, scene, register));

    let is_ready = register.proposal(scene).is_some();
    if is_entered && is_ready {
        shell.finish(DialogOutcome::AddDeployments);
    }
    let names = Option::as_ref(&register.preview(scene)).map_or(0, |preview| preview.names);
    let label = if names > 1 { format!("Add {names} deployments") } else { "Add deployment".to_owned() };
    shell.footer(
        ui,
        |ui| verify_button(ui, register.first_scope(), shell),
        |ui| {
            shell.button(ui, Button::new(label).primary().enabled(is_ready), DialogOutcome::AddDeployments);
            shell.cancel(ui);
        },
    );
}

/// Returns whether Enter asks to go on to the next field.
fn name(ui: &mut Ui, register: &mut Register, takes_focus: bool) -> bool {
    let field = TextField::new("register", "Deployment name").hint("e.g. prod-luna-eu");
    let mut is_entered = false;
    control_row(
        ui,
        "Name",
        "The deployment's name. To add many at once, paste their names, one to a line.",
        |ui| {
            if register.names.contains('\n') {
                let lines = register.names.lines().filter(|line| !line.trim().is_empty()).count();
                let label = format!("{}. Clear", count(lines, "pasted name", "pasted names"));
                if Button::new(&label).icon(Icon::X).name("Clear the pasted names").clicked(ui) {
                    register.names.clear();
                    redraw(ui);
                }
                // The field that had the focus has gone.
                is_entered = ui.memory(|memory| memory.has_focus(field.id()));
            } else {
                if takes_focus {
                    select_all(ui, field.id(), &register.names);
                }
                let response = field.show(ui, &mut register.names);
                is_entered = is_submitted(ui, &response);
            }
            prose(ui, caption("Must match Model Type in Eigent's settings."));
        },
    );
    is_entered
}

/// Returns whether Enter asks to go on to the next field.
fn platform(ui: &mut Ui, scene: &Scene, register: &mut Register, takes_focus: bool) -> bool {
    let field = TextField::new("register", "Deployment platform").hint("e.g. azure");
    let mut is_entered = false;
    control_row(ui, "Platform", &entry_controls::tooltip(Field::Platform), |ui| {
        if takes_focus {
            select_all(ui, field.id(), &register.platform);
        }
        let response = names::platform(ui, field, scene.catalog(), &mut register.platform);
        is_entered = is_submitted(ui, &response);
    });
    is_entered
}

/// Whichever field has the focus would run them together.
fn take_pasted_names(ui: &Ui, register: &mut Register) {
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Paste(text) if text.trim().contains('\n') => {
                register.names.clone_from(text);
                false
            }
            _ => true,
        });
    });
}

fn preview(ui: &mut Ui, scene: &Scene, register: &mut Register) {
    if register.picker.base().is_none() {
        return no_base(ui);
    }
    base_picker::values(ui, &mut register.picker, &register.platform, &register.names, scene.models());
    let preview = register.preview(scene);
    match &*preview {
        None if matches!(register.picker.base(), Some(Base::Custom(_))) => {
            Callout::new(Tone::Neutral, "Tick the efforts that this model takes.").show(ui)
        }
        None => {}
        Some(Preview { names: 0, .. }) => Callout::new(Tone::Neutral, "Type the deployment's name.").show(ui),
        Some(_) if register.platform.trim().is_empty() => {
            return Callout::new(Tone::Neutral, "Choose the platform that serves it, such as azure.")
                .show(ui);
        }
        Some(Preview { preview: Err(refusal), .. }) => Callout::new(Tone::Bad, refusal.to_string()).show(ui),
        Some(Preview { preview: Ok(preview), .. }) => resume::preview(ui, preview),
    }
    if let Some(preview) = &*preview {
        if !preview.skipped.is_empty() {
            let names = some_of(&preview.skipped, 5);
            note(ui, Tone::Warn, format!("Left out, because the catalog has an entry already: {names}."));
        }
        resume::notes(ui, &preview.notes);
    }
    let Some(preview) = &*preview else { return };
    section(
        ui,
        if scene.accepted_catalog().is_some() {
            "What Eigent sends"
        } else {
            "What Eigent would send once the file is fixed"
        },
    );
    grid::show(ui, "Preview", &preview.grid, None);
}

pub fn choose_model(ui: &mut Ui, scene: &Scene, choice: &mut ChooseModel, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &format!("Choose the model for {}", choice.title));
    let height = shell.room(ui, 0.0).max(dialog_height::LEAST_COLUMNS);
    let mut is_entered = false;
    let left = |ui: &mut Ui, choice: &mut ChooseModel| {
        is_entered = base_picker::search(ui, scene, &mut choice.picker, height, shell.is_fresh).is_entered;
    };
    two_columns(ui, height, choice, left, |ui, choice| {
        if choice.picker.base().is_none() {
            return no_base(ui);
        }
        prose(
            ui,
            muted(match choice.subject {
                ModelFor::Imported(_) => "Every imported deployment in this group gets these values.",
                ModelFor::NewEntry(_) => "This replaces the entry's efforts, APIs and revision.",
                ModelFor::Trial => "The override starts with these values. You can change them next.",
            }),
        );
        let (platform, name) = choice.scope.written();
        base_picker::values(ui, &mut choice.picker, platform, name, scene.models());
        let Some(base) = choice.picker.template() else { return };
        let new = starting_entry(&base, platform, name, scene.models());
        resume::notes(ui, &new.notes);
        let request = ModelChoice {
            capability_override: new.entry.to_value(),
            ..ModelChoice::of_scope(&new.entry.scope)
        };
        section(ui, "What Eigent sends");
        grid::show(
            ui,
            "Preview",
            &Grid::new(Some(scene.catalog()), &request, scene.rules(), scene.models()),
            None,
        );
    });
    let is_ready = choice.picker.template().is_some();
    if is_entered && is_ready {
        shell.finish(DialogOutcome::UseModel);
    }
    shell.footer(
        ui,
        |ui| verify_button(ui, Some(choice.scope.clone()), shell),
        |ui| {
            shell.button(
                ui,
                Button::new("Use this model").primary().enabled(is_ready),
                DialogOutcome::UseModel,
            );
            shell.cancel(ui);
        },
    );
}

/// It needs only the names, and fills in the rest.
fn verify_button(ui: &mut Ui, scope: Option<Scope>, shell: &Shell) {
    if verify::AVAILABLE
        && Button::new("Verify…")
            .tooltip("Ask the deployment itself which efforts it takes. This needs its address and a key.")
            .icon(Icon::PlugZap)
            .quiet()
            .enabled(scope.is_some())
            .clicked(ui)
    {
        scope.into_iter().for_each(|scope| shell.out.push(Action::VerifyName(scope)));
    }
}
