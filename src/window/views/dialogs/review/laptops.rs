//! The Laptops tab of the Review sheet: a table with a row for each laptop whose report was read.
//! `modelcap doctor` writes those reports. `LaptopRow` supplies the columns' titles and the cells' texts.

use egui::Ui;

use crate::base::redact::Shown;
use crate::catalog::plan::LaptopRow;
use crate::window::widgets::{Cells, Column, List, TableView, body, elided};

/// How many of the first laptops are measured to choose the columns' widths.
const MEASURED_LAPTOPS: usize = 40;

/// The columns' tooltips, in the order of [`LaptopRow::COLUMNS`].
const TOOLTIPS: [&str; LaptopRow::COLUMNS.len()] = [
    "The name of the laptop's report",
    "The version of Eigent that is installed there",
    "Whether it has the catalog that is deployed",
    "Changes that it holds back until its tasks finish",
    "What modelcap doctor found wrong there",
    "Its interrupted tasks, and what these edits do to them",
    "When the report was written",
];

/// The position of "Findings" in [`LaptopRow::COLUMNS`].
const FINDINGS_COLUMN: usize = 4;

pub fn show(ui: &mut Ui, rows: &[LaptopRow]) {
    let list = List::new("Laptops list", rows.len());
    TableView::new(list, &columns(rows)).show(ui, |cells, index| laptop_row(cells, &rows[index]));
}

fn columns(rows: &[LaptopRow]) -> Vec<Column<'static>> {
    let measured_rows: Vec<_> = rows.iter().take(MEASURED_LAPTOPS).map(LaptopRow::cells).collect();

    let mut columns = Vec::new();
    for (index, title) in LaptopRow::COLUMNS.into_iter().enumerate() {
        let contents = measured_rows.iter().map(|row| &row[index]);
        // Each text gets room for two more characters.
        let lengths = contents.map(|(_tone, text)| text.len() + 2);
        columns.push(Column::fitting(title, TOOLTIPS[index], lengths));
    }
    columns
}

/// Fills a laptop's row, and returns its accessible name.
fn laptop_row(cells: &mut Cells, row: &LaptopRow) -> String {
    let contents = row.cells();
    for (index, (tone, text)) in contents.iter().enumerate() {
        cells.add(|ui| {
            let label = elided(ui, body(text).color(tone.color(ui)));
            // The cell only names the findings, so its tooltip has their messages.
            if index == FINDINGS_COLUMN && !text.is_empty() {
                let messages = row.laptop.findings.iter().map(|finding| Shown::new(&finding.message));
                label.on_hover_text(body(Shown::join(messages, " ")));
            }
        });
    }

    let texts = contents.iter().map(|(_tone, text)| text).filter(|text| !text.is_empty());
    Shown::join(texts, ", ").to_string()
}
