//! Corrects what Modelcap knows of a customer's model by the error that they got.
//!
//! For example, the *table of models* says that the model takes `max`, but their provider has rejected it.
//! The simulations that follow then reject `max` too, so that no fix sends it. A [`Diagnosis`] is what was
//! read from the error.

use super::cause::Cause;
use super::customer::Customer;
use super::detail::Detail;
use super::diagnosis::Diagnosis;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::models::ModelRow;

impl<'a> Customer<'a> {
    /// Updates the setup with what an error says about the model. For that one deployment, a real error is
    /// better evidence than the table of models.
    pub fn learn_from(&mut self, diagnosis: &Diagnosis) {
        self.learn_transport(diagnosis);
        // Only an error from the provider or a gateway says anything about the model itself.
        if self.has_platform_and_model()
            && diagnosis.is_from_provider_or_gateway()
            && let Some(correction) = self.correction_to_table(diagnosis)
        {
            self.setup.models = self.setup.models.clone().with_observed(self.setup.scope(), correction);
        }
    }

    /// Makes the setup use the Responses API if the error shows that the customer's Eigent did, and the case
    /// lacks the entry that chose it. The `api_mode` setting then stands in for that entry.
    fn learn_transport(&mut self, diagnosis: &Diagnosis) {
        let shows_responses = matches!(diagnosis.detail, Detail::OnResponses | Detail::ResponseFormat);
        if shows_responses && self.setup.entry().is_none() {
            self.setup.choice.api_mode = Transport::Responses.as_str().into();
        }
    }

    /// A row for the table of models that holds what the error shows about the model. `None` for an error of
    /// a kind that the table isn't corrected by.
    fn correction_to_table(&self, diagnosis: &Diagnosis) -> Option<ModelRow> {
        let mut correction = ModelRow { name: self.setup.choice.model.clone(), ..ModelRow::default() };
        // `Detail::Plain` means that the error names no special case, such as "only while thinking is off".
        match (diagnosis.cause, &diagnosis.detail) {
            (Cause::UnsupportedEffort, Detail::Plain) => correction.efforts = self.efforts_left(diagnosis),
            (Cause::EffortParameterRejected, Detail::Plain) => correction.efforts = Some(Vec::new()),
            (Cause::ToolsNeedResponses, _) => correction.tools = Some(Transport::Responses),
            (Cause::ModelNeedsResponses, _) => correction.responses_only = Some(true),
            (Cause::ResponsesUnavailable, _) => correction.chat_only = Some(true),
            (Cause::ResponsesNotStored, _) => correction.keeps_responses = Some(false),
            _ => return None,
        }
        Some(correction)
    }

    /// The efforts that the model may still take, given an error that rejects one. `None` if the error
    /// neither lists the accepted efforts nor names one of Eigent's as rejected.
    pub fn efforts_left(&self, diagnosis: &Diagnosis) -> Option<Vec<Effort>> {
        if let Some(listed) = diagnosis.listed_efforts() {
            return Some(listed);
        }

        // Without a list, all that is known is that one effort fails. If that is xhigh, max would fail too.
        let rejected = diagnosis.rejected_effort()?;
        let mut efforts = self.setup.known_efforts().unwrap_or(Effort::ALL.to_vec());
        if rejected >= Effort::Xhigh {
            efforts.retain(|effort| *effort < rejected);
        } else {
            efforts.retain(|effort| *effort != rejected);
        }
        Some(efforts)
    }
}
