//! Decides whether the window draws the diagram of a customer's setup beside the explanation of their
//! problem.
//!
//! The diagram has a *lane* for each thinking effort, such as "max, sent as high, accepted by the provider".
//! It is left out where it would mislead. For example, if the provider has rejected their API key, all lanes
//! would look fine.

use super::cause::Cause;
use super::explanation::Explanation;
use super::their_catalog::CatalogUse;
use crate::base::report::Tone;
use crate::upstream::wire::EffortDiagram;

impl Explanation {
    /// Whether `diagram` agrees with this explanation.
    pub fn fits_diagram(&self, diagram: &EffortDiagram) -> bool {
        // Somebody has only asked what a model does, so there is no failure for the diagram to contradict.
        if self.is_plain_question() {
            return true;
        }
        if !self.can_have_diagram() {
            return false;
        }

        // The diagram shows only the customer's setup. The cause lies there if another catalog could avoid
        // it, or if a change to the setup has cured it in a simulation.
        let is_cause_in_setup = self.rests_on_catalog() || self.fixes.iter().any(|fix| fix.is_simulated);
        let shows_failure = diagram.lanes.iter().any(|lane| lane.tone == Tone::Bad);
        // With `NoEffect` nothing was rejected, so a diagram without a failure fits it too.
        is_cause_in_setup && (shows_failure || self.cause == Cause::NoEffect)
    }

    /// Whether a diagram could show the cause at all. It can't show a catalog that the customer didn't send,
    /// an unknown cause, or a task that won't resume.
    fn can_have_diagram(&self) -> bool {
        self.setup.catalog_use != CatalogUse::Unseen && self.is_cause_found() && !self.cause.is_about_resume()
    }
}
