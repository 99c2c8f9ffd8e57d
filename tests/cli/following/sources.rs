//! Where the applied copy's entries come from: the source that the machine follows, and the built-in catalog
//! of the installed Eigent. Either may be missing or damaged when `modelcap use` runs.

use super::{findings, laptop, write_override};
use crate::{APPLIED_COPY, ENV_FILE, JOURNAL, Scratch, TEAM, VERSION_FILE};

const INSTALLED_BUILT_IN: &str =
    "Applications/Eigent/resources/backend/app/workspace_config/model_capabilities.json";

#[test]
fn a_piped_catalog_is_one_source_and_its_removals_arrive() {
    let scratch = Scratch::new().with_team("team.json");
    scratch.pipe("use -", &scratch.read("team.json")).assert_status(0);
    scratch
        .run("remove team.json azure/team-batch --allow-breaking")
        .assert_status(0);

    scratch.pipe("use -", &scratch.read("team.json")).assert_status(0);

    assert_eq!(scratch.read(APPLIED_COPY), scratch.read("team.json"));
}

#[test]
fn eigents_own_entries_arrive_and_stay_while_its_files_are_out_of_sight() {
    // The team's catalog lacks one built-in entry, and has only the placeholder revision for `gpt-6-sol`.
    let scratch = Scratch::new();
    scratch.write(VERSION_FILE, "1.0.8");
    scratch.write("team.json", TEAM);
    scratch
        .run("remove team.json openai/gpt-6-astra --allow-breaking")
        .assert_status(0);
    let built_in = include_str!("../../../catalogs/built-in.json").replace("sol-unconfirmed", "sol-real");
    scratch.write("real.json", &built_in);
    scratch.interrupt(JOURNAL, "run-1", "real.json", "azure/gpt-6-sol");

    // Without Eigent's files, the revision that the task needs isn't known.
    scratch.run("use team.json --reviewed").assert_status(1);
    assert!(!scratch.path(ENV_FILE).exists());
    assert!(!scratch.path(APPLIED_COPY).exists());

    scratch.write(INSTALLED_BUILT_IN, &built_in);
    scratch.run("use team.json").assert_status(0);

    // An upgrade of Eigent brings a new entry.
    scratch
        .run(&format!("add {INSTALLED_BUILT_IN} openai gpt-7 --like openai/gpt-6-luna"))
        .assert_status(0);
    assert_eq!(findings(&scratch), ["update-available"]);
    scratch.run("use").assert_status(0);
    let copy = scratch.read(APPLIED_COPY);
    assert!(copy.contains("gpt-7"));
    assert!(!copy.contains("sol-unconfirmed"));
    assert_eq!(copy.matches("\"gpt-6-astra\"").count(), 2, "one entry on each platform");

    std::fs::remove_dir_all(scratch.path("Applications")).unwrap();
    scratch.run("use").assert_status(0);
    assert_eq!(scratch.read(APPLIED_COPY), copy);
}

#[test]
fn a_source_that_is_gone_or_invalid_changes_nothing_and_the_report_is_still_written() {
    let scratch = laptop();
    let copy_before = scratch.read(APPLIED_COPY);

    scratch.edit("team.json", "\"medium\"", "\"medi\"");
    scratch.run("use --reviewed --allow-breaking").assert_status(1);
    assert_eq!(findings(&scratch), ["source-invalid"]);

    scratch.delete("team.json");
    scratch.run("use").assert_status(2);
    scratch.run("doctor --expect team.json --output report.json").assert_status(2);
    assert!(scratch.read("report.json").contains("source-unreadable"));

    assert_eq!(scratch.read(APPLIED_COPY), copy_before);
}

#[test]
fn neither_an_override_nor_a_report_takes_the_place_of_the_teams_catalog() {
    let scratch = laptop();
    let team_catalog = scratch.read("team.json");

    scratch.run("doctor --output team.json").assert_status(2);
    assert_eq!(scratch.read("team.json"), team_catalog);

    write_override(&scratch, "team.json", "team-batch", "mine");
    scratch.run("use team.json --reviewed").assert_status(1);
    assert_eq!(scratch.read(APPLIED_COPY), team_catalog);
}
