//! Opening the dialog that asks which model a deployment runs, and using its answer.
//!
//! The model that a deployment runs is called its *base*. The dialog's answer has the type [`StartingPoint`],
//! because a new entry starts from its efforts. It is a known model, an entry to copy or a custom model.
//!
//! The answer goes to a group of rows on the Import page, to a newly added entry, or to a *trial*, which is
//! an override that the user tries on the Inspect page.

use super::state::App;
use crate::base::redact::Shown;
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::tools::import::Row;
use crate::tools::inspect::Question;
use crate::upstream::eigent::Scope;
use crate::window::state::base_picker::BasePicker;
use crate::window::state::dialog::{ChooseModel, Dialog, ModelFor};
use crate::window::state::open::editing::Operation;
use crate::window::state::open::proposing::entry_remade_for;

impl App {
    /// Opens the dialog for the deployment whose platform and name are `scope`. `subject` says what the
    /// answer is for. A given `base` is chosen at first.
    fn ask_for_model(&mut self, subject: ModelFor, title: Shown, scope: Scope, base: Option<StartingPoint>) {
        let mut picker = BasePicker::new(base);
        picker.deployment = scope.model.to_string();
        self.dialogs
            .push(Dialog::ChooseModel(Box::new(ChooseModel { subject, title, scope, picker })));
    }

    /// Asks about the group that `row` belongs to on the Import page. Rows that are listed with the same base
    /// form one group, so that one answer settles them all. A row with no base is a group of its own.
    pub(super) fn choose_model_for_group(&mut self, row: &Row, preselected: Option<StartingPoint>) {
        let title = match row.base() {
            Some(base) => Shown::name(base),
            None => row.scope().shown(),
        };
        self.ask_for_model(ModelFor::Imported(row.group_key()), title, row.scope().clone(), preselected);
    }

    /// Asks about the override that Inspect is about to try. A model starts as chosen only if it is known for
    /// certain.
    pub(super) fn choose_model_for_trial(&mut self, question: &Question) {
        let scope = question.task_choice().scope();
        // `serving` looks up which model the deployment runs.
        let entry_revision = None;
        let model = self.scene().models().serving(&scope, entry_revision).model;
        self.ask_for_model(ModelFor::Trial, scope.shown(), scope, model.map(StartingPoint::Model));
    }

    /// Asks about the selected entry, which the answer will replace except for its platform and name. This is
    /// meant for a newly added entry. That isn't checked here, but only such an entry shows the button.
    pub(super) fn choose_model_for_new_entry(&mut self) {
        let scene = self.scene();
        let Some(written_entry) = scene.selected_written_entry() else { return };
        let Some(scope) = written_entry.parsed.scope().cloned() else { return };
        let subject = ModelFor::NewEntry(written_entry.id);
        let model = scene.session.serving(written_entry).model;
        self.ask_for_model(subject, scope.shown(), scope, model.map(StartingPoint::Model));
    }

    pub(super) fn use_chosen_model(&mut self, dialog: &ChooseModel) {
        let (scene, inputs) = self.scene_and_inputs();
        match (&dialog.subject, dialog.picker.usable_base()) {
            // For a group, `None` takes an earlier answer back.
            (ModelFor::Imported(key), base) => inputs.pages.importer.set_group_base(&scene, key, base),
            (ModelFor::NewEntry(id), Some(base)) => {
                if let Some(proposal) = entry_remade_for(scene.session, *id, &base) {
                    self.edit(Operation::Propose(proposal));
                }
            }
            (ModelFor::Trial, Some(base)) => {
                let (platform, name) = dialog.scope.written();
                let new = starting_entry(&base, platform, name, scene.models());
                inputs.pages.inspector.begin_trial(&new.entry, new.notes);
            }
            // Without a model, there is nothing to make an entry from.
            (_, None) => {}
        }
    }
}
