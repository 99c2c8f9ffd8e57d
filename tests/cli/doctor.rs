//! `modelcap doctor`, on made-up installations.

use serde_json::{Value, json};

use crate::{Ran, Scratch, TEAM, conformance};

const VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";
const BUILT_IN: &str = "backend/app/workspace_config/model_capabilities.json";
const OF_1_0_5: &str = include_str!("../../catalogs/built-in-1.0.5.json");

/// A built-in catalog with a Sol revision of its own, as an installed one has.
fn with_real_sol() -> String {
    let mut catalog: Value = serde_json::from_str(include_str!("../../catalogs/built-in.json")).unwrap();
    for entry in catalog["models"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .filter(|entry| entry["model_type"] == "gpt-6-sol")
    {
        entry["revision"] = "sol-made-up".into();
    }
    format!("{catalog:#}")
}

struct Home(Scratch);

impl Home {
    fn new() -> Self {
        Self(Scratch::new())
    }

    fn path(&self, name: &str) -> String {
        std::path::absolute(self.0.path(name)).unwrap().display().to_string()
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        self.0.write(name, bytes);
        self
    }

    fn install(&self, version: &str, built_in: &str) -> &Self {
        self.put(".config/eigent/version.txt", version)
            .put(&format!("squashfs-root/resources/{BUILT_IN}"), built_in)
    }

    fn set_in(&self, file: &str, catalog: &str) -> &Self {
        self.put(file, format!("OTHER=private-value\n{VARIABLE}={}\n", self.path(catalog)))
    }

    fn run(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Ran {
        let mut command = crate::program(self.path("").as_ref());
        let ran = Ran::from(
            command
                .arg("doctor")
                .args(arguments)
                .envs(variables.iter().copied())
                .output()
                .unwrap(),
        );
        assert!(!ran.out.contains("private-value") && ran.err.is_empty(), "{}{}", ran.out, ran.err);
        ran
    }

    /// The report, with the status and the findings' codes added.
    fn report_with(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Value {
        let ran = self.run(&[arguments, &["--format", "json"]].concat(), variables);
        let mut report = ran.json();
        report["codes"] = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|found| found["code"].clone())
            .collect();
        report["status"] = ran.status.into();
        report
    }

    fn report(&self) -> Value {
        self.report_with(&[], &[])
    }
}

#[track_caller]
fn has(report: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(report.pointer(&format!("/{key}")), Some(value), "{key} in {report:#}");
    }
}

#[test]
fn an_installation_is_found_in_each_systems_layout() {
    let layouts = [
        (
            "Applications/Eigent.app/Contents/Resources",
            "Library/Application Support/eigent",
            "Library/Logs/eigent",
        ),
        ("AppData/Local/Programs/Eigent/resources", "AppData/Roaming/eigent", "AppData/Roaming/eigent/logs"),
        (".mount_EigentAb12Cd/resources", ".config/eigent", ".config/eigent/logs"),
    ];
    for (resources, data, logs) in layouts {
        let (home, built_in, log) =
            (Home::new(), format!("{resources}/{BUILT_IN}"), format!("{logs}/main.log"));
        home.put(&built_in, with_real_sol())
            .put(&format!("{data}/version.txt"), "1.0.7\r\n")
            .put(&log, "");
        let report = home.report();
        has(
            &report,
            json!({"status": 0, "version": "1.0.7", "codes": [], "catalog/path": null, "catalog/valid": true}),
        );
        for (key, path) in [("built_in", built_in), ("log", log)] {
            assert_eq!(std::path::Path::new(report[key].as_str().unwrap()), home.0.path(&path));
        }
    }
}

#[test]
fn no_eigent_or_half_of_one_is_a_finding_and_no_failure() {
    let home = Home::new();
    let nothing = json!({"status": 0, "version": null, "built_in": null, "codes": ["eigent-not-found"]});
    has(&home.report_with(&["--eigent-dir", "nowhere"], &[]), nothing);
    home.put("half/backend/main.py", "")
        .put(".config/eigent/version.txt", "private-value");
    let half = || home.report_with(&["--eigent-dir", "half"], &[]);
    has(&half(), json!({"status": 0, "version": null, "codes": ["built-in-missing", "version-unknown"]}));
    home.put(".eigent/venvs/backend-1.0.10/x", "")
        .put(".eigent/venvs/backend-1.0.5/x", "");
    has(
        &half(),
        json!({"version": "1.0.10", "codes": ["built-in-missing", "version-newer", "version-hinted"]}),
    );
    home.put(&format!("half/{BUILT_IN}"), "{");
    has(&half(), json!({"status": 1, "codes/0": "built-in-invalid", "catalog/valid": false}));
}

#[test]
fn the_built_in_catalog_corrects_a_version_that_is_too_old() {
    let home = Home::new();
    has(&home.install("1.0.5", OF_1_0_5).report(), json!({"release": "1.0.5", "codes": []}));
    home.put(&format!("source/{BUILT_IN}"), with_real_sol())
        .put("source/package.json", r#"{"version": "1.0.4"}"#);
    for folder in ["source", "source/backend", &format!("source/{BUILT_IN}")] {
        let expected =
            json!({"version": "1.0.4", "release": "1.0.6 or later", "codes": ["version-mismatch"]});
        has(&home.report_with(&["--eigent-dir", folder], &[]), expected);
    }
}

#[test]
fn a_catalog_that_fails_every_model_gives_1_unless_the_release_reads_none() {
    let home = Home::new();
    home.install("1.0.5", OF_1_0_5)
        .put("bad.json", TEAM.replace("\"low\"", "\"lowest\""));
    home.put("marked.json", format!("\u{feff}{TEAM}"))
        .put("latin.json", b"{\"\xe9\": 1}");
    let cases = [
        ("bad.json", "invalid"),
        ("marked.json", "invalid"),
        ("latin.json", "invalid"),
        ("gone.json", "missing"),
        (".eigent", "unreadable"),
    ];
    for (name, code) in cases {
        home.set_in(".eigent/.env", name);
        has(
            &home.report(),
            json!({"status": 1, "codes": [format!("catalog-{code}")], "catalog/valid": false}),
        );
        has(
            &home.report_with(&["--eigent", "1.0.4"], &[]),
            json!({"status": 0, "codes": ["catalogs-not-read"]}),
        );
    }
    has(&home.report_with(&[], &[(VARIABLE, "")]), json!({"status": 1, "codes/0": "catalog-empty-value"}));
}

#[test]
fn every_dotenv_case_is_read_as_eigent_reads_it() {
    let home = Home::new();
    for case in std::fs::read_to_string(conformance("eigent/dotenv.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        home.put(".eigent/.env", case["input"]["text"].as_str().unwrap());
        let expected = case["expect"]["value"]
            .as_str()
            .map(|value| value.replace("/home/user", &home.path("")));
        has(&home.report(), json!({"catalog/path": expected, "status": i32::from(expected.is_some())}));
    }
}

#[test]
fn the_line_offered_for_a_path_that_eigent_does_not_expand_mends_it() {
    let home = Home::new();
    home.install("1.0.5", OF_1_0_5).put("my models/a.json", OF_1_0_5);
    for value in ["~/my models/a.json", "\"$HOME/my models/a.json\"", "../my models/a.json"] {
        let report = home.put(".eigent/.env", format!("{VARIABLE}={value}")).report();
        has(&report, json!({"status": 1, "codes": ["catalog-missing"]}));
        let fix = report["findings"][0]["fix"].as_str().unwrap();
        has(
            &home.put(".eigent/.env", &fix[fix.find(VARIABLE).unwrap()..]).report(),
            json!({"status": 0, "codes": []}),
        );
    }
    home.put("squashfs-root/resources/backend/b.json", OF_1_0_5);
    has(
        &home.report_with(&[], &[(VARIABLE, "b.json")]),
        json!({"catalog/path": "b.json", "catalog/valid": true}),
    );
}

#[test]
fn the_strongest_setting_wins_and_the_losers_are_named() {
    let home = Home::new();
    for name in ["a.json", "b.json", "c.json", "d.json"] {
        home.put(name, OF_1_0_5);
    }
    home.install("1.0.5", OF_1_0_5)
        .set_in(".eigent/.env", "a.json")
        .set_in(".eigent/.env.bak", "gone.json");
    has(&home.report(), json!({"catalog/set_in": home.path(".eigent/.env"), "catalog/line": 2, "codes": []}));
    home.set_in("squashfs-root/resources/.env.development", "b.json");
    has(&home.report(), json!({"catalog/path": home.path("b.json"), "codes": ["env-outranked"]}));
    let inherited = || home.report_with(&[], &[(VARIABLE, &home.path("c.json"))]);
    has(&inherited(), json!({"catalog/path": home.path("c.json"), "catalog/set_in": "environment"}));
    home.set_in(".eigent/.env.ada.lovelace", "d.json");
    has(&inherited(), json!({"catalog/path": home.path("d.json"), "codes": vec!["env-outranked"; 3]}));
    home.set_in(".eigent/.env.bo", "gone.json");
    let unknown = json!({"status": 1, "catalog/valid": null, "codes/0": "catalog-missing", "codes/1": "env-several-users"});
    has(&inherited(), unknown);
}

#[test]
fn a_file_or_line_that_eigent_cannot_use_is_named() {
    let home = Home::new();
    let line = format!("\u{feff}{VARIABLE}=/a.json\r\n");
    home.install("1.0.5", OF_1_0_5).put(".eigent/.env", &line);
    has(&home.report(), json!({"catalog/path": null, "codes": ["env-line-ignored"]}));
    home.put(".eigent/.env", line.replace('\u{feff}', "\u{feff}\r\n"));
    has(&home.report(), json!({"catalog/path": "/a.json"}));
    home.put(".eigent/.env", Vec::from_iter(line.encode_utf16().flat_map(u16::to_le_bytes)));
    has(&home.report(), json!({"codes": ["env-unreadable"], "catalog/valid": null}));
}

#[test]
fn built_in_entries_that_are_missing_or_outdated_are_named() {
    let home = Home::new();
    home.install("1.0.8", &with_real_sol()).set_in(".eigent/.env", "a.json");
    let report = home.put("a.json", OF_1_0_5.replacen("astra-api", "astra-old", 1)).report();
    has(&report, json!({"status": 0, "codes": ["entries-missing", "entries-outdated"]}));
    let message = |at: usize| report["findings"][at]["message"].as_str().unwrap();
    assert!(message(0).contains("azure/gpt-6-sol") && message(1).ends_with("for openai/gpt-6-astra."));
    has(&home.put("a.json", TEAM).report(), json!({"codes": ["entries-stand-in"]}));
    home.put("a.json", with_real_sol());
    has(&home.report(), json!({"codes": []}));
    has(&home.report_with(&["--eigent-dir", "nowhere"], &[]), json!({"codes": ["eigent-not-found"]}));
}

#[test]
fn the_journals_runs_are_counted_and_nothing_is_written() {
    let home = Home::new();
    home.install("1.0.8", &with_real_sol());
    home.put(
        ".eigent/.env",
        format!("EIGENT_RUN_JOURNAL_PATH=' ~/j.db '\n{VARIABLE}={}", home.path("base.json")),
    );
    let rows = std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap();
    let eigent = rusqlite::Connection::open(home.path("j.db")).unwrap();
    eigent.execute_batch(&format!("PRAGMA journal_mode = WAL; {rows}")).unwrap();
    drop(eigent);
    let files = || home.0.path("").read_dir().unwrap().count();
    let (before, text) = (files(), home.run(&[], &[]).out);
    assert!(
        text.contains("j.db (10 interrupted tasks)") && text.contains("[runs-blocked] 1 task can't"),
        "{text}"
    );
    assert!(text.contains("[client-fails]") && files() == before);
    home.put("j.db", "This is long enough to be no database");
    assert!(home.run(&["--format", "markdown"], &[]).out.contains("[journal-unreadable]"));
}

#[test]
fn a_version_newer_than_any_known_gets_the_newest_rules_and_says_so() {
    let home = Home::new();
    home.install("2.4.0", &with_real_sol());
    has(&home.report(), json!({"status": 0, "release": "1.0.6 or later", "codes": ["version-newer"]}));
    let inspected = home.0.run("inspect openai gpt-6-luna --eigent 1.0.9");
    assert!(inspected.status == 0 && inspected.out.contains("Eigent 1.0.9 is newer than any release"));
    let checked = home.0.run("check base.json --eigent 1.0.9");
    assert!(checked.status == 0 && checked.err.contains("judged by the rules of 1.0.8"));
    let explained = home
        .0
        .pipe("explain --format json", "On Eigent 2.4.0: invalid_model_capability_catalog");
    assert!(explained.json()["notes"].to_string().contains("2.4.0 is newer"));
    assert_eq!(home.0.run("check base.json --eigent 1.0.8").err, "");
}
