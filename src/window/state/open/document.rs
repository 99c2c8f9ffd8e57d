//! A file with its session, watcher, draft, selection and view state. Opening another drops it all.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deployment::DeploymentFollower;
use super::draft::DraftKeeper;
use super::editing::{Operation, Toggles};
use super::entry_list::{EntryList, Pick};
use super::history::HistoryFollower;
use super::outside::{Followed, Follower};
use super::selection::{Selected, Selection};
use super::session::Session;
use super::source::{Reveal, SourceView, Tool};
use crate::base::redact::Shown;
use crate::catalog::check::Problem;
use crate::catalog::proposal::family;
use crate::system::project::OtherVersion;
use crate::upstream::eigent::{Field, Scope};
use crate::window::state::jobs::Jobs;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditorTab {
    Form,
    Source,
}

/// A move within the Catalog page. None of them changes the text.
#[derive(Clone, Debug)]
pub enum Navigation {
    Select(Selected),
    /// A row of the entry list.
    Pick(usize, Pick),
    /// Every entry that the filter lets through.
    SelectAll,
    /// Every entry from which Eigent builds the same requests as from the selected one.
    SelectAlike,
    /// Selects what stands at an offset of the text, without moving the caret.
    SelectAt(usize),
    Filter(String),
    ToggleGroups,
    FocusFilter,
    FocusList,
    /// Moves the keyboard from the list to the selected entry.
    FocusEditor,
    Editor(EditorTab),
    ShowProblems(bool),
    /// Brings an offset of the text into view in the Source tab.
    Source(usize),
    SourceTool(Tool),
    Problem(Problem),
    NextProblem,
}

/// What the Catalog page's views keep between frames.
#[derive(Default)]
pub struct EditView {
    /// For the form to move the focus to, once.
    pub focus: Option<Field>,
    pub focuses_filter: bool,
    pub focuses_list: bool,
    /// In a narrow window, in the editor's place.
    pub shows_profile: bool,
    pub source: SourceView,
    pub shows_deuz: bool,
    /// The file has just had its first save, and no Eigent reads it yet.
    pub shows_how_to_deploy: bool,
}

/// Where the user is in the document. Views only read it.
pub struct Place {
    pub selection: Selection,
    pub list: EntryList,
    pub editor_tab: EditorTab,
    pub shows_problems: bool,
    last_problem_at: Option<usize>,
}

pub struct OpenDocument {
    /// Shared only while a worker compares it with the disk.
    pub session: Arc<Session>,
    pub place: Place,
    pub view: EditView,
    pub draft: DraftKeeper,
    /// What the user chose to plan against.
    pub baseline: Option<OtherVersion>,
    pub deployment: DeploymentFollower,
    pub history: HistoryFollower,
    follower: Option<Follower>,
    toggles: Option<Toggles>,
}

impl OpenDocument {
    pub fn new(session: Session, draft: DraftKeeper, jobs: &Jobs) -> Self {
        let place = Place {
            selection: Selection::first(&session),
            list: EntryList::default(),
            editor_tab: if session.document.is_broken() { EditorTab::Source } else { EditorTab::Form },
            shows_problems: true,
            last_problem_at: None,
        };
        // An example or a customer's copy stands for what is deployed somewhere else.
        let baseline = (session.path.is_none() && !session.is_built_in()).then_some(OtherVersion::Opened);
        let follower = session.path.clone().map(|path| Follower::start(path, jobs));
        let mut document = Self {
            session: Arc::new(session),
            place,
            view: EditView { focuses_filter: true, ..EditView::default() },
            draft,
            baseline,
            deployment: DeploymentFollower::default(),
            history: HistoryFollower::default(),
            follower,
            toggles: None,
        };
        document.reveal_selected();
        document
    }

    /// Every change to the session goes through here, so that the selection never names what has gone.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Session) -> T) -> T {
        let result = change(Arc::make_mut(&mut self.session));
        self.place.selection.follow(&self.session);
        result
    }

    /// Returns a notice, if the result does not speak for itself.
    pub fn operate(&mut self, operation: Operation) -> Option<String> {
        let row = self.place.list.position(&self.session, &self.place.selection.lead);
        let (lead, mut toggles) = (self.place.selection.lead_id(), self.toggles.take());
        let result = self.change(|session| operation.apply(session, &mut toggles));
        self.toggles = toggles;
        if let Some(offset) = result.offset {
            if !self.place.selection.is_many() {
                self.select_at(offset);
            }
            self.reveal(offset..offset, false);
        } else if let Some(row) =
            row.filter(|_| lead.is_some_and(|id| self.session.document.slot(id).is_none()))
        {
            self.select_near(row);
        } else if !self.place.selection.is_many() {
            self.select_written(&result.scopes);
        }
        result.notice
    }

    /// So that what is written next can become the selection.
    pub fn deselect_others(&mut self) {
        self.place.selection = Selection::of(self.place.selection.lead.clone());
    }

    /// After a removal, the entry that has moved into its row.
    fn select_near(&mut self, row: usize) {
        let rows = self.place.list.rows(&self.session);
        let (before, after) = rows.split_at(row.min(rows.len()));
        let near = after
            .iter()
            .chain(before.iter().rev())
            .find(|row| row.id(&self.session).is_some());
        match near.or(rows.last()) {
            Some(near) => self.select(near.selected(&self.session)),
            // Any entry would be one that the filter hides.
            None => self.place.selection = Selection::of(Selected::File),
        }
    }

    /// Selects the first of these that the document has, and brings it into the list.
    pub fn select_written(&mut self, scopes: &[Scope]) {
        let Some(slot) = scopes.iter().find_map(|scope| self.session.document.find(scope)) else { return };
        self.select(Selected::Entry(slot.id));
    }

    pub fn navigate(&mut self, navigation: Navigation) {
        let (session, place) = (&self.session, &mut self.place);
        match navigation {
            Navigation::Select(selected) => self.select(selected),
            Navigation::Pick(row, how) => {
                place.list.pick(session, &mut place.selection, row, how);
                self.selected();
            }
            Navigation::SelectAll => {
                place.selection.set(&place.list.ids(session));
                self.view.focuses_list = true;
            }
            Navigation::SelectAlike => self.select_alike(),
            Navigation::SelectAt(offset) => self.select_at(offset),
            Navigation::Filter(filter) => self.filter(filter),
            Navigation::ToggleGroups => place.list.is_grouped ^= true,
            Navigation::FocusFilter => self.view.focuses_filter = true,
            Navigation::FocusList => self.view.focuses_list = true,
            Navigation::FocusEditor => self.view.focus = Some(Field::Model),
            Navigation::Editor(tab) => {
                self.view.shows_profile = false;
                place.editor_tab = tab;
                self.reveal_selected();
            }
            Navigation::ShowProblems(is_shown) => place.shows_problems = is_shown,
            Navigation::Source(offset) => self.show_source(offset..offset),
            Navigation::SourceTool(tool) => {
                place.editor_tab = EditorTab::Source;
                self.view.source.open(tool);
            }
            Navigation::Problem(problem) => self.show_problem(&problem),
            Navigation::NextProblem => self.show_next_problem(),
        }
    }

    fn select(&mut self, selected: Selected) {
        if self.place.list.position(&self.session, &selected).is_none() {
            self.place.list.filter.clear();
        }
        self.place.selection = Selection::of(selected);
        self.selected();
    }

    fn selected(&mut self) {
        Arc::make_mut(&mut self.session).history.end_typing();
        self.reveal_selected();
    }

    fn select_alike(&mut self) {
        let Some(model) = self.place.selection.entry(&self.session) else { return };
        self.place.selection.set(&family(&self.session.document, model));
        self.place.list.filter.clear();
        self.view.focuses_list = true;
    }

    /// What the filter hides leaves the selection.
    fn filter(&mut self, filter: String) {
        let Place { list, selection, .. } = &mut self.place;
        list.filter = filter;
        match &list.targets(&self.session, selection)[..] {
            [] if list.position(&self.session, &selection.lead).is_some() => {}
            [] => list.pick(
                &self.session,
                selection,
                usize::from(list.is_grouped && !list.filter.trim().is_empty()),
                Pick::Only,
            ),
            left => selection.set(left),
        }
    }

    fn select_at(&mut self, offset: usize) {
        let slots = self.session.document.slots();
        let slot = slots.get(slots.partition_point(|slot| slot.span.end < offset));
        if let Some(slot) = slot.filter(|slot| slot.span.start <= offset) {
            self.place.selection = Selection::of(Selected::Entry(slot.id));
        }
    }

    fn show_source(&mut self, span: Range<usize>) {
        self.place.editor_tab = EditorTab::Source;
        self.select_at(span.start);
        self.reveal(span, true);
    }

    fn show_next_problem(&mut self) {
        let report = &self.session.checked.report;
        // Warnings wait until Eigent accepts the file.
        let mut problems = report
            .problems
            .iter()
            .filter(|problem| problem.is_error() == report.is_rejected());
        let is_later = |problem: &&Problem| Some(problem.span().start) > self.place.last_problem_at;
        if let Some(next) = problems.clone().find(is_later).or_else(|| problems.next()) {
            self.show_problem(&next.clone());
        }
    }

    fn show_problem(&mut self, problem: &Problem) {
        self.place.last_problem_at = Some(problem.span().start);
        match (problem.entry, problem.finding.field) {
            (Some(id), Some(field)) if self.place.editor_tab == EditorTab::Form => {
                self.select(Selected::Entry(id));
                self.view.focus = Some(field);
            }
            _ => self.show_source(problem.span()),
        }
    }

    fn reveal_selected(&mut self) {
        let session = &self.session;
        let error = session
            .checked
            .report
            .problems
            .iter()
            .find(|problem| !problem.finding.code.is_encoding());
        let error = error.filter(|_| session.document.is_broken()).map(|error| error.span().start);
        let start = error
            .or(self.place.selection.slot(session).map(|slot| slot.span.start))
            .unwrap_or(0);
        self.reveal(start..start, false);
    }

    fn reveal(&mut self, span: Range<usize>, takes_focus: bool) {
        self.view.source.reveal = Some(Reveal { span, takes_focus });
    }

    pub fn mark_saved(&mut self, path: PathBuf, name: Shown, jobs: &Jobs) {
        self.baseline
            .take_if(|it| *it == OtherVersion::Opened && self.session.path.is_none());
        if self.session.path.as_ref() != Some(&path) {
            self.follower = Some(Follower::start(path.clone(), jobs));
        }
        self.change(|session| session.mark_saved(path, name));
        self.draft.clear();
    }

    /// Takes up a change on disk, once a worker has made sense of it.
    pub fn follow_disk(&mut self, jobs: &Jobs) -> Option<Followed> {
        let (next, followed) = self.follower.as_mut()?.poll(&self.session, jobs)?;
        self.session = Arc::new(next);
        self.place.selection.follow(&self.session);
        Some(followed)
    }

    /// Returns how soon to call again.
    pub fn keep_draft(&mut self, now: Instant) -> Option<Duration> {
        self.draft.keep(&self.session, now)
    }
}
