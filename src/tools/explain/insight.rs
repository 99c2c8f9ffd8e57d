//! What following the customer's setup has shown, beyond the cause itself.

use super::fix::Change;
use super::their_catalog::EnvTrouble;
use crate::upstream::eigent::{Effort, Scope};

#[derive(Clone, Debug, PartialEq)]
pub enum Insight {
    Env(EnvTrouble),
    /// Their catalog replaces the built-in one, and lacks its entry for the model.
    BuiltInDropped,
    /// Their catalog has an entry under these names, which no task reaches.
    NearMiss(Scope),
    /// The journal shows a task without the entry that their catalog has.
    RanWithoutEntry,
    /// Eigent 1.0.5 rejects an effort for a model without an entry.
    NoEntry,
    EffortLost(EffortLoss),
    /// Undoing these changes lets the task resume.
    Undoes(Vec<Change>),
    /// A task on this model won't resume, and what it started with can't be told.
    EntryChanged(Scope),
    /// They write that they have selected another model since the task started.
    SwitchedModel,
    StartedOnOlderEigent,
    OpenToolCall,
}

/// Why an effort makes no difference.
#[derive(Clone, Debug, PartialEq)]
pub enum EffortLoss {
    ModelTakesNone,
    /// The platform's client never sends Eigent's effort.
    ByPlatform,
    /// In the trip's words.
    ByClient(String),
    NoEntry,
    NoCatalogs,
    /// Model Parameters set this one for every task.
    Fixed(String),
    /// Pairs of asked and sent effort.
    Clamped(Vec<(Effort, Effort)>),
    /// Model Parameters have an effort, and the one from the menu replaces it.
    MenuWins,
    /// The model gets every effort that it has. `lacking` pairs each of the others with what is sent for it.
    Nowhere {
        sent: Vec<Effort>,
        lacking: Vec<(Effort, Effort)>,
    },
}
