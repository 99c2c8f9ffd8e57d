use super::*;

#[test]
fn a_typed_version_must_exist_or_be_newer_than_all_that_do() {
    let known =
        ["0.0.85", "1.0.0", "v1.0.4", " V1.0.5\n", "1.0.5-beta.1", "1.0.6", "1.0.9", "2.4.0", "newest"];
    assert_eq!(known.map(|version| Release::of_version(version).unwrap() as u8), [0, 0, 0, 1, 1, 2, 2, 2, 2]);
    for unknown in ["", "1.0", "0.9.0", "1.0.5.1", "1.0.+5", "banana"] {
        assert!(Release::of_version(unknown).unwrap_err().contains("1.0.5"), "{unknown}");
    }
    assert_eq!(
        ["1.0.8", "1.0.9", "newest"].map(|version| newer_version_caveat(version).is_some()),
        [false, true, false]
    );
}

#[test]
fn each_release_has_its_row_and_a_built_in_catalog_that_eigent_accepts() {
    for release in Release::all() {
        let rules = Rules::of(release);
        assert_eq!([release.id, release.version].map(Release::of_version), [Ok(release), Ok(release)]);
        assert_eq!(rules.built_in_text(), release.built_in);
        let installed = Rules::of_built_in(release.built_in).unwrap().release();
        assert!(installed == release || !release.reads_catalogs);
    }
}

#[test]
fn a_catalog_is_recognised_through_its_faults_and_a_dump_is_not() {
    let catalog = Rules::newest().built_in_text();
    let entry = Rules::newest().built_in().entries()[0].to_value();
    for (text, kind) in [
        (format!("```json\n{catalog}```"), Some(FileKind::Catalog)),
        (catalog.replacen('{', "{\"message\": \"Error\",", 1).replace('"', "'"), Some(FileKind::Catalog)),
        (r#"{"revision": "r1", "modles": []}"#.to_owned(), Some(FileKind::Catalog)),
        (format!("// ours\n{entry}"), Some(FileKind::Override)),
        (format!(r#"{{"extra_params": {{"model_capability": {entry}"#), Some(FileKind::Wrapped)),
        (format!(r#"{{"detail": [{{"input": {entry}}}]}}"#), None),
        (format!("ERROR {catalog}"), None),
        (r#"{"revision": "r1", "models": [{"name": "qwen3:8b"}]}"#.to_owned(), None),
    ] {
        assert_eq!(recognised_kind(&text), kind, "{text}");
    }
}
