//! A cache of whether each interrupted task resumes.
//!
//! Each prediction hashes the task's entry, which is slow. The window judges every task again at each
//! keystroke, and a keystroke changes only one entry, so nearly all predictions can be reused.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::upstream::eigent::resume::{Attempt, ResumeVerdict, Task};
use crate::upstream::eigent::{Catalog, Entry, Release, Rules};

/// A verdict, with everything besides the task that it depends on. `release` is the release of Eigent.
#[derive(Debug)]
struct Prediction {
    release: Release,
    /// The catalog's top-level revision.
    revision: String,
    /// The catalog's entry for the task's model.
    entry: Option<Arc<Entry>>,
    /// Whether the task resumes. `None` if too little is stored about the task to tell.
    verdict: Option<ResumeVerdict>,
}

impl Prediction {
    fn holds_for(&self, release: Release, revision: &str, entry: Option<&Arc<Entry>>) -> bool {
        self.release == release && self.revision == revision && self.entry.as_ref() == entry
    }
}

/// The latest prediction under each release, for each [`Attempt`], which is what a task stored about its
/// model.
#[derive(Debug, Default)]
pub(super) struct Predictions {
    by_attempt: Mutex<HashMap<Attempt, Vec<Prediction>>>,
}

impl Predictions {
    /// Gives the same answer as [`Task::predict`]. `catalog` is `None` if Eigent rejects the file.
    pub fn predict(&self, task: &Task, catalog: Option<&Catalog>, rules: &Rules) -> Option<ResumeVerdict> {
        // The cache needs an attempt for its key, and a catalog to tell whether a prediction still holds.
        let (Some(attempt), Some(catalog)) = (task.attempt(), catalog) else {
            return task.predict(catalog, rules);
        };
        let release = rules.release();
        let entry = catalog.get(&attempt.scope());

        let mut by_attempt = self.by_attempt.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(predictions) = by_attempt.get(attempt) {
            for prediction in predictions {
                if prediction.holds_for(release, &catalog.revision, entry) {
                    return prediction.verdict;
                }
            }
        }

        let verdict = task.predict(Some(catalog), rules);
        let revision = catalog.revision.clone();
        let predictions = by_attempt.entry(attempt.clone()).or_default();
        predictions.retain(|prediction| prediction.release != release);
        predictions.push(Prediction { release, revision, entry: entry.cloned(), verdict });
        verdict
    }
}
