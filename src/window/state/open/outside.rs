//! Changes that others make to the open file.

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

/// What following the file did to the text in the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Followed {
    Reloaded,
    Merged,
    /// The text is as it was, but the file is in another state.
    Noted,
}

impl Followed {
    pub fn notice(self) -> Option<&'static str> {
        match self {
            Self::Reloaded => Some("Reloaded, because the file changed on disk"),
            Self::Merged => Some("Merged a change on disk with your edits"),
            Self::Noted => None,
        }
    }
}

/// Whether a read of the file tells the session anything.
pub fn is_news(session: &Session, read: &Result<Text, ReadError>) -> bool {
    match (read, &session.disk) {
        (Ok(now), Disk::Same) => now.text != *session.saved || now.encoding != session.document.encoding,
        (Ok(now), Disk::Conflict(known)) => **known != *now || !session.is_edited(),
        (Err(ReadError::Missing), disk) => *disk != Disk::Missing,
        (Err(error), Disk::Unreadable(why)) => *why != sentence(error),
        _ => true,
    }
}

/// Brings the session up to date with what the file says now.
pub fn follow(session: &mut Session, read: Result<Text, ReadError>) -> Followed {
    session.disk = match read {
        Err(ReadError::Missing) => Disk::Missing,
        Err(error) => Disk::Unreadable(sentence(error)),
        Ok(theirs) if theirs.text == *session.saved => {
            session.document.encoding = theirs.encoding;
            Disk::Same
        }
        Ok(theirs) if !session.is_edited() => {
            adopt(session, &theirs, &theirs.text);
            return Followed::Reloaded;
        }
        Ok(theirs) => match merge(session, &theirs) {
            merge if !merge.conflicts.is_empty() => Disk::Conflict(Arc::new(theirs)),
            merge if adopt(session, &theirs, &merge.text(&[])) => return Followed::Merged,
            _ => Disk::Same,
        },
    };
    session.derive();
    Followed::Noted
}

fn merge(session: &Session, theirs: &Text) -> Merge {
    Merge::new(&Document::sharing(&session.saved), &session.document, &Document::new(&*theirs.text))
}

/// Makes `theirs` the saved text and `text` the open one. Returns whether that changed.
fn adopt(session: &mut Session, theirs: &Text, text: &str) -> bool {
    (session.saved, session.disk) = (theirs.text.clone().into(), Disk::Same);
    session.document.encoding = theirs.encoding;
    if text != theirs.text {
        session.note_on_disk(Document::sharing(&session.saved), None);
    }
    let changed = session.set_text(text, "Take a change from disk");
    if changed {
        session.history.mark_foreign();
    } else {
        session.derive();
    }
    changed
}

/// Watches the file, and works out off the window's thread what a change means.
pub struct Follower {
    _watcher: Watcher,
    is_due: Arc<AtomicBool>,
    /// One read at a time keeps them in order.
    reading: Option<Job<Reread>>,
}

struct Reread {
    of: Stamp,
    news: Option<(Session, Followed)>,
}

impl Follower {
    pub fn start(path: PathBuf, jobs: &Jobs) -> Self {
        let (is_due, waker) = (Arc::<AtomicBool>::default(), jobs.waker());
        let flag = is_due.clone();
        let on_change = move || {
            flag.store(true, Ordering::Relaxed);
            waker();
        };
        Self { _watcher: Watcher::start(path, on_change), is_due, reading: None }
    }

    /// The session as a change on disk makes it, once there is one.
    pub fn poll(&mut self, session: &Arc<Session>, jobs: &Jobs) -> Option<(Session, Followed)> {
        match Job::finish(&mut self.reading) {
            Some(Reread { of, news }) if of == session.stamp && news.is_some() => return news,
            // An edit or a save has come between, so what was read may mean something else now.
            Some(Reread { news: Some(_), .. }) => self.is_due.store(true, Ordering::Relaxed),
            _ => {}
        }
        if self.reading.is_none() && self.is_due.swap(false, Ordering::Relaxed) {
            let session = session.clone();
            self.reading = Some(jobs.start("", move |_| {
                let read = session.path.as_deref().map(files::read).filter(|read| is_news(&session, read));
                let news = read.map(|read| {
                    let mut next = Session::clone(&session);
                    let followed = follow(&mut next, read);
                    (next, followed)
                });
                Reread { of: session.stamp, news }
            }));
        }
        None
    }
}

/// A conflict being settled: with the file on disk, or between the two sides of git's markers.
pub struct Resolution {
    pub merge: Merge,
    /// One for each conflict. None is made for the user, but to keep what may be one side's addition.
    pub choices: Vec<Option<Side>>,
    /// Mine against theirs, for the first conflicts. Any further ones are settled all together.
    pub differences: Vec<Vec<DiffLine>>,
    /// `None` for git's markers.
    pub on_disk: Option<Arc<Text>>,
    pub is_disk_broken: bool,
}

impl Resolution {
    /// `None` if the session has no conflict of either kind.
    pub fn of(session: &Session) -> Option<Self> {
        let (merge, on_disk) = match &session.disk {
            Disk::Conflict(theirs) => (merge(session, theirs), Some(theirs.clone())),
            _ => (Merge::of_markers(session.document.text())?, None),
        };
        let compare = |conflict: &Conflict| {
            let shown = |side| conflict.source(side).unwrap_or_default();
            diff(&shown(Side::Mine), &shown(Side::Theirs))
        };
        Some(Self {
            is_disk_broken: on_disk.as_ref().is_some_and(|theirs| Node::parse(&theirs.text).is_err()),
            differences: merge.conflicts.iter().take(30).map(compare).collect(),
            choices: merge
                .conflicts
                .iter()
                .map(|it| it.keeping_side().filter(|_| !it.has_base))
                .collect(),
            merge,
            on_disk,
        })
    }

    pub fn outcome(&self) -> String {
        self.merge.outcome(&Vec::from_iter(self.choices.iter().flatten().copied()))
    }

    /// Does nothing until every conflict has a side.
    pub fn apply(&self, session: &mut Session) {
        let Some(choices) = self.choices.iter().copied().collect::<Option<Vec<_>>>() else { return };
        let text = self.merge.text(&choices);
        match &self.on_disk {
            Some(theirs) => adopt(session, theirs, &text),
            None => session.set_text(&text, "Resolve git's conflict"),
        };
    }
}
