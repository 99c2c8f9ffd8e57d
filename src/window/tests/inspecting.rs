use serde_json::{Value, json};

use super::{User, *};
use crate::upstream::eigent::Effort;

fn ask(platform: &str, model: &str) -> (Machine, User) {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::Num2);
    user.fill("Platform", platform);
    user.fill("Model", model);
    user.press(Key::Escape);
    (machine, user)
}

#[test]
fn the_answer_follows_the_question_the_grid_and_unsaved_edits() {
    let (_machine, mut user) = ask("openai", "gpt-6-sol");
    user.click("Answer: max is rejected");
    user.sees("max is rejected: its entry allows only low, medium and high");
    user.sees("On openai/gpt-6-sol: low is sent as asked; medium is sent as asked; high is sent as asked; xhigh is rejected; max is rejected.");
    user.sees("only because they aren't yet confirmed");
    user.does_not_see("\"unsupported_thinking_effort\"");
    user.click("Provider: every effort");
    user.click("Grid: max with tools");
    user.click("Answer: details of Eigent's check");
    user.sees("\"unsupported_thinking_effort\"");
    user.click("More settings");
    user.click("With function tools");
    user.click("Effort: high");
    user.sees("openai/gpt-6-sol, effort high, without tools");
    user.click("What the digest is made from");
    user.sees("\"catalog_revision\":\"2026-09-25.1\"");

    user.click("Effort: max");
    user.command("openai/gpt-6-sol");
    user.click("Support max");
    user.shortcut(Key::Num2);
    user.sees("max is sent as asked");
    user.click("More ways to copy");
    user.click("Copy the whole answer as JSON");
    assert_eq!(serde_json::from_str::<Value>(&user.copied).unwrap()["rejected"], false);
    user.click("Copy the answer");
    assert!(
        user.copied
            .trim_end()
            .lines()
            .last()
            .unwrap()
            .contains("modelcap inspect openai gpt-6-sol")
    );
    user.command("copy markdown");
    assert!(user.copied.contains("openai/gpt-6-sol, effort max"), "{}", user.copied);
}

#[test]
fn names_complete_and_an_unknown_one_gets_an_answer_and_near_misses() {
    let (_machine, mut user) = ask("azure", "team-bacth");
    user.sees("medium is recorded but not sent");
    user.click("azure/team-batch");
    user.sees("azure/team-batch, no effort");
    user.fill("Model", "opus-5-5");
    user.press(Key::Enter);
    user.sees("anthropic/claude-opus-5-5, no effort");
    user.fill("Platform", "openai");
    user.fill("Model", "gpt-5");
    user.press(Key::Enter);
    user.sees("openai/gpt-5, no effort");
    user.fill("Model", "claude-opus-5-5");
    user.fill("Platform", "op");
    user.press(Key::Tab);
    assert!(user.control("Model").is_focused());
    user.sees("op/claude-opus-5-5");
}

#[test]
fn a_pasted_body_fills_the_question_and_its_keys_are_gone() {
    let (machine, mut user) = ask("x", "y");
    let body = json!({
        "model_platform": "azure", "model_type": "team-luna-east", "thinking_effort": "high", "api_key": KEY,
        "api_url": "https://acme.example.com", "model_config_dict": {"reasoning_effort": "low"},
    });
    user.paste(&body.to_string());

    user.sees("azure/team-luna-east, effort high");
    user.sees("\"reasoning_effort\": \"low\"");
    assert!(
        ["FAKE", "acme"]
            .iter()
            .all(|secret| !(user.screen() + &machine.stored()).contains(secret))
    );
}

#[test]
fn a_broken_box_gets_its_line_and_the_answer_goes_stale() {
    let (_machine, mut user) = ask("openai", "gpt-6-luna");
    user.click("More settings");
    user.fill("Model parameters JSON", "{\n\"a\": 1,}");
    user.sees("can't be read. Line 2: A trailing comma");
    user.fill("Model parameters JSON", "{}");
    user.fill("Override JSON", OVERRIDE);
    user.does_not_see("out of date");
    user.sees("azure/laptop-luna");
    user.sees("The override is rejected");
}

#[test]
fn each_kind_of_agent_gets_its_own_answer() {
    let (_machine, mut user) = ask("openai", "gpt-5.5");
    user.click("Effort: max");
    user.click("More settings");
    user.click("Agent: Managed");
    user.sees("max is rejected for a managed agent");
    user.click("Agent: Custom");
    user.sees("A custom agent gets no pin and no effort from its task");
    user.click("Reset the settings");
    user.sees("from its name, Eigent guesses that it takes only low, medium and high");
}

#[test]
fn deuz_has_its_own_clamps_controls_and_mapping() {
    let (_machine, mut user) = ask("openai", "gpt-6-astra");
    user.click("Effort: max");
    user.does_not_see("by Deuz");
    user.click("Deuz");
    user.sees("max is sent as max by Eigent and as xhigh by Deuz.");
    assert_eq!(user.screen().matches("this call\n").count(), 1);
    user.does_not_see("Model parameters JSON");
    user.fill("temperature", "0.2");
    user.sees("temperature is dropped");
    user.click("More options");
    user.click("Deuz protocol");
    user.click("chat_completions");
    user.sees("Deuz calls Chat Completions, as chosen");
    user.fill("Model", "never-heard-of-it");
    user.sees("Deuz doesn't know this model. These are its fallback's rules");
    user.sees("Deuz sends nothing for max");
    assert_eq!(
        (user.screen().matches("Not known to Deuz").count(), user.screen().matches("unknown\n").count()),
        (1, 0)
    );
    user.click("Add a capability");
    user.click("reasoning");
    user.sees("Deuz sends max as xhigh");
}

#[test]
fn the_matrix_filters_sorts_and_opens_a_cell() {
    let (_machine, mut user) = ask("x", "y");
    user.click("All models");
    user.sees("86 models");
    user.fill("Filter models", "eigent azure");
    user.click("Sort by max");
    user.click("Sort by max");
    assert!(
        user.screen()
            .lines()
            .find(|line| line.contains(" at max: "))
            .unwrap()
            .ends_with("rejected")
    );
    user.click("Matrix with tools");
    user.click("Eigent azure/gpt-6-sol at xhigh");
    user.sees("azure/gpt-6-sol, effort xhigh, without tools");
}

#[test]
fn an_override_is_tried_copied_and_moved_into_the_catalog_and_back() {
    let (machine, mut user) = ask("azure", "laptop");
    user.try_three_levels();
    user.click("Send max as");
    user.click("max");
    user.sees("max is sent as asked");
    user.sees("max is recorded but not sent");
    user.fill("Model", "laptop-2");
    user.does_not_see("422");
    user.does_not_see("With the override");
    user.fill("Model", "laptop");
    user.sees("max is sent as asked");
    let copied = |user: &mut User| {
        user.click("Copy for extra_params");
        serde_json::from_str::<Value>(&user.copied).unwrap()["extra_params"]["model_capability"].take()
    };
    let bare = copied(&mut user);

    user.click("Add to a catalog…");
    user.sees("in a way that isn't known to work.");
    user.press(Key::Escape);
    user.click("Discard the override");
    user.shortcut(Key::S);
    assert_eq!(serde_json::from_str::<Value>(&machine.read("a.json")).unwrap()["models"][9], bare);
    user.shortcut(Key::Num1);
    user.click("Try an override");
    assert_eq!(copied(&mut user)["provider_mapping"], bare["provider_mapping"]);
}

#[test]
fn an_open_override_answers_for_its_model_and_moves_into_a_catalog() {
    let (machine, mut user) = open(OVERRIDE);
    user.shortcut(Key::Num2);
    user.sees("The open override applies to this model.");
    user.shortcut(Key::Num1);
    user.click("Add to a catalog…");
    user.give_path(&machine.write("team.json", TEAM));
    user.click("Save");
    assert!(machine.read("team.json").contains("\"model_type\": \"laptop-luna\""));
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
    assert!(user.copied.contains("rejected") && user.copied.ends_with(command), "{}", user.copied);
    assert!(!user.copied.contains("Vision"), "{}", user.copied);
    for model in ["one", "two"] {
        user.fill("Other model", model);
        user.click("Add to the comparison");
    }
    user.sees("Remove one to add another");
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
fn a_tried_override_has_its_own_undo_and_is_saved_as_a_file() {
    let (machine, mut user) = ask("azure", "laptop");
    user.try_three_levels();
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
    user.sees("With the override");
    user.command("copy tried");
    assert!(user.copied.contains("\"model_capability\""));
    user.command("discard tried");
    user.does_not_see("With the override");
    user.command("compare models");
    assert_eq!(user.app().pages.inspector.tab, crate::window::state::InspectorTab::Compare);
}

#[test]
fn undo_on_any_tab_is_the_overrides_while_one_is_tried() {
    let (_machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");
    let edited = user.text().to_owned();
    user.click("Try an override");
    user.click("Eigent");
    (0..3).for_each(|_| user.shortcut(Key::Z));
    assert_eq!(user.text(), edited);
    assert!(user.app().pages.inspector.tried().is_none());
    user.shortcut(Key::Y);
    let tried = user.app().pages.inspector.tried().unwrap();
    user.command("openai/gpt-6-sol");
    user.shortcut(Key::I);
    assert!(user.app().pages.inspector.tried().is_none());
    user.command("azure/team-batch");
    user.shortcut(Key::I);
    user.click("Override");
    user.shortcut(Key::Z);
    assert_eq!(user.app().pages.inspector.tried(), Some(tried));
}

#[test]
fn a_tried_override_and_a_comparison_come_back_at_the_next_start() {
    let (machine, mut user) = ask("azure", "laptop");
    user.try_three_levels();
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
    user.sees("max is sent as asked");
}

impl User {
    fn try_three_levels(&mut self) {
        self.click("Try an override");
        self.fill("Search models", "unheard-of");
        ["Takes low", "Takes medium", "Takes high", "Use this model"]
            .into_iter()
            .for_each(|name| self.click(name));
    }
}

#[test]
fn a_stop_offers_its_fix_in_the_catalog_and_notes_move_nothing() {
    let (machine, mut user) = ask("azure", "team-batch");
    let place = |user: &User| user.control("Answer: low is").rect();
    let before = place(&user);
    user.fill("Model parameters JSON", "{");
    user.sees("out of date");
    assert_eq!(place(&user), before);
    user.fill("Model parameters JSON", "{}");
    user.click("Answer: fix max");
    assert_eq!(place(&user), before);
    user.click("Send max as medium");
    user.sees("max is clamped to medium");
    user.save_anyway();
    assert_eq!(machine.entry("azure", "team-batch").unwrap().mapping.get(Effort::Max), Some(Effort::Medium));
}

#[test]
fn deuz_speaks_on_eigents_tab_only_of_what_the_provider_refuses() {
    let (_machine, mut user) = ask("anthropic", "claude-opus-5-5");
    user.does_not_see("According to Deuz");
    user.fill("Model parameters JSON", r#"{"temperature": 0.2, "tool_choice": {"type": "any"}}"#);
    user.sees("fails at the provider");
    user.sees("claude-opus-5-5 rejects temperature and a forced tool_choice");
    user.fill("Model parameters JSON", r#"{"thinking": {"type": "enabled"}}"#);
    user.sees("rejects this type of thinking");
    user.fill("Model", "claude-haiku-5-5");
    user.press(Key::Escape);
    user.fill("Model parameters JSON", r#"{"temperature": 1}"#);
    user.does_not_see("According to Deuz");
    user.fill("Model parameters JSON", r#"{"temperature": 1, "top_p": 1}"#);
    user.sees("temperature together with top_p");
}
