//! What the window remembers between starts, which is stored in `settings.json`.
//!
//! The file never holds a document's text, a paste or a credential. So before saving, every name and path
//! that could be one of those is dropped. The names of the fields here are the file's keys.

#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Folders, own};
use crate::base::error::ErrorMessage;
use crate::base::redact::{Shown, holds_credential};
use crate::upstream::eigent::{Effort, Entry};

const FILE_NAME: &str = "settings.json";
/// The version of the file's format.
const VERSION: u32 = 1;

const MAX_RECENT_FILES: usize = 8;
const MAX_ADDRESSES: usize = 32;
/// A name that is longer than this is a paste that landed in the wrong field.
const MAX_NAME_BYTES: usize = 1024;

const MIN_ZOOM: f32 = 0.5;
const MAX_ZOOM: f32 = 3.0;
const MIN_WINDOW_SIDE: f32 = 600.0;
const MAX_WINDOW_SIDE: f32 = 8000.0;

/// Everything in `settings.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub zoom: f32,
    /// The window's width and height.
    pub window_size: [f32; 2],
    /// The files that were opened recently, the latest first.
    pub recent: Vec<PathBuf>,
    /// The version of Eigent that the user chose. `None` means whichever is installed.
    pub eigent_version: Option<String>,
    /// The folder of the installation or source checkout that the user chose.
    pub eigent_folder: Option<PathBuf>,
    pub left_off: LeftOff,
    /// Whether the window has explained how to make Eigent use a saved catalog. It does that only once. The
    /// key is written only when it is true.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_explained_deploying: bool,
    /// The addresses that the user has typed into Verify, the tool that sends test requests to a provider.
    /// The latest is first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<SavedAddress>,
}

/// Whether the window is light or dark, or follows the operating system.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// A provider's address, as the user typed it into Verify. The API key itself is never stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedAddress {
    pub platform: String,
    pub url: String,
    pub api_version: String,
    /// The name of the environment variable that holds the API key. It is empty if the key was typed.
    pub key_variable: String,
    /// The path of the inventory (a file that lists deployments) whose deployments are at this address. It is
    /// empty if the address was typed for a platform.
    pub inventory: String,
}

/// What the user was working on, so that the next start can return to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftOff {
    pub file: Option<PathBuf>,
    pub baseline: BaselineChoice,
    pub journals: Vec<PathBuf>,
    pub inventories: Vec<PathBuf>,
    /// The name of the page that was showing.
    pub page: String,
    pub question: Option<LastQuestion>,
}

/// The version that the user chose to compare the open file with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BaselineChoice {
    /// The user chose none, so Modelcap finds one.
    #[default]
    #[serde(rename = "as_opened")]
    Automatic,
    BuiltIn,
    File(PathBuf),
    /// The same file at a git revision.
    Git(String),
}

/// What the Inspect page was last asked about a model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastQuestion {
    pub platform: String,
    pub model: String,
    pub effort: Option<Effort>,
    /// Whether the question was about a request with tools.
    pub tools: bool,
    /// The name of the tab that was showing.
    pub tab: String,
    /// The models that were shown beside this one, each as `[platform, model]`.
    pub compared: Vec<[String; 2]>,
    /// The override that the user was trying out, if it is a valid entry.
    pub tried: Option<Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Theme::System,
            zoom: 1.0,
            window_size: [1280.0, 820.0],
            recent: Vec::new(),
            eigent_version: None,
            eigent_folder: None,
            left_off: LeftOff::default(),
            has_explained_deploying: false,
            endpoints: Vec::new(),
        }
    }
}

impl Settings {
    /// Reads the settings, or returns the defaults if none are stored. Don't save after an error, which would
    /// replace settings that are still there.
    pub fn load(folders: &Folders) -> Result<Self, ErrorMessage> {
        let mut settings: Self = own::read(&folders.config.join(FILE_NAME), VERSION)?.unwrap_or_default();
        // A number that was edited by hand must not make the window unusable.
        settings.zoom = settings.zoom.clamp(MIN_ZOOM, MAX_ZOOM);
        settings.window_size = settings.window_size.map(|side| side.clamp(MIN_WINDOW_SIDE, MAX_WINDOW_SIDE));
        Ok(settings)
    }

    pub fn save(&self, folders: &Folders) -> std::io::Result<()> {
        own::write(&folders.config.join(FILE_NAME), VERSION, &self.clone().into_storable())
    }

    /// Puts a file at the top of the recent files.
    pub fn remember_file(&mut self, path: &Path) {
        if !is_storable_path(path) {
            return;
        }
        self.recent.retain(|recent| recent != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MAX_RECENT_FILES);
    }

    /// Puts an address at the top of the list, and drops any earlier one with the same platform and URL.
    pub fn remember_address(&mut self, mut address: SavedAddress) {
        // When an address is typed again without an inventory, it keeps the inventory that it had before.
        if address.inventory.is_empty()
            && let Some(earlier) = self.endpoints.iter().find(|earlier| earlier.url == address.url)
        {
            address.inventory.clone_from(&earlier.inventory);
        }

        self.endpoints
            .retain(|earlier| earlier.platform != address.platform || earlier.url != address.url);
        self.endpoints.insert(0, address);
        self.endpoints.truncate(MAX_ADDRESSES);
    }

    /// Drops whatever must not be stored.
    ///
    /// This and the functions that it calls name every field, so that a new field can't be forgotten.
    fn into_storable(self) -> Self {
        Self {
            theme: self.theme,
            zoom: self.zoom,
            window_size: self.window_size,
            recent: storable_paths(self.recent),
            eigent_version: self.eigent_version.filter(|version| is_storable_name(version)),
            eigent_folder: self.eigent_folder.filter(|folder| is_storable_path(folder)),
            left_off: self.left_off.into_storable(),
            has_explained_deploying: self.has_explained_deploying,
            endpoints: self.endpoints.into_iter().filter(SavedAddress::is_storable).collect(),
        }
    }
}

impl SavedAddress {
    fn is_storable(&self) -> bool {
        let Self { platform, url, api_version, key_variable, inventory } = self;
        is_storable_name(platform)
            && is_storable_name(url)
            && is_storable_name(api_version)
            && is_storable_name(key_variable)
            && is_storable_path(Path::new(inventory))
    }
}

impl LeftOff {
    fn into_storable(self) -> Self {
        Self {
            file: self.file.filter(|path| is_storable_path(path)),
            baseline: if self.baseline.is_storable() { self.baseline } else { BaselineChoice::Automatic },
            journals: storable_paths(self.journals),
            inventories: storable_paths(self.inventories),
            page: if is_storable_name(&self.page) { self.page } else { String::new() },
            question: self.question.and_then(LastQuestion::into_storable),
        }
    }
}

impl BaselineChoice {
    fn is_storable(&self) -> bool {
        match self {
            Self::Automatic | Self::BuiltIn => true,
            Self::File(path) => is_storable_path(path),
            // A commit's hash looks random, as a key does. `Shown::id` allows for that, and masks only a
            // credential that its prefix or a name in front of it gives away.
            Self::Git(revision) => Shown::id(revision) == revision.as_str(),
        }
    }
}

impl LastQuestion {
    /// Drops the parts that must not be stored. Returns `None` if that includes the platform, model or tab.
    fn into_storable(self) -> Option<Self> {
        let Self { platform, model, effort, tools, tab, mut compared, tried } = self;
        if !is_storable_name(&platform) || !is_storable_name(&model) || !is_storable_name(&tab) {
            return None;
        }

        compared.retain(|names| names.iter().all(|name| is_storable_name(name)));
        let tried = tried.filter(is_storable_override);
        Some(Self { platform, model, effort, tools, tab, compared, tried })
    }
}

fn is_storable_override(value: &Value) -> bool {
    let Some(entry) = Entry::from_value(value) else {
        return false;
    };
    // These three fields are the only free text in a valid entry.
    is_storable_name(&entry.platform) && is_storable_name(&entry.model) && is_storable_name(&entry.revision)
}

fn storable_paths(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths.retain(|path| is_storable_path(path));
    paths
}

fn is_storable_path(path: &Path) -> bool {
    // JSON can't hold a path that isn't Unicode.
    let Some(text) = path.to_str() else {
        return false;
    };
    // `Shown::path` masks credentials. A path that needs masking is dropped whole, since the masked path
    // would lead nowhere.
    if Shown::path(path) != text {
        return false;
    }
    let file_stem = path.file_stem().and_then(|stem| stem.to_str());
    file_stem.is_none_or(is_storable_name)
}

fn is_storable_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !holds_credential(name)
}
