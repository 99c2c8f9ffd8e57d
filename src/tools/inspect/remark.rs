//! What is worth knowing about how a question was read.

use super::question::Question;
use crate::upstream::eigent::agent::{Agent, Custom};
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules, Scope, Source, Transport};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    Aliased {
        typed: String,
        read: String,
    },
    FormError,
    ApiModeInConfiguration,
    ConfigurationListsTools,
    /// The question has no tools, but a real task would pin this transport.
    TaskPins(Transport),
    /// An Azure name that nothing knows may be the Deployment Name field's.
    AzureName,
    /// Eigent's manual leaves Sol's two highest efforts out only until they are confirmed.
    SolUnconfirmed,
    Managed,
    NotCustom,
    CustomHasNoPin,
    CustomModel {
        scope: Scope,
        source: Option<Source>,
    },
    CustomLosesOverride {
        has_own_extra_params: bool,
    },
    CustomLeavesCodex,
    CustomIsNotAdmitted,
}

pub(super) fn all(catalog: Option<&Catalog>, question: &Question, rules: &Rules) -> Vec<Remark> {
    let selection = question.selection();
    let resolved = |selection: &ModelChoice| rules.resolve(catalog, selection, true).ok();
    let (asked, pinned) = (resolved(&selection), resolved(&ModelChoice { tools: true, ..selection.clone() }));
    let is_unknown = asked.as_ref().is_some_and(|capability| capability.source == Source::Unknown);
    let is_sol = asked.as_ref().is_some_and(|it| {
        it.source == Source::Catalog
            && *it.scope.model == *crate::upstream::eigent::PLACEHOLDER_MODEL
            && it.efforts == Effort::ALL[..3]
    });
    let has_unasked_tools = selection.tools && !question.tools;
    let of_request = [
        (question.platform != selection.platform)
            .then(|| Remark::Aliased { typed: question.platform.clone(), read: selection.platform.clone() }),
        question
            .effort
            .as_deref()
            .filter(|typed| Effort::requested(typed).is_none())
            .map(|_| Remark::FormError),
        question.config.get("api_mode").map(|_| Remark::ApiModeInConfiguration),
        (has_unasked_tools && question.agent != Agent::Managed && question.custom_agent().is_none())
            .then_some(Remark::ConfigurationListsTools),
        pinned
            .as_ref()
            .filter(|_| pinned != asked)
            .map(|pinned| Remark::TaskPins(pinned.transport)),
        is_sol.then_some(Remark::SolUnconfirmed),
        (is_unknown && selection.platform == "azure").then_some(Remark::AzureName),
    ];
    let of_agent = match (question.agent, question.custom_agent()) {
        (Agent::Task, _) => Vec::new(),
        (Agent::Managed, _) => vec![Remark::Managed],
        (Agent::Custom, None) => vec![Remark::NotCustom],
        (Agent::Custom, Some(custom)) => of_custom(catalog, question, custom, rules),
    };
    of_request.into_iter().flatten().chain(of_agent).collect()
}

fn of_custom(catalog: Option<&Catalog>, question: &Question, custom: &Custom, rules: &Rules) -> Vec<Remark> {
    let (task, own) =
        (question.selection(), question.provider().customised(custom).selection(question.tools));
    let source = rules.resolve(catalog, &own, true).ok().map(|capability| capability.source);
    let loses_override = own.capability_override.is_null() && !task.capability_override.is_null();
    let remarks = [
        Some(Remark::CustomHasNoPin),
        Some(Remark::CustomModel { scope: own.scope(), source }),
        loses_override
            .then_some(Remark::CustomLosesOverride { has_own_extra_params: !custom.extra_params.is_null() }),
        (task.codex && !own.codex).then_some(Remark::CustomLeavesCodex),
        Some(Remark::CustomIsNotAdmitted),
    ];
    remarks.into_iter().flatten().collect()
}
