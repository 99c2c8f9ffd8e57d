//! Trying an override on the Inspect page, and what can then be done with it.
//!
//! An override is one entry that takes the place of the catalog for one model. Trying it changes no file.

use egui::Key;
use serde_json::{Value, json};

use super::inspect_page::{ask, current_answer, sent_for, shown_diagram, stopped_at};
use super::{Machine, OVERRIDE, TEAM, User, open};
use crate::upstream::eigent::Effort;
use crate::upstream::wire::DiagramStage;
use crate::window::state::InspectorTab;

/// The heading of the picture that is shown only while an override is being tried.
const PREVIEW_HEADING: &str = "With the override";

/// Asks about `azure/laptop`, which no catalog has, and tries an override for a model that takes low, medium
/// and high. That override supports xhigh and max too, by clamping them.
fn try_three_efforts() -> (Machine, User) {
    let (machine, mut user) = ask("azure", "laptop");
    user.click("Try an override");
    user.fill("Search models", "unheard-of");
    user.click("Takes low");
    user.click("Takes medium");
    user.click("Takes high");
    user.click("Use this model");
    (machine, user)
}

/// Copies the override, and returns the entry without its wrapper.
#[track_caller]
fn copy_override(user: &mut User) -> Value {
    user.click("Copy for extra_params");
    let copied: Value = serde_json::from_str(&user.copied).unwrap();
    copied["extra_params"]["model_capability"].clone()
}

#[test]
fn an_override_is_tried_copied_and_moved_into_the_catalog_and_back() {
    let (machine, mut user) = try_three_efforts();

    user.click("Send max as");
    user.click("max");
    assert_eq!(sent_for(&shown_diagram(&mut user), Effort::Max), Some("max"));
    let without_override = current_answer(&mut user).eigent.diagram_without_override.unwrap();
    assert_eq!(stopped_at(&without_override, Effort::Max), Some(DiagramStage::Request));
    user.sees(&without_override.text());

    // The override stays with its model while another is asked about.
    user.fill("Model", "laptop-2");
    user.does_not_see("422");
    user.does_not_see(PREVIEW_HEADING);
    user.fill("Model", "laptop");
    assert_eq!(sent_for(&shown_diagram(&mut user), Effort::Max), Some("max"));
    let tried = copy_override(&mut user);

    user.click("Add to a catalog…");
    user.sees_together(&["would be sent", "known to work"]);
    user.press(Key::Escape);
    user.click("Discard the override");
    user.shortcut(Key::S);
    let saved: Value = serde_json::from_str(&machine.read("a.json")).unwrap();
    assert_eq!(saved["models"][9], tried);

    user.shortcut(Key::Num1);
    user.click("Try an override");
    assert_eq!(copy_override(&mut user)["provider_mapping"], tried["provider_mapping"]);
}

#[test]
fn an_open_override_answers_for_its_model_and_moves_into_a_catalog() {
    let (machine, mut user) = open(OVERRIDE);

    user.shortcut(Key::Num2);
    user.sees("open override applies");

    user.shortcut(Key::Num1);
    user.click("Add to a catalog…");
    user.give_path(&machine.write("team.json", TEAM));
    user.click("Save");
    assert!(machine.read("team.json").contains("\"model_type\": \"laptop-luna\""));
}

#[test]
fn a_tried_override_has_its_own_undo_and_is_saved_as_a_file() {
    let (machine, mut user) = try_three_efforts();
    user.click("Support xhigh");
    user.click("Support max");

    user.shortcut(Key::Z);
    user.click("Save as a file…");
    user.press(Key::Enter);

    let saved: Value = serde_json::from_str(&machine.read("override.json")).unwrap();
    assert_eq!(saved["supported_efforts"], json!(["low", "medium", "high", "max"]));
    assert_eq!(user.text(), TEAM);
}

#[test]
fn the_palette_acts_on_the_question() {
    let (_machine, mut user) = open(TEAM);
    user.shortcut(Key::Num2);

    user.command("try an override");
    user.sees(PREVIEW_HEADING);

    user.command("copy tried");
    assert!(user.copied.contains("\"model_capability\""));

    user.command("discard tried");
    user.does_not_see(PREVIEW_HEADING);

    user.command("compare models");
    assert_eq!(user.app().pages.inspector.tab, InspectorTab::Compare);
}

#[test]
fn undo_on_any_tab_is_the_overrides_while_one_is_tried() {
    let (_machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");
    let edited = user.text().to_owned();
    user.click("Try an override");
    user.click("Eigent");

    // However often it is pressed, Undo never reaches the document's edit.
    for _ in 0..3 {
        user.shortcut(Key::Z);
    }
    assert_eq!(user.text(), edited);
    assert!(user.app().pages.inspector.valid_trial_entry().is_none());

    user.shortcut(Key::Y);
    let tried = user.app().pages.inspector.valid_trial_entry().unwrap();

    // Inspecting another model puts the override aside.
    user.command("openai/gpt-6-sol");
    user.shortcut(Key::I);
    assert!(user.app().pages.inspector.valid_trial_entry().is_none());

    user.command("azure/team-batch");
    user.shortcut(Key::I);
    user.click("Override");
    user.shortcut(Key::Z);
    assert_eq!(user.app().pages.inspector.valid_trial_entry(), Some(tried));
}

#[test]
fn a_tried_override_and_a_comparison_come_back_at_the_next_start() {
    let (machine, mut user) = try_three_efforts();
    user.click("Send max as");
    user.click("max");
    user.click("Compare");
    user.fill("Other model", "team-batch");
    user.click("Add to the comparison");

    user.close();
    let mut user = machine.start(None);

    user.sees("azure/laptop with the override");
    user.sees("Stop comparing azure/team-batch");
    user.click("Override");
    assert_eq!(sent_for(&shown_diagram(&mut user), Effort::Max), Some("max"));
}
