//! Opening Verify, and taking what it found.

use super::App;
use crate::catalog::proposal::Base;
use crate::tools::import::{Row, RowStatus};
use crate::upstream::eigent::{Entry, Scope};
use crate::window::state::{Destination, Dialog, Verification};

impl App {
    pub(super) fn verify(
        &mut self,
        claims: impl IntoIterator<Item = (Scope, Option<Entry>)>,
        destination: Destination,
    ) {
        let verification = Verification::new(claims, destination, &self.machine.settings.endpoints);
        self.dialogs.push(Dialog::Verify(Box::new(verification)));
    }

    pub(super) fn verify_rows(&mut self, rows: &[Row]) {
        let destination = match rows {
            [only] if only.status() == RowStatus::NeedsReview => Destination::Import(only.group_key()),
            _ => Destination::Document,
        };
        let (scene, inputs) = self.split();
        let (importer, held) = (&inputs.pages.importer, inputs.pages.importer.held(&scene));
        let claims: Vec<_> = rows
            .iter()
            .map(|row| (row.scope().clone(), importer.choices().entry(row, &held.import.models)))
            .collect();
        self.verify(claims, destination);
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
    }
}
