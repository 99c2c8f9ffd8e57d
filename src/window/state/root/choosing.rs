//! Opening the dialog that asks which model a deployment runs, and using its answer.
//!
//! The model that a deployment runs is its *base*. A *scope* is the deployment's platform and name, and a
//! *slot* is an entry of the open document. A *trial* is an override, one entry that takes the catalog's
//! place, that the user tries on the Inspect page.

use super::state::App;
use crate::base::redact::Shown;
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::tools::import::Row;
use crate::tools::inspect::Question;
use crate::upstream::eigent::Scope;
use crate::window::state::base_picker::BasePicker;
use crate::window::state::dialog::{ChooseModel, Dialog, ModelFor};
use crate::window::state::open::editing::{Operation, rebased_entry};

impl App {
    /// Opens the dialog. `subject` says what the answer is for. If there is a `base`, it starts as chosen.
    fn ask_for_model(&mut self, subject: ModelFor, title: Shown, scope: Scope, base: Option<StartingPoint>) {
        let mut picker = BasePicker::new(base);
        picker.deployment = scope.model.to_string();
        self.dialogs
            .push(Dialog::ChooseModel(Box::new(ChooseModel { subject, title, scope, picker })));
    }

    /// Asks about the group that `row` belongs to on the Import page. A group's rows are listed with the same
    /// base, or the group is a single row whose base isn't known.
    pub(super) fn choose_model_for_group(&mut self, row: &Row, base: Option<StartingPoint>) {
        let title = match row.base() {
            Some(listed_base) => Shown::name(listed_base),
            None => row.scope().shown(),
        };
        self.ask_for_model(ModelFor::Imported(row.group_key()), title, row.scope().clone(), base);
    }

    /// Asks about the override that Inspect is about to try. A model starts as chosen only if it is known for
    /// certain.
    pub(super) fn choose_model_for_trial(&mut self, question: &Question) {
        let scope = question.selection().scope();
        let entry_revision = None;
        let model = self.scene().models().serving(&scope, entry_revision).model;
        self.ask_for_model(ModelFor::Trial, scope.shown(), scope, model.map(StartingPoint::Model));
    }

    /// Asks about the selected entry.
    pub(super) fn choose_model(&mut self) {
        let scene = self.scene();
        let Some(slot) = scene.selected_slot() else { return };
        let Some(scope) = slot.parsed.scope().cloned() else { return };
        let subject = ModelFor::NewEntry(slot.id);
        let model = scene.session.serving(slot).model;
        self.ask_for_model(subject, scope.shown(), scope, model.map(StartingPoint::Model));
    }

    pub(super) fn use_chosen_model(&mut self, choice: &ChooseModel) {
        // `scene` is the state that is only read, and `inputs` is the state that may be changed.
        let (scene, inputs) = self.split();
        match (&choice.subject, choice.picker.usable_base()) {
            // For a group, `None` takes an earlier answer back.
            (ModelFor::Imported(key), base) => inputs.pages.importer.set_group_base(&scene, key, base),
            (ModelFor::NewEntry(id), Some(base)) => {
                if let Some(proposal) = rebased_entry(scene.session, *id, &base) {
                    self.edit(Operation::Propose(proposal));
                }
            }
            (ModelFor::Trial, Some(base)) => {
                let (platform, name) = choice.scope.written();
                let new = starting_entry(&base, platform, name, scene.models());
                inputs.pages.inspector.begin_trial(&new.entry, new.notes);
            }
            // Without a model, there is nothing to make an entry from.
            (_, None) => {}
        }
    }
}
