//! Works out the release, catalog and model settings of a customer's Eigent from their *case*, which is all
//! that they sent to support.
//!
//! A case rarely shows the whole setup, so the gaps are filled with defaults. For example, if nothing says
//! which catalog they use, the built-in one is assumed. The methods of [`ReconstructedSetup`] say which parts
//! are really known, and so how far a simulation on that setup can be trusted.

use std::sync::Arc;

use super::diagnosis::{Cause, Detail, Diagnosis};
use super::evidence::Evidence;
use super::facts::{CaseFact, FactOrigin, Facts};
use super::task_setup::TaskSetup;
use super::their_catalog::{CatalogUse, EnvTrouble, TheirCatalog};
use crate::system::doctor_report::CODE_ENTRIES_MISSING;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::{CapabilitySource, Catalog, Effort, ModelChoice, Rules, Transport};
use crate::upstream::models::{ModelRow, Models, has_user_chosen_names};
use crate::upstream::platforms::Client;

/// The customer's setup for one error or symptom, with what it was built from.
pub struct ReconstructedSetup<'a> {
    /// What the customer sent.
    pub evidence: &'a Evidence<'a>,
    pub facts: Facts,
    /// Which catalog their Eigent reads.
    pub catalog_use: CatalogUse,
    /// Why their Eigent doesn't read the catalog that they mean. Always `None` on a release that reads none.
    pub env_trouble: Option<EnvTrouble>,
    /// The setup to simulate. Its platform and model are empty where they aren't known.
    pub setup: TaskSetup,
    /// Whether the model may take an effort. It is false only if the table of models says that it takes none.
    pub may_take_effort: bool,
    /// Whether the model's name is only from a provider's error, on a platform where people name their own
    /// deployments. Eigent may then know the model by another name.
    pub is_name_doubtful: bool,
}

impl<'a> ReconstructedSetup<'a> {
    /// `diagnosis` is what was read from the error. `local_rules` say how the Eigent on the engineer's
    /// machine behaves.
    pub fn new(evidence: &'a Evidence<'a>, facts: Facts, diagnosis: &Diagnosis, local_rules: &Rules) -> Self {
        let rules = facts.rules(local_rules);
        let reads_catalogs = rules.release().reads_catalogs;
        let their_catalog = TheirCatalog::find(evidence, &rules);
        let setup = task_setup(evidence, &facts, &their_catalog, rules);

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
        // These errors of Eigent's client library show that the Responses API was used. If the case lacks the
        // entry that chose that API, the `api_mode` setting forces it instead.
        let shows_responses = matches!(diagnosis.detail, Detail::OnResponses | Detail::ResponseFormat);
        if shows_responses && self.setup.entry().is_none() {
            self.setup.choice.api_mode = Transport::Responses.as_str().into();
        }
        // Only an error from the provider or a gateway says anything about the model itself.
        if !self.has_names() || !diagnosis.is_from_endpoint() {
            return;
        }

        // `Detail::Plain` means that the error names no special case.
        let mut correction = ModelRow { name: self.setup.choice.model.clone(), ..ModelRow::default() };
        match (diagnosis.cause, &diagnosis.detail) {
            (Cause::UnsupportedEffort, Detail::Plain) => correction.efforts = self.efforts_left(diagnosis),
            (Cause::EffortParameterRejected, Detail::Plain) => correction.efforts = Some(Vec::new()),
            (Cause::ToolsNeedResponses, _) => correction.tools = Some(Transport::Responses),
            (Cause::ModelNeedsResponses, _) => correction.responses_only = Some(true),
            (Cause::ResponsesUnavailable, _) => correction.chat_only = Some(true),
            (Cause::ResponsesNotStored, _) => correction.keeps_responses = Some(false),
            _ => return,
        }
        self.setup.models = self.setup.models.clone().with_observed(self.setup.scope(), correction);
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
    pub fn has_names(&self) -> bool {
        self.facts.platform.is_some() && self.facts.model.is_some()
    }

    /// Whether the names are sure enough that an entry under them would reach the model.
    pub fn has_firm_names(&self) -> bool {
        self.has_names() && self.facts.is_platform_known() && !self.is_name_doubtful
    }

    /// Whether the setup has the same entry for the model as the customer's Eigent has, or rightly has none.
    pub fn knows_entry(&self) -> bool {
        let setup = &self.setup;
        // `Unseen` means that their Eigent reads a catalog of their own, which they didn't send.
        let is_catalog_unseen =
            self.catalog_use == CatalogUse::Unseen && setup.rules.release().reads_catalogs;
        if is_catalog_unseen {
            // An override takes the catalog's place, so with one it doesn't matter what the catalog holds.
            return setup.has_override() || self.is_shown_to_lack_entry();
        }
        true
    }

    /// Whether the journal or the doctor's report shows that their catalog has no entry for the model.
    fn is_shown_to_lack_entry(&self) -> bool {
        let setup = &self.setup;
        // `Legacy` also means no entry: Eigent went by the start of the model's name, such as `gpt-5`.
        let ran_without_entry = self.last_task().is_some_and(|task| {
            matches!(task.source, Some(CapabilitySource::Unknown | CapabilitySource::Legacy))
        });
        // An empty catalog is how `catalog_to_simulate` records that built-in entries are missing.
        let lacks_built_in_entry =
            setup.catalog.entries().is_empty() && setup.rules.ships_entry_for(&setup.scope());
        ran_without_entry || lacks_built_in_entry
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

fn task_setup(evidence: &Evidence, facts: &Facts, their_catalog: &TheirCatalog, rules: Rules) -> TaskSetup {
    let choice = model_settings(evidence, facts);
    // The base is the model that the customer's deployment runs.
    let models = match &facts.base {
        Some(base) => Models::built_in().with_chosen_base(choice.scope(), &base.value),
        None => Models::built_in().clone(),
    };
    let parameters = facts.parameters.as_ref().map(|parameters| parameters.value.clone());

    TaskSetup {
        catalog: Arc::new(catalog_to_simulate(evidence, their_catalog, &rules)),
        is_catalog_rejected: rules.release().reads_catalogs && fails_to_load(evidence, their_catalog),
        rules,
        models,
        choice,
        parameters: parameters.unwrap_or_default(),
    }
}

/// The model's settings in the customer's Eigent. Their override is included only if it is for this model.
fn model_settings(evidence: &Evidence, facts: &Facts) -> ModelChoice {
    let mut choice = ModelChoice::new(name_or_empty(&facts.platform), name_or_empty(&facts.model));
    choice.codex = facts.uses_codex && choice.platform == "openai";

    if let Some(entry) = evidence.override_entry
        && entry.scope == choice.scope()
    {
        choice.capability_override = entry.to_value();
    }
    choice
}

fn name_or_empty(name: &Option<CaseFact<String>>) -> &str {
    match name {
        Some(name) => &name.value,
        None => "",
    }
}

/// The catalog that comes closest to the one that the customer's Eigent reads.
fn catalog_to_simulate(evidence: &Evidence, their_catalog: &TheirCatalog, rules: &Rules) -> Catalog {
    if their_catalog.catalog_use == CatalogUse::Theirs
        && let Some(file) = &evidence.catalog
    {
        // The file's valid entries are used even if others are invalid.
        return file.checked.valid_entries.clone();
    }

    // If the report from `modelcap doctor` says that their catalog lacks built-in entries, an empty one
    // stands for it. That is done only if nothing keeps Eigent from reading the catalog that they mean.
    let lacks_built_in = evidence
        .doctor_report
        .is_some_and(|report| report.finding(CODE_ENTRIES_MISSING).is_some());
    if lacks_built_in && their_catalog.trouble.is_none() {
        return Catalog::new(rules.built_in().revision.clone(), []);
    }
    rules.built_in().clone()
}

/// Whether an Eigent that reads catalogs fails to load the customer's, because of the file or of its path.
fn fails_to_load(evidence: &Evidence, their_catalog: &TheirCatalog) -> bool {
    let reads_attached_file = their_catalog.catalog_use == CatalogUse::Theirs;
    let is_attached_file_invalid = evidence.catalog.as_ref().is_some_and(|file| file.is_rejected());
    let has_fatal_trouble = their_catalog.trouble.as_ref().is_some_and(EnvTrouble::fails_every_model);
    (reads_attached_file && is_attached_file_invalid) || has_fatal_trouble
}
