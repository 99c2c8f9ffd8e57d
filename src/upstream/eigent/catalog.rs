//! A catalog as Eigent holds it after loading: a revision, and valid entries that are found by their *scope*,
//! which is a platform and a model.
//!
//! The revision is part of every entry's *digest*, which is the hash that decides whether a task resumes. A
//! *fingerprint* is Modelcap's own hash of a whole catalog, by which two machines' catalogs are compared.

use std::collections::hash_map;
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::capability::push_hex;
use super::{CATALOG_KEYS, Capability, Entry, Scope, is_valid_revision, is_version_one};

/// How many bytes of its hash a fingerprint keeps. A longer one would be masked as if it were an API key.
const FINGERPRINT_BYTES: usize = 8;

/// A loaded catalog. Cloning it is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// The top-level revision.
    pub revision: String,
    entries: Arc<Vec<Arc<Entry>>>,
    /// The position of each scope in `entries`.
    index: Arc<HashMap<Scope, usize>>,
    /// Computed when it is first asked for.
    fingerprint: Arc<OnceLock<String>>,
}

impl Catalog {
    /// If two entries have the same scope, the first is kept. Eigent itself would reject such a file.
    pub fn new(revision: String, entries: impl IntoIterator<Item = Arc<Entry>>) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let mut kept = Vec::with_capacity(entries.len());
        let mut index = HashMap::with_capacity(entries.len());
        for entry in entries {
            if let hash_map::Entry::Vacant(vacancy) = index.entry(entry.scope.clone()) {
                vacancy.insert(kept.len());
                kept.push(entry);
            }
        }
        Self { revision, entries: Arc::new(kept), index: Arc::new(index), fingerprint: Arc::default() }
    }

    /// Reads a catalog from parsed JSON. Returns `None` if Eigent would reject it.
    pub fn from_value(value: &Value) -> Option<Self> {
        let root = value.as_object()?;
        let schema_version = root.get("schema_version")?;
        let revision = root.get("revision")?.as_str()?;
        let models = root.get("models")?.as_array()?;
        let has_other_keys = root.len() > CATALOG_KEYS.len();
        if has_other_keys || !is_version_one(schema_version) || !is_valid_revision(revision) {
            return None;
        }

        // An invalid or repeated entry is left out here, and makes Eigent reject the whole file.
        let valid_entries = models.iter().filter_map(Entry::from_value).map(Arc::new);
        let catalog = Self::new(revision.to_owned(), valid_entries);
        if catalog.entries.len() < models.len() {
            return None;
        }
        Some(catalog)
    }

    /// A short hash of all the entries' digests. The file's layout and the order of its entries don't matter.
    pub fn fingerprint(&self) -> &str {
        self.fingerprint.get_or_init(|| self.compute_fingerprint())
    }

    fn compute_fingerprint(&self) -> String {
        // These are the digests that tasks store, and every task has tools.
        let has_tools = true;
        let requested_transport = None;
        let mut digests = Vec::with_capacity(self.entries.len());
        for entry in self.entries() {
            let transport = entry.transport(has_tools, requested_transport);
            digests.push(Capability::of_entry(entry, Some(&self.revision), transport).digest());
        }
        digests.sort();

        let hash = Sha256::digest(digests.concat());
        let mut fingerprint = String::new();
        push_hex(&mut fingerprint, &hash[..FINGERPRINT_BYTES]);
        fingerprint
    }

    /// Whether the two catalogs have the same digests. It hashes nothing, so it suits a catalog being edited.
    pub fn has_same_digests_as(&self, other: &Self) -> bool {
        if self.entries.len() != other.entries.len() {
            return false;
        }
        // Without entries there are no digests, so the revisions may differ.
        if self.entries.is_empty() {
            return true;
        }
        self.revision == other.revision
            && self.entries.iter().all(|entry| other.get(&entry.scope) == Some(entry))
    }

    /// The entries in the file's order.
    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn get(&self, scope: &Scope) -> Option<&Arc<Entry>> {
        let position = *self.index.get(scope)?;
        self.entries.get(position)
    }
}
