//! Wordings beyond the conformance cases, and texts that only look like them.

use Cause::*;

use super::*;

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
    ("推理强度 max 无效，支持的值：low、high", "max", "low high", ""),
    ("`reasoning_effort`: expected one of `'low' | 'high'`, received `'max'`.", "max", "low high", ""),
    ("Thinking level MEDIUM is not supported for this model.", "medium", "", ""),
    ("This model does not support `reasoning_effort` value `medium`.", "medium", "", ""),
    ("reasoning_effort=xhigh is not supported for this model.", "xhigh", "", ""),
    ("Unexpected reasoning effort high. Supported types are xhigh (default), medium, and low.", "high", "xhigh medium low", ""),
    ("output_config.effort \"max\" is not supported by model Acme-1; supported values: [low medium]", "max", "low medium", "Acme-1"),
    ("400 [relay/gpt-9]: reasoning_effort 仅支持 low、high，不支持 max", "max", "low high", "relay/gpt-9"),
    ("I left gpt-4 last week. Now: reasoning_effort must be low or high (you sent max)", "max", "low high", ""),
    ("{message: 'Unrecognized reasoning_effort: max', param: 'validation_error'} sent {model: 'acme-3'}", "max", "", "acme-3"),
    ("model=acme-2 failed: This model does not support effort level 'max'. Supported levels: high, low.", "max", "high low", "acme-2"),
];

#[test]
fn refused_levels_are_read() {
    assert_none(LEVELS.iter().filter_map(|(text, effort, supported, model)| {
        let found = pasted(text).only();
        let listed = found.finding.supported.clone().unwrap_or_default().join(" ");
        let read = (
            found.cause,
            &*found.effort().unwrap_or_default(),
            &*listed,
            &*found.model().unwrap_or_default(),
        );
        (read != (UnsupportedEffort, effort, supported, model)).then(|| format!("{read:?} for {text}"))
    }));
}

#[test]
fn words_shared_with_verbosity_are_only_probable() {
    let text =
        "Unsupported value: 'low' is not supported with the 'm-1' model. Supported values are: 'medium'.";
    assert!(pasted(text).only().why().contains("probably"));
    assert!(!pasted(&format!("{text} param: reasoning.effort")).only().probable);
}

#[test]
fn a_whole_error_about_something_else_is_named_and_not_asked_for_again() {
    for (text, words) in [
        ("Error code: 400 - This model's maximum context length is 8192 tokens.", "context limit"),
        ("Error code: 401 - Incorrect API key provided", "API key"),
        ("Error code: 429 - You exceeded your current quota", "quota"),
        ("This model couldn’t accept the request.\n余额不足，请充值", "quota"),
        ("Error code: 400 - {'error': {'message': 'The picture is upside down.'}}", "another part"),
    ] {
        let found = pasted(text).only();
        assert!(
            found.cause == Unrecognized && found.why().contains(words) && found.missing().is_empty(),
            "{found:?}"
        );
    }
}

#[test]
fn a_key_in_place_of_a_name_is_not_kept() {
    let key = "sk-proj-FAKE0000000000000000000000000000000000";
    for text in [
        format!("unsupported thinking effort '{key}'"),
        format!("'max' is not supported with the '{key}' model"),
        format!("model_type={key} Unknown model platform: {key}"),
    ] {
        assert!(!format!("{:?}", pasted(&text).all()).contains("FAKE"));
    }
}

#[test]
fn eigents_own_code_outweighs_a_providers_wording() {
    let paste = r#"{"code": "unsupported_thinking_effort", "message": "Thinking level HIGH is not supported for this model."}"#;
    assert_eq!(pasted(paste).only().refused_by, Some(RejectedBy::Admission));
}

#[test]
fn a_reply_is_read_as_what_it_refuses() {
    let accepted = Some(vec!["low".to_owned(), "high".to_owned()]);
    for (status, message, expected) in [
        (
            400,
            "Invalid reasoning_effort: nonsense. Valid values are: low, high",
            Refusal::EffortValue { accepted },
        ),
        (400, "Unknown parameter: 'reasoning'.", Refusal::EffortField),
        (200, "Function tools with reasoning_effort are not supported", Refusal::ToolsOnTransport),
        (
            404,
            "This model is only supported in v1/responses and not in v1/chat/completions.",
            Refusal::Transport,
        ),
        (400, "Model not supported with Responses API.", Refusal::Transport),
        (404, "The model `m` does not exist", Refusal::Other(Some(OtherTopic::MissingModel))),
        (
            400,
            "Responses API is enabled only for api-version 2025-03-01-preview and later",
            Refusal::ApiVersion,
        ),
        (400, "Unsupported parameter: max_output_tokens", Refusal::OutputCap),
        (429, "Unknown parameter: 'reasoning'.", Refusal::Other(Some(OtherTopic::RateLimit))),
        (500, "", Refusal::Other(Some(OtherTopic::Server))),
    ] {
        assert_eq!(
            refusal(status, &serde_json::json!({"error": {"message": message}}).to_string()),
            expected,
            "{message}"
        );
    }
}
