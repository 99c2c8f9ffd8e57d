//! What must hold for the plan of any change, tested on random catalogs. A failure names its seed.
//!
//! Most tests check the plan against a [`EffortGrid`], which follows a request at every effort to the provider.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;

use super::fixtures::{baseline, deployed, deployed_with, planned};
use crate::catalog::document::Document;
use crate::catalog::impact::tests::{random_catalog, random_entry, sample_scopes, task_started_on, text_of};
use crate::catalog::plan::{Gate, Journals, Plan, Safety};
use crate::property_test_seeds;
use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Release, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::wire::{EffortGrid, Simulation, TaskResult};

fn grid(catalog: &Catalog, scope: &Scope, rules: &Rules) -> EffortGrid {
    EffortGrid::new(Some(catalog), &ModelChoice::of_scope(scope), rules, Models::built_in())
}

/// The efforts that work on a model before a change and fail after it, with or without tools, under any
/// release.
fn efforts_that_stop(
    before: &Catalog,
    after: &Catalog,
    scope: &Scope,
    releases: &[Rules],
) -> BTreeSet<Effort> {
    let mut efforts = BTreeSet::new();
    for rules in releases {
        let grid_before = grid(before, scope, rules);
        let grid_after = grid(after, scope, rules);
        for (simulation_before, simulation_after) in grid_before.simulations().zip(grid_after.simulations()) {
            let Some(effort) = simulation_after.asked else { continue };
            if !simulation_before.fails() && simulation_after.fails() {
                efforts.insert(effort);
            }
        }
    }
    efforts
}

#[test]
fn the_plan_names_every_effort_that_stops_and_takes_the_verdict_of_its_worst_entry() {
    for seed in property_test_seeds(60) {
        let rng = &mut Rng::with_seed(seed);
        let first = random_catalog(rng, &Catalog::default());
        let before = random_catalog(rng, &first);
        let after = random_catalog(rng, &before);
        let releases: Vec<_> = Release::all().take(rng.usize(1..=3)).map(Rules::of).collect();
        let journals = if rng.bool() { Journals::of_machine(&[]) } else { Journals::default() };

        let document = Document::new(text_of(&before));
        let plan = deployed_with(releases.clone(), journals).plan(baseline(&document), (&after).into(), None);

        for scope in sample_scopes() {
            let named = plan
                .find(&scope)
                .map(|entry| entry.new_tasks.stopped_efforts.clone())
                .unwrap_or_default();
            assert_eq!(named, efforts_that_stop(&before, &after, &scope, &releases), "seed {seed}: {scope}");
        }
        let worst = plan.entries.iter().map(|entry| entry.safety).max().unwrap_or(Safety::Safe);
        assert_eq!(plan.judgement().safety, worst, "seed {seed}");
    }
}

/// Platforms and models that Modelcap's table of models knows in different ways, and one model that it lacks.
const REAL_NAMES: [(&str, &str); 9] = [
    ("openai", "gpt-4o"),
    ("openai", "o3"),
    ("openai", "gpt-5.4"),
    ("openai", "gpt-5.4-pro"),
    ("azure", "gpt-6-luna"),
    ("ollama", "gpt-oss:20b"),
    ("anthropic", "claude-opus-5-5"),
    ("openrouter", "openai/gpt-5.5"),
    ("vllm", "fern"),
];

const ALL_CLEAR_HEADLINES: [&str; 2] = ["No digest changes.", "Nothing that works today would stop."];

/// A catalog with one random entry for the model or, one time in four, with no entry.
fn random_catalog_for(rng: &mut Rng, platform: &str, model: &str) -> Catalog {
    let mut entries = Vec::new();
    if rng.u8(..4) > 0 {
        entries.push(Arc::new(random_entry(rng, platform, model)));
    }
    Catalog::new("r".to_owned(), entries)
}

#[test]
fn safe_means_that_every_task_still_works_at_its_provider_and_resumes() {
    let mut safe_changes = 0;
    for seed in property_test_seeds(600) {
        let rng = &mut Rng::with_seed(seed);
        let (platform, model) = rng.choice(REAL_NAMES).unwrap();
        let scope = Scope::new(platform, model);
        let before = random_catalog_for(rng, platform, model);
        let after = random_catalog_for(rng, platform, model);
        let tasks = if rng.bool() { vec![task_started_on(&before, &scope, "runs.db")] } else { Vec::new() };

        let plan = planned(&Document::new(text_of(&before)), Some(&tasks), &after);
        let judgement = plan.judgement();
        let is_safe = judgement.safety == Safety::Safe;
        let sounds_safe = ALL_CLEAR_HEADLINES.iter().any(|headline| judgement.headline() == headline);
        assert_eq!(sounds_safe, is_safe, "seed {seed}: {judgement:?}");
        if !is_safe {
            continue;
        }

        safe_changes += plan.entries.len();
        assert_eq!(plan.gate(), Gate::Go, "seed {seed}");
        assert!(plan.missing_accept_lines("a.json").is_empty(), "seed {seed}");
        for task in &tasks {
            assert!(task.may_resume(&after, Rules::newest()), "seed {seed}");
        }
        assert_new_tasks_lose_nothing(&before, &after, &scope, seed);
    }
    assert!(safe_changes > 10, "{safe_changes}");
}

fn assert_new_tasks_lose_nothing(before: &Catalog, after: &Catalog, scope: &Scope, seed: u64) {
    let grid_before = grid(before, scope, Rules::newest());
    let grid_after = grid(after, scope, Rules::newest());
    // Where no task could finish, it makes no difference at which stage it fails once the entry is gone.
    let removes_useless_entry =
        after.entries().is_empty() && grid_before.with_tools().simulations().iter().all(Simulation::fails);

    for (simulation_before, simulation_after) in grid_before.simulations().zip(grid_after.simulations()) {
        let effort = simulation_after.asked;
        if !simulation_before.fails() {
            assert!(!simulation_after.fails(), "seed {seed}: {effort:?} stops on {scope}");
            let is_left_out = simulation_before.effort_sent_to_provider().is_some()
                && simulation_after.effort_sent_to_provider().is_none();
            assert!(!is_left_out, "seed {seed}: {effort:?} is no longer sent to {scope}");
        }
        let newly_fails = simulation_after.task_result() == TaskResult::Fails
            && simulation_before.task_result() != TaskResult::Fails;
        assert!(!newly_fails || removes_useless_entry, "seed {seed}: {effort:?} fails on {scope}");
    }
}

/// What a plan says of one interrupted task.
#[derive(Debug, PartialEq)]
struct TaskVerdicts {
    scope: Option<Scope>,
    before: Option<ResumeVerdict>,
    after: Option<ResumeVerdict>,
}

fn task_verdicts(plan: Plan) -> Vec<TaskVerdicts> {
    let impacts = plan.interrupted_tasks.unwrap().tasks;
    impacts
        .iter()
        .map(|impact| TaskVerdicts { scope: impact.task.scope(), before: impact.before, after: impact.after })
        .collect()
}

#[test]
fn a_plan_is_the_same_whatever_was_planned_before() {
    for seed in property_test_seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let before = random_catalog(rng, &Catalog::default());
        let tasks: Vec<_> = sample_scopes()
            .iter()
            .map(|scope| task_started_on(&before, scope, "runs.db"))
            .collect();
        let document = Document::new(text_of(&before));
        // Its clones share one cache of predictions.
        let reused = deployed(Some(&tasks));

        for after in [random_catalog(rng, &before), before.clone(), random_catalog(rng, &before)] {
            let cached_plan = reused.clone().plan(baseline(&document), (&after).into(), None);
            let fresh_plan = planned(&document, Some(&tasks), &after);
            assert_eq!(task_verdicts(cached_plan), task_verdicts(fresh_plan), "seed {seed}");
        }
    }
}
