//! Problems as text with source excerpts.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::check::{Caution, Report, masked, secret_spans};
use crate::escape;
use crate::json::{line_end, line_start};

/// How much of a long line is shown on each side of a problem.
const REACH_BYTES: usize = 72;

pub fn render(path: &str, text: &str, report: &Report, out: &mut String) {
    if report.problems.is_empty() {
        return;
    }
    let is_plain = anstream::AutoStream::choice(&std::io::stdout()) == anstream::ColorChoice::Never;
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() }.term_width(4 * REACH_BYTES);
    let secrets = secret_spans(text, Caution::Possible);
    let show =
        |range| masked(text, range, &secrets).replace(|c| c != '\t' && escape::is_hidden(c), "\u{fffd}");
    for problem in &report.problems {
        let (finding, span, position) = (&problem.finding, problem.span(), problem.position);
        let line = line_start(text, span.start, REACH_BYTES)..line_end(text, span.start, REACH_BYTES);
        let end = span.end.clamp(span.start, line.end);
        let [before, marked, after] = [line.start..span.start, span.start..end, end..line.end].map(show);
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&finding.message).id(finding.code.as_str()));
        // A snippet counts its own columns, which is right only if it starts where the line does.
        let is_whole = !span.is_empty() && before.chars().count() + 1 == position.column;
        if !is_whole {
            group = group.element(Origin::path(path).line(position.line).char_column(position.column));
        }
        if !span.is_empty() {
            let snippet = Snippet::source(before + &marked + &after).line_start(position.line);
            group = group.element(snippet.path(is_whole.then_some(path)).annotation(mark));
        }
        if let Some(fix) = &finding.fix {
            let how = if fix.is_certain { " (--fix does this)" } else { "" };
            group = group.element(Level::HELP.message(format!("{}{how}", fix.label.trim_end_matches('…'))));
        }
        *out += &renderer.render(&[group]);
        *out += "\n\n";
    }
}
