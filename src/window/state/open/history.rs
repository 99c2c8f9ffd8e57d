//! The open file's history, read by a job and again whenever the file or what is deployed changes.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::session::Session;
use crate::base::text::sentence;
use crate::system::files::Text;
use crate::tools::history::History;
use crate::window::state::Stamp;
use crate::window::state::jobs::{Job, Jobs};

#[derive(Default)]
pub struct HistoryFollower {
    /// The last that was read, or why there is none. It stays while the next is being read.
    pub read: Option<Result<History, String>>,
    of: Option<(Stamp, Arc<String>)>,
    reading: Option<Job<Result<History, String>>>,
}

impl HistoryFollower {
    pub fn poll(&mut self, session: &Session, jobs: &Jobs) {
        let is_current = |(found, saved): &(Stamp, Arc<String>)| {
            *found == session.found.stamp && Arc::ptr_eq(saved, &session.saved)
        };
        if !self.of.as_ref().is_some_and(is_current) && !session.found.is_pending {
            self.of = Some((session.found.stamp, session.saved.clone()));
            let (path, setup) = (session.path.clone(), session.found.setup.clone());
            let on_disk = Text { text: String::clone(&session.saved), encoding: session.document.encoding };
            let is_catalog = session.document.is_catalog();
            self.reading = Some(jobs.start("", move |worker| {
                let path = path
                    .filter(|_| is_catalog)
                    .ok_or("Only a catalog that is saved in a git repository has a history.")?;
                let mut progress = |done| {
                    worker.progress(done);
                    if worker.cancelled().load(Ordering::Relaxed) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                History::read(&path, on_disk, &setup, &mut progress)
                    .map_err(sentence)?
                    .ok_or_else(String::new)
            }));
        }
        self.read = Job::finish(&mut self.reading).or(self.read.take());
    }

    /// In percent, while it is being read.
    pub fn progress(&self) -> Option<u8> {
        self.reading.as_ref().map(Job::percent)
    }

    pub fn cancel(&mut self) {
        (self.reading, self.read) = (None, Some(Err("Reading it was cancelled.".into())));
    }

    pub fn history(&self) -> Option<&History> {
        self.read.as_ref()?.as_ref().ok()
    }
}
