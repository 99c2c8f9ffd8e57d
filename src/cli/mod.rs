//! The command line: arguments, text and JSON output, exit codes.

mod add;
mod apply;
mod args;
mod change;
mod check;
mod diff;
mod doctor;
mod excerpt;
mod explain;
mod flags;
mod history;
mod import;
mod input;
mod inspect;
mod merge;
mod models;
mod output;
mod promote;
mod query;

mod verify;

use std::path::Path;
use std::process::ExitCode;

use args::{Cli, CliCommand};
use clap::CommandFactory;
use output::{CommandResult, Output, Status, complain};

use crate::base::redact::Shown;
use crate::system::installation::EigentHome;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::{Rules, schema};

pub fn run() -> ExitCode {
    let Cli { command, eigent } = match Cli::from_arguments() {
        Ok(cli) => cli,
        // clap repeats the argument that it could not use, which may be a key.
        Err(error) if error.use_stderr() => {
            anstream::eprint!("{}", Shown::lines(error.to_string()));
            return ExitCode::from(Status::CouldNotRun as u8);
        }
        Err(help) => help.exit(),
    };
    let out = &mut Output::default();
    let outcome = carry_out(command, eigent.as_ref(), out);
    let status = out.flush().and(outcome).unwrap_or_else(|reason| {
        complain(&reason);
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

fn carry_out(command: CliCommand, chosen: Option<&Rules>, out: &mut Output) -> CommandResult {
    // These commands have no catalog of ours, or find this machine's Eigent in a way of their own.
    let plain_rules = || {
        let rules = chosen.unwrap_or(Rules::newest());
        rules.caveat().into_iter().for_each(complain);
        rules
    };
    let local = || LocalEigent::find(EigentHome::of_user(), None, chosen.cloned());
    let read = |catalog: Option<&Path>| {
        let setup = Setup::read(catalog, &local());
        setup.rules().caveat().into_iter().for_each(complain);
        setup
    };
    let setup = |catalog: &Path| read(Some(catalog)).complete();
    match command {
        CliCommand::Check(args) => check::run(&args, &local(), out),
        CliCommand::Inspect(args) => {
            inspect::run(&args, &read(args.sources.catalog.as_deref()).complete()?, out)
        }
        CliCommand::Diff(args) => diff::run(&args, &local(), out),
        CliCommand::Add(args) => add::run(&args, &setup(&args.file)?, out),
        CliCommand::Models(args) => {
            // Any name in the current folder leads to its project.
            let catalog = args.catalog.as_deref().unwrap_or(Path::new("models.json"));
            models::run(&args, setup(catalog)?.models(), out)
        }
        CliCommand::Import(args) => import::run(&args, read(Some(&args.file)), out),
        CliCommand::Set(args) => change::set(&args, &setup(&args.matching.file)?, out),
        CliCommand::Remove(args) => change::remove(&args, &setup(&args.matching.file)?, out),
        CliCommand::Rename(args) => change::rename(&args, &setup(&args.file)?, out),
        CliCommand::Promote(args) => promote::run(&args, &setup(&args.to)?, out),
        CliCommand::Use(args) => apply::run(&args, chosen, out),
        CliCommand::History(args) => history::run(&args, &setup(&args.file)?, out),
        CliCommand::Merge(args) => merge::run(&args, out),
        CliCommand::Verify(args) => verify::run(&args, &read(args.catalog.as_deref()).complete()?, out),
        CliCommand::Doctor(args) => doctor::run(&args, plain_rules(), out),
        CliCommand::Explain(args) => explain::run(&args, plain_rules(), out),
        CliCommand::Query { kind } => query::run(kind, plain_rules(), out),
        CliCommand::Schema => generated(|stdout| writeln!(stdout, "{:#}", schema::json_schema())),
        CliCommand::Completions { shell } => generated(|stdout| {
            clap_complete::generate(shell, &mut Cli::command(), "modelcap", stdout);
            Ok(())
        }),
        CliCommand::Man => generated(|stdout| clap_mangen::Man::new(Cli::command()).render(stdout)),
    }
}

/// Prints text that is made from the program alone, and so holds nothing of the user's.
fn generated(write: impl FnOnce(&mut dyn std::io::Write) -> std::io::Result<()>) -> CommandResult {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| error.to_string())?;
    output::print(&String::from_utf8_lossy(&bytes))?;
    Ok(Status::Clean)
}
