//! The sentences and labels that describe a catalog's git history, such as "2 tasks won't resume, because of
//! 1a2b3c4d."
//!
//! A [`Milestone`] is a commit that changed the catalog, or the edits on disk that aren't committed. A task
//! won't resume once its *digest*, a hash of its model's entry and the catalog's top-level revision, has
//! changed.

use super::milestone::Milestone;
use super::timeline::CatalogHistory;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::{count, join_at_most, now, time_ago};
use crate::catalog::plan::Plan;

/// How many commits the headline names before it says "and 3 more".
const MAX_COMMIT_NAMES: usize = 3;
/// The same limit for the ids of tasks that no commit explains.
const MAX_TASK_IDS: usize = 5;

const SHALLOW_CLONE_NOTE: &str = "This clone is shallow, so older commits are missing. \
    Run `git fetch --unshallow`, or check out with `fetch-depth: 0`.";

impl CatalogHistory {
    /// Says whether any commit keeps a task from resuming, and gives the tone to show that in.
    pub fn headline(&self) -> (Tone, String) {
        if self.blocked_task_count() > 0 {
            let culprits = self
                .milestones
                .iter()
                .rev()
                .filter(|milestone| !milestone.blocked_tasks.is_empty());
            let culprits = join_at_most(culprits.map(Milestone::name), MAX_COMMIT_NAMES);
            let tasks_wont = count(self.blocked_task_count(), "task won't", "tasks won't");
            return (Tone::Bad, format!("{tasks_wont} resume, because of {culprits}."));
        }

        let commit_count = self.milestones.iter().filter(|milestone| milestone.is_committed()).count();
        let commits = count(commit_count, "commit", "commits");
        if !self.has_journals() {
            (
                Tone::Neutral,
                format!("{commits}. Read a journal to see which commit keeps a task from resuming."),
            )
        } else if self.unexplained_tasks.is_empty() && self.unread_sentences().is_empty() {
            (Tone::Good, format!("{commits}, and every interrupted task will resume."))
        } else {
            (Tone::Warn, format!("{commits}, and none of them is known to keep a task from resuming."))
        }
    }

    /// Sentences about what is wrong with the file, and what is missing from its history.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if self.milestones.last().is_some_and(|last| last.snapshot.is_rejected()) {
            notes.push("Eigent rejects the file as it is, so every model fails.".into());
        }
        if !self.milestones.iter().any(Milestone::is_committed) {
            notes.push("Git has no commit of this file.".into());
        }
        if self.is_cut_short {
            notes.push(SHALLOW_CLONE_NOTE.into());
        }
        if !self.unexplained_tasks.is_empty() {
            notes.push(self.unexplained_tasks_sentence());
        }
        notes.extend(self.unread_sentences());
        notes
    }

    /// Names the blocked tasks that resume under none of the versions, so that no commit can be blamed.
    fn unexplained_tasks_sentence(&self) -> Shown {
        let subject = count(
            self.unexplained_tasks.len(),
            "task that won't resume has its digest",
            "tasks that won't resume have their digests",
        );
        let ids = join_at_most(self.unexplained_tasks.iter().map(|task| &task.id), MAX_TASK_IDS);
        // `Shown::new` would mask the random-looking ids as if they were keys.
        Shown::id(format!("{subject} in no version here: {ids}."))
    }

    /// A sentence for each journal (Eigent's database of tasks) or other input that couldn't be read, and for
    /// each journal that is too old.
    fn unread_sentences(&self) -> Vec<Shown> {
        let journals = self.setup.journals();
        // A gap is a sentence about an input that couldn't be read. The own journal is this machine's.
        let mut sentences = self.setup.gaps();
        if let Some(gap) = &self.own_journal_gap {
            sentences.push(gap.clone());
        }
        sentences.extend_from_slice(journals.unreadable());
        for journal in journals.all() {
            if journal.is_ignored() {
                let path = Shown::path(&journal.path);
                sentences.push(Shown::from("Ignored, because it's over 30 days old: ") + &path + ".");
            }
        }
        sentences
    }
}

impl Milestone {
    /// What a sentence calls this milestone.
    pub fn name(&self) -> &str {
        match &self.commit {
            Some(commit) => commit.short_id(),
            None => "an uncommitted edit",
        }
    }

    /// How long ago it was committed, such as "3 days ago".
    pub fn age_text(&self) -> String {
        match &self.commit {
            Some(commit) => time_ago(now() - commit.time),
            None => "on disk".to_owned(),
        }
    }

    /// The commit's subject and author.
    pub fn title(&self) -> Shown {
        match &self.commit {
            Some(commit) => Shown::new(format!("{} ({})", commit.subject, commit.author)),
            None => "Not committed".into(),
        }
    }

    /// What it changed, such as "changed azure/east, added 3 entries".
    pub fn changes_text(&self) -> String {
        // The plan compares this version with the one before it, which a shallow clone may lack.
        let Some((plan, _judgement)) = &self.plan else {
            return "its parent is missing".to_owned();
        };
        if plan.is_rejected {
            return "Eigent rejects it".to_owned();
        }

        let mut parts = Vec::new();
        if plan.comparison().changed_top_level_revision().is_some() {
            parts.push("changed the top-level revision".to_owned());
        }
        parts.extend(entry_change_phrases(plan));
        if parts.is_empty() { "no digest changes".to_owned() } else { parts.join(", ") }
    }
}

/// One phrase each for the removed, the changed and the added entries, if there are any. An entry whose
/// digest changes only with the top-level revision is left out.
fn entry_change_phrases(plan: &Plan) -> Vec<String> {
    let mut changes: Vec<_> = plan
        .entries
        .iter()
        .map(|entry| &entry.change)
        .filter(|change| change.entry_itself_differs())
        .collect();
    changes.sort_by_key(|change| change.kind());

    let mut phrases = Vec::new();
    for same_kind in changes.chunk_by(|left, right| left.kind() == right.kind()) {
        let verb = same_kind[0].kind().as_str();
        phrases.push(match same_kind {
            [change] => format!("{verb} {}", change.scope()),
            several => format!("{verb} {} entries", several.len()),
        });
    }
    phrases
}
