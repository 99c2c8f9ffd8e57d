//! The state of the Review sheet, which shows what the edits would do. Save opens it to ask for approval.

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
    /// Remarks on the edit that opened the sheet, such as what a sync removed.
    pub notes: Vec<Shown>,
    /// Set if Save opened the sheet. It then shows this save's plan, which was made from freshly read files.
    pub save: Option<Box<PendingSave>>,
    /// The index of the commit that is selected on the History tab.
    pub commit: Option<usize>,
    pub laptops: Memo<Stamp, Vec<LaptopRow>>,
    pub changed_lines: Memo<Stamp, Vec<DiffLine>>,
}
