//! The input from which facts such as the platform, the model and Eigent's release are worked out.
//!
//! A customer may send several errors about different models, so the facts are worked out once for each
//! error.

use super::fact::{CaseFact, ChosenFacts};
use crate::base::redact::Shown;
use crate::tools::explain::diagnosis::Diagnosis;
use crate::tools::explain::evidence::Evidence;
use crate::tools::explain::material::MentionedNames;
use crate::tools::explain::symptom::Symptom;
use crate::upstream::eigent::{Catalog, Rules};

/// Everything that may state a fact about one error.
pub struct FactSources<'a> {
    /// What the engineer has set by hand.
    pub chosen: &'a ChosenFacts,
    /// What the customer sent.
    pub evidence: &'a Evidence<'a>,
    /// The rules of the Eigent on the engineer's machine. The customer's release isn't known yet.
    pub local_rules: &'a Rules,
    /// What was read from the error's text.
    pub diagnosis: &'a Diagnosis,
    /// What the customer complains of.
    pub symptom: Option<CaseFact<Symptom>>,
    /// The platform and the model that the text around the error names.
    pub names_near_error: Option<NamesInItem<'a>>,
}

/// A platform and a model that a log or a form states, as in `model_type=team-east` or "Model: team-east".
#[derive(Clone)]
pub struct NamesInItem<'a> {
    pub names: MentionedNames,
    /// The name of the file or paste that states them.
    pub item_name: &'a Shown,
}

impl FactSources<'_> {
    /// The valid entries of the customer's catalog if they sent one, and otherwise the built-in one.
    pub(super) fn catalog(&self) -> &Catalog {
        match &self.evidence.catalog {
            Some(file) => &file.checked.valid_entries,
            None => self.local_rules.built_in(),
        }
    }

    /// Whether the customer complains of this symptom.
    pub(super) fn has_symptom(&self, symptom: Symptom) -> bool {
        self.symptom.as_ref().is_some_and(|fact| fact.value == symptom)
    }
}
