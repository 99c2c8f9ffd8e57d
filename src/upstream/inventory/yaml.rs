//! YAML as Python's loader reads it, within the limit on size.

use foldhash::HashMap;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser};
use serde_saphyr::options::{DuplicateKeyPolicy, NonFiniteFloatPolicy};
use serde_saphyr::{Budget, Error, Options};

use super::InventoryError;

/// Takes the size of `text`, with its aliases expanded, out of `room`.
pub(super) fn parse(text: &str, room: &mut u64) -> Result<Value, InventoryError> {
    spend(room, expanded_bytes(text))?;
    serde_saphyr::from_str_with_options(text, options()).map_err(|error| match error.original_error() {
        Error::MultipleDocuments { .. } => InventoryError::SeveralDocuments,
        Error::Budget { .. } | Error::AliasReplayStackDepthExceeded { .. } => InventoryError::TooDeep,
        _ => {
            let (line, column) = error.location().map_or((1, 1), |at| (at.line(), at.column()));
            InventoryError::syntax("YAML", text, line, column)
        }
    })
}

/// The documents of a file that has several, as Kubernetes' manifests do. Its size has been taken already.
pub(super) fn documents(text: &str) -> Option<Value> {
    serde_saphyr::from_multiple_with_options(text, options()).ok().map(Value::Array)
}

pub(super) fn spend(room: &mut u64, bytes: u64) -> Result<(), InventoryError> {
    *room = room.checked_sub(bytes).ok_or(InventoryError::TooLarge)?;
    Ok(())
}

/// The crate's own counts would refuse a large honest file, such as one anchor used a thousand times.
fn options() -> Options {
    let mut budget = Budget::default();
    budget.enforce_alias_anchor_ratio = false;
    for count in [
        &mut budget.max_events,
        &mut budget.max_nodes,
        &mut budget.max_aliases,
        &mut budget.max_anchors,
        &mut budget.max_merge_keys,
    ] {
        *count = usize::MAX;
    }
    budget.max_recorded_anchor_events = 8 << 20;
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

/// The text's size with its aliases expanded, found without expanding any.
fn expanded_bytes(text: &str) -> u64 {
    /// A value counts as at least this, since it takes ten times as much in memory however short it is.
    const VALUE_BYTES: u64 = 32;
    let mut sizes: HashMap<usize, u64> = HashMap::default();
    let (mut open, mut total) = (Vec::new(), 0_u64);
    for (event, _) in Parser::new_from_str(text).map_while(Result::ok) {
        total = total.saturating_add(match event {
            Event::Scalar { value, anchor_id, .. } => {
                *sizes.entry(anchor_id).insert_entry(VALUE_BYTES.max(value.len() as u64)).get()
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                open.push((anchor_id, total));
                2 * VALUE_BYTES
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                sizes.extend(open.pop().map(|(anchor_id, start)| (anchor_id, total - start)));
                0
            }
            Event::Alias { anchor_id, .. } => sizes.get(&anchor_id).copied().unwrap_or_default(),
            _ => 0,
        });
    }
    total.max(text.len() as u64)
}
