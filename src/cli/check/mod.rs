//! `modelcap check`: says whether Eigent accepts each file, and lists its problems. A file that can't be read
//! doesn't stop the others from being checked.
//!
//! Each file is checked by the rules of the Eigent release that applies to it, which its project
//! (`modelcap.toml`) may name.

mod file;
mod json;
mod text;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use file::CheckedFile;
use json::{CheckJson, FileJson};

use super::flags::ReadAs;
use super::input;
use super::output::{CommandResult, Output, Status, print_caveat, print_stderr};
use crate::base::error::ErrorMessage;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::{FileKind, Rules};

#[derive(clap::Args)]
pub struct Args {
    /// Catalogs or overrides
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Read each file as this, whatever it looks like. `override` is the bare entry
    #[arg(long)]
    kind: Option<ReadAs>,
    /// Apply the fixes that are safe and change no digest
    #[arg(long)]
    fix: bool,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[arg(long, default_value = "text")]
    format: CheckFormat,
}

/// The value of `--format`, which differs from that of the other commands.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum CheckFormat {
    Text,
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args, local: &LocalEigent, out: &mut Output) -> CommandResult {
    if args.fix && args.files.iter().any(|path| input::is_stdin(path)) {
        return Err("--fix needs a file to write to, not standard input".into());
    }

    let mut status = Status::Clean;
    let mut json_files = Vec::new();
    // The JSON output names only one release, which is the first file's.
    let mut first_rules = None;
    for path in &args.files {
        // Each file may have a project of its own, which may name another release.
        let setup = Setup::read(Some(path), local);
        let rules = setup.rules().clone();
        print_caveat_unless_repeated(&rules, first_rules.as_ref());
        if first_rules.is_none() {
            first_rules = Some(rules.clone());
        }

        let file = match check_file(args, path, setup) {
            Ok(file) => file,
            Err(reason) => {
                print_stderr(&reason);
                json_files.push(FileJson::unreadable(path, reason));
                status = Status::CouldNotRun;
                continue;
            }
        };

        let fails = file.errors() > 0 || (args.deny_warnings && file.report.warnings() > 0);
        // The worst status of any file is the command's.
        status = status.max(Status::finding_if(fails));
        match args.format {
            CheckFormat::Text => text::print_report(&file, path, &rules, out),
            CheckFormat::Github => text::print_github_annotations(&file, path, out),
            CheckFormat::Json => json_files.push(FileJson::checked(path, &file, &rules)),
        }
    }

    if args.format == CheckFormat::Json {
        out.json(&CheckJson { files: json_files, eigent: first_rules.map(|rules| rules.release().version) });
    }
    Ok(status)
}

/// Prints the caveat of a file's rules, unless the first file had the same one. A caveat warns that Eigent's
/// version is newer than any that Modelcap knows.
fn print_caveat_unless_repeated(rules: &Rules, first_rules: Option<&Rules>) {
    let is_repeated = first_rules.is_some_and(|first| first.caveat() == rules.caveat());
    if !is_repeated {
        print_caveat(rules);
    }
}

/// Checks one file, and with `--fix` fixes it.
fn check_file(args: &Args, path: &Path, setup: Setup) -> Result<CheckedFile, ErrorMessage> {
    // This fails if something that the setup needs, such as `modelcap.toml`, couldn't be read.
    let setup = setup.require_complete()?;
    let kind = args.kind.map(FileKind::from);
    let file = CheckedFile::read(path, kind, &setup)?;

    // `CheckedFile::fix` locks the file and reads it again. A file with nothing to fix is spared the lock, so
    // that a read-only file can still be checked.
    if !args.fix || !file.may_have_fix() {
        return Ok(file);
    }
    if !file.document.is_recognised() {
        let name = path.display();
        print_stderr(format!("{name} doesn't look like a catalog or an override, so --fix leaves it alone"));
        return Ok(file);
    }
    CheckedFile::fix(path, kind, &setup)
}
