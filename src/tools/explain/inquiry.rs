//! Makes the explanations of a *case*, which is all that a customer sent, and decides which comes first. The
//! first is the one that the support engineer replies with.
//!
//! A [`Complaint`] is what the customer sees go wrong: a `symptom`, such as failing tasks, and perhaps the
//! `notice` that Eigent's window showed.
//!
//! An explanation starts either from an error that a program printed, or from a simulation of the customer's
//! *setup*: their model, settings and catalog, which a [`Customer`] holds. For example, a mail says that
//! tasks fail, and its only error is an old one in the quoted history (`is_quoted`). If the setup shows a
//! certain cause, that comes first, and the old error second.

use super::case_error::CaseError;
use super::cause_in_setup;
use super::complaint::Complaint;
use super::customer::Customer;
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
    pub(super) fn explain_error(
        &self,
        error: CaseError<'a>,
        symptom: Option<&CaseFact<Symptom>>,
    ) -> Explanation {
        let customer = self.reconstruct_customer(&error, symptom);
        Explanation::new(error, customer)
    }

    /// Works out the facts for this error (release, model, effort and so on) and the setup they describe.
    pub(super) fn reconstruct_customer(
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
    pub(super) fn is_about_another_model(&self, error: &CaseError) -> bool {
        let chosen_model = self.chosen.model.trim();
        if chosen_model.is_empty() {
            return false;
        }
        error
            .logged_model
            .is_some_and(|model| !model.eq_ignore_ascii_case(chosen_model))
    }
}
