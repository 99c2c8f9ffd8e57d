//! Taking a draft from one failure to the next, until its task gets through.

use serde_json::json;

use super::draft::{Draft, Goal};
use crate::catalog::check::provider_fix;
use crate::catalog::document::{Edit, first_revision};
use crate::catalog::proposal::{Base, starting_entry};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::fix::{EntrySource, Gain, Harm, Merit, Missing, ParameterEdit, Step};
use crate::tools::explain::task_setup::{TaskSetup, is_effort_rejected};
use crate::tools::explain::trip_failure::is_from_entry;
use crate::upstream::camel::{self, ClientFailure, Delivery, Handover};
use crate::upstream::eigent::request::{BuildFailure, Config};
use crate::upstream::eigent::{Effort, Entry, Scope, is_legacy};
use crate::upstream::models::has_chosen_names;
use crate::upstream::platforms::{self, Client};
use crate::upstream::wire::{self, End, Outcome, ProviderFailure, RejectedSetting, Trip};

/// Each round mends one failure. The bound is for two that undo each other.
const MAX_ROUNDS: usize = 16;

/// Where Model Parameters can set an effort.
pub const EFFORT_KEYS: [&str; 4] = ["reasoning_effort", "thinking_effort", "reasoning.effort", "reasoning"];

/// What to do about a key of Model Parameters that the client raises an error for.
pub fn edit_for_client(key: &str, client: Option<Client>) -> ParameterEdit {
    let config = Config::from_iter([(key.to_owned(), json!(1))]);
    let on_chat = Handover { platform: "openai", model: "", api_mode: None, config: &config };
    // Responses would reject a key of Chat Completions wherever it is written.
    let is_for_chat = matches!(camel::deliver(&on_chat), Delivery::Sent(_));
    match key {
        "max_completion_tokens" => {
            ParameterEdit::Rename { from: key.to_owned(), to: "max_tokens".to_owned() }
        }
        // These providers reject a key that their own SDK lacks.
        _ if is_for_chat || matches!(client, Some(Client::OpenAi | Client::Azure | Client::Mistral)) => {
            ParameterEdit::Remove(key.to_owned())
        }
        _ => ParameterEdit::IntoExtraBody(key.to_owned()),
    }
}

impl Draft<'_> {
    pub fn repair(&mut self, goal: Goal) {
        if self.situation.client().is_none() && self.finding.platform.is_none() {
            return;
        }
        for _ in 0..MAX_ROUNDS {
            let has_ended = self.last_steps.iter().any(|step| matches!(step, Step::Advice(_)));
            let Some(trip) = self.next_failure(goal).filter(|_| !has_ended) else { return };
            if !self.mend(&trip) {
                return;
            }
        }
    }

    /// An entry that is changed anyway is mended for every effort. Any other is left alone where it can be.
    fn next_failure(&self, goal: Goal) -> Option<Trip> {
        let is_mendable = |trip: &Trip| trip.fails() && !is_effort_rejected(trip);
        let own = self.setup.trip(goal.effort());
        if is_mendable(&own) {
            return Some(own);
        }
        self.setup.trips().find(is_mendable).filter(|_| self.changes_entries())
    }

    /// Returns whether it has changed anything.
    fn mend(&mut self, trip: &Trip) -> bool {
        match (&trip.end, trip.client_failure(), trip.provider_failures().first()) {
            (End::HomePath, ..) => {
                self.end_with(NamedAdvice::PlainName, Harm::None);
                true
            }
            (End::NotBuilt(failure), ..) => self.mend_parameters(failure, trip.asked),
            (_, Some(failure), _) => self.mend_client(failure),
            (.., Some(failure)) => self.mend_at_provider(failure, trip),
            _ => false,
        }
    }

    fn mend_parameters(&mut self, failure: &BuildFailure, effort: Option<Effort>) -> bool {
        if *failure == BuildFailure::CapabilityMisplaced {
            let typed = self.setup.parameters.get("model_capability").and_then(Entry::from_value);
            self.remove_parameters(&["model_capability"]);
            if let Some(entry) = typed.filter(|entry| entry.scope == self.setup.scope()) {
                self.put(entry);
            }
            return true;
        }
        if matches!(failure, BuildFailure::EffortNotAdmitted | BuildFailure::UnknownModel) {
            // They want an effort, and with an entry the menu gives them one.
            if !self.register() {
                self.lower_to(Merit::GivesUp);
            }
            return self.remove_parameters(&EFFORT_KEYS);
        }
        let inner = self.setup.parameters.get("extra_body").and_then(|body| body.as_object());
        let keys: Vec<_> = inner
            .into_iter()
            .flatten()
            .chain(&self.setup.parameters)
            .map(|(key, _)| key.clone())
            .collect();
        let is_culprit = |key: &String| {
            let mut without = self.setup.clone();
            ParameterEdit::Remove(key.clone()).apply(&mut without.parameters);
            !matches!(without.trip(effort).end, End::NotBuilt(still) if still == *failure)
        };
        match keys.into_iter().find(is_culprit) {
            Some(key) => self.remove_parameters(&[&key]),
            None => self.remove_parameters(&EFFORT_KEYS),
        }
    }

    fn mend_client(&mut self, failure: &ClientFailure) -> bool {
        if let ClientFailure::UnknownPlatform(name) = failure {
            let meant = platforms::nearest_platform(name);
            self.first_steps.push(Step::Platform(meant));
            self.setup.choice.platform = meant.unwrap_or(platforms::COMPATIBLE).to_owned();
            return true;
        }
        let is_theirs = |key: &&str| {
            self.setup.parameters.contains_key(*key) && (!is_from_entry(key) || self.setup.entry().is_none())
        };
        let keys: Vec<_> = failure.keys().into_iter().filter(is_theirs).collect();
        for key in &keys {
            let edit = edit_for_client(key, self.situation.client());
            let is_taken = matches!(&edit, ParameterEdit::Rename { to, .. } if self.setup.has_parameter(to));
            self.edit_parameters(if is_taken { ParameterEdit::Remove((*key).to_owned()) } else { edit });
        }
        if !keys.is_empty() {
            return true;
        }
        let Some(entry) = self.setup.entry() else { return self.remove_parameters(&EFFORT_KEYS) };
        let fitted = wire::fitted(&entry, &self.setup.models).entry;
        // An entry that can't send an effort is only a trap.
        if fitted == entry || wire::no_entry_helps(&self.setup.choice.platform).is_some() {
            self.remove_entry();
        } else {
            self.put(fitted);
        }
        true
    }

    fn mend_at_provider(&mut self, failure: &ProviderFailure, trip: &Trip) -> bool {
        match failure {
            ProviderFailure::Settings(_, rejected) => {
                rejected
                    .iter()
                    .for_each(|setting| _ = self.remove_parameters(&[key_of(*setting)]));
                true
            }
            ProviderFailure::TakesNoEffort(_) => self.send_no_effort(trip),
            ProviderFailure::EffortNotAccepted(model, sent) if trip.outcome() == Outcome::FromParameters => {
                let Some(nearest) = sent.nearest(model.certain_efforts()) else { return false };
                self.fix_effort(nearest);
                true
            }
            ProviderFailure::TaskLost(needing) if needing.is_some() || self.may_need_responses() => {
                self.edit_parameters(ParameterEdit::Set("store".to_owned(), false.into()));
                true
            }
            // Any other failure is the entry's to mend.
            _ if !self.may_change_catalog() => false,
            _ => self.mend_entry(failure),
        }
    }

    fn mend_entry(&mut self, failure: &ProviderFailure) -> bool {
        let needs_responses =
            matches!(failure, ProviderFailure::NeedsResponses(_) | ProviderFailure::ToolsNeedResponses(_));
        if needs_responses && self.situation.client().is_some_and(|client| !client.has_responses()) {
            self.end_with(NamedAdvice::UseCompatiblePlatform, Harm::BlocksResume);
            return true;
        }
        match self.setup.entry() {
            Some(entry) => provider_fix(&entry, failure).is_some_and(|fix| self.edit(fix.edits)),
            None => self.register() || self.register_guess(),
        }
    }

    /// A catalog that the case lacks, or names that it doubts, are no ground for changing what nobody complained of.
    fn may_change_catalog(&self) -> bool {
        let situation = self.situation;
        situation.has_names()
            && (self.finding.depends_on_catalog() || (situation.has_firm_names() && situation.knows_entry()))
    }

    /// Chat Completions is no way out for a model that needs Responses, and an unknown one may.
    fn may_need_responses(&self) -> bool {
        let (models, scope) = (&self.setup.models, self.setup.scope());
        let is_known = self.setup.model().is_some_and(|model| model.maker.is_some());
        let is_hinted = models
            .hinted_by(&scope.model)
            .is_some_and(|model| model.needs_responses.is_some());
        !is_known && (is_hinted || !platforms::forgets_responses(&scope.platform))
    }

    fn send_no_effort(&mut self, trip: &Trip) -> bool {
        if self.situation.may_reason {
            self.lower_to(Merit::GivesUp);
        }
        if trip.outcome() == Outcome::FromParameters {
            let had_effort = self.remove_parameters(&EFFORT_KEYS);
            let had_output_config = self.remove_parameters(&["output_config"]);
            return had_effort || had_output_config;
        }
        match self.situation.client() {
            Some(Client::Azure) if is_legacy(&self.setup.scope()) => {
                self.end_with(NamedAdvice::RenameDeployment, Harm::BlocksResume);
            }
            _ if is_legacy(&self.setup.scope()) => {
                self.end_with(NamedAdvice::UseCompatiblePlatform, Harm::BlocksResume)
            }
            _ if self.may_change_catalog() => self.remove_entry(),
            _ => return false,
        }
        true
    }

    fn remove_entry(&mut self) {
        if self.setup.has_override() {
            return self.end_with(NamedAdvice::RemoveOverride, Harm::BlocksResume);
        }
        self.replace(&self.setup.scope(), None);
        if is_effort_rejected(&self.setup.trip(Some(Effort::Medium))) {
            self.last_steps.push(Step::Choose(None));
        }
    }

    /// One effort for every task, from Model Parameters.
    pub fn fix_effort(&mut self, effort: Effort) {
        self.remove_parameters(&EFFORT_KEYS);
        // The newest settings dialog rejects an effort at the top level, and the backend reads it in `extra_body` too.
        let (key, value) = match self.situation.client() {
            Some(Client::Anthropic) => ("output_config", json!({"effort": effort})),
            _ => ("extra_body", json!({"reasoning_effort": effort})),
        };
        self.edit_parameters(ParameterEdit::Set(key.to_owned(), value));
    }

    fn can_an_entry_help(&self) -> bool {
        !self.setup.choice.codex && wire::no_entry_helps(&self.setup.scope().platform).is_none()
    }

    /// Gives the model an entry, if the case shows which efforts it takes.
    pub fn register(&mut self) -> bool {
        let scope = self.setup.scope();
        if !self.can_an_entry_help() {
            return false;
        }
        if !self.setup.rules.release().reads_catalogs {
            self.update(Gain::ReadsCatalogs);
            if self.setup.entry().is_some() {
                return true;
            }
        }
        if self.setup.rules.built_in().get(&scope).is_some() {
            self.restore_built_ins();
            return true;
        }
        let known = self.setup.model().filter(|model| model.efforts.is_some());
        let near = near_miss(&self.setup);
        // No request has a platform's other name, so nothing is lost with such an entry.
        if let Some(entry) = near.as_ref().filter(|entry| platforms::as_alias(&entry.platform).is_some()) {
            self.replace(&entry.scope, None);
        }
        match (known, near) {
            (Some(model), _) if model.certain_efforts().is_empty() => false,
            (Some(model), near) => {
                let source = near.map_or(EntrySource::Known, |entry| EntrySource::NearMiss(entry.scope));
                self.add_entry(&Base::Model(model), source)
            }
            (None, Some(entry)) => {
                self.add_entry(&Base::Entry(entry.clone().into()), EntrySource::NearMiss(entry.scope))
            }
            (None, None) => false,
        }
    }

    /// The same where nothing shows that. For a name that people choose, the customer is asked instead.
    pub fn register_guess(&mut self) -> bool {
        let scope = self.setup.scope();
        if !self.can_an_entry_help() || self.setup.taken_efforts().is_some() {
            return false;
        }
        // A provider's error that calls for Responses is answered whatever the efforts are.
        let is_base_named = self.situation.facts.base.is_some() || self.finding.is_from_outside();
        if has_chosen_names(&scope) && !is_base_named {
            self.lower_to(Merit::Guess);
            self.needs.push(Missing::Base);
        }
        match self
            .setup
            .models
            .hinted_by(&scope.model)
            .filter(|model| !model.certain_efforts().is_empty())
        {
            Some(model) => self.add_entry(&Base::Model(model.clone()), EntrySource::Like(model.name.clone())),
            None => self.add_entry(&Base::usual_efforts(), EntrySource::Guessed),
        }
    }

    fn add_entry(&mut self, base: &Base, source: EntrySource) -> bool {
        let TaskSetup { choice, models, .. } = &self.setup;
        let mut entry = starting_entry(base, &choice.platform, &choice.model, models).entry;
        if matches!(source, EntrySource::Like(_)) {
            // A guess must not travel with the catalog as a fact.
            entry.revision = first_revision(&choice.model);
        }
        let lacking: Vec<_> = Effort::ALL
            .into_iter()
            .filter(|effort| !entry.efforts.contains(effort))
            .collect();
        let nearest = as_nearest(&entry, &lacking);
        self.put(entry);
        // A model without an entry takes every effort, and a copy must not turn one into a rejection.
        self.edit(nearest);
        self.entry_source = source;
        true
    }

    pub fn restore_built_ins(&mut self) {
        let built_in = self.setup.rules.built_in().entries().to_vec();
        for entry in built_in {
            if self.setup.catalog.get(&entry.scope).is_none() {
                self.replace(&entry.scope, Some(Entry::clone(&entry)));
            }
        }
    }
}

/// Sends each of these efforts as the entry sends the nearest that it has.
pub fn as_nearest(entry: &Entry, efforts: &[Effort]) -> Vec<Edit> {
    let nearest = |&effort: &Effort| Some((effort, entry.mapping.get(effort.nearest(&entry.efforts)?)?));
    efforts.iter().filter_map(nearest).flat_map(Edit::sending).collect()
}

/// An entry of theirs that was evidently meant for this model: under another platform, or with other separators.
fn near_miss(setup: &TaskSetup) -> Option<Entry> {
    let scope = setup.scope();
    let letters = |scope: &Scope| scope.model.replace(|c: char| !c.is_alphanumeric(), "");
    let own = setup.catalog.entries().iter().filter(|entry| !setup.rules.ships(&entry.scope));
    own.into_iter()
        .find(|entry| letters(&entry.scope) == letters(&scope))
        .map(|entry| Entry::clone(entry))
}

fn key_of(setting: RejectedSetting) -> &'static str {
    match setting {
        RejectedSetting::Sampling(key) => key,
        RejectedSetting::BothSampling => "top_p",
        RejectedSetting::ForcedTool => "tool_choice",
        RejectedSetting::ThinkingType => "thinking",
    }
}
