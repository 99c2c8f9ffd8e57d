use super::*;

#[test]
fn a_file_opens_by_typed_path_by_drop_and_from_the_recent_ones() {
    let machine = Machine::new();
    let mut user = machine.start(None);
    user.shortcut(Key::O);
    user.fill("Path", &format!(" \"{}\" ", machine.write("my team.json", TEAM).display()));
    user.press(Key::Enter);
    assert_eq!(user.text(), TEAM);
    user.drop_files(&[machine.write("o.json", OVERRIDE)]);
    assert_eq!(user.text(), OVERRIDE);
    user.sees("Using my team.json");

    let mut user = machine.start(None);
    assert_eq!(user.text(), OVERRIDE, "the last file comes back");
    user.click("File menu");
    user.click("my team.json");
    assert_eq!(user.text(), TEAM);
}

#[test]
fn what_cannot_be_opened_says_why_and_disturbs_nothing() {
    let (machine, mut user) = open(TEAM);
    user.click("Support max");
    let edited = user.text().to_owned();
    std::fs::File::create(machine.path("huge.json"))
        .unwrap()
        .set_len(129 << 20)
        .unwrap();
    user.shortcut(Key::O);
    for (path, why) in [
        (machine.path("none.json"), "There is no such file."),
        (machine.path(""), "This is a folder"),
        (machine.write("binary", b"\x7fELF\0\0"), "binary file"),
        (machine.write("latin.json", b"{\"revision\": \"caf\xe9\"}"), "legacy code page"),
        (machine.write("deep.json", "[".repeat(500)), "limit of 128 levels"),
        (
            machine.write(
                "deep-late.json",
                TEAM.replacen("null", &(" ".repeat(1 << 17) + &"[".repeat(200) + &"]".repeat(200)), 1),
            ),
            "limit of 128 levels",
        ),
        (machine.path("huge.json"), "limit of 128 MiB"),
    ] {
        user.give_path(&path);
        user.sees(why);
    }
    assert_eq!(user.text(), edited);
}

#[test]
fn a_byte_order_mark_or_utf_16_is_an_error_that_saving_mends() {
    let utf16: Vec<u8> = format!("\u{feff}{TEAM}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, code) in [(format!("\u{feff}{TEAM}").into_bytes(), "byte-order-mark"), (utf16, "utf-16")] {
        let (machine, mut user) = open(bytes);
        user.sees(code);
        user.sees("Eigent rejects this file");
        user.click("Fix: Save");
        assert_eq!(machine.read("a.json"), TEAM);
        user.sees("Eigent accepts this file");
    }
}

#[test]
fn closing_or_opening_with_unsaved_edits_asks_first() {
    let (machine, mut user) = open(TEAM);
    user.shortcut(Key::N);
    let edited = user.text().to_owned();
    user.command("override example");
    user.sees("Save your edits to a.json?");
    user.press(Key::Escape);
    assert_eq!(user.text(), edited);

    user.harness
        .input_mut()
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    user.step();
    assert!(
        user.harness.output().viewport_output[&egui::ViewportId::ROOT]
            .commands
            .contains(&egui::ViewportCommand::CancelClose)
    );
    user.harness
        .input_mut()
        .viewports
        .values_mut()
        .for_each(|viewport| viewport.events.clear());
    user.settle();
    assert!(!user.app().may_quit);
    user.click("Save and go on");
    assert!(user.app().may_quit);
    assert_eq!(machine.read("a.json"), edited);
}

#[test]
fn saving_over_another_file_asks_first() {
    let (machine, mut user) = open(TEAM);
    user.command("save as");
    user.give_path(&machine.path("no/folder.json"));
    user.sees("Its folder doesn't exist.");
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
    std::fs::set_permissions(machine.path("a.json"), permissions).unwrap();
    user.shortcut(Key::Q);
    user.click("Save and go on");
    user.sees("The file is read-only. Your edits are still here");
    assert!(!user.app().may_quit && user.text().contains("new-model"));
    assert_eq!(machine.read("a.json"), TEAM);
}

#[test]
fn the_theme_and_the_zoom_are_remembered_and_damaged_settings_are_set_aside() {
    let machine = Machine::new();
    machine.write("config/settings.json", "{\"version\": 1, \"zoom\": ");
    let mut user = machine.start(None);
    assert_eq!(machine.read("config/settings.damaged-1"), "{\"version\": 1, \"zoom\": ");
    user.click("View menu");
    user.click("Light theme");
    user.command("zoom in");
    let user = machine.start(None);
    assert_eq!((user.harness.ctx.theme(), user.harness.ctx.zoom_factor()), (egui::Theme::Light, 1.1));
}

#[test]
fn version_1_settings_open_whole() {
    let machine = Machine::new();
    let stored = r#"{"version": 1, "theme": "dark", "zoom": 1.25, "window_size": [1000.0, 700.0], "recent": ["/a/b.json"]}"#;
    machine.write("config/settings.json", stored);
    let settings = machine.start(None).app().machine.settings.clone();
    assert_eq!(
        (settings.zoom, settings.window_size, &settings.recent[..]),
        (1.25, [1000.0, 700.0], &["/a/b.json".into()][..])
    );
    assert_eq!(settings.theme, crate::system::settings::Theme::Dark);
}

#[test]
fn the_menus_work_from_the_keyboard_and_about_names_what_is_mirrored() {
    let mut user = Machine::new().start(None);
    user.press(Key::F10);
    (0..3).for_each(|_| user.press(Key::ArrowRight));
    for key in [Key::ArrowUp, Key::Enter] {
        user.press(key);
    }
    user.sees(crate::upstream::eigent::COMMIT);
    user.sees("2.3, commit e9dd7b14c27c");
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
    for key in [Key::Num2, Key::Num1, Key::E, Key::R, Key::O, Key::K, Key::S] {
        user.shortcut(key);
        user.press(Key::Escape);
    }
    assert!(user.app().dialogs.is_empty() && user.app().document.session.is_edited());
}

#[test]
fn tab_completes_a_path_as_far_as_it_is_certain_and_then_moves_on() {
    let (machine, mut user) = open(TEAM);
    machine.write("teams/models-east.json", TEAM);
    machine.write("teams/models-west.json", OVERRIDE);
    user.shortcut(Key::O);
    user.fill("Path", machine.path("te").to_str().unwrap());
    (0..2).for_each(|_| user.press(Key::Tab));
    assert!(user.control("Path").value().unwrap().ends_with("models-"));
    user.write("w");
    (0..2).for_each(|_| user.press(Key::Tab));
    assert!(user.control("Browse").is_focused());
    user.click("Open this path");
    assert_eq!(user.text(), OVERRIDE);
}
