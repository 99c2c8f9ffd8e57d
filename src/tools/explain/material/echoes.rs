//! Decides which *failures* of a log, the times that an error happened, are worth counting.
//!
//! That goes by the error's *rank*, which is how much it says:
//!
//! | Rank            | For example                    | It is counted                                 |
//! | --------------- | ------------------------------ | --------------------------------------------- |
//! | `Error`         | "'max' is not supported"       | always                                        |
//! | `Hint`          | `unsupported_thinking_effort`  | if the log has nothing of a higher rank       |
//! | `OtherError`    | "500 Internal Server Error"    | unless it only *echoes* a hint or an error    |
//! | `GeneralNotice` | "This task couldn't continue"  | if the log has nothing of a higher rank       |
//! | `Fragment`      | a hash on its own              | if the log has nothing of a higher rank       |
//!
//! For example, a provider rejects a request with a 400, and Eigent's server echoes that with a 500 a second
//! later. Eigent's own rejection of a task is counted whenever it has a time.

use super::failures::{FAILURE_LINES, Failure};
use super::timestamps::seconds_apart;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::{Diagnosis, Rank};
use crate::tools::explain::read::is_vague_topic;

/// How many failures on each side are looked at for one that a failure echoes.
const ECHO_NEIGHBOURS: usize = 8;
/// How many seconds a vague error, such as a 500, may be from the failure that it echoes.
const VAGUE_ECHO_SECONDS: i64 = 60;

/// Whether the failure at `index` is counted. `best_rank` is the highest rank of any error in the text.
pub fn is_worth_counting(
    failures: &[Failure],
    index: usize,
    diagnoses: &[Diagnosis],
    best_rank: Rank,
) -> bool {
    let failure = &failures[index];
    let diagnosis = &diagnoses[failure.diagnosis_index];
    match diagnosis.rank {
        Rank::Error => true,
        Rank::OtherError => {
            let mut better = neighbours(failures, index)
                .iter()
                .filter(|other| diagnoses[other.diagnosis_index].rank >= Rank::Hint);
            !better.any(|other| is_echo(failure, diagnosis, other))
        }
        Rank::Fragment | Rank::GeneralNotice | Rank::Hint => {
            diagnosis.rank == best_rank || may_be_newest_problem(failure, diagnosis)
        }
    }
}

/// Eigent logs no more than the status 422 when it rejects a task. If that was today and the log's only whole
/// error was last week, the 422 is what the customer is writing about. So it counts whenever it has a time.
fn may_be_newest_problem(failure: &Failure, diagnosis: &Diagnosis) -> bool {
    diagnosis.detail == Detail::AdmissionRejected && failure.time.is_some()
}

/// The failures around the one at `index`, including that one. Near the start, the window reaches further on.
fn neighbours(failures: &[Failure], index: usize) -> &[Failure] {
    let start = index.saturating_sub(ECHO_NEIGHBOURS);
    let end = failures.len().min(start + 2 * ECHO_NEIGHBOURS + 1);
    &failures[start..end]
}

/// Whether a failure about another topic only wraps `other`, as a server's 500 wraps what it raised.
///
/// A vague error, such as a 500, has to be near `other`: in time if both have one, and otherwise in lines.
/// Any other error is an echo only if it was logged at the same time.
fn is_echo(failure: &Failure, diagnosis: &Diagnosis, other: &Failure) -> bool {
    let is_vague = matches!(diagnosis.detail, Detail::About(topic) if is_vague_topic(topic));
    if let (Some(time), Some(other_time)) = (failure.time, other.time) {
        let max_seconds = if is_vague { VAGUE_ECHO_SECONDS } else { 0 };
        return seconds_apart(time, other_time) <= max_seconds;
    }
    // `FAILURE_LINES` is the most that one error with its traceback takes up.
    is_vague && failure.last_line.abs_diff(other.last_line) <= FAILURE_LINES
}
