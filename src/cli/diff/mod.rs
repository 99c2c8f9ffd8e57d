//! `modelcap diff`.

mod render;
mod summary;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
pub use summary::PlanOutput;

use super::flags::{Format, Journals, ReadAs};
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::error::ErrorMessage;
use crate::base::redact::{Show, Shown};
use crate::base::report::{Block, Markup, written};
use crate::base::text::some_of;
use crate::catalog::check::Checked;
use crate::catalog::impact::{Bases, Pattern};
use crate::catalog::plan::{Accepted, Baseline, Gate, Plan, Version};
use crate::system::accepted::AcceptedFile;
use crate::system::files::{MAX_BYTES, ReadError};
use crate::system::project::OtherVersion;
use crate::system::save::Decision;
use crate::system::setup::{LocalEigent, Setup};
use crate::upstream::eigent::FileKind;

#[derive(clap::Args)]
#[command(
    override_usage = "modelcap diff [OPTIONS] <FILE>\n       modelcap diff [OPTIONS] <OLD> <NEW>\n       modelcap diff [OPTIONS] --against <REV> <FILE>..."
)]
pub struct Args {
    /// One file, to compare with `deployed` of modelcap.toml; or the baseline and the edited file; or, with --against, the files to compare with their own past
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Take the baseline from this git revision. 'REV...' means the merge base of REV and HEAD
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// Like --against, but `deployed` in modelcap.toml comes first
    #[arg(long, value_name = "REV", conflicts_with = "against")]
    fallback: Option<String>,
    #[command(flatten)]
    journals: Journals,
    /// Also write the journals' tasks and their verdicts to this file, for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Report changes to these entries, and their tasks, without failing. PLATFORM/MODEL or base:MODEL, with * and ?
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse)]
    accept: Vec<Pattern>,
    /// Accept exactly the changes that this file lists. A failing diff prints the lines to add
    #[arg(long, value_name = "FILE")]
    accepted: Option<PathBuf>,
    /// Add those lines to the accepted file
    #[arg(long)]
    record: bool,
    /// Read the edited file as this, whatever it looks like
    #[arg(long)]
    kind: Option<ReadAs>,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, local: &LocalEigent, out: &mut Output) -> CommandResult {
    let edited = args.edited()?;
    let mut unused: Vec<_> = args.accept.iter().collect();
    let mut reviews: Vec<_> = edited.iter().map(|path| args.review(path, local, &mut unused)).collect();
    let note = |pattern: &Pattern| {
        Shown::from("--accept ") + &Shown::name(pattern.to_string()) + " matches no change."
    };
    let unused: Vec<_> = unused.into_iter().map(note).collect();
    let status = |review: &Result<PlanOutput, ErrorMessage>| {
        review
            .as_ref()
            .map_or(Status::CouldNotRun, |review| Status::finding_if(review.plan.gate() == Gate::Stop))
    };
    let status = reviews.iter().map(status).max().unwrap_or(Status::Clean);

    match &mut reviews[..] {
        [Err(reason)] => return Err(reason.clone()),
        [Ok(review)] => {
            if let Some(path) = &args.csv {
                let runs = review.plan.runs.as_ref().ok_or("--csv needs a --journal")?;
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
    reviews: &[Result<PlanOutput, ErrorMessage>],
    notes: &[Shown],
    format: Format,
    out: &mut Output,
) {
    reviews.iter().filter_map(|review| review.as_ref().err()).for_each(complain);
    let Some(markup) = format.markup() else {
        let file = |(path, review): (&PathBuf, &Result<PlanOutput, ErrorMessage>)| {
            let mut file = review
                .as_ref()
                .map_or_else(|reason| json!({"error": reason}), PlanOutput::to_json);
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
                out.line(&written(&[Block::Summary(vec![reason.shown()])], markup))
            }
            (Err(_), Markup::Text) => {}
        }
    }
    notes.iter().for_each(|note| out.blocks(&[Block::line(note)], markup));
}

impl Args {
    /// The files that are under review, once the arguments are found to make sense.
    fn edited(&self) -> Result<&[PathBuf], ErrorMessage> {
        let from_stdin = self
            .files
            .iter()
            .chain(&self.accepted)
            .filter(|path| input::is_stdin(path))
            .count();
        let revision = self.against.as_ref().or(self.fallback.as_ref());
        if from_stdin > 1 || revision.is_some() && self.files.iter().any(|path| input::is_stdin(path)) {
            return Err("standard input can be only one side, and has no git history".into());
        }
        if let Some(csv) = &self.csv
            && csv.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("csv"))
        {
            return Err("--csv replaces its file, so that name must end in .csv".into());
        }
        match (revision, &self.files[..]) {
            (Some(_), [_, _, ..]) if self.csv.is_some() => Err("--csv takes the tasks of one catalog".into()),
            (Some(_), files) | (None, files @ [_]) => Ok(files),
            (None, [_, _]) => Ok(&self.files[1..]),
            (None, _) => Err("diff takes one file, or OLD and NEW, or else --against REV".into()),
        }
    }

    fn baseline_source(&self, path: &Path, setup: &Setup) -> Result<OtherVersion, ErrorMessage> {
        let deployed = setup.project().deployed_for(path);
        match (&self.against, &self.fallback, &self.files[..]) {
(Some(revision), ..) => Ok(OtherVersion::Git(revision.clone())),
(_, Some(revision), _) => Ok(deployed.unwrap_or(OtherVersion::Git(revision.clone()))),
(_, _, [old, _]) => Ok(OtherVersion::File(old.clone())),
_ => deployed.ok_or("diff needs a baseline: OLD and NEW, --against REV, or another file or revision as `deployed` in modelcap.toml".to_owned().into()),
}
    }

    /// In `diff OLD NEW`, it is OLD's users who would get the change. `None` unless OLD has a project of its own.
    fn setup_of_old(&self, of_new: &Setup) -> Option<Setup> {
        let (None, None, [old, _]) = (&self.against, &self.fallback, &self.files[..]) else { return None };
        if input::is_stdin(old) {
            return None;
        }
        let is_its_own = match Setup::project_of(old) {
            Ok(project) => project.file.is_some() && project.file != of_new.project().file,
            // A project that can't be read must not pass for none.
            Err(_) => true,
        };
        is_its_own.then(|| Setup::read(Some(old), of_new.local()))
    }

    fn review(
        &self,
        path: &Path,
        local: &LocalEigent,
        unused: &mut Vec<&Pattern>,
    ) -> Result<PlanOutput, ErrorMessage> {
        let own = Setup::read(Some(path), local).complete()?;
        let source = self.baseline_source(path, &own)?;
        let setup = self
            .setup_of_old(&own)
            .unwrap_or_else(|| own.clone())
            .with_journals(&self.journals.paths)
            .complete()?;
        setup.unread_own_journal().map_or(Ok(()), Err)?;
        let rules = &setup.rules().clone();
        rules.caveat().into_iter().for_each(complain);

        let old = match &source {
            OtherVersion::File(old) => {
                let version = Version::new(Shown::path(old), input::document(old, None)?, rules);
                Some(version.readable().map_err(|why| ErrorMessage::cannot("read", old, why))?)
            }
            _ => source
                .read(Some(path), rules)
                .map_err(|why| why.context(format!("can't read {} at {}", path.display(), source.label())))?,
        };
        let kind = old.as_ref().filter(|old| !old.checked.is_override).map(|_| FileKind::Catalog);
        let document = input::document(path, self.kind.map(FileKind::from).or(kind))?;
        let (new, after) = Checked::with_evident_repair(document, rules);
        let note = old
            .is_none()
            .then(|| Shown::from("The file is new since ") + &source.label() + ".");
        let before = old.unwrap_or_else(|| {
            if after.is_override { Version::no_override() } else { Version::built_in(rules) }
        });
        if before.checked.is_override
            && (new.is_catalog() && !new.is_broken() || !self.journals.paths.is_empty())
        {
            return Err("the baseline is an override, which can be compared only with an override and without a journal".into());
        }
        let (file, mut accepted) = self.accepted_file(&source, &own)?;
        let mut plan = setup.review(Baseline::deployed(before), &after);
        self.accept_by_pattern(&mut plan, &setup, unused)?;

        let name = file.name_of(path);
        plan.honour(&accepted, &name);
        let lines = plan.missing_lines(&name);
        let place = self
            .accepted_path(&own)
            .map_or("the file that --accepted names".into(), Shown::path);
        let lead = if self.record {
            file.record(&lines)?;
            (_, accepted) = self.accepted_file(&source, &own)?;
            plan.honour(&accepted, &name);
            "Recorded in "
        } else {
            "To accept exactly these changes, run this again with --record, or add to "
        };

        let mut output = PlanOutput::new(plan, after.report);
        (output.accept_lines, output.accept_lead) = (lines, Some(Shown::from(lead) + &place + ":"));
        output.notes.extend(note);
        if let old @ [_, ..] = &accepted.of_version_one()[..] {
            output.notes.push(Shown::new(format!(
"Lines of the old form accept nothing: {}. --record rewrites those for this change. Delete the others.",
some_of(old, 5)
)));
        }
        Ok(output)
    }

    /// Takes the patterns that match a change out of `unused`.
    fn accept_by_pattern(
        &self,
        plan: &mut Plan,
        setup: &Setup,
        unused: &mut Vec<&Pattern>,
    ) -> Result<(), ErrorMessage> {
        let before = plan.baseline().first().clone();
        let bases = Bases::for_patterns(&self.accept, setup.models(), vec![&before.checked.preview])?;
        plan.accept(|scope| {
            unused.retain(|pattern| !pattern.matches(scope, &bases));
            self.accept.iter().any(|pattern| pattern.matches(scope, &bases))
        });
        Ok(())
    }

    fn accepted_path<'a>(&'a self, setup: &'a Setup) -> Option<&'a Path> {
        self.accepted.as_deref().or(setup.project().accepted.as_deref())
    }

    fn accepted_file(
        &self,
        source: &OtherVersion,
        setup: &Setup,
    ) -> Result<(AcceptedFile, Accepted), ErrorMessage> {
        let named = self.accepted_path(setup);
        let is_on_disk = named.is_some_and(|named| !input::is_stdin(named));
        if self.record && !is_on_disk {
            return Err("--record needs a file: give --accepted, or `accepted` in modelcap.toml".into());
        }
        let file =
            AcceptedFile::new(named.unwrap_or(Path::new("accepted.txt")), is_on_disk.then_some(source))?;
        let accepted = match named.map(|named| input::text(named, MAX_BYTES)) {
            None => Accepted::default(),
            Some(Err(error @ ReadError::Missing)) if self.accepted.is_some() && !self.record => {
                return Err(ErrorMessage::cannot("read", &file.path, error));
            }
            Some(read) => file.parse(read)?,
        };
        Ok((file, accepted))
    }
}
