//! What is proposed, given the case.

use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::tools::explain::fix::{Gain, ParameterEdit, Step};
use crate::tools::explain::their_catalog::EnvTrouble;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Effort, ModelChoice, Transport, admit};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::{self, Arrival, Trip};

const TOO_HIGH: &str = "This model does not support effort level 'max'. Supported levels: high, low, medium.";
const NO_FIELD: &str = "Unknown parameter: 'reasoning_effort'.";
const TOOLS: &str =
    "Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions.";
const NOTICE: &str = "This task couldn’t continue. Try again or contact support.";

fn refusal_of(platform: &str, model: &str, release: Release) -> String {
    let rules = Rules::of(release);
    admit(Some(rules.built_in()), &ModelChoice::new(platform, model), Some("max"), &rules)
        .unwrap_err()
        .message()
}

fn sent_for(explanation: &Explanation, effort: Effort) -> Option<Effort> {
    explanation.lead().entry().unwrap().mapping.get(effort)
}

fn parameters_after(fix: &Fix, mut config: Config) -> Config {
    for step in &fix.steps {
        if let Step::Parameters { edits, .. } = step {
            edits.iter().for_each(|edit| edit.apply(&mut config));
        }
    }
    config
}

#[test]
fn a_rejected_effort_is_avoided_unless_their_own_entry_sends_it() {
    assert_eq!(pasted(TOO_HIGH).only().missing(), [Missing::Platform, Missing::Model, Missing::Catalog]);
    let built_in = pasted(TOO_HIGH).on("azure", "gpt-6-luna").only();
    assert_eq!(built_in.lead().steps, [Step::Choose(Some(Effort::High))]);
    assert!(built_in.missing().is_empty() && built_in.lead().is_simulated);
    let theirs = pasted(TOO_HIGH)
        .on("azure", "east")
        .with(file_of(&[luna_on("azure", "east")]))
        .only();
    assert_eq!(sent_for(&theirs, Effort::Max), Some(Effort::High));
}

#[test]
fn an_entry_that_lacks_an_effort_is_widened_only_for_a_model_known_to_take_it() {
    let case = || {
        asked(Symptom::Rejected, "azure", "team-astra-west")
            .with(named("t.json", include_str!("../../../../catalogs/team.json")))
    };
    let unknown = case().only();
    assert_eq!(
        (&unknown.lead().steps[..], unknown.missing()),
        (&[Step::Choose(Some(Effort::Xhigh))][..], vec![Missing::Base])
    );
    let known = case().running("gpt-6-astra").only();
    assert_eq!((sent_for(&known, Effort::Max), known.lead().is_simulated), (Some(Effort::Max), true));
}

#[test]
fn no_other_release_or_platform_is_assumed_to_make_an_answer_fit() {
    let unknown_release = asked(Symptom::Rejected, "azure", "acme-prod").only();
    assert!(!unknown_release.is_cause_found() && unknown_release.missing().contains(&Missing::Version));
    assert!(
        asked(Symptom::Rejected, "azure", "acme-prod")
            .under(Release::V1_0_5)
            .only()
            .is_cause_found()
    );
    let unknown_platform = asked(Symptom::NoEffect, "", "claude-opus-5-5").only();
    assert!(!unknown_platform.is_cause_found() && unknown_platform.missing().contains(&Missing::Platform));
}

#[test]
fn a_fix_fits_the_platform() {
    for platform in ["grok", "groq", "gemini", "anthropic", "ollama"] {
        let cases = [
            pasted(NO_FIELD).on(platform, "m-1"),
            pasted(TOO_HIGH).on(platform, "m-1"),
            asked(Symptom::NoEffect, platform, "m-1"),
        ];
        let text = Shown::join(cases.map(|case| reply(&case.only())), "");
        assert!(!["Azure", "API Version", "Codex"].iter().any(|word| text.contains(word)), "{text}");
    }
    assert!(pasted(NO_FIELD).on("azure", "m-1").only().lead().text().contains("API Version"));
    assert!(!reply(&pasted(NO_FIELD).on("azure", "m-1").running("gpt-4o").only()).contains("API Version"));
    assert!(
        pasted(TOOLS)
            .on("gemini", "m-1")
            .only()
            .fixes
            .iter()
            .all(|fix| fix.entry().is_none())
    );
}

#[test]
fn an_alias_is_registered_like_the_model_that_the_provider_echoes() {
    let found = pasted(&format!("model_platform=azure model_type=team-east\n{TOOLS}")).only();
    let attached = found.attached();
    let entry = attached.get(&Scope::new("azure", "team-east")).unwrap();
    assert_eq!(
        (entry.mapping.get(Effort::Max), entry.tools_transport),
        (Some(Effort::Max), Some(Transport::Responses))
    );
    assert_eq!(attached.entries().len(), Rules::newest().built_in().entries().len() + 1);
}

#[test]
fn no_entry_is_sent_under_a_name_that_only_the_provider_gave() {
    let found = pasted(&format!("On Azure: {}", TOOLS.replace("gpt-6-luna", "gpt-5.4"))).only();
    assert!(found.attachment(|fix| fix.is_in_reply).is_none() && found.missing().contains(&Missing::Model));
    let direct = pasted(&TOOLS.replace("gpt-6-luna", "gpt-5.4-mini")).on("openai", "").only();
    assert_eq!(sent_for(&direct, Effort::Max), Some(Effort::Xhigh));
}

#[test]
fn an_entry_under_nearly_the_right_names_is_copied() {
    let found = asked(Symptom::NoEffect, "azure", "east-1")
        .with(file_of(&[luna_on("openai", "east_1")]))
        .only();
    assert_eq!(found.lead().entry().unwrap().scope, Scope::new("azure", "east-1"));
}

#[test]
fn a_stock_rejection_is_not_blamed_on_another_catalog() {
    let legacy = pasted(&refusal_of("azure", "gpt-5", Release::V1_0_5)).only();
    assert_eq!((legacy.facts.release.value, legacy.model().unwrap()), (Release::V1_0_5, "gpt-5".into()));
    assert!(
        legacy
            .fixes
            .iter()
            .any(|fix| fix.steps == [Step::Update(Gain::Admits(Some(Effort::High)))])
    );
    assert!(legacy.missing().is_empty());

    let unknown = pasted(&refusal_of("ollama", "q-1", Release::V1_0_5)).on("ollama", "q-1").only();
    assert_eq!(
        (&unknown.lead().steps[..], unknown.missing()),
        (&[Step::Choose(None)][..], vec![Missing::Base])
    );

    let sol = format!(
        "effort 'max' is not supported by capability 'modelcap_{}'; supported: low, medium, high",
        "a".repeat(64)
    );
    let named = pasted(&sol).on("openai", "gpt-6-sol").only();
    assert!(named.missing().is_empty() && named.lead().is_simulated);
}

#[test]
fn a_bare_digest_is_found_in_each_place() {
    let (base, bumped, rules) = (parsed("base.json"), parsed("bumped.json"), Rules::newest().clone());
    let (entry, built_in) = (&base.entries()[0], rules.built_in());
    let given = Piece::document("override.json", Document::new(entry.to_value().to_string()));
    let on = |entry, revision| Capability::of_entry(entry, revision, Transport::Responses);
    for (capability, place) in [
        (on(entry, Some(&bumped.revision)), "in the catalog"),
        (on(entry, Some(&base.revision)), "earlier"),
        (on(&built_in.entries()[0], Some(&built_in.revision)), "built-in"),
        (Capability { codex: true, ..on(entry, None) }, "override"),
    ] {
        let digest = capability.digest();
        for text in [&digest, &digest[9..], &digest[..21]] {
            let case = pasted(text)
                .with(catalog("bumped.json"))
                .with(catalog("base.json"))
                .with(given.clone());
            assert!(case.only().notes()[0].contains(place), "{place}");
        }
    }
}

#[test]
fn a_notice_is_followed_through_the_case() {
    let missing = pasted(NOTICE).only().missing();
    assert!(missing.contains(&Missing::Log) && missing.contains(&Missing::Catalog));
    assert!(
        !pasted(NOTICE)
            .with(catalog("base.json"))
            .only()
            .missing()
            .contains(&Missing::Catalog)
    );
    let on_windows = reply(&pasted(&format!(r"C:\Users\a\x {NOTICE}")).only());
    assert!(on_windows.contains("%APPDATA%") && !on_windows.contains('~'), "{on_windows}");

    let report =
        "Modelcap doctor\nEigent version: 1.0.5\n\nerror [catalog-missing] The catalog does not exist.\n";
    for (case, cause) in [
        (pasted(NOTICE).with(catalog("invalid-duplicate.json")), Cause::InvalidCatalog),
        (pasted(NOTICE).with(Piece::paste(report).unwrap().remove(0)), Cause::InvalidCatalog),
        (pasted(NOTICE).with(file_of(&[luna_on("gemini", "g-1")])).on("gemini", "g-1"), Cause::ClientRefused),
        (
            pasted(NOTICE).with(catalog("bumped.json")).with(catalog("base.json")),
            Cause::ResumeCapabilityChanged,
        ),
    ] {
        let found = case.only();
        assert_eq!((found.cause, found.missing().contains(&Missing::Log)), (cause, false));
    }
}

#[test]
fn a_catalog_that_eigent_does_not_read_needs_only_its_line() {
    let theirs = || file_of(&[luna_on("azure", "east")]);
    for env in [
        "OPENAI_API_KEY=x",
        "EIGENT_MODEL_CAPABILITIES_CATALOG=/m.json",
        "EIGENT_MODEL_CAPABILITY_CATALOG=\"/m.json",
    ] {
        let found = pasted(env).with(theirs()).on("azure", "east").showing(Symptom::NoEffect).only();
        assert!(matches!(&found.lead().steps[..], [Step::Env(it)] if !it.fails_every_model()), "{env}");
    }
    let found =
        pasted("I added EIGENT_MODEL_CAPABILITY_CATALOG=~/m.json to .env, and now every task fails").only();
    assert!(matches!(found.lead().steps[..], [Step::Env(EnvTrouble::BadPath { .. })]));
    assert_eq!(
        &*found.lead().written()[0].snippet.clone().unwrap(),
        "EIGENT_MODEL_CAPABILITY_CATALOG=${HOME}/m.json"
    );
}

#[test]
fn the_strict_error_says_whether_eigent_retried() {
    let phrase = "tools.3.custom.strict: Extra inputs are not permitted";
    let retried = |text: &str| pasted(text).only().why().contains("would have retried");
    assert!(retried(phrase) && retried(&phrase.replace("inputs ", "inp\nuts ")));
    assert!(!retried(&format!("Error code: 500 - {phrase}")));
    assert!(!retried(&format!(r#"{{"message":"errors:\n{phrase}"}}"#)));
    assert!(!retried(&format!(r#"{{"message":"错误：{phrase}"}}"#)));
}

#[test]
fn a_silent_effort_gets_an_entry_where_one_can_help_and_else_a_fixed_effort() {
    let silent = |platform, model| asked(Symptom::NoEffect, platform, model);
    let claude = silent("anthropic", "claude-opus-5-5").only();
    assert_eq!(
        Value::from(parameters_after(claude.lead(), Config::new())),
        json!({"output_config": {"effort": "high"}})
    );
    assert!(claude.lead().text().contains("menu does nothing") && !claude.catalog_can_fix());
    assert!(!silent("mistral", "m-1").only().catalog_can_fix());

    assert_eq!(sent_for(&silent("ollama", "gpt-oss:20b").only(), Effort::Max), Some(Effort::High));
    let hinted = silent("azure", "acme-gpt-6-luna").only();
    assert!(hinted.attachment(|fix| fix.is_in_reply).is_none() && hinted.missing().contains(&Missing::Base));
    let old = silent("azure", "a-1").running("o3").under(Release::BeforeCatalogs).only();
    assert!(matches!(old.lead().steps[..], [Step::Update(Gain::ReadsCatalogs), _, Step::Catalog(_), _]));
    let dropped = silent("aws-bedrock-converse", "c-1")
        .with(file_of(&[luna_on("aws-bedrock-converse", "c-1")]))
        .only();
    assert_eq!(dropped.lead().entry().unwrap().tools_transport, None);
}

#[test]
fn a_fix_mends_all_that_would_fail_next() {
    let box_text = json!({"seed": 1, "max_completion_tokens": 9, "top_k": 5, "user": "u"});
    let mut case = asked(Symptom::Fails, "azure", "east").running("gpt-6-luna");
    case.chosen.parameters = json!({"seed": 1, "max_completion_tokens": 9, "user": "u"}).as_object().cloned();
    let moved = case.only();
    assert_eq!((moved.cause, moved.lead().is_simulated), (Cause::ToolsNeedResponses, true));
    let after = parameters_after(moved.lead(), case.chosen.parameters.unwrap());
    assert_eq!(Value::from(after), json!({"max_tokens": 9, "user": "u"}));

    let typed =
        pasted(&format!("Every task fails on openai/gpt-6-astra. Model Parameters: {box_text}")).only();
    let after = parameters_after(typed.lead(), box_text.as_object().cloned().unwrap());
    assert_eq!(Value::from(after), json!({"max_tokens": 9, "user": "u"}));
}

#[test]
fn removing_a_key_that_nobody_has_seen_is_not_simulated() {
    let error = "Unsupported parameter: 'temperature' is not supported with this model.";
    let found = pasted(error).on("openai", "o3").only();
    let removal = Step::Parameters { edits: vec![ParameterEdit::Remove("temperature".into())], whole: None };
    assert_eq!((&found.lead().steps[..], found.lead().is_simulated), (&[removal][..], false));
    let elsewhere = pasted(&format!("Model Parameters: {{\"user\": \"u\"}}\n{error}"))
        .on("openai", "o3")
        .only();
    assert!(matches!(elsewhere.lead().steps[..], [Step::Advice(_)]));
}

/// A provider that refuses one kind of request, and what it then says.
struct Endpoint400 {
    refuses: Box<dyn Fn(&Trip) -> bool>,
    message: String,
}

fn some_endpoint(rng: &mut Rng) -> Endpoint400 {
    let on_chat = |trip: &Trip| {
        trip.request()
            .is_some_and(|request| request.endpoint == Endpoint::ChatCompletions)
    };
    match rng.u8(0..4) {
        0 => Endpoint400 { refuses: Box::new(|trip| trip.sent().is_some()), message: NO_FIELD.into() },
        1 => Endpoint400 {
            refuses: Box::new(on_chat),
            message: "Function tools with reasoning_effort are not supported".into(),
        },
        2 => Endpoint400 { refuses: Box::new(|_| false), message: String::new() },
        _ => {
            let taken: Vec<_> = Effort::ALL
                .iter()
                .filter(|effort| **effort == Effort::Medium || rng.bool())
                .map(|effort| effort.as_str())
                .collect();
            let message = format!("Invalid reasoning_effort: SENT. Valid values are: {}", taken.join(", "));
            Endpoint400 {
                refuses: Box::new(move |trip| trip.sent().is_some_and(|sent| !taken.contains(&sent))),
                message,
            }
        }
    }
}

/// The errors come from running a made-up customer's task, and each fix is judged by running it again.
#[test]
fn the_fix_in_the_reply_ends_its_error_and_a_simulated_one_works() {
    let (shapes, mut followed, mut simulated) = (parsed("base.json"), 0, 0);
    for seed in crate::cases(600) {
        let rng = &mut Rng::with_seed(seed);
        let rules = Rules::of(rng.choice([Release::V1_0_5, Release::Newest]).unwrap());
        let platform = if rng.bool() {
            rng.choice(["openai", "azure"]).unwrap()
        } else {
            rng.choice(Vec::from_iter(platforms::all().filter(|row| row.label.is_some())))
                .unwrap()
                .name
        };
        let model = rng
            .choice(["team-1", "gpt-5.4", "o3", "gpt-6-luna", "claude-opus-5-5"])
            .unwrap();
        let choice = ModelChoice::new(platform, model);
        let entry = rng.choice(shapes.entries()).unwrap().renamed(&choice.platform, model);
        let file = file_of(&[entry][..rng.usize(0..2)]);
        let before = file.as_document().unwrap().preview();
        let boxes = [json!({}), json!({}), json!({"seed": 1, "max_completion_tokens": 9})];
        let config = rng.choice(&boxes).unwrap().as_object().cloned().unwrap();
        let (endpoint, effort) = (some_endpoint(rng), rng.choice(Effort::ALL));

        let trip = wire::send(Some(&before), &choice, &config, effort, &rules, Models::built_in());
        let of_endpoint = || endpoint.message.replace("SENT", trip.sent().unwrap_or_default());
        let error = trip.error().or_else(|| (endpoint.refuses)(&trip).then(of_endpoint));
        let mut case = match &error {
            Some(error) => pasted(error).on(platform, model),
            None => asked(if trip.fails() { Symptom::Fails } else { Symptom::NoEffect }, platform, model),
        };
        (case.chosen.effort, case.chosen.parameters) = (effort, Some(config.clone()));
        let found = case.with(file).under(rules.release()).only();
        let about =
            format!("seed {seed}: {platform}/{model} at {effort:?} on {rules}, {error:?}\n{}", reply(&found));
        assert!(found.is_cause_found(), "{about}");

        let Some(fix) = found.fixes.iter().find(|fix| fix.is_in_reply && fix.request().is_none()) else {
            continue;
        };
        if fix.steps.iter().any(|step| matches!(step, Step::Advice(_) | Step::Platform(_))) {
            continue;
        }
        let after = fix.attachment().map_or(before, |file| Document::new(&file.text).preview());
        let chosen = fix
            .steps
            .iter()
            .find_map(|step| if let Step::Choose(it) = step { Some(*it) } else { None });
        let is_updated = matches!(fix.steps[0], Step::Update(_));
        let rules = if is_updated { Rules::newest() } else { &rules };
        let config = parameters_after(fix, config);
        let again =
            wire::send(Some(&after), &choice, &config, chosen.unwrap_or(effort), rules, Models::built_in());
        // Only the error that was reported can be known, and this endpoint may have another behind it.
        let is_endpoints = trip.error().is_none() && error.is_some();
        assert!(!again.fails_before_sending(), "{about}");
        assert!(!(is_endpoints && (endpoint.refuses)(&again)), "{about}");
        if fix.is_simulated && !is_endpoints {
            assert!(matches!(again.arrival(), Arrival::Works(_)), "{about}");
            simulated += 1;
        }
        followed += 1;
    }
    assert!(followed > 200 && simulated > 40, "{followed} {simulated}");
}

#[test]
fn an_entry_under_a_platforms_other_name_is_moved() {
    let attached = asked(Symptom::NoEffect, "grok", "g-1")
        .with(file_of(&[luna_on("grok", "g-1")]))
        .only()
        .attached();
    let own: Vec<_> = attached
        .entries()
        .iter()
        .filter(|entry| &*entry.model == "g-1")
        .map(|it| &*it.platform)
        .collect();
    assert_eq!(own, [platforms::COMPATIBLE]);
}
