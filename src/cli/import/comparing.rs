//! The two ways in which `modelcap import` compares a catalog with a team's lists of deployments: only to
//! report the [`Differences`], or to write them too.
//!
//! `--write` adds an entry for each new deployment. With `--sync` it also updates and removes entries.

use super::args::Args;
use super::outcome::{Differences, ImportOutcome};
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::cli::input;
use crate::cli::writing::{CatalogWriter, Ending, WriteKind};
use crate::system::setup::Setup;

pub(super) fn compare_only(args: &Args, setup: &Setup) -> Result<ImportOutcome, ErrorMessage> {
    let setup = with_journals(args, setup)?;
    let checked = input::read_catalog(Some(&args.file), setup.rules())?;
    Ok(ImportOutcome {
        differences: Differences::find(&checked.valid_entries, &setup),
        is_catalog_valid: checked.accepted().is_some(),
        write: None,
    })
}

pub(super) fn compare_and_write(args: &Args, setup: &Setup) -> Result<ImportOutcome, ErrorMessage> {
    let setup_for_comparing = with_journals(args, setup)?;
    // The writer reads the journals by itself, and is stricter about them.
    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Added, setup };

    // The writer locks the file and then calls the closure, unless it stops before that.
    let mut found = None;
    let outcome = writer.write(|document| {
        let catalog = CheckedCatalog::of(document, setup.rules()).valid_entries;
        let differences = found.insert(Differences::find(&catalog, &setup_for_comparing));
        Ok(if args.sync { differences.sync.proposal.clone() } else { differences.propose_additions() })
    })?;

    Ok(ImportOutcome {
        differences: found.unwrap_or_else(|| Differences::none(setup)),
        is_catalog_valid: outcome.ending != Ending::Rejected,
        write: Some(outcome),
    })
}

/// Adds the *journals*, which list the interrupted tasks that a change could block. Comparing can do without
/// them, so an unreadable one is an error only if `--journal` was given.
fn with_journals(args: &Args, setup: &Setup) -> Result<Setup, ErrorMessage> {
    let named_journals = &args.flags.journals.paths;
    let setup = setup.clone().with_journals(named_journals);
    if named_journals.is_empty() { Ok(setup) } else { setup.require_complete() }
}
