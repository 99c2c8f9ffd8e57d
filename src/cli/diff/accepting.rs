//! The *accepted file* in `modelcap diff`. It has a line for each risky change that the team has approved, so
//! that the command doesn't fail on it:
//!
//! ```text
//! models.json: azure/east modelcap_7f06 -> removed
//! ```
//!
//! Old lines stay in that file, but must not approve the same change a second time. So if the *baseline*, the
//! version that is compared with, is a git revision, only the lines added since that revision count.

use std::path::Path;

use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::join_at_most;
use crate::catalog::plan::AcceptedLines;
use crate::cli::input;
use crate::cli::plan_output::PlanOutput;
use crate::system::accepted::AcceptedFile;
use crate::system::files::{MAX_BYTES, ReadError};
use crate::system::project::{OtherVersion, Project};

/// Even without an accepted file, `diff` suggests lines for one. A line has the catalog's path from that
/// file's folder, so they are written for a file of this name in the current folder.
const ASSUMED_FILE: &str = "accepted.txt";

/// How many entries the note about lines of the old form names. Such a line is from version 1 of the file's
/// format, and says too little to accept a change.
const MAX_OLD_FORM_NAMES: usize = 5;

/// The accepted file as it was read, and what it takes to read it again.
pub struct Approvals<'a> {
    args: &'a Args,
    baseline: &'a OtherVersion,
    project: &'a Project,
    /// The file that `--accepted` or else the project names.
    named_path: Option<&'a Path>,
    file: AcceptedFile,
    lines: AcceptedLines,
}

impl<'a> Approvals<'a> {
    /// Reads the accepted file, if one is named.
    pub fn read(
        args: &'a Args,
        baseline: &'a OtherVersion,
        project: &'a Project,
    ) -> Result<Self, ErrorMessage> {
        let named_path = args.accepted.as_deref().or(project.accepted.as_deref());
        let is_on_disk = named_path.is_some_and(|path| !input::is_stdin(path));
        if args.record && !is_on_disk {
            return Err("--record needs a file: give --accepted, or `accepted` in modelcap.toml".into());
        }

        let file = match named_path {
            Some(path) if is_on_disk => AcceptedFile::new(path, Some(baseline))?,
            // Standard input has no earlier text in git, so all of its lines count.
            Some(standard_input) => AcceptedFile::new(standard_input, None)?,
            None => AcceptedFile::new(Path::new(ASSUMED_FILE), None)?,
        };
        let lines = if named_path.is_some() { read_lines(args, &file)? } else { AcceptedLines::default() };
        Ok(Self { args, baseline, project, named_path, file, lines })
    }

    /// Accepts the changes to `catalog` that the file lists, and puts the lines that would accept the rest
    /// into the output. With `--record`, it adds those lines to the file, which accepts the rest too.
    pub fn apply(mut self, catalog: &Path, output: &mut PlanOutput) -> Result<(), ErrorMessage> {
        let catalog_name = self.file.catalog_name(catalog);
        output.plan.apply_accepted_file(&self.lines, &catalog_name);
        output.accept_lines = output.plan.missing_accept_lines(&catalog_name);
        output.accept_intro = Some(self.intro());

        if self.args.record {
            self.file.record(&output.accept_lines)?;
            // Reading the file again takes in the lines that were just recorded.
            self = Self::read(self.args, self.baseline, self.project)?;
            output.plan.apply_accepted_file(&self.lines, &catalog_name);
        }

        let in_old_form = self.lines.version_one_scopes();
        if !in_old_form.is_empty() {
            let names = join_at_most(in_old_form, MAX_OLD_FORM_NAMES);
            let advice = "--record rewrites those for this change. Delete the others.";
            output
                .notes
                .push(Shown::new(format!("Lines of the old form accept nothing: {names}. {advice}")));
        }
        Ok(())
    }

    /// The sentence above the lines that are suggested or were recorded.
    fn intro(&self) -> Shown {
        let start = if self.args.record {
            "Recorded in "
        } else {
            "To accept exactly these changes, run this again with --record, or add to "
        };
        let file = match self.named_path {
            Some(path) => Shown::path(path),
            None => Shown::from("the file that --accepted names"),
        };
        Shown::from(start) + &file + ":"
    }
}

/// Reads the file's lines. A missing file accepts nothing. It is an error only if `--accepted` names it and
/// `--record` won't create it.
fn read_lines(args: &Args, file: &AcceptedFile) -> Result<AcceptedLines, ErrorMessage> {
    let must_exist = args.accepted.is_some() && !args.record;
    match input::read_text(&file.path, MAX_BYTES) {
        Err(ReadError::Missing) if must_exist => {
            Err(ErrorMessage::cannot("read", &file.path, ReadError::Missing))
        }
        text => file.parse(text),
    }
}
