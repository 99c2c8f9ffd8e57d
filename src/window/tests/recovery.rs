//! Unsaved edits are kept in a draft, and the next start offers them back after a crash.
//!
//! The last tests open the drafts and settings that earlier releases of Modelcap stored. Those are in
//! `tests/compat/`, in a folder named after each release's commit.

use serde_json::{Value, json};

use super::*;
use crate::catalog::plan::Safety;
use crate::window::state::Dialog;

const FIRST_RELEASE: &str = "e830a90";
const SECOND_RELEASE: &str = "dc86485";
const THIRD_RELEASE: &str = "05117c9";
const SECOND_RELEASES_CATALOG: &str = include_str!("../../../tests/compat/dc86485/team.json");

/// Waits until the draft holds the text `edit`, and ends the window without any of the steps of closing.
fn crash(machine: &Machine, mut user: User, edit: &str) {
    user.wait_until(|_| machine.stored().contains(edit));
    drop(user);
}

/// A machine on which the window crashed after the revision of team-batch was changed to "unsaved".
fn machine_after_a_crash() -> Machine {
    let (machine, mut user) = open(TEAM);
    user.revise("azure / team-batch", "unsaved");
    crash(&machine, user, "unsaved");
    machine
}

#[cfg(unix)]
fn assert_only_the_owner_can_read_drafts(machine: &Machine) {
    use std::os::unix::fs::MetadataExt;

    for file in std::fs::read_dir(machine.path("data/drafts")).unwrap().flatten() {
        let metadata = file.metadata().unwrap();
        if metadata.len() > 0 {
            assert_eq!(metadata.mode() & 0o777, 0o600);
        }
    }
}

#[test]
fn the_next_start_offers_the_edits_back_merged_with_the_file_as_it_is_now() {
    let machine = machine_after_a_crash();
    #[cfg(unix)]
    assert_only_the_owner_can_read_drafts(&machine);
    let on_disk = revised(TEAM, "team-luna-east", "theirs");
    machine.write("a.json", &on_disk);

    // "Not now" keeps the draft for the start after this one.
    machine.start(None).click("Not now");
    let mut user = machine.start(Some("a.json"));
    let Some(Dialog::Recover(_, draft)) = user.app().dialogs.last() else {
        panic!("no draft is offered in:\n{}", user.screen());
    };
    assert_eq!(draft.name, "a.json");

    user.click("Recover");
    user.save_anyway();
    assert_eq!(machine.read("a.json"), revised(&on_disk, "team-batch", "unsaved"));
    user.wait_until(|_| !machine.stored().contains("unsaved"));
}

#[test]
fn a_draft_outlives_its_file_and_goes_when_it_is_discarded() {
    let machine = machine_after_a_crash();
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

    assert!(machine.stored().contains("first-window"));
    assert!(!machine.stored().contains("second-window"));
}

#[track_caller]
fn assert_no_credential_is_stored(machine: &Machine) {
    let stored = machine.stored();
    assert!(!stored.contains("FAKE"));
    assert!(!stored.contains("hunter2"));
}

#[test]
fn a_draft_holds_no_credential_from_around_an_override() {
    // One credential is before the override. The other is after it, under a name that gives no hint.
    let text = OVERRIDE
        .replace("    }\n  }", "    },\n    \"odd_name\": \"hunter2-in-disguise\"\n  }")
        .replace("\"api_version\"", &format!("\"api_key\": \"{KEY}\", \"api_version\""));
    let (machine, mut user) = open(&text);
    user.fill("Revision", "unsaved");
    crash(&machine, user, "unsaved");
    assert_no_credential_is_stored(&machine);

    let mut user = machine.start(None);
    user.click("Recover");
    assert_eq!(user.text(), text.replace("laptop-luna-1", "unsaved"));

    // With a brace gone, the override seems to take in the settings after it.
    let without_brace = text
        .replace("laptop-luna-1", "half-typed")
        .replace("    },\n    \"odd", "    ,\"odd");
    user.click("JSON");
    user.fill("Source text", &without_brace);
    crash(&machine, user, "half-typed");
    assert_no_credential_is_stored(&machine);
}

#[test]
fn a_version_1_draft_opens_whole_and_a_damaged_one_is_set_aside() {
    let machine = Machine::new();
    let damaged_draft = "{\"version\": 1, \"edi";
    machine.write("data/drafts/1-1.json", damaged_draft);
    let edited = revised(TEAM, "team-batch", "old-draft");
    let draft = json!({
        "version": 1,
        "path": null,
        "name": "Team example",
        "written_at": 1.0,
        "is_entry_only": false,
        "saved": TEAM,
        "edited": edited,
        "opened": null,
    });
    machine.write("data/drafts/2-2.json", draft.to_string());

    let mut user = machine.start(None);
    user.click("Recover");

    assert_eq!(user.text(), edited);
    assert_eq!(machine.read("data/drafts/1-1.damaged-1"), damaged_draft);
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
    assert_eq!(user.plan_safety(), Safety::Caution, "the saved revision still counts as a change");

    // Undo goes back to the saved text, and no further.
    user.shortcut(Key::Z);
    assert_eq!(user.text(), machine.read("a.json"));
    assert!(!user.is_enabled("Save"));
    user.click("Edit menu");
    assert!(!user.is_enabled("Undo"));
}

/// Copies the file `name` that a release stored to `destination`, and points it at this machine's
/// `team.json`. Returns the file as the release stored it.
fn install_stored_file(machine: &Machine, release: &str, name: &str, destination: &str) -> Value {
    let stored = std::fs::read_to_string(format!("tests/compat/{release}/{name}")).unwrap();
    let quoted_path = json!(machine.path("team.json")).to_string();
    machine.write(destination, stored.replace("\"/home/user/team.json\"", &quoted_path));
    serde_json::from_str(&stored).unwrap()
}

fn install_draft(machine: &Machine, release: &str) -> Value {
    install_stored_file(machine, release, "draft.json", "data/drafts/1.json")
}

fn install_settings(machine: &Machine, release: &str) -> Value {
    install_stored_file(machine, release, "settings.json", "config/settings.json")
}

#[test]
fn the_draft_of_the_first_release_is_recovered_whole() {
    let machine = Machine::new();
    let draft = install_draft(&machine, FIRST_RELEASE);
    machine.write("team.json", draft["saved"].as_str().unwrap());

    let mut user = machine.start(None);
    user.click("Recover");

    assert_eq!(user.text(), draft["edited"]);
    assert_eq!(user.app().document.session.path, Some(machine.path("team.json")));
}

#[test]
fn the_draft_of_the_second_release_gets_back_the_name_that_it_withheld() {
    let machine = Machine::new();
    install_draft(&machine, SECOND_RELEASE);
    machine.write("team.json", SECOND_RELEASES_CATALOG);

    let mut user = machine.start(None);
    user.click("Recover");
    user.save_anyway();

    assert_eq!(machine.read("team.json"), SECOND_RELEASES_CATALOG.replace("team-east", "team-east-night"));
}

#[test]
fn the_settings_of_the_second_release_bring_back_the_file_the_page_and_the_tried_override() {
    let machine = Machine::new();
    let released = install_settings(&machine, SECOND_RELEASE);
    machine.write("team.json", SECOND_RELEASES_CATALOG);

    let user = machine.start(None);
    assert_eq!(user.text(), SECOND_RELEASES_CATALOG);

    // Closing stores where the user is. That must be where they left off, apart from the file's path.
    user.close();
    let mut stored: Value = serde_json::from_str(&machine.read("config/settings.json")).unwrap();
    stored["left_off"]["file"] = released["left_off"]["file"].clone();
    assert_eq!(stored["left_off"], released["left_off"]);
}

#[test]
fn the_draft_and_the_settings_of_the_third_release_open_whole() {
    let machine = Machine::new();
    let draft = install_draft(&machine, THIRD_RELEASE);
    install_settings(&machine, THIRD_RELEASE);
    machine.write("team.json", draft["saved"].as_str().unwrap());

    let mut user = machine.start(None);
    assert_eq!(user.app().machine.settings.recent, [machine.path("team.json")]);

    user.click("Recover");
    assert_eq!(user.text(), draft["edited"]);
}

#[test]
fn a_draft_that_cannot_be_read_is_reported_and_kept() {
    // A folder can't be read as a file, even by root.
    let machine = Machine::new();
    let inside = machine.write("data/drafts/1-1.json/inside", "");

    let user = machine.start(None);

    user.sees("1-1.json");
    assert!(inside.exists());
}
