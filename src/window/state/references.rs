//! What the window uses beside the open document: the catalog behind an override, journals, and a customer's
//! setup. None of these is ever edited.
//!
//! An override is a single entry that takes the catalog's place for one model. The catalog *behind* it shows
//! what the model does without it. A journal is Eigent's database of tasks. A customer's *setup* is the
//! catalog, release and model that the Explain page has worked out from a support case.

use std::path::PathBuf;

use super::memo::Stamp;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::tools::explain::CustomerSetup;

/// A catalog that is not the open document.
pub struct NamedCatalog {
    pub name: Shown,
    pub checked: CheckedCatalog,
}

#[derive(Default)]
pub struct References {
    /// A version number for caches. It changes with the catalog behind the override, and with the customer's
    /// setup.
    stamp: Stamp,
    /// The catalog that an open override is compared with. With `None`, it is the one that this machine uses.
    behind_override: Option<NamedCatalog>,
    /// The journals and folders that the user named.
    pub journals: Vec<PathBuf>,
    /// The setup from a support case. While it is set, Inspect answers for it and not for the open file.
    customer_setup: Option<CustomerSetup>,
}

impl References {
    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn behind_override(&self) -> Option<&NamedCatalog> {
        self.behind_override.as_ref()
    }

    pub fn set_behind_override(&mut self, catalog: Option<NamedCatalog>) {
        self.behind_override = catalog;
        self.stamp = Stamp::fresh();
    }

    pub fn customer_setup(&self) -> Option<&CustomerSetup> {
        self.customer_setup.as_ref()
    }

    pub fn set_customer_setup(&mut self, setup: Option<CustomerSetup>) {
        self.customer_setup = setup;
        self.stamp = Stamp::fresh();
    }
}
