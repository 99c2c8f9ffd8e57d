//! Reads `.env` files exactly as python-dotenv 1.2.2 does, since that is the library that Eigent uses.
//!
//! `syntax.rs` splits the text into statements, `value.rs` expands the variables in a value, and this file
//! collects the assignments. `quoting.rs` goes the other way, and writes a line that is read back unchanged.

mod quoting;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use std::collections::HashMap;

pub use quoting::{assignment_line, quote_value};
pub use syntax::is_space;
use syntax::{Statement, StatementReader};
pub use value::{Value, Variables, system_name};

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// A parsed `.env` file.
pub struct Dotenv {
    /// The file's text, with every line break as `\n`.
    text: String,
    statement_starts: Vec<StatementStart>,
    /// The last assignment to each key. It is `None` for a key with no `=`, which hides the earlier ones.
    assignments: HashMap<String, Option<Assignment>>,
}

/// A line on which a statement starts. The later lines of a quoted value have none.
struct StatementStart {
    line: usize,
    is_malformed: bool,
}

/// A `KEY=value` in a file.
pub struct Assignment {
    /// The number of the line that it starts on, counting from 1.
    pub line: usize,
    /// The value as it is written between any quotes, before escapes and variables are replaced.
    pub written: String,
    pub value: Value,
}

/// A line that looks as if it sets a variable, but doesn't.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IgnoredLine {
    pub line: usize,
    pub mistake: LineMistake,
}

/// Why a line that names a variable doesn't set it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineMistake {
    /// A byte-order mark in front of the name counts as part of it.
    ByteOrderMark,
    /// The name has no `=` after it.
    NoValue,
    /// The line lacks a closing quote, or has more than a comment after it.
    Malformed,
    /// An earlier line opened a quote that runs over this one.
    InsideQuotes,
}

impl LineMistake {
    /// An explanation for the user, which fits after "because".
    pub fn reason(self) -> &'static str {
        match self {
            Self::ByteOrderMark => {
                "the file starts with a byte-order mark, which Eigent takes for part of the name"
            }
            Self::NoValue => "it has no = and no value",
            Self::Malformed => "its quote isn't closed, or something stands where only a comment may",
            Self::InsideQuotes => "a quote that an earlier line opens runs over it",
        }
    }
}

impl Dotenv {
    /// Parses a file. A `${NAME}` in it refers to an earlier line, or else to `environment`.
    pub fn parse(text: &str, environment: &Variables) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut statement_starts = Vec::new();
        let mut assignments = HashMap::new();

        let mut reader = StatementReader::new(&text);
        while let Some((line, statement)) = reader.next_statement() {
            let is_malformed = matches!(statement, Statement::Malformed);
            statement_starts.push(StatementStart { line, is_malformed });

            match statement {
                Statement::Comment | Statement::Malformed => {}
                Statement::KeyAlone(key) => {
                    assignments.insert(key.to_owned(), None);
                }
                Statement::Assignment { key, literal } => {
                    let unescaped = literal.unescaped();
                    let value = Value::expand(&unescaped, |name| look_up(name, &assignments, environment));
                    let assignment = Assignment { line, written: literal.written.to_owned(), value };
                    assignments.insert(key.to_owned(), Some(assignment));
                }
            }
        }
        Self { text, statement_starts, assignments }
    }

    /// The assignment that gives `key` its value, which is the last one.
    pub fn get(&self, key: &str) -> Option<&Assignment> {
        self.assignments.get(key)?.as_ref()
    }

    /// The name and value of each variable that the file sets.
    pub fn variables(&self) -> Variables {
        let mut variables = Variables::new();
        for (key, assignment) in &self.assignments {
            if let Some(assignment) = assignment {
                variables.insert(system_name(key), assignment.value.clone());
            }
        }
        variables
    }

    /// Whether every variable but `excepted_key` is written the same way in both files, with the same value.
    pub fn is_same_except_for(&self, other: &Self, excepted_key: &str) -> bool {
        let mut all_keys = self.assignments.keys().chain(other.assignments.keys());
        all_keys.all(|key| key == excepted_key || is_same_assignment(self.get(key), other.get(key)))
    }

    /// Finds the last line that starts with `key`, and returns it if it fails to set that variable.
    pub fn ignored_line(&self, key: &str) -> Option<IgnoredLine> {
        let lines = self.text.lines().enumerate();
        let (index, line_text) = lines.filter(|(_, line_text)| starts_with_key(line_text, key)).last()?;
        let line = index + 1;

        let is_set_here_or_later = self.get(key).is_some_and(|assignment| assignment.line >= line);
        if is_set_here_or_later {
            return None;
        }
        Some(IgnoredLine { line, mistake: self.mistake_on_line(line, line_text) })
    }

    fn mistake_on_line(&self, line: usize, line_text: &str) -> LineMistake {
        if line_text.starts_with(BYTE_ORDER_MARK) {
            return LineMistake::ByteOrderMark;
        }
        match self.statement_starts.iter().find(|start| start.line == line) {
            None => LineMistake::InsideQuotes,
            Some(start) if start.is_malformed => LineMistake::Malformed,
            Some(_) => LineMistake::NoValue,
        }
    }
}

/// The value that `${name}` refers to, given the assignments on earlier lines. `None` if it isn't set.
fn look_up(
    name: &str,
    earlier: &HashMap<String, Option<Assignment>>,
    environment: &Variables,
) -> Option<Value> {
    match earlier.get(name) {
        Some(Some(assignment)) => Some(assignment.value.clone()),
        // A key with no `=` counts as empty.
        Some(None) => Some(Value::default()),
        None => environment.get(&system_name(name)).cloned(),
    }
}

fn is_same_assignment(first: Option<&Assignment>, second: Option<&Assignment>) -> bool {
    match (first, second) {
        (Some(first), Some(second)) => first.written == second.written && first.value == second.value,
        (None, None) => true,
        _ => false,
    }
}

/// Whether `key` is the first word of a line, apart from a byte-order mark and `export`.
fn starts_with_key(line_text: &str, key: &str) -> bool {
    let mut words = line_text.trim_start_matches(BYTE_ORDER_MARK).split(|c| is_space(c) || c == '=');
    let first_word = words.find(|word| !word.is_empty() && *word != "export");
    first_word == Some(key)
}
