//! Which model and effort each task really used. A task's messages and the model's answers are never selected.

use std::path::Path;

use rusqlite::{Connection, Row};
use serde::Deserialize;
use serde_json::Value;

use super::{JournalError, database, json, manifest, names, text};
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Effort, Mapping, Scope, Source};

/// Every task with its first pinned environment, whatever became of it.
const TASKS: &str = "
    SELECT run.*, attempt.thinking_effort_requested, spec.spec_json
    FROM runs AS run
    JOIN run_attempts AS attempt ON attempt.run_id = run.run_id AND attempt.attempt_number = (
        SELECT min(attempt_number) FROM run_attempts
        WHERE run_id = run.run_id AND environment_spec_id IS NOT NULL)
    JOIN effective_environment_specs AS spec USING (environment_spec_id)
    ORDER BY run.rowid DESC LIMIT 1000";

/// SQLite cuts the configuration out of the request, and the prompt and the tools out of that.
const CALLS: &str = "
    SELECT started_at, provider, model, thinking_effort, status, error_message,
           CASE WHEN json_valid(request_json) AND json_type(request_json, '$.model_config_dict') = 'object'
                THEN json_remove(json_extract(request_json, '$.model_config_dict'), '$.tools', '$.instructions')
           END AS config
    FROM model_invocations ORDER BY started_at DESC LIMIT 1000";

/// Both lists have the newest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub tasks: Vec<TaskRecord>,
    /// Only newer builds record these, and not always.
    pub calls: Vec<ModelCall>,
}

/// A task as Eigent admitted it.
#[derive(Clone, Debug, PartialEq)]
pub struct TaskRecord {
    pub id: String,
    /// Unix seconds. Unlike the time of its last change, a rejected Resume doesn't move it.
    pub started_at: Option<f64>,
    pub scope: Scope,
    pub source: Option<Source>,
    pub asked: Option<Effort>,
    /// What its entry allowed, in the entry's order.
    pub efforts: Vec<Effort>,
    pub mapping: Mapping,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModelCall {
    /// Unix seconds.
    pub started_at: Option<f64>,
    pub scope: Scope,
    /// What Eigent handed to the client, which may still drop it.
    pub effort: Option<String>,
    /// Model Parameters, with whatever Eigent added besides the effort.
    pub parameters: Option<Config>,
    pub end: CallEnd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CallEnd {
    Completed,
    Failed(String),
    Unknown,
}

pub fn history(path: &Path) -> Result<History, JournalError> {
    let database = database::open(path)?;
    let mut tasks = rows(&database, "effective_environment_specs", TASKS, task)?;
    tasks.sort_by(|a, b| b.started_at.unwrap_or_default().total_cmp(&a.started_at.unwrap_or_default()));
    Ok(History { tasks, calls: rows(&database, "model_invocations", CALLS, call)? })
}

/// None if the journal is too old to have `table`.
fn rows<T>(
    database: &Connection,
    table: &str,
    query: &str,
    read: fn(&Row) -> Option<T>,
) -> Result<Vec<T>, JournalError> {
    if !database.table_exists(None::<&str>, table)? {
        return Ok(Vec::new());
    }
    let mut query = database.prepare(query)?;
    let rows = query.query_map([], |row| Ok(read(row)))?;
    Ok(rows.filter_map(Result::transpose).collect::<Result<_, _>>()?)
}

fn task(row: &Row) -> Option<TaskRecord> {
    let spec = json(row, "spec_json");
    let (platform, model) = names(&spec)?;
    let capability = &manifest(&spec)["model_capability"];
    let effort = |value: &Value| Effort::parse(value.as_str()?);
    let mapped = |asked: Effort| Some((asked, effort(&capability["provider_mapping"][asked.as_str()])?));
    Some(TaskRecord {
        id: text(row, "run_id")?,
        started_at: row.get("created_at").ok(),
        scope: Scope::new(&platform, &model),
        source: Source::deserialize(&capability["source"]).ok(),
        asked: text(row, "thinking_effort_requested").as_deref().and_then(Effort::requested),
        efforts: capability["supported_efforts"]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(effort)
            .collect(),
        mapping: Effort::ALL.into_iter().filter_map(mapped).collect(),
    })
}

fn call(row: &Row) -> Option<ModelCall> {
    let end = match (text(row, "status").as_deref(), text(row, "error_message")) {
        (Some("completed"), _) => CallEnd::Completed,
        (_, Some(message)) => CallEnd::Failed(message),
        _ => CallEnd::Unknown,
    };
    Some(ModelCall {
        started_at: row.get("started_at").ok(),
        scope: Scope::new(&text(row, "provider")?, &text(row, "model")?),
        effort: text(row, "thinking_effort"),
        parameters: json(row, "config").as_object().cloned().map(without_effort),
        end,
    })
}

fn without_effort(mut config: Config) -> Config {
    config.retain(|key, _| !matches!(key.as_str(), "reasoning" | "reasoning_effort"));
    config
}
