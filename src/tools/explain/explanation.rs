//! The answer to one error or symptom of a customer's: its cause, the facts that it rests on, and the fixes.
//! For example, a log in which the provider rejects the effort `max` gives an [`Explanation`] with the cause
//! `UnsupportedEffort`, the lines that mention the error, and the fixes to offer.
//!
//! This file holds the answer as data. `wording` adds the methods that give its sentences, the reply to the
//! customer and the JSON. The *case* is everything that the customer sent, and the *engineer* is Modelcap's
//! user, who answers them. A [`Diagnosis`] is a cause with its particulars, such as the rejected effort.
//! Its `detail` tells apart errors with the same cause.

use super::case_error::{CaseError, ErrorId, LogPosition};
use super::case_remark::CaseRemark;
use super::case_remark::remarks_for;
use super::cause::Cause;
use super::customer::Customer;
use super::customer_setup::CustomerSetup;
use super::detail::Detail;
use super::diagnosis::{Diagnosis, RejectedBy};
use super::facts::{FactOrigin, Facts};
use super::fix::{Fix, MissingInfo};
use super::fixes;
use super::observation::SetupObservation;
use crate::base::redact::Shown;

/// The answer to one error or symptom of a case.
#[derive(Clone, Debug)]
pub struct Explanation {
    pub id: ErrorId,
    /// This and the next two fields are copies of the diagnosis's own, for callers outside Explain.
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
    /// The platform, the model, the release and so on, each with where it comes from.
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
    /// Notes for the engineer and not for the customer, such as that a file couldn't be read.
    pub(super) remarks: Vec<CaseRemark>,
}

impl Explanation {
    /// Plans the fixes for the error, and gathers everything that the answer is made of.
    pub(super) fn new(error: CaseError, mut customer: Customer) -> Self {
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
        // A wrong key or a spent quota has no `Cause` of its own, but it is an answer all the same.
        let is_about_other_topic = matches!(self.diagnosis.detail, Detail::About(_));
        if self.cause == Cause::Unrecognized {
            return is_about_other_topic;
        }

        // "This task couldn't continue" and "my effort changes nothing" only say what the customer saw. So
        // does a complaint that the simulation of their setup doesn't bear out.
        let is_only_symptom = matches!(self.cause, Cause::DetailsHidden | Cause::NoEffect)
            || self.diagnosis.detail == Detail::Unexplained;
        let setup_shows_something = !self.observations.is_empty();
        !is_only_symptom || setup_shows_something
    }

    /// What the reply asks the customer for.
    pub fn missing(&self) -> Vec<MissingInfo> {
        self.fixes
            .iter()
            .filter(|fix| fix.is_in_reply)
            .filter_map(Fix::request)
            .collect()
    }

    /// Whether the case has no error and no symptom, so that it may not be about a model or a task at all.
    pub fn is_off_topic(&self) -> bool {
        self.has_blank_diagnosis() && self.facts.symptom.is_none()
    }

    /// Whether the engineer has named a model, and nothing is said or found to be wrong with it.
    pub(super) fn is_plain_question(&self) -> bool {
        let model = self.facts.model.as_ref();
        let is_model_chosen = model.is_some_and(|model| model.origin == FactOrigin::Chosen);
        is_model_chosen && self.has_blank_diagnosis()
    }

    /// Whether neither an error's text nor the setup has given a cause, or any particular of one.
    fn has_blank_diagnosis(&self) -> bool {
        self.diagnosis == Diagnosis::default()
    }

    /// Whether another catalog could give another answer.
    pub fn rests_on_catalog(&self) -> bool {
        if !self.setup.rules.release().reads_catalogs {
            return false;
        }

        let asks_for_catalog = self.missing().contains(&MissingInfo::Catalog);
        // A digest in the error is the hash of an entry, which another catalog might have.
        let has_digest = self.diagnosis.digest.is_some();
        self.diagnosis.depends_on_catalog() || asks_for_catalog || has_digest || self.is_plain_question()
    }
}
