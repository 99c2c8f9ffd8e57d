//! Files as released versions wrote them must open whole.

use std::fs;

use super::Folders;
use super::settings::{Settings, Theme};

fn folders(root: &tempfile::TempDir) -> Folders {
    Folders { config: root.path().to_owned(), data: root.path().to_owned() }
}

#[test]
fn settings_of_version_1_open_whole() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("settings.json"), include_str!("../../tests/compat/e830a90/settings.json"))
        .unwrap();
    let settings = Settings::load(&folders(&root));
    assert_eq!((settings.theme, settings.zoom, settings.window_size), (Theme::Light, 1.0, [1280.0, 820.0]));
    assert_eq!(settings.recent, [std::path::Path::new("/home/user/team.json")]);
}
