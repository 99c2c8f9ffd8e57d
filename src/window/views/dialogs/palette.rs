//! The command palette: one search field that finds any command, any entry of the open file, and any model
//! that Deuz lists. Deuz is a TypeScript library that calls the same models as Eigent.

use egui::{Id, Ui, vec2};

use super::shell::Shell;
use crate::base::redact::Shown;
use crate::base::text::WordFilter;
use crate::tools::inspect::matrix::{Heading, MatrixModel};
use crate::upstream::deuz;
use crate::window::state::{Action, DialogOutcome, Navigation, Scene, Selected};
use crate::window::theme::{ROW_HEIGHT, colors, dialog_width};
use crate::window::views::actions::Actions;
use crate::window::views::commands::{self, Command};
use crate::window::widgets::{
    EmptyState, Icon, List, ListResponse, TextField, bright, caption, icon, left_and_right, name_label,
    take_submission,
};

/// The most entries of the open file that are listed.
const MAX_ENTRIES: usize = 50;
const VISIBLE_ROWS: usize = 10;

/// What a row of the palette leads to.
enum Target {
    Command(Command),
    /// The entry at this position in the open file.
    Entry(usize),
    /// A model in Deuz's table, which opens in Inspect.
    DeuzModel(MatrixModel),
}

pub fn show(ui: &mut Ui, scene: &Scene, query: &mut String, selected_row: &mut usize, shell: &Shell) {
    shell.set_width(ui, dialog_width::FORM);

    let field = TextField::new("palette", "Command or model")
        .search()
        .hint("Type a command or a model");
    let field_id = field.id();
    let is_nothing_focused = ui.memory(|memory| memory.focused().is_none());
    if shell.takes_focus || is_nothing_focused {
        ui.memory_mut(|memory| memory.request_focus(field_id));
    }
    let field_response = field.show(ui, query);
    if field_response.changed() {
        *selected_row = 0;
    }
    let submitted_row = if take_submission(ui, &field_response) { Some(*selected_row) } else { None };

    let targets = matching_targets(query, scene);
    let list_response = target_list(ui, scene, &targets, query, *selected_row, field_id);
    // A click or an arrow key picks a row. A click or Enter activates it.
    if let Some(row) = list_response.picked {
        *selected_row = row;
    }

    if let Some(row) = list_response.activated.or(submitted_row)
        && let Some(target) = targets.get(row)
    {
        shell.finish(DialogOutcome::Close);
        go_to(target, scene, shell.actions);
    }
}

/// What matches the query: first commands, then entries, and then Deuz's models once something is typed.
fn matching_targets(query: &str, scene: &Scene) -> Vec<Target> {
    let filter = WordFilter::new(query);
    let mut targets: Vec<_> = matching_commands(&filter, scene).into_iter().map(Target::Command).collect();

    let mut entry_count = 0;
    for (index, entry) in scene.session.document.written_entries().iter().enumerate() {
        if entry_count == MAX_ENTRIES {
            break;
        }
        if let Some(scope) = entry.parsed.scope()
            && filter.matches(&[&scope.platform, &scope.model])
        {
            targets.push(Target::Entry(index));
            entry_count += 1;
        }
    }

    if !filter.is_empty() {
        for row in deuz::rows() {
            if filter.matches(&[&row.provider, &row.id]) {
                targets.push(Target::DeuzModel(MatrixModel::Deuz(row)));
            }
        }
    }
    targets
}

/// The enabled commands that match, without the one that opens the palette.
fn matching_commands(filter: &WordFilter, scene: &Scene) -> Vec<Command> {
    let mut matching: Vec<_> = commands::all()
        .filter(|command| *command != Command::Palette)
        .filter(|command| filter.matches(&[command.label(), command.search_words()]))
        .filter(|command| command.is_enabled(scene))
        .collect();

    // The shortest label has the least besides the query, so it is most likely the one that was meant.
    if !filter.is_empty() {
        matching.sort_by_key(|command| command.label().len());
    }
    matching
}

/// Draws the targets in an area of fixed height. The arrow keys move through them from the search field.
fn target_list(
    ui: &mut Ui,
    scene: &Scene,
    targets: &[Target],
    query: &str,
    selected_row: usize,
    field_id: Id,
) -> ListResponse {
    let size = vec2(ui.available_width(), ROW_HEIGHT * VISIBLE_ROWS as f32);
    let area = ui.allocate_ui(size, |ui| {
        ui.set_min_size(size);
        if targets.is_empty() {
            let sentence = format!("No command or model has “{}”.", Shown::name(query));
            EmptyState::new(Icon::SearchX, "No matches", &sentence).show(ui);
            return ListResponse::default();
        }

        let list = List::new("Matches", targets.len())
            .selected(Some(selected_row))
            .driven_by(field_id);
        list.show(ui, |ui, index| target_row(ui, scene, &targets[index]))
    });
    area.inner
}

/// Draws one target, and returns the row's accessible name.
fn target_row(ui: &mut Ui, scene: &Scene, target: &Target) -> String {
    match target {
        Target::Command(command) => {
            let label = command.title(scene);
            let shortcut = command.shortcut_text(ui);
            row_content(ui, Icon::ChevronRight, &label, &shortcut);
            label
        }
        Target::Entry(index) => {
            let (platform, model) = scene.session.document.written_entries()[*index].parsed.names();
            let label = format!("{}/{}", Shown::name(platform), Shown::name(model));
            row_content(ui, Icon::List, &label, "Show in Catalog");
            label
        }
        Target::DeuzModel(model) => {
            let label = format!("{}/{}", model.platform(), model.model());
            row_content(ui, Icon::ScanSearch, &label, "Inspect in Deuz");
            label
        }
    }
}

/// Draws an icon and a label at the left, and a hint at the right.
fn row_content(ui: &mut Ui, symbol: Icon, label: &str, hint: &str) {
    left_and_right(
        ui,
        |ui| {
            icon(ui, symbol, colors(ui).muted);
            name_label(ui, label, bright);
        },
        |ui| ui.label(caption(hint)),
    );
}

/// Runs the command, or shows the entry or the model.
fn go_to(target: &Target, scene: &Scene, actions: &Actions) {
    match target {
        Target::Command(command) => actions.push_command(*command),
        Target::Entry(index) => {
            let entry_id = scene.session.document.written_entries()[*index].id;
            actions.push(Navigation::Select(Selected::Entry(entry_id)));
            actions.push(Navigation::FocusList);
        }
        Target::DeuzModel(model) => {
            let has_tools = true;
            // Inspect's table of all models makes a question for each cell. The model's cell names no effort.
            let question = model.question(Heading::Model, has_tools);
            actions.push(Action::Inspect(Box::new(question)));
        }
    }
}
