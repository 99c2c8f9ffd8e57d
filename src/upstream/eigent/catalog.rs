//! A catalog as Eigent holds it after loading.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::{Entry, Scope, is_valid_revision, is_version_one};

/// Stands in for the revision of the built-in `gpt-6-sol` entries, which is not known.
pub const UNCONFIRMED_REVISION: &str = "sol-unconfirmed";

/// A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub revision: String,
    entries: Arc<Vec<Arc<Entry>>>,
    index: Arc<HashMap<Scope, usize>>,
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
        Self { revision, entries: entries.into(), index: index.into() }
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

    /// In file order.
    pub fn entries(&self) -> &[Arc<Entry>] {
        &self.entries
    }

    pub fn get(&self, scope: &Scope) -> Option<&Arc<Entry>> {
        self.entries.get(*self.index.get(scope)?)
    }
}
