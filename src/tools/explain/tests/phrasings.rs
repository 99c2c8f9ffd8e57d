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
    ("HTTP 400 no luck with reasoning_effort max, have low high", "max", "low high", ""),
    ("{message: 'Unrecognized reasoning_effort: max', param: 'validation_error'} sent {model: 'acme-3'}", "max", "", "acme-3"),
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
        "acme does not support parameters: {'thinking': {'type': 'enabled', 'budget_tokens': 2000}}",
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

/// Made-up wordings that no template has.
#[rustfmt::skip]
const UNKNOWN: &[(Cause, &[&str])] = &[
    (UnsupportedEffort, &[
        "The parameter `reasoning_effort` specified in the request is not valid: invalid value `xhigh`.",
        "Reasoning effort has to be one of ['low', 'high'], got 'max'",
        "invalid think value: \"max\" (must be \"high\", \"medium\", \"low\", true, or false)",
        "reasoning_effort 参数值非法，可选值为：none、low、high",
        "该模型始终思考，不支持关闭思考；请使用 low、high 或 max。",
        "不支持的推理强度：xhigh",
        r#"{"code":"invalid_value","path":["reasoning","effort"],"message":"Invalid option: expected one of \"low\"|\"high\""}"#,
        "reasoning_effort 参数错误，支持 low, medium, high",
        "reasoning effort 'none' was rejected upstream",
        "effort xhigh is not available on this deployment",
    ]),
    (EffortParameterRejected, &[
        "400 Unsupported parameter: reasoning.enabled",
        "Unrecognized key(s) in object: 'reasoning_effort'",
        "Additional properties are not allowed ('reasoning_effort' was unexpected)",
        "{'loc': ('body', 'reasoning_effort'), 'msg': 'extra fields not permitted', 'input': 'high'}",
        "acme doesn't support `reasoning.effort` (its entry lacks `supports_reasoning`). To drop unsupported params set a flag",
        "当前模型不支持 reasoning_effort 参数",
        "Unknown parameter: 'thinking'.",
        "400 Refused because thinking is not configurable here",
        "reasoning_effort is not a valid parameter here",
        "该模型没有 reasoning_effort 参数",
        "{'loc': ['body', 'thinking'], 'msg': 'Extra inputs are not permitted', 'input': {'type': 'enabled'}}",
        "reasoning_effort is only supported for reasoning models",
    ]),
    (ToolsNeedResponses, &["Tool calling cannot be combined with reasoning on Chat Completions and is not supported there. Switch to the Responses API."]),
    (ModelNeedsResponses, &["The model acme-7 is available only through the Responses API", "That is not a chat model, so it is not supported in the chat/completions endpoint", "该模型仅支持 /v1/responses 接口"]),
    (AzureApiVersionTooOld, &["This model requires api-version 2025-04-01-preview or later", "API version not supported"]),
    (SamplingRejected, &["The temperature setting cannot be used on this deployment.", "该模型不支持设置 temperature 参数", "top_k must be between 1 and 40", "ERROR agent: temperature must be between 0 and 1", "temperature 必须在 0 到 1 之间"]),
    (BudgetTokensRejected, &["thinking.type must be 'adaptive' or 'disabled'", "thinking_budget is not accepted by this model", "This model accepts only adaptive thinking"]),
    (AdaptiveThinkingRejected, &["thinking.type must be enabled or disabled", "thinking.type: Invalid option. Expected 'disabled' | 'enabled', got: 'adaptive'", "400 Bad thinking type, only enabled or disabled is allowed", "thinking.type: unknown variant `adaptive`, expected `enabled` or `disabled`"]),
    (ThinkingBudgetOutOfRange, &[
        "thinking.enabled.budget_tokens: Input should be greater than or equal to 1024",
        "max_completion_tokens [8192] must be greater than thinking_budget [32768]",
        "思考预算不能超过 81920",
        "budget_tokens must be < max_tokens",
        "max_tokens must be at least 2000 in thinking mode",
    ]),
    (ThinkingCannotBeDisabled, &[
        "Budget 0 is invalid. This model only works in thinking mode.",
        "The value of the enable_thinking parameter is restricted to True.",
        "\"thinking.type.disabled\" is not supported for this model.",
        "该模型不支持关闭思考",
        "此模型仅支持思考模式",
        "{loc: ['thinking', 'type'], msg: \"Input should be 'enabled'\", input: 'disabled'}",
        "enable_thinking 不能为 false",
        "Reasoning is required for this model",
    ]),
    (ThinkingNeedsStreaming, &["parameter.enable_thinking only support stream call", "思考模式仅支持流式调用"]),
    (ConflictingReasoningSettings, &[
        "Only one of \"reasoning.effort\" and \"reasoning.max_tokens\" can be specified",
        "thinking_budget and thinking_level are not supported together",
        "thinking options type cannot be disabled when reasoning_effort is set",
        "include_thoughts is only allowed when thinking is on",
        "reasoning_effort 与 thinking_budget 不能同时设置",
        "thinking 关闭时不能设置 reasoning_effort",
    ]),
    (ReasoningNotPassedBack, &[
        "thinking is enabled but reasoning_content is missing in assistant tool call message at index 2",
        "messages.1.content.0: Invalid `signature` in `thinking` block",
        "messages.3.content.0.type: Expected `thinking` or `redacted_thinking`, but found `tool_use`.",
        "Item 'fc_1' of type 'function_call' was provided without its required 'reasoning' item: 'rs_1'.",
        "思考模式下必须回传 reasoning_content",
        "Turn 3 has tool calls but no reasoning_content",
    ]),
    (ForcedToolChoiceRejected, &["Invalid tool_choice type: 'object'. Supported string values: none, auto, required", "Tool choice must be auto", "A tool_choice of type function is not accepted", "tool_choice should be 'none', 'auto'"]),
    (StrictToolsRejected, &["Schema is too complex for compilation.", "Unknown name \"strict\" at 'tools[0].function': Cannot find field."]),
    (OutputCapTooLarge, &[
        "max_tokens is too large: 32000. This model supports at most 16384 completion tokens.",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
        "max_tokens: Input should be less than or equal to 8192",
        "max_tokens参数非法：限制数值范围[1,32768]",
        "max_tokens must be in [1, 4096]",
        "Invalid max_tokens: 99999 (maximum 8192)",
        "max_tokens 不能高于 8192",
    ]),
    (Unrecognized, &[
        "Is reasoning_effort not supported?",
        "The temperature outside is too high",
        "ERROR sensor: temperature out of range",
        "Error: CPU temperature too high, throttling",
        "室外温度超过 35 度",
        "400 `prune_history` requires `thinking` to be enabled",
        "400 reasoning.summary requires reasoning.effort",
        "400 Invalid schema for function 'oven': 'temperature' is not valid",
        "400 Tool 'draw_map' is not supported in Chat Completions. Use the Responses API.",
        "400 The sum of messages and max_tokens exceeds 32768",
        "Thinking is not allowed in this office",
        "The thinking block is missing in the window",
        "reasoning_effort does not work",
        "With reasoning_effort high the answer is missing a section",
        "思考强度参数不生效，也无法关闭思考",
        "INFO reasoning_effort max, catalog has low, high",
        "400 Thinking mode does not support response_format",
        "400 思考模式不支持联网搜索",
        "400 The prompt exceeds the maximum tokens allowed",
        "输入长度与 max_tokens 之和超过上限",
        "`tool_choice` requires `tools`",
        "'messages.4' : property 'reasoning' is unsupported",
        "We only set reasoning_effort to high and it worked yesterday",
        "This needs more credits, or requires fewer max_tokens",
        "Web search is not supported with the Chat Completions API for this model",
        "Invalid reasoning_effort: ultra; ignoring. Expected one of: minimal, low, high.",
        "Unknown parameter: 'input[3].reasoning'.",
        "I was thinking this is not supported",
        "WARNING reasoning_effort is an unknown option, ignoring it",
        "model=acme-1 reasoning_effort=high error=Invalid API key",
        "reasoning_effort=high: the model does not support images",
        "{\"reasoning_effort\": \"high\", \"error\": \"unsupported image format\"}",
        "input length and `max_tokens` exceed context limit: 190000 + 20000 > 200000",
        "Invalid 'max_output_tokens': integer below minimum value. Expected a value >= 16, but got 1 instead.",
        "'tool_choice' is only allowed when 'tools' are specified.",
        "\"auto\" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set",
        "Unsupported parameter: 'stop' is not supported with reasoning models.",
        "property 'reasoning_content' is unsupported",
        "POST /v1/chat/completions 400 Unsupported model qwen3-max-thinking",
        "Client.__init__() got an unexpected keyword argument 'proxies'",
        "我设置了 reasoning_effort，但是模型不支持图片",
        "Invalid schema for response_format 'x': strict mode is not supported with oneOf",
    ]),
];

fn misread(table: &'static [(Cause, &[&str])], is_probable: bool) -> impl Iterator<Item = String> {
    let texts = table.iter().flat_map(|(cause, texts)| texts.iter().map(move |text| (*cause, text)));
    texts.filter_map(move |(cause, text)| {
        let all = pasted(text).all();
        all.iter().for_each(assert_sound);
        let read: Vec<_> = all.iter().map(|one| (one.cause, one.probable)).collect();
        (read != [(cause, is_probable && cause != Unrecognized)]).then(|| format!("{read:?} for {text}"))
    })
}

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
fn known_wordings_get_their_cause() {
    assert_none(misread(CAUSES, false));
}

#[test]
fn unknown_wordings_get_a_probable_cause_and_no_false_alarm() {
    assert_none(misread(UNKNOWN, true));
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
            found.cause == Unrecognized && found.why().contains(words) && found.requests().is_empty(),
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
    assert_eq!(pasted(paste).only().refused_by, Some(Refuser::Admission));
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
        (404, "Not Found", Refusal::Transport),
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
