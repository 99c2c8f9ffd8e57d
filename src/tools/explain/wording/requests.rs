//! The sentences with which a support reply asks the customer for a fact or a file that they haven't sent
//! yet.

use crate::system::installation::CATALOG_VARIABLE;
use crate::tools::explain::fix::MissingInfo;
use crate::tools::explain::ticket::OperatingSystem;

const MAC_LOG: &str = "~/Library/Logs/eigent/main.log";
const WINDOWS_LOG: &str = r"%APPDATA%\eigent\logs\main.log";
const LINUX_LOG: &str = "~/.config/eigent/logs/main.log";

/// The request in words. `system` is the customer's operating system, if it is known.
pub fn request_text(missing: MissingInfo, system: Option<OperatingSystem>) -> String {
    let text = match missing {
        MissingInfo::Message => "If a task fails, tell us what Eigent's window says, word for word.",
        MissingInfo::Platform => "Tell us under which provider the model is set up in Eigent's settings.",
        MissingInfo::Model => "Tell us the model type, exactly as it stands in Eigent's settings.",
        MissingInfo::Base => {
            "Tell us which model it runs, such as gpt-5.5. We'll then send you a catalog entry with every \
             effort that the model takes."
        }
        MissingInfo::Effort => "Tell us which thinking effort you chose.",
        MissingInfo::Version => "Tell us which version of Eigent you have.",
        MissingInfo::Parameters => {
            "If the model's Model Parameters box isn't empty, send us its text, without any key."
        }
        MissingInfo::Catalog => &format!(
            "If ~/.eigent/.env has a line with {CATALOG_VARIABLE}, send us that line and the catalog file \
             that it names. Don't send .env itself, which may hold keys."
        ),
        MissingInfo::EarlierCatalog => {
            "If anyone still has the catalog as it was when the task started, send us that. With it we can \
             get the task itself back."
        }
        MissingInfo::EnvLine => &format!(
            "Send us the line with {CATALOG_VARIABLE} from ~/.eigent/.env, and from any other file there \
             whose name starts with .env, so that we can check that Eigent reads this catalog. Don't send \
             the files themselves, which may hold keys."
        ),
        MissingInfo::Override => {
            "If the provider's extra_params has a model_capability object, send us that object alone, \
             without any key."
        }
        MissingInfo::Log => &format!(
            "Send us the diagnostics zip that Report a bug in Eigent saves, or else the log itself: {}.",
            log_path(system)
        ),
        MissingInfo::FreshLog => {
            "The log that we have doesn't hold the error. Try once more, and right afterwards send us a new \
             zip from Report a bug."
        }
        MissingInfo::Journal => {
            "Quit Eigent and send us ~/.eigent/run-journal.sqlite3, which records what the task started \
             with. It also holds the text of your tasks. Keep the task as it is meanwhile: \
             there's often a way back."
        }
    };
    text.to_owned()
}

/// Where Eigent writes its log on this system, or on each system if the customer's isn't known.
fn log_path(system: Option<OperatingSystem>) -> String {
    match system {
        Some(OperatingSystem::Mac) => MAC_LOG.to_owned(),
        Some(OperatingSystem::Windows) => WINDOWS_LOG.to_owned(),
        Some(OperatingSystem::Linux) => LINUX_LOG.to_owned(),
        None => format!("{MAC_LOG} on macOS, {WINDOWS_LOG} on Windows, {LINUX_LOG} on Linux"),
    }
}
