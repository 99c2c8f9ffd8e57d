//! The list of commands, and the top-level help. Each command's own flags are in its module.
//!
//! Scripts rely on the names of commands and flags, so add to them but never rename them.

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

const AFTER_HELP: &str = "\
Exits with 0 if nothing is wrong, 1 if it finds something, and 2 if it can't run.
Only verify uses the network. A file named - is standard input. For the window, run modelcap-gui.";

/// A heading in the top-level help, and the commands that are listed under it.
struct HelpSection {
    heading: &'static str,
    commands: &'static [&'static str],
}

/// The commands, grouped by the job that they serve. A test checks that each [`CliCommand`] is here once.
const HELP_SECTIONS: [HelpSection; 5] = [
    HelpSection {
        heading: "Change a catalog",
        commands: &["add", "import", "set", "rename", "remove", "promote"],
    },
    HelpSection { heading: "Check it before you deploy", commands: &["check", "diff", "verify"] },
    HelpSection { heading: "Roll it out", commands: &["use", "doctor", "history"] },
    HelpSection { heading: "Find out why", commands: &["inspect", "explain", "models"] },
    HelpSection {
        heading: "For scripts and other tools",
        commands: &["query", "schema", "merge", "completions", "man"],
    },
];

/// Edit and check Eigent's model catalog, and see what Eigent and the Deuz SDK send to a model
#[derive(Parser)]
#[command(name = "modelcap", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: CliCommand,
    /// The Eigent release whose rules apply, such as 1.0.5
    /// [default: modelcap.toml's, or else the installed one, or else the newest]
    #[arg(long, global = true, value_name = "VERSION", value_parser = Rules::of_version)]
    pub eigent: Option<Rules>,
}

impl Cli {
    /// Parses the process's arguments. clap returns `--help` and `--version` as errors too.
    pub fn from_arguments() -> Result<Self, clap::Error> {
        let command = Self::command();
        let template = help_template(&command);
        let mut matches = command.help_template(template).try_get_matches()?;
        Self::from_arg_matches_mut(&mut matches)
    }
}

/// Lays out the top-level help by hand, because clap can't put commands under headings of their own.
fn help_template(modelcap: &Command) -> String {
    let mut template = format!("{{about}}\n\n{EXAMPLES}\n\n{{usage-heading}} {{usage}}\n");
    for section in HELP_SECTIONS {
        template += &format!("\n{}:\n", section.heading);
        for name in section.commands {
            let Some(command) = modelcap.find_subcommand(name) else { continue };
            let about = command.get_about().cloned().unwrap_or_default();
            template += &format!("  {name:12} {about}\n");
        }
    }
    template + "\nOptions:\n{options}{after-help}"
}

#[derive(Subcommand)]
// `defer` builds the flags of only the command that is run. Building them all is much of a short run's time.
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
    Set(change::SetArgs),
    /// Remove every entry that a pattern matches
    Remove(change::RemoveArgs),
    /// Give an entry another model name
    Rename(change::RenameArgs),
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
fn every_command_is_listed_under_one_heading() {
    let mut listed = HELP_SECTIONS.map(|section| section.commands).concat();
    listed.sort();

    let modelcap = Cli::command();
    let mut defined: Vec<_> = modelcap.get_subcommands().map(Command::get_name).collect();
    defined.sort();

    assert_eq!(listed, defined);
}
