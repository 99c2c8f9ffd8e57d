//! Builds a catalog entry from a deployment's answers, the [`Findings`].
//!
//! First it picks the [`Routing`], which is the pair of transports (Chat Completions or Responses) for
//! requests with and without tools. That gives the *mapping*, which says what is sent for each effort. An
//! existing entry changes as little as possible: if `max` is rejected and the other efforts are accepted, an
//! entry that sent `max` now sends it as `xhigh`.

use super::findings::Findings;
use super::fit_transports::TransportFields;
use super::plan::ProbePlan;
use super::routing::best_routing;
use crate::catalog::document::{Edit, entry_after_edits};
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::upstream::eigent::{Effort, Entry, Mapping};
use crate::upstream::models::{Models, VERIFIED_REVISION};

/// Builds an entry from one set of findings, taking them at face value.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub(super) plan: &'a ProbePlan,
    pub(super) findings: &'a Findings,
    pub(super) old_entry: Option<&'a Entry>,
    pub(super) models: &'a Models,
}

impl Fitter<'_> {
    /// Returns `None` unless at least one effort is known to work both with and without tools.
    pub(super) fn entry(&self) -> Option<Entry> {
        let routing = best_routing(&self.candidate_routings(), self.findings, self.old_entry)?;
        // This leaves out the efforts that were rejected. It may keep an old one that got no clear answer.
        let mapping = routing.mapping(self.findings, self.old_entry);
        let accepted_efforts = routing.accepted_efforts(self.findings);

        // An effort is proven if the entry will send it and the endpoint has accepted it.
        let mut proven_efforts = mapping.sent_efforts();
        proven_efforts.retain(|effort| accepted_efforts.contains(effort));
        if proven_efforts.is_empty() {
            return None;
        }

        let transport_fields = TransportFields {
            routing,
            usable: self.usable_transports(),
            efforts: &proven_efforts,
            findings: self.findings,
            old_entry: self.old_entry,
        };
        let transport_edits = transport_fields.edits();
        let Some(old_entry) = self.old_entry else {
            return entry_after_edits(&self.new_entry(&proven_efforts), transport_edits);
        };
        let mut edits = effort_edits(old_entry, mapping, &accepted_efforts);
        edits.extend(transport_edits);
        entry_after_edits(old_entry, edits)
    }

    /// An entry for a model that has none. Its revision records the *base*, or the model that the deployment
    /// runs, so that Import can tell when the deployment moves to another model.
    fn new_entry(&self, efforts: &[Effort]) -> Entry {
        let target = &self.plan.target;
        let base = self.models.serving(&target.scope(), None).base;
        let revision = base
            .and_then(|base| self.models.revision_for_base(&base.name))
            .unwrap_or(VERIFIED_REVISION.to_owned());

        // The entry is built from the efforts alone. The built-in table is passed instead of `self.models`,
        // so that what the team's files say of this deployment doesn't shape the entry.
        let starting = starting_entry(
            &StartingPoint::of_efforts(efforts),
            &target.platform,
            &target.model,
            Models::built_in(),
        );
        Entry { revision, ..starting.entry }
    }
}

/// The edits that give an old entry the new `mapping`.
fn effort_edits(old_entry: &Entry, mapping: Mapping, accepted_efforts: &[Effort]) -> Vec<Edit> {
    let mut edits: Vec<_> = mapping.iter().flat_map(Edit::support_and_send_as).collect();

    // The new mapping lacks the efforts that the deployment rejects. Tasks that ask for one of those must
    // still start, so it is sent as the next lower accepted one, or else as the lowest.
    for (effort, substitute) in Mapping::clamping_to(accepted_efforts).iter() {
        let was_dropped = old_entry.efforts.contains(&effort) && mapping.get(effort).is_none();
        if was_dropped {
            edits.extend(Edit::support_and_send_as((effort, substitute)));
        }
    }
    edits
}
