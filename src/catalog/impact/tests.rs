use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use super::change::Reason;
use super::*;
use crate::cases;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};
use crate::upstream::eigent::resume::{Attempt, Pinned, Task, Verdict};
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Release, Rules, Scope, Transport, admit};
use crate::upstream::models::Models;

pub fn checked(text: &str) -> Checked {
    Checked::of(&Document::new(text), Rules::newest())
}

fn compared(before: &str, after: &str) -> Comparison {
    Comparison::new(&checked(before), &checked(after), Rules::newest())
}

pub fn random_entry(rng: &mut Rng, platform: &str, model: &str) -> Entry {
    let mut efforts = Effort::ALL.to_vec();
    rng.shuffle(&mut efforts);
    efforts.truncate(rng.usize(1..=5));
    let transports =
        [&Transport::ALL[..], &Transport::ALL[..1], &Transport::ALL[1..]][rng.usize(..3)].to_vec();
    Entry {
        revision: format!("r{}", rng.u8(..2)),
        platform: platform.into(),
        model: model.into(),
        scope: Scope::new(platform, model),
        default_effort: efforts[0],
        mapping: efforts
            .iter()
            .map(|&asked| (asked, if rng.u8(..5) == 0 { Effort::Low } else { asked }))
            .collect(),
        efforts,
        default_transport: *rng.choice(&transports).unwrap(),
        tools_transport: rng.choice(transports.clone()).filter(|_| rng.bool()),
        transports,
    }
}

pub fn scopes() -> Vec<Scope> {
    let models = ["gpt-5.6-x", "o3", "orchid", "lily"];
    ["openai", "azure", "gemini"]
        .iter()
        .flat_map(|platform| models.map(|model| Scope::new(platform, model)))
        .collect()
}

/// Like `base`, with some entries changed, added, removed and moved.
pub fn random_catalog(rng: &mut Rng, base: &Catalog) -> Catalog {
    let mut entries = Vec::new();
    for scope in scopes() {
        match rng.u8(..4) {
            0 => {}
            1 => entries.push(Arc::new(random_entry(rng, &scope.platform, &scope.model))),
            _ => entries.extend(base.get(&scope).cloned()),
        }
    }
    if rng.bool() {
        rng.shuffle(&mut entries);
    }
    Catalog::new(if rng.u8(..5) == 0 { "b" } else { "a" }.to_owned(), entries)
}

pub fn text_of(catalog: &Catalog) -> String {
    format!("{:#}\n", json!({"schema_version": 1, "revision": catalog.revision, "models": catalog.entries()}))
}

fn attempt(catalog: &Catalog, scope: &Scope, rules: &Rules) -> Attempt {
    let selection = ModelChoice::of_scope(scope);
    Attempt::new(&selection, &admit(Some(catalog), &selection, None, rules).unwrap())
}

pub fn run_on(catalog: &Catalog, scope: &Scope, journal: &str) -> Arc<Task> {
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
        pinned: Pinned::Attempt(attempt(catalog, scope, Rules::newest())),
    })
}

#[test]
fn every_verdict_and_digest_is_that_of_resuming_a_real_attempt() {
    for seed in cases(150) {
        let rng = &mut Rng::with_seed(seed);
        let first = random_catalog(rng, &Catalog::default());
        let before = random_catalog(rng, &first);
        let after = random_catalog(rng, &before);
        let rules = &Rules::of(rng.choice(Vec::from_iter(Release::all())).unwrap());
        let comparison = Comparison::new(&before, &after, rules);
        for scope in scopes() {
            let change = comparison.find(&scope);
            let pinned = attempt(&before, &scope, rules);
            let expected = pinned.resume(Some(&after), &ModelChoice::of_scope(&scope), rules);
            assert_eq!(
                change.map_or(Verdict::Resumes, EntryChange::verdict),
                expected,
                "seed {seed}: {scope}"
            );
            if let Some(change) = change.filter(|_| rules.release().reads_catalogs) {
                let digest =
                    |catalog: &Catalog| catalog.get(&scope).map(|_| attempt(catalog, &scope, rules).digest);
                assert_eq!(
                    comparison.digests(change),
                    BeforeAfter { before: &before, after: &after }.map(digest)
                );
            }
        }
    }
}

#[test]
fn an_invalid_entry_is_neither_removed_nor_added_nor_a_match() {
    let invalid = TEAM.replacen("\"high\"", "\"hihg\"", 1);
    let unnamed = TEAM.replacen("\"model_type\"", "\"model_typo\"", 1);
    for text in [&invalid, &unnamed] {
        let (broke, mended) = (compared(TEAM, text), compared(text, TEAM));
        for comparison in [&broke, &mended] {
            assert!(comparison.changes().is_empty() && !comparison.is_identical());
        }
        let scope = Scope::new("openai", "gpt-6-astra");
        assert_eq!(broke.find_invalid(&scope).unwrap().sides.after, Presence::Invalid);
        assert_eq!(mended.find_invalid(&scope).unwrap().sides.before, Presence::Invalid);
    }
    assert!(!compared(&invalid, &invalid).is_identical() && compared(TEAM, TEAM).is_identical());
}

#[test]
fn what_an_error_hides_is_not_reported_as_changed() {
    for text in
        ["{", &TEAM.replacen("\"models\"", "\"modles\"", 1), &TEAM.replacen("\"revision\"", "\"rev\"", 1)]
    {
        let comparison = compared(TEAM, text);
        assert!(comparison.changes().is_empty() && comparison.refused.after, "{text}");
    }
}

#[test]
fn an_override_has_no_exception_and_no_top_level_revision() {
    let mut value: serde_json::Value = checked(OVERRIDE).preview.entries()[0].to_value();
    value["model_type"] = json!("other");
    value["tools_transport"] = json!(null);
    let comparison = compared(OVERRIDE, &value.to_string());
    let found: Vec<_> = comparison
        .changes()
        .iter()
        .map(|change| (change.reason(), change.verdict()))
        .collect();
    assert_eq!(
        found,
        [(Reason::OverrideRemoved, Verdict::Blocked), (Reason::OverrideAdded, Verdict::Blocked)]
    );
    assert!(comparison.moved_revision().is_none());
}

#[test]
fn a_pattern_splits_at_its_first_slash_and_ignores_case() {
    let scope = Scope::new("openrouter", "OpenAI/gpt-6");
    let models = &Models::built_in().with_base(scope.clone(), "gpt-6-luna");
    let matches = |typed| {
        Pattern::parse(typed)
            .unwrap()
            .matches(&scope, &Bases { models, catalogs: Vec::new() })
    };
    assert_eq!(
        ["*/*", " OpenRouter/*/GPT-?", "*/gpt-6", "open/*", "*/*6?"].map(matches),
        [true, true, false, false, false]
    );
    assert_eq!(["base:GPT-6-*", "base:gpt-6"].map(matches), [true, false]);
    assert!(Pattern::parse("*").is_err());
}

impl Comparison {
    /// Whether Eigent accepts both, and cannot tell them apart.
    pub fn is_identical(&self) -> bool {
        self.changes().is_empty() && self.moved_revision().is_none() && self.refused == BeforeAfter::default()
    }
}
