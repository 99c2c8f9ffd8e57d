//! `modelcap diff`.

mod accept;
mod render;
mod review;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use accept::Acceptance;
pub use review::DiffReview;
use serde_json::{Value, json};

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, written};
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::impact::{Pattern, RunsImpact};
use crate::system::git::{self, CommittedFile};
use crate::system::journal;
use crate::system::save::Decision;
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{Catalog, FileKind, Rules};

#[derive(clap::Args)]
#[command(
    override_usage = "modelcap diff [OPTIONS] <OLD> <NEW>\n       modelcap diff [OPTIONS] --against <REV> <FILE>..."
)]
pub struct Args {
    /// The baseline and the edited file; with --against, the files to compare with their own past
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the baseline from this git revision. 'REV...' means the merge base of REV and HEAD
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    #[command(flatten)]
    journals: Journals,
    /// Also write the journals' Runs and their verdicts to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", requires = "journal")]
    csv: Option<PathBuf>,
    /// Report changes to these entries, and their Runs, without failing. PLATFORM/MODEL, with * and ?
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    accept: Vec<Pattern>,
    /// Accept exactly the changes that this file lists. A failing diff prints the lines to add
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Default, clap::Args)]
pub struct Journals {
    /// Also judge the Runs in this journal of Eigent's, or in every journal in this folder. Repeatable
    #[arg(long, value_name = "PATH")]
    journal: Vec<PathBuf>,
}

impl Journals {
    /// `None` if none was named. A journal that is named twice counts once.
    pub fn read(&self) -> Result<Option<Vec<Arc<Run>>>, String> {
        let (mut runs, mut seen) = (Vec::new(), foldhash::HashSet::default());
        for named in &self.journal {
            for path in journal::find(named).map_err(|error| input::cannot("read", named, error))? {
                if seen.insert(crate::system::paths::real(&path)) {
                    runs.extend(journal::read(&path).map_err(|error| input::cannot("read", &path, error))?);
                }
            }
        }
        Ok((!self.journal.is_empty()).then_some(runs))
    }
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let edited = args.edited()?;
    let acceptance = Acceptance::read(&args.accept, args.accepted.as_deref())?;
    let runs = args.journals.read()?;
    let review = |path: &PathBuf| args.review(path, runs.as_deref(), &acceptance, rules);
    let mut reviews: Vec<_> = edited.iter().map(review).collect();
    let unused = acceptance.unused(reviews.iter().flatten().flat_map(DiffReview::scopes));
    let status = |review: &Result<DiffReview, String>| {
        review.as_ref().map_or(Status::CouldNotRun, |review| Status::finding_if(review.fails()))
    };
    let status = reviews.iter().map(status).max().unwrap_or(Status::Clean);

    match &mut reviews[..] {
        [Err(reason)] => return Err(reason.clone()),
        [Ok(review)] => {
            if let Some((path, runs)) = args.csv.as_ref().zip(review.runs.as_ref()) {
                input::update(path, |_| Ok(Decision::write(runs.csv(), ())))?;
            }
            review.notes.extend(unused);
            match args.format.markup() {
                None => out.json(&review.to_json()),
                Some(markup) => out.blocks(&review.blocks(None, markup), markup),
            }
        }
        reviews => write_several(edited, reviews, &unused, args.format, out),
    }

    Ok(status)
}

fn write_several(
    paths: &[PathBuf],
    reviews: &[Result<DiffReview, String>],
    notes: &[Shown],
    format: Format,
    out: &mut Output,
) {
    reviews.iter().filter_map(|review| review.as_ref().err()).for_each(|reason| complain(reason));
    let Some(markup) = format.markup() else {
        let file = |(path, review): (&PathBuf, &Result<DiffReview, String>)| {
            let mut file =
                review.as_ref().map_or_else(|reason| json!({"error": reason}), DiffReview::to_json);
            file["path"] = json!(path.to_string_lossy());
            file
        };
        return out.json(
            &json!({"files": Value::from_iter(paths.iter().zip(reviews).map(file)), "summary": notes}),
        );
    };
    for (name, review) in paths.iter().map(|path| Shown::path(path)).zip(reviews) {
        match (review, markup) {
            (Ok(review), Markup::Text) => {
                out.line(&(name + ":\n" + &written(&review.blocks(None, markup), markup)))
            }
            (Ok(review), Markup::Markdown) => out.line(&written(&review.blocks(Some(&name), markup), markup)),
            (Err(reason), Markup::Markdown) => {
                out.line(&written(&[Block::Summary(vec![Shown::new(reason)])], markup))
            }
            (Err(_), Markup::Text) => {}
        }
    }
    notes.iter().for_each(|note| out.blocks(&[Block::line(note)], markup));
}

impl Args {
    /// The files that are under review, once the arguments are found to make sense.
    fn edited(&self) -> Result<&[PathBuf], String> {
        let from_stdin = self.files.iter().chain(&self.accepted).filter(|path| input::is_stdin(path)).count();
        if from_stdin > 1 || self.against.is_some() && self.files.iter().any(|path| input::is_stdin(path)) {
            return Err("standard input can be only one side, and has no git history".to_owned());
        }
        if let Some(csv) = &self.csv
            && csv.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("csv"))
        {
            return Err("--csv replaces its file, so that name must end in .csv".to_owned());
        }
        match (&self.against, &self.files[..]) {
            (Some(_), [_, _, ..]) if self.csv.is_some() => {
                Err("--csv takes the Runs of one catalog".to_owned())
            }
            (Some(_), files) => Ok(files),
            (None, [_, _]) => Ok(&self.files[1..]),
            (None, _) => Err("diff takes two files, OLD and NEW, or else --against REV".to_owned()),
        }
    }

    fn review(
        &self,
        path: &Path,
        runs: Option<&[Arc<Run>]>,
        acceptance: &Acceptance,
        rules: &Rules,
    ) -> Result<DiffReview, String> {
        let mut notes = Vec::new();
        let old = self.baseline(path, rules, &mut notes)?;
        let kind = old.as_ref().filter(|old| !old.is_override).map(|_| FileKind::Catalog);
        let (new, after) = Checked::as_baseline(input::document(path, kind)?, rules);
        let is_new = old.is_none();
        let before = old.unwrap_or_else(|| Checked {
            preview: Catalog::new(after.preview.revision.clone(), []),
            is_override: after.is_override,
            ..Checked::default()
        });
        if before.is_override && (new.is_catalog() && !new.is_broken() || runs.is_some()) {
            return Err("the baseline is an override, which can be compared only with an override and without a journal".to_owned());
        }
        // Without a file of its own, Eigent ran on its built-in catalog.
        let in_force = if is_new { Some(rules.built_in()) } else { before.accepted() };
        let runs = runs.map(|runs| RunsImpact::new(runs, in_force, after.accepted(), rules));
        let mut review = DiffReview::new(&before, after, runs, rules);
        review.accept(acceptance);
        review.notes.extend(notes);

        Ok(review)
    }

    /// `None` if the file is new.
    fn baseline(
        &self,
        path: &Path,
        rules: &Rules,
        notes: &mut Vec<Shown>,
    ) -> Result<Option<Checked>, String> {
        let (name, document) = match &self.against {
            None => (self.files[0].display().to_string(), input::document(&self.files[0], None)?),
            Some(revision) => {
                let name = format!("{} at {revision}", path.display());
                let cannot = |error: &dyn std::fmt::Display| format!("cannot read {name}: {error}");
                match git::baseline(path, revision).map_err(|error| cannot(&error))? {
                    CommittedFile::Absent => {
                        let at = Shown::id(revision);
                        notes.push(
                            Shown::from("The file is new since ") + &at + ", so every entry is an addition.",
                        );
                        return Ok(None);
                    }
                    CommittedFile::File { text, renamed_from } => {
                        notes
                            .extend(renamed_from.map(|old| {
                                Shown::from("The file was renamed from ") + &Shown::id(old) + "."
                            }));
                        let document = text.into_document(None).map_err(|error| cannot(&error))?;
                        (name, document)
                    }
                }
            }
        };
        let (document, checked) = Checked::as_baseline(document, rules);
        if checked.report.is_refused() && !has_entries(&document) {
            return Err(format!(
                "cannot read {name}: it is neither a catalog nor an override, so there is nothing to compare with"
            ));
        }
        Ok(Some(checked))
    }
}

/// Whether its entries can be told. Otherwise every entry would pass for an addition.
fn has_entries(document: &Document) -> bool {
    let is_named = || document.slots().iter().any(|slot| slot.reading.scope().is_some());
    !document.is_broken() && (document.takes_entries() || is_named())
}
