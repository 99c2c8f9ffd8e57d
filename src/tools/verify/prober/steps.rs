//! The order in which Verify sends its *probes*, or test requests, to one deployment of a model.
//!
//! A full plan sends the *grid*, which is every effort in every *column*. A column is a transport (Chat
//! Completions or Responses), with a tool or without. It then sends the probes with no effort, and the
//! made-up effort `nonsense`, to see
//! whether the endpoint reads the field at all, and repeats doubtful requests.
//!
//! A shortened plan goes on to the grid only if it must. For example, for an entry that sends `low` to
//! `high`, it sends those and then `xhigh`. If only `xhigh` is rejected, the grid is skipped.
//!
//! Requests are limited. One is set aside for each planned probe, and any other uses up a *spare* request.

use super::state::Prober;
use crate::tools::verify::answer::{Event, StopReason};
use crate::tools::verify::connection::Connection;
use crate::tools::verify::findings::Findings;
use crate::tools::verify::key::ApiKey;
use crate::tools::verify::plan::ProbePlan;
use crate::tools::verify::probe::{Probe, ProbeColumn};
use crate::upstream::eigent::Transport;

const NOT_FOUND: u16 = 404;

/// Probes one deployment, and calls `on_event` for everything that happens. The last event is `Ended`.
pub(in crate::tools::verify) fn probe_all(
    plan: &ProbePlan,
    key: Option<&ApiKey>,
    connection: &mut dyn Connection,
    on_event: &mut dyn FnMut(Event),
) -> Findings {
    let mut prober = Prober::new(plan, key, connection, on_event);
    let stop_reason = prober.run_steps().err();
    prober.report(Event::Ended(stop_reason));
    prober.findings
}

/// Which efforts have to be sent.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    /// The shortened plan is enough: the entry works, and no further effort was accepted.
    EntryOnly,
    FullGrid,
}

impl Prober<'_> {
    fn run_steps(&mut self) -> Result<(), StopReason> {
        let plan = self.plan;
        let coverage = self.try_shortened_plan()?;
        if coverage == Coverage::FullGrid {
            self.probe_each_once(&plan.full_grid())?;
        }
        self.probe_each_once(&plan.no_effort_probes)?;
        self.repeat_unanswered()?;
        self.probe_unexplained_transports()?;

        // The rest isn't needed if the shortened plan has also shown that the endpoint reads the field.
        let reads_effort = plan.target.transports().any(|transport| self.findings.reads_effort(transport));
        if coverage == Coverage::EntryOnly && reads_effort {
            return Ok(());
        }
        if let Some(column) = self.column_for_nonsense() {
            self.probe_each_once(&[column.with_nonsense()])?;
        }
        self.repeat_doubtful_probes()
    }

    /// Sends what Eigent would send by the catalog's entry, and then the next effort that the entry doesn't
    /// send. For a full plan it sends nothing.
    fn try_shortened_plan(&mut self) -> Result<Coverage, StopReason> {
        let plan = self.plan;
        let is_full_plan = plan.entry_probes.is_empty();
        if is_full_plan {
            return Ok(Coverage::FullGrid);
        }

        self.probe_each_once(&plan.entry_probes)?;
        self.repeat_unanswered()?;
        if !self.entry_works() {
            return Ok(Coverage::FullGrid);
        }

        if let Some(next_effort_probe) = plan.next_effort_probe {
            self.probe_each_once(&[next_effort_probe])?;
            // The deployment may take more than the entry sends.
            if self.findings.is_accepted(next_effort_probe) {
                return Ok(Coverage::FullGrid);
            }
        }
        Ok(Coverage::EntryOnly)
    }

    /// Whether all that Eigent would send was accepted, and the server isn't known to lose a conversation
    /// between two requests on Responses.
    fn entry_works(&self) -> bool {
        let loses_conversation = self.findings.keeps_responses(self.plan) == Some(false);
        self.plan.entry_probes.iter().all(|&probe| self.findings.is_accepted(probe)) && !loses_conversation
    }

    /// A transport that has accepted nothing may object to the efforts, or to any request at all. A request
    /// with no effort and no tool tells which.
    fn probe_unexplained_transports(&mut self) -> Result<(), StopReason> {
        let plan = self.plan;
        for transport in plan.target.transports() {
            let plainest = Probe::plainest(transport);
            let needs_probe = self.is_unexplained(transport) && self.findings.answer(plainest).is_none();
            if needs_probe && self.take_spare_request() {
                self.probe(plainest)?;
            }
        }
        Ok(())
    }

    /// Whether the transport has accepted nothing, and has a rejection that names no cause. A 404 doesn't
    /// count as such a rejection, since "Not Found" already says that the transport isn't served.
    fn is_unexplained(&self, transport: Transport) -> bool {
        let mut answers = self.findings.answers_on(transport);
        let has_unexplained_rejection =
            answers.any(|answer| answer.meaning.is_ambiguous_rejection() && answer.status != Some(NOT_FOUND));
        let has_accepted_any = self.findings.has_accepted_on(transport);
        has_unexplained_rejection && !has_accepted_any
    }

    /// Chooses how to send the made-up effort: on which transport, and with tools or without. Only a column
    /// that has accepted a real effort will do.
    fn column_for_nonsense(&self) -> Option<ProbeColumn> {
        let mut columns = self.plan.columns();
        columns.retain(|&column| self.findings.accepts_some_effort(column));

        // `false` sorts first. So a transport that isn't yet known to read the effort wins, and then the
        // column with tools, where a task's requests go.
        columns.into_iter().min_by_key(|column| {
            let is_known_to_read_effort = self.findings.reads_effort(column.transport);
            let lacks_tools = !column.tools;
            (is_known_to_read_effort, lacks_tools)
        })
    }

    /// Sends again the probes whose answers are missing or may have been wrong just that once.
    fn repeat_doubtful_probes(&mut self) -> Result<(), StopReason> {
        // Missing answers are filled in first, because the other two steps choose their repeats from the
        // answers. Rejections come last, because repeating them may use up all the spare requests.
        self.repeat_unanswered()?;
        self.repeat_an_accepted_request()?;
        self.repeat_rejected()
    }

    /// Sends each of these probes that has no answer yet, and records the answers in `self.findings`.
    fn probe_each_once(&mut self, probes: &[Probe]) -> Result<(), StopReason> {
        for &probe in probes {
            if self.findings.answer(probe).is_none() {
                self.probe(probe)?;
            }
        }
        Ok(())
    }
}
