//! How `modelcap doctor` works out which catalog Eigent reads, and what it finds wrong with that catalog. The
//! variable that names the catalog can be set in the environment and in several `.env` files.

use serde_json::json;

use super::{
    BUILT_IN_OF_1_0_5, doctor, doctor_with_flags, doctor_with_variable, full_path, home_with_eigent,
    newest_built_in, set_catalog_in,
};
use crate::{CATALOG_VARIABLE, ENV_FILE, Scratch, TEAM, conformance_cases, utf_16};

#[track_caller]
fn assert_fails_every_model(home: &Scratch, catalog: &str, code: &str) {
    set_catalog_in(home, ENV_FILE, catalog);

    let report = doctor(home);
    report.assert_outcome(1, &[code]);
    assert_eq!(report.get("catalog/valid"), false);

    doctor_with_flags(home, "--eigent 1.0.4").assert_outcome(0, &["catalogs-not-read"]);
}

#[test]
fn a_catalog_that_fails_every_model_gives_1_unless_the_release_reads_none() {
    let home = home_with_eigent("1.0.5", BUILT_IN_OF_1_0_5);
    home.write("bad.json", TEAM.replace("\"low\"", "\"lowest\""));
    home.write("marked.json", format!("\u{feff}{TEAM}"));
    home.write("latin.json", b"{\"\xe9\": 1}");

    assert_fails_every_model(&home, "bad.json", "catalog-invalid");
    assert_fails_every_model(&home, "marked.json", "catalog-invalid");
    assert_fails_every_model(&home, "latin.json", "catalog-invalid");
    assert_fails_every_model(&home, "gone.json", "catalog-missing");
    assert_fails_every_model(&home, ".eigent", "catalog-unreadable");

    let report = doctor_with_variable(&home, "");
    assert_eq!(report.status, 1);
    assert_eq!(report.codes[0], "catalog-empty-value");
}

#[test]
fn every_dotenv_case_is_read_as_eigent_reads_it() {
    let home = Scratch::new();
    let home_path = home.root().to_str().unwrap();

    for case in conformance_cases("eigent/dotenv.jsonl") {
        let id = &case["id"];
        home.write(ENV_FILE, case["input"]["text"].as_str().unwrap());

        let report = doctor(&home);

        if let Some(value) = case["expect"]["value"].as_str() {
            assert_eq!(report.get("catalog/path"), &json!(value.replace("/home/user", home_path)), "{id}");
            // None of the cases names a file that exists.
            assert_eq!(report.status, 1, "{id}");
        } else {
            assert!(report.get("catalog/path").is_null(), "{id}");
            assert_eq!(report.status, 0, "{id}");
        }
    }
}

#[test]
fn the_line_offered_for_a_path_that_eigent_does_not_expand_mends_it() {
    let home = home_with_eigent("1.0.5", BUILT_IN_OF_1_0_5);
    home.write("my models/a.json", BUILT_IN_OF_1_0_5);

    for value in ["~/my models/a.json", "\"$HOME/my models/a.json\"", "../my models/a.json"] {
        home.write(ENV_FILE, format!("{CATALOG_VARIABLE}={value}"));
        let report = doctor(&home);
        report.assert_outcome(1, &["catalog-missing"]);

        let fix = report.text("findings/0/fix");
        let offered_line = &fix[fix.find(CATALOG_VARIABLE).unwrap()..];
        home.write(ENV_FILE, offered_line);
        doctor(&home).assert_outcome(0, &[]);
    }

    // A relative path works if it starts from the folder of Eigent's backend.
    home.write("squashfs-root/resources/backend/b.json", BUILT_IN_OF_1_0_5);
    let report = doctor_with_variable(&home, "b.json");
    assert_eq!(report.get("catalog/path"), "b.json");
    assert_eq!(report.get("catalog/valid"), true);
}

#[test]
fn the_strongest_setting_wins_and_the_losers_are_named() {
    let home = home_with_eigent("1.0.5", BUILT_IN_OF_1_0_5);
    for name in ["a.json", "b.json", "c.json", "d.json"] {
        home.write(name, BUILT_IN_OF_1_0_5);
    }

    // Each step adds a stronger setting. A backup of `.env` doesn't count as one.
    set_catalog_in(&home, ENV_FILE, "a.json");
    set_catalog_in(&home, ".eigent/.env.bak", "gone.json");
    let report = doctor(&home);
    report.assert_outcome(0, &[]);
    assert_eq!(report.text("catalog/set_in"), full_path(&home, ENV_FILE));
    assert_eq!(report.get("catalog/line"), 2);

    set_catalog_in(&home, "squashfs-root/resources/.env.development", "b.json");
    let report = doctor(&home);
    report.assert_outcome(0, &["env-outranked"]);
    assert_eq!(report.text("catalog/path"), full_path(&home, "b.json"));

    let inherited = full_path(&home, "c.json");
    let report = doctor_with_variable(&home, &inherited);
    assert_eq!(report.text("catalog/path"), inherited);
    assert_eq!(report.get("catalog/set_in"), "environment");

    set_catalog_in(&home, ".eigent/.env.ada.lovelace", "d.json");
    let report = doctor_with_variable(&home, &inherited);
    report.assert_outcome(0, &["env-outranked"; 3]);
    assert_eq!(report.text("catalog/path"), full_path(&home, "d.json"));

    // With files for two of Eigent's users, doctor can't tell which one applies.
    set_catalog_in(&home, ".eigent/.env.bo", "gone.json");
    let report = doctor_with_variable(&home, &inherited);
    assert_eq!(report.status, 1);
    assert_eq!(report.codes[..2], ["catalog-missing", "env-several-users"]);
    assert!(report.get("catalog/valid").is_null());
}

#[test]
fn a_file_or_line_that_eigent_cannot_use_is_named() {
    let home = home_with_eigent("1.0.5", BUILT_IN_OF_1_0_5);
    let line = format!("{CATALOG_VARIABLE}=/a.json\r\n");

    // A byte-order mark spoils the first line, and only that one.
    home.write(ENV_FILE, format!("\u{feff}{line}"));
    let report = doctor(&home);
    assert_eq!(report.codes, ["env-line-ignored"]);
    assert!(report.get("catalog/path").is_null());

    home.write(ENV_FILE, format!("\u{feff}\r\n{line}"));
    assert_eq!(doctor(&home).get("catalog/path"), "/a.json");

    home.write(ENV_FILE, utf_16(&line));
    let report = doctor(&home);
    assert_eq!(report.codes, ["env-unreadable"]);
    assert!(report.get("catalog/valid").is_null());
}

#[test]
fn built_in_entries_that_are_missing_or_outdated_are_named() {
    let home = home_with_eigent("1.0.8", &newest_built_in());
    set_catalog_in(&home, ENV_FILE, "a.json");

    home.write("a.json", BUILT_IN_OF_1_0_5.replacen("astra-api", "astra-old", 1));
    let report = doctor(&home);
    report.assert_outcome(0, &["entries-missing", "entries-outdated"]);
    assert!(report.text("findings/0/message").contains("azure/gpt-6-sol"));
    let outdated = report.text("findings/1/message");
    assert!(outdated.contains("openai/gpt-6-astra"), "{outdated}");
    assert_eq!(outdated.matches("/gpt-6-").count(), 1, "{outdated}");

    // The team's catalog has the placeholder revisions.
    home.write("a.json", TEAM);
    doctor(&home).assert_outcome(0, &["entries-stand-in"]);

    home.write("a.json", newest_built_in());
    doctor(&home).assert_outcome(0, &[]);
    doctor_with_flags(&home, "--eigent-dir nowhere").assert_outcome(0, &["eigent-not-found"]);
}
