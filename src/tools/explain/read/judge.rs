//! From the facts of an unknown wording to a cause. Whatever is decided here is only probable.

use super::fields::{SettingKind, is_effort_only_word, is_level};
use super::statement::Statement;
use super::words::Word::*;
use crate::tools::explain::finding::{Cause, Detail, Diagnosis, Rank, Refuser};

pub struct Judgement {
    pub finding: Diagnosis,
    /// It rests on more than one field's being refused, so it outranks a template that sees only that.
    pub is_specific: bool,
}

type Ruling = Option<(Cause, Detail)>;

fn plain(cause: Cause, holds: bool) -> Ruling {
    holds.then_some((cause, Detail::Plain))
}

pub fn judge(statement: &Statement) -> Option<Judgement> {
    // The sentence after a warning lists the values, and is no refusal either.
    if matches!(statement.around.status(), Some(401 | 402 | 429))
        || statement.around.before.ends_with("ignoring.")
    {
        return None;
    }
    let rules = [
        api_version,
        earlier_reasoning,
        transport,
        strict,
        streaming,
        beside_thinking,
        conflict,
        always_on,
        budget,
    ];
    let specific = rules.iter().find_map(|rule| rule(statement));
    let is_specific = specific.is_some();
    let (cause, detail) =
        specific.or_else(|| single_field(statement)).filter(|_| !statement.is_everyday())?;
    let of_cause = statement.fields().into_iter().find(|field| field.setting.refused() == Some(cause));
    let field = statement
        .field
        .filter(|_| detail != Detail::ThinkingOn)
        .or(of_cause)
        .or(statement.field)
        .map(|field| field.key.to_owned());
    let mut finding = Diagnosis {
        cause,
        detail,
        field,
        probable: true,
        rank: Rank::Error,
        refuser: Some(Refuser::Provider),
        ..Diagnosis::default()
    };
    if cause == Cause::UnsupportedEffort {
        (finding.effort, finding.supported) = (statement.value(), statement.levels());
    }
    let is_specific = is_specific
        || finding.effort.is_some()
        || finding.supported.is_some()
        || cause == Cause::OutputCapTooLarge;
    Some(Judgement { finding, is_specific })
}

fn is_about_reasoning(s: &Statement) -> bool {
    s.has(WhileThinking) || s.fields().into_iter().chain(s.field).any(|field| field.setting.is_reasoning())
}

fn api_version(s: &Statement) -> Ruling {
    let needs_later = s.follows(Only, &[ApiVersion], 3) || s.follows(TooSmall, &[ApiVersion], 2);
    // In a URL the version is followed by its number, and a complaint after that is about something else.
    let is_refused =
        s.follows(Unsupported, &[ApiVersion], 2) || s.follows(ApiVersion, &[Unsupported, TooSmall], 1);
    let is_in_url = s.around.before.ends_with(['?', '&']) || s.around.says("&api-version=");
    plain(Cause::AzureApiVersionTooOld, s.has(ApiVersion) && (needs_later || (is_refused && !is_in_url)))
}

fn earlier_reasoning(s: &Statement) -> Ruling {
    let is_named = s.has(EarlierReasoning)
        || (s.has(Signature) && is_about_reasoning(s))
        || (s.has(History) && s.has(Missing) && s.fields().iter().any(|field| field.is_ordinary_word()));
    // A provider that does not know the field at all is the opposite trouble.
    let is_unknown = s.has_any(&[Unsupported, WrongType]) && !s.has(Missing);
    let is_demanded = s.has(Only) && s.around.mentions("preserved");
    plain(
        Cause::ReasoningNotPassedBack,
        is_named && (s.has_any(&[Missing, Invalid]) || is_demanded) && !is_unknown,
    )
}

fn transport(s: &Statement) -> Ruling {
    let advised = s.around.rest().contains("/responses") || s.around.rest().contains("responsesapi");
    let needs_responses = s.follows(Only, &[Responses], 2) || (s.has(Unsupported) && s.offers(Responses));
    let refuses_chat = s.follows(Unsupported, &[Chat], 6) || s.follows(Chat, &[Unsupported], 1);
    if s.has(Tools) {
        // One named tool that only Responses has is another matter.
        let is_moved = (needs_responses || (s.has(Unsupported) && advised)) && !s.follows(Tools, &[Name], 1);
        return plain(Cause::ToolsNeedResponses, is_moved || (refuses_chat && is_about_reasoning(s)));
    }
    let is_of_model =
        s.field.is_none() && !s.is_foreign && (s.has(Model) || s.around.model_named().is_some());
    // A server says "does not support Chat Completions" of a model with no chat template too.
    let is_vague = s.around.says("supportchat") && !advised && s.around.model_named().is_none();
    let is_direct = (s.follows(Unsupported, &[Chat], 2) || s.follows(Chat, &[Unsupported], 1)) && !is_vague;
    let has_subject = [Name, Plain].into_iter().any(|word| s.follows(word, &[Unsupported], 1))
        && s.around.model_named().is_none();
    plain(Cause::ModelNeedsResponses, is_of_model && !has_subject && (needs_responses || is_direct))
}

fn strict(s: &Statement) -> Ruling {
    let is_too_much = s.has(TooLarge) && (s.has(Grammar) || (s.has(Strict) && s.has(Tools)));
    if is_too_much || (s.has(TooLarge) && s.around.mentions("parameterswithunion")) {
        return Some((Cause::StrictToolsRejected, Detail::TooManyTools));
    }
    let is_refused = s.follows(Unsupported, &[Strict], 4) || s.follows(Strict, &[Unsupported], 3);
    let is_of_format = s.around.mentions("response_format") || s.around.mentions("schemafor");
    plain(Cause::StrictToolsRejected, s.has(Strict) && is_refused && !is_of_format)
}

fn streaming(s: &Statement) -> Ruling {
    let is_demand = s.has_any(&[Only, Invalid, Unsupported]) && is_about_reasoning(s) && !s.is_foreign;
    let is_unstreamed = s.follows(Only, &[Streaming], 2)
        || s.follows(Invalid, &[Streaming], 1)
        || s.follows(Streaming, &[Off, Invalid], 1)
        || ["non-stream", "nonstream", "withoutstream", "~streaming"].iter().any(|word| s.around.says(word));
    let always_streams = s.has(Model) && s.follows(Only, &[Streaming], 1);
    plain(Cause::ThinkingNeedsStreaming, s.has(Streaming) && ((is_demand && is_unstreamed) || always_streams))
}

/// Thinking is then the circumstance, whichever of the two the sentence blames.
fn beside_thinking(s: &Statement) -> Ruling {
    let is_pair = s.has_any(&[Unsupported, Conflict])
        && s.has_any(&[With, Conflict])
        && s.names(SettingKind::Thinking)
        && !s.has(Off);
    let other = [SettingKind::ToolChoice, SettingKind::Sampling]
        .into_iter()
        .find(|setting| is_pair && s.names(*setting))?;
    Some((other.refused()?, Detail::ThinkingOn))
}

fn conflict(s: &Statement) -> Ruling {
    let fields = s.fields();
    let count =
        |is_kind: fn(SettingKind) -> bool| fields.iter().filter(|field| is_kind(field.setting)).count();
    // "reasoning effort and thinking" names two settings, "the thinking parameter thinking_budget" only one.
    let is_pair =
        s.has(Conflict) || s.follows(Unsupported, &[With], 1) || s.follows(Only, &[WhileThinking, On], 2);
    let reasoning = count(SettingKind::is_reasoning) + usize::from(s.has(WhileThinking));
    let is_off =
        s.has_any(&[Off, AlwaysOn]) && s.has_any(&[With, WhileThinking]) && s.names(SettingKind::Effort);
    if reasoning >= 2 && is_off && !s.has(Conflict) && s.value().is_some_and(|value| is_level(&value)) {
        return Some((Cause::UnsupportedEffort, Detail::ThinkingOff));
    }
    if reasoning >= 2 && (is_pair || is_off) && count(|setting| !setting.is_reasoning()) == 0 {
        return plain(Cause::ConflictingReasoningSettings, true);
    }
    let cause = match () {
        _ if count(|setting| setting == SettingKind::Sampling) >= 2 => Cause::SamplingRejected,
        _ if count(|setting| setting == SettingKind::Cap) >= 2 && !s.has(TooLarge) => {
            Cause::OutputCapParameter
        }
        _ => return None,
    };
    is_pair.then_some((cause, Detail::OnlyOne))
}

fn always_on(s: &Statement) -> Ruling {
    let setting = s.field.map(|field| field.setting);
    let is_switch = matches!(setting, Some(SettingKind::Thinking | SettingKind::ThinkingType));
    let is_said =
        s.has(AlwaysOn) && (is_about_reasoning(s) || s.around.says("think") || s.around.says("reasons"));
    // In "feature_x requires thinking to be enabled" it is not the model that cannot do without.
    let is_for_another = s.follows(Name, &[Only], 2) && s.around.model_named().is_none();
    let wants_on = is_switch
        && !is_for_another
        && (s.follows(Invalid, &[On], 1) || s.follows(Only, &[On], 2))
        && !s.has(Off)
        && !s.has_offer();
    // "This model requires reasoning", "thinking is required for this model".
    let is_needed = s.field.is_some_and(|field| {
        matches!(field.key, "thinking" | "reasoning")
            && s.has(Model)
            && !s.has_any(&[History, With, Unsupported])
            && ((s.follows(Model, &[Only], 1) && s.follows(Only, &[Field(field)], 1))
                || (s.follows(Field(field), &[Missing], 1) && s.around.says("required")))
    });
    let demands_off = s.follows(Invalid, &[Off], 3) || s.follows(Only, &[Off], 2);
    let is_off = s.has(Off) || s.field.is_some_and(|field| field.key.ends_with("disabled"));
    let refuses_off = (is_about_reasoning(s) || s.around.says("non-thinking"))
        && is_off
        && !s.has_any(&[On, Adaptive, With])
        && s.has_any(&[Unsupported, Invalid])
        && (!demands_off || s.around.says("invalid"))
        && setting.is_none_or(SettingKind::is_reasoning);
    let refuses_zero = (setting == Some(SettingKind::Budget) || s.has(Budget))
        && s.has_number("0")
        && !s.has_any(&[Range, TooSmall, TooLarge])
        && (setting.is_some() || s.around.rest().contains("thinking"));
    if s.is_foreign || !(is_said || wants_on || is_needed || refuses_off || refuses_zero) {
        return None;
    }
    let lists_levels = s.levels().is_some();
    Some(if lists_levels {
        (Cause::UnsupportedEffort, Detail::AlwaysThinks)
    } else {
        (Cause::ThinkingCannotBeDisabled, Detail::Plain)
    })
}

fn budget(s: &Statement) -> Ruling {
    let is_named = s.names(SettingKind::Budget)
        || (s.has(Budget) && is_about_reasoning(s))
        || (s.follows(Budget, &[Number], 1) && s.has(Range))
        || (s.names(SettingKind::Cap) && s.has(TooSmall) && s.has(WhileThinking));
    let is_out =
        s.has_any(&[TooLarge, TooSmall, Range]) || (s.has(Invalid) && s.has(Number) && !s.has(Unsupported));
    let detail = if s.names(SettingKind::Cap) { Detail::CapBelowBudget } else { Detail::Plain };
    (is_named && is_out).then_some((Cause::ThinkingBudgetOutOfRange, detail))
}

fn single_field(s: &Statement) -> Ruling {
    let is_of_value = || {
        s.has_any(&[TooLarge, Range])
            || (s.levels().is_some() && s.value().is_some_and(|value| is_level(&value)))
    };
    let is_of_kind = s.names(SettingKind::ToolChoice) && s.has(Unsupported);
    // A tool's own arguments may have any name.
    let is_in_schema = s.around.says("schemafor");
    if s.is_foreign || is_in_schema || (s.has(WrongType) && !is_of_value() && !is_of_kind) {
        return None;
    }
    let Some(field) = s.field else { return thinking_type(s).or_else(|| bare_level(s)) };
    let while_thinking = if s.has(WhileThinking) || s.names(SettingKind::Thinking) {
        Detail::ThinkingOn
    } else {
        Detail::Plain
    };
    // "Invalid parameter: x" refuses the field, and "invalid x" its value.
    let is_absent = s.has(Unsupported)
        || s.has(Only)
        || s.around.says("non-reasoning")
        || (s.around.says("invalidparam") && !s.has(Value));
    match field.setting {
        SettingKind::Effort | SettingKind::Thinking | SettingKind::ThinkingType => {
            thinking_type(s).or_else(|| effort(s, is_absent))
        }
        SettingKind::Adaptive if s.follows(Only, &[Field(field)], 1) => {
            plain(Cause::BudgetTokensRejected, true)
        }
        SettingKind::Budget | SettingKind::Adaptive => plain(field.setting.refused()?, is_absent),
        SettingKind::Sampling => (!s.has(Missing)).then_some((Cause::SamplingRejected, while_thinking)),
        SettingKind::Cap => cap(s, is_absent),
        SettingKind::ToolChoice => {
            let wants_auto = s.follows(Only, &[Auto], 3) || s.follows(Invalid, &[Auto], 3);
            let is_free = (s.has_any(&[Auto, Level("none")]) && !s.has(Forced) && !wants_auto)
                || s.around.says("--enable");
            let lacks_tools = [With, Missing, Only].into_iter().any(|word| s.follows(word, &[Tools], 1))
                || s.follows(Tools, &[Invalid, Missing], 1);
            (!is_free && !lacks_tools && (s.has(Unsupported) || !s.has(Missing)))
                .then_some((Cause::ForcedToolChoiceRejected, while_thinking))
        }
        SettingKind::Verbosity => None,
    }
}

/// A list of thinking types without `enabled` refuses the budget, and one without `adaptive` refuses that.
fn thinking_type(s: &Statement) -> Ruling {
    let is_tagged = || s.fields().into_iter().next().filter(|_| s.has_any(&[On, Adaptive]));
    s.field
        .or_else(is_tagged)
        .filter(|field| matches!(field.key, "thinking" | "thinking.type") && !is_extra(s))?;
    // A validator that repeats its input leaves nothing to infer.
    match s.around.input().as_deref() {
        Some("adaptive") => return plain(Cause::AdaptiveThinkingRejected, true),
        Some("enabled") => return plain(Cause::BudgetTokensRejected, true),
        Some("disabled") => return plain(Cause::ThinkingCannotBeDisabled, true),
        _ => {}
    }
    if !s.has_offer() && s.has(Adaptive) && s.has(On) {
        return plain(
            if s.follows(Adaptive, &[On], 12) {
                Cause::AdaptiveThinkingRejected
            } else {
                Cause::BudgetTokensRejected
            },
            true,
        );
    }
    let is_demand = s.value().is_none() && !s.has_offer() && s.has(Off);
    let listed =
        |word, name| if is_demand { s.has(word) } else { s.offers(word) || s.around.rest().contains(name) };
    match (listed(On, "enabled"), listed(Adaptive, "adaptive")) {
        (true, false) => plain(Cause::AdaptiveThinkingRejected, true),
        (false, true) => plain(Cause::BudgetTokensRejected, true),
        _ if s.has(Adaptive) => plain(Cause::AdaptiveThinkingRejected, true),
        _ => plain(Cause::BudgetTokensRejected, s.has(On) && s.names(SettingKind::ThinkingType)),
    }
}

/// A validator repeats its input even when it is the field that it does not know.
fn is_extra(s: &Statement) -> bool {
    let nouns = ["input", "field", "param", "key", "propert", "request", "argument", "_forbidden"];
    let leads = ["extra", "extraneous", "additional", "unknown", "unrecognized"];
    leads
        .iter()
        .filter(|lead| s.around.says(lead))
        .any(|lead| nouns.iter().any(|noun| s.around.says(&format!("{lead}{noun}"))))
}

fn effort(s: &Statement, is_absent: bool) -> Ruling {
    let is_effort =
        s.field.is_some_and(|field| field.setting == SettingKind::Effort && !field.is_ordinary_word());
    let value = s.value();
    let has_value = !is_extra(s)
        && s.has_any(&[Unsupported, Only, Invalid, TooLarge, TooSmall, Range, Conflict])
        && (value.as_deref().is_some_and(is_level) || (is_effort && (value.is_some() || s.has(Value))));
    if s.levels().is_some() || has_value {
        let detail = if s.has(Tools) { Detail::BesideTools } else { Detail::Plain };
        return Some((Cause::UnsupportedEffort, detail));
    }
    let is_vague = s.field.is_some_and(|field| field.is_ordinary_word())
        && !s.has(Unsupported)
        && !s.around.says("param");
    let is_wanted =
        s.around.says("require") && s.field.is_some_and(|field| s.follows(Only, &[Field(field)], 1));
    plain(Cause::EffortParameterRejected, is_absent && !is_vague && !is_wanted)
        .or_else(|| plain(Cause::UnsupportedEffort, is_effort && s.has(Invalid)))
}

fn cap(s: &Statement, is_absent: bool) -> Ruling {
    let is_blamed = s.around.says("toolarge") || s.around.says("lessthanorequal");
    let is_context = s.has_any(&[Context, History]) && !is_blamed;
    let is_bounded = s.around.rest().contains("range") || s.offers(Range) || s.around.highest().is_some();
    let is_over = s.has_any(&[TooLarge, Range]) || (s.has(Invalid) && is_bounded);
    if is_over || s.has(TooSmall) {
        return plain(Cause::OutputCapTooLarge, is_over && !is_context && !s.around.says("got-"));
    }
    plain(Cause::OutputCapParameter, is_absent && !s.has(Missing))
}

/// With no field named, only a level that nothing else has can show that the list is of efforts.
fn bare_level(s: &Statement) -> Ruling {
    let listed = s.levels()?;
    let is_effort = listed.len() > 1
        && listed.iter().all(|word| is_level(word))
        && listed.iter().chain(&s.value()).any(|word| is_effort_only_word(word) && word != "none");
    plain(Cause::UnsupportedEffort, is_effort && !s.has(Name) && s.has_any(&[Unsupported, Invalid, Only]))
}
