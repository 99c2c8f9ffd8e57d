//! A catalog as Eigent holds it after loading.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use serde_json::Value;

use super::{Entry, Scope, is_valid_revision, is_version_one};

/// Stands in for the revision of the built-in `gpt-6-sol` entries, which is not known.
pub const UNCONFIRMED_REVISION: &str = "sol-unconfirmed";

/// After this many, making the index again costs less than searching past it.
const MAX_RENAMED: usize = 32;

/// A clone is cheap. [`Catalog::replace`] copies the list of entries only while a clone shares it.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    pub revision: String,
    entries: Arc<Vec<Arc<Entry>>>,
    index: Arc<HashMap<Scope, usize>>,
    /// The entries whose names are no longer those in `index`.
    renamed: Vec<usize>,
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
        Self { revision, entries: entries.into(), index: index.into(), renamed: Vec::new() }
    }

    /// Puts `entry` in the place of the one named `old`. False, and no change, if that is absent or the new names are taken.
    pub fn replace(&mut self, old: &Scope, entry: Arc<Entry>) -> bool {
        let is_renamed = entry.scope != *old;
        let Some(at) = self.position(old).filter(|_| !is_renamed || self.get(&entry.scope).is_none()) else {
            return false;
        };
        Arc::make_mut(&mut self.entries)[at] = entry;
        if is_renamed && !self.renamed.contains(&at) {
            self.renamed.push(at);
        }
        if self.renamed.len() > MAX_RENAMED {
            *self = Self::new(std::mem::take(&mut self.revision), self.entries.iter().cloned());
        }
        true
    }

    fn position(&self, scope: &Scope) -> Option<usize> {
        let mut candidates = self.index.get(scope).into_iter().chain(&self.renamed).copied();
        candidates.find(|&at| self.entries[at].scope == *scope)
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
        self.entries.get(self.position(scope)?)
    }
}
