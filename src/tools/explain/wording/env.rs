//! Words a problem that keeps Eigent from reading the customer's catalog, and the step that corrects it.
//!
//! Eigent finds the catalog through one variable, `CATALOG_VARIABLE`, which is normally set in
//! `~/.eigent/.env`.

use super::lists::MAX_LISTED;
use crate::base::redact::Shown;
use crate::system::installation::{CATALOG_VARIABLE, LineMistake, PathMistake};
use crate::tools::explain::env_trouble::{EnvTrouble, StrongerPlace};
use crate::tools::explain::ticket::OperatingSystem;

const NOT_READ: &str = "Eigent isn't reading your catalog";

/// The line for `.env` that names the catalog at `path`. A leading `~` becomes the home folder's variable,
/// which is `${HOME}` unless `system` is known to be Windows.
pub fn catalog_line(path: &str, system: Option<OperatingSystem>) -> Shown {
    let home = match system {
        Some(OperatingSystem::Windows) => "${USERPROFILE}",
        _ => "${HOME}",
    };
    match path.strip_prefix('~') {
        Some(rest) => Shown::new(format!("{CATALOG_VARIABLE}={home}{rest}")),
        None => Shown::new(format!("{CATALOG_VARIABLE}={path}")),
    }
}

/// What is wrong, for the reply's first paragraph.
pub fn reason(trouble: &EnvTrouble) -> String {
    match trouble {
        EnvTrouble::BadPath { mistake: PathMistake::Empty, .. } => {
            format!("In your .env, {CATALOG_VARIABLE} is set but empty.")
        }
        EnvTrouble::BadPath { mistake, .. } => {
            format!("The path in your .env doesn't lead to the file. {}", mistake.reason())
        }
        // `Reported` and `ReportedIgnored` hold sentences from the customer's `modelcap doctor` report.
        EnvTrouble::Reported(errors) => Shown::join(errors.iter().take(MAX_LISTED), " ").to_string(),
        EnvTrouble::NotUtf8 => format!("{NOT_READ}, because your .env isn't saved as UTF-8."),
        EnvTrouble::Ignored(ignored) => {
            format!(
                "{NOT_READ}. It ignores line {} of your .env, because {}.",
                ignored.line,
                ignored.mistake.reason()
            )
        }
        EnvTrouble::ReportedIgnored(message) => format!("{NOT_READ}. {message}"),
        EnvTrouble::Misspelt(line) => {
            format!("{NOT_READ}, because the variable's name on line {line} of your .env is misspelt.")
        }
        EnvTrouble::NotSet => format!("{NOT_READ}, because nothing in your .env sets {CATALOG_VARIABLE}."),
        EnvTrouble::Outranked { file, .. } => format!(
            "Eigent reads {file}, and not the catalog that ~/.eigent/.env names. {CATALOG_VARIABLE} is set \
             in a second place, which wins."
        ),
        EnvTrouble::OtherFile(file) => {
            format!("Eigent reads {file}, which differs from the catalog that you sent us.")
        }
    }
}

/// The text of the step that corrects the problem.
pub fn step_text(trouble: &EnvTrouble) -> String {
    let full_path = "followed by the full path of your catalog, without quotes";
    let action = match trouble {
        EnvTrouble::BadPath { mistake: PathMistake::Empty | PathMistake::Relative, .. } => {
            format!("In ~/.eigent/.env, write {CATALOG_VARIABLE}= {full_path}")
        }
        EnvTrouble::BadPath { .. } => {
            // This step ends differently, because the line to copy follows it.
            return "In ~/.eigent/.env, replace the catalog's line with this one, without any quotes, and \
                    restart Eigent:"
                .to_owned();
        }
        EnvTrouble::Reported(_) => format!(
            "Correct that error. If it's the path, write {CATALOG_VARIABLE}= in ~/.eigent/.env {full_path}"
        ),
        EnvTrouble::NotUtf8 => {
            "Open ~/.eigent/.env in an editor, save it as UTF-8 without a byte-order mark".to_owned()
        }
        EnvTrouble::Ignored(ignored) if ignored.mistake == LineMistake::ByteOrderMark => {
            "Put an empty line at the top of ~/.eigent/.env".to_owned()
        }
        EnvTrouble::Ignored(ignored) if ignored.mistake == LineMistake::InsideQuotes => {
            format!("In ~/.eigent/.env, close the quote above line {}", ignored.line)
        }
        EnvTrouble::Ignored(_) | EnvTrouble::ReportedIgnored(_) | EnvTrouble::Misspelt(_) => format!(
            "In ~/.eigent/.env, rewrite that line as {CATALOG_VARIABLE}= {full_path}, with an empty line \
             above it"
        ),
        EnvTrouble::NotSet => {
            format!("Add a line to ~/.eigent/.env that reads {CATALOG_VARIABLE}= {full_path}")
        }
        EnvTrouble::Outranked { place, .. } => remove_variable_from(*place),
        EnvTrouble::OtherFile(file) => format!("Replace {file} with the catalog that you sent us"),
    };
    format!("{action}. Then restart Eigent.")
}

/// How to remove the variable from a place that wins over `~/.eigent/.env`. The text has no full stop.
fn remove_variable_from(place: StrongerPlace) -> String {
    match place {
        StrongerPlace::PersonalFile(line_number) => {
            let line = match line_number {
                Some(number) => format!("line {number}, the one"),
                None => "the line".to_owned(),
            };
            format!(
                "Open your personal file ~/.eigent/.env.NAME, where NAME is the part of your email address \
                 before the @. Remove {line} with {CATALOG_VARIABLE}"
            )
        }
        StrongerPlace::Environment => {
            format!(
                "Remove {CATALOG_VARIABLE} from your system's environment variables or your shell's profile"
            )
        }
        StrongerPlace::BesideBackend => {
            format!("Remove the line with {CATALOG_VARIABLE} from the .env in Eigent's own backend folder")
        }
    }
}

/// The corrected line to copy, if we can tell which path the customer meant.
pub fn step_snippet(trouble: &EnvTrouble) -> Option<Shown> {
    match trouble {
        EnvTrouble::BadPath { mistake: PathMistake::Empty | PathMistake::Relative, .. } => None,
        EnvTrouble::BadPath { path: meant_path, .. } => {
            let unknown_system = None;
            Some(catalog_line(meant_path, unknown_system))
        }
        _ => None,
    }
}
