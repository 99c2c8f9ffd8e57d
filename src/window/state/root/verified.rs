//! Uses the entries that the Verify dialog proposes, once it has closed.
//!
//! Verify sends small requests to a deployment to learn which efforts it takes, and proposes an entry that
//! fits. The `Destination` says where that goes: into the open document, back to the *picker* (the dialog
//! that opened Verify, in which a deployment's model is chosen), or to a group of deployments on the Import
//! page.

use super::App;
use crate::catalog::proposal::StartingPoint;
use crate::window::state::{Destination, Dialog, Verification};

impl App {
    /// Uses the proposed entries, after the Verify dialog has closed.
    pub(super) fn take_verified(&mut self, verification: &Verification) {
        let (scene, inputs) = self.scene_and_inputs();
        // The picker and a group of rows each ask about one deployment, so they take only the first entry.
        let Some(first_entry) = verification.proposed_entries(&scene).into_iter().next() else { return };
        // What Verify found is also written to `modelcap.toml`, as `[[model]]` rows.
        let model_rows = verification.rows_to_record(&scene);
        let dialog_underneath = inputs.dialog.map(|(dialog, _depth)| dialog);
        match (&verification.destination, dialog_underneath) {
            (Destination::Picker, Some(Dialog::Register(register_dialog))) => {
                register_dialog.take_verified(first_entry)
            }
            (Destination::Picker, Some(Dialog::ChooseModel(choose_dialog))) => {
                choose_dialog.picker.choose(Some(StartingPoint::Entry(first_entry.into())));
            }
            (Destination::Import(group), _) => {
                inputs.pages.importer.set_group_base(
                    &scene,
                    group,
                    Some(StartingPoint::Entry(first_entry.into())),
                );
            }
            // A picker's entry goes into the document too, if its dialog has been closed meanwhile.
            (Destination::Document | Destination::Picker, _) => {
                let proposal = verification.proposal(&scene);
                self.apply_proposal(proposal);
            }
        }
        self.record_model_facts(model_rows);
    }
}
