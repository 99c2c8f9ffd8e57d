//! The result of reading a text: each error in it, with its place.

use std::ops::Range;

use crate::tools::explain::diagnosis::Diagnosis;

/// One place where a text tells of an error.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub diagnosis: Diagnosis,
    /// Where the message is. While a text is being read, this counts bytes of the compact text. In the
    /// finished result it counts bytes of the original text.
    pub span: Range<usize>,
}

/// Puts occurrences in the order of the text. Those that start together keep their order.
pub fn sort_by_position(occurrences: &mut [Occurrence]) {
    occurrences.sort_by_key(|occurrence| occurrence.span.start);
}
