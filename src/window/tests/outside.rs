//! Another program changes the open file. The window reloads it, merges it with unsaved edits, or asks
//! which side to keep, and never overwrites the change unasked.

use std::fs;

use super::*;
use crate::catalog::plan::Safety;
use crate::window::state::{DialogOutcome, Disk};

/// A way in which another program replaces a file.
#[derive(Clone, Copy)]
enum Replacement {
    InPlace,
    RenameOver,
    RecreateFile,
    RecreateFolder,
}

/// Puts `text` in `repo/a.json`.
fn replace_file(machine: &Machine, replacement: Replacement, text: &str) {
    match replacement {
        Replacement::InPlace => {
            machine.write("repo/a.json", text);
        }
        Replacement::RenameOver => {
            let temporary = machine.write("repo/a.tmp", text);
            fs::rename(temporary, machine.path("repo/a.json")).unwrap();
        }
        Replacement::RecreateFile => {
            fs::remove_file(machine.path("repo/a.json")).unwrap();
            machine.write("repo/a.json", text);
        }
        Replacement::RecreateFolder => {
            fs::remove_dir_all(machine.path("repo")).unwrap();
            machine.write("repo/a.json", text);
        }
    }
}

/// The example override, beside an API key that is made of one letter, repeated.
fn override_with_key(letter: &str) -> String {
    let key = format!("sk-{}", letter.repeat(32));
    OVERRIDE.replacen("\"api_v", &format!("\"api_key\": \"{key}\",\n    \"api_v"), 1)
}

#[test]
fn with_no_edits_every_kind_of_write_reloads_and_keeps_the_selection() {
    let machine = Machine::new();
    machine.write("repo/a.json", TEAM);
    let mut user = machine.start(Some("repo/a.json"));
    user.click("azure / team-batch");
    let replacements = [
        Replacement::InPlace,
        Replacement::RenameOver,
        Replacement::RecreateFile,
        Replacement::RecreateFolder,
        // The file must still be watched in the new folder.
        Replacement::InPlace,
        Replacement::RenameOver,
    ];

    for (round, replacement) in replacements.into_iter().enumerate() {
        let selected_revision = format!("b-{round}");
        let text = revised(TEAM, "team-luna-east", &format!("east-{round}"));
        let text = revised(&text, "team-batch", &selected_revision);

        replace_file(&machine, replacement, &text);

        user.wait_until(|user| user.text() == text && !user.app().document.session.is_unsaved());
        assert_eq!(user.control("Revision").value(), Some(selected_revision));
    }

    // The file is still compared with the version that was opened.
    assert_eq!(user.plan_safety(), Safety::Caution);
}

#[test]
fn a_git_checkout_merges_with_edits_to_another_entry() {
    let (machine, mut user) = open(TEAM);
    let branch_text = revised(TEAM, "team-luna-east", "theirs");
    let git = machine.repository();
    git.run("checkout -q -b theirs");
    machine.write("a.json", &branch_text);
    git.commit();
    user.wait_until(|user| user.text() == branch_text);

    user.revise("azure / team-batch", "mine");
    git.run("checkout -q main");

    let merged = revised(TEAM, "team-batch", "mine");
    user.wait_until(|user| user.text() == merged);
    user.save_anyway();
    assert_eq!(machine.read("a.json"), merged);
}

/// Makes a conflict between the revisions "mine" and "theirs", and settles it with the button `side`.
fn check_conflict(side: &str, expected_revision: &str) {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "mine");
    let with_unrelated_change = revised(TEAM, "team-luna-east", "also-theirs");
    let on_disk = revised(&with_unrelated_change, "team-batch", "theirs");
    machine.write("a.json", &on_disk);

    user.shortcut(Key::S);
    user.sees("\"revision\": \"mine\"");
    user.sees("\"revision\": \"theirs\"");
    assert!(!user.is_enabled("Merge"));

    user.click("Later");
    assert_eq!(machine.read("a.json"), on_disk);

    user.click("Choose sides…");
    user.click(side);
    user.click("Merge");
    assert_eq!(user.text(), revised(&with_unrelated_change, "team-batch", expected_revision));
}

#[test]
fn a_conflict_shows_both_sides_and_nothing_is_saved_until_one_is_chosen() {
    check_conflict("Keep mine", "mine");
    check_conflict("Take the disk's", "theirs");
}

#[test]
fn a_conflict_between_two_secrets_says_why_its_sides_look_alike() {
    let (machine, mut user) = open(override_with_key("a"));
    user.click("JSON");
    user.fill("Source text", &override_with_key("b"));
    machine.write("a.json", override_with_key("c"));

    user.shortcut(Key::S);
    user.sees("masked secret");
    user.does_not_see("cccc");

    user.click("Take the disk's");
    user.click("Merge");
    assert_eq!(user.text(), override_with_key("c"));
}

#[test]
fn a_change_that_lands_while_save_is_being_confirmed_is_not_overwritten() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "mine");
    user.shortcut(Key::S);

    let on_disk = revised(TEAM, "team-luna-east", "theirs");
    machine.write("a.json", &on_disk);
    // A click would run frames, in which the watcher could report the change before Save.
    user.harness.state_mut().app.end_dialog(DialogOutcome::Save);
    user.settle();

    user.sees("Not saved");
    assert_eq!(machine.read("a.json"), on_disk);
    assert_eq!(user.text(), revised(&on_disk, "team-batch", "mine"));
}

#[test]
fn a_deleted_or_spoilt_file_keeps_its_text_in_the_window() {
    let (machine, mut user) = open(TEAM);

    fs::remove_file(machine.path("a.json")).unwrap();
    user.wait_until(|user| user.app().document.session.disk == Disk::Missing);
    user.click("Save it again");
    assert_eq!(machine.read("a.json"), TEAM);

    machine.write("a.json", "\0\0");
    user.wait_until(|user| matches!(user.app().document.session.disk, Disk::Unreadable(_)));
    user.sees("Replace it…");
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), "\0\0");

    user.click("Replace");
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn undoing_past_a_colleagues_change_says_so_and_saving_asks() {
    let (machine, mut user) = open(TEAM);
    let on_disk = TEAM.replacen("team-batch\"", "colleague\"", 1);
    machine.write("a.json", &on_disk);
    user.wait_until(|user| user.text() == on_disk);

    user.shortcut(Key::Z);
    user.sees("took back");

    user.shortcut(Key::S);
    user.sees_together(&["azure/colleague", "no entry"]);
    assert_eq!(machine.read("a.json"), on_disk);
}

#[test]
fn the_caret_stays_on_its_word_when_the_file_changes_around_it() {
    // F8 selects the invalid name, which the user replaces. The caret ends before the closing quote.
    let text = TEAM.replacen("\"team-astra-west\"", "5", 1);
    let (machine, mut user) = open(&text);
    user.click("JSON");
    user.press(Key::F8);
    user.write("\"ab\"");
    user.press(Key::ArrowLeft);

    let on_disk = revised(&text, "team-luna-east", "a-much-longer-revision");
    let on_disk = revised(&on_disk, "team-batch", "b");
    machine.write("a.json", &on_disk);
    user.wait_until(|user| user.text().contains("a-much-longer"));
    user.write("cd");

    assert_eq!(user.text(), on_disk.replace("\"model_type\": 5", "\"model_type\": \"abcd\""));
}
