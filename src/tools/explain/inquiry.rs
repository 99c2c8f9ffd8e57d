//! Makes the explanations of a *case*, which is all that a customer sent, and decides which comes first. The
//! first is the one that the support engineer replies with.
//!
//! An explanation starts either from an error that a program printed, or from a simulation of the customer's
//! *setup*: their model, settings and catalog. For example, a mail says that tasks fail, and its only error
//! is an old one in the quoted history (`is_quoted`). If the setup shows a certain cause, that comes first,
//! and the old error second.
//!
//! Every `Explanation` is built around a `CaseError`. One from the setup may get a blank error, with no text.

use super::case_error::CaseError;
use super::cause::Cause;
use super::cause_in_files::cause_in_files;
use super::cause_in_setup;
use super::complaint::Complaint;
use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::evidence::Evidence;
use super::explanation::Explanation;
use super::facts::{CaseFact, ChosenFacts, FactSources, settle_facts};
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
        let errors_tell = ErrorsTell::of(&errors);
        let mut explanations: Vec<_> =
            errors.into_iter().map(|error| self.explain_error(error, None)).collect();
        if errors_tell == ErrorsTell::Enough {
            return explanations;
        }

        let blank_error = CaseError::without_text();
        let customer = self.reconstruct_customer(&blank_error, None);
        match self.find_fault_in_setup(&customer) {
            Some(diagnosis) => {
                // An invalid catalog fails every model, so it beats any error. Other faults beat old ones.
                let goes_first =
                    diagnosis.cause == Cause::InvalidCatalog || errors_tell == ErrorsTell::NothingCurrent;
                let position = if goes_first { 0 } else { explanations.len() };
                let fault = CaseError { diagnosis, ..blank_error };
                explanations.insert(position, self.explain_error(fault, None));
            }
            // There is nothing to reply about, so the reply says that no cause was found.
            None if errors_tell == ErrorsTell::NothingCurrent => {
                explanations.insert(0, Explanation::new(blank_error, customer));
            }
            None => {}
        }
        explanations
    }

    /// What the setup shows about the complaint, unless `best_error` is a better answer to it.
    fn setup_explanation_if_better(
        &self,
        complaint: &Complaint<'a>,
        best_error: Option<&CaseError>,
    ) -> Option<Explanation> {
        let certain_from_setup = || {
            let explanation = self.explain_from_setup(complaint);
            let is_certain = explanation.is_cause_found() && !explanation.probable;
            is_certain.then_some(explanation)
        };
        match best_error {
            None => Some(self.explain_from_setup(complaint)),
            // Any certain cause beats an old error.
            Some(error) if error.is_quoted => certain_from_setup(),
            // An error such as a rate limit shows that a request reached the provider. If their setup fails
            // before it sends anything, the error must be from before they changed that setup.
            Some(error) if error.is_unrelated_to_settings() => certain_from_setup()
                .filter(|explanation| !explanation.diagnosis.is_from_provider_or_gateway()),
            Some(_) => None,
        }
    }

    /// Simulates the setup to find the cause of the complaint. The diagnosis is put into the general notice
    /// that Eigent's window showed, or else into a blank error.
    fn explain_from_setup(&self, complaint: &Complaint<'a>) -> Explanation {
        let mut error = complaint.notice.clone().unwrap_or_else(CaseError::without_text);
        let customer = self.reconstruct_customer(&error, Some(&complaint.symptom));

        let notice = complaint.notice.as_ref().map(|notice| &notice.diagnosis);
        error.diagnosis = cause_in_setup::cause_of_symptom(complaint.symptom.value, notice, &customer);
        Explanation::new(error, customer)
    }

    /// What is wrong with the customer's files, or with the model that the engineer asks about.
    fn find_fault_in_setup(&self, customer: &Customer) -> Option<Diagnosis> {
        if let Some(diagnosis) = cause_in_files(customer) {
            return Some(diagnosis);
        }

        // A model's name with nothing else is taken as the question whether tasks on that model fail.
        let has_only_model_name = !self.chosen.model.trim().is_empty() && self.evidence.items.is_empty();
        if !has_only_model_name {
            return None;
        }
        let diagnosis = cause_in_setup::cause_of_symptom(Symptom::Fails, None, customer);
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

    /// Explains an error on the setup that it happened on. `symptom` is the complaint, if the error fits one.
    fn explain_error(&self, error: CaseError<'a>, symptom: Option<&CaseFact<Symptom>>) -> Explanation {
        let customer = self.reconstruct_customer(&error, symptom);
        Explanation::new(error, customer)
    }

    /// Works out the facts for this error (release, model, effort and so on) and the setup they describe.
    fn reconstruct_customer(
        &self,
        error: &CaseError<'a>,
        symptom: Option<&CaseFact<Symptom>>,
    ) -> Customer<'a> {
        let facts = settle_facts(&FactSources {
            chosen: self.chosen,
            evidence: self.evidence,
            local_rules: self.local_rules,
            diagnosis: &error.diagnosis,
            symptom: symptom.cloned(),
            names_near_error: error.best_names.clone(),
        });
        Customer::new(self.evidence, facts, &error.diagnosis, self.local_rules)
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

/// How much a case's errors tell, taken together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ErrorsTell {
    /// There are no errors, or only old ones.
    NothingCurrent,
    /// Some error is current, but none is informative.
    Little,
    /// Some error is current, and some error is informative.
    Enough,
}

impl ErrorsTell {
    fn of(errors: &[CaseError]) -> Self {
        if errors.iter().all(|error| error.is_quoted) {
            Self::NothingCurrent
        } else if errors.iter().any(is_informative) {
            Self::Enough
        } else {
            Self::Little
        }
    }
}

/// Whether the error names a cause, or at least has a digest (an entry's fingerprint) to look up.
fn is_informative(error: &CaseError) -> bool {
    error.diagnosis.cause != Cause::Unrecognized || error.diagnosis.digest.is_some()
}
