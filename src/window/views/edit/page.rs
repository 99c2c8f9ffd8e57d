//! The page's panels.

use egui::{CentralPanel, Context, Panel, Ui};

use super::{entries, find, form, profile, report, source};
use crate::base::report::Tone;
use crate::tools::verify;
use crate::window::state::{Action, EditView, EditorTab, Example, Navigation, OpenTarget, Scene};
use crate::window::theme::{Pane, TABS_HEIGHT, colors, column, ends, room_for, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::{bars, menus};
use crate::window::widgets::{
    Button, Icon, Scroller, Tab, at_end, canvas, caption, line, menu, menu_item, surface, tabs,
};

/// Whether the keyboard is in a field that searches the document and does not change it.
pub fn is_searching(ctx: &Context) -> bool {
    entries::filter_has_focus(ctx) || find::has_focus(ctx)
}

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let (panel, width) = (surface(colors(ui).panel, 0), ui.available_width());
    let is_catalog = scene.session.document.is_catalog();
    if scene.session.path.is_none() {
        welcome(ui, scene, out);
    }
    report::show(ui, scene, view, out);
    let left = |id, width: f32| Panel::left(id).resizable(false).exact_size(width.round());
    if is_catalog {
        let list = left("entries", Pane::ENTRIES.width(width)).frame(panel);
        list.show(ui, |ui| entries::show(ui, scene, view, out));
    }
    // An override has no list, which leaves room to show the catalog's answer beside it.
    let is_side_by_side = !is_catalog && width > room_for::SECOND_PROFILE;
    if is_side_by_side {
        left("catalog alone", Pane::SECOND_PROFILE.width(width)).frame(panel).show(ui, |ui| {
            Scroller::new("catalog alone").show(ui, |ui| profile::catalog_alone(ui, scene, out));
        });
    }
    if width < room_for::THREE_PANES {
        CentralPanel::no_frame().frame(canvas(0)).show(ui, |ui| editor(ui, scene, view, true, out));
        return;
    }
    // The profile is drawn last, so that Tab goes from the list to the form.
    let profile_width =
        if width < room_for::WIDE_PROFILE { Pane::NARROW_PROFILE } else { Pane::PROFILE }.width(width);
    let editor_panel =
        left("editor", (ui.available_width() - profile_width).max(column::NAME)).frame(canvas(0));
    editor_panel.show(ui, |ui| editor(ui, scene, view, false, out));
    CentralPanel::no_frame().frame(panel).show(ui, |ui| profile::show(ui, scene, is_side_by_side, out));
}

fn welcome(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let text = if scene.session.is_built_in() {
        "This is Eigent's built-in catalog. Edit it freely and save a copy."
    } else {
        "This is an example. Edit it freely and save a copy."
    };
    bars::banner(ui, "welcome", Tone::Accent, text, |ui| {
        menus::button(ui, scene, Command::Open, Button::new("Open…").icon(Icon::FolderOpen), out);
        ui.spacing_mut().item_spacing.x = space::HAIR;
        ui.add_space(space::TIGHT);
        menu(ui, Button::new("Examples").quiet().opens(), |ui| {
            for example in Example::ALL {
                if menu_item(ui, example.label(), "", None) {
                    out.push(Action::Open(OpenTarget::Example(example)));
                }
            }
        });
        if !scene.machine.settings.recent.is_empty() {
            menu(ui, Button::new("Recent").quiet().opens(), |ui| menus::recent(ui, scene, out));
        }
        if scene.machine.catalog_in_use.is_some() {
            let button = Button::new("Open Eigent's").toned(Tone::Accent);
            menus::button(ui, scene, Command::OpenEigentCatalog, button, out);
        }
    });
}

fn editor(ui: &mut Ui, scene: &Scene, view: &mut EditView, has_profile: bool, out: &Actions) {
    view.shows_profile &= has_profile && view.focus.is_none();
    let (tab, session) = (scene.place.editor_tab, scene.session);
    let frame = canvas(ends(space::SNUG, space::GROUP));
    Panel::top("editor tabs").exact_size(TABS_HEIGHT).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            let all = [Tab::new(Some(EditorTab::Form), "Form"), Tab::new(Some(EditorTab::Source), "Source")]
                .into_iter()
                .chain(has_profile.then(|| Tab::new(None, "Profile")));
            if let Some(tab) = tabs(ui, Some((!view.shows_profile).then_some(tab)), all) {
                view.shows_profile = tab.is_none();
                tab.into_iter().for_each(|tab| out.push(Navigation::Editor(tab)));
            }
            at_end(ui, |ui| {
                ui.spacing_mut().item_spacing.x = space::HAIR;
                entry_buttons(ui, scene, out);
                if tab == EditorTab::Source {
                    source::buttons(ui, session, &mut view.source, out);
                } else if !session.document.is_catalog() {
                    ui.add_space(space::GROUP);
                    ui.label(caption("Override"));
                }
            });
        });
    });
    match tab {
        _ if view.shows_profile => profile::show(ui, scene, false, out),
        EditorTab::Form => form::show(ui, scene, &mut view.focus, out),
        EditorTab::Source => {
            find::show(ui, session, &mut view.source, out);
            source::show(ui, scene, view, out);
        }
    }
}

/// From the right.
fn entry_buttons(ui: &mut Ui, scene: &Scene, out: &Actions) {
    let own: &[_] = if scene.session.document.is_catalog() {
        &[
            (Command::Remove, Icon::Trash2),
            (Command::Duplicate, Icon::CopyPlus),
            (Command::TryOverride, Icon::FlaskConical),
        ]
    } else {
        &[(Command::AddToCatalog, Icon::Layers)]
    };
    let verifies = verify::AVAILABLE.then_some((Command::Verify, Icon::PlugZap));
    for (command, icon) in
        own.iter().copied().chain(verifies).chain([(Command::InspectEntry, Icon::ScanSearch)])
    {
        menus::icon_button(ui, scene, command, icon, out);
    }
}
