//! Decides whether the entry that a listed deployment already has still suits it.
//!
//! The model that a deployment runs is its *base*, and the *template* is what a new entry for that base would
//! be made from. An entry needs an update for one of three reasons, each of which is a [`Drift`]:
//!
//! 1. The deployment has *moved*: its entry's revision is `runs_gpt-6-luna_1`, but the list says gpt-5.5.
//! 2. Tasks on the entry are known to fail, as when it sends `max` to a model that rejects `max`.
//! 3. The entry sends an effort, or uses an API, that the template doesn't.
//!
//! Where the entry can be shown neither right nor wrong, the state is `UnprovenEntry`, and a person has to
//! look.

use super::{Decision, RowJudge};
use crate::catalog::document::first_revision;
use crate::catalog::proposal::StartingPoint;
use crate::tools::import::base_evidence::{
    is_made_for_base, lists_disagree_on_base, moved_from, seems_made_for_a_known_model, takes_no_effort,
};
use crate::tools::import::drift::{self, Drift};
use crate::tools::import::row::{Row, RowState};
use crate::upstream::eigent::Entry;
use crate::upstream::wire::ProviderFailure;

impl RowJudge<'_> {
    /// Leaves the deployment's entry as it is, proposes an update, or says why a person has to look.
    pub(super) fn decide_with_entry(&mut self, row: &Row, entry: &Entry) -> Decision {
        let earlier_base = moved_from(row, entry, self.models);
        // The deployment has moved, and its `[[model]]` row in `modelcap.toml` isn't tied to one base. That
        // row may still describe the earlier base, so nothing can be concluded from it.
        if let Some(earlier_base) = &earlier_base
            && self.models.has_row_for_any_base(row.scope())
        {
            return Decision::without_proposal(RowState::ModelRowInDoubt {
                earlier_base: earlier_base.clone(),
            });
        }

        let findings = EntryFindings {
            earlier_base,
            failure: self.known_failure(entry),
            is_made_for_base: is_made_for_base(row, entry, self.models),
        };
        // A gateway may turn an effort into something that its model does take. So an entry stays if it was
        // made for this base and isn't known to fail.
        let is_entry_trusted = findings.is_made_for_base && findings.failure.is_none();
        if takes_no_effort(row, self.models) && !is_entry_trusted {
            return Decision::without_proposal(RowState::SendsNeedlessEffort);
        }
        if lists_disagree_on_base(&row.listed) {
            // Without one base to compare with, no move can be shown.
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base: None });
        }

        let Ok(template) = self.template_of_base(row) else {
            return self.decide_for_unknown_base(row, entry, findings);
        };
        match findings.first_drift(row, entry, &template) {
            Some(drift) => self.propose_update(row, entry, &template, drift),
            None => Decision::without_proposal(RowState::Registered),
        }
    }

    /// Decides about an entry where there is no template to compare it with.
    fn decide_for_unknown_base(&mut self, row: &Row, entry: &Entry, findings: EntryFindings) -> Decision {
        if findings.earlier_base.is_some() {
            let earlier_base = findings.earlier_base;
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base });
        }
        if let Some(failure) = findings.failure {
            // The entry is all that is known about the model, so it is its own template.
            let template = StartingPoint::Entry(entry.clone().into());
            return self.propose_update(row, entry, &template, failure);
        }

        // A deployment that has its model's own name, and so is no alias, can't have moved.
        let may_have_moved = row.listed.is_alias()
            && !findings.is_made_for_base
            && seems_made_for_a_known_model(entry, self.rules, self.models);
        if may_have_moved {
            return Decision::without_proposal(RowState::UnprovenEntry { earlier_base: None });
        }
        Decision::without_proposal(RowState::Registered)
    }

    /// Proposes the smallest update that makes `old` suit `template`, unless that would fail at the provider.
    fn propose_update(&mut self, row: &Row, old: &Entry, template: &StartingPoint, drift: Drift) -> Decision {
        let fresh = row.fresh_entry(template, self.models);
        // First only the mapping changes, to send no effort that `fresh` doesn't. The transports change too
        // if that isn't enough.
        let mut updated = drift::clamped_like(old, &fresh);
        let is_still_wrong = self.known_failure(&updated).is_some()
            || drift::has_wrong_transport(&updated, template, row.serving.route);
        if is_still_wrong {
            updated = drift::with_transports_of(updated, &fresh);
        }
        if matches!(drift, Drift::Moved { .. }) {
            // The earlier base must leave the revision even if the new one can't be recorded.
            updated.revision = first_revision(&updated.model);
            updated = row.with_base_recorded(updated, self.models);
        }

        // Some failures are beyond any entry, as when the server can't continue a task after a tool call.
        if let Some(Drift::FailsAtProvider(failure_after_update)) = self.known_failure(&updated) {
            return no_update_works(drift, failure_after_update);
        }
        Decision { state: RowState::Differs(drift), proposed: Some(updated) }
    }
}

/// What is known about a deployment's entry before it is compared with a template.
struct EntryFindings {
    /// The base that the deployment has moved from, if it has moved.
    earlier_base: Option<String>,
    /// How tasks on the entry are known to fail.
    failure: Option<Drift>,
    /// Whether its revision says that it was chosen for today's base, or was made by `modelcap verify`.
    is_made_for_base: bool,
}

impl EntryFindings {
    /// The first of three reasons to update the entry: a move, a failure, or a mismatch with the template.
    fn first_drift(self, row: &Row, entry: &Entry, template: &StartingPoint) -> Option<Drift> {
        if let Some(earlier_base) = self.earlier_base {
            return Some(Drift::Moved { earlier_base });
        }
        if self.failure.is_some() {
            return self.failure;
        }
        // An entry that wasn't made for this base may use efforts or a transport that the base doesn't take.
        let may_not_suit_base = row.listed.base().is_some() && !self.is_made_for_base;
        if may_not_suit_base { Drift::beyond_base(entry, template, row.serving.route) } else { None }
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
