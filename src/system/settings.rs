//! What the window remembers between starts. No document text and no paste is ever part of it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Folders, own};
use crate::base::redact::{Shown, holds_credential};
use crate::upstream::eigent::{Effort, Entry};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;
/// Anything longer is a paste that landed in the wrong field.
const MAX_NAME_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub theme: Theme,
    pub zoom: f32,
    pub window_size: [f32; 2],
    pub recent: Vec<PathBuf>,
    /// The release that the user chose, as a version. `None` follows the installation.
    pub eigent_version: Option<String>,
    /// The installation or source checkout that the user pointed at.
    pub eigent_folder: Option<PathBuf>,
    pub left_off: LeftOff,
    /// The window has said once how Eigent comes to use a saved catalog.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_explained_deploying: bool,
    /// The addresses that the user has typed into Verify, the latest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endpoints: Vec<Endpoint>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Endpoint {
    pub platform: String,
    pub url: String,
    pub api_version: String,
    /// The name of the key's variable. Empty if the key was typed.
    pub key_variable: String,
    /// The list whose deployments are there. Empty if it was typed for a platform.
    pub inventory: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LeftOff {
    pub file: Option<PathBuf>,
    pub baseline: BaselineChoice,
    pub journals: Vec<PathBuf>,
    pub inventories: Vec<PathBuf>,
    pub page: String,
    pub question: Option<LastQuestion>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BaselineChoice {
    #[default]
    #[serde(rename = "as_opened")]
    Automatic,
    BuiltIn,
    File(PathBuf),
    Git(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastQuestion {
    pub platform: String,
    pub model: String,
    pub effort: Option<Effort>,
    pub tools: bool,
    pub tab: String,
    /// The platform and the model of each that stands beside it.
    pub compared: Vec<[String; 2]>,
    /// The override that was being tried, if it is a valid entry.
    pub tried: Option<Value>,
}

impl LastQuestion {
    fn fit_to_store(self) -> Option<Self> {
        let Self { platform, model, effort, tools, tab, mut compared, tried } = self;
        compared.retain(|names| names.iter().all(|name| is_fit_name(name)));
        // A valid entry has no other free text than these three.
        let is_fit =
            |entry: Entry| [&*entry.platform, &entry.model, &entry.revision].into_iter().all(is_fit_name);
        let tried = tried.filter(|tried| Entry::from_value(tried).is_some_and(is_fit));
        [&platform, &model, &tab].iter().all(|name| is_fit_name(name)).then_some(Self {
            platform,
            model,
            effort,
            tools,
            tab,
            compared,
            tried,
        })
    }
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
    pub fn load(folders: &Folders) -> Self {
        let mut settings: Self =
            own::read(&folders.config.join("settings.json"), VERSION).unwrap_or_default();
        // A hand-edited figure must not make the window unusable.
        settings.zoom = settings.zoom.clamp(0.5, 3.0);
        settings.window_size = settings.window_size.map(|side| side.clamp(600.0, 8000.0));
        settings
    }

    pub fn save(&self, folders: &Folders) -> std::io::Result<()> {
        own::write(&folders.config.join("settings.json"), VERSION, &self.clone().fit_to_store())
    }

    pub fn remember(&mut self, path: &Path) {
        if is_fit_path(path) {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }

    pub fn remember_endpoint(&mut self, mut endpoint: Endpoint) {
        // An address stays its list's when it is used again for one entry.
        if let Some(known) = self
            .endpoints
            .iter()
            .find(|known| known.url == endpoint.url && endpoint.inventory.is_empty())
        {
            endpoint.inventory.clone_from(&known.inventory);
        }
        self.endpoints
            .retain(|known| (&known.platform, &known.url) != (&endpoint.platform, &endpoint.url));
        self.endpoints.insert(0, endpoint);
        self.endpoints.truncate(4 * MAX_RECENT);
    }

    /// Every field is named here, so that a new one cannot be forgotten.
    fn fit_to_store(self) -> Self {
        let Self {
            theme,
            zoom,
            window_size,
            recent,
            eigent_version,
            eigent_folder,
            left_off,
            has_explained_deploying,
            mut endpoints,
        } = self;
        endpoints.retain(|it| {
            [&it.platform, &it.url, &it.api_version, &it.key_variable]
                .iter()
                .all(|text| is_fit_name(text))
                && is_fit_path(it.inventory.as_ref())
        });
        let LeftOff { file, baseline, journals, inventories, page, question } = left_off;
        let fit = |paths: Vec<PathBuf>| paths.into_iter().filter(|path| is_fit_path(path)).collect();
        let left_off = LeftOff {
            file: file.filter(|path| is_fit_path(path)),
            baseline: match baseline {
                BaselineChoice::File(path) if !is_fit_path(&path) => BaselineChoice::Automatic,
                BaselineChoice::Git(revision) if Shown::id(&revision) != &*revision => {
                    BaselineChoice::Automatic
                }
                fit => fit,
            },
            journals: fit(journals),
            inventories: fit(inventories),
            page: if is_fit_name(&page) { page } else { String::new() },
            question: question.and_then(LastQuestion::fit_to_store),
        };
        let eigent_version = eigent_version.filter(|version| is_fit_name(version));
        let eigent_folder = eigent_folder.filter(|path| is_fit_path(path));
        Self {
            theme,
            zoom,
            window_size,
            recent: fit(recent),
            eigent_version,
            eigent_folder,
            left_off,
            has_explained_deploying,
            endpoints,
        }
    }
}

/// JSON cannot hold a path that is not Unicode, and a masked one would lead nowhere.
fn is_fit_path(path: &Path) -> bool {
    let is_plain_name = || path.file_stem().and_then(|name| name.to_str()).is_none_or(is_fit_name);
    path.to_str().is_some_and(|text| Shown::path(path) == text) && is_plain_name()
}

fn is_fit_name(name: &str) -> bool {
    name.len() <= MAX_NAME_BYTES && !holds_credential(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(word: &str) -> (Settings, Settings, String) {
        let root = tempfile::tempdir().unwrap();
        let folders = Folders { config: root.path().to_owned(), data: root.path().to_owned() };
        let path = || PathBuf::from(format!("/srv/{word}/models.json"));
        let question = LastQuestion {
            platform: "azure".into(),
            model: word.into(),
            effort: Some(Effort::Max),
            tools: true,
            ..LastQuestion::default()
        };
        let left_off = LeftOff {
            file: Some(path()),
            baseline: BaselineChoice::Git(word.into()),
            journals: vec![path()],
            inventories: vec![format!("/srv/{word}.yaml").into()],
            page: word.into(),
            question: Some(question),
        };
        let (eigent_version, eigent_folder) = (Some(word.into()), Some(path()));
        let settings =
            Settings { recent: vec![path()], eigent_version, eigent_folder, left_off, ..Settings::default() };
        settings.save(&folders).unwrap();
        (
            settings,
            Settings::load(&folders),
            std::fs::read_to_string(root.path().join("settings.json")).unwrap(),
        )
    }

    #[test]
    fn where_the_user_left_off_comes_back_in_a_file_of_version_1() {
        let (saved, loaded, text) = stored("team-reasoning");
        assert_eq!(saved, loaded);
        assert!(text.contains("\"version\": 1"));
    }

    #[test]
    fn a_question_comes_back_without_its_parts_that_hold_a_credential() {
        let key = format!("sk-proj-{}", "aB3dE6gH9jK2".repeat(4));
        let entry = crate::upstream::eigent::Rules::newest().built_in().entries()[0].renamed("azure", &key);
        let plain =
            LastQuestion { compared: vec![["azure".into(), "east".into()]], ..LastQuestion::default() };
        let mut question = LastQuestion { tried: Some(entry.to_value()), ..plain.clone() };
        question.compared.push(["azure".into(), key]);
        assert_eq!(question.fit_to_store(), Some(plain));
    }

    #[test]
    fn whatever_holds_a_credential_is_forgotten() {
        let (_, loaded, text) = stored(&format!("sk-proj-{}", "aB3dE6gH9jK2".repeat(4)));
        assert_eq!(loaded, Settings::default());
        assert!(!text.contains("aB3d"));
    }
}
