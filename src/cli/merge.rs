//! `modelcap merge`: a merge driver for git, which merges catalogs entry by entry.
//!
//! Git hands over three files: the common base, our version and theirs. The result replaces our version, and
//! any exit status but 0 tells git that conflicts are left.

use std::path::{Path, PathBuf};

use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::{count, decode};
use crate::catalog::check::MAX_LISTED;
use crate::catalog::document::{Conflict, Document, Merge, Side};
use crate::system::files::MAX_BYTES;
use crate::system::save::Decision;

const AFTER_HELP: &str = "\
To have git use it:
  git config merge.modelcap.driver 'if command -v modelcap >/dev/null; \
then modelcap merge %O %A %B; else git merge-file %A %O %B; fi'
  echo 'models.json merge=modelcap' >> .gitattributes";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// The version that both sides started from (git's %O)
    base: PathBuf,
    /// Our version, which the result replaces (%A)
    ours: PathBuf,
    /// Their version (%B)
    theirs: PathBuf,
    /// Say how it would go, and write nothing
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: &Args, out: &mut Output) -> CommandResult {
    // No kind of file is given, so each text decides whether it is a catalog or an override (a single entry).
    let base = input::read_document(&args.base, None);
    let ours = input::read_document(&args.ours, None);
    let theirs = input::read_document(&args.theirs, None);

    // Our version is read here only to see that it can be. The merge reads it again, once the file is locked.
    let merge = match (base, ours, theirs) {
        (Ok(base), Ok(_), Ok(theirs)) => merge_into_ours(args, &base, &theirs)?,
        (Err(error), _, _) | (_, Err(error), _) | (_, _, Err(error)) => {
            if args.dry_run || !has_all_files(args) {
                return Err(error);
            }
            keep_both_sides_whole(args)?;
            return Err(error.followed_by(". Both sides are left whole between markers"));
        }
    };

    print_result(args, &merge, out);
    Ok(Status::finding_if(!merge.conflicts.is_empty()))
}

/// Merges, and writes the result over our version with any conflicts between markers. `input::update` locks
/// the file, does what the `Decision` says, and returns the value in that decision.
fn merge_into_ours(args: &Args, base: &Document, theirs: &Document) -> Result<Merge, ErrorMessage> {
    input::update(&args.ours, |on_disk| {
        let ours = on_disk
            .and_then(|text| text.into_document(None))
            .map_err(|error| ErrorMessage::cannot("read", &args.ours, error))?;

        let merge = Merge::new(base, &ours, theirs);
        let merged_text = merge.marked_text();
        if args.dry_run || merged_text == ours.text() {
            Ok(Decision::leave(merge))
        } else {
            Ok(Decision::write(merged_text, merge))
        }
    })
}

/// Git always hands over three files, so a missing one means that somebody mistyped the command.
fn has_all_files(args: &Args) -> bool {
    args.base.is_file() && args.ours.is_file() && args.theirs.is_file()
}

/// Writes both versions whole between conflict markers, for when a file can't be read.
///
/// If our version stayed as it is, `git add` would take it for the resolved file, and theirs would be lost.
fn keep_both_sides_whole(args: &Args) -> Result<(), ErrorMessage> {
    // Our version is about to be overwritten, so it must have been read. Theirs stays where it is.
    let ours = lossy_text(&args.ours).map_err(|error| error.followed_by(". Nothing was merged into it"))?;
    let theirs = lossy_text(&args.theirs).unwrap_or_else(|error| error.to_string());
    let marked_text = Merge::marked_whole(&ours, &theirs);
    input::update(&args.ours, |_| Ok(Decision::write(marked_text.clone(), ())))
}

/// A file's text as far as it can be decoded.
fn lossy_text(path: &Path) -> Result<String, ErrorMessage> {
    let bytes =
        input::read_bytes(path, MAX_BYTES).map_err(|error| ErrorMessage::cannot("read", path, error))?;
    Ok(decode(&bytes).text.replace('\0', "\u{fffd}"))
}

fn print_result(args: &Args, merge: &Merge, out: &mut Output) {
    if merge.conflicts.is_empty() {
        // After a real merge, git says so itself.
        if args.dry_run {
            out.line(&Shown::from("The two sides merge without a conflict."));
        }
        return;
    }

    for conflict in merge.conflicts.iter().take(MAX_LISTED) {
        let line = Shown::from("Conflict: ") + &conflict.title + ": " + conflict_reason(conflict, merge);
        out.line(&line);
    }
    let conflicts = count(merge.conflicts.len(), "conflict", "conflicts");
    let summary = if args.dry_run {
        format!("The merge would leave {conflicts}.")
    } else {
        format!("{conflicts} left between markers. Open the file in Modelcap to choose a side for each.")
    };
    out.line(&Shown::new(summary));
}

fn conflict_reason(conflict: &Conflict, merge: &Merge) -> &'static str {
    if !merge.is_by_entry {
        return "it can't be merged by entry, since one side isn't JSON or not the same kind of file.";
    }
    match conflict.only_side_with_entry() {
        Some(Side::Mine) => "ours changed it, and theirs doesn't have it.",
        Some(Side::Theirs) => "theirs changed it, and ours doesn't have it.",
        None => "the two sides changed this in different ways.",
    }
}
