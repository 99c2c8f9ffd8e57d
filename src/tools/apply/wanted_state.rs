//! What `modelcap use` would give this machine if no interrupted task held anything up.
//!
//! That is merged from *layers*: the team's file, Eigent's built-in entries, and the *personal* entries that
//! only this machine has. A change in the team's file may be *failing*: it would, for example, send `max` to
//! a model that is known to reject it. Such an entry stays as it was. A [`Scope`] is an entry's platform and
//! model.

use std::path::PathBuf;

use super::waiting::Waits;
use crate::catalog::document::Document;
use crate::system::applied::Layers;
use crate::upstream::eigent::{Catalog, Scope};

/// What the machine should have once no task holds anything up.
pub struct WantedState {
    /// The layers to record for the next run.
    pub layers: Layers,
    /// The team's file without the failing changes. Eigent's built-in catalog if there is no team.
    pub team: Document,
    /// The team's changes that are known to fail, and that nobody has approved. Those entries stay as they
    /// were.
    pub failing_changes: Waits,
    /// All layers merged.
    pub with_all_changes: Catalog,
    /// The same, but with the old entry in the place of each failing change.
    pub without_failing_changes: Catalog,
    /// The entries that Eigent has today and the team's file lacks. On a first run, they become personal.
    pub made_personal: Vec<Scope>,
    /// The entries that would vanish without approval, because the user has named another team's file than
    /// before.
    pub unapproved_removals: Vec<Scope>,
    /// The team's file, if Eigent has read it directly until now.
    pub shared_file: Option<PathBuf>,
}
