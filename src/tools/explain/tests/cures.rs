//! What is proposed, given the case.

use std::sync::Arc;

use fastrand::Rng;
use serde_json::json;

use super::*;
use crate::base::report::Markup;
use crate::catalog::check::Checked;
use crate::tools::explain::cure::CureAction;
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::resume::{Attempt, Pinned, Run, Verdict};
use crate::upstream::eigent::{Capability, Catalog, Effort, ModelChoice, Scope, Transport, admit};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::{self, Trip};

const TOO_HIGH: &str = "This model does not support effort level 'max'. Supported levels: high, low, medium.";
const NO_FIELD: &str = "Unknown parameter: 'reasoning_effort'.";
const TOOLS: &str =
    "Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions.";
const RESUME: &str = "The model capability changed after this task started, so it can't be resumed.";
const NOTICE: &str = "This task couldn’t continue. Try again or contact support.";

fn silent(platform: &str, model: &str) -> Case {
    let mut case = Case::default().on(platform, model);
    case.complaint = Some(Complaint::EffortDoesNothing);
    case
}

fn entries(explanation: &Explanation) -> Vec<&Entry> {
    explanation.cures.iter().filter_map(Cure::entry).collect()
}

fn parsed(name: &str) -> Catalog {
    Document::new(catalog_text(name)).preview()
}

fn luna_on(platform: &str, model: &str) -> Entry {
    Rules::newest()
        .clone()
        .built_in()
        .get(&Scope::new("openai", "gpt-6-luna"))
        .unwrap()
        .renamed(platform, model)
}

fn file_of(entries: &[Entry]) -> Piece {
    let text = format!("{:#}", json!({"schema_version": 1, "revision": "r.1", "models": entries}));
    Piece::document("theirs.json", Document::new(text))
}

fn refusal_of(platform: &str, model: &str, release: Release) -> String {
    let rules = Rules::of(release);
    admit(Some(rules.built_in()), &ModelChoice::new(platform, model), Some("max"), &rules)
        .unwrap_err()
        .message()
}

#[test]
fn a_refused_level_is_avoided_before_it_is_remapped() {
    assert_eq!(pasted(TOO_HIGH).only().requests().len(), 1);
    let known = pasted(TOO_HIGH).on("azure", "gpt-6-luna").only();
    assert_eq!(&*known.cures[0].text(), "Set the thinking effort in Eigent to high.");
    assert_eq!(entries(&known)[0].mapping.get(Effort::Max), Some(Effort::High));
    assert!(known.requests().is_empty());
    assert!(entries(&pasted(TOO_HIGH).on("azure", "gpt-6-sol").only()).is_empty());
}

#[test]
fn a_cure_fits_the_platform() {
    for platform in ["grok", "groq", "gemini", "anthropic", "ollama"] {
        let replies = [
            pasted(NO_FIELD).on(platform, "m-1"),
            pasted(TOO_HIGH).on(platform, "m-1"),
            silent(platform, "m-1"),
        ];
        let text = Shown::join(replies.map(|case| reply(&case.only())), "");
        assert!(!["Azure", "API Version", "Codex"].iter().any(|word| text.contains(word)), "{text}");
    }
    assert!(!reply(&pasted(NO_FIELD).only()).contains("Azure"));
    assert!(pasted(NO_FIELD).on("azure", "m-1").only().cures[0].text().contains("API Version"));
    assert!(entries(&pasted(TOOLS).on("gemini", "m-1").only()).is_empty());
}

#[test]
fn an_alias_is_registered_like_the_model_that_the_provider_echoes() {
    let found = pasted(&format!("model_platform=azure model_type=team-east\n{TOOLS}")).only();
    let entry = entries(&found)[0];
    assert_eq!(
        (entry.scope.to_string().as_str(), entry.mapping.get(Effort::Max)),
        ("azure/team-east", Some(Effort::Max))
    );
    assert_eq!(entry.tools_transport, Some(Transport::Responses));
}

#[test]
fn a_registered_legacy_model_is_clamped_to_what_it_takes() {
    let found = pasted(&TOOLS.replace("gpt-6-luna", "gpt-5.4-mini")).only();
    assert_eq!(entries(&found)[0].mapping.get(Effort::Max), Some(Effort::Xhigh));
}

#[test]
fn a_stock_refusal_is_not_blamed_on_another_catalog() {
    let legacy = pasted(&refusal_of("azure", "gpt-5", Release::V1_0_5)).only();
    assert_eq!((legacy.facts.release.value, legacy.model().unwrap()), (Release::V1_0_5, "gpt-5".into()));
    assert!(
        legacy.why().contains("1.0.5")
            && reply(&legacy).contains("Update Eigent")
            && legacy.requests().is_empty()
    );

    let unknown = pasted(&refusal_of("ollama", "q-1", Release::V1_0_5)).on("ollama", "q-1").only();
    assert!(unknown.why().contains("1.0.5") && entries(&unknown).len() == 1);
    let parameter = pasted("effort_not_admitted").under(Release::V1_0_5).only();
    assert!(parameter.why().contains("1.0.5") && !reply(&parameter).contains("Cloud"));

    let sol = format!(
        "effort 'max' is not supported by capability 'modelcap_{}'; supported: low, medium, high",
        "a".repeat(64)
    );
    let (unnamed, named) = (pasted(&sol).only(), pasted(&sol).on("openai", "gpt-6-sol").only());
    assert!(unnamed.why().contains("gpt-6-sol") && !reply(&unnamed).contains("send us the catalog"));
    assert!(named.requests().is_empty() && entries(&named).len() == 2);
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
            let case =
                pasted(text).with(catalog("bumped.json")).with(catalog("base.json")).with(given.clone());
            assert!(case.only().notes()[0].contains(place), "{place}");
        }
    }
}

#[test]
fn a_refused_resume_names_the_change_and_the_price_of_undoing_it() {
    let against = |name| pasted(RESUME).with(catalog(name)).with(catalog("base.json"));
    let bumped = against("bumped.json").only();
    assert_eq!(
        bumped.cures.iter().map(|cure| cure.harm).collect::<Vec<_>>(),
        [Harm::BlocksResume, Harm::None]
    );
    assert!(bumped.cures[0].text().contains("started since"));
    let edited = against("edited.json").on("azure", "orchid-three").only();
    assert!(edited.why().contains("changed in supported_efforts") && entries(&edited).len() == 1);
    for innocent in ["added.json", "edited.json", "reformatted.json"] {
        assert!(against(innocent).only().cures.iter().all(|cure| cure.proposal().is_none()), "{innocent}");
    }
}

#[test]
fn an_invalid_entry_was_not_removed() {
    let text = catalog_text("base.json").replacen("\"default_effort\": \"", "\"default_effort\": \"x", 1);
    let found = pasted(RESUME)
        .with(Piece::document("now.json", Document::new(text)))
        .with(catalog("base.json"))
        .only();
    assert!(
        found.why().contains("is invalid")
            && !reply(&found).contains("removed")
            && reply(&found).contains("Line ")
    );
}

#[test]
fn a_journal_gives_the_model_and_counts_what_a_revert_would_block() {
    let rules = Rules::newest().clone();
    let run = |name, platform, model| {
        let selection = ModelChoice::new(platform, model);
        let pinned = Pinned::Attempt(Attempt::new(
            &selection,
            &admit(Some(&parsed(name)), &selection, None, &rules).unwrap(),
        ));
        let journal = std::path::Path::new("j").into();
        Arc::new(Run {
            id: "r".into(),
            project: "p".into(),
            effort: None,
            updated_at: None,
            journal,
            unresolved_tool_call: false,
            release: None,
            reported: None,
            is_running: false,
            pinned,
        })
    };
    let runs = vec![run("base.json", "azure", "orchid-three"), run("bumped.json", "openai", "orchid-full")];
    let found = pasted(RESUME)
        .with(catalog("bumped.json"))
        .with(catalog("base.json"))
        .with(Piece::journal("j", Vec::new(), runs))
        .only();
    assert_eq!(
        (found.model().unwrap(), found.cures[0].runs),
        ("orchid-three".into(), Some(cure::RunCounts { frees: 1, strands: 1 }))
    );
}

#[test]
fn a_notice_is_tested_against_the_case() {
    let asks = |case: Case| Shown::join(case.only().requests(), " ");
    assert!(
        ["Report a bug", "main.log", "EIGENT_MODEL_CAPABILITY_CATALOG"]
            .iter()
            .all(|words| asks(pasted(NOTICE)).contains(words))
    );
    assert!(!asks(pasted(NOTICE).with(catalog("base.json"))).contains("CATALOG"));
    let on_windows = asks(pasted(&format!(r"C:\Users\a\x {NOTICE}")));
    assert!(on_windows.contains("%APPDATA%") && !on_windows.contains('~'), "{on_windows}");

    let report =
        "Modelcap doctor\nEigent version: 1.0.5\n\nerror [catalog-missing] The catalog does not exist.\n";
    for (case, words) in [
        (pasted(NOTICE).with(catalog("invalid-duplicate.json")), "Line 9"),
        (pasted(NOTICE).with(Piece::paste(report).unwrap()), "does not exist"),
        (pasted(NOTICE).with(file_of(&[luna_on("gemini", "g-1")])).on("gemini", "g-1"), "has no Responses"),
        (pasted(NOTICE).with(catalog("bumped.json")).with(catalog("base.json")), "top-level revision"),
    ] {
        let found = case.only();
        assert_eq!(found.cause, Cause::DetailsHidden);
        assert!(
            reply(&found).contains(words) && !reply(&found).contains("Report a bug"),
            "{}",
            reply(&found)
        );
    }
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
fn a_silent_effort_gets_the_cure_that_works_for_its_platform_and_release() {
    let first = |case: Case| case.only().cures[0].snippet().unwrap_or_default();
    assert_eq!(first(silent("anthropic", "claude-opus-5-5")), r#"{"output_config": {"effort": "max"}}"#);
    assert_eq!(first(silent("ollama", "q-1")), r#"{"extra_body": {"reasoning_effort": "high"}}"#);
    assert!(!reply(&silent("ollama", "q-1").under(Release::V1_0_5).only()).contains("extra_body"));
    for case in [
        silent("anthropic", "claude-opus-5-5"),
        silent("mistral", "m-1"),
        silent("azure", "a-1").under(Release::BeforeCatalogs),
    ] {
        let found = case.only();
        assert!(entries(&found).is_empty() && !found.catalog_can_fix(), "{found:?}");
    }
    assert_eq!(
        entries(&silent("azure", "acme-gpt-6-luna").only())[0].mapping.get(Effort::Max),
        Some(Effort::Max)
    );
    let dropped =
        silent("aws-bedrock-converse", "c-1").with(file_of(&[luna_on("aws-bedrock-converse", "c-1")])).only();
    assert_eq!(entries(&dropped)[0].tools_transport, None);
    assert!(reply(&silent("openai", "gpt-5.4").only()).contains("Codex"));
}

#[test]
fn a_reply_has_only_the_ticked_cures() {
    let found = pasted(TOO_HIGH).on("azure", "gpt-6-luna").only();
    let (all, one) = (reply(&found), found.reply(Markup::Text));
    assert!(all.contains("provider_mapping") && all.contains("CATALOG=${HOME}"));
    assert!(one.contains("Set the thinking effort") && !one.contains("2.") && !one.contains("CATALOG"));
}

/// A provider that refuses one kind of request, and what it then says.
struct Endpoint400 {
    refuses: Box<dyn Fn(&Trip) -> bool>,
    message: String,
}

fn some_endpoint(rng: &mut Rng) -> Endpoint400 {
    let on_chat =
        |trip: &Trip| trip.request().is_some_and(|request| request.endpoint == Endpoint::ChatCompletions);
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

/// The errors come from running a made-up customer's task, and each edit is judged by running it again.
#[test]
fn each_offered_edit_removes_its_error_and_adds_none() {
    let (shapes, mut edits) = (parsed("base.json"), 0);
    for seed in crate::cases(600) {
        let rng = &mut Rng::with_seed(seed);
        let rules = Rules::of(rng.choice(Vec::from_iter(Release::all())).unwrap());
        let platform = if rng.bool() {
            rng.choice(["openai", "azure"]).unwrap()
        } else {
            rng.choice(Vec::from_iter(platforms::all().filter(|row| row.label.is_some()))).unwrap().name
        };
        let model = rng.choice(["team-1", "gpt-5.4", "acme-gpt-6-luna", "claude-opus-5-5"]).unwrap();
        let selection = ModelChoice::new(platform, model);
        let entry = rng.choice(shapes.entries()).unwrap().renamed(&selection.platform, model);
        let file = file_of(&[entry][..rng.usize(0..2)]);
        let before = file.as_document().unwrap().preview();
        let (endpoint, asked) = (some_endpoint(rng), rng.choice(Effort::ALL));
        let run = |catalog: &Catalog, effort| {
            wire::send(Some(catalog), &selection, &Default::default(), effort, &rules, Models::built_in())
        };
        let goes_wrong = |trip: &Trip| trip.fails() || (endpoint.refuses)(trip);

        let trip = run(&before, asked);
        let error = trip.error().or_else(|| {
            (endpoint.refuses)(&trip)
                .then(|| endpoint.message.replace("SENT", trip.sent().unwrap_or_default()))
        });
        let case = error
            .as_deref()
            .map_or_else(|| silent(platform, model), |error| pasted(error).on(platform, model));
        let found = case.with(file).under(rules.release()).only();
        let about = format!("seed {seed}: {platform}/{model} on {rules}, {error:?}\n{}", reply(&found));
        assert!(
            !matches!(found.cause, Cause::Unrecognized) && found.cures.iter().any(|cure| !cure.is_request()),
            "{about}"
        );
        // The reply asks for these Model Parameters together with any entry.
        let needed = found.cures.iter().find_map(|cure| match &cure.action {
            CureAction::Parameters(change) if cure.reach == cure::Reach::Needed => Some(change.set.clone()),
            _ => None,
        });
        let needed = needed.unwrap_or_default();
        for cure in &found.cures {
            match &cure.action {
                CureAction::Choose(efforts) if cure.tried => assert!(
                    !goes_wrong(&run(&before, efforts.first().copied())) || trip.error().is_some(),
                    "{about}"
                ),
                CureAction::Parameters(change) if cure.tried => {
                    let with = |effort| {
                        wire::send(Some(&before), &selection, &change.set, effort, &rules, Models::built_in())
                    };
                    assert!(
                        Effort::ALL
                            .map(Some)
                            .into_iter()
                            .all(|effort| !with(effort).fails() || run(&before, effort).fails()),
                        "{about}"
                    );
                }
                _ => {}
            }
            let Some(proposal) = cure.proposal() else { continue };
            // It is the attached file that the customer gets.
            let sent = Checked::of(&Document::new(&cure.file.as_ref().unwrap().text), &rules);
            let after = sent.accepted().unwrap().clone();
            assert_eq!(
                after.fingerprint(),
                proposal.tried_on(&before, Rules::newest()).unwrap().fingerprint()
            );
            let again = run(&after, asked);
            // Only the error that was reported can be known, and another may lie behind it.
            let is_gone = match trip.error() {
                Some(error) => again.error() != Some(error) && again.client_failure().is_none(),
                None => error.is_none() || !(endpoint.refuses)(&again),
            };
            // That Responses takes max is reported of OpenAI, and is not true of this made-up endpoint.
            let is_a_bet = found.cause == Cause::UnsupportedEffort
                && matches!(
                    cure.action,
                    CureAction::Entry { purpose: cure::EntryPurpose::MaxOnResponses, .. }
                );
            assert!(is_gone || is_a_bet, "{about}");
            for effort in Effort::ALL.map(Some).into_iter().chain([None]) {
                let old = run(&before, effort);
                let new = wire::send(Some(&after), &selection, &needed, effort, &rules, Models::built_in());
                let is_announced = cure.text().contains("to Default");
                assert!(
                    !new.fails() || old.fails() || (is_announced && goes_wrong(&old)),
                    "{effort:?} now fails; {about}"
                );
            }
            edits += 1;
        }
    }
    assert!(edits > 100, "{edits}");
}

#[test]
fn each_offered_undo_resumes_the_task() {
    let (base, rules, mut undone) = (parsed("base.json"), Rules::newest().clone(), 0);
    for name in ["bumped.json", "edited.json", "added-bumped.json", "added.json", "empty.json"] {
        let now = parsed(name);
        for entry in base.entries().iter().chain(now.entries()).step_by(3) {
            let selection = ModelChoice::new(entry.platform.trim(), entry.model.trim());
            let attempt = Attempt::new(&selection, &admit(Some(&base), &selection, None, &rules).unwrap());
            let found = pasted(RESUME)
                .with(catalog(name))
                .with(catalog("base.json"))
                .on(&entry.platform, &entry.model)
                .only();
            for proposal in found.cures.iter().filter_map(Cure::proposal) {
                assert_ne!(
                    attempt.resume(
                        Some(&proposal.tried_on(&now, Rules::newest()).unwrap()),
                        &selection,
                        &rules
                    ),
                    Verdict::Blocked
                );
                undone += 1;
            }
        }
    }
    assert!(undone > 20, "{undone}");
}
