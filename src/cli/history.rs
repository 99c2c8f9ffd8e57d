//! `modelcap history`.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::change::write::{Done, Ending, Flags, WriteKind, Writing};
use super::diff::PlanOutput;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::{Block, Table};
use crate::base::text::some_of;
use crate::catalog::check::{Checked, Report};
use crate::catalog::impact::{Bases, Pattern};
use crate::system::setup::Setup;

use crate::system::files::{self, MAX_BYTES};
use crate::tools::history::{Choice, History, Milestone, Restoration};
use crate::upstream::eigent::FileKind;
use crate::upstream::eigent::resume::Task;

#[derive(clap::Args)]
#[command(mut_arg("only_safe", |flag| flag.hide(true)))]
pub struct Args {
    /// A catalog in a git repository
    pub file: PathBuf,
    /// Restore the entries that let the most tasks resume
    #[arg(long)]
    restore: bool,
    /// With --restore: take the earlier top-level revision too
    #[arg(long, requires = "restore")]
    revision: bool,
    /// With --restore: for these entries, take the version that lets the most tasks resume, even if others then won't
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, requires = "restore")]
    take: Vec<Pattern>,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let (path, rules) = (&args.file, setup.rules());
    let deployed = setup.project().deployed_for(path);
    let with_journals = setup
        .clone()
        .with_journals(&args.flags.journals.paths)
        .with_accepted(deployed.as_ref())
        .complete()?;
    let text =
        files::read_within(path, MAX_BYTES).map_err(|error| ErrorMessage::cannot("read", path, error))?;
    let document = text
        .clone()
        .into_document(Some(FileKind::Catalog))
        .map_err(|error| ErrorMessage::cannot("read", path, error))?;
    let history = History::read(path, text, &with_journals, &mut |_| ControlFlow::Continue(()));
    let history = history
        .map_err(|error| ErrorMessage::cannot("read the history of", path, error))?
        .ok_or("it was stopped")?;

    if args.restore && !history.has_journals() {
        return Err("--restore goes by the interrupted tasks, so it needs a --journal, or `journals` in modelcap.toml".to_owned().into());
    }
    let catalog = document.preview();
    let bases = Bases::for_patterns(&args.take, setup.models(), vec![&catalog])?;
    let choose = |now: &Checked| {
        let mut restoration = Restoration::new(&history, now);
        restoration.takes_revision = args.revision;
        let is_named =
            |choice: &&mut Choice| args.take.iter().any(|pattern| pattern.matches(&choice.scope, &bases));
        restoration
            .choices_mut()
            .iter_mut()
            .filter(is_named)
            .for_each(|choice| choice.chosen = Some(0));
        restoration
    };
    let mut restoration = choose(&Checked::of(&document, rules));
    let is_used = |pattern: &&Pattern| {
        restoration
            .choices()
            .iter()
            .any(|choice| pattern.matches(&choice.scope, &bases))
    };
    if let Some(unused) = args.take.iter().find(|pattern| !is_used(pattern)) {
        return Err(format!(
            "nothing was restored. {unused} matches no entry that has a version to go back to"
        )
        .into());
    }
    let setup = &setup.with_own_tasks(&history.own_tasks);
    let writing = Writing { path, flags: &args.flags, kind: WriteKind::Restored, setup };
    let propose = |document: &_| {
        let now = Checked::of(document, rules);
        restoration = choose(&now);
        let lost = restoration.uncommitted(&history, &now);
        match lost.is_empty() || args.flags.dry_run {
            true => Ok(restoration.proposal()),
            false => Err(format!(
                "nothing was restored. Your edits to {} aren't committed, and would be lost. Commit or discard them first",
                some_of(lost, 10)
            ).into()),
        }
    };
    let done = args.restore.then(|| writing.carry_out(propose)).transpose()?;

    let mut closing = advice(&restoration, args.restore);
    closing.extend(done.iter().flat_map(|done| match done.ending {
        Ending::Written => {
            vec![Shown::from("Wrote ") + &Shown::path(path) + ". Commit it, and put it into effect again."]
        }
        Ending::Unchanged => vec!["Nothing was written.".into()],
        _ => writing.closing(done),
    }));
    match args.flags.format.markup() {
        None => out.json(&as_json(&history, &restoration, done.as_ref(), closing)),
        Some(markup) => {
            let summary = [Shown::new(history.headline().1)].into_iter().chain(history.notes()).collect();
            let mut blocks = vec![
                Block::Summary(summary),
                Block::Table(commits(&history)),
                Block::Table(blocked_tasks(&history)),
            ];
            blocks.extend(
                done.iter()
                    .filter(|done| done.ending != Ending::Unchanged)
                    .flat_map(|done| done.review.blocks(None, markup)),
            );
            blocks.push(Block::Lines(closing));
            out.blocks(&blocks, markup);
        }
    }
    // A report that can't be read may have tasks that are still blocked.
    let has_unread = !with_journals.journals().unreadable().is_empty();
    Ok(match done {
        _ if history.is_cut_short && !history.unexplained.is_empty() => Status::CouldNotRun,
        Some(done) => {
            Status::finding_if(done.falls_short() || has_unread || history.still_blocks(&done.result()))
        }
        None => Status::Clean,
    })
}

fn commits(history: &History) -> Table {
    let row = |milestone: &Milestone| {
        let runs = |runs: &[Arc<Task>]| if runs.is_empty() { String::new() } else { runs.len().to_string() };
        let verdict = milestone.safety().map_or("", |safety| safety.label());
        let id = milestone.commit.as_ref().map_or("", |commit| commit.short_id());
        let cells = [
            id.to_owned(),
            milestone.when(),
            verdict.to_owned(),
            runs(&milestone.started),
            runs(&milestone.blocks),
            milestone.changes(),
        ];
        cells.map(Shown::id).into_iter().chain([milestone.title()])
    };
    let columns = ["Commit", "When", "Plan", "Tasks started", "Won't resume", "Changes", "Subject"];
    Table::new(columns)
        .rows(history.milestones.iter().rev().map(row))
        .pad_at_most(48)
}

fn blocked_tasks(history: &History) -> Table {
    let blocked = history
        .milestones
        .iter()
        .rev()
        .flat_map(|milestone| milestone.blocks.iter().map(move |run| (run, milestone)));
    Table::new(["Won't resume", "Project", "Model", "Because of"]).rows(blocked.map(|(run, milestone)| {
        let model = run.scope().map(|scope| scope.shown()).unwrap_or_default();
        [Shown::id(&run.id), Shown::id(&run.project), model, Shown::id(milestone.name())]
    }))
}

/// What is taken back, and what only the user can choose.
fn advice(restoration: &Restoration, is_restoring: bool) -> Vec<Shown> {
    let verb = if is_restoring { "Taking back" } else { "--restore takes back" };
    let mut lines = Vec::new();
    for choice in restoration.choices() {
        lines.extend(
            choice
                .taken()
                .map(|earlier| format!("{verb} {}. {}.", choice.scope, earlier.text())),
        );
        lines.extend(choice.versions.first().filter(|_| choice.chosen != Some(0)).map(|earlier| {
            let flags = "--restore --allow-breaking --take and its name";
            format!(
                "Tasks need different versions of {}. {}. To choose that, give {flags}.",
                choice.scope,
                earlier.text()
            )
        }));
    }
    lines.extend(restoration.revision.as_ref().map(|earlier| {
        match (restoration.takes_revision, earlier.blocks) {
            (true, _) => format!("{verb} the top-level revision. {}.", earlier.text()),
            (false, blocks) => format!(
                "The top-level revision keeps tasks from resuming. {}. To choose that, give --restore --revision{}.",
                earlier.text(),
                if blocks > 0 { " --allow-breaking" } else { "" }
            ),
        }
    }));
    lines.into_iter().map(Shown::id).collect()
}

fn as_json(history: &History, restoration: &Restoration, done: Option<&Done>, closing: Vec<Shown>) -> Value {
    let ids = |runs: &[Arc<Task>]| Value::from_iter(runs.iter().map(|run| &*run.id));
    let milestone = |milestone: &Milestone| {
        let commit = milestone.commit.as_ref();
        let review = milestone
            .plan
            .as_ref()
            .map(|(plan, _)| PlanOutput::new(plan.clone(), Report::default()));
        json!({
            "commit": commit.map(|it| &it.id),
            "time": commit.map(|it| it.time as u64),
            "author": commit.map(|it| &it.author),
            "subject": commit.map(|it| &it.subject),
            "verdict": milestone.safety(),
        "gate": milestone.plan.as_ref().map(|(plan, _)| plan.gate()),
            "entries": review.map_or(json!([]), |review| review.entries_json()),
            "started": ids(&milestone.started),
            "blocks": ids(&milestone.blocks),
        })
    };
    let versions = |is_taken: bool| {
        let row = |choice: &Choice| {
            let earlier = if is_taken {
                choice.taken()
            } else {
                choice.versions.first().filter(|_| choice.chosen != Some(0))
            }?;
            let (scope, commit) = (choice.scope.masked(), earlier.commit.as_ref().map(|it| &it.id));
            Some(
                json!({"platform": scope.platform, "model": scope.model, "commit": commit, "frees": earlier.unblocks, "strands": earlier.blocks}),
            )
        };
        Value::from_iter(restoration.choices().iter().filter_map(row))
    };
    let (committed, uncommitted): (Vec<_>, Vec<_>) =
        history.milestones.iter().rev().partition(|it| it.commit.is_some());
    let summary = [Shown::new(history.headline().1)]
        .into_iter()
        .chain(history.notes())
        .chain(closing);
    json!({
        "summary": Vec::from_iter(summary),
        "commits": Value::from_iter(committed.into_iter().map(milestone)),
        "uncommitted": uncommitted.into_iter().map(milestone).next(),
        "unexplained": ids(&history.unexplained),
        "shallow": history.is_cut_short,
        "restore": versions(true),
        "choices": versions(false),
        "revision": restoration.revision.as_ref().map(|it| {
            json!({"revision": it.value, "commit": it.commit.as_ref().map(|it| &it.id), "frees": it.unblocks, "strands": it.blocks})
        }),
        "plan": done.map(|done| done.to_json()),
        "written": done.is_some_and(|done| done.ending == Ending::Written),
    })
}
