//! A table: a [`List`] whose rows have columns, under a row of titles.
//!
//! Each column asks for a width. If there is too little room for all, the columns that hold text shrink.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::list::{List, ListResponse};
use super::text::{LabelText, caption, elided};
use crate::window::theme::{TEXT_HEIGHT, char_width, colors, column, space};

const COLUMN_GAP: f32 = space::PANEL;
/// No column is made narrower than this to fit the room.
const MIN_SHRUNK_WIDTH: f32 = column::STATUS;

/// A column's title, and how wide it is to be.
#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    tooltip: &'a str,
    preferred_width: f32,
    shrinks: Shrinks,
}

/// When a column gives up width, if there is too little room for all.
#[derive(Clone, Copy, PartialEq)]
enum Shrinks {
    First,
    Last,
    Never,
}

impl<'a> Column<'a> {
    /// A column that never shrinks.
    pub fn fixed(title: &'a str, tooltip: &'a str, width: f32) -> Self {
        Self { title, tooltip, preferred_width: width, shrinks: Shrinks::Never }
    }

    /// A fixed column for tick boxes and the like, which need no title.
    pub fn untitled(width: f32) -> Self {
        Self::fixed("", "", width)
    }

    /// A column as wide as its longest text, so that nothing is cut while another column has room to spare.
    /// `text_lengths` has the number of characters in each row.
    pub fn fitting(title: &'a str, tooltip: &'a str, text_lengths: impl IntoIterator<Item = usize>) -> Self {
        /// Looking at more rows than this on every frame would be slow.
        const SAMPLED_ROWS: usize = 500;

        let longest = text_lengths.into_iter().take(SAMPLED_ROWS).fold(title.len(), usize::max);
        Self { title, tooltip, preferred_width: longest as f32 * char_width::BODY, shrinks: Shrinks::First }
    }

    /// Makes the column shrink only once the others can shrink no more. Use it for a column of names.
    pub fn shrinking_last(self) -> Self {
        Self { shrinks: Shrinks::Last, ..self }
    }
}

/// Fits the columns into `table_width`. The last column takes any width that is left over.
fn column_widths(columns: &[Column], table_width: f32) -> Vec<f32> {
    let mut widths: Vec<f32> = columns.iter().map(|column| column.preferred_width).collect();
    let gaps = COLUMN_GAP * (columns.len() as f32 - 1.0);
    // This is negative while the columns are too wide.
    let mut spare_width = table_width - gaps - widths.iter().sum::<f32>();

    for turn in [Shrinks::First, Shrinks::Last] {
        let shrinking = (0..columns.len()).filter(|&index| columns[index].shrinks == turn).collect();
        spare_width = shrink_columns(&mut widths, shrinking, spare_width);
    }

    if let Some(last_width) = widths.last_mut() {
        *last_width += spare_width.max(0.0);
    }
    widths
}

/// Shrinks the columns whose indices are in `shrinking` to make up for a negative `spare_width`, and returns
/// the spare width after that.
///
/// The widest columns lose width first: if widths of 150, 300 and 400 have to lose 200, they become 150, 250
/// and 250. To get there, the columns pool their widths. From the narrowest up, each takes back what it had,
/// but at most an even share of what is still in the pool.
fn shrink_columns(widths: &mut [f32], mut shrinking: Vec<usize>, spare_width: f32) -> f32 {
    shrinking.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
    let mut pool = spare_width + shrinking.iter().map(|&index| widths[index]).sum::<f32>();

    let mut columns_waiting = shrinking.len();
    for index in shrinking {
        let even_share = pool / columns_waiting as f32;
        widths[index] = widths[index].min(even_share.max(MIN_SHRUNK_WIDTH));
        pool -= widths[index];
        columns_waiting -= 1;
    }
    pool
}

/// The cells of one row, which the caller fills from left to right.
pub struct Cells<'a> {
    row_ui: &'a mut Ui,
    remaining_widths: std::slice::Iter<'a, f32>,
    /// The left edge of the next cell.
    next_left: f32,
}

impl<'a> Cells<'a> {
    fn new(row_ui: &'a mut Ui, widths: &'a [f32]) -> Self {
        let next_left = row_ui.max_rect().left();
        Self { row_ui, remaining_widths: widths.iter(), next_left }
    }

    /// Fills the next cell with `content`, which is clipped to it.
    pub fn add<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let width = self.remaining_widths.next().copied().unwrap_or_default().floor();
        let x_range = self.next_left..=self.next_left + width;
        let rect = Rect::from_x_y_ranges(x_range, self.row_ui.max_rect().y_range());
        self.next_left += width + COLUMN_GAP;

        let builder = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
        let mut cell_ui = self.row_ui.new_child(builder);
        cell_ui.shrink_clip_rect(rect.expand(space::TIGHT));
        content(&mut cell_ui)
    }

    /// Fills the next cell with one line of text.
    pub fn text(&mut self, text: impl LabelText) {
        self.add(|ui| elided(ui, text));
    }
}

/// A table. Its list says how many rows there are and which is selected.
#[must_use]
pub struct TableView<'a> {
    list: List<'a>,
    columns: &'a [Column<'a>],
}

impl<'a> TableView<'a> {
    pub fn new(list: List<'a>, columns: &'a [Column<'a>]) -> Self {
        Self { list, columns }
    }

    /// Shows the table. `fill_row` fills the row with the given index, and returns its accessible name.
    pub fn show(self, ui: &mut Ui, mut fill_row: impl FnMut(&mut Cells, usize) -> String) -> ListResponse {
        let outer_spacing = ui.spacing().item_spacing.y;
        ui.spacing_mut().item_spacing.y = 0.0;

        let (_, header) = ui.allocate_space(vec2(ui.available_width(), TEXT_HEIGHT + space::TIGHT));
        ui.painter()
            .hline(header.x_range(), header.bottom() - 0.5, (1.0, colors(ui).hairline));

        // The titles get the same margins as the list gives its rows.
        let titles_rect = header.shrink2(vec2(space::PANEL, 0.0));
        let widths = column_widths(self.columns, titles_rect.width());
        let mut titles_ui = ui.new_child(UiBuilder::new().max_rect(titles_rect));
        fill_titles(Cells::new(&mut titles_ui, &widths), self.columns);

        let response = self.list.show(ui, |ui, index| fill_row(&mut Cells::new(ui, &widths), index));
        ui.spacing_mut().item_spacing.y = outer_spacing;
        response
    }
}

fn fill_titles(mut cells: Cells, columns: &[Column]) {
    for column in columns {
        cells.add(|ui| {
            if !column.title.is_empty() {
                elided(ui, caption(column.title)).on_hover_text(column.tooltip);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_widths(columns: &[Column], table_width: f32, expected: [f32; 3]) {
        let widths: Vec<_> = column_widths(columns, table_width).into_iter().map(f32::round).collect();
        assert_eq!(widths, expected.map(f32::round));
    }

    #[test]
    fn names_are_cut_last() {
        let columns = [
            Column::fitting("", "", [60]).shrinking_last(),
            Column::fitting("", "", [30]),
            Column::untitled(50.0),
        ];
        let [name, other, fixed] = columns.map(|column| column.preferred_width);
        let exact_fit = name + other + fixed + 2.0 * COLUMN_GAP;

        assert_widths(&columns, exact_fit + 10.0, [name, other, fixed + 10.0]);
        assert_widths(&columns, exact_fit - 10.0, [name, other - 10.0, fixed]);
        assert_widths(&columns, exact_fit - other, [name - MIN_SHRUNK_WIDTH, MIN_SHRUNK_WIDTH, fixed]);
    }
}
