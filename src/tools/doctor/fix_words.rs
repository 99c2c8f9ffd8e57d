//! The advice that the user reads for each fix that `modelcap doctor` suggests, such as "Look for a newer
//! Modelcap." [`DoctorFix::text`] is one table with an arm for each fix, in the order of the enum.

use std::path::Path;

use super::finding::DoctorFix;
use crate::base::redact::Shown;
use crate::system::installation::{CATALOG_VARIABLE, IgnoredLine, LineMistake};

const POINT_AT_EIGENT: &str =
    "If it is installed, point Modelcap at its resources folder or at a source checkout.";
const CHOOSE_RELEASE: &str = "Start Eigent once so that it records its version, or choose the release.";
const UPGRADE_EIGENT: &str =
    "Upgrade Eigent. Finish interrupted tasks first, as they don't resume afterwards.";
const REINSTALL_EIGENT: &str = "Install Eigent again, or in a source checkout restore the file with git.";
/// "Yours" is the user's own `.env` file, of which Eigent has one for each user.
const SET_FOR_ALL_USERS: &str = "Yours is named after your email address up to the @. \
    For one catalog for all, set the variable only in ~/.eigent/.env.";
const FINISH_TASKS: &str = "Finish or cancel those tasks in Eigent. The next modelcap use takes the rest.";
const FIX_TEAM_ENTRY: &str =
    "Fix the entry in the team's catalog. If it does work, run modelcap use --reviewed.";
const KEEP_EDITS: &str =
    "To keep the edited entries as personal ones, run modelcap use with the copy's path.";
const CHECK_SOURCE: &str =
    "Try again when the file is in reach. If it has moved, run modelcap use with its new path.";
const USE_AS_ROOT: &str =
    "If ~/.eigent/modelcap belongs to root, run modelcap use as root once more, with HOME set to this home.";
const CHECK_JOURNAL: &str = "Close Eigent and try again. If it stays, check EIGENT_RUN_JOURNAL_PATH.";
const REVIEW_TASKS: &str = "Start those tasks anew, or go back to the catalog that they started under. \
    modelcap diff --journal shows first which tasks would resume again, and which no longer would.";

impl DoctorFix {
    pub fn text(&self) -> Shown {
        match self {
            // The installation.
            Self::PointAtEigent => POINT_AT_EIGENT.into(),
            Self::ChooseRelease => CHOOSE_RELEASE.into(),
            Self::UpgradeEigent => UPGRADE_EIGENT.into(),
            Self::UpgradeModelcap => "Look for a newer Modelcap.".into(),
            Self::ReinstallEigent => REINSTALL_EIGENT.into(),

            // The places that set the catalog's variable.
            Self::ReplaceLine { set_in, line } => {
                Shown::new(format!("Change it in {set_in} to this, and restart Eigent: {line}"))
            }
            Self::CorrectValue(set_in) => Shown::new(format!(
                "In {set_in}, give the full path of a catalog that you can read, \
                 or remove the variable to use the built-in one. Then restart Eigent."
            )),
            Self::RewriteLine { file, line } => rewrite_line_text(file, line),
            Self::RemoveSetting(set_in) => {
                Shown::new(format!("Remove it from {set_in}, or else from the place that wins."))
            }
            Self::SetForAllUsers => SET_FOR_ALL_USERS.into(),
            Self::SaveAsUtf8(file) => Shown::new(format!(
                "Save {} as UTF-8 without a byte-order mark, and restart Eigent.",
                file.display()
            )),
            Self::CheckAccess(file) => {
                Shown::new(format!("See that {} is an ordinary file that you may read.", file.display()))
            }

            // The catalog.
            Self::OpenCatalog(file) => Shown::new(format!(
                "Open {} in Modelcap, or run modelcap check on it, for each problem and its fix.",
                file.display()
            )),
            Self::UpdateFromBuiltIn(file) => Shown::new(format!(
                "Unless that is meant, open {} in Modelcap and take Eigent's entries \
                 (File > Review changes > Compare with another version).",
                file.display()
            )),

            // A machine that `modelcap use` sets up.
            Self::UseFile(file) => Shown::new(format!("Run modelcap use {}.", file.display())),
            Self::Update => "Run modelcap use. It takes what's safe, and waits for your tasks.".into(),
            Self::FinishTasks => FINISH_TASKS.into(),
            Self::FixTeamEntry => FIX_TEAM_ENTRY.into(),
            Self::DropPersonal(scope) => {
                Shown::new(format!("To get the team's, run modelcap use --drop {scope}."))
            }
            Self::KeepEdits => KEEP_EDITS.into(),
            Self::CheckSource => CHECK_SOURCE.into(),
            Self::UseAsRoot => USE_AS_ROOT.into(),

            // Tasks.
            Self::CheckJournal => CHECK_JOURNAL.into(),
            Self::ReviewTasks => REVIEW_TASKS.into(),
        }
    }

    /// The text for a report, which also names the flag for this fix if there is one. The window shows a
    /// button instead.
    pub(super) fn text_with_flag(&self) -> Shown {
        let flag = match self {
            Self::PointAtEigent => "--eigent-dir",
            Self::ChooseRelease => "--eigent",
            _ => return self.text(),
        };
        Shown::new(format!("{} ({flag}).", self.text().trim_end_matches('.')))
    }
}

/// How to correct a line of a `.env` file that fails to set the catalog's variable.
fn rewrite_line_text(file: &Path, ignored: &IgnoredLine) -> Shown {
    let number = ignored.line;
    let text = match ignored.mistake {
        LineMistake::ByteOrderMark => {
            format!("Put an empty line at the top of {}, and restart Eigent.", file.display())
        }
        LineMistake::InsideQuotes => {
            format!("Close the quote above line {number} on its own line, and restart Eigent.")
        }
        LineMistake::NoValue | LineMistake::Malformed => {
            format!("Write line {number} as {CATALOG_VARIABLE}='FULL PATH', and restart Eigent.")
        }
    };
    Shown::new(text)
}
