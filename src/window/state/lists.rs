//! The inventories on the Import page, read again whenever one of their files changes.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::jobs::{Job, Jobs};
use super::memo::Stamp;
use crate::base::error::ErrorMessage;
use crate::base::redact::{Show, Shown};
use crate::system::paths;
use crate::system::project::open_inventory;
use crate::system::watch::{Poller, fingerprints};
use crate::upstream::inventory::Inventory;

pub struct List {
    /// A paste has none.
    pub path: Option<PathBuf>,
    /// As it was last read.
    pub inventory: Inventory,
    /// Why the file can't be read any more. Its deployments then don't count.
    pub fault: Option<Shown>,
}

type Reading = Vec<(PathBuf, Result<Inventory, ErrorMessage>)>;

#[derive(Default)]
pub struct Lists {
    all: Vec<List>,
    pub stamp: Stamp,
    reading: Option<Job<(Reading, Poller)>>,
    _poller: Option<Poller>,
    is_outdated: Arc<AtomicBool>,
}

impl Lists {
    pub fn all(&self) -> &[List] {
        &self.all
    }

    /// A file that was read before is replaced, however its path is spelt.
    pub fn add(&mut self, path: Option<PathBuf>, inventory: Inventory) {
        let real = path.as_deref().map(paths::real);
        let list = List { path, inventory, fault: None };
        match self
            .all
            .iter_mut()
            .find(|known| real.is_some() && known.path.as_deref().map(paths::real) == real)
        {
            Some(known) => *known = list,
            None => self.all.push(list),
        }
        self.changed();
    }

    pub fn remove(&mut self, index: usize) {
        self.all.remove(index);
        self.changed();
    }

    fn changed(&mut self) {
        self.stamp = Stamp::default();
        self.is_outdated.store(true, Ordering::Relaxed);
    }

    pub fn follow(&mut self, jobs: &Jobs) {
        if self.is_outdated.load(Ordering::Relaxed) {
            self.start_reading(jobs);
        }
        let Some((reading, poller)) = Job::finish(&mut self.reading) else { return };
        self._poller = Some(poller);
        for (path, read) in reading {
            let Some(list) = self.all.iter_mut().find(|list| list.path.as_ref() == Some(&path)) else {
                continue;
            };
            match read {
                Ok(inventory) if list.fault.is_none() && inventory == list.inventory => continue,
                Ok(inventory) => (list.inventory, list.fault) = (inventory, None),
                Err(why) => list.fault = Some(why.shown()),
            }
            self.stamp = Stamp::default();
        }
    }

    fn start_reading(&mut self, jobs: &Jobs) {
        (self.reading, self._poller, self.is_outdated) = Default::default();
        let paths: Vec<_> = self.all.iter().filter_map(|list| list.path.clone()).collect();
        if paths.is_empty() {
            return;
        }
        let (is_outdated, waker) = (self.is_outdated.clone(), jobs.waker());
        self.reading = Some(jobs.start("", move |_| {
            // Each file is looked at before it is read, which leaves no moment in which a change would be missed.
            let mut seen = Vec::new();
            let mut note = |file: &Path| seen.push(([file.to_owned()], fingerprints(&[file.to_owned()])));
            let reading = paths
                .into_iter()
                .map(|path| (path.clone(), open_inventory(&path, &mut note)))
                .collect();
            let has_changed = move || seen.iter().any(|(file, earlier)| fingerprints(file) != *earlier);
            let on_change = move || {
                is_outdated.store(true, Ordering::Relaxed);
                waker();
            };
            (reading, Poller::start(has_changed, on_change))
        }));
    }
}
