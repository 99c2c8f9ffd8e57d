//! Chooses the effort that goes into a request. There are up to three candidates, in this order:
//!
//! 1. The *pinned* effort, which Eigent decided on when the task started. If it decided on none, the asked
//!    effort is passed over too.
//! 2. The *asked* effort, which the user picked.
//! 3. The *configured* effort, which is written in the model's configuration, as in `"reasoning_effort": …`.
//!
//! For example, with no pin, an asked `max` and a configured `low`, a model whose mapping turns `max` into
//! `high` is sent `high`.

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
        match (pin, asked) {
            (Some(pin), _) if pin.has_effort() => pinned_effort(pin).map(Some),
            // The pin says "no effort". Eigent didn't look at the configured one when the task started.
            (Some(_), _) => self.unchecked_configured_effort(BuildFailure::EffortNotAdmitted),
            (None, Some(_)) if self.ignores_asked_effort() => {
                self.unchecked_configured_effort(BuildFailure::UnknownModel)
            }
            (None, Some(asked)) => self.mapped_effort(asked).map(Some),
            (None, None) => self.checked_configured_effort(),
        }
    }

    /// The configured effort, if there is one, without a check against the model's efforts. Where Eigent
    /// forbids such an effort, the result is `if_forbidden`.
    fn unchecked_configured_effort(
        &self,
        if_forbidden: BuildFailure,
    ) -> Result<Option<String>, BuildFailure> {
        if self.reasoning.has_effort() && self.forbids_unchecked_effort() {
            return Err(if_forbidden);
        }
        self.reasoning.agreed_effort()
    }

    /// What the model's mapping sends for the asked effort.
    fn mapped_effort(&self, asked: Effort) -> Result<String, BuildFailure> {
        let Some(sent) = self.capability.mapping.get(asked) else {
            let capability = Box::new(self.capability.clone());
            return Err(BuildFailure::Rejected(Rejection::UnsupportedEffort { effort: asked, capability }));
        };
        Ok(sent.to_string())
    }

    /// The configured effort, if there is one. It doesn't go through the mapping, but a known model's mapping
    /// must send it for some effort.
    fn checked_configured_effort(&self) -> Result<Option<String>, BuildFailure> {
        let Some(configured) = self.reasoning.agreed_effort()? else {
            return Ok(None);
        };

        if self.is_model_unknown() {
            // There are no efforts to check it against.
            if self.forbids_unchecked_effort() {
                return Err(BuildFailure::UnknownModel);
            }
        } else if !self.capability.mapping.iter().any(|(_, sent)| sent.as_str() == configured) {
            return Err(BuildFailure::UnsupportedProviderEffort);
        }
        Ok(Some(configured))
    }

    /// Whether the asked effort is passed over, as most releases do for an unknown model.
    fn ignores_asked_effort(&self) -> bool {
        self.is_model_unknown() && !self.release.rejects_missing_effort
    }

    /// Whether Eigent has found no efforts for the model.
    fn is_model_unknown(&self) -> bool {
        self.capability.source == CapabilitySource::Unknown
    }

    /// Whether Eigent fails instead of passing on a configured effort that it hasn't checked against the
    /// model's efforts.
    fn forbids_unchecked_effort(&self) -> bool {
        self.is_cloud || self.release.rejects_configured_effort_of_unknown_model
    }
}

/// The pin's effort as it is. The pin also names the request field for it, which Eigent has to know.
fn pinned_effort(pin: &PinnedEffort) -> Result<String, BuildFailure> {
    match pin.parameter.as_deref().and_then(EffortParameter::parse) {
        Some(_) => Ok(pin.value.clone()),
        None => Err(BuildFailure::UnsupportedParameter),
    }
}
