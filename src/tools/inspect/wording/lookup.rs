//! Words the section of Inspect's answer that says where Eigent finds a model's efforts. It tries these
//! *sources* in order, and a `CapabilitySource` compares by that order:
//!
//! 1. an override, which is an entry that comes with the request;
//! 2. a Codex subscription;
//! 3. the catalog;
//! 4. a guess from a legacy name, such as `gpt-5`.
//!
//! If none applies, the model is unknown. `AnswerFact::new` takes an id for JSON, a label for people, and the
//! value.

use super::grid::unexpected_endpoint;
use crate::base::report::Tone;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::part::{AnswerFact, Part};
use crate::tools::inspect::sending::grid_column;
use crate::tools::inspect::value::AnswerValue;
use crate::upstream::eigent::{self, CapabilitySource};

/// Each source in which Eigent may find the model's efforts and why it does or doesn't apply, followed by the
/// transport and any trouble in the client.
pub fn steps(answer: &Answer) -> Vec<Part> {
    let Some(capability) = &answer.eigent.capability else {
        return Vec::new();
    };
    let lookup = eigent::explain_resolution(&answer.eigent.task_choice, capability, answer.rules.release());

    let mut facts = source_facts(lookup.sources, capability.source);

    // The grid has a simulated request for each effort, in one column with tools and one without. This is the
    // task's.
    let column = grid_column(&answer.eigent.grid, &answer.eigent.task_choice);
    let mut transport = format!("{}. {}", capability.transport.label(), lookup.transport_reason);
    if let Some(endpoint) = unexpected_endpoint(column) {
        transport += &format!(" This platform's client calls {} all the same.", endpoint.label());
    }
    facts.push(AnswerFact::new("transport", "Transport", AnswerValue::sentence(transport)));

    let no_effort_chosen = None;
    if let Some(reason) = column.simulation(no_effort_chosen).client_reason() {
        facts.push(AnswerFact::new("client", "Client", AnswerValue::sentence(reason)).with_tone(Tone::Warn));
    }
    vec![Part::Facts(facts)]
}

/// A fact for each source of efforts. `tried` has those that Eigent looked at, each with the reason why it
/// does or doesn't apply. The last of them is `winner`.
fn source_facts(tried: Vec<(CapabilitySource, &str)>, winner: CapabilitySource) -> Vec<AnswerFact> {
    let mut facts = Vec::new();
    for (source, reason) in tried {
        if source == winner {
            facts.push(source_fact(source, &format!("Applies. {reason}")).with_tone(Tone::Good));
        } else {
            facts.push(source_fact(source, reason));
        }
    }

    // An override is always tried, and "unknown" isn't a place to look, so only these three can be left
    // untried.
    for source in [CapabilitySource::Codex, CapabilitySource::Catalog, CapabilitySource::Legacy] {
        let comes_after_winner = source > winner;
        if comes_after_winner {
            let fact = source_fact(source, "An earlier source wins, so this one isn't tried.");
            facts.push(fact.with_tone(Tone::Neutral));
        }
    }
    facts
}

fn source_fact(source: CapabilitySource, reason: &str) -> AnswerFact {
    let id = match source {
        CapabilitySource::Override => "override",
        CapabilitySource::Codex => "codex_subscription",
        CapabilitySource::Catalog => "catalog",
        CapabilitySource::Legacy => "legacy_prefix",
        CapabilitySource::Unknown => "unknown_model",
    };
    AnswerFact::new(id, source.label(), AnswerValue::sentence(reason))
}
