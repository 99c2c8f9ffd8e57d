//! Prints a file's problems as a compiler does: a message, the source line with the fault underlined, and a
//! hint.
//!
//! Excerpts end up in logs, so every part of the source that isn't known to be harmless is hidden.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};

use super::excerpt_secrets::spans_to_hide;
use super::output::Output;
use crate::base::json::{line_end, line_start};
use crate::base::redact::Shown;
use crate::base::redact::source::masked_range;
use crate::base::text::escape;
use crate::catalog::check::{Problem, ProblemReport, Remedy};
use crate::catalog::document::Document;

/// How much of a long line is shown on each side of a problem's start.
const REACH_BYTES: usize = 72;

/// The terminal width that the renderer is told. It is generous, since long lines are cut here already.
const RENDER_WIDTH: usize = 4 * REACH_BYTES;

/// Prints an excerpt for each problem that `report` lists. `path` is the name to show for the file.
pub fn print_problems(path: &Shown, document: &Document, report: &ProblemReport, out: &mut Output) {
    let text = document.text();
    let lines: Vec<_> = report.problems.iter().map(|problem| line_around(text, problem)).collect();
    let hidden = spans_to_hide(document, &lines);
    // `--fix` makes only the fixes that are certain, and only in a text meant as a catalog or an override.
    let fix_flag_works = report.problems.iter().any(Problem::has_certain_fix) && document.is_recognised();

    for (problem, line) in report.problems.iter().zip(lines) {
        let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
        let message = Shown::new(&problem.finding.message);
        let title = level.primary_title(&*message).id(problem.finding.code.as_str());

        let line = MaskedLine::new(text, line, problem.span(), &hidden);
        let mut excerpt = with_source(Group::with_title(title), path, problem, line);
        if let Some(hint) = fix_hint(problem, fix_flag_works) {
            excerpt = excerpt.element(Level::HELP.message(hint));
        }
        out.excerpt(excerpt, RENDER_WIDTH);
    }
}

/// The bytes to show for a problem: the line that it starts on, cut short if that is long.
fn line_around(text: &str, problem: &Problem) -> Range<usize> {
    let offset = problem.span().start;
    let start = line_start(text, offset, REACH_BYTES);
    let end = line_end(text, offset, REACH_BYTES).max(offset);
    start..end
}

/// A source line that is fit to show, split around the part to underline.
struct MaskedLine {
    before: String,
    underlined: String,
    after: String,
}

impl MaskedLine {
    /// All ranges are bytes of `text`. A `fault` that runs on is underlined to the end of the `line`.
    fn new(text: &str, line: Range<usize>, fault: Range<usize>, hidden: &[Range<usize>]) -> Self {
        let fault_end = fault.end.clamp(fault.start, line.end);
        Self {
            before: printable(text, line.start..fault.start, hidden),
            underlined: printable(text, fault.start..fault_end, hidden),
            after: printable(text, fault_end..line.end, hidden),
        }
    }
}

/// A part of `text`, with dots for what is `hidden` and with no character that could steer a terminal.
fn printable(text: &str, part: Range<usize>, hidden: &[Range<usize>]) -> String {
    masked_range(text, part, hidden).replace(|c| c != '\t' && escape::is_hidden(c), "\u{fffd}")
}

/// Adds the problem's place in the file to an excerpt, and its line if there is something to underline.
fn with_source<'a>(excerpt: Group<'a>, path: &'a str, problem: &Problem, line: MaskedLine) -> Group<'a> {
    let position = problem.position;
    let place = Origin::path(path).line(position.line).char_column(position.column);
    if problem.span().is_empty() {
        return excerpt.element(place);
    }

    let has_start_of_line = line.before.chars().count() + 1 == position.column;
    let underline = line.before.len()..line.before.len() + line.underlined.len();
    let snippet = Snippet::source(line.before + &line.underlined + &line.after)
        .line_start(position.line)
        .annotation(AnnotationKind::Primary.span(underline));

    // A snippet with a path counts the column by itself, so it has to start where the line does.
    if has_start_of_line {
        excerpt.element(snippet.path(path))
    } else {
        excerpt.element(place).element(snippet)
    }
}

/// The label of the problem's fix, followed by what can apply it. `None` if it has no fix.
fn fix_hint(problem: &Problem, fix_flag_works: bool) -> Option<String> {
    let fix = problem.finding.fix.as_ref()?;
    let label = fix.label.trim_end_matches('…');
    let applied_by = if matches!(fix.remedy, Remedy::TakeFromEigent | Remedy::ResolveConflicts) {
        " (the window does this)"
    } else if fix.is_certain && fix_flag_works {
        " (--fix does this)"
    } else {
        ""
    };
    Some(format!("{label}{applied_by}"))
}
