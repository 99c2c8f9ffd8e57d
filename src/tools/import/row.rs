//! Each deployment's status.

use std::sync::Arc;

use foldhash::HashSet;

use super::drift::{self, Drift};
use super::templates::Templates;
use crate::base::redact;
use crate::catalog::document::first_revision;
use crate::catalog::impact::{Bases, Pattern, behaves_like};
use crate::catalog::proposal::{Base, starting_entry};
use crate::upstream::eigent::{Catalog, Entry, Field, ModelChoice, Rules, Scope, names};
use crate::upstream::inventory::{self, Inventory, InventoryNotice, ListedName, Skip};
use crate::upstream::model_name;
use crate::upstream::models::{BaseOrigin, Model, Models, Serving, VERIFIED_REVISION};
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
    Registered,
    Differs(Drift),
    New {
        like: Base,
    },
    /// It has an entry, which sends an effort to a model that takes none.
    Needless,
    /// It has an entry that can't be shown to work, and the project says that it needs none.
    Unwanted,
    /// It has no base, several, or one whose efforts are not known.
    NoTemplate,
    /// It has an entry, and nothing shows that this suits what it runs now. With the base that the entry records.
    Unproven(Option<String>),
    /// It has moved from this base, and the project's row for it may still describe that.
    RowInDoubt(String),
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
    /// The one that the catalog has.
    pub entry: Option<Arc<Entry>>,
    /// Eigent has an entry of this name itself.
    pub is_built_in: bool,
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
            RowState::Registered => RowStatus::Registered,
            RowState::Differs(_) | RowState::Needless | RowState::Unwanted => RowStatus::Differs,
            RowState::New { .. } => RowStatus::New,
            RowState::Skipped(_)
            | RowState::UnusableName
            | RowState::NoEntryWorks { works_without: true, .. } => RowStatus::Skipped,
            RowState::NoTemplate
            | RowState::Unproven(_)
            | RowState::RowInDoubt(_)
            | RowState::SeveralTemplates
            | RowState::NoEntryWorks { .. } => RowStatus::NeedsReview,
        }
    }
}

/// The starting entry under a deployment's names.
pub(super) fn entry_for(scope: &Scope, base: &Base, models: &Models) -> Entry {
    let (platform, model) = scope.written();
    starting_entry(base, platform, model, models).entry
}

/// The entry, with a revision that records the row's base. That is how a later import sees that the deployment has moved.
pub(super) fn recording_base(entry: Entry, row: &Row, models: &Models) -> Entry {
    match row.listed.base().and_then(|base| models.revision_for_base(base)) {
        Some(revision) => Entry { revision, ..entry },
        None => entry,
    }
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
        let models = models.with_listings(inventory::listings(inventories, &listed, models));
        let platforms: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
        let scopes: HashSet<_> = listed.iter().map(|listed| &listed.scope).collect();
        let is_orphan = |entry: &&Arc<Entry>| {
            platforms.contains(&*entry.scope.platform)
                && !scopes.contains(&entry.scope)
                && !rules.ships(&entry.scope)
        };
        let orphans = catalog.entries().iter().filter(is_orphan).cloned().collect();
        let templates = Templates::new(catalog, &listed, rules, &models);
        let mut judge = RowJudge { catalog, templates, rules, models: &models, trips: TripCache::default() };
        Self {
            rows: listed.into_iter().map(|listed| judge.row(listed)).collect(),
            orphans,
            has_gaps: inventories
                .iter()
                .flat_map(|inventory| &inventory.notices)
                .any(InventoryNotice::is_gap),
            is_partial: inventories
                .iter()
                .any(|inventory| inventory::is_partial(inventory, inventories)),
            models,
        }
    }

    /// Skips the new deployments and those that need review, if one of these names them, by the base or as `PLATFORM/MODEL`.
    /// One that has an entry is never skipped, since Eigent would still use that.
    pub fn without(mut self, no_entry: &[String]) -> Self {
        let pattern =
            |typed: &String| Pattern::parse(typed).or_else(|_| Pattern::parse(&format!("base:{typed}"))).ok();
        let patterns: Vec<_> = no_entry.iter().filter_map(pattern).collect();
        let bases = Bases { models: &self.models, catalogs: Vec::new() };
        for row in self
            .rows
            .iter_mut()
            .filter(|row| matches!(row.status(), RowStatus::New | RowStatus::NeedsReview))
        {
            if patterns.iter().any(|pattern| pattern.matches(row.scope(), &bases)) {
                row.proposed = None;
                row.state = match row.entry {
                    Some(_) => RowState::Unwanted,
                    None => RowState::Skipped(Skip::NeedsNoEntry),
                };
            }
        }
        self
    }

    pub fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// Whether the catalog is behind the deployments. Orphans do not count.
    pub fn has_drift(&self) -> bool {
        self.rows
            .iter()
            .any(|row| !matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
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
    fn row(&mut self, mut listed: ListedName) -> Row {
        let entry = self.catalog.get(&listed.scope).cloned();
        let serving = self.models.serving(&listed.scope, entry.as_ref().map(|entry| &*entry.revision));
        // The list has only the name, and the entry says more.
        if serving.base.as_ref().is_some_and(|base| base.origin == BaseOrigin::Revision) {
            listed.bases.clear();
        }
        let is_built_in = self.rules.ships(&listed.scope);
        let mut row =
            Row { listed, serving, state: RowState::NoTemplate, proposed: None, entry, is_built_in };
        (row.state, row.proposed) = match (row.listed.skip, &row.entry) {
            (Some(Skip::NoChatModel), Some(entry)) if self.earlier_base(&row, entry).is_some() => {
                (RowState::Needless, None)
            }
            (Some(skip), _) => (RowState::Skipped(skip), None),
            _ if model_name::is_home_path(row.scope().written().1) => {
                (RowState::Skipped(Skip::HomePath), None)
            }
            (None, None) if self.takes_no_effort(&row) => (RowState::Skipped(Skip::TakesNoEffort), None),
            (None, Some(entry)) => self.with_entry(&row, entry),
            (None, None) => self.new_or_open(&row),
        };
        row
    }

    fn trips_drift(&mut self, entry: &Entry) -> Option<Drift> {
        Drift::of_trips(self.trips.of(entry, self.rules, self.models))
    }

    fn new_or_open(&mut self, row: &Row) -> (RowState, Option<Entry>) {
        let state = self.without_entry(row);
        let RowState::New { like } = &state else { return (state, None) };
        let mut proposed = entry_for(row.scope(), like, self.models);
        // A copy of a sibling is no surer than the sibling.
        if !matches!(like, Base::Entry(sibling) if self.templates.of(&row.listed).is_err() && !self.is_made_for_base(row, sibling))
        {
            proposed = recording_base(proposed, row, self.models);
        }
        if let Some(Drift::Fails(failure)) = self.trips_drift(&proposed) {
            let request = ModelChoice::of_scope(row.scope());
            let today =
                wire::send(Some(self.catalog), &request, &Default::default(), None, self.rules, self.models);
            return (RowState::NoEntryWorks { failure, works_without: !today.fails() }, None);
        }
        (state, Some(proposed))
    }

    /// Whether its revision says that somebody chose it for the row's base, or that Verify did for this deployment.
    fn is_made_for_base(&self, row: &Row, entry: &Entry) -> bool {
        entry.revision == VERIFIED_REVISION
            || row
                .listed
                .base()
                .is_some_and(|base| self.models.records(&entry.revision, base) == Some(true))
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

    /// The base that its entry records, if the list names another.
    fn earlier_base(&self, row: &Row, entry: &Entry) -> Option<String> {
        let (recorded, listed) = (self.models.recorded_in(&entry.revision)?, row.listed.base()?);
        (!self.models.is_same_model(recorded, listed)).then(|| recorded.to_owned())
    }

    /// With the entry to update it to.
    fn with_entry(&mut self, row: &Row, entry: &Entry) -> (RowState, Option<Entry>) {
        let (listed, moved_from) = (&row.listed, self.earlier_base(row, entry));
        let has_moved = moved_from.is_some();
        if let Some(earlier) = &moved_from
            && self.models.has_row_for_any_base(row.scope())
        {
            return (RowState::RowInDoubt(earlier.clone()), None);
        }
        let (failure, is_made_for_base) = (self.trips_drift(entry), self.is_made_for_base(row, entry));
        // A gateway may turn an effort into what its model does take.
        if self.takes_no_effort(row) && (failure.is_some() || !is_made_for_base) {
            return (RowState::Needless, None);
        }
        if !listed.bases.is_empty() && listed.base().is_none() {
            return (RowState::Unproven(None), None);
        }
        let base = Self::known_model(row).or_else(|| self.templates.of(listed).ok().map(Base::Entry));
        let Some(base) = base else {
            // Under its model's own name, a deployment can't have moved.
            let may_have_moved =
                listed.is_alias() && !is_made_for_base && self.seems_made_for_a_known_model(entry);
            return match failure {
                Some(drift) if !has_moved => {
                    self.mended(row, entry, &Base::Entry(entry.clone().into()), drift)
                }
                _ if has_moved || may_have_moved => (RowState::Unproven(moved_from), None),
                _ => (RowState::Registered, None),
            };
        };
        let is_in_doubt = listed.base().is_some() && !is_made_for_base;
        let beyond = if is_in_doubt { Drift::beyond(entry, &base, row.serving.route) } else { None };
        match moved_from.map(Drift::Moved).or(failure).or(beyond) {
            Some(drift) => self.mended(row, entry, &base, drift),
            None => (RowState::Registered, None),
        }
    }

    /// For an entry that records no base: its name hints at one, or it is a copy of one of Eigent's own.
    fn seems_made_for_a_known_model(&self, entry: &Entry) -> bool {
        self.models.hinted_by(&entry.model).is_some()
            || self.rules.built_in().entries().iter().any(|own| behaves_like(own, entry))
    }

    fn mended(&mut self, row: &Row, old: &Entry, base: &Base, drift: Drift) -> (RowState, Option<Entry>) {
        let fresh = entry_for(row.scope(), base, self.models);
        let mut entry =
            drift::updated(old, &fresh, base, row.serving.route, |entry| self.trips_drift(entry).is_some());
        if matches!(drift, Drift::Moved(_)) {
            entry =
                recording_base(Entry { revision: first_revision(&entry.model), ..entry }, row, self.models);
        }
        match self.trips_drift(&entry) {
            // Where the base needs Responses and the server keeps none, only Model Parameters help.
            Some(Drift::Fails(failure)) => {
                let failure = if let Drift::Fails(today) = drift { today } else { failure };
                (RowState::NoEntryWorks { failure, works_without: false }, None)
            }
            _ => (RowState::Differs(drift), Some(entry)),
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
        match self
            .templates
            .of(&row.listed)
            .or_else(|why| self.templates.of_siblings(&row.listed).ok_or(why))
        {
            Ok(entry) => RowState::New { like: Base::Entry(entry) },
            Err(why) => why,
        }
    }
}
