//! What a change to one entry does to the tasks that start after it. For example, if `max` is sent today and
//! Eigent would reject it after the change, it goes into `stopped_efforts` and `rejected`.
//!
//! A [`Simulation`] follows one request from Eigent through its client library to the provider. An
//! [`EffortGrid`] holds a simulation for every effort, in one column without tools and one with them. This
//! file compares the grids from before the change ("today") and after it, under each release of Eigent that
//! is in use.

use std::collections::BTreeSet;

use crate::catalog::document::Edit;
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::camel::ClientResult;
use crate::upstream::eigent::{Effort, Entry, Mapping, Release, Transport};
use crate::upstream::wire::{EffortGrid, EigentResult, GridColumn, ProviderFailure, Simulation, TaskResult};

/// Some efforts that have a problem, and the reason for it.
#[derive(Debug, Default)]
pub struct AffectedEfforts {
    /// `None` stands for a task that leaves its effort at Default.
    pub efforts: BTreeSet<Option<Effort>>,
    /// The reason for the first effort that was added, in whole sentences.
    pub reason: String,
}

impl AffectedEfforts {
    pub fn is_empty(&self) -> bool {
        self.efforts.is_empty()
    }

    fn add(&mut self, simulation: &Simulation) {
        if self.is_empty() {
            self.reason = simulation
                .provider_reason()
                .or_else(|| simulation.client_reason())
                .unwrap_or_default();
        }
        self.efforts.insert(simulation.asked);
    }
}

/// What a change to one entry does to new tasks, gathered over all the releases in use.
#[derive(Debug, Default)]
pub struct NewTaskImpact {
    /// How a task ends at each effort of `Effort::ALL`, under the newest release in use. `None` if the entry
    /// behaves as it did.
    pub task_results: Option<[BeforeAfter<TaskResult>; 5]>,
    /// The efforts that work today and would stop working, whether in Eigent, in its client or at the
    /// provider.
    pub stopped_efforts: BTreeSet<Effort>,
    /// The stopped efforts that Eigent itself would reject, for each release that has any.
    pub rejected: Vec<(Release, BTreeSet<Effort>)>,
    /// The efforts that are sent today, and whose tasks would run without any effort being sent.
    pub unsent: BTreeSet<Effort>,
    /// The efforts that work today, and would be sent in a way that isn't known to work.
    pub untried: AffectedEfforts,
    /// The efforts that would newly be sent in a way that is known to fail.
    pub failing: AffectedEfforts,
    /// Whether, under some release, no task would finish at any effort.
    pub fails_every_task: bool,
    /// Whether every task would fail because the server loses it after its first tool call.
    pub loses_tasks: bool,
    /// The transport of a request with tools, if it changes under the newest release in use.
    pub changed_tools_transport: Option<BeforeAfter<Transport>>,
    /// Whether no task finishes today under any release, so that none is worth resuming. The caller starts
    /// with this set, and `add_release` clears it on finding a task that doesn't fail today.
    pub failed_already: bool,
}

impl NewTaskImpact {
    /// Whether a task at this effort fails today, and wouldn't after the change. `None` is the Default
    /// effort.
    pub fn fixes(&self, effort: Option<Effort>) -> bool {
        // If no task finishes today and some would afterwards, the change counts as a fix at every effort.
        if self.failed_already && !self.fails_every_task {
            return true;
        }
        // There are no results if the entry behaves as it did, and there is never one for Default.
        let (Some(results), Some(effort)) = (self.task_results, effort) else {
            return false;
        };
        let result = results[effort as usize];
        result.before == TaskResult::Fails && result.after != TaskResult::Fails
    }

    /// Whether an effort that works today would be rejected, left out, or sent in a way that isn't known to
    /// work.
    pub(super) fn may_lose_efforts(&self) -> bool {
        !self.rejected.is_empty() || !self.unsent.is_empty() || !self.untried.is_empty()
    }

    /// Pairs each effort that Eigent would reject with the nearest effort that `entry` sends, such as
    /// `(Max, High)`.
    pub fn suggested_clamps(&self, entry: &Entry) -> Vec<(Effort, Effort)> {
        // If every task would fail, no effort is left to clamp to.
        if self.fails_every_task {
            return Vec::new();
        }
        // To clamp is to send another effort than the one that is asked for. This maps each effort to the
        // highest that `entry` sends at or below it, or else to the lowest that `entry` sends.
        let clamped_to_nearest = Mapping::clamping_to(&entry.mapping.sent_efforts());
        // A stopped effort that `entry` maps already is left alone, since it stops for another reason.
        clamped_to_nearest
            .iter()
            .filter(|(asked, _)| self.stopped_efforts.contains(asked) && entry.mapping.get(*asked).is_none())
            .collect()
    }

    /// The edits that make `entry` send each effort that Eigent would reject as the nearest one.
    pub fn clamping_edits(&self, entry: &Entry) -> Vec<Edit> {
        self.suggested_clamps(entry)
            .into_iter()
            .flat_map(Edit::support_and_send_as)
            .collect()
    }

    /// Adds what the change does under one release. Releases must be added from the oldest to the newest.
    pub(super) fn add_release(
        &mut self,
        release: Release,
        kind: ChangeKind,
        grids: &BeforeAfter<EffortGrid>,
    ) {
        let mut rejected = BTreeSet::new();
        // The column with tools goes first, so that it supplies the reasons. Eigent gives every task tools.
        for (before, after) in grids.before.columns.iter().zip(&grids.after.columns).rev() {
            self.compare_columns(kind, before, after, &mut rejected);
        }
        if !rejected.is_empty() {
            self.rejected.push((release, rejected));
        }

        self.add_task_outcomes(grids.before.with_tools(), grids.after.with_tools());
    }

    /// Records how whole tasks end under one release, given the columns with tools. The transport and the
    /// task results are overwritten each time, so those of the newest release remain.
    fn add_task_outcomes(&mut self, before: &GridColumn, after: &GridColumn) {
        if !before.simulations().iter().all(Simulation::fails) {
            self.failed_already = false;
        }
        if after.simulations().iter().all(Simulation::fails) {
            self.fails_every_task = true;
            if matches!(after.simulation(None).provider_failures(), [ProviderFailure::TaskLost(_)]) {
                self.loses_tasks = true;
            }
        }

        self.changed_tools_transport = changed_transport(before.simulation(None), after.simulation(None));
        self.task_results = Some(Effort::ALL.map(|effort| BeforeAfter {
            before: before.simulation(Some(effort)).task_result(),
            after: after.simulation(Some(effort)).task_result(),
        }));
    }

    /// Compares the simulation of each effort before and after. The efforts that Eigent newly rejects go into
    /// `rejected`.
    fn compare_columns(
        &mut self,
        kind: ChangeKind,
        column_before: &GridColumn,
        column_after: &GridColumn,
        rejected: &mut BTreeSet<Effort>,
    ) {
        // What Eigent sends today counts as working, unless it is known to fail.
        let working_requests: Vec<_> = column_before
            .simulations()
            .iter()
            .filter(|simulation| !simulation.fails())
            .map(provider_request)
            .collect();

        for (before, after) in column_before.simulations().iter().zip(column_after.simulations()) {
            // A new entry that fails counts even if its model failed without an entry too.
            let is_old_failure = before.task_result() == TaskResult::Fails && kind != ChangeKind::Added;
            if after.task_result() == TaskResult::Fails && !is_old_failure {
                self.failing.add(after);
            }

            // An effort that doesn't work today has nothing else to lose. `fails()` covers both a task that
            // Eigent doesn't start (`Rejected`) and one that starts and then fails (`Fails`).
            if before.fails() {
                continue;
            }
            if after.fails() {
                self.add_stopped_effort(after, rejected);
            } else if before.effort_sent_to_provider().is_some() && after.effort_sent_to_provider().is_none()
            {
                insert_asked_effort(&mut self.unsent, after);
            } else if matches!(after.task_result(), TaskResult::NotKnown(_))
                && !working_requests.contains(&provider_request(after))
            {
                self.untried.add(after);
            }
        }
    }

    /// Records an effort that works today, given the simulation on which it would fail.
    fn add_stopped_effort(&mut self, simulation: &Simulation, rejected: &mut BTreeSet<Effort>) {
        insert_asked_effort(&mut self.stopped_efforts, simulation);
        if simulation.eigent_result == EigentResult::NameHasHomePath {
            // Eigent rejects the model's name here, and not the effort.
            self.failing.add(simulation);
        } else if simulation.task_result() == TaskResult::Rejected {
            insert_asked_effort(rejected, simulation);
        }
    }

    /// Forgets which efforts stop or are sent differently, and keeps what fails. This is for a change to a
    /// catalog that Eigent can't load, under which nothing works today.
    pub(super) fn forget_losses(&mut self) {
        self.stopped_efforts.clear();
        self.rejected.clear();
        self.unsent.clear();
        self.untried = AffectedEfforts::default();
        self.changed_tools_transport = None;
    }
}

/// Adds the effort that a simulation asked for, unless that is Default.
fn insert_asked_effort(efforts: &mut BTreeSet<Effort>, simulation: &Simulation) {
    if let Some(effort) = simulation.asked {
        efforts.insert(effort);
    }
}

/// The parts of a request that a change to an entry can affect.
#[derive(PartialEq)]
struct ProviderRequest<'a> {
    transport: Transport,
    effort: Option<&'a str>,
}

/// What the provider is asked for. `None` if the simulation ends before Eigent hands a request to its client.
fn provider_request(simulation: &Simulation) -> Option<ProviderRequest<'_>> {
    let EigentResult::HandedToClient { built, client_result } = &simulation.eigent_result else {
        return None;
    };
    // Where it isn't established what the client does, assume that it passes on the effort that Eigent hands
    // to it.
    let effort = if *client_result == ClientResult::NotEstablished {
        built.config_effort.as_deref()
    } else {
        simulation.effort_sent_to_provider()
    };
    Some(ProviderRequest { transport: built.capability.transport, effort })
}

/// The transports of two simulations, if both have one and they differ.
fn changed_transport(before: &Simulation, after: &Simulation) -> Option<BeforeAfter<Transport>> {
    let before = provider_request(before)?.transport;
    let after = provider_request(after)?.transport;
    if before == after { None } else { Some(BeforeAfter { before, after }) }
}
