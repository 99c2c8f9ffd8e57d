//! Machines that follow a team's catalog. `modelcap use FILE` makes that file the machine's source, and a
//! plain `use` takes the source's later changes into the applied copy, which Eigent reads. A change that
//! would block an interrupted task waits, and the machine's personal entries stay on top of the team's.

mod personal;
mod sources;
mod team;
mod waiting;

use serde_json::{Value, json};

use crate::{Scratch, TEAM, VERSION_FILE, items_where, strings_at};

/// The entry that most of these tests change. Its revision is `team-batch-1`.
const BATCH: &str = "azure/team-batch";

/// The top-level revision of the team's catalog, which is part of every digest.
const CATALOG_REVISION: &str = "2026-09-25.1";

/// A machine that has Eigent and follows `team.json`.
fn laptop() -> Scratch {
    let scratch = Scratch::new().with_team("team.json");
    scratch.write(VERSION_FILE, "1.0.8");
    scratch.run("use team.json").assert_status(0);
    scratch
}

/// The codes of doctor's findings, without the note that Eigent's own files are missing, as they are from
/// `laptop`.
fn findings(scratch: &Scratch) -> Vec<String> {
    let report = scratch.run_as_json("doctor").json();
    let mut codes = strings_at(&report["findings"], "code");
    codes.retain(|code| code != "resources-not-found");
    codes
}

/// Writes settings with an API key and an override for `azure/MODEL`, which behaves as `BATCH` does.
fn write_override(scratch: &Scratch, file: &str, model: &str, revision: &str) {
    let catalog: Value = serde_json::from_str(TEAM).unwrap();
    let mut entry = items_where(&catalog["models"], "model_type", "team-batch")[0].take();
    entry["model_type"] = json!(model);
    entry["revision"] = json!(revision);

    let settings = json!({"api_key": "hunter2hunter2", "extra_params": {"model_capability": entry}});
    scratch.write(file, settings.to_string());
}
