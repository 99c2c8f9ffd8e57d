//! Putting a catalog or an entry into effect on this machine, and taking it back.

use egui::Key;

use super::resume::interrupt;
use super::{KEY, Machine, TEAM, User, revised};
use crate::upstream::eigent::{Catalog, Scope, Transport};

const COPY: &str = ".eigent/modelcap/model_capabilities.json";
const JOURNAL: &str = ".eigent/run-journal.sqlite3";

fn with_eigent(env: &str) -> Machine {
    let machine = Machine::new();
    machine.write(".config/eigent/version.txt", "1.0.8");
    machine.write(".eigent/.env", env);
    machine
}

fn try_luna_prod(user: &mut User) {
    user.shortcut(Key::Num2);
    user.fill("Platform", "azure");
    user.fill("Model", "luna-prod");
    user.click("Try an override");
    user.sees("Which model does it run?");
    assert!(!user.is_enabled("Use this model"), "nothing is guessed");
    user.write("gpt-6-luna");
    user.press(Key::Enter);
}

#[test]
fn a_tried_override_goes_into_effect_shows_in_doctor_and_is_taken_back_after_a_restart() {
    let env = format!("OPENAI_API_KEY={KEY}\r\n# note");
    let machine = with_eigent(&env);
    let mut user = machine.start(None);
    try_luna_prod(&mut user);
    user.click("With tools: Chat");
    user.sees("gpt-6-luna takes tools only on Responses");
    user.shortcut(Key::Z);
    user.does_not_see("takes tools only on Responses");
    user.click("Apply to this machine…");
    user.sees("Eigent then needs a restart");
    user.click("Apply");
    user.sees("Restart Eigent");
    let line = format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", machine.path(COPY).display());
    assert!(!cfg!(unix) || machine.read(".eigent/.env") == format!("{env}\r\n{line}\r\n"));
    let catalog = Catalog::from_value(&serde_json::from_str(&machine.read(COPY)).unwrap()).unwrap();
    assert_eq!(catalog.entries().len(), 7);
    assert_eq!(
        catalog.get(&Scope::new("azure", "luna-prod")).unwrap().tools_transport,
        Some(Transport::Responses)
    );
    assert_eq!(user.text(), machine.read(COPY), "Inspect answers from it");
    assert!(user.app().pages.inspector.tried().is_none() && !user.screen().contains("FAKE"));
    user.close();

    let mut user = machine.start(None);
    user.click("In use on this machine");
    user.sees("model_capabilities.json");
    user.click("Undo last apply…");
    user.click("Undo");
    assert_eq!(machine.read(".eigent/.env"), env);
    assert!(user.app().document.session.is_built_in());
}

#[test]
fn an_entry_joins_the_teams_catalog_on_this_machine_and_leaves_their_file_alone() {
    let machine = Machine::new();
    let line = crate::system::installation::dotenv_line(&machine.write("team.json", TEAM)).unwrap();
    machine.write(".eigent/.env", line);
    let mut user = machine.start(None);
    try_luna_prod(&mut user);
    user.click("Apply to this machine…");
    user.click("Apply");
    assert!(["team-batch", "luna-prod"].iter().all(|name| machine.read(COPY).contains(name)));
    assert_eq!(machine.read("team.json"), TEAM);
}

/// It has taken `team.json`, which is open.
fn following() -> (Machine, User) {
    let machine = with_eigent("");
    machine.write("team.json", TEAM);
    let mut user = machine.start(Some("team.json"));
    user.click("Apply to this machine…");
    user.click("Apply");
    user.press(Key::Escape);
    user.waits_for("In use on this machine");
    (machine, user)
}

#[test]
fn a_change_waits_for_its_task_and_then_goes_in_one_click() {
    let (machine, mut user) = following();
    interrupt(&machine, JOURNAL, TEAM, "team-batch");
    let next = revised(&revised(TEAM, "team-batch", "r2"), "team-luna-east", "r3");
    machine.write("team.json", &next);
    user.waits_for("The team's catalog has changed");
    user.click("Update this machine now");
    user.sees("azure/team-batch waits for the interrupted task team-batch");
    assert_eq!(machine.read(COPY), revised(TEAM, "team-luna-east", "r3"));
    user.press(Key::Escape);
    user.waits_for("In use here, but some changes are waiting");

    rusqlite::Connection::open(machine.path(JOURNAL))
        .unwrap()
        .execute_batch("DELETE FROM runs")
        .unwrap();
    user.waits_for("An update is ready for this machine");
    user.click("Update this machine now");
    user.waits_for("In use on this machine");
    assert_eq!(machine.read(COPY), next);
}

#[test]
fn a_file_from_another_source_and_not_waiting_each_need_an_explicit_yes() {
    let (machine, user) = following();
    user.close();
    machine.write("a.json", super::built_in());
    let mut user = machine.start(Some("a.json"));
    user.click("Apply to this machine…");
    user.sees("This isn't the file that this machine follows");
    user.press(Key::Enter);
    assert_eq!(machine.read(COPY), TEAM);

    user.click("Apply to this machine…");
    // A task that is interrupted meanwhile is shown before anything is written.
    interrupt(&machine, JOURNAL, TEAM, "team-batch");
    user.click("Apply anyway");
    user.sees("1 change waits.");
    assert_eq!(machine.read(COPY), TEAM);
    user.click("Apply anyway");
    assert!(machine.read(COPY).contains("team-batch") && !machine.read(COPY).contains("team-luna-east"));
    user.press(Key::Escape);

    user.command("apply to this machine");
    user.click("Don't wait…");
    user.sees("1 interrupted task won't resume.");
    user.click("Apply anyway");
    assert_eq!(machine.read(COPY), super::built_in());
}

#[test]
fn a_personal_entry_is_listed_and_removed_in_doctor() {
    let (machine, mut user) = following();
    try_luna_prod(&mut user);
    user.click("Apply to this machine…");
    user.click("Apply");
    user.press(Key::Escape);
    user.waits_for("In use on this machine");
    user.click("In use on this machine");
    user.click("Remove azure/luna-prod");
    user.click("Remove");
    assert_eq!(machine.read(COPY), TEAM);
}

#[test]
fn applying_an_override_keeps_the_teams_file_open_and_shows_the_way_back() {
    let (machine, mut user) = following();
    try_luna_prod(&mut user);
    user.click("Apply to this machine…");
    user.click("Apply");
    user.sees("Applied to this machine");
    user.press(Key::Escape);
    assert!(machine.read(COPY).contains("luna-prod"));
    assert_eq!(user.app().document.session.path, Some(machine.path("team.json")));

    user.waits_for("You've applied an override");
    user.click("Remove the applied override");
    user.click("Remove");
    assert_eq!(machine.read(COPY), TEAM);
    assert_eq!(machine.read("team.json"), TEAM);
}

#[test]
fn a_stronger_setting_stops_it() {
    let machine = with_eigent("");
    machine.write(
        ".eigent/.env.ada",
        crate::system::installation::dotenv_line(&machine.write("a.json", TEAM)).unwrap(),
    );
    let mut user = machine.start(Some("a.json"));
    user.command("apply to this machine");
    user.sees(".env.ada, line 1, which would win");
    user.press(Key::Enter);
    assert!(machine.read(".eigent/.env").is_empty() && !machine.path(COPY).exists());
}

#[test]
fn doctors_report_is_saved_and_serves_as_a_laptops_row() {
    let machine = with_eigent("");
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    machine.write("a.json", TEAM);
    let mut user = machine.start(Some("a.json"));
    user.click("This machine uses the built-in catalog");
    user.click("Save the report…");
    user.give_path(&machine.path("ada.json"));
    user.press(Key::Escape);
    user.command("read laptops");
    user.give_path(&machine.path("ada.json"));
    user.press(Key::Escape);
    user.revise("azure / team-batch", "r2");
    user.review();
    user.sees("1 won't resume: ada");
    user.click("Laptops");
    user.sees("ada, 1.0.8, no, 1, 1 won't resume, just now");
}

#[test]
fn the_catalog_page_says_where_an_applied_override_is_used_instead() {
    let (_machine, mut user) = following();
    user.command("openai/gpt-6-luna");
    user.does_not_see("the override that you applied");
    user.command("try an override");
    user.click("Support max");
    user.click("Apply to this machine…");
    user.click("Apply");
    user.press(Key::Escape);
    user.shortcut(Key::Num1);
    user.waits_for("the override that you applied is used instead");
}
