//! The Edit page.

mod changes;
mod entries;
mod file_form;
mod flags;
mod form;
mod impact;
mod problems;
mod profile;
mod report;
mod runs;
mod source;

use egui::{CentralPanel, Margin, Panel, Ui};
pub use entries::{filter_has_focus, focus_filter};
pub use flags::{before_after, cause};

use super::commands::Command;
use super::theme::{Tone, colors};
use super::widgets::{
    Button, Icon, Tab, at_end, canvas, caption, line, menu, menu_item, page, surface, tabs,
};
use super::{Actions, bars, menus};
use crate::app::{Action, App, EditorTab, Example, Origin};

/// What the page keeps between frames.
#[derive(Default)]
pub struct State {
    source: source::State,
    report: report::State,
}

pub fn show(ui: &mut Ui, app: &mut App, state: &mut State, out: &Actions) {
    let (colors, width) = (colors(ui), ui.available_width());
    if app.session.path.is_none() {
        welcome(ui, app, out);
    }
    report::show(ui, app, &mut state.report, out);
    if app.session.document.is_catalog() {
        let panel =
            Panel::left("entries").resizable(false).exact_size((width * 0.23).clamp(200.0, 300.0).round());
        panel.frame(surface(colors.panel, 0)).show(ui, |ui| entries::show(ui, app, out));
    }
    // An override has no list, which leaves room to show the catalog's answer beside it.
    let is_side_by_side = !app.session.document.is_catalog() && width > 1100.0;
    if is_side_by_side {
        let panel =
            Panel::left("catalog alone").resizable(false).exact_size(324.0).frame(surface(colors.panel, 0));
        panel.show(ui, |ui| page(ui, "catalog alone", 12, 480.0, |ui| profile::catalog_alone(ui, app, out)));
    }
    // The profile is drawn last, so that Tab goes from the list to the form.
    let profile_width = (width * 0.29).clamp(324.0, 400.0).round();
    let panel =
        Panel::left("editor").resizable(false).exact_size((ui.available_width() - profile_width).max(120.0));
    panel.frame(canvas(0)).show(ui, |ui| editor(ui, app, &mut state.source, out));
    CentralPanel::no_frame()
        .frame(surface(colors.panel, 0))
        .show(ui, |ui| profile::show(ui, app, is_side_by_side, out));
}

fn welcome(ui: &mut Ui, app: &App, out: &Actions) {
    let text = if app.session.is_built_in() {
        "This is Eigent's built-in catalog. Edit it freely and save a copy."
    } else {
        "This is an example. Edit it freely and save a copy."
    };
    bars::banner(ui, "welcome", Tone::Accent, text, |ui| {
        menus::button(ui, app, Command::Open, Button::new("Open…").icon(Icon::FolderOpen), out);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_space(4.0);
        menu(ui, Button::new("Examples").quiet().opens(), |ui| {
            for example in Example::ALL {
                if menu_item(ui, example.label(), "", None) {
                    out.push(Action::Open(Origin::Example(example)));
                }
            }
        });
        if !app.settings.recent.is_empty() {
            menu(ui, Button::new("Recent").quiet().opens(), |ui| menus::recent(ui, app, out));
        }
        if app.eigent_catalog.is_some() {
            menus::button(
                ui,
                app,
                Command::OpenEigentCatalog,
                Button::new("Open Eigent's").toned(Tone::Accent),
                out,
            );
        }
    });
}

fn editor(ui: &mut Ui, app: &mut App, source: &mut source::State, out: &Actions) {
    let frame = canvas(Margin { left: 6, right: 8, top: 0, bottom: 0 });
    Panel::top("editor tabs").exact_size(38.0).resizable(false).frame(frame).show(ui, |ui| {
        line(ui, ui.available_height(), |ui| {
            let both = [Tab::new(EditorTab::Form, "Form"), Tab::new(EditorTab::Source, "Source")];
            if let Some(tab) = tabs(ui, Some(app.editor_tab), both) {
                out.push(Action::ShowEditor(tab));
            }
            at_end(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                entry_buttons(ui, app, out);
                if app.editor_tab == EditorTab::Source {
                    source::buttons(ui, &app.session, source, out);
                } else if !app.session.document.is_catalog() {
                    ui.add_space(6.0);
                    ui.label(caption("Override"));
                }
            });
        });
    });
    match app.editor_tab {
        EditorTab::Form => form::show(ui, &mut app.session, out),
        EditorTab::Source => source::show(ui, &mut app.session, source, out),
    }
}

/// From the right.
fn entry_buttons(ui: &mut Ui, app: &App, out: &Actions) {
    let own: &[_] = if app.session.document.is_catalog() {
        &[
            (Command::Remove, Icon::Trash2),
            (Command::Duplicate, Icon::CopyPlus),
            (Command::TryOverride, Icon::FlaskConical),
        ]
    } else {
        &[(Command::AddToCatalog, Icon::Layers)]
    };
    for &(command, icon) in own.iter().chain(&[(Command::InspectEntry, Icon::ScanSearch)]) {
        menus::icon_button(ui, app, command, icon, out);
    }
}
