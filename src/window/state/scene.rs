//! [`Scene`] is the part of the application's state that every view may read. It is lent to them for one
//! frame. A view changes none of it, and asks for changes with an `Action`.
//!
//! A scene also decides which catalog and rules an answer comes from. They are usually the open file's, but
//! Inspect can show those of a customer's support case instead.

use std::sync::Arc;

use super::jobs::Jobs;
use super::machine::Machine;
use super::memo::Stamp;
use super::open::document::EditorPlace;
use super::open::history::HistoryFollower;
use super::open::session::Session;
use super::references::References;
use super::undo::NextStep;
use crate::base::redact::Shown;
use crate::catalog::document::{EntryId, WrittenEntry};
use crate::catalog::plan::{Judgement, Plan};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::project::OtherVersion;
use crate::tools::explain::CustomerSetup;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::models::Models;

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// The first screen, which says what Modelcap is for.
    Start,
    Catalog,
    /// Adding entries from a list, which is a step of the Catalog page.
    Import,
    Inspect,
    Explain,
}

impl Page {
    pub const TABS: [Self; 3] = [Self::Catalog, Self::Inspect, Self::Explain];

    /// The toolbar's tab that is highlighted on this page.
    pub fn tab(self) -> Option<Self> {
        match self {
            Self::Start => None,
            Self::Import => Some(Self::Catalog),
            page => Some(page),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Start => "Start screen",
            Self::Catalog => "Catalog",
            Self::Import => "Add from a list",
            Self::Inspect => "Inspect",
            Self::Explain => "Explain",
        }
    }

    /// The page's name in the settings file.
    pub fn stored_name(self) -> &'static str {
        match self {
            Self::Start | Self::Catalog => "edit",
            Self::Import => "import",
            Self::Inspect => "inspect",
            Self::Explain => "explain",
        }
    }

    pub fn from_stored_name(name: &str) -> Option<Self> {
        let pages = [Self::Catalog, Self::Import, Self::Inspect, Self::Explain];
        pages.into_iter().find(|page| page.stored_name() == name)
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub page: Page,
    /// The open document, with its problems and its plan.
    pub session: &'a Session,
    /// The selection and the filter in the list of entries.
    pub place: &'a EditorPlace,
    /// The version that the user chose to compare with, if they chose one.
    pub chosen_baseline: Option<&'a OtherVersion>,
    /// The file's history in git.
    pub history: &'a HistoryFollower,
    /// What the user chose besides the open file: the catalog behind an override, a customer's setup, and
    /// journals, which are Eigent's databases of tasks.
    pub references: &'a References,
    pub machine: &'a Machine,
    pub jobs: &'a Jobs,
    /// Whether a dialog is open, and so has the keyboard.
    pub has_dialog: bool,
    /// Whether the open dialog is the Review sheet, in which shortcuts still work.
    pub is_reviewing: bool,
    pub undo: Option<NextStep<'a>>,
    pub redo: Option<NextStep<'a>>,
}

/// What a proposal, which is an edit that hasn't been made yet, would do to the open document.
pub struct ProposalPreview {
    pub plan: Plan,
    pub judgement: Judgement,
    pub warnings: Vec<Shown>,
    pub changes_nothing: bool,
}

/// The cache key for anything that is worked out from a scene. See [`Scene::stamps`].
pub type SceneStamps = [Stamp; 2];

/// The name for a catalog that has no file.
const BUILT_IN_NAME: &str = "the built-in catalog";

impl<'a> Scene<'a> {
    /// A cache key that changes whenever the document, the rules or one of the references does.
    pub fn stamps(&self) -> SceneStamps {
        [self.session.stamp, self.references.stamp()]
    }

    /// The customer's setup, if Inspect is showing that in place of the open file.
    pub fn customer_setup(&self) -> Option<&'a CustomerSetup> {
        if self.page == Page::Inspect { self.references.customer_setup() } else { None }
    }

    /// The rules of the Eigent release that answers are for.
    pub fn rules(&self) -> &'a Rules {
        match self.customer_setup() {
            Some(customer) => &customer.rules,
            None => &self.session.rules,
        }
    }

    pub fn models(&self) -> &'a Models {
        match self.customer_setup() {
            Some(customer) => &customer.models,
            None => self.session.models(),
        }
    }

    /// The valid entries of the catalog that answers come from.
    pub fn catalog(&self) -> &'a Catalog {
        if let Some(customer) = self.customer_setup() {
            return &customer.catalog;
        }
        if self.session.document.is_catalog() {
            return &self.session.checked.valid_entries;
        }
        // The open file is an override (a single entry), so a catalog has to stand behind it: the one that
        // the user chose, or else the one that this machine uses, or else the built-in one.
        if let Some(chosen) = self.references.behind_override() {
            return &chosen.checked.valid_entries;
        }
        match self.session.deployed.in_use.first() {
            Some(in_use) => &in_use.checked.valid_entries,
            None => self.rules().built_in(),
        }
    }

    /// The name of [`Self::catalog`], for the user.
    pub fn catalog_name(&self) -> Shown {
        if let Some(customer) = self.customer_setup() {
            return customer.catalog_name.clone().unwrap_or(BUILT_IN_NAME.into());
        }
        if self.session.document.is_catalog() {
            return self.session.name.clone();
        }
        if let Some(chosen) = self.references.behind_override() {
            return chosen.name.clone();
        }
        match self.session.deployed.in_use.first() {
            Some(in_use) => in_use.label.clone(),
            None => BUILT_IN_NAME.into(),
        }
    }

    /// [`Self::catalog`], or `None` if Eigent would reject its file.
    pub fn accepted_catalog(&self) -> Option<&'a Catalog> {
        let is_rejected = match self.customer_setup() {
            Some(customer) => customer.is_catalog_rejected,
            None => self.session.document.is_catalog() && self.session.checked.report.is_rejected(),
        };
        if is_rejected { None } else { Some(self.catalog()) }
    }

    /// The selected entry as it is written in the document, whether it is valid or not.
    pub fn selected_written_entry(&self) -> Option<&'a WrittenEntry> {
        self.place.selection.written_entry(self.session)
    }

    /// The selected entry, if only one is selected and it is valid.
    pub fn selected_entry(&self) -> Option<&'a Entry> {
        let selection = &self.place.selection;
        if selection.is_many() {
            return None;
        }
        selection.entry(self.session).map(Arc::as_ref)
    }

    /// The entries that a command acts on: those that are selected and that the filter doesn't hide.
    pub fn targets(&self) -> Vec<EntryId> {
        self.place.list.targets(self.session, &self.place.selection)
    }

    /// Whether to offer the features for teams, such as the file's git history and other machines' tasks.
    pub fn is_for_a_team(&self) -> bool {
        self.session.deployed.is_shared || !self.references.journals.is_empty()
    }

    /// What a proposed edit would do, without making it.
    pub fn preview(&self, proposal: &Proposal) -> Result<ProposalPreview, ProposalError> {
        self.preview_with_models(proposal, self.session.models())
    }

    /// Like [`Self::preview`], with a table of models that includes what Import or Verify has found out.
    pub fn preview_with_models(
        &self,
        proposal: &Proposal,
        models: &Models,
    ) -> Result<ProposalPreview, ProposalError> {
        let session = self.session;
        // Vetting makes the edit on a copy, and fails if Eigent would reject the result.
        let vetted = proposal.vet(&session.document, &session.rules, models)?;

        // The baseline is the earlier versions that the edit is compared with.
        let baseline = session.baseline_with_file_on_disk(&session.deployed);
        let setup = session.deployed.setup.with_models(models.clone());
        let plan = setup.review_proposal(baseline, &vetted, &session.checked);
        Ok(ProposalPreview {
            judgement: plan.judgement(),
            plan,
            warnings: vetted.warning_lines(),
            changes_nothing: vetted.is_empty(),
        })
    }
}
