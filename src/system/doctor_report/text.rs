//! Writes the report that `modelcap doctor` makes of a machine's Eigent for people: as a list of facts for
//! the window, and as text.
//!
//! The text has a title, one `Label: value` line for each fact, such as `Eigent accepts it: yes`, and then
//! the findings. Customers paste it into tickets and `parse.rs` reads it back, so its wording is a format.

use std::path::Path;

use super::report::{DoctorReport, ReportedCatalog, ReportedFinding, ReportedJournal};
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, write_blocks};
use crate::base::text::count;
use crate::upstream::eigent::Scope;

/// The first line of the text.
pub const TITLE: &str = "Modelcap doctor";
/// Stands in the place of a path for Eigent's built-in catalog.
pub(super) const BUILT_IN_CATALOG: &str = "the built-in one";

/// Stands in the place of a path or a version that doctor couldn't find out.
pub(super) const NOT_KNOWN: &str = "not known";

/// The labels of the facts that are read back.
pub(super) mod label {
    pub const VERSION: &str = "Eigent version";
    pub const RULES: &str = "Rules";
    pub const CATALOG_IN_USE: &str = "Catalog in use";
    pub const POSSIBLE_CATALOG: &str = "Possible catalog";
    pub const SET_IN: &str = "Set in";
    pub const ACCEPTED: &str = "Eigent accepts it";
    pub const FINGERPRINT: &str = "Fingerprint";
}

impl DoctorReport {
    /// The whole report as text.
    pub fn text(&self) -> Shown {
        let mut lines = vec![Shown::from(TITLE)];
        for fact in self.facts() {
            lines.push(Shown::from(fact.name.label) + ": " + &fact.value);
        }

        let mut blocks = vec![Block::Lines(lines)];
        for ReportedFinding { code, severity, message, fix } in &self.findings {
            let finding =
                Shown::new(format!("{} [{code}] ", severity.as_str())) + &Shown::stored_sentence(message);
            blocks.push(Block::line(finding + "\n  Fix: " + &Shown::lines(fix)));
        }
        if self.findings.is_empty() {
            blocks.push(Block::line("Nothing is wrong."));
        }
        write_blocks(&blocks, Markup::Text)
    }

    /// The text for a support ticket, which hides the user's name in its paths.
    pub fn ticket_text(&self) -> Shown {
        Shown::anonymous_lines(self.text())
    }

    /// All that the report says, apart from the findings.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = self.facts_without_personal();
        if !self.personal.is_empty() {
            let names = self
                .personal
                .iter()
                .map(|entry| Scope::new(&entry.platform, &entry.model).shown());
            facts.push(Fact::labelled("Personal entries", Shown::join(names, ", ")));
        }
        facts
    }

    /// The facts without the personal entries (the user's own additions to the team's catalog), which the
    /// window lists by themselves.
    pub fn facts_without_personal(&self) -> Vec<Fact> {
        let version = match &self.version {
            Some(version) => Shown::new(version),
            None => Shown::from(NOT_KNOWN),
        };
        let rules = Shown::new(format!("Eigent {} ({})", self.release, self.release_basis.label()));
        let mut facts = vec![
            Fact::labelled(label::VERSION, version),
            Fact::labelled(label::RULES, rules),
            Fact::labelled("Built-in catalog", path_or_not_found(self.built_in.as_deref())),
        ];

        match self.possible_catalogs.as_slice() {
            [] => facts.push(Fact::labelled(label::CATALOG_IN_USE, NOT_KNOWN.into())),
            [only_catalog] => facts.extend(self.catalog_facts(label::CATALOG_IN_USE, only_catalog)),
            catalogs => {
                facts.push(Fact::labelled(label::CATALOG_IN_USE, "depends on who is signed in".into()));
                for catalog in catalogs {
                    facts.extend(self.catalog_facts(label::POSSIBLE_CATALOG, catalog));
                }
            }
        }

        // `modelcap use` makes a copy of the team's catalog for Eigent to read, and `source` is the original.
        if let Some(source) = &self.source {
            facts.push(Fact::labelled("Made from", Shown::path(Path::new(source))));
        }
        facts.push(Fact::labelled("Journal", describe_journal(self.journal.as_ref())));
        facts.push(Fact::labelled("Log", path_or_not_found(self.log.as_deref())));
        facts
    }

    /// The facts about one catalog, starting with its path under `path_label`.
    fn catalog_facts(&self, path_label: &'static str, catalog: &ReportedCatalog) -> Vec<Fact> {
        let path = match &catalog.path {
            Some(path) => Shown::id(path),
            None => Shown::from(BUILT_IN_CATALOG),
        };
        let mut facts = vec![Fact::labelled(path_label, path)];

        if let Some(set_in) = &catalog.set_in {
            let place = match catalog.line {
                Some(line) => format!("{set_in}, line {line}"),
                // `set_in` is a file, or else the word "environment", which has no line number.
                None => format!("the {set_in}"),
            };
            facts.push(Fact::labelled(label::SET_IN, Shown::id(place)));
        }

        let accepted = if self.reads_catalogs() {
            match catalog.valid {
                Some(true) => "yes",
                Some(false) => "no",
                None => "not checked",
            }
        } else {
            "it reads no catalog"
        };
        facts.push(Fact::labelled(label::ACCEPTED, accepted.into()));

        // The fingerprint is a hash by which two machines' catalogs can be compared.
        if let Some(fingerprint) = &catalog.fingerprint {
            facts.push(Fact::labelled(label::FINGERPRINT, Shown::id(fingerprint)));
        }
        facts
    }
}

fn path_or_not_found(path: Option<&str>) -> Shown {
    match path {
        Some(path) => Shown::path(Path::new(path)),
        None => Shown::from("not found"),
    }
}

/// The path of the journal, Eigent's database of tasks, with the number of its interrupted tasks in brackets.
fn describe_journal(journal: Option<&ReportedJournal>) -> Shown {
    let Some(journal) = journal else { return Shown::from("none") };
    let tasks = match journal.interrupted_tasks {
        Some(task_count) => count(task_count, "interrupted task", "interrupted tasks"),
        None => "cannot be read".to_owned(),
    };
    Shown::id(format!("{} ({tasks})", journal.path))
}
