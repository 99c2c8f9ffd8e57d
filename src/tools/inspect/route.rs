//! Chooses the *route* on which Deuz, a TypeScript library for calling models, calls the model that the user
//! asks about. A route is a *provider*, which is Deuz's word for a platform, and a *protocol*, which is its
//! word for a transport: the API that carries the call.
//!
//! For example, the provider `openai` offers Chat and Responses. If Eigent calls a model there on Chat, Deuz
//! does too. But if Deuz's table of models has it only on Responses, the route takes Responses.

use super::question::Question;
use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Descriptor, Match, Protocol, SdkModel, ThinkingPlan};
use crate::upstream::eigent::{Transport, names};
use crate::upstream::platforms;

/// The provider and the protocol through which Deuz is asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeuzRoute {
    /// Deuz's id for the provider.
    pub provider: String,
    pub protocol: Protocol,
    pub reason: ProtocolReason,
    /// Another protocol on which Deuz knows more about this model or takes its tools, if there is one.
    pub better_protocol: Option<Protocol>,
}

/// Why a route has its protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolReason {
    /// The user chose it.
    Chosen,
    /// The provider offers no other.
    OnlyOne,
    /// Deuz knows the model better on this protocol than on the one that it would otherwise take.
    KnownBest,
    /// It's the same API as Eigent's transport.
    FollowsEigent,
    /// It's Deuz's default for the provider.
    FactoryDefault,
}

impl DeuzRoute {
    /// Takes the protocol that the user chose, or else the one on which Deuz knows the model best. Between
    /// equally good protocols, Eigent's `transport` decides.
    pub(super) fn new(question: &Question, transport: Option<Transport>) -> Self {
        let provider = provider_for(question);
        let (protocol, reason) = match question.deuz_protocol {
            Some(chosen) => (chosen, ProtocolReason::Chosen),
            None => best_protocol(&provider, &question.model, transport),
        };
        // A better protocol remains if the user chose another, or if the provider doesn't offer it, as with
        // Responses on Azure. Of several, the one from the last row in Deuz's table is named.
        let better_protocol = protocols_better_than(protocol, &provider, &question.model).last().copied();
        Self { provider, protocol, reason, better_protocol }
    }
}

/// The provider that the user chose, or else Deuz's counterpart of the question's platform.
fn provider_for(question: &Question) -> String {
    if let Some(chosen) = question.deuz_provider.as_deref() {
        return chosen.to_owned();
    }
    // An API key that was pasted as the platform must be masked first. It can't be recognised in lower case.
    let masked_platform = Shown::name(&question.platform);
    let platform = names::normalise(&masked_platform);
    platforms::to_deuz_provider(&platform).to_owned()
}

/// The protocol to take when the user has chosen none. It is the usual one, unless the provider offers one on
/// which Deuz knows the model better. Of several such, the first is taken.
fn best_protocol(provider: &str, model: &str, transport: Option<Transport>) -> (Protocol, ProtocolReason) {
    let offered = deuz::protocols(provider);
    let (usual, reason) = usual_protocol(offered, transport);
    for protocol in protocols_better_than(usual, provider, model) {
        if offered.contains(&protocol) {
            return (protocol, ProtocolReason::KnownBest);
        }
    }
    (usual, reason)
}

/// The protocol to take for any model, following Eigent's `transport` where possible. `offered` is never
/// empty, and starts with the provider's default.
fn usual_protocol(offered: &[Protocol], transport: Option<Transport>) -> (Protocol, ProtocolReason) {
    let default = offered[0];
    if offered.len() == 1 {
        return (default, ProtocolReason::OnlyOne);
    }
    // Eigent's transport only chooses between Chat and Responses. Google offers Chat and its native API.
    if !offered.contains(&Protocol::Responses) {
        return (default, ProtocolReason::FactoryDefault);
    }
    match transport {
        Some(Transport::Responses) => (Protocol::Responses, ProtocolReason::FollowsEigent),
        Some(Transport::Chat) => (Protocol::Chat, ProtocolReason::FollowsEigent),
        None => (default, ProtocolReason::FactoryDefault),
    }
}

/// The protocols on which Deuz knows the model better than on `current`. Only protocols that the model's rows
/// in Deuz's table name are tried, and the provider may not offer them.
fn protocols_better_than(current: Protocol, provider: &str, model: &str) -> Vec<Protocol> {
    deuz::rows()
        .iter()
        .filter(|row| row.id == model)
        .map(|row| row.protocol)
        .filter(|protocol| knowledge(provider, model, *protocol) > knowledge(provider, model, current))
        .collect()
}

/// How well Deuz knows a model on one protocol. Greater is better. The fields are compared in order, so
/// the first matters most.
#[derive(PartialEq, PartialOrd)]
struct Knowledge {
    /// Whether Deuz's table of models has a row that matches exactly.
    has_row: bool,
    takes_tools: bool,
    sends_effort: bool,
}

/// Sets the model up as Deuz would on `protocol`, and sees what Deuz can do with it there.
fn knowledge(provider: &str, model: &str, protocol: Protocol) -> Knowledge {
    let model = SdkModel::new(Descriptor {
        provider: provider.into(),
        model: model.into(),
        protocol,
        capabilities: None,
    });
    // `high` stands for any effort here. The question is only whether Deuz sends one at all.
    let (plan_for_high, _warning) = model.thinking_plan(Some(deuz::Effort::High));
    Knowledge {
        has_row: model.matched() == Match::Exact,
        takes_tools: model.carries_tools(),
        sends_effort: plan_for_high != ThinkingPlan::Nothing,
    }
}
