//! The table of what can be taken from another version of the catalog, with a tick box in each row.
//!
//! An *offer* is one entry to add, change or remove, and a [`Promotion`] holds all offers with their ticks.
//! If the two catalogs differ in their top-level revision, a row for that comes first. So with two offers
//! and another revision, row 0 is the revision, and rows 1 and 2 are `offers[0]` and `offers[1]`.

use egui::{Ui, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::DigestCause;
use crate::catalog::proposal::{OfferKind, Promotion, PromotionOffer};
use crate::window::state::PromoteDialog;
use crate::window::theme::{MARK, ROW_HEIGHT};
use crate::window::views::actions::redraw;
use crate::window::views::resume;
use crate::window::widgets::{
    Cells, Checkbox, Column, List, Scroller, TableView, badge, bright, elided, muted, name_label, tight_rows,
};

const REVISION_NAME: &str = "The top-level revision";
/// A digest is an entry's hash, which an interrupted task needs unchanged in order to resume.
const REVISION_ACTION: &str = "changes every digest";
/// The width that the last column asks for, in characters.
const DIFFERENCES_CHARS: usize = 60;

/// What a row of the table stands for.
enum Subject {
    Revision,
    /// The offer at this index in [`Promotion::offers`].
    Offer(usize),
}

/// What a row of the table shows.
struct RowContent {
    is_ticked: bool,
    name: Shown,
    /// What taking the row does to the open file, such as "remove".
    action: &'static str,
    action_tone: Tone,
    /// Each key that differs, with its value before and after.
    differences: Vec<DigestCause>,
}

/// Draws the table, and updates the dialog's selected row and ticks.
pub fn show(ui: &mut Ui, dialog: &mut PromoteDialog) {
    let promotion = dialog.promotion();
    let list = List::new("Offers", row_count(promotion)).selected(Some(dialog.selected_row));
    let mut clicked_box = None;
    let response = TableView::new(list, &columns(promotion)).show(ui, |cells, row| {
        let content = row_content(promotion, row);
        let is_box_clicked = fill_row(cells, &content);
        if is_box_clicked && clicked_box.is_none() {
            clicked_box = Some(row);
        }
        // This is the row's accessible name.
        content.name.to_string()
    });

    // A click or an arrow key picks a row, and Space toggles it. A click on its tick box does both.
    let row_to_select = response.picked.or(clicked_box);
    let row_to_toggle = clicked_box.or(response.toggled);
    if let Some(row) = row_to_select {
        dialog.selected_row = row;
        redraw(ui);
    }
    if let Some(row) = row_to_toggle {
        dialog.change_ticks(|promotion| toggle(promotion, row));
        redraw(ui);
    }
}

pub fn row_count(promotion: &Promotion) -> usize {
    let revision_rows = if promotion.revision.is_some() { 1 } else { 0 };
    revision_rows + promotion.offers.len()
}

fn subject_of(promotion: &Promotion, row: usize) -> Subject {
    match (&promotion.revision, row) {
        (Some(_), 0) => Subject::Revision,
        (Some(_), _) => Subject::Offer(row - 1),
        (None, _) => Subject::Offer(row),
    }
}

/// The four columns. `Column::fitting` takes a title, a tooltip, and the cells' lengths in characters.
fn columns(promotion: &Promotion) -> [Column<'static>; 4] {
    let offers = &promotion.offers;
    // A name has one more character for the separator between platform and model.
    let name_lengths = offers
        .iter()
        .map(|offer| offer.scope.platform.len() + offer.scope.model.len() + 1)
        .chain([REVISION_NAME.len()]);
    let revision_action_length = if promotion.revision.is_some() { REVISION_ACTION.len() } else { 0 };
    let action_lengths = offers
        .iter()
        .map(|offer| offer.kind.label().len() + 1)
        .chain([revision_action_length]);
    [
        Column::untitled(MARK),
        Column::fitting("Entry", "The platform and the model", name_lengths),
        Column::fitting("Action", "What taking it does to the open file", action_lengths),
        Column::fitting("Now → then", "Each value that differs, before and after", [DIFFERENCES_CHARS]),
    ]
}

fn row_content(promotion: &Promotion, row: usize) -> RowContent {
    let differences = differences_of(promotion, row);
    match subject_of(promotion, row) {
        Subject::Revision => RowContent {
            is_ticked: promotion.takes_revision,
            name: REVISION_NAME.into(),
            action: REVISION_ACTION,
            action_tone: Tone::Bad,
            differences,
        },
        Subject::Offer(index) => {
            let offer = &promotion.offers[index];
            RowContent {
                is_ticked: offer.is_chosen,
                name: offer.scope.shown(),
                action: offer.kind.label(),
                action_tone: offer_tone(offer.kind),
                differences,
            }
        }
    }
}

/// The values that taking a row would change, each with its text before and after.
fn differences_of(promotion: &Promotion, row: usize) -> Vec<DigestCause> {
    match subject_of(promotion, row) {
        Subject::Offer(index) => promotion.offers.get(index).map(PromotionOffer::causes).unwrap_or_default(),
        Subject::Revision => {
            let Some(revision) = &promotion.revision else { return Vec::new() };
            vec![DigestCause {
                key: "revision",
                before: revision.before.clone(),
                after: revision.after.clone(),
            }]
        }
    }
}

fn offer_tone(kind: OfferKind) -> Tone {
    match kind {
        OfferKind::Remove => Tone::Bad,
        OfferKind::Replace => Tone::Warn,
        OfferKind::ReplaceInvalid | OfferKind::ReplacePlaceholder | OfferKind::Add => Tone::Good,
    }
}

/// Draws a row's cells, and returns whether its tick box was clicked.
fn fill_row(cells: &mut Cells, content: &RowContent) -> bool {
    let checkbox_name = format!("Take {}", content.name);
    let mut is_ticked = content.is_ticked;
    let is_box_clicked = cells.add(|ui| Checkbox::new(&checkbox_name).label("").show(ui, &mut is_ticked));
    cells.add(|ui| name_label(ui, &content.name, bright));
    cells.add(|ui| badge(ui, content.action_tone, content.action));
    cells.add(|ui| elided(ui, resume::causes_on_one_line(ui, &content.differences)));
    is_box_clicked
}

fn toggle(promotion: &mut Promotion, row: usize) {
    let is_ticked = match subject_of(promotion, row) {
        Subject::Revision => &mut promotion.takes_revision,
        Subject::Offer(index) => &mut promotion.offers[index].is_chosen,
    };
    *is_ticked = !*is_ticked;
}

/// Shows the selected row's values in full, since the table cuts long ones short. The height is fixed, so
/// that selecting another row doesn't move the dialog.
pub fn selected_differences(ui: &mut Ui, promotion: &Promotion, selected_row: usize) {
    // This area is left out if no offer has values to compare, even if the top-level revision differs.
    if promotion.offers.iter().all(|offer| offer.causes().is_empty()) {
        return;
    }

    let differences = differences_of(promotion, selected_row);
    ui.separator();
    ui.allocate_ui(vec2(ui.available_width(), 2.0 * ROW_HEIGHT), |ui| {
        Scroller::new(("differences", selected_row)).margin(0.0).show(ui, |ui| {
            if differences.is_empty() {
                ui.label(muted("Select a changed entry to see its values in full."));
            } else {
                tight_rows(ui, |ui| resume::show_causes(ui, &differences));
            }
        });
    });
}
