//! Putting a catalog or an entry into effect on this machine, and taking it back.

use egui::Key;

use super::resume::interrupt;
use super::{KEY, Machine, TEAM, User};
use crate::upstream::eigent::{Catalog, Scope, Transport};

const COPY: &str = ".eigent/modelcap/model_capabilities.json";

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
    assert!(!user.is_enabled("Apply to this machine…"), "nothing is guessed");
    user.fill("Search bases", "azure gpt-6-luna");
}

#[test]
fn a_tried_override_goes_into_effect_shows_in_doctor_and_is_taken_back_after_a_restart() {
    let env = format!("OPENAI_API_KEY={KEY}\r\n# note");
    let machine = with_eigent(&env);
    let mut user = machine.start(None);
    try_luna_prod(&mut user);
    user.click("Try as an override");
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
    user.click("Take back the last Apply…");
    user.click("Take it back");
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

#[test]
fn a_catalog_that_would_lose_entries_or_strand_runs_needs_an_explicit_yes() {
    let machine = Machine::new();
    let env = crate::system::installation::dotenv_line(&machine.write("team.json", TEAM)).unwrap();
    machine.write(".eigent/.env", &env);
    machine.write("a.json", super::built_in());
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-batch");
    let mut user = machine.start(Some("a.json"));
    user.sees("This machine uses another catalog");
    user.click("Apply to this machine…");
    user.sees("3 models would have no entry.");
    user.sees("1 interrupted task won't resume.");
    user.press(Key::Enter);
    assert_eq!(machine.read(".eigent/.env"), env);

    user.click("Apply to this machine…");
    // A Run that is interrupted meanwhile is shown before anything is written.
    interrupt(&machine, ".eigent/run-journal.sqlite3", TEAM, "team-luna-east");
    user.click("Apply anyway");
    user.sees("2 interrupted tasks won't resume.");
    assert_eq!(machine.read(".eigent/.env"), env);
    user.click("Apply anyway");
    assert_eq!(machine.read(COPY), super::built_in());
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
    user.revise("azure / team-batch", "r2");
    user.sees("1 won't resume: ada");
    user.click("List: Laptops");
    user.sees("ada, 1.0.6 or later, no, 1, 1 won't resume, just now");
}
