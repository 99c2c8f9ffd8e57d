//! The state of the Source tab: the part that it shows, and finding text.

use std::ops::Range;
use std::rc::Rc;

use super::excerpt::Excerpt;
use super::session::Session;
use crate::base::json::Splice;
use crate::base::redact::source::secret_spans;
use crate::base::text::literal_regex;
use crate::window::state::memo::{Memo, Stamp};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal {
    pub span: Range<usize>,
    pub takes_focus: bool,
}

/// A part of one version of the text.
pub struct SourcePart {
    pub excerpt: Excerpt,
    pub has_secrets: bool,
    file_length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Find,
    Replace,
    GoToLine,
}

#[derive(Default)]
pub struct SourceView {
    pub shows_secrets: bool,
    /// To bring into view, once.
    pub reveal: Option<Reveal>,
    /// In characters of what is shown.
    pub caret: Option<usize>,
    /// What the editor held when it last ran, which is what its caret counts in.
    pub held: String,
    pub tool: Option<Tool>,
    pub focuses_tool: bool,
    pub query: String,
    pub replacement: String,
    pub line: String,
    /// The offset in the file from which the current match is sought.
    pub search_from: usize,
    /// What a new part is cut around.
    offset: usize,
    part: Memo<Stamp, SourcePart>,
    matches: Memo<(Stamp, String), Vec<Range<usize>>>,
}

impl SourceView {
    /// After an edit this is the same part as before, so that a caret in it stays put.
    pub fn part(&mut self, session: &Session) -> Rc<SourcePart> {
        let mut part = self.current_part(session);
        let is_outside =
            |at: &usize| !part.excerpt.range.contains(at) && part.excerpt.range.len() < part.file_length;
        if let Some(offset) = self.reveal.as_ref().map(|reveal| reveal.span.start).filter(is_outside) {
            (self.offset, self.part) = (offset, Memo::default());
            part = self.current_part(session);
        }
        self.shows_secrets &= part.has_secrets;
        part
    }

    fn current_part(&self, session: &Session) -> Rc<SourcePart> {
        let (text, last) = (session.document.text(), self.part.last());
        self.part.get(session.stamp, || {
            let renewed = last.map(|last| last.excerpt.renewed(text, last.file_length));
            let excerpt = renewed.unwrap_or_else(|| Excerpt::around(text, self.offset));
            let has_secrets = !secret_spans(&excerpt.shown).is_empty();
            SourcePart { excerpt, has_secrets, file_length: text.len() }
        })
    }

    pub fn open(&mut self, tool: Tool) {
        (self.tool, self.focuses_tool) = (Some(tool), true);
    }

    /// Where the query stands in the whole file. Case counts once it has a capital.
    pub fn matches(&self, session: &Session) -> Rc<Vec<Range<usize>>> {
        let query = if matches!(self.tool, Some(Tool::Find | Tool::Replace)) { &*self.query } else { "" };
        self.matches.get((session.stamp, query.to_owned()), || {
            let found = literal_regex(query, !query.contains(char::is_uppercase));
            found
                .find_iter(session.document.text())
                .take_while(|_| !query.is_empty())
                .map(|it| it.range())
                .collect()
        })
    }

    /// An index into the matches.
    pub fn current_match(&self, session: &Session) -> Option<usize> {
        let matches = self.matches(session);
        matches
            .partition_point(|span| span.start < self.search_from)
            .checked_rem(matches.len())
    }

    /// Moves by `step` matches, round the ends, and brings that one into view.
    pub fn seek(&mut self, session: &Session, step: isize) {
        let (matches, Some(current)) = (self.matches(session), self.current_match(session)) else { return };
        let span = matches[(current as isize + step).rem_euclid(matches.len() as isize) as usize].clone();
        self.search_from = span.start;
        self.reveal = Some(Reveal { span, takes_focus: false });
    }

    pub fn replacing_one(&mut self, session: &Session) -> Option<Splice> {
        let span = self.matches(session)[self.current_match(session)?].clone();
        self.search_from = span.start + self.replacement.len();
        Some(Splice::new(span, &self.replacement))
    }

    pub fn replacing_all(&self, session: &Session) -> Splice {
        let matches = self.matches(session);
        let each = matches.iter().map(|span| Splice::new(span.clone(), &self.replacement));
        Splice::combined(session.document.text(), each)
    }

    /// The start of the typed line, or of the last one. `12:5`, as problems give it, counts as 12.
    pub fn line_offset(&self, session: &Session) -> Option<usize> {
        let line: usize = self.line.split(':').next()?.trim().parse().ok()?;
        let breaks = memchr::memchr_iter(b'\n', session.document.text().as_bytes());
        Some(breaks.take(line.saturating_sub(1)).last().map_or(0, |at| at + 1))
    }
}
