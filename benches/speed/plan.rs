//! Times `diff` where it has many interrupted tasks to judge, from laptops' reports or from a folder of
//! journals.

use std::path::{Path, PathBuf};

use crate::catalogs::{self, Folder};
use crate::tasks::{self, StartedModel};
use crate::timing::{median_of, modelcap, time_process};

/// The size of the catalog in [`project_with_laptops`].
pub const TEAM_ENTRY_COUNT: usize = 200;

const LAPTOP_COUNT: usize = 500;
const TASKS_PER_LAPTOP: usize = 3;
const TASKS_PER_ENTRY: usize = 10;

pub fn run(folder: &Folder) {
    let catalog = project_with_laptops(folder);
    std::fs::write(&catalog, changed_catalog(TEAM_ENTRY_COUNT)).expect("room for a catalog");
    let laptops_ms = median_of(7, || time_process(modelcap("diff").arg(&catalog), 1));
    println!("diff of 200 entries with 500 laptops' reports: {laptops_ms:.0} ms");

    let small_ms = time_diff_with_journals(folder, 1000, 60);
    let large_ms = time_diff_with_journals(folder, 10_000, 600);
    println!("a plan for 1,000 entries and 10,000 tasks in 60 journals: {small_ms:.0} ms");
    println!("at ten times the size: {large_ms:.0} ms, {:.1} times as long", large_ms / small_ms);
}

/// Writes a project with doctor's reports of 500 laptops, each with three interrupted tasks. Returns the path
/// of the project's catalog, which is the same as the deployed one.
pub fn project_with_laptops(folder: &Folder) -> PathBuf {
    std::fs::create_dir_all(folder.path().join("team/laptops")).expect("a folder of our own");
    folder.write("team/modelcap.toml", "deployed = { file = 'deployed.json' }\njournals = ['laptops']\n");
    let deployed = folder.write("team/deployed.json", catalogs::text(TEAM_ENTRY_COUNT));
    let models = start_on_every_entry(&deployed, TEAM_ENTRY_COUNT);

    for laptop in 0..LAPTOP_COUNT {
        let home = Folder::new();
        let journal = home.path().join(".eigent/run-journal.sqlite3");
        let first_task = laptop * TASKS_PER_LAPTOP;
        tasks::interrupt(&journal, &models, first_task..first_task + TASKS_PER_LAPTOP);

        let mut doctor = modelcap("doctor");
        doctor.args(["--format", "json"]);
        doctor
            .env("HOME", home.path())
            .env("EIGENT_MODEL_CAPABILITY_CATALOG", &deployed);
        let report = doctor.output().expect("the program").stdout;
        folder.write(&format!("team/laptops/{laptop}.json"), report);
    }

    folder.write(&format!("team/{TEAM_ENTRY_COUNT}.json"), catalogs::text(TEAM_ENTRY_COUNT))
}

/// Every entry changes and has ten tasks, which are spread evenly over the journals.
fn time_diff_with_journals(folder: &Folder, entry_count: usize, journal_count: usize) -> f64 {
    let before = folder.write_catalog(entry_count);
    let after = folder.write("after.json", changed_catalog(entry_count));
    let models = start_on_every_entry(&before, entry_count);

    let journals = folder.path().join(format!("laptops-{entry_count}"));
    let task_count = entry_count * TASKS_PER_ENTRY;
    for journal_index in 0..journal_count {
        let journal = journals.join(format!("{journal_index}.sqlite3"));
        tasks::interrupt(&journal, &models, (journal_index..task_count).step_by(journal_count));
    }

    let mut diff = modelcap("diff");
    diff.arg(before)
        .arg(after)
        .arg("--journal")
        .arg(journals)
        .args(["--format", "json"]);
    median_of(7, || time_process(&mut diff, 1))
}

/// `file` must hold the generated catalog of this size.
fn start_on_every_entry(file: &Path, entry_count: usize) -> Vec<StartedModel> {
    let catalog = catalogs::json(entry_count);
    tasks::start_on_each(file, catalog["models"].as_array().expect("its entries"))
}

/// The generated catalog with high clamped to medium, which changes each entry's digest.
fn changed_catalog(entry_count: usize) -> String {
    catalogs::text(entry_count).replace(r#""high": "high""#, r#""high": "medium""#)
}
