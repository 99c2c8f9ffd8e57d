//! Parses YAML as PyYAML does, because the LiteLLM gateway reads its configuration with PyYAML. An alias
//! (`*name`) repeats the value that has the anchor `&name`, so a small file can expand enormously. The
//! expanded size is therefore checked before parsing.

use foldhash::HashMap;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser};
use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};
use serde_saphyr::{Budget, Error, Options};

use super::InventoryError;
use super::error::InventoryFormat;
use super::size_limit::SizeLimit;

/// The fewest bytes that a value counts as in the expanded size. Even a short value takes memory once parsed,
/// about ten times this much.
const MIN_VALUE_BYTES: u64 = 32;

/// What a list or a map counts as, without its contents.
const COLLECTION_BYTES: u64 = 2 * MIN_VALUE_BYTES;

/// How many parser events may be kept for anchored values.
const MAX_ANCHORED_EVENTS: usize = 8 << 20;

/// Parses a text with one document, and takes its expanded size out of `limit`.
pub(super) fn parse(text: &str, limit: &mut SizeLimit) -> Result<Value, InventoryError> {
    limit.spend(expanded_bytes(text))?;
    serde_saphyr::from_str_with_options(text, parser_options()).map_err(|error| inventory_error(&error, text))
}

/// Parses a text with several documents, such as Kubernetes manifests, into an array of them. Call this only
/// after [`parse`], which has checked the size.
pub(super) fn parse_several_documents(text: &str) -> Option<Value> {
    let documents = serde_saphyr::from_multiple_with_options(text, parser_options()).ok()?;
    Some(Value::Array(documents))
}

fn inventory_error(error: &Error, text: &str) -> InventoryError {
    match error.original_error() {
        Error::MultipleDocuments { .. } => InventoryError::SeveralDocuments,
        Error::Budget { .. } | Error::AliasReplayStackDepthExceeded { .. } => InventoryError::TooDeep,
        _ => match error.location() {
            Some(location) => {
                InventoryError::syntax(InventoryFormat::Yaml, text, location.line(), location.column())
            }
            // An error without a location is reported at line 1, column 1.
            None => InventoryError::syntax(InventoryFormat::Yaml, text, 1, 1),
        },
    }
}

fn parser_options() -> Options {
    // The parser's own limits would reject a large honest file, such as one that uses an anchor a thousand
    // times. The check of the expanded size takes their place.
    let mut budget = Budget::default();
    budget.enforce_alias_anchor_ratio = false;
    budget.max_events = usize::MAX;
    budget.max_nodes = usize::MAX;
    budget.max_aliases = usize::MAX;
    budget.max_anchors = usize::MAX;
    budget.max_merge_keys = usize::MAX;
    budget.max_recorded_anchor_events = MAX_ANCHORED_EVENTS;

    let mut options = Options::default();
    options.budget = Some(budget);
    options.alias_limits.max_total_replayed_events = usize::MAX;
    options.duplicate_keys = DuplicateKeyPolicy::LastWins;
    options.non_finite_float_policy = NonFiniteFloatPolicy::AsString;
    // For PyYAML a bare `y` or `n` is text, and may be a deployment's name.
    options.strict_booleans = true;
    options.with_snippet = false;
    options
}

/// A list or a map whose end hasn't been reached yet.
struct OpenCollection {
    anchor_id: usize,
    /// The size of all that came before it.
    bytes_before: u64,
}

/// The size that the text would have with its aliases expanded. No alias is expanded to find that out.
fn expanded_bytes(text: &str) -> u64 {
    // A value without an anchor has the id 0. Its size is recorded too, but no alias looks it up.
    let mut bytes_by_anchor: HashMap<usize, u64> = HashMap::default();
    let mut open_collections = Vec::new();
    let mut total_bytes: u64 = 0;

    for parsed in Parser::new_from_str(text) {
        // A syntax error is reported later, by the real parse.
        let Ok((event, _span)) = parsed else { break };
        match event {
            Event::Scalar { value, anchor_id, .. } => {
                let bytes = MIN_VALUE_BYTES.max(value.len() as u64);
                bytes_by_anchor.insert(anchor_id, bytes);
                total_bytes = total_bytes.saturating_add(bytes);
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open_collections.push(OpenCollection { anchor_id, bytes_before: total_bytes });
                total_bytes = total_bytes.saturating_add(COLLECTION_BYTES);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                if let Some(collection) = open_collections.pop() {
                    bytes_by_anchor.insert(collection.anchor_id, total_bytes - collection.bytes_before);
                }
            }
            Event::Alias { anchor_id, .. } => {
                let bytes = bytes_by_anchor.get(&anchor_id).copied().unwrap_or_default();
                total_bytes = total_bytes.saturating_add(bytes);
            }
            _ => {}
        }
    }
    total_bytes.max(text.len() as u64)
}
