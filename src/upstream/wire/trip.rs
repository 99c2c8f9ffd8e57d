//! One task's request, followed as far as it gets.

use super::provider::{Doubt, ProviderFailure, ProviderResult, Received};
use crate::upstream::camel::{self, Api, Delivery, Endpoint, Handover, SentEffort, SentRequest};
use crate::upstream::eigent::agent::Provider;
use crate::upstream::eigent::request::{self, Built, Config, Pin};
use crate::upstream::eigent::{
    Admission, Catalog, Effort, ModelChoice, Rejection, Rules, Transport, admit, managed,
};
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub asked: Option<Effort>,
    /// The task's, if it gets that far.
    pub admission: Option<Admission>,
    pub end: End,
    /// Set if a request is sent.
    pub provider: Option<ProviderResult>,
    /// A custom agent gets no pin and no effort from its task.
    is_custom: bool,
}

/// How far a request gets.
#[derive(Clone, Debug, PartialEq)]
pub enum End {
    /// This field of the request is no JSON object.
    Malformed(&'static str),
    /// The task does not start.
    Refused(Rejection),
    RejectedAsManaged(managed::ManagedRejection),
    /// The model is named by a path in a home folder.
    HomePath,
    /// The task starts, and fails when Eigent builds the agent.
    NotBuilt(request::BuildFailure),
    Handed {
        built: Box<Built>,
        delivery: Delivery,
    },
}

/// The agent whose request is followed. Those other than the task's own have their settings.
#[derive(Clone, Copy)]
pub enum Sender<'a> {
    Task,
    Managed(&'a Provider),
    Custom { own: &'a Provider, tools: bool },
}

/// How a trip ends, for a glance. Each effort is the one that is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Works(Option<Effort>),
    NotKnown(Option<Effort>),
    /// Eigent does not start the task.
    Rejected,
    /// The task starts, and fails in Eigent, in the client or at the provider.
    Fails,
}

impl Arrival {
    pub fn sent(self) -> Option<Effort> {
        match self {
            Self::Works(sent) | Self::NotKnown(sent) => sent,
            Self::Rejected | Self::Fails => None,
        }
    }
}

/// What Eigent and its client do with the effort, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    AsAsked,
    /// No effort was asked for, so the capability's default is used.
    Default,
    Mapped,
    Clamped,
    /// The effort on the wire is the one in Model Parameters, whatever the task asked for.
    FromParameters,
    /// Eigent puts none into the request.
    NotSent,
    /// Eigent puts one into the request, and the client leaves it out.
    Dropped,
    NotEstablished,
    Rejected,
    NotBuilt,
    Fails,
}

impl Outcome {
    /// For a request that reached the client.
    pub fn of(built: &Built, delivery: &Delivery) -> Self {
        match delivery {
            Delivery::Fails(_) => Self::Fails,
            Delivery::NotEstablished => Self::NotEstablished,
            Delivery::Sent(SentRequest { effort: Some(_), .. }) => Self::FromParameters,
            Delivery::Sent(_) if built.sent.is_some() => Self::Dropped,
            Delivery::Sent(_) => Self::NotSent,
        }
    }
}

/// A task's own agent. `catalog` is `None` when Eigent refuses the file, and `config` is Model Parameters.
pub fn send(
    catalog: Option<&Catalog>,
    selection: &ModelChoice,
    config: &Config,
    asked: Option<Effort>,
    rules: &Rules,
    models: &Models,
) -> Trip {
    send_as(Sender::Task, catalog, selection, config, asked, rules, models)
}

/// Any agent of the task that has this selection and these Model Parameters.
pub fn send_as(
    sender: Sender,
    catalog: Option<&Catalog>,
    task: &ModelChoice,
    config: &Config,
    asked: Option<Effort>,
    rules: &Rules,
    models: &Models,
) -> Trip {
    if let Sender::Managed(provider) = sender
        && let Some(refusal) = managed::refusal(catalog, provider, asked, rules)
    {
        return Trip::stopped(asked, End::RejectedAsManaged(refusal));
    }
    let admission = match admit(catalog, task, asked.map(Effort::as_str), rules) {
        Ok(admission) => admission,
        Err(rejection) => return Trip::stopped(asked, End::Refused(rejection)),
    };
    if rules.release().reads_catalogs && crate::upstream::model_name::is_home_path(&task.model) {
        return Trip::stopped(asked, End::HomePath);
    }
    let (agent, built) = match sender {
        Sender::Custom { own, tools } => (&own.selection(tools), own.build_custom(catalog, tools, rules)),
        _ => (task, request::build(catalog, task, config, asked, Some(&Pin::from(&admission)), rules)),
    };
    let (end, provider) = match built {
        Err(failure) => (End::NotBuilt(failure), None),
        Ok(built) => {
            let delivery = deliver(agent, &built);
            let provider = match &delivery {
                Delivery::Sent(request) => {
                    let serving = models.serving_of(catalog, agent);
                    Some(Received { agent, config: &built.config, request, serving: &serving }.result())
                }
                Delivery::Fails(_) | Delivery::NotEstablished => None,
            };
            (End::Handed { built: built.into(), delivery }, provider)
        }
    };
    Trip {
        asked,
        admission: Some(admission),
        end,
        provider,
        is_custom: matches!(sender, Sender::Custom { .. }),
    }
}

pub fn api(transport: Transport) -> Api {
    match transport {
        Transport::Chat => Api::Chat,
        Transport::Responses => Api::Responses,
    }
}

/// What a platform's client calls for a transport, if that is established.
pub fn endpoint(platform: &str, transport: Transport) -> Option<Endpoint> {
    Endpoint::of(Client::of(platform), api(transport))
}

/// Eigent gives the client an `api_mode` for Responses, and whenever the settings have one.
fn deliver(selection: &ModelChoice, built: &Built) -> Delivery {
    let transport = built.capability.transport;
    let is_named = transport == Transport::Responses || !selection.api_mode.is_null();
    camel::deliver(&Handover {
        platform: &selection.platform,
        model: &selection.model,
        api_mode: is_named.then(|| api(transport)),
        config: &built.config,
    })
}

/// The Model Parameters that work on Chat Completions and fail on Responses.
pub fn broken_by_responses(selection: &ModelChoice, config: &Config) -> Vec<String> {
    let failing = |api| {
        let ModelChoice { platform, model, .. } = selection;
        match camel::deliver(&Handover { platform, model, api_mode: Some(api), config }) {
            Delivery::Fails(failure) => failure.keys().into_iter().map(str::to_owned).collect(),
            _ => Vec::new(),
        }
    };
    let already = failing(Api::Chat);
    // Eigent moves an effort to the field of whichever transport it uses.
    let is_broken =
        |key: &String| config.contains_key(key) && key != "reasoning_effort" && !already.contains(key);
    failing(Api::Responses).into_iter().filter(is_broken).collect()
}

impl Trip {
    /// A request that ends before admission.
    pub fn stopped(asked: Option<Effort>, end: End) -> Self {
        Self { asked, admission: None, end, provider: None, is_custom: false }
    }

    /// What reaches the wire.
    pub fn request(&self) -> Option<&SentRequest> {
        match &self.end {
            End::Handed { delivery: Delivery::Sent(request), .. } => Some(request),
            _ => None,
        }
    }

    pub fn provider_failures(&self) -> &[ProviderFailure] {
        match &self.provider {
            Some(ProviderResult::Fails(failures)) => failures,
            _ => &[],
        }
    }

    /// Why it is not known what the provider does with the request.
    pub fn doubt(&self) -> Option<&Doubt> {
        match &self.provider {
            Some(ProviderResult::NotKnown(doubt)) => Some(doubt),
            _ => None,
        }
    }

    pub fn client_failure(&self) -> Option<&camel::ClientFailure> {
        match &self.end {
            End::Handed { delivery: Delivery::Fails(failure), .. } => Some(failure),
            _ => None,
        }
    }

    /// The effort on the wire. It is any text, since one from Model Parameters is passed through.
    pub fn sent(&self) -> Option<&str> {
        Some(&self.sent_effort()?.value)
    }

    pub fn sent_effort(&self) -> Option<&SentEffort> {
        self.request()?.effort.as_ref()
    }

    pub fn ends_like(&self, other: &Self) -> bool {
        let end = |trip: &Self| {
            (trip.outcome(), trip.request().map(|request| (request.endpoint, request.effort.clone())))
        };
        end(self) == end(other)
    }

    /// At any stage, the provider included.
    pub fn fails(&self) -> bool {
        matches!(self.arrival(), Arrival::Rejected | Arrival::Fails)
    }

    /// Eigent or its client stops the task, so the provider gets no request.
    pub fn fails_before_sending(&self) -> bool {
        matches!(self.outcome(), Outcome::Rejected | Outcome::NotBuilt | Outcome::Fails)
    }

    pub fn arrival(&self) -> Arrival {
        let sent = self.sent().and_then(Effort::parse);
        match (&self.provider, self.outcome()) {
            (Some(ProviderResult::Works), _) => Arrival::Works(sent),
            (Some(ProviderResult::NotKnown(_)), _) | (None, Outcome::NotEstablished) => {
                Arrival::NotKnown(sent)
            }
            (None, Outcome::Rejected) => Arrival::Rejected,
            (Some(ProviderResult::Fails(_)) | None, _) => Arrival::Fails,
        }
    }

    pub fn outcome(&self) -> Outcome {
        let (admission, built, delivery) = match (&self.admission, &self.end) {
            (Some(admission), End::Handed { built, delivery }) => (admission, built, delivery),
            (_, End::NotBuilt(_)) => return Outcome::NotBuilt,
            _ => return Outcome::Rejected,
        };
        // Messages reads a field of its own, which only Model Parameters can fill.
        let is_carried =
            |request: &SentRequest| request.effort.is_some() && request.endpoint != Endpoint::Messages;
        match admission
            .sent
            .filter(|_| !self.is_custom && self.request().is_some_and(is_carried))
        {
            None => Outcome::of(built, delivery),
            Some(_) if admission.remapped => Outcome::Clamped,
            Some(sent) if sent != admission.requested => Outcome::Mapped,
            Some(_) if self.asked.is_none() => Outcome::Default,
            Some(_) => Outcome::AsAsked,
        }
    }
}
