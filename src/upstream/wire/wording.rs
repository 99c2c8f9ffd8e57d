//! The sentences for what happens on the way. They hold users' names and keys as typed.

use serde_json::json;

use super::{Fate, Outcome, Trip, Trouble, nearest_platform};
use crate::base::text::join;
use crate::upstream::camel::{self, Client, Delivery, Endpoint, Failure};
use crate::upstream::eigent::request::Built;
use crate::upstream::eigent::{Transport, names};

impl Outcome {
    pub fn id(self) -> &'static str {
        match self {
            Self::AsAsked => "as_asked",
            Self::Default => "default",
            Self::Mapped => "mapped",
            Self::Clamped => "clamped",
            Self::FromParameters => "from_parameters",
            Self::NotSent => "not_sent",
            Self::Dropped => "dropped",
            Self::NotEstablished => "not_established",
            Self::Rejected => "rejected",
            Self::NotBuilt => "not_built",
            Self::Fails => "fails",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::AsAsked => "sent as asked",
            Self::Default => "default",
            Self::Mapped => "mapped",
            Self::Clamped => "clamped",
            Self::FromParameters => "from Model Parameters",
            Self::NotSent => "not sent",
            Self::Dropped => "dropped by the client",
            Self::NotEstablished => "not established",
            Self::Rejected => "rejected",
            Self::NotBuilt => "fails in Eigent",
            Self::Fails => "fails in the client",
        }
    }
}

impl Trip {
    /// The error that the user would find in Eigent's reply or log.
    pub fn error(&self) -> Option<String> {
        match &self.fate {
            Fate::Refused(rejection) => Some(rejection.message()),
            Fate::NotBuilt { failure, .. } => Some(failure.message()),
            Fate::Handed { .. } => self.client_failure().map(Failure::error),
        }
    }

    /// Why the client does not send the effort that Eigent gave it.
    pub fn reason(&self) -> Option<String> {
        match &self.fate {
            Fate::Handed { built, delivery, .. } => client_reason(built, delivery),
            _ => None,
        }
    }
}

/// Why the client fails, drops the effort, or cannot be predicted.
pub fn client_reason(built: &Built, delivery: &Delivery) -> Option<String> {
    let (platform, transport) = (&built.capability.scope.platform, built.capability.transport);
    match delivery {
        Delivery::Fails(failure) => Some(why_it_fails(platform, transport, failure)),
        Delivery::NotEstablished => Some(format!(
            "What the client for {platform} does with a request is not established for CAMEL {}.",
            camel::VERSION
        )),
        Delivery::Sent(_) => {
            (Outcome::of(built, delivery) == Outcome::Dropped).then(|| why_dropped(platform))
        }
    }
}

fn why_it_fails(platform: &str, transport: Transport, failure: &Failure) -> String {
    let client = Client::of(platform);
    match failure {
        Failure::UnknownPlatform(typed) => no_client(typed, nearest_platform(typed)),
        _ if transport == Transport::Responses && !client.has_responses() => {
            format!("The client for {platform} has no Responses.")
        }
        Failure::ApiMode { .. } => {
            format!("The client for {platform} takes no api_mode, whatever its value.")
        }
        _ if failure.keys() == ["reasoning_effort"] => format!("The client for {platform} takes no effort."),
        _ => format!(
            "The client for {platform} does not take {} on {}.",
            join(failure.keys()),
            transport.label()
        ),
    }
}

fn no_client(platform: &str, nearest: Option<&str>) -> String {
    let guess = nearest.map(|nearest| format!(" Did you mean {nearest}?")).unwrap_or_default();
    format!("Eigent has no client for the platform \"{platform}\".{guess}")
}

fn why_dropped(platform: &str) -> String {
    match Client::of(platform) {
        Client::Converse => format!(
            "The client for {platform} calls {}, and passes an effort on only when the transport is chat_completions.",
            Endpoint::Converse.label()
        ),
        _ => format!(
            "The client for {platform} calls {}, and leaves Eigent's effort out.",
            Endpoint::Messages.label()
        ),
    }
}

impl Trouble {
    /// `platform` is the entry's, normalised.
    pub fn reason(&self, platform: &str) -> String {
        match self {
            Self::UnknownPlatform { nearest } => no_client(platform, *nearest),
            Self::Fails { transport, failure, .. } => why_it_fails(platform, *transport, failure),
            Self::EffortDropped { .. } => why_dropped(platform),
        }
    }
}

/// On a platform where no entry gets an effort to the wire: why, and what to do.
pub fn no_entry_helps(platform: &str) -> Option<&'static str> {
    match Client::of(&names::norm(platform)) {
        Client::Anthropic => Some(
            "No entry can set an effort on anthropic, because its client leaves Eigent's effort out. \
             Set output_config in the model's Model Parameters instead.",
        ),
        Client::Mistral => Some(
            "No entry can help on mistral: a registered model always gets an effort, and its client fails on any. \
             Leave the model unregistered, and it runs at Mistral's own default (on Eigent 1.0.5, with the task's \
             effort at Default).",
        ),
        _ => None,
    }
}

/// The text for Model Parameters that sets Claude's effort on `anthropic`.
pub fn claude_parameters(level: &str) -> String {
    format!(r#"{{"output_config": {{"effort": {}}}}}"#, json!(level))
}
