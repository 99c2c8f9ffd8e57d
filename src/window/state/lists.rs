//! The lists of deployments on the Import page. Their files are watched, and read again when a file changes.
//!
//! An [`Inventory`] is the parsed content of a list. A [`Poller`] is a thread that watches files by comparing
//! their fingerprints, which change when a file is written.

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
    /// `None` for a list that was pasted.
    pub path: Option<PathBuf>,
    /// The list as it was last read without an error.
    pub inventory: Inventory,
    /// Why the file can't be read any more. Its deployments then don't count.
    pub fault: Option<Shown>,
}

/// What a worker brings back from reading every list's file.
struct Reading {
    results: Vec<(PathBuf, Result<Inventory, ErrorMessage>)>,
    /// Watches those files, and the files that they include.
    poller: Poller,
}

#[derive(Default)]
pub struct Lists {
    all: Vec<List>,
    /// A version number for caches. It changes whenever a
    /// list changes.
    pub stamp: Stamp,
    reading: Option<Job<Reading>>,
    /// Only held, since dropping it stops the watching.
    _poller: Option<Poller>,
    /// Set when the files have to be read again, also from the poller's thread.
    is_outdated: Arc<AtomicBool>,
}

impl Lists {
    pub fn all(&self) -> &[List] {
        &self.all
    }

    /// Adds a list. If its file is listed already, under any spelling of the path, that list is replaced.
    pub fn add(&mut self, path: Option<PathBuf>, inventory: Inventory) {
        let existing = path.as_deref().and_then(|path| self.index_of_file(path));
        let list = List { path, inventory, fault: None };
        match existing {
            Some(index) => self.all[index] = list,
            None => self.all.push(list),
        }
        self.changed();
    }

    fn index_of_file(&self, path: &Path) -> Option<usize> {
        let real = paths::real(path);
        self.all
            .iter()
            .position(|list| list.path.as_deref().is_some_and(|other| paths::real(other) == real))
    }

    pub fn remove(&mut self, index: usize) {
        self.all.remove(index);
        self.changed();
    }

    /// Notes that a list was added or removed. The files are then read again, because reading them is also
    /// what starts a poller for the new set of files.
    fn changed(&mut self) {
        self.stamp = Stamp::fresh();
        self.is_outdated.store(true, Ordering::Relaxed);
    }

    /// Keeps the lists in step with their files. Call it before every frame.
    pub fn reread_changed_files(&mut self, jobs: &Jobs) {
        if self.is_outdated.load(Ordering::Relaxed) {
            self.start_reading(jobs);
        }
        let Some(reading) = Job::finish(&mut self.reading) else { return };
        self._poller = Some(reading.poller);
        for (path, result) in reading.results {
            self.update(&path, result);
        }
    }

    fn update(&mut self, path: &Path, result: Result<Inventory, ErrorMessage>) {
        let Some(list) = self.all.iter_mut().find(|list| list.path.as_deref() == Some(path)) else { return };
        match result {
            Ok(inventory) if list.fault.is_none() && inventory == list.inventory => return,
            Ok(inventory) => {
                list.inventory = inventory;
                list.fault = None;
            }
            Err(why) => list.fault = Some(why.shown()),
        }
        self.stamp = Stamp::fresh();
    }

    fn start_reading(&mut self, jobs: &Jobs) {
        // Dropping these cancels the earlier reading and stops its poller.
        self.reading = None;
        self._poller = None;
        // The flag is a new one, so that a poller which is still stopping can't set it.
        self.is_outdated = Arc::default();

        let paths: Vec<_> = self.all.iter().filter_map(|list| list.path.clone()).collect();
        if paths.is_empty() {
            return;
        }
        let is_outdated = self.is_outdated.clone();
        let wake = jobs.waker();
        let on_change = move || {
            is_outdated.store(true, Ordering::Relaxed);
            wake();
        };
        // The empty label keeps the job out of the status bar.
        self.reading = Some(jobs.start("", move |_| read_and_watch(paths, on_change)));
    }
}

fn read_and_watch(paths: Vec<PathBuf>, on_change: impl Fn() + Send + 'static) -> Reading {
    // Each file's fingerprint is taken before it is read, which leaves no moment in which a change is missed.
    let mut before_reading = Vec::new();
    let mut note_file =
        |file: &Path| before_reading.push((file.to_owned(), fingerprints(&[file.to_owned()])));

    let mut results = Vec::new();
    for path in paths {
        let result = open_inventory(&path, &mut note_file);
        results.push((path, result));
    }

    let has_changed = move || {
        before_reading
            .iter()
            .any(|(file, earlier)| fingerprints(std::slice::from_ref(file)) != *earlier)
    };
    Reading { results, poller: Poller::start(has_changed, on_change) }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use super::*;

    #[test]
    fn only_a_change_has_the_lists_read_again() {
        let folder = tempfile::tempdir().unwrap();
        let paths = vec![folder.path().join("b.json"), folder.path().join("a.json")];
        for path in &paths {
            std::fs::write(path, "[]").unwrap();
        }
        let (sender, changes) = channel();
        let _reading = read_and_watch(paths.clone(), move || sender.send(()).unwrap_or_default());

        // The poller looks once a second.
        assert!(changes.recv_timeout(Duration::from_millis(1500)).is_err());

        std::fs::write(&paths[1], "[ ]").unwrap();
        assert!(changes.recv_timeout(Duration::from_secs(60)).is_ok());
    }
}
