//! A plan for a changed catalog and a folder of journals, at two sizes.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::catalogs::{self, Folder};
use crate::commands::{MODELCAP, timed};
use crate::median;

use crate::support;

/// A catalog's entries, and what Eigent pins for a task on each.
fn admit_each(folder: &Folder, before: &Path) -> (Vec<Value>, Vec<Value>) {
    let catalog: Value =
        serde_json::from_slice(&std::fs::read(before).expect("the file")).expect("a catalog");
    let models = catalog["models"].as_array().expect("its entries");
    let question = |entry: &Value| {
        format!(
            "{}\n",
            json!({"catalog": before, "platform": entry["model_platform"], "model": entry["model_type"]})
        )
    };
    let questions =
        std::fs::File::open(folder.write("questions", models.iter().map(question).collect::<String>()));
    let answers = Command::new(MODELCAP)
        .args(["query", "resolve"])
        .stdin(questions.expect("the questions"))
        .output();
    let answers = answers.expect("the program").stdout;
    let admitted: Vec<Value> = serde_json::Deserializer::from_slice(&answers).into_iter().flatten().collect();
    (models.clone(), admitted)
}

/// A project of 200 entries with the reports of 500 laptops, each with three interrupted tasks. It gives the catalog.
pub fn with_laptops(folder: &Folder) -> PathBuf {
    let team = folder.0.path().join("team");
    std::fs::create_dir_all(team.join("laptops")).expect("a folder of our own");
    let deployed = folder.write("team/deployed.json", catalogs::text(200));
    folder.write("team/modelcap.toml", "deployed = { file = 'deployed.json' }\njournals = ['laptops']\n");
    let (models, admitted) = admit_each(folder, &deployed);
    for laptop in 0..500 {
        let home = Folder::new();
        let run = |n: usize| {
            let name = |key: &str| models[n % 200][key].as_str().expect("a name");
            (format!("run-{n}"), name("model_platform"), name("model_type"), &admitted[n % 200])
        };
        support::add_runs(
            &home.0.path().join(".eigent/run-journal.sqlite3"),
            (laptop * 3..laptop * 3 + 3).map(run),
        );
        let mut doctor = Command::new(MODELCAP);
        doctor
            .args(["doctor", "--format", "json"])
            .env("HOME", home.0.path())
            .env("EIGENT_MODEL_CAPABILITY_CATALOG", &deployed);
        folder.write(&format!("team/laptops/{laptop}.json"), doctor.output().expect("the program").stdout);
    }
    folder.write("team/200.json", catalogs::text(200))
}

/// Every deployment's entry changes, and has ten Runs.
fn measure(folder: &Folder, entries: usize, journals: usize) -> f64 {
    let (before, text) = (folder.of(entries), catalogs::text(entries));
    let after = folder.write("after.json", text.replace(r#""high": "high""#, r#""high": "medium""#));
    let (models, admitted) = admit_each(folder, &before);
    let laptops = folder.0.path().join(format!("laptops-{entries}"));
    for journal in 0..journals {
        let run = |n: usize| {
            let name = |key: &str| models[n % entries][key].as_str().expect("a name");
            (format!("run-{n}"), name("model_platform"), name("model_type"), &admitted[n % entries])
        };
        support::add_runs(
            &laptops.join(format!("{journal}.sqlite3")),
            (journal..entries * 10).step_by(journals).map(run),
        );
    }
    let arguments: [&OsStr; 7] = [
        "diff".as_ref(),
        before.as_ref(),
        after.as_ref(),
        "--journal".as_ref(),
        laptops.as_ref(),
        "--format".as_ref(),
        "json".as_ref(),
    ];
    median(&[(); 7].map(|()| timed(MODELCAP, &arguments, 1)))
}

pub fn run(folder: &Folder) {
    let catalog = with_laptops(folder);
    std::fs::write(&catalog, catalogs::text(200).replace(r#""high": "high""#, r#""high": "medium""#))
        .expect("room");
    let diffed = median(&[(); 7].map(|()| timed(MODELCAP, &["diff".as_ref(), catalog.as_ref()], 1)));
    println!("diff of 200 entries with 500 laptops' reports: {diffed:.0} ms");
    let (small, large) = (measure(folder, 1000, 60), measure(folder, 10_000, 600));
    println!("a plan for 1,000 entries and 10,000 Runs in 60 journals: {small:.0} ms");
    println!("at ten times the size: {large:.0} ms, {:.1} times as long", large / small);
}
