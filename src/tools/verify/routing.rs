//! Chooses the transports for the entry that Verify proposes.
//!
//! An entry can send requests with tools on one transport, such as Responses, and those without on another,
//! such as Chat Completions. It has only one mapping of efforts, though, so each effort that it sends must
//! work for both kinds of request.
//!
//! [`Findings`] holds the endpoint's answers, and `old_entry` is the entry that the catalog has now.

use std::cmp::Reverse;

use super::findings::Findings;
use super::probe::ProbeColumn;
use crate::upstream::eigent::{Effort, Entry, Mapping, Transport};

/// The transport that an entry uses for each kind of request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Routing {
    pub without_tools: Transport,
    pub with_tools: Transport,
}

impl Routing {
    pub fn of_entry(entry: &Entry) -> Self {
        Self { without_tools: entry.default_transport, with_tools: entry.transport_with_tools() }
    }

    /// Whether there is an entry, and it has this routing.
    pub fn is_used_by(self, entry: Option<&Entry>) -> bool {
        entry.is_some_and(|entry| Self::of_entry(entry) == self)
    }

    /// The two columns of Verify's grid that this routing's requests fall in.
    pub fn columns(self) -> [ProbeColumn; 2] {
        [ProbeColumn::without_tools(self.without_tools), ProbeColumn::with_tools(self.with_tools)]
    }

    /// Whether the effort was accepted both with and without tools, by an endpoint that is known to read the
    /// effort field. An endpoint that ignores the field accepts anything.
    pub fn accepts(self, findings: &Findings, effort: Effort) -> bool {
        self.columns().into_iter().all(|column| {
            findings.is_credible(column.transport) && findings.is_accepted(column.with_effort(effort))
        })
    }

    /// Whether the effort was rejected with tools or without. This isn't the opposite of `accepts`, since an
    /// answer may be missing or inconclusive.
    pub fn rejects(self, findings: &Findings, effort: Effort) -> bool {
        self.columns()
            .into_iter()
            .any(|column| findings.is_rejected(column.with_effort(effort)))
    }

    pub fn accepted_efforts(self, findings: &Findings) -> Vec<Effort> {
        Effort::ALL
            .into_iter()
            .filter(|&effort| self.accepts(findings, effort))
            .collect()
    }

    /// What an entry with this routing would send for each effort.
    ///
    /// An old pair such as `max` → `high` stays if `high` can still be sent. Otherwise `max` is sent as `max`
    /// if that was accepted, and is left out if it wasn't.
    pub fn mapping(self, findings: &Findings, old_entry: Option<&Entry>) -> Mapping {
        let mut mapping = Mapping::default();
        for effort in Effort::ALL {
            if let Some(old_entry) = old_entry
                && let Some(sent) = old_entry.mapping.get(effort)
                && self.can_keep_sending(findings, old_entry, sent)
            {
                mapping.set(effort, Some(sent));
            } else if self.accepts(findings, effort) {
                mapping.set(effort, Some(effort));
            }
        }
        mapping
    }

    /// On the old entry's own routing, an effort stays unless it was rejected. On another routing, it must
    /// have been accepted.
    fn can_keep_sending(self, findings: &Findings, old_entry: &Entry, sent: Effort) -> bool {
        if self.accepts(findings, sent) {
            return true;
        }
        self == Self::of_entry(old_entry) && !self.rejects(findings, sent)
    }

    /// How many of the two transports differ from those of `other`.
    fn changes_from(self, other: Self) -> usize {
        let mut changes = 0;
        if self.without_tools != other.without_tools {
            changes += 1;
        }
        if self.with_tools != other.with_tools {
            changes += 1;
        }
        changes
    }
}

/// Chooses among `candidates`. The old entry keeps its routing while nothing that it sends there is rejected.
/// Otherwise the routing that carries the most efforts wins, and then the one that changes least.
pub(super) fn best_routing(
    candidates: &[Routing],
    findings: &Findings,
    old_entry: Option<&Entry>,
) -> Option<Routing> {
    let old_routing = candidates.iter().copied().find(|routing| routing.is_used_by(old_entry));
    if let Some(old_entry) = old_entry
        && let Some(old_routing) = old_routing
    {
        let sent_efforts = old_entry.mapping.sent_efforts();
        if !sent_efforts.into_iter().any(|sent| old_routing.rejects(findings, sent)) {
            return Some(old_routing);
        }
    }

    candidates.iter().copied().min_by_key(|routing| {
        let effort_count = routing.mapping(findings, old_entry).iter().count();
        let changes = match old_routing {
            Some(old_routing) => routing.changes_from(old_routing),
            None => 0,
        };
        (Reverse(effort_count), changes)
    })
}
