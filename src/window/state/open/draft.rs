//! Decides when to write the unsaved edits to a *draft* on disk, from which they can be recovered after a
//! crash. A [`Keeper`] does the writing, on a thread of its own.
//!
//! A draft holds three texts: the file as it was opened, as it was last saved, and as it is edited.
//! Credentials are withheld from it.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::session::Session;
use crate::base::text;
use crate::system::Folders;
use crate::system::drafts::keeper::Keeper;
use crate::system::drafts::withheld::{self, DraftTexts, StoredTexts};
use crate::system::drafts::{Draft, DraftLock};
use crate::window::state::jobs::Jobs;
use crate::window::state::memo::Stamp;

/// A text up to this size is written at every edit, since losing the display ends the process without
/// warning.
const SMALL_TEXT_BYTES: usize = 1024 * 1024;
/// A larger text is written this long after the first edit that the draft lacks. More typing doesn't put it
/// off.
const LARGE_TEXT_DELAY: Duration = Duration::from_millis(700);

pub struct DraftScheduler {
    /// `None` if there is no folder for drafts.
    keeper: Option<Keeper>,
    /// The result of each write.
    outcomes: Receiver<std::io::Result<()>>,
    /// Why the last write failed. The keeper goes on trying.
    pub trouble: Option<String>,
    /// The version of the session that the draft holds. `None` if there is no draft.
    written: Option<Stamp>,
    /// When a large text has to be written.
    due: Option<Instant>,
}

impl DraftScheduler {
    /// `draft_lock` is the draft that the document was recovered from, if any. That draft stays on disk until
    /// a newer one replaces it.
    pub fn start(folders: Option<&Folders>, draft_lock: Option<DraftLock>, jobs: &Jobs) -> Self {
        let (sender, outcomes) = channel();
        let wake = jobs.waker();
        let report_outcome = move |outcome| {
            if sender.send(outcome).is_ok() {
                wake();
            }
        };
        let keeper = folders.map(|folders| Keeper::start(folders, report_outcome));

        let mut written = None;
        if let (Some(keeper), Some(draft_lock)) = (&keeper, draft_lock) {
            keeper.adopt(draft_lock);
            // There is a draft now. A fresh stamp matches no session, so the draft counts as outdated.
            written = Some(Stamp::fresh());
        }
        Self { keeper, outcomes, trouble: None, written, due: None }
    }

    /// Deletes the draft.
    pub fn clear(&mut self) {
        let has_draft = self.written.is_some();
        if has_draft && let Some(keeper) = &self.keeper {
            keeper.clear();
        }
        self.written = None;
        self.due = None;
        self.trouble = None;
    }

    /// Writes the draft if it is due. If it is due later, returns how long until then.
    pub fn keep(&mut self, session: &Session, now: Instant) -> Option<Duration> {
        if let Some(outcome) = self.outcomes.try_iter().last() {
            self.trouble = outcome.err().map(|error| error.to_string());
        }
        if !session.is_unsaved() {
            self.clear();
            return None;
        }
        if self.is_behind(session) && session.document.text().len() > SMALL_TEXT_BYTES {
            let due = *self.due.get_or_insert(now + LARGE_TEXT_DELAY);
            if now < due {
                return Some(due - now);
            }
        }
        self.flush(session);
        None
    }

    /// Whether the session has unsaved edits that the draft lacks.
    fn is_behind(&self, session: &Session) -> bool {
        session.is_unsaved() && self.written != Some(session.stamp)
    }

    /// Writes the draft now, if it lacks any edit.
    pub fn flush(&mut self, session: &Session) {
        let Some(keeper) = &self.keeper else { return };
        if !self.is_behind(session) {
            return;
        }

        // The draft is JSON, which can't hold a path that isn't Unicode.
        let path = session.path.clone().filter(|path| path.to_str().is_some());
        let name = session.name.to_string();
        let opened = session.opened.clone();
        let saved = session.saved.clone();
        let edited = session.document.shared_text().clone();

        // Taking the credentials out is slow for a large text, so that happens on the keeper's thread too.
        keeper.keep(move || {
            let texts = DraftTexts { opened: opened.document.shared_text(), saved: &saved, edited: &edited };
            let StoredTexts { opened, saved, edited, is_entry_only } = withheld::store(texts);
            Some(Draft { path, name, written_at: text::now(), is_entry_only, saved, edited, opened })
        });
        self.written = Some(session.stamp);
        self.due = None;
    }
}
