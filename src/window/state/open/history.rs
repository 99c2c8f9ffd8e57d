//! Reads the open file's history from git on a worker thread. It is read again whenever the file is saved or
//! `session.deployed` changes.
//!
//! `session.deployed` is what surrounds the file, such as the team's settings and Eigent's databases of
//! tasks. Its `setup` holds those, and its `stamp` is a version number that changes with them.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::session::Session;
use crate::base::text::sentence;
use crate::system::files::Text;
use crate::system::setup::Setup;
use crate::tools::history::CatalogHistory;
use crate::window::state::Stamp;
use crate::window::state::jobs::{Job, Jobs, Worker};

const CANCELLED: &str = "Reading it was cancelled.";

/// The history, or a sentence that says why there is none.
type HistoryResult = Result<CatalogHistory, String>;

#[derive(Default)]
pub struct HistoryFollower {
    /// The last result. It stays while the next is being read.
    pub result: Option<HistoryResult>,
    /// `session.deployed.stamp` and the file's saved text, as they were when the last reading started.
    started_for: Option<(Stamp, Arc<String>)>,
    reading: Option<Job<HistoryResult>>,
}

impl HistoryFollower {
    /// Call this before every frame in which the history is showing.
    pub fn poll(&mut self, session: &Session, jobs: &Jobs) {
        // While `deployed` is pending, it hasn't been read yet.
        if !self.is_current(session) && !session.deployed.is_pending {
            self.start_reading(session, jobs);
        }
        if let Some(result) = Job::finish(&mut self.reading) {
            self.result = Some(result);
        }
    }

    fn is_current(&self, session: &Session) -> bool {
        match &self.started_for {
            Some((stamp, saved)) => *stamp == session.deployed.stamp && Arc::ptr_eq(saved, &session.saved),
            None => false,
        }
    }

    fn start_reading(&mut self, session: &Session, jobs: &Jobs) {
        self.started_for = Some((session.deployed.stamp, session.saved.clone()));

        let path = if session.document.is_catalog() { session.path.clone() } else { None };
        let on_disk = Text { text: String::clone(&session.saved), encoding: session.document.encoding };
        let setup = session.deployed.setup.clone();
        let no_status_label = "";
        self.reading = Some(jobs.start(no_status_label, move |worker| match path {
            Some(path) => read_history(&path, on_disk, &setup, worker),
            None => Err("Only a catalog that is saved in a git repository has a history.".to_owned()),
        }));
    }

    /// How much has been read, in percent. `None` unless it is being read.
    pub fn progress(&self) -> Option<u8> {
        self.reading.as_ref().map(Job::percent)
    }

    pub fn cancel(&mut self) {
        self.reading = None;
        self.result = Some(Err(CANCELLED.to_owned()));
    }

    pub fn history(&self) -> Option<&CatalogHistory> {
        self.result.as_ref()?.as_ref().ok()
    }
}

fn read_history(path: &Path, on_disk: Text, setup: &Setup, worker: &Worker<HistoryResult>) -> HistoryResult {
    let mut report_progress = |done| {
        worker.progress(done);
        if worker.cancelled().load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    match CatalogHistory::read(path, on_disk, setup, &mut report_progress) {
        Ok(Some(history)) => Ok(history),
        Ok(None) => Err(CANCELLED.to_owned()),
        Err(error) => Err(sentence(error)),
    }
}
