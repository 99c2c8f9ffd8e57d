//! The situations that every command and the window are tried on, each with the answer that it must get.

use super::answer::Answer::{self, CannotTell, Goes, Stops};
use super::answer::Verdict::{Caution, Harmful, Safe};
use super::team::{
    EAST, OWN_JOURNAL, age_report, deploy, idle_laptop_report, interrupt_task, leave_laptop_behind,
};
use crate::Scratch;

/// A state of the team, and a change that is then made to its catalog.
pub struct Situation {
    pub name: &'static str,
    /// Brings a fresh [`team`](super::team::team) into this state.
    pub prepare: fn(&Scratch),
    pub change: Change,
    pub expected: Answer,
    /// Whether this machine alone gives the same answer as the team's reports do. If so, the commands that
    /// look only at this machine (`use` and `explain`) must agree too.
    pub applies_to_this_machine: bool,
}

/// An edit to a catalog.
#[derive(Clone, Copy)]
pub enum Change {
    /// Registers `azure/NAME` for the base that the inventory gives it.
    Add(&'static str),
    /// A command that writes, with `FILE` in place of the catalog's path.
    Command(&'static str),
}

impl Change {
    /// The command that makes this change to the catalog at `path`.
    pub fn command(self, path: &str) -> String {
        match self {
            Self::Add(name) => format!("add {path} azure {name}"),
            Self::Command(command) => command.replace("FILE", path),
        }
    }
}

/// Changes the digest of [`EAST`], so it harms interrupted tasks and no new ones.
const NEW_DEFAULT: Change = Change::Command("set FILE azure/team-luna-east --default-effort max");

pub fn all() -> Vec<Situation> {
    let groups = [
        about_reports(),
        about_unreadable_reports(),
        about_new_entries(),
        about_what_is_deployed(),
        about_unreadable_inventories(),
        about_earlier_steps(),
    ];
    groups.into_iter().flatten().collect()
}

/// Laptops' reports of different ages, with and without a task.
fn about_reports() -> Vec<Situation> {
    vec![
        Situation {
            name: "fresh reports show no task",
            prepare: |_| {},
            change: NEW_DEFAULT,
            expected: Goes(Safe),
            applies_to_this_machine: true,
        },
        Situation {
            name: "a report shows a task",
            prepare: |scratch| interrupt_task(scratch, EAST),
            change: NEW_DEFAULT,
            expected: Stops(Harmful),
            applies_to_this_machine: true,
        },
        Situation {
            name: "a report is two days old",
            prepare: |scratch| age_report(scratch, 2),
            change: NEW_DEFAULT,
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "the only report is 60 days old",
            prepare: |scratch| age_report(scratch, 60),
            change: NEW_DEFAULT,
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "one report of two is 60 days old",
            prepare: |scratch| {
                interrupt_task(scratch, EAST);
                age_report(scratch, 60);
                std::fs::remove_file(scratch.path(OWN_JOURNAL)).unwrap();
                scratch.write("laptops/bo.json", idle_laptop_report());
            },
            change: NEW_DEFAULT,
            expected: Goes(Safe),
            applies_to_this_machine: false,
        },
    ]
}

/// A second laptop whose report can't be read.
fn about_unreadable_reports() -> Vec<Situation> {
    vec![
        Situation {
            name: "a report is cut short",
            prepare: |scratch| scratch.write("laptops/bo.json", r#"{"version": nu"#),
            change: NEW_DEFAULT,
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "a report holds error text",
            prepare: |scratch| scratch.write("laptops/bo.json", "modelcap: not found"),
            change: NEW_DEFAULT,
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "a report is empty, and the change can block no task",
            prepare: |scratch| {
                scratch.write("laptops/bo.json", "");
                deploy(scratch, "north", "gpt-6-luna");
            },
            change: Change::Add("north"),
            expected: Goes(Safe),
            applies_to_this_machine: true,
        },
    ]
}

/// A deployment gets its first entry. Without one, every task on Luna fails, while tasks on o3 run.
fn about_new_entries() -> Vec<Situation> {
    vec![
        Situation {
            name: "Luna is registered on an old report",
            prepare: |scratch| {
                age_report(scratch, 2);
                deploy(scratch, "north", "gpt-6-luna");
            },
            change: Change::Add("north"),
            expected: Goes(Safe),
            applies_to_this_machine: true,
        },
        Situation {
            name: "Luna is registered, and has a task all the same",
            prepare: |scratch| {
                deploy(scratch, "north", "gpt-6-luna");
                interrupt_task(scratch, "azure/north");
            },
            change: Change::Add("north"),
            expected: Stops(Harmful),
            applies_to_this_machine: true,
        },
        Situation {
            name: "a model that may be in use is registered on an old report",
            prepare: |scratch| {
                age_report(scratch, 2);
                deploy(scratch, "o3-north", "o3");
            },
            change: Change::Add("o3-north"),
            expected: Goes(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "Eigent 1.0.5 has a task on a model that gains an entry",
            prepare: |scratch| {
                scratch.write(".config/eigent/version.txt", "1.0.5");
                deploy(scratch, "north", "o3");
                interrupt_task(scratch, "azure/north");
            },
            change: Change::Add("north"),
            expected: Stops(Harmful),
            applies_to_this_machine: true,
        },
    ]
}

/// Changes whose verdict depends on what the inventory lists.
fn about_what_is_deployed() -> Vec<Situation> {
    vec![
        Situation {
            name: "only the inventory knows that tools need Responses",
            prepare: |_| {},
            change: Change::Command("set FILE azure/team-luna-east --tools-transport none"),
            expected: Stops(Harmful),
            applies_to_this_machine: true,
        },
        Situation {
            name: "a deployment that is in use loses its entry",
            prepare: |_| {},
            change: Change::Command("remove FILE azure/team-luna-east"),
            expected: Stops(Harmful),
            applies_to_this_machine: false,
        },
        Situation {
            name: "a deployment that is gone loses its entry",
            prepare: |_| {},
            change: Change::Command("remove FILE azure/team-batch"),
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
    ]
}

/// An inventory that can be read only in part, or not at all.
fn about_unreadable_inventories() -> Vec<Situation> {
    vec![
        Situation {
            name: "the inventory lacks a page",
            prepare: |scratch| scratch.write("team/az.json", r#"{"value": [], "nextLink": "next"}"#),
            change: NEW_DEFAULT,
            expected: Stops(Caution),
            applies_to_this_machine: false,
        },
        Situation {
            name: "the inventory is empty",
            prepare: |scratch| scratch.write("team/az.json", ""),
            change: NEW_DEFAULT,
            expected: CannotTell,
            applies_to_this_machine: false,
        },
        Situation {
            name: "the inventory is missing",
            prepare: |scratch| std::fs::remove_file(scratch.path("team/az.json")).unwrap(),
            change: NEW_DEFAULT,
            expected: CannotTell,
            applies_to_this_machine: false,
        },
    ]
}

/// The team has committed or accepted something before this change.
fn about_earlier_steps() -> Vec<Situation> {
    vec![
        Situation {
            name: "a laptop is behind, and its task resumes there",
            prepare: leave_laptop_behind,
            change: NEW_DEFAULT,
            expected: Stops(Harmful),
            applies_to_this_machine: true,
        },
        Situation {
            name: "the change is recorded as accepted",
            prepare: accept_new_default_in_advance,
            change: NEW_DEFAULT,
            expected: Goes(Harmful),
            applies_to_this_machine: false,
        },
    ]
}

/// Records [`NEW_DEFAULT`] as accepted although it blocks a task, and puts the catalog back as it was.
fn accept_new_default_in_advance(scratch: &Scratch) {
    interrupt_task(scratch, EAST);
    let catalog_before = scratch.read("team/models.json");

    scratch.run(&format!("{} --allow-breaking", NEW_DEFAULT.command("team/models.json")));
    assert_eq!(scratch.run("diff team/models.json --record").status, 0);

    scratch.write("team/models.json", catalog_before);
}
