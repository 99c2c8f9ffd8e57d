//! The dialogs that register deployments: by name, and from an imported list.

use egui::{Event, Ui, vec2};

use super::base_picker;
use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{count, some_of};
use crate::catalog::proposal::{Base, starting_entry};
use crate::tools::apply::ApplyRequest;
use crate::tools::verify;
use crate::upstream::eigent::{ModelChoice, Scope};
use crate::upstream::wire::Grid;
use crate::window::state::{Action, ChooseModel, ModelFor, Preview, Register, RegisterFor, Scene};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, dialog_height, dialog_width, ends, space};
use crate::window::views::actions::redraw;
use crate::window::views::commands::Command;
use crate::window::views::{grid, names, resume};
use crate::window::widgets::{
    Button, Callout, EmptyState, Icon, Scroller, TextField, caption, code, control_row, is_submitted, muted,
    note, prose, section, select_all,
};

/// Two fields, and the hint under them.
const NAMING_HEIGHT: f32 = 2.0 * (CONTROL_HEIGHT + space::GROUP) + ROW_HEIGHT;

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
    EmptyState::new(
        Icon::Layers,
        "Choose the model",
        "Its name does not show which model it runs, and a wrong guess would fail every task.",
    )
    .show(ui);
}

pub fn show(ui: &mut Ui, scene: &Scene, register: &mut Register, shell: &Shell) {
    shell.heading(
        ui,
        dialog_width::TWO_SIDES,
        if register.purpose == RegisterFor::OpenFile {
            "Register a deployment"
        } else {
            "Try an entry for this model"
        },
    );
    take_pasted_names(ui, register);
    let (height, mut is_entered) = (shell.room(ui, 0.0).max(dialog_height::LEAST_COLUMNS), false);
    let left = |ui: &mut Ui, register: &mut Register| {
        let picked = base_picker::search(ui, scene, &mut register.picker, height - NAMING_HEIGHT, shell);
        if picked.has_changed {
            register.follow_base(scene.catalog());
        }
        if picked.is_entered {
            select_all(ui, name_field().id(), &register.names);
        }
        is_entered = naming(ui, scene, register);
    };
    two_columns(ui, height, register, left, |ui, register| preview(ui, scene, register));
    footer(ui, scene, register, is_entered, shell);
}

fn footer(ui: &mut Ui, scene: &Scene, register: &Register, is_entered: bool, shell: &Shell) {
    let (preview, entries) = (register.preview(scene), register.entries(scene.models()));
    let several = Option::as_ref(&preview).filter(|preview| preview.names > 1);
    let only = entries.as_deref().and_then(|entries| if let [only] = entries { Some(only) } else { None });
    let mut ways = [
        (
            several.map_or("Register".to_owned(), |it| format!("Register {}", it.names)),
            register.proposal(scene).map(|_| Action::Confirm),
        ),
        (
            Command::ApplyHere.label().to_owned(),
            entries.clone().map(ApplyRequest::AddPersonal).map(Action::PutIntoEffect),
        ),
    ];
    if register.purpose == RegisterFor::ThisMachine {
        ways.reverse();
    }
    ways[0].1.iter().filter(|_| is_entered).for_each(|action| shell.out.push(action.clone()));
    let others = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = space::HAIR;
        let try_it = Button::new("Try as an override").icon(Icon::FlaskConical).quiet();
        shell.button(ui, try_it.enabled(only.is_some()), Action::TryRegistered);
        verify_button(ui, register.first_scope(), shell);
    };
    shell.footer(ui, others, |ui| {
        for (at, (label, action)) in ways.into_iter().enumerate() {
            if Button::new(label).primary_if(at == 0).enabled(action.is_some()).clicked(ui) {
                action.into_iter().for_each(|action| shell.out.push(action));
            }
        }
        shell.cancel(ui);
    });
}

fn name_field() -> TextField<'static> {
    TextField::new("register", "Deployment name")
}

/// Returns whether Enter was pressed in the name.
fn naming(ui: &mut Ui, scene: &Scene, register: &mut Register) -> bool {
    control_row(ui, "Platform", |ui| {
        let field = TextField::new("register", "Deployment platform");
        register.has_own_platform |=
            names::platform(ui, field, scene.catalog(), &mut register.platform).changed();
    });
    let mut is_entered = false;
    control_row(ui, "Name", |ui| {
        let lines = register.names.lines().filter(|line| !line.trim().is_empty()).count();
        if register.names.contains('\n') {
            let label = format!("{}. Clear", count(lines, "pasted line", "pasted lines"));
            let response = Button::new(&label).icon(Icon::X).name("Clear the pasted names").show(ui);
            if response.clicked() {
                register.names.clear();
                redraw(ui);
            }
            let is_free = ui.memory(|memory| memory.focused()).is_none_or(|id| id == name_field().id());
            is_entered = is_free && ui.input(|input| input.key_pressed(egui::Key::Enter));
            return;
        }
        let response = name_field().hint("e.g. prod-luna-eu").show(ui, &mut register.names);
        register.has_own_names |= response.changed();
        is_entered = is_submitted(ui, &response);
        ui.label(caption("Or paste many, one to a line."));
    });
    is_entered
}

/// Whichever field has the focus would run them together.
fn take_pasted_names(ui: &Ui, register: &mut Register) {
    ui.input_mut(|input| {
        input.events.retain(|event| match event {
            Event::Paste(text) if text.trim().contains('\n') => {
                (register.names, register.has_own_names) = (text.clone(), true);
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
    let is_searching = ui.memory(|memory| memory.has_focus(base_picker::search_field().id()));
    match &*preview {
        None if matches!(register.picker.base(), Some(Base::Custom(_))) => {
            Callout::new(Tone::Neutral, "Tick the efforts that this model takes.").show(ui)
        }
        None => {}
        Some(Preview { names: 0, .. }) if is_searching => {
            Callout::new(
                Tone::Neutral,
                "Pick the model that the deployment runs, and press Enter to name it.",
            )
            .show(ui);
        }
        Some(Preview { names: 0, .. }) => Callout::new(Tone::Neutral, "Type the deployment's name.").show(ui),
        // Its plan is against this machine, and comes with the next step.
        Some(_) if register.purpose == RegisterFor::ThisMachine => {}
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
            "What Eigent would send (provisional)"
        },
    );
    grid::show(ui, "Preview", &preview.grid, None);
    if preview.names > 0 {
        section(ui, if preview.names > 1 { "The first entry" } else { "The entry" });
        code::block(ui, &Shown::pretty_json(&preview.first.to_value()));
    }
}

pub fn choose_model(ui: &mut Ui, scene: &Scene, choice: &mut ChooseModel, shell: &Shell) {
    shell.heading(ui, dialog_width::TWO_SIDES, &format!("Choose the model for {}", choice.title));
    let height = shell.room(ui, 0.0).max(dialog_height::LEAST_COLUMNS);
    let left = |ui: &mut Ui, choice: &mut ChooseModel| {
        _ = base_picker::search(ui, scene, &mut choice.picker, height, shell)
    };
    two_columns(ui, height, choice, left, |ui, choice| {
        if choice.picker.base().is_none() {
            return no_base(ui);
        }
        prose(
            ui,
            muted(match choice.subject {
                ModelFor::Imported(_) => "Every imported deployment in this group gets these values.",
                ModelFor::NewEntry(_) => "This replaces the entry's efforts, transports and revision.",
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
    shell.footer(
        ui,
        |ui| verify_button(ui, Some(choice.scope.clone()), shell),
        |ui| {
            shell.button(ui, Button::new("Use this model").primary().enabled(is_ready), Action::Confirm);
            shell.cancel(ui);
        },
    );
}

/// It needs only the names, and fills in the rest.
fn verify_button(ui: &mut Ui, scope: Option<Scope>, shell: &Shell) {
    if verify::AVAILABLE
        && Button::new("Verify…").icon(Icon::PlugZap).quiet().enabled(scope.is_some()).clicked(ui)
    {
        scope.into_iter().for_each(|scope| shell.out.push(Action::VerifyName(scope)));
    }
}
