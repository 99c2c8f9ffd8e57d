//! [`App`], which holds all of the window's state, and the small steps that the other files in this folder
//! share, such as making an edit, turning to a page or showing a failure.
//!
//! `document.session` is the open file, with all that is worked out from it.

use crate::base::redact::{Show, Shown};
use crate::base::text::join_at_most;
use crate::catalog::proposal::{Proposal, ProposalStep};
use crate::system::project::OtherVersion;
use crate::system::settings::{BaselineChoice, LeftOff};
use crate::upstream::eigent::Scope;
use crate::window::state::dialog::Dialog;
use crate::window::state::example::Example;
use crate::window::state::explainer::Explainer;
use crate::window::state::importer::Importer;
use crate::window::state::inspector::{Inspector, WordedAnswer};
use crate::window::state::jobs::{Jobs, Waker};
use crate::window::state::loading::{Load, Loads, Queue};
use crate::window::state::machine::Machine;
use crate::window::state::memo::Memo;
use crate::window::state::notice::Notice;
use crate::window::state::open::document::{EditView, OpenDocument};
use crate::window::state::open::draft::DraftScheduler;
use crate::window::state::references::References;
use crate::window::state::scene::{Page, Scene, SceneStamps};
use crate::window::state::undo::{Direction, NextStep, UndoSubject};
use crate::window::state::{Navigation, Operation};

/// How many names a notice about added entries lists.
const NAMES_IN_NOTICE: usize = 2;

/// What the user has typed or chosen on each page. It stays when another file opens.
#[derive(Default)]
pub struct Pages {
    pub inspector: Inspector,
    pub explainer: Explainer,
    pub importer: Importer,
    /// If the open file is an override, the cached description of what it does.
    pub open_override: Memo<SceneStamps, Option<WordedAnswer>>,
}

impl Pages {
    /// What Undo or Redo would do on `page`. `document_label` names the document's next step, if it has one.
    fn next_step<'a>(
        &self,
        page: Page,
        direction: Direction,
        document_label: Option<&'a str>,
    ) -> Option<NextStep<'a>> {
        match page {
            Page::Inspect if self.inspector.owns_undo() => self.inspector.next_step(direction),
            Page::Explain => self.explainer.next_step(direction),
            _ => document_label.map(|label| NextStep { subject: UndoSubject::Document, label }),
        }
    }
}

/// The state that views may change directly: what is typed into them, and what they have open.
pub struct Inputs<'a> {
    pub edit: &'a mut EditView,
    pub pages: &'a mut Pages,
    /// The top dialog, and the number of dialogs under it.
    pub dialog: Option<(&'a mut Dialog, usize)>,
}

pub struct App {
    pub document: OpenDocument,
    pub page: Page,
    pub pages: Pages,
    /// A stack, of which only the last dialog shows.
    pub dialogs: Vec<Dialog>,
    /// What is used beside the open document and never edited, such as Eigent's databases of tasks
    /// (journals).
    pub references: References,
    /// This machine's Eigent, and Modelcap's own settings.
    pub machine: Machine,
    pub jobs: Jobs,
    /// A short message about what just happened, such as "Saved". The window takes it and shows it for a
    /// while.
    pub notice: Option<Shown>,
    /// Set once the user has chosen to quit and no unsaved edits are left to ask about.
    pub may_quit: bool,
    pub(super) loads: Loads<Self>,
}

impl App {
    /// The application with the built-in catalog open.
    pub(super) fn blank(machine: Machine, waker: Waker) -> Self {
        let jobs = Jobs::new(waker);
        // A draft is a copy of the unsaved edits, kept in case of a crash.
        let recovered_draft = None;
        let draft = DraftScheduler::start(machine.host.folders.as_ref(), recovered_draft, &jobs);
        Self {
            document: OpenDocument::new(Example::BuiltIn.session(&machine.rules()), draft, &jobs),
            page: Page::Catalog,
            pages: Pages::default(),
            dialogs: Vec::new(),
            references: References::default(),
            machine,
            jobs,
            notice: None,
            may_quit: false,
            loads: Loads::default(),
        }
    }

    /// Lends the state out in two parts: what views may only read, and what they may change.
    pub fn scene_and_inputs(&mut self) -> (Scene<'_>, Inputs<'_>) {
        let OpenDocument { session, place, view, baseline, history, .. } = &mut self.document;
        let depth = self.dialogs.len();
        let scene = Scene {
            page: self.page,
            session,
            place,
            chosen_baseline: baseline.as_ref(),
            history,
            references: &self.references,
            machine: &self.machine,
            jobs: &self.jobs,
            has_dialog: depth > 0,
            is_reviewing: self.dialogs.last().is_some_and(Dialog::is_live_review),
            undo: self.pages.next_step(self.page, Direction::Undo, session.history.undo_label()),
            redo: self.pages.next_step(self.page, Direction::Redo, session.history.redo_label()),
        };
        let dialog = self.dialogs.last_mut().map(|dialog| (dialog, depth - 1));
        (scene, Inputs { edit: view, pages: &mut self.pages, dialog })
    }

    pub fn scene(&mut self) -> Scene<'_> {
        self.scene_and_inputs().0
    }

    pub fn title(&self) -> String {
        let session = &self.document.session;
        let edited = if session.is_unsaved() { " (edited)" } else { "" };
        format!("{}{edited} – Modelcap", session.name)
    }

    /// Starts reading files on worker threads. A load's queue decides when it is cancelled and where its
    /// error shows.
    ///
    /// If the user asked for the files in a prompt (the dialog that asks for a path), the loads go in the
    /// prompt's queue instead of `queue`. They then replace the prompt's earlier loads, and the prompt shows
    /// their errors.
    pub(super) fn start_loads(&mut self, mut queue: Queue, loads: Vec<Load<Self>>) {
        let is_users_request = queue != Queue::Automatic;
        if is_users_request && let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last() {
            queue = Queue::Prompt(prompt.id);
            self.loads.cancel(queue);
        }
        self.loads.start(queue, loads, &self.jobs);
    }

    /// Shows a short notice that goes away by itself.
    pub(super) fn tell(&mut self, notice: impl Show) {
        self.notice = Some(notice.shown().on_one_line());
    }

    /// Makes a proposed edit, and tells the user what it did.
    pub(super) fn apply_proposal(&mut self, proposal: Proposal) {
        let what_happened = match names_if_only_adding(&proposal) {
            Some(names) => format!("Added {}.", join_at_most(&names, NAMES_IN_NOTICE)),
            None => format!("Changed {}.", self.document.session.name),
        };
        self.tell(what_happened + " Save to keep it.");
        // With only one entry selected, the edit can move the selection to the entries that it writes.
        self.document.deselect_others();
        self.edit(Operation::Propose(proposal));
    }

    pub(super) fn edit(&mut self, operation: Operation) {
        if let Some(notice) = self.document.edit(operation) {
            self.tell(notice);
        }
        // A save that is waiting for approval was prepared for the text before this edit, so it is dropped.
        if let Some(Dialog::Review { review, then }) = self.dialogs.last_mut() {
            review.save = None;
            review.notes.clear();
            // `then` is what was to follow the save, such as quitting.
            *then = None;
        }
    }

    /// Has a worker read again what the edits are judged against: the catalog in use today, `modelcap.toml`
    /// and Eigent's tasks. It starts before the next frame.
    pub(super) fn reread_deployed_state(&mut self) {
        // A new watcher has read nothing yet, so it starts at once.
        self.document.deployed_watcher = Default::default();
    }

    pub(super) fn close_review(&mut self) {
        self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Review { .. }));
    }

    /// Shows a page, and puts the keyboard focus in its first field.
    pub(super) fn turn_to(&mut self, page: Page) {
        self.page = page;
        match page {
            Page::Catalog => self.document.view.focuses_filter = true,
            Page::Inspect => self.pages.inspector.wants_focus = true,
            Page::Explain => self.pages.explainer.wants_focus = true,
            Page::Start | Page::Import => {}
        }
    }

    /// Shows the Catalog page, and moves the selection or the focus there.
    pub(super) fn navigate(&mut self, navigation: Navigation) {
        self.close_review();
        self.page = Page::Catalog;
        self.document.view.focuses_filter = false;
        self.document.navigate(navigation);
    }

    /// Shows a failure in the prompt that led to it, or else in a dialog of its own.
    pub(super) fn fail(&mut self, failure: Notice) {
        match self.dialogs.last_mut() {
            Some(Dialog::Prompt { prompt, .. }) => prompt.error = Some(failure.on_one_line()),
            _ => self.dialogs.push(Dialog::Message(failure)),
        }
    }

    /// Stores the open file, the page and so on in the settings, for the next start.
    pub fn remember_for_next_start(&mut self) {
        let session = &self.document.session;
        let left_off = LeftOff {
            file: session.path.clone(),
            baseline: match &self.document.baseline {
                None | Some(OtherVersion::Opened) => BaselineChoice::Automatic,
                Some(OtherVersion::BuiltIn) => BaselineChoice::BuiltIn,
                Some(OtherVersion::File(path)) => BaselineChoice::File(path.clone()),
                Some(OtherVersion::Git(revision)) => BaselineChoice::Git(revision.clone()),
            },
            journals: self.references.journals.clone(),
            inventories: self.pages.importer.paths(),
            page: self.page.stored_name().to_owned(),
            question: self.pages.inspector.last_question(),
        };
        if left_off != self.machine.settings.left_off {
            self.machine.change_settings(|settings| settings.left_off.clone_from(&left_off));
        }
    }
}

/// The names of the new entries, or `None` if the proposal does anything besides adding entries.
fn names_if_only_adding(proposal: &Proposal) -> Option<Vec<Scope>> {
    let mut names = Vec::new();
    for step in &proposal.steps {
        let ProposalStep::Add(entry) = step else { return None };
        names.push(entry.scope.clone());
    }
    Some(names)
}
