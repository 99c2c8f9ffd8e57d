//! The messages whose exact wording is known, one row each.
//!
//! A row is a regex in which case, spaces and quotes do not count. `…` is a short gap. `{effort}` is any
//! value, `{level}` a known effort word, `{field}` one of [`FIELDS`], `{model}` and `{digest}` what they
//! say, `{list}` marks where the supported values start, and `{quoted}`, `{name}`, `{key}` and
//! `{platform}` where a quoted effort, a model's name, a field or a platform does.
//! Of two rows that match the same words, the earlier wins.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::fields::{FIELDS, LEVELS, SettingKind};
use crate::base::text::byte_regex;
use crate::tools::explain::finding::Cause::{self, *};
use crate::tools::explain::finding::Detail::{self, *};
use crate::tools::explain::finding::EigentNotice;
use crate::tools::explain::finding::Refuser::{self, *};
use crate::upstream::eigent::request::BuildFailure::{self, *};

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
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

pub struct Template {
    pub meaning: Meaning,
    pub refuser: Refuser,
    pub detail: Detail,
    text: &'static str,
}

const fn row(meaning: Meaning, refuser: Refuser, detail: Detail, text: &'static str) -> Template {
    Template { meaning, refuser, detail, text }
}

const fn eigent(cause: Cause, refuser: Refuser, text: &'static str) -> Template {
    row(Is(cause), refuser, Plain, text)
}

const fn provider(meaning: Meaning, text: &'static str) -> Template {
    row(meaning, Provider, Plain, text)
}

const fn gateway(meaning: Meaning, text: &'static str) -> Template {
    row(meaning, Gateway, Plain, text)
}

const fn config(failure: BuildFailure, text: &'static str) -> Template {
    row(Is(RequestConfigRejected), Building, Config(failure), text)
}

const fn notice(notice: EigentNotice, text: &'static str) -> Template {
    row(Trace(DetailsHidden), Admission, Detail::Notice(notice), text)
}

#[rustfmt::skip]
pub static TEMPLATES: &[Template] = &[
    // Eigent's admission and Resume.
    eigent(UnsupportedEffort, Admission, "effort '{level}' is not supported by capability( '{digest}')?"),
    row(Is(UnsupportedEffort), Admission, ManagedAgent, "model_effort_unsupported"),
    eigent(InvalidCatalog, Admission, "invalid_model_capability_catalog"),
    eigent(InvalidOverride, Admission, "invalid_model_capability_override"),
    eigent(OverrideScopeMismatch, Admission, "model_capability_override_scope_mismatch"),
    eigent(UnsupportedTransport, Admission, "unsupported_model_transport"),
    row(Trace(UnsupportedEffort), Admission, Plain, "model (doesn't|does not) support the selected thinking effort"),
    provider(Decoy, r"UnsupportedThinkingEffortError|unsupported thinking effort \{"),
    eigent(InvalidEffortName, Admission, "unsupported thinking effort {quoted}"),
    eigent(EffortForUnknownModel, Admission, "capabilities are not registered; cannot honor effort '{level}'"),
    eigent(EffortForUnknownModel, Building, "thinking effort capabilities are not registered"),
    eigent(ResumeCapabilityChanged, Resume, "model capability changed (after this task started|since this Attempt)"),
    eigent(ResumeModelChanged, Resume, "Resume requires the original model"),

    // Eigent's request construction.
    config(ExtraBodyNotObject, "extra_body must be an object"),
    config(ExtraBodyOverridesModel, "extra_body cannot override the selected model"),
    config(CapabilityMisplaced, "model_capability belongs in extra_params"),
    config(ExtraBodyReasoningNotObject, "extra_body reasoning must be an object"),
    config(ReasoningNotObject, "reasoning must be an object"),
    config(OptionsRequireResponses, "Responses reasoning options require api_mode=responses"),
    config(EffortNotAdmitted, "effort_not_admitted|explicit provider effort conflicts with the admitted provider default"),
    config(TransportMismatch, "admitted_model_transport_mismatch"),
    config(UnsupportedParameter, "unsupported_effort_parameter"),
    config(InvalidEffort, "invalid_provider_effort"),
    config(ConflictingEfforts, "conflicting_provider_efforts"),
    config(UnsupportedProviderEffort, "unsupported_provider_effort"),

    // CAMEL and the SDKs.
    row(Is(ClientRefused), Client, ApiMode, r"(__init__\(\) got an )?unexpected keyword argument 'api_mode'"),
    row(Is(ClientRefused), Client, OnResponses, r"Responses\.(create|parse|stream)\(\) got an unexpected keyword argument {key}"),
    row(Is(ClientRefused), Client, Plain, r"(create|complete|complete_async|parse|stream)\(\) got an unexpected keyword argument {key}"),
    row(Is(ClientRefused), Client, Plain, "got an unexpected keyword argument '{field}'"),
    row(Is(ClientRefused), Client, Plain, "Unexpected argument {key}[a-z0-9_]{1,40} is input into"),
    row(Is(ClientRefused), Client, ResponseFormat, "'dict' object has no attribute 'model_json_schema'"),
    row(Is(ClientRefused), Client, UnknownPlatform, "Unknown model platform: {platform}"),

    // The transport.
    provider(Is(AzureApiVersionTooOld), "is enabled only for api-?versions?"),
    provider(Is(ModelNeedsResponses), "chatCompletion operation does not work with the specified model, {name}"),
    provider(Is(ModelNeedsResponses), "model is only supported in (/?v1)?/responses|is not accessible via the /chat/completions endpoint"),

    // Thinking and the output cap.
    row(Is(ThinkingBudgetOutOfRange), Provider, CapBelowBudget, "'max_tokens' must be greater than 'thinking.budget_tokens'"),
    provider(Is(ThinkingBudgetOutOfRange), r"thinking budget \(?[1-9]\d{0,8}\)? is invalid"),
    row(Is(UnsupportedEffort), Provider, AlwaysThinks, "always engages in thinking and cannot be disabled[;,] please use {list}"),
    provider(Is(ThinkingCannotBeDisabled), "Reasoning is mandatory for this endpoint"),
    provider(Is(ThinkingNeedsStreaming), "enable_thinking must be set to false for non-streaming calls|current user api does not support http call"),
    provider(Is(ConflictingReasoningSettings), "'reasoning_effort' and 'reasoning.effort' are both provided"),
    provider(Is(ReasoningNotPassedBack), "is missing a thought_signature|in the thinking mode must be passed back"),
    provider(Is(OutputCapTooLarge), r"{field}: \d{1,9} >? \d{1,9}, which is the maximum allowed number of output tokens( for {name})?"),

    // Tools, thinking and sampling.
    provider(Is(ToolsNeedResponses), "tools with reasoning(_effort)? (are|is) not supported for {model} (in|on) /(v1/)?chat/completions"),
    provider(Is(ToolsNeedResponses), "tools with reasoning(_effort)? (are|is) not supported|To use function tools, use /v1/responses"),
    row(Is(StrictToolsRejected), Provider, Retried, "endpoint rejected tool-level strict"),
    provider(Is(StrictToolsRejected), r"tools\.\d{1,9}\.(custom\.)?strict: Extra inputs are not permitted"),
    provider(Is(StrictToolsRejected), r"tools(\.\d{1,9}|\[\d{1,9}\])\.(function\.|toolSpec\.)?strict:? (Extra inputs|is not supported)"),
    row(Is(StrictToolsRejected), Provider, TooManyTools, "Too many strict tools|compiled grammar is too large"),
    provider(Is(StrictToolsRejected), "(does not|doesn't) support (the )?strict (tool|field|mode)|strict tool(s| use) (is|are) not supported"),
    provider(Is(BudgetTokensRejected), "thinking.type.enabled is not supported|Input tag 'enabled' found using 'type' does not match"),
    provider(Is(BudgetTokensRejected), r"invalid thinking.type: 'enabled' \(allowed: adaptive"),
    provider(Is(AdaptiveThinkingRejected), "adaptive thinking is not (supported|available)|does not support adaptive thinking"),
    provider(Is(AdaptiveThinkingRejected), "Input tag 'adaptive' found using 'type'|thinking.type: Input should be '(enabled' or 'disabled|disabled' or 'enabled)'"),
    provider(Is(AdaptiveThinkingRejected), r"'type' must be in \['enabled', 'disabled'(, 'auto')?\]"),
    row(Is(ForcedToolChoiceRejected), Provider, ThinkingOn, "Thinking may not be enabled when tool_choice forces|Thinking mode does not support this tool_choice"),
    row(Is(ForcedToolChoiceRejected), Provider, ThinkingOn, "tool_choice…(incompatible with|not supported (in|with|when)|required or object in) thinking"),
    provider(Is(ForcedToolChoiceRejected), "tool_choice:? type '(tool|any)'( (and|or) '(tool|any)')? (are|is) not supported|tool_choice forces tool use is not compatible"),
    provider(Is(ForcedToolChoiceRejected), "(does not|doesn't) support (this tool_choice|forced tool|the toolConfig.toolChoice)|support the provided 'tool_choice' value"),
    row(Is(SamplingRejected), Provider, OnlyOne, "(temperature and top_p|top_p and temperature) cannot both be specified"),
    row(Field, Provider, ThinkingOn, r"{field} (may only be set to 1|must be (unset|greater than or equal to 0\.95( or unset)?)) when thinking"),
    provider(Is(SamplingRejected), r"invalid (temperature|top_p): only [0-9.]{1,5} is allowed"),
    gateway(Is(SamplingRejected), "models…(don't|do not) support (temperature|top_p)="),

    // A level.
    row(Is(UnsupportedEffort), Provider, ThinkingOff, "effort '{level}' is not supported when thinking is disabled"),
    row(Is(UnsupportedEffort), Provider, BesideTools, "tools cannot be used with reasoning.effort '{level}'"),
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
    gateway(Is(EffortParameterRejected), r"does not support parameters: [\[{]'thinking'"),
    gateway(Field, r"does not support parameters: [\[{]([a-z_]{1,30},){0,6}?'{field}'"),
    row(Field, Provider, Moved, "Unsupported parameter: '{field}'. In the Responses API, this parameter has moved"),
    provider(Field, "Unsupported parameter: '{field}' is not supported with the '{model}' model"),
    provider(Field, r"(Unsupported|Unknown|Unrecognized) (parameter|field|request argument)(s|\(s\))?( supplied)?:? ([a-z_]{1,30},){0,6}?'{field}'"),
    provider(Field, "Model {model} does not support parameter {field}"),
    provider(Field, "(does not|doesn't) support (the |parameter ){field}|Argument not supported on this model: {field}"),
    provider(Field, "'{field}'( parameter)? is (deprecated|not supported|unsupported|no longer supported|not enabled)"),
    provider(Field, r"{field}:? Extra inputs are not permitted"),
    provider(Field, r"{field}[)\],]{1,3} msg: Extra inputs are not permitted"),
    provider(Field, r"(Unknown name|extraneous key \[) '{field}'"),

    // Eigent's notices, and scraps.
    row(Trace(UnsupportedEffort), Admission, Plain, "unsupported_thinking_effort"),
    gateway(Trace(UnsupportedEffort), "invalid_reasoning_effort"),
    notice(EigentNotice::Request, "model (couldn't|could not) accept the request"),
    notice(EigentNotice::Task, "This task (couldn't|could not) continue"),
    notice(EigentNotice::Resume, "(Couldn't|Could not) resume this task"),
    provider(Trace(Unrecognized), "{digest}"),
];

/// The compiled rows, in the table's order.
pub fn compiled() -> &'static [(&'static Template, Regex)] {
    static ROWS: LazyLock<Vec<(&Template, Regex)>> = LazyLock::new(|| {
        TEMPLATES.iter().map(|template| (template, byte_regex(&expand(template.text)))).collect()
    });
    &ROWS
}

/// Every repeat is bounded, which keeps a search for all matches linear.
fn expand(text: &str) -> String {
    // "Thinking" stands in too many sentences for a template to tell what is said of it.
    let named = FIELDS
        .iter()
        .filter(|field| !matches!(field.setting, SettingKind::Thinking | SettingKind::ThinkingType));
    let mut fields: Vec<_> = named.flat_map(|field| field.spellings()).collect();
    fields.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
    fields.dedup();
    let fields: Vec<_> = fields.iter().map(|spelling| regex::escape(spelling)).collect();
    let holes = [
        ("{effort}", "effort", "[a-z0-9_.-]{1,20}?"),
        ("{level}", "effort", &LEVELS.join("|")),
        ("{field}", "field", &fields.join("|")),
        ("{model}", "model", "[a-z0-9_.:/@-]{1,120}?"),
        ("{digest}", "digest", "modelcap_[0-9a-f]{8,64}"),
        ("{list}", "list", ""),
        ("{quoted}", "quoted", ""),
        ("{name}", "name", ""),
        ("{key}", "key", ""),
        ("{platform}", "platform", ""),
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
