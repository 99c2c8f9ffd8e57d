//! Records a deployment's base, the model that it runs, in the revision of its catalog entry, and reads it
//! back. For example, `runs_gpt-6-luna_1` records `gpt-6-luna`. That way the base travels with the catalog.
//!
//! A revision is a label in the entry, and the team may choose its text.

use super::known::Models;
use super::model::ModelFacts;
use crate::base::redact::holds_credential;
use crate::upstream::eigent::{MAX_REVISION_LENGTH, is_revision_char};
use crate::upstream::model_name::plain_spelling;

/// How a revision that records a base starts.
const BASE_PREFIX: &str = "runs_";

/// The revision of an entry that `modelcap verify` made for a deployment whose base it didn't know.
pub const VERIFIED_REVISION: &str = "verified_1";

impl Models {
    /// The name of the base that a revision records, if it records one.
    ///
    /// People may have added to the revision's end, as in `runs_gpt-6-luna_2_hotfix`, so the name can end at
    /// any underscore. The longest name that is a known model wins, or else the longest of all.
    pub fn base_recorded_in<'a>(&self, revision: &'a str) -> Option<&'a str> {
        let after_prefix = revision.strip_prefix(BASE_PREFIX)?;

        let mut longest_name = None;
        for (underscore_index, _) in after_prefix.rmatch_indices('_') {
            let name = &after_prefix[..underscore_index];
            if name.is_empty() {
                continue;
            }
            if self.find(name).is_some() {
                return Some(name);
            }
            if longest_name.is_none() {
                longest_name = Some(name);
            }
        }
        longest_name
    }

    /// The first of these revisions that records a base. The caller puts the revision that it prefers first,
    /// such as an override's before a catalog entry's.
    pub fn first_revision_with_base<'a>(&self, revisions: [Option<&'a str>; 2]) -> Option<&'a str> {
        revisions
            .into_iter()
            .flatten()
            .find(|revision| self.base_recorded_in(revision).is_some())
    }

    /// `Some(true)` if the revision records this base, `Some(false)` if another, and `None` if none.
    pub fn revision_records_base(&self, revision: &str, base: &str) -> Option<bool> {
        let recorded_base = self.base_recorded_in(revision)?;
        Some(self.is_same_model(recorded_base, base))
    }

    /// Whether two names mean the same model. Two unknown names do if a revision would spell them alike.
    pub fn is_same_model(&self, first_name: &str, second_name: &str) -> bool {
        let first_model = self.find(first_name);
        let second_model = self.find(second_name);
        if first_model.is_none() && second_model.is_none() {
            return spelling_in_revision(first_name) == spelling_in_revision(second_name);
        }
        first_model == second_model
    }

    /// The revision that records a known model. `None` if it would be too long, or if the model couldn't be
    /// found again from it.
    pub fn revision_for_model(&self, model: &ModelFacts) -> Option<String> {
        let spelling = spelling_in_revision(&model.name);
        let model_read_back = self.find(&spelling)?;
        if model_read_back.name != model.name {
            return None;
        }
        first_revision_for(&spelling)
    }

    /// The revision that records a base by its name, whether or not that is a known model. `None` if the name
    /// is too long, looks like an API key, or couldn't be read back.
    pub fn revision_for_base(&self, base: &str) -> Option<String> {
        if let Some(model) = self.find(base) {
            return self.revision_for_model(model);
        }

        let revision = first_revision_for(&spelling_in_revision(base))?;
        if holds_credential(base) {
            return None;
        }
        let can_be_read_back = self.revision_records_base(&revision, base) == Some(true);
        if can_be_read_back { Some(revision) } else { None }
    }
}

/// The first revision of an entry, `runs_SPELLING_1`, unless that is longer than Eigent allows.
fn first_revision_for(spelling: &str) -> Option<String> {
    let revision = format!("{BASE_PREFIX}{spelling}_1");
    if revision.len() <= MAX_REVISION_LENGTH { Some(revision) } else { None }
}

/// A model's name in lower case and without a host's additions, so `OpenAI/GPT-5-2025-08-07` gives `gpt-5`.
/// Each character that a revision may not have becomes a hyphen.
fn spelling_in_revision(name: &str) -> String {
    plain_spelling(name).replace(|c| !is_revision_char(c), "-")
}
