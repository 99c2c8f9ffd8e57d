//! Every control on every page and in every dialog has a name, and the keyboard reaches it.

use std::collections::BTreeSet;

use egui_kittest::kittest::Queryable;

use super::resume::interrupt;
use super::*;

/// Rows, and what is in them, are reached through their list with the arrow keys.
fn is_control(node: &Node) -> bool {
    let node = node.accesskit_node();
    egui::accessibility::is_input(node.role()) && node.role() != Role::ListBoxOption && !node.is_disabled()
}

/// Presses Tab until the focus has come round, and holds the controls that it met against those that there are.
#[track_caller]
fn sweep(user: &mut User, place: &str) {
    let controls = |user: &User| {
        let dialog = user
            .harness
            .root()
            .children_recursive()
            .filter(|node| node.accesskit_node().role() == Role::Dialog)
            .last();
        let all = dialog.unwrap_or(user.harness.root()).children_recursive().filter(is_control);
        all.map(|node| (node.accesskit_node().label().unwrap_or_default(), node.is_focused()))
            .collect::<Vec<_>>()
    };
    let mut unreached: BTreeSet<_> = controls(user).into_iter().map(|(name, _)| name).collect();
    assert!(!unreached.is_empty() && !unreached.contains(""), "{place} has a control without a name");
    for _ in 0..3 * controls(user).len() + 20 {
        controls(user)
            .iter()
            .filter(|(_, is_focused)| *is_focused)
            .for_each(|(name, _)| _ = unreached.remove(name));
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
    let places = [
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
    for place in places {
        user.command(place);
        sweep(&mut user, place);
    }
    user.paste(include_str!("../../../tests/inventories/az-deployment-list.json"));
    sweep(&mut user, "an import");
    user.shortcut(Key::Num3);
    user.paste(
        "'max' is not supported with the 'team-luna-east' model. Supported values are: 'low' and 'high'.",
    );
    sweep(&mut user, "a case");
    user.command("all models");
    user.fill("Filter models", "batch");
    sweep(&mut user, "all models");
}

#[test]
fn every_dialog() {
    let (machine, mut user) = open(TEAM);
    user.click("Support max");
    let verify = crate::tools::verify::AVAILABLE.then_some("verify");
    let places = [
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
    for place in places.into_iter().chain(verify) {
        user.command(place);
        sweep(&mut user, place);
        user.press(Key::Escape);
        assert!(user.app().dialogs.is_empty(), "{place}");
    }
    user.take_entries_from(&machine.write("b.json", built_in()));
    sweep(&mut user, "promote");
    user.press(Key::Escape);
    machine.write("a.json", TEAM.replacen("astra-api", "theirs", 1));
    user.shortcut(Key::S);
    sweep(&mut user, "a conflict");
}

#[test]
fn page_keys_scroll_an_answer() {
    let (_machine, mut user) = open(TEAM);
    user.harness.set_size(egui::vec2(900.0, 600.0));
    user.shortcut(Key::Num2);
    user.click("Answer: details of Eigent's check");
    let top = |user: &User| user.control("Copy the digest").rect().top();
    let start = top(&user);
    user.press(Key::PageDown);
    assert!(top(&user) < start - 300.0);
    user.press(Key::End);
    assert!(top(&user) < 600.0);
    user.press(Key::Home);
    assert_eq!(top(&user), start);

    user.click("All models");
    let first = user
        .screen()
        .lines()
        .find(|line| line.contains(" at low: "))
        .unwrap()
        .to_owned();
    for (key, is_at_top) in [(Key::End, false), (Key::Home, true), (Key::PageDown, false)] {
        user.press(key);
        assert_eq!(user.screen().contains(&first), is_at_top, "{key:?}");
    }
}

#[test]
fn a_small_window_shows_all_five_efforts_and_several_runs() {
    let (machine, mut user) = open(TEAM);
    user.harness.set_size(egui::vec2(900.0, 600.0));
    user.settle();
    assert!(user.control("Support max").rect().bottom() < user.control("Eigent release").rect().top());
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
    assert!(list.height() >= 3.0 * crate::window::theme::ROW_HEIGHT, "{list:?}");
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
    user.sees("openai/gpt-6-astra, effort xhigh");
    user.sees("Review 1 change");
    assert_eq!(user.app().references.journals, [machine.path("runs.db")]);
    user.shortcut(Key::O);
    user.write(machine.path("depl").to_str().unwrap());
    [Key::ArrowDown, Key::Enter, Key::Enter]
        .into_iter()
        .for_each(|key| user.press(key));
    assert_eq!(user.text(), TEAM, "a path completes");
}
