//! The table of deployments, with the orphans below.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::plan::Plan;
use crate::tools::import::{Choices, Row, RowStatus};
use crate::tools::verify;
use crate::upstream::eigent::Entry;

use crate::window::state::{Action, Importer, Navigation, Scene, Selected};
use crate::window::theme::{MARK, column, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Cells, Checkbox, Column, List, TableView, badge, bright, caption, muted, name_and_note,
    name_label, prose, strong, wrapping_sides,
};

pub fn tone(status: RowStatus) -> Tone {
    match status {
        RowStatus::New => Tone::Accent,
        RowStatus::NeedsReview | RowStatus::Differs => Tone::Warn,
        RowStatus::Registered => Tone::Good,
        RowStatus::Skipped => Tone::Neutral,
    }
}

fn meaning(status: RowStatus) -> &'static str {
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

pub fn show(ui: &mut Ui, scene: &Scene, importer: &mut Importer, out: &Actions) {
    let (held, ticked) = (importer.held(scene), importer.ticked(scene));
    let (rows, orphans) = (&held.import.rows, &held.import.orphans);
    let all_or_none = |ui: &mut Ui| {
        let (none, all) = (Button::link("Tick none").clicked(ui), Button::link("Tick all").clicked(ui));
        if verify::AVAILABLE {
            let has_ticks = !ticked.proposal.steps.is_empty();
            let is_wanted = |row: &&Row| {
                if has_ticks { importer.choices().is_ticked(row) } else { row.status() != RowStatus::Skipped }
            };
            let button = Button::link(if has_ticks { "Verify the ticked…" } else { "Verify all…" })
                .enabled(rows.iter().any(|row| is_wanted(&row)));
            out.button(ui, button, || Action::VerifyRows(rows.iter().filter(is_wanted).cloned().collect()));
        }
        if none || all {
            importer.choose(|choices| if all { choices.tick_all(rows) } else { choices.untick_all() });
            redraw(ui);
        }
    };
    egui::Frame::new()
        .inner_margin(padding(space::PANEL, space::TIGHT))
        .show(ui, |ui| {
            wrapping_sides(ui, |ui| prose(ui, strong(held.import.summary())), all_or_none);
        });
    let columns = [
        Column::untitled(MARK),
        Column::fitting(
            "Deployment",
            "Its name and its platform",
            rows.iter()
                .map(|row| row.scope().model.len() + row.scope().platform.len().min(10) + 1),
        )
        .foremost(),
        Column::fitting(
            "Runs",
            "The model behind it, as the list says",
            rows.iter().map(|row| row.base().map_or(0, str::len)),
        ),
        Column::fixed(
            "Status",
            "How it stands with the open catalog. Select a row to see why.",
            column::STATUS,
        ),
        Column::fitting(
            "Interrupted tasks",
            "What adding or updating its entry does to tasks that already started on it",
            rows.iter().map(|row| row.resume_label(&ticked.rows_plan).len()),
        ),
    ];
    let selected = held
        .order
        .iter()
        .position(|&index| Some(rows[index].scope()) == importer.selected.as_ref());
    let list = List::new("Deployments", rows.len() + orphans.len()).selected(selected);
    let row_at = |at: usize| held.order.get(at).map(|&index| &rows[index]);
    let mut clicked = None;
    let response = TableView::new(list, &columns).show(ui, |cells, at| match row_at(at) {
        Some(row) => deployment(cells, row, importer.choices(), &ticked.rows_plan, || clicked = Some(at)),
        None => orphan(cells, &orphans[at - rows.len()]),
    });
    if let Some(row) = clicked.or(response.toggled).and_then(row_at) {
        importer.choose(|choices| choices.tick(row, !choices.is_ticked(row)));
        redraw(ui);
    }
    if let Some(row) = response.picked.or(clicked).and_then(row_at) {
        importer.selected = Some(row.scope().clone());
        redraw(ui);
    }
    match response.activated.map(|at| (at, row_at(at))) {
        Some((_, Some(row))) if response.picked.is_none() && row.status() == RowStatus::NeedsReview => {
            out.push(Action::ChooseModelForGroup(Box::new(row.clone()), None));
        }
        Some((at, None)) if let Some(slot) = scene.session.document.find(&orphans[at - rows.len()].scope) => {
            out.push(Navigation::Select(Selected::Entry(slot.id)));
        }
        _ => {}
    }
}

fn names(ui: &mut Ui, scope: &crate::upstream::eigent::Scope) {
    let masked = scope.masked();
    name_and_note(ui, Shown::name(&*masked.model), caption(Shown::name(&*masked.platform)), bright);
}

fn deployment(
    cells: &mut Cells,
    row: &Row,
    choices: &Choices,
    plan: &Plan,
    on_tick: impl FnOnce(),
) -> String {
    let name = row.scope().shown();
    cells.add(|ui| {
        let label = format!("Tick {name}");
        if choices.can_tick(row) && Checkbox::new(&label).label("").show(ui, &mut choices.is_ticked(row)) {
            on_tick();
        }
    });
    cells.add(|ui| names(ui, row.scope()));
    cells.add(|ui| name_label(ui, Shown::name(row.base().unwrap_or("–")), muted));
    let is_confirmed = row.status() == RowStatus::NeedsReview && choices.can_tick(row);
    let (tone, status) =
        if is_confirmed { (Tone::Accent, "reviewed") } else { (tone(row.status()), row.status().label()) };
    cells.add(|ui| badge(ui, tone, status).on_hover_text(meaning(row.status())));
    cells.text(muted(row.resume_label(plan)));
    format!("{name}: {status}")
}

fn orphan(cells: &mut Cells, entry: &Entry) -> String {
    cells.add(|_| ());
    cells.add(|ui| names(ui, &entry.scope));
    cells.add(|_| ());
    cells.add(|ui| {
        badge(ui, Tone::Neutral, "in no list")
            .on_hover_text("The catalog has this entry, but none of these lists has its deployment.")
    });
    format!("{}: in no list", entry.scope.shown())
}
