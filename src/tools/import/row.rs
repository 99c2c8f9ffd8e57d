//! Each deployment's status.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::gather::{self, Listed};
use crate::base::redact;
use crate::catalog::impact::behaves_like;
use crate::catalog::proposal::NewEntry;
use crate::upstream::eigent::{Catalog, Entry, Field, Rules, Scope, Transport, names};
use crate::upstream::inventory::{Inventory, Notice, Skip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    New,
    NeedsReview,
    Differs,
    Registered,
    Skipped,
}

impl Status {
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

/// A status with its grounds. `like` is the base's entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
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
    pub listed: Listed,
    pub standing: Standing,
}

impl Row {
    pub fn scope(&self) -> &Scope {
        &self.listed.scope
    }

    /// A bare model name, if exactly one is known.
    pub fn base(&self) -> Option<&str> {
        self.listed.base()
    }

    pub fn status(&self) -> Status {
        match self.standing {
            Standing::Registered { .. } => Status::Registered,
            Standing::Differs { .. } => Status::Differs,
            Standing::New { .. } => Status::New,
            Standing::NoTemplate | Standing::SeveralTemplates => Status::NeedsReview,
            Standing::Skipped(_) | Standing::UnusableName => Status::Skipped,
        }
    }
}

impl Listed {
    /// `template` under this deployment's names.
    pub(super) fn copy_of(&self, template: &Entry) -> Entry {
        let (platform, model) = self.scope.written();
        let mut entry = NewEntry::like(template, platform, model).entry;
        if self.has_only_responses {
            entry.default_transport = Transport::Responses;
            entry.tools_transport.take_if(|transport| *transport == Transport::Chat);
            if !entry.transports.contains(&Transport::Responses) {
                entry.transports.push(Transport::Responses);
            }
        }
        entry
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
}

impl Import {
    pub fn new(inventories: &[Inventory], catalog: &Catalog, rules: &Rules) -> Self {
        let listed = gather::gather(inventories);
        let platforms: HashSet<_> = inventories.iter().map(|inventory| inventory.kind.platform()).collect();
        let scopes: HashSet<_> = listed.iter().map(|listed| &listed.scope).collect();
        let is_orphan = |entry: &&Arc<Entry>| {
            platforms.contains(&*entry.scope.platform)
                && !scopes.contains(&entry.scope)
                && !rules.ships(&entry.scope)
        };
        let orphans = catalog.entries().iter().filter(is_orphan).cloned().collect();
        let templates = Templates::new(catalog, &listed, rules);
        let standings: Vec<_> = listed.iter().map(|listed| standing(listed, catalog, &templates)).collect();
        Self {
            rows: listed
                .into_iter()
                .zip(standings)
                .map(|(listed, standing)| Row { listed, standing })
                .collect(),
            orphans,
            has_gaps: inventories.iter().flat_map(|inventory| &inventory.notices).any(Notice::is_gap),
        }
    }

    pub fn count(&self, status: Status) -> usize {
        self.rows.iter().filter(|row| row.status() == status).count()
    }

    /// Whether the catalog is behind the deployments. Orphans do not count.
    pub fn has_drift(&self) -> bool {
        self.rows.iter().any(|row| !matches!(row.status(), Status::Registered | Status::Skipped))
    }
}

fn standing(listed: &Listed, catalog: &Catalog, templates: &Templates) -> Standing {
    if let Some(skip) = listed.skip {
        return Standing::Skipped(skip);
    }
    let (_, name) = listed.scope.written();
    match (catalog.get(&listed.scope).cloned(), templates.of(listed)) {
        (Some(entry), Ok(like))
            if !behaves_like(&entry, &like) && !behaves_like(&entry, &listed.copy_of(&like)) =>
        {
            Standing::Differs { entry, like }
        }
        (Some(entry), _) => Standing::Registered { entry },
        (None, _)
            if name.is_empty()
                || name.chars().count() > Field::Model.max_chars()
                || name.contains(char::is_control)
                || redact::holds_credential(name) =>
        {
            Standing::UnusableName
        }
        (None, Ok(like)) => Standing::New { like },
        (None, Err(why)) => why,
    }
}

/// The catalog's entries by model name.
struct Templates<'a>(HashMap<&'a str, Vec<&'a Arc<Entry>>>);

impl<'a> Templates<'a> {
    fn new(catalog: &'a Catalog, listed: &[Listed], rules: &Rules) -> Self {
        // A deployment called gpt-5 may serve another model, and then its entry says nothing about gpt-5.
        let aliases = gather::aliases(listed);
        let is_template = |entry: &&Arc<Entry>| {
            !aliases.contains(&entry.scope) || rules.built_in().get(&entry.scope).is_some()
        };
        let mut by_model: HashMap<_, Vec<_>> = HashMap::default();
        for entry in catalog.entries().iter().filter(is_template) {
            by_model.entry(&*entry.scope.model).or_default().push(entry);
        }
        Self(by_model)
    }

    /// The base's entry where it is hosted, else on the deployment's own platform, else anywhere.
    fn of(&self, listed: &Listed) -> Result<Arc<Entry>, Standing> {
        let entries =
            listed.base().and_then(|base| self.0.get(&*names::norm(base))).ok_or(Standing::NoTemplate)?;
        let on = |platform: &str| entries.iter().find(|entry| &*entry.scope.platform == platform);
        let near = listed.host.into_iter().chain([&*listed.scope.platform, "openai", "azure"]).find_map(on);
        let agreed =
            || entries.first().filter(|first| entries.iter().all(|other| behaves_like(first, other)));
        near.or_else(agreed).map(|&entry| entry.clone()).ok_or(Standing::SeveralTemplates)
    }
}
