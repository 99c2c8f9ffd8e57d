//! Imagines the [`Findings`] as they would be if the requests that settled nothing had gone well. Comparing
//! the two shows whether those requests matter.
//!
//! For example, if `high` was accepted and `max` timed out on the same transport (Chat Completions or
//! Responses), the best case has both accepted.

use super::answer::{ProbeAnswer, ProbeVerdict, SecondTurn};
use super::findings::Findings;
use super::probe::ProbeEffort;
use super::reply::ReplyMeaning;

impl Findings {
    /// The findings as they would be if each inconclusive request on a working transport had been accepted.
    pub(super) fn best_case(&self) -> Self {
        let mut best_case = self.clone();
        for answer in &mut best_case.answers {
            if self.might_have_been_accepted(answer) {
                answer.meaning = ReplyMeaning::Accepted;
            }
        }
        // The check that the server remembers a conversation may have been left unsettled too.
        if matches!(self.second_turn, Some(SecondTurn::Failed(_) | SecondTurn::Unconfirmed)) {
            best_case.second_turn = Some(SecondTurn::Kept);
        }
        best_case
    }

    /// Whether this is an inconclusive answer to a real effort, on a transport that accepted other requests.
    fn might_have_been_accepted(&self, answer: &ProbeAnswer) -> bool {
        answer.probe.effort.is_one_of_the_five()
            && self.verdict_on(answer) == ProbeVerdict::Inconclusive
            && self.has_accepted_on(answer.probe.column.transport)
            && !self.always_gets_server_error(answer.probe.effort)
    }

    /// Whether several requests had this effort on working transports, and all met a server error. That is
    /// how some servers answer an effort that they lack.
    fn always_gets_server_error(&self, effort: ProbeEffort) -> bool {
        let meanings: Vec<_> = self
            .answers
            .iter()
            .filter(|answer| {
                answer.probe.effort == effort && self.has_accepted_on(answer.probe.column.transport)
            })
            .map(|answer| answer.meaning)
            .collect();
        meanings.len() > 1 && meanings.iter().all(|&meaning| meaning == ReplyMeaning::ServerError)
    }
}
