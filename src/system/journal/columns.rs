//! Reads the columns of a row from Eigent's journal.
//!
//! The journal's layout differs between Eigent's releases, so a column that is missing or has another type is
//! never an error.

use rusqlite::Row;
use serde_json::Value;

pub fn text_column(row: &Row, column: &str) -> Option<String> {
    row.get(column).ok()
}

/// Reads a time in Unix seconds.
pub fn time_column(row: &Row, column: &str) -> Option<f64> {
    row.get(column).ok()
}

/// Parses a column that holds JSON text. The result is null if it doesn't.
pub fn json_column(row: &Row, column: &str) -> Value {
    let Some(json) = text_column(row, column) else { return Value::Null };
    serde_json::from_str(&json).unwrap_or(Value::Null)
}
