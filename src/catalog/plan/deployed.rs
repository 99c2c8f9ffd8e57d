//! The facts about where a catalog is used, which every plan rests on: the releases of Eigent, the models
//! behind the deployments, and the journals of interrupted tasks.
//!
//! A *plan* says whether a change to a catalog is safe. A *journal* is Eigent's database of tasks.

use super::journals::Journals;
use crate::base::redact::Shown;
use crate::upstream::eigent::Rules;
use crate::upstream::models::Models;

/// Where a catalog is used. Only `system::setup` makes one, so that every plan rests on the same facts.
#[derive(Clone, Debug)]
pub struct WhereUsed {
    /// The rules of each release of Eigent that is in use, the oldest first. This is never empty.
    pub(super) releases: Vec<Rules>,
    pub(super) models: Models,
    pub(super) journals: Journals,
    /// A sentence for each *gap*, which is something that was needed and couldn't be read. A plan with a gap
    /// is never safe.
    pub(super) gaps: Vec<Shown>,
}

impl WhereUsed {
    pub fn new(mut releases: Vec<Rules>, models: Models, journals: Journals, gaps: Vec<Shown>) -> Self {
        releases.sort_by_key(Rules::release);
        Self { releases, models, journals, gaps }
    }

    /// The release in use under which the fewest tasks resume. On a tie, it is the oldest.
    pub fn strictest_release(&self) -> &Rules {
        let strictest_release = self.releases.iter().min_by_key(|rules| Lenience::of(rules));
        strictest_release.unwrap_or(&self.releases[0])
    }
}

/// How readily a release lets tasks resume. The fields are compared from the top, and `true` is more lenient.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Lenience {
    /// No edit blocks a task on a release that reads no catalog.
    ignores_catalogs: bool,
    /// Whether a task that started without an entry may still resume after its model has gained one.
    has_resume_exception: bool,
}

impl Lenience {
    fn of(rules: &Rules) -> Self {
        let release = rules.release();
        Self { ignores_catalogs: !release.reads_catalogs, has_resume_exception: release.has_resume_exception }
    }
}
