//! Words the notes that the support engineer sees beside a reply. The customer never gets them.
//!
//! A *digest* is the hash of a model's catalog entry, which some of Eigent's errors quote.

use crate::base::redact::Shown;
use crate::base::text::count;
use crate::tools::explain::case_remark::CaseRemark;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::{DigestMatch, DigestSource};
use crate::upstream::eigent::PLACEHOLDER_MODEL;

/// For an error that matches no known message, and whose cause was inferred from its words.
const UNKNOWN_WORDING: &str =
    "The wording isn't a known one, so this was read from the field and the complaint.";

const NO_SYMPTOM: &str =
    "No symptom could be read. If the ticket is about a model or a task, choose one. Otherwise, pass it on.";

impl Explanation {
    /// What the engineer should know or check before sending the reply.
    pub fn notes(&self) -> Vec<Shown> {
        let mut notes: Vec<String> = self.remarks.iter().map(remark_text).collect();

        // `places` are the lines that mention the error, and `probable` means that the cause is only likely.
        let is_from_printed_error = !self.places.is_empty();
        if self.probable && is_from_printed_error && self.diagnosis.field.is_some() {
            notes.push(UNKNOWN_WORDING.to_owned());
        }
        if self.is_off_topic() {
            notes.push(NO_SYMPTOM.to_owned());
        }
        if self.setup.failing_entries > 0 {
            let entries_fail = count(self.setup.failing_entries, "entry fails", "entries fail");
            notes.push(format!("In their catalog, {entries_fail} every task."));
        }
        notes.into_iter().map(Shown::new).collect()
    }
}

fn remark_text(remark: &CaseRemark) -> String {
    match remark {
        CaseRemark::Digest(DigestMatch { scope, found_in }) => {
            format!("The digest is that of {scope} {}.", source_phrase(*found_in))
        }
        CaseRemark::NewerVersion(caveat) => caveat.clone(),
        CaseRemark::UnknownDigest => format!(
            "The digest matches no entry at hand. That of the built-in {PLACEHOLDER_MODEL} can't be computed \
             without an installed Eigent."
        ),
        CaseRemark::DoctorWarning(warning) => format!("Doctor warns: {warning}"),
        CaseRemark::TakenAsCurrent(file_name) => format!(
            "{file_name} is taken for the current catalog, and the other for the earlier one. Check that."
        ),
        CaseRemark::PassedOver(file_name, reason) => format!("{file_name} was passed over: {reason}."),
        CaseRemark::UnreadRecords(records) => format!(
            "The case has so many different records that might hold an error that {} not read.",
            count(*records, "record was", "records were")
        ),
    }
}

/// Where the model was found whose digest is the one in the error.
fn source_phrase(source: DigestSource) -> &'static str {
    match source {
        DigestSource::Catalog => "in the catalog",
        DigestSource::EarlierCatalog => "in the earlier catalog",
        DigestSource::BuiltIn => "in the built-in catalog",
        DigestSource::Override => "in the override",
        // Eigent knows a few models by how their names start, such as `o3`, without any entry.
        DigestSource::Legacy => "with no entry, under the legacy rule",
    }
}
