//! `modelcap add`.

use std::path::PathBuf;

use super::change::write::{Flags, Writing};
use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output};
use crate::base::redact::Shown;
use crate::base::text::some_of;
use crate::catalog::proposal::{Base, EntryNote, Proposal, starting_entry};
use crate::upstream::eigent::{Rules, Scope};

#[derive(clap::Args)]
pub struct Args {
    /// The catalog to change. If it is missing, it starts from the built-in one
    file: PathBuf,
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

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let (path, flags) = (&args.file, &args.flags);
    let writing =
        Writing { path, flags, allows_breaking: false, creates: true, runs: None, verb: "added", rules };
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
        Ok(Proposal::add(added.iter().map(|new| new.entry.clone())))
    })?;

    let lead = if flags.dry_run { "Would add" } else { "Added" };
    let names = some_of(added.iter().map(|new| &new.entry.scope), 5);
    let mut lines = vec![
        Shown::new(format!("{lead} {names} to ")) + &Shown::path(path) + ", like " + &args.like.shown() + ".",
    ];
    lines.extend(EntryNote::distinct(&added).into_iter().map(|note| Shown::new(note.to_string())));
    // The other formats give the whole comparison, and the warnings.
    if flags.format == Format::Text {
        // New entries come last, so theirs are the first problems to go unlisted.
        if done.review.report().unlisted() > 0 {
            lines.extend(done.warning_lines.iter().map(|line| Shown::from("warning: ") + &Shown::new(line)));
        }
        let comparison = &done.review.comparison;
        lines.push(match comparison.changes() {
            [only] if comparison.release.reads_catalogs => Shown::new(only.lone_addition()),
            _ => Shown::new(comparison.headline()),
        });
    }
    Ok(writing.report(done, lines, out, |done, out| writing.write_problems(done, out)))
}
