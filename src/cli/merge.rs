//! `modelcap merge`, a merge driver for git.

use std::path::PathBuf;

use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::check::MAX_LISTED;
use crate::catalog::document::{Conflict, Merge, Side};
use crate::system::save::Decision;
use crate::upstream::eigent::Rules;

#[derive(clap::Args)]
#[command(after_help = "To have git use it:
  git config merge.modelcap.driver 'modelcap merge %O %A %B'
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

pub fn run(args: &Args, _: &Rules, out: &mut Output) -> CommandResult {
    let (base, theirs) = (input::document(&args.base, None)?, input::document(&args.theirs, None)?);
    let merge = input::update(&args.ours, |now| {
        let ours = now.and_then(|text| text.into_document(None));
        let ours = ours.map_err(|error| input::cannot("read", &args.ours, error))?;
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

fn cause(conflict: &Conflict, merge: &Merge) -> &'static str {
    match conflict.keeping_side() {
        _ if !merge.is_by_entry => {
            ": it cannot be merged by entry, since one side is not JSON or not the same kind of file."
        }
        Some(Side::Mine) => ": ours changed it, and theirs does not have it.",
        Some(Side::Theirs) => ": theirs changed it, and ours does not have it.",
        None => ": the two sides changed this in different ways.",
    }
}
