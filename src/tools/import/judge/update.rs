//! Proposes an update for an entry that no longer suits its deployment. The [`Drift`] says how it is wrong.
//!
//! The update is as small as possible, so that the team's own choices stay. For example, an entry sends
//! `max`, and its deployment has *moved* to a model that stops at `high`. The update sends `max` as `high`,
//! and keeps the default effort.
//!
//! The model that a deployment runs is its *base*, and the entry's revision records that, as
//! `runs_gpt-6-luna_1` does. The *template* is the model, or the other entry, that says what the deployment
//! takes.

use super::{Decision, RowJudge};
use crate::catalog::document::first_revision;
use crate::catalog::proposal::StartingPoint;
use crate::tools::import::drift::{self, Drift};
use crate::tools::import::row::{Row, RowState};
use crate::upstream::eigent::Entry;
use crate::upstream::wire::ProviderFailure;

impl RowJudge<'_> {
    /// Proposes the smallest update that makes `old` suit `template`, unless that would fail at the provider.
    pub(super) fn propose_update(
        &mut self,
        row: &Row,
        old: &Entry,
        template: &StartingPoint,
        drift: Drift,
    ) -> Decision {
        // This is the entry that the deployment would get if it had none.
        let fresh = row.fresh_entry(template, self.models);

        // First only the efforts change, so that none is sent that `fresh` doesn't send. The transports (the
        // APIs that carry the requests) change too if that isn't enough.
        let mut updated = drift::clamped_like(old, &fresh);
        let is_still_wrong = self.known_failure(&updated).is_some()
            || drift::has_wrong_transport(&updated, template, row.serving.route);
        if is_still_wrong {
            updated = drift::with_transports_of(updated, &fresh);
        }
        if matches!(drift, Drift::Moved { .. }) {
            // The revision still names the old base. It is reset first, in case the new one can't be
            // recorded.
            updated.revision = first_revision(&updated.model);
            updated = row.with_base_recorded(updated, self.models);
        }

        // Of all failures, only the provider's can be beyond any entry, as when the server can't continue a
        // task after a tool call.
        if let Some(Drift::FailsAtProvider(failure_after_update)) = self.known_failure(&updated) {
            return no_update_works(drift, failure_after_update);
        }
        Decision { state: RowState::Differs(drift), proposed: Some(updated) }
    }
}

/// The decision where even the updated entry fails. The user is told how the entry fails today, if it does.
fn no_update_works(drift: Drift, failure_after_update: ProviderFailure) -> Decision {
    let failure = match drift {
        Drift::FailsAtProvider(failure_today) => failure_today,
        _ => failure_after_update,
    };
    Decision::without_proposal(RowState::NoEntryWorks { failure, works_without_entry: false })
}
