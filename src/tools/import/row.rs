//! Each deployment's status.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::base::redact;
use crate::catalog::impact::{Bases, Pattern, behaves_like};
use crate::catalog::proposal::{Base, starting_entry};
use crate::upstream::eigent::{Catalog, Entry, Field, ModelChoice, Rules, Scope, names};
use crate::upstream::inventory::{self, Inventory, InventoryNotice, ListedName, Skip};
use crate::upstream::model_name;
use crate::upstream::models::{Model, Models, Route, Serving};
use crate::upstream::wire::{self, ProviderFailure, TripCache};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowStatus {
    New,
    NeedsReview,
    Differs,
    Registered,
    Skipped,
}

impl RowStatus {
    pub const ALL: [Self; 5] = [Self::New, Self::NeedsReview, Self::Differs, Self::Registered, Self::Skipped];

    pub fn code(self) -> &'static str {
        match self {
            Self::NeedsReview => "needs_review",
            other => other.label(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::NeedsReview => "needs review",
            Self::Differs => "differs",
            Self::Registered => "registered",
            Self::Skipped => "skipped",
        }
    }
}

/// A status with its reasons. `like` is the model's row, or else the entry of its base or of a sibling.
#[derive(Clone, Debug, PartialEq)]
pub enum RowState {
    Registered {
        entry: Arc<Entry>,
    },
    Differs {
        entry: Arc<Entry>,
        like: Base,
    },
    New {
        like: Base,
    },
    /// It has an entry, which sends an effort to a model that takes none.
    Needless,
    /// It has no base, several, or one whose efforts are not known.
    NoTemplate,
    /// Its base has entries on other platforms only, and they disagree.
    SeveralTemplates,
    /// Any entry would fail. `works_without` is whether tasks run as things are.
    NoEntryWorks {
        failure: ProviderFailure,
        works_without: bool,
    },
    Skipped(Skip),
    /// The name is too long for an entry, has a control character or looks like a credential.
    UnusableName,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub listed: ListedName,
    pub serving: Serving,
    pub state: RowState,
    /// What would be written for a row that is new or differs.
    pub proposed: Option<Entry>,
    /// What the provider does with the entry that it has.
    pub failures: Vec<ProviderFailure>,
}

impl Row {
    pub fn scope(&self) -> &Scope {
        &self.listed.scope
    }

    /// A bare model name, if exactly one is known.
    pub fn base(&self) -> Option<&str> {
        self.serving.base.as_ref().map(|base| &*base.name)
    }

    pub fn status(&self) -> RowStatus {
        match self.state {
            RowState::Registered { .. } => RowStatus::Registered,
            RowState::Differs { .. } | RowState::Needless => RowStatus::Differs,
            RowState::New { .. } => RowStatus::New,
            RowState::Skipped(_)
            | RowState::UnusableName
            | RowState::NoEntryWorks { works_without: true, .. } => RowStatus::Skipped,
            RowState::NoTemplate | RowState::SeveralTemplates | RowState::NoEntryWorks { .. } => {
                RowStatus::NeedsReview
            }
        }
    }
}

/// The starting entry under a deployment's names.
pub(super) fn entry_for(scope: &Scope, base: &Base, models: &Models) -> Entry {
    let (platform, model) = scope.written();
    starting_entry(base, platform, model, models).entry
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// With what these inventories say.
    pub models: Models,
    /// One for each name, in the inventories' order.
    pub rows: Vec<Row>,
    /// The entries on the inventories' platforms that none lists, other than the built-in ones.
    pub orphans: Vec<Arc<Entry>>,
    /// Some deployments were not read, so an orphan may be none.
    pub has_gaps: bool,
    /// An include or a page is missing, which the user can supply.
    pub is_partial: bool,
}

impl Import {
    pub fn new(inventories: &[Inventory], catalog: &Catalog, rules: &Rules, models: &Models) -> Self {
        let mut listed = inventory::gather(inventories, models);
        // An entry serves as a base too, under any spelling of its name.
        let with_entry: HashSet<_> = catalog.entries().iter().map(|entry| &*entry.scope.model).collect();
        for name in &mut listed {
            name.respell(|base| {
                let plain = model_name::plain_spelling(base);
                let is_known = models.find(base).is_some() || with_entry.contains(&*names::norm(base));
                (!is_known && with_entry.contains(&*plain)).then_some(plain)
            });
        }
        let models = models.with_listings(inventory::listings(inventories, &listed));
        let platforms: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
        let scopes: HashSet<_> = listed.iter().map(|listed| &listed.scope).collect();
        let is_orphan = |entry: &&Arc<Entry>| {
            platforms.contains(&*entry.scope.platform)
                && !scopes.contains(&entry.scope)
                && !rules.ships(&entry.scope)
        };
        let orphans = catalog.entries().iter().filter(is_orphan).cloned().collect();
        let templates = Templates::new(catalog, &listed, rules);
        let mut judge = RowJudge { catalog, templates, rules, models: &models, trips: TripCache::default() };
        Self {
            rows: listed.into_iter().map(|listed| judge.row(listed)).collect(),
            orphans,
            has_gaps: inventories
                .iter()
                .flat_map(|inventory| &inventory.notices)
                .any(InventoryNotice::is_gap),
            is_partial: inventories.iter().any(|inventory| inventory::is_partial(inventory, inventories)),
            models,
        }
    }

    /// Skips the unregistered deployments that one of these names, by its base or as `PLATFORM/MODEL`.
    pub fn without(mut self, no_entry: &[String]) -> Self {
        let pattern =
            |typed: &String| Pattern::parse(typed).or_else(|_| Pattern::parse(&format!("base:{typed}"))).ok();
        let patterns: Vec<_> = no_entry.iter().filter_map(pattern).collect();
        let bases = Bases { models: &self.models, catalogs: Vec::new() };
        for row in
            self.rows.iter_mut().filter(|row| matches!(row.status(), RowStatus::New | RowStatus::NeedsReview))
        {
            if patterns.iter().any(|pattern| pattern.matches(row.scope(), &bases)) {
                row.state = RowState::Skipped(Skip::NeedsNoEntry);
            }
        }
        self
    }

    pub fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// Whether the catalog is behind the deployments. Orphans do not count.
    pub fn has_drift(&self) -> bool {
        self.rows.iter().any(|row| !matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}

struct RowJudge<'a> {
    catalog: &'a Catalog,
    templates: Templates<'a>,
    rules: &'a Rules,
    models: &'a Models,
    trips: TripCache,
}

impl RowJudge<'_> {
    fn row(&mut self, listed: ListedName) -> Row {
        let entry = self.catalog.get(&listed.scope);
        let serving = self.models.serving(&listed.scope, entry.map(|entry| &*entry.revision));
        let failures = entry.map(|entry| self.failures_of(entry)).unwrap_or_default();
        let mut row = Row { listed, serving, state: RowState::NoTemplate, proposed: None, failures };
        row.state = match (row.listed.skip, entry) {
            (Some(skip), _) => RowState::Skipped(skip),
            _ if model_name::is_home_path(row.scope().written().1) => RowState::Skipped(Skip::HomePath),
            (None, None) if self.takes_no_effort(&row) => RowState::Skipped(Skip::TakesNoEffort),
            (None, Some(_)) if self.takes_no_effort(&row) => RowState::Needless,
            (None, Some(entry)) => self.with_entry(&row, entry.clone()),
            (None, None) => self.without_entry(&row),
        };
        if let RowState::New { like } | RowState::Differs { like, .. } = &row.state {
            row.proposed = Some(entry_for(row.scope(), like, self.models));
        }
        if let (RowState::New { .. }, Some(proposed)) = (&row.state, &row.proposed)
            && let Some(failure) = self.failures_of(proposed).into_iter().next()
        {
            let request = ModelChoice::of_scope(row.scope());
            let today =
                wire::send(Some(self.catalog), &request, &Default::default(), None, self.rules, self.models);
            row.state = RowState::NoEntryWorks { failure, works_without: !today.fails() };
            row.proposed = None;
        }
        row
    }

    fn failures_of(&mut self, entry: &Entry) -> Vec<ProviderFailure> {
        self.trips.of(entry, self.rules, self.models).provider.clone()
    }

    /// For a name that stands for several models, that must hold of each.
    fn takes_no_effort(&self, row: &Row) -> bool {
        let takes_none = |base: &String| self.models.find(base).is_some_and(|model| model.takes_no_effort());
        let listed = &row.listed;
        match &row.serving.model {
            Some(model) => model.takes_no_effort(),
            None => !listed.has_unknown && !listed.bases.is_empty() && listed.bases.iter().all(takes_none),
        }
    }

    fn known_model(row: &Row) -> Option<Base> {
        let is_usable = |model: &&Arc<Model>| {
            !model.certain_efforts().is_empty() && !model.is_out_of_reach_on(&row.scope().platform)
        };
        row.serving.model.as_ref().filter(is_usable).cloned().map(Base::Model)
    }

    fn with_entry(&mut self, row: &Row, entry: Arc<Entry>) -> RowState {
        let template = self.templates.of(&row.listed).ok();
        let copy = template.clone().map(Base::Entry);
        let bases = Vec::from_iter(Self::known_model(row).into_iter().chain(copy));
        let is_like = |base: &Base| behaves_like(&entry, &entry_for(row.scope(), base, self.models));
        let is_unlike_base =
            template.is_some_and(|template| !behaves_like(&entry, &template)) && !bases.iter().any(is_like);
        let like = bases.into_iter().next().unwrap_or_else(|| Base::Entry(entry.clone()));
        // Where the base needs Responses and the server keeps none, only Model Parameters help.
        let is_mendable = |failure: &ProviderFailure| !matches!(failure, ProviderFailure::TaskLost(Some(_)));
        if is_unlike_base || row.failures.iter().any(is_mendable) {
            RowState::Differs { entry, like }
        } else {
            RowState::Registered { entry }
        }
    }

    fn without_entry(&self, row: &Row) -> RowState {
        let (_, name) = row.scope().written();
        let is_too_long = name.chars().count() > Field::Model.max_chars();
        if name.is_empty() || is_too_long || name.contains(char::is_control) || redact::holds_credential(name)
        {
            return RowState::UnusableName;
        }
        if let Some(like) = Self::known_model(row) {
            return RowState::New { like };
        }
        match self.templates.of(&row.listed).or_else(|why| self.templates.of_siblings(&row.listed).ok_or(why))
        {
            Ok(entry) => RowState::New { like: Base::Entry(entry) },
            Err(why) => why,
        }
    }
}

/// The entries that serve as a base for a model that the table lacks.
struct Templates<'a> {
    /// The catalog's entries by their own name.
    by_model: HashMap<&'a str, Vec<&'a Arc<Entry>>>,
    /// The entries of the listed deployments, by the base that those run.
    by_base: HashMap<String, Vec<(&'a Arc<Entry>, Route)>>,
}

impl<'a> Templates<'a> {
    fn new(catalog: &'a Catalog, listed: &[ListedName], rules: &Rules) -> Self {
        // A deployment called gpt-5 may serve another model, and then its entry says nothing about gpt-5.
        let aliases: HashSet<_> =
            listed.iter().filter(|listed| listed.is_alias()).map(|listed| &listed.scope).collect();
        let is_template = |entry: &&Arc<Entry>| {
            !aliases.contains(&entry.scope) || rules.built_in().get(&entry.scope).is_some()
        };
        let mut by_model: HashMap<_, Vec<_>> = HashMap::default();
        for entry in catalog.entries().iter().filter(is_template) {
            by_model.entry(&*entry.scope.model).or_default().push(entry);
        }
        let mut by_base: HashMap<_, Vec<_>> = HashMap::default();
        for listed in listed.iter().filter(|listed| listed.skip.is_none()) {
            if let Some((base, entry)) = listed.base().zip(catalog.get(&listed.scope)) {
                by_base.entry(names::norm(base)).or_default().push((entry, listed.route));
            }
        }
        Self { by_model, by_base }
    }

    /// The entry of another deployment of its base, if all such agree. Those that are served alike come first.
    fn of_siblings(&self, listed: &ListedName) -> Option<Arc<Entry>> {
        let all = self.by_base.get(&names::norm(listed.base()?))?;
        let is_alike = |(entry, route): &&(&Arc<Entry>, Route)| {
            entry.scope.platform == listed.scope.platform && *route == listed.route
        };
        let has_alike = all.iter().any(|it| is_alike(&it));
        let mut siblings = all.iter().filter(|it| is_alike(it) || !has_alike).map(|(entry, _)| *entry);
        siblings.next().filter(|first| siblings.all(|other| behaves_like(first, other))).cloned()
    }

    /// The base's entry where it is hosted, else on the deployment's own platform, else anywhere.
    fn of(&self, listed: &ListedName) -> Result<Arc<Entry>, RowState> {
        let entries = listed
            .base()
            .and_then(|base| self.by_model.get(&*names::norm(base)))
            .ok_or(RowState::NoTemplate)?;
        let on = |platform: &str| entries.iter().find(|entry| &*entry.scope.platform == platform);
        let near = listed.host.into_iter().chain([&*listed.scope.platform, "openai", "azure"]).find_map(on);
        let agreed =
            || entries.first().filter(|first| entries.iter().all(|other| behaves_like(first, other)));
        near.or_else(agreed).map(|&entry| entry.clone()).ok_or(RowState::SeveralTemplates)
    }
}
