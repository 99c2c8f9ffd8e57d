//! The palette: any command, and any model.

use egui::{RichText, Ui};

use super::{Shell, is_submitted};
use crate::app::{Action, App, Selected};
use crate::eigent::names;
use crate::gui::commands::{self, Command};
use crate::gui::theme::{ROW_HEIGHT, colors};
use crate::gui::widgets::{Icon, List, TextField, caption, elided, empty_state, icon, safe, sides};
use crate::inspect::matrix::Row;

const MAX_MODELS: usize = 50;

enum Target {
    Command(Command),
    Entry(usize),
    Deuz(Row),
}

fn targets(query: &str, app: &App) -> Vec<Target> {
    let query = names::lower(query).replace('/', " ");
    let has_all =
        |texts: &[&str]| query.split_whitespace().all(|word| texts.iter().any(|text| text.contains(word)));
    let commands = commands::all()
        .filter(|c| *c != Command::Palette && c.is_enabled(app) && has_all(&[&c.label().to_lowercase()]));
    let slots = app.session.document.slots().iter().enumerate();
    let entries = slots.filter(|(_, slot)| {
        slot.reading.scope().is_some_and(|scope| has_all(&[&scope.platform, &scope.model]))
    });
    let rows = crate::deuz::rows()
        .iter()
        .filter(|row| !query.trim().is_empty() && has_all(&[&row.provider, &row.id.to_lowercase()]));
    let models = entries
        .map(|(index, _)| Target::Entry(index))
        .take(MAX_MODELS)
        .chain(rows.map(|row| Target::Deuz(Row::Deuz(row))));
    commands.map(Target::Command).chain(models).collect()
}

pub fn show(ui: &mut Ui, query: &mut String, row: &mut usize, app: &App, shell: &Shell) {
    shell.set_width(ui, 520.0);
    let field = TextField::new("palette", "Command or model").search().hint("Type a command or a model");
    let id = field.id();
    ui.memory_mut(|memory| memory.focused().is_none_or(|_| shell.is_fresh).then(|| memory.request_focus(id)));
    let response = field.show(ui, query);
    if response.changed() {
        *row = 0;
    }
    let targets = targets(query, app);
    let mut chosen = is_submitted(ui, &response).then_some(*row);
    let size = egui::vec2(ui.available_width(), ROW_HEIGHT * 10.0);
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        if targets.is_empty() {
            return empty_state(
                ui,
                Icon::SearchX,
                "No matches",
                &format!("No command or model has “{}”.", safe(query)),
                |_| {},
            );
        }
        let list = List::new("Matches", targets.len()).selected(Some(*row)).driven_by(id);
        let response = list.show(ui, |ui, index| draw(ui, &targets[index], app));
        (*row, chosen) = (response.picked.unwrap_or(*row), response.activated.or(chosen));
    });
    let Some(target) = chosen.and_then(|index| targets.get(index)) else { return };
    shell.out.push(Action::Dismiss);
    match target {
        Target::Command(command) => shell.out.run(*command),
        Target::Entry(index) => {
            shell.out.push(Action::Select(Selected::Entry(app.session.document.slots()[*index].id)));
            shell.out.push(Action::FocusEditor);
        }
        Target::Deuz(row) => shell.out.push(Action::Inspect(Box::new(row.question(None, true)))),
    }
}

fn draw(ui: &mut Ui, target: &Target, app: &App) -> String {
    let (symbol, label, hint) = match target {
        Target::Command(command) => {
            (Icon::ChevronRight, command.label().to_owned(), command.shortcut_text(ui))
        }
        Target::Entry(index) => {
            let (platform, model) = app.session.document.slots()[*index].reading.names();
            (Icon::Pencil, safe(&format!("{platform}/{model}")), "Edit".to_owned())
        }
        Target::Deuz(row) => {
            (Icon::ScanSearch, format!("{}/{}", row.platform(), row.model()), "Inspect in Deuz".to_owned())
        }
    };
    let left = |ui: &mut Ui| {
        icon(ui, symbol, colors(ui).muted);
        elided(ui, RichText::new(&label).strong());
    };
    sides(ui, left, |ui| drop(ui.label(caption(hint))));
    label
}
