//! Tests that settings survive saving and loading, except for any part that holds a credential.

use super::*;
use crate::upstream::eigent::Rules;

/// What became of settings that were saved.
struct RoundTrip {
    file_text: String,
    loaded: Settings,
}

fn save_and_load(settings: &Settings) -> RoundTrip {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders { config: root.path().to_owned(), data: root.path().to_owned() };
    settings.save(&folders).unwrap();

    let loaded = Settings::load(&folders).unwrap();
    let file_text = std::fs::read_to_string(root.path().join("settings.json")).unwrap();
    RoundTrip { file_text, loaded }
}

/// Settings that have `word` in their names and paths.
fn settings_containing(word: &str) -> Settings {
    let path = PathBuf::from(format!("/srv/{word}/models.json"));
    let question = LastQuestion {
        platform: "azure".into(),
        model: word.into(),
        effort: Some(Effort::Max),
        tools: true,
        ..LastQuestion::default()
    };
    let left_off = LeftOff {
        file: Some(path.clone()),
        baseline: BaselineChoice::Git(word.into()),
        journals: vec![path.clone()],
        inventories: vec![format!("/srv/{word}.yaml").into()],
        page: word.into(),
        question: Some(question),
    };
    Settings {
        recent: vec![path.clone()],
        eigent_version: Some(word.into()),
        eigent_folder: Some(path),
        left_off,
        ..Settings::default()
    }
}

fn fake_api_key() -> String {
    format!("sk-proj-{}", "aB3dE6gH9jK2".repeat(4))
}

#[test]
fn where_the_user_left_off_comes_back_in_a_file_of_version_1() {
    let settings = settings_containing("team-reasoning");
    let round_trip = save_and_load(&settings);
    assert_eq!(round_trip.loaded, settings);
    assert!(round_trip.file_text.contains("\"version\": 1"));
}

#[test]
fn a_question_comes_back_without_its_parts_that_hold_a_credential() {
    let key = fake_api_key();
    let harmless =
        LastQuestion { compared: vec![["azure".into(), "east".into()]], ..LastQuestion::default() };
    let entry_with_key = Rules::newest().built_in().entries()[0].renamed("azure", &key);

    let mut question = harmless.clone();
    question.tried = Some(entry_with_key.to_value());
    question.compared.push(["azure".into(), key]);

    assert_eq!(question.into_storable(), Some(harmless));
}

#[test]
fn whatever_holds_a_credential_is_forgotten() {
    let round_trip = save_and_load(&settings_containing(&fake_api_key()));
    assert_eq!(round_trip.loaded, Settings::default());
    assert!(!round_trip.file_text.contains("aB3d"));
}
