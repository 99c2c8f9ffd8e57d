//! A small team to run commands in, and the things that can happen to it.
//!
//! The folder `team` is a repository with a project, a catalog and an inventory. The folder `laptops` holds
//! doctor's report of each machine. This machine is Ada's, and it uses the team's catalog.

use serde_json::{Value, json};

use crate::Scratch;
use crate::support::Git;
use crate::sync::azure::{azure_list, deployment};

/// The journal of this machine's Eigent.
pub const OWN_JOURNAL: &str = ".eigent/run-journal.sqlite3";

/// A deployment that has an entry and is in the inventory.
pub const EAST: &str = "azure/team-luna-east";

const OWN_REPORT: &str = "laptops/ada.json";
const SECONDS_PER_DAY: u64 = 24 * 3600;

const PROJECT: &str = "\
deployed = 'HEAD'
journals = ['../laptops']
inventories = ['az.json']
accepted = 'accepted.txt'
";

/// The team with everything committed, and with a fresh report of this machine that shows no task.
pub fn team() -> Scratch {
    let scratch = Scratch::new().with_team("team/models.json");
    scratch.write("team/modelcap.toml", PROJECT);
    scratch.write("team/az.json", azure_list(&first_deployments()));
    Git::init(&scratch.path("team"));

    assert_eq!(scratch.run("use team/models.json --allow-breaking").status, 0);
    write_own_report(&scratch);
    scratch
}

/// What the inventory starts with. The catalog also has an entry for `team-batch`, which isn't deployed.
fn first_deployments() -> Vec<Value> {
    vec![deployment("team-luna-east", "gpt-6-luna"), deployment("team-astra-west", "gpt-6-astra")]
}

fn write_own_report(scratch: &Scratch) {
    scratch.write(OWN_REPORT, scratch.run("doctor --format json").out);
}

/// The report of a machine that has Eigent and no task.
pub fn idle_laptop_report() -> String {
    let laptop = Scratch::new();
    laptop.write(".config/eigent/version.txt", "1.0.8");
    laptop.run("doctor --format json").out
}

/// Interrupts a task on this machine, and renews the machine's report. `scope` is `PLATFORM/MODEL`.
pub fn interrupt_task(scratch: &Scratch, scope: &str) {
    scratch.interrupt(OWN_JOURNAL, "task-1", "team/models.json", scope);
    write_own_report(scratch);
}

/// Backdates this machine's report.
pub fn age_report(scratch: &Scratch, days: u64) {
    let mut report: Value = serde_json::from_str(&scratch.read(OWN_REPORT)).unwrap();
    let written_at = report["written_at"].as_u64().unwrap();
    report["written_at"] = json!(written_at - days * SECONDS_PER_DAY);
    scratch.write(OWN_REPORT, report.to_string());
}

/// Writes the inventory with one deployment more than it started with.
pub fn deploy(scratch: &Scratch, name: &str, base: &str) {
    let mut deployments = first_deployments();
    deployments.push(deployment(name, base));
    scratch.write("team/az.json", azure_list(&deployments));
}

/// Commits a change that blocks a task on [`EAST`]. This machine doesn't take the change, so the task
/// still resumes here.
pub fn leave_laptop_behind(scratch: &Scratch) {
    interrupt_task(scratch, EAST);
    scratch.run("set team/models.json azure/team-luna-east --default-effort low --allow-breaking");
    Git(&scratch.path("team")).commit();
}
