//! Problems as text with source excerpts.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Snippet};

use super::output::Output;
use crate::base::json::{line_end, line_start};
use crate::base::redact::Shown;
use crate::base::redact::source::{masked, pieces};
use crate::base::text::escape;
use crate::catalog::check::{Problem, Remedy, Report, is_harmless};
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
    let secrets = hidden_spans(document, &lines);
    let show = |range: Range<usize>| {
        masked(text, range, &secrets).replace(|c| c != '\t' && escape::is_hidden(c), "\u{fffd}")
    };
    let can_fix = report.problems.iter().any(Problem::has_certain_fix) && document.is_recognised();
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

/// How far before a part of a broken text its reading starts, to meet the key that the part stands under.
const CONTEXT_BYTES: usize = 1024;

/// Excerpts end up in logs, so all of the ascending `parts` is hidden that is not known to be harmless.
fn hidden_spans(document: &Document, parts: &[Range<usize>]) -> Vec<Range<usize>> {
    let (text, slots) = (document.text(), document.slots());
    let reading_start = |offset: usize, earliest: usize| {
        if document.is_broken() {
            let context = offset - CONTEXT_BYTES;
            return line_start(text, context, context - earliest);
        }
        let before = slots.partition_point(|slot| slot.span.start <= offset);
        slots[..before]
            .last()
            .filter(|_| document.is_catalog())
            .map_or(0, |slot| slot.span.start)
    };
    let mut spans = Vec::new();
    let (mut start, mut reached, mut reader) = (0, 0, pieces(text).peekable());
    for part in parts {
        if part.start > reached + CONTEXT_BYTES
            && let later = reading_start(part.start, reached)
            && later > reached
        {
            (start, reader) = (later, pieces(&text[later..]).peekable());
        }
        while let Some(piece) = reader.next_if(|piece| start + piece.span.start < part.end) {
            reached = start + piece.span.end;
            if reached > part.start {
                let hidden = if is_harmless(&piece) { piece.secrets() } else { vec![piece.span] };
                spans.extend(hidden.into_iter().map(|span| start + span.start..start + span.end));
            }
        }
    }
    spans
}
