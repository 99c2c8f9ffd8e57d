//! What doctor hands over, as JSON or as text. Both forms are read back into this one struct.

mod file;
mod tasks;

use serde::{Deserialize, Serialize};
pub use tasks::ReportedTask;

use super::applied::{COPY_NAME, OWN_FOLDER};
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, Severity, written};
use crate::base::text::count;
use crate::upstream::eigent::{Basis, Release, Scope};

pub const TITLE: &str = "Modelcap doctor";
pub const MAX_BYTES: usize = 16 << 20;
/// Of the JSON. The first form had no version, and no Runs.
pub const FORMAT: u32 = 2;
const BUILT_IN: &str = "the built-in one";
pub const ENVIRONMENT: &str = "environment";
/// The code of the finding that there is no Eigent.
pub const NOT_FOUND: &str = "eigent-not-found";
/// The codes of the findings that Explain acts on.
pub const OUTRANKED: &str = "env-outranked";
pub const LINE_IGNORED: &str = "env-line-ignored";
pub const LACKS_BUILT_IN: &str = "entries-missing";
/// It is a note to the user, and news to the team.
pub const HIDES_TEAM_ENTRY: &str = "personal-hides-team";

/// The field names are the JSON's keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DoctorReport {
    pub version: Option<String>,
    /// A release's label.
    pub release: String,
    pub release_basis: Basis,
    pub built_in: Option<String>,
    /// Empty unless there is exactly one possible catalog.
    pub catalog: ReportedCatalog,
    pub possible_catalogs: Vec<ReportedCatalog>,
    pub journal: Option<ReportedJournal>,
    pub log: Option<String>,
    pub findings: Vec<ReportedFinding>,
    pub format: Option<u32>,
    /// Unix seconds.
    pub written_at: Option<u64>,
    /// `None` if the journal cannot be read.
    pub runs: Option<Vec<ReportedTask>>,
    /// The file that Modelcap's copy is made from.
    pub source: Option<String>,
    /// Of that file as it was last taken. `None` while any of it is missing here.
    pub source_fingerprint: Option<String>,
    #[serde(default)]
    pub waiting: Vec<ReportedWait>,
    #[serde(default)]
    pub personal: Vec<ReportedPersonal>,
}

/// The names are `None` where only the top-level revision waits, for a task whose model can't be told.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedWait {
    pub platform: Option<String>,
    pub model: Option<String>,
    pub reason: String,
    /// Their ids.
    pub runs: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedPersonal {
    pub platform: String,
    pub model: String,
    pub hides_team_entry: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedCatalog {
    /// `None` for the built-in catalog.
    pub path: Option<String>,
    pub set_in: Option<String>,
    pub line: Option<usize>,
    pub valid: Option<bool>,
    pub fingerprint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedJournal {
    pub path: String,
    pub resumable_runs: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportedFinding {
    pub code: String,
    pub severity: Severity,
    pub message: String,
    pub fix: String,
}

impl DoctorReport {
    /// The release that was found. It holds even if the stated version is stale.
    pub fn installed_release(&self) -> Option<Release> {
        self.release().filter(|_| self.release_basis == Basis::Installed)
    }

    pub fn release(&self) -> Option<Release> {
        Release::all().find(|release| release.label == self.release)
    }

    /// Whether no variable names a catalog.
    pub fn uses_built_in(&self) -> bool {
        matches!(&self.possible_catalogs[..], [only] if only.path.is_none())
    }

    fn reads_catalogs(&self) -> bool {
        self.release().is_none_or(|release| release.reads_catalogs)
    }

    pub fn finding(&self, code: &str) -> Option<&ReportedFinding> {
        self.findings.iter().find(|finding| finding.code == code)
    }

    /// Whether the machine has any trace of Eigent.
    pub fn has_eigent(&self) -> bool {
        self.journal.is_some() || self.findings.iter().all(|finding| finding.code != NOT_FOUND)
    }

    /// Whether Eigent may be reading a file that is not Modelcap's copy. The report may be from another system.
    pub fn reads_file_directly(&self) -> bool {
        let is_copy = |path: &String| path.rsplit(['/', '\\']).take(2).eq([COPY_NAME, OWN_FOLDER]);
        self.reads_catalogs()
            && !self
                .possible_catalogs
                .iter()
                .filter_map(|catalog| catalog.path.as_ref())
                .all(is_copy)
    }

    /// Why every model fails there.
    pub fn faults(&self) -> Vec<&str> {
        let errors = self.findings.iter().filter(|finding| finding.severity == Severity::Error);
        errors.map(|finding| &*finding.message).collect()
    }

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

    pub fn facts_without_personal(&self) -> Vec<Fact> {
        let path = |path: &Option<String>| {
            path.as_ref().map_or("not found".into(), |path| Shown::path(path.as_ref()))
        };
        let mut facts = vec![
            ("Eigent version", self.version.as_ref().map_or("not known".into(), Shown::new)),
            ("Rules", Shown::new(format!("Eigent {} ({})", self.release, self.release_basis.label()))),
            ("Built-in catalog", path(&self.built_in)),
        ];
        match self.possible_catalogs.len() {
            0 => facts.push(("Catalog in use", "not known".into())),
            1 => {}
            _ => facts.push(("Catalog in use", "depends on who is signed in".into())),
        }
        for ReportedCatalog { path, set_in, line, valid, fingerprint } in &self.possible_catalogs {
            let label = if self.possible_catalogs.len() == 1 { "Catalog in use" } else { "Possible catalog" };
            facts.push((label, path.as_ref().map_or(BUILT_IN.into(), Shown::id)));
            let place =
                |place: &String| line.map_or(format!("the {place}"), |line| format!("{place}, line {line}"));
            facts.extend(set_in.as_ref().map(|set_in| ("Set in", Shown::id(place(set_in)))));
            let accepts = valid.map_or("not checked", |is_valid| if is_valid { "yes" } else { "no" });
            facts.push((
                "Eigent accepts it",
                if self.reads_catalogs() { accepts } else { "it reads no catalog" }.into(),
            ));
            facts.extend(fingerprint.as_ref().map(|it| ("Fingerprint", Shown::id(it))));
        }
        facts.extend(self.source.as_ref().map(|source| ("Made from", Shown::path(source.as_ref()))));
        let journal = self.journal.as_ref().map(|journal| {
            let runs = journal
                .resumable_runs
                .map(|runs| count(runs, "interrupted task", "interrupted tasks"));
            Shown::id(format!("{} ({})", journal.path, runs.as_deref().unwrap_or("cannot be read")))
        });
        facts.extend([("Journal", journal.unwrap_or("none".into())), ("Log", path(&self.log))]);
        facts.into_iter().map(|(label, value)| Fact::labelled(label, value)).collect()
    }

    pub fn text(&self) -> Shown {
        let facts = self
            .facts()
            .into_iter()
            .map(|fact| Shown::from(fact.name.label) + ": " + &fact.value);
        let mut blocks = vec![Block::Lines([TITLE.into()].into_iter().chain(facts).collect())];
        for ReportedFinding { code, severity, message, fix } in &self.findings {
            blocks.push(Block::line(format!("{} [{code}] {message}\n  Fix: {fix}", severity.as_str())));
        }
        blocks.extend(self.findings.is_empty().then(|| Block::line("Nothing is wrong.")));
        written(&blocks, Markup::Text)
    }

    /// The text without the user's name in its paths.
    pub fn ticket(&self) -> Shown {
        Shown::anonymous_lines(self.text())
    }

    /// `None` if the text is no report in either form.
    pub fn read(text: &str) -> Option<Self> {
        let is_text = Some(text)
            .filter(|text| text.len() <= MAX_BYTES)?
            .lines()
            .take(5)
            .any(|line| line.trim() == TITLE);
        if is_text { Some(Self::of_text(text)) } else { serde_json::from_str(text).ok() }
    }

    /// Fixes and most paths are left out, since nothing that reads a report uses them.
    fn of_text(text: &str) -> Self {
        let lines = || text.lines().map(str::trim);
        let value =
            |label: &str| lines().find_map(|line| line.strip_prefix(label)).unwrap_or_default().trim();
        let finding = |line: &str| {
            let (severity, rest) = line.split_once(" [")?;
            let (code, message) = rest.split_once("] ")?;
            Some(ReportedFinding {
                code: code.to_owned(),
                severity: severity.parse().ok()?,
                message: message.to_owned(),
                fix: String::new(),
            })
        };
        let (release, basis) = value("Rules: Eigent").split_once(" (").unwrap_or_default();
        let is_one = value("Possible catalog:").is_empty();
        let stated = |label: &str| Some(value(label)).filter(|text| is_one && !text.is_empty());
        let set_in = stated("Set in:").map(|place| place.rsplit_once(", line ").unwrap_or((ENVIRONMENT, "")));
        let catalog = ReportedCatalog {
            set_in: set_in.map(|(file, _)| file.to_owned()),
            line: set_in.and_then(|(_, line)| line.parse().ok()),
            fingerprint: stated("Fingerprint:").map(str::to_owned),
            path: Some(value("Catalog in use:").to_owned()).filter(|path| path != BUILT_IN),
            valid: (is_one && value("Eigent accepts it:") == "yes").then_some(true),
        };
        Self {
            version: Some(value("Eigent version:").to_owned())
                .filter(|it| Release::of_found_version(it).is_some()),
            release: release.to_owned(),
            release_basis: if basis.starts_with(Basis::Installed.label()) {
                Basis::Installed
            } else {
                Basis::Assumed
            },
            built_in: None,
            possible_catalogs: vec![catalog.clone()],
            catalog,
            journal: None,
            log: None,
            findings: lines().filter_map(finding).collect(),
            format: None,
            written_at: None,
            runs: None,
            source: None,
            source_fingerprint: None,
            waiting: Vec::new(),
            personal: Vec::new(),
        }
    }
}
