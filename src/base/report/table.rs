//! Rows as aligned text, Markdown or CSV. Cells go in as they are, and come out masked and escaped.

use crate::base::redact::Shown;

#[derive(Clone, Debug, Default)]
pub struct Table {
    columns: Vec<Shown>,
    rows: Vec<Vec<Shown>>,
    max_padding: Option<usize>,
}

/// Plain text is masked. What is [`Shown`] already goes in as it is.
pub trait Cell {
    fn shown(&self) -> Shown;
}

impl Cell for str {
    fn shown(&self) -> Shown {
        Shown::new(self)
    }
}

impl Cell for String {
    fn shown(&self) -> Shown {
        Shown::new(self)
    }
}

impl Cell for Shown {
    fn shown(&self) -> Shown {
        self.clone()
    }
}

impl<T: Cell + ?Sized> Cell for &T {
    fn shown(&self) -> Shown {
        T::shown(self)
    }
}

fn shown(cells: impl IntoIterator<Item = impl Cell>) -> Vec<Shown> {
    cells.into_iter().map(|cell| cell.shown()).collect()
}

impl Table {
    pub fn new(columns: impl IntoIterator<Item = impl Cell>) -> Self {
        Self { columns: shown(columns), ..Self::bare() }
    }

    /// Without a heading, which only aligned text can do without.
    pub fn bare() -> Self {
        Self::default()
    }

    pub fn row(mut self, cells: impl IntoIterator<Item = impl Cell>) -> Self {
        self.rows.push(shown(cells));
        self
    }

    pub fn rows(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Cell>>) -> Self {
        rows.into_iter().fold(self, Self::row)
    }

    /// A longer cell is shown whole, and pushes only its own row aside.
    pub fn pad_at_most(self, width: usize) -> Self {
        Self { max_padding: Some(width), ..self }
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<Shown>> {
        Some(&self.columns).filter(|columns| !columns.is_empty()).into_iter().chain(&self.rows)
    }

    /// No rows give no lines.
    pub fn text(&self) -> Vec<Shown> {
        let mut widths = vec![0; self.lines().map(Vec::len).max().unwrap_or(0)];
        for (at, cell) in self.lines().flat_map(|row| row.iter().enumerate()) {
            widths[at] = cell.chars().count().min(self.max_padding.unwrap_or(usize::MAX)).max(widths[at]);
        }
        let line = |row: &Vec<Shown>| {
            let (mut line, mut gap) = (Shown::default(), 0);
            for (cell, width) in row.iter().zip(&widths) {
                if !cell.is_empty() {
                    (0..std::mem::take(&mut gap)).for_each(|_| line += " ");
                    line += cell;
                }
                gap += width.saturating_sub(cell.chars().count()) + 2;
            }
            line
        };
        self.lines().filter(|_| !self.rows.is_empty()).map(line).collect()
    }

    /// No rows give no lines.
    pub fn markdown(&self) -> Vec<Shown> {
        if self.rows.is_empty() {
            return Vec::new();
        }
        let line = |row: &Vec<Shown>| {
            Shown::from("| ") + &Shown::join(row.iter().map(Shown::markdown), " | ") + " |"
        };
        let rule = self.columns.iter().fold(Shown::from("|"), |rule, _| rule + " --- |");
        [line(&self.columns), rule].into_iter().chain(self.rows.iter().map(line)).collect()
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

#[cfg(test)]
mod tests {
    use super::Table;

    #[test]
    fn text_is_aligned_and_one_long_cell_moves_only_its_own_row() {
        let table = Table::new(["Name", "N"]).rows([["été", "1"], ["much-too-long", "2"], ["a\nb", "3"]]);
        assert_eq!(table.pad_at_most(5).text(), ["Name   N", "été    1", "much-too-long  2", "a\\nb   3"]);
        assert_eq!(Table::bare().row(["a", "b"]).text(), ["a  b"]);
        assert!(Table::new(["Name"]).text().is_empty() && Table::new(["Name"]).markdown().is_empty());
    }

    #[test]
    fn a_cell_cannot_leave_its_place_in_markdown() {
        let lines = Table::new(["A", "B"]).row(["x|y", "<b>"]).markdown();
        assert_eq!(lines, ["| A | B |", "| --- | --- |", "| x\\|y | &lt;b&gt; |"]);
    }

    #[test]
    fn a_spreadsheet_reads_every_cell_as_text() {
        let cells = ["=1+1", " @cmd", "007", "12e34", "1-2", "TRUE", "a\"b,c", "gpt-5", "e"];
        let csv = Table::new(["Été"]).rows(cells.map(|cell| [cell])).csv();
        let mut reader = csv::Reader::from_reader(csv.as_bytes());
        let read: Vec<_> = reader.records().map(|record| record.unwrap()[0].to_owned()).collect();
        assert_eq!(read, ["'=1+1", "' @cmd", "'007", "'12e34", "'1-2", "'TRUE", "a\"b,c", "gpt-5", "e"]);
        assert!(csv.starts_with("\u{feff}\"Été\"\r\n"));
    }
}
