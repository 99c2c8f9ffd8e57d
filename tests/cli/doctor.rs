//! `modelcap doctor`, on made-up installations of Eigent. It reports what it finds as findings with codes,
//! and its status is 1 if every model would fail.

mod catalog_in_use;
mod installation;

use serde_json::Value;

use crate::{CATALOG_VARIABLE, Ran, Scratch, VERSION_FILE, program, strings_at};

/// Where Eigent's built-in catalog is in its resources folder, or in a checkout of its source.
const BUILT_IN: &str = "backend/app/workspace_config/model_capabilities.json";

const BUILT_IN_OF_1_0_5: &str = include_str!("../../catalogs/built-in-1.0.5.json");

/// Stands for whatever else a user's files hold. No report may show it.
const PRIVATE: &str = "private-value";

/// The newest built-in catalog as an installation has it: with a real revision for `gpt-6-sol`, not the
/// placeholder.
fn newest_built_in() -> String {
    let mut catalog: Value = serde_json::from_str(include_str!("../../catalogs/built-in.json")).unwrap();
    for entry in catalog["models"].as_array_mut().unwrap() {
        if entry["model_type"] == "gpt-6-sol" {
            entry["revision"] = "sol-made-up".into();
        }
    }
    format!("{catalog:#}")
}

/// A home folder with an unpacked AppImage of Eigent in it.
fn home_with_eigent(version: &str, built_in: &str) -> Scratch {
    let home = Scratch::new();
    home.write(VERSION_FILE, version);
    home.write(&format!("squashfs-root/resources/{BUILT_IN}"), built_in);
    home
}

/// A file's full path, with this system's separators, as a report shows it.
fn full_path(home: &Scratch, name: &str) -> String {
    std::path::absolute(home.path(name)).unwrap().display().to_string()
}

/// Writes a file of variables whose second line names a catalog.
fn set_catalog_in(home: &Scratch, env_file: &str, catalog: &str) {
    home.write(env_file, format!("OTHER={PRIVATE}\n{CATALOG_VARIABLE}={}\n", full_path(home, catalog)));
}

/// Doctor's exit status and JSON report.
struct Report {
    status: i32,
    /// The code of each finding, in the report's order.
    codes: Vec<String>,
    json: Value,
}

impl Report {
    #[track_caller]
    fn new(ran: Ran) -> Self {
        let ran = ran.assert_hides(PRIVATE);
        assert_eq!(ran.err, "");

        let json = ran.json();
        Self { status: ran.status, codes: strings_at(&json["findings"], "code"), json }
    }

    /// Asserts the exit status and the codes of all findings.
    #[track_caller]
    fn assert_outcome(&self, status: i32, codes: &[&str]) {
        assert_eq!(self.codes, codes, "{:#}", self.json);
        assert_eq!(self.status, status, "{:#}", self.json);
    }

    /// The value at a path such as `catalog/valid`. Unlike indexing, this doesn't take a missing key for
    /// null.
    #[track_caller]
    fn get(&self, path: &str) -> &Value {
        self.json.pointer(&format!("/{path}")).expect("the report has that key")
    }

    /// The string at a path.
    #[track_caller]
    fn text(&self, path: &str) -> &str {
        self.get(path).as_str().unwrap()
    }
}

#[track_caller]
fn doctor(home: &Scratch) -> Report {
    Report::new(home.run_as_json("doctor"))
}

#[track_caller]
fn doctor_with_flags(home: &Scratch, flags: &str) -> Report {
    Report::new(home.run_as_json(&format!("doctor {flags}")))
}

/// Runs doctor with the catalog's variable set in its own environment.
#[track_caller]
fn doctor_with_variable(home: &Scratch, value: &str) -> Report {
    let mut command = program(home.root());
    command.args(["doctor", "--format", "json"]).env(CATALOG_VARIABLE, value);
    Report::new(Ran::from_command(&mut command))
}
