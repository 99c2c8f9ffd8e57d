//! Tests of comparisons and patterns. The public functions make catalogs and tasks, and the tests of other
//! modules use them too.

use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use super::change::VerdictReason;
use super::*;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::property_test_seeds;
use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, StoredModel, Task};
use crate::upstream::eigent::{
    Catalog, Effort, Entry, Mapping, ModelChoice, Release, Rules, Scope, Transport, admit,
};
use crate::upstream::models::Models;

impl Comparison {
    /// Whether Eigent accepts both files, and cannot tell them apart.
    pub fn is_identical(&self) -> bool {
        let accepts_both = !self.rejected.before && !self.rejected.after;
        accepts_both && self.changes().is_empty() && self.changed_top_level_revision().is_none()
    }
}

/// Checks a text by the rules of the newest release.
pub fn checked(text: &str) -> CheckedCatalog {
    CheckedCatalog::of(&Document::new(text), Rules::newest())
}

fn compare(before: &str, after: &str) -> Comparison {
    Comparison::new(&checked(before), &checked(after), Rules::newest())
}

/// True once in `times` calls, on average.
fn one_in(times: u8, rng: &mut Rng) -> bool {
    rng.u8(..times) == 0
}

/// A valid entry with these names, and a random revision, efforts and transports.
pub fn random_entry(rng: &mut Rng, platform: &str, model: &str) -> Entry {
    let mut efforts = Effort::ALL.to_vec();
    rng.shuffle(&mut efforts);
    efforts.truncate(rng.usize(1..=Effort::ALL.len()));

    let transports = match rng.usize(..3) {
        0 => Transport::ALL.to_vec(),
        1 => vec![Transport::Chat],
        _ => vec![Transport::Responses],
    };
    let revision = format!("r{}", rng.u8(..2));

    let mut mapping = Mapping::default();
    for &asked in &efforts {
        let sent = if one_in(5, rng) { Effort::Low } else { asked };
        mapping.set(asked, Some(sent));
    }

    let default_transport = *rng.choice(&transports).unwrap();
    let other_transport = *rng.choice(&transports).unwrap();
    let tools_transport = if rng.bool() { Some(other_transport) } else { None };

    Entry {
        revision,
        platform: platform.into(),
        model: model.into(),
        scope: Scope::new(platform, model),
        default_effort: efforts[0],
        efforts,
        mapping,
        transports,
        default_transport,
        tools_transport,
    }
}

/// The platforms and models that a random catalog can have entries for.
pub fn sample_scopes() -> Vec<Scope> {
    let mut all = Vec::new();
    for platform in ["openai", "azure", "gemini"] {
        for model in ["gpt-5.6-x", "o3", "orchid", "lily"] {
            all.push(Scope::new(platform, model));
        }
    }
    all
}

/// A catalog like `base`, with some entries changed, added, removed and moved.
pub fn random_catalog(rng: &mut Rng, base: &Catalog) -> Catalog {
    let mut entries = Vec::new();
    for scope in sample_scopes() {
        // A quarter of the models get no entry, a quarter get a new one, and half stay as they are.
        let entry = match rng.u8(..4) {
            0 => None,
            1 => Some(Arc::new(random_entry(rng, &scope.platform, &scope.model))),
            _ => base.get(&scope).cloned(),
        };
        if let Some(entry) = entry {
            entries.push(entry);
        }
    }
    if rng.bool() {
        rng.shuffle(&mut entries);
    }

    let revision = if one_in(5, rng) { "b" } else { "a" };
    Catalog::new(revision.to_owned(), entries)
}

/// The text of a file that holds `catalog`.
pub fn text_of(catalog: &Catalog) -> String {
    let value = json!({"schema_version": 1, "revision": catalog.revision, "models": catalog.entries()});
    format!("{value:#}\n")
}

/// What Eigent stores when it starts a task on `scope` with this catalog.
fn start_attempt(catalog: &Catalog, scope: &Scope, rules: &Rules) -> Attempt {
    let choice = ModelChoice::of_scope(scope);
    let admission = admit(Some(catalog), &choice, None, rules).unwrap();
    Attempt::new(&choice, &admission)
}

/// The digest that a task on `scope` stores, or `None` if the catalog has no entry for it.
fn stored_digest(catalog: &Catalog, scope: &Scope, rules: &Rules) -> Option<String> {
    catalog.get(scope)?;
    Some(start_attempt(catalog, scope, rules).digest)
}

/// An interrupted task that started on `scope` with this catalog, as if read from the file `journal`.
pub fn task_started_on(catalog: &Catalog, scope: &Scope, journal: &str) -> Arc<Task> {
    Arc::new(Task {
        id: "0b9f6c1e-52aa-4d0e-9d3c-7e1f08a4b6c2".to_owned(),
        project: "=project".to_owned(),
        effort: None,
        updated_at: None,
        journal: Path::new(journal).into(),
        unresolved_tool_call: false,
        release: None,
        reported: None,
        is_running: false,
        stored_model: StoredModel::Attempt(start_attempt(catalog, scope, Rules::newest())),
    })
}

#[test]
fn every_verdict_and_digest_is_that_of_resuming_a_real_attempt() {
    for seed in property_test_seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let first = random_catalog(rng, &Catalog::default());
        let before = random_catalog(rng, &first);
        let after = random_catalog(rng, &before);
        let releases: Vec<Release> = Release::all().collect();
        let rules = &Rules::of(rng.choice(releases).unwrap());

        let comparison = Comparison::new(&before, &after, rules);
        for scope in sample_scopes() {
            let attempt = start_attempt(&before, &scope, rules);
            let real_verdict = attempt.resume(Some(&after), &ModelChoice::of_scope(&scope), rules);
            let Some(change) = comparison.find(&scope) else {
                assert_eq!(real_verdict, ResumeVerdict::Resumes, "seed {seed}: {scope}");
                continue;
            };
            assert_eq!(change.verdict(), real_verdict, "seed {seed}: {scope}");

            if rules.release().reads_catalogs {
                let digests = comparison.digests(change);
                assert_eq!(digests.before, stored_digest(&before, &scope, rules), "seed {seed}: {scope}");
                assert_eq!(digests.after, stored_digest(&after, &scope, rules), "seed {seed}: {scope}");
            }
        }
    }
}

#[test]
fn an_invalid_entry_is_neither_removed_nor_added_nor_a_match() {
    // Both typos are in the catalog's first entry.
    let scope = Scope::new("openai", "gpt-6-astra");
    let with_bad_effort = TEAM.replacen("\"high\"", "\"hihg\"", 1);
    let without_model_name = TEAM.replacen("\"model_type\"", "\"model_typo\"", 1);

    for text in [&with_bad_effort, &without_model_name] {
        let breaking = compare(TEAM, text);
        let fixing = compare(text, TEAM);
        for comparison in [&breaking, &fixing] {
            assert!(comparison.changes().is_empty());
            assert!(!comparison.is_identical());
        }
        assert_eq!(breaking.find_invalid(&scope).unwrap().presence.after, Presence::Invalid);
        assert_eq!(fixing.find_invalid(&scope).unwrap().presence.before, Presence::Invalid);
    }
    assert!(!compare(&with_bad_effort, &with_bad_effort).is_identical());
    assert!(compare(TEAM, TEAM).is_identical());
}

#[test]
fn what_an_error_hides_is_not_reported_as_changed() {
    let without_models = TEAM.replacen("\"models\"", "\"modles\"", 1);
    let without_revision = TEAM.replacen("\"revision\"", "\"rev\"", 1);
    for text in ["{", &without_models, &without_revision] {
        let comparison = compare(TEAM, text);
        assert!(comparison.changes().is_empty(), "{text}");
        assert!(comparison.rejected.after, "{text}");
    }
}

#[test]
fn an_override_has_no_exception_and_no_top_level_revision() {
    let mut for_other_model = checked(OVERRIDE).valid_entries.entries()[0].to_value();
    for_other_model["model_type"] = json!("other");
    for_other_model["tools_transport"] = json!(null);

    let comparison = compare(OVERRIDE, &for_other_model.to_string());

    let outcomes: Vec<_> = comparison
        .changes()
        .iter()
        .map(|change| (change.reason(), change.verdict()))
        .collect();
    assert_eq!(
        outcomes,
        [
            (VerdictReason::OverrideRemoved, ResumeVerdict::Blocked),
            (VerdictReason::OverrideAdded, ResumeVerdict::Blocked)
        ]
    );
    assert!(comparison.changed_top_level_revision().is_none());
}

#[test]
fn a_pattern_splits_at_its_first_slash_and_ignores_case() {
    let scope = Scope::new("openrouter", "OpenAI/gpt-6");
    let models = &Models::built_in().with_chosen_base(scope.clone(), "gpt-6-luna");
    let bases = BaseLookup { models, catalogs: Vec::new() };

    for matching in ["*/*", " OpenRouter/*/GPT-?", "base:GPT-6-*"] {
        assert!(Pattern::parse(matching).unwrap().matches(&scope, &bases), "{matching}");
    }
    for not_matching in ["*/gpt-6", "open/*", "*/*6?", "base:gpt-6"] {
        assert!(!Pattern::parse(not_matching).unwrap().matches(&scope, &bases), "{not_matching}");
    }
    assert!(Pattern::parse("*").is_err());
}
