//! Everything that `modelcap doctor` can find wrong with this machine's Eigent, each with its code, its
//! severity and its fix. The sentences are in `finding_words.rs` and `fix_words.rs`.
//!
//! *The variable* is `EIGENT_MODEL_CAPABILITY_CATALOG`, which names the catalog that Eigent reads. *The copy*
//! is the catalog that `modelcap use` writes for Eigent, and *the source* is the team's file that it is made
//! from.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Severity;
use crate::system::doctor_report::{
    CODE_EIGENT_NOT_FOUND, CODE_ENTRIES_MISSING, CODE_ENV_LINE_IGNORED, CODE_ENV_OUTRANKED,
    CODE_PERSONAL_HIDES_TEAM,
};
use crate::system::installation::{CatalogSetting, IgnoredLine, SetIn, dotenv_line};
use crate::tools::apply::Waits;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Release, Scope};

/// One thing that is wrong on this machine, or that the user should know.
#[derive(Clone, Debug)]
pub enum DoctorFinding {
    /// There is no trace of Eigent.
    NotFound,
    /// The folder that the user named has no Eigent in it.
    NotInFolder(PathBuf),
    /// Eigent has left traces in the home folder, but the application wasn't found.
    ResourcesNotFound,
    /// Eigent's backend folder has no built-in catalog.
    BuiltInMissing { backend: PathBuf },
    /// The built-in catalog can't be read.
    BuiltInUnreadable { path: PathBuf, why: String },
    /// Eigent rejects its own built-in catalog.
    BuiltInInvalid { path: PathBuf, is_in_use: bool },

    /// Nothing states Eigent's version. The release is the one that the built-in catalog suggests.
    VersionUnknown(Option<Release>),
    /// The version comes only from the name of a folder in `~/.eigent/venvs`.
    VersionOnlyHinted,
    /// The built-in catalog is from a later release than the stated version.
    VersionTooOld { version: String, release: Release },
    /// Eigent is newer than any release that Modelcap knows. `caveat` is the message for the user.
    VersionNewer { caveat: String },
    /// This release of Eigent is too old to read a catalog.
    ReadsNoCatalogs,

    /// A `.env` file isn't UTF-8, so Eigent can't load it.
    EnvNotUtf8 { file: PathBuf },
    /// Modelcap can't read a `.env` file.
    EnvUnreadable { file: PathBuf, why: String },
    /// A line of a `.env` file seems to set the variable, but doesn't.
    LineIgnored { file: PathBuf, line: IgnoredLine },
    /// The variable is also set in this place, but Eigent takes its value from a place that has priority.
    Outranked(SetIn),
    /// The catalog depends on who is signed in to Eigent.
    DependsOnUser,

    /// The variable is set, but empty.
    EmptyValue(Box<CatalogSetting>),
    /// The variable names no file that exists.
    NoSuchCatalog(Box<CatalogSetting>),
    /// The variable names a file that can't be read.
    UnreadableCatalog { setting: Box<CatalogSetting>, why: String },
    /// The variable names a file that is past Modelcap's limit on size.
    TooLargeToCheck(Box<CatalogSetting>),
    /// Eigent rejects the file that the variable names.
    InvalidCatalog { file: PathBuf, error_count: usize, first_error: String },
    /// Eigent accepts the file, but something is wrong with some of its entries.
    Shortfall { file: PathBuf, shortfall: Shortfall },
    /// The machine lacks part of the file that `--expect` names.
    Unexpected {
        expected: PathBuf,
        why: Shown,
        /// Whether the machine follows that file and has taken all that it can, while the rest waits for
        /// tasks.
        is_only_waiting: bool,
    },

    /// `modelcap use` would change something now.
    UpdateAvailable(UpdateReason),
    /// Some changes wait for interrupted tasks, or are held back because they are known to fail.
    Waiting(Waits),
    /// A personal entry, which only this machine has, takes the place of a different one in the team's file.
    HidesTeamEntry(Scope),
    /// Somebody has edited the copy by hand.
    CopyEdited,
    /// The copy has this error, and `modelcap use` would repair it.
    Repairable(Box<DoctorFinding>),
    /// Modelcap's record of what the copy is made of is damaged.
    RecordDamaged,
    /// Modelcap can't tell what the copy is made of.
    RecordUnreadable(ErrorMessage),
    /// The source can't be read.
    SourceUnreadable(ErrorMessage),
    /// Eigent would reject the source as it is now.
    SourceRejected(PathBuf),

    /// Eigent's database of tasks can't be read.
    JournalUnreadable { why: String },
    /// These interrupted tasks won't resume under the catalog in use.
    TasksBlocked(Vec<Arc<Task>>),
}

/// A problem that some entries have in a catalog that Eigent accepts.
#[derive(Clone, Debug)]
pub struct Shortfall {
    pub kind: ShortfallKind,
    pub entries: Vec<Scope>,
}

/// What is wrong with the entries of a [`Shortfall`].
#[derive(Clone, Copy, Debug)]
pub enum ShortfallKind {
    /// Their tasks fail in Eigent's client, before any request is sent.
    FailsInClient,
    /// They are built in, and the catalog doesn't have them.
    LacksBuiltIn,
    /// The catalog has them in another version than the built-in one.
    Outdated,
    /// They have the made-up revision that Modelcap gives `gpt-6-sol` where it finds no Eigent.
    Placeholder,
}

/// Why `modelcap use` would change something now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UpdateReason {
    /// The source has changed since this machine last took it.
    SourceChanged,
    /// A task that a change waited for has finished, or Eigent has new built-in entries.
    NoLongerWaiting,
    /// The copy is missing or broken.
    Repair,
}

/// What the user can do about a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoctorFix {
    /// Tell Modelcap where Eigent is installed.
    PointAtEigent,
    /// Tell Modelcap which release Eigent is.
    ChooseRelease,
    UpgradeEigent,
    UpgradeModelcap,
    ReinstallEigent,

    /// Set the variable with `line`, which names the existing file that was evidently meant.
    ReplaceLine {
        set_in: SetIn,
        line: String,
    },
    /// Give the variable a catalog's full path, or remove it.
    CorrectValue(SetIn),
    /// Correct a line of a `.env` file, so that it does set the variable.
    RewriteLine {
        file: PathBuf,
        line: IgnoredLine,
    },
    RemoveSetting(SetIn),
    /// Set the variable in one place for all users.
    SetForAllUsers,
    SaveAsUtf8(PathBuf),
    CheckAccess(PathBuf),

    /// Open the catalog to see its problems.
    OpenCatalog(PathBuf),
    /// Open the catalog and take Eigent's built-in entries into it.
    UpdateFromBuiltIn(PathBuf),

    /// Run `modelcap use` with this file.
    UseFile(PathBuf),
    /// Run `modelcap use` without a file.
    Update,
    /// Finish or cancel the tasks that a change waits for.
    FinishTasks,
    /// Correct the source's entry that is held back because it is known to fail.
    FixTeamEntry,
    /// Remove this personal entry, so that the team's entry applies.
    DropPersonal(Scope),
    /// Turn the edits in the copy into personal entries.
    KeepEdits,
    /// See that the source can be read from this machine.
    CheckSource,
    /// Run `modelcap use` as root, which hands root's files back to the home's owner.
    UseAsRoot,

    /// See that Eigent's database of tasks can be read.
    CheckJournal,
    /// Start the blocked tasks anew, or go back to their catalog.
    ReviewTasks,
}

impl DoctorFinding {
    /// The name that scripts know the finding by. `docs/doctor.md` lists them.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound | Self::NotInFolder(_) => CODE_EIGENT_NOT_FOUND,
            Self::ResourcesNotFound => "resources-not-found",
            Self::BuiltInMissing { .. } => "built-in-missing",
            Self::BuiltInUnreadable { .. } => "built-in-unreadable",
            Self::BuiltInInvalid { .. } => "built-in-invalid",

            Self::VersionUnknown(_) => "version-unknown",
            Self::VersionOnlyHinted => "version-hinted",
            Self::VersionTooOld { .. } => "version-mismatch",
            Self::VersionNewer { .. } => "version-newer",
            Self::ReadsNoCatalogs => "catalogs-not-read",

            Self::EnvNotUtf8 { .. } | Self::EnvUnreadable { .. } => "env-unreadable",
            Self::LineIgnored { .. } => CODE_ENV_LINE_IGNORED,
            Self::Outranked(_) => CODE_ENV_OUTRANKED,
            Self::DependsOnUser => "env-several-users",

            Self::EmptyValue(_) => "catalog-empty-value",
            Self::NoSuchCatalog(_) => "catalog-missing",
            Self::UnreadableCatalog { .. } => "catalog-unreadable",
            Self::TooLargeToCheck(_) => "catalog-not-checked",
            Self::InvalidCatalog { .. } => "catalog-invalid",
            Self::Shortfall { shortfall, .. } => match shortfall.kind {
                ShortfallKind::FailsInClient => "client-fails",
                ShortfallKind::LacksBuiltIn => CODE_ENTRIES_MISSING,
                ShortfallKind::Outdated => "entries-outdated",
                ShortfallKind::Placeholder => "entries-stand-in",
            },
            Self::Unexpected { .. } => "catalog-unexpected",

            Self::UpdateAvailable(_) => "update-available",
            Self::Waiting(_) => "changes-waiting",
            Self::HidesTeamEntry(_) => CODE_PERSONAL_HIDES_TEAM,
            Self::Repairable(finding) => finding.code(),
            Self::RecordDamaged | Self::RecordUnreadable(_) => "record-unreadable",
            Self::CopyEdited => "copy-edited",
            Self::SourceUnreadable(_) => "source-unreadable",
            Self::SourceRejected(_) => "source-invalid",

            Self::JournalUnreadable { .. } => "journal-unreadable",
            Self::TasksBlocked(_) => "runs-blocked",
        }
    }

    /// A finding is an error only if it makes every model fail.
    pub fn severity(&self) -> Severity {
        match self {
            Self::Repairable(_)
            | Self::BuiltInInvalid { is_in_use: true, .. }
            | Self::EmptyValue(_)
            | Self::NoSuchCatalog(_)
            | Self::UnreadableCatalog { .. }
            | Self::InvalidCatalog { .. } => Severity::Error,

            Self::NotFound
            | Self::ResourcesNotFound
            | Self::VersionUnknown(_)
            | Self::VersionOnlyHinted
            | Self::Outranked(_)
            | Self::HidesTeamEntry(_)
            | Self::SourceUnreadable(_) => Severity::Note,
            Self::Waiting(waits) if !waits.has_failing() => Severity::Note,
            _ => Severity::Warning,
        }
    }

    pub fn fix(&self) -> DoctorFix {
        match self {
            Self::NotFound | Self::NotInFolder(_) | Self::ResourcesNotFound => DoctorFix::PointAtEigent,
            Self::BuiltInMissing { .. } | Self::BuiltInInvalid { .. } => DoctorFix::ReinstallEigent,
            Self::VersionUnknown(_) | Self::VersionOnlyHinted | Self::VersionTooOld { .. } => {
                DoctorFix::ChooseRelease
            }
            Self::VersionNewer { .. } => DoctorFix::UpgradeModelcap,
            Self::ReadsNoCatalogs => DoctorFix::UpgradeEigent,

            Self::EnvNotUtf8 { file } => DoctorFix::SaveAsUtf8(file.clone()),
            Self::BuiltInUnreadable { path: file, .. } | Self::EnvUnreadable { file, .. } => {
                DoctorFix::CheckAccess(file.clone())
            }
            Self::LineIgnored { file, line } => DoctorFix::RewriteLine { file: file.clone(), line: *line },
            Self::Outranked(set_in) => DoctorFix::RemoveSetting(set_in.clone()),
            Self::DependsOnUser => DoctorFix::SetForAllUsers,

            Self::EmptyValue(setting)
            | Self::NoSuchCatalog(setting)
            | Self::UnreadableCatalog { setting, .. }
            | Self::TooLargeToCheck(setting) => fix_for_setting(setting),
            Self::InvalidCatalog { file, .. } => DoctorFix::OpenCatalog(file.clone()),
            Self::Shortfall { file, shortfall } => match shortfall.kind {
                ShortfallKind::FailsInClient => DoctorFix::OpenCatalog(file.clone()),
                _ => DoctorFix::UpdateFromBuiltIn(file.clone()),
            },
            Self::Unexpected { is_only_waiting: true, .. } => DoctorFix::FinishTasks,
            Self::Unexpected { expected, .. } => DoctorFix::UseFile(expected.clone()),

            Self::UpdateAvailable(_) | Self::Repairable(_) => DoctorFix::Update,
            // The source's path was lost with the record, so the user has to fill it in.
            Self::RecordDamaged => DoctorFix::UseFile("FILE".into()),
            Self::Waiting(waits) if waits.has_failing() => DoctorFix::FixTeamEntry,
            Self::Waiting(_) => DoctorFix::FinishTasks,
            Self::HidesTeamEntry(scope) => DoctorFix::DropPersonal(scope.clone()),
            Self::CopyEdited => DoctorFix::KeepEdits,
            Self::SourceUnreadable(_) => DoctorFix::CheckSource,
            Self::SourceRejected(file) => DoctorFix::OpenCatalog(file.clone()),
            // The advice is for a record that can't be read because it belongs to root.
            Self::RecordUnreadable(_) => DoctorFix::UseAsRoot,

            Self::JournalUnreadable { .. } => DoctorFix::CheckJournal,
            Self::TasksBlocked(_) => DoctorFix::ReviewTasks,
        }
    }
}

/// The fix for a value of the variable that leads to no catalog that Modelcap can read.
fn fix_for_setting(setting: &CatalogSetting) -> DoctorFix {
    let set_in = setting.set_in.clone();
    let corrected_line = setting.intended_file.as_deref().and_then(dotenv_line);
    match corrected_line {
        Some(line) => DoctorFix::ReplaceLine { set_in, line },
        None => DoctorFix::CorrectValue(set_in),
    }
}
