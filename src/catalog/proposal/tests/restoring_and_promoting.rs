//! Tests of the proposals that go back to an earlier version of a catalog, or take entries from another one.

use fastrand::Rng;

use super::{applied, are_identical, luna, random_document, rules, scope, team_with_invalid_entry, vet};
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::catalog::document::{Document, Edit};
use crate::catalog::impact::Comparison;
use crate::catalog::impact::tests::{checked, random_catalog, sample_scopes, task_started_on, text_of};
use crate::catalog::plan::tests::{baseline, deployed, planned};
use crate::catalog::plan::{BaselineVersion, Gate, Safety};
use crate::catalog::proposal::{OfferKind, Promotion, PromotionKind, Proposal};
use crate::property_test_seeds;
use crate::upstream::eigent::Effort;

#[test]
fn restoring_gives_back_every_byte_and_place() {
    let original = Document::new(TEAM);
    let ids: Vec<_> = original.written_entries().iter().map(|slot| slot.id).collect();
    let mut all_scopes: Vec<_> = original.entries().map(|entry| entry.scope.clone()).collect();
    all_scopes.push(scope("azure/new"));

    let proposals = [
        Proposal::remove([ids[0], ids[1], ids[4]]),
        Proposal::rename(luna().scope, "new", false),
        Proposal::rename(luna().scope, "new", true),
        Proposal::edit(ids.clone(), [Edit::RemoveEffort(Effort::Low)]),
    ];
    for proposal in proposals {
        let changed = applied(&proposal, &original);
        assert_ne!(changed.text(), TEAM);

        let restore = Proposal::restore(&all_scopes, &original, &changed);
        assert_eq!(applied(&restore, &changed).text(), TEAM);
    }
}

#[test]
fn restoring_an_override_under_its_new_name_gives_back_every_byte() {
    let original = Document::new(OVERRIDE);
    let changed = applied(&Proposal::replace_override(luna().renamed("azure", "new")), &original);

    let restore = Proposal::restore(&[scope("azure/new")], &original, &changed);
    assert_eq!(applied(&restore, &changed).text(), OVERRIDE);
}

#[test]
fn cosmetic_changes_can_be_undone() {
    // This changes one entry's revision and the top-level revision.
    let edited = Document::new(TEAM.replace("team-luna-east-1", "r2").replacen("2026", "2027", 1));
    let comparison = Comparison::new(&checked(TEAM), &checked(edited.text()), rules());
    assert_eq!(applied(&Proposal::undo_cosmetic(&comparison), &edited).text(), TEAM);
}

#[test]
fn going_back_blocks_tasks_that_started_since() {
    let first = checked(TEAM);
    let later_document = applied(&Proposal::revision("later"), &Document::new(TEAM));
    let later = checked(later_document.text());
    let tasks = [
        task_started_on(&first.valid_entries, &luna().scope, "runs.db"),
        task_started_on(&later.valid_entries, &luna().scope, "runs.db"),
    ];
    let going_back = vet(&Proposal::revision(&first.valid_entries.revision), &later_document).unwrap();

    let first_version_only = baseline(&Document::new(TEAM));
    let plan = going_back.plan(deployed(Some(&tasks)), first_version_only.clone(), &later);
    assert_eq!(plan.safety(), Safety::Safe);

    let later_version = BaselineVersion::new("the file on disk", later_document.clone(), rules());
    let both_versions = first_version_only.with_other_versions([later_version.into()]);
    let plan = going_back.plan(deployed(Some(&tasks)), both_versions, &later);
    assert_eq!(plan.blocked_task_count(), 1);
}

#[test]
fn taking_everything_makes_a_catalog_like_the_other_and_keeping_the_harmless_blocks_nobody() {
    for seed in property_test_seeds(100) {
        let rng = &mut Rng::with_seed(seed);
        let document = random_document(rng);
        let ours = checked(document.text());
        let theirs = checked(&text_of(&random_catalog(rng, &ours.valid_entries)));

        let mut promotion = Promotion::new(&ours, &theirs, PromotionKind::Promote, rules());
        promotion.choose_all(true);
        let promoted = applied(&promotion.proposal(), &document);
        assert!(are_identical(&promoted.valid_catalog(), &theirs.valid_entries), "seed {seed}");

        // About a third of the models have an interrupted task.
        let mut tasks = Vec::new();
        for scope in sample_scopes() {
            if rng.u8(..3) == 0 {
                tasks.push(task_started_on(&ours.valid_entries, &scope, "runs.db"));
            }
        }
        let plan = planned(&document, Some(&tasks), &theirs);
        let safe_catalog = applied(&Proposal::revert_unapproved(&plan, &promoted), &promoted).valid_catalog();
        assert_eq!(planned(&document, Some(&tasks), &safe_catalog).gate(), Gate::Go, "seed {seed}");

        for scope in sample_scopes() {
            let is_harmless = plan.find(&scope).is_none_or(|entry| !entry.needs_approval);
            if is_harmless {
                assert_eq!(safe_catalog.get(&scope), theirs.valid_entries.get(&scope), "seed {seed}");
            }
        }
    }
}

#[test]
fn keeping_the_harmless_half_of_a_rename_keeps_both_names() {
    let original = Document::new(TEAM);
    let renamed = applied(&Proposal::rename(luna().scope, "new", false), &original);
    let tasks = [task_started_on(&checked(TEAM).valid_entries, &luna().scope, "runs.db")];
    let plan = planned(&original, Some(&tasks), &checked(renamed.text()));

    let safe_document = applied(&Proposal::revert_unapproved(&plan, &renamed), &renamed);
    assert!(safe_document.find(&luna().scope).is_some());
    assert!(safe_document.find(&scope("azure/new")).is_some());
}

fn update(our_text: &str, eigents_text: &str) -> Promotion {
    Promotion::new(&checked(our_text), &checked(eigents_text), PromotionKind::Update, rules())
}

#[test]
fn an_update_ticks_what_is_new_and_removes_nothing() {
    // Ours has an invalid entry, two placeholders and the team's own entries, and lacks one built-in entry.
    let ours = applied(&Proposal::remove([luna().scope]), &team_with_invalid_entry());
    let eigents_text = rules().built_in_text().replace("sol-unconfirmed", "sol-1");

    let offers = update(ours.text(), &eigents_text).offers;
    let kinds_and_ticks: Vec<_> = offers.iter().map(|offer| (offer.kind, offer.is_chosen)).collect();
    let expected = [
        (OfferKind::ReplaceInvalid, false),
        (OfferKind::ReplacePlaceholder, true),
        (OfferKind::ReplacePlaceholder, true),
        (OfferKind::Add, true),
    ];
    assert_eq!(kinds_and_ticks, expected);
}

#[test]
fn an_update_claims_no_match_for_a_rejected_catalog() {
    assert!(update(TEAM, TEAM).summary()[0].contains("Nothing to update"));

    let rejected_text = TEAM.replacen("\"schema_version\": 1", "\"schema_version\": 2", 1);
    assert!(!update(&rejected_text, TEAM).summary()[0].contains("Nothing to update"));
}
