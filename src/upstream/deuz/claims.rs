//! Claims: what a caller of the Deuz SDK says that a model can do, through the SDK's `capabilities` option.
//! Deuz is a TypeScript library that calls the same models as Eigent. It has a table with a row of
//! [`Capabilities`] for each model, and claims replace the values in that row.

use serde::{Deserialize, Serialize};

use super::registry::Capabilities;
use super::{EffortNone, EffortWire, Level, Protocol};

/// Each value that is set replaces the field of the same name in [`Capabilities`], and counts as known.
/// `None` keeps the row's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "an object of capabilities")]
pub struct CapabilityOverrides {
    pub tools: Option<bool>,
    pub vision: Option<bool>,
    pub reasoning: Option<bool>,
    pub structured_output: Option<bool>,
    pub caching: Option<bool>,
    pub native_pdf: Option<bool>,
    pub audio: Option<bool>,
    pub context_window: Option<u64>,
    pub max_output: Option<u64>,
    pub sampling_restrictions: Option<bool>,
    pub effort_wire: Option<EffortWire>,
    pub effort_levels: Option<Vec<Level>>,
    pub effort_default: Option<Level>,
    pub effort_none: Option<EffortNone>,
    pub forced_tool_choice: Option<bool>,
    pub tool_surfaces: Option<Vec<Protocol>>,

    // These two only steer how the SDK reads a response, so they are accepted here and have no effect.
    pub usage_per_chunk: Option<bool>,
    pub tool_index_all_zero: Option<bool>,
}

impl CapabilityOverrides {
    /// The JSON keys of claims that change a call, each with a JSON value for the user to start from.
    pub const EXAMPLES: [(&str, &str); 10] = [
        ("reasoning", "true"),
        ("effortLevels", r#"["low", "medium", "high"]"#),
        ("effortNone", r#""omit""#),
        ("effortWire", r#""output_config""#),
        ("samplingRestrictions", "true"),
        ("maxOutput", "32000"),
        ("structuredOutput", "true"),
        ("forcedToolChoice", "false"),
        ("toolSurfaces", r#"["responses"]"#),
        ("caching", "true"),
    ];

    /// A copy of a row's values in which each claimed value has been replaced.
    pub(super) fn applied_to(&self, row: &Capabilities) -> Capabilities {
        Capabilities {
            tools: self.tools.unwrap_or(row.tools),
            vision: self.vision.unwrap_or(row.vision),
            reasoning: self.reasoning.unwrap_or(row.reasoning),
            structured_output: self.structured_output.unwrap_or(row.structured_output),
            caching: self.caching.unwrap_or(row.caching),
            native_pdf: self.native_pdf.unwrap_or(row.native_pdf),
            audio: self.audio.unwrap_or(row.audio),
            context_window: self.context_window.unwrap_or(row.context_window),
            max_output: self.max_output.unwrap_or(row.max_output),
            // A placeholder is only the SDK's guess, which a claimed limit is not.
            max_output_is_placeholder: row.max_output_is_placeholder && self.max_output.is_none(),
            sampling_restrictions: self.sampling_restrictions.unwrap_or(row.sampling_restrictions),
            effort_wire: self.effort_wire.unwrap_or(row.effort_wire),
            effort_levels: self.effort_levels.clone().or_else(|| row.effort_levels.clone()),
            effort_default: self.effort_default.or(row.effort_default),
            effort_none: self.effort_none.or(row.effort_none),
            forced_tool_choice: self.forced_tool_choice.or(row.forced_tool_choice),
            tool_surfaces: self.tool_surfaces.clone().or_else(|| row.tool_surfaces.clone()),
        }
    }
}
