//! One of the two files in a comparison. It may have errors, so besides its valid entries it says what is
//! known of the invalid ones.

use crate::catalog::check::CheckedCatalog;
use crate::upstream::eigent::{Catalog, Scope};

/// One side of a comparison. It is made from a [`CheckedCatalog`] file, or from a [`Catalog`] that Eigent accepts.
#[derive(Clone, Copy)]
pub struct ComparedFile<'a> {
    /// The valid entries. An override is a catalog of one entry.
    pub catalog: &'a Catalog,
    /// The platform and model of each invalid entry in which they can be read.
    pub(super) invalid_scopes: &'a [Scope],
    /// The number of invalid entries whose platform or model cannot be read.
    pub(super) unnamed_count: usize,
    pub(super) is_override: bool,
    /// Whether the file has an error, so that Eigent rejects it.
    pub is_rejected: bool,
}

impl<'a> From<&'a Catalog> for ComparedFile<'a> {
    fn from(catalog: &'a Catalog) -> Self {
        Self { catalog, invalid_scopes: &[], unnamed_count: 0, is_override: false, is_rejected: false }
    }
}

impl<'a> From<&'a CheckedCatalog> for ComparedFile<'a> {
    fn from(checked: &'a CheckedCatalog) -> Self {
        Self {
            catalog: &checked.valid_entries,
            invalid_scopes: &checked.invalid_scopes,
            unnamed_count: checked.unnamed_count,
            is_override: checked.is_override,
            is_rejected: checked.report.is_rejected(),
        }
    }
}

impl<'a> ComparedFile<'a> {
    /// A catalog or an override that Eigent accepts.
    pub fn accepted(catalog: &'a Catalog, is_override: bool) -> Self {
        Self { is_override, ..Self::from(catalog) }
    }

    /// A file as it will be once it is saved. Saving writes plain UTF-8, so an encoding error doesn't count.
    pub fn once_saved(checked: &'a CheckedCatalog) -> Self {
        Self { is_rejected: checked.report.is_rejected_once_saved(), ..Self::from(checked) }
    }

    /// Whether an error hides all of the file's entries, so that their absence says nothing.
    pub(super) fn is_unreadable(&self) -> bool {
        let has_no_entries =
            self.catalog.entries().is_empty() && self.invalid_scopes.is_empty() && self.unnamed_count == 0;
        self.is_rejected && has_no_entries
    }
}
