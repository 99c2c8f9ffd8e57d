//! The Deuz SDK's table of models, which is compiled in from `catalogs/deuz.json`, and how a model id finds
//! its row. An id without a row of its own gets a shared one: the row for Claude 5 and later, or a fallback.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent. A protocol is the provider's API that
//! carries a call, and `native` is Gemini's own. `Level` is Deuz's name for an effort other than `none`.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    Accepted, EffortNone, EffortWire, Feature, Level, Match, Protocol, Status, Support, ThinkingMode,
};

/// The values of a row that steer a request. A caller of the SDK can replace them with values of its own,
/// which are called claims.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Capabilities {
    pub tools: bool,
    pub vision: bool,
    pub reasoning: bool,
    pub structured_output: bool,
    pub caching: bool,
    pub native_pdf: bool,
    pub audio: bool,
    pub context_window: u64,
    pub max_output: u64,
    /// Whether `max_output` is only the SDK's guess.
    pub max_output_is_placeholder: bool,
    /// Whether `temperature` and `topP` have to be left out.
    pub sampling_restrictions: bool,
    /// The form in which the effort is written into a request, such as `budget_tokens`.
    pub effort_wire: EffortWire,
    /// The efforts that the model takes. `None` means the usual efforts for its protocol.
    pub effort_levels: Option<Vec<Level>>,
    /// The effort that the provider uses when a request has no effort.
    pub effort_default: Option<Level>,
    /// What becomes of the effort `none`, which asks for no reasoning.
    pub effort_none: Option<EffortNone>,
    /// Whether a call may force the model to use a tool.
    pub forced_tool_choice: Option<bool>,
    /// The only protocols on which the model takes tools. `None` means any.
    pub tool_surfaces: Option<Vec<Protocol>>,
}

/// What the provider's documentation says about a model. A caller's claims never change it.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Documentation {
    pub status: Option<Status>,
    pub resolved_id: Option<String>,
    pub source_url: Option<String>,
    pub checked_at: Option<String>,
    /// The features that the documentation leaves open.
    pub unknown: Vec<Feature>,
    pub provider_max_output: Option<u64>,
    pub thinking_mode: Option<ThinkingMode>,
    pub thinking_types: Option<Vec<String>>,
    pub sampling_accepted: Option<Accepted>,
    pub prefill: Option<Support>,
}

/// The values that every row has, including the shared rows.
#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct RowFacts {
    #[serde(flatten)]
    pub capabilities: Capabilities,
    #[serde(flatten)]
    pub documentation: Documentation,
}

/// The row of one model.
#[derive(Debug, PartialEq, Deserialize)]
pub struct RegistryRow {
    pub id: String,
    /// Where the model is normally used, or `*` for any host. It takes no part in matching.
    pub provider: String,
    /// The usual protocol. A `native` row matches only calls on `native`. Any other row matches calls on
    /// every protocol but `native`.
    pub protocol: Protocol,
    #[serde(flatten)]
    facts: RowFacts,
}

/// The whole table.
struct Registry {
    rows: Vec<RegistryRow>,
    claude_5_family: RowFacts,
    fallback: RowFacts,
    native_fallback: RowFacts,
}

type JsonObject = Map<String, Value>;

/// The layout of `deuz.json`, where each row has only the values that differ from `defaults`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RegistryFile {
    defaults: JsonObject,
    claude5_family: JsonObject,
    fallback: JsonObject,
    native_fallback: JsonObject,
    models: Vec<JsonObject>,
}

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::parse(include_str!("../../../catalogs/deuz.json"))
        .expect("the tests load the compiled-in table")
});

impl Registry {
    fn parse(text: &str) -> serde_json::Result<Self> {
        let file: RegistryFile = serde_json::from_str(text)?;

        let mut rows = Vec::new();
        for row in file.models {
            rows.push(with_defaults(row, &file.defaults)?);
        }
        Ok(Self {
            rows,
            claude_5_family: with_defaults(file.claude5_family, &file.defaults)?,
            fallback: with_defaults(file.fallback, &file.defaults)?,
            native_fallback: with_defaults(file.native_fallback, &file.defaults)?,
        })
    }
}

/// Reads a row, taking the values that it leaves out from `defaults`.
fn with_defaults<T: DeserializeOwned>(row: JsonObject, defaults: &JsonObject) -> serde_json::Result<T> {
    let mut complete_row = defaults.clone();
    complete_row.extend(row);
    serde_json::from_value(Value::Object(complete_row))
}

/// The rows of all the models that have their own.
pub fn rows() -> &'static [RegistryRow] {
    &REGISTRY.rows
}

/// The row for a model id, and how it matched. Ids are compared byte for byte, whatever the provider.
pub(super) fn find(id: &str, protocol: Protocol) -> (&'static RowFacts, Match) {
    let is_native = protocol == Protocol::Native;
    for row in rows() {
        let row_is_native = row.protocol == Protocol::Native;
        if row.id == id && row_is_native == is_native {
            return (&row.facts, Match::Exact);
        }
    }

    if is_native {
        (&REGISTRY.native_fallback, Match::Fallback)
    } else if protocol == Protocol::Anthropic && is_claude_5_or_later(id) {
        (&REGISTRY.claude_5_family, Match::Family)
    } else {
        (&REGISTRY.fallback, Match::Fallback)
    }
}

/// True for `claude-opus-5` and `claude-haiku-10@x`, but not for `claude-opus-4-9` or `claude-opus-5x`.
pub(super) fn is_claude_5_or_later(id: &str) -> bool {
    const PREFIXES: [&str; 4] = ["claude-fable-", "claude-opus-", "claude-sonnet-", "claude-haiku-"];
    let Some(version) = PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix)) else {
        return false;
    };
    let (digits, rest) = split_leading_digits(version);

    // The generation is compared as text, because it may be too large for any integer.
    let generation = digits.trim_start_matches('0');
    let is_5_or_later = generation.len() > 1 || generation >= "5";
    let generation_ends_here = rest.is_empty() || rest.starts_with(['-', '.', '@', ':', '_']);
    is_5_or_later && generation_ends_here
}

pub(super) fn is_gemini_3(id: &str) -> bool {
    id.starts_with("gemini-3")
}

/// True for ids that start like `gemini-3-pro` or `gemini-3.1-pro`.
pub(super) fn is_gemini_3_pro(id: &str) -> bool {
    let Some(after_dot) = id.strip_prefix("gemini-3.") else {
        return id.starts_with("gemini-3-pro");
    };
    let (minor_version, rest) = split_leading_digits(after_dot);
    !minor_version.is_empty() && rest.starts_with("-pro")
}

/// Splits `"12-pro"` into `"12"` and `"-pro"`.
fn split_leading_digits(text: &str) -> (&str, &str) {
    let digit_count = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at(digit_count)
}
