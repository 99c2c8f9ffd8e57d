//! Tests of tables as aligned text, Markdown and CSV.

use super::Table;

#[test]
fn text_is_aligned_and_one_long_cell_moves_only_its_own_row() {
    let table = Table::new(["Name", "N"]).rows([["été", "1"], ["much-too-long", "2"], ["a\nb", "3"]]);
    assert_eq!(table.pad_at_most(5).text(), ["Name   N", "été    1", "much-too-long  2", "a\\nb   3"]);
}

#[test]
fn aligned_text_needs_no_heading() {
    assert_eq!(Table::default().row(["a", "b"]).text(), ["a  b"]);
}

#[test]
fn a_table_without_rows_gives_no_lines() {
    let table = Table::new(["Name"]);
    assert!(table.text().is_empty());
    assert!(table.markdown().is_empty());
}

#[test]
fn markdown_escapes_bars_and_html_in_cells() {
    let lines = Table::new(["A", "B"]).row(["x|y", "<b>"]).markdown();
    assert_eq!(lines, ["| A | B |", "| --- | --- |", "| x\\|y | &lt;b&gt; |"]);
}

#[test]
fn a_spreadsheet_reads_every_cell_as_text() {
    let mut table = Table::new(["Été"]);
    for cell in ["=1+1", " @cmd", "007", "12e34", "1-2", "TRUE", "a\"b,c", "gpt-5", "e"] {
        table = table.row([cell]);
    }
    let csv = table.csv();

    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let cells: Vec<_> = reader.records().map(|record| record.unwrap()[0].to_owned()).collect();
    assert_eq!(cells, ["'=1+1", "' @cmd", "'007", "'12e34", "'1-2", "'TRUE", "a\"b,c", "gpt-5", "e"]);
    assert!(csv.starts_with("\u{feff}\"Été\"\r\n"));
}

#[test]
fn wide_characters_take_two_columns() {
    let lines = Table::new(["Name", "N"]).rows([["模型东", "1"], ["e\u{301}ast", "2"]]).text();
    assert_eq!(lines, ["Name    N", "模型东  1", "e\u{301}ast    2"]);
}
