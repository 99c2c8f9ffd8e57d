//! Tells what kind of file a text is, by its keys alone, so that even broken JSON can be opened and repaired.
//!
//! An *entry* describes one model. A *catalog* is a list of entries, and an *override* is a single one:
//!
//! ```text
//! {"revision": "1", "models": [ENTRY, ENTRY]}     Catalog
//! ENTRY                                           Override
//! {"extra_params": {"model_capability": ENTRY}}   WrappedOverride
//! ```

use super::Field;
use super::scanned_keys::ScannedKeys;
use super::scanned_keys::{CATALOG_KEYS, EXTRA_PARAMS_KEY, OVERRIDE_KEY};

/// An object with this many keys that only an entry has is no catalog, even if it has `models`.
const ENTRY_KEYS_THAT_OUTWEIGH_MODELS: usize = 3;

/// What a file that Modelcap can edit holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Catalog,
    /// One entry with nothing around it.
    Override,
    /// An override inside a provider's settings, which may hold credentials.
    WrappedOverride,
}

/// The kind of file that a text was meant as, or `None` for an unrelated one, such as a `package.json`.
pub fn recognised_kind(text: &str) -> Option<FileKind> {
    let keys = ScannedKeys::scan(text);
    let is_recognised = keys.has_entry() || keys.looks_like_empty_catalog();
    is_recognised.then(|| FileKind::of_keys(|key| keys.has_at_top_level(key)))
}

impl FileKind {
    /// What a text is read as. Unlike [`recognised_kind`], this gives an unrelated file a kind too.
    pub fn of_text(text: &str) -> Self {
        let keys = ScannedKeys::scan(text);
        Self::of_keys(|key| keys.has_at_top_level(key))
    }

    /// What an object is read as, judging by its top-level keys. In doubt it is a catalog.
    pub fn of_keys(has_key: impl Fn(&str) -> bool) -> Self {
        let entry_key_count = entry_only_keys().filter(|key| has_key(key)).count();

        if has_key("models") && entry_key_count < ENTRY_KEYS_THAT_OUTWEIGH_MODELS {
            Self::Catalog
        } else if has_key(OVERRIDE_KEY) || has_key(EXTRA_PARAMS_KEY) {
            Self::WrappedOverride
        } else if entry_key_count > 0 {
            Self::Override
        } else {
            Self::Catalog
        }
    }
}

/// The keys of an entry, without those that a catalog has too, such as `revision`.
fn entry_only_keys() -> impl Iterator<Item = &'static str> {
    Field::ALL.into_iter().map(Field::key).filter(|key| !CATALOG_KEYS.contains(key))
}
