//! Tests that files which a released Modelcap wrote still load, with nothing lost.
//! The samples are in `tests/compat/`, in one folder for each release.

use std::fs;
use std::path::Path;

use super::Folders;
use super::settings::{Settings, Theme};

#[test]
fn settings_of_version_1_open_whole() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders { config: root.path().to_owned(), data: root.path().to_owned() };
    let released_text = include_str!("../../tests/compat/e830a90/settings.json");
    fs::write(root.path().join("settings.json"), released_text).unwrap();

    let settings = Settings::load(&folders).unwrap();

    assert_eq!(settings.theme, Theme::Light);
    assert_eq!(settings.zoom, 1.0);
    assert_eq!(settings.window_size, [1280.0, 820.0]);
    assert_eq!(settings.recent, [Path::new("/home/user/team.json")]);
}
