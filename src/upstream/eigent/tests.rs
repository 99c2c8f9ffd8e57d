//! Tests of reading versions, of each release's row, and of recognising a file's kind.

use super::*;

#[test]
fn a_typed_version_must_exist_or_be_newer_than_all_that_do() {
    let accepted = [
        ("0.0.85", Release::BeforeCatalogs),
        ("1.0.0", Release::BeforeCatalogs),
        ("v1.0.4", Release::BeforeCatalogs),
        (" V1.0.5\n", Release::V1_0_5),
        ("1.0.5-beta.1", Release::V1_0_5),
        ("1.0.6", Release::Newest),
        ("1.0.9", Release::Newest),
        ("2.4.0", Release::Newest),
        ("newest", Release::Newest),
    ];
    for (version, release) in accepted {
        assert_eq!(Release::of_version(version), Ok(release), "{version}");
    }

    for version in ["", "1.0", "0.9.0", "1.0.5.1", "1.0.+5", "banana"] {
        let error = Release::of_version(version).unwrap_err();
        assert!(error.contains(Release::V1_0_5.label), "the error for {version:?} lists the releases");
    }
}

#[test]
fn only_a_version_after_the_newest_known_one_gets_a_caveat() {
    assert!(newer_version_caveat("1.0.8").is_none());
    assert!(newer_version_caveat("1.0.9").is_some());
    assert!(newer_version_caveat("newest").is_none());
}

#[test]
fn each_release_has_its_row_and_a_built_in_catalog_that_eigent_accepts() {
    for release in Release::all() {
        assert_eq!(Release::of_version(release.id), Ok(release));
        assert_eq!(Release::of_version(release.version), Ok(release));
        assert_eq!(Rules::of(release).built_in_text(), release.built_in);

        let recognised = Rules::of_built_in(release.built_in).unwrap();
        if release.reads_catalogs {
            assert_eq!(recognised.release(), release);
        }
    }
}

#[test]
fn a_catalog_is_recognised_through_its_faults() {
    let catalog = Rules::newest().built_in_text();
    let fenced = format!("```json\n{catalog}```");
    let with_foreign_key = catalog.replacen('{', r#"{"message": "Error","#, 1);
    let single_quoted = with_foreign_key.replace('"', "'");
    let empty_and_misspelt = r#"{"revision": "r1", "modles": []}"#;

    assert_eq!(recognised_kind(&fenced), Some(FileKind::Catalog));
    assert_eq!(recognised_kind(&single_quoted), Some(FileKind::Catalog));
    assert_eq!(recognised_kind(empty_and_misspelt), Some(FileKind::Catalog));
}

#[test]
fn an_override_is_recognised_through_its_faults() {
    let entry = Rules::newest().built_in().entries()[0].to_value();
    let after_comment = format!("// ours\n{entry}");
    let wrapped_and_cut_off = format!(r#"{{"extra_params": {{"model_capability": {entry}"#);

    assert_eq!(recognised_kind(&after_comment), Some(FileKind::Override));
    assert_eq!(recognised_kind(&wrapped_and_cut_off), Some(FileKind::WrappedOverride));
}

#[test]
fn a_file_that_only_quotes_or_resembles_a_catalog_is_not_recognised() {
    let catalog = Rules::newest().built_in_text();
    let entry = Rules::newest().built_in().entries()[0].to_value();
    let error_reply = format!(r#"{{"detail": [{{"input": {entry}}}]}}"#);
    let log_line = format!("ERROR {catalog}");
    let other_list_of_models = r#"{"revision": "r1", "models": [{"name": "qwen3:8b"}]}"#;

    assert_eq!(recognised_kind(&error_reply), None);
    assert_eq!(recognised_kind(&log_line), None);
    assert_eq!(recognised_kind(other_list_of_models), None);
}
