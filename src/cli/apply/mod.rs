//! `modelcap use`: puts a catalog into effect for the Eigent on this machine, or undoes that.
//!
//! Eigent is pointed at Modelcap's own copy of the team's catalog, to which the user can add personal
//! entries. A [`Rollout`] decides which changes go into that copy at once, and which wait for interrupted
//! tasks. If the command runs as root in a user's home, it acts as that home's owner.

mod args;
mod closing;
mod json;
mod report;
mod shown_plan;

use std::path::Path;

pub use args::Args;
use closing::UseOutcome;

use super::input;
use super::output::{CommandResult, Output, Status, print_caveat};
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::system::applied::WriteLock;
use crate::system::installation::EigentHome;
use crate::system::paths;
use crate::system::setup::{LocalEigent, Setup};
use crate::tools::apply::{ApplyRequest, Approval, Rollout, StopReason};
use crate::upstream::eigent::{Entry, Rules};

const IN_SYSTEM_HOME: &str = "this is the system account's own home, where Eigent has never run. \
                              Run this as the user, or set HOME to their home folder";

/// The file that is named on the command line, and the project around it.
struct NamedFile<'a> {
    path: &'a Path,
    document: Document,
    /// What is read from the project, which is the team's `modelcap.toml` and the files that it names.
    setup: Setup,
}

impl<'a> NamedFile<'a> {
    fn read(path: &'a Path) -> Result<Self, ErrorMessage> {
        // The text decides whether the file is a catalog or an override.
        let forced_kind = None;
        let document = input::read_document(path, forced_kind)?;
        Ok(Self { path, document, setup: Setup::for_rollout(Some(path)) })
    }
}

/// `chosen_rules` are those of the release that `--eigent` names.
pub fn run(args: &Args, chosen_rules: Option<&Rules>, out: &mut Output) -> CommandResult {
    let home = EigentHome::for_current_user();
    if home.is_unused_system_home() {
        return Err(IN_SYSTEM_HOME.into());
    }

    // A path through the home folder is read as the home's owner, who could have put a symlink in the way.
    let named_file = match &args.file {
        Some(path) => Some(home.as_owner_if_inside(path, || NamedFile::read(path))?),
        None => None,
    };
    // Files in `~/.eigent` that belong to root would lock the owner's Eigent out.
    if !args.dry_run {
        home.hand_back_roots_files()?;
    }

    let outcome = home.as_owner(|| {
        let local = LocalEigent::find(home.clone(), args.eigent_dir.as_deref(), chosen_rules.cloned());
        print_caveat(&local.machine_rules());
        roll_out(args, named_file.as_ref(), &local)
    })?;

    report::print(args, &outcome, &home, out);
    // The exit status tells if the rollout was stopped, or if a change has to wait.
    Ok(Status::finding_if(outcome.rollout.falls_short()))
}

/// Judges what the arguments ask for, and writes as much of it as may go ahead.
fn roll_out(
    args: &Args,
    named_file: Option<&NamedFile>,
    local: &LocalEigent,
) -> Result<UseOutcome, ErrorMessage> {
    let request = request_from_args(args, named_file, local)?;
    let setup = setup_for_request(args, &request, named_file, local)?;
    let approval = Approval {
        is_reviewed: args.reviewed,
        accepted: args.accept.clone(),
        allows_breaking: args.allow_breaking,
    };
    let judge = || {
        // This reads the machine's interrupted tasks afresh.
        let setup_with_tasks = setup.clone().for_machine(local);
        Rollout::new(&request, &approval, &setup_with_tasks)
    };

    let mut rollout = judge()?;
    let mut old_copy_kept_at = None;
    if rollout.has_writes() && !args.dry_run {
        // Judge again under the lock, since another Modelcap may have come first, or a task may have started.
        let lock = WriteLock::acquire(&local.home)?;
        rollout = judge()?;
        old_copy_kept_at = rollout.carry_out(&lock)?;
    }

    if let Some(StopReason::UnknownTasks(journal_error)) = &rollout.stop {
        let advice = "To go on without it, add --allow-breaking.";
        return Err(format!("nothing was changed. {journal_error} {advice}").into());
    }
    Ok(UseOutcome { request, rollout, old_copy_kept_at })
}

fn request_from_args(
    args: &Args,
    named_file: Option<&NamedFile>,
    local: &LocalEigent,
) -> Result<ApplyRequest, ErrorMessage> {
    if let Some(file) = named_file {
        request_for_file(file, local)
    } else if let Some(scope) = &args.drop {
        Ok(ApplyRequest::DropPersonal(scope.clone()))
    } else if args.undo {
        Ok(ApplyRequest::Undo)
    } else {
        // With no argument, the file that the machine's catalog came from is read again.
        ApplyRequest::from_source(local)
    }
}

/// A catalog becomes the team's catalog, and an override (a file with one entry) becomes a personal entry.
/// Any other file counts as a broken catalog, so that the user gets its errors.
fn request_for_file(file: &NamedFile, local: &LocalEigent) -> Result<ApplyRequest, ErrorMessage> {
    let as_catalog = ApplyRequest::catalog(Some(file.path), &file.document);
    if file.document.is_catalog() {
        return Ok(as_catalog);
    }

    // This machine takes its updates from this file. If that now holds a single entry, somebody has saved
    // over the team's catalog, and it isn't meant as a personal entry.
    let team_catalog = ApplyRequest::source_file(local)?;
    if team_catalog.is_some_and(|team_catalog| paths::real(file.path) == paths::real(&team_catalog)) {
        return Ok(as_catalog);
    }

    // Only the text is checked, so that the file's encoding doesn't matter.
    let checked = CheckedCatalog::on_any_release(&Document::new(file.document.text()));
    if let Some(accepted) = checked.accepted()
        && let [entry] = accepted.entries()
    {
        return Ok(ApplyRequest::AddPersonal(vec![Entry::clone(entry)]));
    }
    Ok(as_catalog)
}

/// The project around the team's catalog, which knows the team's models.
fn setup_for_request(
    args: &Args,
    request: &ApplyRequest,
    named_file: Option<&NamedFile>,
    local: &LocalEigent,
) -> Result<Setup, ErrorMessage> {
    let is_catalog = matches!(request, ApplyRequest::Catalog { .. });
    let setup = match named_file {
        Some(file) if is_catalog => file.setup.clone(),
        _ => Setup::for_rollout(request.project_file(local).as_deref()),
    };

    // The project tells which entries are known to fail, so all of it has to be readable. With `--reviewed`,
    // such entries aren't held back, so the project isn't needed.
    if is_catalog && !args.reviewed { setup.require_complete() } else { Ok(setup) }
}
