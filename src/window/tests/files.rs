//! Opening, saving and closing files, the stored settings, and the prompts and menus around them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};

use super::fixtures::utf16;
use super::{Machine, OVERRIDE, TEAM, User, open};
use crate::system::settings::Theme;
use crate::upstream::eigent;
use crate::window::state::Dialog;

/// Answers the open prompt with a path that can't be used, and checks the reason that it then shows.
#[track_caller]
fn fails_with(user: &mut User, path: &Path, reason: &str) {
    user.give_path(path);
    user.sees(reason);
}

/// Clicks the window's own close button. Returns whether the window cancelled the closing.
fn is_closing_cancelled(user: &mut User) -> bool {
    let viewport = user.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(ViewportEvent::Close);
    user.step();

    let commands = &user.harness.output().viewport_output[&ViewportId::ROOT].commands;
    let is_cancelled = commands.contains(&ViewportCommand::CancelClose);

    // The harness would otherwise send the event again with every frame.
    for viewport in user.harness.input_mut().viewports.values_mut() {
        viewport.events.clear();
    }
    user.settle();
    is_cancelled
}

#[test]
fn a_file_opens_by_typed_path_by_drop_and_from_the_recent_ones() {
    let machine = Machine::new();
    let team_file = machine.write("my team.json", TEAM);
    let mut user = machine.start(None);

    user.shortcut(Key::O);
    user.fill("Path", &format!(" \"{}\" ", team_file.display()));
    user.press(Key::Enter);
    assert_eq!(user.text(), TEAM, "quotes and spaces around a path are ignored");

    user.drop_files(&[machine.write("o.json", OVERRIDE)]);
    assert_eq!(user.text(), OVERRIDE);
    // The catalog that was open stays behind the override.
    user.sees("Using my team.json");

    let mut user = machine.start(None);
    assert_eq!(user.text(), OVERRIDE, "the last file comes back");
    user.click("File menu");
    user.click("my team.json");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn what_cannot_be_opened_says_why_and_disturbs_nothing() {
    const MEBIBYTE: u64 = 1 << 20;
    let (machine, mut user) = open(TEAM);
    user.click("Support max");
    let edited = user.text().to_owned();

    let binary = machine.write("binary", b"\x7fELF\0\0");
    let latin_1 = machine.write("latin.json", b"{\"revision\": \"caf\xe9\"}");
    let deep = machine.write("deep.json", "[".repeat(500));
    let late_nesting = " ".repeat(128 * 1024) + &"[".repeat(200) + &"]".repeat(200);
    let deep_far_in = machine.write("deep-late.json", TEAM.replacen("null", &late_nesting, 1));
    let huge = machine.path("huge.json");
    File::create(&huge).unwrap().set_len(129 * MEBIBYTE).unwrap();

    user.shortcut(Key::O);
    fails_with(&mut user, &machine.path("none.json"), "no such file");
    fails_with(&mut user, &machine.path(""), "is a folder");
    fails_with(&mut user, &binary, "binary file");
    fails_with(&mut user, &latin_1, "code page");
    fails_with(&mut user, &deep, "128 levels");
    fails_with(&mut user, &deep_far_in, "128 levels");
    fails_with(&mut user, &huge, "128 MiB");

    assert_eq!(user.text(), edited);
}

#[test]
fn a_byte_order_mark_or_utf_16_is_an_error_that_saving_fixes() {
    #[track_caller]
    fn check(bytes: &[u8], problem_code: &str) {
        let (machine, mut user) = open(bytes);
        user.sees(problem_code);
        user.sees_file_rejected();

        user.click("Fix: Save");

        assert_eq!(machine.read("a.json"), TEAM);
        user.sees_file_accepted();
    }

    check(format!("\u{feff}{TEAM}").as_bytes(), "byte-order-mark");
    check(&utf16(TEAM), "utf-16");
}

#[test]
fn closing_or_opening_with_unsaved_edits_asks_first() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    let edited = user.text().to_owned();

    user.command("override example");
    assert!(matches!(user.top_dialog(), Some(Dialog::Unsaved(_))));
    user.sees_together(&["Save", "a.json"]);
    user.press(Key::Escape);
    assert_eq!(user.text(), edited);

    assert!(is_closing_cancelled(&mut user));
    assert!(!user.app().may_quit);

    user.click("Save and go on");
    assert!(user.app().may_quit);
    assert_eq!(machine.read("a.json"), edited);
}

#[test]
fn saving_over_another_file_asks_first() {
    let (machine, mut user) = open(TEAM);
    user.command("save as");
    fails_with(&mut user, &machine.path("no/folder.json"), "folder doesn't exist");

    user.give_path(&machine.write("b.json", "precious"));
    assert_eq!(machine.read("b.json"), "precious");

    user.click("Replace");
    assert_eq!(machine.read("b.json"), TEAM);
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edit_and_the_window() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    let mut permissions = machine.path("a.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(machine.path("a.json"), permissions).unwrap();

    user.shortcut(Key::Q);
    user.click("Save and go on");

    user.sees_together(&["file is read-only", "still here"]);
    assert!(!user.app().may_quit);
    assert!(user.text().contains("new-model"));
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn the_theme_and_the_zoom_are_remembered_and_damaged_settings_are_set_aside() {
    let damaged = r#"{"version": 1, "zoom": "#;
    let machine = Machine::new();
    machine.write("config/settings.json", damaged);

    let mut user = machine.start(None);
    assert_eq!(machine.read("config/settings.damaged-1"), damaged);

    user.click("View menu");
    user.click("Light theme");
    user.command("zoom in");

    let user = machine.start(None);
    assert_eq!(user.harness.ctx.theme(), egui::Theme::Light);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.1);
}

#[test]
fn version_1_settings_open_whole() {
    let stored = r#"{
        "version": 1, "theme": "dark", "zoom": 1.25, "window_size": [1000.0, 700.0], "recent": ["/a/b.json"]
    }"#;
    let machine = Machine::new();
    machine.write("config/settings.json", stored);

    let user = machine.start(None);

    let settings = &user.app().machine.settings;
    assert_eq!(settings.theme, Theme::Dark);
    assert_eq!(settings.zoom, 1.25);
    assert_eq!(settings.window_size, [1000.0, 700.0]);
    assert_eq!(settings.recent, [PathBuf::from("/a/b.json")]);
}

#[test]
fn the_menus_work_from_the_keyboard_and_about_names_what_is_mirrored() {
    let mut user = Machine::new().start(None);

    // About is the last item of the fourth menu.
    user.press(Key::F10);
    for _ in 0..3 {
        user.press(Key::ArrowRight);
    }
    user.press(Key::ArrowUp);
    user.press(Key::Enter);

    user.sees(eigent::COMMIT);
    user.sees_together(&["2.3", "e9dd7b14c27c"]); // Deuz's version and commit.
}

#[test]
fn a_prompt_takes_the_keyboard_each_time_it_opens() {
    let (_machine, mut user) = open(TEAM);

    for _ in 0..2 {
        user.command("compare another version");
        assert!(user.control("Path").is_focused());
        user.press(Key::Escape);
    }
}

#[test]
fn every_page_and_dialog_survives_the_smallest_window_at_the_largest_zoom() {
    let (_machine, mut user) = open(TEAM);
    user.click("Support max");
    user.harness.set_size(egui::vec2(180.0, 120.0));

    user.shortcut(Key::Num3);
    user.paste("level \"xhigh\" not supported, valid levels: low, medium");
    // Inspect, Catalog, the JSON, adding a deployment, Open, the palette and Save.
    for key in [Key::Num2, Key::Num1, Key::E, Key::R, Key::O, Key::K, Key::S] {
        user.shortcut(key);
        user.press(Key::Escape);
    }

    assert!(user.app().dialogs.is_empty());
    assert!(user.open_session().is_edited());
}

#[test]
fn tab_completes_a_path_as_far_as_it_is_certain_and_then_moves_on() {
    let (machine, mut user) = open(TEAM);
    machine.write("teams/models-east.json", TEAM);
    machine.write("teams/models-west.json", OVERRIDE);
    user.shortcut(Key::O);
    user.fill("Path", machine.path("te").to_str().unwrap());

    // The first Tab completes the folder, and the second what both of its files start with.
    user.press(Key::Tab);
    user.press(Key::Tab);
    assert!(user.control("Path").value().unwrap().ends_with("models-"));

    // The first Tab completes the file, and the second leaves the field.
    user.write("w");
    user.press(Key::Tab);
    user.press(Key::Tab);
    assert!(user.control("Browse").is_focused());

    user.click("Open this path");
    assert_eq!(user.text(), OVERRIDE);
}

#[cfg(unix)]
#[test]
fn settings_that_cannot_be_read_are_reported_and_never_replaced() {
    // A link to itself can't be read, even by root.
    let machine = Machine::new();
    machine.write("config/other", "");
    let path = machine.path("config/settings.json");
    std::os::unix::fs::symlink(&path, &path).unwrap();

    let mut user = machine.start(None);
    user.sees("settings.json");
    user.press(Key::Escape);
    user.click("View menu");
    user.click("Light theme");

    assert_eq!(user.harness.ctx.theme(), egui::Theme::Light);
    assert_eq!(std::fs::read_link(&path).unwrap(), path);
}
