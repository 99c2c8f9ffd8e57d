//! `modelcap promote`: makes entries of one catalog (the target) the same as in another (the source), as from
//! staging to production. An entry that the source lacks is removed from the target.
//!
//! This file only proposes the edits. [`CatalogWriter`] checks them before it saves them.

use std::path::PathBuf;

use super::input;
use super::output::{CommandResult, Output};
use super::writing::{CatalogWriter, WriteFlags, WriteKind};
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::catalog::document::Document;
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::catalog::proposal::{Promotion, PromotionKind, Proposal};
use crate::system::setup::Setup;

#[derive(clap::Args)]
pub struct Args {
    /// The catalog to take from, such as staging's
    from: PathBuf,
    /// The catalog to change
    pub to: PathBuf,
    /// Take only these. PLATFORM/MODEL or base:MODEL, with * and ? [default: every entry that differs]
    #[arg(value_name = "PATTERN", value_parser = Pattern::parse)]
    patterns: Vec<Pattern>,
    /// Take the top-level revision too, which changes every digest
    #[arg(long)]
    revision: bool,
    #[command(flatten)]
    flags: WriteFlags,
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let source = input::read_catalog(Some(&args.from), setup.rules())?;
    // An invalid entry in the source would look like a removal.
    if source.report.is_rejected_once_saved() {
        let reason = "Eigent rejects it. `modelcap check` says what to fix";
        return Err(ErrorMessage::cannot("promote from", &args.from, reason));
    }

    let writer = CatalogWriter { path: &args.to, flags: &args.flags, kind: WriteKind::Promoted, setup };
    writer.write_and_print(|target| propose_promotion(args, &source, target, setup), out)
}

/// Proposes the differences that the patterns match, or all of them if there is no pattern.
fn propose_promotion(
    args: &Args,
    source: &CheckedCatalog,
    target: &Document,
    setup: &Setup,
) -> Result<Proposal, ErrorMessage> {
    let target = CheckedCatalog::of(target, setup.rules());
    // A `base:MODEL` pattern matches the deployments that run that model, and `bases` looks up what each one
    // runs.
    let bases = BaseLookup::for_patterns(
        &args.patterns,
        setup.models(),
        vec![&source.valid_entries, &target.valid_entries],
    )?;
    for pattern in &args.patterns {
        let mut entries = target.valid_entries.entries().iter().chain(source.valid_entries.entries());
        if !entries.any(|entry| pattern.matches(&entry.scope, &bases)) {
            return Err(format!("nothing was written. {pattern} matches no entry of either catalog").into());
        }
    }

    let mut promotion = Promotion::new(&target, source, PromotionKind::Promote, setup.rules());
    if !args.patterns.is_empty() {
        promotion.choose(&args.patterns, &bases);
    }
    promotion.takes_revision = args.revision;
    Ok(promotion.proposal())
}
