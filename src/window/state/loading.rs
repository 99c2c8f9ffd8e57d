//! Reading files on a worker thread, and handing each result to the code that asked for it.
//!
//! A [`Load`] has two stages. For example, to open a catalog:
//!
//! 1. A worker thread reads and parses the file. It returns a closure, which holds the parsed catalog.
//! 2. The window's thread calls that closure, which makes the catalog the open document.
//!
//! Throughout this file, `App` is a type parameter for the state that the result goes into.

use super::jobs::{Job, Jobs, Worker};
use super::memo::Stamp;
use super::notice::Notice;
use crate::base::error::ErrorMessage;

/// The second stage.
pub type Finish<App> = Box<dyn FnOnce(&mut App) + Send>;

/// What the first stage returns: the second stage, or an error to show.
pub type LoadResult<App> = Result<Finish<App>, Notice>;

/// The worker's side of a load, for reporting progress and noticing that it was cancelled.
pub type LoadWorker<App> = Worker<LoadResult<App>>;

/// The first stage.
type FirstStage<App> = Box<dyn FnOnce(&LoadWorker<App>) -> LoadResult<App> + Send>;

/// One file to read, and what to do with it afterwards.
pub struct Load<App> {
    /// Shown in the status bar meanwhile. Empty if the user isn't waiting for it.
    label: String,
    read: FirstStage<App>,
}

impl<App: 'static> Load<App> {
    /// `read` runs on a worker, and `finish` then gets its value. If `read` fails, the user sees
    /// "Can't `verb` `name`".
    pub fn new<T: Send + 'static>(
        verb: &str,
        name: &str,
        read: impl FnOnce(&LoadWorker<App>) -> Result<T, ErrorMessage> + Send + 'static,
        finish: impl FnOnce(&mut App, T) + Send + 'static,
    ) -> Self {
        let title = format!("Can't {verb} {name}");
        let read: FirstStage<App> = Box::new(move |worker| match read(worker) {
            Ok(value) => Ok(Box::new(move |app| finish(app, value))),
            Err(why) => Err(Notice::new(title, why)),
        });
        Self { label: format!("Reading {name}"), read }
    }

    /// Shows no progress in the status bar.
    pub fn in_background(self) -> Self {
        Self { label: String::new(), ..self }
    }

    /// Adds a step after the load has finished without an error.
    pub fn then(self, next: impl FnOnce(&mut App) + Send + 'static) -> Self {
        let Self { label, read } = self;
        let read: FirstStage<App> = Box::new(move |worker| {
            let finish = read(worker)?;
            Ok(Box::new(move |app| {
                finish(app);
                next(app);
            }))
        });
        Self { label, read }
    }
}

/// Who is waiting for a load. This decides when it is cancelled, and where its error shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    /// The file that the user asked for last.
    Opening,
    /// Other versions of the open file. They are cancelled when another file opens.
    OtherVersions,
    /// Files for the support case. They are cancelled when a new case starts.
    CaseFiles,
    /// Files that the user didn't just ask for, such as those that were open last time. An error is only a
    /// notice.
    Automatic,
    /// Files for the prompt (a dialog that asks for a path) with this id. They are cancelled when it closes.
    Prompt(Stamp),
    Other,
}

/// The loads that are running.
pub struct Loads<App> {
    running: Vec<(Queue, Job<LoadResult<App>>)>,
}

impl<App> Default for Loads<App> {
    fn default() -> Self {
        Self { running: Vec::new() }
    }
}

impl<App: 'static> Loads<App> {
    /// Reads the files one after another on one worker, so that they finish in order.
    pub fn start(&mut self, queue: Queue, mut loads: Vec<Load<App>>, jobs: &Jobs) {
        // A job sends its early results, and returns its last one. So the last load is set apart.
        let Some(last) = loads.pop() else { return };
        let label = loads.first().unwrap_or(&last).label.clone();
        let job = jobs.start(label, move |worker| {
            for load in loads {
                worker.send((load.read)(worker));
            }
            (last.read)(worker)
        });
        self.running.push((queue, job));
    }

    pub fn cancel(&mut self, queue: Queue) {
        self.retain(|other| other != queue);
    }

    /// Cancels the loads of every queue for which `is_wanted` is false.
    pub fn retain(&mut self, is_wanted: impl Fn(Queue) -> bool) {
        self.running.retain(|(queue, _)| is_wanted(*queue));
    }

    pub fn move_all(&mut self, from: Queue, to: Queue) {
        for (queue, _) in &mut self.running {
            if *queue == from {
                *queue = to;
            }
        }
    }

    /// The next result that has arrived in this queue.
    pub fn next(&mut self, queue: Queue) -> Option<LoadResult<App>> {
        let mut in_queue = self.running.iter_mut().filter(|(other, _)| *other == queue);
        let result = in_queue.find_map(|(_, job)| job.poll());
        self.running.retain(|(_, job)| job.is_running());
        result
    }
}
