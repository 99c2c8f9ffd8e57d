//! The catalog's own entries, as a base for models that the table lacks.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::RowState;
use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Catalog, Entry, Rules, names};
use crate::upstream::inventory::ListedName;
use crate::upstream::models::{Models, Route, VERIFIED_REVISION};

pub struct Templates<'a> {
    /// The catalog's entries by their own name.
    by_model: HashMap<&'a str, Vec<&'a Arc<Entry>>>,
    /// The entries of the listed deployments, by the base that those run.
    by_base: HashMap<String, Vec<(&'a Arc<Entry>, Route)>>,
}

impl<'a> Templates<'a> {
    pub fn new(catalog: &'a Catalog, listed: &[ListedName], rules: &Rules, models: &Models) -> Self {
        // A deployment called gpt-5 may serve another model, and then its entry says nothing about gpt-5.
        let aliases: HashSet<_> = listed
            .iter()
            .filter(|listed| listed.is_alias())
            .map(|listed| &listed.scope)
            .collect();
        let is_template = |entry: &&Arc<Entry>| {
            !aliases.contains(&entry.scope) || rules.built_in().get(&entry.scope).is_some()
        };
        let mut by_model: HashMap<_, Vec<_>> = HashMap::default();
        for entry in catalog.entries().iter().filter(is_template) {
            by_model.entry(&*entry.scope.model).or_default().push(entry);
        }
        let mut by_base: HashMap<_, Vec<_>> = HashMap::default();
        for listed in listed.iter().filter(|listed| listed.skip.is_none()) {
            // The entry of a deployment that has moved says nothing about its new base.
            let has_moved = |base: &str, entry: &Entry| match models.records(&entry.revision, base) {
                Some(is_same) => !is_same,
                None => {
                    listed.is_alias()
                        && entry.revision != VERIFIED_REVISION
                        && models.hinted_by(&entry.model).is_some()
                }
            };
            if let Some((base, entry)) = listed.base().zip(catalog.get(&listed.scope))
                && !has_moved(base, entry)
            {
                by_base.entry(names::norm(base)).or_default().push((entry, listed.route));
            }
        }
        Self { by_model, by_base }
    }

    /// The entry of another deployment of its base, if all such agree. Those that are served alike come first.
    pub fn of_siblings(&self, listed: &ListedName) -> Option<Arc<Entry>> {
        let all = self.by_base.get(&names::norm(listed.base()?))?;
        let is_alike = |(entry, route): &&(&Arc<Entry>, Route)| {
            entry.scope.platform == listed.scope.platform && *route == listed.route
        };
        let has_alike = all.iter().any(|it| is_alike(&it));
        let mut siblings = all.iter().filter(|it| is_alike(it) || !has_alike).map(|(entry, _)| *entry);
        siblings
            .next()
            .filter(|first| siblings.all(|other| behaves_like(first, other)))
            .cloned()
    }

    /// The base's entry where it is hosted, else on the deployment's own platform, else anywhere.
    pub fn of(&self, listed: &ListedName) -> Result<Arc<Entry>, RowState> {
        let entries = listed
            .base()
            .and_then(|base| self.by_model.get(&*names::norm(base)))
            .ok_or(RowState::NoTemplate)?;
        let on = |platform: &str| entries.iter().find(|entry| &*entry.scope.platform == platform);
        let near = listed
            .host
            .into_iter()
            .chain([&*listed.scope.platform, "openai", "azure"])
            .find_map(on);
        let agreed = || {
            entries
                .first()
                .filter(|first| entries.iter().all(|other| behaves_like(first, other)))
        };
        near.or_else(agreed)
            .map(|&entry| entry.clone())
            .ok_or(RowState::SeveralTemplates)
    }
}
