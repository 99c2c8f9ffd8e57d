//! The editor's Form tab. It picks the form for what is selected: one entry, several, or the file's settings.
//!
//! If the JSON is broken or the selected entry was removed, there is nothing to edit, and it says so instead.
//!
//! The open file is a catalog, or an *override*, which is a single entry that takes the catalog's place for
//! one model.

use egui::Ui;

use super::entry_form::EntryForm;
use super::{settings_form, several_entries};
use crate::catalog::check::Code;
use crate::upstream::eigent::{Field, Scope};
use crate::window::state::open::proposing::reverting;
use crate::window::state::{Action, Navigation, Scene, Selected, Session, WordedAnswer};
use crate::window::theme::max_width;
use crate::window::views::actions::Actions;
use crate::window::views::override_screen;
use crate::window::widgets::{Button, EmptyState, Icon, Scroller, can_move_focus};

/// Draws the tab.
///
/// `focus_request` names a field that is to take the keyboard, and is cleared once the focus can move. If the
/// open file is a valid override, `open_override` says what Eigent would send with it.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    focus_request: &mut Option<Field>,
    open_override: Option<&WordedAnswer>,
    actions: &Actions,
) {
    let session = scene.session;
    let selection = &scene.place.selection;
    let field_to_focus = if can_move_focus(ui) { focus_request.take() } else { None };
    // The selection's lead, which is its main row, is the scroller's id. So each entry keeps a scroll
    // position of its own.
    let scroller = Scroller::page(&selection.lead, max_width::FORM);

    if session.document.is_broken() {
        broken_json(ui, session, actions);
    } else if selection.is_many() {
        scroller.show(ui, |ui| several_entries::form(ui, scene, actions));
    } else if let Some(entry) = scene.selected_written_entry() {
        let form = EntryForm::new(scene, entry, field_to_focus, actions);
        if session.document.is_catalog() {
            scroller.show(ui, |ui| form.show(ui));
        } else {
            override_form(ui, scene, &form, open_override, actions);
        }
    } else if let Selected::Removed(scope) = &selection.lead {
        removed_entry(ui, session, scope, actions);
    } else {
        scroller.show(ui, |ui| settings_form::show(ui, session, actions));
    }
}

/// Draws an override's one entry, together with pictures of what it changes.
fn override_form(
    ui: &mut Ui,
    scene: &Scene,
    form: &EntryForm,
    open_override: Option<&WordedAnswer>,
    actions: &Actions,
) {
    Scroller::page("override", max_width::ANSWER).show(ui, |ui| {
        override_screen::show(ui, scene, open_override, |ui| form.show(ui), actions);
    });
}

/// Says what is wrong with the JSON, and offers to go there.
fn broken_json(ui: &mut Ui, session: &Session, actions: &Actions) {
    // A problem with the file's encoding isn't what keeps the form from showing.
    let problems = &session.checked.report.problems;
    let first_problem = problems.iter().find(|problem| !problem.finding.code.is_encoding());
    let sentence = match first_problem {
        Some(problem) => problem.finding.message.as_str(),
        None => "",
    };

    EmptyState::new(Icon::Braces, "The JSON is broken", sentence).show_with(ui, |ui| {
        let Some(problem) = first_problem else { return };
        if problem.finding.code == Code::MergeConflict {
            actions.button(ui, Button::new("Choose sides…"), || Action::ReviewConflict);
        } else {
            let button = Button::new(format!("Go to line {}", problem.position.line));
            actions.button(ui, button, || Navigation::Problem(problem.clone()));
        }
    });
}

/// Says what the removal of an entry means for tasks, and offers to put the entry back.
fn removed_entry(ui: &mut Ui, session: &Session, scope: &Scope, actions: &Actions) {
    let Some(change) = session.comparison().find(scope) else { return };
    let heading = format!("{} is removed", scope.shown());
    let sentence = if change.blocks_resume() {
        // An interrupted task resumes only if its entry's digest, a hash, is still the same.
        let (_tone, warning) = session.plan.digest_warning([scope]);
        format!("{warning} {}", change.note())
    } else {
        change.note().to_owned()
    };

    EmptyState::new(Icon::Ban, &heading, &sentence).show_with(ui, |ui| {
        let button = Button::new("Put it back").icon(Icon::RotateCcw);
        actions.button(ui, button, || reverting(session, scope));
    });
}
