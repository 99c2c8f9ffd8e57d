//! Lays out the Catalog page.
//!
//! A catalog gets three panes: the list of entries, the editor, and the profile, which shows what Eigent
//! sends to the selected model. An override is a file with just one entry, so it gets only the editor. The
//! file's problems are listed at the bottom.

use egui::{CentralPanel, Context, Margin, Panel, Ui};

use super::editor::Editor;
use super::{entry_list, find_bar, problems, profile};
use crate::base::report::Tone;
use crate::window::state::{EditView, Scene, WordedAnswer};
use crate::window::theme::{Pane, colors, column, room_for};
use crate::window::views::actions::Actions;
use crate::window::views::commands::Command;
use crate::window::views::{banners, menus, override_screen};
use crate::window::widgets::{Button, Icon, canvas_frame, filled_frame};

/// Whether the keyboard is in a field that searches the document and doesn't change it.
pub fn is_searching(ctx: &Context) -> bool {
    entry_list::filter_has_focus(ctx) || find_bar::has_focus(ctx)
}

/// Draws the page, and queues what the user asks for in `actions`. If the open file is a valid override,
/// `open_override` says what Eigent would send with it.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    view: &mut EditView,
    open_override: Option<&WordedAnswer>,
    actions: &Actions,
) {
    let page_width = ui.available_width();
    if scene.session.path.is_none() {
        no_file_banner(ui, scene, actions);
    }
    problems::panel(ui, scene, actions);

    if scene.session.document.is_catalog() {
        catalog_panes(ui, scene, view, page_width, actions);
    } else {
        override_pane(ui, scene, view, open_override, actions);
    }
}

/// Tells the user that the document, such as an example, hasn't been saved as a file.
fn no_file_banner(ui: &mut Ui, scene: &Scene, actions: &Actions) {
    let text = if scene.session.is_built_in() {
        "A new catalog starts with Eigent's built-in entries. Keep them, add your own, and save it as a file."
    } else {
        "This isn't a file yet. Edit it freely, and save a copy."
    };
    banners::banner(ui, "example", Tone::Accent, text, |ui| {
        let open = Button::new("Open a file…").icon(Icon::FolderOpen);
        menus::command_button(ui, scene, Command::Open, open, actions);
    });
}

fn override_pane(
    ui: &mut Ui,
    scene: &Scene,
    view: &mut EditView,
    open_override: Option<&WordedAnswer>,
    actions: &Actions,
) {
    if let Some(entry) = scene.selected_entry() {
        let no_more_buttons = |_: &mut Ui| {};
        override_screen::show_button_bar(ui, entry, no_more_buttons, actions);
    }
    let editor = Editor { has_profile_tab: false, open_override };
    CentralPanel::no_frame()
        .frame(canvas_frame(Margin::ZERO))
        .show(ui, |ui| editor.show(ui, scene, view, actions));
}

fn catalog_panes(ui: &mut Ui, scene: &Scene, view: &mut EditView, page_width: f32, actions: &Actions) {
    let side_frame = filled_frame(colors(ui).panel, Margin::ZERO);
    fixed_left_panel("entries", Pane::ENTRIES.width(page_width))
        .frame(side_frame)
        .show(ui, |ui| entry_list::show(ui, scene, view, actions));

    // In a narrow window, the profile becomes a tab of the editor.
    if page_width < room_for::THREE_PANES {
        let editor = Editor { has_profile_tab: true, open_override: None };
        CentralPanel::no_frame()
            .frame(canvas_frame(Margin::ZERO))
            .show(ui, |ui| editor.show(ui, scene, view, actions));
        return;
    }

    // The editor is a side panel too, and the profile takes what is left. That way the profile is drawn last,
    // and Tab goes from the list to the form.
    let profile_pane = if page_width < room_for::WIDE_PROFILE { Pane::NARROW_PROFILE } else { Pane::PROFILE };
    let editor_width = (ui.available_width() - profile_pane.width(page_width)).max(column::NAME);
    let editor = Editor { has_profile_tab: false, open_override: None };
    fixed_left_panel("editor", editor_width)
        .frame(canvas_frame(Margin::ZERO))
        .show(ui, |ui| editor.show(ui, scene, view, actions));
    CentralPanel::no_frame()
        .frame(side_frame)
        .show(ui, |ui| profile::show(ui, scene, &mut view.shows_deuz, actions));
}

fn fixed_left_panel(id: &'static str, width: f32) -> Panel {
    Panel::left(id).resizable(false).exact_size(width.round())
}
