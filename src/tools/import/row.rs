//! Each deployment's status.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::gather::{self, ListedName};
use crate::base::redact;
use crate::catalog::document::{Edit, edited};
use crate::catalog::impact::{Pattern, behaves_like};
use crate::catalog::proposal::{Base, starting_entry};
use crate::system::project::Project;
use crate::upstream::eigent::{Catalog, Entry, Field, Rules, Scope, Transport, names};
use crate::upstream::inventory::{Inventory, InventoryNotice, Skip, Transports};
use crate::upstream::wire::{Bases, Serving, ToolsTrouble};
use crate::upstream::{known_models, model_name};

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

/// A status with its reasons. `like` is the base's entry, or a sibling's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowState {
    Registered {
        entry: Arc<Entry>,
    },
    Differs {
        entry: Arc<Entry>,
        like: Arc<Entry>,
    },
    New {
        like: Arc<Entry>,
    },
    /// It has an entry, which sends an effort to a model that takes none.
    Needless,
    /// It has no base, several, or one without an entry.
    NoTemplate,
    /// Its base has entries on other platforms only, and they disagree.
    SeveralTemplates,
    Skipped(Skip),
    /// The name is too long for an entry, has a control character or looks like a credential.
    UnusableName,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub listed: ListedName,
    pub state: RowState,
}

impl Row {
    pub fn scope(&self) -> &Scope {
        &self.listed.scope
    }

    /// A bare model name, if exactly one is known.
    pub fn base(&self) -> Option<&str> {
        self.listed.base()
    }

    pub fn status(&self) -> RowStatus {
        match self.state {
            RowState::Registered { .. } => RowStatus::Registered,
            RowState::Differs { .. } | RowState::Needless => RowStatus::Differs,
            RowState::New { .. } => RowStatus::New,
            RowState::NoTemplate | RowState::SeveralTemplates => RowStatus::NeedsReview,
            RowState::Skipped(_) | RowState::UnusableName => RowStatus::Skipped,
        }
    }
}

impl ListedName {
    /// The starting entry under this deployment's names.
    pub(super) fn copy_of(&self, base: &Base) -> Entry {
        let (platform, model) = self.scope.written();
        let entry = starting_entry(base, platform, model).entry;
        let fields = [Some(Field::DefaultTransport), entry.tools_transport.and(Some(Field::ToolsTransport))];
        let edits: Vec<_> = match self.transports {
            Transports::Unstated => Vec::new(),
            Transports::OnlyResponses => fields
                .into_iter()
                .flatten()
                .flat_map(|field| Edit::using(field, Transport::Responses))
                .collect(),
            Transports::OnlyChat | Transports::Bridged => {
                let only_chat = [
                    Edit::Set(Field::ToolsTransport, serde_json::Value::Null),
                    Edit::Transport(Transport::Responses, false),
                ];
                [Edit::using(Field::DefaultTransport, Transport::Chat), only_chat].concat()
            }
        };
        (!edits.is_empty()).then(|| edited(&entry, edits)).flatten().unwrap_or(entry)
    }

    /// Its route loses a task on Responses, and a copy would keep tools off it.
    fn can_cure_tools_of(&self, entry: &Entry) -> bool {
        let trouble = ToolsTrouble::of(&self.scope, Some(&self.serving()), entry.transport(true, None), true);
        trouble.is_some_and(|trouble| trouble.cure() == Some(Transport::Chat))
    }

    pub(super) fn serving(&self) -> Serving {
        Serving { base: self.base().map(names::norm), is_bridged: self.transports == Transports::Bridged }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Import {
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
    pub fn new(inventories: &[Inventory], catalog: &Catalog, rules: &Rules) -> Self {
        let mut listed = gather::gather(inventories);
        let entries = catalog
            .entries()
            .iter()
            .chain(rules.built_in().entries())
            .map(|entry| entry.scope.model.to_string());
        let known: HashSet<_> =
            entries.chain(Base::built_in().map(|base| base.summary().model.to_lowercase())).collect();
        listed.iter_mut().for_each(|listed| listed.respell(|name| known.contains(name)));
        let platforms: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
        let scopes: HashSet<_> = listed.iter().map(|listed| &listed.scope).collect();
        let is_orphan = |entry: &&Arc<Entry>| {
            platforms.contains(&*entry.scope.platform)
                && !scopes.contains(&entry.scope)
                && !rules.ships(&entry.scope)
        };
        let orphans = catalog.entries().iter().filter(is_orphan).cloned().collect();
        let templates = Templates::new(catalog, &listed, rules);
        let states: Vec<_> = listed.iter().map(|listed| state(listed, catalog, &templates)).collect();
        Self {
            rows: listed.into_iter().zip(states).map(|(listed, state)| Row { listed, state }).collect(),
            orphans,
            has_gaps: inventories
                .iter()
                .flat_map(|inventory| &inventory.notices)
                .any(InventoryNotice::is_gap),
            is_partial: inventories.iter().any(|inventory| is_partial(inventory, inventories)),
        }
    }

    /// Skips the unregistered deployments that one of these names, by its base or as `PLATFORM/MODEL`.
    pub fn without(mut self, no_entry: &[String]) -> Self {
        let pattern =
            |typed: &String| Pattern::parse(typed).or_else(|_| Pattern::parse(&format!("base:{typed}"))).ok();
        let (patterns, bases) = (Vec::from_iter(no_entry.iter().filter_map(pattern)), self.bases());
        for row in
            self.rows.iter_mut().filter(|row| matches!(row.status(), RowStatus::New | RowStatus::NeedsReview))
        {
            if patterns.iter().any(|pattern| pattern.matches(row.scope(), &bases)) {
                row.state = RowState::Skipped(Skip::NeedsNoEntry);
            }
        }
        self
    }

    pub fn bases(&self) -> Bases {
        self.rows.iter().map(|row| (row.scope().clone(), row.listed.serving())).collect()
    }

    pub fn count(&self, status: RowStatus) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// Whether the catalog is behind the deployments. Orphans do not count.
    pub fn has_drift(&self) -> bool {
        self.rows.iter().any(|row| !matches!(row.status(), RowStatus::Registered | RowStatus::Skipped))
    }
}

/// A page that points to a further one leaves no gap if the list's last page is there too.
fn is_partial(inventory: &Inventory, all: &[Inventory]) -> bool {
    let is_last_page = |other: &Inventory| {
        other.kind == inventory.kind && !other.notices.contains(&InventoryNotice::FurtherPage)
    };
    inventory.notices.iter().any(|notice| match notice {
        InventoryNotice::FurtherPage => !all.iter().any(is_last_page),
        other => matches!(other, InventoryNotice::UnreadInclude { .. }),
    })
}

fn state(listed: &ListedName, catalog: &Catalog, templates: &Templates) -> RowState {
    if let Some(skip) = listed.skip {
        return RowState::Skipped(skip);
    }
    let (_, name) = listed.scope.written();
    let takes_none = !listed.has_unknown
        && !listed.bases.is_empty()
        && listed.bases.iter().all(|base| known_models::takes_no_effort(base));
    match (catalog.get(&listed.scope).cloned(), templates.of(listed)) {
        _ if model_name::is_home_path(name) => RowState::Skipped(Skip::HomePath),
        (None, _) if takes_none => RowState::Skipped(Skip::TakesNoEffort),
        (Some(_), _) if takes_none => RowState::Needless,
        (Some(entry), Ok(like))
            if !behaves_like(&entry, &like)
                && !behaves_like(&entry, &listed.copy_of(&Base::Entry(like.clone()))) =>
        {
            RowState::Differs { entry, like }
        }
        (Some(entry), like) if listed.can_cure_tools_of(&entry) => {
            RowState::Differs { like: like.unwrap_or_else(|_| entry.clone()), entry }
        }
        (Some(entry), _) => RowState::Registered { entry },
        (None, _)
            if name.is_empty()
                || name.chars().count() > Field::Model.max_chars()
                || name.contains(char::is_control)
                || redact::holds_credential(name) =>
        {
            RowState::UnusableName
        }
        (None, Ok(like)) => RowState::New { like },
        (None, Err(why)) => templates.of_siblings(listed).map_or(why, |like| RowState::New { like }),
    }
}

struct Templates<'a> {
    /// The catalog's entries by their own name.
    by_model: HashMap<&'a str, Vec<&'a Arc<Entry>>>,
    /// The entries of the listed deployments, by the base that those run.
    by_base: HashMap<String, Vec<(&'a Arc<Entry>, Transports)>>,
}

impl<'a> Templates<'a> {
    fn new(catalog: &'a Catalog, listed: &[ListedName], rules: &Rules) -> Self {
        // A deployment called gpt-5 may serve another model, and then its entry says nothing about gpt-5.
        let aliases = gather::aliases(listed);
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
                by_base.entry(names::norm(base)).or_default().push((entry, listed.transports));
            }
        }
        Self { by_model, by_base }
    }

    /// The entry of another deployment of its base, if all such agree. Those that are served alike come first.
    fn of_siblings(&self, listed: &ListedName) -> Option<Arc<Entry>> {
        let all = self.by_base.get(&names::norm(listed.base()?))?;
        let is_alike = |(entry, transports): &&(&Arc<Entry>, Transports)| {
            entry.scope.platform == listed.scope.platform && *transports == listed.transports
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

/// What each deployment runs, as far as a project's inventories can be read.
pub fn known_bases(project: &Project, rules: &Rules) -> Arc<Bases> {
    Import::new(&project.read_inventories().unwrap_or_default(), &Catalog::default(), rules).bases().into()
}
