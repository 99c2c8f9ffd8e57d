//! Describes a value from a catalog's git history that can be restored, and what restoring it would do to
//! interrupted tasks.
//!
//! An [`EarlierValue`] is either a top-level revision, or an entry. For the second, [`EarlierEntry`] is an
//! alias, and its `value` is `None` if the model had no entry then.

use super::choice::{EarlierEntry, EarlierValue};
use crate::base::text::count;

impl EarlierEntry {
    /// Gives, for example, "As it was at 1a2b3c4d: 2 tasks would resume again, and none no longer would".
    pub fn text(&self) -> String {
        let opening = if self.value.is_some() { "As it was" } else { "No entry, as" };
        format!("{opening} {}", self.commit_and_effect())
    }
}

impl EarlierValue<String> {
    /// Describes an earlier top-level revision, such as "team-1, as at 1a2b3c4d: 2 tasks would resume…".
    pub fn text(&self) -> String {
        format!("{}, as {}", self.value, self.commit_and_effect())
    }
}

impl<T> EarlierValue<T> {
    /// The last commit that had this value, and what going back to the value would do to tasks.
    fn commit_and_effect(&self) -> String {
        let when = match &self.commit {
            Some(commit) => format!("at {}", commit.short_id()),
            None => "before the first commit".to_owned(),
        };
        let unblocked = count(self.unblocks, "task", "tasks");
        let blocked = if self.blocks == 0 { "none".to_owned() } else { self.blocks.to_string() };
        format!("{when}: {unblocked} would resume again, and {blocked} no longer would")
    }
}
