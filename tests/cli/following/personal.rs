//! Personal entries: those that one machine has on top of the team's catalog. `modelcap use OVERRIDE` adds
//! one, and `use --drop` takes it back.

use serde_json::Value;

use super::{BATCH, findings, laptop, write_override};
use crate::{APPLIED_COPY, Scratch, model_names};

/// Modelcap's record of the machine's source, its personal entries and the steps to undo.
const RECORD: &str = ".eigent/modelcap/previous.json";

#[test]
fn personal_entries_survive_updates_and_are_taken_back_one_by_one() {
    let scratch = laptop();
    write_override(&scratch, "mine.json", "mine", "mine-1");
    write_override(&scratch, "batch.json", "team-batch", "my-batch");
    scratch.run("use mine.json").assert_status(0);
    scratch.run("use batch.json --allow-breaking").assert_status(0);
    assert!(!scratch.read(RECORD).contains("hunter2"));

    scratch.edit("team.json", "team-luna-east-1", "east-2");
    scratch.run("use team.json --reviewed").assert_status(0);
    for revision in ["mine-1", "my-batch", "east-2"] {
        assert!(scratch.read(APPLIED_COPY).contains(revision), "{revision}");
    }
    scratch.run("doctor --expect team.json").assert_status(0);
    let report = scratch.run_as_json("doctor").json();
    assert_eq!(model_names(&report["personal"]), ["azure/mine", BATCH]);
    assert_eq!(report["personal"][0]["hides_team_entry"], false);
    assert_eq!(report["personal"][1]["hides_team_entry"], true);

    scratch.run("use --drop azure/mine").assert_status(0);
    scratch.run("use --drop azure/team-batch").assert_status(0);
    scratch.run("use --drop azure/team-batch").assert_status(2);
    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));

    scratch.run("use --undo").assert_status(0);
    scratch.run("use").assert_status(0);
    let copy = scratch.read(APPLIED_COPY);
    assert!(copy.contains("my-batch"));

    // No flag lets an invalid override in.
    scratch.edit("mine.json", "\"medium\"", "\"medi\"");
    scratch.run("use mine.json --allow-breaking --reviewed").assert_status(1);
    assert_eq!(scratch.read(APPLIED_COPY), copy);
}

#[test]
fn a_shared_file_becomes_the_source_and_entries_of_an_unknown_one_become_personal() {
    let scratch = Scratch::new().with_team("shared.json").with_team("other.json");
    scratch.point_eigent_at("shared.json");
    write_override(&scratch, "mine.json", "mine", "mine-1");

    // The file that Eigent was reading becomes the source, so its later changes arrive.
    scratch.run("use mine.json").assert_status(0);
    scratch.edit("shared.json", "team-batch-1", "team-batch-2");
    scratch.run("use").assert_status(0);
    assert!(scratch.read(APPLIED_COPY).contains("team-batch-2"));
    assert!(scratch.read(APPLIED_COPY).contains("mine-1"));

    // Switching to a source that lacks an entry needs `--reviewed`.
    scratch
        .run("remove other.json azure/team-batch --allow-breaking")
        .assert_status(0);
    scratch.run("use other.json").assert_status(1);
    scratch.run("use other.json --reviewed").assert_status(0);
    assert!(!scratch.read(APPLIED_COPY).contains("team-batch"));

    // Eigent is pointed by hand at a file that isn't the source, so the entry that only it has is kept.
    scratch.point_eigent_at("shared.json");
    let answer = scratch.run_as_json("use other.json").json();
    assert_eq!(model_names(&answer["personal"]), ["azure/mine", BATCH]);
}

#[test]
fn a_report_is_ascii_and_reads_back_the_same() {
    let scratch = laptop();
    write_override(&scratch, "mine.json", "größe-😀", "mine-1");
    scratch.run("use mine.json").assert_status(0);

    let printed = scratch.run_as_json("doctor --output report.json").json();

    let saved = scratch.read("report.json");
    assert!(saved.is_ascii());
    assert_eq!(serde_json::from_str::<Value>(&saved).unwrap(), printed);
    assert_eq!(model_names(&printed["personal"]), ["azure/größe-😀"]);
}

#[test]
fn a_damaged_record_is_named_and_loses_no_entry() {
    let scratch = laptop();
    write_override(&scratch, "mine.json", "mine", "mine-1");
    scratch.run("use mine.json").assert_status(0);
    scratch.write(RECORD, "{");
    assert_eq!(findings(&scratch), ["record-unreadable"]);

    let answer = scratch.run_as_json("use team.json").json();

    assert_eq!(model_names(&answer["personal"]), ["azure/mine"]);
    assert_eq!(scratch.read(".eigent/modelcap/previous.damaged-1"), "{");
}
