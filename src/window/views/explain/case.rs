//! The left pane of the Explain page, which holds the case: everything that the customer sent.
//!
//! The pane lists the case's items, such as a ticket, a log or a catalog, and has a form for the case's
//! facts. At the bottom it shows one item. `explainer.viewpoint` says which item that is, and at which line.

use egui::{Ui, vec2};

use super::{facts, log};
use crate::base::report::Tone;
use crate::tools::explain::{Case, CaseItem, CaseItemKind, Explanation, LogPosition};
use crate::window::state::{Action, Explainer, PromptKind, Scene, Viewpoint};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, TEXT_HEIGHT};
use crate::window::views::actions::{Actions, redraw};
use crate::window::widgets::{
    Button, Icon, List, TextField, bright, caption, elided, from_the_right, left_and_right, muted,
    name_label, note, prose, row_of_height, select_all, strong, take_focus_request, take_submission,
};

/// With more items than this, their list scrolls.
const MAX_VISIBLE_ITEMS: usize = 4;
const FIRST_LINE: usize = 1;

/// The field into which a ticket is typed or pasted.
pub fn ticket_field() -> TextField<'static> {
    // The arguments are a word that makes the field's id unique, and its name for a screen reader.
    TextField::new("explain", "The ticket").hint("Paste a ticket, or type and press Enter")
}

/// Draws the pane. `explainer` is this page's own state.
pub fn show(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer, actions: &Actions) {
    row_of_height(ui, CONTROL_HEIGHT, |ui| {
        ui.label(strong("The case"));
        from_the_right(ui, |ui| header_buttons(ui, explainer, actions));
    });
    ticket_input(ui, scene, explainer);

    // There is one explanation for each problem in the case.
    let explanations = explainer.explanations(scene);
    let explanation = explanations.get(explainer.selected);
    if explainer.viewpoint.is_none()
        && let Some(place) = starting_place(explainer.case(), explanation)
    {
        explainer.viewpoint = Some(Viewpoint { place, needs_scrolling: true });
    }

    item_list(ui, explainer);
    catalog_order(ui, explainer);
    facts::show(ui, scene, explainer, explanation);
    item_viewer(ui, explainer, actions);
}

/// Draws the buttons beside the pane's title, from right to left.
fn header_buttons(ui: &mut Ui, explainer: &Explainer, actions: &Actions) {
    let new_case = Button::new("New case").enabled(!explainer.is_empty());
    actions.button(ui, new_case, || Action::NewCase);
    let add_file = Button::new("Add a file…").accessible_name("Add a file to the case").quiet();
    actions.button(ui, add_file, || Action::Prompt(PromptKind::Case));
}

/// Draws the ticket's field. Enter adds its text to the case.
fn ticket_input(ui: &mut Ui, scene: &Scene, explainer: &mut Explainer) {
    if !scene.has_dialog && take_focus_request(ui, &mut explainer.wants_focus) {
        select_all(ui, ticket_field().id(), &explainer.typed);
    }
    let response = ticket_field()
        .show(ui, &mut explainer.typed)
        .on_hover_text("What the customer wrote, an error or part of a log. You can add several.");
    if take_submission(ui, &response) {
        let typed = std::mem::take(&mut explainer.typed);
        explainer.paste(&typed);
    }

    if let Some(error) = &explainer.paste_error {
        note(ui, Tone::Bad, error);
    }
}

/// The place to show at first: the last mention of the explained error, or else the top of the last item.
fn starting_place(case: &Case, explanation: Option<&Explanation>) -> Option<LogPosition> {
    if let Some(explanation) = explanation
        && let Some(place) = explanation.places.last()
    {
        return Some(*place);
    }
    let last_item = case.items().len().checked_sub(1)?;
    Some(LogPosition { item_index: last_item, line: FIRST_LINE })
}

fn item_list(ui: &mut Ui, explainer: &mut Explainer) {
    let items = explainer.case().items();
    if items.is_empty() {
        return;
    }
    let viewed_index = explainer.viewpoint.map(|viewpoint| viewpoint.place.item_index);
    let list = List::new("Pieces of the case", items.len()).selected(viewed_index);
    let height = ROW_HEIGHT * items.len().min(MAX_VISIBLE_ITEMS) as f32;

    let mut index_to_remove = None;
    let allocated = ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        list.show(ui, |ui, index| {
            let item = &items[index];
            let is_remove_clicked = item_row(ui, item);
            if is_remove_clicked {
                index_to_remove = Some(index);
            }
            // This is the row's name for a screen reader.
            format!("{}: {}", item.kind().label(), item.name)
        })
    });

    if let Some(index) = allocated.inner.picked {
        let last_error_line = last_error_line(&items[index]);
        let place = LogPosition { item_index: index, line: last_error_line.unwrap_or(FIRST_LINE) };
        explainer.viewpoint = Some(Viewpoint { place, needs_scrolling: true });
    }
    if let Some(index) = index_to_remove {
        explainer.change_items(|case| case.remove(index));
        redraw(ui);
    }
}

/// Draws an item's row. Returns whether its Remove button was clicked.
fn item_row(ui: &mut Ui, item: &CaseItem) -> bool {
    let remove = Button::icon_only(Icon::X, format!("Remove {}", item.name)).small();
    let mut is_remove_clicked = false;
    left_and_right(
        ui,
        |ui| {
            name_label(ui, &item.name, bright);
            elided(ui, caption(item.summary()));
        },
        |ui| is_remove_clicked = remove.clicked(ui),
    );
    is_remove_clicked
}

fn last_error_line(item: &CaseItem) -> Option<usize> {
    let last_mention = item.log()?.mentions().last()?;
    Some(last_mention.line)
}

/// If the case has two catalogs, says which is taken to be the customer's current catalog and which the
/// earlier one, and offers to swap them.
fn catalog_order(ui: &mut Ui, explainer: &mut Explainer) {
    let Some(current) = explainer.case().find(CaseItemKind::Catalog) else { return };
    let Some(earlier) = explainer.case().find(CaseItemKind::EarlierCatalog) else { return };
    let text = caption(format!("Now {}, before {}", current.name, earlier.name));
    row_of_height(ui, TEXT_HEIGHT, |ui| {
        left_and_right(ui, |ui| elided(ui, text), |ui| swap_button(ui, explainer));
    });
}

fn swap_button(ui: &mut Ui, explainer: &mut Explainer) {
    if Button::link("Swap").accessible_name("Swap the catalogs").clicked(ui) {
        explainer.change_items(Case::swap_catalogs);
        redraw(ui);
    }
}

/// Shows the item that the viewpoint is in: its lines if it has any to show, or else a summary.
fn item_viewer(ui: &mut Ui, explainer: &mut Explainer, actions: &Actions) {
    let Some(mut viewpoint) = explainer.viewpoint else { return };
    let Some(item) = explainer.case().items().get(viewpoint.place.item_index) else { return };

    if let Some(item_log) = item.log() {
        log::show(ui, item_log, &mut viewpoint);
        explainer.viewpoint = Some(viewpoint);
        return;
    }

    prose(ui, muted(format!("{}: {}", item.kind().label(), item.summary())));
    if let Some(document) = item.as_document()
        && Button::new("Open a copy in Catalog").clicked(ui)
    {
        actions.push(Action::OpenCopy(item.name.clone(), Box::new(document.clone())));
    }
}
