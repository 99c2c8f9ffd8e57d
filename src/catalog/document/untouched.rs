//! Telling whether edits have led back to an earlier text, without comparing all of it.

use std::sync::{Arc, Weak};

use crate::base::json::Splice;

/// How many bytes at each end no splice has touched since the text last equalled `version`.
#[derive(Clone, Debug, Default)]
pub(super) struct Untouched {
    /// While this is held, no other text can get its address, and `Arc::make_mut` moves it rather than change it.
    version: Weak<String>,
    head: usize,
    tail: usize,
}

impl Untouched {
    /// `text` is as before the splice.
    pub fn follow(&mut self, splice: &Splice, text: &str) {
        self.head = self.head.min(splice.range.start);
        self.tail = self.tail.min(text.len() - splice.range.end);
    }

    pub fn equals(&mut self, text: &Arc<String>, version: &Arc<String>) -> bool {
        let (length, is_known) = (text.len(), std::ptr::eq(self.version.as_ptr(), Arc::as_ptr(version)));
        let touched = if is_known { self.head..(length - self.tail).max(self.head) } else { 0..length };
        let is_equal = Arc::ptr_eq(text, version)
            || (length == version.len() && text.as_bytes()[touched.clone()] == version.as_bytes()[touched]);
        if is_equal {
            *self = Self { version: Arc::downgrade(version), head: length, tail: length };
        }
        is_equal
    }
}
