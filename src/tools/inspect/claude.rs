//! Finds the Model Parameters that set Claude's effort. On the platform `anthropic` the client leaves
//! Eigent's effort out, so no catalog entry helps. Only `output_config` in Model Parameters does.

use serde_json::{Value, json};

use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;
use crate::upstream::wire;

/// A way to send an effort to Claude, which worked when it was simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaudeFix {
    /// The effort to put into Model Parameters.
    pub effort: Effort,
    /// The efforts that the model takes. It's empty if they aren't known.
    pub model_efforts: Vec<Effort>,
    /// Whether the fix works only with the task's effort left at Default.
    pub needs_default_effort: bool,
    /// Whether the fix works only once the model has no entry, no override and no `api_mode`.
    pub needs_plain_model: bool,
}

impl ClaudeFix {
    /// Finds a fix, preferring one that needs no other change. Returns `None` on other platforms, for a model
    /// that takes no effort, and if nothing works.
    pub(super) fn find(
        catalog: Option<&Catalog>,
        selection: &ModelChoice,
        config: &Config,
        asked: Option<Effort>,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        if Client::of_platform(&selection.platform) != Client::Anthropic {
            return None;
        }
        let model_efforts = match models.serving_for_request(catalog, selection).model {
            Some(model) if model.takes_no_effort() => return None,
            Some(model) => model.certain_efforts().to_vec(),
            None => Vec::new(),
        };
        let preferred = asked.unwrap_or(Effort::High);
        let effort = preferred.nearest(&model_efforts).unwrap_or(preferred);

        let mut fixed_config = config.clone();
        fixed_config.insert("output_config".to_owned(), json!({"effort": effort}));

        // A catalog that Eigent rejects stays rejected when the model's entry is removed.
        let empty_catalog = Catalog::default();
        let plain_catalog = if catalog.is_some() { Some(&empty_catalog) } else { None };
        let plain_selection =
            ModelChoice { api_mode: Value::Null, capability_override: Value::Null, ..selection.clone() };

        for needs_plain_model in [false, true] {
            let catalog = if needs_plain_model { plain_catalog } else { catalog };
            let selection = if needs_plain_model { &plain_selection } else { selection };
            for needs_default_effort in [false, true] {
                let task_effort = if needs_default_effort { None } else { asked };
                let trip = wire::send(catalog, selection, &fixed_config, task_effort, rules, models);
                if trip.sent() == Some(effort.as_str()) {
                    return Some(Self { effort, model_efforts, needs_default_effort, needs_plain_model });
                }
            }
        }
        None
    }

    /// The JSON to paste into Model Parameters.
    pub fn parameters(&self) -> String {
        wire::claude_parameters(self.effort.as_str())
    }
}
