//! The sentences of a history.

use std::sync::Arc;

use super::restore::Earlier;
use super::{History, Milestone};
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{age, count, now, some_of};
use crate::catalog::plan::Safety;
use crate::upstream::eigent::Entry;

impl History {
    pub fn headline(&self) -> (Tone, String) {
        let blockers: Vec<_> = self
            .milestones
            .iter()
            .rev()
            .filter(|it| !it.blocks.is_empty())
            .map(Milestone::name)
            .collect();
        let commits =
            count(self.milestones.iter().filter(|it| it.commit.is_some()).count(), "commit", "commits");
        match self.blocked() {
            0 if !self.has_journals() => (
                Tone::Neutral,
                format!("{commits}. Read a journal to see which commit keeps a task from resuming."),
            ),
            0 if self.unexplained.is_empty() && self.unread().is_empty() => {
                (Tone::Good, format!("{commits}, and every interrupted task will resume."))
            }
            0 => (Tone::Warn, format!("{commits}, and none of them is known to keep a task from resuming.")),
            runs => (
                Tone::Bad,
                format!(
                    "{} resume, because of {}.",
                    count(runs, "task won't", "tasks won't"),
                    some_of(blockers, 3)
                ),
            ),
        }
    }

    /// What is missing from it.
    pub fn notes(&self) -> Vec<Shown> {
        let shallow = "This clone is shallow, so older commits are missing. Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";
        let unexplained = Some(&self.unexplained).filter(|runs| !runs.is_empty()).map(|runs| {
            let ids = some_of(runs.iter().map(|run| &run.id), 5);
            format!(
                "{} in no version here: {ids}.",
                count(
                    runs.len(),
                    "task that won't resume has its digest",
                    "tasks that won't resume have their digests"
                )
            )
        });
        let is_rejected = self
            .milestones
            .last()
            .is_some_and(|it| it.snapshot.version.checked.report.is_rejected());
        let own = [
            is_rejected.then(|| "Eigent rejects the file as it is, so every model fails.".to_owned()),
            self.milestones
                .iter()
                .all(|it| it.commit.is_none())
                .then(|| "Git has no commit of this file.".to_owned()),
            self.is_cut_short.then(|| shallow.to_owned()),
            unexplained,
        ];
        own.into_iter().flatten().map(Shown::id).chain(self.unread()).collect()
    }

    /// The journals whose tasks are missing here.
    fn unread(&self) -> Vec<Shown> {
        let journals = self.setup.journals();
        let ignored = journals.all().iter().filter(|journal| journal.is_ignored());
        let ignored = ignored.map(|journal| {
            Shown::from("Ignored, because it's over 30 days old: ") + &Shown::path(&journal.path) + "."
        });
        self.setup
            .gaps()
            .into_iter()
            .chain(self.own_gap.clone())
            .chain(journals.unreadable().iter().cloned())
            .chain(ignored)
            .collect()
    }
}

impl Milestone {
    pub fn name(&self) -> &str {
        self.commit.as_ref().map_or("an uncommitted edit", |commit| commit.short_id())
    }

    pub fn when(&self) -> String {
        self.commit
            .as_ref()
            .map_or("on disk".to_owned(), |commit| age(now() - commit.time))
    }

    pub fn title(&self) -> Shown {
        self.commit
            .as_ref()
            .map_or("Not committed".into(), |it| Shown::new(format!("{} ({})", it.subject, it.author)))
    }

    pub fn safety(&self) -> Option<Safety> {
        self.plan.as_ref().map(|(_, judgement)| judgement.safety)
    }

    /// "changed azure/east, added 3 entries".
    pub fn changes(&self) -> String {
        let Some((plan, _)) = &self.plan else { return "its parent is missing".to_owned() };
        if plan.is_rejected {
            return "Eigent rejects it".to_owned();
        }
        let mut own: Vec<_> = plan
            .entries
            .iter()
            .filter(|entry| entry.change.is_own())
            .map(|entry| &entry.change)
            .collect();
        own.sort_by_key(|change| change.kind());
        let parts = own.chunk_by(|a, b| a.kind() == b.kind()).map(|alike| match alike {
            [only] => format!("{} {}", only.kind().as_str(), only.scope()),
            _ => format!("{} {} entries", alike[0].kind().as_str(), alike.len()),
        });
        let revision = plan
            .comparison()
            .moved_revision()
            .map(|_| "changed the top-level revision".to_owned());
        let parts: Vec<_> = revision.into_iter().chain(parts).collect();
        if parts.is_empty() { "no digest changes".to_owned() } else { parts.join(", ") }
    }
}

impl<T> Earlier<T> {
    fn described(&self, what: &str) -> String {
        let at = self
            .commit
            .as_ref()
            .map_or("before the first commit".to_owned(), |it| format!("at {}", it.short_id()));
        let blocks = if self.blocks == 0 { "none".to_owned() } else { self.blocks.to_string() };
        format!(
            "{what} {at}: {} would resume again, and {blocks} no longer would",
            count(self.unblocks, "task", "tasks")
        )
    }
}

impl Earlier<Option<Arc<Entry>>> {
    pub fn text(&self) -> String {
        self.described(if self.value.is_some() { "As it was" } else { "No entry, as" })
    }
}

impl Earlier<String> {
    pub fn text(&self) -> String {
        self.described(&format!("{}, as", self.value))
    }
}
