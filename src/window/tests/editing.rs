use super::*;

#[test]
fn with_no_file_the_built_in_catalog_can_be_explored_and_saved_as_a_copy() {
    let machine = Machine::new();
    let mut user = machine.start(None);
    user.click("Start from the built-in catalog");
    user.sees("Eigent accepts this file");
    user.does_not_see("placeholder");
    user.click("openai / gpt-6-sol");
    user.sees("max with tools is rejected, HTTP 422 unsupported_thinking_effort");
    user.sees("placeholder");
    user.click("Save a copy…");
    user.give_path(&machine.path("copy.json"));
    assert_eq!(machine.read("copy.json"), built_in());
    assert_eq!(user.app().title(), "copy.json – Modelcap");
    user.does_not_see("warning");
}

#[test]
fn open_edit_break_fix_undo_and_save() {
    let crlf = TEAM.replace('\n', "\r\n");
    let (machine, mut user) = open(&crlf);
    user.revise("azure / team-batch", "has space");
    user.sees("Eigent rejects this file, so every model fails");
    user.sees("bad-revision");
    user.sees("Eigent sends nothing");
    user.click("Fix: Keep to");
    user.sees(": caution");
    user.shortcut(Key::Z);
    assert_eq!(user.text(), revised(&crlf, "team-batch", "has space"));
    user.shortcut(Key::Y);

    user.shortcut(Key::S);
    user.sees("Interrupted tasks on azure/team-batch won't resume");
    user.press(Key::Enter);
    assert_eq!(machine.read("a.json"), crlf, "Enter alone cancels");
    user.save_anyway();
    assert_eq!(machine.read("a.json"), revised(&crlf, "team-batch", "has-space"));
    user.sees(": caution");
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
    for name in ["Support medium", "Declare Responses", "Support medium", "Declare Responses"] {
        user.click(name);
        assert!(!user.app().document.session.checked.report.is_rejected());
    }
    assert_eq!(user.text(), TEAM);
    user.does_not_see("Review 1");
}

#[test]
fn the_profile_follows_the_form_and_a_flag_reverts_its_field() {
    let (_machine, mut user) = open(TEAM);
    user.click("Send max as");
    user.click("xhigh");
    user.click("With tools: Default");
    user.sees("max with tools is sent as xhigh, and the provider rejects the request, reasoning_effort = xhigh on Chat");
    user.sees("max is sent as xhigh");
    user.click("Revert supported_efforts");
    user.does_not_see("max is sent as xhigh");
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
    user.click("azure / team-luna-east");
    user.shortcut(Key::D);
    user.write("team-luna-north");
    user.sees("azure / team-luna-north, new");
    user.shortcut(Key::N);
    user.click("Remove the selection");
    user.shortcut(Key::S);
    let saved = machine.read("a.json");
    assert_eq!(crate::base::json::Splice::between(TEAM, &saved).range.len(), 0, "only an insertion");
    assert!(saved.contains("\n      \"model_type\": \"team-luna-north\",\n") && !saved.contains("new-model"));

    user.click("azure / gpt-6-luna");
    user.press(Key::Delete);
    user.click("azure / gpt-6-luna, removed");
    user.sees("max with tools is recorded but not sent");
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
    user.sees("Digest changed: interrupted tasks on azure/team-batch won't resume.");
    user.click("Revert the name");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn the_top_level_revision_warns_first_and_then_flags_every_entry() {
    let (_machine, mut user) = open(TEAM);
    user.click("Catalog settings");
    user.sees("Leave this alone when you add an entry");
    user.fill("Catalog revision", "next");
    user.sees(": caution");
    user.click("Revert the catalog revision");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn broken_syntax_opens_in_the_source_and_saving_it_needs_a_yes() {
    let broken = TEAM.replacen("\"responses\"\n", "\"responses\",\n", 1).replace('\n', "\r\n");
    let (machine, mut user) = open(&broken);
    user.sees("trailing-comma");
    user.click("error at ");
    user.write(" ");
    user.sees("Eigent accepts this file");
    user.does_not_see("Review 1");
    user.press(Key::Enter);
    user.write("// note");
    user.shortcut(Key::S);
    user.sees("Eigent rejects this file, so every model would fail");
    user.click("Save anyway");
    assert_eq!(
        machine.read("a.json"),
        broken.replacen("\"responses\",\r\n", "\"responses\" \r\n// note\r\n", 1)
    );
    user.click("Form");
    user.sees("The JSON is broken");
    user.click("Apply all safe fixes");
    user.sees("Eigent accepts this file");
}

#[test]
fn undo_spans_the_form_and_the_source() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    let toggled = user.text().to_owned();
    user.shortcut(Key::E);
    user.fill("Source text", "{");
    assert_eq!(user.text(), "{");
    user.shortcut(Key::Z);
    assert_eq!(user.text(), toggled);
    user.shortcut(Key::Z);
    assert_eq!(user.text(), TEAM);
}

#[test]
fn the_form_shows_and_repairs_invalid_values() {
    let text = TEAM.replacen("\"default_effort\": \"medium\"", "\"default_effort\": \"Medium\"", 1);
    let (_machine, mut user) = open(text.replacen("\"model_type\": \"team-batch\"", "\"model_type\": 7", 1));
    user.click("Change to medium");
    user.press(Key::F8);
    assert_eq!(user.control("Model").value().as_deref(), Some("7"));
    user.write("team-batch");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn an_override_keeps_its_wrapper_and_hides_its_secrets() {
    let text = OVERRIDE.replace("\"api_version\"", &format!("\"api_key\": \"{KEY}\",\n    \"api_version\""));
    let (machine, mut user) = open(&text);
    user.sees("max is sent as xhigh");
    user.sees("max is recorded but not sent");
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
    assert_eq!(machine.read("a.json"), text.replace("laptop-luna-1", "mine-2"));
}

#[test]
fn a_large_file_with_a_problem_in_every_entry_is_edited_a_part_at_a_time() {
    let entries: Vec<_> = (0..5000)
        .map(|n| format!("{{\"model_type\": \"m{n}\", \"note\": \"{:40}\"}}", ""))
        .collect();
    let text = format!("{{\"models\": [\n{}\n]}}", entries.join(",\n"));
    let (_machine, mut user) = open(&text);
    assert!(user.app().document.session.checked.report.errors > 30_000);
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
    let at = text.rfind("\"note\"").unwrap();
    assert!(user.text() == format!("{}\"memo\"{}", &text[..at], &text[at + 6..]));
}

#[test]
fn an_idle_window_asks_for_no_frame() {
    let (_machine, mut user) = open(TEAM);
    user.click("Revision");
    user.harness.remove_cursor();
    user.wait_until(|user| {
        user.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == Duration::MAX
    });
    assert!(user.control("Revision").is_focused());
}

#[test]
fn an_empty_file_offers_a_start_and_an_open_quote_is_not_taken_for_a_missing_comma() {
    let (_machine, mut user) = open("");
    user.click("Fix: Start from the built-in catalog");
    assert_eq!(user.text(), built_in());
    user.fill("Source text", &built_in().replacen("openai\"", "openai", 1));
    user.sees("Is a closing quote missing?");
    user.does_not_see("missing-comma");
}

#[test]
fn typing_into_a_value_too_long_to_show_keeps_the_rest_of_it() {
    let long = "n".repeat(5000);
    let (machine, mut user) = open(TEAM.replace("\"team-batch\"", &format!("\"{long}\"")));
    user.command("nnnn");
    user.press(Key::F2);
    user.press(Key::Home);
    user.write("a");
    user.press(Key::End);
    user.write("z");
    user.save_anyway();
    assert_eq!(machine.read("a.json"), TEAM.replace("\"team-batch\"", &format!("\"a{long}z\"")));
    user.fill("Model", "team-batch");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn saved_is_no_longer_said_after_the_next_edit() {
    let (_machine, mut user) = open(TEAM);
    user.shortcut(Key::D);
    user.shortcut(Key::S);
    user.sees("Saved a.json");
    user.click("Support max");
    user.does_not_see("Saved a.json");
}

#[test]
fn delete_removes_what_the_palette_has_selected() {
    let (_machine, mut user) = open(TEAM);
    user.fill("Filter entries", "team-");
    user.command("select all");
    user.press(Key::Delete);
    assert!(!user.text().contains("\"model_type\": \"team-") && user.text().contains("gpt-6-astra"));
}

#[test]
fn the_first_screen_counts_only_the_problems_that_it_lists() {
    let mut user = Machine::new().start(None);
    user.shortcut(Key::Num1);
    let report = &user.app().document.session.checked.report;
    assert_eq!((report.errors + report.warnings(), report.unlisted()), (0, 0));
    user.does_not_see("problem");
    user.does_not_see("warning");
}
