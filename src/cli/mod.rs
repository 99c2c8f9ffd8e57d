//! The command line: arguments, text and JSON output, exit codes. Imports every layer but `app` and `gui`.

mod add;
mod args;
mod check;
mod diff;
mod excerpt;
mod explain;
mod input;
mod inspect;
mod query;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{escape, redact};
use args::{Cli, Command};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Finding = 1,
    CouldNotRun = 2,
}

impl Status {
    fn finding_if(found: bool) -> Self {
        if found { Self::Finding } else { Self::Clean }
    }
}

/// A status, or why the command could not run.
type Outcome = Result<Status, String>;

pub fn run() -> ExitCode {
    // Output is gathered first, so that a closed pipe cannot change the verdict.
    let mut out = String::new();
    let outcome = match Cli::parse().command {
        Command::Check(args) => check::run(&args, &mut out),
        Command::Inspect(args) => inspect::run(&args, &mut out),
        Command::Diff(args) => diff::run(&args, &mut out),
        Command::Add(args) => add::run(&args, &mut out),
        Command::Explain(args) => explain::run(&args, &mut out),
        Command::Query { kind } => query::run(kind),
        Command::Schema => {
            out = format!("{:#}\n", crate::eigent::schema::json_schema());
            Ok(Status::Clean)
        }
        Command::Completions { shell } => generated(&mut out, |bytes| {
            clap_complete::generate(shell, &mut Cli::command(), "modelcap", bytes);
            Ok(())
        }),
        Command::Man => generated(&mut out, |bytes| clap_mangen::Man::new(Cli::command()).render(bytes)),
    };
    let status = print(&out).and(outcome).unwrap_or_else(|reason| {
        complain(&reason);
        Status::CouldNotRun
    });
    ExitCode::from(status as u8)
}

fn generated(out: &mut String, write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Outcome {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| error.to_string())?;
    *out += &String::from_utf8_lossy(&bytes);
    Ok(Status::Clean)
}

/// Returns whether anyone is still reading.
fn print(text: &str) -> Result<bool, String> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}"))
        }
        written => Ok(written.is_ok()),
    }
}

fn complain(reason: &str) {
    let _ = writeln!(std::io::stderr(), "modelcap: {}", escape::plain(reason));
}

/// A name from a user's file, fit for a terminal.
fn shown(text: &str) -> String {
    escape::plain(&redact::credentials(text))
}

/// JSON on one line. `serde_json` leaves some controls raw, and a terminal would obey them.
fn json_line(value: &serde_json::Value) -> String {
    let mut line = String::new();
    for c in value.to_string().chars() {
        if escape::is_hidden(c) {
            line += &format!("\\u{:04x}", u32::from(c));
        } else {
            line.push(c);
        }
    }
    line + "\n"
}
