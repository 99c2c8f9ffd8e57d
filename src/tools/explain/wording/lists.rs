//! Lists of models and of errors in a reply, cut short so that a large catalog can't flood it.

use crate::base::redact::Shown;
use crate::base::text::{count, join_at_most};
use crate::tools::explain::fix::CatalogFlaw;
use crate::upstream::eigent::Scope;

/// The most models, changes or errors that one list names.
pub const MAX_LISTED: usize = 5;

/// The models' names without their platforms, each name once, such as "gpt-6-sol and gpt-6-luna".
pub fn model_names<'a>(scopes: impl IntoIterator<Item = &'a Scope>) -> String {
    let mut names = Vec::new();
    for scope in scopes {
        let name = Shown::name(&scope.masked().model);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    join_at_most(names, MAX_LISTED)
}

/// Who corrects the errors in a customer's file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CorrectedBy {
    /// We attach the corrected file, so the reply only names the errors.
    Us,
    /// The reply also says how to correct each error.
    Customer,
}

/// The sentences that list the errors in a customer's file, each with its line.
pub fn flaw_sentences(flaws: &[CatalogFlaw], corrected_by: CorrectedBy) -> Vec<String> {
    let mut sentences = Vec::new();
    for flaw in flaws.iter().take(MAX_LISTED) {
        sentences.push(format!("Line {}: {}", flaw.line, flaw.message));
        if corrected_by == CorrectedBy::Customer
            && let Some(fix) = &flaw.fix
        {
            sentences.push(format!("{}.", fix.trim_end_matches('.')));
        }
    }

    let unlisted = flaws.len().saturating_sub(MAX_LISTED);
    if unlisted > 0 {
        sentences.push(format!("It has {}.", count(unlisted, "more error", "more errors")));
    }
    sentences
}
