//! The sentences for findings and fixes.

use std::path::Path;

use super::finding::{DoctorFinding, DoctorFix, Shortfall};
use super::following::Update;
use crate::base::redact::Shown;
use crate::base::text::{count, sentence, some_of};
use crate::system::installation::{CATALOG_VARIABLE, CatalogSetting, PathSlip, Slip};
use crate::upstream::eigent::NO_CATALOGS;

const ALL_FAIL: &str = "so every model fails";
const NAMES_LISTED: usize = 6;

impl DoctorFinding {
    pub fn message(&self) -> Shown {
        Shown::new(match self {
            Self::NotFound => "No Eigent was found on this machine.".to_owned(),
            Self::NotInFolder(folder) => format!("No Eigent was found in {}: there is no backend folder in it.", folder.display()),
            Self::ResourcesNotFound => {
                "Eigent has run here, but its own files weren't found, so Modelcap's copy of the built-in catalog is used. \
                 An AppImage shows its files only while it runs."
                    .to_owned()
            }
            Self::BuiltInMissing { backend } => format!(
                "{} has no built-in catalog. Either this Eigent is 1.0.4 or older, or it isn't fully installed.",
                backend.display()
            ),
            Self::BuiltInUnreadable { path, why } => format!("The built-in catalog {} can't be read: {why}.", path.display()),
            Self::BuiltInInvalid { path, is_in_use } => format!(
                "Eigent rejects its own built-in catalog {}, {}.",
                path.display(),
                if *is_in_use { ALL_FAIL } else { "though it isn't using that one now" }
            ),
            Self::VersionUnknown(Some(release)) => {
                format!("No version.txt states Eigent's version. Its built-in catalog is that of {}.", release.label)
            }
            Self::VersionUnknown(None) => "No version.txt states Eigent's version.".to_owned(),
            Self::VersionOnlyHinted => {
                "The version is only the name of a folder in ~/.eigent/venvs, which an earlier release may have left.".to_owned()
            }
            Self::VersionTooOld { version, release } => format!(
                "The stated version is {version}, but the built-in catalog is that of {}, so Modelcap takes it for that.",
                release.label
            ),
            Self::VersionNewer(caveat) => caveat.clone(),
            Self::ReadsNoCatalogs => NO_CATALOGS.to_owned(),
            Self::EnvNotUtf8 { file } => format!(
                "{} isn't UTF-8 text, so Eigent can't load it either. Windows PowerShell's > and >> write such files.",
                file.display()
            ),
            Self::EnvUnreadable { file, why } => format!("What {} sets isn't known, as it can't be read: {why}.", file.display()),
            Self::LineIgnored { file, line } => {
                format!("Line {} of {} doesn't set {CATALOG_VARIABLE}, because {}.", line.line, file.display(), line.slip.reason())
            }
            Self::Outranked(set_in) => format!("{CATALOG_VARIABLE} has another value in {}, which loses.", set_in),
            Self::DependsOnUser => {
                "Several users have a ~/.eigent/.env.NAME of their own, so the catalog depends on who is signed in, \
                 and that can't be told from outside."
                    .to_owned()
            }
            Self::EmptyValue(_) => format!("{CATALOG_VARIABLE} is set but empty. Eigent doesn't fall back to its built-in catalog, {ALL_FAIL}."),
            Self::NoSuchCatalog(setting) => no_such_catalog(setting),
            Self::UnreadableCatalog { setting, why } => format!("The catalog {} can't be read, {ALL_FAIL}: {why}.", setting.shown),
            Self::TooLargeToCheck(setting) => format!("The catalog {} is past Modelcap's limit of 128 MiB, and wasn't checked.", setting.shown),
            Self::InvalidCatalog { file, errors, first } => format!(
                "Eigent rejects {}, {ALL_FAIL}. It has {}; {first}",
                file.display(),
                count(*errors, "error", "errors")
            ),
            Self::Shortfall { file, shortfall } => shortfall.message(file),
            Self::Repairable(finding) => return finding.message(),
            Self::RecordDamaged => "Modelcap's record of the source and your personal entries is damaged. The next update keeps every entry that the team's file lacks.".to_owned(),
            Self::Unexpected { expected, is_waiting: true, .. } => format!("This machine follows {}, but a change waits.", expected.display()),
            Self::Unexpected { expected, why, .. } => format!("This machine doesn't use {}: {why}.", expected.display()),
Self::UpdateAvailable(update) => update.sentence().to_owned(),
            Self::Waiting(waits) => {
                let sentences = waits.sentences();
                let listed = Shown::join(sentences.iter().take(NAMES_LISTED), " ");
                if sentences.len() > NAMES_LISTED { format!("{} {listed} …", waits.headline()) } else { listed.to_string() }
            }
            Self::HidesTeamEntry(scope) => format!("Your personal entry for {scope} hides the team's."),
            Self::CopyEdited => "Eigent's copy was edited by hand. The next update replaces it, and keeps the edited file beside it.".to_owned(),
            Self::SourceUnreadable(why) | Self::RecordUnreadable(why) => sentence(why),
            Self::SourceRejected(file) => format!("Eigent would reject {}, so this machine keeps what it has.", file.display()),
            Self::JournalUnreadable { why } => format!("The journal can't be read: {why}."),
            Self::TasksBlocked(runs) => {
                let mut models: Vec<_> = runs.iter().filter_map(|run| Some(run.scope()?.to_string())).collect();
                models.sort();
                models.dedup();
                let runs = count(runs.len(), "task", "tasks");
                format!("{runs} can't resume under the catalog in use: on {}.", some_of(models, NAMES_LISTED))
            }
        })
    }
}

impl Update {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::SourceChanged => "The team's catalog has changed since this machine last took it.",
            Self::CanGoNow => "A change that waited, or a new entry of Eigent's own, can go now.",
            Self::Repair => "Modelcap can repair this machine's catalog.",
        }
    }
}

fn no_such_catalog(setting: &CatalogSetting) -> String {
    let value = &setting.shown;
    let reason = PathSlip::of(value)
        .map(|slip| format!(" {}", slip.reason()))
        .unwrap_or_default();
    if setting.file.is_none() && !value.starts_with(['~', '$', '%']) {
        return format!(
            "{CATALOG_VARIABLE} is \"{value}\", which is no full path. Unless that file is in Eigent's backend folder, every model fails."
        );
    }
    format!("{CATALOG_VARIABLE} is \"{value}\", and there is no such file, {ALL_FAIL}.{reason}")
}

impl Shortfall {
    fn message(&self, file: &Path) -> String {
        let (file, names) = (file.display(), some_of(self.entries(), NAMES_LISTED));
        match self {
            Self::FailInClient(_) => {
                format!("Eigent accepts {file}, but tasks fail before any request on {names}.")
            }
            Self::Lacks(_) => format!("{file} replaces the built-in catalog, and lacks its {names}."),
            Self::Outdated(_) => {
                format!("{file} has another revision than the built-in catalog for {names}.")
            }
            Self::StandIn(_) => format!(
                "{file} has a placeholder revision for {names}, so tasks that started on Eigent's own entry can't resume."
            ),
        }
    }
}

impl DoctorFix {
    /// With the flag that does it on the command line. The window has a button instead.
    pub(super) fn text_with_flag(&self) -> Shown {
        let flag = match self {
            Self::PointAtEigent => "--eigent-dir",
            Self::ChooseRelease => "--eigent",
            _ => return self.text(),
        };
        Shown::new(format!("{} ({flag}).", self.text().trim_end_matches('.')))
    }

    pub fn text(&self) -> Shown {
        Shown::new(match self {
            Self::PointAtEigent => {
                "If it is installed, point Modelcap at its resources folder or at a source checkout.".to_owned()
            }
            Self::ChooseRelease => "Start Eigent once so that it records its version, or choose the release.".to_owned(),
            Self::Upgrade => "Upgrade Eigent. Finish interrupted tasks first, as they don't resume afterwards.".to_owned(),
            Self::UpgradeModelcap => "Look for a newer Modelcap.".to_owned(),
            Self::Reinstall => "Install Eigent again, or in a source checkout restore the file with git.".to_owned(),
            Self::ReplaceLine { set_in, line } => format!("Change it in {} to this, and restart Eigent: {line}", set_in),
            Self::CorrectValue(set_in) => format!(
                "In {}, give the full path of a catalog that you can read, or remove the variable to use the built-in one. Then restart Eigent.",
                set_in
            ),
            Self::RewriteLine { file, line } => match line.slip {
                Slip::ByteOrderMark => format!("Put an empty line at the top of {}, and restart Eigent.", file.display()),
                Slip::InsideQuotes => format!("Close the quote above line {} on its own line, and restart Eigent.", line.line),
                Slip::NoValue | Slip::Malformed => {
                    format!("Write line {} as {CATALOG_VARIABLE}='FULL PATH', and restart Eigent.", line.line)
                }
            },
            Self::RemoveSetting(set_in) => format!("Remove it from {}, or else from the place that wins.", set_in),
            Self::RemoveOtherUsersFiles => {
                "Yours is named after your email address up to the @. For one catalog for all, set the variable only in ~/.eigent/.env."
                    .to_owned()
            }
            Self::SaveAsUtf8(file) => format!("Save {} as UTF-8 without a byte-order mark, and restart Eigent.", file.display()),
            Self::CheckAccess(file) => format!("See that {} is an ordinary file that you may read.", file.display()),
            Self::OpenCatalog(file) => format!("Open {} in Modelcap, or run modelcap check on it, for each problem and its fix.", file.display()),
            Self::UpdateFromBuiltIn(file) => format!(
                "Unless that is meant, open {} in Modelcap and take Eigent's entries (File > Review changes > Compare with another version).",
                file.display()
            ),
            Self::Use(file) => format!("Run modelcap use {}.", file.display()),
Self::Update => "Run modelcap use. It takes what's safe, and waits for your tasks.".to_owned(),
            Self::Wait => "Finish or cancel those tasks in Eigent. The next modelcap use takes the rest.".to_owned(),
            Self::FixTeamEntry => "Fix the entry in the team's catalog. If it does work, run modelcap use --reviewed.".to_owned(),
            Self::DropPersonal(scope) => format!("To get the team's, run modelcap use --drop {scope}."),
            Self::KeepEdits => "To keep the edited entries as personal ones, run modelcap use with the copy's path.".to_owned(),
            Self::CheckSource => "Try again when the file is in reach. If it has moved, run modelcap use with its new path.".to_owned(),
            Self::UseAsRoot => "If ~/.eigent/modelcap belongs to root, run modelcap use as root once more, with HOME set to this home.".to_owned(),
            Self::CheckJournal => "Close Eigent and try again. If it stays, check EIGENT_RUN_JOURNAL_PATH.".to_owned(),
            Self::ReviewTasks => {
                "Start those tasks anew, or go back to the catalog that they started under. \
                 modelcap diff --journal shows first which tasks would resume again, and which no longer would."
                    .to_owned()
            }
        })
    }
}
