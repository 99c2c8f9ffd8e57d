//! `modelcap promote`.

use std::path::PathBuf;

use super::change::write::{Flags, Writing};
use super::input;
use super::output::{CommandResult, Output};
use crate::base::error::ErrorMessage;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::impact::{Bases, Pattern};
use crate::catalog::proposal::{Promotion, PromotionKind};
use crate::cli::change::write::WriteKind;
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
    flags: Flags,
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let rules = setup.rules();
    let theirs = input::catalog(Some(&args.from), rules)?;
    // An entry that cannot be read there would look like a removal.
    if theirs.report.is_rejected_once_saved() {
        return Err(ErrorMessage::cannot(
            "promote from",
            &args.from,
            "Eigent rejects it. `modelcap check` says what to fix",
        ));
    }
    let propose = |document: &Document| {
        let ours = Checked::of(document, rules);
        let bases =
            Bases::for_patterns(&args.patterns, setup.models(), vec![&theirs.preview, &ours.preview])?;
        let entries = || ours.preview.entries().iter().chain(theirs.preview.entries());
        if let Some(idle) = args
            .patterns
            .iter()
            .find(|it| !entries().any(|entry| it.matches(&entry.scope, &bases)))
        {
            return Err(format!("nothing was written. {idle} matches no entry of either catalog").into());
        }
        let mut promotion = Promotion::new(&ours, &theirs, PromotionKind::Promote, rules);
        if !args.patterns.is_empty() {
            promotion.choose(&args.patterns, &bases);
        }
        promotion.takes_revision = args.revision;
        Ok(promotion.proposal())
    };
    Writing { path: &args.to, flags: &args.flags, kind: WriteKind::Promoted, setup }.run(propose, out)
}
