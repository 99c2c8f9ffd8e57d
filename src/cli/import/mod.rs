//! `modelcap import`: compares a catalog with *inventories*, the lists of deployments that Azure, LiteLLM and
//! others give.
//!
//! By itself it only reports *drift*, which is any deployment that the catalog lacks or gets wrong. `--write`
//! adds the new deployments, and `--sync` also updates and removes entries.

mod args;
mod json;
mod outcome;
mod text;

use std::path::Path;

pub use args::Args;
use json::ImportJson;
use outcome::{Differences, ImportOutcome};

use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use super::writing::{CatalogWriter, Ending, WriteKind};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::catalog::check::CheckedCatalog;
use crate::system::project::read_inventory;
use crate::system::setup::Setup;
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::inventory::{self, Inventory};

const CATALOG_IS_REJECTED: &str = "Eigent rejects this catalog, so nothing was added and the statuses hold \
                                   only once it's fixed. `modelcap check` says what to fix.";

/// Runs the command. `setup` may lack the project's own inventories because they are unreadable. That is no
/// error if the arguments name other inventories.
pub fn run(args: &Args, setup: Setup, out: &mut Output) -> CommandResult {
    let setup = with_inventories(args, setup)?;
    let setup_with_journals = with_journals(args, &setup)?;
    let outcome = if args.write {
        compare_and_write(args, &setup, &setup_with_journals)?
    } else {
        compare_only(args, &setup_with_journals)?
    };

    let notices = notices(args, &outcome, &setup);
    match args.flags.format.markup() {
        Some(markup) => out.blocks(&text::blocks(args, &outcome, setup.project(), markup), markup),
        None => out.json(&ImportJson::new(args, &outcome, &notices)),
    }

    // The notices come after the table, where they are seen.
    out.flush()?;
    for notice in &notices {
        print_stderr(notice);
    }
    exit_status(&outcome)
}

/// Puts the inventories that the arguments name, if any, in place of the project's.
fn with_inventories(args: &Args, mut setup: Setup) -> Result<Setup, ErrorMessage> {
    let all_files = args.inventories.iter().chain([&args.file]);
    if all_files.filter(|path| input::is_stdin(path)).count() > 1 {
        return Err("only one file can come from standard input".into());
    }

    let mut inventories = Vec::new();
    for path in &args.inventories {
        inventories.push(read_named_inventory(path)?);
    }
    if !inventories.is_empty() {
        setup = setup.with_inventories(inventories);
    }

    let setup = setup.require_complete()?;
    if setup.inventories().is_empty() {
        return Err("import needs an INVENTORY, or `inventories` in modelcap.toml".into());
    }
    Ok(setup)
}

fn read_named_inventory(path: &Path) -> Result<Inventory, ErrorMessage> {
    let file = input::read_text(path, inventory::MAX_BYTES)
        .map_err(|error| ErrorMessage::cannot("read", path, error))?;
    read_inventory(path, &file.text).map_err(|error| ErrorMessage::cannot("import", path, error))
}

/// Adds the journals, which list the interrupted tasks that a change could block. Finding drift doesn't need
/// them, so an unreadable journal is an error only if `--journal` was given. Writing does need them, and
/// [`CatalogWriter`] reads them again by itself.
fn with_journals(args: &Args, setup: &Setup) -> Result<Setup, ErrorMessage> {
    let named_journals = &args.flags.journals.paths;
    let setup = setup.clone().with_journals(named_journals);
    if named_journals.is_empty() { Ok(setup) } else { setup.require_complete() }
}

fn compare_only(args: &Args, setup: &Setup) -> Result<ImportOutcome, ErrorMessage> {
    let checked = input::read_catalog(Some(&args.file), setup.rules())?;
    Ok(ImportOutcome {
        differences: Differences::find(&checked.valid_entries, setup),
        is_catalog_valid: checked.accepted().is_some(),
        write: None,
    })
}

/// The comparison uses `setup_with_journals`. The writer gets `setup`, because it adds the journals itself.
fn compare_and_write(
    args: &Args,
    setup: &Setup,
    setup_with_journals: &Setup,
) -> Result<ImportOutcome, ErrorMessage> {
    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Added, setup };

    // The real differences are found once the file is locked.
    let mut differences = Differences::none(setup);
    let write = writer.write(|document| {
        let catalog = CheckedCatalog::of(document, setup.rules()).valid_entries;
        differences = Differences::find(&catalog, setup_with_journals);
        Ok(if args.sync { differences.sync.proposal.clone() } else { differences.propose_additions() })
    })?;

    Ok(ImportOutcome { differences, is_catalog_valid: write.ending != Ending::Rejected, write: Some(write) })
}

/// The warnings for standard error, which JSON has too.
fn notices(args: &Args, outcome: &ImportOutcome, setup: &Setup) -> Vec<Shown> {
    let mut notices = Vec::new();
    for inventory in setup.inventories() {
        for notice in &inventory.notices {
            notices.push(Shown::labelled(&inventory.name, notice.to_string()));
        }
    }
    if args.sync
        && let Some(why_nothing_is_removed) = outcome.differences.sync.kept_note()
    {
        notices.push(why_nothing_is_removed);
    }
    if let Some(write) = &outcome.write {
        notices.extend(write.warnings.lines.iter().cloned());
    }
    if !setup.rules().release().reads_catalogs {
        notices.push(NO_CATALOGS.into());
    }
    if !outcome.is_catalog_valid {
        notices.push(Shown::labelled(args.file.display().to_string(), CATALOG_IS_REJECTED));
    }
    notices
}

fn exit_status(outcome: &ImportOutcome) -> CommandResult {
    if let Some(write) = &outcome.write {
        // A write falls short if any part of the change was stopped or held back. A finding exits with 1.
        return Ok(Status::finding_if(write.falls_short()));
    }

    let import = &outcome.differences.import;
    if !outcome.is_catalog_valid || import.has_drift() {
        Ok(Status::Finding)
    } else if import.needs_more_files {
        Err("some deployments weren't read, so drift can't be ruled out".into())
    } else {
        Ok(Status::Clean)
    }
}
