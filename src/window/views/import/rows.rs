//! The Import page's table. It has a `Row` for each deployment in the open lists, such as
//! `azure/prod-luna-eu`, which the user ticks to add or update its entry. A row's *base* is the model that it
//! runs.
//!
//! Below those come the *orphans*, which are the catalog's entries that no list has.

use egui::{Frame, Ui};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::plan::Plan;
use crate::tools::import::{Choices, Import, Row, RowStatus};
use crate::tools::verify;
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{Action, Importer, Navigation, Scene, Selected};
use crate::window::theme::{MARK, column, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Cells, Checkbox, Column, List, ListResponse, TableView, badge, bright, caption, muted,
    name_and_note, name_label, prose, strong, wrapping_left_and_right,
};

/// A platform's name widens the Deployment column by at most this many characters.
const MAX_PLATFORM_CHARS: usize = 10;

/// What the table lists. A position counts its rows from the top: first the deployments, then the orphans.
struct TableContent<'a> {
    import: &'a Import,
    /// The indexes of `import.rows`, in the order in which they are listed.
    order: &'a [usize],
    /// What adding or updating each deployment's entry would do.
    plan: &'a Plan,
}

impl TableContent<'_> {
    /// Returns `None` if the position is an orphan's.
    fn deployment_at(&self, position: usize) -> Option<&Row> {
        let index = *self.order.get(position)?;
        Some(&self.import.rows[index])
    }

    /// `position` must be past the deployments.
    fn orphan_at(&self, position: usize) -> &Entry {
        &self.import.orphans[position - self.import.rows.len()]
    }

    fn position_of(&self, scope: &Scope) -> Option<usize> {
        self.order.iter().position(|&index| self.import.rows[index].scope() == scope)
    }
}

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, actions: &Actions) {
    let deployments = importer.grouped(scene);
    let ticked = importer.ticked(scene);
    let import = &deployments.import;

    let has_ticks = !ticked.proposal.steps.is_empty();
    Frame::new().inner_margin(padding(space::PANEL, space::TIGHT)).show(ui, |ui| {
        wrapping_left_and_right(
            ui,
            |ui| prose(ui, strong(import.summary())),
            |ui| header_links(ui, importer, &import.rows, has_ticks, actions),
        );
    });

    let content = TableContent { import, order: &deployments.order, plan: &ticked.rows_plan };
    let response = table(ui, importer, &content);
    open_activated_row(scene, &content, &response, actions);
}

/// Draws the links above the table, from right to left.
fn header_links(ui: &mut Ui, importer: &mut Importer, rows: &[Row], has_ticks: bool, actions: &Actions) {
    let clicked_none = Button::link("Tick none").clicked(ui);
    let clicked_all = Button::link("Tick all").clicked(ui);
    if verify::AVAILABLE {
        verify_link(ui, importer.choices(), rows, has_ticks, actions);
    }

    if clicked_all {
        importer.change_choices(|choices| choices.tick_all(rows));
        redraw(ui);
    } else if clicked_none {
        importer.change_choices(|choices| choices.untick_all());
        redraw(ui);
    }
}

/// Draws the link that opens Verify, which asks the ticked deployments which efforts they accept. If none is
/// ticked, it asks all but the skipped ones.
fn verify_link(ui: &mut Ui, choices: &Choices, rows: &[Row], has_ticks: bool, actions: &Actions) {
    let is_included =
        |row: &Row| if has_ticks { choices.is_ticked(row) } else { row.status() != RowStatus::Skipped };

    let label = if has_ticks { "Verify the ticked…" } else { "Verify all…" };
    if Button::link(label).enabled(rows.iter().any(is_included)).clicked(ui) {
        let included_rows = rows.iter().filter(|row| is_included(row)).cloned().collect();
        actions.push(Action::VerifyRows(included_rows));
    }
}

/// Draws the table, and ticks or selects a deployment as the user asks.
fn table(ui: &mut Ui, importer: &mut Importer, content: &TableContent) -> ListResponse {
    let row_count = content.import.rows.len() + content.import.orphans.len();
    let selected = importer.selected.as_ref().and_then(|scope| content.position_of(scope));
    let list = List::new("Deployments", row_count).selected(selected);

    let mut clicked_box = None;
    let response = TableView::new(list, &columns(content)).show(ui, |cells, position| {
        let Some(row) = content.deployment_at(position) else {
            return orphan_cells(cells, content.orphan_at(position));
        };
        let name = row.scope().shown();
        let is_box_clicked = cells.add(|ui| tick_box(ui, row, &name, importer.choices()));
        if is_box_clicked {
            clicked_box = Some(position);
        }
        deployment_cells(cells, row, &name, importer.choices(), content.plan)
    });

    // Space toggles a row. A click or an arrow key picks it.
    if let Some(position) = clicked_box.or(response.toggled)
        && let Some(row) = content.deployment_at(position)
    {
        importer.change_choices(|choices| choices.tick(row, !choices.is_ticked(row)));
        redraw(ui);
    }
    if let Some(position) = response.picked.or(clicked_box)
        && let Some(row) = content.deployment_at(position)
    {
        importer.selected = Some(row.scope().clone());
        redraw(ui);
    }
    response
}

/// Enter on a deployment that needs review asks for its model. Enter or a click on an orphan shows its entry.
fn open_activated_row(scene: &Scene, content: &TableContent, response: &ListResponse, actions: &Actions) {
    let Some(position) = response.activated else { return };

    if let Some(row) = content.deployment_at(position) {
        // A click both picks and activates a row, and Enter only activates it.
        let is_enter = response.picked.is_none();
        if is_enter && row.status() == RowStatus::NeedsReview {
            let preselected_base = None;
            actions.push(Action::ChooseModelForGroup(Box::new(row.clone()), preselected_base));
        }
    } else if let Some(written_entry) = scene.session.document.find(&content.orphan_at(position).scope) {
        actions.push(Navigation::Select(Selected::Entry(written_entry.id)));
    }
}

fn columns(content: &TableContent) -> [Column<'static>; 5] {
    let rows = &content.import.rows;
    let name_lengths = rows.iter().map(|row| name_length(row.scope()));
    let model_lengths = rows.iter().map(|row| row.base().unwrap_or_default().len());
    let resume_lengths = rows.iter().map(|row| row.resume_label(content.plan).len());
    [
        Column::untitled(MARK),
        Column::fitting("Deployment", "Its name and its platform", name_lengths).shrinking_last(),
        Column::fitting("Runs", "The model behind it, as the list says", model_lengths),
        Column::fixed(
            "Status",
            "How it stands with the open catalog. Select a row to see why.",
            column::STATUS,
        ),
        Column::fitting(
            "Interrupted tasks",
            "What adding or updating its entry does to tasks that already started on it",
            resume_lengths,
        ),
    ]
}

/// How many characters a name and its platform take, with a space between them.
fn name_length(scope: &Scope) -> usize {
    scope.model.len() + 1 + scope.platform.len().min(MAX_PLATFORM_CHARS)
}

/// Draws a tick box if the deployment can be ticked, and returns whether it was clicked.
fn tick_box(ui: &mut Ui, row: &Row, name: &Shown, choices: &Choices) -> bool {
    if !choices.can_tick(row) {
        return false;
    }
    let mut is_ticked = choices.is_ticked(row);
    Checkbox::new(&format!("Tick {name}")).label("").show(ui, &mut is_ticked)
}

/// Fills a deployment's cells after its tick box, and returns the row's accessible name.
fn deployment_cells(cells: &mut Cells, row: &Row, name: &Shown, choices: &Choices, plan: &Plan) -> String {
    // A deployment that needs review can be ticked once the user has chosen its model.
    let status = row.status();
    let is_reviewed = status == RowStatus::NeedsReview && choices.can_tick(row);
    let status_label = if is_reviewed { "reviewed" } else { status.label() };
    let tone = if is_reviewed { Tone::Accent } else { status_tone(status) };

    cells.add(|ui| name_and_platform(ui, row.scope()));
    cells.add(|ui| name_label(ui, Shown::name(row.base().unwrap_or("–")), muted));
    cells.add(|ui| badge(ui, tone, status_label).on_hover_text(status_tooltip(status)));
    cells.text(muted(row.resume_label(plan)));
    format!("{name}: {status_label}")
}

/// Fills an orphan's row, and returns its accessible name. It has no tick box, and its model isn't known.
fn orphan_cells(cells: &mut Cells, entry: &Entry) -> String {
    let tooltip = "The catalog has this entry, but none of these lists has its deployment.";
    cells.add(|_| ());
    cells.add(|ui| name_and_platform(ui, &entry.scope));
    cells.add(|_| ());
    cells.add(|ui| badge(ui, Tone::Neutral, "in no list").on_hover_text(tooltip));
    format!("{}: in no list", entry.scope.shown())
}

fn name_and_platform(ui: &mut Ui, scope: &Scope) {
    let masked = scope.masked();
    name_and_note(ui, Shown::name(&*masked.model), caption(Shown::name(&*masked.platform)), bright);
}

/// The colour of a status's badge.
pub fn status_tone(status: RowStatus) -> Tone {
    match status {
        RowStatus::New => Tone::Accent,
        RowStatus::NeedsReview | RowStatus::Differs => Tone::Warn,
        RowStatus::Registered => Tone::Good,
        RowStatus::Skipped => Tone::Neutral,
    }
}

fn status_tooltip(status: RowStatus) -> &'static str {
    match status {
        RowStatus::New => "The catalog has no entry for it. Tick it to add one.",
        RowStatus::NeedsReview => {
            "Modelcap doesn't know which efforts it takes. Choose its model at the right."
        }
        RowStatus::Differs => "Its entry doesn't suit the model that it runs now.",
        RowStatus::Registered => "The catalog already has an entry for it.",
        RowStatus::Skipped => "It needs no entry.",
    }
}
