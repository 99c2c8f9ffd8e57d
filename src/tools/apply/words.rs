//! A rollout in words.

use std::path::Path;
use std::sync::Arc;

use super::rollout::{Rollout, Stop};
use super::waiting::{MAX_WAIT_DAYS, WaitReason, Waits};
use crate::base::redact::Shown;
use crate::base::text::{age, count, now, some_of};
use crate::system::installation::CATALOG_VARIABLE;
use crate::upstream::eigent::resume::Task;

const NAMES_LISTED: usize = 5;

/// "the interrupted task run-1 (last used 3 days ago)", or "2 interrupted tasks: run-1 and run-2".
fn tasks(runs: &[Arc<Task>]) -> String {
    match runs {
        [only] => match only.updated_at {
            Some(time) => format!("the interrupted task {} (last used {})", only.id, age(now() - time)),
            None => format!("the interrupted task {}", only.id),
        },
        _ => format!(
            "{} interrupted tasks: {}",
            runs.len(),
            some_of(runs.iter().map(|run| &run.id), NAMES_LISTED)
        ),
    }
}

impl Waits {
    pub fn headline(&self) -> String {
        format!("{}.", count(self.len(), "change waits", "changes wait"))
    }

    /// One for each change.
    pub fn sentences(&self) -> Vec<Shown> {
        let mut sentences = Vec::new();
        if !self.revision.is_empty() {
            sentences.push(format!("The top-level revision waits for {}.", tasks(&self.revision)));
        }
        for (scope, reason) in &self.entries {
            sentences.push(match reason {
                WaitReason::Tasks(runs) => format!("{scope} waits for {}.", tasks(runs)),
                WaitReason::UnseenBuiltIn(runs) => {
                    format!("Eigent's own entry for {scope} is needed by {}.", tasks(runs))
                }
                WaitReason::Fails(why) => format!("{scope} is held back. {why}."),
            });
        }
        sentences.into_iter().map(Shown::new).collect()
    }

    pub fn has_failing(&self) -> bool {
        self.entries.values().any(|reason| matches!(reason, WaitReason::Fails(_)))
    }

    pub fn has_tasks(&self) -> bool {
        !self.revision.is_empty()
            || self.entries.values().any(|reason| matches!(reason, WaitReason::Tasks(_)))
    }
}

impl Stop {
    pub fn sentence(&self) -> Shown {
        Shown::new(match self {
            Self::Rejected => "Eigent would reject this file. Fix it first.".to_owned(),
            Self::StrongerSetting(why) | Self::UnknownTasks(why) => why.clone(),
            Self::OtherSource(lacking) => {
                format!(
                    "This isn't the file that this machine follows, and it lacks {}.",
                    some_of(lacking, NAMES_LISTED)
                )
            }
            Self::PersonalEntryFails => "This entry is known to fail.".to_owned(),
            Self::UnseenBuiltIn => {
                "Eigent's own files weren't found, so its built-in entries can't be copied exactly."
                    .to_owned()
            }
            Self::HarmfulUndo => "Going back would break work on this machine.".to_owned(),
        })
    }
}

impl Rollout {
    /// What the user should know besides the plan and what waits.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if self.is_repair {
            notes.push(
                "The catalog that this machine was set to is missing or broken. This repairs it.".into(),
            );
        }
        if self.switch.before().is_record_damaged() {
            notes.push(
                "Modelcap's record of the source and your personal entries was damaged, and is set aside."
                    .into(),
            );
        }
        notes.extend(self.abandoned_note());
        if let Some(file) = &self.shared_file {
            notes.push(
                Shown::from("Eigent reads a copy of ")
                    + &Shown::path(file)
                    + " from now on. Changes to that file arrive with each `modelcap use`.",
            );
        }
        if !self.adopted.is_empty() {
            notes.push(Shown::new(format!(
                "These are now personal entries, which stay through the team's updates: {}.",
                some_of(&self.adopted, NAMES_LISTED)
            )));
        }
        for entry in self.personal.iter().filter(|entry| entry.hides_team_entry) {
            notes.push(Shown::from("Your personal entry for ") + &entry.scope.shown() + " hides the team's.");
        }
        notes
    }

    pub fn abandoned_note(&self) -> Option<Shown> {
        let ids = some_of(self.abandoned.iter().map(|run| &run.id), NAMES_LISTED);
        let those = match self.abandoned.len() {
            0 => return None,
            1 => format!("The task {ids} hasn't"),
            _ => format!("The tasks {ids} haven't"),
        };
        Some(Shown::new(format!(
            "{those} been touched for over {MAX_WAIT_DAYS} days, and won't resume after this."
        )))
    }

    pub fn kept_note(&self, kept: &Path) -> Shown {
        let lead = match self.switch.before().is_copy_edited() {
            true => "Eigent's copy had been edited by hand, and is kept as ",
            false => "Eigent's earlier copy is kept as ",
        };
        Shown::from(lead) + &Shown::path(kept) + "."
    }

    /// Modelcap can't see which setting a running Eigent started with, so it never rules a restart out.
    pub fn restart_note(&self) -> Shown {
        if self.needs_restart() {
            return "Restart Eigent, so that it reads the changed setting.".into();
        }
        let when = match self.switch.after.setting_changed_at() {
            Some(time) => format!(" (Modelcap set it {})", age(now() - time as f64)),
            None => String::new(),
        };
        Shown::new(format!(
            "Restart Eigent if you haven't since {CATALOG_VARIABLE} was last set or removed anywhere{when}."
        ))
    }
}
