//! Reads the tasks that a user may still resume from Eigent's journal, which is an SQLite database.
//!
//! The journal calls a task a *run*. A task has one *attempt* for each time that it was started, and an
//! attempt's [`Environment`] says which model it started with.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use rusqlite::{Connection, Row};

use super::columns::{text_column, time_column};
use super::database;
use super::environment::Environment;
use super::error::JournalError;
use crate::upstream::eigent::resume::Task;

/// Selects each task that is interrupted, or will be at Eigent's next start, with its latest environment.
const RESUMABLE_TASKS: &str = "
    SELECT run.run_id, run.project_id, run.status, run.updated_at, attempt.thinking_effort_requested,
           attempt.provider_capability_revision, spec.spec_json
    FROM runs AS run
    JOIN run_attempts AS attempt ON attempt.run_id = run.run_id AND attempt.attempt_number = (
        SELECT max(attempt_number) FROM run_attempts
        WHERE run_id = run.run_id AND environment_spec_id IS NOT NULL)
    LEFT JOIN effective_environment_specs AS spec USING (environment_spec_id)
    WHERE run.origin = 'local' AND run.cancel_request_id IS NULL
      AND run.status IN ('interrupted', 'pending', 'running', 'waiting_for_user')
    ORDER BY run.updated_at DESC";

/// Selects the tasks that have a tool call whose outcome isn't known.
const TASKS_WITH_UNRESOLVED_CALLS: &str =
    "SELECT DISTINCT run_id FROM tool_calls WHERE status IN ('dispatched', 'timed_out', 'outcome_unknown')";

/// Returns the tasks that may be resumed, the most recently changed first.
pub fn read_tasks(path: &Path) -> Result<Vec<Arc<Task>>, JournalError> {
    let database = database::open(path)?;
    let schema_version = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    // A query that can't be prepared is taken to mean that the journal has other tables or columns.
    let Ok(mut query) = database.prepare(RESUMABLE_TASKS) else {
        return Err(JournalError::Schema(schema_version));
    };
    let journal_path = Arc::from(path);
    let unresolved_ids = ids_with_unresolved_tool_calls(&database)?;

    let mut tasks = Vec::new();
    let mut rows = query.query([])?;
    while let Some(row) = rows.next()? {
        tasks.push(Arc::new(task_from_row(row, &journal_path, &unresolved_ids)));
    }
    Ok(tasks)
}

fn task_from_row(row: &Row, journal_path: &Arc<Path>, unresolved_ids: &HashSet<String>) -> Task {
    let id = text_column(row, "run_id").unwrap_or_default();
    // The digest is a fingerprint of the model's entry and the catalog's revision.
    let digest = text_column(row, "provider_capability_revision");
    Task {
        project: text_column(row, "project_id").unwrap_or_default(),
        effort: text_column(row, "thinking_effort_requested"),
        updated_at: time_column(row, "updated_at"),
        journal: journal_path.clone(),
        unresolved_tool_call: unresolved_ids.contains(&id),
        is_running: text_column(row, "status").is_some_and(|status| status != "interrupted"),
        // This is what Eigent compares with the catalog when the task is resumed.
        stored_model: Environment::from_row(row).stored_model(digest),
        // The journal says neither which release the machine has, nor what a report says of the task.
        release: None,
        reported: None,
        id,
    }
}

/// The set is empty if the journal doesn't record tool calls.
fn ids_with_unresolved_tool_calls(database: &Connection) -> rusqlite::Result<HashSet<String>> {
    let Ok(mut query) = database.prepare(TASKS_WITH_UNRESOLVED_CALLS) else { return Ok(HashSet::new()) };
    let ids = query.query_map([], |row| Ok(text_column(row, "run_id").unwrap_or_default()))?;
    ids.collect()
}
