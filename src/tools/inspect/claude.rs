//! Finds the Model Parameters that set Claude's effort. Model Parameters is the box in Eigent's settings
//! whose JSON goes into each request. On the platform `anthropic`, Eigent's client library leaves Eigent's
//! effort out, so no catalog entry helps. Only `output_config` in Model Parameters does.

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
    /// Whether the fix works only once the model is *plain*: it has no entry, no override (an entry in its
    /// own settings) and no `api_mode` (the setting that chooses between Chat Completions and Responses).
    pub needs_plain_model: bool,
}

impl ClaudeFix {
    /// Finds a fix, preferring one that needs no other change. Returns `None` on other platforms, for a model
    /// that takes no effort, and if nothing works. `catalog` is `None` if Eigent rejects the file, `config`
    /// holds the current Model Parameters, and `asked` is the task's effort, with `None` for Default.
    pub(super) fn find(
        catalog: Option<&Catalog>,
        choice: &ModelChoice,
        config: &Config,
        asked: Option<Effort>,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        if Client::of_platform(&choice.platform) != Client::Anthropic {
            return None;
        }
        // This looks up the model that the request really reaches, which may be behind a deployment's name.
        let model_efforts = match models.serving_for_request(catalog, choice).model {
            Some(model) if model.takes_no_effort() => return None,
            Some(model) => model.certain_efforts().to_vec(),
            None => Vec::new(),
        };
        let preferred = asked.unwrap_or(Effort::High);
        let effort = preferred.nearest(&model_efforts).unwrap_or(preferred);

        let mut fixed_config = config.clone();
        fixed_config.insert("output_config".to_owned(), json!({"effort": effort}));

        // An empty catalog simulates removing the model's entry. A catalog that Eigent rejects stays
        // rejected.
        let empty_catalog = Catalog::default();
        let plain_catalog = if catalog.is_some() { Some(&empty_catalog) } else { None };
        let plain_choice =
            ModelChoice { api_mode: Value::Null, capability_override: Value::Null, ..choice.clone() };

        for needs_plain_model in [false, true] {
            let catalog = if needs_plain_model { plain_catalog } else { catalog };
            let choice = if needs_plain_model { &plain_choice } else { choice };
            for needs_default_effort in [false, true] {
                let task_effort = if needs_default_effort { None } else { asked };
                // `wire::send` only simulates the request.
                let simulation = wire::send(catalog, choice, &fixed_config, task_effort, rules, models);
                if simulation.effort_sent_to_provider() == Some(effort.as_str()) {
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
