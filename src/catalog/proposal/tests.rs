use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::cases;
use crate::catalog::check::{Checked, Code};
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::Comparison;
use crate::catalog::impact::tests::{checked, random_catalog, random_entry, run_on, scopes, text_of};
use crate::catalog::plan::tests::{baseline as baseline_of, deployed, planned};
use crate::catalog::plan::{Gate, Safety, Version};
use crate::upstream::eigent::{Catalog, Effort, Entry, Field, ModelChoice, Rules, Scope, Transport};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::platforms::Client;
use crate::upstream::wire::{self, Arrival, EntryTrips};
use crate::upstream::wire::{Grid, Outcome};

fn rules() -> &'static Rules {
    Rules::newest()
}

fn scope(text: &str) -> Scope {
    let (platform, model) = text.split_once('/').unwrap();
    Scope::new(platform, model)
}

fn luna() -> Entry {
    Entry::clone(rules().built_in().get(&scope("azure/gpt-6-luna")).unwrap())
}

fn applied(proposal: &Proposal, document: &Document) -> Document {
    let mut changed = document.clone();
    changed.apply(&proposal.vet(document, rules(), Models::built_in()).unwrap().splice());
    changed
}

fn refusal(proposal: &Proposal, text: &str) -> ProposalError {
    proposal.vet(&Document::new(text), rules(), Models::built_in()).err().unwrap()
}

fn is_same(one: &Catalog, other: &Catalog) -> bool {
    Comparison::new(one, other, rules()).is_identical()
}

fn random_edit(rng: &mut Rng) -> Edit {
    let (effort, transport) = (rng.choice(Effort::ALL).unwrap(), rng.choice(Transport::ALL).unwrap());
    match rng.u8(..5) {
        0 => Edit::Effort(effort, rng.bool()),
        1 => Edit::Map(effort, Effort::High),
        2 => Edit::Transport(transport, rng.bool()),
        3 => Edit::Set(Field::ToolsTransport, json!(transport)),
        _ => Edit::Set(Field::DefaultEffort, json!(effort)),
    }
}

fn random_proposal(rng: &mut Rng) -> Proposal {
    let step = |rng: &mut Rng| {
        let scope = rng.choice(scopes()).unwrap();
        let entry = random_entry(rng, &scope.platform, &scope.model);
        match rng.u8(..11) {
            0 => Step::Add(entry),
            1..4 => Step::Put(entry),
            4..6 => Step::Remove(scope.into()),
            6..8 => {
                let model = rng.choice(scopes()).unwrap().model.to_string();
                Step::Rename { target: scope.into(), model, keeps_old: rng.bool() }
            }
            8..10 => Step::Edit(scope.into(), [random_edit(rng)].into()),
            _ => Step::Revision("c".to_owned()),
        }
    };
    Proposal { label: String::new(), steps: (0..rng.u8(1..4)).map(|_| step(rng)).collect() }
}

fn random_document(rng: &mut Rng) -> Document {
    let first = random_catalog(rng, &Catalog::default());
    let second = random_catalog(rng, &first);
    let text = text_of(&random_catalog(rng, &second));
    Document::new(if rng.bool() { text.replace('\n', "\r\n") } else { text })
}

#[test]
fn what_is_applied_is_what_was_vetted_and_forecast_and_can_be_restored() {
    let mut vetted_count = 0;
    for seed in cases(500) {
        let rng = &mut Rng::with_seed(seed);
        let (document, proposal) = (random_document(rng), random_proposal(rng));
        let now = Checked::of(&document, rules());
        let Ok(vetted) = proposal.vet(&document, rules(), Models::built_in()) else {
            assert!(proposal.tried_on(&now.preview, Rules::newest()).is_err(), "seed {seed}");
            continue;
        };
        vetted_count += 1;
        let changed = applied(&proposal, &document);
        let after = checked(changed.text());
        assert!(
            is_same(after.accepted().unwrap(), &proposal.tried_on(&now.preview, Rules::newest()).unwrap()),
            "seed {seed}"
        );
        let one =
            |catalog, step: &Step| Proposal::counted("", [step.clone()]).tried_on(&catalog, Rules::newest());
        if let Ok(one_by_one) = proposal.steps.iter().try_fold(now.preview.clone(), one) {
            assert!(is_same(&one_by_one, &after.preview), "seed {seed}");
        }

        let touched = vetted.scopes();
        for slot in document
            .slots()
            .iter()
            .filter(|slot| !touched.contains(slot.reading.scope().unwrap()))
        {
            assert!(changed.text().contains(document.node(slot).text), "seed {seed}");
        }

        let runs: Vec<_> = scopes().iter().map(|scope| run_on(&now.preview, scope, "runs.db")).collect();
        let foreseen = vetted.plan(deployed(Some(&runs)), baseline_of(&document), &now);
        let after_all = planned(&document, Some(&runs), &after);
        assert_eq!(foreseen.blocked_tasks(), after_all.blocked_tasks(), "seed {seed}");
        assert_eq!(foreseen.judgement().headline(), after_all.judgement().headline(), "seed {seed}");

        let mut back = Proposal::restore(&touched, &document, &changed);
        back.steps.push(Step::Revision(now.preview.revision.clone()));
        assert!(is_same(&applied(&back, &changed).preview(), &now.preview), "seed {seed}");
    }
    assert!(vetted_count > 50);
}

/// Whether a task on the entry fails in its client, or loses its effort there.
fn is_troubled(entry: &Entry) -> bool {
    let catalog = Catalog::new("a".to_owned(), [Arc::new(entry.clone())]);
    let grid = Grid::new(Some(&catalog), &ModelChoice::of_scope(&entry.scope), rules(), Models::built_in());
    let mut trips = grid.columns.iter().flat_map(|column| column.trips());
    trips.any(|trip| matches!(trip.outcome(), Outcome::Fails | Outcome::Dropped))
}

#[test]
fn no_proposal_yields_an_entry_that_fails_in_its_client_without_saying_so() {
    let names: Vec<_> = platforms::all()
        .filter(|row| row.label.is_some())
        .map(|row| row.name)
        .chain(["google", "Gemini", "xai"])
        .collect();
    let (empty, mut troubled) = (Document::new(text_of(&Catalog::new("a".to_owned(), []))), 0);
    for seed in cases(400) {
        let rng = &mut Rng::with_seed(seed);
        let platform = *rng.choice(&names).unwrap();
        let base = match rng.u8(..3) {
            0 => Base::Model(Arc::clone(rng.choice(Vec::from_iter(Models::built_in().all())).unwrap())),
            1 => Base::of_efforts(&Effort::ALL[rng.usize(..5)..]),
            _ => Base::Entry(Arc::new(random_entry(rng, "openai", "base"))),
        };
        let new = starting_entry(&base, platform, "model", Models::built_in());
        if new.entry.efforts.is_empty() {
            continue;
        }
        let is_hopeless = platform == "google" || new.notes.iter().any(EntryNote::is_warning);
        assert_eq!(is_troubled(&new.entry), is_hopeless, "seed {seed}: {platform}");

        let mut proposal = Proposal::add([new.entry.clone()]);
        let to_responses = [Edit::Transport(Transport::Responses, true), random_edit(rng)];
        proposal
            .steps
            .extend(rng.bool().then(|| Step::Edit(new.entry.scope.into(), to_responses.into())));
        let Ok(vetted) = proposal.vet(&empty, rules(), Models::built_in()) else { continue };
        let codes = [Code::ClientFails, Code::EffortDropped, Code::UnknownPlatform];
        let is_said = vetted.warnings.iter().any(|warning| codes.contains(&warning.code));
        assert_eq!(vetted.entries().any(|entry| is_troubled(entry)), is_said, "seed {seed}: {platform}");
        troubled += usize::from(is_said);
    }
    assert!(troubled > 10);
}

#[test]
fn a_new_entry_says_what_it_left_out_and_what_helps_instead() {
    let notes = |platform, model| {
        starting_entry(&Base::Entry(luna().into()), platform, model, Models::built_in())
            .notes
            .iter()
            .map(EntryNote::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert!(notes("gemini", "g").starts_with("Left out Responses"));
    assert!(notes("anthropic", "claude-opus-5-5").contains("output_config"));
    assert!(
        notes("azure", "a").contains("Deployment Name")
            && notes(" grok ", "g").contains("openai-compatible-model")
    );
    assert_eq!(notes("openai", "o"), "");
    assert_eq!(
        starting_entry(&Base::Entry(luna().into()), "gemini", "g", Models::built_in())
            .entry
            .transports,
        [Transport::Chat]
    );
}

#[test]
fn bare_levels_and_overrides_keep_the_transport_that_the_model_has_today() {
    let tools = |model| {
        starting_entry(&Base::of_efforts(&[Effort::High]), "azure", model, Models::built_in())
            .entry
            .tools_transport
    };
    assert_eq!(["mine", "gpt-5.6-mine"].map(tools), [None, Some(Transport::Responses)]);

    let start = |platform, model| {
        NewEntry::overriding(
            Some(rules().built_in()),
            &ModelChoice::new(platform, model),
            rules(),
            Models::built_in(),
        )
    };
    assert_eq!(
        start("azure", "gpt-6-luna").unwrap().entry,
        Entry { revision: "override-1".into(), ..luna() }
    );
    assert!(start("azure", "luna-prod").is_none() && start("azure", "my-gpt-6-luna").is_none());
    assert_eq!(start("openrouter", "claude-opus-5-5").unwrap().entry.efforts, Effort::ALL);
    assert_eq!(
        start("gemini", "gemini-3.1-pro-preview").unwrap().entry.mapping.sent_levels(),
        Effort::ALL[..3]
    );
    assert_eq!(start("openai", "gpt-6.1-sol").unwrap().entry.tools_transport, Some(Transport::Responses));

    assert!(start("azure", "").is_none());
}

#[test]
fn pasted_names_lose_their_marks_and_repeats() {
    assert_eq!(names_in("[\r\n  \"east\",\r\n- West 2\n\nEAST\rorg/x:7b\n]"), ["east", "West 2", "org/x:7b"]);
}

#[test]
fn a_proposal_that_would_bring_an_error_is_refused_whole() {
    let named =
        |model: &str| starting_entry(&Base::Entry(luna().into()), "azure", model, Models::built_in()).entry;
    assert_eq!(
        refusal(&Proposal::add([named("a"), named("A")]), TEAM),
        ProposalError::Duplicate(scope("azure/a"))
    );
    assert_eq!(refusal(&Proposal::add([named(" ")]), TEAM), ProposalError::Unnamed);
    assert!(
        refusal(&Proposal::add([named(&"a".repeat(257))]), TEAM)
            .to_string()
            .contains("257 characters")
    );
    let none = Proposal::edit([luna().scope], Effort::ALL.map(|effort| Edit::Effort(effort, false)));
    assert!(matches!(refusal(&none, TEAM), ProposalError::Invalid { .. }));
    assert!(matches!(
        refusal(&Proposal::rename(luna().scope, "GPT-6-luna", true), TEAM),
        ProposalError::Duplicate(_)
    ));
    assert_eq!(refusal(&Proposal::remove([scope("a/b")]), TEAM), ProposalError::Missing(scope("a/b")));
    let nameless = Proposal::edit([luna().scope], [Edit::Set(Field::Model, json!(5))]);
    assert!(matches!(refusal(&nameless, TEAM), ProposalError::Invalid { .. }));
    assert_eq!(refusal(&Proposal::revision("a b"), TEAM), ProposalError::BadRevision);
    assert_eq!(refusal(&Proposal::put([luna()]), "{"), ProposalError::Broken);
    assert_eq!(refusal(&Proposal::put([luna()]), OVERRIDE), ProposalError::NotACatalog);
    assert_eq!(refusal(&Proposal::overriding(luna()), TEAM), ProposalError::NotAnOverride);
}

#[test]
fn an_edit_that_changes_no_value_changes_no_byte() {
    let document = Document::new(TEAM.replace("      \"default_effort\": \"medium\",\n", ""));
    let edits = [Edit::Set(Field::DefaultEffort, json!("medium")), Edit::Effort(Effort::Low, true)];
    assert!(
        Proposal::edit([luna().scope], edits)
            .vet(&document, rules(), Models::built_in())
            .unwrap()
            .is_empty()
    );
    assert!(
        Proposal::put([luna()])
            .vet(&document, rules(), Models::built_in())
            .unwrap()
            .is_empty()
    );
}

#[test]
fn restoring_gives_back_every_byte_and_place() {
    let baseline = Document::new(TEAM);
    let ids: Vec<_> = baseline.slots().iter().map(|slot| slot.id).collect();
    let all: Vec<_> = baseline
        .entries()
        .map(|entry| entry.scope.clone())
        .chain([scope("azure/new")])
        .collect();
    for proposal in [
        Proposal::remove([ids[0], ids[1], ids[4]]),
        Proposal::rename(luna().scope, "new", false),
        Proposal::rename(luna().scope, "new", true),
        Proposal::edit(ids.clone(), [Edit::Effort(Effort::Low, false)]),
    ] {
        let changed = applied(&proposal, &baseline);
        assert_ne!(changed.text(), TEAM);
        assert_eq!(applied(&Proposal::restore(&all, &baseline, &changed), &changed).text(), TEAM);
    }
    let baseline = Document::new(OVERRIDE);
    let changed = applied(&Proposal::overriding(luna().renamed("azure", "new")), &baseline);
    assert_eq!(
        applied(&Proposal::restore(&all[all.len() - 1..], &baseline, &changed), &changed).text(),
        OVERRIDE
    );
}

#[test]
fn a_duplicate_follows_its_entry_and_cosmetic_changes_can_be_undone() {
    let document = Document::new(TEAM);
    let copied = applied(&Proposal::duplicate(&document, document.slots()[0].id).unwrap(), &document);
    assert_eq!(copied.slots()[1].reading.names(), ("openai", "gpt-6-astra-copy"));

    let edited = Document::new(TEAM.replace("team-luna-east-1", "r2").replacen("2026", "2027", 1));
    let comparison = Comparison::new(&checked(TEAM), &checked(edited.text()), rules());
    assert_eq!(applied(&Proposal::undo_cosmetic(&comparison), &edited).text(), TEAM);
}

#[test]
fn going_back_is_not_free_for_runs_that_started_since() {
    let (baseline, document) = (checked(TEAM), applied(&Proposal::revision("later"), &Document::new(TEAM)));
    let now = checked(document.text());
    let back = Proposal::revision(&baseline.preview.revision)
        .vet(&document, rules(), Models::built_in())
        .unwrap();
    let runs = [&baseline, &now].map(|version| run_on(&version.preview, &luna().scope, "runs.db"));
    let first = baseline_of(&Document::new(TEAM));
    assert_eq!(back.plan(deployed(Some(&runs)), first.clone(), &now).safety(), Safety::Safe);
    let both = first.and([Version::new("the file on disk", document.clone(), rules()).into()]);
    assert_eq!(back.plan(deployed(Some(&runs)), both, &now).blocked_tasks(), 1);
}

#[test]
fn a_plan_for_a_refused_catalog_is_provisional() {
    let document = Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1));
    let add =
        Proposal::add([starting_entry(&Base::Entry(luna().into()), "gemini", "g", Models::built_in()).entry]);
    let now = checked(document.text());
    let judgement = add
        .vet(&document, rules(), Models::built_in())
        .unwrap()
        .plan(deployed(None), baseline_of(&document), &now)
        .judgement();
    assert!(judgement.headline().contains("only once") && judgement.safety == Safety::Caution);
}

#[test]
fn taking_everything_makes_a_catalog_like_the_other_and_keeping_the_harmless_strands_nobody() {
    for seed in cases(100) {
        let rng = &mut Rng::with_seed(seed);
        let document = random_document(rng);
        let ours = checked(document.text());
        let theirs = checked(&text_of(&random_catalog(rng, &ours.preview)));
        let mut promotion = Promotion::new(&ours, &theirs, PromotionKind::Promote, rules());
        promotion.choose_all(true);
        let promoted = applied(&promotion.proposal(), &document);
        assert!(is_same(&promoted.preview(), &theirs.preview), "seed {seed}");

        let used: Vec<_> = scopes().into_iter().filter(|_| rng.u8(..3) == 0).collect();
        let runs: Vec<_> = used.iter().map(|scope| run_on(&ours.preview, scope, "runs.db")).collect();
        let plan = planned(&document, Some(&runs), &theirs);
        let kept = applied(&Proposal::only_safe(&plan, &promoted), &promoted).preview();
        assert_eq!(planned(&document, Some(&runs), &kept).gate(), Gate::Go, "seed {seed}");
        let is_harmless = |scope: &&Scope| plan.find(scope).is_none_or(|entry| !entry.needs_yes);
        for scope in scopes().iter().filter(is_harmless) {
            assert_eq!(kept.get(scope), theirs.preview.get(scope), "seed {seed}");
        }
    }
}

#[test]
fn keeping_the_harmless_half_of_a_renaming_keeps_both_names() {
    let baseline = Document::new(TEAM);
    let renamed = applied(&Proposal::rename(luna().scope, "new", false), &baseline);
    let (before, now) = (checked(TEAM), checked(renamed.text()));
    let runs = [run_on(&before.preview, &luna().scope, "runs.db")];
    let plan = planned(&baseline, Some(&runs), &now);
    let kept = applied(&Proposal::only_safe(&plan, &renamed), &renamed);
    assert!(kept.find(&luna().scope).is_some() && kept.find(&scope("azure/new")).is_some());
}

#[test]
fn an_update_ticks_what_is_new_removes_nothing_and_claims_no_match_with_an_invalid_entry() {
    let eigents = checked(&rules().built_in_text().replace("sol-unconfirmed", "sol-1"));
    let ours =
        applied(&Proposal::remove([luna().scope]), &Document::new(TEAM.replacen("\"high\"", "\"hihg\"", 1)));
    let update = Promotion::new(&checked(ours.text()), &eigents, PromotionKind::Update, rules());
    let found: Vec<_> = update.offers.iter().map(|offer| (offer.kind, offer.is_chosen)).collect();
    let stand_in = (OfferKind::ReplacePlaceholder, true);
    assert_eq!(found, [(OfferKind::Mend, false), stand_in, stand_in, (OfferKind::Add, true)]);

    let summary =
        |ours: &str| Promotion::new(&checked(ours), &checked(TEAM), PromotionKind::Update, rules()).summary();
    assert!(summary(TEAM)[0].contains("Nothing to update"));
    assert!(
        !summary(&TEAM.replacen("\"schema_version\": 1", "\"schema_version\": 2", 1))[0]
            .contains("Nothing to update")
    );
}

#[test]
fn many_entries_show_what_they_share() {
    let document = Document::new(TEAM);
    let fewer = applied(&Proposal::edit([luna().scope], [Edit::Effort(Effort::Max, false)]), &document);
    let other = fewer.find(&luna().scope).unwrap().reading.entry().unwrap();
    let common = Common::of([&luna(), &**other]).unwrap();
    assert_eq!(
        [Effort::Low, Effort::Max].map(|effort| common.supports(effort)),
        [Shared::Same(true), Shared::Mixed]
    );
    assert_eq!(common.sent(Effort::Max), Some(Shared::Same(Effort::Max)));
    assert_eq!(common.default_effort, Shared::Same(Effort::Medium));
    assert_eq!(family(&fewer, &luna()).len() + 1, family(&document, &luna()).len());
}

#[test]
fn an_entry_made_from_levels_refuses_no_effort() {
    use Effort::*;
    let entry = starting_entry(&Base::of_efforts(&[Medium, High]), "vllm", "fern", Models::built_in()).entry;
    assert_eq!(
        Effort::ALL.map(|effort| entry.mapping.get(effort).unwrap()),
        [Medium, Medium, High, High, High]
    );
    assert_eq!(entry.efforts, Effort::ALL);
}

#[test]
fn a_model_that_takes_tools_only_on_responses_gets_them_there_from_any_source() {
    let models = Models::built_in();
    for model in ["gpt-6.1-sol", "gpt-5.3-codex"] {
        let from_row =
            starting_entry(&Base::Model(models.find(model).unwrap().clone()), "azure", "east", models);
        let from_efforts = starting_entry(&Base::usual_efforts(), "openai", model, models);
        assert_eq!(
            [from_row, from_efforts].map(|new| new.entry.transport(true, None)),
            [Transport::Responses; 2]
        );
    }
}

#[test]
fn every_rows_entry_is_valid_and_works_at_all_five_efforts_wherever_it_can_be_carried() {
    let models = Models::built_in();
    let mut working = 0;
    for model in models.all().filter(|model| !model.certain_efforts().is_empty()) {
        for platform in platforms::all().map(|row| row.name) {
            let entry = starting_entry(&Base::Model(model.clone()), platform, "east", models).entry;
            let (name, platform) = (&model.name, &*entry.scope.platform);
            assert_eq!(Entry::from_value(&entry.to_value()).as_ref(), Some(&entry), "{name} on {platform}");
            assert_eq!(models.serving(&entry.scope, Some(&entry.revision)).model.as_ref(), Some(model));
            if wire::no_entry_helps(platform).is_some() {
                continue;
            }
            // The sources say nothing of Converse, of some clients, or of Responses away from OpenAI and Azure.
            let is_described = !matches!(Client::of(platform), Client::Converse | Client::Untried)
                && (model.needs_responses.is_none() || matches!(platform, "openai" | "azure"))
                && !model.is_out_of_reach_on(platform)
                && !model.is_foreign_to(platform);
            let trips = EntryTrips::of(&entry, rules(), models);
            assert!(trips.is_untroubled(), "{name} on {platform}: {trips:?}");
            for arrival in trips.arrivals {
                match arrival {
                    Arrival::Works(Some(sent)) => assert!(
                        is_described && model.certain_efforts().contains(&sent),
                        "{name} on {platform}"
                    ),
                    Arrival::NotKnown(_) => assert!(!is_described, "{name} on {platform}"),
                    other => panic!("{name} on {platform}: {other:?}"),
                }
            }
            working += usize::from(is_described);
        }
    }
    assert!(working > 2000, "{working}");
}
