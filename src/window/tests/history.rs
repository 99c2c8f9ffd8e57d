//! From blocked Runs to the commit that blocked them, and to a restored file.

use egui::Key;

use super::resume::interrupt;
use super::{Machine, TEAM, User, open, revised};

/// Returns the short ids of the commits.
fn committed(machine: &Machine, versions: &[&str]) -> Vec<String> {
    machine.write("a.json", TEAM);
    let git = machine.repository();
    let commit = |text: &&str| {
        machine.write("a.json", text);
        git.commit();
        git.run("rev-parse HEAD")[..8].to_owned()
    };
    versions.iter().map(commit).collect()
}

fn history(machine: &Machine) -> User {
    machine.write("modelcap.toml", "journals = ['laptops']");
    let mut user = machine.start(Some("a.json"));
    user.click("Review");
    user.click("History");
    user
}

#[test]
fn a_blocked_run_points_at_its_commit_and_restore_leaves_later_ones_alone() {
    let (machine, guilty) = (Machine::new(), revised(TEAM, "team-batch", "r2"));
    let later = revised(&guilty, "team-luna-east", "r3");
    let ids = committed(&machine, &[&guilty, &later]);
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");
    let mut user = history(&machine);
    user.sees(&format!("team-batch on azure/team-batch won't resume because of {}", ids[0]));
    user.click(&format!("{}: changed azure/team-batch", ids[0]));
    user.sees("1 interrupted task won't resume.");

    user.click("Restore…");
    user.sees("1 task would resume again, and none no longer would");
    user.click("Restore");
    user.sees("1 task can resume again.");
    user.shortcut(Key::Z);
    assert_eq!(user.text(), later);
    user.shortcut(Key::Y);
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), revised(TEAM, "team-luna-east", "r3"));
    user.command("show the history");
    user.sees("every interrupted task will resume");
}

#[test]
fn where_runs_disagree_or_the_top_level_revision_is_the_cause_the_user_chooses() {
    let (machine, bumped) = (Machine::new(), TEAM.replacen("2026-09-25.1", "bumped", 1));
    committed(&machine, &[&bumped]);
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-luna-east");
    interrupt(&machine, "laptops/bo.sqlite3", &bumped, "team-batch");
    let mut user = history(&machine);
    user.click("Restore…");
    assert!(!user.is_enabled("Restore"));
    user.click("Restore the top-level revision");
    user.sees("1 interrupted task won't resume.");
    user.sees("2 tasks can resume again.");
    user.click("Restore");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn outside_git_it_says_what_is_missing() {
    let (_machine, mut user) = open(TEAM);
    user.command("show the history");
    user.sees("This file isn't in a Git repository.");
}
