use super::*;

#[test]
fn the_journal_names_the_runs_that_an_edit_strands() {
    let machine = Machine::new();
    machine.write("a.json", EDITED);
    // One name has an emoji, which only the system's fonts can draw.
    let mut user = machine.start_with(Harness::builder().allow_missing_glyphs(), Some("a.json"));
    user.command("compare another file");
    user.give_path(&machine.write("deployed.json", BASE));
    user.sees("Baseline: deployed.json");
    user.click("Runs");
    user.click("Read the journal…");
    user.press(Key::Enter);
    user.sees("There is no such file.");
    std::fs::create_dir(machine.path(".eigent")).unwrap();
    rusqlite::Connection::open(machine.path(".eigent/run-journal.sqlite3"))
        .unwrap()
        .execute_batch(JOURNAL)
        .unwrap();
    user.press(Key::Enter);
    user.sees("This edit blocks 2 of your 10 resumable Runs.");
    user.sees("never tried on a real file");
    // Only the rows in view are drawn.
    assert_eq!(
        user.screen().lines().filter(|line| line.starts_with("run-orchid-") && line.contains(", ")).count(),
        10
    );

    user.shortcut(Key::R);
    user.fill("Deployment name", "unused");
    user.sees("It blocks none of the journal's 10 Runs.");
    user.click("Cancel");

    user.click("Resume impact");
    while user.app().document.session.comparison.blocking().count() > 0 {
        let scope = user.app().document.session.comparison.existing()[0].entry().scope.to_string();
        user.click(&format!("Revert {scope}"));
    }
    user.sees("Against the baseline (deployed.json), no existing digest changes.");
    user.does_not_see("Runs blocked");
}

#[test]
fn changes_that_only_move_a_digest_are_undone_by_themselves() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    let real = user.text().to_owned();
    user.revise("azure / team-batch", "cosmetic");
    user.click("azure / team-luna-east");
    user.fill("Model", "Team-Luna-East");
    user.click("Resume impact");
    user.sees("no change in behaviour");
    user.sees("This edit blocks Resume for interrupted Runs on 3 existing entries.");
    user.click("Undo changes that only move a digest");
    assert_eq!(user.text(), real);
}

#[test]
fn a_git_revision_is_a_baseline_and_never_an_option() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.repository();
    machine.write("a.json", revised(TEAM, "team-batch", "pushed"));
    let mut user = machine.start(Some("a.json"));
    user.does_not_see("existing digest");
    user.click("Baseline");
    user.click("Compare with a git revision…");
    user.fill("Git revision", "--output=made");
    user.press(Key::Enter);
    user.sees("Git knows no such revision.");
    user.fill("Git revision", "HEAD");
    user.press(Key::Enter);
    user.sees("azure/team-batch: changed, blocks Resume");
    user.click("Changes");
    user.sees("+       \"revision\": \"pushed\",");
    assert!(!machine.path("made").exists());

    user.command("compare built-in");
    user.sees("Baseline: the built-in catalog");
    user.click("Resume impact");
    user.sees("3 entries are added, and 2 of them block Resume");
}

#[test]
fn an_entry_that_was_saved_since_the_baseline_is_guarded_too() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    user.click("Support low");
    user.sees("1 saved digest changes");
    user.shortcut(Key::S);
    user.sees("changed\nopenai/new-model");
    user.click("Cancel");

    user.command("built-in catalog open");
    user.click("Discard edits");
    user.shortcut(Key::S);
    user.give_path(&machine.path("a.json"));
    user.sees("removed\n4 entries\nazure/team-luna-east");
}
