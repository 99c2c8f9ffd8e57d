//! `modelcap import`: compares a catalog with *inventories*, the lists of deployments that Azure, LiteLLM and
//! others give.
//!
//! By itself it only reports *drift*, which is any deployment that the catalog lacks or gets wrong. `--write`
//! adds the new deployments, and `--sync` also updates and removes entries.

mod args;
mod comparing;
mod json;
mod outcome;
mod text;

use std::path::Path;

pub use args::Args;
use comparing::{compare_and_write, compare_only};
use json::ImportJson;
use outcome::ImportOutcome;

use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::project::read_inventory;
use crate::system::setup::Setup;
use crate::upstream::eigent::NO_CATALOGS;
use crate::upstream::inventory::{self, Inventory};

const CATALOG_IS_REJECTED: &str = "Eigent rejects this catalog, so nothing was added and the statuses hold \
                                   only once it's fixed. `modelcap check` says what to fix.";

/// Runs the command.
///
/// A `Setup` is what was read around the catalog, such as `modelcap.toml`. It keeps its read errors until
/// `require_complete` is called, so an unreadable inventory of the project's is no error if the arguments
/// name others.
pub fn run(args: &Args, setup: Setup, out: &mut Output) -> CommandResult {
    let setup = with_inventories(args, setup)?;
    let outcome = if args.write { compare_and_write(args, &setup)? } else { compare_only(args, &setup)? };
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
