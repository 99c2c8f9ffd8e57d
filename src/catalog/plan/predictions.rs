//! The last verdict on each task, kept from one plan to the next. Each costs a hash, and a keystroke changes one entry.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::upstream::eigent::resume::{Attempt, Task, Verdict};
use crate::upstream::eigent::{Catalog, Entry, Release, Rules};

/// A verdict, with all of the catalog that it depends on.
#[derive(Debug)]
struct Prediction {
    release: Release,
    revision: String,
    entry: Option<Arc<Entry>>,
    verdict: Option<Verdict>,
}

#[derive(Debug, Default)]
pub(super) struct Predictions(Mutex<HashMap<Attempt, Vec<Prediction>>>);

impl Predictions {
    /// The same as [`Task::predict`].
    pub fn of(&self, run: &Task, catalog: Option<&Catalog>, rules: &Rules) -> Option<Verdict> {
        let (Some(attempt), Some(accepted)) = (run.attempt(), catalog) else {
            return run.predict(catalog, rules);
        };
        let (release, entry) = (rules.release(), accepted.get(&attempt.scope()));
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let holds = |last: &&Prediction| {
            last.release == release && last.revision == accepted.revision && last.entry.as_ref() == entry
        };
        if let Some(last) = known.get(attempt).into_iter().flatten().find(holds) {
            return last.verdict;
        }
        let verdict = run.predict(catalog, rules);
        let by_release = known.entry(attempt.clone()).or_default();
        by_release.retain(|last| last.release != release);
        by_release.push(Prediction {
            release,
            revision: accepted.revision.clone(),
            entry: entry.cloned(),
            verdict,
        });
        verdict
    }
}
