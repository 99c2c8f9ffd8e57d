//! Says why a [`Simulation`] fails, loses its effort or isn't known to work. A simulation is one request,
//! followed from Eigent through its client library to the provider.
//!
//! For example, if the client drops the effort and the model is unknown, there are two reasons: a warning
//! from the client, and then a neutral doubt about the provider.
//!
//! The texts may hold the user's names and keys as typed, so they must be masked before they are shown.

use super::client_wording::client_reason;
use super::grid::EffortGrid;
use super::provider_result::{Doubt, ProviderFailure};
use super::simulation::{EigentResult, Simulation};
use crate::base::report::Tone;
use crate::upstream::camel::ClientFailure;
use crate::upstream::model_name::HOME_PATH_MESSAGE;

/// Why a simulation fails, loses its effort or isn't known to work.
pub struct TroubleReason<'a> {
    pub tone: Tone,
    pub text: String,
    pub simulation: &'a Simulation,
}

/// A grid holds a model's simulations at every effort, with tools and without.
impl EffortGrid {
    /// The reasons of all the simulations. Each is given once, with the first simulation that has it.
    pub fn reasons(&self) -> Vec<TroubleReason<'_>> {
        let mut distinct: Vec<TroubleReason> = Vec::new();
        for reason in self.simulations().flat_map(Simulation::reasons) {
            if distinct.iter().all(|earlier| earlier.text != reason.text) {
                distinct.push(reason);
            }
        }
        distinct
    }
}

impl Simulation {
    /// The simulation's reasons from the client, and then those from the provider.
    fn reasons(&self) -> Vec<TroubleReason<'_>> {
        let mut reasons = Vec::new();
        if let Some(text) = self.client_reason() {
            reasons.push(TroubleReason { tone: self.outcome().tone(), text, simulation: self });
        }
        for failure in self.provider_failures() {
            reasons.push(TroubleReason { tone: Tone::Bad, text: failure.to_string(), simulation: self });
        }
        if let Some(doubt) = self.doubt() {
            reasons.push(TroubleReason { tone: Tone::Neutral, text: doubt.to_string(), simulation: self });
        }
        reasons
    }

    /// Why the client fails, drops the effort or can't be predicted. If the model is named by a path in a
    /// home folder, which Eigent rejects, the reason says that instead.
    pub fn client_reason(&self) -> Option<String> {
        match &self.eigent_result {
            EigentResult::HandedToClient { built, client_result } => client_reason(built, client_result),
            EigentResult::NameHasHomePath => Some(HOME_PATH_MESSAGE.to_owned()),
            _ => None,
        }
    }

    /// Why the request fails at the provider, or isn't known to work there.
    pub fn provider_reason(&self) -> Option<String> {
        if !self.fails_at_provider() {
            return self.doubt().map(Doubt::to_string);
        }
        let sentences: Vec<_> = self.provider_failures().iter().map(ProviderFailure::to_string).collect();
        Some(sentences.join(" "))
    }

    /// The error that the user would find in Eigent's reply or log.
    pub fn error(&self) -> Option<String> {
        match &self.eigent_result {
            EigentResult::Rejected(rejection) => Some(rejection.message()),
            EigentResult::NotBuilt(failure) => Some(failure.message()),
            EigentResult::NameHasHomePath => {
                Some("device-local home path is forbidden in Cloud projection".to_owned())
            }
            EigentResult::HandedToClient { .. } => self.client_failure().map(ClientFailure::python_error),
            EigentResult::Malformed(_) | EigentResult::RejectedAsManaged(_) => None,
        }
    }
}
