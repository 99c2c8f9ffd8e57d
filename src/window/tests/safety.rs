//! The window loses no edit, shows or stores no credential, and calls nothing safe that it hasn't checked.

use std::sync::atomic::Ordering;

use super::*;
use crate::upstream::eigent::Rules;
use crate::window::state::{Action, Dialog, DialogOutcome, PromptKind};

#[test]
fn delete_never_removes_an_entry_that_the_filter_hides() {
    let (_machine, mut user) = open(TEAM);
    user.fill("Filter entries", "team-luna-east");
    user.click("azure / team-luna-east");

    for _ in 0..3 {
        user.press(Key::Delete);
    }

    assert_eq!(user.text().matches("\"model_type\"").count(), 8, "one of nine entries has gone");
    assert!(!user.text().contains("team-luna-east"));
    user.click("Edit menu");
    user.sees("Undo: Remove");
    user.press(Key::Escape);

    // An entry that was selected before the filter hid it can't be removed either.
    user.fill("Filter entries", "azure");
    user.click("azure / team-batch");
    user.fill("Filter entries", "nothing-like-it");
    assert!(!user.is_enabled("Remove the selection"));
}

#[test]
fn no_control_key_deletes_text_in_silence() {
    let (_machine, mut user) = open(TEAM);
    user.click("JSON");

    // With Ctrl, each of these keys deletes text in egui's own text field.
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
    let other_file = machine.write("o.json", OVERRIDE);

    // No frame runs between these steps, so the file can't arrive before its prompt is cancelled.
    let app = &mut user.harness.state_mut().app;
    app.act(Action::Prompt(PromptKind::Open));
    app.end_dialog(DialogOutcome::UsePaths(PromptKind::Open, vec![other_file]));
    app.end_dialog(DialogOutcome::Close);
    app.act(Action::Prompt(PromptKind::Journal));
    std::thread::sleep(Duration::from_millis(100));
    user.settle();

    assert_eq!(user.text(), TEAM);
    let Some(Dialog::Prompt { prompt, .. }) = user.app().dialogs.last() else {
        panic!("no prompt is open in:\n{}", user.screen());
    };
    assert_eq!(prompt.purpose, PromptKind::Journal);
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

/// A file that holds `key`. The seed chooses among six places for it.
fn file_with_key(key: &str, seed: u64) -> String {
    let entry = Rules::newest().built_in().entries()[0].to_value().to_string();
    match seed % 6 {
        // Beside an override.
        0 => format!(r#"{{"provider_name": "azure", "api_key": "{key}", "model_capability": {entry}}}"#),
        // Inside a bare entry.
        1 => entry.replacen('{', &format!(r#"{{"api_key": "{key}", "#), 1),
        // In a file that looks like both a catalog and an override.
        2 => {
            let extra_params = format!(r#"{{"model_capability": {entry}}}"#);
            format!(r#"{{"models": [], "api_key": "{key}", "extra_params": {extra_params}}}"#)
        }
        // In settings that have no override.
        3 => format!(r#"{{"provider_name": "azure", "api_key": "{key}"}}"#),
        // As a model's name.
        4 => TEAM.replacen("\"gpt-6-astra\"", &format!("\"{key}\""), 1),
        // As a platform's name.
        _ => TEAM.replacen("\"openai\"", &format!("\"{key}\""), 1),
    }
}

/// Opens and edits a file, and visits the pages. Returns all that was shown, copied or stored on the way.
fn everything_exposed_from(text: &str) -> String {
    let (machine, mut user) = open(text);
    user.click("JSON");
    user.fill("Source text", &text.replacen('{', "{\"edited\": 1, ", 1));
    user.wait_until(|_| machine.stored().contains("\"edited\":"));
    user.shortcut(Key::Z);
    let mut exposed = machine.stored();

    let commands =
        ["form and json", "show changes json", "go to inspect", "copy the answer", "show all models"];
    for command in commands {
        user.command(command);
        exposed += &user.screen();
        exposed += &user.copied;
    }

    user.close();
    exposed + &machine.stored()
}

#[test]
fn a_planted_credential_reaches_no_page_no_copy_no_draft_and_no_settings() {
    for seed in crate::property_test_seeds(6) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let secret: String = (0..36).map(|_| rng.alphanumeric()).collect();
        let prefix = rng.choice(["sk-proj-", "AIza", "gsk_"]).unwrap();
        let text = file_with_key(&format!("{prefix}{secret}"), seed);

        let exposed = everything_exposed_from(&text);

        assert!(!exposed.to_lowercase().contains(&secret.to_lowercase()), "seed {seed}:\n{exposed}");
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
    // The draft of a file this large is written after a delay, and not at every edit.
    let padding = " ".repeat(2 * 1024 * 1024);
    let (machine, mut user) = open(format!("{TEAM}{padding}"));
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
    let warning = "no recovery draft";

    user.revise("azure / team-batch", "retried");
    user.waits_for(warning);

    std::fs::remove_file(obstacle).unwrap();
    user.wait_until(|user| machine.stored().contains("retried") && !user.screen().contains(warning));
}

#[cfg(unix)]
#[test]
fn a_hard_link_is_written_in_place_after_a_yes() {
    let (machine, mut user) = open(TEAM);
    std::fs::hard_link(machine.path("a.json"), machine.path("link.json")).unwrap();

    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(user.save_in_question().is_some_and(|save| save.obstacle.is_some()));
    assert_eq!(machine.read("a.json"), TEAM);

    user.click("Write in place");
    assert_eq!(machine.read("link.json"), user.text());
}

#[test]
fn a_name_of_megabytes_is_never_laid_out() {
    let long_name = "long-".repeat(540_000);
    let (_machine, mut user) = open(TEAM.replacen("gpt-6-astra\"", &format!("{long_name}\""), 1));

    user.fill("Revision", "typed");
    user.review();
    user.click("JSON");

    assert!(user.screen().len() < 20_000);
    assert!(user.text().len() > long_name.len());
}

#[test]
fn nothing_is_passed_on_the_strength_of_a_rejected_catalog() {
    let (machine, mut user) = open(built_in().replacen("\"low\"", "\"Low\"", 1));

    user.take_entries_from(&machine.write("theirs.json", built_in()));
    user.sees("Take openai/gpt-6-astra");
    user.click("Cancel");

    // Both the verdict and the preview of a new entry are marked as provisional.
    user.describe_deployment("west", "azure", "luna");
    user.sees("errors are fixed");
    user.sees("would send once");
}

#[test]
fn the_harm_of_a_fix_follows_the_customers_journal() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num3);
    user.paste(
        "Provider: azure\nModel: team-luna-east\nError code: 400 - Model not supported with Responses API.",
    );
    user.click("Use the open a.json");
    user.sees("tasks won't resume");

    user.drop_files(&[machine.journal("runs.db")]);

    user.sees("tasks still resume");
    user.does_not_see("have to start");
}

#[test]
fn removing_the_last_match_selects_no_entry_that_the_filter_hides() {
    let (_machine, mut user) = open(TEAM);
    user.describe_deployment("short-lived", "openai", "gpt-6-astra");
    user.click("Add deployment");
    user.fill("Filter entries", "short-lived");
    user.click("openai / short-lived");

    user.press(Key::Delete);

    assert_eq!(user.text(), TEAM);
    user.does_not_see("Support max");
}
