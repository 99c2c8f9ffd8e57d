//! An explanation as plain text: a table of facts for whoever answers the ticket, and then the reply for the
//! customer.
//!
//! A [`Case`] is all that the customer has sent, and an [`Explanation`] answers one error in it.

use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, write_blocks};
use crate::tools::explain::{Case, CaseFact, Explanation, FactOrigin};

pub fn facts_and_reply(explanation: &Explanation, case: &Case) -> Shown {
    let mut facts = failure_facts(explanation, case);
    facts.extend(setup_facts(explanation));
    facts.extend(fix_facts(explanation));
    write_blocks(&[Block::Facts(facts)], Markup::Text) + "\n" + &explanation.reply(Markup::Text)
}

/// What went wrong, when, and where the error was found.
fn failure_facts(explanation: &Explanation, case: &Case) -> Vec<Fact> {
    let doubt = if explanation.probable { " (probably)" } else { "" };
    let mut facts = vec![Fact::labelled("Cause", Shown::from(explanation.label()) + doubt)];

    if let Some(rejected_by) = explanation.rejected_by {
        facts.push(Fact::labelled("Stopped by", rejected_by.label().into()));
    }
    if let Some(time) = explanation.time_label() {
        facts.push(Fact::labelled("When", Shown::new(time)));
    }
    if let Some(place) = explanation.places.first() {
        let mut position = format!(", line {}", place.line);
        if explanation.times > 1 {
            position += &format!(", {} times in all", explanation.times);
        }
        let file_name = case.items()[place.item_index].name.clone();
        facts.push(Fact::labelled("Found in", file_name + &Shown::new(position)));
    }
    facts
}

/// What is known of the customer's setup, and how each fact is known.
fn setup_facts(explanation: &Explanation) -> Vec<Fact> {
    let known = &explanation.facts;
    let version = match &known.version {
        Some(version) => version.clone(),
        None => Shown::from(known.release.value.label),
    };
    let mut facts = vec![fact_with_origin("Eigent", version, &known.release.origin)];

    if let Some(platform) = &known.platform {
        facts.push(name_fact("Platform", platform));
    }
    if let Some(model) = &known.model {
        facts.push(name_fact("Model", model));
    }
    // The base is the model that the customer's deployment runs.
    if let Some(base) = &known.base {
        facts.push(name_fact("Runs", base));
    }
    if let Some(symptom) = &known.symptom {
        facts.push(fact_with_origin("Symptom", symptom.value.label().into(), &symptom.origin));
    }
    facts
}

fn name_fact(label: &'static str, name: &CaseFact<String>) -> Fact {
    fact_with_origin(label, Shown::name(&name.value), &name.origin)
}

/// A fact whose value is followed, in brackets, by where it comes from.
fn fact_with_origin(label: &'static str, value: Shown, origin: &FactOrigin) -> Fact {
    Fact::labelled(label, value + " (" + &origin.label() + ")")
}

/// What to know before sending the reply: what to attach, any notes, and the fixes that it leaves out.
fn fix_facts(explanation: &Explanation) -> Vec<Fact> {
    let catalog_can_fix = if explanation.catalog_can_fix() { "yes" } else { "no" };
    let mut facts = vec![Fact::labelled("A catalog can fix it", catalog_can_fix.into())];

    if explanation.attachment(|fix| fix.is_in_reply).is_some() {
        facts.push(Fact::labelled("Attach", "the catalog that --save-catalog FILE writes".into()));
    }
    for note in explanation.notes() {
        facts.push(Fact::labelled("Note", note));
    }
    for fix in &explanation.fixes {
        if !fix.is_in_reply {
            facts.push(Fact::labelled("Not in the reply", fix.text()));
        }
    }
    facts
}
