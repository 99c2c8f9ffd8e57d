//! Tests of error wordings that the conformance samples lack, and of texts that only look like such errors.

use serde_json::json;

use super::support::{assert_no_faults, pasted};
use crate::tools::explain::detail::Detail;
use crate::tools::explain::diagnosis::RejectedBy;
use crate::tools::explain::{Cause, EndpointRejection, OtherTopic, read_endpoint_rejection};

/// One way to word the rejection of an effort, and what must be read from it.
struct Phrasing {
    text: &'static str,
    /// The effort that is rejected.
    effort: Option<&'static str>,
    /// The efforts that the text lists as accepted.
    supported: &'static [&'static str],
    model: Option<&'static str>,
}

const EFFORT_REJECTIONS: &[Phrasing] = &[
    Phrasing {
        text: "Unsupported value: 'minimal' is not supported with the 'gpt-5.1' model. Supported \
               values are: 'none' and 'low'. param: '***.effort'",
        effort: Some("minimal"),
        supported: &["none", "low"],
        model: Some("gpt-5.1"),
    },
    Phrasing {
        text: "Invalid value: 'turbo'. Supported values are: 'minimal', 'low', and 'high'.",
        effort: Some("turbo"),
        supported: &["minimal", "low", "high"],
        model: None,
    },
    Phrasing {
        text: "output_config.effort: Input should be 'low', 'medium', 'high' or 'max'",
        effort: None,
        supported: &["low", "medium", "high", "max"],
        model: None,
    },
    Phrasing {
        text: "reasoning_effort\n  Input should be 'low' or 'high' [type=literal_error, \
               input_value='xhigh', input_type=str]",
        effort: Some("xhigh"),
        supported: &["low", "high"],
        model: None,
    },
    Phrasing {
        text: "`reasoning_effort` must be one of `none` or `default`",
        effort: None,
        supported: &["none", "default"],
        model: None,
    },
    Phrasing {
        text: "reasoning.effort: Invalid option: expected one of \"xhigh\"|\"high\"|\"low\"",
        effort: None,
        supported: &["xhigh", "high", "low"],
        model: None,
    },
    Phrasing {
        text: "reasoning_effort: unknown variant `max`, expected one of `low`, `high`",
        effort: Some("max"),
        supported: &["low", "high"],
        model: None,
    },
    Phrasing {
        text: "Invalid reasoning_effort: xhigh. Valid values are: high, low, none",
        effort: Some("xhigh"),
        supported: &["high", "low", "none"],
        model: None,
    },
    Phrasing {
        text: "推理强度 max 无效，支持的值：low、high",
        effort: Some("max"),
        supported: &["low", "high"],
        model: None,
    },
    Phrasing {
        text: "`reasoning_effort`: expected one of `'low' | 'high'`, received `'max'`.",
        effort: Some("max"),
        supported: &["low", "high"],
        model: None,
    },
    Phrasing {
        text: "Thinking level MEDIUM is not supported for this model.",
        effort: Some("medium"),
        supported: &[],
        model: None,
    },
    Phrasing {
        text: "This model does not support `reasoning_effort` value `medium`.",
        effort: Some("medium"),
        supported: &[],
        model: None,
    },
    Phrasing {
        text: "reasoning_effort=xhigh is not supported for this model.",
        effort: Some("xhigh"),
        supported: &[],
        model: None,
    },
    Phrasing {
        text: "Unexpected reasoning effort high. Supported types are xhigh (default), medium, and low.",
        effort: Some("high"),
        supported: &["xhigh", "medium", "low"],
        model: None,
    },
    Phrasing {
        text: "output_config.effort \"max\" is not supported by model Acme-1; supported values: [low \
               medium]",
        effort: Some("max"),
        supported: &["low", "medium"],
        model: Some("Acme-1"),
    },
    Phrasing {
        text: "400 [relay/gpt-9]: reasoning_effort 仅支持 low、high，不支持 max",
        effort: Some("max"),
        supported: &["low", "high"],
        model: Some("relay/gpt-9"),
    },
    Phrasing {
        text: "I left gpt-4 last week. Now: reasoning_effort must be low or high (you sent max)",
        effort: Some("max"),
        supported: &["low", "high"],
        model: None,
    },
    Phrasing {
        text: "{message: 'Unrecognized reasoning_effort: max', param: 'validation_error'} sent {model: \
               'acme-3'}",
        effort: Some("max"),
        supported: &[],
        model: Some("acme-3"),
    },
    Phrasing {
        text: "model=acme-2 failed: This model does not support effort level 'max'. Supported levels: \
               high, low.",
        effort: Some("max"),
        supported: &["high", "low"],
        model: Some("acme-2"),
    },
];

#[test]
fn rejected_efforts_are_read() {
    let mut faults = Vec::new();
    for phrasing in EFFORT_REJECTIONS {
        let explanation = pasted(phrasing.text).only_explanation();
        let diagnosis = &explanation.diagnosis;
        let model = explanation.model();

        let is_right = explanation.cause == Cause::UnsupportedEffort
            && explanation.rejected_effort().as_deref() == phrasing.effort
            && diagnosis.supported.as_deref().unwrap_or_default() == phrasing.supported
            && model.as_deref() == phrasing.model;
        if !is_right {
            faults.push(format!("{diagnosis:?} on {model:?} for {}", phrasing.text));
        }
    }
    assert_no_faults(&faults);
}

#[test]
fn words_shared_with_verbosity_are_only_probable() {
    let text =
        "Unsupported value: 'low' is not supported with the 'm-1' model. Supported values are: 'medium'.";
    assert!(pasted(text).only_explanation().probable);

    let with_field = format!("{text} param: reasoning.effort");
    assert!(!pasted(&with_field).only_explanation().probable);
}

#[test]
fn a_whole_error_about_something_else_is_named_and_not_asked_for_again() {
    for (text, topic) in [
        ("Error code: 400 - This model's maximum context length is 8192 tokens.", OtherTopic::ContextLimit),
        ("Error code: 401 - Incorrect API key provided", OtherTopic::Key),
        ("Error code: 429 - You exceeded your current quota", OtherTopic::Quota),
        ("This model couldn’t accept the request.\n余额不足，请充值", OtherTopic::Quota),
        ("Error code: 400 - {'error': {'message': 'The picture is upside down.'}}", OtherTopic::Request),
    ] {
        let explanation = pasted(text).only_explanation();
        assert_eq!(explanation.cause, Cause::Unrecognized, "{text}");
        assert_eq!(explanation.diagnosis.detail, Detail::About(topic), "{text}");
        assert!(explanation.missing().is_empty(), "{text}");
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
        let everything_kept = format!("{:?}", pasted(&text).explanations());
        assert!(!everything_kept.contains("FAKE"));
    }
}

#[test]
fn eigents_own_code_outweighs_a_providers_wording() {
    let paste = concat!(
        r#"{"code": "unsupported_thinking_effort", "#,
        r#""message": "Thinking level HIGH is not supported for this model."}"#,
    );
    assert_eq!(pasted(paste).only_explanation().rejected_by, Some(RejectedBy::Admission));
}

#[test]
fn an_endpoints_reply_is_read_as_what_it_rejects() {
    let accepted = Some(vec!["low".to_owned(), "high".to_owned()]);
    for (status, message, expected) in [
        (
            400,
            "Invalid reasoning_effort: nonsense. Valid values are: low, high",
            EndpointRejection::EffortValue { accepted },
        ),
        (400, "Unknown parameter: 'reasoning'.", EndpointRejection::EffortField),
        (200, "Function tools with reasoning_effort are not supported", EndpointRejection::ToolsOnTransport),
        (
            404,
            "This model is only supported in v1/responses and not in v1/chat/completions.",
            EndpointRejection::Transport,
        ),
        (400, "Model not supported with Responses API.", EndpointRejection::Transport),
        (404, "The model `m` does not exist", EndpointRejection::Other(Some(OtherTopic::MissingModel))),
        (
            400,
            "Responses API is enabled only for api-version 2025-03-01-preview and later",
            EndpointRejection::ApiVersion,
        ),
        (400, "Unsupported parameter: max_output_tokens", EndpointRejection::OutputCap),
        (429, "Unknown parameter: 'reasoning'.", EndpointRejection::Other(Some(OtherTopic::RateLimit))),
        (500, "", EndpointRejection::Other(Some(OtherTopic::Server))),
    ] {
        let body = json!({"error": {"message": message}}).to_string();
        assert_eq!(read_endpoint_rejection(status, &body), expected, "{message}");
    }
}
