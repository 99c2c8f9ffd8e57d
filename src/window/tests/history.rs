//! The History tab: finding the commit that keeps a task from resuming, and restoring what it changed.

use egui::Key;

use super::resume::interrupt;
use super::{Machine, TEAM, User, open, revised};
use crate::support::Git;

/// How many characters of a commit's id the window shows.
const SHORT_ID_LENGTH: usize = 8;

/// Makes a repository whose first commit has [`TEAM`] in `a.json`.
fn team_repository(machine: &Machine) -> Git<'_> {
    machine.write("a.json", TEAM);
    machine.repository()
}

/// Commits another version of `a.json`, and returns the commit's short id.
fn commit(machine: &Machine, git: Git, catalog: &str) -> String {
    machine.write("a.json", catalog);
    git.commit();
    git.run("rev-parse HEAD")[..SHORT_ID_LENGTH].to_owned()
}

/// Starts the window on the history of `a.json`, with the journals in the folder `laptops`.
fn open_history(machine: &Machine) -> User {
    machine.write("modelcap.toml", "journals = ['laptops']");
    let mut user = machine.start(Some("a.json"));
    user.click("Review");
    user.click("History");
    user
}

#[test]
fn a_blocked_task_points_at_its_commit_and_restore_leaves_later_ones_alone() {
    let machine = Machine::new();
    let git = team_repository(&machine);
    let blocking_version = revised(TEAM, "team-batch", "r2");
    let later_version = revised(&blocking_version, "team-luna-east", "r3");
    let blocking_commit = commit(&machine, git, &blocking_version);
    commit(&machine, git, &later_version);
    // The task has the same id as its model.
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");

    let mut user = open_history(&machine);
    user.sees_together(&["team-batch on azure/team-batch", "won't resume", &blocking_commit]);
    user.click(&format!("{blocking_commit}: changed azure/team-batch"));
    user.sees_together(&["1 interrupted", "won't resume"]);

    // Restoring lets one task resume again, and blocks none.
    user.click("Restore…");
    user.sees_together(&["1 task", "would resume again", "none"]);
    user.click("Restore");
    user.sees_together(&["1 task", "can resume"]);

    user.shortcut(Key::Z);
    assert_eq!(user.text(), later_version, "it is one undo step");
    user.shortcut(Key::Y);

    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), revised(TEAM, "team-luna-east", "r3"));
    user.command("show the history");
    user.sees_together(&["every", "task will resume"]);
}

#[test]
fn where_tasks_disagree_or_the_top_level_revision_is_the_cause_the_user_chooses() {
    let machine = Machine::new();
    let git = team_repository(&machine);
    let bumped = TEAM.replacen("2026-09-25.1", "bumped", 1);
    commit(&machine, git, &bumped);
    // Two tasks started before the top-level revision changed, and one after.
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-luna-east");
    interrupt(&machine, "laptops/bo.sqlite3", &bumped, "team-batch");
    let mut user = open_history(&machine);

    user.click("Restore…");
    assert!(!user.is_enabled("Restore"));

    user.click("Restore the top-level revision");
    user.sees_together(&["1 interrupted", "won't resume"]);
    user.sees_together(&["2 tasks", "can resume"]);

    user.click("Restore");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn outside_git_it_says_what_is_missing() {
    let (_machine, mut user) = open(TEAM);

    user.command("show the history");

    user.sees("Git repository");
}
