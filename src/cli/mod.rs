//! The command line. This file parses the arguments, hands them to the command's module, and turns the
//! result into an exit status.
//!
//! clap makes the help text from doc comments, even from one on an `Args` struct itself. So in this folder, a
//! note for programmers on such a struct is an ordinary `//` comment.
//!
//! Most commands get a [`Setup`], which is what surrounds a catalog: its *project* file `modelcap.toml`, its
//! *inventories* (lists of deployments), and the [`Rules`] of the Eigent release to answer for.

mod add;
mod apply;
mod args;
mod change;
mod check;
mod diff;
mod doctor;
mod edit_flags;
mod excerpt;
mod excerpt_secrets;
mod explain;
mod flags;
mod history;
mod import;
mod input;
mod inspect;
mod merge;
mod models;
mod output;
mod plan_output;
mod promote;
mod query;
mod shared_json;
mod verify;
mod writing;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use args::{Cli, CliCommand};
use clap::CommandFactory;
use output::{CommandResult, Output, Status, print_caveat, print_stderr};

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::system::installation::EigentHome;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::{Rules, schema};

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let cli = match Cli::from_arguments() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // The message is masked, because clap repeats the argument that it rejects, which may be a key.
            anstream::eprint!("{}", Shown::lines(error.to_string()));
            return Status::CouldNotRun.exit_code();
        }
        Err(help_or_version) => help_or_version.exit(),
    };

    let mut out = Output::default();
    let result = run_command(cli.command, cli.eigent.as_ref(), &mut out);

    // What a command printed before it failed is still written. A failure to write it is reported first.
    match out.flush().and(result) {
        Ok(status) => status.exit_code(),
        Err(reason) => {
            print_stderr(&reason);
            Status::CouldNotRun.exit_code()
        }
    }
}

/// Gives a command what it needs, and runs it. `chosen_rules` are those of the release that `--eigent` names.
fn run_command(command: CliCommand, chosen_rules: Option<&Rules>, out: &mut Output) -> CommandResult {
    let setup_for = |catalog: &Path| complete_setup(Some(catalog), chosen_rules);
    match command {
        CliCommand::Check(args) => check::run(&args, &local_eigent(chosen_rules), out),
        CliCommand::Inspect(args) => {
            let setup = complete_setup(args.sources.catalog.as_deref(), chosen_rules)?;
            inspect::run(&args, &setup, out)
        }
        CliCommand::Diff(args) => diff::run(&args, &local_eigent(chosen_rules), out),
        CliCommand::Add(args) => add::run(&args, &setup_for(&args.file)?, out),
        CliCommand::Models(args) => {
            // This file needn't exist: any name in the current folder leads to that folder's project.
            let catalog = args.catalog.as_deref().unwrap_or(Path::new("models.json"));
            models::run(&args, setup_for(catalog)?.models(), out)
        }
        // Import checks the setup itself, since its arguments may replace an unreadable inventory.
        CliCommand::Import(args) => import::run(&args, read_setup(Some(&args.file), chosen_rules), out),
        CliCommand::Set(args) => change::set(&args, &setup_for(&args.matching.file)?, out),
        CliCommand::Remove(args) => change::remove(&args, &setup_for(&args.matching.file)?, out),
        CliCommand::Rename(args) => change::rename(&args, &setup_for(&args.file)?, out),
        CliCommand::Promote(args) => promote::run(&args, &setup_for(&args.to)?, out),
        CliCommand::Use(args) => apply::run(&args, chosen_rules, out),
        CliCommand::History(args) => history::run(&args, &setup_for(&args.file)?, out),
        CliCommand::Merge(args) => merge::run(&args, out),
        CliCommand::Verify(args) => {
            let setup = complete_setup(args.catalog.as_deref(), chosen_rules)?;
            verify::run(&args, &setup, out)
        }
        CliCommand::Doctor(args) => doctor::run(&args, chosen_or_newest(chosen_rules), out),
        CliCommand::Explain(args) => explain::run(&args, chosen_or_newest(chosen_rules), out),
        CliCommand::Query { kind } => query::run(kind, chosen_or_newest(chosen_rules), out),
        CliCommand::Schema => print_generated(|buffer| writeln!(buffer, "{:#}", schema::json_schema())),
        CliCommand::Completions { shell } => print_generated(|buffer| {
            clap_complete::generate(shell, &mut Cli::command(), "modelcap", buffer);
            Ok(())
        }),
        CliCommand::Man => print_generated(|buffer| clap_mangen::Man::new(Cli::command()).render(buffer)),
    }
}

/// Looks for Eigent on this machine.
fn local_eigent(chosen_rules: Option<&Rules>) -> LocalEigent {
    let eigent_folder = None;
    LocalEigent::find(EigentHome::for_current_user(), eigent_folder, chosen_rules.cloned())
}

/// Reads the project and the inventories around a catalog, and prints any warning that comes with the
/// release's rules. Parts that can't be read are left out.
fn read_setup(catalog: Option<&Path>, chosen_rules: Option<&Rules>) -> Setup {
    let setup = Setup::read(catalog, &local_eigent(chosen_rules));
    print_caveat(setup.rules());
    setup
}

/// Like [`read_setup`], but fails if a part can't be read.
fn complete_setup(catalog: Option<&Path>, chosen_rules: Option<&Rules>) -> Result<Setup, ErrorMessage> {
    read_setup(catalog, chosen_rules).require_complete()
}

/// The rules for a command that has no project, or that finds this machine's Eigent by itself.
fn chosen_or_newest(chosen_rules: Option<&Rules>) -> &Rules {
    let rules = chosen_rules.unwrap_or(Rules::newest());
    print_caveat(rules);
    rules
}

/// Prints text that is made from the program alone. It holds nothing of the user's, so it isn't masked.
fn print_generated(generate: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> CommandResult {
    let mut buffer = Vec::new();
    generate(&mut buffer).map_err(ErrorMessage::new)?;
    output::print_unmasked(&String::from_utf8_lossy(&buffer))?;
    Ok(Status::Clean)
}
