//! Simulates sending one agent's request, and records each stage in a [`Simulation`]. Nothing goes over the
//! network.
//!
//! There are four stages. Eigent *admits* the task, which means that it checks the model and settles on an
//! effort. It then builds a request, a client in the CAMEL library sends that, and the provider answers.

use super::provider::ReceivedRequest;
use super::provider_result::ProviderResult;
use super::simulation::{EigentResult, Simulation};
use crate::upstream::camel::{self, Api, ClientInput, ClientResult, Endpoint};
use crate::upstream::eigent::agent::ProviderSettings;
use crate::upstream::eigent::request::{self, BuiltRequest, Config, PinnedEffort};
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules, Transport, admit, managed};
use crate::upstream::model_name::is_home_path;
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;

/// The agent whose request is followed.
#[derive(Clone, Copy)]
pub enum Sender<'a> {
    /// An ordinary agent, which uses the task's model and effort.
    Task,
    /// A managed agent with these settings. That is a preview feature of Eigent, with stricter checks.
    Managed(&'a ProviderSettings),
    /// An agent with settings of its own.
    Custom {
        settings: &'a ProviderSettings,
        /// Whether the agent has tools.
        tools: bool,
    },
}

/// Follows the request of a task's ordinary agent.
///
/// `catalog` is `None` when Eigent rejects the file. `config` holds the task's Model Parameters, which are
/// the user's JSON for each request.
pub fn send(
    catalog: Option<&Catalog>,
    choice: &ModelChoice,
    config: &Config,
    asked: Option<Effort>,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    send_as(Sender::Task, catalog, choice, config, asked, rules, models)
}

/// Like [`send`], for any kind of agent. `task_choice`, `config` and `asked` are still those of the task.
pub fn send_as(
    sender: Sender,
    catalog: Option<&Catalog>,
    task_choice: &ModelChoice,
    config: &Config,
    asked: Option<Effort>,
    rules: &Rules,
    models: &Models,
) -> Simulation {
    if let Sender::Managed(settings) = sender
        && let Some(reason) = managed::rejection(catalog, settings, asked, rules)
    {
        return Simulation::stopped(asked, EigentResult::RejectedAsManaged(reason));
    }
    let admission = match admit(catalog, task_choice, asked.map(Effort::as_str), rules) {
        Ok(admission) => admission,
        Err(rejection) => return Simulation::stopped(asked, EigentResult::Rejected(rejection)),
    };
    // The releases that read catalogs reject a model that is named by a path such as `/home/ann/qwen.gguf`.
    if rules.release().reads_catalogs && is_home_path(&task_choice.model) {
        return Simulation::stopped(asked, EigentResult::NameHasHomePath);
    }

    let (agent_choice, build_result) = match sender {
        Sender::Custom { settings, tools } => {
            (&settings.model_choice(tools), settings.build_custom(catalog, tools, rules))
        }
        Sender::Task | Sender::Managed(_) => {
            // The pin is the effort and the transport that admission decided on. A custom agent gets none.
            let pin = PinnedEffort::from(&admission);
            (task_choice, request::build(catalog, task_choice, config, asked, Some(&pin), rules))
        }
    };

    let eigent_result = match build_result {
        Ok(built) => hand_to_client(agent_choice, built),
        Err(failure) => EigentResult::NotBuilt(failure),
    };
    let provider_result = predict_provider(&eigent_result, agent_choice, catalog, models);
    let is_custom_agent = matches!(sender, Sender::Custom { .. });
    Simulation { asked, admission: Some(admission), eigent_result, provider_result, is_custom_agent }
}

fn hand_to_client(choice: &ModelChoice, built: BuiltRequest) -> EigentResult {
    // `api_mode` is the argument that tells the client which transport to use. Eigent passes it for
    // Responses, and whenever the model's settings have an `api_mode`.
    let transport = built.capability.transport;
    let passes_api_mode = transport == Transport::Responses || !choice.api_mode.is_null();
    let api_mode = if passes_api_mode { Some(camel_api(transport)) } else { None };

    let input =
        ClientInput { platform: &choice.platform, model: &choice.model, api_mode, config: &built.config };
    let client_result = camel::deliver(&input);
    EigentResult::HandedToClient { built: Box::new(built), client_result }
}

/// What the provider does, or `None` if no request is known to reach it.
fn predict_provider(
    eigent_result: &EigentResult,
    choice: &ModelChoice,
    catalog: Option<&Catalog>,
    models: &Models,
) -> Option<ProviderResult> {
    let EigentResult::HandedToClient { built, client_result: ClientResult::Sent(request) } = eigent_result
    else {
        return None;
    };
    let serving = models.serving_for_request(catalog, choice);
    let received = ReceivedRequest { choice, config: &built.config, request, serving: &serving };
    Some(received.result())
}

/// CAMEL's name for one of Eigent's transports.
pub fn camel_api(transport: Transport) -> Api {
    match transport {
        Transport::Chat => Api::Chat,
        Transport::Responses => Api::Responses,
    }
}

/// The endpoint that a platform's client calls for a transport, or `None` if that isn't known.
pub fn endpoint(platform: &str, transport: Transport) -> Option<Endpoint> {
    Endpoint::called_by(Client::of_platform(platform), camel_api(transport))
}

/// The keys of Model Parameters that work on Chat Completions and fail on Responses.
pub fn broken_by_responses(choice: &ModelChoice, config: &Config) -> Vec<String> {
    let failing_on_chat = keys_that_fail_the_client(choice, config, Api::Chat);
    let mut broken = Vec::new();
    for key in keys_that_fail_the_client(choice, config, Api::Responses) {
        // Eigent moves an effort to the field of whichever transport it uses.
        let is_moved_by_eigent = key == "reasoning_effort";
        let is_users_key = config.contains_key(&key);
        if is_users_key && !is_moved_by_eigent && !failing_on_chat.contains(&key) {
            broken.push(key);
        }
    }
    broken
}

fn keys_that_fail_the_client(choice: &ModelChoice, config: &Config, api_mode: Api) -> Vec<String> {
    let input =
        ClientInput { platform: &choice.platform, model: &choice.model, api_mode: Some(api_mode), config };
    match camel::deliver(&input) {
        ClientResult::Fails(failure) => failure.failing_keys().into_iter().map(str::to_owned).collect(),
        ClientResult::Sent(_) | ClientResult::NotEstablished => Vec::new(),
    }
}
