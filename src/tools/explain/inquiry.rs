//! Makes the explanations of a *case*, which is all that a customer sent, and decides which comes first. The
//! first is the one that the support engineer replies with.
//!
//! An explanation starts either from an error that a program printed, or from a simulation of the customer's
//! *setup*: their model, settings and catalog. The setup is simulated if no error accounts for what the
//! customer complains of.

use super::complaint::Complaint;
use super::diagnosis::{Cause, Diagnosis};
use super::errors::CaseError;
use super::evidence::Evidence;
use super::explanation::Explanation;
use super::facts::{CaseFact, ChosenFacts, FactSources, settle_facts};
use super::follow;
use super::reconstructed_setup::ReconstructedSetup;
use super::symptom::Symptom;
use crate::upstream::eigent::Rules;

/// The input that all explanations of one case share.
pub struct Inquiry<'a> {
    /// What the engineer has set by hand.
    pub chosen: &'a ChosenFacts,
    /// What the customer sent.
    pub evidence: &'a Evidence<'a>,
    /// The rules of the Eigent on the engineer's machine.
    pub local_rules: &'a Rules,
}

impl<'a> Inquiry<'a> {
    /// Explains a case in which the customer complains of something.
    ///
    /// What their setup shows comes first, if it is needed. Then come the errors that fit the complaint, and
    /// then the others.
    pub fn answer_complaint(
        &self,
        complaint: &Complaint<'a>,
        errors: Vec<CaseError<'a>>,
    ) -> Vec<Explanation> {
        let (fitting_errors, other_errors): (Vec<_>, Vec<_>) = errors
            .into_iter()
            .partition(|error| complaint.is_explained_by(error) && !self.is_about_another_model(error));

        let mut explanations = Vec::new();
        if let Some(from_setup) = self.setup_explanation_if_better(complaint, fitting_errors.first()) {
            explanations.push(from_setup);
        }
        for error in fitting_errors {
            explanations.push(self.explain_error(error, Some(&complaint.symptom)));
        }
        for error in other_errors {
            explanations.push(self.explain_unrelated_error(error));
        }
        explanations
    }

    /// Explains a case in which nobody complains of anything. If it has no error that says much, the
    /// customer's files are examined too.
    pub fn answer_without_complaint(&self, mut errors: Vec<CaseError<'a>>) -> Vec<Explanation> {
        // Errors about another model than the chosen one go last.
        errors.sort_by_key(|error| self.is_about_another_model(error));
        // An error is old if it appears only in the quoted history of a mail.
        let has_only_old_errors = !errors.is_empty() && errors.iter().all(|error| error.is_quoted);
        let has_informative_error = errors.iter().any(is_informative);

        let mut explanations: Vec<_> =
            errors.into_iter().map(|error| self.explain_error(error, None)).collect();
        if has_informative_error && !has_only_old_errors {
            return explanations;
        }

        // Every explanation needs an error, so a blank one stands in for the explanation from the setup.
        let blank_error = CaseError::without_text();
        let customer = self.reconstruct_setup(&blank_error, None);
        if let Some(diagnosis) = self.find_fault_in_setup(&customer) {
            // An invalid catalog makes every model fail, so it beats any error. Other faults beat old ones.
            let goes_first = diagnosis.cause == Cause::InvalidCatalog || has_only_old_errors;
            let explanation = self.explain_error(CaseError { diagnosis, ..blank_error }, None);
            if goes_first {
                explanations.insert(0, explanation);
            } else {
                explanations.push(explanation);
            }
        } else if explanations.is_empty() || has_only_old_errors {
            // There is nothing current to reply about, so the reply says that no cause was found.
            explanations.insert(0, Explanation::new(blank_error, customer));
        }
        explanations
    }

    /// What the setup shows about the complaint, unless `best_error` is a better answer to it.
    fn setup_explanation_if_better(
        &self,
        complaint: &Complaint<'a>,
        best_error: Option<&CaseError>,
    ) -> Option<Explanation> {
        let Some(error) = best_error else {
            return Some(self.explain_from_setup(complaint));
        };
        // An error is old if it appears only in the quoted history of a mail.
        let is_old = error.is_quoted;
        let is_weak_answer = is_old || error.is_about_something_else();
        if !is_weak_answer {
            return None;
        }

        // The error is old, or is about something like a rate limit, so a certain cause in the
        // setup may beat it.
        let from_setup = self.explain_from_setup(complaint);
        let is_certain = from_setup.is_cause_found() && !from_setup.probable;
        // If the setup fails inside Eigent, a task never reaches the provider's endpoint, so an error from
        // the provider must be older than that setup.
        let fails_before_endpoint = !from_setup.diagnosis.is_from_endpoint();
        if is_certain && (is_old || fails_before_endpoint) { Some(from_setup) } else { None }
    }

    /// Simulates the setup to find the cause of the complaint. The diagnosis is put into the general notice
    /// that Eigent's window showed, or else into a blank error.
    fn explain_from_setup(&self, complaint: &Complaint<'a>) -> Explanation {
        let mut error = complaint.notice.clone().unwrap_or_else(CaseError::without_text);
        let customer = self.reconstruct_setup(&error, Some(&complaint.symptom));

        let notice = complaint.notice.as_ref().map(|notice| &notice.diagnosis);
        error.diagnosis = follow::cause_of_symptom(complaint.symptom.value, notice, &customer);
        Explanation::new(error, customer)
    }

    /// What is wrong with the customer's files, or with the model that the engineer asks about.
    fn find_fault_in_setup(&self, customer: &ReconstructedSetup) -> Option<Diagnosis> {
        if let Some(diagnosis) = follow::cause_in_files(customer) {
            return Some(diagnosis);
        }

        // A model's name with nothing else is taken as the question whether tasks on that model fail.
        let has_only_model_name = !self.chosen.model.trim().is_empty() && self.evidence.items.is_empty();
        if !has_only_model_name {
            return None;
        }
        let diagnosis = follow::cause_of_symptom(Symptom::Fails, None, customer);
        if diagnosis.cause == Cause::Unrecognized { None } else { Some(diagnosis) }
    }

    /// Explains an error that isn't what the customer complains of.
    fn explain_unrelated_error(&self, error: CaseError<'a>) -> Explanation {
        if !self.is_about_another_model(&error) {
            return self.explain_error(error, None);
        }

        // The model and the settings that the engineer chose are those of the complaint, not of this error.
        let only_release = ChosenFacts { release: self.chosen.release, ..ChosenFacts::default() };
        let inquiry = Inquiry { chosen: &only_release, ..*self };
        inquiry.explain_error(error, None)
    }

    fn explain_error(&self, error: CaseError<'a>, symptom: Option<&CaseFact<Symptom>>) -> Explanation {
        let customer = self.reconstruct_setup(&error, symptom);
        Explanation::new(error, customer)
    }

    /// Works out the facts for this error, and the setup that they describe.
    fn reconstruct_setup(
        &self,
        error: &CaseError<'a>,
        symptom: Option<&CaseFact<Symptom>>,
    ) -> ReconstructedSetup<'a> {
        let facts = settle_facts(&FactSources {
            chosen: self.chosen,
            evidence: self.evidence,
            local_rules: self.local_rules,
            diagnosis: &error.diagnosis,
            symptom: symptom.cloned(),
            names_near_error: error.names_nearby.clone(),
        });
        ReconstructedSetup::new(self.evidence, facts, &error.diagnosis, self.local_rules)
    }

    /// Whether the log says that the error happened on another model than the one that the engineer chose.
    fn is_about_another_model(&self, error: &CaseError) -> bool {
        let chosen_model = self.chosen.model.trim();
        if chosen_model.is_empty() {
            return false;
        }
        error
            .logged_model
            .is_some_and(|model| !model.eq_ignore_ascii_case(chosen_model))
    }
}

/// Whether the error names a cause, or at least has a digest (an entry's fingerprint) to look up.
fn is_informative(error: &CaseError) -> bool {
    error.diagnosis.cause != Cause::Unrecognized || error.diagnosis.digest.is_some()
}
