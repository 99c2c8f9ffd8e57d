//! Keeping one window's draft on disk: at once after an edit, and again after a failure.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::system::drafts::{Claim, Draft};
use crate::system::own::Folders;

const RETRY_DELAY: Duration = Duration::from_secs(2);

/// Makes the draft, off the window's thread. `None` means that there is nothing to keep.
type Maker = Box<dyn FnOnce() -> Option<Draft> + Send>;

enum Order {
    Keep(Maker),
    Adopt(Claim),
}

/// Writes on a thread of its own. Dropping it, also in a panic, waits for the last order.
pub struct Keeper {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    /// `listener` hears when drafts stop being written, and when they are written again.
    pub fn start(folders: &Folders, listener: impl Fn(io::Result<()>) + Send + 'static) -> Self {
        let (orders, inbox) = channel();
        let writer = DraftWriter { folders: folders.clone(), claim: None, owed: None };
        Self {
            orders: Some(orders),
            thread: Some(std::thread::spawn(move || writer.serve(&inbox, listener))),
        }
    }

    /// Cheap enough for every edit: of those that pile up behind a write, only the newest is called.
    pub fn keep(&self, make: impl FnOnce() -> Option<Draft> + Send + 'static) {
        self.send(Order::Keep(Box::new(make)));
    }

    pub fn clear(&self) {
        self.keep(|| None);
    }

    /// Makes a recovered draft this window's, so that the edits are on disk at every moment.
    pub fn adopt(&self, claim: Claim) {
        self.send(Order::Adopt(claim));
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.orders = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct DraftWriter {
    folders: Folders,
    claim: Option<Claim>,
    /// The draft that is not on disk yet.
    owed: Option<Draft>,
}

impl DraftWriter {
    fn serve(mut self, inbox: &Receiver<Order>, listener: impl Fn(io::Result<()>)) {
        let mut is_open = true;
        while is_open {
            let was_failing = self.owed.is_some();
            let first = inbox.recv_timeout(if was_failing { RETRY_DELAY } else { Duration::MAX });
            is_open = !matches!(first, Err(RecvTimeoutError::Disconnected));
            self.obey(first.into_iter().chain(inbox.try_iter()));
            let written = self.write();
            if written.is_err() != was_failing {
                listener(written);
            }
        }
    }

    fn obey(&mut self, orders: impl Iterator<Item = Order>) {
        let mut newest = None;
        for order in orders {
            match order {
                Order::Keep(make) => newest = Some(make),
                Order::Adopt(claim) => {
                    (newest, self.owed) = (None, None);
                    self.change_claim(Some(claim));
                }
            }
        }
        if let Some(make) = newest {
            self.owed = make();
            if self.owed.is_none() {
                self.change_claim(None);
            }
        }
    }

    fn change_claim(&mut self, new: Option<Claim>) {
        if let Some(old) = std::mem::replace(&mut self.claim, new) {
            old.discard();
        }
    }

    fn write(&mut self) -> io::Result<()> {
        if let Some(draft) = &self.owed {
            let claim = self.claim.take().map_or_else(|| Claim::fresh(&self.folders), Ok)?;
            self.claim.insert(claim).write(draft)?;
        }
        self.owed = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::orphans;
    use super::*;

    fn folders(root: &tempfile::TempDir) -> Folders {
        Folders { config: root.path().to_owned(), data: root.path().to_owned() }
    }

    fn draft(edited: &str) -> Option<Draft> {
        let stored = include_str!("../../../tests/compat/e830a90/draft.json");
        Some(Draft { edited: edited.to_owned().into(), ..serde_json::from_str(stored).unwrap() })
    }

    fn on_disk(folders: &Folders) -> Vec<String> {
        let files = folders.data.join("drafts").read_dir().unwrap().map(|file| file.unwrap().path());
        let drafts =
            files.filter_map(|path| serde_json::from_slice::<Draft>(&std::fs::read(path).ok()?).ok());
        drafts.map(|draft| draft.edited.to_string()).collect()
    }

    #[test]
    fn a_recovered_draft_is_this_windows_until_it_is_cleared() {
        let root = tempfile::tempdir().unwrap();
        let first = Keeper::start(&folders(&root), |_| {});
        first.keep(|| draft("first"));
        first.keep(|| draft("last"));
        drop(first);
        assert_eq!(on_disk(&folders(&root)), ["last"]);
        let second = Keeper::start(&folders(&root), |_| {});
        second.adopt(orphans(&folders(&root)).pop().unwrap().0);
        assert!(orphans(&folders(&root)).is_empty());
        second.clear();
        drop(second);
        assert_eq!(root.path().join("drafts").read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_window_that_dies_leaves_its_last_edit() {
        let root = tempfile::tempdir().unwrap();
        let keeper = Keeper::start(&folders(&root), |_| {});
        let window = std::thread::spawn(move || {
            keeper.keep(|| draft("last"));
            panic!("the display is gone");
        });
        assert!(window.join().is_err());
        assert_eq!(on_disk(&folders(&root)), ["last"]);
    }

    #[test]
    fn a_draft_that_failed_is_written_later_with_no_further_edit() {
        let root = tempfile::tempdir().unwrap();
        let obstacle = root.path().join("drafts");
        std::fs::write(&obstacle, "").unwrap();
        let (tell, told) = channel();
        let keeper = Keeper::start(&folders(&root), move |result| tell.send(result.is_ok()).unwrap());
        keeper.keep(|| draft("edit"));
        assert_eq!(told.recv(), Ok(false));
        std::fs::remove_file(obstacle).unwrap();
        assert_eq!(told.recv(), Ok(true));
        assert_eq!(on_disk(&folders(&root)), ["edit"]);
    }
}
