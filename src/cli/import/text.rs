//! `modelcap import` as text or Markdown: a table of the deployments, the *orphans* (entries that are in no
//! list of deployments), what the write does to tasks, and what to do next.
//!
//! `--write` only adds entries, and with `--sync` it also updates and removes them.

use super::args::Args;
use super::outcome::{Differences, ImportOutcome};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::base::text::count;
use crate::catalog::plan::Plan;
use crate::cli::writing::WriteOutcome;
use crate::system::project::Project;
use crate::tools::import::{CatalogSync, Import, RowStatus};

/// The verbs with which [`CatalogSync::describe_counts`] counts what a sync would do, and what it did.
const SYNC_WOULD: [&str; 3] = ["add", "update", "remove"];
const SYNC_DID: [&str; 3] = ["added", "updated", "removed"];

const REVIEW_ADVICE: &str = "For those that need review, describe the model with [[model]] in modelcap.toml, \
                             or use `modelcap verify`. Where no base is listed, `modelcap add --base` names \
                             it.";

const LIST_INVENTORIES: &str =
    "List these inventories in modelcap.toml, so that other commands know what they say too.";

pub fn blocks(args: &Args, outcome: &ImportOutcome, project: &Project, markup: Markup) -> Vec<Block> {
    let Differences { import, plan, .. } = &outcome.differences;
    let mut blocks = vec![
        Block::Table(import.table(plan)),
        Block::Lines(resume_label_notes(plan)),
        Block::Lines(orphan_lines(import, markup)),
    ];

    let mut closing = vec![import.summary()];
    closing.extend(writing_lines(args, outcome));
    closing.extend(advice_lines(args, &outcome.differences));

    // There is a planned write only with `--write`, and only if Eigent accepts the catalog. It falls short if
    // any part of it was stopped or held back.
    if let Some(write) = outcome.planned_write()
        && (!write.plan().entries.is_empty() || write.falls_short())
    {
        blocks.extend(write.plan_output.blocks(markup));
        closing.extend(write.closing_lines());
    }
    if outcome.is_written() && project.inventories.is_empty() {
        closing.push(LIST_INVENTORIES.into());
    }

    blocks.push(Block::Lines(closing));
    blocks
}

/// Explains the labels that the table gives to interrupted tasks. Each distinct explanation comes once.
fn resume_label_notes(plan: &Plan) -> Vec<Shown> {
    let mut notes = Vec::new();
    for entry in &plan.entries {
        let Some(reason) = entry.resume_reason() else { continue };
        let (_tone, label) = entry.resume_label();
        let note = Shown::new(format!("\"{label}\": {reason}"));
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
    notes
}

fn orphan_lines(import: &Import, markup: Markup) -> Vec<Shown> {
    let Some(heading) = import.orphans_heading() else { return Vec::new() };
    let bullet = match markup {
        Markup::Markdown => "- ",
        Markup::Text => "  ",
    };

    let mut lines = vec![heading];
    for entry in &import.orphans {
        lines.push(Shown::from(bullet) + &entry.scope.shown());
    }
    lines
}

/// Says what was written, or without `--write`, what that flag would add.
fn writing_lines(args: &Args, outcome: &ImportOutcome) -> Vec<Shown> {
    let Differences { import, sync, .. } = &outcome.differences;
    let new_deployments = import.count(RowStatus::New);

    if !args.write {
        if new_deployments == 0 {
            return Vec::new();
        }
        let entries = count(new_deployments, "entry", "entries");
        return vec![Shown::new(format!(
            "--write would add {entries}. With --dry-run too, it shows the plan."
        ))];
    }

    let nothing_written = vec![Shown::from("Nothing was written.")];
    let Some(write) = outcome.planned_write() else { return nothing_written };
    if args.sync && !sync.proposal.steps.is_empty() {
        sync_lines(sync, write)
    } else if write.is_written() {
        let entries = count(write.plan().entries.len(), "entry", "entries");
        vec![Shown::new(format!("Added {entries} to ")) + &Shown::path(&args.file) + "."]
    } else if new_deployments == 0 {
        nothing_written
    } else {
        // The plan's own closing lines say why the new entries weren't written.
        Vec::new()
    }
}

/// Counts what `--sync` did and names each removal. Unless the whole sync was written, the lines say what it
/// would do instead.
fn sync_lines(sync: &CatalogSync, write: &WriteOutcome) -> Vec<Shown> {
    let is_all_written = write.is_written() && !write.falls_short();
    let tally = if is_all_written {
        format!("The sync {} in ", sync.describe_counts(SYNC_DID))
    } else {
        format!("The whole sync would {} in ", sync.describe_counts(SYNC_WOULD))
    };
    let mut lines = vec![Shown::new(tally) + &Shown::path(&write.path) + "."];

    let removal_verb = if is_all_written { "Removed " } else { "To remove " };
    for removal in sync.removal_lines() {
        lines.push(Shown::from(removal_verb) + &removal + ".");
    }
    lines
}

/// Says how to deal with the differences that adding entries doesn't settle.
fn advice_lines(args: &Args, differences: &Differences) -> Vec<Shown> {
    let Differences { import, sync, .. } = differences;
    let mut lines = Vec::new();

    let sync_would_do_more = !sync.updated.is_empty() || !sync.removed.is_empty();
    if !args.sync && sync_would_do_more {
        let without_additions = CatalogSync { added: Vec::new(), ..sync.clone() };
        lines.push(Shown::new(format!(
            "--write --sync would {}.",
            without_additions.describe_counts(SYNC_WOULD)
        )));
    }
    if import.count(RowStatus::NeedsReview) > 0 {
        lines.push(REVIEW_ADVICE.into());
    }
    lines
}
