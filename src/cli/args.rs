//! The commands and their flags. These names are a contract: add to them, never rename them.

use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    add, apply, change, check, diff, doctor, explain, history, import, inspect, merge, models, promote,
    query, verify,
};
use crate::upstream::eigent::Rules;

const EXAMPLES: &str = "\
Examples:
  modelcap check models.json                        Will Eigent accept this catalog?
  modelcap inspect openai gpt-6-sol --effort max    What does Eigent send for this effort?
  modelcap explain ticket.txt main.log              Why does a customer's task fail?";

/// The commands, by the job that they serve. A test holds this to [`CliCommand`].
const JOBS: [(&str, &[&str]); 5] = [
    ("Change a catalog", &["add", "import", "set", "rename", "remove", "promote"]),
    ("Check it before you deploy", &["check", "diff", "verify"]),
    ("Roll it out", &["use", "doctor", "history"]),
    ("Find out why", &["inspect", "explain", "models"]),
    ("For scripts and other tools", &["query", "schema", "merge", "completions", "man"]),
];

/// Edit and check Eigent's model catalog, and see what Eigent and the Deuz SDK send to a model
#[derive(Parser)]
#[command(
    name = "modelcap",
    version,
    after_help = "Exits with 0 if nothing is wrong, 1 if it finds something, and 2 if it can't run.\n\
        Only verify uses the network. A file named - is standard input. For the window, run modelcap-gui."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: CliCommand,
    /// The Eigent release whose rules apply, such as 1.0.5 [default: modelcap.toml's, or else the installed one, or else the newest]
    #[arg(long, global = true, value_name = "VERSION", value_parser = Rules::of_version)]
    pub eigent: Option<Rules>,
}

impl Cli {
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let command = Self::command();
        let template = help_template(&command);
        Self::from_arg_matches_mut(&mut command.help_template(template).try_get_matches()?)
    }
}

/// clap can't put commands under headings of their own.
fn help_template(command: &Command) -> String {
    let mut template = format!("{{about}}\n\n{EXAMPLES}\n\n{{usage-heading}} {{usage}}\n");
    for (job, names) in JOBS {
        template += &format!("\n{job}:\n");
        for one in names.iter().filter_map(|name| command.find_subcommand(name)) {
            template +=
                &format!("  {:12} {}\n", one.get_name(), one.get_about().cloned().unwrap_or_default());
        }
    }
    template + "\nOptions:\n{options}{after-help}"
}

#[derive(Subcommand)]
// Only the command that is run has its flags built, which is a good part of a short run.
#[command(defer = true)]
pub enum CliCommand {
    /// Check catalogs and overrides exactly as Eigent does
    Check(check::Args),
    /// Show what Eigent and Deuz send for a model, and why
    Inspect(Box<inspect::Args>),
    /// Show what an edit does to new tasks and to interrupted tasks
    Diff(diff::Args),
    /// Add a deployment of a known model, or as a copy of an entry
    Add(add::Args),
    /// List the known models, and what each takes
    Models(models::Args),
    /// Compare deployment lists with a catalog, and add what is new
    Import(import::Args),
    /// Change every entry that a pattern matches
    Set(change::Set),
    /// Remove every entry that a pattern matches
    Remove(change::Remove),
    /// Give an entry another model name
    Rename(change::Rename),
    /// Take entries, and removals, from one catalog into another
    Promote(promote::Args),
    /// Put a catalog into effect on this machine, or take that back
    Use(apply::Args),
    /// Show what each commit of a catalog did, and which one keeps a task from resuming
    History(history::Args),
    /// Merge catalogs by entry, as a git merge driver
    Merge(merge::Args),
    /// Ask a deployment which efforts it accepts. This uses the network, and may be billed
    Verify(verify::Args),
    /// Check this machine's Eigent: its release, catalog, journal and log
    Doctor(doctor::Args),
    /// Explain a customer's ticket, error or log, and write the reply
    Explain(explain::Args),
    /// Print the catalog's JSON Schema, for other editors
    Schema,
    /// Answer one JSON question a line from standard input
    Query { kind: query::QueryTopic },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[cfg(test)]
#[test]
fn every_command_is_listed_under_one_job() {
    let mut listed = JOBS.map(|(_, names)| names).concat();
    let command = Cli::command();
    let mut all: Vec<_> = command.get_subcommands().map(Command::get_name).collect();
    listed.sort();
    all.sort();
    assert_eq!(listed, all);
}
