//! A case's facts and files, put together as the setup that the customer runs.

use std::sync::Arc;

use super::evidence::Evidence;
use super::facts::{CaseFact, FactOrigin, Facts};
use super::finding::{Cause, Detail, Diagnosis};
use super::task_setup::TaskSetup;
use super::their_catalog::{CatalogUse, EnvTrouble, TheirCatalog};
use crate::system::doctor_report::LACKS_BUILT_IN;
use crate::system::journal::TaskRecord;
use crate::upstream::eigent::{Catalog, Effort, Entry, ModelChoice, Rules, Source, Transport};
use crate::upstream::models::{ModelRow, Models, has_chosen_names};
use crate::upstream::platforms::Client;

pub struct Situation<'a> {
    pub evidence: &'a Evidence<'a>,
    pub facts: Facts,
    pub catalog_use: CatalogUse,
    pub env_trouble: Option<EnvTrouble>,
    /// Its names are empty where they aren't known.
    pub setup: TaskSetup,
    /// The table of models doesn't say that the model takes no effort.
    pub may_reason: bool,
    /// The model's name is from a provider's error, and Eigent may know it by another.
    pub is_name_doubtful: bool,
}

impl<'a> Situation<'a> {
    pub fn new(evidence: &'a Evidence<'a>, facts: Facts, finding: &Diagnosis, ours: &Rules) -> Self {
        let rules = facts.rules(ours);
        let TheirCatalog { usage, trouble } = TheirCatalog::of(evidence, &rules);
        let name =
            |fact: &Option<CaseFact<String>>| fact.as_ref().map(|it| it.value.clone()).unwrap_or_default();
        let mut choice = ModelChoice::new(&name(&facts.platform), &name(&facts.model));
        choice.codex = facts.uses_codex && choice.platform == "openai";
        let scope = choice.scope();
        let given = evidence.override_entry.filter(|entry| entry.scope == scope);
        choice.capability_override = given.map(Entry::to_value).unwrap_or_default();

        let attached = evidence.catalog.as_ref().filter(|_| usage == CatalogUse::Theirs);
        let lacks_built_in = evidence.report.is_some_and(|report| report.finding(LACKS_BUILT_IN).is_some());
        let catalog = match attached {
            Some(file) => file.checked.preview.clone(),
            None if lacks_built_in && trouble.is_none() => {
                Catalog::new(rules.built_in().revision.clone(), [])
            }
            None => rules.built_in().clone(),
        };
        let is_catalog_rejected = rules.release().reads_catalogs
            && (attached.is_some_and(|file| file.is_rejected())
                || trouble.as_ref().is_some_and(EnvTrouble::fails_every_model));
        let models = match &facts.base {
            Some(base) => Models::built_in().with_base(scope.clone(), &base.value),
            None => Models::built_in().clone(),
        };
        let parameters = facts.parameters.as_ref().map(|it| it.value.clone()).unwrap_or_default();
        let setup =
            TaskSetup { rules, models, catalog: Arc::new(catalog), is_catalog_rejected, choice, parameters };

        let is_echoed =
            facts.model.as_ref().is_some_and(|it| it.origin == FactOrigin::Error) && !finding.is_eigents_name;
        Self {
            evidence,
            catalog_use: usage,
            env_trouble: trouble.filter(|_| setup.rules.release().reads_catalogs),
            may_reason: setup.model().is_none_or(|model| !model.takes_no_effort()),
            is_name_doubtful: is_echoed && has_chosen_names(&scope),
            facts,
            setup,
        }
    }

    /// Takes in what an error says of the model, which beats the table for that one deployment.
    pub fn learn_from(&mut self, finding: &Diagnosis) {
        // The client's error shows the transport, though the case lacks the entry that chose it.
        if matches!(finding.detail, Detail::OnResponses | Detail::ResponseFormat)
            && self.setup.entry().is_none()
        {
            self.setup.choice.api_mode = Transport::Responses.as_str().into();
        }
        if !self.has_names() || !finding.is_from_outside() {
            return;
        }
        let mut row = ModelRow { name: self.setup.choice.model.clone(), ..ModelRow::default() };
        match (finding.cause, &finding.detail) {
            (Cause::UnsupportedEffort, Detail::Plain) => row.efforts = self.efforts_left(finding),
            (Cause::EffortParameterRejected, Detail::Plain) => row.efforts = Some(Vec::new()),
            (Cause::ToolsNeedResponses, _) => row.tools = Some(Transport::Responses),
            (Cause::ModelNeedsResponses, _) => row.responses_only = Some(true),
            (Cause::ResponsesUnavailable, _) => row.chat_only = Some(true),
            (Cause::ResponsesNotStored, _) => row.keeps_responses = Some(false),
            _ => return,
        }
        self.setup.models = self.setup.models.clone().with_observed(self.setup.scope(), row);
    }

    /// With no list, all that is known is that one effort fails, and that one above xhigh would too.
    pub fn efforts_left(&self, finding: &Diagnosis) -> Option<Vec<Effort>> {
        finding.listed().or_else(|| {
            let rejected = finding.rejected_effort()?;
            let mut left = self.setup.taken_efforts().unwrap_or(Effort::ALL.to_vec());
            left.retain(|effort| *effort < rejected || (*effort > rejected && rejected < Effort::Xhigh));
            Some(left)
        })
    }

    /// Whether there is a setup to follow, if only under an assumed platform.
    pub fn has_names(&self) -> bool {
        self.facts.platform.is_some() && self.facts.model.is_some()
    }

    /// Whether an entry under these names would reach the model.
    pub fn has_firm_names(&self) -> bool {
        self.has_names() && self.facts.is_platform_known() && !self.is_name_doubtful
    }

    /// Whether the setup has the entry that their Eigent has for the model, or rightly has none.
    pub fn knows_entry(&self) -> bool {
        let ran_without = self
            .last_task()
            .is_some_and(|task| matches!(task.source, Some(Source::Unknown | Source::Legacy)));
        let lacks_built_in =
            self.setup.catalog.entries().is_empty() && self.setup.rules.ships(&self.setup.scope());
        self.catalog_use != CatalogUse::Unseen
            || !self.setup.rules.release().reads_catalogs
            || self.setup.has_override()
            || ran_without
            || lacks_built_in
    }

    /// The journal's newest task on the model.
    pub fn last_task(&self) -> Option<&'a TaskRecord> {
        self.evidence
            .history?
            .tasks
            .iter()
            .find(|task| task.scope == self.setup.scope())
    }

    pub fn client(&self) -> Option<Client> {
        self.facts.platform.as_ref().map(|_| Client::of(&self.setup.choice.platform))
    }

    pub fn effort(&self) -> Option<Effort> {
        self.facts.effort.as_ref().map(|effort| effort.value)
    }
}
