//! Makes journals of interrupted tasks, with the digests that Eigent would have stored for them.

use std::fs::File;
use std::path::Path;

use serde_json::{Value, json};

use crate::catalogs::Folder;
use crate::support;
use crate::timing::modelcap;

/// A model, with what Eigent records when a task starts on it.
pub struct StartedModel {
    platform: String,
    model: String,
    /// The answer of `query resolve`, which has the digest.
    resolved: Value,
}

/// Starts a task on each of these entries of the catalog in `catalog_file`.
pub fn start_on_each(catalog_file: &Path, entries: &[Value]) -> Vec<StartedModel> {
    let mut questions = String::new();
    for entry in entries {
        let question = json!({
            "catalog": catalog_file,
            "platform": entry["model_platform"],
            "model": entry["model_type"],
        });
        questions += &format!("{question}\n");
    }

    // The questions come from a file, since thousands of them would fill a pipe.
    let folder = Folder::new();
    let input = File::open(folder.write("questions", questions)).expect("the questions");
    let output = modelcap("query").arg("resolve").stdin(input).output().expect("the program");
    let answers = String::from_utf8(output.stdout).expect("text");

    let mut models = Vec::new();
    for (entry, answer) in entries.iter().zip(answers.lines()) {
        models.push(StartedModel {
            platform: entry["model_platform"].as_str().expect("a platform").to_owned(),
            model: entry["model_type"].as_str().expect("a model").to_owned(),
            resolved: serde_json::from_str(answer).expect("an answer"),
        });
    }
    models
}

/// Adds one interrupted task to `journal` for each number. The numbers go round the models, so with 200
/// models, tasks 0 and 200 are both on the first.
pub fn interrupt(journal: &Path, models: &[StartedModel], task_numbers: impl IntoIterator<Item = usize>) {
    let mut tasks = Vec::new();
    for number in task_numbers {
        let started = &models[number % models.len()];
        tasks.push((
            format!("run-{number}"),
            started.platform.as_str(),
            started.model.as_str(),
            &started.resolved,
        ));
    }
    support::add_tasks(journal, tasks);
}
