//! Makes the *plan* for one edited file of `modelcap diff`: what the edit does to tasks, and how safe it is.
//!
//! It reads the file, its *baseline* (the version that people use so far) and the *journals* (the lists of
//! each machine's interrupted tasks). Then it marks the changes that the team has accepted, with `--accept`
//! or in a file.
//!
//! The file is a catalog or an *override*, which is a single entry that takes the catalog's place for one
//! model.

use std::path::Path;

use super::accept_patterns::accept_by_pattern;
use super::accepting::Approvals;
use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::impact::Pattern;
use crate::catalog::plan::{Baseline, BaselineVersion};
use crate::cli::input;
use crate::cli::output::print_caveat;
use crate::cli::plan_output::PlanOutput;
use crate::system::project::OtherVersion;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::{FileKind, Rules};

/// The two versions that are compared.
struct Versions {
    baseline: BaselineVersion,
    edited: CheckedCatalog,
    /// Whether the file didn't exist at the baseline. `baseline` is then what Eigent does without it.
    is_new_file: bool,
}

/// Reviews the edited file at `path`. Patterns that match a change are taken out of `unused_patterns`.
pub fn review_file(
    args: &Args,
    path: &Path,
    local: &LocalEigent,
    unused_patterns: &mut Vec<&Pattern>,
) -> Result<PlanOutput, ErrorMessage> {
    // The edited file's project (`modelcap.toml`) says where the baseline and the accepted changes are. The
    // plan is made with `users_setup`, which may have another project.
    let edited_setup = Setup::read(Some(path), local).require_complete()?;
    let where_baseline_is = args.baseline_source(path, edited_setup.project())?;
    let users_setup = setup_of_affected_users(args, &edited_setup)?;
    print_caveat(users_setup.rules());

    let versions = read_versions(args, path, &where_baseline_is, users_setup.rules())?;
    let accepted = Approvals::read(args, &where_baseline_is, edited_setup.project())?;
    let mut plan = users_setup.review(Baseline::deployed(versions.baseline), &versions.edited);
    accept_by_pattern(args, &mut plan, users_setup.models(), unused_patterns)?;

    let mut output = PlanOutput::new(plan, versions.edited.report);
    if versions.is_new_file {
        output
            .notes
            .push(Shown::from("The file is new since ") + &where_baseline_is.label() + ".");
    }
    accepted.apply(path, &mut output)?;
    Ok(output)
}

/// The project and the journals of the people who would get the change.
///
/// In `diff OLD NEW`, those are OLD's users. So if OLD has a project of its own, that one counts.
fn setup_of_affected_users(args: &Args, edited_setup: &Setup) -> Result<Setup, ErrorMessage> {
    let setup = match args.old_file() {
        Some(old) if has_separate_project(old, edited_setup) => Setup::read(Some(old), edited_setup.local()),
        _ => edited_setup.clone(),
    };

    let setup = setup.with_journals(&args.journals.paths).require_complete()?;
    // `require_complete` fails for whatever can't be read, except for this machine's own journal.
    if let Some(journal_error) = setup.local_journal_gap() {
        return Err(journal_error.into());
    }
    Ok(setup)
}

fn has_separate_project(old: &Path, edited_setup: &Setup) -> bool {
    if input::is_stdin(old) {
        return false;
    }
    match Setup::read_project(old) {
        Ok(project) => project.file.is_some() && project.file != edited_setup.project().file,
        // A project that can't be read must not pass for none. Reading its setup will report the error.
        Err(_) => true,
    }
}

fn read_versions(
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
