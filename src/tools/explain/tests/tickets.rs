//! Whole cases as customers send them.

use std::sync::atomic::AtomicBool;

use super::*;
use crate::upstream::eigent::Effort;

fn file(name: &str) -> Piece {
    read_path(format!("{FOLDER}/running/{name}").as_ref(), &AtomicBool::new(false), &mut |_| {})
        .unwrap()
        .remove(0)
}

#[test]
fn every_log_of_a_running_backend_is_read() {
    let cases = std::fs::read_to_string(format!("{FOLDER}/running/logs.jsonl")).unwrap();
    assert_none(cases.lines().filter_map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let pieces = ["log", "catalog"].map(|key| file(case["input"][key].as_str().unwrap()));
        let all = pieces.into_iter().fold(Case::default(), Case::with).all();
        let json = all[0].to_json();
        let wrong = case["expect"]
            .as_object()
            .unwrap()
            .iter()
            .find(|(key, expected)| json[key] != **expected)
            .map(|(key, _)| key);
        (wrong.is_some() || all.len() > 1).then(|| {
            format!(
                "{}: {wrong:?} of {:?}",
                case["id"],
                Vec::from_iter(all.iter().map(|it| (&it.finding, &it.facts)))
            )
        })
    }));
}

/// The words to find in the reply, and with `!` those that must not be there.
fn faults(case: &Case, words: &str) -> Option<String> {
    let reply = case.all()[0].reply(Markup::Text);
    let is_wrong = |word: &&str| {
        word.strip_prefix('!')
            .map_or(!reply.contains(word), |word| reply.contains(word))
    };
    words.split('|').find(is_wrong).map(|word| format!("{word} in\n{reply}"))
}

#[test]
fn the_errors_that_were_missed_get_their_advice() {
    let advice = [
        "team-north|!thismodel",
        "!to high",
        "allowed_openai_params|drop_params",
        "max_tokens|stream",
        "strict",
        "provider|!address",
        "default_transport",
        "\"type\": \"enabled\"",
        "another provider|!newer",
        "address|!word for word",
    ];
    let later = [
        "tools_transport",
        "\"store\": false",
        "\"store\": false",
        "output_config|!reasoning_effort",
        "another name|!API Version",
        "!key",
        "adaptive",
        "only one|!enabled",
        "which model it runs",
        "Update Eigent|1.0.2",
    ];
    let all = vectors();
    let from = |words: &str| all.iter().skip_while(|vector| !vector.text.contains(words)).collect::<Vec<_>>();
    let pairs = from("team-north")
        .into_iter()
        .zip(advice)
        .chain(from("My guess").into_iter().zip(later));
    assert_none(pairs.filter_map(|(vector, words)| faults(&pasted(&vector.text), words)));
}

const LIMIT: &str = "Error code: 429 - Rate limit reached for requests";
const SAMPLING: &str =
    "Error code: 400 - Unsupported parameter: 'temperature' is not supported with this model.";

#[test]
fn a_customers_own_words_are_never_a_providers_error() {
    for text in [
        "Max effort is rejected on gpt-6-sol",
        "effort max is not supported on gpt-6-sol?",
        "this model doesn't support max effort (gpt-6-sol)",
        "I set reasoning_effort to max on gpt-6-sol and it is rejected",
    ] {
        let found = pasted(text).only();
        let read = (found.cause, found.refused_by, found.lead().steps.clone());
        assert_eq!(
            read,
            (
                Cause::UnsupportedEffort,
                Some(RejectedBy::Admission),
                vec![fix::Step::Choose(Some(Effort::High))]
            ),
            "{text}"
        );
    }
    for text in [
        "I think the temperature parameter is not supported",
        "Last month's 429 rate limit issue is resolved.",
        "We hit our rate limit for invoices",
    ] {
        assert!(!pasted(text).only().is_cause_found(), "{text}");
    }
}

#[test]
fn a_quoted_error_counts_only_where_the_newest_message_has_nothing_better() {
    let thread = |newest: &str| pasted(&format!("{newest}\n\nOn Monday, Ann wrote:\n> {SAMPLING}")).all();
    assert_eq!(thread("See below, every task still fails.")[0].cause, Cause::SamplingRejected);
    assert_eq!(thread("That's fixed. Now Max is rejected on gpt-6-sol.")[0].cause, Cause::UnsupportedEffort);
    assert_eq!(thread("That's fixed, but I can't resume the task.")[0].cause, Cause::DetailsHidden);
}

#[test]
fn the_newest_error_leads_unless_it_cannot_be_what_they_complain_of() {
    let log = format!("2026-12-08 09:00:01 ERROR {SAMPLING}\n2026-12-29 08:12:44 ERROR {LIMIT}");
    let causes = |case: Case| Vec::from_iter(case.all().iter().map(|it| it.cause));
    assert_eq!(causes(pasted(&log)), [Cause::Unrecognized, Cause::SamplingRejected]);
    let silent = pasted(&log).showing(Symptom::NoEffect);
    assert_eq!(causes(silent), [Cause::NoEffect, Cause::Unrecognized, Cause::SamplingRejected]);
}

#[test]
fn a_catalog_inside_a_message_is_their_catalog() {
    let text = format!(
        "Effort makes no difference on azure/east. Here is my file:\n{}\nThanks!",
        text_of("r", &[luna_on("openai", "east")])
    );
    let found = pasted(&text).only();
    assert_eq!((found.cause, found.setup.catalog_use), (Cause::NoEffect, CatalogUse::Theirs));
}

#[test]
fn a_key_in_a_ticket_is_named_and_not_repeated() {
    let case = pasted(&format!("My key is sk-proj-{} and I get\n{SAMPLING}", "FAKE1234abcd".repeat(4)));
    assert_none(faults(&case, "replace your key|!FAKE").into_iter());
}

#[test]
fn an_error_behind_broken_syntax_is_named_at_once() {
    let text = catalog_text("invalid-duplicate.json").replacen("]", ",]", 1);
    assert_none(
        faults(
            &Case::default().with(named("m.json", &text)),
            "trailing comma|more than one entry. Keep one|!attach",
        )
        .into_iter(),
    );
}

#[test]
fn a_trouble_that_is_over_stays_in_the_history() {
    let quoted = "On Monday, Ann wrote:\n> Error code: 401 - Incorrect API key provided";
    let unread = pasted(&format!("The key is sorted. Something else is odd now.\n\n{quoted}"));
    assert!(unread.all()[0].is_other_matter());
    assert_eq!(
        unread.on("openai", "gpt-5.5").showing(Symptom::Fails).all()[0].cause,
        Cause::ToolsNeedResponses
    );
}

#[test]
fn whoever_forwards_a_complaint_may_give_its_facts() {
    let mail = "They have v1.0.4, and tutor-1 is an Azure deployment of gpt-5.2.\n\n-----Original Message-----\nFrom: A\n\nThe effort makes no difference.";
    let facts = pasted(mail).only().facts;
    assert_eq!((facts.release.value, facts.base.unwrap().value), (Release::BeforeCatalogs, "gpt-5.2".into()));
}

#[test]
fn a_command_that_they_ran_is_no_error() {
    let found =
        pasted("I start it with\n\n  vllm serve m --enable-auto-tool-choice\n\nand every task fails").only();
    assert!(!found.is_cause_found());
}

#[test]
fn a_base_is_read_wherever_the_deployment_is_named() {
    let mail = "Max is rejected on our deployment deep-1. We don't see why. deep-1 is an Azure deployment of gpt-6-astra.";
    assert_eq!(pasted(mail).only().facts.base.unwrap().value, "gpt-6-astra");
}

#[test]
fn a_model_that_is_introduced_outweighs_one_that_is_only_mentioned() {
    let facts = pasted("Ollama, modelo qwen3.8:27b. Ele duplicou o bloco do gpt-6-luna.")
        .only()
        .facts;
    assert_eq!(facts.model.unwrap().value, "qwen3.8:27b");
}

#[test]
fn a_setup_that_fails_every_task_does_not_explain_why_only_some_fail() {
    let mail = "Tasks that post to our chat fail at the last step. All other tasks finish fine.";
    assert!(
        !pasted(mail)
            .on("openai", "gpt-5.5")
            .showing(Symptom::Fails)
            .only()
            .is_cause_found()
    );
}

#[test]
fn a_switch_of_models_explains_the_notice_of_a_changed_capability() {
    let mail = "I started it on gpt-6-astra. Then I changed my default to gpt-6-luna. Resume says: \
        The model capability changed after this task started, so it can't be resumed.";
    let astra = crate::upstream::eigent::Scope::new("openai", "gpt-6-astra");
    let found = pasted(mail).on("openai", "gpt-6-luna").only();
    let fix = found.fixes.iter().find(|fix| fix.is_in_reply).unwrap();
    assert_eq!(fix.steps, [crate::tools::explain::fix::Step::SelectModel(astra)]);
}

#[test]
fn an_effort_in_model_parameters_loses_to_the_menu() {
    use crate::tools::explain::insight::{EffortLoss, Insight};
    let mail = r#"Model Parameters for gpt-6-luna are {"reasoning_effort": "high"}. Why is my setting ignored on Low?"#;
    assert_eq!(pasted(mail).only().insights, [Insight::EffortLost(EffortLoss::MenuWins)]);
}

#[test]
fn what_works_at_the_end_of_a_sentence_leaves_the_trouble_before_it() {
    for aside in [", High works.", " and High is fine.", ", everything else works fine."] {
        let text = format!("I get an error when I pick Max on gpt-6-sol{aside} Eigent 1.0.8, OpenAI.");
        let found = pasted(&text).only();
        assert_eq!(found.model().as_deref(), Some("gpt-6-sol"), "{text}");
        assert_eq!(found.effort().as_deref(), Some("max"), "{text}");
    }
}

#[test]
fn a_model_that_works_at_a_lower_effort_is_the_one_that_fails() {
    for text in [
        "gpt-6-sol works on high but xhigh is rejected. openai key",
        "gpt-6-sol was fine on high but I bumped thinking to extra high and now every task dies. openai key",
    ] {
        let found = pasted(text).only();
        assert_eq!(found.model().as_deref(), Some("gpt-6-sol"), "{text}");
        assert_eq!(found.effort().as_deref(), Some("xhigh"), "{text}");
    }
}
