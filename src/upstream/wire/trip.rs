//! One task's request, followed as far as it gets.

use crate::upstream::camel::{self, Api, Client, Delivery, Endpoint, Handover, Request};
use crate::upstream::eigent::request::{self, Built, Config, Pin};
use crate::upstream::eigent::{Admission, Catalog, Effort, Rejection, Rules, Selection, Transport, admit};

#[derive(Clone, Debug, PartialEq)]
pub struct Trip {
    pub asked: Option<Effort>,
    pub fate: Fate,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every trip is the largest variant")]
pub enum Fate {
    /// The task does not start.
    Refused(Rejection),
    /// The task starts, and fails when Eigent builds its agent.
    NotBuilt {
        admission: Admission,
        failure: request::Failure,
    },
    Handed {
        admission: Admission,
        built: Built,
        delivery: Delivery,
    },
}

/// What becomes of the effort, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Rejected | Self::NotBuilt | Self::Fails)
    }

    /// For a request that reached the client.
    pub fn of(built: &Built, delivery: &Delivery) -> Self {
        match delivery {
            Delivery::Fails(_) => Self::Fails,
            Delivery::NotEstablished => Self::NotEstablished,
            Delivery::Sent(Request { effort: Some(_), .. }) => Self::FromParameters,
            Delivery::Sent(_) if built.sent.is_some() => Self::Dropped,
            Delivery::Sent(_) => Self::NotSent,
        }
    }
}

/// A task's own agent. `catalog` is `None` when Eigent refuses the file, and `config` is Model Parameters.
pub fn send(
    catalog: Option<&Catalog>,
    selection: &Selection,
    config: &Config,
    asked: Option<Effort>,
    rules: &Rules,
) -> Trip {
    let admission = match admit(catalog, selection, asked.map(Effort::as_str), rules) {
        Ok(admission) => admission,
        Err(rejection) => return Trip { asked, fate: Fate::Refused(rejection) },
    };
    let fate = match request::build(catalog, selection, config, asked, Some(&Pin::from(&admission)), rules) {
        Ok(built) => Fate::Handed { delivery: deliver(selection, &built), admission, built },
        Err(failure) => Fate::NotBuilt { admission, failure },
    };
    Trip { asked, fate }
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
pub fn deliver(selection: &Selection, built: &Built) -> Delivery {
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
pub fn broken_by_responses(selection: &Selection, config: &Config) -> Vec<String> {
    let failing = |api| {
        let Selection { platform, model, .. } = selection;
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
    pub fn admission(&self) -> Option<&Admission> {
        match &self.fate {
            Fate::Refused(_) => None,
            Fate::NotBuilt { admission, .. } | Fate::Handed { admission, .. } => Some(admission),
        }
    }

    /// What reaches the wire.
    pub fn request(&self) -> Option<&Request> {
        match &self.fate {
            Fate::Handed { delivery: Delivery::Sent(request), .. } => Some(request),
            _ => None,
        }
    }

    pub fn client_failure(&self) -> Option<&camel::Failure> {
        match &self.fate {
            Fate::Handed { delivery: Delivery::Fails(failure), .. } => Some(failure),
            _ => None,
        }
    }

    /// The effort on the wire. It is any text, since one from Model Parameters is passed through.
    pub fn sent(&self) -> Option<&str> {
        Some(&self.request()?.effort.as_ref()?.value)
    }

    pub fn fails(&self) -> bool {
        self.outcome().is_failure()
    }

    pub fn outcome(&self) -> Outcome {
        let (admission, built, delivery) = match &self.fate {
            Fate::Refused(_) => return Outcome::Rejected,
            Fate::NotBuilt { .. } => return Outcome::NotBuilt,
            Fate::Handed { admission, built, delivery } => (admission, built, delivery),
        };
        // Messages reads a field of its own, which only Model Parameters can fill.
        let is_carried =
            |request: &Request| request.effort.is_some() && request.endpoint != Endpoint::Messages;
        match admission.sent.filter(|_| self.request().is_some_and(is_carried)) {
            None => Outcome::of(built, delivery),
            Some(_) if admission.remapped => Outcome::Clamped,
            Some(sent) if sent != admission.requested => Outcome::Mapped,
            Some(_) if self.asked.is_none() => Outcome::Default,
            Some(_) => Outcome::AsAsked,
        }
    }
}
