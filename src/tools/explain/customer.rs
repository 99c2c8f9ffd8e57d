//! The release, catalog and model settings of a customer's Eigent, as far as their *case* shows them. The
//! case is all that they sent to support.
//!
//! The gaps are filled with defaults, and [`Customer`] says which parts are really known, and so
//! how far a simulation can be trusted. For example, if a customer writes that they have a catalog but sends
//! nothing else, the setup has the built-in catalog, and `knows_entry` is false.
//!
//! A *scope* is a platform with a model's name, such as `azure/east`. The *table of models* is Modelcap's own
//! knowledge of what each model takes.

use super::diagnosis::{Cause, Detail, Diagnosis};
use super::env_trouble::EnvTrouble;
use super::evidence::Evidence;
use super::facts::{FactOrigin, Facts};
use super::setup_from_case::setup_from_case;
use super::task_setup::TaskSetup;
use super::their_catalog::{CatalogUse, TheirCatalog};
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::{CapabilitySource, Effort, Rules, Transport};
use crate::upstream::models::{ModelRow, has_user_chosen_names};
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

    /// Updates the setup with what an error says about the model. For that one deployment, a real error is
    /// better evidence than the table of models.
    pub fn learn_from(&mut self, diagnosis: &Diagnosis) {
        self.learn_transport(diagnosis);
        // Only an error from the provider or a gateway says anything about the model itself.
        if self.has_platform_and_model()
            && diagnosis.is_from_provider_or_gateway()
            && let Some(correction) = self.correction_to_table(diagnosis)
        {
            self.setup.models = self.setup.models.clone().with_observed(self.setup.scope(), correction);
        }
    }

    /// Makes the setup use the Responses API if the error shows that the customer's Eigent did, and the case
    /// lacks the entry that chose it. The `api_mode` setting then stands in for that entry.
    fn learn_transport(&mut self, diagnosis: &Diagnosis) {
        let shows_responses = matches!(diagnosis.detail, Detail::OnResponses | Detail::ResponseFormat);
        if shows_responses && self.setup.entry().is_none() {
            self.setup.choice.api_mode = Transport::Responses.as_str().into();
        }
    }

    /// A row for the table of models that holds what the error shows about the model. `None` for an error of
    /// a kind that the table isn't corrected by.
    fn correction_to_table(&self, diagnosis: &Diagnosis) -> Option<ModelRow> {
        // `Detail::Plain` means that the error names no special case.
        let mut correction = ModelRow { name: self.setup.choice.model.clone(), ..ModelRow::default() };
        match (diagnosis.cause, &diagnosis.detail) {
            (Cause::UnsupportedEffort, Detail::Plain) => correction.efforts = self.efforts_left(diagnosis),
            (Cause::EffortParameterRejected, Detail::Plain) => correction.efforts = Some(Vec::new()),
            (Cause::ToolsNeedResponses, _) => correction.tools = Some(Transport::Responses),
            (Cause::ModelNeedsResponses, _) => correction.responses_only = Some(true),
            (Cause::ResponsesUnavailable, _) => correction.chat_only = Some(true),
            (Cause::ResponsesNotStored, _) => correction.keeps_responses = Some(false),
            _ => return None,
        }
        Some(correction)
    }

    /// The efforts that the model may still take, given an error that rejects one. `None` if the error
    /// neither lists the accepted efforts nor names one of Eigent's as rejected.
    pub fn efforts_left(&self, diagnosis: &Diagnosis) -> Option<Vec<Effort>> {
        if let Some(listed) = diagnosis.listed_efforts() {
            return Some(listed);
        }

        // Without a list, all that is known is that one effort fails. If that is xhigh, max would fail too.
        let rejected = diagnosis.rejected_effort()?;
        let mut efforts = self.setup.known_efforts().unwrap_or(Effort::ALL.to_vec());
        if rejected >= Effort::Xhigh {
            efforts.retain(|effort| *effort < rejected);
        } else {
            efforts.retain(|effort| *effort != rejected);
        }
        Some(efforts)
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
        if is_catalog_known || !self.setup.rules.release().reads_catalogs {
            return true;
        }
        // An override takes the catalog's place, so with one it doesn't matter what the catalog holds.
        self.setup.has_override() || self.last_task_had_no_entry() || self.lacks_built_in_entry()
    }

    fn last_task_had_no_entry(&self) -> bool {
        // `Legacy` also means no entry: Eigent went by the start of the model's name, such as `gpt-5`.
        self.last_task().is_some_and(|task| {
            matches!(task.source, Some(CapabilitySource::Unknown | CapabilitySource::Legacy))
        })
    }

    /// Whether the model has a built-in entry, which their catalog is known to lack. [`setup_from_case`]
    /// gives the setup an empty catalog if a report of `modelcap doctor` says that built-in entries are
    /// missing.
    fn lacks_built_in_entry(&self) -> bool {
        let setup = &self.setup;
        setup.catalog.entries().is_empty() && setup.rules.ships_entry_for(&setup.scope())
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
