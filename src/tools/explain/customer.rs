//! The release, catalog and model settings of a customer's Eigent, as far as their *case* shows them. The
//! case is all that they sent to support.
//!
//! The gaps are filled with defaults, and [`Customer`] says which parts are really known, and so
//! how far a simulation can be trusted. For example, if a customer writes that they have a catalog but sends
//! nothing else, the setup has the built-in catalog, and `knows_entry` is false.
//!
//! The three main fields follow from one another. `evidence` is the files and texts, `facts` is the names
//! that were read from them, and `setup` is a whole Eigent to simulate. The *table of models* is Modelcap's
//! own knowledge of what each model takes.

use super::diagnosis::Diagnosis;
use super::env_trouble::EnvTrouble;
use super::evidence::Evidence;
use super::facts::{FactOrigin, Facts};
use super::setup_from_case::setup_from_case;
use super::task_setup::TaskSetup;
use super::their_catalog::{CatalogUse, TheirCatalog};
use crate::system::doctor_report::CODE_ENTRIES_MISSING;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::{CapabilitySource, Effort, Rules};
use crate::upstream::models::has_user_chosen_names;
use crate::upstream::platforms::Client;

/// All that is known of the customer, for one error or symptom.
pub struct Customer<'a> {
    /// What the customer sent.
    pub evidence: &'a Evidence<'a>,
    /// The names and settings that were read from it, each with its origin.
    pub facts: Facts,
    /// Which catalog their Eigent reads.
    pub catalog_use: CatalogUse,
    /// What is wrong with the setting that names their catalog. Always `None` on a release that reads none.
    pub env_trouble: Option<EnvTrouble>,
    /// The setup to simulate. Its platform and model are empty where they aren't known.
    pub setup: TaskSetup,
    /// Whether the model may take an effort. It is false only if the table of models says that it takes none.
    pub may_take_effort: bool,
    /// Whether the model's name is only from a provider's error, on a platform where people name their own
    /// deployments. Eigent may then know the model by another name.
    pub is_name_doubtful: bool,
}

impl<'a> Customer<'a> {
    /// `diagnosis` is what was read from the error. `local_rules` say how the Eigent on the engineer's
    /// machine behaves.
    pub fn new(evidence: &'a Evidence<'a>, facts: Facts, diagnosis: &Diagnosis, local_rules: &Rules) -> Self {
        let rules = facts.rules(local_rules);
        let reads_catalogs = rules.release().reads_catalogs;
        let their_catalog = TheirCatalog::find(evidence, &rules);
        let setup = setup_from_case(evidence, &facts, &their_catalog, rules);

        let is_name_from_error = facts.model.as_ref().is_some_and(|model| model.origin == FactOrigin::Error);
        let is_name_from_provider = is_name_from_error && !diagnosis.is_name_from_settings;
        Self {
            evidence,
            catalog_use: their_catalog.catalog_use,
            env_trouble: if reads_catalogs { their_catalog.trouble } else { None },
            may_take_effort: setup.model().is_none_or(|model| !model.takes_no_effort()),
            is_name_doubtful: is_name_from_provider && has_user_chosen_names(&setup.scope()),
            facts,
            setup,
        }
    }

    /// Whether there is a platform and a model to simulate, even if the platform is only assumed.
    pub fn has_platform_and_model(&self) -> bool {
        self.facts.platform.is_some() && self.facts.model.is_some()
    }

    /// Whether the names are sure enough that an entry under them would reach the model.
    pub fn is_sure_of_platform_and_model(&self) -> bool {
        self.has_platform_and_model() && self.facts.is_platform_known() && !self.is_name_doubtful
    }

    /// Whether we know which entry the customer's Eigent has for the model, or know that it has none.
    pub fn knows_entry(&self) -> bool {
        let is_catalog_known = self.catalog_use != CatalogUse::Unseen;
        // An override is an entry in the model's own settings, which takes the catalog's place.
        let is_catalog_ignored = !self.setup.rules.release().reads_catalogs || self.setup.has_override();
        let is_known_to_have_none =
            || self.last_task_had_no_entry() || self.is_built_in_entry_reported_missing();
        is_catalog_known || is_catalog_ignored || is_known_to_have_none()
    }

    fn last_task_had_no_entry(&self) -> bool {
        // `Legacy` also means no entry: Eigent went by the start of the model's name, such as `gpt-5`.
        self.last_task().is_some_and(|task| {
            matches!(task.source, Some(CapabilitySource::Unknown | CapabilitySource::Legacy))
        })
    }

    /// Whether Eigent has the model built in, but a report of `modelcap doctor` says that their catalog lacks
    /// the built-in entries.
    fn is_built_in_entry_reported_missing(&self) -> bool {
        let report = self.evidence.doctor_report;
        let lacks_built_ins = report.is_some_and(|report| report.finding(CODE_ENTRIES_MISSING).is_some());
        // With a mistake in `.env`, Eigent doesn't read that catalog at all.
        lacks_built_ins && self.env_trouble.is_none() && self.setup.rules.ships_entry_for(&self.setup.scope())
    }

    /// The newest task on the model in the customer's journal, which is Eigent's database of tasks.
    pub fn last_task(&self) -> Option<&'a TaskRecord> {
        let scope = self.setup.scope();
        self.evidence.past_tasks?.tasks.iter().find(|task| task.scope == scope)
    }

    /// The client that Eigent uses for the platform. `None` if the case has no platform.
    pub fn client(&self) -> Option<Client> {
        let has_platform = self.facts.platform.is_some();
        if has_platform { Some(Client::of_platform(&self.setup.choice.platform)) } else { None }
    }

    /// The effort that the customer chose, if it is known.
    pub fn effort(&self) -> Option<Effort> {
        self.facts.effort.as_ref().map(|effort| effort.value)
    }
}
