//! Setting Claude's effort on `anthropic`, where only Model Parameters can.

use serde_json::{Value, json};

use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Catalog, Effort, ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms::Client;
use crate::upstream::wire;

/// Model Parameters that were tried, and put the level on the wire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaudeFix {
    pub level: Effort,
    /// The efforts that the model takes. Empty if they are not known.
    pub levels: Vec<Effort>,
    /// It works only with the task's effort left at Default.
    pub needs_default_effort: bool,
    /// It works only once the model has no entry, override or `api_mode`.
    pub needs_plain_model: bool,
}

impl ClaudeFix {
    pub(super) fn find(
        catalog: Option<&Catalog>,
        selection: &ModelChoice,
        config: &Config,
        asked: Option<Effort>,
        rules: &Rules,
        models: &Models,
    ) -> Option<Self> {
        if Client::of(&selection.platform) != Client::Anthropic {
            return None;
        }
        let model = models.serving_of(catalog, selection).model;
        if model.as_ref().is_some_and(|model| model.takes_no_effort()) {
            return None;
        }
        let levels = model.map(|model| model.certain_efforts().to_vec()).unwrap_or_default();
        let wanted = asked.unwrap_or(Effort::High);
        let level = wanted.nearest(&levels).unwrap_or(wanted);
        let mut config = config.clone();
        config.insert("output_config".to_owned(), json!({"effort": level}));
        let no_entries = Catalog::default();
        let plain =
            ModelChoice { api_mode: Value::Null, capability_override: Value::Null, ..selection.clone() };
        let works = |cure: &Self| {
            let (catalog, selection) = if cure.needs_plain_model {
                (catalog.and(Some(&no_entries)), &plain)
            } else {
                (catalog, selection)
            };
            let asked = asked.filter(|_| !cure.needs_default_effort);
            wire::send(catalog, selection, &config, asked, rules, models).sent() == Some(level.as_str())
        };
        let cure = |(needs_plain_model, needs_default_effort)| Self {
            level,
            levels: levels.clone(),
            needs_default_effort,
            needs_plain_model,
        };
        [(false, false), (false, true), (true, false), (true, true)]
            .into_iter()
            .map(cure)
            .find(works)
    }

    /// The text to paste.
    pub fn parameters(&self) -> String {
        wire::claude_parameters(self.level.as_str())
    }
}
