//! Nothing is lost, leaked or falsely passed.

use std::sync::atomic::Ordering;

use super::*;
use crate::window::state::{Action, DialogOutcome, PromptKind};

#[test]
fn delete_never_removes_an_entry_that_the_filter_hides() {
    let (_machine, mut user) = open(TEAM);
    user.fill("Filter entries", "team-luna-east");
    user.click("azure / team-luna-east");
    (0..3).for_each(|_| user.press(Key::Delete));
    assert_eq!(user.text().matches("\"model_type\"").count(), 8);
    assert!(!user.text().contains("team-luna-east"));
    user.click("Edit menu");
    user.sees("Undo: Remove");
    user.press(Key::Escape);

    user.fill("Filter entries", "azure");
    user.click("azure / team-batch");
    user.fill("Filter entries", "nothing-like-it");
    assert!(!user.is_enabled("Remove the selection"));
}

#[test]
fn no_control_key_deletes_text_in_silence() {
    let (_machine, mut user) = open(TEAM);
    user.click("JSON");
    for key in [Key::H, Key::W, Key::U, Key::K] {
        user.click("Source text");
        user.harness.key_press_modifiers(Modifiers::CTRL | Modifiers::COMMAND, key);
        user.settle();
        user.press(Key::Escape);
        assert_eq!(user.text(), TEAM, "{key:?}");
    }
}

#[test]
fn a_cancelled_read_neither_applies_nor_closes_the_next_prompt() {
    let (machine, mut user) = open(TEAM);
    // Straight to the app, so that the result cannot arrive before the Cancel.
    let app = &mut user.harness.state_mut().app;
    app.act(Action::Ask(PromptKind::Open));
    app.end_dialog(DialogOutcome::UsePaths(PromptKind::Open, vec![machine.write("o.json", OVERRIDE)]));
    app.end_dialog(DialogOutcome::Close);
    app.act(Action::Ask(PromptKind::Journal));
    std::thread::sleep(Duration::from_millis(100));
    user.settle();
    assert_eq!(user.text(), TEAM);
    user.sees("Read interrupted tasks");
}

#[test]
fn secrets_are_hidden_again_in_the_next_file() {
    let text = OVERRIDE.replace("\"api_version\"", &format!("\"api_key\": \"{KEY}\", \"api_version\""));
    let (machine, mut user) = open(&text);
    user.click("JSON");
    user.click("Show secrets");
    user.sees(KEY);
    user.drop_files(&[machine.write("b.json", &text)]);
    user.click("JSON");
    user.does_not_see("FAKE");
}

#[test]
fn a_planted_credential_reaches_no_page_no_copy_no_draft_and_no_settings() {
    let entry = crate::upstream::eigent::Rules::newest().built_in().entries()[0]
        .to_value()
        .to_string();
    for seed in crate::cases(6) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let tail: String = (0..36).map(|_| rng.alphanumeric()).collect();
        let key = format!("{}{tail}", rng.choice(["sk-proj-", "AIza", "gsk_"]).unwrap());
        let text = match seed % 6 {
            0 => format!(r#"{{"provider_name": "azure", "api_key": "{key}", "model_capability": {entry}}}"#),
            1 => entry.replacen('{', &format!(r#"{{"api_key": "{key}", "#), 1),
            2 => format!(
                r#"{{"models": [], "api_key": "{key}", "extra_params": {{"model_capability": {entry}}}}}"#
            ),
            3 => format!(r#"{{"provider_name": "azure", "api_key": "{key}"}}"#),
            4 => TEAM.replacen("\"gpt-6-astra\"", &format!("\"{key}\""), 1),
            _ => TEAM.replacen("\"openai\"", &format!("\"{key}\""), 1),
        };
        let (machine, mut user) = open(&text);
        user.click("JSON");
        user.fill("Source text", &text.replacen('{', "{\"edited\": 1, ", 1));
        user.wait_until(|_| machine.stored().contains("\"edited\":"));
        user.shortcut(Key::Z);
        let mut seen = machine.stored();
        for command in
            ["form and json", "show changes json", "go to inspect", "copy the answer", "show all models"]
        {
            user.command(command);

            seen += &(user.screen() + &user.copied);
        }
        user.close();
        seen += &machine.stored();
        assert!(!seen.to_lowercase().contains(&tail.to_lowercase()), "seed {seed}:\n{seen}");
    }
}

#[test]
fn a_commit_hash_as_a_revision_is_recovered_whole() {
    let text = OVERRIDE.replace("laptop-luna-1", "078969e35b9e4c1fa0d2b7c6e5f4a3b2c1d0e9f8");
    let (machine, mut user) = open(&text);
    user.click("Support low");
    let edited = user.text().to_owned();
    drop(user);
    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), edited);
    user.does_not_see("changed on disk");
}

#[test]
fn a_window_that_is_told_to_end_asks_nothing_and_keeps_the_last_typing() {
    // Large enough for its draft to be paced.
    let (machine, mut user) = open(TEAM.to_owned() + &" ".repeat(2 << 20));
    user.revise("azure / team-batch", "last-words");
    user.harness.state().is_told_to_end.store(true, Ordering::Relaxed);
    user.step();
    let commands = &user.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(commands.contains(&egui::ViewportCommand::Close));
    user.close();
    assert!(machine.stored().contains("last-words"));
}

#[test]
fn a_draft_that_cannot_be_written_says_so_and_is_tried_again() {
    let machine = Machine::new();
    let obstacle = machine.write("data/drafts", "a file in the folder's place");
    machine.write("a.json", TEAM);
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "retried");
    user.wait_until(|user| user.screen().contains("no recovery draft can be written"));
    std::fs::remove_file(obstacle).unwrap();
    user.wait_until(|user| {
        machine.stored().contains("retried") && !user.screen().contains("no recovery draft")
    });
}

#[cfg(unix)]
#[test]
fn a_hard_link_is_written_in_place_after_a_yes() {
    let (machine, mut user) = open(TEAM);
    std::fs::hard_link(machine.path("a.json"), machine.path("link.json")).unwrap();
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    user.sees("Write a.json in place?");
    assert_eq!(machine.read("a.json"), TEAM);
    user.click("Write in place");
    assert_eq!(machine.read("link.json"), user.text());
}

#[test]
fn a_name_of_megabytes_is_never_laid_out() {
    let text = TEAM.replacen("gpt-6-astra\"", &format!("{}\"", "long-".repeat(540_000)), 1);
    let (_machine, mut user) = open(&text);
    user.fill("Revision", "typed");
    user.review();
    user.click("JSON");
    assert!(user.screen().len() < 20_000 && user.text().len() > 2_700_000);
}

#[test]
fn nothing_is_passed_on_the_strength_of_a_refused_catalog() {
    let (machine, mut user) = open(built_in().replacen("\"low\"", "\"Low\"", 1));
    user.take_entries_from(&machine.write("theirs.json", built_in()));
    user.sees("Take openai/gpt-6-astra");
    user.click("Cancel");
    user.describe("west", "azure", "luna");
    user.sees("This holds only once the file's errors are fixed.");
    user.sees("What Eigent would send once the file is fixed");
}

#[test]
fn the_harm_of_a_fix_follows_the_customers_journal() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num3);
    user.paste(
        "Provider: azure\nModel: team-luna-east\nError code: 400 - Model not supported with Responses API.",
    );
    user.click("Use the open a.json");
    user.sees("Interrupted tasks won't resume");
    user.drop_files(&[machine.journal("runs.db")]);
    user.sees("Their interrupted tasks still resume");
    user.does_not_see("have to start");
}

#[test]
fn removing_the_last_match_selects_no_entry_that_the_filter_hides() {
    let (_machine, mut user) = open(TEAM);
    user.describe("short-lived", "openai", "gpt-6-astra");
    user.click("Add deployment");
    user.fill("Filter entries", "short-lived");
    user.click("openai / short-lived");
    user.press(Key::Delete);
    assert_eq!(user.text(), TEAM);
    user.does_not_see("Support max");
}
