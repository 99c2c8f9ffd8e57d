//! What `modelcap doctor` found on the customer's machine, from its text or its JSON.

use serde_json::Value;

use crate::upstream::eigent::Release;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub version: Option<String>,
    /// What the installed built-in catalog shows, which holds even if the version's file is stale.
    pub release: Option<Release>,
    /// Whether no variable names a catalog.
    pub uses_built_in: bool,
    /// Whether the catalog in use was found, and Eigent accepts it.
    pub is_accepted: bool,
    /// Why every model fails there.
    pub faults: Vec<String>,
}

fn is_fatal(severity: &str, code: &str) -> bool {
    severity == "error" && (code.starts_with("catalog-") || code == "built-in-invalid")
}

impl Report {
    pub fn read(text: &str) -> Option<Self> {
        let is_short = text.len() <= 1 << 20;
        let is_text = text.lines().take(5).any(|line| line.trim() == "Modelcap doctor");
        if is_short && is_text {
            Some(Self::of_text(text))
        } else {
            Self::of_json(&serde_json::from_str(is_short.then_some(text)?).ok()?)
        }
    }

    fn of_text(text: &str) -> Self {
        let value =
            |label: &str| text.lines().find_map(|line| line.trim().strip_prefix(label)).map(str::trim);
        let fault = |line: &str| {
            let (severity, rest) = line.trim().split_once(" [")?;
            let (code, message) = rest.split_once("] ")?;
            is_fatal(severity, code).then(|| message.to_owned())
        };
        let installed = value("Rules: Eigent").filter(|rules| rules.ends_with("(as installed)"));
        Self {
            version: value("Eigent version:")
                .filter(|version| Release::of_found_version(version).is_some())
                .map(str::to_owned),
            release: installed.and_then(|rules| Release::of_found_version(rules.split(' ').next()?)),
            uses_built_in: value("Catalog in use:") == Some("the built-in one"),
            is_accepted: value("Eigent accepts it:") == Some("yes"),
            faults: text.lines().filter_map(fault).collect(),
        }
    }

    fn of_json(report: &Value) -> Option<Self> {
        report.get("built_in")?;
        let fault = |finding: &Value| {
            is_fatal(finding["severity"].as_str()?, finding["code"].as_str()?)
                .then(|| finding["message"].as_str().map(str::to_owned))?
        };
        let is_installed = !report["built_in"].is_null();
        Some(Self {
            version: report["version"]
                .as_str()
                .filter(|version| Release::of_found_version(version).is_some())
                .map(str::to_owned),
            release: serde_json::from_value(report["release"].clone()).ok().filter(|_| is_installed),
            uses_built_in: report["catalog"]["path"].is_null(),
            is_accepted: report["catalog"]["valid"] == true,
            faults: report["findings"].as_array()?.iter().filter_map(fault).collect(),
        })
    }
}
