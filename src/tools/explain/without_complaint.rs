//! Explains a *case*, which is all that a customer sent, if nobody in it says what is wrong. It may be a bare
//! log or a catalog file.
//!
//! Each error gets an explanation. Unless those say enough, the customer's files are searched for a *fault*
//! too:
//!
//! | The errors are                       | With a fault                                   | Without one              |
//! | ------------------------------------ | ---------------------------------------------- | ------------------------ |
//! | none, or only old ones in a quote    | It comes first                                 | "No cause" comes first   |
//! | current, but none says much           | It comes last, or first for an invalid catalog | Nothing is added         |
//!
//! Every `Explanation` is built around a `CaseError`, so a fault gets a blank one, with no text.

use super::case_error::CaseError;
use super::cause::Cause;
use super::cause_in_files::cause_in_files;
use super::cause_in_setup;
use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::explanation::Explanation;
use super::inquiry::Inquiry;
use super::symptom::Symptom;

impl<'a> Inquiry<'a> {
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
