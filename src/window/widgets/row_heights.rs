//! Where the rows of a list are, when some of them are taller than others.
//!
//! A list draws only its visible rows, so it learns a row's height when that row comes into view. Until then
//! the row is taken to be `ROW_HEIGHT` high, which is also the least that a row can be.

use std::collections::BTreeMap;

use crate::window::theme::ROW_HEIGHT;

/// The heights of a list's rows.
#[derive(Clone, Default)]
pub(super) struct RowHeights {
    /// The heights that were found to differ from what was assumed, by the row's index.
    measured: BTreeMap<usize, f32>,
}

impl RowHeights {
    pub fn height_of(&self, row: usize) -> f32 {
        self.measured.get(&row).copied().unwrap_or(ROW_HEIGHT)
    }

    pub fn set_height(&mut self, row: usize, height: f32) {
        self.measured.insert(row, height);
    }

    /// The distance from the top of the list to the top of `row`. With the number of rows for `row`, that is
    /// the height of the whole list.
    pub fn top_of(&self, row: usize) -> f32 {
        let extra_height: f32 = self.measured.range(..row).map(|(_, height)| height - ROW_HEIGHT).sum();
        row as f32 * ROW_HEIGHT + extra_height
    }

    /// The row at the distance `y` from the top of the list.
    pub fn row_at(&self, y: f32) -> usize {
        // Start at the row that would be there if none were taller, and walk up from it.
        let mut row = (y.max(0.0) / ROW_HEIGHT) as usize;
        let mut top = self.top_of(row);
        while row > 0 && top > y {
            row -= 1;
            top -= self.height_of(row);
        }
        row
    }
}
