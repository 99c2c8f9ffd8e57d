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
use super::versions::read_versions;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::impact::Pattern;
use crate::catalog::plan::Baseline;
use crate::cli::input;
use crate::cli::output::print_caveat;
use crate::cli::plan_output::PlanOutput;
use crate::system::setup::{LocalEigent, Setup};

/// Reviews the edited file at `path`. Patterns that match a change are taken out of `unused_patterns`.
pub fn review_file(
    args: &Args,
    path: &Path,
    local: &LocalEigent,
    unused_patterns: &mut Vec<&Pattern>,
) -> Result<PlanOutput, ErrorMessage> {
    // A setup is a file's project (`modelcap.toml`) with all that it names. Usually there is only one. But in
    // `diff OLD NEW`, NEW's says which changes are accepted, and OLD's says whose tasks are at risk.
    let edited_setup = Setup::read(Some(path), local).require_complete()?;
    let where_baseline_is = args.baseline_source(path, edited_setup.project())?;
    let users_setup = setup_of_affected_users(args, &edited_setup)?;
    print_caveat(users_setup.rules());

    let versions = read_versions(args, path, &where_baseline_is, users_setup.rules())?;
    let accepted_file = Approvals::read(args, &where_baseline_is, edited_setup.project())?;
    let mut plan = users_setup.review(Baseline::deployed(versions.baseline), &versions.edited);
    accept_by_pattern(args, &mut plan, users_setup.models(), unused_patterns)?;

    let mut output = PlanOutput::new(plan, versions.edited.report);
    if versions.is_new_file {
        output
            .notes
            .push(Shown::from("The file is new since ") + &where_baseline_is.label() + ".");
    }
    accepted_file.apply(path, &mut output)?;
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
    if let Some(journal_error) = setup.local_journal_error() {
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
