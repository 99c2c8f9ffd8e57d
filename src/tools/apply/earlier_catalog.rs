//! Finds the catalog that an undo brings back.
//!
//! *The copy* is the catalog file that Modelcap writes for Eigent to read. An undo either gives the copy its
//! earlier text, or sets Eigent back to the catalog that it read before there was a copy.

use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::deployed;
use crate::system::installation::Configuration;
use crate::upstream::eigent::Rules;

pub(super) struct EarlierCatalog {
    pub checked: CheckedCatalog,
    /// Its text, if Eigent would load it.
    pub usable_text: Option<String>,
    /// Why it can't be read. Empty if it can.
    pub read_failures: Vec<Shown>,
}

impl EarlierCatalog {
    /// The catalog that has this text.
    pub fn of_text(text: &str, rules: &Rules) -> Self {
        let document = Document::new(text);
        Self::new(&document, CheckedCatalog::of(&document, rules))
    }

    /// The catalog that Eigent reads with these settings.
    pub fn named_by(configuration: &Configuration, rules: &Rules) -> Self {
        let (versions, read_failures) = deployed::catalogs_in_use(configuration, rules);
        // There are several versions if the catalog depends on who is signed in. Who will be isn't known, so
        // any of them does as well as another.
        match versions.first() {
            Some(version) if read_failures.is_empty() => {
                Self::new(&version.document, version.checked.clone())
            }
            // A catalog that can't be read is judged as an empty file, which Eigent rejects.
            _ => Self { read_failures, ..Self::of_text("", rules) },
        }
    }

    fn new(document: &Document, checked: CheckedCatalog) -> Self {
        let is_usable = document.has_models_list() && checked.accepted().is_some();
        let usable_text = is_usable.then(|| document.text().to_owned());
        Self { checked, usable_text, read_failures: Vec::new() }
    }
}
