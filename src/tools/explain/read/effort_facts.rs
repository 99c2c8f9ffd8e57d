//! The facts about efforts in a clause of an error message, each of which is a [`Tag`].
//!
//! "Invalid value 'xhigh', expected 'low' or 'high'" has all three: an effort was sent (`GotEffort`), the
//! accepted values are listed (`Listed`), and they can only be efforts (`ListedEfforts`).

use super::clause::ComplaintClause;
use super::fields::{is_effort_only_word, is_effort_word};
use super::tags::Tag;

/// Adds whether the clause rejects an effort, and whether it lists the accepted ones.
pub(super) fn add_effort_facts(tags: &mut Vec<Tag>, clause: &ComplaintClause) {
    let rejected_value = clause.rejected_value();
    if rejected_value.as_deref().is_some_and(is_effort_word) {
        tags.push(Tag::GotEffort);
    }

    let Some(accepted) = clause.accepted_efforts() else { return };
    tags.push(Tag::Listed);

    let lists_only_efforts = accepted.iter().all(|value| is_effort_word(value));
    let has_unmistakable_effort = accepted.iter().any(|value| is_unmistakable_effort(value))
        || rejected_value.as_deref().is_some_and(is_unmistakable_effort);
    if lists_only_efforts && has_unmistakable_effort {
        tags.push(Tag::ListedEfforts);
    }
}

/// Whether a value can only be an effort, like "xhigh". `is_effort_only_word` excludes "low", "medium" and
/// "high", which the verbosity takes too. This also excludes "none", which the tool choice takes.
fn is_unmistakable_effort(value: &str) -> bool {
    is_effort_only_word(value) && value != "none"
}
