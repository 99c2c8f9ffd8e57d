use super::*;

/// Waits for the draft, and ends the window without any of the steps of closing.
fn crash(machine: &Machine, mut user: User, edit: &str) {
    user.wait_until(|_| machine.stored().contains(edit));
}

fn edit_and_crash(text: &str) -> Machine {
    let (machine, mut user) = open(text);
    if text == TEAM {
        user.click("azure / team-batch");
    }
    user.fill("Revision", "unsaved");
    crash(&machine, user, "unsaved");
    machine
}

#[test]
fn the_next_start_offers_the_edits_back_merged_with_the_file_as_it_is_now() {
    let machine = edit_and_crash(TEAM);
    #[cfg(unix)]
    for file in std::fs::read_dir(machine.path("data/drafts"))
        .unwrap()
        .flatten()
        .filter(|f| f.metadata().unwrap().len() > 0)
    {
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
    }
    let theirs = revised(TEAM, "team-luna-east", "theirs");
    machine.write("a.json", &theirs);
    machine.start(None).click("Not now");

    let mut user = machine.start(Some("a.json"));
    user.sees("Recover your edits to a.json?");
    user.click("Recover");
    user.save_anyway();
    assert_eq!(machine.read("a.json"), revised(&theirs, "team-batch", "unsaved"));
    user.wait_until(|_| !machine.stored().contains("unsaved"));
}

#[test]
fn a_draft_outlives_its_file_and_goes_when_it_is_discarded() {
    let machine = edit_and_crash(TEAM);
    std::fs::remove_file(machine.path("a.json")).unwrap();
    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), revised(TEAM, "team-batch", "unsaved"));
    drop(user);
    machine.start(None).click("Discard them");
    machine.start(None).does_not_see("Recover");
}

#[test]
fn a_second_window_does_not_take_the_draft_of_the_first() {
    let (machine, mut first) = open(TEAM);
    first.revise("azure / team-batch", "first-window");
    first.wait_until(|_| machine.stored().contains("first-window"));
    let mut second = machine.start(Some("a.json"));
    second.does_not_see("Recover");
    second.revise("azure / team-batch", "second-window");
    second.wait_until(|_| machine.stored().contains("second-window"));
    second.shortcut(Key::Q);
    second.click("Discard edits");
    drop(second);
    assert!(machine.stored().contains("first-window") && !machine.stored().contains("second-window"));
}

#[test]
fn a_draft_holds_no_credential_from_around_an_override() {
    let text = OVERRIDE.replace("    }\n  }", "    },\n    \"odd_name\": \"hunter2-in-disguise\"\n  }");
    let text = text.replace("\"api_version\"", &format!("\"api_key\": \"{KEY}\", \"api_version\""));
    let machine = edit_and_crash(&text);
    let is_clean = || !machine.stored().contains("FAKE") && !machine.stored().contains("hunter2");
    assert!(is_clean());
    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), text.replace("laptop-luna-1", "unsaved"));

    // With a brace gone, the override seems to take in the settings after it.
    user.click("JSON");
    user.fill(
        "Source text",
        &text
            .replace("laptop-luna-1", "half-typed")
            .replace("    },\n    \"odd", "    ,\"odd"),
    );
    crash(&machine, user, "half-typed");
    assert!(is_clean());
}

#[test]
fn a_version_1_draft_opens_whole_and_a_damaged_one_is_set_aside() {
    let machine = Machine::new();
    machine.write("data/drafts/1-1.json", "{\"version\": 1, \"edi");
    let edited = revised(TEAM, "team-batch", "old-draft");
    let draft = serde_json::json!({
        "version": 1, "path": null, "name": "Team example", "written_at": 1.0,
        "is_entry_only": false, "saved": TEAM, "edited": edited, "opened": null,
    });
    machine.write("data/drafts/2-2.json", draft.to_string());
    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), edited);
    assert_eq!(machine.read("data/drafts/1-1.damaged-1"), "{\"version\": 1, \"edi");
}

#[test]
fn recovery_keeps_the_baseline_from_before_a_save() {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "saved");
    user.save_anyway();
    user.shortcut(Key::N);
    crash(&machine, user, "new-model");
    let mut user = machine.start(None);
    user.click("Recover");
    user.sees(": caution");
    user.shortcut(Key::Z);
    assert_eq!(user.text(), machine.read("a.json"));
    assert!(!user.is_enabled("Save"));
    user.click("Edit menu");
    assert!(!user.is_enabled("Undo"));
}

const RELEASED_CATALOG: &str = include_str!("../../../tests/compat/dc86485/team.json");

/// Puts a file that a release stored in its place, with this machine's folder for that user's home.
fn restore_from(machine: &Machine, release: &str, name: &str, place: &str) -> serde_json::Value {
    let stored = std::fs::read_to_string(format!("tests/compat/{release}/{name}")).unwrap();
    let here = serde_json::json!(machine.path("team.json")).to_string();
    machine.write(place, stored.replace("\"/home/user/team.json\"", &here));
    serde_json::from_str(&stored).unwrap()
}

#[test]
fn the_draft_of_the_first_release_is_recovered_whole() {
    let machine = Machine::new();
    let draft = restore_from(&machine, "e830a90", "draft.json", "data/drafts/1.json");
    machine.write("team.json", draft["saved"].as_str().unwrap());
    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), draft["edited"]);
    assert_eq!(user.app().document.session.path, Some(machine.path("team.json")));
}

#[test]
fn the_draft_of_the_second_release_gets_back_the_name_that_it_withheld() {
    let machine = Machine::new();
    restore_from(&machine, "dc86485", "draft.json", "data/drafts/1.json");
    machine.write("team.json", RELEASED_CATALOG);
    let mut user = machine.start(None);
    user.click("Recover");
    user.save_anyway();
    assert_eq!(machine.read("team.json"), RELEASED_CATALOG.replace("team-east", "team-east-night"));
}

#[test]
fn the_settings_of_the_second_release_bring_back_the_file_the_page_and_the_tried_override() {
    let machine = Machine::new();
    let settings = restore_from(&machine, "dc86485", "settings.json", "config/settings.json");

    machine.write("team.json", RELEASED_CATALOG);
    let user = machine.start(None);
    assert_eq!(user.text(), RELEASED_CATALOG);
    user.close();
    let mut stored: serde_json::Value = serde_json::from_str(&machine.read("config/settings.json")).unwrap();
    stored["left_off"]["file"] = settings["left_off"]["file"].clone();
    assert_eq!(stored["left_off"], settings["left_off"]);
}

#[test]
fn the_draft_and_the_settings_of_the_third_release_open_whole() {
    let machine = Machine::new();
    let draft = restore_from(&machine, "05117c9", "draft.json", "data/drafts/1.json");
    restore_from(&machine, "05117c9", "settings.json", "config/settings.json");
    machine.write("team.json", draft["saved"].as_str().unwrap());
    let mut user = machine.start(None);
    assert_eq!(user.app().machine.settings.recent, [machine.path("team.json")]);
    user.click("Recover");
    assert_eq!(user.text(), draft["edited"]);
}
