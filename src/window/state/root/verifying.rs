//! Opening Verify, and taking what it found.

use super::App;
use crate::base::redact::Shown;
use crate::catalog::proposal::Base;
use crate::system::paths;
use crate::tools::import::{Row, RowStatus};
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{Claim, Destination, Dialog, ListName, Verification};

impl App {
    fn verification(&self, claims: Vec<Claim>, destination: Destination) -> Verification {
        Verification::new(
            claims,
            destination,
            &self.machine.settings.endpoints,
            self.machine.host.eigent.proxy_variables(),
        )
    }

    pub(super) fn verify(
        &mut self,
        claims: impl IntoIterator<Item = (Scope, Option<Entry>)>,
        destination: Destination,
    ) {
        let claims = claims.into_iter().map(|(scope, entry)| Claim::new(scope, entry));
        // Entries that are selected in the editor may be in several accounts too.
        let claims = claims.flat_map(|claim| self.in_each_list(claim)).collect();
        self.dialogs
            .push(Dialog::Verify(Box::new(self.verification(claims, destination))));
    }

    /// The claim once for each list that has its deployment.
    fn in_each_list(&self, claim: Claim) -> Vec<Claim> {
        let mut claims = Vec::new();
        for (at, list) in self.pages.importer.lists().iter().enumerate() {
            if list.inventory.lists(&claim.scope) {
                let label = list
                    .path
                    .as_ref()
                    .map_or(Shown::new(format!("pasted list {}", at + 1)), |path| self.machine.name_of(path));
                let path = list
                    .path
                    .as_ref()
                    .map(|path| paths::real(path).display().to_string())
                    .unwrap_or_default();
                claims.push(Claim { list: Some(ListName { label, path }), ..claim.clone() });
            }
        }
        if claims.is_empty() { vec![claim] } else { claims }
    }

    pub(super) fn verify_rows(&mut self, rows: &[Row]) {
        let destination = match rows {
            [only] if only.status() == RowStatus::NeedsReview && only.entry.is_none() => {
                Destination::Import(only.group_key())
            }
            _ => Destination::Document,
        };
        let (scene, inputs) = self.split();
        let (importer, held) = (&inputs.pages.importer, inputs.pages.importer.held(&scene));
        let claims: Vec<_> = rows
            .iter()
            .map(|row| Claim::new(row.scope().clone(), importer.choices().entry(row, &held.import.models)))
            .collect();
        let mut verification = self.verification(
            claims.into_iter().flat_map(|claim| self.in_each_list(claim)).collect(),
            destination,
        );
        verification.listed_models = Some(held.import.models.clone());
        self.dialogs.push(Dialog::Verify(Box::new(verification)));
    }

    pub(super) fn start_verifying(&mut self) {
        let (scene, inputs) = self.split();
        let Some((Dialog::Verify(verification), _)) = inputs.dialog else { return };
        let typed = verification.start(&scene);
        self.machine.change_settings(|settings| {
            typed.iter().for_each(|endpoint| settings.remember_endpoint(endpoint.clone()))
        });
    }

    pub(super) fn take_verified(&mut self, verification: &Verification) {
        let (scene, inputs) = self.split();
        let entries = verification.fitting(&scene);
        let Some(first) = entries.first().cloned() else { return };
        let rows = verification.rows_to_record(&scene);
        match (&verification.destination, inputs.dialog) {
            (Destination::Picker, Some((Dialog::Register(register), _))) => register.take_verified(first),
            (Destination::Picker, Some((Dialog::ChooseModel(review), _))) => {
                review.picker.choose(Some(Base::Entry(first.into())))
            }
            (Destination::Import(key), _) => {
                inputs.pages.importer.confirm(&scene, key, Some(Base::Entry(first.into())))
            }
            _ => {
                let proposal = verification.proposal(&scene);
                self.apply(proposal);
            }
        }
        self.record_rows(rows);
    }
}
