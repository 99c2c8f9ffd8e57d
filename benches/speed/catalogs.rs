//! Catalogs of any size, laid out like Eigent's own. They come from a fixed seed, so every run measures the
//! same files.

use std::path::{Path, PathBuf};

use fastrand::Rng;
use serde_json::Value;

/// The top-level revision of every generated catalog.
pub const REVISION: &str = "2026-09-25.1";

const BUILT_IN: &str = include_str!("../../catalogs/built-in.json");
const BUILT_IN_ENTRY_COUNT: usize = 6;
const EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];

/// The built-in entries, followed by made-up deployments until there are `entry_count` entries in all.
pub fn text(entry_count: usize) -> String {
    // Sol's placeholder revision is replaced, as it would be in a team's real catalog.
    let built_in = BUILT_IN.replace("sol-unconfirmed", "sol-1");
    let end_of_entries = built_in.rfind("\n  ]").expect("the end of the list");
    let mut rng = Rng::with_seed(1);

    let mut catalog = built_in[..end_of_entries].to_owned();
    for index in BUILT_IN_ENTRY_COUNT..entry_count {
        catalog.push_str(",\n");
        catalog.push_str(&deployment_entry(index, &mut rng));
    }
    catalog.push_str(&built_in[end_of_entries..]);
    catalog
}

/// The catalog that [`text`] gives, as a JSON value.
pub fn json(entry_count: usize) -> Value {
    serde_json::from_str(&text(entry_count)).expect("a catalog")
}

/// An entry with random efforts, platform and transport for tools. At index 7, its model is
/// `team-deployment-000007` and its revision is `deployment-7-r1`.
fn deployment_entry(index: usize, rng: &mut Rng) -> String {
    let efforts = &EFFORTS[..rng.usize(3..=5)];
    let platform = ["azure", "openai", "openai-compatible-model"][rng.usize(..3)];
    let tools_transport = ["\"responses\"", "null"][rng.usize(..2)];

    let mut quoted_efforts = Vec::new();
    let mut mapping_lines = Vec::new();
    for effort in efforts {
        quoted_efforts.push(format!("\"{effort}\""));
        mapping_lines.push(format!("        \"{effort}\": \"{effort}\""));
    }
    let supported_efforts = quoted_efforts.join(", ");
    let provider_mapping = mapping_lines.join(",\n");

    format!(
        r#"    {{
      "schema_version": 1,
      "revision": "deployment-{index}-r1",
      "model_platform": "{platform}",
      "model_type": "team-deployment-{index:06}",
      "supported_efforts": [{supported_efforts}],
      "default_effort": "medium",
      "provider_mapping": {{
{provider_mapping}
      }},
      "transport_parameters": {{
        "chat_completions": "reasoning_effort",
        "responses": "reasoning.effort"
      }},
      "default_transport": "chat_completions",
      "tools_transport": {tools_transport}
    }}"#
    )
}

/// A temporary folder for generated files. It is deleted when this is dropped.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Writes a file, and returns its path.
    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::write(&path, text).expect("room for a catalog");
        path
    }

    /// Writes a generated catalog that is named after its size, such as `200.json`, and returns its path.
    pub fn write_catalog(&self, entry_count: usize) -> PathBuf {
        self.write(&format!("{entry_count}.json"), text(entry_count))
    }
}
