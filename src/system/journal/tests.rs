//! Tests the reading of journals, with real SQLite files that are made from the conformance fixture.

use std::fs;
use std::path::Path;

use rusqlite::Connection;

use super::{JournalError, read_failures, read_named, read_tasks};
use crate::upstream::eigent::Scope;
use crate::upstream::eigent::resume::StoredModel;

/// How many tasks of the fixture may be resumed.
const RESUMABLE_TASKS: usize = 10;
const WAL_MODE: &str = "PRAGMA journal_mode = WAL";

/// Creates a journal, running `setup_sql` first. While the connection is open, it stands for a running
/// Eigent.
fn create_journal(path: &Path, setup_sql: &str) -> Connection {
    let database = Connection::open(path).unwrap();
    let fixture = include_str!("../../../tests/conformance/eigent/journal.sql");
    database
        .execute_batch(&format!("PRAGMA synchronous = OFF; {setup_sql}; {fixture}"))
        .unwrap();
    database
}

fn sorted_names_in(folder: &Path) -> Vec<String> {
    let mut names = Vec::new();
    for file in folder.read_dir().unwrap() {
        names.push(file.unwrap().file_name().into_string().unwrap());
    }
    names.sort();
    names
}

#[test]
fn a_locked_journal_that_is_not_in_wal_mode_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j.sqlite3");
    let eigent = create_journal(&path, "");

    eigent
        .execute_batch("PRAGMA cache_size = 0; BEGIN EXCLUSIVE; DELETE FROM run_attempts")
        .unwrap();
    assert!(matches!(read_tasks(&path), Err(JournalError::Locked)));

    eigent.execute_batch("ROLLBACK").unwrap();
    assert_eq!(read_tasks(&path).unwrap().len(), RESUMABLE_TASKS);
}

#[test]
fn a_wal_without_its_index_is_read_and_nothing_is_made_or_changed() {
    let live_folder = tempfile::tempdir().unwrap();
    let copy_folder = tempfile::tempdir().unwrap();
    let _eigent = create_journal(&live_folder.path().join("j"), WAL_MODE);
    let copied_names = ["j", "j-wal"];
    for name in copied_names {
        fs::copy(live_folder.path().join(name), copy_folder.path().join(name)).unwrap();
    }
    let copied_bytes = || copied_names.map(|name| fs::read(copy_folder.path().join(name)).unwrap());
    let bytes_before = copied_bytes();

    assert_eq!(read_tasks(&copy_folder.path().join("j")).unwrap().len(), RESUMABLE_TASKS);
    assert_eq!(sorted_names_in(copy_folder.path()), copied_names);
    assert!(copied_bytes() == bytes_before);
}

#[test]
fn a_folder_without_journals_is_a_fault() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(read_named(&[folder.path().to_owned()]).fatal_errors.len(), 1);
}

#[test]
fn a_folder_means_its_journals_and_hides_no_damaged_one() {
    const NO_DATABASE: &str = "This is long enough to be no database";
    const JOURNALS: [&str; 2] = ["ada/run-journal.sqlite3", "bo"];
    const UNRELATED_FILES: [(&str, &str); 4] = [
        ("notes.txt", NO_DATABASE),
        ("._bo.sqlite3", NO_DATABASE),
        ("models.json", r#"{"models": []}"#),
        ("ada/mcp.json", "{}"),
    ];
    const DAMAGED_FILES: [(&str, &str); 6] = [
        ("cut.sqlite3", NO_DATABASE),
        ("ada/deep.json", r#"{"version": null, "rel"#),
        ("empty.json", ""),
        ("error.json", "modelcap: command not found"),
        ("other.json", r#"{"error": "denied"}"#),
        ("wide.json", "{\0}\0"),
    ];

    let folder = tempfile::tempdir().unwrap();
    let path_of = |name: &str| folder.path().join(name);
    fs::create_dir(path_of("ada")).unwrap();
    let _running_eigents = JOURNALS.map(|name| create_journal(&path_of(name), WAL_MODE));
    let other_database = Connection::open(path_of("other.db")).unwrap();
    other_database.execute_batch("CREATE TABLE other (a)").unwrap();
    drop(other_database);
    for (name, content) in UNRELATED_FILES.into_iter().chain(DAMAGED_FILES) {
        fs::write(path_of(name), content).unwrap();
    }

    let gathered = read_named(&[folder.path().to_owned()]);
    let journal_paths: Vec<_> = gathered.journals.into_iter().map(|journal| journal.path).collect();
    assert_eq!(journal_paths, JOURNALS.map(path_of));
    assert_eq!(gathered.fatal_errors, []);
    assert_eq!(gathered.non_fatal_errors.len(), DAMAGED_FILES.len(), "{:?}", gathered.non_fatal_errors);
    for (name, _) in DAMAGED_FILES {
        let path = path_of(name).display().to_string();
        assert!(gathered.non_fatal_errors.iter().any(|error| error.to_string().contains(&path)), "{name}");
    }
}

#[test]
fn a_task_with_an_unresolved_tool_call_is_marked() {
    const TOOL_CALLS: &str = "
        CREATE TABLE tool_calls (run_id, status);
        INSERT INTO tool_calls VALUES ('run-orchid-01', 'outcome_unknown'), ('run-orchid-02', 'completed')";

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j");
    let eigent = create_journal(&path, "");
    eigent.execute_batch(TOOL_CALLS).unwrap();

    let tasks = read_tasks(&path).unwrap();
    let marked_ids: Vec<_> = tasks
        .iter()
        .filter(|task| task.unresolved_tool_call)
        .map(|task| &task.id)
        .collect();
    assert_eq!(marked_ids, ["run-orchid-01"]);
}

#[test]
fn managed_agents_and_failures_are_read() {
    const MANAGED_AGENT: &str = r#"
        UPDATE effective_environment_specs SET spec_json = '{"semantic_spec": {"runtime_capability_manifest":
            {"managed_agent": {"model_platform": "openai", "model_type": "gpt-5"}}}}'
        WHERE environment_spec_id IN (
            SELECT environment_spec_id FROM run_attempts WHERE run_id = 'run-orchid-02')"#;
    const EVENTS: &str = r#"
        CREATE TABLE run_events (run_id, event_type, payload_json);
        INSERT INTO run_events VALUES
            ('run-orchid-02', 'run.failed', '{"message": "first"}'),
            ('x', 'run.completed', '{"message": "fine"}'),
            ('y', 'run.failed', '{'),
            ('z', 'run.failed', '{"message": "second"}')"#;

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("j");
    let eigent = create_journal(&path, "");
    assert_eq!(read_failures(&path).unwrap(), []);

    eigent.execute_batch(MANAGED_AGENT).unwrap();
    let tasks = read_tasks(&path).unwrap();
    let managed_task = tasks.iter().find(|task| task.id == "run-orchid-02").unwrap();
    assert_eq!(
        managed_task.stored_model,
        StoredModel::Managed { scope: Some(Scope::new("openai", "gpt-5")) }
    );

    eigent.execute_batch(EVENTS).unwrap();
    let failed_tasks = read_failures(&path).unwrap();
    let messages_and_models: Vec<_> = failed_tasks
        .iter()
        .map(|task| (task.message.as_str(), task.model.as_deref()))
        .collect();
    assert_eq!(messages_and_models, [("first", Some("gpt-5")), ("second", None)]);
}
