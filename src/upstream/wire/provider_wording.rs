//! What the provider does, in words. Each is a whole sentence or two.

use std::fmt;

use super::provider::{Doubt, ProviderFailure};
use super::settings::RejectedSetting;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::upstream::models::{Model, NeedsResponses, ToolsWithoutEffort};

/// What fixes a server that keeps no responses, whatever the entry says.
pub const STORE_FIX: &str = r#""store": false in Model Parameters"#;

/// "gpt-5.4 takes an effort together with tools only on Responses".
fn responses_rule(model: &Model) -> String {
    let rule = match model.needs_responses {
        Some(NeedsResponses::ForTools(ToolsWithoutEffort::Work)) => "takes an effort together with tools",
        Some(NeedsResponses::ForTools(_)) => "takes tools",
        Some(NeedsResponses::Always) | None => "is available",
    };
    format!("{} {rule} only on Responses", model.name)
}

fn settings_text(rejected: &[RejectedSetting]) -> String {
    join(rejected.iter().map(|setting| match setting {
        RejectedSetting::Sampling(key) => key,
        RejectedSetting::BothSampling => "temperature together with top_p",
        RejectedSetting::ThinkingType => "this type of thinking",
        RejectedSetting::ForcedTool => "a forced tool_choice",
    }))
}

fn what_it_takes(model: &Model) -> String {
    match model.certain_efforts() {
        [] if model.takes_no_effort() => format!("{} takes no effort", model.name),
        [] => format!("No effort is confirmed for {}", model.name),
        efforts => format!("{} takes only {}", model.name, join(efforts)),
    }
}

impl fmt::Display for ProviderFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TakesNoEffort(model) => {
                write!(f, "{}, so the provider rejects any request that has one.", what_it_takes(model))
            }
            Self::EffortNotAccepted(model, sent) => {
                write!(f, "{}, so the provider rejects {sent}.", what_it_takes(model))
            }
            Self::NeedsResponses(model) => {
                let name = model.as_ref().map_or("This deployment", |model| &model.name);
                write!(f, "{name} is available only on Responses, so the provider rejects Chat Completions.")
            }
            Self::ToolsNeedResponses(model) => {
                write!(f, "{}, so the provider rejects this on Chat Completions.", responses_rule(model))
            }
            Self::NoResponses => f.write_str("Azure's list says that this deployment has no Responses."),
            Self::TaskLost(needing) => {
                f.write_str("This server keeps no responses, so a task is lost after its first tool call. ")?;
                match needing {
                    Some(model) => write!(f, "{}, so set {STORE_FIX}.", responses_rule(model)),
                    None => write!(f, "Keep tools on Chat Completions, or set {STORE_FIX}."),
                }
            }
            Self::Settings(model, rejected) => write!(
                f,
                "According to Deuz, {model} rejects {}. Take that out of Model Parameters.",
                settings_text(rejected)
            ),
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownModel(None) => f.write_str("Modelcap doesn't know which model this runs."),
            Self::UnknownModel(Some(base)) => {
                write!(f, "Modelcap doesn't know what {} takes.", Shown::name(base))
            }
            Self::UnknownEffort(model) => {
                write!(f, "No source says whether {} takes this effort.", model.name)
            }
            Self::Disputed(model, sent) => {
                write!(f, "The sources disagree on whether {} takes {sent}.", model.name)
            }
            Self::Unlisted(model, sent) => {
                write!(f, "{}. This server may reject {sent}, ignore it or replace it.", what_it_takes(model))
            }
            Self::Ignored(model, sent) => write!(f, "{}, and ignores {sent}.", what_it_takes(model)),
            Self::Transport(model) => {
                write!(
                    f,
                    "At OpenAI, {}. This server may or may not take it on Chat Completions.",
                    responses_rule(model)
                )
            }
            Self::SecondTurn => write!(
                f,
                "This server may not keep a task past its first tool call. Verify can test that, and {STORE_FIX} fixes it."
            ),
            Self::ConverseField => {
                f.write_str("No source says whether the model reads an effort on Converse.")
            }
            Self::Foreign(model) => {
                write!(f, "No source says that this platform serves {}. Check the platform.", model.name)
            }
            Self::ClaudeOnAzure => f.write_str(
                "Azure serves Claude over Anthropic's protocol, which the azure platform doesn't speak.",
            ),
            Self::Settings(model, rejected) => write!(
                f,
                "According to Deuz, {model} rejects {}. This server may or may not pass that on.",
                settings_text(rejected)
            ),
        }
    }
}
