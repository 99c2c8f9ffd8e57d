//! Sample data, and the places in a home folder where Eigent and Modelcap keep their files.

use std::path::{Path, PathBuf};

use serde_json::Value;

/// A team's catalog: Eigent's six built-in entries, then `team-luna-east`, `team-astra-west` and `team-batch`
/// on Azure. A team entry's revision is its name and `-1`, so changing `team-batch-1` changes that entry's
/// digest.
pub const TEAM: &str = include_str!("../../../catalogs/team.json");

/// The environment variable that tells Eigent which catalog to read.
pub const CATALOG_VARIABLE: &str = "EIGENT_MODEL_CAPABILITY_CATALOG";

/// Eigent's file of environment variables, which also holds the user's API keys.
pub const ENV_FILE: &str = ".eigent/.env";

/// Eigent's database of tasks.
pub const JOURNAL: &str = ".eigent/run-journal.sqlite3";

/// The file in which Eigent notes its version.
pub const VERSION_FILE: &str = ".config/eigent/version.txt";

/// The copy of a catalog that `modelcap use` writes and points Eigent at.
pub const APPLIED_COPY: &str = ".eigent/modelcap/model_capabilities.json";

/// The path of a file or folder in `tests/conformance/`.
pub fn conformance(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/conformance").join(name)
}

/// The cases in a `.jsonl` file of `tests/conformance/`. Each has an `id`, an `input` and an `expect`.
pub fn conformance_cases(name: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(conformance(name)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The SQL that makes the sample journal. It has ten interrupted tasks, of which nine started under
/// `base.json`.
pub fn sample_journal_sql() -> String {
    std::fs::read_to_string(conformance("eigent/journal.sql")).unwrap()
}

/// Encodes text as Windows PowerShell's `>` does: as little-endian UTF-16 with a byte-order mark.
pub fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
