//! The sentences that tell the user about a [`Rollout`], a change to this machine's catalog that is about to
//! be made: what waits, why it stops, and what else to know. The command line and the window both show them.
//!
//! An example is "openai/gpt-6-luna waits for the interrupted task run-1." A change waits because the task
//! would not resume under the new entry. A change to the catalog's top-level `revision` affects every entry.
//!
//! Eigent reads *the copy*, a catalog file that Modelcap makes from the team's file (the *source*) and from
//! the user's own (*personal*) entries. It has to repeat Eigent's built-in entries too. `UnseenBuiltIn` means
//! that a task needs one of those, and Modelcap can't find Eigent's files to copy it from.

use std::path::Path;
use std::sync::Arc;

use super::rollout::Rollout;
use super::stop::StopReason;
use super::waiting::{MAX_WAIT_DAYS, WaitReason, Waits};
use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most, now, time_ago};
use crate::system::installation::CATALOG_VARIABLE;
use crate::upstream::eigent::resume::Task;

/// How many names a sentence lists before it says "and 3 more".
const MAX_NAMES: usize = 5;

const REPAIR_NOTE: &str = "The catalog that this machine was set to is missing or broken. This repairs it.";
const DAMAGED_RECORD_NOTE: &str =
    "Modelcap's record of the source and your personal entries was damaged, and is set aside.";

impl Waits {
    /// For example, "2 changes wait."
    pub fn headline(&self) -> String {
        format!("{}.", count(self.len(), "change waits", "changes wait"))
    }

    /// One sentence for each change that waits.
    pub fn sentences(&self) -> Vec<Shown> {
        let mut sentences = Vec::new();
        // `revision` lists the tasks that a new top-level revision waits for.
        if !self.revision.is_empty() {
            let tasks = describe_tasks(&self.revision);
            sentences.push(Shown::new(format!("The top-level revision waits for {tasks}.")));
        }
        for (scope, reason) in &self.entries {
            let sentence = match reason {
                WaitReason::Tasks(tasks) => format!("{scope} waits for {}.", describe_tasks(tasks)),
                WaitReason::UnseenBuiltIn(tasks) => {
                    format!("Eigent's own entry for {scope} is needed by {}.", describe_tasks(tasks))
                }
                WaitReason::Fails(why) => format!("{scope} is held back. {why}."),
            };
            sentences.push(Shown::new(sentence));
        }
        sentences
    }
}

/// "the interrupted task run-1 (last used 3 days ago)", or "2 interrupted tasks: run-1 and run-2".
fn describe_tasks(tasks: &[Arc<Task>]) -> String {
    let [task] = tasks else {
        return format!("{} interrupted tasks: {}", tasks.len(), list_ids(tasks));
    };
    match task.updated_at {
        Some(time) => format!("the interrupted task {} (last used {})", task.id, time_ago(now() - time)),
        None => format!("the interrupted task {}", task.id),
    }
}

fn list_ids(tasks: &[Arc<Task>]) -> String {
    join_at_most(tasks.iter().map(|task| &task.id), MAX_NAMES)
}

impl StopReason {
    pub fn sentence(&self) -> Shown {
        match self {
            Self::Rejected => "Eigent would reject this file. Fix it first.".into(),
            // These two hold a whole sentence already.
            Self::StrongerSetting(why) | Self::UnknownTasks(why) => Shown::new(why),
            Self::OtherSource(lacking) => {
                let names = join_at_most(lacking, MAX_NAMES);
                Shown::new(format!("This isn't the file that this machine follows, and it lacks {names}."))
            }
            Self::PersonalEntryFails => "This entry is known to fail.".into(),
            Self::UnseenBuiltIn => {
                "Eigent's own files weren't found, so its built-in entries can't be copied exactly.".into()
            }
            Self::HarmfulUndo => "Going back would break work on this machine.".into(),
        }
    }
}

impl Rollout {
    /// What the user should know besides the plan and what waits.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes = Vec::new();
        if self.is_repair {
            notes.push(REPAIR_NOTE.into());
        }
        // `switch` has the machine's files as they are before the rollout and after it.
        if self.switch.before().is_record_damaged() {
            notes.push(DAMAGED_RECORD_NOTE.into());
        }
        if let Some(note) = self.abandoned_note() {
            notes.push(note);
        }
        if let Some(file) = &self.shared_file {
            notes.push(
                Shown::from("Eigent reads a copy of ")
                    + &Shown::path(file)
                    + " from now on. Changes to that file arrive with each `modelcap use`.",
            );
        }
        if !self.made_personal.is_empty() {
            notes.push(Shown::new(format!(
                "These are now personal entries, which stay through the team's updates: {}.",
                join_at_most(&self.made_personal, MAX_NAMES)
            )));
        }
        for entry in self.personal.iter().filter(|entry| entry.hides_team_entry) {
            notes.push(Shown::from("Your personal entry for ") + &entry.scope.shown() + " hides the team's.");
        }
        notes
    }

    /// Names the tasks that are too old to wait for and won't resume. `None` if there are none.
    pub fn abandoned_note(&self) -> Option<Shown> {
        let ids = list_ids(&self.abandoned);
        let opening = match self.abandoned.len() {
            0 => return None,
            1 => format!("The task {ids} hasn't"),
            _ => format!("The tasks {ids} haven't"),
        };
        Some(Shown::new(format!(
            "{opening} been touched for over {MAX_WAIT_DAYS} days, and won't resume after this."
        )))
    }

    /// Says where the old copy was kept. `kept_copy` is the
    /// path that [`Self::carry_out`] returned.
    pub fn kept_note(&self, kept_copy: &Path) -> Shown {
        let opening = if self.switch.before().is_copy_edited() {
            "Eigent's copy had been edited by hand, and is kept as "
        } else {
            "Eigent's earlier copy is kept as "
        };
        Shown::from(opening) + &Shown::path(kept_copy) + "."
    }

    /// Says when Eigent needs a restart. It never rules one out, because Modelcap can't see which setting a
    /// running Eigent started with.
    pub fn restart_note(&self) -> Shown {
        if self.needs_restart() {
            return "Restart Eigent, so that it reads the changed setting.".into();
        }
        let when = match self.switch.after.setting_changed_at() {
            Some(time) => format!(" (Modelcap set it {})", time_ago(now() - time as f64)),
            None => String::new(),
        };
        Shown::new(format!(
            "Restart Eigent if you haven't since {CATALOG_VARIABLE} was last set or removed anywhere{when}."
        ))
    }
}
