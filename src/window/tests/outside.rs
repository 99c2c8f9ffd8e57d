use std::fs;

use super::*;

/// The ways in which other programs replace a file.
const WRITERS: [fn(&Machine, &str); 4] = [
    |machine, text| drop(machine.write("repo/a.json", text)),
    |machine, text| fs::rename(machine.write("repo/a.tmp", text), machine.path("repo/a.json")).unwrap(),
    |machine, text| {
        fs::remove_file(machine.path("repo/a.json")).unwrap();
        machine.write("repo/a.json", text);
    },
    |machine, text| {
        fs::remove_dir_all(machine.path("repo")).unwrap();
        machine.write("repo/a.json", text);
    },
];

#[test]
fn with_no_edits_every_kind_of_write_reloads_and_keeps_the_selection() {
    let machine = Machine::new();
    machine.write("repo/a.json", TEAM);
    let mut user = machine.start(Some("repo/a.json"));
    user.click("azure / team-batch");
    for (round, write) in WRITERS.iter().chain(&WRITERS[..2]).enumerate() {
        let text = revised(
            &revised(TEAM, "team-luna-east", &format!("east-{round}")),
            "team-batch",
            &format!("b-{round}"),
        );
        write(&machine, &text);
        user.wait_until(|user| user.text() == text && !user.app().document.session.is_unsaved());
        assert_eq!(user.control("Revision").value(), Some(format!("b-{round}")));
    }
    user.sees(": caution");
}

#[test]
fn a_git_checkout_merges_with_edits_to_another_entry() {
    let (machine, mut user) = open(TEAM);
    let theirs = revised(TEAM, "team-luna-east", "theirs");
    let git = machine.repository();
    git.run("checkout -q -b theirs");
    machine.write("a.json", &theirs);
    git.commit();
    user.wait_until(|user| user.text() == theirs);

    user.revise("azure / team-batch", "mine");
    git.run("checkout -q main");
    let merged = revised(TEAM, "team-batch", "mine");
    user.wait_until(|user| user.text() == merged);
    user.save_anyway();
    assert_eq!(machine.read("a.json"), merged);
}

#[test]
fn a_conflict_shows_both_sides_and_nothing_is_saved_until_one_is_chosen() {
    for (choice, winner) in [("Keep mine", "mine"), ("Take the disk's", "theirs")] {
        let (machine, mut user) = open(TEAM);
        user.revise("azure / team-batch", "mine");
        let elsewhere = revised(TEAM, "team-luna-east", "also-theirs");
        let theirs = revised(&elsewhere, "team-batch", "theirs");
        machine.write("a.json", &theirs);
        user.shortcut(Key::S);
        user.sees("\"revision\": \"mine\"");
        user.sees("\"revision\": \"theirs\"");
        assert!(!user.is_enabled("Merge"));
        user.click("Later");
        assert_eq!(machine.read("a.json"), theirs);
        user.click("Choose sides…");
        user.click(choice);
        user.click("Merge");
        assert_eq!(user.text(), revised(&elsewhere, "team-batch", winner));
    }
}

#[test]
fn a_conflict_between_two_secrets_says_why_its_sides_look_alike() {
    let with_key = |letter: &str| {
        OVERRIDE.replacen("\"api_v", &format!("\"api_key\": \"sk-{}\",\n    \"api_v", letter.repeat(32)), 1)
    };
    let (machine, mut user) = open(with_key("a"));
    user.click("JSON");
    user.fill("Source text", &with_key("b"));
    machine.write("a.json", with_key("c"));
    user.shortcut(Key::S);
    user.sees("as in a masked secret");
    user.does_not_see("cccc");
    user.click("Take the disk's");
    user.click("Merge");
    assert_eq!(user.text(), with_key("c"));
}

#[test]
fn a_change_that_lands_while_save_is_being_confirmed_is_not_overwritten() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "mine");
    user.shortcut(Key::S);
    let theirs = revised(TEAM, "team-luna-east", "theirs");
    machine.write("a.json", &theirs);
    // Straight to the app, since a frame would give the watcher its turn.
    user.harness
        .state_mut()
        .app
        .end_dialog(crate::window::state::DialogOutcome::Save);
    user.settle();
    user.sees("Not saved yet");
    assert_eq!(machine.read("a.json"), theirs);
    assert_eq!(user.text(), revised(&theirs, "team-batch", "mine"));
}

#[test]
fn a_deleted_or_spoilt_file_keeps_its_text_in_the_window() {
    let (machine, mut user) = open(TEAM);
    fs::remove_file(machine.path("a.json")).unwrap();
    user.wait_until(|user| user.screen().contains("The file is gone from disk"));
    user.click("Save it again");
    assert_eq!(machine.read("a.json"), TEAM);

    machine.write("a.json", "\0\0");
    user.wait_until(|user| user.screen().contains("can no longer be read"));
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), "\0\0");
    user.click("Replace");
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn undoing_past_a_colleagues_change_says_so_and_saving_asks() {
    let (machine, mut user) = open(TEAM);
    let theirs = TEAM.replacen("team-batch\"", "colleague\"", 1);
    machine.write("a.json", &theirs);
    user.wait_until(|user| user.text() == theirs);
    user.shortcut(Key::Z);
    user.sees("That took back a change made on disk.");
    user.shortcut(Key::S);
    user.sees("azure/colleague would have no entry.");
    assert_eq!(machine.read("a.json"), theirs);
}

#[test]
fn the_caret_stays_on_its_word_when_the_file_changes_around_it() {
    let text = TEAM.replacen("\"team-astra-west\"", "5", 1);
    let (machine, mut user) = open(&text);
    user.click("JSON");
    user.press(Key::F8);
    user.write("\"ab\"");
    user.press(Key::ArrowLeft);
    let theirs = revised(&revised(&text, "team-luna-east", "a-much-longer-revision"), "team-batch", "b");
    machine.write("a.json", &theirs);
    user.wait_until(|user| user.text().contains("a-much-longer"));
    user.write("cd");
    assert_eq!(user.text(), theirs.replace("\"model_type\": 5", "\"model_type\": \"abcd\""));
}
