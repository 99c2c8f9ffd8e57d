//! What someone meets who has never seen the window: the start screen, the first save, the order of
//! Tab, and a small screen.

use super::resume::interrupt;
use super::*;
use crate::system::installation::dotenv_line;
use crate::window::state::DialogOutcome;
use crate::window::theme::{MIN_WINDOW, ROW_HEIGHT};

/// The name of the control that has the keyboard focus. It is empty if none has.
fn focused_name(user: &User) -> String {
    let focused = user.harness.root().children_recursive().find(|node| node.is_focused());
    match focused {
        Some(node) => node.accesskit_node().label().unwrap_or_default(),
        None => String::new(),
    }
}

#[track_caller]
fn assert_in_view(user: &User, window: egui::Rect, control: &str) {
    assert!(window.contains_rect(user.control(control).rect()), "{control}");
}

#[test]
fn a_first_catalog_is_made_from_the_start_screen_and_the_first_save_says_how_to_use_it() {
    let machine = Machine::new();
    let mut user = machine.start(None);

    user.click("Start from the built-in catalog");
    user.click("Add");
    user.click("Add a deployment…");
    user.write("prod-luna-eu");
    assert!(!user.is_enabled("Add deployment"), "a name only suggests a model");

    user.fill("Deployment platform", "azure");
    user.click("Model gpt-6-luna");
    user.click("Add deployment");
    user.shortcut(Key::S);
    user.give_path(&machine.path("a.json"));
    assert_eq!(machine.entry("azure", "prod-luna-eu").unwrap().revision, "runs_gpt-6-luna_1");
    assert!(user.app().document.view.shows_how_to_deploy);

    // The banner doesn't come back with the next save.
    user.click("Dismiss");
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    assert!(!user.app().document.view.shows_how_to_deploy);

    user.close();
    machine.start(None).sees("azure / prod-luna-eu");
}

#[test]
fn the_start_screen_leads_to_the_other_two_jobs_with_the_focus_where_one_types() {
    let mut user = Machine::new().start(None);

    user.click("Explain a ticket");
    user.write("Max effort is rejected on gpt-6-sol");
    user.press(Key::Enter);
    user.sees_together(&["allows only", "low, medium and high"]);

    user.command("start screen");
    user.click("Try an override");
    user.write("openai");
    user.press(Key::Tab);
    user.write("gpt-6-sol");
    user.click("Try an override");
    user.click("Support max");
    user.sees_together(&["With the override", "max", "as asked"]);
}

#[test]
fn the_examples_open_with_no_warning() {
    let mut user = Machine::new().start(None);

    for example in ["team example", "override example", "built-in catalog"] {
        user.command(example);

        let session = &user.app().document.session;
        assert!(session.checked.report.problems.is_empty(), "{example}");
        user.does_not_see("Review");
    }
}

#[test]
fn a_changed_digest_gets_one_tag_and_one_sentence() {
    let (_machine, mut user) = open(TEAM);

    user.click("Support low");
    user.click("With tools: Chat");

    let screen = user.screen();
    let sentences = screen.matches("Digest changed").count();
    let tags = screen.lines().filter(|line| *line == "digest changed").count();
    assert_eq!(sentences, 1);
    assert_eq!(tags, 1);
    user.sees_together(&["Digest changed", "won't resume"]);
}

#[test]
fn review_saves_what_it_shows_without_asking_again_and_keeps_a_teams_tools_for_a_team() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");

    user.click("Review 1 change");
    user.does_not_see("History");
    user.does_not_see("For the team");
    user.does_not_see("journal");

    user.press(Key::Enter);
    assert_eq!(machine.read("a.json"), TEAM, "Enter alone closes it");

    user.click("Review 1 change");
    user.click("Save anyway");
    assert_eq!(machine.read("a.json"), revised(TEAM, "team-batch", "r2"));

    // A project file makes it a team's catalog.
    machine.write("modelcap.toml", "");
    user.review();
    user.waits_for("For the team");
    user.sees("History");
}

#[test]
fn review_asks_again_if_a_fresh_look_finds_a_task_that_it_did_not_show() {
    let machine = Machine::new();
    let catalog = machine.write("a.json", TEAM);
    machine.write(".eigent/.env", dotenv_line(&catalog).unwrap());
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-luna-east");
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    user.review();

    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    // A click would run frames, in which the sheet could learn of the task before Save.
    user.harness.state_mut().app.end_dialog(DialogOutcome::Save);
    user.settle();

    user.sees_blocked_tasks(1);
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn tab_goes_from_the_filter_in_reading_order() {
    const PRESSES: usize = 60;
    // The invalid effort gives the list of problems a row.
    let (_machine, mut user) = open(TEAM.replacen("\"low\"", "\"Low\"", 1));
    assert_eq!(focused_name(&user), "Filter entries");

    let mut visited = Vec::new();
    for _ in 0..PRESSES {
        user.press(Key::Tab);
        visited.push(focused_name(&user));
    }

    let reading_order = [
        "Entries",
        "Add",
        "Form",
        "Platform",
        "Model",
        "Revision",
        "Problems list",
        "Eigent release",
        "File menu",
    ];
    let first_visits = reading_order.map(|name| visited.iter().position(|stop| stop == name).expect(name));
    assert!(first_visits.is_sorted(), "{visited:?}");
}

#[test]
fn undo_reaches_the_document_while_the_focus_rests_in_an_untouched_field() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");

    // Going to the Catalog page puts the focus in the filter.
    user.shortcut(Key::Num1);
    user.shortcut(Key::Z);

    assert_eq!(user.text(), TEAM);
}

#[test]
fn deuz_takes_none_a_forced_tool_and_sampling_and_its_call_is_copied() {
    let (_machine, mut user) = open(TEAM);
    user.command("deuz's answer");

    user.fill("Platform", "anthropic");
    user.fill("Model", "claude-opus-5-5");
    user.click("Deuz effort");
    user.click("none");
    user.click("toolChoice");
    user.click("required");
    user.fill("topP", "0,9");
    user.sees_together(&["effort none", "with tools", "toolChoice required", "topP 0.9"]);
    user.sees("toolChoice is changed");

    user.click("Copy the answer");
    assert!(user.copied.contains("topP is dropped"), "{}", user.copied);
    assert!(!user.copied.contains("Eigent"), "{}", user.copied);

    user.click("Copy the call as TypeScript");
    let expected_lines = [
        "import { createAnthropic } from '@deuz-sdk/core/anthropic';",
        "const apiKey = process.env.API_KEY;",
        "const provider = createAnthropic({ apiKey });",
        r#"  model: provider("claude-opus-5-5"),"#,
        r#"  effort: "none","#,
        r#"  toolChoice: "required","#,
        "  topP: 0.9,",
        "});",
    ];
    for expected in expected_lines {
        assert!(user.copied.lines().any(|line| line == expected), "{expected:?} isn't in:\n{}", user.copied);
    }

    user.fill("Model", "never-heard-of-it");
    user.sees("Unknown to Deuz");
}

#[test]
fn an_export_replaces_a_file_only_after_a_click_on_replace() {
    let (machine, mut user) = open(TEAM);
    user.click("Try an override");

    user.click("Save as a file…");
    user.give_path(&machine.write("mine.json", "precious"));
    user.press(Key::Enter);
    assert_eq!(machine.read("mine.json"), "precious");

    user.click("Replace");
    assert!(machine.read("mine.json").contains("gpt-6-astra"));
}

#[test]
fn at_150_percent_on_1280_by_800_every_main_button_is_in_view() {
    let (_machine, mut user) = open(TEAM);
    let size = egui::vec2(1280.0, 800.0) / 1.5;
    let window = egui::Rect::from_min_size(egui::Pos2::ZERO, size);
    user.harness.set_size(size);

    user.click("Support max");
    for button in ["Add", "Review 1", "Save", "Eigent release"] {
        assert_in_view(&user, window, button);
    }

    user.command("review changes");
    assert_in_view(&user, window, "Save anyway");
    user.press(Key::Escape);

    user.command("add a deployment");
    assert_in_view(&user, window, "Add deployment");
    user.press(Key::Escape);

    user.command("try an override");
    assert_in_view(&user, window, "Apply to this machine…");
}

#[test]
fn a_long_problem_wraps_and_a_field_says_what_it_is_for() {
    let with_unknown_key = TEAM.replacen("\"schema_version\"", "\"$schema\": \"x\", \"schema_version\"", 1);
    let (_machine, mut user) = open(with_unknown_key);

    user.harness.set_size(MIN_WINDOW.into());
    user.settle();
    assert!(user.control("error at ").rect().height() > ROW_HEIGHT);

    user.control("Platform").hover();
    user.waits_for("Whose API");
}

#[test]
fn an_effort_that_only_deuz_has_is_not_asked_of_eigent() {
    let (_machine, mut user) = open(TEAM);
    user.command("deuz's answer");
    user.fill("Platform", "openai");
    user.fill("Model", "gpt-6-astra");
    user.click("Deuz effort");
    user.click("none");

    user.click("Eigent");

    assert_eq!(user.app().pages.inspector.form.question.effort, None);
}
