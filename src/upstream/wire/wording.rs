//! The sentences for what happens on the way. They hold users' names and keys as typed.

use serde_json::json;

use super::{ClientTrouble, Doubt, End, Grid, Outcome, ProviderFailure, Trip};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::join;
use crate::upstream::camel::{self, ClientFailure, Delivery, Endpoint};
use crate::upstream::eigent::request::Built;
use crate::upstream::eigent::{Scope, is_legacy};
use crate::upstream::eigent::{Transport, names};
use crate::upstream::platforms::{Client, nearest_platform};

impl Outcome {
    pub fn tone(self) -> Tone {
        match self {
            Self::AsAsked | Self::Default => Tone::Good,
            Self::Mapped | Self::Clamped | Self::FromParameters | Self::Dropped => Tone::Warn,
            Self::NotSent | Self::NotEstablished => Tone::Neutral,
            Self::Rejected | Self::NotBuilt | Self::Fails => Tone::Bad,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::AsAsked => "sent as asked",
            Self::Default => "default",
            Self::Mapped => "clamped",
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
    /// Green only if it is known to work.
    pub fn tone(&self) -> Tone {
        match self.outcome().tone() {
            _ if self.fails() => Tone::Bad,
            Tone::Good if self.doubt().is_some() => Tone::Neutral,
            tone => tone,
        }
    }

    /// How it ends, in a few words.
    pub fn label(&self) -> &'static str {
        if self.provider_failures().is_empty() { self.outcome().label() } else { "fails at the provider" }
    }

    /// What the provider does to a request that fails there.
    pub(super) fn provider_word(&self) -> &'static str {
        if matches!(self.provider_failures(), [ProviderFailure::TaskLost(_)]) {
            "task lost"
        } else {
            "rejected"
        }
    }

    /// A doubt about this very request. That the model is unknown holds for all alike, and is said once.
    pub fn own_doubt(&self) -> Option<&Doubt> {
        self.doubt().filter(|doubt| !matches!(doubt, Doubt::UnknownModel(_)))
    }

    /// For a grid's cell: "high (clamped)".
    pub fn cell_text(&self) -> Shown {
        match self.sent() {
            _ if self.provider_failures().is_empty() => cell_text(self.outcome(), self.sent()),
            Some(sent) => Shown::name(sent) + " (" + self.label() + ")",
            None => self.label().into(),
        }
    }

    /// The same where room is short: a value, and a word or two beside it.
    pub fn cell_parts(&self) -> (&str, &'static str) {
        match self.outcome() {
            _ if !self.provider_failures().is_empty() => (self.sent().unwrap_or("–"), self.provider_word()),
            Outcome::AsAsked | Outcome::Default if self.own_doubt().is_some() => {
                (self.sent().unwrap_or("–"), "not known")
            }
            Outcome::Rejected if self.end == End::HomePath => ("500", "rejected"),
            Outcome::Rejected => ("422", "rejected"),
            outcome @ (Outcome::Fails | Outcome::NotBuilt | Outcome::Dropped) => {
                outcome.label().split_once(' ').unwrap_or_default()
            }
            Outcome::NotEstablished => ("?", "not established"),
            outcome => (self.sent().unwrap_or("–"), outcome.label().trim_start_matches("sent ")),
        }
    }

    /// What becomes of the effort, to follow its name: "is clamped to high".
    pub fn predicate(&self) -> String {
        let at_provider = match self.provider_failures() {
            [] if self.own_doubt().is_some() => ", and isn't known to work",
            [] => "",
            [ProviderFailure::TaskLost(_)] => ", and the task is lost after its first tool call",
            _ => ", and the provider rejects the request",
        };
        self.predicate_until_sent() + at_provider
    }

    fn predicate_until_sent(&self) -> String {
        let sent = self.sent().unwrap_or_default();
        match self.outcome() {
            Outcome::Default => "is the default".to_owned(),
            Outcome::Mapped => format!("is sent as {sent}"),
            Outcome::Clamped => format!("is clamped to {sent}"),
            Outcome::FromParameters => format!("gives way to {sent} from Model Parameters"),
            Outcome::NotSent => "is recorded but not sent".to_owned(),
            Outcome::NotEstablished => "reaches a client whose behaviour isn't established".to_owned(),
            outcome @ (Outcome::NotBuilt | Outcome::Fails) => outcome.label().to_owned(),
            outcome => format!("is {}", outcome.label()),
        }
    }

    /// The error that the user would find in Eigent's reply or log.
    pub fn error(&self) -> Option<String> {
        match &self.end {
            End::Refused(rejection) => Some(rejection.message()),
            End::NotBuilt(failure) => Some(failure.message()),
            End::HomePath => Some("device-local home path is forbidden in Cloud projection".to_owned()),
            _ => self.client_failure().map(ClientFailure::error),
        }
    }

    /// Why it fails or is not known to work at the provider.
    pub fn provider_reason(&self) -> Option<String> {
        match self.provider_failures() {
            [] => self.doubt().map(Doubt::to_string),
            failures => Some(failures.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")),
        }
    }

    /// Why no request is made, or the client does not send the effort that Eigent gave it.
    pub fn client_reason(&self) -> Option<String> {
        match &self.end {
            End::Handed { built, delivery } => client_reason(built, delivery),
            End::HomePath => Some(crate::upstream::model_name::HOME_PATH.to_owned()),
            _ => None,
        }
    }
}

pub fn cell_text(outcome: Outcome, sent: Option<&str>) -> Shown {
    match sent.map(Shown::name) {
        Some(sent) if outcome == Outcome::AsAsked => sent,
        Some(sent) => sent + " (" + outcome.label() + ")",
        None => outcome.label().into(),
    }
}

impl Grid {
    /// Every value that changes or is lost before it is sent.
    pub fn clamps(&self) -> Vec<String> {
        let is_clamp = |trip: &&Trip| !matches!(trip.outcome(), Outcome::AsAsked | Outcome::Rejected);
        let trips = self.deciding().into_iter().flat_map(|column| column.trips()).filter(is_clamp);
        trips
            .filter_map(|trip| Some(format!("{} {}", trip.asked?, trip.predicate_until_sent())))
            .collect()
    }

    /// Each reason for which a trip fails, loses its effort or is not known to work, once, with the first trip that has it.
    pub fn reasons(&self) -> Vec<Reason<'_>> {
        let mut reasons: Vec<Reason> = Vec::new();
        for trip in self.trips() {
            let of_client = trip.client_reason().map(|text| (trip.outcome().tone(), text));
            let failures = trip.provider_failures().iter().map(|failure| (Tone::Bad, failure.to_string()));
            let doubt = trip.doubt().map(|doubt| (Tone::Neutral, doubt.to_string()));
            for (tone, text) in of_client.into_iter().chain(failures).chain(doubt) {
                if reasons.iter().all(|said| said.text != text) {
                    reasons.push(Reason { tone, text, trip });
                }
            }
        }
        reasons
    }
}

pub struct Reason<'a> {
    pub tone: Tone,
    pub text: String,
    pub trip: &'a Trip,
}

/// Why the client fails, drops the effort, or cannot be predicted.
pub fn client_reason(built: &Built, delivery: &Delivery) -> Option<String> {
    let (platform, transport) = (&built.capability.scope.platform, built.capability.transport);
    match delivery {
        Delivery::Fails(failure) => Some(why_it_fails(platform, transport, failure)),
        Delivery::NotEstablished => Some(format!(
            "What the client for {platform} does with a request isn't established for CAMEL {}.{}",
            camel::VERSION,
            if &**platform == "litellm" {
                " For a LiteLLM proxy, use the platform openai-compatible-model."
            } else {
                ""
            }
        )),
        Delivery::Sent(_) => {
            (Outcome::of(built, delivery) == Outcome::Dropped).then(|| why_dropped(platform))
        }
    }
}

fn why_it_fails(platform: &str, transport: Transport, failure: &ClientFailure) -> String {
    let client = Client::of(platform);
    match failure {
        ClientFailure::UnknownPlatform(typed) => no_client(typed, nearest_platform(typed)),
        _ if transport == Transport::Responses && !client.has_responses() => {
            format!("The client for {platform} has no Responses.")
        }
        ClientFailure::ApiMode { .. } => {
            format!("The client for {platform} takes no api_mode, whatever its value.")
        }
        _ if failure.keys() == ["reasoning_effort"] => format!("The client for {platform} takes no effort."),
        _ => format!(
            "The client for {platform} doesn't take {} on {}.",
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

impl ClientTrouble {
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

/// Why a deployment of a model that takes no effort is sent one even without an entry. `None` if it isn't.
pub fn effort_by_prefix(scope: &Scope) -> Option<&'static str> {
    is_legacy(scope).then_some(
"Eigent sends it one even without an entry, because of how its name starts, so its tasks fail. Use it under another name.",
)
}
