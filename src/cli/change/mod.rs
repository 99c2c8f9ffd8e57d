//! `modelcap set`, `remove` and `rename`. They leave revisions alone.

pub mod write;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use write::{Ending, Flags, Writing};

use super::diff::Journals;
use super::input;
use super::output::{CommandResult, Output};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::{count, join};
use crate::catalog::document::{Document, Edit, EntryId};
use crate::catalog::impact::Pattern;
use crate::catalog::proposal::Proposal;
use crate::upstream::eigent::{Effort, Field, Rules, Scope, Transport};

#[derive(clap::Args)]
struct Matching {
    /// The catalog to change
    file: PathBuf,
    /// PLATFORM/MODEL, with * and ?. Quote it, or the shell may expand it
    #[arg(required = true, value_name = "PATTERN", value_parser = Pattern::parse)]
    patterns: Vec<Pattern>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options")]
struct Guard {
    /// Write even if that blocks Resume for interrupted Runs
    #[arg(long)]
    allow_breaking: bool,
    #[command(flatten)]
    journals: Journals,
    #[command(flatten)]
    flags: Flags,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
#[command(next_help_heading = "Changes")]
struct Edits {
    /// Support this effort too, sent as itself
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = effort)]
    add_effort: Vec<Effort>,
    /// Stop supporting this effort. If it is the default, the nearest one takes over
    #[arg(long, value_name = "EFFORT", value_delimiter = ',', value_parser = effort)]
    remove_effort: Vec<Effort>,
    /// Send a supported effort as another, such as max=xhigh
    #[arg(long, value_name = "ASKED=SENT", value_delimiter = ',', value_parser = mapping)]
    map: Vec<Edit>,
    /// The effort of a task that asks for none
    #[arg(long, value_name = "EFFORT", value_parser = effort)]
    default_effort: Option<Effort>,
    /// Declare this transport too: chat_completions or responses
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    add_transport: Option<Transport>,
    /// Stop declaring this transport. What used it moves to the other
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    remove_transport: Option<Transport>,
    /// The declared transport that requests use unless something chooses another
    #[arg(long, value_name = "TRANSPORT", value_parser = transport)]
    default_transport: Option<Transport>,
    /// The declared transport for requests with tools, or none
    #[arg(long, value_name = "TRANSPORT", value_parser = tools_transport)]
    tools_transport: Option<Edit>,
}

#[derive(clap::Args)]
#[command(override_usage = "modelcap set <FILE> <PATTERN>... <CHANGE>... [OPTIONS]")]
pub struct Set {
    #[command(flatten)]
    matching: Matching,
    #[command(flatten)]
    edits: Edits,
    #[command(flatten)]
    guard: Guard,
}

#[derive(clap::Args)]
pub struct Remove {
    #[command(flatten)]
    matching: Matching,
    #[command(flatten)]
    guard: Guard,
}

#[derive(clap::Args)]
pub struct Rename {
    /// The catalog to change
    file: PathBuf,
    #[arg(value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    entry: Scope,
    /// The new model name. The platform stays
    new_name: String,
    /// Keep the entry under its old name too, so that its Runs can resume
    #[arg(long)]
    keep_old: bool,
    #[command(flatten)]
    guard: Guard,
}

pub fn set(args: &Set, rules: &Rules, out: &mut Output) -> CommandResult {
    let propose =
        |document: &Document| Ok(Proposal::edit(args.matching.targets(document)?, args.edits.in_order()));
    args.guard.run(&args.matching.file, "changed", propose, rules, out)
}

pub fn remove(args: &Remove, rules: &Rules, out: &mut Output) -> CommandResult {
    let propose = |document: &Document| Ok(Proposal::remove(args.matching.targets(document)?));
    args.guard.run(&args.matching.file, "removed", propose, rules, out)
}

pub fn rename(args: &Rename, rules: &Rules, out: &mut Output) -> CommandResult {
    let propose = |_: &Document| Ok(Proposal::rename(args.entry.clone(), &args.new_name, args.keep_old));
    args.guard.run(&args.file, "renamed", propose, rules, out)
}

impl Matching {
    /// Each match once, in the file's order.
    fn targets(&self, document: &Document) -> Result<Vec<EntryId>, String> {
        let (slots, mut is_matched) = (document.slots(), vec![false; document.slots().len()]);
        for pattern in &self.patterns {
            let matches =
                |index: &usize| slots[*index].reading.scope().is_some_and(|scope| pattern.matches(scope));
            // A script may pass thousands of plain names, which must not each cost a pass over the file.
            let found: Vec<_> = match pattern.literal() {
                Some(scope) => document.position(scope).into_iter().collect(),
                None => (0..slots.len()).filter(matches).collect(),
            };
            if found.is_empty() {
                return Err(format!(
                    "nothing was written. {pattern} matches no entry of {}",
                    self.file.display()
                ));
            }
            found.into_iter().for_each(|index| is_matched[index] = true);
        }
        Ok(slots
            .iter()
            .zip(is_matched)
            .filter(|(_, is_matched)| *is_matched)
            .map(|(slot, _)| slot.id)
            .collect())
    }
}

impl Edits {
    /// Additions come first, so that no list is ever empty, and what names a value comes last, so that it stands.
    fn in_order(&self) -> Vec<Edit> {
        let mut edits = Vec::new();
        edits.extend(self.add_effort.iter().map(|&effort| Edit::Effort(effort, true)));
        edits.extend(self.remove_effort.iter().map(|&effort| Edit::Effort(effort, false)));
        edits.extend(self.map.iter().cloned());
        edits.extend(self.default_effort.map(|effort| Edit::Set(Field::DefaultEffort, json!(effort))));
        edits.extend(self.add_transport.map(|transport| Edit::Transport(transport, true)));
        edits.extend(self.remove_transport.map(|transport| Edit::Transport(transport, false)));
        edits.extend(
            self.default_transport.map(|transport| Edit::Set(Field::DefaultTransport, json!(transport))),
        );
        edits.extend(self.tools_transport.clone());
        edits
    }
}

impl Guard {
    fn run(
        &self,
        path: &Path,
        verb: &'static str,
        propose: impl FnMut(&Document) -> Result<Proposal, String>,
        rules: &Rules,
        out: &mut Output,
    ) -> CommandResult {
        let runs = self.journals.read()?;
        let (flags, allows_breaking) = (&self.flags, self.allow_breaking);
        let writing =
            Writing { path, flags, allows_breaking, creates: false, runs: runs.as_deref(), verb, rules };
        let done = writing.carry_out(propose)?;
        let changes = count(done.review.comparison.changes().len(), "change", "changes");
        let wrote = Shown::new(format!("Wrote {changes} to ")) + &Shown::path(path) + ".";
        let lines = Vec::from_iter((done.ending == Ending::Written).then_some(wrote));
        Ok(writing.report(done, lines, out, |done, out| {
            out.blocks(&done.review.blocks(None, Markup::Text), Markup::Text);
            out.line(&Shown::default());
            done.warning_lines
                .iter()
                .for_each(|line| out.line(&(Shown::from("warning: ") + &Shown::new(line))));
        }))
    }
}

fn effort(word: &str) -> Result<Effort, String> {
    Effort::parse(word.trim()).ok_or_else(|| format!("the efforts are {}", join(Effort::ALL)))
}

fn mapping(pair: &str) -> Result<Edit, String> {
    let (asked, sent) = pair.split_once('=').ok_or("expected ASKED=SENT, such as max=xhigh")?;
    Ok(Edit::Map(effort(asked)?, effort(sent)?))
}

fn transport(word: &str) -> Result<Transport, String> {
    Transport::parse(word).ok_or_else(|| format!("the transports are {}", join(Transport::ALL)))
}

fn tools_transport(word: &str) -> Result<Edit, String> {
    let value = match word {
        "none" | "null" => Value::Null,
        _ => json!(transport(word).map_err(|known| known + ", or none")?),
    };
    Ok(Edit::Set(Field::ToolsTransport, value))
}
