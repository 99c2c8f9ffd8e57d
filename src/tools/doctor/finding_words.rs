//! The message that the user reads for each thing that `modelcap doctor` finds, such as "No Eigent was found
//! on this machine." [`DoctorFinding::message`] is one table with an arm for each finding, in the order of
//! the enum.

use std::path::Path;
use std::sync::Arc;

use super::finding::{DoctorFinding, Shortfall, ShortfallKind, UpdateReason};
use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most};
use crate::system::installation::{CATALOG_VARIABLE, CatalogSetting, PathMistake};
use crate::tools::apply::Waits;
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::eigent::resume::Task;

/// How many entries or changes a message lists before it leaves the rest out.
pub const MAX_NAMES: usize = 6;

const ALL_FAIL: &str = "so every model fails";

const RESOURCES_NOT_FOUND: &str = "Eigent has run here, but its own files weren't found, so Modelcap's copy \
    of the built-in catalog is used. An AppImage shows its files only while it runs.";
const VERSION_ONLY_HINTED: &str =
    "The version is only the name of a folder in ~/.eigent/venvs, which an earlier release may have left.";
const DEPENDS_ON_USER: &str = "Several users have a ~/.eigent/.env.NAME of their own, so the catalog depends \
    on who is signed in, and that can't be told from outside.";
const COPY_EDITED: &str =
    "Eigent's copy was edited by hand. The next update replaces it, and keeps the edited file beside it.";
const RECORD_DAMAGED: &str = "Modelcap's record of the source and your personal entries is damaged. \
    The next update keeps every entry that the team's file lacks.";

impl DoctorFinding {
    pub fn message(&self) -> Shown {
        match self {
            // Eigent's files.
            Self::NotFound => "No Eigent was found on this machine.".into(),
            Self::NotInFolder(folder) => {
                let label = Shown::new(format!("No Eigent was found in {}", folder.display()));
                Shown::labelled(label, "there is no backend folder in it.")
            }
            Self::ResourcesNotFound => RESOURCES_NOT_FOUND.into(),
            Self::BuiltInMissing { backend } => Shown::new(format!(
                "{} has no built-in catalog. Either this Eigent is 1.0.4 or older, \
                 or it isn't fully installed.",
                backend.display()
            )),
            Self::BuiltInUnreadable { path, why } => {
                Shown::new(format!("The built-in catalog {} can't be read: {why}.", path.display()))
            }
            Self::BuiltInInvalid { path, is_in_use } => {
                let effect = if *is_in_use { ALL_FAIL } else { "though it isn't using that one now" };
                Shown::new(format!("Eigent rejects its own built-in catalog {}, {effect}.", path.display()))
            }

            // Eigent's version.
            Self::VersionUnknown(None) => "No version.txt states Eigent's version.".into(),
            Self::VersionUnknown(Some(release)) => Shown::new(format!(
                "No version.txt states Eigent's version. Its built-in catalog is that of {}.",
                release.label
            )),
            Self::VersionOnlyHinted => VERSION_ONLY_HINTED.into(),
            Self::VersionTooOld { version, release } => Shown::new(format!(
                "The stated version is {version}, but the built-in catalog is that of {}, \
                 so Modelcap takes it for that.",
                release.label
            )),
            Self::VersionNewer { caveat } => Shown::new(caveat),
            Self::ReadsNoCatalogs => NO_CATALOGS.into(),

            // The places that set the catalog's variable.
            Self::EnvNotUtf8 { file } => Shown::new(format!(
                "{} isn't UTF-8 text, so Eigent can't load it either. \
                 Windows PowerShell's > and >> write such files.",
                file.display()
            )),
            Self::EnvUnreadable { file, why } => {
                Shown::new(format!("What {} sets isn't known, as it can't be read: {why}.", file.display()))
            }
            Self::LineIgnored { file, line } => Shown::new(format!(
                "Line {} of {} doesn't set {CATALOG_VARIABLE}, because {}.",
                line.line,
                file.display(),
                line.mistake.reason()
            )),
            // The variable is set in several places, and Eigent takes its value from another one.
            Self::Outranked(set_in) => {
                Shown::new(format!("{CATALOG_VARIABLE} has another value in {set_in}, which loses."))
            }
            Self::DependsOnUser => DEPENDS_ON_USER.into(),

            // The catalog in use.
            Self::EmptyValue(_) => Shown::new(format!(
                "{CATALOG_VARIABLE} is set but empty. \
                 Eigent doesn't fall back to its built-in catalog, {ALL_FAIL}."
            )),
            Self::NoSuchCatalog(setting) => no_such_catalog_message(setting),
            Self::UnreadableCatalog { setting, why } => {
                Shown::new(format!("The catalog {} can't be read, {ALL_FAIL}: {why}.", setting.shown))
            }
            Self::TooLargeToCheck(setting) => Shown::new(format!(
                "The catalog {} is past Modelcap's limit of 128 MiB, and wasn't checked.",
                setting.shown
            )),
            Self::InvalidCatalog { file, error_count, first_error } => Shown::new(format!(
                "Eigent rejects {}, {ALL_FAIL}. It has {}; {first_error}",
                file.display(),
                count(*error_count, "error", "errors")
            )),
            Self::Shortfall { file, shortfall } => shortfall_message(shortfall, file),
            // `expected` is the file that `--expect` names.
            Self::Unexpected { expected, is_only_waiting: true, .. } => {
                Shown::new(format!("This machine follows {}, but a change waits.", expected.display()))
            }
            Self::Unexpected { expected, why, is_only_waiting: false } => {
                let label = Shown::new(format!("This machine doesn't use {}", expected.display()));
                Shown::labelled(label, why) + "."
            }

            // Modelcap's copy of the catalog, and the team's file that it is made from.
            Self::UpdateAvailable(update) => update.sentence().into(),
            Self::Waiting(waits) => waiting_message(waits),
            Self::HidesTeamEntry(scope) => {
                Shown::new(format!("Your personal entry for {scope} hides the team's."))
            }
            Self::CopyEdited => COPY_EDITED.into(),
            Self::Repairable(finding) => finding.message(),
            Self::RecordDamaged => RECORD_DAMAGED.into(),
            Self::RecordUnreadable(why) | Self::SourceUnreadable(why) => why.to_sentence(),
            Self::SourceRejected(file) => Shown::new(format!(
                "Eigent would reject {}, so this machine keeps what it has.",
                file.display()
            )),

            // Tasks.
            Self::JournalUnreadable { why } => Shown::new(format!("The journal can't be read: {why}.")),
            Self::TasksBlocked(tasks) => blocked_tasks_message(tasks),
        }
    }
}

impl UpdateReason {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::SourceChanged => "The team's catalog has changed since this machine last took it.",
            Self::NoLongerWaiting => "A change that waited, or a new entry of Eigent's own, can go now.",
            Self::Repair => "Modelcap can repair this machine's catalog.",
        }
    }
}

fn no_such_catalog_message(setting: &CatalogSetting) -> Shown {
    let value = &setting.shown;
    // `setting.file` is `None` for a relative path if Eigent's backend folder wasn't found, so the file may
    // exist after all. A value such as `~/m.json` or `$HOME/m.json` is relative too, but it was meant to be
    // expanded, which Eigent doesn't do, so it is reported as missing.
    let is_meant_to_expand = value.starts_with(['~', '$', '%']);
    if setting.file.is_none() && !is_meant_to_expand {
        return Shown::new(format!(
            "{CATALOG_VARIABLE} is \"{value}\", which is no full path. \
             Unless that file is in Eigent's backend folder, every model fails."
        ));
    }

    let message = format!("{CATALOG_VARIABLE} is \"{value}\", and there is no such file, {ALL_FAIL}.");
    match PathMistake::find_in(value) {
        Some(mistake) => Shown::new(format!("{message} {}", mistake.reason())),
        None => Shown::new(message),
    }
}

/// A shortfall is a problem that some entries have in a catalog that Eigent accepts.
fn shortfall_message(shortfall: &Shortfall, file: &Path) -> Shown {
    let file = file.display();
    let names = join_at_most(&shortfall.entries, MAX_NAMES);
    let message = match shortfall.kind {
        ShortfallKind::FailsInClient => {
            format!("Eigent accepts {file}, but tasks fail before any request on {names}.")
        }
        ShortfallKind::LacksBuiltIn => {
            format!("{file} replaces the built-in catalog, and lacks its {names}.")
        }
        ShortfallKind::Outdated => {
            format!("{file} has another revision than the built-in catalog for {names}.")
        }
        // Modelcap makes up a revision for a built-in entry whose real revision isn't public.
        ShortfallKind::Placeholder => format!(
            "{file} has a placeholder revision for {names}, \
             so tasks that started on Eigent's own entry can't resume."
        ),
    };
    Shown::new(message)
}

/// A sentence for each change that waits. If there are too many to list, their number comes first.
fn waiting_message(waits: &Waits) -> Shown {
    let sentences = waits.sentences();
    let listed = Shown::join(sentences.iter().take(MAX_NAMES), " ");
    if sentences.len() > MAX_NAMES { Shown::new(waits.headline()) + " " + &listed + " …" } else { listed }
}

fn blocked_tasks_message(tasks: &[Arc<Task>]) -> Shown {
    let mut models: Vec<_> = tasks
        .iter()
        .filter_map(|task| task.scope())
        .map(|scope| scope.to_string())
        .collect();
    models.sort();
    models.dedup();
    Shown::new(format!(
        "{} can't resume under the catalog in use: on {}.",
        count(tasks.len(), "task", "tasks"),
        join_at_most(models, MAX_NAMES)
    ))
}
