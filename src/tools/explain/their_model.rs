//! What an error tells about the customer's model, which beats the table for that one deployment.

use super::facts::Facts;
use super::finding::{Cause, Diagnosis, Refuser};
use crate::upstream::eigent::Transport;
use crate::upstream::models::{ModelRow, Models};

pub fn models_in_case(finding: &Diagnosis, facts: &Facts) -> Models {
    let mut models = Models::built_in().clone();
    let Some(scope) = facts.selection().map(|selection| selection.scope()) else { return models };
    if !matches!(finding.refuser, Some(Refuser::Provider | Refuser::Gateway)) {
        return models;
    }
    // A provider's error names the model that it runs, whatever the deployment is called.
    if let Some(echoed) = finding.model.as_deref().filter(|_| !finding.is_eigents_name)
        && models.find(echoed).is_some()
    {
        models = models.with_base(scope.clone(), echoed);
    }
    let nothing = ModelRow { name: scope.model.to_string(), ..ModelRow::default() };
    let observed = match finding.cause {
        Cause::UnsupportedEffort if finding.supported.is_some() => {
            ModelRow { efforts: finding.listed(), ..nothing }
        }
        Cause::ToolsNeedResponses => ModelRow { tools: Some(Transport::Responses), ..nothing },
        Cause::ModelNeedsResponses => ModelRow { responses_only: Some(true), ..nothing },
        _ => return models,
    };
    models.with_observed(scope, observed)
}
