//! Writes down a *trial's* edits to Model Parameters as steps of a [`Fix`].
//!
//! A trial is a changed copy of the customer's setup: `self.customer` is what they sent, and `self.setup` is
//! the copy. *Model Parameters* is the box in Eigent's settings whose JSON goes into each request.

use super::catalog_step::holds_no_secret;
use super::trial_setup::TrialSetup;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::fix::{CustomerStep, Fix, UpdateBenefit};
use crate::tools::explain::material::CaseItemKind;
use crate::upstream::eigent::request::Config;

impl TrialSetup<'_> {
    /// Adds the step that edits Model Parameters. If their Eigent has none, the fix starts with an update.
    pub(super) fn add_parameter_steps(&self, fix: &mut Fix) {
        let starts_with_update = matches!(fix.steps.first(), Some(CustomerStep::Update(_)));
        if self.eigent_lacks_model_parameters() && !starts_with_update {
            fix.steps.insert(0, CustomerStep::Update(UpdateBenefit::HasModelParameters));
        }
        fix.steps.push(CustomerStep::Parameters {
            edits: self.parameter_edits.clone(),
            whole: self.whole_parameters(),
        });
    }

    /// The whole of Model Parameters after the edits, for the customer to paste. It is `None` unless we have
    /// seen what they typed there, and it holds no secret.
    fn whole_parameters(&self) -> Option<Config> {
        let origin = &self.customer.facts.parameters.as_ref()?.origin;
        let journal_name = self.customer.evidence.item_name(CaseItemKind::Journal);
        // The journal, Eigent's database of tasks, has the parameters only as Eigent rebuilt them, and not as
        // the customer typed them.
        let is_rebuilt_from_journal = matches!(origin, FactOrigin::Item(name) if Some(name) == journal_name);

        let parameters = &self.setup.parameters;
        if is_rebuilt_from_journal || !holds_no_secret(&parameters.clone().into()) {
            return None;
        }
        Some(parameters.clone())
    }
}
