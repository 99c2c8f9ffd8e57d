//! What Eigent's run journal says: the Runs that may resume, and the first messages that were refused.

mod database;
mod reports;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use database::{JournalError, is_database};
use rusqlite::{Connection, Row};
use serde::Deserialize;
use serde_json::Value;

use super::{git, paths};
use crate::catalog::plan::Journal;
use crate::upstream::eigent::resume::{Attempt, FailedRun, Pinned, Run};
use crate::upstream::eigent::{Scope, Source, Transport};

/// How deep below a folder journals are looked for. They all have one name, so people keep a folder for each.
const MAX_DEPTH: usize = 6;
const ENDINGS: [&str; 3] = ["sqlite3", "sqlite", "db"];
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

/// A file stands for itself, and a folder for every journal in it.
fn find(path: &Path) -> Result<Vec<PathBuf>, JournalError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    gather(path, 0, &mut found)?;
    found.sort();
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(paths::real(path)));
    if found.is_empty() { Err(JournalError::EmptyFolder) } else { Ok(found) }
}

fn gather(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<(), JournalError> {
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let ending = path.extension().unwrap_or_default();
        // macOS puts such a twin beside each file that it copies or zips.
        let is_twin = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
        if path.is_dir() {
            if depth < MAX_DEPTH {
                gather(&path, depth + 1, found)?;
            }
        } else if !is_twin && !is_database(&path) && reports::seems_one(&path, depth == 0) {
            found.push(path);
        } else if !is_twin && (depth == 0 || ENDINGS.iter().any(|known| ending == *known)) {
            // A journal that is damaged or locked is kept, so that reading it fails aloud.
            let is_journal = match database::open(&path) {
                Err(JournalError::NotJournal) => ending == ENDINGS[0] && path.metadata()?.len() == 0,
                Err(_) => ending == ENDINGS[0] || is_database(&path),
                Ok(_) => true,
            };
            found.extend(is_journal.then_some(path));
        }
    }
    Ok(())
}

pub fn read(path: &Path) -> Result<Vec<Arc<Run>>, JournalError> {
    let database = database::open(path)?;
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let mut query = database.prepare(RESUMABLE).map_err(|_| JournalError::Schema(version))?;
    let (journal, unresolved) = (Arc::<Path>::from(path), with_unresolved_tool_calls(&database)?);
    let runs = query.query_map([], |row| {
        let id = text(row, "run_id").unwrap_or_default();
        Ok(Arc::new(Run {
            project: text(row, "project_id").unwrap_or_default(),
            effort: text(row, "thinking_effort_requested"),
            updated_at: row.get("updated_at").ok(),
            journal: journal.clone(),
            unresolved_tool_call: unresolved.contains(&id),
            is_running: text(row, "status").is_some_and(|status| status != "interrupted"),
            pinned: pinned(&json(row, "spec_json"), text(row, "provider_capability_revision")),
            release: None,
            id,
        }))
    })?;
    Ok(runs.collect::<Result<_, _>>()?)
}

/// Every journal at these paths, each once, and why any could not be read.
pub fn read_all(paths: &[PathBuf]) -> (Vec<Journal>, Vec<String>) {
    let (mut journals, mut faults, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    let mut cannot =
        |path: &Path, error: JournalError| faults.push(format!("cannot read {}: {error}", path.display()));
    for named in paths {
        // A checkout gives every file the time of the checkout.
        let committed = git::commit_times(named);
        let time_of =
            |file: &PathBuf| committed.get(&paths::real(file)).copied().or_else(|| paths::changed_at(file));
        let found = find(named).map_err(|error| cannot(named, error)).unwrap_or_default();
        for path in found.into_iter().filter(|path| seen.insert(paths::real(path))) {
            let written_at = files_of(&path).iter().filter_map(time_of).reduce(f64::max);
            let journal = match !is_database(&path) && reports::seems_one(&path, true) {
                true => reports::read(&path, laptop_name(&path, named), written_at),
                false => {
                    read(&path).map(|runs| Journal { path: path.clone(), runs, written_at, laptop: None })
                }
            };
            match journal {
                Ok(journal) => journals.push(journal),
                Err(error) => cannot(&path, error),
            }
        }
    }
    (journals, faults)
}

/// Its path below the folder that was named, without the ending.
fn laptop_name(report: &Path, named: &Path) -> String {
    let below = report.strip_prefix(named).ok().filter(|_| report != named);
    below.or(report.file_name().map(Path::new)).unwrap_or(report).with_extension("").display().to_string()
}

/// The same, for whoever cannot go on without every one.
pub fn read_every(paths: &[PathBuf]) -> Result<Vec<Journal>, String> {
    let (journals, faults) = read_all(paths);
    faults.into_iter().next().map_or(Ok(journals), Err)
}

/// A running Eigent writes to the log beside the database.
pub fn files_of(path: &Path) -> [PathBuf; 2] {
    let mut log = paths::real(path).into_os_string();
    log.push("-wal");
    [path.to_owned(), log.into()]
}

fn with_unresolved_tool_calls(database: &Connection) -> rusqlite::Result<HashSet<String>> {
    let Ok(mut query) = database.prepare(UNRESOLVED) else { return Ok(HashSet::new()) };
    query.query_map([], |row| Ok(text(row, "run_id").unwrap_or_default()))?.collect()
}

/// The latest `run.failed` events, oldest first. Only newer builds store a refused first message there.
pub fn failures(path: &Path) -> Result<Vec<FailedRun>, JournalError> {
    let database = database::open(path)?;
    let Ok(mut query) = database.prepare(FAILURES) else { return Ok(Vec::new()) };
    let failure = |row: &Row| {
        let (id, payload) = (text(row, "run_id").unwrap_or_default(), json(row, "payload_json"));
        let message = string(&payload["message"])?;
        // A message that is refused at admission has no attempt, and so no model.
        let spec =
            database.query_row(LATEST_SPEC, [&id], |row| Ok(json(row, "spec_json"))).unwrap_or_default();
        let (platform, model) = names(&spec).unzip();
        Some(FailedRun { id, at: row.get("created_at").ok(), message, platform, model })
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
    text(row, column).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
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
