//! Wordings beyond the conformance cases, and texts that only look like them.

use super::*;
use Cause::*;

/// Each text with its refused value, its list and its model.
#[rustfmt::skip]
const LEVELS: &[(&str, &str, &str, &str)] = &[
    ("Unsupported value: 'minimal' is not supported with the 'gpt-5.1' model. Supported values are: 'none' and 'low'. param: '***.effort'", "minimal", "none low", "gpt-5.1"),
    ("Invalid value: 'turbo'. Supported values are: 'minimal', 'low', and 'high'.", "turbo", "minimal low high", ""),
    ("output_config.effort: Input should be 'low', 'medium', 'high' or 'max'", "", "low medium high max", ""),
    ("reasoning_effort\n  Input should be 'low' or 'high' [type=literal_error, input_value='xhigh', input_type=str]", "xhigh", "low high", ""),
    ("`reasoning_effort` must be one of `none` or `default`", "", "none default", ""),
    ("reasoning.effort: Invalid option: expected one of \"xhigh\"|\"high\"|\"low\"", "", "xhigh high low", ""),
    ("reasoning_effort: unknown variant `max`, expected one of `low`, `high`", "max", "low high", ""),
    ("Invalid reasoning_effort: xhigh. Valid values are: high, low, none", "xhigh", "high low none", ""),
    ("Thinking level MEDIUM is not supported for this model.", "medium", "", ""),
    ("This model does not support `reasoning_effort` value `medium`.", "medium", "", ""),
    ("reasoning_effort=xhigh is not supported for this model.", "xhigh", "", ""),
    ("Unexpected reasoning effort high. Supported types are xhigh (default), medium, and low.", "high", "xhigh medium low", ""),
    ("output_config.effort \"max\" is not supported by model Acme-1; supported values: [low medium]", "max", "low medium", "Acme-1"),
    ("model=acme-2 failed: This model does not support effort level 'max'. Supported levels: high, low.", "max", "high low", "acme-2"),
];

#[rustfmt::skip]
const CAUSES: &[(Cause, &[&str])] = &[
    (UnsupportedEffort, &["model_effort_unsupported", "422 unsupported_thinking_effort"]),
    (EffortParameterRejected, &[
        "This model does not support the effort parameter.",
        "Unsupported parameter: 'reasoning.effort' is not supported with this model.",
        "Unknown parameter: 'reasoning'.",
        "Unrecognized request arguments supplied: store, reasoning_effort",
        "Model grok-4 does not support parameter reasoningEffort.",
        "`reasoning_effort` is not supported with this model",
        "property 'reasoning_effort' is unsupported",
        "output_config.effort: Extra inputs are not permitted",
        "litellm.UnsupportedParamsError: ollama does not support parameters: ['reasoning_effort'], for model=q3.",
        "Invalid JSON payload received. Unknown name \"reasoning_effort\": Cannot find field.",
        "Thinking level is not supported for this model.",
        "Malformed input request: #: extraneous key [reasoning_effort] is not permitted",
    ]),
    (SamplingRejected, &[
        "Unsupported parameter: 'top_p' is not supported with this model.",
        "`temperature` may only be set to 1 when thinking is enabled.",
        "`top_k` must be unset when thinking is enabled.",
        "gpt-5 models (including gpt-5-codex) don't support temperature=0.2. Only temperature=1 is supported.",
        "Argument not supported on this model: presencePenalty",
        "invalid temperature: only 1 is allowed for this model",
    ]),
    (BudgetTokensRejected, &["thinking.adaptive.budget_tokens: Extra inputs are not permitted"]),
    (AdaptiveThinkingRejected, &["\"thinking.type.adaptive\" is not supported for this model."]),
    (ForcedToolChoiceRejected, &[
        "tool_choice: type \"tool\" and \"any\" are not supported for this model.",
        "tool_choice 'required' is incompatible with thinking enabled",
        "This model doesn't support the toolConfig.toolChoice.any field.",
    ]),
    (StrictToolsRejected, &[
        "tools.0.strict: Extra inputs are not permitted",
        "Anthropic endpoint rejected tool-level strict; continuing without strict tool constraints",
    ]),
    (OutputCapParameter, &["Unrecognized request argument supplied: max_completion_tokens"]),
    (EffortForUnknownModel, &["unknown_model: thinking effort capabilities are not registered"]),
    (InvalidEffortName, &["unsupported thinking effort ''", "unsupported thinking effort 'extra-high'"]),
    (RequestConfigRejected, &[
        "extra_body must be an object",
        "extra_body cannot override the selected model",
        "reasoning must be an object",
        "extra_body reasoning must be an object",
        "Responses reasoning options require api_mode=responses",
        "effort_not_admitted: explicit provider effort conflicts with the admitted provider default",
        "admitted_model_transport_mismatch",
        "unsupported_effort_parameter",
        "invalid_provider_effort",
        "UnsupportedThinkingEffortError: unsupported_provider_effort",
    ]),
    (Unrecognized, &[
        "",
        "Unsupported value: 'text.verbosity' does not support 'low' with this model. Supported values are: 'medium'.",
        "{param: 'verbosity', message: \"Invalid value: 'max'. Supported values are: 'low' and 'high'.\"}",
        "400 Invalid value: 'low'. Supported values are: 'high'. at x { message: \"Invalid value: 'low'. Supported values are: 'high'.\", param: 'verbosity' }",
        "{message: \"Invalid value: 'max'. Supported values are: 'low' and 'high'.\", param: 'quality'}",
        "Invalid value: 'medium'. Supported values are: 'low', 'auto', and 'high'.",
        "Invalid value: 'none'. Supported values are: 'function'.",
        "Unsupported parameter: 'reasoning.summary' is not supported with this model.",
        "Unknown parameter: 'reasoning_content'.",
        "messages.1.reasoning: Extra inputs are not permitted",
        "reasoning_effort: Input should be a valid string",
        "temperature: Input should be a valid number",
        "max_tokens: Input should be greater than or equal to 1",
        "sent reasoning_effort=high, max_tokens=10: 429 Too Many Requests",
        "This model isn't mapped yet. model=acme-1",
        "missing field `supported_reasoning_levels`",
        "Unexpected UTF-8 BOM (decode using utf-8-sig)",
    ]),
];

#[test]
fn refused_levels_are_read() {
    for (text, effort, supported, model) in LEVELS {
        let found = explain(text, &Context::default());
        assert_sound(&found);
        let listed = found.supported.unwrap_or_default().join(" ");
        let read = (found.cause, found.effort.unwrap_or_default(), listed, found.model.unwrap_or_default());
        assert_eq!(
            read,
            (UnsupportedEffort, effort.to_string(), supported.to_string(), model.to_string()),
            "{text}"
        );
    }
}

#[test]
fn other_wordings_get_their_cause() {
    for (cause, texts) in CAUSES {
        for text in *texts {
            let causes: Vec<_> = read(text).unwrap().iter().map(|finding| finding.cause).collect();
            assert_eq!(causes, [*cause], "{text}");
            assert_sound(&explain(text, &Context::default()));
        }
    }
}

#[test]
fn words_shared_with_verbosity_are_only_probable() {
    let text =
        "Unsupported value: 'low' is not supported with the 'm-1' model. Supported values are: 'medium'.";
    assert!(explain(text, &Context::default()).why.contains("probably"));
    assert!(!explain(&format!("{text} param: reasoning.effort"), &Context::default()).probable);
}

#[test]
fn a_key_in_place_of_a_name_is_not_kept() {
    let key = "sk-proj-FAKE0000000000000000000000000000000000";
    for text in [
        format!("unsupported thinking effort '{key}'"),
        format!("'max' is not supported with the '{key}' model"),
    ] {
        assert!(!format!("{:?}", read(&text)).contains("FAKE"));
    }
}

#[test]
fn eigents_own_code_outweighs_a_providers_wording() {
    let paste = r#"{"code": "unsupported_thinking_effort", "message": "Thinking level HIGH is not supported for this model."}"#;
    assert_eq!(
        crate::explain::read(paste).unwrap()[0].refuser,
        Some(crate::explain::finding::Refuser::Admission)
    );
}
