//! Trying an override on the Inspect page, which is called a *trial*. An override is a single entry that
//! takes the catalog's place for one model.
//!
//! The tried override is just the text of the form's override box, and no file changes. The Override tab
//! edits that text with the same controls as an entry's form, and it has an undo history of its own.

use super::form::TextBox;
use super::page::Inspector;
use super::tab::InspectorTab;
use crate::catalog::document::{Edit, EntryText};
use crate::catalog::proposal::EntryNote;
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::Entry;
use crate::window::state::scene::Scene;
use crate::window::state::undo::{Direction, NextStep, UndoSubject};

impl Inspector {
    /// Starts a trial with an override made from the model's entry, or else from the table of models. Returns
    /// false if neither has the model.
    pub fn try_override(&mut self, question: &Question, scene: &Scene) -> bool {
        let Some(new) =
            overrides::starting_override(scene.accepted_catalog(), question, scene.rules(), scene.models())
        else {
            return false;
        };
        self.begin_trial(&new.entry, new.notes);
        true
    }

    pub fn begin_trial(&mut self, entry: &Entry, notes: Vec<EntryNote>) {
        // If the form's model has changed, the override that was tried on the old model is set aside first.
        self.follow_model();
        self.set_trial(overrides::entry_json(entry));
        self.trial.notes = notes;
        self.show_tab(InspectorTab::Override);
    }

    /// The override in the box, for editing with the form's controls. It needn't be valid.
    pub fn trial_text(&self) -> Option<EntryText> {
        let document = self.override_document();
        if document.is_catalog() {
            return None;
        }
        let text = document.entry_text(document.written_entries().first()?);
        if text.is_object() { Some(text) } else { None }
    }

    /// The override in the box, if Eigent would accept it.
    pub fn valid_trial_entry(&self) -> Option<Entry> {
        self.form.valid_override()
    }

    pub fn edit_trial(&mut self, edit: &Edit) {
        let document = self.override_document();
        let Some(written_entry) = document.written_entries().first() else { return };
        let Some(mut text) = self.trial_text() else { return };
        let no_earlier_versions = &[];
        text.edit(edit, no_earlier_versions);
        self.set_trial(document.splice_to_rewrite(written_entry, &text).applied_to(document.text()));
    }

    /// Replaces the box's text, as one undo step.
    pub fn set_trial(&mut self, text: String) {
        if text != self.form.get(TextBox::Override) {
            let before = std::mem::replace(self.form.text_mut(TextBox::Override), text);
            self.trial.history.record(before);
        }
    }

    /// Whether Undo is about the override here, and so must leave the open document alone.
    pub fn owns_undo(&self) -> bool {
        let has_override = !self.form.get(TextBox::Override).is_empty();
        self.tab == InspectorTab::Override || has_override || self.trial.history.can_step(Direction::Redo)
    }

    /// What Undo or Redo would do, for showing to the user. `None` if there is no such step.
    pub fn next_step(&self, direction: Direction) -> Option<NextStep<'static>> {
        if !self.trial.history.can_step(direction) {
            return None;
        }
        Some(NextStep { subject: UndoSubject::TriedOverride, label: "Change the tried override" })
    }

    /// Undoes or redoes one change to the override.
    pub fn step(&mut self, direction: Direction) {
        self.trial.history.step(direction, self.form.text_mut(TextBox::Override));
    }
}
