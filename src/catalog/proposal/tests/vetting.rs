//! Tests that a proposal is rejected whole if it would bring an error, and otherwise does what its vetting
//! and its plan said it would.

use fastrand::Rng;
use serde_json::json;

use super::{
    applied, are_identical, copy_of_luna, luna, random_document, random_edit, rules, scope,
    team_with_invalid_entry, vet,
};
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::tests::{checked, random_entry, sample_scopes, task_started_on};
use crate::catalog::plan::Safety;
use crate::catalog::plan::tests::{baseline, deployed, planned};
use crate::catalog::proposal::{
    CommonSettings, Proposal, ProposalError, ProposalStep, SameOrMixed, VettedProposal, entries_behaving_like,
};
use crate::property_test_seeds;
use crate::upstream::eigent::{Catalog, Effort, Field};

fn random_step(rng: &mut Rng) -> ProposalStep {
    let scope = rng.choice(sample_scopes()).unwrap();
    let entry = random_entry(rng, &scope.platform, &scope.model);
    match rng.u8(..11) {
        0 => ProposalStep::Add(entry),
        1..4 => ProposalStep::Put(entry),
        4..6 => ProposalStep::Remove(scope.into()),
        6..8 => {
            let model = rng.choice(sample_scopes()).unwrap().model.to_string();
            ProposalStep::Rename { target: scope.into(), model, keeps_old: rng.bool() }
        }
        8..10 => ProposalStep::Edit(scope.into(), [random_edit(rng)].into()),
        _ => ProposalStep::Revision("c".to_owned()),
    }
}

fn random_proposal(rng: &mut Rng) -> Proposal {
    let step_count = rng.u8(1..4);
    let steps = (0..step_count).map(|_| random_step(rng)).collect();
    Proposal { label: String::new(), steps }
}

/// The catalog after trying each step as a proposal of its own.
fn try_steps_one_by_one(proposal: &Proposal, catalog: &Catalog) -> Result<Catalog, ProposalError> {
    let mut catalog = catalog.clone();
    for step in &proposal.steps {
        catalog = Proposal::counted("", [step.clone()]).simulated_on(&catalog, rules())?;
    }
    Ok(catalog)
}

#[test]
fn what_is_applied_is_what_was_vetted_and_forecast_and_can_be_restored() {
    let mut vetted_count = 0;
    for seed in property_test_seeds(500) {
        let rng = &mut Rng::with_seed(seed);
        let document = random_document(rng);
        let proposal = random_proposal(rng);
        let before = CheckedCatalog::of(&document, rules());
        let simulated = proposal.simulated_on(&before.valid_entries, rules());
        let Ok(vetted) = vet(&proposal, &document) else {
            assert!(simulated.is_err(), "seed {seed}");
            continue;
        };
        vetted_count += 1;

        let changed = applied(&proposal, &document);
        let after = checked(changed.text());
        assert!(are_identical(after.accepted().unwrap(), &simulated.unwrap()), "seed {seed}");
        if let Ok(one_by_one) = try_steps_one_by_one(&proposal, &before.valid_entries) {
            assert!(are_identical(&one_by_one, &after.valid_entries), "seed {seed}");
        }

        // The entries that the proposal doesn't touch keep their bytes.
        let touched_scopes = vetted.scopes();
        for slot in document.written_entries() {
            if !touched_scopes.contains(slot.parsed.scope().unwrap()) {
                assert!(changed.text().contains(document.node(slot).text), "seed {seed}");
            }
        }

        assert_plan_comes_true(&vetted, &document, &after, seed);

        let mut restore = Proposal::restore(&touched_scopes, &document, &changed);
        restore
            .steps
            .push(ProposalStep::Revision(before.valid_entries.revision.clone()));
        assert!(
            are_identical(&applied(&restore, &changed).valid_catalog(), &before.valid_entries),
            "seed {seed}"
        );
    }
    assert!(vetted_count > 50);
}

/// With an interrupted task on every model, the proposal's plan agrees with the plan for its actual result.
fn assert_plan_comes_true(vetted: &VettedProposal, document: &Document, after: &CheckedCatalog, seed: u64) {
    let before = CheckedCatalog::of(document, rules());
    let tasks: Vec<_> = sample_scopes()
        .iter()
        .map(|scope| task_started_on(&before.valid_entries, scope, "runs.db"))
        .collect();
    let forecast = vetted.plan(deployed(Some(&tasks)), baseline(document), &before);
    let actual = planned(document, Some(&tasks), after);
    assert_eq!(forecast.blocked_task_count(), actual.blocked_task_count(), "seed {seed}");
    assert_eq!(forecast.judgement().headline(), actual.judgement().headline(), "seed {seed}");
}

/// Why the proposal cannot be applied to this text.
fn error_of(proposal: Proposal, text: &str) -> ProposalError {
    vet(&proposal, &Document::new(text)).err().unwrap()
}

/// Adds a copy of an Azure entry under each of these names.
fn adding(models: &[&str]) -> Proposal {
    Proposal::add(models.iter().map(|model| copy_of_luna("azure", model).entry))
}

#[test]
fn a_proposal_with_names_that_do_not_fit_is_rejected_whole() {
    assert_eq!(error_of(adding(&["a", "A"]), TEAM), ProposalError::Duplicate(scope("azure/a")));
    assert_eq!(error_of(adding(&[" "]), TEAM), ProposalError::Unnamed);

    let copy_in_other_case = Proposal::rename(luna().scope, "GPT-6-luna", true);
    assert!(matches!(error_of(copy_in_other_case, TEAM), ProposalError::Duplicate(_)));

    let remove_unknown = Proposal::remove([scope("a/b")]);
    assert_eq!(error_of(remove_unknown, TEAM), ProposalError::Missing(scope("a/b")));
}

#[test]
fn a_proposal_that_would_bring_an_error_is_rejected_whole() {
    let long_name = "a".repeat(257);
    let error = error_of(adding(&[&long_name]), TEAM);
    assert!(matches!(error, ProposalError::Invalid { why, .. } if why.contains("257 characters")));

    let remove_every_effort = Effort::ALL.map(Edit::RemoveEffort);
    let no_efforts = Proposal::edit([luna().scope], remove_every_effort);
    assert!(matches!(error_of(no_efforts, TEAM), ProposalError::Invalid { .. }));

    let number_as_name = Proposal::edit([luna().scope], [Edit::Set(Field::Model, json!(5))]);
    assert!(matches!(error_of(number_as_name, TEAM), ProposalError::Invalid { .. }));

    assert_eq!(error_of(Proposal::revision("a b"), TEAM), ProposalError::BadRevision);
}

#[test]
fn a_proposal_for_another_kind_of_file_is_rejected() {
    assert_eq!(error_of(Proposal::put([luna()]), "{"), ProposalError::Broken);
    assert_eq!(error_of(Proposal::put([luna()]), OVERRIDE), ProposalError::NotACatalog);
    assert_eq!(error_of(Proposal::replace_override(luna()), TEAM), ProposalError::NotAnOverride);
}

#[test]
fn an_edit_that_changes_no_value_changes_no_byte() {
    // The default effort is `medium` even without its key.
    let document = Document::new(TEAM.replace("      \"default_effort\": \"medium\",\n", ""));
    let edits = [Edit::Set(Field::DefaultEffort, json!("medium")), Edit::AddEffort(Effort::Low)];
    assert!(vet(&Proposal::edit([luna().scope], edits), &document).unwrap().is_empty());
    assert!(vet(&Proposal::put([luna()]), &document).unwrap().is_empty());
}

#[test]
fn a_plan_for_a_rejected_catalog_is_provisional() {
    let document = team_with_invalid_entry();
    let proposal = Proposal::add([copy_of_luna("gemini", "g").entry]);
    let vetted = vet(&proposal, &document).unwrap();

    let plan = vetted.plan(deployed(None), baseline(&document), &checked(document.text()));
    let judgement = plan.judgement();
    assert_eq!(judgement.safety, Safety::Caution);
    assert!(judgement.headline().contains("only once"));
}

#[test]
fn a_duplicate_follows_its_entry() {
    let document = Document::new(TEAM);
    let duplicate_first = Proposal::duplicate(&document, document.written_entries()[0].id).unwrap();
    let changed = applied(&duplicate_first, &document);
    assert_eq!(changed.written_entries()[1].parsed.names(), ("openai", "gpt-6-astra-copy"));
}

#[test]
fn many_entries_show_what_they_share() {
    let document = Document::new(TEAM);
    let remove_max = Proposal::edit([luna().scope], [Edit::RemoveEffort(Effort::Max)]);
    let changed = applied(&remove_max, &document);
    let luna_without_max = changed.find(&luna().scope).unwrap().parsed.entry().unwrap();

    let common = CommonSettings::of([&luna(), &**luna_without_max]).unwrap();
    assert_eq!(common.supports(Effort::Low), SameOrMixed::Same(true));
    assert_eq!(common.supports(Effort::Max), SameOrMixed::Mixed);
    assert_eq!(common.sent(Effort::Max), Some(SameOrMixed::Same(Effort::Max)));
    assert_eq!(common.default_effort, SameOrMixed::Same(Effort::Medium));

    // The edited entry no longer behaves like the original.
    assert_eq!(
        entries_behaving_like(&changed, &luna()).len() + 1,
        entries_behaving_like(&document, &luna()).len()
    );
}
