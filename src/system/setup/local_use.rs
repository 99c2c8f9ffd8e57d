//! Finds out whether this machine's Eigent uses a [`Setup`]'s catalog file, and how.
//!
//! For example, after `modelcap use team.json` Eigent reads *the copy*, a file that Modelcap makes from
//! `team.json` and other entries. `team.json` is then used here, but isn't read directly.

use std::path::Path;

use super::Setup;
use super::local::LocalUse;
use crate::catalog::document::Document;
use crate::system::applied::AppliedState;
use crate::system::installation::Configuration;
use crate::upstream::eigent::resume::Task;

impl Setup {
    /// How Eigent uses the file, given the catalog that its settings (`configuration`) name.
    pub(super) fn find_local_use(&self, configuration: &Configuration) -> LocalUse {
        let Some(catalog) = &self.catalog else {
            return LocalUse::Unused;
        };
        if configuration.uses(catalog) {
            return LocalUse::Direct;
        }
        if configuration.uses(&self.local.home.copy_path()) {
            return self.use_through_copy(catalog).unwrap_or(LocalUse::Unused);
        }
        LocalUse::Unused
    }

    /// Returns `None` unless the copy was made from the file at `catalog`.
    fn use_through_copy(&self, catalog: &Path) -> Option<LocalUse> {
        let applied = AppliedState::read(&self.local.home).ok()?;
        // The layers are Modelcap's record of what went into the copy: the team's file, and this machine's
        // own entries.
        let layers = applied.layers()?;
        let source_file = layers.source.as_ref()?;
        if !source_file.is_same_file(catalog) {
            return None;
        }

        let source_as_applied = Document::new(layers.team.as_ref()?);
        let copy = Document::new(applied.last_written_text()?);
        Some(LocalUse::ThroughCopy { source: source_as_applied.valid_catalog(), copy: copy.valid_catalog() })
    }

    /// Whether this machine's Eigent reads this very file.
    pub fn is_read_directly_here(&self) -> bool {
        matches!(self.local_use, LocalUse::Direct)
    }

    /// Whether this machine's Eigent reads this file, or a copy that is made from it.
    pub fn is_used_here(&self) -> bool {
        !matches!(self.local_use, LocalUse::Unused)
    }

    /// Whether a task resumes thanks to an entry that isn't in this file, but only in the copy of it that
    /// `modelcap use` wrote for Eigent to read.
    ///
    /// That is an entry which the user added on this machine, a built-in entry, or an old entry whose update
    /// waits for the task to finish.
    pub(super) fn resumes_by_entry_from_elsewhere(&self, task: &Task) -> bool {
        let LocalUse::ThroughCopy { source, copy } = &self.local_use else {
            return false;
        };
        let rules = self.local.machine_rules();
        task.may_resume(copy, &rules) && !task.may_resume(source, &rules)
    }
}
