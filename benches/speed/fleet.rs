//! Times the commands that change many entries at once. Each is also timed at ten times the size, to show
//! that its time grows in step with the catalog.

use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::catalogs::{self, Folder};
use crate::timing::{median_of, modelcap, time_process};

const ENTRY_COUNT: usize = 10_000;

pub fn run(folder: &Folder) {
    measure_at_two_sizes(folder, "import of 1,000 into 10,000", prepare_import);
    measure_at_two_sizes(folder, "set on 1,000 of 10,000", prepare_set);
    measure_at_two_sizes(folder, "merge of 10,000", prepare_merge);
}

/// `prepare` is given the number of entries in the catalog.
fn measure_at_two_sizes(folder: &Folder, name: &str, prepare: fn(&Folder, usize) -> BulkEdit) {
    let small_ms = prepare(folder, ENTRY_COUNT).median_time();
    let large_ms = prepare(folder, 10 * ENTRY_COUNT).median_time();

    let ratio = large_ms / small_ms;
    println!("{name}: {small_ms:.0} ms; at ten times the size {large_ms:.0} ms, {ratio:.1} times as long");
}

/// A command that changes a catalog, and how to tell that it did.
struct BulkEdit {
    command: Command,
    /// The catalog that the command changes.
    file: PathBuf,
    /// The catalog's text before each run.
    text_before: String,
    /// Text that each changed entry has afterwards, and no other.
    marker: &'static str,
    changed_entry_count: usize,
}

impl BulkEdit {
    fn median_time(mut self) -> f64 {
        median_of(7, || self.time_once())
    }

    fn time_once(&mut self) -> f64 {
        std::fs::write(&self.file, &self.text_before).expect("room for a catalog");

        let time = time_process(&mut self.command, 0);

        let text_after = std::fs::read_to_string(&self.file).expect("the result");
        assert_eq!(text_after.matches(self.marker).count(), self.changed_entry_count);
        time
    }
}

/// Imports a tenth as many deployments as the catalog has entries.
fn prepare_import(folder: &Folder, entry_count: usize) -> BulkEdit {
    let deployment_count = entry_count / 10;
    let deployments: Value = (0..deployment_count).map(azure_deployment).collect();
    let list = folder.write("az.json", format!("{deployments:#}"));
    let file = folder.path().join("changed.json");

    let mut command = modelcap("import");
    command.arg(&file).arg(list).arg("--write");
    BulkEdit {
        command,
        file,
        text_before: catalogs::text(entry_count),
        marker: r#""model_type": "imported-"#,
        changed_entry_count: deployment_count,
    }
}

/// One row of the list that Azure's command line prints.
fn azure_deployment(index: usize) -> Value {
    json!({
        "name": format!("imported-{index:06}"),
        "type": "Microsoft.CognitiveServices/accounts/deployments",
        "properties": {
            "capabilities": {"chatCompletion": "true", "responses": "true"},
            "model": {"format": "OpenAI", "name": "gpt-6-luna"},
            "provisioningState": "Succeeded",
        },
    })
}

/// Changes the entries whose number ends in 7, which is a tenth of them.
fn prepare_set(folder: &Folder, entry_count: usize) -> BulkEdit {
    let file = folder.path().join("changed.json");

    let mut command = modelcap("set");
    command
        .arg(&file)
        .args(["*/team-deployment-*7", "--default-effort", "low", "--allow-breaking"]);
    BulkEdit {
        command,
        file,
        text_before: catalogs::text(entry_count),
        marker: r#""default_effort": "low""#,
        changed_entry_count: entry_count / 10,
    }
}

/// Each side has given another tenth of the entries a new revision: ours those whose number ends in 7, and
/// theirs those whose number ends in 8.
fn prepare_merge(folder: &Folder, entry_count: usize) -> BulkEdit {
    let base_text = catalogs::text(entry_count);
    let base = folder.write_catalog(entry_count);
    let theirs = folder.write("theirs.json", base_text.replace("8-r1\"", "8-r2\""));
    let ours = folder.path().join("changed.json");

    let mut command = modelcap("merge");
    command.arg(base).arg(&ours).arg(theirs);
    BulkEdit {
        command,
        file: ours,
        text_before: base_text.replace("7-r1\"", "7-r2\""),
        marker: "-r2\"",
        changed_entry_count: entry_count / 5,
    }
}
