//! Reads what a customer's *case*, which is all that they sent to support, shows about the *catalog
//! variable*. That is the environment variable which names the catalog file for Eigent to read.
//!
//! For example, if the shared `.env` sets it to `/team/a.json` and the personal `.env.ann` to `/ann/b.json`,
//! the state is `Present` and the trouble is `Outranked`, with the file `b.json`.

use super::env_trouble::{EnvTrouble, StrongerPlace};
use super::evidence::Evidence;
use super::material::CaseItemContent;
use super::ticket::Message;
use crate::base::redact::Shown;
use crate::system::doctor_report::{
    CODE_ENV_LINE_IGNORED, CODE_ENV_OUTRANKED, DoctorReport, SET_IN_ENVIRONMENT,
};
use crate::system::installation::{ForeignSetting, PathMistake};

/// Endings that a copy of the shared `.env` may have been saved with, as in `.env.txt`. Any other ending
/// marks a user's personal file.
const ENDINGS_OF_COPIES: [&str; 3] = ["txt", "bak", "env"];

/// Endings of a file that only shows what a `.env` may hold. Eigent doesn't read it.
const ENDINGS_OF_TEMPLATES: [&str; 3] = [".example", ".sample", ".template"];

/// What the case shows about the catalog variable.
pub struct CatalogVariable {
    pub state: VariableState,
    pub trouble: Option<EnvTrouble>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableState {
    /// The case has no report, no `.env` file and no quoted line.
    Unknown,
    /// The report shows the built-in catalog in use, or no `.env` file tries to set the variable.
    NotSet,
    /// Something sets the variable or tries to, though perhaps with a mistake.
    Present,
}

impl CatalogVariable {
    /// Goes by the report from `modelcap doctor` if the case has one, and otherwise by its `.env` files.
    pub fn read(evidence: &Evidence) -> Self {
        if let Some(report) = evidence.doctor_report {
            let state = if report.uses_built_in() { VariableState::NotSet } else { VariableState::Present };
            return Self { state, trouble: trouble_in_report(report, evidence) };
        }
        let files = env_files(evidence);
        Self { state: state_in_env_files(&files), trouble: trouble_in_env_files(&files) }
    }
}

/// The first trouble that the report shows. Errors come first, since they make every task fail.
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
    if catalog_in_use(evidence) == CatalogInUse::Another {
        return Some(EnvTrouble::OtherFile(file_name(path_in_use)));
    }
    None
}

/// The kind of place that a doctor's report means by `set_in`, which is a file's path or
/// [`SET_IN_ENVIRONMENT`].
fn stronger_place(set_in: &str, line: Option<usize>) -> StrongerPlace {
    if set_in == SET_IN_ENVIRONMENT {
        return StrongerPlace::Environment;
    }
    // Eigent reads such files from only two places: `~/.eigent`, and the folders around its backend.
    let folder_name = set_in.rsplit(['/', '\\']).nth(1);
    if folder_name == Some(".eigent") {
        StrongerPlace::PersonalFile(line)
    } else {
        StrongerPlace::BesideBackend
    }
}

/// Which catalog the doctor's report shows in use, compared with the one that the customer attached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CatalogInUse {
    Attached,
    Another,
    /// The case has no catalog, or no report with a fingerprint to compare it with.
    Unknown,
}

pub fn catalog_in_use(evidence: &Evidence) -> CatalogInUse {
    let reported = evidence.doctor_report.and_then(|report| report.catalog.fingerprint.as_deref());
    let (Some(fingerprint_in_use), Some(attached)) = (reported, &evidence.catalog) else {
        return CatalogInUse::Unknown;
    };
    if attached.checked.valid_entries.fingerprint() == fingerprint_in_use {
        CatalogInUse::Attached
    } else {
        CatalogInUse::Another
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
        let is_template = ENDINGS_OF_TEMPLATES.iter().any(|ending| item.name.contains(ending));
        if let CaseItemContent::Env(setting) = &*item.content
            && !is_template
        {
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

fn state_in_env_files(files: &[EnvFile]) -> VariableState {
    if files.is_empty() {
        VariableState::Unknown
    } else if files.iter().all(|file| file.setting == Some(ForeignSetting::NotSet)) {
        VariableState::NotSet
    } else {
        VariableState::Present
    }
}

fn trouble_in_env_files(files: &[EnvFile]) -> Option<EnvTrouble> {
    // Of several files of one kind, the last that sets the variable counts.
    let personal = files.iter().rev().filter(|file| file.is_personal).find_map(path_set_by);
    let shared = files.iter().rev().filter(|file| !file.is_personal).find_map(path_set_by);

    match (personal, shared) {
        (Some(personal), Some(shared)) if personal.path != shared.path => {
            let place = StrongerPlace::PersonalFile(None);
            Some(EnvTrouble::Outranked { place, file: file_name(personal.path) })
        }
        (Some(winner), _) | (None, Some(winner)) => winner
            .mistake
            .map(|mistake| EnvTrouble::BadPath { mistake, path: winner.path.to_owned() }),
        (None, None) => files.iter().find_map(failed_attempt_to_set),
    }
}

/// The path that a file sets the variable to.
#[derive(Clone, Copy)]
struct SetPath<'a> {
    path: &'a str,
    /// The mistake in the path, if it has one.
    mistake: Option<PathMistake>,
}

fn path_set_by(file: &EnvFile) -> Option<SetPath<'_>> {
    let Some(ForeignSetting::Set { path, mistake }) = &file.setting else { return None };
    Some(SetPath { path, mistake: *mistake })
}

/// Why a file that may be meant to set the variable doesn't.
fn failed_attempt_to_set(file: &EnvFile) -> Option<EnvTrouble> {
    match &file.setting {
        None => Some(EnvTrouble::NotUtf8),
        Some(ForeignSetting::Ignored(line)) => Some(EnvTrouble::Ignored(*line)),
        Some(ForeignSetting::Misspelt(line)) => Some(EnvTrouble::Misspelt(*line)),
        Some(ForeignSetting::Set { .. } | ForeignSetting::NotSet) => None,
    }
}

/// The last part of a path. Both kinds of slash count, because the path may be from another system.
fn file_name(path: &str) -> Shown {
    Shown::name(path.rsplit(['/', '\\']).next().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_placed_by_its_folder_and_not_by_the_users_name() {
        let personal = stronger_place("/home/backend-dev/.eigent/.env.ann", Some(2));
        assert_eq!(personal, StrongerPlace::PersonalFile(Some(2)));
        assert_eq!(stronger_place("/src/eigent/.env.development", Some(2)), StrongerPlace::BesideBackend);
    }
}
