//! Reads the error messages of failed tasks from Eigent's journal, its SQLite database of tasks. The journal
//! calls a task a *run*. Each attempt at a task has an *environment*, the settings that name its model.
//!
//! A task whose first message Eigent rejects is recorded as a failure only by newer builds of Eigent.

use std::path::Path;

use rusqlite::{Connection, Row};

use super::columns::{json_column, text_column, time_column};
use super::database;
use super::environment::Environment;
use super::error::JournalError;
use crate::upstream::eigent::resume::FailedTask;

/// Only this many of the newest failures are read.
const MAX_FAILURES: usize = 1000;

/// Selects the failures, newest first.
const FAILURE_EVENTS: &str = "SELECT * FROM run_events WHERE event_type = 'run.failed' ORDER BY rowid DESC";

/// Selects the environments of one task's attempts, newest first.
const ENVIRONMENTS_OF_TASK: &str = "
    SELECT spec_json FROM run_attempts JOIN effective_environment_specs USING (environment_spec_id)
    WHERE run_id = ?1 ORDER BY attempt_number DESC";

/// Returns the latest failures, oldest first. There are none if the journal doesn't record events.
pub fn read_failures(path: &Path) -> Result<Vec<FailedTask>, JournalError> {
    let database = database::open(path)?;
    if !database::has_table(&database, "run_events")? {
        return Ok(Vec::new());
    }
    let mut query = database.prepare(FAILURE_EVENTS)?;

    let mut failed_tasks = Vec::new();
    let mut rows = query.query([])?;
    while failed_tasks.len() < MAX_FAILURES
        && let Some(row) = rows.next()?
    {
        if let Some(failed_task) = failure_from_row(row, &database) {
            failed_tasks.push(failed_task);
        }
    }
    failed_tasks.reverse();
    Ok(failed_tasks)
}

/// Returns `None` if the event has no message.
fn failure_from_row(row: &Row, database: &Connection) -> Option<FailedTask> {
    let id = text_column(row, "run_id").unwrap_or_default();
    let payload = json_column(row, "payload_json");
    let message = payload["message"].as_str()?.to_owned();

    // A task that Eigent rejects before it starts has no attempt, and so no model.
    let environment = database
        .query_row(ENVIRONMENTS_OF_TASK, [&id], |newest| Ok(Environment::from_row(newest)))
        .unwrap_or_default();
    let names = environment.model_names();

    Some(FailedTask {
        id,
        failed_at: time_column(row, "created_at"),
        message,
        platform: names.as_ref().map(|names| names.platform.to_owned()),
        model: names.as_ref().map(|names| names.model.to_owned()),
    })
}
