//! Finds what may surprise the user about how Eigent reads a *question*, which is the model, effort and
//! settings that the user asks Inspect about. The sentences for these remarks are in `wording::remarks`.
//!
//! For example, the platform `z.ai` gives `Remark::PlatformIsAlias`, because Eigent reads it as `zhipuai`.
//!
//! When a task starts, Eigent *pins* its effort and its transport (the API that carries its requests), which
//! means that the task's own agents must use them. A *custom* agent has model settings of its own instead.

use super::question::Question;
use super::sending;
use crate::upstream::eigent::agent::{AgentKind, CustomSettings};
use crate::upstream::eigent::{
    Capability, CapabilitySource, Catalog, Effort, ModelChoice, PLACEHOLDER_MODEL, Rules, Scope, Transport,
};

/// Something worth knowing about how a question was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// Eigent reads the typed platform as another name.
    PlatformIsAlias { typed: String, read_as: String },
    /// The effort isn't one of Eigent's, which Eigent reports as a form error and not as an HTTP 422.
    FormError,
    /// Model Parameters (the user's JSON for each request) have an `api_mode`, which has no effect on the
    /// transport there.
    ApiModeInConfiguration,
    /// The question has no tools, but its Model Parameters list some.
    ConfigurationListsTools,
    /// The question has no tools, but a real task has them and would pin this transport.
    TaskPins(Transport),
    /// Eigent doesn't know this name on Azure, so it may be from the Deployment Name field, which is ignored.
    UnknownAzureName,
    /// The entry for `gpt-6-sol` stops at high. The model may take xhigh and max too, but Eigent's makers
    /// haven't confirmed that.
    SolUnconfirmed,
    /// The question is about a managed agent, a preview feature of Eigent that accepts far fewer settings.
    ManagedAgent,
    /// The question is about a custom agent that has no settings of its own.
    CustomHasNoSettings,
    /// A custom agent doesn't get its task's pinned effort and transport.
    CustomHasNoPin,
    /// The model that the custom agent calls, and where Eigent finds its efforts.
    CustomModel { scope: Scope, source: Option<CapabilitySource> },
    /// The task has an override (an entry in place of the catalog), and the custom agent doesn't inherit it.
    CustomLosesOverride { has_own_extra_params: bool },
    /// The task uses a Codex subscription, and the custom agent doesn't.
    CustomLeavesCodex,
    /// Eigent doesn't check a custom agent when its task starts or resumes.
    CustomIsNotAdmitted,
}

/// Every remark that applies to the question, in the order in which they are shown.
pub(super) fn find_all(catalog: Option<&Catalog>, question: &Question, rules: &Rules) -> Vec<Remark> {
    let choice = question.task_choice();
    let mut remarks = about_request(question, &choice);
    remarks.extend(about_model(catalog, &choice, rules));

    match (question.agent, question.custom_agent()) {
        (AgentKind::Task, _) => {}
        (AgentKind::Managed, _) => remarks.push(Remark::ManagedAgent),
        (AgentKind::Custom, None) => remarks.push(Remark::CustomHasNoSettings),
        (AgentKind::Custom, Some(custom)) => {
            remarks.extend(about_custom_agent(catalog, question, custom, rules))
        }
    }
    remarks
}

/// Remarks on the fields that the user typed. `choice` is the task's model as Eigent reads it from them.
fn about_request(question: &Question, choice: &ModelChoice) -> Vec<Remark> {
    let mut remarks = Vec::new();
    if question.platform != choice.platform {
        remarks.push(Remark::PlatformIsAlias {
            typed: question.platform.clone(),
            read_as: choice.platform.clone(),
        });
    }
    if let Some(typed) = &question.effort
        && Effort::parse_lenient(typed).is_none()
    {
        remarks.push(Remark::FormError);
    }
    if question.config.get("api_mode").is_some() {
        remarks.push(Remark::ApiModeInConfiguration);
    }

    // `question.tools` is the user's tick. `choice.tools` is also true if Model Parameters list tools, and it
    // is always true for a managed or a custom agent.
    let has_unasked_tools = choice.tools && !question.tools;
    if has_unasked_tools && question.is_about_tasks_own_agent() {
        remarks.push(Remark::ConfigurationListsTools);
    }
    remarks
}

/// Remarks on what Eigent finds when it looks up the task's model.
fn about_model(catalog: Option<&Catalog>, choice: &ModelChoice, rules: &Rules) -> Vec<Remark> {
    let as_asked = sending::capability(catalog, choice, rules);
    let with_tools = sending::capability(catalog, &ModelChoice { tools: true, ..choice.clone() }, rules);

    let mut remarks = Vec::new();
    if let Some(pinned) = &with_tools
        && with_tools != as_asked
    {
        remarks.push(Remark::TaskPins(pinned.transport));
    }
    if let Some(capability) = &as_asked {
        if is_sol_entry_up_to_high(capability) {
            remarks.push(Remark::SolUnconfirmed);
        }
        if capability.source == CapabilitySource::Unknown && choice.platform == "azure" {
            remarks.push(Remark::UnknownAzureName);
        }
    }
    remarks
}

fn is_sol_entry_up_to_high(capability: &Capability) -> bool {
    // `PLACEHOLDER_MODEL` is `gpt-6-sol`.
    let is_sol = &*capability.scope.model == PLACEHOLDER_MODEL;
    let stops_at_high = capability.efforts == [Effort::Low, Effort::Medium, Effort::High];
    capability.source == CapabilitySource::Catalog && is_sol && stops_at_high
}

fn about_custom_agent(
    catalog: Option<&Catalog>,
    question: &Question,
    custom: &CustomSettings,
    rules: &Rules,
) -> Vec<Remark> {
    let task = question.task_choice();
    let agent = question.task_settings().customised(custom).model_choice(question.tools);
    let source = sending::capability(catalog, &agent, rules).map(|capability| capability.source);

    let mut remarks = vec![Remark::CustomHasNoPin, Remark::CustomModel { scope: agent.scope(), source }];
    if agent.capability_override.is_null() && !task.capability_override.is_null() {
        remarks.push(Remark::CustomLosesOverride { has_own_extra_params: !custom.extra_params.is_null() });
    }
    if task.codex && !agent.codex {
        remarks.push(Remark::CustomLeavesCodex);
    }
    remarks.push(Remark::CustomIsNotAdmitted);
    remarks
}
