//! Which of Deuz's providers and protocols stands for one of Eigent's platforms.

use super::question::Question;
use crate::base::redact::Shown;
use crate::upstream::deuz::{self, Descriptor, Match, Model, Protocol};
use crate::upstream::eigent::{Transport, names};
use crate::upstream::platforms;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DeuzRoute {
    pub provider: String,
    pub protocol: Protocol,
    pub reason: ProtocolReason,
    /// Another protocol, on which Deuz knows more about this model or takes its tools.
    pub better: Option<Protocol>,
}

/// Why this protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProtocolReason {
    Chosen,
    OnlyOne,
    KnownBest,
    FollowsEigent,
    FactoryDefault,
}

impl DeuzRoute {
    /// Deuz's best knowledge of the model decides. Between equals, Eigent's `transport` does.
    pub(super) fn new(question: &Question, transport: Option<Transport>) -> Self {
        // Masked first, since a key that was pasted as the platform cannot be recognised in lower case.
        let platform = names::norm(&Shown::name(&question.platform));
        let provider = question.deuz_provider.as_deref().unwrap_or(platforms::in_deuz(&platform));
        let offered = deuz::protocols(provider);
        let (usual, reason) = match transport {
            _ if offered.len() == 1 => (offered[0], ProtocolReason::OnlyOne),
            Some(Transport::Responses) if offered.contains(&Protocol::Responses) => {
                (Protocol::Responses, ProtocolReason::FollowsEigent)
            }
            Some(_) if offered.contains(&Protocol::Responses) => {
                (Protocol::Chat, ProtocolReason::FollowsEigent)
            }
            _ => (offered[0], ProtocolReason::FactoryDefault),
        };
        let rows = || {
            deuz::rows()
                .iter()
                .filter(|row| row.id == question.model)
                .map(|row| row.protocol)
        };
        let knowledge = |protocol| knowledge(provider, &question.model, protocol);
        let better_than = |protocol| rows().filter(move |other| knowledge(*other) > knowledge(protocol));
        let (protocol, reason) = match question.deuz_protocol {
            Some(chosen) => (chosen, ProtocolReason::Chosen),
            None => better_than(usual)
                .find(|it| offered.contains(it))
                .map_or((usual, reason), |it| (it, ProtocolReason::KnownBest)),
        };
        Self { provider: provider.to_owned(), protocol, reason, better: better_than(protocol).next_back() }
    }
}

/// Ordered by its first field, then the next.
#[derive(PartialEq, PartialOrd)]
struct Knowledge {
    has_row: bool,
    takes_tools: bool,
    sends_effort: bool,
}

fn knowledge(provider: &str, model: &str, protocol: Protocol) -> Knowledge {
    let model = Model::new(Descriptor {
        provider: provider.into(),
        model: model.into(),
        protocol,
        capabilities: None,
    });
    Knowledge {
        has_row: model.matched() == Match::Exact,
        takes_tools: model.carries_tools(),
        sends_effort: model.plan(Some(deuz::Effort::High)).0 != deuz::ThinkingPlan::Nothing,
    }
}
