//! What every view may read, and none may change.

use super::jobs::Jobs;
use super::machine::Machine;
use super::memo::Stamp;
use super::open::document::Place;
use super::open::history::HistoryFollower;
use super::open::session::Session;
use super::references::References;
use super::undo::NextStep;
use crate::base::redact::Shown;
use crate::catalog::document::{EntryId, Slot};
use crate::catalog::plan::{Judgement, Plan};
use crate::catalog::proposal::{Proposal, ProposalError};
use crate::system::project::OtherVersion;
use crate::tools::explain::CustomerSetup;
use crate::upstream::eigent::{Catalog, Entry, Rules};
use crate::upstream::models::Models;

/// What fills the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// What the program is for, and its three jobs.
    Start,
    Catalog,
    /// Adding entries from a list, which is a step of the Catalog page.
    Import,
    Inspect,
    Explain,
}

impl Page {
    pub const TABS: [Self; 3] = [Self::Catalog, Self::Inspect, Self::Explain];

    /// The tab that is marked while this shows.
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

    /// The settings remember a page by this.
    pub fn stored_name(self) -> &'static str {
        match self {
            Self::Start | Self::Catalog => "edit",
            Self::Import => "import",
            Self::Inspect => "inspect",
            Self::Explain => "explain",
        }
    }

    pub fn from_stored_name(name: &str) -> Option<Self> {
        Self::TABS
            .into_iter()
            .chain([Self::Import])
            .find(|page| page.stored_name() == name)
    }
}

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub page: Page,
    pub session: &'a Session,
    pub place: &'a Place,
    /// What the user chose to plan against.
    pub chosen_baseline: Option<&'a OtherVersion>,
    pub history: &'a HistoryFollower,
    pub references: &'a References,
    pub machine: &'a Machine,
    pub jobs: &'a Jobs,
    /// A dialog has the keyboard.
    pub has_dialog: bool,
    /// That dialog is the Review sheet, over which shortcuts still work.
    pub is_reviewing: bool,
    pub undo: Option<NextStep<'a>>,
    pub redo: Option<NextStep<'a>>,
}

/// What a proposal would do to the open document.
pub struct ProposalPreview {
    pub plan: Plan,
    pub judgement: Judgement,
    pub warnings: Vec<String>,
    /// The document is so already.
    pub changes_nothing: bool,
}

impl<'a> Scene<'a> {
    /// Differs whenever the document, the rules or a consulted file does. Whatever is derived from them has it as a key.
    pub fn stamps(&self) -> [Stamp; 2] {
        [self.session.stamp, self.references.stamp()]
    }

    /// A customer's setup, while Inspect answers for it.
    pub fn theirs(&self) -> Option<&'a CustomerSetup> {
        self.references.theirs().filter(|_| self.page == Page::Inspect)
    }

    pub fn rules(&self) -> &'a Rules {
        self.theirs().map_or(&self.session.rules, |theirs| &theirs.rules)
    }

    pub fn models(&self) -> &'a Models {
        self.theirs().map_or(self.session.models(), |theirs| &theirs.models)
    }

    /// The valid entries of the open catalog, or of the one behind an open override.
    pub fn catalog(&self) -> &'a Catalog {
        match self.references.behind_override() {
            _ if let Some(theirs) = self.theirs() => &theirs.catalog,
            _ if self.session.document.is_catalog() => &self.session.checked.preview,
            Some(behind) => &behind.checked.preview,
            None => self
                .session
                .found
                .in_use
                .first()
                .map_or(self.rules().built_in(), |it| &it.checked.preview),
        }
    }

    /// What [`Self::catalog`] is called.
    pub fn catalog_name(&self) -> Shown {
        match self.references.behind_override() {
            _ if let Some(theirs) = self.theirs() => {
                theirs.catalog_name.clone().unwrap_or("the built-in catalog".into())
            }
            _ if self.session.document.is_catalog() => self.session.name.clone(),
            Some(behind) => behind.name.clone(),
            None => self
                .session
                .found
                .in_use
                .first()
                .map_or("the built-in catalog".into(), |it| it.label.clone()),
        }
    }

    /// The same, or `None` if Eigent refuses it.
    pub fn accepted_catalog(&self) -> Option<&'a Catalog> {
        let is_rejected = self.session.document.is_catalog() && self.session.checked.report.is_rejected();
        (!self.theirs().map_or(is_rejected, |theirs| theirs.is_rejected)).then(|| self.catalog())
    }

    pub fn slot(&self) -> Option<&'a Slot> {
        self.place.selection.slot(self.session)
    }

    /// The one selected entry, if it is valid.
    pub fn entry(&self) -> Option<&'a Entry> {
        let selection = &self.place.selection;
        selection
            .entry(self.session)
            .filter(|_| !selection.is_many())
            .map(|entry| &**entry)
    }

    /// The selected entries that are in view.
    pub fn targets(&self) -> Vec<EntryId> {
        self.place.list.targets(self.session, &self.place.selection)
    }

    /// Whether the window offers what serves a team: history, laptops, journals and accepted changes.
    pub fn is_for_a_team(&self) -> bool {
        self.session.found.is_shared || !self.references.journals.is_empty()
    }

    pub fn preview(&self, proposal: &Proposal) -> Result<ProposalPreview, ProposalError> {
        self.preview_knowing(proposal, self.session.models())
    }

    /// With what Import or Verify has learnt.
    pub fn preview_knowing(
        &self,
        proposal: &Proposal,
        models: &Models,
    ) -> Result<ProposalPreview, ProposalError> {
        let vetted = proposal.vet(&self.session.document, &self.session.rules, models)?;
        let session = self.session;
        // Whatever it changes is an edit to the file on disk, which counts even before the first other edit.
        let baseline = session.baseline_in(&session.found, true);
        let plan = session.found.setup.with_models(models.clone()).review_proposal(
            baseline,
            &vetted,
            &session.checked,
        );
        Ok(ProposalPreview {
            judgement: plan.judgement(),
            plan,
            warnings: vetted.warning_lines(),
            changes_nothing: vetted.is_empty(),
        })
    }
}
