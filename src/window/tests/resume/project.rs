//! The window reads and writes the project file, `modelcap.toml`. That file lies beside a catalog and
//! names the team's journals, lists of deployments and releases of Eigent.

use super::*;
use crate::system::setup::{LocalEigent, Setup};

#[test]
fn the_plan_follows_git_the_project_and_a_folder_of_journals() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    let git = machine.repository();
    let mut user = machine.start(Some("a.json"));
    user.revise("azure / team-batch", "r2");
    user.review();

    // The only interrupted task is on another model.
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-luna-east");
    machine.write("modelcap.toml", "journals = ['laptops']\neigent = ['1.0.5', '1.0.8']");
    user.wait_until(|user| user.plan_safety() == Safety::Safe);
    user.sees_together(&["1.0.5", "1.0.6", "1 interrupted task", "written just now"]);

    interrupt(&machine, "laptops/bo.sqlite3", TEAM, "team-batch");
    user.wait_until(|user| user.reviewed_plan().blocked_task_count() == 1);
    user.sees_blocked_tasks(1);

    // Once the edit is committed, it is part of the baseline, and the task counts as blocked already.
    user.click("Save anyway");
    user.review();
    git.commit();
    user.waits_for("1 task already");

    machine.write("laptops/bo.sqlite3", "damaged");
    user.wait_until(|user| user.has_line_with(&["bo.sqlite3", "no run journal"]));

    machine.write("modelcap.toml", "\njournal = []");
    user.waits_for("modelcap.toml: line 2");
}

#[test]
fn a_promotion_is_narrowed_by_base_and_to_the_safe_and_its_rest_is_recorded() {
    // Staging changes two entries: team-batch, which runs o3, and team-luna-east, which has a task.
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    let list = serde_json::json!([{"name": "team-batch", "properties": {"model": {"name": "o3"}}}]);
    machine.write("az.json", list.to_string());
    machine.write("modelcap.toml", "inventories = ['az.json']\njournals = ['runs.db']");
    interrupt(&machine, "runs.db", TEAM, "team-luna-east");
    let with_safe_change = revised(TEAM, "team-batch", "r2");
    let with_both_changes = revised(&with_safe_change, "team-luna-east", "r2");
    let staging = machine.write("staging.json", with_both_changes);
    let mut user = machine.start(Some("a.json"));

    user.take_entries_from(&staging);
    user.sees_together(&["1 interrupted task", "won't resume"]);
    user.fill("Tick by pattern", "base:o3");
    user.sees("Nothing that works");

    user.click("Tick all");
    user.click("Tick only the safe");
    user.click("Take 1");
    user.shortcut(Key::S);
    assert_eq!(machine.read("a.json"), with_safe_change);

    // The user makes the harmful change by hand, and records it as accepted.
    user.revise("azure / team-luna-east", "r2");
    user.command("record");
    let recorded = machine.read("accepted.txt");
    assert!(recorded.contains("\na.json: azure/team-luna-east modelcap_"), "{recorded}");
    assert!(!recorded.contains("team-batch"), "{recorded}");
    assert!(machine.read("modelcap.toml").contains("accepted = \"accepted.txt\""));

    user.waits_for(": harmful, accepted");
    user.shortcut(Key::S);
    assert_eq!(
        machine.read("a.json"),
        machine.read("staging.json"),
        "what is accepted is saved without a question"
    );

    // The filter and the Import page use the project's list too.
    user.fill("Filter entries", "base:o3");
    user.sees("azure / team-batch");
    user.does_not_see("azure / team-luna-east");
    user.shortcut(Key::L);
    user.sees("1 registered");
}

#[test]
fn the_project_file_is_written_from_what_is_set_up() {
    let (machine, mut user) = open(TEAM);
    user.command("compare another version");
    user.give_path(&machine.write("production/models.json", TEAM));
    interrupt(&machine, "laptops/ada.sqlite3", TEAM, "team-batch");
    user.command("read run journal");
    user.give_path(&machine.path("laptops"));
    user.command("rules of 1.0.5");

    user.command("write modelcap.toml");

    let setup = Setup::read(Some(&machine.path("a.json")), &LocalEigent::default());
    let project = setup.project();
    let (version, _rules) = &project.releases[0];
    assert_eq!(version, "1.0.5");
    assert_eq!(project.journals.len(), 1);
    assert!(machine.read("modelcap.toml").contains("file = \"production/models.json\""));
}

#[test]
fn saving_over_another_catalog_goes_by_that_ones_project_and_by_the_journals_that_can_be_read() {
    let (machine, mut user) = open(revised(TEAM, "team-batch", "r2"));
    machine.write("production/modelcap.toml", "journals = ['laptops']");
    interrupt(&machine, "production/laptops/ada.sqlite3", TEAM, "team-batch");
    machine.write("production/laptops/bo.sqlite3", "damaged");

    user.command("save as");
    user.give_path(&machine.write("production/models.json", TEAM));

    user.sees_blocked_tasks(1);
    user.sees("bo.sqlite3");
}

#[test]
fn inspect_answers_by_the_projects_release() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.write("modelcap.toml", "eigent = ['1.0.5']");
    let mut user = machine.start(Some("a.json"));

    user.shortcut(Key::Num2);
    user.fill("Model", "o3");
    user.press(Key::Escape);
    user.click("Effort: max");

    user.sees_together(&["openai/o3", "Eigent 1.0.5"]);
    user.sees("max is rejected");
}

#[test]
fn writing_the_project_keeps_its_comments_and_rows_and_names_the_installed_version() {
    let machine = Machine::new();
    machine.write("a.json", TEAM);
    machine.write(".config/eigent/version.txt", "1.0.8");
    let head = "# The team's\r\nversion = 1 # keep\r\n";
    let rows = "\r\n[[model]] # ours\r\nname = 'house'\r\nefforts = []\r\n";
    machine.write("modelcap.toml", format!("{head}{rows}"));
    let mut user = machine.start(Some("a.json"));

    user.command("write modelcap.toml");

    // The version file above is in Eigent's folder for Linux.
    if cfg!(target_os = "linux") {
        assert_eq!(machine.read("modelcap.toml"), format!("{head}eigent = [\"1.0.8\"]\r\n{rows}"));
    }
}
