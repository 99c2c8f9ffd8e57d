//! `modelcap add`.

use std::path::PathBuf;

use super::change::write::{Ending, Flags, Writing};
use super::input;
use super::output::{CommandResult, Output};
use super::setup::Setup;
use crate::base::redact::Shown;
use crate::base::text::some_of;
use crate::catalog::proposal::{Base, EntryNote, Proposal, starting_entry};
use crate::cli::change::write::WriteKind;
use crate::upstream::eigent::{Entry, Scope};

#[derive(clap::Args)]
pub struct Args {
    /// The catalog to change. If it is missing, it starts from the built-in one
    pub file: PathBuf,
    platform: String,
    /// One entry is added for each
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The entry to copy, from FILE or else from the built-in catalog
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    like: Scope,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let (path, flags, rules) = (&args.file, &args.flags, setup.rules());
    let writing = Writing { path, flags, kind: WriteKind::Added, setup };
    let mut added = Vec::new();
    let done = writing.carry_out(|document| {
        let own = document.find(&args.like).and_then(|slot| slot.reading.entry());
        let base = own.or_else(|| rules.built_in().get(&args.like)).ok_or_else(|| {
            format!("neither {} nor the built-in catalog has an entry {}", path.display(), args.like)
        })?;
        added = args
            .models
            .iter()
            .map(|model| starting_entry(&Base::Entry(base.clone()), &args.platform, model))
            .collect();
        // A second run takes what the first held back.
        let is_there = |entry: &Entry| {
            document.find(&entry.scope).and_then(|slot| slot.reading.entry()).is_some_and(|it| **it == *entry)
        };
        let entries = added.iter().map(|new| new.entry.clone());
        Ok(Proposal::add(entries.filter(|entry| !flags.only_safe || !is_there(entry))))
    })?;

    let is_written = |scope: &&Scope| done.review.plan.find(scope).is_some();
    let names = some_of(added.iter().map(|new| &new.entry.scope).filter(is_written), 5);
    let lead = match done.ending {
        Ending::Written => Some("Added"),
        Ending::DryRun => Some("Would add"),
        _ => None,
    };
    let said = |lead| {
        Shown::new(format!("{lead} {names} to ")) + &Shown::path(path) + ", like " + &args.like.shown() + "."
    };
    let mut lines = Vec::from_iter(lead.map(said));
    lines.extend(EntryNote::distinct(&added).into_iter().map(|note| Shown::new(note.to_string())));
    Ok(writing.report(done, lines, out))
}
