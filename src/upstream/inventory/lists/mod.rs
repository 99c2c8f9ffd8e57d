//! The public lists of models and their levels, read as a further reference.

mod litellm;
mod models_dev;
mod replies;
mod row;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use foldhash::HashMap;
pub use row::{ListName, ListedModel, Stated};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::base::text::{WordFilter, join};
use crate::upstream::eigent::{Scope, names};

/// An object's members, left unparsed so that an odd one spoils only itself.
type Members<'a> = BTreeMap<String, &'a RawValue>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("The file is not valid JSON: see line {line}, column {column}.")]
    NotJson { line: usize, column: usize },
    #[error(
        "The file is no model list. These are: LiteLLM's model_prices_and_context_window.json, \
         models.dev's api.json, and the models reply of OpenRouter or Anthropic."
    )]
    OtherFile,
}

#[derive(Clone, Debug)]
pub struct ModelList {
    pub name: ListName,
    /// Those with levels first, then by provider and id.
    rows: Vec<ListedModel>,
    /// The rows of each normalised model name, the maker's plain id before a reseller's or a region's.
    by_model: HashMap<String, Vec<usize>>,
    /// It is one page of a longer list.
    pub is_partial: bool,
}

impl ModelList {
    /// Recognises the list from its content.
    pub fn read(text: &str) -> Result<Self, ListError> {
        let root: Members = serde_json::from_str(text).map_err(|error| {
            if error.is_data() {
                ListError::OtherFile
            } else {
                ListError::NotJson { line: error.line(), column: error.column() }
            }
        })?;
        let member =
            |key| root.get(key).and_then(|raw| serde_json::from_str(raw.get()).ok()).unwrap_or(Value::Null);
        let mut rows = replies::rows(&member("data"));
        for read in [litellm::rows, models_dev::rows] {
            if rows.is_empty() {
                rows = read(&root);
            }
        }
        rows.retain(|row| !row.id.contains("://") && !row.provider.contains("://"));
        rows.sort_by(|a, b| {
            (a.levels.is_none(), &a.provider, &a.id).cmp(&(b.levels.is_none(), &b.provider, &b.id))
        });
        let name = rows.first().ok_or(ListError::OtherFile)?.list;

        let mut by_model: HashMap<_, Vec<_>> = HashMap::default();
        for (at, row) in rows.iter().enumerate() {
            by_model.entry(names::norm(&row.model)).or_default().push(at);
        }
        for same in by_model.values_mut() {
            same.sort_by_key(|&at| (rows[at].levels.is_none(), rank(&rows[at])));
        }
        Ok(Self { name, rows, by_model, is_partial: member("has_more") == true })
    }

    /// Which list a `/v1/models` reply with this `data` is, if it is one that states levels.
    pub(super) fn of_reply(data: &Value) -> Option<ListName> {
        replies::recognise(data)
    }

    /// The rows whose names have every word of `query`. An empty query gives all.
    pub fn search(&self, query: &str) -> Vec<&ListedModel> {
        let filter = WordFilter::new(query);
        let mut rows: Vec<_> =
            self.rows.iter().filter(|row| filter.matches(&[&row.provider, row.platform, &row.id])).collect();
        // A model of exactly that name comes first.
        let words: Vec<_> =
            query.split_whitespace().chain(query.trim().split_once('/').map(|(_, model)| model)).collect();
        let is_named = |row: &ListedModel| words.iter().any(|word| row.model.eq_ignore_ascii_case(word));
        rows.sort_by_key(|row| if is_named(row) { (false, rank(row)) } else { (true, (false, 0)) });
        rows
    }

    /// Every row for a model of this name, those with levels first.
    pub fn named(&self, model: &str) -> impl Iterator<Item = &ListedModel> {
        self.by_model.get(&names::norm(model)).into_iter().flatten().map(|&at| &self.rows[at])
    }

    /// The row that speaks for an entry of this scope. None does where providers disagree.
    pub fn get(&self, scope: &Scope) -> Option<&ListedModel> {
        let voices = self.voices(scope);
        voices.first().copied().filter(|_| !disagree(&voices))
    }

    /// What each provider says, if those that share this scope give different levels.
    pub fn dispute(&self, scope: &Scope) -> Option<String> {
        let voices = self.voices(scope);
        let said =
            voices.iter().filter_map(|row| Some(format!("{} has {}", row.provider, join(row.efforts()?))));
        disagree(&voices).then(|| {
            let said = said.collect::<Vec<_>>().join("; ");
            format!("{}'s providers disagree about {}: {said}.", self.name.label(), voices[0].model)
        })
    }

    /// Each provider's best row for a scope. All resellers share one platform.
    fn voices(&self, scope: &Scope) -> Vec<&ListedModel> {
        let mut providers = foldhash::HashSet::default();
        let rows = self.named(&scope.model).filter(|row| row.platform == &*scope.platform);
        let mut voices: Vec<_> = rows.filter(|row| providers.insert(&row.provider)).collect();
        // A platform's own word settles what it takes.
        if voices.first().is_some_and(|row| row.provider == row.platform) {
            voices.truncate(1);
        }
        voices
    }
}

fn rank(row: &ListedModel) -> (bool, usize) {
    (row.provider != row.platform, row.id.len())
}

fn disagree(rows: &[&ListedModel]) -> bool {
    let mut stated = rows.iter().filter_map(|row| row.efforts());
    stated.next().is_some_and(|first| stated.any(|other| other != first))
}

/// `None` for anything but an object, since serde would also fill a struct from an array.
fn object<'a, T: Deserialize<'a>>(raw: &'a RawValue) -> Option<T> {
    raw.get().starts_with('{').then(|| serde_json::from_str(raw.get()).ok())?
}
