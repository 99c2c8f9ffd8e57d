//! The open file, with its text, its watchers, its draft, and the user's place in it.
//!
//! Opening another file drops all of this together, which also cancels its jobs. A *follower* reads something
//! again whenever it changes.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deployment_follower::DeploymentFollower;
use super::draft::DraftKeeper;
use super::editing::{EditResult, Operation, Toggles};
use super::entry_list::EntryList;
use super::history::HistoryFollower;
use super::outside::{DiskChange, FileFollower};
use super::selection::{Selected, Selection};
use super::session::Session;
use super::source::{Reveal, SourceView};
use crate::base::redact::Shown;
use crate::catalog::document::EntryId;
use crate::system::project::OtherVersion;
use crate::upstream::eigent::{Field, Scope};
use crate::window::state::jobs::Jobs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorTab {
    Form,
    /// The tab that is labelled JSON.
    Source,
}

/// What the Catalog page's views keep between frames. They may change it directly.
#[derive(Default)]
pub struct EditView {
    /// Asks this field of the form to take the keyboard focus. The view clears the request once it has acted,
    /// and so too `focuses_filter` and `focuses_list`.
    pub focus: Option<Field>,
    pub focuses_filter: bool,
    pub focuses_list: bool,
    /// In a narrow window, whether "What Eigent sends" is showing in the editor's place.
    pub shows_profile: bool,
    pub source: SourceView,
    /// Whether the section on Deuz, a TypeScript library that calls the same models, is unfolded.
    pub shows_deuz: bool,
    /// Whether to show the banner that says how Eigent comes to use the saved file.
    pub shows_how_to_deploy: bool,
}

/// Where the user is in the document. Views only read it, and ask for changes with a `Navigation`.
pub struct EditorPlace {
    /// The selected rows. Its `lead` is the one that has the keyboard.
    pub selection: Selection,
    pub list: EntryList,
    pub editor_tab: EditorTab,
    pub shows_problems: bool,
    /// The byte offset of the problem that was shown last, from which "Next problem" goes on.
    pub(super) last_problem_offset: Option<usize>,
}

pub struct OpenDocument {
    /// The text, its undo history and its problems. It is in an `Arc` so that a worker can compare it with
    /// the file on disk. At other times it isn't shared.
    pub session: Arc<Session>,
    pub place: EditorPlace,
    pub view: EditView,
    /// Keeps the unsaved edits on disk, in case of a crash.
    pub draft: DraftKeeper,
    /// The version that the user chose to compare with.
    pub baseline: Option<OtherVersion>,
    /// Follows the version of the catalog that is deployed.
    pub deployment_follower: DeploymentFollower,
    /// Follows the file's commits in git.
    pub history: HistoryFollower,
    /// Watches the file on disk. `None` until the document has a file.
    file_follower: Option<FileFollower>,
    /// An entry as it was before the user began switching its efforts or transports on and off, so that
    /// switching one back on restores its place in the list.
    toggles: Option<Toggles>,
}

impl OpenDocument {
    pub fn new(session: Session, draft: DraftKeeper, jobs: &Jobs) -> Self {
        let place = EditorPlace {
            selection: Selection::first(&session),
            list: EntryList::default(),
            editor_tab: if session.document.is_broken() { EditorTab::Source } else { EditorTab::Form },
            shows_problems: true,
            last_problem_offset: None,
        };
        // An example or a customer's copy stands for a catalog that is deployed somewhere else.
        let is_copy = session.path.is_none() && !session.is_built_in();
        let baseline = if is_copy { Some(OtherVersion::Opened) } else { None };

        let file_follower = session.path.clone().map(|path| FileFollower::start(path, jobs));
        let mut document = Self {
            session: Arc::new(session),
            place,
            view: EditView { focuses_filter: true, ..EditView::default() },
            draft,
            baseline,
            deployment_follower: DeploymentFollower::default(),
            history: HistoryFollower::default(),
            file_follower,
            toggles: None,
        };
        document.reveal_selected();
        document
    }

    /// Every change to the session goes through here, so that the selection never holds an entry that has gone.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(Arc::make_mut(&mut self.session));
        self.place.selection.follow(&self.session);
        result
    }

    /// Edits the text, and selects what the edit was about. Returns a notice if the user needs one.
    pub fn edit(&mut self, operation: Operation) -> Option<String> {
        let selected_id = self.place.selection.lead_id();
        let selected_row = self.place.list.position(&self.session, &self.place.selection.lead);

        let mut toggles = self.toggles.take();
        let result = self.change(|session| operation.apply(session, &mut toggles));
        self.toggles = toggles;

        self.select_after_edit(&result, selected_id, selected_row);
        result.notice
    }

    /// Moves the selection to what an edit changed. `old_id` and `old_row` are those of the selection's lead
    /// before the edit. A selection of several entries stays, unless the edit removed its lead.
    fn select_after_edit(&mut self, result: &EditResult, old_id: Option<EntryId>, old_row: Option<usize>) {
        let is_one_selected = !self.place.selection.is_many();
        let was_lead_removed = old_id.is_some_and(|id| self.session.document.written_entry(id).is_none());
        // Only an undo or a redo has an offset, which is where it changed the text.
        if let Some(offset) = result.offset {
            if is_one_selected {
                self.select_at(offset);
            }
            self.reveal(offset);
        } else if was_lead_removed && let Some(row) = old_row {
            self.select_near(row);
        } else if is_one_selected {
            self.select_first_of(&result.scopes);
        }
    }

    /// Keeps only one entry selected, so that the next edit can move the selection to what it writes.
    pub fn deselect_others(&mut self) {
        self.place.selection = Selection::of(self.place.selection.lead.clone());
    }

    /// After a removal, selects the entry that has moved into this row, or else the nearest one above it.
    fn select_near(&mut self, row: usize) {
        let rows = self.place.list.rows(&self.session);
        let (above, below) = rows.split_at(row.min(rows.len()));
        let mut by_preference = below.iter().chain(above.iter().rev());
        let nearest_entry = by_preference.find(|row| row.id(&self.session).is_some());
        match nearest_entry.or(rows.last()) {
            Some(row) => self.select(row.selected(&self.session)),
            // The filter hides every entry that is left, and stays as it is.
            None => self.place.selection = Selection::of(Selected::File),
        }
    }

    /// Selects the first of these entries, given by platform and model, that the document has.
    pub fn select_first_of(&mut self, scopes: &[Scope]) {
        if let Some(entry) = scopes.iter().find_map(|scope| self.session.document.find(scope)) {
            self.select(Selected::Entry(entry.id));
        }
    }

    /// Selects one row, and clears the filter if that hides it.
    pub(super) fn select(&mut self, selected: Selected) {
        if self.place.list.position(&self.session, &selected).is_none() {
            self.place.list.filter.clear();
        }
        self.place.selection = Selection::of(selected);
        self.selection_changed();
    }

    pub(super) fn selection_changed(&mut self) {
        // What is typed next is a new undo step.
        Arc::make_mut(&mut self.session).history.end_typing();
        self.reveal_selected();
    }

    /// Selects the entry that this byte offset is in, if it is in one.
    pub(super) fn select_at(&mut self, offset: usize) {
        let entries = self.session.document.written_entries();
        let index = entries.partition_point(|entry| entry.span.end < offset);
        if let Some(entry) = entries.get(index)
            && entry.span.start <= offset
        {
            self.place.selection = Selection::of(Selected::Entry(entry.id));
        }
    }

    /// Scrolls the JSON tab to the selected entry, or to the syntax error if there is one.
    pub(super) fn reveal_selected(&mut self) {
        let session = &self.session;
        let problems = &session.checked.report.problems;
        // A problem with the encoding, such as a byte-order mark, is skipped because saving mends it.
        let offset = if session.document.is_broken()
            && let Some(error) = problems.iter().find(|problem| !problem.finding.code.is_encoding())
        {
            error.span().start
        } else if let Some(entry) = self.place.selection.written_entry(session) {
            entry.span.start
        } else {
            0
        };
        self.reveal(offset);
    }

    fn reveal(&mut self, offset: usize) {
        self.view.source.reveal = Some(Reveal { span: offset..offset, takes_focus: false });
    }

    pub fn mark_saved(&mut self, path: PathBuf, name: Shown, jobs: &Jobs) {
        // A copy that gets a file of its own is from now on compared like any other file.
        if self.session.path.is_none() && self.baseline == Some(OtherVersion::Opened) {
            self.baseline = None;
        }
        if self.session.path.as_ref() != Some(&path) {
            self.file_follower = Some(FileFollower::start(path.clone(), jobs));
        }
        self.change(|session| session.mark_saved(path, name));
        self.draft.clear();
    }

    /// Takes in a change to the file on disk, once a worker has reloaded or merged it.
    pub fn follow_disk(&mut self, jobs: &Jobs) -> Option<DiskChange> {
        let (updated, disk_change) = self.file_follower.as_mut()?.poll(&self.session, jobs)?;
        self.session = Arc::new(updated);
        self.place.selection.follow(&self.session);
        Some(disk_change)
    }

    /// Writes the recovery draft if it is due. If it is due later, returns how long until then.
    pub fn keep_draft(&mut self, now: Instant) -> Option<Duration> {
        self.draft.keep(&self.session, now)
    }
}
