//! Keeping unsaved edits in a draft, and getting them back after a crash.

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use super::outside;
use super::session::Session;
use crate::base::redact::Shown;
use crate::catalog::document::{Document, History};
use crate::system::drafts::keeper::Keeper;
use crate::system::drafts::withheld::{self, Restored, Stored, Versions};
use crate::system::drafts::{Claim, Draft};
use crate::system::{Folders, files};
use crate::upstream::eigent::Rules;
use crate::window::state::jobs::Jobs;
use crate::window::state::memo::Stamp;

/// A smaller text goes to the draft at every edit, since a lost display ends the process without a word.
const PACED_BYTES: usize = 1 << 20;
/// For a larger one, from the first edit that the draft lacks, so that steady typing cannot put it off.
const DELAY: Duration = Duration::from_millis(700);

pub struct DraftKeeper {
    /// `None` where there is no folder for drafts.
    keeper: Option<Keeper>,
    outcomes: Receiver<std::io::Result<()>>,
    /// Why drafts are not being written. The keeper goes on trying.
    pub trouble: Option<String>,
    /// The version that the draft holds.
    written: Option<Stamp>,
    due: Option<Instant>,
}

impl DraftKeeper {
    /// `claim` is the draft that the document was recovered from, which stays until a newer one replaces it.
    pub fn start(folders: Option<&Folders>, claim: Option<Claim>, jobs: &Jobs) -> Self {
        let ((sender, outcomes), waker) = (channel(), jobs.waker());
        let listener = move |outcome| {
            if sender.send(outcome).is_ok() {
                waker();
            }
        };
        let keeper = folders.map(|folders| Keeper::start(folders, listener));
        let written = keeper.as_ref().zip(claim).map(|(keeper, claim)| {
            keeper.adopt(claim);
            Stamp::default()
        });
        Self { keeper, outcomes, trouble: None, written, due: None }
    }

    pub fn clear(&mut self) {
        (self.due, self.trouble) = (None, None);
        if let (Some(keeper), Some(_)) = (&self.keeper, self.written.take()) {
            keeper.clear();
        }
    }

    /// Writes the draft if it is due. Returns how soon to call again.
    pub fn keep(&mut self, session: &Session, now: Instant) -> Option<Duration> {
        if let Some(outcome) = self.outcomes.try_iter().last() {
            self.trouble = outcome.err().map(|error| error.to_string());
        }
        if !session.is_unsaved() {
            self.clear();
        } else if self.written != Some(session.stamp) && session.document.text().len() > PACED_BYTES {
            let due = *self.due.get_or_insert(now + DELAY);
            if now < due {
                return Some(due - now);
            }
        }
        self.flush(session);
        None
    }

    /// Hands over what the draft lacks, due or not.
    pub fn flush(&mut self, session: &Session) {
        let is_behind = session.is_unsaved() && self.written != Some(session.stamp);
        let Some(keeper) = self.keeper.as_ref().filter(|_| is_behind) else { return };
        let (path, name) =
            (session.path.clone().filter(|path| path.to_str().is_some()), session.name.to_string());
        let (opened, saved, edited) =
            (session.opened.clone(), session.saved.clone(), session.document.shared_text().clone());
        keeper.keep(move || {
            let Stored { opened, saved, edited, is_entry_only } = withheld::store(Versions {
                opened: opened.document.shared_text(),
                saved: &saved,
                edited: &edited,
            });
            Some(Draft {
                path,
                name,
                written_at: crate::base::text::now(),
                is_entry_only,
                saved,
                edited,
                opened,
            })
        });
        (self.written, self.due) = (Some(session.stamp), None);
    }
}

pub struct Recovered {
    pub session: Session,
    /// Credentials that had been typed and not saved, which no draft holds.
    pub lost_values: usize,
}

/// The session as it was, brought up to date with the file as it is now.
pub fn recover(draft: Draft, rules: &Rules) -> Recovered {
    let Draft { path, name, saved, edited, opened, is_entry_only, .. } = draft;
    let on_disk = path.as_deref().map(files::read);
    let stored = Stored { opened, saved, edited, is_entry_only };
    let Restored { versions, belongs_to_file, lost_values } =
        withheld::restore(stored, on_disk.iter().flatten().next().map(|file| &*file.text));
    let path = path.filter(|_| belongs_to_file);
    let mut session = Session::new(Shown::id(name), path, Document::new(versions.opened), rules);
    session.saved = versions.saved.clone().into();
    session.set_text(&versions.saved, "");
    session.history = History::default();
    session.set_text(&versions.edited, "Recover the edits");
    if let Some(read) = on_disk.filter(|read| belongs_to_file && outside::is_news(&session, read)) {
        outside::follow(&mut session, read);
    }
    Recovered { session, lost_values }
}
