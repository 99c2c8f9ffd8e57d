//! Takes in the changes that other programs make to the open file.
//!
//! For example, `git pull` changes one entry. Without unsaved edits, the file is reloaded. If the user has
//! edited another entry, the two are merged. If both changed the same key, the text stays as it is, and the
//! conflict is left for the user to resolve.
//!
//! The session's `saved` is the file's text as Modelcap last read or wrote it, and its `disk` says how the
//! file compares with that text now. [`follow`] takes in one read of the file, and [`FileFollower`] runs it
//! on a worker after each change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::disk::Disk;
use super::resolution::merge_with_edits;
use super::session::Session;
use crate::base::text::sentence;
use crate::system::files::{self, ReadError, Text};
use crate::system::watch::Watcher;
use crate::window::state::jobs::{Job, Jobs};
use crate::window::state::memo::Stamp;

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

/// Brings the session up to date with what the file holds now.
pub fn follow(session: &mut Session, read: Result<Text, ReadError>) -> DiskChange {
    let file = match read {
        Ok(file) => file,
        Err(ReadError::Missing) => return note_disk(session, Disk::Missing),
        Err(error) => return note_disk(session, Disk::Unreadable(sentence(error))),
    };
    if file.text == *session.saved {
        // At most the encoding has changed.
        session.document.encoding = file.encoding;
        return note_disk(session, Disk::Same);
    }
    if !session.is_edited() {
        session.take_from_disk(&file, &file.text);
        return DiskChange::Reloaded;
    }

    let merge = merge_with_edits(session, &file);
    if !merge.conflicts.is_empty() {
        return note_disk(session, Disk::Conflict(Arc::new(file)));
    }
    // Without conflicts, there are no sides to choose.
    let has_changed = session.take_from_disk(&file, &merge.text(&[]));
    if has_changed { DiskChange::Merged } else { DiskChange::TextUnchanged }
}

/// Records the file's state, and leaves the window's text as it is.
fn note_disk(session: &mut Session, disk: Disk) -> DiskChange {
    session.disk = disk;
    // This works out again whatever depends on the text, such as its problems.
    session.derive();
    DiskChange::TextUnchanged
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

/// Watches the open file. A worker reads each change, and works it into a copy of the session.
pub struct FileFollower {
    /// Only held, since dropping it stops the watching.
    _watcher: Watcher,
    /// Set when the file has to be read again, also from the watcher's thread.
    needs_reading: Arc<AtomicBool>,
    /// There is only one read at a time, which keeps them in order.
    reading: Option<Job<ReadOutcome>>,
}

/// What a worker found in the file.
enum ReadOutcome {
    NothingNew,
    Changed(Box<Update>),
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
        if let Some(ReadOutcome::Changed(update)) = Job::finish(&mut self.reading) {
            if update.made_from == session.stamp {
                let Update { session: updated, disk_change, .. } = *update;
                return Some((updated, disk_change));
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

/// Reads the file, and works any change into a copy of the session. This runs on a worker.
fn read_update(original: &Session) -> ReadOutcome {
    let Some(path) = original.path.as_deref() else { return ReadOutcome::NothingNew };
    let read = files::read(path);
    if !is_news(original, &read) {
        return ReadOutcome::NothingNew;
    }
    let mut session = original.clone();
    let disk_change = follow(&mut session, read);
    ReadOutcome::Changed(Box::new(Update { made_from: original.stamp, session, disk_change }))
}
