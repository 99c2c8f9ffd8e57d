//! The palette: any command, and any model.

use egui::Ui;

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::text::WordFilter;
use crate::tools::inspect::matrix::{Heading, MatrixModel};
use crate::window::state::{Action, DialogOutcome, Navigation, Scene, Selected};
use crate::window::theme::{ROW_HEIGHT, colors, dialog_width};
use crate::window::views::commands::{self, Command};
use crate::window::widgets::{
    EmptyState, Icon, List, TextField, bright, caption, icon, is_submitted, name_label, sides,
};

const MAX_MODELS: usize = 50;
const VISIBLE_ROWS: usize = 10;

enum PaletteTarget {
    Command(Command),
    Entry(usize),
    Deuz(MatrixModel),
}

fn targets(query: &str, scene: &Scene) -> Vec<PaletteTarget> {
    let filter = WordFilter::new(query);
    let is_match = |command: &Command| {
        *command != Command::Palette
            && filter.matches(&[command.label(), command.other_names()])
            && command.is_enabled(scene)
    };
    let mut commands: Vec<_> = commands::all().filter(is_match).collect();
    // Of several matches, the one that says least besides is the one that was meant.
    if !filter.is_empty() {
        commands.sort_by_key(|command| command.label().len());
    }
    let entries = scene.session.document.slots().iter().enumerate().filter(|(_, slot)| {
        slot.reading
            .scope()
            .is_some_and(|scope| filter.matches(&[&scope.platform, &scope.model]))
    });
    let rows = crate::upstream::deuz::rows()
        .iter()
        .filter(|row| !filter.is_empty() && filter.matches(&[&row.provider, &row.id]));
    let entries = entries.map(|(index, _)| PaletteTarget::Entry(index)).take(MAX_MODELS);
    commands
        .into_iter()
        .map(PaletteTarget::Command)
        .chain(entries)
        .chain(rows.map(|row| PaletteTarget::Deuz(MatrixModel::Deuz(row))))
        .collect()
}

pub fn show(ui: &mut Ui, scene: &Scene, query: &mut String, row: &mut usize, shell: &Shell) {
    shell.set_width(ui, dialog_width::FORM);
    let field = TextField::new("palette", "Command or model")
        .search()
        .hint("Type a command or a model");
    let id = field.id();
    ui.memory_mut(|memory| {
        memory
            .focused()
            .is_none_or(|_| shell.is_fresh)
            .then(|| memory.request_focus(id))
    });
    let response = field.show(ui, query);
    if response.changed() {
        *row = 0;
    }
    let targets = targets(query, scene);
    let mut chosen = is_submitted(ui, &response).then_some(*row);
    let size = egui::vec2(ui.available_width(), ROW_HEIGHT * VISIBLE_ROWS as f32);
    ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        if targets.is_empty() {
            let sentence = format!("No command or model has “{}”.", Shown::name(&query));
            return EmptyState::new(Icon::SearchX, "No matches", &sentence).show(ui);
        }
        let list = List::new("Matches", targets.len()).selected(Some(*row)).driven_by(id);
        let response = list.show(ui, |ui, index| draw(ui, &targets[index], scene));
        (*row, chosen) = (response.picked.unwrap_or(*row), response.activated.or(chosen));
    });
    let Some(target) = chosen.and_then(|index| targets.get(index)) else { return };
    shell.finish(DialogOutcome::Close);
    match target {
        PaletteTarget::Command(command) => shell.out.run(*command),
        PaletteTarget::Entry(index) => {
            shell
                .out
                .push(Navigation::Select(Selected::Entry(scene.session.document.slots()[*index].id)));
            shell.out.push(Navigation::FocusList);
        }
        PaletteTarget::Deuz(row) => {
            shell.out.push(Action::Inspect(Box::new(row.question(Heading::Model, true))))
        }
    }
}

fn draw(ui: &mut Ui, target: &PaletteTarget, scene: &Scene) -> String {
    let (symbol, label, hint) = match target {
        PaletteTarget::Command(command) => {
            (Icon::ChevronRight, command.title(scene), command.shortcut_text(ui))
        }
        PaletteTarget::Entry(index) => {
            let (platform, model) = scene.session.document.slots()[*index].reading.names();
            (
                Icon::List,
                format!("{}/{}", Shown::name(platform), Shown::name(model)),
                "Show in Catalog".to_owned(),
            )
        }
        PaletteTarget::Deuz(row) => {
            (Icon::ScanSearch, format!("{}/{}", row.platform(), row.model()), "Inspect in Deuz".to_owned())
        }
    };
    let left = |ui: &mut Ui| {
        icon(ui, symbol, colors(ui).muted);
        name_label(ui, &label, bright);
    };
    sides(ui, left, |ui| ui.label(caption(hint)));
    label
}
