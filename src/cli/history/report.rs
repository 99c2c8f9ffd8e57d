//! What `modelcap history` found and did, and the sentences about it that all formats share.
//!
//! The command looks through a catalog's commits for earlier versions of entries, under which *blocked*
//! tasks, those that can't resume now, would resume. An [`EntryChoice`] has one entry's earlier versions and
//! says which is chosen. The catalog's top-level *revision* can be restored too, which affects every model.

use crate::base::redact::Shown;
use crate::cli::writing::{Ending, WriteOutcome};
use crate::tools::history::{CatalogHistory, EntryChoice, Restoration};

/// The index in [`EntryChoice::versions`] of the version that lets the most tasks resume.
pub const BEST_VERSION: usize = 0;

/// All that the command prints.
pub struct HistoryReport {
    pub history: CatalogHistory,
    /// The earlier versions that `--restore` wrote, or would write.
    pub restoration: Restoration,
    /// What came of `--restore`. `None` without that flag.
    pub write_outcome: Option<WriteOutcome>,
}

/// Whether an entry's best version isn't the chosen one, because it would block other tasks. Only the user
/// can choose it then, with `--take`.
pub fn needs_user_choice(choice: &EntryChoice) -> bool {
    choice.chosen_index != Some(BEST_VERSION)
}

impl HistoryReport {
    /// The headline, and the notes that qualify it.
    pub fn opening_lines(&self) -> Vec<Shown> {
        let (_tone, headline) = self.history.headline();
        let mut lines = vec![Shown::new(headline)];
        lines.extend(self.history.notes());
        lines
    }

    /// What is restored, what only the user can choose, and whether the file was written.
    pub fn closing_lines(&self) -> Vec<Shown> {
        // These sentences hold commit ids. `Shown::new` may mask an id as a secret, but `Shown::id` doesn't.
        let mut lines: Vec<_> = self.entry_advice().into_iter().map(Shown::id).collect();
        if let Some(advice) = self.revision_advice() {
            lines.push(Shown::id(advice));
        }

        let Some(outcome) = &self.write_outcome else { return lines };
        match outcome.ending {
            Ending::Written => {
                let file = Shown::path(&outcome.path);
                lines.push(Shown::from("Wrote ") + &file + ". Commit it, and put it into effect again.");
            }
            Ending::Unchanged => lines.push("Nothing was written.".into()),
            Ending::Rejected | Ending::NeedsApproval | Ending::DryRun => {
                lines.extend(outcome.closing_lines())
            }
        }
        lines
    }

    /// How a sentence about restoring something starts, with `--restore` and without it.
    fn taking_back(&self) -> &'static str {
        if self.write_outcome.is_some() { "Taking back" } else { "--restore takes back" }
    }

    fn entry_advice(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for choice in self.restoration.choices() {
            let scope = &choice.scope;
            if let Some(version) = choice.chosen_version() {
                lines.push(format!("{} {scope}. {}.", self.taking_back(), version.text()));
            }
            if needs_user_choice(choice)
                && let Some(best) = choice.versions.get(BEST_VERSION)
            {
                let advice = "To choose that, give --restore --allow-breaking --take and its name.";
                lines.push(format!("Tasks need different versions of {scope}. {}. {advice}", best.text()));
            }
        }
        lines
    }

    /// `None` unless an earlier top-level revision would let more tasks resume.
    fn revision_advice(&self) -> Option<String> {
        let revision = self.restoration.earlier_revision.as_ref()?;
        let description = revision.text();
        if self.restoration.restores_revision {
            return Some(format!("{} the top-level revision. {description}.", self.taking_back()));
        }

        let blocks_other_tasks = revision.blocks > 0;
        let flags =
            if blocks_other_tasks { "--restore --revision --allow-breaking" } else { "--restore --revision" };
        Some(format!(
            "The top-level revision keeps tasks from resuming. {description}. To choose that, give {flags}."
        ))
    }
}
