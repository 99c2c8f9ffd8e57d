//! Finds the JSON objects that a customer has pasted between their sentences.
//!
//! Only the braces are counted, so an object is found even if it isn't valid JSON.

use std::ops::Range;

/// An object that has all of these is taken for a catalog.
const CATALOG_KEYS: [&str; 3] = ["\"models\"", "\"schema_version\"", "\"model_type\""];

/// The span of the first catalog in a text.
pub fn embedded_catalog(text: &str) -> Option<Range<usize>> {
    let is_catalog = |object: &str| CATALOG_KEYS.iter().all(|key| object.contains(key));
    outermost_objects(text).into_iter().find(|span| is_catalog(&text[span.clone()]))
}

/// The span of each pair of braces that no other pair surrounds.
pub(super) fn outermost_objects(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    for (offset, brace) in text.match_indices(['{', '}']) {
        if brace == "{" {
            if depth == 0 {
                start = offset;
            }
            depth += 1;
        } else if depth > 0 {
            depth -= 1;
            if depth == 0 {
                spans.push(start..offset + 1);
            }
        }
    }
    spans
}
