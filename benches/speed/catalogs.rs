//! Seeded catalogs of any size, laid out like Eigent's own.

use std::path::PathBuf;

pub const REVISION: &str = "2026-09-25.1";

/// The built-in entries, and then deployments that vary in platform, efforts and transports.
pub fn text(entries: usize) -> String {
    const EFFORTS: [&str; 5] = ["low", "medium", "high", "xhigh", "max"];
    let built_in = include_str!("../../catalogs/built-in.json").replace("sol-unconfirmed", "sol-1");
    let (head, tail) = built_in.split_at(built_in.rfind("\n  ]").expect("the end of the list"));
    let mut rng = fastrand::Rng::with_seed(1);
    let entry = |n: usize| {
        let efforts = &EFFORTS[..rng.usize(3..=5)];
        let listed: Vec<_> = efforts.iter().map(|effort| format!("\"{effort}\"")).collect();
        let mapped: Vec<_> = efforts
            .iter()
            .map(|effort| format!("        \"{effort}\": \"{effort}\""))
            .collect();
        let (listed, mapped) = (listed.join(", "), mapped.join(",\n"));
        let platform = ["azure", "openai", "openai-compatible-model"][rng.usize(..3)];
        let tools = ["\"responses\"", "null"][rng.usize(..2)];
        format!(
            r#",
    {{
      "schema_version": 1,
      "revision": "deployment-{n}-r1",
      "model_platform": "{platform}",
      "model_type": "team-deployment-{n:06}",
      "supported_efforts": [{listed}],
      "default_effort": "medium",
      "provider_mapping": {{
{mapped}
      }},
      "transport_parameters": {{
        "chat_completions": "reasoning_effort",
        "responses": "reasoning.effort"
      }},
      "default_transport": "chat_completions",
      "tools_transport": {tools}
    }}"#
        )
    };
    [head.to_owned()]
        .into_iter()
        .chain((6..entries).map(entry))
        .chain([tail.to_owned()])
        .collect()
}

/// A temporary folder of generated catalogs.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().expect("a temporary folder"))
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        std::fs::write(&path, text).expect("room for a catalog");
        path
    }

    pub fn of(&self, entries: usize) -> PathBuf {
        self.write(&format!("{entries}.json"), text(entries))
    }
}
