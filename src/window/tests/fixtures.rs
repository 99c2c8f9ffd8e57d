//! Catalogs and other text that several of the window's tests use.

use crate::upstream::eigent::Rules;

/// The catalog that the tasks in [`JOURNAL`] are compared against.
pub const BASE: &str = include_str!("../../../tests/conformance/eigent/catalogs/base.json");
/// A later version of [`BASE`], under which two of the tasks in [`JOURNAL`] won't resume.
pub const EDITED: &str = include_str!("../../../tests/conformance/eigent/catalogs/edited.json");
/// The SQL that makes a journal with ten interrupted tasks.
pub const JOURNAL: &str = include_str!("../../../tests/conformance/eigent/journal.sql");
/// A made-up API key. A test looks for `FAKE` to see whether it has leaked.
pub const KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";

/// The built-in catalog of the newest Eigent.
pub fn built_in() -> &'static str {
    Rules::newest().built_in_text()
}

/// Gives one entry of a catalog another revision, and leaves every other byte alone.
///
/// The entry's `revision` must come before its `model_type`, as it does for the team's deployments in `TEAM`.
pub fn revised(catalog: &str, model: &str, revision: &str) -> String {
    const BEFORE_VALUE: &str = "\"revision\": \"";

    let model_offset = catalog.find(&format!("\"model_type\": \"{model}\"")).unwrap();
    let value_start = catalog[..model_offset].rfind(BEFORE_VALUE).unwrap() + BEFORE_VALUE.len();
    let value_end = value_start + catalog[value_start..].find('"').unwrap();

    format!("{}{revision}{}", &catalog[..value_start], &catalog[value_end..])
}

/// Encodes text as Windows PowerShell does: in little-endian UTF-16, after a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
