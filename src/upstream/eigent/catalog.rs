//! A catalog as Eigent holds it after loading.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{Capability, Entry, Scope, is_valid_revision, is_version_one};

/// Stands in for the revision of the built-in `gpt-6-sol` entries, which is not known.
pub const UNCONFIRMED_REVISION: &str = "sol-unconfirmed";

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub revision: String,
    entries: Arc<Vec<Arc<Entry>>>,
    index: Arc<HashMap<Scope, usize>>,
    fingerprint: Arc<OnceLock<String>>,
}

impl Catalog {
    /// Of two entries with one scope the first is kept; Eigent itself would refuse the file.
    pub fn new(revision: String, entries: impl IntoIterator<Item = Arc<Entry>>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        let mut index = HashMap::with_capacity(entries.len());
        entries.retain(|entry| {
            let next = index.len();
            *index.entry(entry.scope.clone()).or_insert(next) == next
        });
        Self { revision, entries: entries.into(), index: index.into(), fingerprint: Arc::default() }
    }

    /// Eigent's verdict on a parsed value.
    pub fn from_value(value: &Value) -> Option<Self> {
        let root = value.as_object().filter(|root| root.len() == 3)?;
        root.get("schema_version").filter(|version| is_version_one(version))?;
        let revision = root.get("revision")?.as_str().filter(|text| is_valid_revision(text))?;
        let models = root.get("models")?.as_array()?;
        let entries = models.iter().filter_map(Entry::from_value).map(Arc::new);
        let catalog = Self::new(revision.to_owned(), entries);
        (catalog.entries.len() == models.len()).then_some(catalog)
    }

    /// Two catalogs have the same one if they have the same digests, whatever their layout and order.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| {
            let digest = |entry: &Arc<Entry>| {
                Capability::of_entry(entry, Some(&self.revision), entry.transport(true, None)).digest()
            };
            let mut digests: Vec<_> = self.entries.iter().map(digest).collect();
            digests.sort();
            // A longer one would be masked as a key.
            Sha256::digest(digests.concat())[..8]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect()
        })
    }

    /// The same test without hashing, for a catalog that is being edited.
    pub fn has_digests_of(&self, other: &Self) -> bool {
        self.entries.len() == other.entries.len()
            && (self.revision == other.revision || self.entries.is_empty())
            && self.entries.iter().all(|entry| other.get(&entry.scope) == Some(entry))
    }

    /// In file order.
    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn get(&self, scope: &Scope) -> Option<&Arc<Entry>> {
        self.entries.get(*self.index.get(scope)?)
    }
}
