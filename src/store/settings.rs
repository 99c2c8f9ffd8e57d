//! What the window remembers between starts. No document text and no paste is ever part of it.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Folders, own};

const VERSION: u32 = 1;
const MAX_RECENT: usize = 8;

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
}

impl Default for Settings {
    fn default() -> Self {
        Self { theme: Theme::System, zoom: 1.0, window_size: [1280.0, 820.0], recent: Vec::new() }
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
        own::write(&folders.config.join("settings.json"), VERSION, self)
    }

    pub fn remember(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MAX_RECENT);
        }
    }
}
