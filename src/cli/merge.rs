//! `modelcap merge`, a merge driver for git.

use std::path::{Path, PathBuf};

use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::{count, decode};
use crate::catalog::check::MAX_LISTED;
use crate::catalog::document::{Conflict, Merge, Side};
use crate::system::files::MAX_BYTES;
use crate::system::save::Decision;

#[derive(clap::Args)]
#[command(after_help = "To have git use it:
  git config merge.modelcap.driver 'if command -v modelcap >/dev/null; then modelcap merge %O %A %B; else git merge-file %A %O %B; fi'
  echo 'models.json merge=modelcap' >> .gitattributes")]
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
    let [base, ours, theirs] = [&args.base, &args.ours, &args.theirs]
        .map(|path| input::open(path, None).map_err(|error| (path, error)));
    let (base, theirs) = match (base, ours, theirs) {
        (Ok(base), Ok(_), Ok(theirs)) => (base, theirs),
        (Err((path, error)), ..) | (_, Err((path, error)), _) | (.., Err((path, error))) => {
            return Err(ErrorMessage::cannot("read", path, error).followed_by(leave_markers(args)?));
        }
    };
    let merge = input::update(&args.ours, |now| {
        let ours = now.and_then(|text| text.into_document(None));
        let ours = ours.map_err(|error| ErrorMessage::cannot("read", &args.ours, error))?;
        let merge = Merge::new(&base, &ours, &theirs);
        let text = merge.marked_text();
        Ok(if args.dry_run || text == ours.text() {
            Decision::leave(merge)
        } else {
            Decision::write(text, merge)
        })
    })?;
    for conflict in merge.conflicts.iter().take(MAX_LISTED) {
        out.line(&(Shown::from("Conflict: ") + &conflict.title + cause(conflict, &merge)));
    }
    let conflicts = count(merge.conflicts.len(), "conflict", "conflicts");
    match (merge.conflicts.is_empty(), args.dry_run) {
        // Git says so itself.
        (true, false) => {}
        (true, true) => out.line(&"The two sides merge without a conflict.".into()),
        (false, true) => out.line(&Shown::new(format!("The merge would leave {conflicts}."))),
        (false, false) => out.line(&Shown::new(format!(
            "{conflicts} left between markers. Open the file in Modelcap to choose a side for each."
        ))),
    }
    Ok(Status::finding_if(!merge.conflicts.is_empty()))
}

/// Git takes a failed driver's file for a resolved one at `git add`, and their side would be gone.
fn leave_markers(args: &Args) -> Result<&'static str, ErrorMessage> {
    // Git always hands over three files, so a missing one is a slip of the hand.
    if args.dry_run || ![&args.base, &args.ours, &args.theirs].iter().all(|path| path.is_file()) {
        return Ok("");
    }
    let text = |path: &Path| match input::bytes(path, MAX_BYTES) {
        Ok(bytes) => decode(&bytes).text.replace('\0', "\u{fffd}"),
        Err(error) => ErrorMessage::cannot("read", path, error).to_string(),
    };
    let marked = Merge::marked_whole(&text(&args.ours), &text(&args.theirs));
    input::update(&args.ours, |_| {
        Ok(Decision::write(marked.clone(), ". Both sides are left whole between markers"))
    })
}

fn cause(conflict: &Conflict, merge: &Merge) -> &'static str {
    match conflict.keeping_side() {
        _ if !merge.is_by_entry => {
            ": it can't be merged by entry, since one side isn't JSON or not the same kind of file."
        }
        Some(Side::Mine) => ": ours changed it, and theirs doesn't have it.",
        Some(Side::Theirs) => ": theirs changed it, and ours doesn't have it.",
        None => ": the two sides changed this in different ways.",
    }
}
