//! Compares `modelcap diff` with `modelcap query`, whose answers the conformance cases pin. The pairs of
//! catalogs and the releases are picked at random, from a fixed seed.

use serde_json::{Value, json};

use crate::{Scratch, items};

const CATALOGS: [&str; 6] =
    ["base.json", "added.json", "added-bumped.json", "edited.json", "reformatted.json", "empty.json"];

/// A change from one catalog to another, under one release of Eigent.
#[derive(Debug)]
struct Edit {
    before: &'static str,
    after: &'static str,
    release: &'static str,
}

/// The models of the sample catalogs, each as an object with a `platform` and a `model`.
fn sample_models(scratch: &Scratch) -> Vec<Value> {
    let mut models = Vec::new();
    for catalog in ["added.json", "edited.json"] {
        let answer = scratch.run_as_json(&format!("diff empty.json {catalog}")).json();
        for entry in items(&answer["entries"]) {
            // A request cannot name a platform that is an alias of another.
            let is_alias = entry["platform"] == "grok" || entry["platform"] == "z.ai";
            if !is_alias {
                models.push(json!({"platform": entry["platform"], "model": entry["model"]}));
            }
        }
    }
    models
}

/// Asks `query KIND` the questions, and returns its answers in the same order.
fn query(scratch: &Scratch, kind: &str, release: &str, questions: &[Value]) -> Vec<Value> {
    let lines: String = questions.iter().map(|question| format!("{question}\n")).collect();
    scratch.pipe(&format!("query {kind} --eigent {release}"), &lines).json_lines()
}

fn assert_diff_agrees_with_queries(scratch: &Scratch, models: &[Value], edit: &Edit) {
    let Edit { before, after, release } = *edit;
    let mut resume_questions = Vec::new();
    let mut resolve_questions = Vec::new();
    for model in models {
        resume_questions.push(json!({"before": before, "after": after, "attempt": model, "current": model}));
        resolve_questions
            .push(json!({"catalog": after, "platform": model["platform"], "model": model["model"]}));
    }

    let resume_answers = query(scratch, "resume", release, &resume_questions);
    let resolve_answers = query(scratch, "resolve", release, &resolve_questions);
    let diff = scratch.run_as_json(&format!("diff {before} {after} --eigent {release}")).json();

    for (index, model) in models.iter().enumerate() {
        let verdict = &resume_answers[index]["verdict"];
        let changed_entry = items(&diff["entries"])
            .iter()
            .find(|entry| entry["platform"] == model["platform"] && entry["model"] == model["model"]);
        let Some(entry) = changed_entry else {
            assert_eq!(verdict, "resumes", "{edit:?} {model}");
            continue;
        };

        assert_eq!(&entry["resume"], verdict, "{edit:?} {model}");
        // Eigent 1.0.4 reads no catalog, so its tasks never have an entry's digest.
        if entry["change"] != "removed" && release != "1.0.4" {
            assert_eq!(entry["digest"], resolve_answers[index]["digest"], "{edit:?} {model}");
        }
    }
}

#[test]
fn every_verdict_and_digest_agrees_with_the_queries() {
    let scratch = Scratch::new();
    let models = sample_models(&scratch);
    let mut random = fastrand::Rng::with_seed(1);

    for _ in 0..16 {
        let edit = Edit {
            before: random.choice(CATALOGS).unwrap(),
            after: random.choice(CATALOGS).unwrap(),
            release: random.choice(["1.0.4", "1.0.5", "1.0.6"]).unwrap(),
        };
        assert_diff_agrees_with_queries(&scratch, &models, &edit);
    }
}
