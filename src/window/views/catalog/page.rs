//! The page's panels.

use egui::{CentralPanel, Context, Panel, Ui};

use super::{entries, find, form, problems, profile, source};
use crate::base::report::Tone;
use crate::tools::verify;
use crate::window::state::{Answered, EditView, EditorTab, Navigation, Scene};
use crate::window::theme::{Pane, TABS_HEIGHT, colors, column, ends, room_for, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::{banners, menus, override_screen};
use crate::window::widgets::{Button, Icon, Tab, at_end, canvas, line, surface, tabs};

/// Whether the keyboard is in a field that searches the document and does not change it.
pub fn is_searching(ctx: &Context) -> bool {
    entries::filter_has_focus(ctx) || find::has_focus(ctx)
}

/// `open_override` is what the open file does, if it is a valid override.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    view: &mut EditView,
    open_override: Option<&Answered>,
    out: &Actions,
) {
    let (panel, width) = (surface(colors(ui).panel, 0), ui.available_width());
    if scene.session.path.is_none() {
        unsaved_example(ui, scene, out);
    }
    problems::panel(ui, scene, out);
    if !scene.session.document.is_catalog() {
        if let Some(entry) = scene.entry() {
            override_screen::actions(ui, entry, |_| (), out);
        }
        CentralPanel::no_frame()
            .frame(canvas(0))
            .show(ui, |ui| editor(ui, scene, view, false, open_override, out));
        return;
    }
    let left = |id, width: f32| Panel::left(id).resizable(false).exact_size(width.round());
    left("entries", Pane::ENTRIES.width(width))
        .frame(panel)
        .show(ui, |ui| entries::show(ui, scene, view, out));
    if width < room_for::THREE_PANES {
        CentralPanel::no_frame()
            .frame(canvas(0))
            .show(ui, |ui| editor(ui, scene, view, true, None, out));
        return;
    }
    // The profile is drawn last, so that Tab goes from the list to the form.
    let profile_width =
        if width < room_for::WIDE_PROFILE { Pane::NARROW_PROFILE } else { Pane::PROFILE }.width(width);
    let editor_panel =
        left("editor", (ui.available_width() - profile_width).max(column::NAME)).frame(canvas(0));
    editor_panel.show(ui, |ui| editor(ui, scene, view, false, None, out));
    CentralPanel::no_frame()
        .frame(panel)
        .show(ui, |ui| profile::show(ui, scene, &mut view.shows_deuz, out));
}

fn unsaved_example(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let text = if scene.session.is_built_in() {
        "A new catalog starts with Eigent's built-in entries. Keep them, add your own, and save it as a file."
    } else {
        "This isn't a file yet. Edit it freely, and save a copy."
    };
    banners::banner(ui, "example", Tone::Accent, text, |ui| {
        menus::button(ui, scene, Command::Open, Button::new("Open a file…").icon(Icon::FolderOpen), out);
    });
}

/// `has_profile` makes what Eigent sends a tab, for a window without room beside the editor.
fn editor(
    ui: &mut Ui,
    scene: &Scene,
    view: &mut EditView,
    has_profile: bool,
    open_override: Option<&Answered>,
    out: &Actions,
) {
    view.shows_profile &= has_profile && view.focus.is_none();
    let (tab, session) = (scene.place.editor_tab, scene.session);
    let frame = canvas(ends(space::SNUG, space::GROUP));
    Panel::top("editor tabs")
        .exact_size(TABS_HEIGHT)
        .resizable(false)
        .frame(frame)
        .show(ui, |ui| {
            line(ui, ui.available_height(), |ui| {
                let all = [
                    Tab::new(Some(EditorTab::Form), "Form", "Edit the selected entry"),
                    Tab::new(Some(EditorTab::Source), "JSON", "Edit the whole file as text"),
                ];
                let profile =
                    has_profile.then(|| Tab::new(None, profile::TITLE, "What becomes of each effort"));
                if let Some(tab) =
                    tabs(ui, Some((!view.shows_profile).then_some(tab)), all.into_iter().chain(profile))
                {
                    view.shows_profile = tab.is_none();
                    tab.into_iter().for_each(|tab| out.push(Navigation::Editor(tab)));
                }
                at_end(ui, |ui| {
                    ui.spacing_mut().item_spacing.x = space::HAIR;
                    if tab == EditorTab::Source && !view.shows_profile {
                        source::buttons(ui, session, &mut view.source, out);
                    } else {
                        entry_buttons(ui, scene, out);
                    }
                });
            });
        });
    match tab {
        _ if view.shows_profile => profile::show(ui, scene, &mut view.shows_deuz, out),
        EditorTab::Form => form::show(ui, scene, &mut view.focus, open_override, out),
        EditorTab::Source => {
            find::show(ui, session, &mut view.source, out);
            source::show(ui, scene, view, out);
        }
    }
}

/// From the right.
fn entry_buttons(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let of_catalog = [
        (Command::Remove, Icon::Trash2),
        (Command::Duplicate, Icon::CopyPlus),
        (Command::TryOverride, Icon::FlaskConical),
    ];
    let of_catalog = of_catalog.into_iter().filter(|_| scene.session.document.is_catalog());
    let verifies = verify::AVAILABLE.then_some((Command::Verify, Icon::PlugZap));
    for (command, icon) in of_catalog.chain(verifies).chain([(Command::InspectEntry, Icon::ScanSearch)]) {
        menus::icon_button(ui, scene, command, icon, out);
    }
}
