//! Takes in the changes that other programs make to the open file.
//!
//! Without unsaved edits the file is reloaded. With them, the two are merged by entry and key, and whatever
//! conflicts is left for the user to resolve.
//!
//! The session's `saved` is the file's text as Modelcap last read or wrote it, and its `disk` says how the
//! file compares with that text now.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::session::{Disk, Session};
use crate::base::json::Node;
use crate::base::text::sentence;
use crate::catalog::document::{Conflict, Document, Merge, Side};
use crate::system::files::{self, ReadError, Text};
use crate::system::watch::Watcher;
use crate::window::state::jobs::{Job, Jobs};
use crate::window::state::line_diff::{DiffLine, diff};
use crate::window::state::memo::Stamp;

/// Only this many conflicts are shown with both of their sides. The others are resolved all at once.
const MAX_CONFLICTS_SHOWN: usize = 30;

/// What a change on disk did to the text in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiskChange {
    Reloaded,
    Merged,
    /// Nothing, because the file has gone, is in conflict, or has the same text as the window.
    TextUnchanged,
}

impl DiskChange {
    pub fn notice(self) -> Option<&'static str> {
        match self {
            Self::Reloaded => Some("Reloaded, because the file changed on disk"),
            Self::Merged => Some("Merged a change on disk with your edits"),
            Self::TextUnchanged => None,
        }
    }
}

/// Whether this read of the file says anything that the session doesn't know yet.
pub fn is_news(session: &Session, read: &Result<Text, ReadError>) -> bool {
    match read {
        Ok(file) => is_text_news(session, file),
        Err(ReadError::Missing) => session.disk != Disk::Missing,
        Err(error) => session.disk != Disk::Unreadable(sentence(error)),
    }
}

fn is_text_news(session: &Session, file: &Text) -> bool {
    match &session.disk {
        Disk::Same => file.text != *session.saved || file.encoding != session.document.encoding,
        // Once the edits are undone, even a known conflict is news, because the file can now be reloaded.
        Disk::Conflict(known) => **known != *file || !session.is_edited(),
        // The file can be read again.
        Disk::Missing | Disk::Unreadable(_) => true,
    }
}

/// Brings the session up to date with what the file holds now.
pub fn follow(session: &mut Session, read: Result<Text, ReadError>) -> DiskChange {
    let file = match read {
        Ok(file) => file,
        Err(ReadError::Missing) => return note_disk(session, Disk::Missing),
        Err(error) => return note_disk(session, Disk::Unreadable(sentence(error))),
    };
    if file.text == *session.saved {
        session.document.encoding = file.encoding;
        return note_disk(session, Disk::Same);
    }
    if !session.is_edited() {
        adopt(session, &file, &file.text);
        return DiskChange::Reloaded;
    }

    let merge = merge_with_edits(session, &file);
    if !merge.conflicts.is_empty() {
        return note_disk(session, Disk::Conflict(Arc::new(file)));
    }
    // Without conflicts, there are no sides to choose.
    let has_changed = adopt(session, &file, &merge.text(&[]));
    if has_changed { DiskChange::Merged } else { DiskChange::TextUnchanged }
}

fn note_disk(session: &mut Session, disk: Disk) -> DiskChange {
    session.disk = disk;
    // This works out again whatever depends on the text, such as its problems.
    session.derive();
    DiskChange::TextUnchanged
}

/// A three-way merge of the edits and the file, from the text that was last saved.
fn merge_with_edits(session: &Session, file: &Text) -> Merge {
    Merge::new(&Document::from_shared_text(&session.saved), &session.document, &Document::new(&*file.text))
}

/// Makes `file` the saved text, and `text` the one in the window. Returns whether the window's text changed.
fn adopt(session: &mut Session, file: &Text, text: &str) -> bool {
    session.saved = file.text.clone().into();
    session.disk = Disk::Same;
    session.document.encoding = file.encoding;
    // The session keeps a parsed and checked version of the file on disk. It renews that version by itself
    // only when the window has the same text as the file.
    if text != file.text {
        let not_checked_yet = None;
        session.note_on_disk(Document::from_shared_text(&session.saved), not_checked_yet);
    }

    let has_changed = session.set_text(text, "Take a change from disk");
    if has_changed {
        session.history.mark_last_step_external();
    } else {
        session.derive();
    }
    has_changed
}

/// Watches the open file. A worker reads each change, and works it into a copy of the session.
pub struct FileFollower {
    /// Only held, since dropping it stops the watching.
    _watcher: Watcher,
    /// Set when the file has to be read again, also from the watcher's thread.
    needs_reading: Arc<AtomicBool>,
    /// There is only one read at a time, which keeps them in order.
    reading: Option<Job<Option<Update>>>,
}

/// A copy of the session with a change from disk in it.
struct Update {
    /// The stamp of the session that was copied. A session gets a new stamp whenever anything in it changes.
    made_from: Stamp,
    session: Session,
    disk_change: DiskChange,
}

impl FileFollower {
    pub fn start(path: PathBuf, jobs: &Jobs) -> Self {
        let needs_reading = Arc::new(AtomicBool::new(false));
        let flag = needs_reading.clone();
        let wake = jobs.waker();
        let on_change = move || {
            flag.store(true, Ordering::Relaxed);
            wake();
        };
        Self { _watcher: Watcher::start(path, on_change), needs_reading, reading: None }
    }

    /// Call this before every frame. Returns the session to go on with, once a change on disk is ready.
    pub fn poll(&mut self, session: &Arc<Session>, jobs: &Jobs) -> Option<(Session, DiskChange)> {
        // The outer `Some` means that the read has finished, and the inner one that the file had news.
        if let Some(Some(update)) = Job::finish(&mut self.reading) {
            if update.made_from == session.stamp {
                return Some((update.session, update.disk_change));
            }
            // The user has edited or saved meanwhile. The copy lacks that, so the work is done again.
            self.needs_reading.store(true, Ordering::Relaxed);
        }
        if self.reading.is_none() && self.needs_reading.swap(false, Ordering::Relaxed) {
            let session = session.clone();
            // The empty label keeps the job out of the status bar.
            self.reading = Some(jobs.start("", move |_| read_update(&session)));
        }
        None
    }
}

/// `None` if the file has nothing new.
fn read_update(original: &Session) -> Option<Update> {
    let read = files::read(original.path.as_deref()?);
    if !is_news(original, &read) {
        return None;
    }
    let mut session = original.clone();
    let disk_change = follow(&mut session, read);
    Some(Update { made_from: original.stamp, session, disk_change })
}

/// A conflict that the user is resolving. It is with the file on disk, or between the sides of git's markers.
pub struct Resolution {
    pub merge: Merge,
    /// The side that wins each conflict. `None` until the user has chosen.
    pub choices: Vec<Option<Side>>,
    /// How the two sides differ, for each of the first [`MAX_CONFLICTS_SHOWN`] conflicts.
    pub differences: Vec<Vec<DiffLine>>,
    /// The file that conflicts with the edits. `None` for git's markers.
    pub on_disk: Option<Arc<Text>>,
    /// Whether that file isn't valid JSON.
    pub is_disk_broken: bool,
}

impl Resolution {
    /// `None` if the session has no conflict of either kind.
    pub fn of(session: &Session) -> Option<Self> {
        let (merge, on_disk) = match &session.disk {
            Disk::Conflict(file) => (merge_with_edits(session, file), Some(file.clone())),
            _ => (Merge::of_markers(session.document.text())?, None),
        };
        Some(Self {
            is_disk_broken: on_disk.as_ref().is_some_and(|file| Node::parse(&file.text).is_err()),
            differences: merge.conflicts.iter().take(MAX_CONFLICTS_SHOWN).map(diff_of_sides).collect(),
            choices: merge.conflicts.iter().map(first_choice).collect(),
            merge,
            on_disk,
        })
    }

    /// A sentence about how the conflicts were resolved.
    pub fn summary(&self) -> String {
        let chosen: Vec<_> = self.choices.iter().flatten().copied().collect();
        self.merge.summary(&chosen)
    }

    /// Puts the result into the session. Does nothing unless every conflict has a side.
    pub fn apply(&self, session: &mut Session) {
        let Some(choices) = self.choices.iter().copied().collect::<Option<Vec<_>>>() else { return };
        let text = self.merge.text(&choices);
        match &self.on_disk {
            Some(file) => adopt(session, file, &text),
            None => session.set_text(&text, "Resolve git's conflict"),
        };
    }
}

/// The side that starts as chosen. Without the base, which is the common ancestor, an entry that only one
/// side has may be that side's addition, so it starts as kept. Nothing else is chosen for the user.
fn first_choice(conflict: &Conflict) -> Option<Side> {
    if conflict.has_base { None } else { conflict.only_side_with_entry() }
}

fn diff_of_sides(conflict: &Conflict) -> Vec<DiffLine> {
    let mine = conflict.source(Side::Mine).unwrap_or_default();
    let theirs = conflict.source(Side::Theirs).unwrap_or_default();
    diff(&mine, &theirs)
}
