//! An examination as facts, as text for a ticket, and as JSON. `explain` reads both forms back.

use std::path::Path;

use serde_json::{Value, json};

use super::catalog::CatalogInUse;
use super::examination::Examination;
use super::finding::Finding;
use super::words::place;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::system::installation::{BuiltIn, SetIn};

pub struct Fact {
    pub label: &'static str,
    pub value: Shown,
}

impl Examination {
    pub fn facts(&self) -> Vec<Fact> {
        let fact = |label, value| Fact { label, value };
        let path = |path: Option<&Path>| path.map_or("not found".into(), Shown::path);
        let version = self.installation.version.as_ref();
        let mut facts = vec![
            fact("Eigent version", version.map_or("not known".into(), |version| Shown::new(&version.text))),
            fact("Rules", Shown::new(self.rules.to_string())),
            fact("Built-in catalog", path(self.installation.built_in.as_ref().map(BuiltIn::path))),
        ];
        let is_known = self.catalogs.len() == 1;
        if !is_known {
            let words = if self.catalogs.is_empty() { "not known" } else { "depends on who is signed in" };
            facts.push(fact("Catalog in use", words.into()));
        }
        for CatalogInUse { setting, is_valid } in &self.catalogs {
            let name =
                setting.as_ref().map_or("the built-in one".into(), |setting| Shown::id(&setting.shown));
            facts.push(fact(if is_known { "Catalog in use" } else { "Possible catalog" }, name));
            facts.extend(setting.as_ref().map(|setting| fact("Set in", Shown::id(place(&setting.set_in)))));
            let accepts = match is_valid {
                _ if !self.rules.release().reads_catalogs() => "it reads no catalog",
                Some(true) => "yes",
                Some(false) => "no",
                None => "not checked",
            };
            facts.push(fact("Eigent accepts it", accepts.into()));
        }
        let journal = self.journal.as_ref().map(|journal| {
            let runs = journal.runs.as_ref().map(|runs| count(runs.len(), "resumable Run", "resumable Runs"));
            Shown::path(&journal.path)
                + &Shown::new(format!(" ({})", runs.as_deref().unwrap_or("cannot be read")))
        });
        facts.push(fact("Journal", journal.unwrap_or("none".into())));
        facts.push(fact("Log", path(self.installation.log.as_deref())));
        facts
    }

    pub fn text(&self) -> Shown {
        let mut text = Shown::from("Modelcap doctor\n");
        for Fact { label, value } in self.facts() {
            text = text + label + ": " + &value + "\n";
        }
        for finding in &self.findings {
            text =
                text + "\n" + finding.severity().label() + " [" + finding.code() + "] " + &finding.message();
            text = text + "\n  Fix: " + &finding.fix().text_with_flag() + "\n";
        }
        if self.findings.is_empty() { text + "\nNothing is wrong.\n" } else { text }
    }

    /// The text without the user's name in its paths.
    pub fn ticket(&self) -> Shown {
        Shown::anonymous_lines(self.text())
    }

    pub fn to_json(&self) -> Value {
        let text = |path: &Path| path.to_string_lossy().into_owned();
        let catalog = |catalog: &CatalogInUse| {
            let setting = catalog.setting.as_ref();
            let (set_in, line) = match setting.map(|setting| &setting.set_in) {
                Some(SetIn::File { path, line }) => (Some(text(path)), Some(line)),
                Some(SetIn::Environment) => (Some("environment".to_owned()), None),
                None => (None, None),
            };
            json!({"path": setting.map(|setting| &setting.shown), "set_in": set_in, "line": line, "valid": catalog.is_valid})
        };
        let finding = |finding: &Finding| {
            json!({"code": finding.code(), "severity": finding.severity().label(),
                "message": finding.message(), "fix": finding.fix().text_with_flag()})
        };
        let journal = self.journal.as_ref();
        json!({
            "version": self.installation.version.as_ref().map(|version| &version.text),
            "release": self.rules.release().label(),
            "release_basis": self.rules.basis().id(),
            "built_in": self.installation.built_in.as_ref().map(|built_in| text(built_in.path())),
            "catalog": match &self.catalogs[..] {
                [only] => catalog(only),
                _ => catalog(&CatalogInUse { setting: None, is_valid: None }),
            },
            "possible_catalogs": Vec::from_iter(self.catalogs.iter().map(catalog)),
            "journal": journal.map(|journal| json!({"path": text(&journal.path), "resumable_runs": journal.runs.as_ref().map(Vec::len)})),
            "log": self.installation.log.as_deref().map(text),
            "findings": Vec::from_iter(self.findings.iter().map(finding)),
        })
    }
}
