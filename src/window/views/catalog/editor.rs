//! The Catalog page's main pane: a bar of tabs and buttons, and under it the form or the file's JSON
//! (`EditorTab::Source`).
//!
//! In a narrow window the profile ("What Eigent sends") has no pane of its own, and is a third tab here.

use egui::{Panel, Ui};

use super::{find_bar, form, profile, source};
use crate::tools::verify;
use crate::window::state::{EditView, EditorTab, Navigation, Scene, WordedAnswer};
use crate::window::theme::{TABS_HEIGHT, ends, space};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::menus;
use crate::window::widgets::{Icon, Tab, canvas_frame, from_the_right, row_of_height, tabs};

/// The pane's options, which depend on the window's width and on the kind of file.
pub struct Editor<'a> {
    /// Whether the profile is one of the tabs.
    pub has_profile_tab: bool,
    /// What Eigent would send with the open file, if the file is a valid override. An override is a single
    /// entry that takes the place of the catalog for one model.
    pub open_override: Option<&'a WordedAnswer>,
}

/// A tab in the bar.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PaneTab {
    Editing(EditorTab),
    Profile,
}

impl Editor<'_> {
    pub fn show(&self, ui: &mut Ui, scene: &Scene, view: &mut EditView, actions: &Actions) {
        // The profile gives way when a field is to take the focus, since it would hide that field.
        if !self.has_profile_tab || view.focus.is_some() {
            view.shows_profile = false;
        }

        let frame = canvas_frame(ends(space::SNUG, space::GROUP));
        let bar = Panel::top("editor tabs").exact_size(TABS_HEIGHT).resizable(false).frame(frame);
        bar.show(ui, |ui| {
            row_of_height(ui, ui.available_height(), |ui| {
                self.tab_buttons(ui, scene, view, actions);
                from_the_right(ui, |ui| tool_buttons(ui, scene, view, actions));
            });
        });

        match current_tab(scene, view) {
            PaneTab::Profile => profile::show(ui, scene, &mut view.shows_deuz, actions),
            PaneTab::Editing(EditorTab::Form) => {
                form::show(ui, scene, &mut view.focus, self.open_override, actions)
            }
            PaneTab::Editing(EditorTab::Source) => {
                find_bar::show(ui, scene.session, &mut view.source, actions);
                source::show(ui, scene, view, actions);
            }
        }
    }

    fn tab_buttons(&self, ui: &mut Ui, scene: &Scene, view: &mut EditView, actions: &Actions) {
        let mut offered = vec![
            Tab::new(PaneTab::Editing(EditorTab::Form), "Form", "Edit the selected entry"),
            Tab::new(PaneTab::Editing(EditorTab::Source), "JSON", "Edit the whole file as text"),
        ];
        if self.has_profile_tab {
            offered.push(Tab::new(PaneTab::Profile, profile::TITLE, "What becomes of each effort"));
        }

        // `tabs` draws the tabs, and returns the one that the user picked in this frame.
        match tabs(ui, Some(current_tab(scene, view)), offered) {
            Some(PaneTab::Profile) => view.shows_profile = true,
            Some(PaneTab::Editing(tab)) => {
                view.shows_profile = false;
                actions.push(Navigation::Editor(tab));
            }
            None => {}
        }
    }
}

fn current_tab(scene: &Scene, view: &EditView) -> PaneTab {
    if view.shows_profile { PaneTab::Profile } else { PaneTab::Editing(scene.place.editor_tab) }
}

/// Draws the buttons at the end of the bar, from right to left.
fn tool_buttons(ui: &mut Ui, scene: &Scene, view: &mut EditView, actions: &Actions) {
    ui.spacing_mut().item_spacing.x = space::HAIR;
    if current_tab(scene, view) == PaneTab::Editing(EditorTab::Source) {
        source::buttons(ui, scene.session, &mut view.source, actions);
        return;
    }

    if scene.session.document.is_catalog() {
        menus::icon_button(ui, scene, Command::Remove, Icon::Trash2, actions);
        menus::icon_button(ui, scene, Command::Duplicate, Icon::CopyPlus, actions);
        menus::icon_button(ui, scene, Command::TryOverride, Icon::FlaskConical, actions);
    }
    if verify::AVAILABLE {
        menus::icon_button(ui, scene, Command::Verify, Icon::PlugZap, actions);
    }
    menus::icon_button(ui, scene, Command::InspectEntry, Icon::ScanSearch, actions);
}
