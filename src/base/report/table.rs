//! Rows as aligned text, Markdown or CSV. Cells go in as they are, and come out masked and escaped.

use unicode_width::UnicodeWidthStr;

use super::Name;
use crate::base::redact::{Show, Shown};

/// The default has no heading, which only aligned text can do without.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub columns: Vec<Shown>,
    /// The columns' JSON keys, if they have any.
    pub ids: Vec<&'static str>,
    pub rows: Vec<Vec<Shown>>,
    /// The rows that the question at hand meets.
    pub marked: Vec<usize>,
    max_padding: Option<usize>,
}

fn shown(cells: impl IntoIterator<Item = impl Show>) -> Vec<Shown> {
    cells.into_iter().map(|cell| cell.shown().on_one_line()).collect()
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Show>) -> Self {
        Self { columns: shown(columns), ..Self::default() }
    }

    pub fn named(columns: &[Name]) -> Self {
        Self {
            ids: columns.iter().map(|column| column.id).collect(),
            ..Self::new(columns.iter().map(|column| column.label))
        }
    }

    pub fn row(mut self, cells: impl IntoIterator<Item = impl Show>) -> Self {
        self.rows.push(shown(cells));
        self
    }

    pub fn rows(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Show>>) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    /// A longer cell is shown whole, and pushes only its own row aside.
    pub fn pad_at_most(self, width: usize) -> Self {
        Self { max_padding: Some(width), ..self }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<Shown>> {
        Some(&self.columns)
            .filter(|columns| !columns.is_empty())
            .into_iter()
            .chain(&self.rows)
    }

    /// No rows give no lines.
    pub fn text(&self) -> Vec<Shown> {
        let mut widths = vec![0; self.lines().map(Vec::len).max().unwrap_or(0)];
        for (at, cell) in self.lines().flat_map(|row| row.iter().enumerate()) {
            widths[at] = cell.width().min(self.max_padding.unwrap_or(usize::MAX)).max(widths[at]);
        }
        let line = |row: &Vec<Shown>| {
            let (mut line, mut gap) = (Shown::default(), 0);
            for (cell, width) in row.iter().zip(&widths) {
                if !cell.is_empty() {
                    (0..std::mem::take(&mut gap)).for_each(|_| line += " ");
                    line += cell;
                }
                gap += width.saturating_sub(cell.width()) + 2;
            }
            line
        };
        self.lines().filter(|_| !self.rows.is_empty()).map(line).collect()
    }

    /// No rows give no lines.
    pub(super) fn markdown(&self) -> Vec<Shown> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let line = |row: &Vec<Shown>| {
            Shown::from("| ") + &Shown::join(row.iter().map(Shown::markdown), " | ") + " |"
        };
        let rule = self.columns.iter().fold(Shown::from("|"), |rule, _| rule + " --- |");
        [line(&self.columns), rule]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect()
    }

    /// A whole file. Without the byte-order mark, Excel would not read it as UTF-8.
    pub fn csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .terminator(csv::Terminator::CRLF)
            // Some locales split at semicolons, where an unquoted cell could start a formula halfway.
            .quote_style(csv::QuoteStyle::Always)
            .from_writer(Vec::from("\u{feff}"));
        for row in self.lines() {
            let text = |cell: &Shown| format!("{}{cell}", if is_interpreted(cell) { "'" } else { "" });
            // Writing to memory cannot fail.
            let _ = writer.write_record(row.iter().map(text));
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
    }
}

/// Whether a spreadsheet would take the cell for a formula, a number, a date or a truth value.
fn is_interpreted(cell: &str) -> bool {
    let cell = cell.trim();
    let is_numeric = cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || " .,:/-+%$()eE".contains(c));
    cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || is_numeric
        || ["true", "false"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

impl Table {
    /// Without the columns that have these ids.
    pub fn without(&self, ids: &[&str]) -> Self {
        let mut table = self.clone();
        for at in (0..self.ids.len()).rev().filter(|&at| ids.contains(&self.ids[at])) {
            table.ids.remove(at);
            table.columns.remove(at);
            table.rows.iter_mut().for_each(|row| _ = row.remove(at));
        }
        table
    }
}
