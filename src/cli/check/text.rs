//! Prints one file's result of `modelcap check`, for people or as annotations for GitHub Actions.

use std::path::Path;

use super::file::CheckedFile;
use crate::base::redact::Shown;
use crate::base::text::count;
use crate::catalog::check::Code;
use crate::cli::excerpt;
use crate::cli::output::Output;
use crate::upstream::eigent::{Basis, Rules};

/// Prints an excerpt for each problem, and then a line such as
/// "models.json: Eigent accepts this catalog of 4 entries; 1 warning."
pub fn print_report(file: &CheckedFile, path: &Path, rules: &Rules, out: &mut Output) {
    let name = Shown::path(path);
    if let Some(error) = &file.decoding_error {
        // There is no text to take an excerpt from, so this imitates the first two lines of one.
        out.line(&Shown::new(format!("error[{}]: {}", Code::NotUtf8.as_str(), error.message)));
        out.line(&(Shown::from(" --> ") + &name + &Shown::new(format!(":{}:1", error.line))));
        out.empty_line();
    }

    excerpt::print_problems(&name, &file.document, &file.report, out);
    if let Some(note) = unlisted_note(file) {
        out.line(&note);
        out.empty_line();
    }
    out.line(&Shown::labelled(name, summary(file, rules)));
}

/// Says how many problems the report leaves out because there are too many. `None` if it lists them all.
fn unlisted_note(file: &CheckedFile) -> Option<Shown> {
    let unlisted = file.report.unlisted();
    if unlisted == 0 {
        return None;
    }
    let problems_are = count(unlisted, "more problem is", "more problems are");
    Some(Shown::new(format!("{problems_are} not listed.")))
}

/// The verdict, followed by the counts that aren't zero.
fn summary(file: &CheckedFile, rules: &Rules) -> String {
    let mut parts = vec![verdict(file, rules)];
    if file.errors() > 0 {
        parts.push(count(file.errors(), "error", "errors"));
    }
    if file.report.warnings() > 0 {
        parts.push(count(file.report.warnings(), "warning", "warnings"));
    }
    if file.fixes_applied > 0 {
        parts.push(count(file.fixes_applied, "fix applied", "fixes applied"));
    }
    parts.join("; ") + "."
}

fn verdict(file: &CheckedFile, rules: &Rules) -> String {
    let kind = file.kind();
    let is_rejected = file.errors() > 0;
    let release = rules.release();
    // The release is only assumed if nothing, such as a flag or an installation, says which it is.
    let is_release_known = rules.basis() != Basis::Assumed;
    let eigent = if is_release_known { format!("Eigent {}", release.label) } else { "Eigent".to_owned() };

    if !release.reads_catalogs {
        let verb = if is_rejected { "reject" } else { "accept" };
        return format!("{eigent} doesn't read this {kind}, and a later release would {verb} it");
    }

    if is_rejected {
        let consequence = if file.document.is_catalog() { ", so every model would fail" } else { "" };
        return format!("{eigent} rejects this {kind}{consequence}");
    }

    let mut verdict = format!("{eigent} accepts this {kind}");
    if file.document.is_catalog() {
        let entries = count(file.document.written_entries().len(), "entry", "entries");
        verdict += &format!(" of {entries}");
    }
    if file.report.failing_entries > 0 {
        let entries_fail = count(file.report.failing_entries, "entry fails", "entries fail");
        verdict += &format!(", but {entries_fail} every task");
    }
    verdict
}

/// Prints a workflow command for each problem, in the form `::error file=F,line=1,col=2,title=CODE::MESSAGE`.
pub fn print_github_annotations(file: &CheckedFile, path: &Path, out: &mut Output) {
    // GitHub escapes a command's properties differently from its message.
    let (as_property, as_message) = (true, false);
    let file_name = Shown::path(path).escaped_for_workflow(as_property);
    for diagnostic in file.diagnostics() {
        let command = Shown::from("::") + diagnostic.severity;
        let position = Shown::new(format!(",line={},col={}", diagnostic.line, diagnostic.column));
        let properties = Shown::from("file=") + &file_name + &position + ",title=" + diagnostic.code;
        let message = Shown::new(&diagnostic.message).escaped_for_workflow(as_message);
        out.line(&(command + " " + &properties + "::" + &message));
    }

    if let Some(note) = unlisted_note(file) {
        out.line(&(Shown::from("::notice file=") + &file_name + "::" + &note));
    }
}
