//! `modelcap verify --write`: saves what the deployments' answers have shown. The entry that fits a model's
//! answers goes into the catalog, and what Modelcap didn't know of the model goes into `modelcap.toml`.
//!
//! Each [`VerifyReport`] has one deployment's answers to the test requests, which are called *probes*.

use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::join;
use crate::catalog::plan::{Baseline, BaselineVersion};
use crate::catalog::proposal::Proposal;
use crate::cli::output::print_stderr;
use crate::cli::writing::{CatalogWriter, Ending, WriteOutcome};
use crate::system::project::FILE_NAME;
use crate::system::project_edit::ProjectEdit;
use crate::system::setup::Setup;
use crate::tools::verify::{self, VerifyReport};
use crate::upstream::eigent::{Catalog, Entry, Scope};
use crate::upstream::wire::STORE_FIX;

/// What came of writing the entries.
pub struct WriteAttempt {
    pub result: Result<WriteOutcome, ErrorMessage>,
    /// The entries that were left alone, because somebody edited them while the probes were sent.
    pub edited_meanwhile: Vec<Scope>,
}

/// Writes the entries that fit. `verified` is the catalog as it was before the probes were sent.
pub fn write_entries(
    args: &Args,
    writer: &CatalogWriter,
    reports: &[VerifyReport],
    verified: &Catalog,
) -> WriteAttempt {
    let mut edited_meanwhile = Vec::new();
    let result = writer.write(|document| {
        let current = document.valid_catalog();
        let mut entries = Vec::new();
        // The writer calls this closure again if another program saves the file meanwhile.
        edited_meanwhile.clear();
        for entry in entries_to_write(args, reports) {
            // An entry that somebody has edited is no longer the one that was verified.
            if current.get(&entry.scope) == verified.get(&entry.scope) {
                entries.push(entry);
            } else {
                edited_meanwhile.push(entry.scope);
            }
        }
        Ok(Proposal::put(entries))
    });
    WriteAttempt { result, edited_meanwhile }
}

/// The verdict on what `--write` would change, in one line. It says what the change does to tasks. `None` if
/// it would change nothing.
pub fn preview(args: &Args, reports: &[VerifyReport], catalog: &Catalog, setup: &Setup) -> Option<Shown> {
    let proposal = Proposal::put(entries_to_write(args, reports));
    let after = proposal.simulated_on(catalog, setup.rules()).ok()?;

    // The plan compares `after` with the catalog as it is, and looks for interrupted tasks in the journals,
    // which are Eigent's databases of tasks.
    let setup = setup.clone().with_journals(&args.flags.journals.paths);
    let plan = setup.review(Baseline::previous_step(BaselineVersion::of_catalog(catalog)), &after);
    if plan.entries.is_empty() {
        return None;
    }
    Some(Shown::from("Plan: ") + &plan.judgement().text())
}

/// The entries that fit, and that the catalog doesn't have yet.
fn entries_to_write(args: &Args, reports: &[VerifyReport]) -> Vec<Entry> {
    reports
        .iter()
        .filter(|report| !is_skipped_for_store_setting(args, report))
        .filter_map(VerifyReport::changed_entry)
        .cloned()
        .collect()
}

/// Whether a new entry is left out because it works only with `"store": false` in Model Parameters. It would
/// fail every task until each user has changed their settings, and it must not hold up the other entries.
fn is_skipped_for_store_setting(args: &Args, report: &VerifyReport) -> bool {
    report.changed_entry().is_some() && report.needs_store_off() && !args.flags.allow_breaking
}

/// Says on standard error which entries `--write` left out, and why.
pub fn print_skipped_entries(args: &Args, reports: &[VerifyReport], edited_meanwhile: &[Scope]) {
    for scope in edited_meanwhile {
        print_stderr(format!(
            "{scope} was edited while Verify ran, so it is left as it is. Run Verify again"
        ));
    }
    for report in reports {
        if is_skipped_for_store_setting(args, report) {
            let scope = report.plan.target.scope();
            let advice = "To write it, add --allow-breaking";
            print_stderr(format!("{scope} isn't written, since it needs {STORE_FIX}. {advice}"));
        }
    }
}

/// Adds rows for what was observed to the project's table of models. Without them, other commands would go
/// by the built-in table, and `import --sync` might undo what was verified.
pub fn record_in_project(reports: &[VerifyReport], outcome: &WriteOutcome) -> Result<(), ErrorMessage> {
    let rows = verify::model_rows(reports);
    if rows.is_empty() || !matches!(outcome.ending, Ending::Written | Ending::Unchanged) {
        return Ok(());
    }

    let names = join(rows.iter().map(|row| &row.name));
    let edit = ProjectEdit { rows, ..ProjectEdit::default() };
    let project_file = edit.write(&outcome.path).map_err(|reason| {
        reason.context(format!("can't add the rows to {FILE_NAME}, so add them yourself"))
    })?;

    let file = project_file.display();
    print_stderr(format!("recorded what was seen of {names} in {file}. Keep that file with the catalog"));
    Ok(())
}
