//! Words what Verify's *second-turn check* has found.
//!
//! After a tool call on the Responses API, Eigent sends only the tool's result, and relies on the server to
//! have kept the conversation. So Verify sends a first turn, and then a second that refers to it.

use super::answer::SecondTurn;
use super::notes::with_error_text;
use super::report::VerifyReport;
use crate::base::redact::Shown;
use crate::upstream::wire::STORE_FIX;

impl VerifyReport {
    /// Says whether the server remembered a first request on Responses when a second one referred to it.
    pub(super) fn second_turn_note(&self) -> Option<Shown> {
        // `STORE_FIX` names the setting that makes Eigent send the whole conversation each time.
        let consequence = format!("With tools on Responses a task is lost, unless it has {STORE_FIX}.");
        let note = match self.findings.second_turn.as_ref()? {
            SecondTurn::Kept => Shown::from("On Responses, the server remembered the first turn."),
            SecondTurn::KeptOnRetry => Shown::from(
                "On Responses, the server forgot the first turn once, and remembered it when asked again. \
                 If that is common, tasks will fail now and then.",
            ),
            SecondTurn::Unconfirmed => Shown::from(
                "On Responses, no request was left to settle whether the first turn is kept. \
                 Run Verify again.",
            ),
            SecondTurn::Rejected { error_text } => {
                let note = Shown::new(format!("On Responses, the second turn is rejected. {consequence}"));
                with_error_text(note, error_text.as_ref())
            }
            SecondTurn::Forgotten { first_input_tokens, second_input_tokens } => Shown::new(format!(
                "On Responses, the second turn is answered without the first: \
                 it had {second_input_tokens} input tokens after {first_input_tokens}. {consequence}"
            )),
            // OpenAI and Azure are known to keep the first turn, so they need no proof.
            SecondTurn::Uncounted if self.findings.keeps_responses(&self.plan) == Some(true) => return None,
            SecondTurn::Uncounted => Shown::from(
                "On Responses, the answers have no id or no count of input tokens, \
                 so nothing shows whether the first turn is kept.",
            ),
            SecondTurn::Failed(answer) => {
                Shown::from("The second turn on Responses got no answer. ") + &answer.advice(&self.plan)
            }
        };
        Some(note)
    }
}
