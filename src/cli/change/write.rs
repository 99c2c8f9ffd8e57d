//! How a proposal reaches a file: vetted and judged under the file's lock, and written only if it passes.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::{count, some_of};
use crate::catalog::check::{Checked, Checker};
use crate::catalog::document::Document;
use crate::catalog::plan::{Baseline, Gate, PlanEntry, Version};
use crate::catalog::proposal::{EntryWarning, Proposal, ProposalError};
use crate::cli::diff::PlanOutput;
use crate::cli::flags::{Format, Journals};
use crate::cli::output::{CommandResult, Output, Status};
use crate::cli::{excerpt, input};
use crate::system::files::ReadError;
use crate::system::setup::Setup;

use crate::system::save::Decision;
use crate::upstream::eigent::{Catalog, FileKind, PLACEHOLDER_MODEL, UNCONFIRMED_REVISION};

#[derive(clap::Args)]
#[command(next_help_heading = "Writing")]
pub struct Flags {
    /// Write even a change that needs approval. This records nothing
    #[arg(long)]
    pub allow_breaking: bool,
    /// Write the changes that need no approval, and hold back the rest
    #[arg(long, conflicts_with = "allow_breaking")]
    only_safe: bool,
    #[command(flatten)]
    pub journals: Journals,
    /// Say what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, default_value = "text")]
    pub format: Format,
}

impl Flags {
    /// Whether this may be a second run, which takes what `--only-safe` held back in the first.
    pub fn may_be_second_run(&self) -> bool {
        self.only_safe || self.allow_breaking
    }
}

#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
/// Its name reads as in "nothing was added". Only an addition may start a missing file.
pub enum WriteKind {
    Added,
    Changed,
    Removed,
    Renamed,
    Promoted,
    Restored,
}

pub struct Writing<'a> {
    pub path: &'a Path,
    pub flags: &'a Flags,

    pub kind: WriteKind,
    pub setup: &'a Setup,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Eigent rejects the file, and would still.
    Refused,
    /// It would break something, and nobody allowed that.
    Blocked,
    Unchanged,
    DryRun,
    Written,
}

pub struct Done {
    pub ending: Ending,
    /// As proposed, unless it is rejected.
    document: Document,
    pub review: PlanOutput,
    warnings: Vec<EntryWarning>,
    pub warning_lines: Vec<String>,
}

impl Done {
    /// The gate is about all that was asked for, so it agrees with the exit status.
    pub fn to_json(&self) -> Value {
        let mut answer = self.review.to_json();
        answer["gate"] = json!(if self.falls_short() { Gate::Stop } else { Gate::Go });
        answer
    }

    /// The file as it was written, or would be.
    pub fn result(&self) -> Catalog {
        self.document.preview()
    }

    pub fn falls_short(&self) -> bool {
        matches!(self.ending, Ending::Refused | Ending::Blocked) || self.review.whole.is_some()
    }
}

impl Writing<'_> {
    /// For a command that pays for what it proposes: every refusal that doesn't depend on the proposal.
    pub fn check_ready(&self) -> Result<(), ErrorMessage> {
        self.full_setup()?;
        input::check_writable(self.path)
    }

    fn full_setup(&self) -> Result<Setup, ErrorMessage> {
        let deployed = self.setup.project().deployed_for(self.path);
        let setup = self
            .setup
            .clone()
            .with_journals(&self.flags.journals.paths)
            .with_accepted(deployed.as_ref())
            .complete()?;
        if let Some(gap) = setup.unread_own_journal().filter(|_| !self.flags.allow_breaking) {
            return Err(format!(
                "nothing was {}. {gap} To go on without it, add --allow-breaking.",
                self.kind
            )
            .into());
        }
        if self.flags.only_safe && !setup.journals().has_any() && !setup.journals().is_all_by_use() {
            return Err("--only-safe goes by the interrupted tasks, so it needs a --journal, or `journals` in modelcap.toml".into());
        }
        Ok(setup)
    }

    /// `propose` sees the file as it is under the lock, and may be asked again.
    pub fn carry_out(
        &self,
        mut propose: impl FnMut(&Document) -> Result<Proposal, ErrorMessage>,
    ) -> Result<Done, ErrorMessage> {
        let setup = self.full_setup()?;
        input::update(self.path, |now| {
            let (document, is_new) = match now.and_then(|text| text.into_document(Some(FileKind::Catalog))) {
                Err(ReadError::Missing) if self.kind == WriteKind::Added => {
                    (Document::new(setup.rules().built_in_text()), true)
                }
                opened => (opened.map_err(|error| ErrorMessage::cannot("read", self.path, error))?, false),
            };
            let done = self.tried(document, is_new, &setup, &mut propose)?;
            let text = (done.ending == Ending::Written).then(|| done.document.text().to_owned());
            Ok(match text {
                Some(text) => Decision::write(text, done),
                None => Decision::leave(done),
            })
        })
    }

    /// The plan is against the file as it is, so that earlier edits aren't laid at this command's door.
    fn tried(
        &self,
        mut document: Document,
        is_new: bool,
        setup: &Setup,
        propose: impl FnOnce(&Document) -> Result<Proposal, ErrorMessage>,
    ) -> Result<Done, ErrorMessage> {
        let (rules, mut checker) = (self.setup.rules(), Checker::default());
        let mut check = |document: &Document| Checked::new(document, checker.run(document, rules));
        let label = if is_new { "the built-in catalog" } else { "the file as it was" };
        let before = Arc::new(Version {
            is_built_in: is_new,
            ..Version::checked(label, document.clone(), check(&document))
        });
        let review_of = |after: Checked| {
            let mut plan = setup.review(Baseline::previous_step(before.clone()), &after);
            if self.flags.allow_breaking {
                plan.allow_all();
            } else if self.kind == WriteKind::Restored {
                plan.allow_restoring();
            }
            PlanOutput::new(plan, after.report)
        };
        let apply = |document: &mut Document, proposal: &Proposal| {
            let vetted = proposal
                .vet(document, rules, self.setup.models())
                .map_err(|refusal| self.refused(&refusal, proposal))?;
            let (splice, lines, warnings) =
                ((!vetted.is_empty()).then(|| vetted.splice()), vetted.warning_lines(), vetted.warnings);
            splice.iter().for_each(|splice| _ = document.apply(splice));
            Ok::<_, ErrorMessage>((lines, warnings))
        };
        // A change to a refused file may be what mends it, such as removing the invalid entry.
        let was_refused = before.checked.report.is_rejected();
        let applied = propose(&document).and_then(|proposal| apply(&mut document, &proposal));
        let (mut warning_lines, warnings) = if was_refused { applied.unwrap_or_default() } else { applied? };
        if is_new
            && !setup.journals().is_all_by_use()
            && before
                .checked
                .preview
                .entries()
                .iter()
                .any(|entry| entry.revision == UNCONFIRMED_REVISION)
        {
            warning_lines.push(format!("Eigent's own files weren't found here, so the {PLACEHOLDER_MODEL} entries have a placeholder revision. Finish interrupted tasks on {PLACEHOLDER_MODEL} before you use this file."));
        }
        let mut review = review_of(check(&document));
        if review.plan.is_rejected && !was_refused {
            return Err(format!("nothing was {}. Eigent would reject the result.", self.kind).into());
        } else if review.plan.is_rejected {
            let (document, review) = (before.document.clone(), review_of(before.checked.clone()));
            return Ok(Done {
                ending: Ending::Refused,
                document,
                review,
                warnings: Vec::new(),
                warning_lines: Vec::new(),
            });
        }
        if self.flags.only_safe && review.plan.waiting().next().is_some() {
            let taking_back = Proposal::only_safe(&review.plan, &document);
            apply(&mut document, &taking_back)?;
            review = PlanOutput { whole: Some(review.plan), ..review_of(check(&document)) };
        }
        let ending = match document.text() == before.document.text() {
            true => Ending::Unchanged,
            false if review.plan.gate() == Gate::Stop => Ending::Blocked,
            false if self.flags.dry_run => Ending::DryRun,
            false => Ending::Written,
        };
        Ok(Done { ending, document, review, warnings, warning_lines })
    }

    fn refused(&self, refusal: &ProposalError, proposal: &Proposal) -> ErrorMessage {
        let why = match refusal {
            ProposalError::Duplicate(scope) if proposal.steps.len() > 1 => {
                Shown::labelled(scope.shown(), refusal.to_string())
            }
            _ => Shown::new(refusal.to_string()),
        };
        ErrorMessage::from(Shown::new(format!("nothing was {}. ", self.kind)) + &why)
    }

    /// What was held back, and why nothing was written if nothing was.
    pub fn closing(&self, done: &Done) -> Vec<Shown> {
        let name = Shown::path(self.path);
        let held: Vec<_> = done.review.held_back().map(PlanEntry::scope).collect();
        let ending = match done.ending {
    Ending::Refused => Some(name + ": Eigent rejects this catalog, so nothing was " + &Shown::new(self.kind.to_string()) + ". Fix it first."),
    Ending::Blocked => Some("Nothing was written, since that could break somebody's work. To do it anyway, add --allow-breaking.".into()),
    Ending::Unchanged if held.is_empty() => Some(name + " is like that already, so nothing was written."),
    Ending::Unchanged => Some("Nothing was written.".into()),
    Ending::DryRun => Some("This was a dry run, so nothing was written.".into()),
    Ending::Written => None,
};
        let later = || {
            Shown::new(format!(
                "Held back: {}. A change that waits only for tasks goes through once fresh journals show none. For any other, give --allow-breaking in place of --only-safe.",
                some_of(&held, 20)
            ))
        };
        (!held.is_empty()).then(later).into_iter().chain(ending).collect()
    }

    /// Carries out a change to entries, and says how many were written.
    pub fn run(
        &self,
        propose: impl FnMut(&Document) -> Result<Proposal, ErrorMessage>,
        out: &mut Output,
    ) -> CommandResult {
        let done = self.carry_out(propose)?;
        let changes =
            count(done.review.plan.entries.len() + done.review.plan.invalid.len(), "change", "changes");
        let wrote = Shown::new(format!("Wrote {changes} to ")) + &Shown::path(self.path) + ".";
        let lines = Vec::from_iter((done.ending == Ending::Written).then_some(wrote));
        Ok(self.report(done, lines, out))
    }

    /// In the chosen format. `lines` say what was done.
    pub fn report(&self, mut done: Done, lines: Vec<Shown>, out: &mut Output) -> Status {
        let closing = self.closing(&done);
        let lines = if done.ending == Ending::Refused { Vec::new() } else { lines };
        match self.flags.format {
            Format::Text => {
                if done.ending == Ending::Refused {
                    excerpt::render(&Shown::path(self.path), &done.document, &done.review.report, out);
                } else {
                    out.blocks(&done.review.blocks(None, Markup::Text), Markup::Text);
                    out.line(&Shown::default());
                    done.warning_lines
                        .iter()
                        .for_each(|line| out.line(&(Shown::from("warning: ") + &Shown::new(line))));
                }
                lines.iter().chain(&closing).for_each(|line| out.line(line));
            }
            Format::Markdown => {
                let warnings = done
                    .warning_lines
                    .iter()
                    .map(|line| Shown::from("Warning: ") + &Shown::new(line));
                done.review.notes.extend(warnings.chain(lines).chain(closing));
                out.blocks(&done.review.blocks(None, Markup::Markdown), Markup::Markdown);
            }
            Format::Json => {
                done.review.notes.extend(lines.into_iter().chain(closing));
                let warning = |warning: &EntryWarning| {
                    let scope = warning.scope.masked();
                    json!({"platform": scope.platform, "model": scope.model, "code": warning.code.as_str(), "message": warning.message})
                };
                let mut answer = done.to_json();
                answer["warnings"] = done.warnings.iter().map(warning).collect();
                answer["written"] = json!(done.ending == Ending::Written);
                out.json(&answer);
            }
        }
        Status::finding_if(done.falls_short())
    }
}
