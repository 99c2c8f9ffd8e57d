//! The steps that need no file and no exact text.

use crate::base::text::join;
use crate::tools::explain::cure::{Advice, Gain};
use crate::tools::explain::finding::OtherTopic;
use crate::upstream::camel::AZURE_RESPONSES_VERSION;
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::request::BuildFailure;

pub const VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";
pub const PARAMETERS: &str = "the model's Model Parameters (JSON) in Eigent's settings";

pub fn advice(advice: &Advice) -> String {
    let text = match advice {
        Advice::AnotherEffort => "Choose a lower thinking effort in Eigent.",
        Advice::LowerEffort => {
            "If you have set no budget, a gateway makes one from the effort: choose a lower thinking effort in Eigent."
        }
        Advice::EffortName(Some(meant)) => {
            return format!(
                "Send {meant} as thinking_effort, or leave that field out to get the model's default."
            );
        }
        Advice::EffortName(None) => {
            return format!(
                "Send one of {} as thinking_effort, or leave that field out to get the model's default.",
                join(Effort::ALL)
            );
        }
        Advice::RemoveNamedTools => "To keep that effort, turn off the tools that the error names.",
        Advice::FewerTools => "Turn off some tools or MCP servers for the agent that fails.",
        Advice::FitEntry => {
            "For a lasting fix, the model's catalog entry can send an effort that works in place of the refused one. We can write that entry for you."
        }
        Advice::EntryOnResponses { field } => {
            return format!(
                "The model needs a catalog entry that sets {} to responses. We can write that entry for you.",
                field.key()
            );
        }
        Advice::GatewayRefusesSetting(field) => {
            return format!(
                "Remove {field} from {PARAMETERS}. If you have not set it there, add it to allowed_openai_params in the model's entry in LiteLLM, or set drop_params there to leave it out."
            );
        }
        Advice::StreamOrLowerCap => {
            return format!("In {PARAMETERS}, set \"stream\": true, or lower max_tokens.");
        }
        Advice::MixedStrict => {
            "Turn off the tools or MCP servers that you have added, one at a time, until the task runs. To keep them all, use this model through another provider."
        }
        Advice::ToolNotStrict => {
            "Turn off the tool or MCP server that the error names. If Model Parameters have a response_format, you can remove that instead."
        }
        Advice::NameWithoutHome => {
            "Serve the model under a plain name, and enter that as the model type in Eigent. vLLM has --served-model-name for this, and llama.cpp has --alias."
        }
        Advice::EntryOnChat => {
            "If your model catalog has an entry for this model, set its default_transport to chat_completions and its tools_transport to null."
        }
        Advice::RemoveNamedParameter => {
            return format!("Remove the parameter that the error names from {PARAMETERS}.");
        }
        Advice::LeaveUnregistered => {
            "If your model catalog has an entry for this model, remove it: an entry always sends an effort."
        }
        Advice::RenameDeployment => {
            "Eigent always sends an effort to a name that starts with gpt-5, o1, o3, o4 or codex. Give the deployment another name in Azure, and enter that as the model type in Eigent."
        }
        Advice::UseCompatiblePlatform => {
            "Set the model up under OpenAI Compatible in Eigent's settings, with the provider's OpenAI-style address and the same key, and tell us if the trouble stays."
        }
        Advice::CheckNames => {
            return format!(
                "Check that the platform and the model type in Eigent's settings are exactly those of the catalog's entry, and that {VARIABLE} in ~/.eigent/.env names that catalog."
            );
        }
        Advice::AzureOlderVersion => {
            "If the model should take this effort, enter a later API Version in its Azure settings in Eigent: older versions take fewer efforts."
        }
        Advice::AzureResponsesVersion => {
            return format!(
                "If Azure then refuses the API version, set API Version in Eigent's settings to {AZURE_RESPONSES_VERSION} or later."
            );
        }
        Advice::GatewayEntry => {
            "If the model should take this effort, correct the gateway's own entry for it. The provider never saw the request."
        }
        Advice::GatewayKeepsEffort => {
            "If the model does reason, add allowed_openai_params: [\"reasoning_effort\"], or its base_model, to its entry in LiteLLM. With drop_params the effort would be lost in silence."
        }
        Advice::GatewayConverts => {
            "If a gateway stands between Eigent and the provider, have it pass each request on to the API that it came in on."
        }
        Advice::GatewayAdds => {
            "If the setting is not there, look in each agent's own model settings, and then in any gateway between Eigent and the provider."
        }
        Advice::GatewayAddsStrict => {
            "If a gateway adds strict to the tools, turn that off: Eigent cannot remove a flag that it did not send."
        }
        Advice::GatewayPassesErrors => {
            "Have the gateway pass on the provider's error and status unchanged, or drop the flag itself."
        }
        Advice::GatewayPassesReasoning => {
            "If a gateway stands between Eigent and the provider, check that it passes the reasoning on in both directions."
        }
        Advice::AnthropicPlatform => {
            "If the model is not set up under Anthropic in Eigent's settings, set it up there. No other platform retries without the flag."
        }
        Advice::ModelWithStrictTools => {
            "Choose a model that supports strict tools. Eigent's client marks tools as strict, and no setting turns that off."
        }
        Advice::TakesOnly(efforts) if efforts.is_empty() => {
            "To control how much it thinks, choose a model that takes an effort."
        }
        Advice::TakesOnly(efforts) => {
            return format!(
                "Nothing needs to change. This model takes only {}, and gets the nearest of those.",
                join(efforts)
            );
        }
        Advice::NothingToChange => {
            "Nothing needs to change. Tool arguments are no longer held strictly to their schema."
        }
        Advice::Verbosity => {
            "If that changes nothing, remove verbosity from Model Parameters: it is refused in the same words."
        }
        Advice::AdjustBudget { is_cap_low: true } => {
            return format!(
                "In {PARAMETERS}, raise max_tokens above the thinking budget, or lower the budget."
            );
        }
        Advice::AdjustBudget { .. } => {
            return format!(
                "In {PARAMETERS}, set the thinking budget within the range that the provider allows for this model, or remove it."
            );
        }
        Advice::LowerCap => return format!("In {PARAMETERS}, lower max_tokens or remove it."),
        Advice::LeaveThinkingOn => {
            return format!(
                "Remove what turns thinking off from {PARAMETERS}. For the least thinking, choose the effort low in Eigent."
            );
        }
        Advice::ThinkingOff => {
            "If the model allows it, turn thinking off in its Model Parameters, or choose a model that does not think."
        }
        Advice::OneReasoningSetting => {
            return format!(
                "Keep only one reasoning setting in {PARAMETERS}, counting those inside extra_body. If you have not set one there, the provider has thinking off by default. Turn it on with {{\"extra_body\": {{\"thinking\": {{\"type\": \"enabled\"}}}}}}."
            );
        }
        Advice::OneOf(both) => return format!("Keep only one of {both} in {PARAMETERS}."),
        Advice::MoveIntoExtraBody(key) => {
            return format!(
                "In {PARAMETERS}, move {key} inside extra_body, so that it reads {{\"extra_body\": {{\"{key}\": YOUR_VALUE}}}}."
            );
        }
        Advice::CheckVariable => {
            return format!(
                "In ~/.eigent/.env, check that {VARIABLE} is the full path of a file that exists. Eigent does not expand ~ or $HOME there."
            );
        }
        Advice::RemoveVariable => {
            return format!(
                "To get going meanwhile, remove the line with {VARIABLE} from ~/.eigent/.env and restart Eigent, which then uses its built-in catalog."
            );
        }
        Advice::RemoveOverride => {
            "Remove model_capability from the provider's extra_params, so that the catalog applies. That is done through Eigent's provider API, where it was added."
        }
        Advice::MatchOverride => {
            "Make the override's model_platform and model_type those of the provider's settings. Some platforms have another name there: Grok, for one, is openai-compatible-model."
        }
        Advice::RemoveApiMode => {
            "If the provider's extra_params has an api_mode, remove it. That is done through Eigent's provider API, where it was added."
        }
        Advice::ManagedEffort => "Choose low, medium or high in the agent's configuration.",
        Advice::Config(failure) => config(failure),
        Advice::NewMessage => {
            "Send a new message in the same project. The work continues there with the current settings."
        }
        Advice::OriginalModel => {
            "Select the original model again, spelt exactly as before: capitals and spaces count here."
        }
        Advice::UndoChange => {
            "To resume the task itself, undo what changed since it started: the model's catalog entry, the catalog's top-level revision, an override, api_mode or Eigent's version."
        }
        Advice::CustomAgent => {
            "If an agent has any model setting of its own, even just a key, it does not get the task's effort. Set reasoning_effort in that agent's model parameters."
        }
        Advice::Codex => {
            "If you sign in with a Codex subscription, the catalog is not used, and max is sent as xhigh."
        }
        Advice::About(topic) => about(*topic),
    };
    text.to_owned()
}

pub fn update(gain: Gain) -> String {
    let gain = match gain {
        Gain::ReadsCatalogs => {
            "Your release reads no model catalog, so no entry can help until then. Write to us afterwards, and we will send the entry."
        }
        Gain::Clamps => "It runs xhigh and max at high for this model, instead of refusing them.",
        Gain::AdmitsUnknown => {
            "It runs the task, though it sends no effort until the model has a catalog entry."
        }
        Gain::SendsParameter => {
            "It sends an effort that is set in Model Parameters, which 1.0.5 refuses for a model without an entry."
        }
        Gain::ResumeException => "It resumes a task whose model has gained a catalog entry since.",
    };
    format!("Update Eigent to the latest release. {gain}")
}

fn config(failure: &BuildFailure) -> &'static str {
    match failure {
        BuildFailure::ExtraBodyNotObject => {
            "In Model Parameters, write extra_body as an object, not as a string or a list, or remove it."
        }
        BuildFailure::ExtraBodyOverridesModel => {
            "Remove model from extra_body in Model Parameters, and choose the model in Eigent's settings."
        }
        BuildFailure::CapabilityMisplaced => {
            "Remove model_capability from Model Parameters. The same entry works in a model catalog."
        }
        BuildFailure::ExtraBodyReasoningNotObject | BuildFailure::ReasoningNotObject => {
            "In Model Parameters, write reasoning as an object, or remove it and choose the effort in Eigent."
        }
        BuildFailure::OptionsRequireResponses => {
            "Remove everything but effort from reasoning in Model Parameters."
        }
        BuildFailure::EffortNotAdmitted => {
            "Remove the effort from Model Parameters, also inside extra_body, and start a new task."
        }
        BuildFailure::TransportMismatch | BuildFailure::UnsupportedParameter => {
            "Start a new task, which takes the settings as they are now."
        }
        BuildFailure::InvalidEffort => {
            "In Model Parameters, remove the effort or write it as a quoted word such as \"high\"."
        }
        BuildFailure::ConflictingEfforts => {
            "In Model Parameters, keep only one of reasoning_effort, thinking_effort and reasoning.effort, counting those in extra_body."
        }
        _ => {
            "Remove the effort from Model Parameters, or use one of the values on the right of the entry's provider_mapping."
        }
    }
}

fn about(topic: OtherTopic) -> &'static str {
    match topic {
        OtherTopic::Key => {
            "Enter the API key again in the model's settings in Eigent, and check that it belongs to the address there."
        }
        OtherTopic::Permission => "Check with the provider that this account and key may use the model.",
        OtherTopic::Quota => "Check the account's credit and spending limits with the provider.",
        OtherTopic::RateLimit => {
            "Wait a minute and try again. If it keeps happening, ask the provider for a higher limit."
        }
        OtherTopic::ContextLimit => {
            "Start a new task with less text or fewer files, or choose a model with a larger context window."
        }
        OtherTopic::MissingModel => {
            "Check the model type and the address in the model's settings in Eigent. On Azure, the model type must be the deployment's name."
        }
        OtherTopic::Address => {
            "Check the address in the model's settings in Eigent. It must be that of the API, which often ends in /v1."
        }
        OtherTopic::ContentFilter => {
            "Reword the task, or ask whoever runs the deployment about its content filter."
        }
        OtherTopic::History => "Start a new task, which begins with an empty conversation.",
        OtherTopic::ToolSchema => "Turn off the tool or MCP server that the error names, or update it.",
        OtherTopic::ToolSupport => {
            "Choose a model that can call tools, or turn tool calling on in the server that runs it."
        }
        OtherTopic::Network => {
            "Check the address in the model's settings in Eigent, and your network, proxy and certificates."
        }
        OtherTopic::Server => "Try again later, and look at the provider's status page.",
        OtherTopic::OutputLimit => {
            "Raise or remove the output limit in Model Parameters, or choose a lower effort."
        }
        OtherTopic::Verbosity => "Change or remove verbosity in Model Parameters.",
        OtherTopic::NoChatModel => "Choose a chat model in Eigent's settings.",
        OtherTopic::GatewayModelList => "Add the model to LiteLLM's list, or check that the list loaded.",
        OtherTopic::OtherProgramsList => {
            "Add the field in that program's list. Eigent's catalog has no such key."
        }
        OtherTopic::ByteOrderMark => {
            "Save that file as UTF-8 without the mark. Eigent refuses a catalog that has one too."
        }
        OtherTopic::Request => {
            "If the error names a setting that is in the model's Model Parameters, remove or correct it there. "
        }
    }
}
