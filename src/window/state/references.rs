//! Files that are only consulted: the catalog behind an override, journals and a customer's setup.

use std::path::PathBuf;

use super::memo::Stamp;
use crate::base::redact::Shown;
use crate::catalog::check::Checked;
use crate::tools::explain::CustomerSetup;

/// A catalog that is not the open document.
pub struct NamedCatalog {
    pub name: Shown,
    pub checked: Checked,
}

#[derive(Default)]
pub struct References {
    /// Changes whenever any of them does.
    stamp: Stamp,
    /// What an open override is held against. `None` is the catalog that this machine uses.
    behind_override: Option<NamedCatalog>,
    /// The journals and folders that the user named.
    pub journals: Vec<PathBuf>,

    /// A support case's, which Inspect answers for in place of the open file.
    theirs: Option<CustomerSetup>,
}

impl References {
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn behind_override(&self) -> Option<&NamedCatalog> {
        self.behind_override.as_ref()
    }

    pub fn set_behind_override(&mut self, catalog: Option<NamedCatalog>) {
        (self.behind_override, self.stamp) = (catalog, Stamp::default());
    }

    pub fn theirs(&self) -> Option<&CustomerSetup> {
        self.theirs.as_ref()
    }

    pub fn set_theirs(&mut self, setup: Option<CustomerSetup>) {
        (self.theirs, self.stamp) = (setup, Stamp::default());
    }
}
