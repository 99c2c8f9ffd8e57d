//! Every control on every page and in every dialog has a name, and the keyboard reaches it. What matters
//! stays in reach in a small window, and after a restart.

use std::collections::BTreeSet;

use egui_kittest::kittest::Queryable;

use super::resume::interrupt;
use super::*;
use crate::tools::verify;
use crate::window::theme::ROW_HEIGHT;

const SMALL_WINDOW: egui::Vec2 = egui::vec2(900.0, 600.0);

/// A control that Tab should reach.
struct TabStop {
    name: String,
    is_focused: bool,
}

/// Rows aren't stops, because they are reached through their list with the arrow keys.
fn is_tab_stop(node: &Node) -> bool {
    let node = node.accesskit_node();
    let is_row = node.role() == Role::ListBoxOption;
    egui::accessibility::is_input(node.role()) && !is_row && !node.is_disabled()
}

/// The controls of the top dialog, or of the whole window if no dialog is open.
fn tab_stops(user: &User) -> Vec<TabStop> {
    let root = user.harness.root();
    let dialogs = root
        .children_recursive()
        .filter(|node| node.accesskit_node().role() == Role::Dialog);
    let container = dialogs.last().unwrap_or(root);

    let mut stops = Vec::new();
    for node in container.children_recursive().filter(is_tab_stop) {
        let name = node.accesskit_node().label().unwrap_or_default();
        stops.push(TabStop { name, is_focused: node.is_focused() });
    }
    stops
}

/// Presses Tab until every control has had the focus. `place` names the page or dialog if that fails.
#[track_caller]
fn assert_tab_reaches_all(user: &mut User, place: &str) {
    let stops = tab_stops(user);
    // This is enough to go round several times.
    let max_presses = 3 * stops.len() + 20;
    let mut unreached: BTreeSet<_> = stops.into_iter().map(|stop| stop.name).collect();
    assert!(!unreached.is_empty(), "{place} has no controls");
    assert!(!unreached.contains(""), "{place} has a control without a name");

    for _ in 0..max_presses {
        for stop in tab_stops(user) {
            if stop.is_focused {
                unreached.remove(&stop.name);
            }
        }
        if unreached.is_empty() {
            return;
        }
        user.harness.key_press(Key::Tab);
        user.step();
    }
    panic!("in {place}, Tab doesn't reach {unreached:?}");
}

#[test]
fn every_page() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");

    let commands = [
        "start screen",
        "go to catalog",
        "select all",
        "find and replace",
        "eigent's answer",
        "deuz's answer",
        "override tab",
        "side by side",
        "go to explain",
        "add from a list",
    ];
    for command in commands {
        user.command(command);
        assert_tab_reaches_all(&mut user, command);
    }

    user.paste(include_str!("../../../tests/inventories/az-deployment-list.json"));
    assert_tab_reaches_all(&mut user, "an import");

    user.shortcut(Key::Num3);
    user.paste(
        "'max' is not supported with the 'team-luna-east' model. Supported values are: 'low' and 'high'.",
    );
    assert_tab_reaches_all(&mut user, "a case");

    user.command("all models");
    user.fill("Filter models", "batch");
    assert_tab_reaches_all(&mut user, "all models");
}

#[test]
fn every_dialog() {
    let (machine, mut user) = open(TEAM);
    user.click("Support max");

    let mut commands = vec![
        "open…",
        "compare git",
        "register",
        "use in eigent",
        "doctor",
        "review changes",
        "glossary",
        "about",
        "quit",
        "save",
    ];
    if verify::AVAILABLE {
        commands.push("verify");
    }
    for command in commands {
        user.command(command);
        assert_tab_reaches_all(&mut user, command);
        user.press(Key::Escape);
        assert!(user.app().dialogs.is_empty(), "{command}");
    }

    user.take_entries_from(&machine.write("b.json", built_in()));
    assert_tab_reaches_all(&mut user, "promote");
    user.press(Key::Escape);

    machine.write("a.json", TEAM.replacen("astra-api", "theirs", 1));
    user.shortcut(Key::S);
    assert_tab_reaches_all(&mut user, "a conflict");
}

/// Where a button that is far down the answer is now, which shows how far the answer has scrolled.
fn digest_button_top(user: &User) -> f32 {
    user.control("Copy the digest").rect().top()
}

#[test]
fn page_keys_scroll_an_answer() {
    let (_machine, mut user) = open(TEAM);
    user.harness.set_size(SMALL_WINDOW);
    user.shortcut(Key::Num2);
    user.click("Answer: details of Eigent's check");
    let unscrolled_top = digest_button_top(&user);

    user.press(Key::PageDown);
    assert!(digest_button_top(&user) < unscrolled_top - SMALL_WINDOW.y / 2.0);
    user.press(Key::End);
    assert!(digest_button_top(&user) < SMALL_WINDOW.y);
    user.press(Key::Home);
    assert_eq!(digest_button_top(&user), unscrolled_top);

    // The same keys scroll the table of all models.
    user.click("All models");
    let screen = user.screen();
    let first_cell = screen.lines().find(|line| line.contains(" at low: ")).unwrap();

    user.press(Key::End);
    user.does_not_see(first_cell);
    user.press(Key::Home);
    user.sees(first_cell);
    user.press(Key::PageDown);
    user.does_not_see(first_cell);
}

#[test]
fn a_small_window_shows_all_five_efforts_and_several_tasks() {
    let (machine, mut user) = open(TEAM);
    user.harness.set_size(SMALL_WINDOW);
    user.settle();

    let last_effort = user.control("Support max").rect();
    let status_bar_button = user.control("Eigent release").rect();
    assert!(last_effort.bottom() < status_bar_button.top());

    for laptop in ["ada", "bo", "cy"] {
        interrupt(&machine, &format!("laptops/{laptop}.db"), TEAM, "team-batch");
    }
    machine.write("a.json", revised(TEAM, "team-batch", "r2"));
    user.waits_for("Reloaded");
    user.command("openai/gpt-6-astra");
    user.command("read run journal");
    user.give_path(&machine.path("laptops"));
    user.click("Tasks");

    let list = user.harness.get_by_label("Tasks list").rect();
    assert!(list.height() >= 3.0 * ROW_HEIGHT, "{list:?}");
}

#[test]
fn the_next_start_picks_up_the_file_its_baseline_the_journal_the_page_and_the_question() {
    let (machine, mut user) = open(revised(TEAM, "team-batch", "moved"));
    user.command("compare another version");
    user.give_path(&machine.write("deployed.json", TEAM));
    user.command("read run journal");
    user.give_path(&machine.journal("runs.db"));
    user.shortcut(Key::Num2);
    user.click("Effort: xhigh");

    user.close();
    let mut user = machine.start(None);

    user.sees_together(&["openai/gpt-6-astra", "effort xhigh"]);
    user.sees("Review 1 change");
    assert_eq!(user.app().references.journals, [machine.path("runs.db")]);

    // The first Enter takes the completion, and the second opens the file.
    user.shortcut(Key::O);
    user.write(machine.path("depl").to_str().unwrap());
    user.press(Key::ArrowDown);
    user.press(Key::Enter);
    user.press(Key::Enter);
    assert_eq!(user.text(), TEAM, "a path completes");
}
