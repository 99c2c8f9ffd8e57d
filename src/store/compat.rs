//! Files as released versions wrote them must open whole.

use std::fs;

use super::settings::{Settings, Theme};
use super::{Folders, drafts};

fn folders(root: &tempfile::TempDir) -> Folders {
    Folders { config: root.path().to_owned(), data: root.path().to_owned() }
}

#[test]
fn settings_of_version_1_open_whole() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join("settings.json"), include_str!("../../tests/compat/settings-v1.json"))
        .unwrap();
    let settings = Settings::load(&folders(&root));
    assert_eq!((settings.theme, settings.zoom, settings.window_size), (Theme::Light, 1.0, [1280.0, 820.0]));
    assert_eq!(settings.recent, [std::path::Path::new("/home/user/team.json")]);
}

#[test]
fn a_draft_of_version_1_opens_whole() {
    let root = tempfile::tempdir().unwrap();
    let stored = include_str!("../../tests/compat/draft-v1.json");
    fs::create_dir(root.path().join("drafts")).unwrap();
    fs::write(root.path().join("drafts/1.json"), stored).unwrap();
    let (_, draft) = drafts::orphans(&folders(&root)).pop().unwrap();
    let stored: serde_json::Value = serde_json::from_str(stored).unwrap();
    assert_eq!(
        [&*draft.saved, &*draft.edited, &draft.name],
        ["saved", "edited", "name"].map(|key| &stored[key])
    );
    assert_eq!(draft.path.unwrap().to_str(), stored["path"].as_str());
}
