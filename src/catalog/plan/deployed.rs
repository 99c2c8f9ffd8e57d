//! Where a catalog is used: the releases, the models and the interrupted tasks.

use super::journals::Journals;
use crate::base::redact::Shown;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;

/// Only `system::setup` makes one, so that every plan rests on the same facts.
#[derive(Clone, Debug)]
pub struct Deployed {
    /// Oldest first, and never empty.
    pub(super) releases: Vec<Rules>,
    pub(super) models: Models,
    pub(super) journals: Journals,
    /// What could not be read. A plan that lacks anything is never safe.
    pub(super) gaps: Vec<Shown>,
}

impl Deployed {
    pub fn new(mut releases: Vec<Rules>, models: Models, journals: Journals, gaps: Vec<Shown>) -> Self {
        releases.sort_by_key(Rules::release);
        Self { releases, models, journals, gaps }
    }

    /// The release in use under which fewest tasks resume.
    pub fn strictest(&self) -> &Rules {
        let lenience =
            |rules: &&Rules| (!rules.release().reads_catalogs, rules.release().has_resume_exception);
        self.releases.iter().min_by_key(lenience).unwrap_or(&self.releases[0])
    }
}
