//! Chooses the effort that goes into a request.
//!
//! There are up to three candidates. The *pin*, which Eigent decided on when the task started, comes first.
//! Next is the effort that the user asked for, and last an effort that is written in the model's
//! configuration.

use super::failure::BuildFailure;
use super::pin::PinnedEffort;
use super::reasoning::ReasoningSettings;
use crate::upstream::eigent::transport::EffortParameter;
use crate::upstream::eigent::{Capability, CapabilitySource, Effort, Rejection, Release};

/// The facts about a request that the choice depends on.
pub(super) struct EffortChooser<'a> {
    /// What Eigent has found about the model. Its `mapping` says what is sent for each effort.
    pub capability: &'a Capability,
    /// What the model's configuration says about reasoning. It can have an effort in several places, and
    /// `agreed_effort` fails unless they all agree.
    pub reasoning: &'a ReasoningSettings,
    /// Whether the request goes to Eigent Cloud.
    pub is_cloud: bool,
    pub release: Release,
}

impl EffortChooser<'_> {
    /// The effort to send, or `None` to leave it to the provider.
    pub fn choose(
        &self,
        asked: Option<Effort>,
        pin: Option<&PinnedEffort>,
    ) -> Result<Option<String>, BuildFailure> {
        if let Some(pin) = pin {
            self.choose_pinned(pin)
        } else if let Some(asked) = asked {
            self.choose_asked(asked)
        } else {
            self.choose_configured()
        }
    }

    /// A pinned effort is sent as it is. If the pin has none, the configuration may supply one.
    fn choose_pinned(&self, pin: &PinnedEffort) -> Result<Option<String>, BuildFailure> {
        if pin.has_effort() {
            // The pin also names the request field for the effort, which has to be one that Eigent knows.
            let parameter = pin.parameter.as_deref().and_then(EffortParameter::parse);
            if parameter.is_none() {
                return Err(BuildFailure::UnsupportedParameter);
            }
            return Ok(Some(pin.value.clone()));
        }

        // The task started without an effort, so Eigent never admitted the one in the configuration.
        self.pass_on_unchecked(BuildFailure::EffortNotAdmitted)
    }

    /// The asked effort goes through the model's mapping. Most releases ignore the asked effort if the model
    /// is unknown, and then the configuration may supply one.
    fn choose_asked(&self, asked: Effort) -> Result<Option<String>, BuildFailure> {
        let is_ignored = self.is_model_unknown() && !self.release.rejects_missing_effort;
        if is_ignored {
            return self.pass_on_unchecked(BuildFailure::UnknownModel);
        }

        let Some(sent) = self.capability.mapping.get(asked) else {
            let capability = Box::new(self.capability.clone());
            return Err(BuildFailure::Rejected(Rejection::UnsupportedEffort { effort: asked, capability }));
        };
        Ok(Some(sent.to_string()))
    }

    /// The configuration's effort is never swapped for another. For a known model it must be an effort that
    /// the mapping sends.
    fn choose_configured(&self) -> Result<Option<String>, BuildFailure> {
        let Some(configured) = self.reasoning.agreed_effort()? else {
            return Ok(None);
        };

        if self.is_model_unknown() {
            if self.forbids_unchecked_effort() {
                return Err(BuildFailure::UnknownModel);
            }
            return Ok(Some(configured));
        }

        let is_ever_sent = self.capability.mapping.iter().any(|(_, sent)| sent.as_str() == configured);
        if !is_ever_sent {
            return Err(BuildFailure::UnsupportedProviderEffort);
        }
        Ok(Some(configured))
    }

    /// The configuration's effort, if it has one, without a check against the model's efforts. Where Eigent
    /// forbids such an effort, the result is `failure`.
    fn pass_on_unchecked(&self, failure: BuildFailure) -> Result<Option<String>, BuildFailure> {
        if self.reasoning.has_effort() && self.forbids_unchecked_effort() {
            return Err(failure);
        }
        self.reasoning.agreed_effort()
    }

    /// Whether Eigent has found no efforts for the model.
    fn is_model_unknown(&self) -> bool {
        self.capability.source == CapabilitySource::Unknown
    }

    /// Whether Eigent fails instead of passing on a configured effort that it hasn't checked against the
    /// model's efforts.
    fn forbids_unchecked_effort(&self) -> bool {
        self.is_cloud || self.release.rejects_unregistered_parameter
    }
}
