//! Problems as text with source excerpts.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};

use super::output::Output;
use crate::base::json::{line_end, line_start};
use crate::base::redact::Shown;
use crate::base::text::escape;
use crate::catalog::check::{Caution, Problem, Remedy, Report, is_recognised, masked, secret_spans_in};
use crate::catalog::document::Document;

/// How much of a long line is shown on each side of a problem.
const REACH_BYTES: usize = 72;

pub fn render(path: &Shown, document: &Document, report: &Report, out: &mut Output) {
    let text = document.text();
    let line = |problem: &Problem| {
        let at = problem.span().start;
        line_start(text, at, REACH_BYTES)..line_end(text, at, REACH_BYTES).max(at)
    };
    let lines: Vec<_> = report.problems.iter().map(line).collect();
    let secrets = secret_spans_in(document, &lines, Caution::Possible);
    let show = |range: Range<usize>| {
        masked(text, range, &secrets).replace(|c| c != '\t' && escape::is_hidden(c), "\u{fffd}")
    };
    let can_fix = report.problems.iter().any(Problem::has_certain_fix) && is_recognised(document);
    for (problem, line) in report.problems.iter().zip(lines) {
        let (finding, span, position) = (&problem.finding, problem.span(), problem.position);
        let end = span.end.clamp(span.start, line.end);
        let [before, marked, after] = [line.start..span.start, span.start..end, end..line.end].map(show);
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
        let message = Shown::new(&finding.message);
        let mut group = Group::with_title(level.primary_title(&*message).id(finding.code.as_str()));
        // A snippet counts its own columns, which is right only if it starts where the line does.
        let is_whole = !span.is_empty() && before.chars().count() + 1 == position.column;
        if !is_whole {
            group = group.element(Origin::path(&**path).line(position.line).char_column(position.column));
        }
        if !span.is_empty() {
            let snippet = Snippet::source(before + &marked + &after).line_start(position.line);
            group = group.element(snippet.path(is_whole.then_some(&**path)).annotation(mark));
        }
        if let Some(fix) = &finding.fix {
            let how = match fix.remedy {
                Remedy::TakeFromEigent | Remedy::ResolveConflicts => " (the window does this)",
                _ if fix.is_certain && can_fix => " (--fix does this)",
                _ => "",
            };
            group = group.element(Level::HELP.message(format!("{}{how}", fix.label.trim_end_matches('…'))));
        }
        out.excerpt(group, 4 * REACH_BYTES);
    }
}
