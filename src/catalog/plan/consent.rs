//! The approvals that a plan has been given. `approving` adds them, and `gate` reads them.

use foldhash::HashMap;

use crate::upstream::eigent::Scope;

/// How the change to one model was approved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consent {
    /// A line of the accepted file or `--accept` names it.
    Accepted,
    /// It is allowed just this once, and nothing records that.
    Allowed,
}

/// All the approvals of one plan.
#[derive(Clone, Debug, Default)]
pub(super) struct Consents {
    /// The approval of each model's change, for the models that have one.
    pub by_scope: HashMap<Scope, Consent>,
    /// Whether the plan may go on although something that it needs couldn't be read.
    pub allows_gaps: bool,
}
