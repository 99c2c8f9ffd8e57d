//! Makes the row for `modelcap.toml` that tells other commands what a run of Verify has newly shown.
//!
//! It compares `observed`, a row with all that the run showed, with `known`, which is what Modelcap's table
//! of models and the inventories said of the deployment before. For example, if the table says that the model
//! takes `max` and the deployment rejects it, the new row lists the accepted efforts. If the two agree on
//! everything, there is no row.
//!
//! A row can be new in three ways: in its efforts, in what the model needs the Responses API for, and in what
//! the server can do. `new_transport_facts` has the last two.
//!
//! A deployment's *base* is the model that it runs. An effort is *disputed* if the table or the run leaves
//! open whether the model takes it.

use super::new_transport_facts::TransportNews;
use super::report::VerifyReport;
use crate::upstream::eigent::Effort;
use crate::upstream::models::{ModelFacts, ModelRow, Serving, VERIFIED_REVISION};

impl VerifyReport {
    /// The row for `modelcap.toml`, or `None` if the run has shown nothing new.
    pub fn model_row(&self) -> Option<ModelRow> {
        let observed = self.observed_row()?;
        let known = self.known_before();
        let empty_row = ModelRow { name: observed.name.clone(), ..ModelRow::default() };

        let mut row = empty_row.clone();
        if self.are_efforts_new(&observed, &known) {
            row.efforts = observed.efforts.clone();
            row.disputed = observed.disputed.clone();
        }
        let comparison = TransportNews {
            observed: &observed,
            known: &known,
            platform: &self.plan.target.platform,
            were_efforts_known: model_with_known_efforts(&known).is_some(),
        };
        comparison.add_to(&mut row);
        if row == empty_row {
            return None;
        }

        // The row's facts about the model lapse once the deployment runs another base.
        row.while_it_runs = known.base.map(|base| base.name);
        Some(row)
    }

    /// Whether other commands need the row to learn which efforts the deployment takes.
    fn are_efforts_new(&self, observed: &ModelRow, known: &Serving) -> bool {
        let accepted = observed.efforts.as_deref().unwrap_or_default();
        let disputed_in_run = observed.disputed.as_deref().unwrap_or_default();
        match model_with_known_efforts(known) {
            Some(model) => differs_on_an_effort(model, accepted, disputed_in_run),
            // A deployment that takes no effort gets no entry, so only a row can record that.
            None if accepted.is_empty() => true,
            None => self.import_needs_row(known),
        }
    }

    /// Whether `modelcap import` needs a row for a deployment whose efforts the table doesn't know.
    ///
    /// Say that `east` runs an unknown `fern`. Import can't check its entry, and may ask the user to look at
    /// it again and again. It is sure to trust the entry if a row gives the efforts, or if the entry's
    /// revision says that Verify made it, or that it was made for `fern`, as `runs_fern_1` does.
    fn import_needs_row(&self, known: &Serving) -> bool {
        // Without an entry there is nothing to check, and without a base nothing to check it against.
        let (Some(revision), Some(base)) = (self.entry_revision(), &known.base) else {
            return false;
        };
        let was_made_by_verify = revision == VERIFIED_REVISION;
        let was_made_for_base = self.models.revision_records_base(revision, &base.name) == Some(true);
        !was_made_by_verify && !was_made_for_base
    }
}

/// The table's facts about the deployment's model, if they give its efforts. `known.base` is only that
/// model's name, which may be known when its facts aren't.
fn model_with_known_efforts(known: &Serving) -> Option<&ModelFacts> {
    known.model.as_deref().filter(|model| model.efforts.is_some())
}

/// Whether the table and the run disagree on an effort that both are sure of.
fn differs_on_an_effort(model: &ModelFacts, accepted: &[Effort], disputed_in_run: &[Effort]) -> bool {
    Effort::ALL.iter().any(|effort| {
        let are_both_sure = !disputed_in_run.contains(effort) && !model.disputed.contains(effort);
        are_both_sure && accepted.contains(effort) != model.certain_efforts().contains(effort)
    })
}
