//! What the open document is compared with.

use std::path::PathBuf;

use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::catalog::document::{Document, Slot};
use crate::upstream::eigent::Rules;

/// Where another version of a catalog comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OtherVersion {
    /// The open file, as it was opened.
    Opened,
    BuiltIn,
    File(PathBuf),
    /// The open file at a revision.
    Git(String),
}

#[derive(Clone, Debug)]
pub struct Baseline {
    pub source: OtherVersion,
    pub label: Shown,
    pub document: Document,
    pub checked: Checked,
}

impl Baseline {
    pub fn new(source: OtherVersion, label: Shown, document: Document, rules: &Rules) -> Self {
        let (document, checked) = Checked::as_baseline(document, rules);
        Self { source, label, document, checked }
    }

    /// This side of an entry: the one with its names, or the one that it was renamed from.
    pub fn slot_for(&self, slot: &Slot) -> Option<&Slot> {
        let named = slot.reading.scope().and_then(|scope| self.document.find(scope));
        named.or_else(|| self.document.slot(slot.id))
    }
}
