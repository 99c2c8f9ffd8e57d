//! What the customer is asked for, and where things are on their system.

use super::advice::VARIABLE;
use crate::tools::explain::cure::InfoRequest;
use crate::tools::explain::material::System;

/// The place on the customer's system, or on each if theirs is not known.
fn place(system: Option<System>, [mac, windows, linux]: [&str; 3]) -> String {
    match system {
        Some(System::Mac) => mac.to_owned(),
        Some(System::Windows) => windows.to_owned(),
        Some(System::Linux) => linux.to_owned(),
        None => format!("{mac} on macOS, {windows} on Windows, {linux} on Linux"),
    }
}

/// `text` with its `~/.eigent/…` paths as the system writes them.
pub fn localised(text: String, system: Option<System>) -> String {
    if system == Some(System::Windows) { text.replace("~/.eigent/", r"%USERPROFILE%\.eigent\") } else { text }
}

pub fn request(request: InfoRequest, system: Option<System>) -> String {
    let log = || {
        place(
            system,
            [
                "~/Library/Logs/eigent/main.log",
                r"%APPDATA%\eigent\logs\main.log",
                "~/.config/eigent/logs/main.log",
            ],
        )
    };
    match request {
        InfoRequest::Model => "Tell us the model type, as it stands in Eigent's settings.".into(),
        InfoRequest::Platform => "Tell us under which provider the model is set up in Eigent's settings.".into(),
        InfoRequest::PlatformAndModel => "Tell us the provider and the model type, as they stand in Eigent's settings.".into(),
        InfoRequest::Version => "Tell us which version of Eigent you have.".into(),
        InfoRequest::Catalog => format!("If ~/.eigent/.env has a line with {VARIABLE}, send us the catalog file that it names. Do not send .env itself, which may hold keys."),
        InfoRequest::EarlierCatalog => "If you still have the catalog as it was when the task started, send us that too, and we can name the change.".into(),
        InfoRequest::Override => "If the provider's extra_params has a model_capability object, send us that object alone, without any key.".into(),
        InfoRequest::Diagnostics => format!("Send us the diagnostics zip that Report a bug in Eigent saves, or else the log itself: {}.", log()),
        InfoRequest::FreshDiagnostics => "The logs that we have do not hold the failure. Run the task once more, and right afterwards send us a new zip from Report a bug.".into(),
        InfoRequest::Journal => "The log does not hold this error. Quit Eigent and send us ~/.eigent/run-journal.sqlite3, where newer releases record it. That file also holds the text of your tasks.".into(),
        InfoRequest::Message => "Tell us what Eigent's window says when it happens, word for word.".into(),
    }
}

/// For a customer who may have no catalog of their own yet: the sentence, and the line for `.env`.
pub fn first_catalog(system: Option<System>) -> (String, String) {
    let resources = place(
        system,
        [
            "/Applications/Eigent.app/Contents/Resources",
            r"%LOCALAPPDATA%\Programs\Eigent\resources",
            "resources inside the extracted AppImage",
        ],
    );
    let home = if system == Some(System::Windows) { "USERPROFILE" } else { "HOME" };
    let on_windows = if system.is_none() { " (on Windows, write USERPROFILE in place of HOME)" } else { "" };
    let text = format!(
        "Your model catalog is the file that {VARIABLE} names in ~/.eigent/.env. If there is no such line, copy \
         backend/app/workspace_config/model_capabilities.json from Eigent's resources folder ({resources}) to \
         ~/.eigent/catalog.json and make the change in that copy. Then add this line to ~/.eigent/.env{on_windows}, and restart Eigent:"
    );
    (localised(text, system), format!("{VARIABLE}=${{{home}}}/.eigent/catalog.json"))
}
