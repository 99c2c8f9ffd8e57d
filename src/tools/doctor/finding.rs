//! What can be found, how grave it is, and what mends it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::system::installation::{IgnoredLine, SetIn, Setting, dotenv_line};
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Release, Scope};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Every model fails.
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug)]
pub enum Finding {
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
    EmptyValue(Box<Setting>),
    NoSuchCatalog(Box<Setting>),
    UnreadableCatalog {
        setting: Box<Setting>,
        why: String,
    },
    TooLargeToCheck(Box<Setting>),
    InvalidCatalog {
        file: PathBuf,
        errors: usize,
        first: String,
    },
    Shortfall {
        file: PathBuf,
        shortfall: Shortfall,
    },
    JournalUnreadable {
        why: String,
    },
    RunsBlocked(Vec<Arc<Run>>),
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
pub enum Fix {
    PointAtEigent,
    ChooseRelease,
    Upgrade,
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
    CheckJournal,
    ReviewRuns,
}

impl Finding {
    pub fn code(&self) -> &'static str {
        match self {
            Self::NotFound | Self::NotInFolder(_) => "eigent-not-found",
            Self::ResourcesNotFound => "resources-not-found",
            Self::BuiltInMissing { .. } => "built-in-missing",
            Self::BuiltInUnreadable { .. } => "built-in-unreadable",
            Self::BuiltInInvalid { .. } => "built-in-invalid",
            Self::VersionUnknown(_) => "version-unknown",
            Self::VersionOnlyHinted => "version-hinted",
            Self::VersionTooOld { .. } => "version-mismatch",
            Self::ReadsNoCatalogs => "catalogs-not-read",
            Self::EnvNotUtf8 { .. } | Self::EnvUnreadable { .. } => "env-unreadable",
            Self::LineIgnored { .. } => "env-line-ignored",
            Self::Outranked(_) => "env-outranked",
            Self::DependsOnUser => "env-several-users",
            Self::EmptyValue(_) => "catalog-empty-value",
            Self::NoSuchCatalog(_) => "catalog-missing",
            Self::UnreadableCatalog { .. } => "catalog-unreadable",
            Self::TooLargeToCheck(_) => "catalog-not-checked",
            Self::InvalidCatalog { .. } => "catalog-invalid",
            Self::Shortfall { shortfall: Shortfall::FailInClient(_), .. } => "client-fails",
            Self::Shortfall { shortfall: Shortfall::Lacks(_), .. } => "entries-missing",
            Self::Shortfall { shortfall: Shortfall::Outdated(_), .. } => "entries-outdated",
            Self::Shortfall { shortfall: Shortfall::StandIn(_), .. } => "entries-stand-in",
            Self::JournalUnreadable { .. } => "journal-unreadable",
            Self::RunsBlocked(_) => "runs-blocked",
        }
    }

    pub fn severity(&self) -> Severity {
        match self {
            Self::BuiltInInvalid { is_in_use: true, .. }
            | Self::EmptyValue(_)
            | Self::NoSuchCatalog(_)
            | Self::UnreadableCatalog { .. }
            | Self::InvalidCatalog { .. } => Severity::Error,
            Self::NotFound
            | Self::ResourcesNotFound
            | Self::VersionUnknown(_)
            | Self::VersionOnlyHinted
            | Self::Outranked(_) => Severity::Note,
            _ => Severity::Warning,
        }
    }

    pub fn fix(&self) -> Fix {
        match self {
            Self::NotFound | Self::NotInFolder(_) | Self::ResourcesNotFound => Fix::PointAtEigent,
            Self::BuiltInMissing { .. } | Self::BuiltInInvalid { .. } => Fix::Reinstall,
            Self::VersionUnknown(_) | Self::VersionOnlyHinted | Self::VersionTooOld { .. } => {
                Fix::ChooseRelease
            }
            Self::ReadsNoCatalogs => Fix::Upgrade,
            Self::EnvNotUtf8 { file } => Fix::SaveAsUtf8(file.clone()),
            Self::BuiltInUnreadable { path: file, .. } | Self::EnvUnreadable { file, .. } => {
                Fix::CheckAccess(file.clone())
            }
            Self::LineIgnored { file, line } => Fix::RewriteLine { file: file.clone(), line: *line },
            Self::Outranked(set_in) => Fix::RemoveSetting(set_in.clone()),
            Self::DependsOnUser => Fix::RemoveOtherUsersFiles,
            Self::EmptyValue(setting)
            | Self::NoSuchCatalog(setting)
            | Self::UnreadableCatalog { setting, .. }
            | Self::TooLargeToCheck(setting) => match setting.meant.as_deref().and_then(dotenv_line) {
                Some(line) => Fix::ReplaceLine { set_in: setting.set_in.clone(), line },
                None => Fix::CorrectValue(setting.set_in.clone()),
            },
            Self::InvalidCatalog { file, .. }
            | Self::Shortfall { file, shortfall: Shortfall::FailInClient(_) } => {
                Fix::OpenCatalog(file.clone())
            }
            Self::Shortfall { file, .. } => Fix::UpdateFromBuiltIn(file.clone()),
            Self::JournalUnreadable { .. } => Fix::CheckJournal,
            Self::RunsBlocked(_) => Fix::ReviewRuns,
        }
    }
}
