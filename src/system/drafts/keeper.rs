//! Keeps one window's recovery draft on disk, from a thread of its own. A draft holds the unsaved edits, so
//! that they survive a crash.
//!
//! The window sends orders through a [`Keeper`]. The thread writes the draft at once, and keeps trying if
//! that fails. A [`DraftLock`] is the lock that makes a draft file this window's.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use super::file::{Draft, DraftLock};
use crate::system::own::Folders;

/// How long the thread waits before it tries a failed write again.
const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Makes the draft, so that this work too is off the window's thread. It returns `None` if there is nothing
/// to keep.
type MakeDraft = Box<dyn FnOnce() -> Option<Draft> + Send>;

/// What the window asks of the thread.
enum Order {
    /// Write this draft, or delete the draft file if there is nothing to keep.
    Keep(MakeDraft),
    /// Use this draft file from here on, and delete the one in use.
    Adopt(DraftLock),
}

/// The window's handle on the thread. Dropping it, even in a panic, waits until the last order is carried
/// out.
pub struct Keeper {
    // Both are `Some` until the keeper is dropped.
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    /// Starts the thread. It calls `listener` with the error when writes start to fail, and with `Ok` when
    /// they stop failing.
    pub fn start(folders: &Folders, listener: impl Fn(io::Result<()>) + Send + 'static) -> Self {
        let (orders, inbox) = channel();
        let writer = DraftWriter { folders: folders.clone(), draft_lock: None, unwritten: None };
        let thread = std::thread::spawn(move || writer.serve(&inbox, listener));
        Self { orders: Some(orders), thread: Some(thread) }
    }

    /// Asks for a draft to be made and written. This is cheap enough for every edit: if several requests pile
    /// up behind a write, only the newest `make_draft` is called.
    pub fn keep(&self, make_draft: impl FnOnce() -> Option<Draft> + Send + 'static) {
        self.send(Order::Keep(Box::new(make_draft)));
    }

    /// Asks for the draft to be deleted.
    pub fn clear(&self) {
        self.keep(|| None);
    }

    /// Makes a recovered draft this window's, so that the edits are on disk at every moment.
    pub fn adopt(&self, draft_lock: DraftLock) {
        self.send(Order::Adopt(draft_lock));
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // Closing the channel tells the thread to finish.
        self.orders = None;
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

/// The state of the thread.
struct DraftWriter {
    folders: Folders,
    /// The window's draft file, if it has one.
    draft_lock: Option<DraftLock>,
    /// The draft that isn't on disk yet. It stays here for as long as writing it fails.
    unwritten: Option<Draft>,
}

impl DraftWriter {
    /// Carries out orders until the channel closes, and then gives an unwritten draft one last try.
    fn serve(mut self, inbox: &Receiver<Order>, listener: impl Fn(io::Result<()>)) {
        let mut is_channel_open = true;
        while is_channel_open {
            let was_failing = self.unwritten.is_some();
            let timeout = if was_failing { RETRY_DELAY } else { Duration::MAX };

            let mut orders = Vec::new();
            match inbox.recv_timeout(timeout) {
                Ok(order) => orders.push(order),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => is_channel_open = false,
            }
            orders.extend(inbox.try_iter());
            self.take_orders(orders);

            let outcome = self.write_draft();
            let is_failing = outcome.is_err();
            if is_failing != was_failing {
                listener(outcome);
            }
        }
    }

    /// Works through orders that have piled up, oldest first. Only the newest draft among them is made.
    fn take_orders(&mut self, orders: Vec<Order>) {
        let mut make_newest_draft = None;
        for order in orders {
            match order {
                Order::Keep(make_draft) => make_newest_draft = Some(make_draft),
                Order::Adopt(draft_lock) => {
                    make_newest_draft = None;
                    self.unwritten = None;
                    self.delete_draft_file();
                    self.draft_lock = Some(draft_lock);
                }
            }
        }

        if let Some(make_draft) = make_newest_draft {
            self.unwritten = make_draft();
            if self.unwritten.is_none() {
                self.delete_draft_file();
            }
        }
    }

    fn delete_draft_file(&mut self) {
        if let Some(draft_lock) = self.draft_lock.take() {
            draft_lock.discard();
        }
    }

    /// Writes the unwritten draft, if there is one. A window that has no draft file gets one first.
    fn write_draft(&mut self) -> io::Result<()> {
        let Some(draft) = &self.unwritten else { return Ok(()) };
        let draft_lock = match &self.draft_lock {
            Some(draft_lock) => draft_lock,
            None => self.draft_lock.insert(DraftLock::new_file(&self.folders)?),
        };
        draft_lock.write(draft)?;
        self.unwritten = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::system::drafts::lock_orphans;

    fn folders_in(root: &tempfile::TempDir) -> Folders {
        Folders { config: root.path().to_owned(), data: root.path().to_owned() }
    }

    fn draft(edited: &str) -> Draft {
        let stored = include_str!("../../../tests/compat/e830a90/draft.json");
        Draft { edited: edited.to_owned().into(), ..serde_json::from_str(stored).unwrap() }
    }

    /// The edited text of each draft on disk. Lock files don't parse, and are skipped.
    fn edits_on_disk(folders: &Folders) -> Vec<String> {
        let mut edits = Vec::new();
        for file in folders.data.join("drafts").read_dir().unwrap() {
            if let Ok(bytes) = fs::read(file.unwrap().path())
                && let Ok(draft) = serde_json::from_slice::<Draft>(&bytes)
            {
                edits.push(draft.edited.to_string());
            }
        }
        edits
    }

    #[test]
    fn a_recovered_draft_is_this_windows_until_it_is_cleared() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(&root);

        let first_window = Keeper::start(&folders, |_| {});
        first_window.keep(|| Some(draft("first")));
        first_window.keep(|| Some(draft("last")));
        drop(first_window);
        assert_eq!(edits_on_disk(&folders), ["last"]);

        let second_window = Keeper::start(&folders, |_| {});
        let (draft_lock, _) = lock_orphans(&folders).unwrap().drafts.pop().unwrap();
        second_window.adopt(draft_lock);
        assert!(lock_orphans(&folders).unwrap().drafts.is_empty());

        second_window.clear();
        drop(second_window);
        assert_eq!(root.path().join("drafts").read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_window_that_dies_leaves_its_last_edit() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(&root);
        let keeper = Keeper::start(&folders, |_| {});

        let window = std::thread::spawn(move || {
            keeper.keep(|| Some(draft("last")));
            panic!("the display is gone");
        });
        assert!(window.join().is_err());
        assert_eq!(edits_on_disk(&folders), ["last"]);
    }

    #[test]
    fn a_draft_that_failed_is_written_later_with_no_further_edit() {
        let root = tempfile::tempdir().unwrap();
        let folders = folders_in(&root);
        // A file stands where the folder for drafts belongs.
        let obstacle = root.path().join("drafts");
        fs::write(&obstacle, "").unwrap();
        let (sender, write_succeeded) = channel();
        let keeper = Keeper::start(&folders, move |outcome| sender.send(outcome.is_ok()).unwrap());

        keeper.keep(|| Some(draft("edit")));
        assert_eq!(write_succeeded.recv(), Ok(false));

        fs::remove_file(obstacle).unwrap();
        assert_eq!(write_succeeded.recv(), Ok(true));
        assert_eq!(edits_on_disk(&folders), ["edit"]);
    }
}
