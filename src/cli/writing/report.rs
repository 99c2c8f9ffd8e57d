//! Prints what came of changing a catalog: the plan, any warnings, what was done, and what wasn't.
//!
//! The *plan* lists the changed entries, and what each change could break. With `--only-safe`, the changes
//! that need approval are *held back*, and the rest are written.

use serde::Serialize;

use super::outcome::{Ending, WriteOutcome};
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::base::text::join_at_most;
use crate::catalog::plan::{Gate, PlanEntry};
use crate::catalog::proposal::EntryWarning;
use crate::cli::excerpt;
use crate::cli::flags::Format;
use crate::cli::output::{Output, Status};
use crate::cli::plan_output::PlanJson;
use crate::cli::shared_json::ScopeJson;

/// How many of the entries that are held back the report names.
const MAX_HELD_BACK_NAMES: usize = 20;

const HELD_BACK_ADVICE: &str = "A change that waits only for tasks goes through once fresh journals show \
                                none. For any other, give --allow-breaking in place of --only-safe.";

const NEEDS_APPROVAL: &str = "Nothing was written, since that could break somebody's work. \
                              To do it anyway, add --allow-breaking.";

impl WriteOutcome {
    /// Prints the report and returns the exit status, which is 1 if any part of the change was stopped or
    /// held back. `summary` is the command's own account of what it did.
    pub fn print(self, summary: Vec<Shown>, format: Format, out: &mut Output) -> Status {
        let status = Status::finding_if(self.falls_short());
        // If Eigent rejects the catalog, the command did nothing that its summary could tell of.
        let mut last_lines = if self.ending == Ending::Rejected { Vec::new() } else { summary };
        last_lines.extend(self.closing_lines());

        match format {
            Format::Text => self.print_text(&last_lines, out),
            Format::Markdown => self.print_markdown(last_lines, out),
            Format::Json => self.print_json(last_lines, out),
        }
        status
    }

    /// Says what was held back, and why nothing was written if nothing was.
    pub fn closing_lines(&self) -> Vec<Shown> {
        let mut lines = Vec::new();
        let held_back: Vec<_> = self.plan_output.held_back().map(PlanEntry::scope).collect();
        if !held_back.is_empty() {
            let names = join_at_most(&held_back, MAX_HELD_BACK_NAMES);
            lines.push(Shown::new(format!("Held back: {names}. {HELD_BACK_ADVICE}")));
        }

        let file = Shown::path(&self.path);
        match self.ending {
            Ending::Rejected => {
                let reason =
                    format!("Eigent rejects this catalog, so nothing was {}. Fix it first.", self.kind);
                lines.push(Shown::labelled(file, reason));
            }
            Ending::NeedsApproval => lines.push(NEEDS_APPROVAL.into()),
            Ending::Unchanged if held_back.is_empty() => {
                lines.push(file + " is like that already, so nothing was written.");
            }
            Ending::Unchanged => lines.push("Nothing was written.".into()),
            Ending::DryRun => lines.push("This was a dry run, so nothing was written.".into()),
            Ending::Written => {}
        }
        lines
    }

    /// The plan as JSON. Its `gate` says whether the change may go on. The gate is `Stop` also if something
    /// was held back, so that it agrees with the exit status.
    pub fn plan_json(&self) -> PlanJson<'_> {
        let mut json = PlanJson::new(&self.plan_output);
        json.gate = if self.falls_short() { Gate::Stop } else { Gate::Go };
        json
    }

    fn print_text(&self, last_lines: &[Shown], out: &mut Output) {
        if self.ending == Ending::Rejected {
            excerpt::print_problems(&Shown::path(&self.path), &self.document, &self.plan_output.report, out);
        } else {
            out.blocks(&self.plan_output.blocks(Markup::Text), Markup::Text);
            out.empty_line();
            for warning in &self.warnings.lines {
                out.line(&(Shown::from("warning: ") + warning));
            }
        }
        for line in last_lines {
            out.line(line);
        }
    }

    /// In Markdown, the warnings and the last lines join the summary above the plan's table.
    fn print_markdown(mut self, last_lines: Vec<Shown>, out: &mut Output) {
        for warning in &self.warnings.lines {
            self.plan_output.notes.push(Shown::from("Warning: ") + warning);
        }
        self.plan_output.notes.extend(last_lines);
        out.blocks(&self.plan_output.blocks(Markup::Markdown), Markup::Markdown);
    }

    fn print_json(mut self, last_lines: Vec<Shown>, out: &mut Output) {
        self.plan_output.notes.extend(last_lines);
        out.json(&WriteJson {
            plan: self.plan_json(),
            warnings: self.warnings.by_entry.iter().map(WarningJson::new).collect(),
            written: self.is_written(),
        });
    }
}

/// What `--format json` prints.
#[derive(Serialize)]
struct WriteJson<'a> {
    #[serde(flatten)]
    plan: PlanJson<'a>,
    warnings: Vec<WarningJson<'a>>,
    written: bool,
}

/// A warning about one entry that the change writes.
#[derive(Serialize)]
struct WarningJson<'a> {
    #[serde(flatten)]
    scope: ScopeJson,
    code: &'static str,
    message: &'a str,
}

impl<'a> WarningJson<'a> {
    fn new(warning: &'a EntryWarning) -> Self {
        Self {
            scope: ScopeJson::normalised(&warning.scope),
            code: warning.code.as_str(),
            message: &warning.message,
        }
    }
}
