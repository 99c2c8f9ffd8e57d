//! Cures for the settings that a catalog has no field for.

use serde_json::{Value, json};

use super::plan::CurePlanner;
use crate::tools::explain::cure::{Advice, CureAction, Harm, Parameters};
use crate::tools::explain::finding::{Cause, Detail, Refuser, Retry};
use crate::tools::explain::trial::{Trial, config};
use crate::upstream::platforms::Client;

fn change(remove: &[&str], set: Value) -> Parameters {
    Parameters {
        remove: remove.iter().map(|key| (*key).to_owned()).collect(),
        set: config(set),
        levels: Vec::new(),
    }
}

/// A key that OpenAI's SDK lacks reaches the provider only inside `extra_body`.
fn bare_or_in_extra_body(set: Value) -> [Parameters; 2] {
    [change(&[], set.clone()), change(&[], json!({"extra_body": set}))]
}

pub fn sampling_or_choice(plan: &mut CurePlanner) {
    let finding = plan.of.finding;
    if finding.refuser == Some(Refuser::Gateway)
        && let Some(field) = &finding.field
    {
        plan.advise(Advice::GatewayRefusesSetting(field.clone()), Harm::None);
    }
    match (finding.cause, finding.field.as_deref()) {
        (Cause::ForcedToolChoiceRejected, _) => plan.remove_parameters(&["tool_choice"], Harm::None),
        _ if finding.detail == Detail::OnlyOne => plan.remove_parameters(&["top_p"], Harm::None),
        (_, Some("penalty")) => {
            plan.remove_parameters(&["presence_penalty", "frequency_penalty"], Harm::None)
        }
        (_, None | Some("sampling")) => {
            plan.remove_parameters(&["temperature", "top_p", "top_k"], Harm::None)
        }
        (_, Some(field)) => plan.remove_parameters(&[field], Harm::None),
    }
    plan.otherwise(Advice::GatewayAdds);
}

pub fn cap(plan: &mut CurePlanner) {
    let finding = plan.of.finding;
    let field = finding.field.as_deref().unwrap_or("max_tokens");
    // CAMEL renames max_tokens for Responses, so that is what the customer wrote.
    let written = if field == "max_output_tokens" { "max_tokens" } else { field };
    let limit = finding.limit.as_ref().and_then(|limit| limit.parse::<u64>().ok());
    match (finding.cause, field) {
        (Cause::OutputCapTooLarge, _) => {
            if !plan.parameters(limit.map(|limit| change(&[], json!({written: limit}))), Harm::None) {
                plan.advise(Advice::LowerCap, Harm::None);
            }
        }
        _ if finding.detail == Detail::OnlyOne => {
            plan.advise(Advice::OneOf("max_tokens and max_completion_tokens"), Harm::None)
        }
        (_, "max_output_tokens") => plan.remove_parameters(&[written, field], Harm::GivesUp),
        _ => {
            let other = if field == "max_tokens" { "max_completion_tokens" } else { "max_tokens" };
            let rename = CureAction::Rename { from: field.to_owned(), to: other };
            let trial = plan.of.client_setup().map_or(Trial::Untried, |setup| {
                setup.judge_parameters(&change(&[field], json!({other: 1024})))
            });
            if !plan.add(rename, Harm::None, trial) {
                plan.remove_parameters(&[field], Harm::GivesUp);
            }
        }
    }
    plan.otherwise(Advice::GatewayAdds);
}

pub fn thinking(plan: &mut CurePlanner) {
    let of = plan.of;
    let is_anthropic = of.client() == Some(Client::Anthropic);
    let field = of.finding.field.as_deref().unwrap_or("thinking");
    match of.finding.cause {
        Cause::BudgetTokensRejected if field == "thinking_budget" => {
            plan.remove_parameters(&[field], Harm::None)
        }
        Cause::BudgetTokensRejected => {
            plan.parameters(bare_or_in_extra_body(json!({"thinking": {"type": "adaptive"}})), Harm::None);
            plan.remove_parameters(&["thinking"], Harm::GivesUp);
        }
        Cause::AdaptiveThinkingRejected => {
            plan.parameters(
                bare_or_in_extra_body(json!({"thinking": {"type": "enabled", "budget_tokens": 2048}})),
                Harm::None,
            );
            plan.remove_parameters(&["thinking"], Harm::GivesUp);
        }
        Cause::ThinkingBudgetOutOfRange => {
            plan.advise(
                Advice::AdjustBudget { is_cap_low: of.finding.detail == Detail::CapBelowBudget },
                Harm::None,
            );
            if !is_anthropic {
                plan.otherwise(Advice::LowerEffort);
            }
            return;
        }
        Cause::ThinkingCannotBeDisabled => plan.advise(Advice::LeaveThinkingOn, Harm::None),
        Cause::ThinkingNeedsStreaming => {
            plan.parameters([change(&[], json!({"stream": true}))], Harm::None);
            if of.finding.field.is_some() {
                plan.parameters(
                    [change(&[], json!({"extra_body": {"enable_thinking": false}}))],
                    Harm::GivesUp,
                );
            }
            return;
        }
        Cause::ConflictingReasoningSettings => plan.advise(Advice::OneReasoningSetting, Harm::None),
        _ => {
            plan.advise(Advice::ThinkingOff, Harm::GivesUp);
            return plan.otherwise(Advice::GatewayPassesReasoning);
        }
    }
    plan.otherwise(Advice::GatewayAdds);
}

pub fn strict(plan: &mut CurePlanner) {
    let is_anthropic = plan.of.client() == Some(Client::Anthropic);
    match plan.of.finding.detail {
        Detail::Retried => plan.advise(Advice::NothingToChange, Harm::None),
        Detail::TooManyTools => plan.advise(Advice::FewerTools, Harm::GivesUp),
        Detail::MixedStrict => plan.advise(Advice::MixedStrict, Harm::GivesUp),
        Detail::StrictFlag(retry) => {
            if retry != Retry::Yes {
                plan.advise(Advice::GatewayPassesErrors, Harm::None);
            }
            plan.advise(Advice::GatewayAddsStrict, Harm::None);
            if !is_anthropic {
                plan.advise(Advice::AnthropicPlatform, Harm::BlocksResume);
            }
        }
        _ => plan.advise(Advice::ModelWithStrictTools, Harm::GivesUp),
    }
}
