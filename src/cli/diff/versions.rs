//! Reads the two versions that `modelcap diff` compares: the edited file, and its *baseline*, which is the
//! version that people use so far.
//!
//! The file is a catalog or an *override*, which is a single entry that takes the catalog's place for one
//! model.

use std::path::Path;

use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::plan::BaselineVersion;
use crate::cli::input;
use crate::system::project::OtherVersion;
use crate::upstream::eigent::{FileKind, Rules};

/// The two versions that are compared.
pub(super) struct Versions {
    pub(super) baseline: BaselineVersion,
    pub(super) edited: CheckedCatalog,
    /// Whether the file didn't exist at the baseline. `baseline` is then what Eigent does without it.
    pub(super) is_new_file: bool,
}

pub(super) fn read_versions(
    args: &Args,
    path: &Path,
    where_baseline_is: &OtherVersion,
    rules: &Rules,
) -> Result<Versions, ErrorMessage> {
    let old_version = read_baseline(path, where_baseline_is, rules)?;
    let is_new_file = old_version.is_none();

    // A file that was a catalog is still read as one, whatever the edit has made it look like.
    let was_catalog = old_version.as_ref().is_some_and(|old| !old.checked.is_override);
    let kind = match args.kind {
        Some(kind) => Some(FileKind::from(kind)),
        None if was_catalog => Some(FileKind::Catalog),
        None => None,
    };
    // An evident slip, such as a trailing comma, is reported but repaired, so that entries can be compared.
    let (document, edited) = CheckedCatalog::with_evident_repair(input::read_document(path, kind)?, rules);

    let baseline = match old_version {
        Some(version) => version,
        None if edited.is_override => BaselineVersion::no_override(),
        None => BaselineVersion::built_in(rules),
    };

    if baseline.checked.is_override {
        check_comparable_with_override(args, &document)?;
    }
    Ok(Versions { baseline, edited, is_new_file })
}

/// An override can't be compared with a whole catalog. Nor can journals judge it, since they don't say which
/// override a task's model has now.
fn check_comparable_with_override(args: &Args, edited: &Document) -> Result<(), ErrorMessage> {
    let is_clearly_catalog = edited.is_catalog() && !edited.is_broken();
    let has_journals = !args.journals.paths.is_empty();
    if is_clearly_catalog || has_journals {
        let message = "the baseline is an override, which can be compared only with an override \
                       and without a journal";
        return Err(message.into());
    }
    Ok(())
}

/// Reads the baseline of the edited file at `path`. `None` if the file didn't exist there.
fn read_baseline(
    path: &Path,
    where_baseline_is: &OtherVersion,
    rules: &Rules,
) -> Result<Option<BaselineVersion>, ErrorMessage> {
    // A file is read here and not by `where_baseline_is`, because it may be standard input.
    if let OtherVersion::File(old) = where_baseline_is {
        let forced_kind = None;
        let version = BaselineVersion::new(Shown::path(old), input::read_document(old, forced_kind)?, rules);
        let version = version
            .require_readable()
            .map_err(|reason| ErrorMessage::cannot("read", old, reason))?;
        return Ok(Some(version));
    }

    where_baseline_is.read(Some(path), rules).map_err(|reason| {
        reason.context(format!("can't read {} at {}", path.display(), where_baseline_is.label()))
    })
}
