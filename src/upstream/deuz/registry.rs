//! The table of models, and finding an id's row in it.

use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{
    Accepted, EffortNone, EffortWire, Feature, Level, Match, Protocol, Status, Support, ThinkingMode,
};

/// The values that steer a request. Claims replace them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Caps {
    pub tools: bool,
    pub vision: bool,
    pub reasoning: bool,
    pub structured_output: bool,
    pub caching: bool,
    pub native_pdf: bool,
    pub audio: bool,
    pub context_window: u64,
    pub max_output: u64,
    pub max_output_is_placeholder: bool,
    pub sampling_restrictions: bool,
    pub effort_wire: EffortWire,
    pub effort_levels: Option<Vec<Level>>,
    pub effort_default: Option<Level>,
    pub effort_none: Option<EffortNone>,
    pub forced_tool_choice: Option<bool>,
    pub tool_surfaces: Option<Vec<Protocol>>,
}

/// What a row's source says. Claims never touch it.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub status: Option<Status>,
    pub resolved_id: Option<String>,
    pub source_url: Option<String>,
    pub checked_at: Option<String>,
    pub unknown: Vec<Feature>,
    pub provider_max_output: Option<u64>,
    pub thinking_mode: Option<ThinkingMode>,
    pub thinking_types: Option<Vec<String>>,
    pub sampling_accepted: Option<Accepted>,
    pub prefill: Option<Support>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(super) struct RowFacts {
    #[serde(flatten)]
    pub caps: Caps,
    #[serde(flatten)]
    pub meta: Meta,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct RegistryRow {
    pub id: String,
    /// Where the model is normally used, or `*` for any host. It takes no part in matching.
    pub provider: String,
    /// The `native` rows form a table of their own; the others serve all three other protocols.
    pub protocol: Protocol,
    #[serde(flatten)]
    facts: RowFacts,
}

impl RegistryRow {}

struct Registry {
    rows: Vec<RegistryRow>,
    claude_5_family: RowFacts,
    fallback: RowFacts,
    native_fallback: RowFacts,
}

static TABLE: LazyLock<Registry> = LazyLock::new(|| {
    Registry::parse(include_str!("../../../catalogs/deuz.json"))
        .expect("the tests load the compiled-in table")
});

impl Registry {
    fn parse(text: &str) -> serde_json::Result<Self> {
        type Object = Map<String, Value>;

        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct RegistryFile {
            defaults: Object,
            claude5_family: Object,
            fallback: Object,
            native_fallback: Object,
            models: Vec<Object>,
        }

        fn fill<T: DeserializeOwned>(defaults: &Object, row: Object) -> serde_json::Result<T> {
            serde_json::from_value(defaults.clone().into_iter().chain(row).collect())
        }

        let RegistryFile { defaults, claude5_family, fallback, native_fallback, models } =
            serde_json::from_str(text)?;
        Ok(Self {
            rows: models.into_iter().map(|row| fill(&defaults, row)).collect::<Result<_, _>>()?,
            claude_5_family: fill(&defaults, claude5_family)?,
            fallback: fill(&defaults, fallback)?,
            native_fallback: fill(&defaults, native_fallback)?,
        })
    }
}

pub fn rows() -> &'static [RegistryRow] {
    &TABLE.rows
}

/// Ids are compared byte for byte, and the provider takes no part.
pub(super) fn find(id: &str, protocol: Protocol) -> (&'static RowFacts, Match) {
    let native = protocol == Protocol::Native;
    match rows()
        .iter()
        .find(|row| row.id == id && (row.protocol == Protocol::Native) == native)
    {
        Some(row) => (&row.facts, Match::Exact),
        None if native => (&TABLE.native_fallback, Match::Fallback),
        None if protocol == Protocol::Anthropic && is_claude_5(id) => (&TABLE.claude_5_family, Match::Family),
        None => (&TABLE.fallback, Match::Fallback),
    }
}

/// Generation 5 or later. The number is read as text, since it may be of any size.
pub(super) fn is_claude_5(id: &str) -> bool {
    let lines = ["claude-fable-", "claude-opus-", "claude-sonnet-", "claude-haiku-"];
    lines.iter().filter_map(|line| id.strip_prefix(line)).any(|rest| {
        let (digits, tail) = split_digits(rest);
        let number = digits.trim_start_matches('0');
        (number.len() > 1 || number >= "5")
            && (tail.is_empty() || tail.starts_with(['-', '.', '@', ':', '_']))
    })
}

pub(super) fn is_gemini_3(id: &str) -> bool {
    id.starts_with("gemini-3")
}

pub(super) fn is_gemini_3_pro(id: &str) -> bool {
    let minor = id.strip_prefix("gemini-3.").map(split_digits);
    id.starts_with("gemini-3-pro")
        || minor.is_some_and(|(digits, tail)| !digits.is_empty() && tail.starts_with("-pro"))
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

impl RegistryRow {}
