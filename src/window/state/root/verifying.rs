//! Opens the Verify dialog for some deployments, and starts its requests.
//!
//! Verify sends small requests to a deployment, such as `azure/prod-luna-eu`, to learn which efforts it
//! takes, and then proposes an entry that fits. The `Destination` says where that entry goes: into the open
//! document, back to the dialog that opened Verify, or to a group of rows on the Import page.
//!
//! That page shows the team's *lists* of deployments, one for each account.

use super::App;
use crate::base::redact::Shown;
use crate::system::paths;
use crate::tools::import::{Row, RowStatus};
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{DeploymentToVerify, Destination, Dialog, ListName, Verification};

impl App {
    pub(super) fn verify_entries(&mut self, entries: Vec<Entry>) {
        let deployments = entries
            .into_iter()
            .map(|entry| DeploymentToVerify::new(entry.scope.clone(), Some(entry)));
        let verification = self.new_verification(deployments.collect(), Destination::Document);
        self.dialogs.push(Dialog::Verify(Box::new(verification)));
    }

    /// For a deployment whose model is being chosen in another dialog (the "picker"). Verify opens on top of
    /// that dialog.
    pub(super) fn verify_name(&mut self, scope: Scope) {
        let verification =
            self.new_verification(vec![DeploymentToVerify::new(scope, None)], Destination::Picker);
        self.dialogs.push(Dialog::Verify(Box::new(verification)));
    }

    /// For rows of the Import page, which has a row for each listed deployment, and groups the rows that run
    /// the same model.
    pub(super) fn verify_rows(&mut self, rows: &[Row]) {
        let destination = match rows {
            // The answer about one row of an unknown model settles its whole group.
            [only] if only.status() == RowStatus::NeedsReview && only.entry.is_none() => {
                Destination::Import(only.group_key())
            }
            _ => Destination::Document,
        };
        let (scene, inputs) = self.scene_and_inputs();
        let importer = &inputs.pages.importer;
        // The page's own table of models also knows which model each listed deployment runs.
        let models = importer.grouped(&scene).import.models.clone();
        let mut deployments = Vec::new();
        for row in rows {
            let entry_to_import = importer.choices().entry(row, &models);
            deployments.push(DeploymentToVerify::new(row.scope().clone(), entry_to_import));
        }

        let mut verification = self.new_verification(deployments, destination);
        verification.listed_models = Some(models);
        self.dialogs.push(Dialog::Verify(Box::new(verification)));
    }

    fn new_verification(
        &self,
        deployments: Vec<DeploymentToVerify>,
        destination: Destination,
    ) -> Verification {
        Verification::new(
            deployments
                .into_iter()
                .flat_map(|deployment| self.once_for_each_list(deployment))
                .collect(),
            destination,
            &self.machine.settings.endpoints,
            self.machine.host.eigent.proxy_variables(),
        )
    }

    /// One name can be deployed in several accounts, each with its own list and address, and each is asked.
    fn once_for_each_list(&self, deployment: DeploymentToVerify) -> Vec<DeploymentToVerify> {
        let mut copies = Vec::new();
        for (index, list) in self.pages.importer.lists().iter().enumerate() {
            if !list.inventory.has_deployment(&deployment.scope) {
                continue;
            }
            let name = match &list.path {
                Some(path) => ListName {
                    label: self.machine.name_of(path),
                    path: paths::real(path).display().to_string(),
                },
                None => {
                    ListName { label: Shown::new(format!("pasted list {}", index + 1)), path: String::new() }
                }
            };
            copies.push(DeploymentToVerify { list: Some(name), ..deployment.clone() });
        }
        if copies.is_empty() { vec![deployment] } else { copies }
    }

    /// Sends the requests, and remembers the addresses that were typed.
    pub(super) fn start_verifying(&mut self) {
        let (scene, inputs) = self.scene_and_inputs();
        let Some((Dialog::Verify(verification), _depth)) = inputs.dialog else { return };
        let addresses = verification.start(&scene);
        self.machine.change_settings(|settings| {
            for address in &addresses {
                settings.remember_address(address.clone());
            }
        });
    }
}
