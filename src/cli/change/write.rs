//! How a proposal reaches a file: vetted and judged under the file's lock, and written only if it passes.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::catalog::check::{Checked, Checker};
use crate::catalog::document::Document;
use crate::catalog::impact::RunsImpact;
use crate::catalog::proposal::{EntryWarning, Proposal, ProposalError};
use crate::cli::diff::DiffReview;
use crate::cli::flags::Format;
use crate::cli::output::{Output, Status};
use crate::cli::{excerpt, input};
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::upstream::eigent::resume::Run;
use crate::upstream::eigent::{FileKind, Rules};

#[derive(clap::Args)]
pub struct Flags {
    /// Say what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    #[arg(long, default_value = "text")]
    pub format: Format,
}

pub struct Writing<'a> {
    pub path: &'a Path,
    pub flags: &'a Flags,
    pub allows_breaking: bool,
    /// Whether a missing file starts as the built-in catalog.
    pub creates: bool,
    pub runs: Option<&'a [Arc<Run>]>,
    /// "added", as in "nothing was added".
    pub verb: &'static str,
    pub rules: &'a Rules,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Eigent refuses the file, and would still.
    Refused,
    /// It would block Resume, and nobody allowed that.
    Blocked,
    Unchanged,
    DryRun,
    Written,
}

pub struct Done {
    pub ending: Ending,
    /// As proposed, unless it is refused.
    document: Document,
    pub review: DiffReview,
    warnings: Vec<EntryWarning>,
    pub warning_lines: Vec<String>,
}

impl Writing<'_> {
    /// `propose` sees the file as it is under the lock, and may be asked again.
    pub fn carry_out(
        &self,
        mut propose: impl FnMut(&Document) -> Result<Proposal, String>,
    ) -> Result<Done, String> {
        input::update(self.path, |now| {
            let document = match now.and_then(|text| text.into_document(Some(FileKind::Catalog))) {
                Err(ReadError::Missing) if self.creates => Document::new(self.rules.built_in_text()),
                opened => opened.map_err(|error| input::cannot("read", self.path, error))?,
            };
            let done = self.tried(document, &mut propose)?;
            let text = (done.ending == Ending::Written).then(|| done.document.text().to_owned());
            Ok(match text {
                Some(text) => Decision::write(text, done),
                None => Decision::leave(done),
            })
        })
    }

    fn tried(
        &self,
        mut document: Document,
        propose: impl FnOnce(&Document) -> Result<Proposal, String>,
    ) -> Result<Done, String> {
        let (rules, mut checker) = (self.rules, Checker::default());
        let before = Checked::new(&document, checker.run(&document, rules));
        // A change to a refused file may be what mends it, such as removing the invalid entry.
        let original = before.report.is_refused().then(|| document.clone());
        let proposed = propose(&document).and_then(|proposal| {
            let vetted =
                proposal.vet(&document, rules).map_err(|refusal| self.refused(&refusal, &proposal))?;
            Ok(((!vetted.is_empty()).then(|| vetted.splice()), vetted.warning_lines(), vetted.warnings))
        });
        let (splice, warning_lines, warnings) =
            if original.is_some() { proposed.unwrap_or_default() } else { proposed? };
        if let Some(splice) = &splice {
            document.apply(splice);
        }
        let after = Checked::new(&document, checker.run(&document, rules));
        if after.report.is_refused() {
            let document = original
                .ok_or_else(|| format!("nothing was {}. Eigent would refuse the result.", self.verb))?;
            let review = DiffReview::new(&before, before.clone(), None, rules);
            return Ok(Done {
                ending: Ending::Refused,
                document,
                review,
                warnings: Vec::new(),
                warning_lines: Vec::new(),
            });
        }
        let runs = self.runs.map(|runs| RunsImpact::new(runs, before.accepted(), after.accepted(), rules));
        let mut review = DiffReview::new(&before, after, runs, rules);
        if self.allows_breaking {
            review.accept_all();
        }
        let ending = match splice {
            None => Ending::Unchanged,
            Some(_) if review.fails() => Ending::Blocked,
            Some(_) if self.flags.dry_run => Ending::DryRun,
            Some(_) => Ending::Written,
        };
        Ok(Done { ending, document, review, warnings, warning_lines })
    }

    fn refused(&self, refusal: &ProposalError, proposal: &Proposal) -> String {
        let which = match refusal {
            ProposalError::Duplicate(scope) if proposal.steps.len() > 1 => format!("{scope}: "),
            _ => String::new(),
        };
        format!("nothing was {}. {which}{refusal}", self.verb)
    }

    /// The file's problems, as `check` shows them.
    pub fn write_problems(&self, done: &Done, out: &mut Output) {
        excerpt::render(&Shown::path(self.path), &done.document, done.review.report(), out);
    }

    /// In the chosen format. `lines` say what was done, and `text` writes the plain text if the file is valid.
    pub fn report(
        &self,
        mut done: Done,
        lines: Vec<Shown>,
        out: &mut Output,
        text: impl FnOnce(&Done, &mut Output),
    ) -> Status {
        let name = Shown::path(self.path);
        let closing = match done.ending {
            Ending::Refused => {
                Some(name + ": Eigent refuses this catalog, so nothing was " + self.verb + ". Mend it first.")
            }
            Ending::Blocked => Some(
                "Nothing was written, since that would block Resume. To do it anyway, add --allow-breaking."
                    .into(),
            ),
            Ending::Unchanged => Some(name + " is like that already, so nothing was written."),
            Ending::DryRun => Some("This was a dry run, so nothing was written.".into()),
            Ending::Written => None,
        };
        let lines = if done.ending == Ending::Refused { Vec::new() } else { lines };
        match self.flags.format {
            Format::Text => {
                if done.ending == Ending::Refused {
                    self.write_problems(&done, out)
                } else {
                    text(&done, out)
                }
                lines.iter().chain(&closing).for_each(|line| out.line(line));
            }
            Format::Markdown => {
                let warnings =
                    done.warning_lines.iter().map(|line| Shown::from("Warning: ") + &Shown::new(line));
                done.review.notes.extend(warnings.chain(lines).chain(closing));
                out.blocks(&done.review.blocks(None, Markup::Markdown), Markup::Markdown);
            }
            Format::Json => {
                done.review.notes.extend(lines.into_iter().chain(closing));
                let warning = |warning: &EntryWarning| {
                    let scope = warning.scope.masked();
                    json!({"platform": scope.platform, "model": scope.model, "code": warning.code.as_str(), "message": warning.message})
                };
                let mut answer = done.review.to_json();
                answer["warnings"] = done.warnings.iter().map(warning).collect();
                answer["written"] = json!(done.ending == Ending::Written);
                out.json(&answer);
            }
        }
        Status::finding_if(matches!(done.ending, Ending::Refused | Ending::Blocked))
    }
}
