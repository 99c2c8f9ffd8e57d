//! Every message that is recognised, one row each.
//!
//! A row is a regex in which case, spaces and quotes do not count. `…` is a short gap. `{effort}` is any
//! value, `{level}` a known effort word, `{field}` one of [`FIELDS`], `{model}` and `{digest}` what they
//! say, `{list}` marks where the supported values start, and `{quoted}` and `{name}` where a quoted
//! effort or a model name does. Of two rows that match the same words, the earlier wins.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::finding::Cause::{self, *};
use super::finding::Detail::{self, *};
use super::finding::Refuser::{self, *};
use super::squeezed::pattern;

/// Words that providers use as efforts. None is the start of another.
pub(super) const LEVELS: [&str; 8] = ["none", "minimal", "low", "medium", "high", "xhigh", "max", "ultra"];

/// Request fields, and what it means when one is refused. Longer names come before their own starts.
pub(super) const FIELDS: [(&str, Cause); 34] = [
    ("reasoning_effort", EffortParameterRejected),
    ("reasoning.effort", EffortParameterRejected),
    ("reasoningeffort", EffortParameterRejected),
    ("output_config.effort", EffortParameterRejected),
    ("thinking_level", EffortParameterRejected),
    ("thinkinglevel", EffortParameterRejected),
    ("effort", EffortParameterRejected),
    ("reasoning.summary", Unrecognized),
    ("reasoning.encrypted", Unrecognized),
    ("reasoning.max_tokens", Unrecognized),
    ("reasoning_", Unrecognized),
    ("output_config.format", Unrecognized),
    ("text.verbosity", Unrecognized),
    ("verbosity", Unrecognized),
    ("reasoning", EffortParameterRejected),
    ("output_config", EffortParameterRejected),
    ("temperature", SamplingRejected),
    ("top_p", SamplingRejected),
    ("top_k", SamplingRejected),
    ("presence_penalty", SamplingRejected),
    ("presencepenalty", SamplingRejected),
    ("frequency_penalty", SamplingRejected),
    ("frequencypenalty", SamplingRejected),
    ("logit_bias", SamplingRejected),
    ("logprobs", SamplingRejected),
    ("max_tokens", OutputCapParameter),
    ("max_completion_tokens", OutputCapParameter),
    ("max_output_tokens", OutputCapParameter),
    ("thinking.type.enabled", BudgetTokensRejected),
    ("thinking.budget_tokens", BudgetTokensRejected),
    ("budget_tokens", BudgetTokensRejected),
    ("thinking_budget", BudgetTokensRejected),
    ("thinking.type.adaptive", AdaptiveThinkingRejected),
    ("tool_choice", ForcedToolChoiceRejected),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Is(Cause),
    /// A field is refused, and which one decides the cause.
    Field,
    /// A value is refused. The field, the error's `param` or the values say whether it is an effort.
    Value,
    /// Counts only in a paste that has nothing better.
    Trace(Cause),
    /// Looks like a later row, and is nothing.
    Decoy,
}

use Meaning::*;

pub(super) struct Template(pub Meaning, pub Refuser, pub Detail, pub &'static str);

const fn eigent(cause: Cause, refuser: Refuser, text: &'static str) -> Template {
    Template(Is(cause), refuser, Plain, text)
}

const fn provider(meaning: Meaning, text: &'static str) -> Template {
    Template(meaning, Provider, Plain, text)
}

const fn gateway(meaning: Meaning, text: &'static str) -> Template {
    Template(meaning, Gateway, Plain, text)
}

const fn config(text: &'static str, why: &'static str, cure: &'static str) -> Template {
    Template(Is(RequestConfigRejected), Building, Says { why, cure }, text)
}

const fn other(text: &'static str, why: &'static str, cure: &'static str) -> Template {
    Template(Trace(Unrecognized), Gateway, Says { why, cure }, text)
}

#[rustfmt::skip]
pub(super) const TEMPLATES: &[Template] = &[
    // Eigent's admission and Resume.
    eigent(UnsupportedEffort, Admission, "effort '{level}' is not supported by capability( '{digest}')?"),
    Template(Is(UnsupportedEffort), Admission, ManagedAgent, "model_effort_unsupported"),
    eigent(InvalidCatalog, Admission, "invalid_model_capability_catalog"),
    eigent(InvalidOverride, Admission, "invalid_model_capability_override"),
    eigent(OverrideScopeMismatch, Admission, "model_capability_override_scope_mismatch"),
    eigent(UnsupportedTransport, Admission, "unsupported_model_transport"),
    provider(Decoy, r"UnsupportedThinkingEffortError|unsupported thinking effort \{"),
    eigent(InvalidEffortName, Admission, "unsupported thinking effort {quoted}"),
    eigent(EffortForUnknownModel, Admission, "capabilities are not registered; cannot honor effort '{level}'"),
    eigent(EffortForUnknownModel, Building, "thinking effort capabilities are not registered"),
    eigent(ResumeCapabilityChanged, Resume, "model capability changed (after this task started|since this Attempt)"),
    eigent(ResumeModelChanged, Resume, "Resume requires the original model"),

    // Eigent's request construction.
    config("extra_body must be an object",
        "extra_body in the model parameters is not a JSON object.",
        "Write extra_body as an object, not as a string or a list, or remove it."),
    config("extra_body cannot override the selected model",
        "extra_body names a model, and only the provider settings may do that.",
        "Remove model from extra_body, and choose the model in the provider settings."),
    config("model_capability belongs in extra_params",
        "An override was typed into the model parameters, where Eigent does not read it.",
        "Remove model_capability from Model Parameters (JSON). Put the entry in a catalog, or in extra_params through the provider API."),
    config("extra_body reasoning must be an object",
        "reasoning inside extra_body is not a JSON object.",
        "Write it as an object, or remove it and choose the effort in Eigent."),
    config("reasoning must be an object",
        "reasoning in the model parameters is not a JSON object.",
        "Write it as an object, or remove it and choose the effort in Eigent."),
    config("Responses reasoning options require api_mode=responses",
        "The model parameters hold reasoning options, such as a summary, that Chat Completions cannot carry.",
        "Remove those options, or select Responses with api_mode in extra_params."),
    config("effort_not_admitted|explicit provider effort conflicts with the admitted provider default",
        "The task was admitted with no effort, and Eigent Cloud does not let the model parameters add one.",
        "Remove the effort from the model parameters, or choose a registered model and start a new task."),
    config("admitted_model_transport_mismatch",
        "The model now resolves to another transport than the one that the task was admitted with.",
        "Start a new task, or undo the change to the entry's transports that was made while this one ran."),
    config("unsupported_effort_parameter",
        "The task was admitted with an effort field that this build of Eigent does not know.",
        "Start a new task, so that the effort is admitted again."),
    config("invalid_provider_effort",
        "An effort in the model parameters is not a string.",
        "Remove it, or write it as a quoted word such as \"high\"."),
    config("conflicting_provider_efforts",
        "The model parameters give different efforts in different places.",
        "Keep only one of reasoning_effort, thinking_effort and reasoning.effort, counting those in extra_body."),
    config("unsupported_provider_effort",
        "An effort in the model parameters is not one that this model's mapping sends.",
        "Remove it, or use one of the values on the right of the entry's provider_mapping."),

    // Tools, thinking and sampling.
    provider(Is(ToolsNeedResponses), "tools with reasoning(_effort)? (are|is) not supported for {model} (in|on) /(v1/)?chat/completions"),
    provider(Is(ToolsNeedResponses), "tools with reasoning(_effort)? (are|is) not supported|To use function tools, use /v1/responses"),
    Template(Is(StrictToolsRejected), Provider, Retried, "endpoint rejected tool-level strict"),
    provider(Is(StrictToolsRejected), r"tools\.\d{1,9}\.(custom\.)?strict: Extra inputs are not permitted"),
    provider(Is(StrictToolsRejected), r"tools(\.\d{1,9}|\[\d{1,9}\])\.(function\.|toolSpec\.)?strict:? (Extra inputs|is not supported)"),
    provider(Is(StrictToolsRejected), "(does not|doesn't) support (the )?strict (tool|field|mode)|strict tool(s| use) (is|are) not supported"),
    provider(Is(BudgetTokensRejected), "thinking.type.enabled is not supported|Input tag 'enabled' found using 'type' does not match"),
    provider(Is(AdaptiveThinkingRejected), "adaptive thinking is not (supported|available)|does not support adaptive thinking"),
    provider(Is(AdaptiveThinkingRejected), "Input tag 'adaptive' found using 'type'|thinking.type: Input should be '(enabled' or 'disabled|disabled' or 'enabled)'"),
    Template(Is(ForcedToolChoiceRejected), Provider, ThinkingOn, "Thinking may not be enabled when tool_choice forces|Thinking mode does not support this tool_choice"),
    Template(Is(ForcedToolChoiceRejected), Provider, ThinkingOn, "tool_choice…(incompatible with|not supported (in|with|when)|required or object in) thinking"),
    provider(Is(ForcedToolChoiceRejected), "tool_choice:? type '(tool|any)'( (and|or) '(tool|any)')? (are|is) not supported|tool_choice forces tool use is not compatible"),
    provider(Is(ForcedToolChoiceRejected), "(does not|doesn't) support (this tool_choice|forced tool|the toolConfig.toolChoice)|support the provided 'tool_choice' value"),
    Template(Is(SamplingRejected), Provider, OnlyOne, "(temperature and top_p|top_p and temperature) cannot both be specified"),
    Template(Field, Provider, ThinkingOn, r"{field} (may only be set to 1|must be (unset|greater than or equal to 0\.95( or unset)?)) when thinking"),
    provider(Is(SamplingRejected), r"invalid (temperature|top_p): only [0-9.]{1,5} is allowed"),
    gateway(Is(SamplingRejected), "models…(don't|do not) support (temperature|top_p)="),

    // A level.
    Template(Is(UnsupportedEffort), Provider, ThinkingOff, "effort '{level}' is not supported when thinking is disabled"),
    provider(Is(UnsupportedEffort), "does not support effort level '{level}'"),
    gateway(Is(UnsupportedEffort), "effort '{effort}' is not supported by model {model}[;,.] supported values:? {list}"),
    gateway(Value, "(does not|doesn't|don't) support {field}='{level}'( for (this model|model[=:] {name}))?"),
    gateway(Is(UnsupportedEffort), "level '{level}' (is )?not supported, valid levels:? {list}"),
    gateway(Is(UnsupportedEffort), "(Invalid effort value|Unmapped reasoning effort):? '{level}'|effort='{level}' is (only|not) supported by"),
    provider(Value, "Unsupported value: '{field}' does not support '{effort}' with (this model|the '{model}' model)"),
    provider(Value, "Unsupported value: '{effort}' is not supported with (this model|the '{model}' model)"),
    provider(Value, "'{level}' is not supported with the '{model}' model"),
    provider(Value, r"Invalid value( for '{field}')?: '{effort}'\. (Supported values are|Value must be):? {list}"),
    provider(Value, r"{field}[)\],]{1,3} msg: Input should be {list}"),
    provider(Value, "{field}:? (Input should be|(value )?must be one of|Invalid (enum value.|option:) expected( one of)?):? {list}"),
    provider(Value, "{field}: (unknown variant|invalid (enum )?value:?) '{effort}', expected( one of)? {list}"),
    provider(Value, "(Model {model} )?does not support '{field}' (value )?'{level}'"),
    provider(Value, "{field}[=:]? (value )?'{level}' is (not supported|unsupported|invalid|not allowed)( (by|for|with|on) model:? {name})?"),
    provider(Value, "(Invalid|Unsupported|Unexpected|Unknown) (value for )?{field}( value| level)?[=:]? '{level}'"),

    // A field.
    gateway(Field, r"does not support parameters: \[([a-z_]{1,30},){0,6}?'{field}'[a-z_,]{0,90}\](, for model={name})?"),
    Template(Field, Provider, Moved, "Unsupported parameter: '{field}'. In the Responses API, this parameter has moved"),
    provider(Field, "Unsupported parameter: '{field}' is not supported with the '{model}' model"),
    provider(Field, r"(Unsupported|Unknown|Unrecognized) (parameter|field|request argument)(s|\(s\))?( supplied)?:? ([a-z_]{1,30},){0,6}?'{field}'"),
    provider(Field, "Model {model} does not support parameter {field}"),
    provider(Field, "(does not|doesn't) support (the |parameter ){field}|Argument not supported on this model: {field}"),
    provider(Field, "'{field}'( parameter)? is (deprecated|not supported|unsupported|no longer supported|not enabled)"),
    provider(Field, r"{field}:? Extra inputs are not permitted"),
    provider(Field, r"{field}[)\],]{1,3} msg: Extra inputs are not permitted"),
    provider(Field, r"(Unknown name|extraneous key \[|unexpected keyword argument) '{field}'"),

    // Scraps, and other programs' catalogs.
    Template(Trace(UnsupportedEffort), Admission, Plain, "unsupported_thinking_effort"),
    gateway(Trace(UnsupportedEffort), "invalid_reasoning_effort"),
    provider(Trace(Unrecognized), "{digest}"),
    other("This model isn't mapped yet",
        "This is no refusal of an effort: LiteLLM did not find the model in its own list.",
        "Add the model to LiteLLM's list, or check that the list loaded."),
    other("missing field 'supported_reasoning_levels'",
        "This is no refusal of an effort: another program discarded its own model list over a missing field.",
        "Add the field in that program's list. Eigent's catalog has no such key."),
    other("Unexpected UTF-8 BOM",
        "This is no refusal of an effort: Python would not read a JSON file that starts with a byte-order mark.",
        "Save that file as UTF-8 without the mark. Eigent refuses a catalog that has one too."),
];

/// The compiled rows, in the table's order.
pub(super) fn compiled() -> &'static [(&'static Template, Regex)] {
    static ROWS: LazyLock<Vec<(&Template, Regex)>> = LazyLock::new(|| {
        TEMPLATES.iter().filter_map(|template| Some((template, pattern(&expand(template.3))?))).collect()
    });
    &ROWS
}

/// Every repeat is bounded, which keeps a search for all matches linear.
fn expand(text: &str) -> String {
    let fields: Vec<_> = FIELDS.iter().map(|(name, _)| regex::escape(name)).collect();
    let holes = [
        ("{effort}", "effort", "[a-z0-9_.-]{1,20}?"),
        ("{level}", "effort", &LEVELS.join("|")),
        ("{field}", "field", &fields.join("|")),
        ("{model}", "model", "[a-z0-9_.:/@-]{1,120}?"),
        ("{digest}", "digest", "modelcap_[0-9a-f]{8,64}"),
        ("{list}", "list", ""),
        ("{quoted}", "quoted", ""),
        ("{name}", "name", ""),
    ];
    let mut source = text.to_lowercase().replace([' ', '\''], "").replace('…', ".{0,60}?");
    for (n, (hole, group, body)) in holes.into_iter().enumerate() {
        // A hole may occur in several alternatives, and each group needs a name of its own.
        while let Some(at) = source.find(hole) {
            source.replace_range(at..at + hole.len(), &format!("(?P<{group}_{n}_{at}>{body})"));
        }
    }
    source
}
