//! Putting a catalog or an override into effect on this machine, and taking it back.
//!
//! Applying writes Modelcap's own copy of the catalog, and points Eigent's `.env` at that copy. A change that
//! would keep an interrupted task from resuming waits until the task is gone.

use egui::Key;

use super::resume::interrupt;
use super::{KEY, Machine, TEAM, User, built_in, revised};
use crate::system::installation::dotenv_line;
use crate::tools::apply::StopReason;
use crate::tools::doctor::UpdateReason;
use crate::upstream::eigent::{Scope, Transport};
use crate::window::state::{ApplyDialog, Dialog, UseHere};

/// The catalog that Eigent reads once something has been applied.
const COPY: &str = ".eigent/modelcap/model_capabilities.json";
const ENV_FILE: &str = ".eigent/.env";
const JOURNAL: &str = ".eigent/run-journal.sqlite3";

/// Makes a machine that has Eigent 1.0.8, with this text in its `.env`.
fn with_eigent(env: &str) -> Machine {
    let machine = Machine::new();
    machine.write(".config/eigent/version.txt", "1.0.8");
    machine.write(ENV_FILE, env);
    machine
}

/// Makes a machine to which `team.json` has been applied. The window has that file open.
fn with_team_catalog_applied() -> (Machine, User) {
    let machine = with_eigent("");
    machine.write("team.json", TEAM);
    let mut user = machine.start(Some("team.json"));
    apply(&mut user);
    user.press(Key::Escape);
    user.waits_for(UseHere::This.label());
    (machine, user)
}

/// On the Inspect page, tries an override for `azure/luna-prod`, which no catalog has.
fn try_luna_prod(user: &mut User) {
    user.shortcut(Key::Num2);
    user.fill("Platform", "azure");
    user.fill("Model", "luna-prod");
    user.click("Try an override");
    assert!(matches!(user.top_dialog(), Some(Dialog::ChooseModel(_))));
    assert!(!user.is_enabled("Use this model"), "nothing is guessed");

    user.write("gpt-6-luna");
    user.press(Key::Enter);
}

/// Applies the override that is being tried, or else the open catalog.
fn apply(user: &mut User) {
    user.click("Apply to this machine…");
    user.click("Apply");
}

#[track_caller]
fn apply_dialog(user: &User) -> &ApplyDialog {
    match user.top_dialog() {
        Some(Dialog::Apply(applying)) => applying,
        _ => panic!("the Apply dialog isn't open:\n{}", user.screen()),
    }
}

/// The reason not to apply that the dialog shows, whether or not the user may overrule it.
#[track_caller]
fn shown_stop(user: &User) -> &StopReason {
    let applying = apply_dialog(user);
    let stop = applying.rollout.stop.as_ref().or(applying.overruled_stop.as_ref()).unwrap();
    user.sees(&stop.sentence());
    stop
}

/// Why this machine needs an update, if it does.
fn due_update(user: &User) -> Option<UpdateReason> {
    user.open_session().deployed.source_status.update
}

#[test]
fn a_tried_override_goes_into_effect_shows_in_doctor_and_is_taken_back_after_a_restart() {
    const CHAT_WARNING: &str = "takes tools only";
    let env = format!("OPENAI_API_KEY={KEY}\r\n# note");
    let machine = with_eigent(&env);
    let mut user = machine.start(None);

    try_luna_prod(&mut user);
    user.click("With tools: Chat");
    user.sees_together(&["gpt-6-luna", CHAT_WARNING, "Responses"]);
    user.shortcut(Key::Z);
    user.does_not_see(CHAT_WARNING);

    user.click("Apply to this machine…");
    user.sees("needs a restart");
    user.click("Apply");
    user.sees("Restart Eigent");

    if cfg!(unix) {
        let setting = format!("EIGENT_MODEL_CAPABILITY_CATALOG={}", machine.path(COPY).display());
        assert_eq!(machine.read(ENV_FILE), format!("{env}\r\n{setting}\r\n"));
    }
    let catalog = machine.catalog(COPY);
    let luna_prod = catalog.get(&Scope::new("azure", "luna-prod")).unwrap();
    assert_eq!(catalog.entries().len(), 7);
    assert_eq!(luna_prod.tools_transport, Some(Transport::Responses));
    assert_eq!(user.text(), machine.read(COPY), "Inspect answers from the copy");
    assert!(user.app().pages.inspector.valid_trial_entry().is_none());
    user.does_not_see("FAKE");
    user.close();

    // The status bar's button opens Doctor.
    let mut user = machine.start(None);
    user.click(UseHere::This.label());
    user.sees("model_capabilities.json");
    user.click("Undo last apply…");
    user.click("Undo");

    assert_eq!(machine.read(ENV_FILE), env);
    assert!(user.open_session().is_built_in());
}

#[test]
fn an_entry_joins_the_teams_catalog_on_this_machine_and_leaves_their_file_alone() {
    let machine = Machine::new();
    let team_file = machine.write("team.json", TEAM);
    machine.write(ENV_FILE, dotenv_line(&team_file).unwrap());
    let mut user = machine.start(None);

    try_luna_prod(&mut user);
    apply(&mut user);

    assert!(machine.read(COPY).contains("team-batch"));
    assert!(machine.read(COPY).contains("luna-prod"));
    assert_eq!(machine.read("team.json"), TEAM);
}

#[test]
fn a_change_waits_for_its_task_and_then_goes_in_one_click() {
    let (machine, mut user) = with_team_catalog_applied();
    // The task has the same id as its model.
    interrupt(&machine, JOURNAL, TEAM, "team-batch");
    let with_luna_changed = revised(TEAM, "team-luna-east", "r3");
    let with_both_changed = revised(&with_luna_changed, "team-batch", "r2");

    machine.write("team.json", &with_both_changed);
    user.wait_until(|user| matches!(due_update(user), Some(UpdateReason::SourceChanged)));
    user.click("Update this machine now");

    user.sees_together(&["azure/team-batch waits", "task team-batch"]);
    assert_eq!(machine.read(COPY), with_luna_changed);
    user.press(Key::Escape);
    user.waits_for(UseHere::Partly.label());

    let journal = rusqlite::Connection::open(machine.path(JOURNAL)).unwrap();
    journal.execute_batch("DELETE FROM runs").unwrap();
    drop(journal);
    user.wait_until(|user| matches!(due_update(user), Some(UpdateReason::NoLongerWaiting)));
    user.click("Update this machine now");

    user.waits_for(UseHere::This.label());
    assert_eq!(machine.read(COPY), with_both_changed);
}

#[test]
fn a_file_from_another_source_and_not_waiting_each_need_an_explicit_yes() {
    let (machine, user) = with_team_catalog_applied();
    user.close();
    machine.write("a.json", built_in());
    let mut user = machine.start(Some("a.json"));

    user.click("Apply to this machine…");
    assert!(matches!(shown_stop(&user), StopReason::OtherSource(_)));
    user.press(Key::Enter);
    assert_eq!(machine.read(COPY), TEAM, "Enter alone cancels");

    // A task that is interrupted while the dialog is open is shown before anything is written.
    user.click("Apply to this machine…");
    interrupt(&machine, JOURNAL, TEAM, "team-batch");
    user.click("Apply anyway");
    user.sees("1 change waits");
    assert_eq!(machine.read(COPY), TEAM);

    user.click("Apply anyway");
    assert!(machine.read(COPY).contains("team-batch"));
    assert!(!machine.read(COPY).contains("team-luna-east"));
    user.press(Key::Escape);

    user.command("apply to this machine");
    user.click("Don't wait…");
    user.sees_together(&["1 interrupted", "won't resume"]);
    user.click("Apply anyway");
    assert_eq!(machine.read(COPY), built_in());
}

#[test]
fn a_personal_entry_is_listed_and_removed_in_doctor() {
    let (machine, mut user) = with_team_catalog_applied();
    try_luna_prod(&mut user);
    apply(&mut user);
    user.press(Key::Escape);

    user.waits_for(UseHere::This.label());
    user.click(UseHere::This.label());
    user.click("Remove azure/luna-prod");
    user.click("Remove");

    assert_eq!(machine.read(COPY), TEAM);
}

#[test]
fn applying_an_override_keeps_the_teams_file_open_and_shows_the_way_back() {
    let (machine, mut user) = with_team_catalog_applied();

    try_luna_prod(&mut user);
    apply(&mut user);

    user.sees("Applied");
    user.press(Key::Escape);
    assert!(machine.read(COPY).contains("luna-prod"));
    assert_eq!(user.open_session().path, Some(machine.path("team.json")));

    user.waits_for("Remove the applied override");
    user.click("Remove the applied override");
    user.click("Remove");

    assert_eq!(machine.read(COPY), TEAM);
    assert_eq!(machine.read("team.json"), TEAM);
}

#[test]
fn a_stronger_setting_stops_it() {
    let machine = with_eigent("");
    let catalog_file = machine.write("a.json", TEAM);
    // A setting in this file wins over one in `.env`.
    machine.write(".eigent/.env.ada", dotenv_line(&catalog_file).unwrap());
    let mut user = machine.start(Some("a.json"));

    user.command("apply to this machine");
    assert!(matches!(shown_stop(&user), StopReason::StrongerSetting(_)));
    user.sees(".env.ada, line 1");
    user.press(Key::Enter);

    assert_eq!(machine.read(ENV_FILE), "");
    assert!(!machine.path(COPY).exists());
}

#[test]
fn doctors_report_is_saved_and_serves_as_a_laptops_row() {
    let machine = with_eigent("");
    interrupt(&machine, JOURNAL, TEAM, "team-batch");
    machine.write("a.json", TEAM);
    let mut user = machine.start(Some("a.json"));

    user.click(UseHere::BuiltIn.label());
    user.click("Save the report…");
    user.give_path(&machine.path("ada.json"));
    user.press(Key::Escape);

    user.command("read laptops");
    user.give_path(&machine.path("ada.json"));
    user.press(Key::Escape);

    user.revise("azure / team-batch", "r2");
    user.review();
    user.sees("1 won't resume: ada");

    // The row has the laptop, its Eigent, whether it is up to date, its tasks and the report's age.
    user.click("Laptops");
    user.sees("ada, 1.0.8, no, 1, 1 won't resume, just now");
}

#[test]
fn the_catalog_page_says_where_an_applied_override_is_used_instead() {
    const OVERRIDE_NOTE: &str = "that you applied";
    let (_machine, mut user) = with_team_catalog_applied();
    user.command("openai/gpt-6-luna");
    user.does_not_see(OVERRIDE_NOTE);

    user.command("try an override");
    user.click("Support max");
    apply(&mut user);
    user.press(Key::Escape);

    user.shortcut(Key::Num1);
    user.waits_for(OVERRIDE_NOTE);
}
