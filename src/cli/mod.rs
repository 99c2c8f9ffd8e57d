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
mod setup;
mod verify;

use std::process::ExitCode;

use args::{Cli, CliCommand};
use clap::{CommandFactory, Parser};
use output::{CommandResult, Output, Status, complain};
use setup::Setup;

use crate::base::redact::Shown;
use crate::upstream::eigent::{Rules, schema};

pub fn run() -> ExitCode {
    let Cli { command, eigent } = match Cli::try_parse() {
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
    let setup = &Setup::of(command.catalog(), chosen)?;
    let rules = setup.rules();
    rules.caveat().into_iter().for_each(complain);
    match command {
        CliCommand::Check(args) => check::run(&args, rules, out),
        CliCommand::Inspect(args) => inspect::run(&args, setup, out),
        CliCommand::Diff(args) => diff::run(&args, chosen, out),
        CliCommand::Add(args) => add::run(&args, setup, out),
        CliCommand::Models(args) => models::run(&args, &setup.models, out),
        CliCommand::Import(args) => import::run(&args, setup, out),
        CliCommand::Set(args) => change::set(&args, setup, out),
        CliCommand::Remove(args) => change::remove(&args, setup, out),
        CliCommand::Rename(args) => change::rename(&args, setup, out),
        CliCommand::Promote(args) => promote::run(&args, setup, out),
        CliCommand::Use(args) => apply::run(&args, chosen, out),
        CliCommand::History(args) => history::run(&args, setup, out),
        CliCommand::Merge(args) => merge::run(&args, out),
        CliCommand::Verify(args) => verify::run(&args, setup, out),
        CliCommand::Doctor(args) => doctor::run(&args, rules, out),
        CliCommand::Explain(args) => explain::run(&args, rules, out),
        CliCommand::Query { kind } => query::run(kind, rules, out),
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
