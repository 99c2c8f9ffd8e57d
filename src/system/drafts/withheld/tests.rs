//! Tests that a recovery draft holds no credential, and that its texts come back with the help of the file on
//! disk.

use std::sync::Arc;

use super::{DraftTexts, RestoredTexts, StoredTexts, restore, store};
use crate::base::redact::source::DOT;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};

const API_KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";
/// A commit hash looks random, but is no credential.
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// The entry of `OVERRIDE`, without the settings around it.
fn bare_override() -> String {
    let document = Document::new(OVERRIDE);
    document.entry_text(&document.written_entries()[0]).0
}

/// The draft of a file that hasn't been saved since it was opened.
fn draft_of(saved: &str, edited: &str) -> StoredTexts {
    let saved = Arc::new(saved.to_owned());
    let edited = Arc::new(edited.to_owned());
    store(DraftTexts { opened: &saved, saved: &saved, edited: &edited })
}

/// Adds a member at the start of a JSON object.
fn with_first_member(object: &str, member: &str) -> String {
    object.replacen('{', &format!("{{\n{member},"), 1)
}

/// Files of every shape, each with `secret` in it. Some aren't valid JSON.
fn files_holding(secret: &str) -> Vec<String> {
    let entry = bare_override();
    let url = format!(r#""url": "https://ann:{secret}@host/v1""#);
    vec![
        format!(r#"{{"provider_name": "azure", "api_key": "{secret}"}}"#),
        format!(
            r#"{{"models": ["a"], "extra_params": {{"odd_name": "{secret}", "model_capability": {entry}}}}}"#
        ),
        TEAM.replace("\"team-astra-west\"", &format!("\"Bearer {secret}\"")),
        with_first_member(&entry, &format!(r#""api_key": "{secret}""#)),
        with_first_member(TEAM, &format!(r#""headers": {{"X-Team": ["{secret}"]}}"#)),
        with_first_member(OVERRIDE, &format!(r#""api_key" = "{secret}""#)),
        with_first_member(OVERRIDE, &format!("'password': '{secret}'")),
        with_first_member(OVERRIDE, &url).replace('\n', ""),
        format!("AZURE_API_KEY={secret}\n"),
    ]
}

/// Makes up to three random edits, anywhere but in `secret` and the key before it.
fn randomly_edited(text: &str, secret: &str, rng: &mut fastrand::Rng) -> String {
    /// This many bytes before the secret are enough to cover its key.
    const KEY_BYTES: usize = 16;
    const DELETED_BYTES: [usize; 3] = [0, 1, 20];
    const TYPED: [&str; 12] = ["", "x", "\"", "'", ",", ":", "{", "}", "]", "\n", "é", "\0"];

    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let spared = match text.find(secret) {
            Some(offset) => offset.saturating_sub(KEY_BYTES)..offset + secret.len(),
            None => 0..0,
        };
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.choice(DELETED_BYTES).unwrap());
        if end < spared.start || start > spared.end {
            text.replace_range(start..end, rng.choice(TYPED).unwrap());
        }
    }
    text
}

/// `OVERRIDE` with an API key in its settings, and this revision in its entry.
fn settings_with(api_key: &str, revision: &str) -> String {
    OVERRIDE
        .replace("\"api_version\"", &format!("\"api_key\": \"{api_key}\", \"api_version\""))
        .replace("laptop-luna-1", revision)
}

fn without_entry(catalog: &str, index: usize) -> String {
    Document::new(catalog).splice_to_remove(index).unwrap().applied_to(catalog)
}

#[test]
fn no_credential_is_stored_and_the_saved_text_comes_back_whole() {
    const SECRETS: [&str; 3] = [API_KEY, "hunter2-Zq9", "9xKq2LmZ7pRt4VbN8cWd3YhF6sJg1AeU5oPi"];

    for seed in crate::property_test_seeds(400) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let secret = rng.choice(SECRETS).unwrap();
        let file = rng.choice(files_holding(secret)).unwrap();
        let edited = randomly_edited(&file, secret, &mut rng);
        let saved = rng.choice([&file, TEAM]).unwrap();

        let draft = draft_of(saved, &edited);
        let whole_draft = format!("{draft:?}");
        assert!(!whole_draft.contains(secret), "seed {seed}: {whole_draft}");
        assert!(!whole_draft.contains(DOT), "seed {seed}: {whole_draft}");

        let restored = restore(draft, Some(saved));
        assert_eq!(restored.versions.saved, saved, "seed {seed}");
        if restored.lost_values == 0 {
            assert_eq!(restored.versions.edited, edited, "seed {seed}");
        }
    }
}

#[test]
fn edits_to_an_ordinary_catalog_are_kept_byte_for_byte() {
    for seed in crate::property_test_seeds(150) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let files = [TEAM.replace("team-batch-1", COMMIT), TEAM.replace('\n', "\r\n"), bare_override()];
        let saved = rng.choice(files).unwrap();
        let edited = randomly_edited(&saved, COMMIT, &mut rng);

        let restored = restore(draft_of(&saved, &edited), None);
        assert_eq!(restored.versions, DraftTexts { opened: saved.clone(), saved, edited }, "seed {seed}");
        assert_eq!(restored.lost_values, 0, "seed {seed}");
    }
}

#[test]
fn an_edit_among_settings_comes_back_with_the_key_that_the_file_has_now() {
    let draft = draft_of(&settings_with(API_KEY, "r1"), &settings_with(API_KEY, COMMIT));
    for key_on_disk in [API_KEY, "rotated"] {
        let on_disk = settings_with(key_on_disk, "r1");
        let RestoredTexts { versions, lost_values, .. } = restore(draft.clone(), Some(&on_disk));
        assert_eq!(versions.saved, on_disk);
        assert_eq!(versions.edited, settings_with(key_on_disk, COMMIT));
        assert_eq!(lost_values, 0);
    }
}

#[test]
fn a_key_that_was_typed_after_the_last_save_gives_way_to_the_saved_one() {
    let saved = settings_with(API_KEY, "r1");
    let draft = draft_of(&saved, &settings_with("newly typed", "r2"));

    let restored = restore(draft, Some(&saved));
    assert_eq!(restored.versions.edited, settings_with(API_KEY, "r2"));
    assert_eq!(restored.lost_values, 1);
}

#[test]
fn a_key_used_as_a_name_comes_back_after_an_entry_is_removed_on_disk() {
    let saved = TEAM.replace("\"team-batch\"", &format!("\"{API_KEY}\""));
    let edited = saved.replace("team-batch-1", "r2");
    let draft = draft_of(&saved, &edited);
    assert!(!format!("{draft:?}").contains("FAKE"));

    let on_disk = without_entry(&saved, 0);
    assert_eq!(restore(draft, Some(&on_disk)).versions.edited, edited);
}

#[test]
fn an_entry_only_draft_goes_back_into_its_settings_without_its_dots() {
    let file = OVERRIDE.replace("laptop-luna-1", COMMIT);
    let saved = bare_override().replace("laptop-luna-1", &DOT.to_string().repeat(COMMIT.len()));
    let edited = saved.replace("laptop-luna", "renamed");
    let draft = StoredTexts { opened: None, saved: saved.into(), edited: edited.into(), is_entry_only: true };

    let with_file = restore(draft.clone(), Some(&file));
    assert!(with_file.belongs_to_file);
    assert_eq!(with_file.versions.saved, file);
    assert_eq!(with_file.versions.edited, file.replace("laptop-luna", "renamed"));

    let without_file = restore(draft, None);
    assert!(!without_file.belongs_to_file);
    assert_eq!(without_file.lost_values, 1);
    assert!(!without_file.versions.edited.contains(DOT));
}

#[test]
fn an_edit_stays_with_its_model_when_the_file_has_lost_another_withheld_name() {
    let other_key = API_KEY.replace("FAKE", "ALSO");
    let saved = TEAM
        .replace("\"team-luna-east\"", &format!("\"{other_key}\""))
        .replace("\"team-batch\"", &format!("\"{API_KEY}\""));
    let edited = saved.replace("team-batch-1", "r2");
    let draft = draft_of(&saved, &edited);

    for lost_name in [other_key.as_str(), API_KEY] {
        let on_disk = saved.replace(lost_name, "renamed");
        let restored = restore(draft.clone(), Some(&on_disk));
        assert_eq!(restored.versions.edited, edited.replace(lost_name, ""));
        assert_eq!(restored.lost_values, 1);
    }
}

#[test]
fn a_numbered_note_is_filled_only_while_its_position_holds() {
    let file = include_str!("../../../../tests/compat/dc86485/team.json");
    let draft_file = include_str!("../../../../tests/compat/dc86485/draft.json");
    let draft_json: serde_json::Value = serde_json::from_str(draft_file).unwrap();
    let text_under = |key: &str| Arc::new(draft_json[key].as_str().unwrap().to_owned());
    let draft =
        StoredTexts { saved: text_under("saved"), edited: text_under("edited"), ..StoredTexts::default() };

    assert_eq!(restore(draft.clone(), Some(file)).versions.saved, file);

    // The second entry is the one whose name the note stands for.
    let restored = restore(draft, Some(&without_entry(file, 1)));
    assert_eq!(restored.lost_values, 1);
    assert_eq!(restored.versions.saved.matches("team-east").count(), 1);
}

#[test]
fn a_credential_that_starts_with_the_delimiter_is_withheld_too() {
    let edited = with_first_member(OVERRIDE, "\"api_key\": \"\0hunter2-hunter2\"");
    let draft = draft_of(OVERRIDE, &edited);
    assert!(!draft.edited.contains("hunter2"), "{:?}", draft.edited);
}
