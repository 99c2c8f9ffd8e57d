//! Tests that a new entry is valid, works on its platform, and comes with a note wherever it cannot work.

use std::sync::Arc;

use fastrand::Rng;

use super::{copy_of_luna, luna, random_edit, rules, vet};
use crate::catalog::check::Code;
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::tests::{random_entry, text_of};
use crate::catalog::proposal::{
    EntryNote, NewEntry, Proposal, ProposalStep, StartingPoint, parse_pasted_names, starting_entry,
};
use crate::property_test_seeds;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Transport};
use crate::upstream::models::{ModelFacts, Models};
use crate::upstream::platforms::{self, Client};
use crate::upstream::wire::{self, EffortGrid, EffortOutcome, EntrySimulations, TaskResult};

fn entry_from(base: &StartingPoint, platform: &str, model: &str) -> Entry {
    starting_entry(base, platform, model, Models::built_in()).entry
}

/// Whether a task on the entry fails in its client, or loses its effort there.
fn has_client_trouble(entry: &Entry) -> bool {
    let catalog = Catalog::new("a".to_owned(), [Arc::new(entry.clone())]);
    let grid =
        EffortGrid::new(Some(&catalog), &ModelChoice::of_scope(&entry.scope), rules(), Models::built_in());
    let mut simulations = grid.columns.iter().flat_map(|column| column.simulations());
    simulations
        .any(|simulation| matches!(simulation.outcome(), EffortOutcome::Fails | EffortOutcome::Dropped))
}

fn random_base(rng: &mut Rng) -> StartingPoint {
    match rng.u8(..3) {
        0 => {
            let known_models: Vec<_> = Models::built_in().all().collect();
            StartingPoint::Model(Arc::clone(rng.choice(known_models).unwrap()))
        }
        1 => StartingPoint::of_efforts(&Effort::ALL[rng.usize(..5)..]),
        _ => StartingPoint::Entry(Arc::new(random_entry(rng, "openai", "base"))),
    }
}

#[test]
fn no_proposal_yields_an_entry_that_fails_in_its_client_without_saying_so() {
    const TROUBLE_CODES: [Code; 3] = [Code::ClientFails, Code::EffortDropped, Code::UnknownPlatform];

    let labelled_platforms = platforms::all().filter(|platform| platform.label.is_some());
    let mut platform_names: Vec<_> = labelled_platforms.map(|platform| platform.name).collect();
    platform_names.extend(["google", "Gemini", "xai"]);
    let empty_catalog = Document::new(text_of(&Catalog::new("a".to_owned(), [])));

    let mut warned_count = 0;
    for seed in property_test_seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let platform = *rng.choice(&platform_names).unwrap();
        let NewEntry { entry, notes } =
            starting_entry(&random_base(rng), platform, "model", Models::built_in());
        if entry.efforts.is_empty() {
            continue;
        }

        // A new entry has trouble only if a note says so, or on `google`, which is no platform of Eigent's.
        let expects_trouble = platform == "google" || notes.iter().any(EntryNote::is_warning);
        assert_eq!(has_client_trouble(&entry), expects_trouble, "seed {seed}: {platform}");

        // Further edits may bring trouble, and vetting then warns of it.
        let mut proposal = Proposal::add([entry.clone()]);
        let edits = [Edit::AddTransport(Transport::Responses), random_edit(rng)];
        if rng.bool() {
            proposal.steps.push(ProposalStep::Edit(entry.scope.into(), edits.into()));
        }
        let Ok(vetted) = vet(&proposal, &empty_catalog) else { continue };
        let has_trouble = vetted.entries().any(|entry| has_client_trouble(entry));
        let has_warning = vetted.warnings.iter().any(|warning| TROUBLE_CODES.contains(&warning.code));
        assert_eq!(has_trouble, has_warning, "seed {seed}: {platform}");
        if has_warning {
            warned_count += 1;
        }
    }
    assert!(warned_count > 10);
}

#[test]
fn a_new_entry_says_what_it_left_out() {
    let NewEntry { entry, notes } = copy_of_luna("gemini", "g");
    assert_eq!(entry.transports, [Transport::Chat]);
    assert!(matches!(notes[0], EntryNote::LeftOut { transport: Transport::Responses, .. }));
}

#[test]
fn a_new_entry_has_the_notes_of_its_platform() {
    let notes = copy_of_luna("anthropic", "claude-opus-5-5").notes;
    assert!(notes.iter().any(|note| note.to_string().contains("output_config")));

    let notes = copy_of_luna("azure", "a").notes;
    assert!(notes.contains(&EntryNote::AzureName));

    let notes = copy_of_luna(" grok ", "g").notes;
    let alias = EntryNote::Alias { typed: "grok".to_owned(), platform: "openai-compatible-model".to_owned() };
    assert!(notes.contains(&alias));

    assert_eq!(copy_of_luna("openai", "o").notes, []);
}

#[test]
fn an_entry_made_from_efforts_keeps_the_transport_that_the_model_has_without_one() {
    let base = StartingPoint::of_efforts(&[Effort::High]);
    assert_eq!(entry_from(&base, "azure", "mine").tools_transport, None);
    assert_eq!(entry_from(&base, "azure", "gpt-5.6-mine").tools_transport, Some(Transport::Responses));
}

/// The override that the user is given to start from for this model.
fn override_for(platform: &str, model: &str) -> Option<Entry> {
    let choice = ModelChoice::new(platform, model);
    let new_entry =
        NewEntry::starting_override(Some(rules().built_in()), &choice, rules(), Models::built_in())?;
    Some(new_entry.entry)
}

#[test]
fn an_override_starts_from_the_catalogs_entry_or_from_the_known_model() {
    let luna = Entry { revision: "override-1".into(), ..luna() };
    assert_eq!(override_for("azure", "gpt-6-luna"), Some(luna));

    let claude = override_for("openrouter", "claude-opus-5-5").unwrap();
    assert_eq!(claude.efforts, Effort::ALL);

    let gemini = override_for("gemini", "gemini-3.1-pro-preview").unwrap();
    assert_eq!(gemini.mapping.sent_efforts(), [Effort::Low, Effort::Medium, Effort::High]);

    let sol = override_for("openai", "gpt-6.1-sol").unwrap();
    assert_eq!(sol.tools_transport, Some(Transport::Responses));
}

#[test]
fn there_is_no_override_to_start_from_for_an_unknown_model() {
    assert_eq!(override_for("azure", "luna-prod"), None);
    assert_eq!(override_for("azure", "my-gpt-6-luna"), None);
    assert_eq!(override_for("azure", ""), None);
}

#[test]
fn pasted_names_lose_their_marks_and_repeats() {
    let pasted = "[\r\n  \"east\",\r\n- West 2\n\nEAST\rorg/x:7b\n]";
    assert_eq!(parse_pasted_names(pasted), ["east", "West 2", "org/x:7b"]);
}

#[test]
fn an_entry_made_from_efforts_rejects_no_effort() {
    use Effort::{High, Medium};

    let entry = entry_from(&StartingPoint::of_efforts(&[Medium, High]), "vllm", "fern");
    let sent_efforts = Effort::ALL.map(|effort| entry.mapping.get(effort).unwrap());
    assert_eq!(sent_efforts, [Medium, Medium, High, High, High]);
    assert_eq!(entry.efforts, Effort::ALL);
}

#[test]
fn a_model_that_takes_tools_only_on_responses_gets_them_there_from_any_base() {
    for name in ["gpt-6.1-sol", "gpt-5.3-codex"] {
        let model = Models::built_in().find(name).unwrap();
        let from_model = entry_from(&StartingPoint::Model(model.clone()), "azure", "east");
        let from_efforts = entry_from(&StartingPoint::usual_efforts(), "openai", name);

        let has_tools = true;
        assert_eq!(from_model.transport(has_tools, None), Transport::Responses);
        assert_eq!(from_efforts.transport(has_tools, None), Transport::Responses);
    }
}

#[test]
fn every_known_models_entry_is_valid_and_works_at_all_five_efforts_wherever_an_effort_can_be_sent() {
    let models = Models::built_in();
    let mut working_count = 0;
    for model in models.all().filter(|model| !model.certain_efforts().is_empty()) {
        for known_platform in platforms::all() {
            let entry = entry_from(&StartingPoint::Model(model.clone()), known_platform.name, "east");
            let platform = &*entry.scope.platform;
            let case = format!("{} on {platform}", model.name);

            // Eigent accepts the entry, and the model can be read back from its revision.
            assert_eq!(Entry::from_value(&entry.to_value()).as_ref(), Some(&entry), "{case}");
            assert_eq!(models.serving(&entry.scope, Some(&entry.revision)).model.as_ref(), Some(model));
            if wire::why_no_entry_helps(platform).is_some() {
                continue;
            }

            let is_documented = is_documented_on(model, platform);
            let simulations = EntrySimulations::of(&entry, rules(), models);
            assert!(simulations.is_untroubled(), "{case}: {simulations:?}");
            for arrival in simulations.task_results {
                match arrival {
                    TaskResult::Works(Some(sent)) => {
                        assert!(is_documented, "{case}");
                        assert!(model.certain_efforts().contains(&sent), "{case}");
                    }
                    TaskResult::NotKnown(_) => assert!(!is_documented, "{case}"),
                    other => panic!("{case}: {other:?}"),
                }
            }
            if is_documented {
                working_count += 1;
            }
        }
    }
    assert!(working_count > 2000, "{working_count}");
}

/// Whether Modelcap's sources say what this model does with an effort on this platform. They say nothing of
/// Converse, of untried clients, or of Responses away from OpenAI and Azure.
fn is_documented_on(model: &ModelFacts, platform: &str) -> bool {
    let is_client_documented = !matches!(Client::of_platform(platform), Client::Converse | Client::Untried);
    let is_transport_documented = model.needs_responses.is_none() || matches!(platform, "openai" | "azure");
    let is_served_here = !model.is_out_of_reach_on(platform) && !model.is_foreign_to(platform);
    is_client_documented && is_transport_documented && is_served_here
}
