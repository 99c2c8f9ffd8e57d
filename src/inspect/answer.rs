//! The whole answer to a question, and where the two engines differ.

use super::deuz_answer::Call;
use super::eigent_answer::Run;
use super::fact::shown;
use super::suggest::{self, Suggestion};
use super::{DeuzAnswer, EigentAnswer, Question, Route};
use crate::deuz::{Outcome, Protocol};
use crate::eigent::{Catalog, Rejection, Source, Transport};

/// Its sentences and configurations have credentials masked already.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The platform, model, effort and tools that were asked about, on one line.
    pub subject: String,
    /// What Eigent does, in one sentence.
    pub headline: String,
    /// Eigent sends no request: admission refuses it, or the agent cannot be built.
    pub rejected: bool,
    /// Empty unless the name is unknown.
    pub near_misses: Vec<Suggestion>,
    pub differences: Vec<String>,
    pub eigent: EigentAnswer,
    pub deuz: DeuzAnswer,
}

impl Answer {
    /// `catalog` is `None` when Eigent refuses the file.
    pub fn new(catalog: Option<&Catalog>, question: &Question) -> Self {
        let run = Run::new(catalog, question);
        let capability = run.capability.as_ref();
        let call =
            Call::new(question, Route::new(question, capability.map(|capability| capability.transport)));
        let near_misses = match capability.map(|capability| capability.source) {
            Some(Source::Unknown) => suggest::near_misses(catalog, question, !call.is_known()),
            // A legacy prefix matches any misspelling after it, so only Deuz can vouch for such a name.
            Some(Source::Legacy) if !call.is_known() => suggest::near_misses(catalog, question, true),
            _ => Vec::new(),
        };
        let effort =
            question.effort.as_deref().map_or("no effort".to_owned(), |e| format!("effort {}", shown(e)));
        let tools = if question.tools { "with tools" } else { "without tools" };
        let mut differences = Vec::from_iter(knowledge_differs(&run, &call));
        // Deuz is asked about the task's model, which need not be a custom agent's.
        if question.custom_agent().is_none() && matches!(call.outcome, Outcome::Built { .. }) {
            differences
                .splice(..0, effort_differs(&run, &call).into_iter().chain(transport_differs(&run, &call)));
        }
        Self {
            subject: format!("{}/{}, {effort}, {tools}", shown(&question.platform), shown(&question.model)),
            headline: run.headline(),
            rejected: run.is_rejected(),
            near_misses,
            differences,
            eigent: run.answer(),
            deuz: call.answer(),
        }
    }
}

fn effort_differs(run: &Run, call: &Call) -> Option<String> {
    let theirs = call.sent();
    let ours = match (&run.admission, &run.built) {
        (_, Some(Ok(built))) => built.sent.as_deref().map(shown),
        (Err(Rejection::UnsupportedEffort { .. } | Rejection::InvalidEffortName(_)), _) => {
            let deuz = theirs.map_or("left out".to_owned(), |sent| format!("sent as {sent}"));
            return Some(format!("{} is rejected by Eigent, but {deuz} by Deuz.", call.options.effort?));
        }
        _ => return None,
    };
    Some(match (call.options.effort, ours, theirs) {
        (_, None, None) => return None,
        (_, Some(ours), Some(theirs)) if ours == theirs => return None,
        (None, ours, _) => {
            format!("With no effort asked for, Eigent sends {} and Deuz sends nothing.", ours?)
        }
        (Some(asked), Some(ours), Some(theirs)) => {
            format!("{asked} is sent as {ours} by Eigent and as {theirs} by Deuz.")
        }
        (Some(asked), Some(ours), None) => {
            format!("{asked} is sent as {ours} by Eigent, but left out by Deuz.")
        }
        (Some(asked), None, Some(theirs)) => {
            format!("{asked} is left out by Eigent, but sent as {theirs} by Deuz.")
        }
    })
}

fn transport_differs(run: &Run, call: &Call) -> Option<String> {
    let ours = run.capability.as_ref()?.transport;
    let theirs = match call.route.protocol {
        Protocol::Chat => Transport::Chat,
        Protocol::Responses => Transport::Responses,
        Protocol::Anthropic | Protocol::Native => return None,
    };
    (ours != theirs).then(|| format!("Eigent uses {} and Deuz uses {}.", ours.label(), theirs.label()))
}

fn knowledge_differs(run: &Run, call: &Call) -> Option<String> {
    let sentence = match (run.capability.as_ref()?.source, call.is_known()) {
        (Source::Unknown, true) => "Deuz knows this model, but Eigent does not.",
        (Source::Catalog | Source::Override, false) => {
            "Eigent has an entry for this name, but Deuz has no row."
        }
        _ => return None,
    };
    Some(sentence.to_owned())
}
