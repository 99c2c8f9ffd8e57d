//! Works out which catalog the customer's Eigent reads, and what keeps it from reading the one that they
//! mean. For example, if they send a catalog and a `.env` that doesn't name it, the result is
//! `CatalogUse::BuiltIn` with `EnvTrouble::NotSet`.
//!
//! Eigent reads its built-in catalog unless the *catalog variable*, an environment variable that is usually
//! set in `~/.eigent/.env`, names a file. The evidence is the *case*, which is all that the customer sent.
//! The best is a report from `modelcap doctor`. Next come the customer's `.env` files, and then a `.env` line
//! that they quote in their support ticket.

use super::evidence::Evidence;
use super::material::CaseItemContent;
use super::ticket::Message;
use crate::base::redact::Shown;
use crate::system::doctor_report::{
    CODE_ENV_LINE_IGNORED, CODE_ENV_OUTRANKED, DoctorReport, SET_IN_ENVIRONMENT,
};
use crate::system::installation::{ForeignSetting, IgnoredLine, PathMistake};
use crate::upstream::eigent::{CapabilitySource, Rules};

/// Endings that a copy of the shared `.env` may have been saved with, as in `.env.txt`. Any other ending
/// marks a user's personal file.
const ENDINGS_OF_COPIES: [&str; 3] = ["txt", "bak", "env"];

/// Which catalog the customer's Eigent reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CatalogUse {
    /// It reads the catalog that the customer sent.
    Theirs,
    /// The case shows that it reads its built-in catalog.
    BuiltIn,
    /// The case doesn't say, so the built-in catalog is assumed.
    Assumed,
    /// It reads a catalog of the customer's that isn't in the case.
    Unseen,
}

/// Why Eigent doesn't read the catalog that the customer means it to read.
#[derive(Clone, Debug, PartialEq)]
pub enum EnvTrouble {
    /// The catalog variable names no file, because of the mistake `slip`. `path` is what it was meant to be.
    BadPath { slip: PathMistake, path: String },
    /// The doctor's report gives these reasons why every model fails.
    Reported(Vec<Shown>),
    /// Eigent can't decode the `.env` file.
    NotUtf8,
    /// Eigent ignores the line that sets the variable.
    Ignored(IgnoredLine),
    /// The doctor's report says, in these words, that Eigent ignores that line.
    ReportedIgnored(Shown),
    /// The variable's name is misspelt on the line with this number.
    Misspelt(usize),
    /// The customer has a catalog, but nothing sets the variable.
    NotSet,
    /// The variable is also set in a place that wins over `~/.eigent/.env`, where it names `file`.
    Outranked { place: StrongerPlace, file: Shown },
    /// Eigent reads the file with this name, which differs from the catalog in the case.
    OtherFile(Shown),
}

impl EnvTrouble {
    /// Whether every task fails because of it. With the other troubles, Eigent just reads another catalog.
    pub fn fails_every_model(&self) -> bool {
        matches!(self, Self::BadPath { .. } | Self::Reported(_))
    }
}

/// A place whose value for the catalog variable wins over the one in `~/.eigent/.env`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StrongerPlace {
    /// The user's personal file `~/.eigent/.env.NAME`, with the line's number if it is known.
    PersonalFile(Option<usize>),
    /// The environment in which Eigent is started.
    Environment,
    /// The `.env` in Eigent's own backend folder.
    BesideBackend,
}

/// What the case shows about the catalog that Eigent reads.
pub struct TheirCatalog {
    pub catalog_use: CatalogUse,
    pub trouble: Option<EnvTrouble>,
}

impl TheirCatalog {
    pub fn find(evidence: &Evidence, rules: &Rules) -> Self {
        let Variable { state, mut trouble } = match evidence.doctor_report {
            Some(report) => variable_in_report(report, evidence),
            None => variable_in_env_files(&env_files(evidence)),
        };
        let has_own_catalog = evidence.catalog.is_some() || writes_of_own_catalog(evidence);

        if trouble.is_none() && state == VariableState::NotSet && has_own_catalog {
            trouble = Some(EnvTrouble::NotSet);
        }

        let implied_use = trouble.as_ref().and_then(|trouble| use_implied_by(trouble, evidence));
        let catalog_use = implied_use.unwrap_or_else(|| match state {
            VariableState::NotSet => CatalogUse::BuiltIn,
            // Nothing speaks against the catalog that they sent, so Eigent is taken to read it.
            VariableState::Present | VariableState::Unknown if evidence.catalog.is_some() => {
                CatalogUse::Theirs
            }
            VariableState::Present => CatalogUse::Unseen,
            VariableState::Unknown if has_own_catalog || ran_with_own_entry(evidence, rules) => {
                CatalogUse::Unseen
            }
            VariableState::Unknown => CatalogUse::Assumed,
        });
        Self { catalog_use, trouble }
    }
}

/// What the case shows about the catalog variable.
struct Variable {
    state: VariableState,
    trouble: Option<EnvTrouble>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum VariableState {
    /// The case has no report, no `.env` file and no quoted line.
    Unknown,
    NotSet,
    /// Something sets the variable or tries to, though perhaps with a mistake.
    Present,
}

/// The catalog that Eigent reads because of this trouble. `None` if the trouble doesn't decide that.
fn use_implied_by(trouble: &EnvTrouble, evidence: &Evidence) -> Option<CatalogUse> {
    match trouble {
        EnvTrouble::OtherFile(_) => Some(CatalogUse::Unseen),
        // A doctor's report may show that the place that wins names the attached catalog after all.
        EnvTrouble::Outranked { .. } if is_attached_in_use(evidence) == Some(true) => None,
        EnvTrouble::Outranked { .. } => Some(CatalogUse::Unseen),
        EnvTrouble::NotUtf8 | EnvTrouble::Ignored(_) | EnvTrouble::Misspelt(_) => Some(CatalogUse::BuiltIn),
        // With these, the variable's state decides.
        EnvTrouble::BadPath { .. }
        | EnvTrouble::Reported(_)
        | EnvTrouble::ReportedIgnored(_)
        | EnvTrouble::NotSet => None,
    }
}

/// What one `.env` file says about the catalog variable.
struct EnvFile {
    /// `None` if Eigent can't decode the file.
    setting: Option<ForeignSetting>,
    /// Whether it is a user's personal `.env.NAME`, which wins over the shared `.env`.
    is_personal: bool,
}

/// The `.env` files in the case. If it has none, a line that the ticket quotes stands for the shared file.
fn env_files(evidence: &Evidence) -> Vec<EnvFile> {
    let mut files = Vec::new();
    for item in evidence.items {
        if let CaseItemContent::Env(setting) = &*item.content {
            files.push(EnvFile { setting: setting.clone(), is_personal: is_personal_file(&item.name) });
        }
    }

    if files.is_empty()
        && let Some((setting, _item_name)) = evidence.find_in_current_messages(Message::env_line)
    {
        files.push(EnvFile { setting: Some(setting), is_personal: false });
    }
    files
}

fn is_personal_file(file_name: &str) -> bool {
    match file_name.split_once("env.") {
        Some((_, ending)) => !ENDINGS_OF_COPIES.contains(&ending),
        None => false,
    }
}

fn variable_in_env_files(files: &[EnvFile]) -> Variable {
    let state = if files.is_empty() {
        VariableState::Unknown
    } else if files.iter().all(|file| file.setting == Some(ForeignSetting::NotSet)) {
        VariableState::NotSet
    } else {
        VariableState::Present
    };
    Variable { state, trouble: trouble_in_env_files(files) }
}

/// The path that a file sets the variable to.
#[derive(Clone, Copy)]
struct SetPath<'a> {
    path: &'a str,
    /// The mistake in the path, if it has one.
    mistake: Option<PathMistake>,
}

fn trouble_in_env_files(files: &[EnvFile]) -> Option<EnvTrouble> {
    // Of several files of one kind, the last that sets the variable counts.
    let mut personal = None;
    let mut shared = None;
    for file in files {
        let Some(ForeignSetting::Set { path, mistake }) = &file.setting else { continue };
        let set_path = SetPath { path, mistake: *mistake };
        if file.is_personal {
            personal = Some(set_path);
        } else {
            shared = Some(set_path);
        }
    }

    if let (Some(personal), Some(shared)) = (personal, shared)
        && personal.path != shared.path
    {
        let place = StrongerPlace::PersonalFile(None);
        return Some(EnvTrouble::Outranked { place, file: file_name(personal.path) });
    }
    if let Some(SetPath { path, mistake }) = personal.or(shared) {
        return mistake.map(|mistake| EnvTrouble::BadPath { slip: mistake, path: path.to_owned() });
    }

    // No file sets the variable, so look for one that tries to.
    files.iter().find_map(|file| match &file.setting {
        None => Some(EnvTrouble::NotUtf8),
        Some(ForeignSetting::Ignored(line)) => Some(EnvTrouble::Ignored(*line)),
        Some(ForeignSetting::Misspelt(line)) => Some(EnvTrouble::Misspelt(*line)),
        Some(_) => None,
    })
}

fn variable_in_report(report: &DoctorReport, evidence: &Evidence) -> Variable {
    let state = if report.uses_built_in() { VariableState::NotSet } else { VariableState::Present };
    Variable { state, trouble: trouble_in_report(report, evidence) }
}

fn trouble_in_report(report: &DoctorReport, evidence: &Evidence) -> Option<EnvTrouble> {
    let errors = report.error_messages();
    if !errors.is_empty() {
        return Some(EnvTrouble::Reported(errors.into_iter().map(Shown::anonymous).collect()));
    }

    let path_in_use = report.catalog.path.as_deref().unwrap_or_default();
    if report.finding(CODE_ENV_OUTRANKED).is_some()
        && let Some(set_in) = &report.catalog.set_in
    {
        let place = stronger_place(set_in, report.catalog.line);
        return Some(EnvTrouble::Outranked { place, file: file_name(path_in_use) });
    }

    if report.uses_built_in() {
        let ignored_line = report.finding(CODE_ENV_LINE_IGNORED)?;
        return Some(EnvTrouble::ReportedIgnored(Shown::anonymous(&ignored_line.message)));
    }
    if is_attached_in_use(evidence) == Some(false) {
        return Some(EnvTrouble::OtherFile(file_name(path_in_use)));
    }
    None
}

/// The kind of place that a doctor's report means by `set_in`, which is a file's path or
/// [`SET_IN_ENVIRONMENT`].
fn stronger_place(set_in: &str, line: Option<usize>) -> StrongerPlace {
    // "esources" matches both "resources" and "Resources", the folder that holds Eigent's backend.
    let is_in_backend_folder = set_in.contains("backend") || set_in.contains("esources");
    if set_in == SET_IN_ENVIRONMENT {
        StrongerPlace::Environment
    } else if is_in_backend_folder {
        StrongerPlace::BesideBackend
    } else {
        StrongerPlace::PersonalFile(line)
    }
}

/// Whether the catalog in the case has the fingerprint that the doctor's report gives for the one in use.
/// `None` if the case lacks either.
fn is_attached_in_use(evidence: &Evidence) -> Option<bool> {
    let fingerprint_in_use = evidence.doctor_report?.catalog.fingerprint.as_deref()?;
    let attached = evidence.catalog.as_ref()?;
    Some(attached.checked.valid_entries.fingerprint() == fingerprint_in_use)
}

/// Whether the ticket, or the history that it quotes, says that the customer has a catalog of their own.
fn writes_of_own_catalog(evidence: &Evidence) -> bool {
    evidence
        .find_in_all_messages(Message::has_catalog)
        .is_some_and(|(has_catalog, _item_name)| has_catalog)
}

/// Whether the journal, Eigent's database of tasks, has a task that ran with an entry that no built-in
/// catalog has.
fn ran_with_own_entry(evidence: &Evidence, rules: &Rules) -> bool {
    let Some(history) = evidence.past_tasks else { return false };
    history
        .tasks
        .iter()
        .any(|task| task.source == Some(CapabilitySource::Catalog) && !rules.ships_entry_for(&task.scope))
}

/// The last part of a path. Both kinds of slash count, because the path may be from another system.
fn file_name(path: &str) -> Shown {
    Shown::name(path.rsplit(['/', '\\']).next().unwrap_or_default())
}
