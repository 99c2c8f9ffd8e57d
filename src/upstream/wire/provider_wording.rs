//! The sentences that say why a request fails at the provider, or why it isn't known to work there.
//!
//! An example is "o3 takes only low, medium and high, so the provider rejects max." Chat Completions,
//! Responses and Bedrock's Converse are APIs that can carry a request.

use std::fmt;

use super::provider_result::{Doubt, ProviderFailure};
use super::settings::RejectedSetting;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::upstream::eigent::{Scope, is_legacy};
use crate::upstream::models::{ModelFacts, NeedsResponses, ToolsWithoutEffort};

/// The setting that makes tasks work on a server that keeps no responses, whatever the entry says.
pub const STORE_FIX: &str = r#""store": false in Model Parameters"#;

impl fmt::Display for ProviderFailure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TakesNoEffort(model) => {
                write!(f, "{}, so the provider rejects any request that has one.", efforts_clause(model))
            }
            Self::EffortNotAccepted(model, sent) => {
                write!(f, "{}, so the provider rejects {sent}.", efforts_clause(model))
            }
            // Without a known model, it is Azure's list of deployments that says so.
            Self::NeedsResponses(model) => {
                let name = match model {
                    Some(model) => model.name.as_str(),
                    None => "This deployment",
                };
                write!(f, "{name} is available only on Responses, so the provider rejects Chat Completions.")
            }
            Self::ToolsNeedResponses(model) => {
                write!(f, "{}, so the provider rejects this on Chat Completions.", responses_clause(model))
            }
            Self::NoResponses => f.write_str("Azure's list says that this deployment has no Responses."),
            Self::TaskLost(model_needing_responses) => {
                f.write_str("This server keeps no responses, so a task is lost after its first tool call. ")?;
                match model_needing_responses {
                    Some(model) => write!(f, "{}, so set {STORE_FIX}.", responses_clause(model)),
                    None => write!(f, "Keep tools on Chat Completions, or set {STORE_FIX}."),
                }
            }
            Self::Settings(model_name, rejected) => {
                write!(f, "{}. Take that out of Model Parameters.", settings_clause(model_name, rejected))
            }
        }
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownModel(None) => f.write_str("Modelcap doesn't know which model this runs."),
            Self::UnknownModel(Some(base_name)) => {
                write!(f, "Modelcap doesn't know what {} takes.", Shown::name(base_name))
            }
            Self::UnknownEffort(model) => {
                write!(f, "No source says whether {} takes this effort.", model.name)
            }
            Self::Disputed(model, sent) => {
                write!(f, "The sources disagree on whether {} takes {sent}.", model.name)
            }
            Self::Unlisted(model, sent) => {
                write!(
                    f,
                    "{}. This server may reject {sent}, ignore it or replace it.",
                    efforts_clause(model)
                )
            }
            Self::Ignored(model, sent) => write!(f, "{}, and ignores {sent}.", efforts_clause(model)),
            Self::Transport(model) => {
                let rule = responses_clause(model);
                write!(f, "At OpenAI, {rule}. This server may or may not take it on Chat Completions.")
            }
            Self::SecondTurn => write!(
                f,
                "This server may not keep a task past its first tool call. \
                 Verify can test that, and {STORE_FIX} fixes it."
            ),
            Self::ConverseField => {
                f.write_str("No source says whether the model reads an effort on Converse.")
            }
            Self::OtherMakersPlatform(model) => {
                write!(f, "No source says that this platform serves {}. Check the platform.", model.name)
            }
            Self::ClaudeOnAzure => f.write_str(
                "Azure serves Claude over Anthropic's protocol, which the azure platform doesn't speak.",
            ),
            Self::Settings(model_name, rejected) => {
                write!(
                    f,
                    "{}. This server may or may not pass that on.",
                    settings_clause(model_name, rejected)
                )
            }
        }
    }
}

/// Says which efforts a model takes, such as "o3 takes only low, medium and high".
fn efforts_clause(model: &ModelFacts) -> String {
    let efforts = model.certain_efforts();
    if model.takes_no_effort() {
        format!("{} takes no effort", model.name)
    } else if efforts.is_empty() {
        format!("No effort is confirmed for {}", model.name)
    } else {
        format!("{} takes only {}", model.name, join(efforts))
    }
}

/// Says what a model needs Responses for, such as "gpt-5.4 takes an effort together with tools
/// only on Responses".
fn responses_clause(model: &ModelFacts) -> String {
    let rule = match model.needs_responses {
        // On Chat Completions, this model's tools work as long as the request has no effort.
        Some(NeedsResponses::ForTools(ToolsWithoutEffort::Work)) => "takes an effort together with tools",
        Some(NeedsResponses::ForTools(_)) => "takes tools",
        Some(NeedsResponses::Always) | None => "is available",
    };
    format!("{} {rule} only on Responses", model.name)
}

/// Says which settings a model rejects, such as "According to Deuz, o3 rejects temperature". Deuz is a
/// TypeScript library with a table of models.
fn settings_clause(model_name: &str, rejected: &[RejectedSetting]) -> String {
    let settings = join(rejected.iter().map(setting_label));
    format!("According to Deuz, {model_name} rejects {settings}")
}

fn setting_label(setting: &RejectedSetting) -> &'static str {
    match setting {
        RejectedSetting::Sampling(key) => key,
        RejectedSetting::BothSampling => "temperature together with top_p",
        RejectedSetting::ThinkingType => "this type of thinking",
        RejectedSetting::ForcedTool => "a forced tool_choice",
    }
}

/// A warning to add after saying that a deployment's model takes no effort.
///
/// Having no entry normally fixes that. It doesn't if the deployment has a legacy name such as `gpt-5-mine`,
/// for which Eigent sends an effort anyway. Any other name gives `None`.
pub fn legacy_name_warning(scope: &Scope) -> Option<&'static str> {
    const WARNING: &str = "Eigent sends it one even without an entry, because of how its name starts, \
                           so its tasks fail. Use it under another name.";
    if is_legacy(scope) { Some(WARNING) } else { None }
}
