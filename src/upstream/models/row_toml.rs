//! Writes a [`ModelRow`], which holds a team's facts about a model, as text for `modelcap.toml`. A key that
//! isn't set is left out, so a row with only a name and two efforts becomes:
//!
//! ```toml
//! [[model]]
//! name = "azure/prod-luna-eu"
//! efforts = ["low", "high"]
//! ```

use toml_edit::Value;

use super::model::ToolsWithoutEffort;
use super::row::ModelRow;
use crate::upstream::eigent::{Effort, Transport};

impl ModelRow {
    /// The row as it is written in `modelcap.toml`.
    pub fn to_toml(&self) -> String {
        format!("[[model]]\n{}", self.toml_lines().join("\n"))
    }

    /// Whether this row already has every key and value that `other` would write.
    pub fn has_all_values_of(&self, other: &Self) -> bool {
        let own_lines = self.toml_lines();
        other.toml_lines().iter().all(|line| own_lines.contains(line))
    }

    fn toml_lines(&self) -> Vec<String> {
        self.toml_values()
            .iter()
            .map(|(key, value)| format!("{key} = {value}"))
            .collect()
    }

    /// The keys and values to write to `modelcap.toml`, in order. They cover only what can be learned by
    /// asking a deployment, so `maker`, for example, is never among them.
    pub fn toml_values(&self) -> Vec<(&'static str, Value)> {
        let mut values = vec![("name", Value::from(&self.name))];
        // The row holds only while the deployment runs this model, its base.
        if let Some(base) = &self.while_it_runs {
            values.push(("while_it_runs", Value::from(base)));
        }
        if let Some(efforts) = &self.efforts {
            values.push(("efforts", toml_list(efforts)));
        }
        if let Some(disputed) = &self.disputed
            && !disputed.is_empty()
        {
            values.push(("disputed", toml_list(disputed)));
        }
        if let Some(responses_only) = self.responses_only {
            values.push(("responses_only", Value::from(responses_only)));
        }
        if let Some(chat_only) = self.chat_only {
            values.push(("chat_only", Value::from(chat_only)));
        }
        if let Some(transport) = self.tools {
            values.push(("tools", Value::from(transport.as_str())));
        }
        // This key is an exception to `tools = "responses"`, so it is written only where there is one.
        if self.tools == Some(Transport::Responses)
            && self.tools_without_effort == Some(ToolsWithoutEffort::Work)
        {
            values.push(("tools_without_effort", Value::from("work")));
        }
        if let Some(keeps_responses) = self.keeps_responses {
            values.push(("keeps_responses", Value::from(keeps_responses)));
        }
        values
    }
}

fn toml_list(efforts: &[Effort]) -> Value {
    efforts.iter().map(|effort| effort.as_str()).collect()
}
