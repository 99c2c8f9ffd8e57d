//! Whether this machine's Eigent uses the open file, for the status bar.
//!
//! Apply takes the team's catalog file and writes *the copy*, which is the file that Eigent then reads.
//! Catalogs are compared by their *digests*, the hashes that Eigent computes for their entries.

use super::deployed::DeployedState;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::plan::BaselineVersion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseHere {
    NoEigent,
    /// Eigent uses the open document as it is.
    This,
    /// Eigent uses the open file without its unsaved edits.
    AsSaved,
    /// The open file was applied, but some of its changes are waiting. They stay out of the copy while they
    /// would keep an interrupted task from resuming.
    Partly,
    /// Eigent uses its built-in catalog.
    BuiltIn,
    /// Eigent uses some other catalog file.
    Another,
    /// Eigent uses a catalog that it rejects or can't read.
    Broken,
}

impl UseHere {
    /// `edited` is the open document, and `on_disk` is its file as last saved.
    pub fn of(deployed: &DeployedState, edited: &CheckedCatalog, on_disk: &CheckedCatalog) -> Self {
        // `in_use` has each catalog that Eigent may be reading, which can depend on who is signed in.
        if deployed.in_use.is_empty() {
            Self::NoEigent
        } else if deployed.in_use.iter().any(|version| is_broken(version)) {
            Self::Broken
        } else if is_fully_in_use(edited, deployed) {
            Self::This
        } else if is_fully_in_use(on_disk, deployed) {
            Self::AsSaved
        } else if was_applied(edited, deployed) {
            Self::Partly
        } else if matches!(&deployed.in_use[..], [only] if only.is_built_in) {
            Self::BuiltIn
        } else {
            Self::Another
        }
    }

    pub fn is_open_file(self) -> bool {
        matches!(self, Self::This | Self::AsSaved)
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::NoEigent => "No Eigent on this machine",
            Self::This => "In use on this machine",
            Self::AsSaved => "This machine uses the saved version",
            Self::Partly => "In use here, but some changes are waiting",
            Self::BuiltIn => "This machine uses the built-in catalog",
            Self::Another => "This machine uses another catalog",
            Self::Broken => "Every model fails on this machine",
        }
    }
}

/// A catalog that couldn't be read is represented by an empty text.
fn is_broken(version: &BaselineVersion) -> bool {
    version.checked.report.is_rejected() || version.document.text().is_empty()
}

/// Whether Eigent reads a catalog with the same digests as `file`, or has been given all of `file` by Apply.
/// Apply adds the built-in entries and the user's own, so the digests of its copy usually differ from the
/// file's.
fn is_fully_in_use(file: &CheckedCatalog, deployed: &DeployedState) -> bool {
    let Some(catalog) = file.accepted() else { return false };
    // An override is a file with a single entry, so it is never the catalog in use.
    if file.is_override {
        return false;
    }
    let eigent_reads_same_digests = deployed
        .in_use
        .iter()
        .all(|version| version.checked.valid_entries.has_same_digests_as(catalog));
    eigent_reads_same_digests
        || (was_applied(file, deployed) && deployed.source_status.is_all_applied_in_effect)
}

/// Whether `file` has the same digests as the team's catalog that was last applied here.
fn was_applied(file: &CheckedCatalog, deployed: &DeployedState) -> bool {
    // This says how much of the team's file this machine has applied.
    let source_status = &deployed.source_status;
    if file.is_override || source_status.is_copy_edited {
        return false;
    }
    match (&source_status.last_applied, file.accepted()) {
        (Some(applied), Some(catalog)) => applied.has_same_digests_as(catalog),
        _ => false,
    }
}
