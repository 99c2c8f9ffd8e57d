//! What a fix for a customer's problem has to achieve, such as a task that runs at `high`.
//!
//! A goal is checked by simulating requests on a *setup*: a release of Eigent, a catalog and a model's
//! settings. An effort of `None` stands for Default in Eigent's effort menu.

use crate::tools::explain::task_setup::TaskSetup;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::TaskResult;

/// The efforts that are checked for a model whose own efforts aren't known.
const ASSUMED_EFFORTS: [Effort; 2] = [Effort::Low, Effort::High];

/// What a fix has to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A task runs at this effort.
    TaskRunsAt(Option<Effort>),
    /// The model gets whichever effort the customer chooses.
    EffortIsSent,
}

impl Goal {
    /// A task runs with Eigent's effort menu left at Default.
    pub const TASK_RUNS_AT_DEFAULT: Self = Self::TaskRunsAt(None);
    /// The effort of the simulation by which the goal is judged. `EffortIsSent` names no effort, so it uses
    /// Default.
    pub fn effort(self) -> Option<Effort> {
        match self {
            Self::TaskRunsAt(effort) => effort,
            Self::EffortIsSent => None,
        }
    }

    /// Whether the setup meets the goal as far as can be told. It may be unknown what the provider does.
    pub fn is_met(self, setup: &TaskSetup) -> bool {
        if setup.simulation(self.effort()).fails() {
            return false;
        }
        match self {
            Self::TaskRunsAt(_) => true,
            Self::EffortIsSent => sends_each_effort_as_asked(setup),
        }
    }

    /// Whether the provider is known to accept the request. For `EffortIsSent`, the request must hold an
    /// effort.
    pub fn is_known_to_work(self, setup: &TaskSetup) -> bool {
        let TaskResult::Works(sent) = setup.simulation(self.effort()).task_result() else {
            return false;
        };
        match self {
            Self::TaskRunsAt(_) => true,
            Self::EffortIsSent => sent.is_some(),
        }
    }
}

/// Whether each effort that the model takes reaches it unchanged.
fn sends_each_effort_as_asked(setup: &TaskSetup) -> bool {
    let efforts = setup.known_efforts().unwrap_or_else(|| ASSUMED_EFFORTS.to_vec());
    efforts
        .into_iter()
        .all(|effort| setup.simulation(Some(effort)).task_result().sent() == Some(effort))
}
