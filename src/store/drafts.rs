//! Recovery drafts. A window locks its own, so a draft whose lock is free was left by a crash.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Folders, own};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// `None` if the document was never saved.
    pub path: Option<PathBuf>,
    pub name: String,
    /// Unix seconds.
    pub written_at: f64,
    /// The two texts are the override alone, since the settings around it may hold credentials.
    pub is_entry_only: bool,
    /// The text that the edits started from, for merging if the file has changed since.
    pub saved: Arc<str>,
    pub edited: String,
    /// The file as it was opened, if it has been saved since.
    #[serde(default)]
    pub opened: Option<String>,
}

pub fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
}

/// The right to one draft file, held until this is dropped or the process ends.
#[derive(Debug)]
pub struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> io::Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(path.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { path, _lock: lock })
    }

    fn fresh(folder: &Path) -> io::Result<Self> {
        own::create_folder(folder)?;
        Self::take(folder.join(format!("{:.0}-{}.json", now() * 1e6, std::process::id())))
    }

    pub fn discard(self) {
        let _ = fs::remove_file(&self.path);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

fn folder(folders: &Folders) -> PathBuf {
    folders.data.join("drafts")
}

/// Drafts that no running window owns, oldest first. Each is claimed, so that no second window offers it.
pub fn orphans(folders: &Folders) -> Vec<(Claim, Draft)> {
    let files = fs::read_dir(folder(folders)).into_iter().flatten().flatten().map(|file| file.path());
    let mut paths: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "json")).collect();
    paths.sort();
    let adopt = |path| {
        let claim = Claim::take(path).ok()?;
        match own::read(&claim.path, VERSION) {
            Some(draft) => Some((claim, draft)),
            None => {
                let _ = fs::remove_file(claim.path.with_extension("lock"));
                None
            }
        }
    };
    paths.into_iter().filter_map(adopt).collect()
}

enum Order {
    Write(Draft),
    Clear,
    Adopt(Claim),
}

/// Writes this window's draft on a thread of its own. Dropping it waits for the last order.
pub struct Keeper {
    orders: Option<Sender<Order>>,
    thread: Option<JoinHandle<()>>,
}

impl Keeper {
    pub fn start(folders: &Folders, on_error: impl Fn(io::Error) + Send + 'static) -> Self {
        let folder = folder(folders);
        let (orders, inbox) = channel();
        let work = move || {
            let mut claim: Option<Claim> = None;
            let mut next = None;
            while let Some(order) = next.take().or_else(|| inbox.recv().ok()) {
                next = inbox.try_recv().ok();
                // On a slow disk, drafts of a large file would otherwise pile up.
                if matches!((&order, &next), (Order::Write(_), Some(Order::Write(_)))) {
                    continue;
                }
                let old = match order {
                    Order::Clear => claim.take(),
                    Order::Adopt(new) => claim.replace(new),
                    Order::Write(draft) => {
                        let held = claim.take().map_or_else(|| Claim::fresh(&folder), Ok);
                        let written =
                            held.and_then(|held| own::write(&claim.insert(held).path, VERSION, &draft));
                        written.unwrap_or_else(&on_error);
                        None
                    }
                };
                if let Some(old) = old {
                    old.discard();
                }
            }
        };
        Self { orders: Some(orders), thread: Some(std::thread::spawn(work)) }
    }

    fn send(&self, order: Order) {
        if let Some(orders) = &self.orders {
            let _ = orders.send(order);
        }
    }

    pub fn write(&self, draft: Draft) {
        self.send(Order::Write(draft));
    }

    pub fn clear(&self) {
        self.send(Order::Clear);
    }

    /// Makes a recovered draft this window's, so that the edits are on disk at every moment.
    pub fn adopt(&self, claim: Claim) {
        self.send(Order::Adopt(claim));
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.orders = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
