//! The edits to an entry that cures propose. None is offered before it has been tried.

use crate::catalog::document::Edit;
use crate::upstream::eigent::{Effort, Entry, Field, Transport};

/// Pairs of asked and sent effort.
pub type Moves = Vec<(Effort, Effort)>;

pub fn sending(moves: &[(Effort, Effort)]) -> Vec<Edit> {
    moves.iter().copied().flat_map(Edit::sending).collect()
}

/// Moves each sent value that is not `accepted` to the nearest that is.
pub fn onto(entry: &Entry, accepted: &[Effort]) -> Moves {
    let refused = entry.mapping.iter().filter(|(_, sent)| !accepted.contains(sent));
    refused.filter_map(|(asked, sent)| Some((asked, sent.nearest(accepted)?))).collect()
}

/// Sends each of these efforts as the entry sends the nearest that it has.
pub fn as_nearest(entry: &Entry, efforts: &[Effort]) -> Moves {
    let nearest = |&effort: &Effort| Some((effort, entry.mapping.get(effort.nearest(&entry.efforts)?)?));
    efforts.iter().filter_map(nearest).collect()
}

pub fn as_asked(efforts: &[Effort]) -> Moves {
    efforts.iter().map(|&effort| (effort, effort)).collect()
}

pub fn on_responses(for_tools_only: bool) -> Vec<Edit> {
    let fields =
        [Field::ToolsTransport].into_iter().chain((!for_tools_only).then_some(Field::DefaultTransport));
    fields.flat_map(|field| Edit::using(field, Transport::Responses)).collect()
}
