//! Finding the entry that a digest in an error belongs to.

use std::sync::Arc;

use super::fact::{FactSources, Holder, Identified};
use crate::upstream::eigent::{Capability, Catalog, Entry, ModelChoice, Release, Rules, Source, Transport};
use crate::upstream::model_name;
use crate::upstream::models::Models;

impl FactSources<'_> {
    pub(super) fn identify(&self, digest: &str, model: Option<&str>) -> Option<Identified> {
        let matches = |entry: &Arc<Entry>, revision: Option<&str>, codex: bool| {
            let on =
                |&transport: &_| Capability { codex, ..Capability::of_entry(entry, revision, transport) };
            self.finding
                .supported
                .as_ref()
                .is_none_or(|listed| entry.efforts.iter().map(|effort| effort.as_str()).eq(listed))
                && entry
                    .transports
                    .iter()
                    .any(|transport| on(transport).digest().starts_with(digest))
        };
        let found = |entry: &Arc<Entry>, holder| Identified { scope: entry.scope.clone(), holder };
        let now = self.evidence.catalog.as_ref().map(|file| &file.checked.preview);
        let shipped = Vec::from_iter(Release::all().map(Rules::of));
        let built_in = std::iter::once(self.rules)
            .chain(&shipped)
            .map(|rules| (Some(rules.built_in()), Holder::BuiltIn));
        let earlier = self.evidence.earlier.as_ref().map(|file| &file.checked.preview);
        let in_catalog = [(now, Holder::Catalog), (earlier, Holder::EarlierCatalog)]
            .into_iter()
            .chain(built_in)
            .find_map(|(catalog, holder)| {
                let revision = catalog?.revision.as_str();

                catalog?
                    .entries()
                    .iter()
                    .find(|entry| matches(entry, Some(revision), false))
                    .map(|entry| found(entry, holder))
            });
        let as_override = || {
            let entry = Arc::new(self.evidence.override_entry?.clone());
            (matches(&entry, None, false) || matches(&entry, None, true))
                .then(|| found(&entry, Holder::Override))
        };
        in_catalog.or_else(as_override).or_else(|| legacy(digest, model))
    }
}

/// A legacy digest depends only on the names, so the case's model and the well-known ones can be tried.
fn legacy(digest: &str, model: Option<&str>) -> Option<Identified> {
    let known = Models::built_in()
        .all()
        .map(|model| model.name.clone())
        .filter(|name| model_name::is_openais(name));
    let (rules, empty) = (Rules::of(Release::strict()), Catalog::default());
    model.map(str::to_owned).into_iter().chain(known).find_map(|model| {
        let settings = ["openai", "azure"]
            .into_iter()
            .flat_map(|platform| Transport::ALL.map(|transport| (platform, transport)));
        let selections = settings.map(|(platform, transport)| ModelChoice {
            api_mode: transport.as_str().into(),
            ..ModelChoice::new(platform, &model)
        });
        let mut capabilities =
            selections.filter_map(|selection| rules.resolve(Some(&empty), &selection, true).ok());
        let found = capabilities.find(|capability| {
            capability.source == Source::Legacy && capability.digest().starts_with(digest)
        })?;
        Some(Identified { scope: found.scope, holder: Holder::Legacy })
    })
}
