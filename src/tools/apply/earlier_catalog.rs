//! Finds the catalog that an undo brings back.
//!
//! *The copy* is the catalog file that Modelcap writes for Eigent to read. A [`Switch`] is the pending write
//! of the undo, and `switch.after` is the copy as it will be afterwards.

use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::applied::Switch;
use crate::system::deployed;
use crate::system::installation::Configuration;
use crate::upstream::eigent::Rules;

pub(super) struct EarlierCatalog {
    pub checked: CheckedCatalog,
    /// Why it can't be read. Empty if it can.
    pub read_failures: Vec<Shown>,
}

impl EarlierCatalog {
    /// For an undo after which Eigent still reads the copy, with its earlier text.
    pub fn earlier_copy(switch: &Switch, rules: &Rules) -> Self {
        let document = Document::new(switch.after.last_written_text().unwrap_or_default());
        Self { checked: CheckedCatalog::of(&document, rules), read_failures: Vec::new() }
    }

    /// For an undo after which Eigent reads the catalog that its earlier settings, `configuration`, name.
    ///
    /// A running Eigent goes on reading the copy until it is restarted. So this gives the copy that catalog's
    /// text too.
    pub fn before_the_copy(switch: &mut Switch, configuration: &Configuration, rules: &Rules) -> Self {
        // There are several versions if the catalog depends on who is signed in, and there is always at least
        // one.
        let (mut versions, read_failures) = deployed::catalogs_in_use(configuration, rules);
        let version = versions.swap_remove(0);

        if !read_failures.is_empty() {
            // A catalog that can't be read is judged as an empty file, which Eigent rejects.
            return Self { checked: CheckedCatalog::of(&Document::new(""), rules), read_failures };
        }

        let is_usable = version.document.has_models_list() && version.checked.accepted().is_some();
        if is_usable {
            switch.after.set_copy(version.document.text());
        }
        Self { checked: version.checked.clone(), read_failures }
    }
}
