//! Editing a catalog on the Catalog page, in the form and as JSON.
//!
//! Most tests compare the whole text, because an edit must leave every other byte as it was. The "profile" is
//! the panel that shows what Eigent sends to the selected model.

use std::time::Duration;

use egui::{Key, ViewportId};

use super::{KEY, Machine, OVERRIDE, TEAM, User, built_in, open, revised};
use crate::base::json::Splice;
use crate::catalog::plan::Safety;
use crate::window::state::{Dialog, PendingSave};

/// Checks that the edits call for caution, and that the Review button says so.
#[track_caller]
fn sees_caution(user: &User) {
    assert_eq!(user.open_session().judgement.safety, Safety::Caution);
    user.sees_together(&["Review", Safety::Caution.label()]);
}

/// The save that the window is asking the user to confirm.
#[track_caller]
fn pending_save(user: &User) -> &PendingSave {
    let Some(Dialog::Review { review, .. }) = user.top_dialog() else {
        panic!("the Review sheet isn't open:\n{}", user.screen());
    };
    review.save.as_ref().unwrap()
}

#[test]
fn with_no_file_the_built_in_catalog_can_be_explored_and_saved_as_a_copy() {
    let machine = Machine::new();
    let mut user = machine.start(None);

    user.click("Start from the built-in catalog");
    user.sees_file_accepted();
    user.does_not_see("placeholder");

    user.click("openai / gpt-6-sol");
    user.sees_together(&["max with tools", "422", "unsupported_thinking_effort"]);
    user.sees("placeholder");

    user.click("Save a copy…");
    user.give_path(&machine.path("copy.json"));
    assert_eq!(machine.read("copy.json"), built_in());
    assert_eq!(user.app().title(), "copy.json – Modelcap");
    user.does_not_see("warning");
}

#[test]
fn open_edit_break_fix_undo_and_save() {
    let original = TEAM.replace('\n', "\r\n");
    let (machine, mut user) = open(&original);

    user.revise("azure / team-batch", "has space");
    user.sees_file_rejected();
    user.sees("bad-revision");
    user.sees("sends nothing");

    user.click("Fix: Keep to");
    sees_caution(&user);
    user.shortcut(Key::Z);
    assert_eq!(user.text(), revised(&original, "team-batch", "has space"));
    user.shortcut(Key::Y);

    user.shortcut(Key::S);
    user.sees(pending_save(&user).judgement.headline());
    user.sees_together(&["azure/team-batch", "won't resume"]);
    user.press(Key::Enter);
    assert_eq!(machine.read("a.json"), original, "Enter alone cancels");

    user.save_anyway();
    assert_eq!(machine.read("a.json"), revised(&original, "team-batch", "has-space"));
    sees_caution(&user);
    assert!(!user.is_enabled("Save"));
}

#[test]
fn a_toggle_is_one_step_and_toggling_back_restores_every_byte() {
    let (_machine, mut user) = open(TEAM);

    user.click("Support medium");
    user.sees("openai / gpt-6-astra, digest changed");
    user.review();
    user.sees("low, medium, high, xhigh, max → low, high, xhigh, max");
    user.sees("default_effort  medium → low");
    user.press(Key::Escape);

    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);

    for toggle in ["Support medium", "Declare Responses", "Support medium", "Declare Responses"] {
        user.click(toggle);
        assert!(!user.open_session().checked.report.is_rejected());
    }
    assert_eq!(user.text(), TEAM);
    user.does_not_see("Review 1");
}

#[test]
fn the_profile_follows_the_form_and_a_flag_reverts_its_field() {
    const CLAMP_NOTE: &str = "max is sent as xhigh";
    let (_machine, mut user) = open(TEAM);

    user.click("Send max as");
    user.click("xhigh");
    user.click("With tools: Default");
    user.sees_together(&["max with tools", "provider rejects", "reasoning_effort = xhigh", "Chat"]);
    user.sees(CLAMP_NOTE);

    user.click("Revert supported_efforts");
    user.does_not_see(CLAMP_NOTE);
    user.click("Revert tools_transport");
    assert_eq!(user.text(), TEAM);

    user.click("Copy the digest");
    assert!(user.copied.starts_with("modelcap_d3484855548a7dbb"), "{}", user.copied);
}

#[test]
fn entries_are_filtered_added_duplicated_and_removed() {
    let (machine, mut user) = open(TEAM);

    user.fill("Filter entries", "nothing-like-it");
    user.click("Clear the filter");
    user.fill("Filter entries", "AZURE luna");
    user.does_not_see("azure / team-batch");

    // Ctrl+D duplicates an entry.
    user.click("azure / team-luna-east");
    user.shortcut(Key::D);
    user.write("team-luna-north");
    user.sees("azure / team-luna-north, new");

    // Ctrl+N adds one called new-model.
    user.shortcut(Key::N);
    user.click("Remove the selection");

    user.shortcut(Key::S);
    let saved = machine.read("a.json");
    assert!(Splice::between(TEAM, &saved).range.is_empty(), "text was only inserted");
    assert!(saved.contains("\n      \"model_type\": \"team-luna-north\",\n"));
    assert!(!saved.contains("new-model"));

    // A removed entry keeps its row, and its profile shows what happens without it.
    user.click("azure / gpt-6-luna");
    user.press(Key::Delete);
    user.click("azure / gpt-6-luna, removed");
    user.sees_together(&["max with tools", "not sent"]);
    user.click("Put it back");
    assert_eq!(user.text(), saved);
}

#[test]
fn a_rename_is_flagged_as_a_removal() {
    let (_machine, mut user) = open(TEAM);
    user.command("team-batch");
    user.write("x");
    assert_eq!(user.text(), TEAM, "the entry is selected, and not its name");

    user.press(Key::F2);
    user.write("nightly");
    user.sees_together(&["azure/team-batch", "won't resume"]);

    user.click("Revert the name");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn the_top_level_revision_warns_first_and_then_flags_every_entry() {
    let (_machine, mut user) = open(TEAM);
    user.click("Catalog settings");
    user.sees("Leave this alone");

    user.fill("Catalog revision", "next");
    sees_caution(&user);

    user.click("Revert the catalog revision");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn broken_syntax_opens_in_the_source_and_saving_it_needs_a_yes() {
    let with_trailing_comma = TEAM.replacen("\"responses\"\n", "\"responses\",\n", 1).replace('\n', "\r\n");
    let (machine, mut user) = open(&with_trailing_comma);
    user.sees("trailing-comma");

    // A click on the problem selects the comma, so typing replaces it.
    user.click("error at ");
    user.write(" ");
    user.sees_file_accepted();
    user.does_not_see("Review 1");

    user.press(Key::Enter);
    user.write("// note");
    user.shortcut(Key::S);
    assert!(pending_save(&user).plan.is_rejected);
    user.sees(pending_save(&user).judgement.headline());

    user.click("Save anyway");
    let with_comment = with_trailing_comma.replacen("\"responses\",\r\n", "\"responses\" \r\n// note\r\n", 1);
    assert_eq!(machine.read("a.json"), with_comment);

    user.click("Form");
    user.sees("JSON is broken");
    user.click("Apply all safe fixes");
    user.sees_file_accepted();
}

#[test]
fn undo_spans_the_form_and_the_source() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    let after_form_edit = user.text().to_owned();
    user.shortcut(Key::E);
    user.fill("Source text", "{");
    assert_eq!(user.text(), "{");

    user.shortcut(Key::Z);
    assert_eq!(user.text(), after_form_edit);

    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn the_form_shows_and_repairs_invalid_values() {
    let invalid = TEAM
        .replacen("\"default_effort\": \"medium\"", "\"default_effort\": \"Medium\"", 1)
        .replacen("\"model_type\": \"team-batch\"", "\"model_type\": 7", 1);
    let (_machine, mut user) = open(invalid);

    user.click("Change to medium");
    // F8 goes to the next problem.
    user.press(Key::F8);
    assert_eq!(user.control("Model").value().as_deref(), Some("7"));
    user.write("team-batch");

    assert_eq!(user.text(), TEAM);
}

#[test]
fn an_override_keeps_its_wrapper_and_hides_its_secrets() {
    let key_line = format!("\"api_key\": \"{KEY}\",\n    ");
    let with_key = OVERRIDE.replace("\"api_version\"", &format!("{key_line}\"api_version\""));
    let (machine, mut user) = open(&with_key);
    // The page shows what becomes of max with the override, and without it.
    user.sees("max is sent as xhigh");
    user.sees_together(&["Without it", "max is recorded"]);

    user.fill("Revision", "mine-2");
    user.review();
    user.click("JSON");
    user.does_not_see("FAKE");
    user.press(Key::Escape);

    user.click("JSON");
    user.sees("\"api_key\": \"••••");
    user.does_not_see("FAKE");
    user.click("Show secrets");
    user.sees(KEY);

    user.save_anyway();
    assert_eq!(machine.read("a.json"), with_key.replace("laptop-luna-1", "mine-2"));
}

#[test]
fn a_large_file_with_a_problem_in_every_entry_is_edited_a_part_at_a_time() {
    let padding = " ".repeat(40);
    let entries: Vec<_> = (0..5000)
        .map(|number| format!(r#"{{"model_type": "m{number}", "note": "{padding}"}}"#))
        .collect();
    let text = format!("{{\"models\": [\n{}\n]}}", entries.join(",\n"));
    let (_machine, mut user) = open(&text);
    assert!(user.open_session().checked.report.errors > 30_000);

    user.click("JSON");
    user.does_not_see("m4999");

    user.command("go to a line");
    user.write("5001");
    user.press(Key::Enter);
    user.click("Form");
    user.sees("note");

    user.shortcut(Key::H);
    user.write("\"m4999\", \"note\"");
    user.press(Key::Tab);
    user.write("\"m4999\", \"memo\"");
    user.click("Replace all");

    user.sees("\"m4999\", \"memo\": ");
    let (before, after) = text.rsplit_once("\"note\"").unwrap();
    // `assert_eq!` would print both of the large texts.
    assert!(user.text() == format!("{before}\"memo\"{after}"));
}

#[test]
fn an_idle_window_asks_for_no_frame() {
    let (_machine, mut user) = open(TEAM);
    user.click("Revision");
    user.harness.remove_cursor();

    user.wait_until(|user| {
        let viewport = &user.harness.output().viewport_output[&ViewportId::ROOT];
        viewport.repaint_delay == Duration::MAX
    });

    assert!(user.control("Revision").is_focused());
}

#[test]
fn an_empty_file_offers_a_start_and_an_open_quote_is_not_taken_for_a_missing_comma() {
    let (_machine, mut user) = open("");

    user.click("Fix: Start from the built-in catalog");
    assert_eq!(user.text(), built_in());

    user.fill("Source text", &built_in().replacen("openai\"", "openai", 1));
    user.sees("closing quote");
    user.does_not_see("missing-comma");
}

#[test]
fn typing_into_a_value_too_long_to_show_keeps_the_rest_of_it() {
    let long_name = "n".repeat(5000);
    let (machine, mut user) = open(TEAM.replace("\"team-batch\"", &format!("\"{long_name}\"")));
    user.command("nnnn");

    user.press(Key::F2);
    user.press(Key::Home);
    user.write("a");
    user.press(Key::End);
    user.write("z");
    user.save_anyway();
    assert_eq!(machine.read("a.json"), TEAM.replace("\"team-batch\"", &format!("\"a{long_name}z\"")));

    user.fill("Model", "team-batch");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn saved_is_no_longer_said_after_the_next_edit() {
    const SAVED_NOTICE: &str = "Saved a.json";
    let (_machine, mut user) = open(TEAM);
    user.shortcut(Key::D);
    user.shortcut(Key::S);
    user.sees(SAVED_NOTICE);

    user.click("Support max");

    user.does_not_see(SAVED_NOTICE);
}

#[test]
fn delete_removes_what_the_palette_has_selected() {
    let (_machine, mut user) = open(TEAM);
    user.fill("Filter entries", "team-");

    user.command("select all");
    user.press(Key::Delete);

    assert!(!user.text().contains("\"model_type\": \"team-"));
    assert!(user.text().contains("gpt-6-astra"));
}

#[test]
fn the_first_screen_counts_only_the_problems_that_it_lists() {
    let mut user = Machine::new().start(None);

    user.shortcut(Key::Num1);

    let report = &user.open_session().checked.report;
    assert_eq!(report.errors, 0);
    assert_eq!(report.warnings(), 0);
    assert_eq!(report.unlisted(), 0);
    user.does_not_see("problem");
    user.does_not_see("warning");
}
