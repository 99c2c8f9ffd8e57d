//! Tells a customer why the effort that they choose in Eigent's menu makes no difference. For example: "For
//! prod-luna, Eigent sends max as high, because its catalog entry says so." To send one effort as another is
//! to *clamp* it.
//!
//! *Model Parameters* is the box in Eigent's settings whose JSON goes into each request.

use super::names::effort_name;
use super::names::model_phrase;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::observation::EffortLoss;
use crate::upstream::eigent::Effort;
use crate::upstream::platforms;

/// Says why the effort that the customer chooses makes no difference.
pub(super) fn effort_loss_text(explanation: &Explanation, loss: &EffortLoss) -> String {
    let facts = &explanation.facts;
    let model = model_phrase(explanation);
    match loss {
        EffortLoss::ModelTakesNone => {
            let subject = match &facts.base {
                Some(base) => format!("{model} runs {}, which", Shown::name(&base.value)),
                None => model.to_string(),
            };
            format!("{subject} takes no thinking effort, so the effort menu can't change anything for it.")
        }
        EffortLoss::ByPlatform => {
            let platform = facts
                .platform
                .as_ref()
                .map(|fact| platforms::label_or_name(&fact.value))
                .unwrap_or_default();
            format!(
                "On {platform}, the effort that you choose in Eigent never reaches {model}, and no catalog \
                 entry can change that."
            )
        }
        EffortLoss::ByClient(reason) => reason.clone(),
        EffortLoss::NoEntry => {
            format!("Eigent has no catalog entry for {model}, so it never sends the effort that you choose.")
        }
        EffortLoss::NoCatalogs => format!(
            "Eigent 1.0.4 and older send no effort to {model}, and read no catalog that could change that."
        ),
        EffortLoss::AlwaysFromParameters(effort) => format!(
            "Eigent has no catalog entry for {model}, so every task gets {} from Model Parameters, whatever \
             you choose.",
            Shown::name(effort)
        ),
        EffortLoss::Clamped(clamps) => {
            format!(
                "For {model}, Eigent sends {}, because {}.",
                clamp_list(clamps),
                clamp_reason(explanation)
            )
        }
        EffortLoss::MenuWins => format!(
            "For {model}, Eigent sends the effort from its effort menu, in place of the one in Model \
             Parameters."
        ),
        EffortLoss::NotLost { sent, needed_clamps } => nothing_lost_text(&model, sent, needed_clamps),
    }
}

fn clamp_reason(explanation: &Explanation) -> &'static str {
    if explanation.facts.uses_codex {
        return "you sign in with a Codex subscription";
    }
    let has_entry = explanation
        .facts
        .scope()
        .is_some_and(|scope| explanation.setup.catalog.get(&scope).is_some());
    if has_entry { "its catalog entry says so" } else { "the model has no catalog entry" }
}

/// Says that the model gets every effort that it has, and what is sent for the others.
fn nothing_lost_text(model: &Shown, sent_as_asked: &[Effort], clamps: &[(Effort, Effort)]) -> String {
    let mut text =
        format!("With this setup, Eigent sends {model} {} as you choose them.", join(sent_as_asked));
    if !clamps.is_empty() {
        text += &format!(" The model has no other efforts, so Eigent sends {}.", clamp_list(clamps));
    }
    text
}

/// For example "max as high". Each clamp is the effort asked for and the effort sent.
fn clamp_list(clamps: &[(Effort, Effort)]) -> String {
    join(clamps.iter().map(|(asked, sent)| format!("{} as {sent}", effort_name(*asked))))
}
