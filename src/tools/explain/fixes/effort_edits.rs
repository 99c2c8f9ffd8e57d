//! Edits that make a catalog entry allow more efforts, either sent as asked or clamped to another effort.

use crate::catalog::document::Edit;
use crate::upstream::eigent::{Effort, Entry};

/// The efforts that the entry doesn't allow.
pub fn lacking_efforts(entry: &Entry) -> Vec<Effort> {
    Effort::ALL
        .into_iter()
        .filter(|effort| !entry.efforts.contains(effort))
        .collect()
}

/// The edits that allow each of these efforts, and send it unchanged.
pub fn edits_to_send_as_asked(efforts: &[Effort]) -> Vec<Edit> {
    efforts
        .iter()
        .flat_map(|&effort| Edit::support_and_send_as((effort, effort)))
        .collect()
}

/// The edits that allow each of these efforts, and send it as the entry sends the nearest one that it has.
pub fn edits_to_clamp(entry: &Entry, efforts: &[Effort]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &effort in efforts {
        if let Some(nearest) = effort.nearest(&entry.efforts)
            && let Some(sent) = entry.mapping.get(nearest)
        {
            edits.extend(Edit::support_and_send_as((effort, sent)));
        }
    }
    edits
}
