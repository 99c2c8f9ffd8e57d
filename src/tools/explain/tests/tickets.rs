//! Tests of whole tickets as customers write them, with their own words, quoted mails and pasted errors.

use super::support::{assert_no_faults, case_of, catalog_text, file_item, luna_entry, pasted, sample_text};
use super::vectors::all_vectors;
use crate::base::report::Markup;
use crate::tools::explain::diagnosis::RejectedBy;
use crate::tools::explain::fix::CustomerStep;
use crate::tools::explain::observation::{EffortLoss, SetupObservation};
use crate::tools::explain::{Case, CatalogUse, Cause, Symptom};
use crate::upstream::eigent::{Effort, Release, Scope};

const RATE_LIMIT_ERROR: &str = "Error code: 429 - Rate limit reached for requests";
const SAMPLING_ERROR: &str =
    "Error code: 400 - Unsupported parameter: 'temperature' is not supported with this model.";

/// The words that a reply must have, and those that it must not have.
struct ReplyWords {
    has: &'static [&'static str],
    lacks: &'static [&'static str],
}

impl ReplyWords {
    /// Checks the reply to the case's first explanation. An `Err` describes what is wrong.
    fn check(&self, case: &Case) -> Result<(), String> {
        let reply = case.explanations()[0].reply(Markup::Text);
        if let Some(word) = self.has.iter().find(|word| !reply.contains(*word)) {
            return Err(format!("no {word} in\n{reply}"));
        }
        if let Some(word) = self.lacks.iter().find(|word| reply.contains(*word)) {
            return Err(format!("{word} in\n{reply}"));
        }
        Ok(())
    }
}

/// Checks the replies to consecutive sample errors in `tests/conformance`, one for each of `expected`. The
/// first sample is the one whose text has `first_sample_words`.
#[track_caller]
fn assert_replies_to_samples(first_sample_words: &str, expected: &[ReplyWords]) {
    let samples = all_vectors();
    let first = samples
        .iter()
        .position(|sample| sample.text.contains(first_sample_words))
        .unwrap();

    let mut faults = Vec::new();
    for (sample, words) in samples[first..].iter().zip(expected) {
        if let Err(fault) = words.check(&pasted(&sample.text)) {
            faults.push(fault);
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn the_samples_in_errors_missed_get_their_advice() {
    let expected = [
        ReplyWords { has: &["team-north"], lacks: &["thismodel"] },
        ReplyWords { has: &[], lacks: &["to high"] },
        ReplyWords { has: &["allowed_openai_params", "drop_params"], lacks: &[] },
        ReplyWords { has: &["max_tokens", "stream"], lacks: &[] },
        ReplyWords { has: &["strict"], lacks: &[] },
        ReplyWords { has: &["provider"], lacks: &["address"] },
        ReplyWords { has: &["default_transport"], lacks: &[] },
        ReplyWords { has: &["\"type\": \"enabled\""], lacks: &[] },
        ReplyWords { has: &["another provider"], lacks: &["newer"] },
        ReplyWords { has: &["address"], lacks: &["word for word"] },
    ];
    assert_replies_to_samples("team-north", &expected);
}

#[test]
fn the_samples_in_errors_missed_2_get_their_advice() {
    let expected = [
        ReplyWords { has: &["tools_transport"], lacks: &[] },
        ReplyWords { has: &["\"store\": false"], lacks: &[] },
        ReplyWords { has: &["\"store\": false"], lacks: &[] },
        ReplyWords { has: &["output_config"], lacks: &["reasoning_effort"] },
        ReplyWords { has: &["another name"], lacks: &["API Version"] },
        ReplyWords { has: &[], lacks: &["key"] },
        ReplyWords { has: &["adaptive"], lacks: &[] },
        ReplyWords { has: &["only one"], lacks: &["enabled"] },
        ReplyWords { has: &["which model it runs"], lacks: &[] },
        ReplyWords { has: &["Update Eigent", "1.0.2"], lacks: &[] },
    ];
    assert_replies_to_samples("My guess", &expected);
}

/// The cause of each of the case's explanations, in order.
fn causes(case: &Case) -> Vec<Cause> {
    case.explanations().iter().map(|explanation| explanation.cause).collect()
}

#[test]
fn a_customers_own_words_are_never_a_providers_error() {
    for text in [
        "Max effort is rejected on gpt-6-sol",
        "effort max is not supported on gpt-6-sol?",
        "this model doesn't support max effort (gpt-6-sol)",
        "I set reasoning_effort to max on gpt-6-sol and it is rejected",
    ] {
        let explanation = pasted(text).only_explanation();
        assert_eq!(explanation.cause, Cause::UnsupportedEffort, "{text}");
        assert_eq!(explanation.rejected_by, Some(RejectedBy::Admission), "{text}");
        assert_eq!(explanation.reply_fix().steps, [CustomerStep::ChooseEffort(Some(Effort::High))], "{text}");
    }

    for text in [
        "I think the temperature parameter is not supported",
        "Last month's 429 rate limit issue is resolved.",
        "We hit our rate limit for invoices",
    ] {
        assert!(!pasted(text).only_explanation().is_cause_found(), "{text}");
    }
}

#[test]
fn a_quoted_error_counts_only_where_the_newest_message_has_nothing_better() {
    for (newest_message, first_cause) in [
        ("See below, every task still fails.", Cause::SamplingRejected),
        ("That's fixed. Now Max is rejected on gpt-6-sol.", Cause::UnsupportedEffort),
        ("That's fixed, but I can't resume the task.", Cause::DetailsHidden),
    ] {
        let thread = format!("{newest_message}\n\nOn Monday, Ann wrote:\n> {SAMPLING_ERROR}");
        assert_eq!(causes(&pasted(&thread))[0], first_cause, "{newest_message}");
    }
}

#[test]
fn the_newest_error_leads_unless_it_cannot_be_what_they_complain_of() {
    let log =
        format!("2026-12-08 09:00:01 ERROR {SAMPLING_ERROR}\n2026-12-29 08:12:44 ERROR {RATE_LIMIT_ERROR}");
    // A rate limit is another topic, so it has the cause `Unrecognized`.
    assert_eq!(causes(&pasted(&log)), [Cause::Unrecognized, Cause::SamplingRejected]);

    let with_complaint = pasted(&log).showing(Symptom::NoEffect);
    assert_eq!(causes(&with_complaint), [Cause::NoEffect, Cause::Unrecognized, Cause::SamplingRejected]);
}

#[test]
fn a_catalog_inside_a_message_is_their_catalog() {
    let catalog = catalog_text("r", &[luna_entry("openai", "east")]);
    let mail = format!("Effort makes no difference on azure/east. Here is my file:\n{catalog}\nThanks!");

    let explanation = pasted(&mail).only_explanation();

    assert_eq!(explanation.cause, Cause::NoEffect);
    assert_eq!(explanation.setup.catalog_use, CatalogUse::Theirs);
}

#[test]
fn a_key_in_a_ticket_is_named_and_not_repeated() {
    let key = format!("sk-proj-{}", "FAKE1234abcd".repeat(4));
    let case = pasted(&format!("My key is {key} and I get\n{SAMPLING_ERROR}"));

    let words = ReplyWords { has: &["replace your key"], lacks: &["FAKE"] };
    words.check(&case).unwrap();
}

#[test]
fn an_error_behind_broken_syntax_is_named_at_once() {
    let with_trailing_comma = sample_text("invalid-duplicate.json").replacen("]", ",]", 1);
    let case = case_of([file_item("m.json", &with_trailing_comma)]);

    let words = ReplyWords { has: &["trailing comma", "more than one entry. Keep one"], lacks: &["attach"] };
    words.check(&case).unwrap();
}

#[test]
fn a_trouble_that_is_over_stays_in_the_history() {
    let quoted = "On Monday, Ann wrote:\n> Error code: 401 - Incorrect API key provided";
    let case = pasted(&format!("The key is sorted. Something else is odd now.\n\n{quoted}"));
    assert!(case.explanations()[0].is_off_topic());

    let with_complaint = case.on("openai", "gpt-5.5").showing(Symptom::Fails);
    assert_eq!(causes(&with_complaint)[0], Cause::ToolsNeedResponses);
}

#[test]
fn whoever_forwards_a_complaint_may_give_its_facts() {
    let mail = "They have v1.0.4, and tutor-1 is an Azure deployment of gpt-5.2.\n\n\
        -----Original Message-----\nFrom: A\n\nThe effort makes no difference.";

    let facts = pasted(mail).only_explanation().facts;

    assert_eq!(facts.release.value, Release::BeforeCatalogs);
    assert_eq!(facts.base.unwrap().value, "gpt-5.2");
}

#[test]
fn a_command_that_they_ran_is_no_error() {
    let mail = "I start it with\n\n  vllm serve m --enable-auto-tool-choice\n\nand every task fails";
    assert!(!pasted(mail).only_explanation().is_cause_found());
}

#[test]
fn a_base_is_read_wherever_the_deployment_is_named() {
    let mail = "Max is rejected on our deployment deep-1. We don't see why. \
        deep-1 is an Azure deployment of gpt-6-astra.";
    let facts = pasted(mail).only_explanation().facts;
    assert_eq!(facts.base.unwrap().value, "gpt-6-astra");
}

#[test]
fn a_model_that_is_introduced_outweighs_one_that_is_only_mentioned() {
    // "Ollama, model qwen3.8:27b. He duplicated the block of gpt-6-luna."
    let mail = "Ollama, modelo qwen3.8:27b. Ele duplicou o bloco do gpt-6-luna.";
    let facts = pasted(mail).only_explanation().facts;
    assert_eq!(facts.model.unwrap().value, "qwen3.8:27b");
}

#[test]
fn a_setup_that_fails_every_task_does_not_explain_why_only_some_fail() {
    let mail = "Tasks that post to our chat fail at the last step. All other tasks finish fine.";
    let case = pasted(mail).on("openai", "gpt-5.5").showing(Symptom::Fails);
    assert!(!case.only_explanation().is_cause_found());
}

#[test]
fn a_switch_of_models_explains_the_notice_of_a_changed_capability() {
    let mail = "I started it on gpt-6-astra. Then I changed my default to gpt-6-luna. Resume says: \
        The model capability changed after this task started, so it can't be resumed.";

    let explanation = pasted(mail).on("openai", "gpt-6-luna").only_explanation();

    assert_eq!(
        explanation.reply_fix().steps,
        [CustomerStep::SelectModel(Scope::new("openai", "gpt-6-astra"))]
    );
}

#[test]
fn an_effort_in_model_parameters_loses_to_the_menu() {
    let mail = "Model Parameters for gpt-6-luna are {\"reasoning_effort\": \"high\"}. \
        Why is my setting ignored on Low?";
    let explanation = pasted(mail).only_explanation();
    assert_eq!(explanation.observations, [SetupObservation::EffortLost(EffortLoss::MenuWins)]);
}

#[test]
fn what_works_at_the_end_of_a_sentence_leaves_the_trouble_before_it() {
    for what_works in [", High works.", " and High is fine.", ", everything else works fine."] {
        let text = format!("I get an error when I pick Max on gpt-6-sol{what_works} Eigent 1.0.8, OpenAI.");
        let explanation = pasted(&text).only_explanation();
        assert_eq!(explanation.model().as_deref(), Some("gpt-6-sol"), "{text}");
        assert_eq!(explanation.rejected_effort().as_deref(), Some("max"), "{text}");
    }
}

#[test]
fn a_model_that_works_at_a_lower_effort_is_the_one_that_fails() {
    for text in [
        "gpt-6-sol works on high but xhigh is rejected. openai key",
        "gpt-6-sol was fine on high but I bumped thinking to extra high and now every task dies. openai key",
    ] {
        let explanation = pasted(text).only_explanation();
        assert_eq!(explanation.model().as_deref(), Some("gpt-6-sol"), "{text}");
        assert_eq!(explanation.rejected_effort().as_deref(), Some("xhigh"), "{text}");
    }
}
