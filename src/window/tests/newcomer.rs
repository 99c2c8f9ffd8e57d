//! What someone meets who has never seen the window.

use super::*;

fn focused(user: &User) -> String {
    let mut nodes = user.harness.root().children_recursive();
    nodes
        .find(|node| node.is_focused())
        .and_then(|node| node.accesskit_node().label())
        .unwrap_or_default()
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
    assert_eq!(&*machine.entry("azure", "prod-luna-eu").unwrap().revision, "runs_gpt-6-luna_1");
    user.sees("until you apply it");
    user.click("Dismiss");
    user.shortcut(Key::N);
    user.shortcut(Key::S);
    user.does_not_see("until you apply it");
    user.close();
    machine.start(None).sees("azure / prod-luna-eu");
}

#[test]
fn the_start_screen_leads_to_the_other_two_jobs_with_the_focus_where_one_types() {
    let mut user = Machine::new().start(None);
    user.click("Explain a ticket");
    user.write("Max effort is rejected on gpt-6-sol");
    user.press(Key::Enter);
    user.sees("allows only low, medium and high");
    user.command("start screen");
    user.click("Try an override");
    user.write("openai");
    user.press(Key::Tab);
    user.write("gpt-6-sol");
    user.click("Try an override");
    user.click("Support max");
    user.sees("With the override, max is sent as asked");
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
    assert_eq!(
        screen
            .matches("Digest changed: interrupted tasks on this model won't resume.")
            .count(),
        1
    );
    assert_eq!(screen.lines().filter(|line| *line == "digest changed").count(), 1);
}

#[test]
fn review_saves_what_it_shows_without_asking_again_and_keeps_a_teams_tools_for_a_team() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "r2");
    user.click("Review 1 change");
    ["History", "For the team", "journal"]
        .into_iter()
        .for_each(|word| user.does_not_see(word));
    user.press(Key::Enter);
    assert_eq!(machine.read("a.json"), TEAM, "Enter alone closes it");
    user.click("Review 1 change");
    user.click("Save anyway");
    assert_eq!(machine.read("a.json"), revised(TEAM, "team-batch", "r2"));

    machine.write("modelcap.toml", "");
    user.review();
    user.waits_for("For the team");
    user.sees("History");
}

#[test]
fn review_asks_again_if_a_fresh_look_finds_a_task_that_it_did_not_show() {
    let machine = Machine::new();
    let line = crate::system::installation::dotenv_line(&machine.write("a.json", TEAM)).unwrap();
    machine.write(".eigent/.env", line);
    resume::interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-luna-east");
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    user.review();
    resume::interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    // Straight to the app, so that the sheet can't hear of the task first.
    user.harness
        .state_mut()
        .app
        .end_dialog(crate::window::state::DialogOutcome::Save);
    user.settle();
    user.sees("1 interrupted task won't resume.");
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn tab_goes_from_the_filter_in_reading_order() {
    let (_machine, mut user) = open(TEAM.replacen("\"low\"", "\"Low\"", 1));
    assert_eq!(focused(&user), "Filter entries");
    let mut order = Vec::new();
    for _ in 0..60 {
        user.press(Key::Tab);
        order.push(focused(&user));
    }
    let expected = [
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
    let places = expected.map(|name| order.iter().position(|it| it == name).expect(name));
    assert!(places.is_sorted(), "{order:?}");
}

#[test]
fn undo_reaches_the_document_while_the_focus_rests_in_an_untouched_field() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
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
    user.sees("effort none, with tools, toolChoice required, topP 0.9");
    user.sees("toolChoice is changed");
    user.click("Copy the answer");
    assert!(user.copied.contains("topP is dropped") && !user.copied.contains("Eigent"), "{}", user.copied);
    user.click("Copy the call as TypeScript");
    let lines = [
        "import { createAnthropic } from '@deuz-sdk/core/anthropic';",
        "const provider = createAnthropic({ apiKey });",
        r#"  model: provider("claude-opus-5-5"),"#,
        r#"  effort: "none","#,
        "  topP: 0.9,",
        "const apiKey = process.env.API_KEY;",
        "});",
        r#"  toolChoice: "required","#,
    ];
    assert!(lines.iter().all(|line| user.copied.lines().any(|it| it == *line)), "{}", user.copied);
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
    user.harness.set_size(size);
    user.click("Support max");
    let is_in_view = |user: &User, name: &str| {
        let window = egui::Rect::from_min_size(egui::Pos2::ZERO, size);
        assert!(window.contains_rect(user.control(name).rect()), "{name}");
    };
    ["Add", "Review 1", "Save", "Eigent release"]
        .into_iter()
        .for_each(|name| is_in_view(&user, name));
    for (command, button) in [("review changes", "Save anyway"), ("add a deployment", "Add deployment")] {
        user.command(command);
        is_in_view(&user, button);
        user.press(Key::Escape);
    }
    user.command("try an override");
    is_in_view(&user, "Apply to this machine…");
}

#[test]
fn a_long_problem_wraps_and_a_field_says_what_it_is_for() {
    let (_machine, mut user) =
        open(TEAM.replacen("\"schema_version\"", "\"$schema\": \"x\", \"schema_version\"", 1));
    user.harness.set_size(crate::window::theme::MIN_WINDOW.into());
    user.settle();
    assert!(user.control("error at ").rect().height() > crate::window::theme::ROW_HEIGHT);
    user.control("Platform").hover();
    user.waits_for("Whose API serves the model");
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
