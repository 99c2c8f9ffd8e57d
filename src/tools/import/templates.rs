//! Finds a *template*, which is an entry in the catalog to copy, for a deployment whose model Modelcap
//! doesn't know. A deployment's *base* is the model that it runs, and its *siblings* are the other
//! deployments of that base.
//!
//! For example, if `east` and `west` both run an unknown `fern`, the template for `west` is the entry named
//! `fern` ([`Templates::entry_of_base`]), or failing that the entry of `east`
//! ([`Templates::entry_of_siblings`]).

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Catalog, Entry, Rules, names};
use crate::upstream::inventory::ListedName;
use crate::upstream::models::{Models, Route, VERIFIED_REVISION};

/// The catalog's entries that can be copied, by normalised model names.
pub struct Templates<'a> {
    /// The catalog's entries, by their own model name. A scope has that name in lower case. A name may have
    /// an entry on each platform.
    by_model: HashMap<&'a str, Vec<&'a Arc<Entry>>>,
    /// The listed deployments that have an entry, by the base that they run.
    by_base: HashMap<String, Vec<Sibling<'a>>>,
}

/// Why no entry can be taken for a base.
pub enum TemplateError {
    /// The deployment has no single base, or no entry has that name.
    Missing,
    /// The base has entries on other platforms only, and they disagree.
    Conflicting,
}

impl<'a> Templates<'a> {
    /// Indexes the entries of `catalog`. `deployments` are all those that the team's lists name.
    pub fn new(catalog: &'a Catalog, deployments: &[ListedName], rules: &Rules, models: &Models) -> Self {
        Self {
            by_model: entries_by_model(catalog, deployments, rules),
            by_base: siblings_by_base(catalog, deployments, models),
        }
    }

    /// The entry that has the name of the deployment's base. If several platforms have one, the first of the
    /// preferred platforms wins. Entries on other platforms count only if they all agree.
    pub fn entry_of_base(&self, deployment: &ListedName) -> Result<Arc<Entry>, TemplateError> {
        let base = deployment.base().ok_or(TemplateError::Missing)?;
        let entries = self.by_model.get(&*names::normalise(base)).ok_or(TemplateError::Missing)?;

        // `host` is the platform that hosts the base, as when a gateway passes requests on to Azure.
        let preferred = [deployment.host, Some(&*deployment.scope.platform), Some("openai"), Some("azure")];
        for platform in preferred.into_iter().flatten() {
            if let Some(entry) = entries.iter().find(|entry| &*entry.scope.platform == platform) {
                return Ok(Arc::clone(entry));
            }
        }
        first_if_all_agree(entries.iter().copied()).ok_or(TemplateError::Conflicting)
    }

    /// The entry of a sibling, if all siblings agree. If some are served like `deployment`, only those count.
    pub fn entry_of_siblings(&self, deployment: &ListedName) -> Option<Arc<Entry>> {
        let siblings = self.by_base.get(&names::normalise(deployment.base()?))?;
        if siblings.iter().any(|sibling| sibling.is_served_like(deployment)) {
            let served_alike = siblings.iter().filter(|sibling| sibling.is_served_like(deployment));
            first_if_all_agree(served_alike.map(|sibling| sibling.entry))
        } else {
            first_if_all_agree(siblings.iter().map(|sibling| sibling.entry))
        }
    }
}

/// A listed deployment that has an entry.
struct Sibling<'a> {
    entry: &'a Arc<Entry>,
    /// What the lists say about its transports, which are Chat Completions and Responses.
    route: Route,
}

impl Sibling<'_> {
    /// Whether it is on the same platform as `deployment`, and has the same transports there.
    fn is_served_like(&self, deployment: &ListedName) -> bool {
        self.entry.scope.platform == deployment.scope.platform && self.route == deployment.route
    }
}

/// The first of `entries`, if Eigent would build the same requests from each of them.
fn first_if_all_agree<'a>(mut entries: impl Iterator<Item = &'a Arc<Entry>>) -> Option<Arc<Entry>> {
    let first = entries.next()?;
    if entries.all(|other| behaves_like(first, other)) { Some(first.clone()) } else { None }
}

/// Groups the catalog's entries by model name, leaving out those that don't describe the model of that name.
fn entries_by_model<'a>(
    catalog: &'a Catalog,
    deployments: &[ListedName],
    rules: &Rules,
) -> HashMap<&'a str, Vec<&'a Arc<Entry>>> {
    // An alias is a deployment whose name isn't its base's. If one called `gpt-5` runs `fern`, its entry says
    // nothing about the real `gpt-5`.
    let aliases: HashSet<_> = deployments
        .iter()
        .filter(|deployment| deployment.is_alias())
        .map(|deployment| &deployment.scope)
        .collect();

    let mut by_model: HashMap<_, Vec<_>> = HashMap::default();
    for entry in catalog.entries() {
        // If Eigent's built-in catalog has this platform and name too, the entry is taken to describe the
        // real model of that name, whatever the deployment runs.
        let describes_named_model =
            !aliases.contains(&entry.scope) || rules.built_in().get(&entry.scope).is_some();
        if describes_named_model {
            by_model.entry(&*entry.scope.model).or_default().push(entry);
        }
    }
    by_model
}

/// Groups by base the deployments whose entries can serve as an example for that base.
fn siblings_by_base<'a>(
    catalog: &'a Catalog,
    deployments: &[ListedName],
    models: &Models,
) -> HashMap<String, Vec<Sibling<'a>>> {
    let mut by_base: HashMap<_, Vec<_>> = HashMap::default();
    // `skip` is the reason why a deployment needs no entry, so such a deployment is no example for others.
    for deployment in deployments.iter().filter(|deployment| deployment.skip.is_none()) {
        if let Some(base) = deployment.base()
            && let Some(entry) = catalog.get(&deployment.scope)
            && !seems_made_for_another_base(entry, base, deployment, models)
        {
            by_base
                .entry(names::normalise(base))
                .or_default()
                .push(Sibling { entry, route: deployment.route });
        }
    }
    by_base
}

/// Whether `entry` seems to date from a time when the deployment ran another model than `base`.
fn seems_made_for_another_base(entry: &Entry, base: &str, deployment: &ListedName, models: &Models) -> bool {
    // A revision such as `runs_fern_1` settles it, by recording the base that the entry was made for. Any
    // other revision gives `None`.
    if let Some(is_made_for_this_base) = models.revision_records_base(&entry.revision, base) {
        return !is_made_for_this_base;
    }

    // `modelcap verify` made this entry by asking the deployment itself.
    if entry.revision == VERIFIED_REVISION {
        return false;
    }

    // The entry of an alias such as `prod-luna-eu` was probably made for the known model that the name hints
    // at, here `gpt-6-luna`. A sibling is only needed where `base` is unknown, so that counts as another
    // model.
    deployment.is_alias() && models.guess_from_name(&entry.model).is_some()
}
