//! Shorthands that make a plan without a `Setup`. The tests of proposals use them too.

use std::sync::Arc;

use crate::catalog::document::Document;
use crate::catalog::impact::ComparedFile;
use crate::catalog::plan::{Baseline, BaselineVersion, Journals, Plan, WhereUsed};
use crate::upstream::eigent::Rules;
use crate::upstream::eigent::resume::Task;
use crate::upstream::models::Models;

pub fn deployed_with(releases: Vec<Rules>, journals: Journals) -> WhereUsed {
    WhereUsed::new(releases, Models::default(), journals, Vec::new())
}

/// One machine with the newest Eigent and these interrupted tasks. `None` means that no journal was read.
pub fn deployed(tasks: Option<&[Arc<Task>]>) -> WhereUsed {
    let journals = tasks.map(Journals::of_machine).unwrap_or_default();
    deployed_with(vec![Rules::newest().clone()], journals)
}

pub fn baseline(document: &Document) -> Baseline {
    Baseline::deployed(BaselineVersion::new("the file", document.clone(), Rules::newest()))
}

/// The plan for a change on the machine that [`deployed`] describes.
pub fn planned<'a>(
    before: &Document,
    tasks: Option<&[Arc<Task>]>,
    after: impl Into<ComparedFile<'a>>,
) -> Plan {
    deployed(tasks).plan(baseline(before), after.into(), None)
}
