//! The Inspect page: what Eigent and Deuz send to a model, for one model or for several side by side.
//!
//! The tests that try an override are in `overriding.rs`.

use egui::Key;
use serde_json::{Value, json};

use super::inspect_page::{ask, current_answer, sent_for, shown_diagram, stopped_at};
use super::{KEY, OVERRIDE, User};
use crate::tools::inspect::Question;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{DiagramStage, EffortOutcome, EigentResult};

/// Part of the warning that the answer is an earlier one, because something that was typed can't be read.
const STALE_WARNING: &str = "out of date";

/// Checks which `platform/model` and effort the answer on the screen is about, and returns its question.
#[track_caller]
fn sees_answer_for(user: &mut User, names: &str, effort: Option<&str>) -> Question {
    let answer = current_answer(user);
    assert_eq!(answer.question.names(), names);
    assert_eq!(answer.question.effort.as_deref(), effort);
    user.sees(&answer.subject());
    answer.question
}

#[test]
fn the_answer_follows_the_question_the_grid_and_unsaved_edits() {
    const ERROR_CODE: &str = "\"unsupported_thinking_effort\"";
    let (_machine, mut user) = ask("openai", "gpt-6-sol");

    user.click("Answer: max is rejected");
    user.sees_together(&["max is rejected", "its entry", "low, medium and high"]);
    user.sees("yet confirmed");
    let diagram = shown_diagram(&mut user);
    for effort in [Effort::Low, Effort::Medium, Effort::High] {
        assert_eq!(sent_for(&diagram, effort), Some(effort.as_str()));
        assert_eq!(stopped_at(&diagram, effort), None);
    }
    for effort in [Effort::Xhigh, Effort::Max] {
        assert_eq!(stopped_at(&diagram, effort), Some(DiagramStage::Admission));
    }

    user.does_not_see(ERROR_CODE);
    user.click("Provider: every effort");
    user.click("Grid: max with tools");
    user.click("Answer: details of Eigent's check");
    user.sees(ERROR_CODE);

    user.click("More settings");
    user.click("With function tools");
    user.click("Effort: high");
    let question = sees_answer_for(&mut user, "openai/gpt-6-sol", Some("high"));
    assert!(!question.tools);
    user.click("What the digest is made from");
    user.sees("\"catalog_revision\":\"2026-09-25.1\"");

    // An edit on the Catalog page counts before it is saved.
    user.click("Effort: max");
    user.command("openai/gpt-6-sol");
    user.click("Support max");
    user.shortcut(Key::Num2);
    assert_eq!(sent_for(&shown_diagram(&mut user), Effort::Max), Some("max"));

    check_copies_of_sol_at_max(&mut user);
}

/// Copies the answer for `openai/gpt-6-sol` at max, which Eigent must accept, in each of its three forms.
fn check_copies_of_sol_at_max(user: &mut User) {
    user.click("More ways to copy");
    user.click("Copy the whole answer as JSON");
    let answer: Value = serde_json::from_str(&user.copied).unwrap();
    assert_eq!(answer["rejected"], false);

    user.click("Copy the answer");
    let last_line = user.copied.trim_end().lines().last().unwrap();
    assert!(last_line.contains("modelcap inspect openai gpt-6-sol"), "{last_line}");

    user.command("copy markdown");
    assert!(user.copied.contains("openai/gpt-6-sol, effort max"), "{}", user.copied);
}

#[test]
fn names_complete_and_an_unknown_one_gets_an_answer_and_near_misses() {
    let (_machine, mut user) = ask("azure", "team-bacth");
    assert_eq!(stopped_at(&shown_diagram(&mut user), Effort::Medium), Some(DiagramStage::Request));
    user.sees(EffortOutcome::NotSent.label());

    user.click("azure/team-batch");
    sees_answer_for(&mut user, "azure/team-batch", None);

    // Enter takes a completion, together with its platform.
    user.fill("Model", "opus-5-5");
    user.press(Key::Enter);
    sees_answer_for(&mut user, "anthropic/claude-opus-5-5", None);

    // A name that is complete stays, although longer ones start with it.
    user.fill("Platform", "openai");
    user.fill("Model", "gpt-5");
    user.press(Key::Enter);
    sees_answer_for(&mut user, "openai/gpt-5", None);

    // Tab moves on without completing.
    user.fill("Model", "claude-opus-5-5");
    user.fill("Platform", "op");
    user.press(Key::Tab);
    assert!(user.control("Model").is_focused());
    user.sees("op/claude-opus-5-5");
}

#[test]
fn a_pasted_body_fills_the_question_and_its_keys_are_gone() {
    let (machine, mut user) = ask("x", "y");
    let chat_body = json!({
        "model_platform": "azure",
        "model_type": "team-luna-east",
        "thinking_effort": "high",
        "api_key": KEY,
        "api_url": "https://acme.example.com",
        "model_config_dict": {"reasoning_effort": "low"},
    });

    user.paste(&chat_body.to_string());

    sees_answer_for(&mut user, "azure/team-luna-east", Some("high"));
    user.sees("\"reasoning_effort\": \"low\"");
    for secret in ["FAKE", "acme"] {
        user.does_not_see(secret);
        assert!(!machine.stored().contains(secret), "{secret}");
    }
}

#[test]
fn a_broken_box_gets_its_line_and_the_answer_goes_stale() {
    let (_machine, mut user) = ask("openai", "gpt-6-luna");
    user.click("More settings");

    user.fill("Model parameters JSON", "{\n\"a\": 1,}");
    user.sees_together(&[STALE_WARNING, "Line 2", "trailing comma"]);

    // An override for another model can be read, so its rejection is a fresh answer.
    user.fill("Model parameters JSON", "{}");
    user.fill("Override JSON", OVERRIDE);
    user.does_not_see(STALE_WARNING);
    user.sees("azure/laptop-luna");
    user.sees("override is rejected");
}

#[test]
fn each_kind_of_agent_gets_its_own_answer() {
    let (_machine, mut user) = ask("openai", "gpt-5.5");
    user.click("Effort: max");
    user.click("More settings");

    user.click("Agent: Managed");
    assert!(matches!(
        current_answer(&mut user).eigent.simulation.eigent_result,
        EigentResult::RejectedAsManaged(_)
    ));
    user.sees_together(&["max is rejected", "managed agent"]);

    user.click("Agent: Custom");
    user.sees_together(&["custom agent", "no pin"]);

    user.click("Reset the settings");
    user.sees_together(&["Eigent guesses", "low, medium and high"]);
}

#[test]
fn deuz_has_its_own_clamps_controls_and_mapping() {
    let (_machine, mut user) = ask("openai", "gpt-6-astra");
    user.click("Effort: max");
    user.does_not_see("by Deuz");

    user.click("Deuz");
    user.sees_together(&["max by Eigent", "xhigh by Deuz"]);
    assert_eq!(user.screen().matches("this call\n").count(), 1, "one clamp has the badge");
    user.does_not_see("Model parameters JSON");

    user.fill("temperature", "0.2");
    user.sees("temperature is dropped");

    user.click("More options");
    user.click("Deuz protocol");
    user.click("chat_completions");
    user.sees_together(&["Chat Completions", "as chosen"]);

    // What isn't known of a model is listed once, and not row by row.
    user.fill("Model", "never-heard-of-it");
    user.sees("fallback's rules");
    user.sees("nothing for max");
    assert_eq!(user.screen().matches("Not known to Deuz").count(), 1);
    user.does_not_see("unknown\n");

    user.click("Add a capability");
    user.click("reasoning");
    user.sees("max as xhigh");
}

#[test]
fn the_matrix_filters_sorts_and_opens_a_cell() {
    let (_machine, mut user) = ask("x", "y");
    user.click("All models");
    user.sees("86 models");

    // The second click reverses the order.
    user.fill("Filter models", "eigent azure");
    user.click("Sort by max");
    user.click("Sort by max");
    let screen = user.screen();
    let first_max_cell = screen.lines().find(|line| line.contains(" at max: ")).unwrap();
    assert!(first_max_cell.ends_with(EffortOutcome::Rejected.label()), "{first_max_cell}");

    user.click("Matrix with tools");
    user.click("Eigent azure/gpt-6-sol at xhigh");
    let question = sees_answer_for(&mut user, "azure/gpt-6-sol", Some("xhigh"));
    assert!(!question.tools);
}

#[test]
fn models_are_compared_side_by_side_with_their_differences_marked() {
    let (_machine, mut user) = ask("openai", "gpt-6-luna");

    user.click("Compare");
    user.fill("Other model", "gpt-6-sol");
    user.click("Add to the comparison");
    user.sees("openai/gpt-6-sol");
    user.sees("max differs");

    user.click("Copy the answer");
    let command = "modelcap inspect openai gpt-6-luna --catalog a.json --compare openai/gpt-6-sol --full\n";
    assert!(user.copied.contains("rejected"), "{}", user.copied);
    assert!(user.copied.ends_with(command), "{}", user.copied);
    assert!(!user.copied.contains("Vision"), "{}", user.copied);

    // Four models are the most that fit.
    for model in ["one", "two"] {
        user.fill("Other model", model);
        user.click("Add to the comparison");
    }
    user.sees("Remove one to");
}

#[test]
fn a_claim_stays_with_its_model_and_is_labelled() {
    let (_machine, mut user) = ask("ollama", "mine");
    user.click("Deuz");
    user.click("More options");

    user.fill("Capability claims", "{ tools: true, maxOutput: 32_000 }");
    user.sees("32,000 tokens (claimed)");

    user.fill("Model", "other");
    user.does_not_see("32,000");
}

#[test]
fn a_stop_offers_its_fix_in_the_catalog_and_notes_move_nothing() {
    const LOW_LANE: &str = "Answer: low is";
    let (machine, mut user) = ask("azure", "team-batch");
    let lane_position = user.control(LOW_LANE).rect();

    user.fill("Model parameters JSON", "{");
    user.sees(STALE_WARNING);
    assert_eq!(user.control(LOW_LANE).rect(), lane_position);

    user.fill("Model parameters JSON", "{}");
    user.click("Answer: fix max");
    assert_eq!(user.control(LOW_LANE).rect(), lane_position);

    user.click("Send max as medium");
    assert_eq!(sent_for(&shown_diagram(&mut user), Effort::Max), Some("medium"));

    user.save_anyway();
    let saved = machine.entry("azure", "team-batch").unwrap();
    assert_eq!(saved.mapping.get(Effort::Max), Some(Effort::Medium));
}

#[test]
fn deuz_speaks_on_eigents_tab_only_of_what_the_provider_rejects() {
    const DEUZ_WARNING: &str = "According to Deuz";
    let (_machine, mut user) = ask("anthropic", "claude-opus-5-5");
    user.does_not_see(DEUZ_WARNING);

    user.fill("Model parameters JSON", r#"{"temperature": 0.2, "tool_choice": {"type": "any"}}"#);
    assert!(!current_answer(&mut user).eigent.simulation.provider_failures().is_empty());
    user.sees_together(&[DEUZ_WARNING, "claude-opus-5-5", "temperature", "tool_choice"]);

    user.fill("Model parameters JSON", r#"{"thinking": {"type": "enabled"}}"#);
    user.sees_together(&[DEUZ_WARNING, "thinking"]);

    // Haiku takes either sampling setting, but not both.
    user.fill("Model", "claude-haiku-5-5");
    user.press(Key::Escape);
    user.fill("Model parameters JSON", r#"{"temperature": 1}"#);
    user.does_not_see(DEUZ_WARNING);

    user.fill("Model parameters JSON", r#"{"temperature": 1, "top_p": 1}"#);
    user.sees_together(&[DEUZ_WARNING, "temperature", "top_p"]);
}
