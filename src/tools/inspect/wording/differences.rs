//! One sentence for each way in which Eigent and Deuz differ in what they send to a model.
//!
//! Deuz is a TypeScript library that calls the same models. *Claims* are what the user tells Deuz about a
//! model, in place of what Deuz's own table says.

use super::deuz::effort_text;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::deuz_answer::DeuzEffort;
use crate::tools::inspect::difference::Difference;
use crate::tools::inspect::part::Part;
use crate::upstream::deuz::Effort;

pub fn notes(answer: &Answer) -> Part {
    let by_deuz = if answer.deuz.claims_change_call { "by Deuz, with your claims" } else { "by Deuz" };
    Part::notes(Tone::Plain, answer.differences.iter().map(|difference| sentence(difference, by_deuz)))
}

/// `by_deuz` holds the words that end a sentence about what Deuz sends.
fn sentence(difference: &Difference, by_deuz: &str) -> String {
    match difference {
        Difference::OnlyEigentRejects { asked, deuz: Some(sent) } => {
            format!("{asked} is rejected by Eigent, but sent as {} {by_deuz}.", effort_text(*sent))
        }
        Difference::OnlyEigentRejects { asked, deuz: None } => {
            format!("{asked} is rejected by Eigent, but left out {by_deuz}.")
        }
        Difference::Effort { asked, eigent, deuz } => {
            effort_sentence(*asked, eigent.as_deref(), *deuz, by_deuz)
        }
        Difference::Endpoint { eigent, deuz } => {
            format!("Eigent uses {} and Deuz uses {}.", eigent.label(), deuz.label())
        }
        Difference::OnlyDeuzKnows => "Deuz knows this model, but Eigent doesn't.".to_owned(),
        Difference::OnlyEigentKnows => {
            "Eigent has an entry for this name, but Deuz doesn't know it.".to_owned()
        }
    }
}

/// Says what Eigent and Deuz each send for the effort. At least one of them sends something, and Deuz sends
/// nothing if no effort is asked for.
fn effort_sentence(
    asked: Option<Effort>,
    sent_by_eigent: Option<&str>,
    sent_by_deuz: Option<DeuzEffort>,
    by_deuz: &str,
) -> String {
    let eigent_effort = Shown::name(sent_by_eigent.unwrap_or_default());
    let Some(asked) = asked else {
        return format!("With no effort asked for, Eigent sends {eigent_effort} and Deuz sends nothing.");
    };
    let Some(deuz_effort) = sent_by_deuz.map(effort_text) else {
        return format!("{asked} is sent as {eigent_effort} by Eigent, but left out {by_deuz}.");
    };

    if sent_by_eigent.is_some() {
        format!("{asked} is sent as {eigent_effort} by Eigent and as {deuz_effort} {by_deuz}.")
    } else {
        format!("{asked} is left out by Eigent, but sent as {deuz_effort} {by_deuz}.")
    }
}
