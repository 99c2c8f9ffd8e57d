//! What the application holds.

use crate::base::redact::{Show, Shown};
use crate::base::text::some_of;
use crate::catalog::proposal::{Proposal, Step};
use crate::system::project::OtherVersion;
use crate::system::settings::{BaselineChoice, LeftOff};
use crate::window::state::dialog::Dialog;
use crate::window::state::example::Example;
use crate::window::state::explainer::Explainer;
use crate::window::state::importer::Importer;
use crate::window::state::inspector::{Answered, Inspector};
use crate::window::state::jobs::{Jobs, Waker};
use crate::window::state::loading::{Load, Loads, Queue};
use crate::window::state::machine::{Host, Machine};
use crate::window::state::memo::{Memo, Stamp};
use crate::window::state::notice::Notice;
use crate::window::state::open::document::{EditView, OpenDocument};
use crate::window::state::open::draft::DraftKeeper;
use crate::window::state::references::References;
use crate::window::state::scene::{Page, Scene};
use crate::window::state::undo::{Direction, NextStep, Subject};
use crate::window::state::{Navigation, Operation};

#[derive(Default)]
pub struct Pages {
    pub inspector: Inspector,
    pub explainer: Explainer,
    pub importer: Importer,
    /// What the open override does, if the open file is one.
    pub open_override: Memo<[Stamp; 2], Option<Answered>>,
}

impl Pages {
    fn next_step<'a>(
        &self,
        page: Page,
        direction: Direction,
        in_document: Option<&'a str>,
    ) -> Option<NextStep<'a>> {
        let of_document = in_document.map(|label| NextStep { subject: Subject::Document, label });
        match page {
            Page::Inspect if self.inspector.owns_undo() => self.inspector.next_step(direction),
            Page::Explain => self.explainer.next_step(direction),
            _ => of_document,
        }
    }
}

/// The state that views own: what is typed into them, and what they have open.
pub struct Inputs<'a> {
    pub edit: &'a mut EditView,
    pub pages: &'a mut Pages,
    /// The one on top, and how many are under it.
    pub dialog: Option<(&'a mut Dialog, usize)>,
}

pub struct App {
    pub document: OpenDocument,
    pub page: Page,
    pub pages: Pages,
    /// The last is the one that shows.
    pub dialogs: Vec<Dialog>,
    pub references: References,
    pub machine: Machine,
    pub jobs: Jobs,
    /// A passing word on what just happened.
    pub notice: Option<Shown>,
    /// Nothing is left to ask, so the window may close.
    pub may_quit: bool,
    pub(super) loads: Loads<Self>,
}

impl App {
    pub(super) fn blank(host: Host, waker: Waker) -> Self {
        let (machine, jobs) = (Machine::new(host), Jobs::new(waker));
        let draft = DraftKeeper::start(machine.host.folders.as_ref(), None, &jobs);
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

    pub fn split(&mut self) -> (Scene<'_>, Inputs<'_>) {
        let (OpenDocument { session, place, view, baseline, history, .. }, depth) =
            (&mut self.document, self.dialogs.len());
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
        self.split().0
    }

    pub fn title(&self) -> String {
        let session = &self.document.session;
        format!("{}{} – Modelcap", session.name, if session.is_unsaved() { " (edited)" } else { "" })
    }

    /// If a prompt is showing, it waits for the loads in place of `queue`, and shows their errors.
    pub(super) fn start_loads(&mut self, mut queue: Queue, loads: Vec<Load<Self>>) {
        let is_users_request = queue != Queue::LastRun;
        if is_users_request && let Some(Dialog::Prompt { prompt, .. }) = self.dialogs.last() {
            queue = Queue::Prompt(prompt.id);
            self.loads.cancel(queue);
        }
        self.loads.start(queue, loads, &self.jobs);
    }

    pub(super) fn tell(&mut self, notice: impl Show) {
        self.notice = Some(notice.shown().on_one_line());
    }

    pub(super) fn apply(&mut self, proposal: Proposal) {
        let added = |step: &Step| if let Step::Add(entry) = step { Some(entry.scope.clone()) } else { None };
        let done = match proposal.steps.iter().map(added).collect::<Option<Vec<_>>>() {
            Some(names) => format!("Added {}.", some_of(&names, 2)),
            None => format!("Changed {}.", self.document.session.name),
        };
        self.tell(done + " Save to keep it.");
        self.document.deselect_others();
        self.operate(Operation::Propose(proposal));
    }

    pub(super) fn operate(&mut self, operation: Operation) {
        self.document
            .operate(operation)
            .into_iter()
            .for_each(|notice| self.tell(notice));
        // A save that waits for a yes was about the text before this edit.
        if let Some(Dialog::Review { review, then }) = self.dialogs.last_mut() {
            (review.save, *then) = (None, None);
            review.notes.clear();
        }
    }

    pub(super) fn close_review(&mut self) {
        self.dialogs.pop_if(|dialog| matches!(dialog, Dialog::Review { .. }));
    }

    /// Shows a page, with the focus where one types.
    pub(super) fn turn_to(&mut self, page: Page) {
        self.page = page;
        match page {
            Page::Catalog => self.document.view.focuses_filter = true,
            Page::Inspect => self.pages.inspector.wants_focus = true,
            Page::Explain => self.pages.explainer.wants_focus = true,
            Page::Start | Page::Import => {}
        }
    }

    pub(super) fn navigate(&mut self, navigation: Navigation) {
        self.close_review();
        self.page = Page::Catalog;
        self.document.view.focuses_filter = false;
        self.document.navigate(navigation);
    }

    /// Shows a failure in the prompt that led to it, or else by itself.
    pub(super) fn fail(&mut self, failure: Notice) {
        match self.dialogs.last_mut() {
            Some(Dialog::Prompt { prompt, .. }) => prompt.error = Some(failure.on_one_line()),
            _ => self.dialogs.push(Dialog::Message(failure)),
        }
    }

    /// Notes where the user is, for the next start.
    pub fn remember_place(&mut self) {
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
