use std::fs;

use super::*;

fn journal(path: &Path, more: &str) -> Connection {
    let database = Connection::open(path).unwrap();
    let rows = include_str!("../../../tests/conformance/eigent/journal.sql");
    database
        .execute_batch(&format!("PRAGMA synchronous = OFF; {more}; {rows}"))
        .unwrap();
    database
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_locked_journal_that_is_not_in_wal_mode_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j.sqlite3");
    let writer = journal(&path, "");
    writer
        .execute_batch("PRAGMA cache_size = 0; BEGIN EXCLUSIVE; DELETE FROM run_attempts")
        .unwrap();
    assert!(matches!(read(&path), Err(JournalError::Locked)));
    writer.execute_batch("ROLLBACK").unwrap();
    assert_eq!(read(&path).unwrap().len(), 10);
}

#[test]
fn a_wal_without_its_index_is_read_and_nothing_is_made_or_changed() {
    let (live, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let _eigent = journal(&live.path().join("j"), "PRAGMA journal_mode = WAL");
    let names = ["j", "j-wal"];
    for name in names {
        fs::copy(live.path().join(name), copy.path().join(name)).unwrap();
    }
    let bytes = || names.map(|name| fs::read(copy.path().join(name)).unwrap());
    let before = bytes();
    assert_eq!(read(&copy.path().join("j")).unwrap().len(), 10);
    assert_eq!(names_in(copy.path()), names);
    assert!(bytes() == before);
}

#[test]
fn a_folder_means_its_journals_and_hides_no_damaged_one() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let read = || read_all(&[folder.path().to_owned()]);
    assert_eq!(read().faults.len(), 1);
    fs::create_dir(at("ada")).unwrap();
    let _open = ["ada/run-journal.sqlite3", "bo"].map(|name| journal(&at(name), "PRAGMA journal_mode = WAL"));
    Connection::open(at("other.db"))
        .unwrap()
        .execute_batch("CREATE TABLE other (a)")
        .unwrap();
    for name in ["notes.txt", "._bo.sqlite3", "cut.sqlite3"] {
        fs::write(at(name), "This is long enough to be no database").unwrap();
    }
    fs::write(at("models.json"), r#"{"models": []}"#).unwrap();
    fs::write(at("ada/mcp.json"), "{}").unwrap();
    let damaged: [(&str, &[u8]); 5] = [
        ("ada/deep.json", br#"{"version": null, "rel"#),
        ("empty.json", b""),
        ("error.json", b"modelcap: command not found"),
        ("other.json", br#"{"error": "denied"}"#),
        ("wide.json", b"{\0}\0"),
    ];
    damaged.iter().for_each(|(name, bytes)| fs::write(at(name), bytes).unwrap());
    let found = read();
    assert_eq!(
        Vec::from_iter(found.journals.into_iter().map(|it| it.path)),
        ["ada/run-journal.sqlite3", "bo"].map(at)
    );
    assert_eq!((found.faults.len(), found.unreadable.len()), (0, 6), "{:?}", found.unreadable);
    for name in damaged.map(|(name, _)| name).into_iter().chain(["cut.sqlite3"]) {
        assert!(
            found
                .unreadable
                .iter()
                .any(|why| why.to_string().contains(&*at(name).to_string_lossy())),
            "{name}"
        );
    }
}

#[test]
fn unresolved_tool_calls_managed_agents_and_failures_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j");
    let eigent = journal(&path, "");
    assert_eq!(failures(&path).unwrap(), []);
    let more = r#"
        CREATE TABLE tool_calls (run_id, status);
        INSERT INTO tool_calls VALUES ('run-orchid-01', 'outcome_unknown'), ('run-orchid-02', 'completed');
        UPDATE effective_environment_specs SET spec_json = '{"semantic_spec": {"runtime_capability_manifest":
            {"managed_agent": {"model_platform": "openai", "model_type": "gpt-5"}}}}'
        WHERE environment_spec_id IN (SELECT environment_spec_id FROM run_attempts WHERE run_id = 'run-orchid-02');
        CREATE TABLE run_events (run_id, event_type, payload_json);
        INSERT INTO run_events VALUES ('run-orchid-02', 'run.failed', '{"message": "first"}'),
            ('x', 'run.completed', '{"message": "fine"}'), ('y', 'run.failed', '{'),
            ('z', 'run.failed', '{"message": "second"}')"#;
    eigent.execute_batch(more).unwrap();
    let runs = read(&path).unwrap();
    let unresolved: Vec<_> = runs.iter().filter(|run| run.unresolved_tool_call).map(|run| &run.id).collect();
    assert_eq!(unresolved, ["run-orchid-01"]);
    let managed = runs.iter().find(|run| run.id == "run-orchid-02").unwrap();
    assert_eq!(managed.pinned, Pinned::Managed { scope: Some(Scope::new("openai", "gpt-5")) });
    let failures = failures(&path).unwrap();
    let told: Vec<_> = failures
        .iter()
        .map(|failed| (&*failed.message, failed.model.as_deref()))
        .collect();
    assert_eq!(told, [("first", Some("gpt-5")), ("second", None)]);
}
