use super::*;
use crate::base::redact::source::DOT;
use crate::catalog::document::Document;
use crate::catalog::document::tests::{OVERRIDE, TEAM};

const KEY: &str = "sk-proj-FAKE0000000000000000000000000000000000";
const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

fn bare() -> String {
    let document = Document::new(OVERRIDE);
    document.entry_text(&document.slots()[0]).0
}

fn stored(saved: &str, edited: &str) -> Stored {
    let [saved, edited] = &[saved, edited].map(|text| Arc::new(text.to_owned()));
    store(Versions { opened: saved, saved, edited })
}

/// Files of every shape, each with `secret` in it.
fn holding(secret: &str) -> Vec<String> {
    let first = |text: &str, member: &str| text.replacen('{', &format!("{{\n{member},"), 1);
    vec![
        format!(r#"{{"provider_name": "azure", "api_key": "{secret}"}}"#),
        format!(
            r#"{{"models": ["a"], "extra_params": {{"odd_name": "{secret}", "model_capability": {}}}}}"#,
            bare()
        ),
        TEAM.replace("\"team-astra-west\"", &format!("\"Bearer {secret}\"")),
        first(&bare(), &format!(r#""api_key": "{secret}""#)),
        first(TEAM, &format!(r#""headers": {{"X-Team": ["{secret}"]}}"#)),
        first(OVERRIDE, &format!(r#""api_key" = "{secret}""#)),
        first(OVERRIDE, &format!("'password': '{secret}'")),
        first(OVERRIDE, &format!(r#""url": "https://ann:{secret}@host/v1""#)).replace('\n', ""),
        format!("AZURE_API_KEY={secret}\n"),
    ]
}

/// A few keystrokes or a paste, anywhere but in the secret and its key.
fn typed_into(text: &str, secret: &str, rng: &mut fastrand::Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let spared = text.find(secret).map_or(0..0, |at| at.saturating_sub(16)..at + secret.len());
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.choice([0, 1, 20]).unwrap());
        if end < spared.start || start > spared.end {
            text.replace_range(
                start..end,
                rng.choice(["", "x", "\"", "'", ",", ":", "{", "}", "]", "\n", "é", "\0"])
                    .unwrap(),
            );
        }
    }
    text
}

#[test]
fn no_credential_is_stored_and_the_saved_text_comes_back_whole() {
    for seed in crate::cases(400) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let secret = rng
            .choice([KEY, "hunter2-Zq9", "9xKq2LmZ7pRt4VbN8cWd3YhF6sJg1AeU5oPi"])
            .unwrap();
        let file = rng.choice(holding(secret)).unwrap();
        let edited = typed_into(&file, secret, &mut rng);
        let saved = rng.choice([&file, TEAM]).unwrap();
        let draft = stored(saved, &edited);
        let all = format!("{draft:?}");
        assert!(!all.contains(secret) && !all.contains(DOT), "seed {seed}: {all}");
        let restored = restore(draft, Some(saved));
        assert_eq!(restored.versions.saved, saved, "seed {seed}");
        assert!(restored.lost_values > 0 || restored.versions.edited == edited, "seed {seed}");
    }
}

#[test]
fn edits_to_an_ordinary_catalog_are_kept_byte_for_byte() {
    for seed in crate::cases(150) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let saved = rng
            .choice([TEAM.replace("team-batch-1", COMMIT), TEAM.replace('\n', "\r\n"), bare()])
            .unwrap();
        let edited = typed_into(&saved, COMMIT, &mut rng);
        let versions = Versions { opened: saved.clone(), saved, edited };
        let restored = restore(stored(&versions.saved, &versions.edited), None);
        assert_eq!((restored.versions, restored.lost_values), (versions, 0), "seed {seed}");
    }
}

#[test]
fn an_edit_among_settings_comes_back_with_the_key_that_the_file_has_now() {
    let with = |key: &str, revision: &str| {
        OVERRIDE
            .replace("\"api_version\"", &format!("\"api_key\": \"{key}\", \"api_version\""))
            .replace("laptop-luna-1", revision)
    };
    let draft = stored(&with(KEY, "r1"), &with(KEY, COMMIT));
    for key in [KEY, "rotated"] {
        let Restored { versions, lost_values, .. } = restore(draft.clone(), Some(&with(key, "r1")));
        assert_eq!((versions.saved, versions.edited, lost_values), (with(key, "r1"), with(key, COMMIT), 0));
    }
    let retyped = restore(stored(&with(KEY, "r1"), &with("newly typed", "r2")), Some(&with(KEY, "r1")));
    assert_eq!((retyped.versions.edited, retyped.lost_values), (with(KEY, "r2"), 1));
}

#[test]
fn a_key_used_as_a_name_comes_back_after_an_entry_is_removed_on_disk() {
    let saved = TEAM.replace("\"team-batch\"", &format!("\"{KEY}\""));
    let draft = stored(&saved, &saved.replace("team-batch-1", "r2"));
    assert!(!format!("{draft:?}").contains("FAKE"));
    let on_disk = Document::new(&saved).remove(0).unwrap().applied_to(&saved);
    assert_eq!(restore(draft, Some(&on_disk)).versions.edited, saved.replace("team-batch-1", "r2"));
}

#[test]
fn an_entry_only_draft_goes_back_into_its_settings_without_its_dots() {
    let file = OVERRIDE.replace("laptop-luna-1", COMMIT);
    let saved = bare().replace("laptop-luna-1", &DOT.to_string().repeat(40));
    let edited = saved.replace("laptop-luna", "renamed");
    let draft = Stored { opened: None, saved: saved.into(), edited: edited.into(), is_entry_only: true };
    let restored = restore(draft.clone(), Some(&file));
    assert_eq!((restored.versions.saved, restored.belongs_to_file), (file.clone(), true));
    assert_eq!(restored.versions.edited, file.replace("laptop-luna", "renamed"));
    let alone = restore(draft, None);
    assert!(!alone.belongs_to_file && alone.lost_values == 1 && !alone.versions.edited.contains(DOT));
}

#[test]
fn an_edit_stays_with_its_model_when_the_file_has_lost_another_withheld_name() {
    let other = KEY.replace("FAKE", "ALSO");
    let saved = TEAM
        .replace("\"team-luna-east\"", &format!("\"{other}\""))
        .replace("\"team-batch\"", &format!("\"{KEY}\""));
    let draft = stored(&saved, &saved.replace("team-batch-1", "r2"));
    for (on_disk, back) in [
        (saved.replace(&other, "renamed"), saved.replace(&other, "")),
        (saved.replace(KEY, "renamed"), saved.replace(KEY, "")),
    ] {
        let restored = restore(draft.clone(), Some(&on_disk));
        assert_eq!((restored.versions.edited, restored.lost_values), (back.replace("team-batch-1", "r2"), 1));
    }
}

#[test]
fn a_numbered_note_is_filled_only_while_its_position_holds() {
    let draft: serde_json::Value =
        serde_json::from_str(include_str!("../../../../tests/compat/dc86485/draft.json")).unwrap();
    let file = include_str!("../../../../tests/compat/dc86485/team.json");
    let [saved, edited] = ["saved", "edited"].map(|key| Arc::new(draft[key].as_str().unwrap().to_owned()));
    let draft = Stored { saved, edited, ..Stored::default() };
    assert_eq!(restore(draft.clone(), Some(file)).versions.saved, file);
    let without_it = Document::new(file).remove(1).unwrap().applied_to(file);
    let restored = restore(draft, Some(&without_it));
    assert_eq!((restored.lost_values, restored.versions.saved.matches("team-east").count()), (1, 1));
}
