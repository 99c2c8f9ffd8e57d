//! Adds this machine's own interrupted tasks to a catalog's history, even if the user hasn't named its
//! *journal*, which is Eigent's database of tasks.
//!
//! A task that is *blocked*, or can't resume, is always added, since the history may say why. Whether the
//! others are depends on how this machine gets the catalog:
//!
//! | The machine                                  | Its other tasks                                     |
//! | -------------------------------------------- | --------------------------------------------------- |
//! | reads the file, or has applied it with `use` | are among the `known_tasks` already                 |
//! | is in a team that always applies with `use`  | aren't at risk, since that command waits for them   |
//! | has some version that was copied by hand     | are added, since the next such copy may block them  |
//! | has an unrelated catalog                     | are left out                                        |
//!
//! `modelcap use` applies a file to a machine, and puts off each change that would block one of its tasks. A
//! [`Setup`] is what was read around the file, such as the team's settings. A *milestone* is one version of
//! the file.

use std::sync::Arc;

use super::milestone::Milestone;
use crate::base::redact::Shown;
use crate::catalog::plan::BaselineVersion;
use crate::system::deployed::catalogs_in_use;
use crate::system::setup::Setup;
use crate::upstream::eigent::Rules;
use crate::upstream::eigent::resume::{ResumeVerdict, Task};

/// What this machine's own journal adds to a history.
pub struct OwnTasks {
    pub tasks: Vec<Arc<Task>>,
    /// Why the journal couldn't be read, as a sentence. `None` if it was read, or if the setup reports that
    /// already.
    pub gap: Option<Shown>,
}

impl OwnTasks {
    /// Finds this machine's tasks that are blocked here, or that a version of the file could block.
    /// Those among `known_tasks` are left out.
    pub fn find(setup: &Setup, known_tasks: &[Arc<Task>], milestones: &[Milestone]) -> Self {
        let local = setup.local();
        // `setup` has the journals and the releases that count for the file. `machine_setup` has only this
        // machine's.
        let machine_setup = setup.clone().for_machine(local);
        let configuration = local.home.configuration(&local.installation);
        // There are several versions if it isn't certain which catalog Eigent reads.
        let (versions_in_use, _gaps) = catalogs_in_use(&configuration, machine_setup.rules());

        let are_all_at_risk = has_hand_made_copy(setup, &versions_in_use, milestones);

        let mut tasks = Vec::new();
        for task in machine_setup.journals().interrupted_tasks() {
            // `known_tasks` may come from the team's reports, and one of those may be this machine's.
            let is_known = known_tasks
                .iter()
                .any(|known| known.id == task.id && known.stored_model == task.stored_model);
            if is_known {
                continue;
            }
            if are_all_at_risk || is_blocked_by_all(task, &versions_in_use, machine_setup.rules()) {
                tasks.push(task.clone());
            }
        }

        let is_gap_reported = setup.local_journal_error().is_some();
        let gap = if is_gap_reported { None } else { machine_setup.local_journal_error() };
        Self { tasks, gap }
    }
}

/// Whether this machine is in the third row of the table above.
fn has_hand_made_copy(
    setup: &Setup,
    versions_in_use: &[Arc<BaselineVersion>],
    milestones: &[Milestone],
) -> bool {
    let reads_or_has_applied_file = setup.is_used_here();
    let team_always_applies = setup.journals().is_every_machine_guarded();
    if reads_or_has_applied_file || team_always_applies {
        return false;
    }
    versions_in_use.iter().any(|version| is_in_history(version, milestones))
}

/// Whether a catalog that the machine may be using is a version of the file. The built-in catalog never
/// is.
fn is_in_history(version: &BaselineVersion, milestones: &[Milestone]) -> bool {
    // The valid entries count even if Eigent rejects the catalog.
    let catalog = &version.checked.valid_entries;
    !version.is_built_in
        && milestones
            .iter()
            .any(|milestone| milestone.snapshot.catalog().has_same_digests_as(catalog))
}

/// Whether each of the versions blocks the task. `accepted()` is `None` for a version that Eigent rejects.
fn is_blocked_by_all(task: &Task, versions: &[Arc<BaselineVersion>], rules: &Rules) -> bool {
    versions
        .iter()
        .all(|version| task.predict(version.checked.accepted(), rules) == Some(ResumeVerdict::Blocked))
}
