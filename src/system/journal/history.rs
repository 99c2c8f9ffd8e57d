//! Reads from Eigent's journal, its SQLite database of tasks, which model and effort each task really used,
//! and how its calls to the model ended. A task's messages and the model's answers are never selected.

use std::path::Path;

use rusqlite::{Connection, Row};
use serde_json::Value;

use super::columns::{json_column, text_column, time_column};
use super::database;
use super::environment::Environment;
use super::error::JournalError;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{CapabilitySource, Effort, Mapping, Scope};

/// Selects the newest tasks, whatever became of them. The journal calls a task a run, and each start or
/// Resume an attempt. `spec_json` is the [`Environment`] of the first attempt that has one, which names the
/// model and its efforts.
const TASKS: &str = "
    SELECT run.*, attempt.thinking_effort_requested, spec.spec_json
    FROM runs AS run
    JOIN run_attempts AS attempt ON attempt.run_id = run.run_id AND attempt.attempt_number = (
        SELECT min(attempt_number) FROM run_attempts
        WHERE run_id = run.run_id AND environment_spec_id IS NOT NULL)
    JOIN effective_environment_specs AS spec USING (environment_spec_id)
    ORDER BY run.rowid DESC LIMIT 1000";

/// Selects the newest calls. SQLite itself cuts the configuration out of the request, and removes the prompt
/// and the tools from it, so that those never reach Modelcap.
const CALLS: &str = "
    SELECT started_at, provider, model, thinking_effort, status, error_message,
           CASE WHEN json_valid(request_json) AND json_type(request_json, '$.model_config_dict') = 'object'
                THEN json_remove(json_extract(request_json, '$.model_config_dict'),
                                 '$.tools', '$.instructions')
           END AS config
    FROM model_invocations ORDER BY started_at DESC LIMIT 1000";

/// The keys under which a request's configuration has the effort.
const EFFORT_KEYS: [&str; 2] = ["reasoning", "reasoning_effort"];

/// What a journal says about past tasks. Both lists have the newest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PastTasks {
    pub tasks: Vec<TaskRecord>,
    /// Only newer builds of Eigent record calls, and not always.
    pub calls: Vec<ModelCall>,
}

/// A task as it was when Eigent first let it start.
#[derive(Clone, Debug, PartialEq)]
pub struct TaskRecord {
    pub id: String,
    /// When the task was created, in Unix seconds. Unlike the time of its last change, a rejected Resume
    /// doesn't move this.
    pub started_at: Option<f64>,
    /// The task's platform and model.
    pub scope: Scope,
    /// Where Eigent found the model's efforts, such as in the catalog or an override.
    pub source: Option<CapabilitySource>,
    /// The effort that the task asked for.
    pub requested_effort: Option<Effort>,
    /// The efforts that the model's entry allowed, in the entry's order.
    pub efforts: Vec<Effort>,
    /// What the provider was to receive for each effort.
    pub mapping: Mapping,
}

/// One request that Eigent made to a model.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelCall {
    /// When the call started, in Unix seconds.
    pub started_at: Option<f64>,
    /// The platform and the model that were called.
    pub scope: Scope,
    /// The effort that Eigent handed to its client library, which may still have dropped it.
    pub effort: Option<String>,
    /// The JSON from the Model Parameters box in Eigent's settings, with whatever Eigent added to it apart
    /// from the effort.
    pub parameters: Option<Config>,
    pub outcome: ModelCallOutcome,
}

/// How a call to a model ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ModelCallOutcome {
    Completed,
    /// It holds the error message.
    Failed(String),
    Unknown,
}

/// Reads the newest tasks and calls of the journal at `path`.
pub fn read_history(path: &Path) -> Result<PastTasks, JournalError> {
    let database = database::open(path)?;
    let mut past = PastTasks::default();

    // An older journal lacks one of these tables, or both.
    if database::has_table(&database, "effective_environment_specs")? {
        past.tasks = read_rows(&database, TASKS, task_from_row)?;
    }
    if database::has_table(&database, "model_invocations")? {
        past.calls = read_rows(&database, CALLS, call_from_row)?;
    }

    let start_time = |task: &TaskRecord| task.started_at.unwrap_or_default();
    past.tasks.sort_by(|left, right| start_time(right).total_cmp(&start_time(left)));
    Ok(past)
}

/// Runs a query, and converts its rows. A row for which `convert` gives `None` is skipped.
fn read_rows<T>(
    database: &Connection,
    sql: &str,
    convert: fn(&Row) -> Option<T>,
) -> rusqlite::Result<Vec<T>> {
    let mut query = database.prepare(sql)?;
    let mut rows = query.query([])?;
    let mut items = Vec::new();
    while let Some(row) = rows.next()? {
        if let Some(item) = convert(row) {
            items.push(item);
        }
    }
    Ok(items)
}

/// Returns `None` if the row has no id or names no model.
fn task_from_row(row: &Row) -> Option<TaskRecord> {
    let environment = Environment::from_row(row);
    let requested_text = text_column(row, "thinking_effort_requested");
    Some(TaskRecord {
        id: text_column(row, "run_id")?,
        started_at: time_column(row, "created_at"),
        scope: environment.scope()?,
        source: environment.source(),
        requested_effort: requested_text.as_deref().and_then(Effort::parse_lenient),
        efforts: environment.supported_efforts(),
        mapping: environment.mapping(),
    })
}

/// Returns `None` if the row names no platform or no model.
fn call_from_row(row: &Row) -> Option<ModelCall> {
    let platform = text_column(row, "provider")?;
    let model = text_column(row, "model")?;
    Some(ModelCall {
        started_at: time_column(row, "started_at"),
        scope: Scope::new(&platform, &model),
        effort: text_column(row, "thinking_effort"),
        parameters: parameters_from_row(row),
        outcome: outcome_from_row(row),
    })
}

fn parameters_from_row(row: &Row) -> Option<Config> {
    let Value::Object(mut config) = json_column(row, "config") else { return None };
    config.retain(|key, _| !EFFORT_KEYS.contains(&key.as_str()));
    Some(config)
}

fn outcome_from_row(row: &Row) -> ModelCallOutcome {
    if text_column(row, "status").as_deref() == Some("completed") {
        return ModelCallOutcome::Completed;
    }
    match text_column(row, "error_message") {
        Some(message) => ModelCallOutcome::Failed(message),
        None => ModelCallOutcome::Unknown,
    }
}
