//! What can be found, how grave it is, and what mends it.

use std::path::PathBuf;
use std::sync::Arc;

use super::following::Update;
use crate::base::report::Severity;
use crate::system::doctor_report::{HIDES_TEAM_ENTRY, LACKS_BUILT_IN, LINE_IGNORED, NOT_FOUND, OUTRANKED};
use crate::system::installation::{CatalogSetting, IgnoredLine, SetIn, dotenv_line};
use crate::tools::apply::Waits;
use crate::upstream::eigent::resume::Task;
use crate::upstream::eigent::{Release, Scope};

#[derive(Clone, Debug)]
pub enum DoctorFinding {
    NotFound,
    NotInFolder(PathBuf),
    /// Eigent has left traces in the home folder, but the application is elsewhere.
    ResourcesNotFound,
    BuiltInMissing {
        backend: PathBuf,
    },
    BuiltInUnreadable {
        path: PathBuf,
        why: String,
    },
    BuiltInInvalid {
        path: PathBuf,
        is_in_use: bool,
    },
    /// With the release that the built-in catalog suggests.
    VersionUnknown(Option<Release>),
    VersionOnlyHinted,
    /// The built-in catalog is from a later release than the stated version.
    VersionTooOld {
        version: String,
        release: Release,
    },
    /// In words.
    VersionNewer(String),
    ReadsNoCatalogs,
    EnvNotUtf8 {
        file: PathBuf,
    },
    EnvUnreadable {
        file: PathBuf,
        why: String,
    },
    LineIgnored {
        file: PathBuf,
        line: IgnoredLine,
    },
    Outranked(SetIn),
    DependsOnUser,
    EmptyValue(Box<CatalogSetting>),
    NoSuchCatalog(Box<CatalogSetting>),
    UnreadableCatalog {
        setting: Box<CatalogSetting>,
        why: String,
    },
    TooLargeToCheck(Box<CatalogSetting>),
    InvalidCatalog {
        file: PathBuf,
        errors: usize,
        first: String,
    },
    Shortfall {
        file: PathBuf,
        shortfall: Shortfall,
    },
    /// The catalog in use does not have this file's digests.
    Unexpected {
        expected: PathBuf,
        why: String,
        /// Nothing more can go now.
        is_waiting: bool,
    },
    UpdateAvailable(Update),
    Waiting(Waits),
    HidesTeamEntry(Scope),
    CopyEdited,
    /// An error in Modelcap's copy, which `use` mends.
    Repairable(Box<DoctorFinding>),
    RecordDamaged,
    /// In words.
    SourceUnreadable(String),
    SourceRejected(PathBuf),
    /// Why Modelcap can't tell what its copy is made of.
    RecordUnreadable(String),
    JournalUnreadable {
        why: String,
    },
    TasksBlocked(Vec<Arc<Task>>),
}

/// What is amiss in a catalog that Eigent accepts.
#[derive(Clone, Debug)]
pub enum Shortfall {
    FailInClient(Vec<Scope>),
    Lacks(Vec<Scope>),
    Outdated(Vec<Scope>),
    StandIn(Vec<Scope>),
}

impl Shortfall {
    pub fn entries(&self) -> &[Scope] {
        let (Self::FailInClient(entries)
        | Self::Lacks(entries)
        | Self::Outdated(entries)
        | Self::StandIn(entries)) = self;
        entries
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoctorFix {
    PointAtEigent,
    ChooseRelease,
    Upgrade,
    UpgradeModelcap,
    Reinstall,
    /// The line names a file that exists.
    ReplaceLine {
        set_in: SetIn,
        line: String,
    },
    /// Give it a catalog's full path, or take it away.
    CorrectValue(SetIn),
    RewriteLine {
        file: PathBuf,
        line: IgnoredLine,
    },
    RemoveSetting(SetIn),
    RemoveOtherUsersFiles,
    SaveAsUtf8(PathBuf),
    CheckAccess(PathBuf),
    OpenCatalog(PathBuf),
    UpdateFromBuiltIn(PathBuf),
    Use(PathBuf),
    Update,
    Wait,
    FixTeamEntry,
    DropPersonal(Scope),
    KeepEdits,
    CheckSource,
    UseAsRoot,
    CheckJournal,
    ReviewTasks,
}

impl DoctorFinding {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound | Self::NotInFolder(_) => NOT_FOUND,
            Self::ResourcesNotFound => "resources-not-found",
            Self::BuiltInMissing { .. } => "built-in-missing",
            Self::BuiltInUnreadable { .. } => "built-in-unreadable",
            Self::BuiltInInvalid { .. } => "built-in-invalid",
            Self::VersionUnknown(_) => "version-unknown",
            Self::VersionOnlyHinted => "version-hinted",
            Self::VersionTooOld { .. } => "version-mismatch",
            Self::VersionNewer(_) => "version-newer",
            Self::ReadsNoCatalogs => "catalogs-not-read",
            Self::EnvNotUtf8 { .. } | Self::EnvUnreadable { .. } => "env-unreadable",
            Self::LineIgnored { .. } => LINE_IGNORED,
            Self::Outranked(_) => OUTRANKED,
            Self::DependsOnUser => "env-several-users",
            Self::EmptyValue(_) => "catalog-empty-value",
            Self::NoSuchCatalog(_) => "catalog-missing",
            Self::UnreadableCatalog { .. } => "catalog-unreadable",
            Self::TooLargeToCheck(_) => "catalog-not-checked",
            Self::InvalidCatalog { .. } => "catalog-invalid",
            Self::Shortfall { shortfall: Shortfall::FailInClient(_), .. } => "client-fails",
            Self::Shortfall { shortfall: Shortfall::Lacks(_), .. } => LACKS_BUILT_IN,
            Self::Shortfall { shortfall: Shortfall::Outdated(_), .. } => "entries-outdated",
            Self::Shortfall { shortfall: Shortfall::StandIn(_), .. } => "entries-stand-in",
            Self::Unexpected { .. } => "catalog-unexpected",
            Self::UpdateAvailable(_) => "update-available",
            Self::Waiting(_) => "changes-waiting",
            Self::HidesTeamEntry(_) => HIDES_TEAM_ENTRY,
            Self::Repairable(finding) => finding.code(),
            Self::RecordDamaged => "record-unreadable",
            Self::CopyEdited => "copy-edited",
            Self::SourceUnreadable(_) => "source-unreadable",
            Self::SourceRejected(_) => "source-invalid",
            Self::RecordUnreadable(_) => "record-unreadable",
            Self::JournalUnreadable { .. } => "journal-unreadable",
            Self::TasksBlocked(_) => "runs-blocked",
        }
    }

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
            Self::BuiltInMissing { .. } | Self::BuiltInInvalid { .. } => DoctorFix::Reinstall,
            Self::VersionUnknown(_) | Self::VersionOnlyHinted | Self::VersionTooOld { .. } => {
                DoctorFix::ChooseRelease
            }
            Self::VersionNewer(_) => DoctorFix::UpgradeModelcap,
            Self::ReadsNoCatalogs => DoctorFix::Upgrade,
            Self::EnvNotUtf8 { file } => DoctorFix::SaveAsUtf8(file.clone()),
            Self::BuiltInUnreadable { path: file, .. } | Self::EnvUnreadable { file, .. } => {
                DoctorFix::CheckAccess(file.clone())
            }
            Self::LineIgnored { file, line } => DoctorFix::RewriteLine { file: file.clone(), line: *line },
            Self::Outranked(set_in) => DoctorFix::RemoveSetting(set_in.clone()),
            Self::DependsOnUser => DoctorFix::RemoveOtherUsersFiles,
            Self::EmptyValue(setting)
            | Self::NoSuchCatalog(setting)
            | Self::UnreadableCatalog { setting, .. }
            | Self::TooLargeToCheck(setting) => match setting.meant.as_deref().and_then(dotenv_line) {
                Some(line) => DoctorFix::ReplaceLine { set_in: setting.set_in.clone(), line },
                None => DoctorFix::CorrectValue(setting.set_in.clone()),
            },
            Self::InvalidCatalog { file, .. }
            | Self::Shortfall { file, shortfall: Shortfall::FailInClient(_) } => {
                DoctorFix::OpenCatalog(file.clone())
            }
            Self::Shortfall { file, .. } => DoctorFix::UpdateFromBuiltIn(file.clone()),
            Self::Unexpected { is_waiting: true, .. } => DoctorFix::Wait,
            Self::Unexpected { expected, .. } => DoctorFix::Use(expected.clone()),
            Self::UpdateAvailable(_) | Self::Repairable(_) => DoctorFix::Update,
            Self::RecordDamaged => DoctorFix::Use("FILE".into()),
            Self::Waiting(waits) if waits.has_failing() => DoctorFix::FixTeamEntry,
            Self::Waiting(_) => DoctorFix::Wait,
            Self::HidesTeamEntry(scope) => DoctorFix::DropPersonal(scope.clone()),
            Self::CopyEdited => DoctorFix::KeepEdits,
            Self::SourceUnreadable(_) => DoctorFix::CheckSource,
            Self::SourceRejected(file) => DoctorFix::OpenCatalog(file.clone()),
            Self::RecordUnreadable(_) => DoctorFix::UseAsRoot,
            Self::JournalUnreadable { .. } => DoctorFix::CheckJournal,
            Self::TasksBlocked(_) => DoctorFix::ReviewTasks,
        }
    }
}
