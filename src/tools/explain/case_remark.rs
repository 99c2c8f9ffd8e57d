//! The side notes of an explanation, for the engineer who answers the customer. For example, an error with a
//! digest that matches no known entry gets the remark `UnknownDigest`. The *case* is what the customer sent.

use super::customer::Customer;
use super::diagnosis::Diagnosis;
use super::facts::DigestMatch;
use super::material::Unreadable;
use crate::base::redact::Shown;
use crate::base::report::Severity;
use crate::upstream::eigent::{Basis, newer_version_caveat};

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

/// The remarks that belong to this one error.
pub(super) fn remarks_for(diagnosis: &Diagnosis, customer: &Customer) -> Vec<CaseRemark> {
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
fn version_caveat(customer: &Customer) -> Option<String> {
    if let Some(version) = &customer.facts.version
        && let Some(caveat) = newer_version_caveat(version)
    {
        return Some(caveat);
    }

    let rules = &customer.setup.rules;
    // The basis is `Chosen` if the engineer named the release.
    if rules.basis() == Basis::Chosen { rules.caveat().map(str::to_owned) } else { None }
}
