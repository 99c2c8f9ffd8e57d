//! A table that can be written as aligned text, Markdown or CSV. Cells are masked and escaped when they are
//! added, so callers can pass users' text as it is.

use unicode_width::UnicodeWidthStr;

use super::fact::Name;
use crate::base::redact::{Show, Shown};

/// The number of spaces between two columns of aligned text.
const COLUMN_GAP: usize = 2;

/// Excel reads a CSV file as UTF-8 only if it starts with this character.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The characters that start a formula in a spreadsheet, in their ASCII and full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The characters other than digits that a number, a date or a time may have.
const NUMBER_PUNCTUATION: &str = " .,:/-+%$()eE";

/// Rows of cells under a heading. `Table::default()` has no heading, which is fine for aligned text but not
/// for Markdown or CSV.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// The heading of each column.
    pub columns: Vec<Shown>,
    pub rows: Vec<Vec<Shown>>,
    /// The indexes of the rows that the window highlights, because they apply to the user's question.
    pub marked_rows: Vec<usize>,
    /// The id of each column. It's empty unless the table was made by [`Table::named`].
    column_ids: Vec<&'static str>,
    /// The greatest width to which aligned text pads a cell.
    max_padding: Option<usize>,
}

impl Table {
    /// An empty table with these column headings.
    pub fn new(columns: impl IntoIterator<Item = impl Show>) -> Self {
        Self { columns: masked_cells(columns), ..Self::default() }
    }

    /// An empty table whose columns also have ids, by which they can be left out later.
    pub fn named(columns: &[Name]) -> Self {
        let mut table = Self::new(columns.iter().map(|column| column.label));
        table.column_ids = columns.iter().map(|column| column.id).collect();
        table
    }

    /// Adds one row.
    pub fn row(mut self, cells: impl IntoIterator<Item = impl Show>) -> Self {
        self.rows.push(masked_cells(cells));
        self
    }

    /// Adds several rows.
    pub fn rows(mut self, rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Show>>) -> Self {
        for cells in rows {
            self.rows.push(masked_cells(cells));
        }
        self
    }

    /// Limits how wide a column of aligned text gets. A longer cell is still shown whole, but it only shifts
    /// the rest of its own row.
    pub fn pad_at_most(self, width: usize) -> Self {
        Self { max_padding: Some(width), ..self }
    }

    /// A copy without the columns that have these ids.
    pub fn without_columns(&self, ids: &[&str]) -> Self {
        let mut table = self.clone();
        // Going backwards keeps the indexes of the remaining columns valid.
        for (index, id) in self.column_ids.iter().enumerate().rev() {
            if !ids.contains(id) {
                continue;
            }
            table.column_ids.remove(index);
            table.columns.remove(index);
            for row in &mut table.rows {
                row.remove(index);
            }
        }
        table
    }

    /// The table as lines of aligned text. A table without rows gives no lines, not even its heading.
    pub fn text(&self) -> Vec<Shown> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let rows = self.heading_and_rows();
        let widths = self.column_widths(&rows);
        rows.iter().map(|row| aligned_line(row, &widths)).collect()
    }

    /// The table as lines of Markdown. A table without rows gives no lines, not even its heading.
    pub(super) fn markdown(&self) -> Vec<Shown> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let mut separator = Shown::from("|");
        for _ in &self.columns {
            separator += " --- |";
        }

        let mut lines = vec![markdown_line(&self.columns), separator];
        lines.extend(self.rows.iter().map(|row| markdown_line(row)));
        lines
    }

    /// The table as a whole CSV file, in which a spreadsheet reads every cell as text.
    pub fn csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new()
            .flexible(true)
            .terminator(csv::Terminator::CRLF)
            // Some locales split at semicolons, so a formula could start halfway through an unquoted cell.
            .quote_style(csv::QuoteStyle::Always)
            .from_writer(Vec::from(BYTE_ORDER_MARK));

        for row in self.heading_and_rows() {
            // Writing to memory can't fail.
            let _ = writer.write_record(row.iter().map(csv_cell));
        }
        let bytes = writer.into_inner().unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The heading, if there is one, followed by the rows.
    fn heading_and_rows(&self) -> Vec<&[Shown]> {
        let mut rows = Vec::new();
        if !self.columns.is_empty() {
            rows.push(self.columns.as_slice());
        }
        rows.extend(self.rows.iter().map(Vec::as_slice));
        rows
    }

    /// The width of each column in a terminal, which is that of its widest cell up to `max_padding`.
    fn column_widths(&self, rows: &[&[Shown]]) -> Vec<usize> {
        let column_count = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let max_width = self.max_padding.unwrap_or(usize::MAX);

        let mut widths = vec![0; column_count];
        for row in rows {
            for (index, cell) in row.iter().enumerate() {
                let cell_width = cell.width().min(max_width);
                widths[index] = widths[index].max(cell_width);
            }
        }
        widths
    }
}

/// Masks each cell, and writes out its line breaks so that it takes one line.
fn masked_cells(cells: impl IntoIterator<Item = impl Show>) -> Vec<Shown> {
    cells.into_iter().map(|cell| cell.shown().on_one_line()).collect()
}

/// One row of aligned text. Padding is only written once more text follows it, so no line ends in spaces.
fn aligned_line(row: &[Shown], widths: &[usize]) -> Shown {
    let mut line = Shown::default();
    let mut pending_spaces = 0;
    for (cell, width) in row.iter().zip(widths) {
        if !cell.is_empty() {
            for _ in 0..pending_spaces {
                line += " ";
            }
            pending_spaces = 0;
            line += cell;
        }
        pending_spaces += width.saturating_sub(cell.width()) + COLUMN_GAP;
    }
    line
}

fn markdown_line(row: &[Shown]) -> Shown {
    let cells = Shown::join(row.iter().map(Shown::markdown), " | ");
    Shown::from("| ") + &cells + " |"
}

/// A cell's text for CSV. A leading apostrophe stops a spreadsheet from interpreting it.
fn csv_cell(cell: &Shown) -> String {
    if spreadsheet_would_interpret(cell) { format!("'{cell}") } else { cell.to_string() }
}

/// Whether a spreadsheet would take the cell for a formula, a number, a date or a truth value.
fn spreadsheet_would_interpret(cell: &str) -> bool {
    let cell = cell.trim();
    let is_formula = cell.starts_with(FORMULA_STARTS);
    let is_number_or_date = cell.contains(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || NUMBER_PUNCTUATION.contains(c));
    let is_truth_value = cell.eq_ignore_ascii_case("true") || cell.eq_ignore_ascii_case("false");
    is_formula || is_number_or_date || is_truth_value
}
