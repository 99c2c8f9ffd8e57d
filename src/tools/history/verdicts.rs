//! Judging many tasks under many versions. Each prediction costs a hash, so few are made.

use foldhash::HashMap;

use super::Milestone;
use super::versions::Snapshot;
use crate::upstream::eigent::resume::{Task, Verdict};
use crate::upstream::eigent::{Catalog, Rules, Source};

pub struct Verdicts {
    /// For a task whose machine's release isn't known.
    strictest: Rules,
    /// The top-level revision that is part of each digest, once a version has shown it. No other can give that digest.
    revisions: HashMap<String, String>,
}

/// `None` for a task that started without an entry, whose digest has no top-level revision in it.
fn catalog_digest(run: &Task) -> Option<&str> {
    run.attempt()
        .filter(|attempt| attempt.source == Source::Catalog)
        .map(|attempt| &*attempt.digest)
}

impl Verdicts {
    pub fn new(strictest: &Rules) -> Self {
        Self { strictest: strictest.clone(), revisions: HashMap::default() }
    }

    /// The top-level revision that a task started under, if a version has shown it.
    pub fn revision_of(&self, run: &Task) -> Option<&str> {
        self.revisions.get(catalog_digest(run)?).map(String::as_str)
    }

    pub fn rules_out(&self, run: &Task, revision: &str) -> bool {
        self.revision_of(run).is_some_and(|own| own != revision)
    }

    fn predict(&self, run: &Task, catalog: &Catalog) -> Option<Verdict> {
        match run.release {
            _ if self.rules_out(run, &catalog.revision) => Some(Verdict::Blocked),
            Some(own) => run.predict(Some(catalog), &Rules::of(own)),
            None => run.predict(Some(catalog), &self.strictest),
        }
    }

    pub fn blocks(&self, run: &Task, catalog: &Catalog) -> bool {
        self.predict(run, catalog) == Some(Verdict::Blocked)
    }

    /// Conflict markers bring in what their other side says, so the commit that resolves them is not to blame for it.
    pub fn under(&mut self, run: &Task, snapshot: &Snapshot) -> Option<Verdict> {
        let verdict = self.predict(run, snapshot.catalog());
        if let Some(digest) = catalog_digest(run)
            && verdict == Some(Verdict::Resumes)
        {
            self.revisions.insert(digest.to_owned(), snapshot.catalog().revision.clone());
        }
        match &snapshot.theirs {
            Some(theirs) if self.blocks(run, theirs) => Some(Verdict::Blocked),
            _ => verdict,
        }
    }

    /// One verdict for each milestone.
    pub fn trace(&mut self, run: &Task, milestones: &[Milestone]) -> Vec<Option<Verdict>> {
        let is_older = |milestone: &Milestone| {
            milestone
                .commit
                .as_ref()
                .is_some_and(|commit| Some(commit.time) <= run.updated_at)
        };
        // A task mostly started shortly before it was last touched.
        let split = milestones.iter().rposition(is_older).map_or(0, |at| at + 1);
        let likeliest_first = (0..split).rev().chain((split..milestones.len()).rev());

        let (scope, mut verdicts) = (run.scope(), vec![None; milestones.len()]);
        let mut last = None;
        for at in likeliest_first {
            let snapshot = &milestones[at].snapshot;
            let entry = scope.as_ref().and_then(|scope| snapshot.catalog().get(scope));
            let depends_on = (entry, catalog_digest(run).map(|_| &snapshot.catalog().revision));
            verdicts[at] = match last {
                _ if snapshot.theirs.is_some() => self.under(run, snapshot),
                Some((known, verdict)) if known == depends_on => verdict,
                _ => last.insert((depends_on, self.under(run, snapshot))).1,
            };
        }
        verdicts
    }
}
