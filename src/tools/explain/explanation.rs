//! The answer to one error or complaint of a customer's: its cause, the facts that it rests on, and the
//! fixes.
//!
//! This file holds the answer as data. `wording` adds the methods that give its sentences, the reply to the
//! customer and the JSON. The *case* is everything that the customer sent, and the *engineer* is Modelcap's
//! user, who answers them.

use std::sync::Arc;

use super::diagnosis::{Cause, Detail, Diagnosis, RejectedBy};
use super::errors::{CaseError, ErrorId, LogPosition};
use super::facts::{DigestMatch, FactOrigin, Facts};
use super::fix::{Fix, MissingInfo};
use super::fixes;
use super::material::Unreadable;
use super::observation::SetupObservation;
use super::reconstructed_setup::ReconstructedSetup;
use super::their_catalog::CatalogUse;
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Basis, Catalog, Rules, newer_version_caveat};
use crate::upstream::models::Models;
use crate::upstream::wire::EffortDiagram;

/// The answer to one error or symptom of a case.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub id: ErrorId,
    pub cause: Cause,
    /// Who stopped the task, if anyone is known to have.
    pub rejected_by: Option<RejectedBy>,
    /// Whether the cause is only likely: the error's wording isn't a known one, or the setup
    /// only suggests it.
    pub probable: bool,
    /// How often the error happened.
    pub times: usize,
    /// When it last happened, on the clock of whoever wrote the log.
    pub time: Option<jiff::civil::DateTime>,
    /// The lines of the case that mention the error, in order.
    pub places: Vec<LogPosition>,
    pub facts: Facts,
    /// The fixes, with the best first. Requests for more information come last.
    pub fixes: Vec<Fix>,
    pub setup: CustomerSetup,
    /// Whether the customer has sent a key or a password.
    pub(super) has_key: bool,
    /// All the particulars of the cause.
    pub(super) diagnosis: Diagnosis,
    /// The name of the file or paste that first mentions the error.
    pub(super) first_item_name: Option<Shown>,
    /// What the customer's setup shows, beyond the cause itself.
    pub(super) observations: Vec<SetupObservation>,
    pub(super) remarks: Vec<CaseRemark>,
}

/// The release of Eigent, the catalog and the model that an explanation is about. The window uses them to
/// answer more questions.
#[derive(Clone, Debug)]
pub struct CustomerSetup {
    /// Which catalog the customer's Eigent reads.
    pub catalog_use: CatalogUse,
    /// The file name of the catalog in the case, if their Eigent reads that one.
    pub catalog_name: Option<Shown>,
    /// The valid entries of the catalog that the explanation goes by.
    pub catalog: Arc<Catalog>,
    /// Whether their Eigent fails to load its catalog.
    pub is_catalog_rejected: bool,
    /// How many entries of their catalog fail every task.
    pub failing_entries: usize,
    /// The rules of their release.
    pub rules: Rules,
    /// The table of models, corrected by what the error says about their model.
    pub models: Models,
    /// Their model and its settings, as a question for Inspect. `None` if the platform or the
    /// model is missing.
    pub question: Option<Question>,
}

/// A note for the engineer who answers the ticket. It is no part of the reply.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseRemark {
    /// The digest in the error, which is the fingerprint of a catalog entry, belongs to this model.
    Digest(DigestMatch),
    /// The digest in the error matches no entry at hand.
    UnknownDigest,
    /// The customer's version is newer than any that Modelcap knows. This holds the sentence that says so.
    NewerVersion(String),
    /// The doctor's report has this warning.
    DoctorWarning(Shown),
    /// The member of a zip with this name was skipped, for this reason.
    PassedOver(Shown, Unreadable),
    /// Nobody has said which of two catalogs is the current one, and the file with this name is the guess.
    TakenAsCurrent(Shown),
    /// This many log records or errors were left out, because the case has too many.
    UnreadRecords(usize),
}

impl Explanation {
    /// Plans the fixes for the error, and gathers everything that the answer is made of.
    pub(super) fn new(error: CaseError, mut customer: ReconstructedSetup) -> Self {
        let CaseError { id, diagnosis, times, time, places, .. } = error;
        // What the error says about the model corrects the table of models, before any fix is simulated.
        customer.learn_from(&diagnosis);
        let (fixes, observations) = fixes::find_fixes(&diagnosis, &customer);

        let items = customer.evidence.items;
        // An error has no id yet if no text mentions it.
        let id = id.unwrap_or_else(|| ErrorId::WithoutText {
            first_item_id: items.first().map(|item| item.id),
            model: customer.facts.model.as_ref().map(|model| model.value.clone()),
            cause: diagnosis.cause,
        });
        Self {
            id,
            cause: diagnosis.cause,
            rejected_by: diagnosis.rejected_by,
            probable: diagnosis.probable,
            times,
            time,
            first_item_name: places.first().map(|place| items[place.item_index].name.clone()),
            places,
            remarks: remarks_for(&diagnosis, &customer),
            has_key: items.iter().any(|item| item.clues.has_key),
            setup: CustomerSetup::new(&customer, &diagnosis),
            facts: customer.facts,
            fixes,
            observations,
            diagnosis,
        }
    }

    /// Whether the explanation names a cause, rather than only asking for more information.
    pub fn is_cause_found(&self) -> bool {
        let setup_shows_something = !self.observations.is_empty();
        match self.cause {
            // An error about another topic, such as a quota, is a cause too.
            Cause::Unrecognized => matches!(self.diagnosis.detail, Detail::About(_)),
            // These only say what the customer saw: a general notice, or an effort that changes nothing.
            Cause::DetailsHidden | Cause::NoEffect => setup_shows_something,
            // `Unexplained` means that the setup, as far as the case shows it, doesn't lead to the symptom.
            _ => self.diagnosis.detail != Detail::Unexplained || setup_shows_something,
        }
    }

    /// What the reply asks the customer for.
    pub fn missing(&self) -> Vec<MissingInfo> {
        self.fixes
            .iter()
            .filter(|fix| fix.is_in_reply)
            .filter_map(Fix::request)
            .collect()
    }

    /// Whether the diagram of what becomes of each effort on their setup illustrates the cause. A
    /// diagram in which all goes well would contradict an explanation of a failure.
    pub fn is_shown_by(&self, diagram: &EffortDiagram) -> bool {
        if self.is_plain_question() {
            return true;
        }
        // The diagram can't show a catalog that the case lacks, an unknown cause, or a task that won't
        // resume.
        if self.setup.catalog_use == CatalogUse::Unseen
            || !self.is_cause_found()
            || self.cause.is_about_resume()
        {
            return false;
        }

        // A fix that works in a simulation shows that the cause lies in the setup.
        let is_cause_in_setup = self.rests_on_catalog() || self.fixes.iter().any(|fix| fix.is_simulated);
        let shows_failure = diagram.lanes.iter().any(|row| row.tone == Tone::Bad);
        // With `NoEffect` nothing was rejected, so a diagram without a failure fits it too.
        is_cause_in_setup && (shows_failure || self.cause == Cause::NoEffect)
    }

    /// Whether the case has no error and no symptom, so that it may not be about a model or a task at all.
    pub fn is_off_topic(&self) -> bool {
        self.diagnosis == Diagnosis::default() && self.facts.symptom.is_none()
    }

    /// Whether the engineer has named a model, and nothing is said or found to be wrong with it.
    pub(super) fn is_plain_question(&self) -> bool {
        let model = self.facts.model.as_ref();
        let is_model_chosen = model.is_some_and(|model| model.origin == FactOrigin::Chosen);
        is_model_chosen && self.diagnosis == Diagnosis::default()
    }

    /// Whether another catalog could give another answer.
    pub fn rests_on_catalog(&self) -> bool {
        if !self.setup.rules.release().reads_catalogs {
            return false;
        }

        let asks_for_catalog = self.missing().contains(&MissingInfo::Catalog);
        let has_digest = self.diagnosis.digest.is_some();
        self.diagnosis.depends_on_catalog() || asks_for_catalog || has_digest || self.is_plain_question()
    }
}

impl CustomerSetup {
    fn new(customer: &ReconstructedSetup, diagnosis: &Diagnosis) -> Self {
        let setup = &customer.setup;
        let mut catalog_name = None;
        let mut failing_entries = 0;
        if customer.catalog_use == CatalogUse::Theirs
            && let Some(file) = &customer.evidence.catalog
        {
            catalog_name = Some(file.name.clone());
            failing_entries = file.checked.report.failing_entries;
        }

        Self {
            catalog_use: customer.catalog_use,
            catalog_name,
            catalog: setup.catalog.clone(),
            is_catalog_rejected: setup.is_catalog_rejected,
            failing_entries,
            rules: setup.rules.clone(),
            models: setup.models.clone(),
            question: question_for_inspect(customer, diagnosis),
        }
    }
}

fn question_for_inspect(customer: &ReconstructedSetup, diagnosis: &Diagnosis) -> Option<Question> {
    let facts = &customer.facts;
    let choice = &customer.setup.choice;
    let platform = facts.platform.as_ref()?;
    let model = facts.model.as_ref()?;

    let effort = customer.effort().or(diagnosis.rejected_effort());
    let parameters = facts.parameters.as_ref().map(|parameters| parameters.value.clone().into());
    Some(Question {
        base: facts.base.as_ref().map(|base| base.value.clone()),
        effort: effort.map(|effort| effort.to_string()),
        codex: choice.codex,
        capability_override: choice.capability_override.clone(),
        config: parameters.unwrap_or_default(),
        ..Question::new(&platform.value, &model.value)
    })
}

/// The remarks that belong to this one error.
fn remarks_for(diagnosis: &Diagnosis, customer: &ReconstructedSetup) -> Vec<CaseRemark> {
    let mut remarks = Vec::new();
    if let Some(digest_match) = &customer.facts.digest_match {
        remarks.push(CaseRemark::Digest(digest_match.clone()));
    } else if diagnosis.digest.is_some() {
        remarks.push(CaseRemark::UnknownDigest);
    }

    if let Some(caveat) = version_caveat(customer) {
        remarks.push(CaseRemark::NewerVersion(caveat));
    }

    if let Some(report) = customer.evidence.doctor_report {
        for finding in &report.findings {
            if finding.severity == Severity::Warning {
                remarks.push(CaseRemark::DoctorWarning(Shown::anonymous(&finding.message)));
            }
        }
    }
    remarks
}

/// A warning if the version that the case states, or that the engineer chose, is newer than any known one.
fn version_caveat(customer: &ReconstructedSetup) -> Option<String> {
    if let Some(version) = &customer.facts.version
        && let Some(caveat) = newer_version_caveat(version)
    {
        return Some(caveat);
    }

    let rules = &customer.setup.rules;
    // The basis is `Chosen` if the engineer named the release.
    if rules.basis() == Basis::Chosen { rules.caveat().map(str::to_owned) } else { None }
}
