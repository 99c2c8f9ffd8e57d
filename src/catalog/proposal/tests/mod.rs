//! The helpers that the tests of proposals share. The tests themselves are in the modules below.

mod new_entries;
mod restoring_and_promoting;
mod vetting;

use fastrand::Rng;
use serde_json::json;

use super::{NewEntry, Proposal, ProposalError, StartingPoint, VettedProposal, starting_entry};
use crate::catalog::document::tests::TEAM;
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::Comparison;
use crate::catalog::impact::tests::{random_catalog, text_of};
use crate::upstream::eigent::{Catalog, Effort, Entry, Field, Rules, Scope, Transport};
use crate::upstream::models::Models;

fn rules() -> &'static Rules {
    Rules::newest()
}

/// Parses `platform/model`.
fn scope(text: &str) -> Scope {
    let (platform, model) = text.split_once('/').unwrap();
    Scope::new(platform, model)
}

/// Eigent's built-in entry `azure/gpt-6-luna`, which the sample catalog [`TEAM`] has too.
fn luna() -> Entry {
    Entry::clone(rules().built_in().get(&scope("azure/gpt-6-luna")).unwrap())
}

/// A new entry that starts as a copy of [`luna`].
fn copy_of_luna(platform: &str, model: &str) -> NewEntry {
    starting_entry(&StartingPoint::Entry(luna().into()), platform, model, Models::built_in())
}

/// [`TEAM`] with a misspelt effort, which makes its first entry invalid.
fn team_with_invalid_entry() -> Document {
    Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1))
}

fn vet<'a>(proposal: &Proposal, document: &'a Document) -> Result<VettedProposal<'a>, ProposalError> {
    proposal.vet(document, rules(), Models::built_in())
}

/// A copy of the document after the proposal.
fn applied(proposal: &Proposal, document: &Document) -> Document {
    let mut changed = document.clone();
    changed.apply(&vet(proposal, document).unwrap().splice());
    changed
}

fn are_identical(first: &Catalog, second: &Catalog) -> bool {
    Comparison::new(first, second, rules()).is_identical()
}

fn random_edit(rng: &mut Rng) -> Edit {
    let effort = rng.choice(Effort::ALL).unwrap();
    let transport = rng.choice(Transport::ALL).unwrap();
    match rng.u8(..5) {
        0 => Edit::switch_effort(effort, rng.bool()),
        1 => Edit::SendAs(effort, Effort::High),
        2 => Edit::switch_transport(transport, rng.bool()),
        3 => Edit::Set(Field::ToolsTransport, json!(transport)),
        _ => Edit::Set(Field::DefaultEffort, json!(effort)),
    }
}

/// A valid catalog that has been through three rounds of random changes, with either kind of line break.
fn random_document(rng: &mut Rng) -> Document {
    let mut catalog = Catalog::default();
    for _ in 0..3 {
        catalog = random_catalog(rng, &catalog);
    }
    let text = text_of(&catalog);
    Document::new(if rng.bool() { text.replace('\n', "\r\n") } else { text })
}
