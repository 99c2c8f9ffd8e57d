//! Decides whether the entry that a deployment already has still suits it. The [`Row`] is what the team's
//! list of deployments says about it, including its *base*, which is the model that it runs. An entry's
//! revision can record the base that it was made for, as `runs_gpt-6-luna_1` does. If that isn't today's, the
//! deployment has *moved*.
//!
//! The first of these that applies decides:
//!
//! 1. Something makes a comparison pointless, such as two lists that name different bases. A person has to
//!    look.
//! 2. The base is unknown. A failing entry is updated, and one that may be for another model is *unproven*.
//! 3. The entry has *drifted*: it fails, or doesn't fit the *template* that a new entry would be made from.
//!    An update is proposed.
//! 4. The entry is fine, or `Registered`.

use super::{Decision, RowJudge};
use crate::catalog::proposal::StartingPoint;
use crate::tools::import::base_evidence::{
    is_made_for_base, lists_disagree_on_base, moved_from, seems_made_for_a_known_model, takes_no_effort,
};
use crate::tools::import::drift::Drift;
use crate::tools::import::row::{Row, RowState};
use crate::upstream::eigent::Entry;

impl RowJudge<'_> {
    /// Leaves the deployment's entry as it is, proposes an update, or says why a person has to look.
    pub(super) fn decide_with_entry(&mut self, row: &Row, entry: &Entry) -> Decision {
        let findings = EntryFindings {
            earlier_base: moved_from(row, entry, self.models),
            failure: self.known_failure(entry),
            is_made_for_base: is_made_for_base(row, entry, self.models),
        };
        if let Some(state) = self.reason_not_to_compare(row, &findings) {
            return Decision::without_proposal(state);
        }

        let Ok(template) = self.template_of_base(row) else {
            return self.decide_for_unknown_base(row, entry, findings);
        };
        match findings.first_drift(row, entry, &template) {
            Some(drift) => self.propose_update(row, entry, &template, drift),
            None => Decision::without_proposal(RowState::Registered),
        }
    }

    fn reason_not_to_compare(&self, row: &Row, findings: &EntryFindings) -> Option<RowState> {
        // The team has described this deployment in `modelcap.toml`, but that may be about the base that it
        // ran before.
        if let Some(earlier_base) = &findings.earlier_base
            && self.models.has_facts_for_any_base(row.scope())
        {
            return Some(RowState::ModelRowInDoubt { earlier_base: earlier_base.clone() });
        }

        // A gateway may turn an effort into something that its model does take. So an entry stays if it was
        // made for this base and isn't known to fail.
        let is_entry_trusted = findings.is_made_for_base && findings.failure.is_none();
        if takes_no_effort(row, self.models) && !is_entry_trusted {
            return Some(RowState::SendsNeedlessEffort);
        }

        if lists_disagree_on_base(&row.listed) {
            return Some(RowState::UnprovenEntry { earlier_base: None });
        }
        None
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
}

/// What is known about a deployment's entry before it is compared with a template.
struct EntryFindings {
    /// The base that the entry's revision names, as `runs_gpt-6-luna_1` does, if the deployment has since
    /// *moved* to another.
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
