//! The answer that a change gets, in a form that can be compared between the commands and the window.

use serde_json::Value;

use crate::Scratch;

/// How a plan rates a change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Safe,
    Caution,
    Harmful,
}

impl Verdict {
    /// Reads a verdict as the JSON output spells it.
    pub fn parse(name: &str) -> Option<Self> {
        match name {
            "safe" => Some(Self::Safe),
            "caution" => Some(Self::Caution),
            "harmful" => Some(Self::Harmful),
            _ => None,
        }
    }
}

/// A plan's gate together with its verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Answer {
    /// The change goes on without approval.
    Goes(Verdict),
    /// The change needs approval.
    Stops(Verdict),
    /// The command lacks something that the plan needs, and exits with status 2.
    CannotTell,
}

/// Reads the answer from a plan's JSON.
pub fn answer_in(plan: &Value) -> Answer {
    let verdict = plan["verdict"].as_str().and_then(Verdict::parse);
    match (plan["gate"].as_str(), verdict) {
        (Some("go"), Some(verdict)) => Answer::Goes(verdict),
        (Some("stop"), Some(verdict)) => Answer::Stops(verdict),
        _ => panic!("no verdict in {plan}"),
    }
}

/// Runs a command that prints a plan, and checks that its exit status agrees with the plan's gate.
pub fn answer_of(scratch: &Scratch, command: &str) -> Answer {
    let ran = scratch.run(&format!("{command} --format json"));
    if ran.status == 2 {
        return Answer::CannotTell;
    }

    let answer = answer_in(&ran.json());
    let goes_on = matches!(answer, Answer::Goes(_));
    assert_eq!(ran.status == 0, goes_on, "{command}: {}", ran.out);
    answer
}
