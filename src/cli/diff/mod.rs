//! `modelcap diff`: compares edited catalogs with their *baselines*, the versions that people use so far, and
//! prints a plan for each. A plan says what the edit does to new and interrupted tasks. The command exits
//! with 1 if a change needs approval that it doesn't have.

mod accept_patterns;
mod accepting;
mod args;
mod review;
mod versions;

use std::borrow::Cow;
use std::path::Path;

pub use args::Args;
use serde::Serialize;

use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use super::plan_output::{PlanJson, PlanOutput};
use crate::base::error::ErrorMessage;
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Markup};
use crate::catalog::impact::Pattern;
use crate::catalog::plan::Gate;
use crate::system::save::Decision;
use crate::system::setup::LocalEigent;

/// One edited file, and its plan or the reason why it has none.
struct FileReview<'a> {
    path: &'a Path,
    result: Result<PlanOutput, ErrorMessage>,
}

impl FileReview<'_> {
    fn status(&self) -> Status {
        match &self.result {
            // The gate is `Stop` if a change lacks its approval.
            Ok(output) => Status::finding_if(output.plan.gate() == Gate::Stop),
            Err(_) => Status::CouldNotRun,
        }
    }
}

pub fn run(args: &Args, local: &LocalEigent, out: &mut Output) -> CommandResult {
    // Each review takes out the patterns of `--accept` that match one of its changes.
    let mut unused_patterns: Vec<&Pattern> = args.accept.iter().collect();
    let mut reviews = Vec::new();
    for path in args.edited_files()? {
        let result = review::review_file(args, path, local, &mut unused_patterns);
        reviews.push(FileReview { path, result });
    }

    let notes = unused_patterns.into_iter().map(unused_pattern_note).collect();
    let status = reviews.iter().map(FileReview::status).max().unwrap_or(Status::Clean);
    if reviews.len() == 1 {
        let output = reviews.remove(0).result?;
        write_csv_if_asked(args, &output)?;
        print_one(args, output, notes, out);
    } else {
        print_several(args, &reviews, notes, out);
    }
    Ok(status)
}

fn unused_pattern_note(pattern: &Pattern) -> Shown {
    Shown::from("--accept ") + &Shown::name(pattern.to_string()) + " matches no change."
}

fn write_csv_if_asked(args: &Args, output: &PlanOutput) -> Result<(), ErrorMessage> {
    let Some(path) = &args.csv else { return Ok(()) };
    let tasks = output.plan.interrupted_tasks.as_ref().ok_or("--csv needs a --journal")?;
    // The closure ignores the file's old text, and `()` is what `update` then returns.
    input::update(path, |_| Ok(Decision::write(tasks.csv(), ())))
}

fn print_one(args: &Args, mut output: PlanOutput, notes: Vec<Shown>, out: &mut Output) {
    output.notes.extend(notes);
    match args.format.markup() {
        Some(markup) => out.blocks(&output.blocks(markup), markup),
        None => out.json(&PlanJson::new(&output)),
    }
}

/// Prints each file's plan under its name, and then the notes, which are about all files.
fn print_several(args: &Args, reviews: &[FileReview], notes: Vec<Shown>, out: &mut Output) {
    for review in reviews {
        if let Err(reason) = &review.result {
            print_stderr(reason);
        }
    }

    // Only `--format json` has no markup.
    let Some(markup) = args.format.markup() else {
        out.json(&SeveralFilesJson { files: reviews.iter().map(FileJson::new).collect(), summary: notes });
        return;
    };
    for review in reviews {
        match markup {
            Markup::Text => print_named_text(review, out),
            Markup::Markdown => print_named_markdown(review, out),
        }
    }
    for note in notes {
        out.blocks(&[Block::line(note)], markup);
    }
}

fn print_named_text(review: &FileReview, out: &mut Output) {
    // An error has gone to standard error already.
    let Ok(output) = &review.result else { return };
    out.line(&(Shown::path(review.path) + ":"));
    out.blocks(&output.blocks(Markup::Text), Markup::Text);
    out.empty_line();
}

/// Markdown is read elsewhere, away from standard error, so it includes a file's error.
fn print_named_markdown(review: &FileReview, out: &mut Output) {
    let blocks = match &review.result {
        Ok(output) => {
            let title = Shown::from("Plan for ") + &Shown::path(review.path);
            output.blocks_with_title(title, Markup::Markdown)
        }
        Err(reason) => vec![Block::Summary(vec![reason.shown()])],
    };
    out.blocks(&blocks, Markup::Markdown);
    out.empty_line();
}

/// What `--format json` prints for more than one file.
#[derive(Serialize)]
struct SeveralFilesJson<'a> {
    files: Vec<FileJson<'a>>,
    summary: Vec<Shown>,
}

/// One of several files. It has either the fields of a plan, or `error`.
#[derive(Serialize)]
struct FileJson<'a> {
    #[serde(flatten)]
    plan: Option<PlanJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a ErrorMessage>,
    path: Cow<'a, str>,
}

impl<'a> FileJson<'a> {
    fn new(review: &'a FileReview) -> Self {
        let path = review.path.to_string_lossy();
        match &review.result {
            Ok(output) => Self { plan: Some(PlanJson::new(output)), error: None, path },
            Err(reason) => Self { plan: None, error: Some(reason), path },
        }
    }
}
