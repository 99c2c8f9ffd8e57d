//! What Eigent's run journal says: the Runs that may resume, and the first messages that were refused.

mod database;
mod folder;
mod history;
mod reports;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use database::{JournalError, is_database};
pub use folder::{NamedJournals, read_all};
pub use history::{CallEnd, History, ModelCall, TaskRecord, history};
use rusqlite::{Connection, Row};
use serde::Deserialize;
use serde_json::Value;

use super::paths;
use crate::upstream::eigent::resume::{Attempt, FailedTask, Pinned, Task};
use crate::upstream::eigent::{Scope, Source, Transport};

const MAX_FAILURES: usize = 1000;

/// Each Run that is interrupted, or will be at Eigent's next start, with its latest pinned environment.
const RESUMABLE: &str = "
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

const UNRESOLVED: &str =
    "SELECT DISTINCT run_id FROM tool_calls WHERE status IN ('dispatched', 'timed_out', 'outcome_unknown')";

const FAILURES: &str = "SELECT * FROM run_events WHERE event_type = 'run.failed' ORDER BY rowid DESC";

const LATEST_SPEC: &str = "
    SELECT spec_json FROM run_attempts JOIN effective_environment_specs USING (environment_spec_id)
    WHERE run_id = ?1 ORDER BY attempt_number DESC";

pub fn read(path: &Path) -> Result<Vec<Arc<Task>>, JournalError> {
    let database = database::open(path)?;
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let mut query = database.prepare(RESUMABLE).map_err(|_| JournalError::Schema(version))?;
    let (journal, unresolved) = (Arc::<Path>::from(path), with_unresolved_tool_calls(&database)?);
    let runs = query.query_map([], |row| {
        let id = text(row, "run_id").unwrap_or_default();
        Ok(Arc::new(Task {
            project: text(row, "project_id").unwrap_or_default(),
            effort: text(row, "thinking_effort_requested"),
            updated_at: row.get("updated_at").ok(),
            journal: journal.clone(),
            unresolved_tool_call: unresolved.contains(&id),
            is_running: text(row, "status").is_some_and(|status| status != "interrupted"),
            pinned: pinned(&json(row, "spec_json"), text(row, "provider_capability_revision")),
            release: None,
            reported: None,
            id,
        }))
    })?;
    Ok(runs.collect::<Result<_, _>>()?)
}

/// A running Eigent writes to the log beside the database.
pub fn files_of(path: &Path) -> [PathBuf; 2] {
    let mut log = paths::real(path).into_os_string();
    log.push("-wal");
    [path.to_owned(), log.into()]
}

fn with_unresolved_tool_calls(database: &Connection) -> rusqlite::Result<HashSet<String>> {
    let Ok(mut query) = database.prepare(UNRESOLVED) else { return Ok(HashSet::new()) };
    query
        .query_map([], |row| Ok(text(row, "run_id").unwrap_or_default()))?
        .collect()
}

/// The latest `run.failed` events, oldest first. Only newer builds store a refused first message there.
pub fn failures(path: &Path) -> Result<Vec<FailedTask>, JournalError> {
    let database = database::open(path)?;
    let Ok(mut query) = database.prepare(FAILURES) else { return Ok(Vec::new()) };
    let failure = |row: &Row| {
        let (id, payload) = (text(row, "run_id").unwrap_or_default(), json(row, "payload_json"));
        let message = string(&payload["message"])?;
        // A message that is refused at admission has no attempt, and so no model.
        let spec = database
            .query_row(LATEST_SPEC, [&id], |row| Ok(json(row, "spec_json")))
            .unwrap_or_default();
        let (platform, model) = names(&spec).unzip();
        Some(FailedTask { id, at: row.get("created_at").ok(), message, platform, model })
    };
    let rows = query.query_map([], |row| Ok(failure(row)))?.filter_map(Result::transpose);
    let mut failures = rows.take(MAX_FAILURES).collect::<Result<Vec<_>, _>>()?;
    failures.reverse();
    Ok(failures)
}

fn text(row: &Row, column: &str) -> Option<String> {
    row.get(column).ok()
}

fn json(row: &Row, column: &str) -> Value {
    text(row, column)
        .and_then(|json| serde_json::from_str(&json).ok())
        .unwrap_or_default()
}

fn string(value: &Value) -> Option<String> {
    value.as_str().map(str::to_owned)
}

fn manifest(spec: &Value) -> &Value {
    &spec["semantic_spec"]["runtime_capability_manifest"]
}

/// The platform and the model.
fn names(spec: &Value) -> Option<(String, String)> {
    let (model, managed) = (&manifest(spec)["model"], &manifest(spec)["managed_agent"]);
    let of_managed = || string(&managed["model_platform"]).zip(string(&managed["model_type"]));
    string(&model["platform"]).zip(string(&model["type"])).or_else(of_managed)
}

fn pinned(spec: &Value, digest: Option<String>) -> Pinned {
    let (manifest, capability) = (manifest(spec), &manifest(spec)["model_capability"]);
    let scope = || names(spec).map(|(platform, model)| Scope::new(&platform, &model));
    if manifest["model"].is_null() && !manifest["managed_agent"].is_null() {
        return Pinned::Managed { scope: scope() };
    }
    if manifest["model"].is_object() && capability.is_null() {
        return Pinned::OlderDigest { scope: scope() };
    }
    let attempt = || {
        let (platform, model) = names(spec)?;
        Some(Attempt {
            platform,
            model,
            source: Source::deserialize(&capability["source"]).ok()?,
            transport: Transport::parse(capability["api_mode"].as_str()?)?,
            provider_value: string(&spec["provider_value"])?,
            digest: digest.or_else(|| string(&capability["revision"]))?,
        })
    };
    attempt().map_or(Pinned::Unreadable, Pinned::Attempt)
}

#[cfg(test)]
mod tests;
