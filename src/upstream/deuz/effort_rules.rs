//! How the Deuz SDK, a TypeScript library, sends an effort to a model: in which request [`Field`], at which
//! [`Level`]s from `low` to `max`, and what it does for the effort `none`.
//!
//! The [`Capabilities`] are the model's row in the SDK's table. A [`Protocol`] is the API that carries a
//! call, and `Native` is Gemini's own. Some fields take a word, and those called `…Budget` take a number of
//! tokens.

use super::registry::{self, Capabilities};
use super::{EffortNone, EffortWire, Field, Level, Protocol};

pub(super) fn effort_field(id: &str, protocol: Protocol, effort_wire: EffortWire) -> Field {
    match protocol {
        Protocol::Anthropic => match effort_wire {
            EffortWire::OutputConfig => Field::AnthropicEffort,
            EffortWire::BudgetTokens => Field::AnthropicBudget,
        },
        Protocol::Chat => Field::ChatEffort,
        Protocol::Responses => Field::ResponsesEffort,
        Protocol::Native if registry::is_gemini_3(id) => Field::GeminiLevel,
        Protocol::Native => Field::GeminiBudget,
    }
}

/// The levels that can be sent to a model, in ascending order and without repeats.
pub(super) fn usable_levels(id: &str, field: Field, capabilities: &Capabilities) -> Vec<Level> {
    if !capabilities.reasoning {
        return Vec::new();
    }
    let listed = match &capabilities.effort_levels {
        Some(levels) => levels,
        None => usual_levels(id, field),
    };
    Level::ALL.into_iter().filter(|level| listed.contains(level)).collect()
}

/// The levels that the SDK assumes when neither the row nor a claim lists any.
fn usual_levels(id: &str, field: Field) -> &'static [Level] {
    match field {
        Field::AnthropicEffort | Field::AnthropicBudget | Field::GeminiBudget => &Level::ALL,
        Field::ChatEffort | Field::ResponsesEffort => &[Level::Low, Level::Medium, Level::High, Level::Xhigh],
        Field::GeminiLevel if registry::is_gemini_3_pro(id) => &[Level::Low, Level::High],
        Field::GeminiLevel => &[Level::Low, Level::Medium, Level::High],
    }
}

/// What the SDK does when a call asks this model for the effort `none`.
pub(super) fn treatment_of_none(field: Field, capabilities: &Capabilities) -> EffortNone {
    if !capabilities.reasoning {
        return EffortNone::ModelDefault;
    }
    if let Some(stated) = capabilities.effort_none {
        return stated;
    }
    match field {
        Field::ChatEffort | Field::ResponsesEffort => EffortNone::Send,
        _ => EffortNone::ModelDefault,
    }
}
