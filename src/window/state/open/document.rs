//! [`OpenDocument`] is the open file with all that belongs to it: its text, the user's place in it, its
//! recovery draft, and three *followers*. Those keep three things up to date in the background: the file on
//! disk, its history in git, and the deployed version that it is compared with.
//!
//! For example, when another program writes the file, the file's follower has a worker reload or merge it,
//! and `follow_disk` takes in the new text. Opening another file drops all of this together, which also
//! cancels its jobs. The methods that move the selection are in `selecting.rs`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deployed_watcher::DeployedWatcher;
use super::draft::DraftScheduler;
use super::editing::{Operation, Toggles};
use super::entry_list::EntryList;
use super::history::HistoryFollower;
use super::outside::{DiskChange, FileFollower};
use super::selection::Selection;
use super::session::Session;
use super::source::SourceView;
use crate::base::redact::Shown;
use crate::system::project::OtherVersion;
use crate::upstream::eigent::Field;
use crate::window::state::jobs::Jobs;

pub struct OpenDocument {
    /// The text, its undo history and its problems. It is in an `Arc` so that a worker can compare it with
    /// the file on disk. At other times it isn't shared.
    pub session: Arc<Session>,
    pub place: EditorPlace,
    pub view: EditView,
    /// Keeps the unsaved edits on disk, in case of a crash.
    pub draft: DraftScheduler,
    /// The version that edits are compared with. With `None`, Modelcap chooses it.
    pub baseline: Option<OtherVersion>,
    /// Follows the version of the catalog that is deployed.
    pub deployed_watcher: DeployedWatcher,
    /// Follows the file's commits in git.
    pub history: HistoryFollower,
    /// Watches the file on disk. `None` until the document has a file.
    file_follower: Option<FileFollower>,
    /// An entry as it was before the user began switching its efforts or transports on and off, so that
    /// switching one back on restores its place in the list.
    toggles: Option<Toggles>,
}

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

impl OpenDocument {
    pub fn new(session: Session, draft: DraftScheduler, jobs: &Jobs) -> Self {
        let place = EditorPlace {
            selection: Selection::first(&session),
            list: EntryList::default(),
            editor_tab: if session.document.is_broken() { EditorTab::Source } else { EditorTab::Form },
            shows_problems: true,
            last_problem_offset: None,
        };
        // An example, or a catalog that a customer has sent in, has no file here. It is deployed somewhere
        // else, so its edits are compared with the text as it was opened.
        let is_copy = session.path.is_none() && !session.is_built_in();
        let baseline = if is_copy { Some(OtherVersion::Opened) } else { None };

        let file_follower = session.path.clone().map(|path| FileFollower::start(path, jobs));
        let mut document = Self {
            session: Arc::new(session),
            place,
            view: EditView { focuses_filter: true, ..EditView::default() },
            draft,
            baseline,
            deployed_watcher: DeployedWatcher::default(),
            history: HistoryFollower::default(),
            file_follower,
            toggles: None,
        };
        document.reveal_selected();
        document
    }

    /// Changes the session, and then sees to it that the selection holds no entry that has gone.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(Arc::make_mut(&mut self.session));
        self.place.selection.follow(&self.session);
        result
    }

    /// Edits the text, and selects what the edit was about. Returns a notice if the user needs one.
    pub fn edit(&mut self, operation: Operation) -> Option<String> {
        let selected_id = self.place.selection.lead_id();
        let selected_row = self.place.list.position(&self.session, &self.place.selection.lead);

        // `change` borrows all of `self`, so the toggles are taken out meanwhile.
        let mut toggles = self.toggles.take();
        let result = self.change(|session| operation.apply(session, &mut toggles));
        self.toggles = toggles;

        self.select_after_edit(&result, selected_id, selected_row);
        result.notice
    }

    /// Records that the text has been saved to `path`, which may be a new one, and clears the draft.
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
