//! Answers questions about a deployment's *base*, which is the model that it runs, and about the base that
//! its entry was made for.
//!
//! `row.listed` is what the team's lists of deployments say, and an entry's revision can record a base. For
//! example, if the lists say that `east` runs gpt-5.5 and its entry has the revision `runs_gpt-6-luna_1`, the
//! entry isn't made for the base, and the deployment has moved from gpt-6-luna.

use super::row::Row;
use crate::catalog::impact::behaves_like;
use crate::upstream::eigent::{Entry, Rules};
use crate::upstream::inventory::ListedName;
use crate::upstream::models::{Models, VERIFIED_REVISION};

/// Whether the deployment's model takes no effort. For a name that stands for several models, that must
/// be true of each.
pub fn takes_no_effort(row: &Row, models: &Models) -> bool {
    if let Some(model) = &row.serving.model {
        return model.takes_no_effort();
    }
    let bases = &row.listed.bases;
    if bases.is_empty() || row.listed.has_unknown_base {
        return false;
    }
    bases
        .iter()
        .all(|base| models.find(base).is_some_and(|model| model.takes_no_effort()))
}

/// The base that the deployment has moved from: the one that its entry records, if the lists name another.
pub fn moved_from(row: &Row, entry: &Entry, models: &Models) -> Option<String> {
    let recorded_base = models.base_recorded_in(&entry.revision)?;
    let listed_base = row.listed.base()?;
    if models.is_same_model(recorded_base, listed_base) { None } else { Some(recorded_base.to_owned()) }
}

/// Whether the entry's revision says that somebody chose it for the row's base, or that `modelcap verify`
/// made it.
pub fn is_made_for_base(row: &Row, entry: &Entry, models: &Models) -> bool {
    if entry.revision == VERIFIED_REVISION {
        return true;
    }
    row.listed
        .base()
        .is_some_and(|base| models.revision_records_base(&entry.revision, base) == Some(true))
}

/// A guess for an entry that records no base. It is true if the entry's name hints at a known model, or
/// if the entry behaves like a built-in one.
pub fn seems_made_for_a_known_model(entry: &Entry, rules: &Rules, models: &Models) -> bool {
    let built_in_entries = rules.built_in().entries();
    models.guess_from_name(&entry.model).is_some()
        || built_in_entries
            .iter()
            .any(|built_in_entry| behaves_like(built_in_entry, entry))
}

/// Whether the lists name several bases, or name one in some places and none in others.
pub fn lists_disagree_on_base(listed: &ListedName) -> bool {
    let names_some_base = !listed.bases.is_empty();
    let agreed_base = listed.base();
    names_some_base && agreed_base.is_none()
}
