//! How `modelcap doctor` finds an installed Eigent, its version and its journal.

use std::path::Path;

use super::{
    BUILT_IN, BUILT_IN_OF_1_0_5, PRIVATE, doctor, doctor_with_flags, full_path, home_with_eigent,
    newest_built_in,
};
use crate::{CATALOG_VARIABLE, ENV_FILE, Scratch, VERSION_FILE, items_where, strings_at};

/// The folders in which Eigent keeps its files on one operating system, relative to the home folder.
struct Layout {
    resources: &'static str,
    data: &'static str,
    logs: &'static str,
}

const MACOS: Layout = Layout {
    resources: "Applications/Eigent.app/Contents/Resources",
    data: "Library/Application Support/eigent",
    logs: "Library/Logs/eigent",
};
const WINDOWS: Layout = Layout {
    resources: "AppData/Local/Programs/Eigent/resources",
    data: "AppData/Roaming/eigent",
    logs: "AppData/Roaming/eigent/logs",
};
const LINUX: Layout = Layout {
    resources: ".mount_EigentAb12Cd/resources",
    data: ".config/eigent",
    logs: ".config/eigent/logs",
};

#[test]
fn an_installation_is_found_in_each_systems_layout() {
    for layout in [MACOS, WINDOWS, LINUX] {
        let home = Scratch::new();
        let built_in = format!("{}/{BUILT_IN}", layout.resources);
        let log = format!("{}/main.log", layout.logs);
        home.write(&built_in, newest_built_in());
        home.write(&format!("{}/version.txt", layout.data), "1.0.7\r\n");
        home.write(&log, "");

        let report = doctor(&home);

        report.assert_outcome(0, &[]);
        assert_eq!(report.get("version"), "1.0.7");
        assert!(report.get("catalog/path").is_null());
        assert_eq!(report.get("catalog/valid"), true);
        assert_eq!(Path::new(report.text("built_in")), home.path(&built_in));
        assert_eq!(Path::new(report.text("log")), home.path(&log));
    }
}

#[test]
fn no_eigent_or_half_of_one_is_a_finding_and_no_failure() {
    let home = Scratch::new();

    let report = doctor_with_flags(&home, "--eigent-dir nowhere");
    report.assert_outcome(0, &["eigent-not-found"]);
    assert!(report.get("version").is_null());
    assert!(report.get("built_in").is_null());

    home.write("half/backend/main.py", "");
    home.write(VERSION_FILE, PRIVATE);
    let report = doctor_with_flags(&home, "--eigent-dir half");
    report.assert_outcome(0, &["built-in-missing", "version-unknown"]);
    assert!(report.get("version").is_null());

    // The newest of Eigent's Python environments hints at the version.
    home.write(".eigent/venvs/backend-1.0.10/x", "");
    home.write(".eigent/venvs/backend-1.0.5/x", "");
    let report = doctor_with_flags(&home, "--eigent-dir half");
    report.assert_outcome(0, &["built-in-missing", "version-newer", "version-hinted"]);
    assert_eq!(report.get("version"), "1.0.10");

    // A damaged built-in catalog does fail every model.
    home.write(&format!("half/{BUILT_IN}"), "{");
    let report = doctor_with_flags(&home, "--eigent-dir half");
    assert_eq!(report.status, 1);
    assert_eq!(report.codes[0], "built-in-invalid");
    assert_eq!(report.get("catalog/valid"), false);
}

#[test]
fn the_built_in_catalog_corrects_a_version_that_is_too_old() {
    let home = home_with_eigent("1.0.5", BUILT_IN_OF_1_0_5);
    let report = doctor(&home);
    report.assert_outcome(0, &[]);
    assert_eq!(report.get("release"), "1.0.5");

    let built_in = format!("source/{BUILT_IN}");
    home.write(&built_in, newest_built_in());
    home.write("source/package.json", r#"{"version": "1.0.4"}"#);
    for path in ["source", "source/backend", &built_in] {
        let report = doctor_with_flags(&home, &format!("--eigent-dir {path}"));

        report.assert_outcome(0, &["version-mismatch"]);
        assert_eq!(report.get("version"), "1.0.4");
        assert_eq!(report.get("release"), "1.0.6 or later");
    }
}

#[test]
fn the_journals_tasks_are_counted_and_nothing_is_written() {
    let home = home_with_eigent("1.0.8", &newest_built_in());
    let catalog = full_path(&home, "base.json");
    home.write(ENV_FILE, format!("EIGENT_RUN_JOURNAL_PATH=' ~/j.db '\n{CATALOG_VARIABLE}={catalog}"));
    drop(home.create_sample_journal_in_wal_mode("j.db"));
    let file_count_before = home.count_files_in(".");

    let report = doctor(&home);

    assert!(report.text("journal/path").ends_with("j.db"));
    assert_eq!(report.get("journal/resumable_runs"), 10);
    let blocked = items_where(report.get("runs"), "resume", "blocked");
    assert_eq!(strings_at(&blocked, "run_id"), ["run-orchid-09"]);
    home.run("doctor")
        .assert_out_has("j.db (10 ")
        .assert_out_has("[runs-blocked] 1 ")
        .assert_out_has("[client-fails]");
    assert_eq!(home.count_files_in("."), file_count_before);

    home.write("j.db", "This is long enough to be no database");
    let ran = home.run("doctor --format markdown").assert_out_has("[journal-unreadable]");
    assert_eq!(ran.err, "");
}

#[test]
fn a_version_newer_than_any_known_gets_the_newest_rules_and_says_so() {
    let home = home_with_eigent("2.4.0", &newest_built_in());
    // The other commands' notice names the given version, and the one whose rules apply.
    let newest_known = "1.0.8";

    let report = doctor(&home);
    report.assert_outcome(0, &["version-newer"]);
    assert_eq!(report.get("release"), "1.0.6 or later");

    let inspected = home.run("inspect openai gpt-6-luna --eigent 1.0.9").assert_status(0);
    inspected.assert_out_has("1.0.9").assert_out_has(newest_known);

    let checked = home.run("check base.json --eigent 1.0.9").assert_status(0);
    checked.assert_err_has("1.0.9").assert_err_has(newest_known);

    let ticket = "On Eigent 2.4.0: invalid_model_capability_catalog";
    let notes = home.pipe("explain --format json", ticket).json()["notes"].to_string();
    assert!(notes.contains("2.4.0") && notes.contains(newest_known), "{notes}");

    assert_eq!(home.run(&format!("check base.json --eigent {newest_known}")).err, "");
}
