//! What Explain observes in the customer's setup while it looks for fixes.
//!
//! An observation narrows a cause down. For the cause "the effort makes no difference", one might be that the
//! model has no catalog entry. `wording` turns each into a sentence of the reply.

use super::env_trouble::EnvTrouble;
use super::fix::CatalogChange;
use crate::upstream::eigent::{Effort, Scope};

/// Something in the customer's setup that says why the cause applies to them.
#[derive(Clone, Debug, PartialEq)]
pub enum SetupObservation {
    /// Eigent doesn't read the catalog that the customer means it to read.
    Env(EnvTrouble),
    /// The customer's catalog replaces the built-in one, and lacks the built-in entry for the model.
    BuiltInDropped,
    /// The customer's catalog has an entry under these nearly right names, which no task reaches.
    NearMiss(Scope),
    /// The customer's catalog has an entry for the model, but the journal shows a task that ran without one.
    RanWithoutEntry,
    /// The model has no entry, and Eigent 1.0.5 rejects an effort for such a model.
    NoEntry,
    /// The chosen effort makes no difference, for this reason.
    EffortLost(EffortLoss),
    /// The task resumes after these changes, which undo what was done to the catalog since it started.
    ResumesAfter(Vec<CatalogChange>),
    /// A task on this model won't resume, and the case doesn't show which entry it started with.
    EntryChanged(Scope),
    /// The customer writes that they have selected another model since the task started.
    SwitchedModel,
    /// The task started on Eigent 1.0.4 or older, and no later release can resume it.
    StartedOnOlderEigent,
    /// The task was interrupted in the middle of a tool call, which Eigent may not be able to repeat.
    OpenToolCall,
}

/// Why the effort that the customer chooses makes no difference.
#[derive(Clone, Debug, PartialEq)]
pub enum EffortLoss {
    /// The model takes no effort at all.
    ModelTakesNone,
    /// The platform's client never sends Eigent's effort, whatever the entry says.
    ByPlatform,
    /// The client drops the effort with this entry, or isn't known to send it. The text says why.
    ByClient(String),
    /// The model has no entry, so Eigent sends no effort.
    NoEntry,
    /// Eigent sends no effort, and this release reads no catalog that could change that.
    NoCatalogs,
    /// Model Parameters set this effort for every task.
    AlwaysFromParameters(String),
    /// Eigent sends some efforts as others. Each pair is the effort that is asked for, and the
    /// one that is sent.
    Clamped(Vec<(Effort, Effort)>),
    /// Model Parameters have an effort, but the one from Eigent's effort menu replaces it.
    MenuWins,
    /// No effort is lost: the model gets every effort that it has.
    NotLost {
        /// The efforts that are sent as they are chosen.
        sent: Vec<Effort>,
        /// Each effort that the model lacks, paired with the one that is sent in its place.
        needed_clamps: Vec<(Effort, Effort)>,
    },
}
