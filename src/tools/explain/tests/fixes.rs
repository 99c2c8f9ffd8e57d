//! Tests of which fix Explain proposes for a case, and of what it asks for when the case lacks something.

use serde_json::{Value, json};

use super::support::{
    asked, catalog_with, file_item, luna_entry, parameters, parameters_after, pasted, reply_with_every_fix,
    sample_catalog, sample_item,
};
use crate::tools::explain::case_remark::CaseRemark;
use crate::tools::explain::detail::Detail;
use crate::tools::explain::detail::StrictRetry;
use crate::tools::explain::env_trouble::EnvTrouble;
use crate::tools::explain::facts::DigestSource;
use crate::tools::explain::fix::{CustomerStep, UpdateBenefit};
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::tools::explain::{CaseItem, Cause, Explanation, MissingInfo, OtherTopic, Symptom};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Capability, Effort, ModelChoice, Release, Rules, Scope, Transport, admit};
use crate::upstream::platforms;

const MAX_REJECTED: &str =
    "This model does not support effort level 'max'. Supported levels: high, low, medium.";
const EFFORT_FIELD_REJECTED: &str = "Unknown parameter: 'reasoning_effort'.";
const TOOLS_REJECTED: &str =
    "Function tools with reasoning_effort are not supported for gpt-6-luna in /v1/chat/completions.";
const GENERAL_NOTICE: &str = "This task couldn’t continue. Try again or contact support.";

/// The error with which Eigent 1.0.5, with its built-in catalog, rejects the effort max for this model.
fn eigents_error_for_max(platform: &str, model: &str) -> String {
    let rules = Rules::of(Release::V1_0_5);
    let choice = ModelChoice::new(platform, model);
    admit(Some(rules.built_in()), &choice, Some("max"), &rules)
        .unwrap_err()
        .message()
}

/// The effort that the entry in the reply sends when max is chosen.
fn sent_for_max(explanation: &Explanation) -> Option<Effort> {
    explanation.reply_fix().entry().unwrap().mapping.get(Effort::Max)
}

fn has_attachment(explanation: &Explanation) -> bool {
    explanation.attachment(|fix| fix.is_in_reply).is_some()
}

#[test]
fn a_rejected_effort_is_avoided_unless_their_own_entry_sends_it() {
    let no_model = pasted(MAX_REJECTED).only_explanation();
    assert_eq!(no_model.missing(), [MissingInfo::Platform, MissingInfo::Model, MissingInfo::Catalog]);

    let built_in_entry = pasted(MAX_REJECTED).on("azure", "gpt-6-luna").only_explanation();
    assert_eq!(built_in_entry.reply_fix().steps, [CustomerStep::ChooseEffort(Some(Effort::High))]);
    assert!(built_in_entry.reply_fix().is_simulated);
    assert!(built_in_entry.missing().is_empty());

    let catalog = catalog_with(&[luna_entry("azure", "east")]);
    let own_entry = pasted(MAX_REJECTED).on("azure", "east").with(catalog).only_explanation();
    assert_eq!(sent_for_max(&own_entry), Some(Effort::High));
}

#[test]
fn an_entry_that_lacks_an_effort_is_widened_only_for_a_model_known_to_take_it() {
    let catalog = file_item("t.json", include_str!("../../../../catalogs/team.json"));
    let case = asked(Symptom::Rejected, "azure", "team-astra-west").with(catalog);

    let unknown_base = case.only_explanation();
    assert_eq!(unknown_base.reply_fix().steps, [CustomerStep::ChooseEffort(Some(Effort::Xhigh))]);
    assert_eq!(unknown_base.missing(), [MissingInfo::Base]);

    let known_base = case.running("gpt-6-astra").only_explanation();
    assert_eq!(sent_for_max(&known_base), Some(Effort::Max));
    assert!(known_base.reply_fix().is_simulated);
}

#[test]
fn no_other_release_or_platform_is_assumed_to_make_an_answer_fit() {
    let case = asked(Symptom::Rejected, "azure", "acme-prod");
    let unknown_release = case.only_explanation();
    assert!(!unknown_release.is_cause_found());
    assert!(unknown_release.missing().contains(&MissingInfo::Version));
    assert!(case.under(Release::V1_0_5).only_explanation().is_cause_found());

    let unknown_platform = asked(Symptom::NoEffect, "", "claude-opus-5-5").only_explanation();
    assert!(!unknown_platform.is_cause_found());
    assert!(unknown_platform.missing().contains(&MissingInfo::Platform));
}

#[test]
fn a_fix_fits_the_platform() {
    for platform in ["grok", "groq", "gemini", "anthropic", "ollama"] {
        for case in [
            pasted(EFFORT_FIELD_REJECTED).on(platform, "m-1"),
            pasted(MAX_REJECTED).on(platform, "m-1"),
            asked(Symptom::NoEffect, platform, "m-1"),
        ] {
            let reply = reply_with_every_fix(&case.only_explanation());
            for foreign_word in ["Azure", "API Version", "Codex"] {
                assert!(!reply.contains(foreign_word), "{reply}");
            }
        }
    }

    let on_azure = pasted(EFFORT_FIELD_REJECTED).on("azure", "m-1");
    assert!(on_azure.only_explanation().reply_fix().text().contains("API Version"));
    let takes_no_effort = on_azure.running("gpt-4o").only_explanation();
    assert!(!reply_with_every_fix(&takes_no_effort).contains("API Version"));

    let on_gemini = pasted(TOOLS_REJECTED).on("gemini", "m-1").only_explanation();
    assert!(on_gemini.fixes.iter().all(|fix| fix.entry().is_none()));
}

#[test]
fn an_alias_is_registered_like_the_model_that_the_provider_echoes() {
    let log = format!("model_platform=azure model_type=team-east\n{TOOLS_REJECTED}");

    let attached = pasted(&log).only_explanation().attached_catalog();

    let entry = attached.get(&Scope::new("azure", "team-east")).unwrap();
    assert_eq!(entry.mapping.get(Effort::Max), Some(Effort::Max));
    assert_eq!(entry.tools_transport, Some(Transport::Responses));
    assert_eq!(attached.entries().len(), Rules::newest().built_in().entries().len() + 1);
}

#[test]
fn no_entry_is_sent_under_a_name_that_only_the_provider_gave() {
    let error = TOOLS_REJECTED.replace("gpt-6-luna", "gpt-5.4");
    let on_azure = pasted(&format!("On Azure: {error}")).only_explanation();
    assert!(!has_attachment(&on_azure));
    assert!(on_azure.missing().contains(&MissingInfo::Model));

    // On OpenAI there are no deployments, so the provider's name is Eigent's too.
    let error = TOOLS_REJECTED.replace("gpt-6-luna", "gpt-5.4-mini");
    let on_openai = pasted(&error).on("openai", "").only_explanation();
    assert_eq!(sent_for_max(&on_openai), Some(Effort::Xhigh));
}

#[test]
fn an_entry_under_nearly_the_right_names_is_copied() {
    let catalog = catalog_with(&[luna_entry("openai", "east_1")]);
    let explanation = asked(Symptom::NoEffect, "azure", "east-1").with(catalog).only_explanation();
    assert_eq!(explanation.reply_fix().entry().unwrap().scope, Scope::new("azure", "east-1"));
}

#[test]
fn an_entry_under_a_platforms_other_name_is_moved() {
    let catalog = catalog_with(&[luna_entry("grok", "g-1")]);

    let attached = asked(Symptom::NoEffect, "grok", "g-1")
        .with(catalog)
        .only_explanation()
        .attached_catalog();

    let entry_platforms: Vec<&str> = attached
        .entries()
        .iter()
        .filter(|entry| &*entry.model == "g-1")
        .map(|entry| &*entry.platform)
        .collect();
    assert_eq!(entry_platforms, [platforms::COMPATIBLE]);
}

#[test]
fn a_stock_rejection_is_not_blamed_on_another_catalog() {
    let legacy = pasted(&eigents_error_for_max("azure", "gpt-5")).only_explanation();
    let update = [CustomerStep::Update(UpdateBenefit::Admits(Some(Effort::High)))];
    assert_eq!(legacy.facts.release.value, Release::V1_0_5);
    assert_eq!(legacy.model().unwrap(), "gpt-5");
    assert!(legacy.fixes.iter().any(|fix| fix.steps == update));
    assert!(legacy.missing().is_empty());

    let unknown = pasted(&eigents_error_for_max("ollama", "q-1"))
        .on("ollama", "q-1")
        .only_explanation();
    assert_eq!(unknown.reply_fix().steps, [CustomerStep::ChooseEffort(None)]);
    assert_eq!(unknown.missing(), [MissingInfo::Base]);

    // Modelcap has only a placeholder for gpt-6-sol, so the real digest is one that it can't match.
    let digest = format!("modelcap_{}", "a".repeat(64));
    let error =
        format!("effort 'max' is not supported by capability '{digest}'; supported: low, medium, high");
    let placeholder = pasted(&error).on("openai", "gpt-6-sol").only_explanation();
    assert!(placeholder.missing().is_empty());
    assert!(placeholder.reply_fix().is_simulated);
}

#[test]
fn a_bare_digest_is_found_in_each_place() {
    let earlier = sample_catalog("base.json");
    let current = sample_catalog("bumped.json");
    let built_in = Rules::newest().built_in();
    let entry = &earlier.entries()[0];
    let override_file = file_item("override.json", &entry.to_value().to_string());
    let capability_of = |entry, revision| Capability::of_entry(entry, revision, Transport::Responses);

    for (capability, expected_place) in [
        (capability_of(entry, Some(&current.revision)), DigestSource::Catalog),
        (capability_of(entry, Some(&earlier.revision)), DigestSource::EarlierCatalog),
        (capability_of(&built_in.entries()[0], Some(&built_in.revision)), DigestSource::BuiltIn),
        (Capability { codex: true, ..capability_of(entry, None) }, DigestSource::Override),
    ] {
        let digest = capability.digest();
        let without_prefix = digest.strip_prefix("modelcap_").unwrap();
        let cut_short = &digest[..21];

        for text in [&digest, without_prefix, cut_short] {
            let explanation = pasted(text)
                .with(sample_item("bumped.json"))
                .with(sample_item("base.json"))
                .with(override_file.clone())
                .only_explanation();
            let digest_match = explanation.facts.digest_match.as_ref().unwrap();
            assert_eq!(digest_match.found_in, expected_place, "{text}");
            assert_eq!(explanation.remarks[0], CaseRemark::Digest(digest_match.clone()), "{text}");
        }
    }
}

#[test]
fn a_notice_alone_asks_for_the_log_and_the_catalog() {
    let notice_alone = pasted(GENERAL_NOTICE).only_explanation();
    assert!(notice_alone.missing().contains(&MissingInfo::Log));
    assert!(notice_alone.missing().contains(&MissingInfo::Catalog));

    let with_catalog = pasted(GENERAL_NOTICE).with(sample_item("base.json")).only_explanation();
    assert!(!with_catalog.missing().contains(&MissingInfo::Catalog));

    let on_windows = pasted(&format!(r"C:\Users\a\x {GENERAL_NOTICE}")).only_explanation();
    let reply = reply_with_every_fix(&on_windows);
    assert!(reply.contains("%APPDATA%"), "{reply}");
    assert!(!reply.contains('~'), "{reply}");
}

#[test]
fn a_notice_is_followed_through_the_case() {
    let notice = pasted(GENERAL_NOTICE);
    let report =
        "Modelcap doctor\nEigent version: 1.0.5\n\nerror [catalog-missing] The catalog does not exist.\n";
    let doctors_report = CaseItem::paste(report).unwrap().remove(0);
    let gemini_catalog = catalog_with(&[luna_entry("gemini", "g-1")]);

    for (case, cause) in [
        (notice.clone().with(sample_item("invalid-duplicate.json")), Cause::InvalidCatalog),
        (notice.clone().with(doctors_report), Cause::InvalidCatalog),
        (notice.clone().with(gemini_catalog).on("gemini", "g-1"), Cause::ClientRejected),
        (
            notice.clone().with(sample_item("bumped.json")).with(sample_item("base.json")),
            Cause::ResumeCapabilityChanged,
        ),
    ] {
        let explanation = case.only_explanation();
        assert_eq!(explanation.cause, cause);
        assert!(!explanation.missing().contains(&MissingInfo::Log), "{cause:?}");
    }
}

#[test]
fn a_catalog_that_eigent_does_not_read_needs_only_its_line() {
    let not_set = "OPENAI_API_KEY=x";
    let misspelt = "EIGENT_MODEL_CAPABILITIES_CATALOG=/m.json";
    let unclosed_quote = "EIGENT_MODEL_CAPABILITY_CATALOG=\"/m.json";
    for env_file in [not_set, misspelt, unclosed_quote] {
        let catalog = catalog_with(&[luna_entry("azure", "east")]);
        let case = pasted(env_file).with(catalog).on("azure", "east").showing(Symptom::NoEffect);

        let explanation = case.only_explanation();

        let [CustomerStep::Env(trouble)] = &explanation.reply_fix().steps[..] else { panic!("{env_file}") };
        assert!(!trouble.fails_every_model(), "{env_file}");
    }

    let ticket = "I added EIGENT_MODEL_CAPABILITY_CATALOG=~/m.json to .env, and now every task fails";
    let explanation = pasted(ticket).only_explanation();
    let fix = explanation.reply_fix();
    assert!(matches!(fix.steps[..], [CustomerStep::Env(EnvTrouble::BadPath { .. })]));
    assert_eq!(
        fix.written_steps()[0].snippet.as_deref(),
        Some("EIGENT_MODEL_CAPABILITY_CATALOG=${HOME}/m.json")
    );
}

/// Whether Explain says that Eigent would have retried without the `strict` flag after this error.
fn would_have_retried(error: &str) -> bool {
    pasted(error).only_explanation().diagnosis.detail == Detail::StrictFlag(StrictRetry::Yes)
}

#[test]
fn the_strict_error_says_whether_eigent_retried() {
    let phrase = "tools.3.custom.strict: Extra inputs are not permitted";
    assert!(would_have_retried(phrase));
    assert!(would_have_retried(&phrase.replace("inputs ", "inp\nuts ")));

    assert!(!would_have_retried(&format!("Error code: 500 - {phrase}")));
    assert!(!would_have_retried(&format!(r#"{{"message":"errors:\n{phrase}"}}"#)));
    assert!(!would_have_retried(&format!(r#"{{"message":"错误：{phrase}"}}"#)));
}

#[test]
fn an_effort_without_effect_is_fixed_in_model_parameters_where_no_entry_can_help() {
    let claude = asked(Symptom::NoEffect, "anthropic", "claude-opus-5-5").only_explanation();
    let fixed_box = parameters_after(claude.reply_fix(), Config::new());
    assert_eq!(Value::from(fixed_box), json!({"output_config": {"effort": "high"}}));
    assert!(claude.reply_fix().text().contains("menu does nothing"));
    assert!(!claude.catalog_can_fix());

    let mistral = asked(Symptom::NoEffect, "mistral", "m-1").only_explanation();
    assert!(!mistral.catalog_can_fix());
}

#[test]
fn an_effort_without_effect_gets_an_entry_where_one_can_help() {
    let known_model = asked(Symptom::NoEffect, "ollama", "gpt-oss:20b").only_explanation();
    assert_eq!(sent_for_max(&known_model), Some(Effort::High));

    let name_only_hints = asked(Symptom::NoEffect, "azure", "acme-gpt-6-luna").only_explanation();
    assert!(!has_attachment(&name_only_hints));
    assert!(name_only_hints.missing().contains(&MissingInfo::Base));

    let old_release = asked(Symptom::NoEffect, "azure", "a-1")
        .running("o3")
        .under(Release::BeforeCatalogs)
        .only_explanation();
    let steps = &old_release.reply_fix().steps[..];
    assert!(matches!(
        steps,
        [CustomerStep::Update(UpdateBenefit::ReadsCatalogs), _, CustomerStep::Catalog(_), _]
    ));

    let dropped_by_client = asked(Symptom::NoEffect, "aws-bedrock-converse", "c-1")
        .with(catalog_with(&[luna_entry("aws-bedrock-converse", "c-1")]))
        .only_explanation();
    assert_eq!(dropped_by_client.reply_fix().entry().unwrap().tools_transport, None);
}

#[test]
fn a_fix_corrects_all_that_would_fail_next() {
    let corrected_box = json!({"max_tokens": 9, "user": "u"});

    let chosen_box = parameters(&json!({"seed": 1, "max_completion_tokens": 9, "user": "u"}));
    let mut case = asked(Symptom::Fails, "azure", "east").running("gpt-6-luna");
    case.chosen.parameters = Some(chosen_box.clone());
    let explanation = case.only_explanation();
    assert_eq!(explanation.cause, Cause::ToolsNeedResponses);
    assert!(explanation.reply_fix().is_simulated);
    assert_eq!(Value::from(parameters_after(explanation.reply_fix(), chosen_box)), corrected_box);

    let pasted_box = json!({"seed": 1, "max_completion_tokens": 9, "top_k": 5, "user": "u"});
    let ticket = format!("Every task fails on openai/gpt-6-astra. Model Parameters: {pasted_box}");
    let explanation = pasted(&ticket).only_explanation();
    assert_eq!(
        Value::from(parameters_after(explanation.reply_fix(), parameters(&pasted_box))),
        corrected_box
    );
}

#[test]
fn removing_a_key_that_nobody_has_seen_is_not_simulated() {
    let error = "Unsupported parameter: 'temperature' is not supported with this model.";

    let box_unseen = pasted(error).on("openai", "o3").only_explanation();
    let removal =
        CustomerStep::Parameters { edits: vec![ParameterEdit::Remove("temperature".into())], whole: None };
    assert_eq!(box_unseen.reply_fix().steps, [removal]);
    assert!(!box_unseen.reply_fix().is_simulated);

    let ticket = format!("Model Parameters: {{\"user\": \"u\"}}\n{error}");
    let box_lacks_key = pasted(&ticket).on("openai", "o3").only_explanation();
    assert!(matches!(box_lacks_key.reply_fix().steps[..], [CustomerStep::Advice(_)]));
}

#[test]
fn a_key_keeps_its_name_if_the_new_one_would_fail_on_responses() {
    let error = "Error code: 400 - Unsupported parameter: 'max_tokens' is not supported with this model. \
                 Use 'max_completion_tokens' instead.";
    let explanation = pasted(error).on("openai", "gpt-5.5").only_explanation();
    let fix = explanation.reply_fix();
    assert_eq!(fix.entry().unwrap().tools_transport, Some(Transport::Responses));
    let theirs = parameters(&json!({"max_tokens": 4000}));
    assert_eq!(parameters_after(fix, theirs.clone()), theirs);
}

#[test]
fn a_wrong_key_comes_before_an_error_in_the_quoted_history() {
    let mail = "Now we get:\n\
                openai.AuthenticationError: Error code: 401 - Incorrect API key provided\n\n\
                On Monday, Dana wrote:\n\
                > openai.BadRequestError: Error code: 400 - Unsupported parameter: 'temperature'";
    let explanations = pasted(mail).explanations();
    assert_eq!(explanations[0].diagnosis.detail, Detail::About(OtherTopic::Key));
}
