//! The Review sheet: what the edits would do, also when Save asks about them.

use super::line_diff::DiffLine;
use super::memo::{Memo, Stamp};
use super::saving::PendingSave;
use crate::base::redact::Shown;
use crate::catalog::plan::LaptopRow;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReviewTab {
    #[default]
    Changes,
    Json,
    Tasks,
    Laptops,
    History,
}

#[derive(Default)]
pub struct Review {
    pub tab: ReviewTab,
    /// About the step that opened the sheet.
    pub notes: Vec<Shown>,
    /// A save that waits for a yes. The sheet then shows its plan, which rests on what is deployed at that moment.
    pub save: Option<Box<PendingSave>>,
    /// The selected one in the history.
    pub commit: Option<usize>,
    pub laptops: Memo<Stamp, Vec<LaptopRow>>,
    pub changed_lines: Memo<Stamp, Vec<DiffLine>>,
}
