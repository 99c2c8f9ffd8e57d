//! The state of the JSON tab, which the code calls the source: the part of the text that it shows, and its
//! tools for finding, replacing and going to a line.
//!
//! The *part* is the whole of a small file, and an excerpt of a large one.

use std::ops::Range;
use std::rc::Rc;

use super::excerpt::Excerpt;
use super::session::Session;
use crate::base::json::Splice;
use crate::base::redact::source::secret_spans;
use crate::base::text::literal_regex;
use crate::window::state::memo::{Memo, Stamp};

/// A request to scroll to some bytes of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reveal {
    pub span: Range<usize>,
    pub takes_focus: bool,
}

/// The part of the text that the editor holds.
pub struct SourcePart {
    pub excerpt: Excerpt,
    pub has_secrets: bool,
    /// The size of the whole text in bytes, when this part was cut from it.
    file_length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceTool {
    Find,
    Replace,
    GoToLine,
}

#[derive(Default)]
pub struct SourceView {
    /// Whether the user has chosen to see the text's credentials, which are otherwise hidden.
    pub shows_secrets: bool,
    /// Where to scroll next. The view clears this once it has scrolled there.
    pub reveal: Option<Reveal>,
    /// The caret's position in `last_text`, in characters.
    pub caret: Option<usize>,
    /// The text that the editor had in the last frame.
    pub last_text: String,
    /// The bar that is open above the editor.
    pub tool: Option<SourceTool>,
    /// Asks that bar's field to take the keyboard focus. The view clears it.
    pub focuses_tool: bool,
    pub query: String,
    pub replacement: String,
    /// What is typed into "Go to line".
    pub line: String,
    /// The current match is the first one at or after this byte offset of the file.
    pub search_from: usize,
    /// The byte offset around which a large file's part is cut.
    part_centre: usize,
    /// This and `matches` are cached until the session's version number, its stamp, changes.
    part: Memo<Stamp, SourcePart>,
    matches: Memo<(Stamp, String), Vec<Range<usize>>>,
}

impl SourceView {
    /// The part of the text to edit. It stays the same part until something outside it has to be shown.
    pub fn part(&mut self, session: &Session) -> Rc<SourcePart> {
        let mut part = self.current_part(session);
        let is_whole_file = part.excerpt.range.len() >= part.file_length;
        if let Some(reveal) = &self.reveal
            && !is_whole_file
            && !part.excerpt.range.contains(&reveal.span.start)
        {
            self.part_centre = reveal.span.start;
            // Without a cached part, a new one is cut around the new centre.
            self.part = Memo::default();
            part = self.current_part(session);
        }
        // A secret that appears later must start out hidden.
        if !part.has_secrets {
            self.shows_secrets = false;
        }
        part
    }

    /// The cached part. After an edit it covers the same stretch of the file as before.
    fn current_part(&self, session: &Session) -> Rc<SourcePart> {
        let text = session.document.text();
        let last_part = self.part.last();
        self.part.get(session.stamp, || {
            let excerpt = match last_part {
                Some(last) => last.excerpt.renewed(text, last.file_length),
                None => Excerpt::around(text, self.part_centre),
            };
            let has_secrets = !secret_spans(&excerpt.shown).is_empty();
            SourcePart { excerpt, has_secrets, file_length: text.len() }
        })
    }

    pub fn open(&mut self, tool: SourceTool) {
        self.tool = Some(tool);
        self.focuses_tool = true;
    }

    /// Every match of the query in the whole file. Case is ignored unless the query has a capital.
    pub fn matches(&self, session: &Session) -> Rc<Vec<Range<usize>>> {
        let is_searching = matches!(self.tool, Some(SourceTool::Find | SourceTool::Replace));
        let query = if is_searching { self.query.as_str() } else { "" };
        self.matches.get((session.stamp, query.to_owned()), || {
            if query.is_empty() {
                return Vec::new();
            }
            let ignores_case = !query.contains(char::is_uppercase);
            let pattern = literal_regex(query, ignores_case);
            pattern.find_iter(session.document.text()).map(|found| found.range()).collect()
        })
    }

    /// The index of the current match. Past the last match, it is the first one again.
    pub fn current_match(&self, session: &Session) -> Option<usize> {
        let matches = self.matches(session);
        if matches.is_empty() {
            return None;
        }
        let index = matches.partition_point(|span| span.start < self.search_from);
        Some(index % matches.len())
    }

    /// Moves forward or back by `step` matches, wrapping round at the ends, and scrolls there.
    pub fn seek(&mut self, session: &Session, step: isize) {
        let Some(current) = self.current_match(session) else { return };
        let matches = self.matches(session);
        let index = (current as isize + step).rem_euclid(matches.len() as isize);
        let span = matches[index as usize].clone();
        self.search_from = span.start;
        self.reveal = Some(Reveal { span, takes_focus: false });
    }

    /// The edit that replaces the current match. The search goes on after it.
    pub fn replacing_one(&mut self, session: &Session) -> Option<Splice> {
        let index = self.current_match(session)?;
        let span = self.matches(session)[index].clone();
        self.search_from = span.start + self.replacement.len();
        Some(Splice::new(span, &self.replacement))
    }

    /// The edit that replaces every match.
    pub fn replacing_all(&self, session: &Session) -> Splice {
        let matches = self.matches(session);
        let splices = matches.iter().map(|span| Splice::new(span.clone(), &self.replacement));
        Splice::combined(session.document.text(), splices)
    }

    /// The byte offset of the line whose number is typed, or of the last line if there are fewer. A place
    /// such as `12:5`, copied from a problem, counts as line 12.
    pub fn line_offset(&self, session: &Session) -> Option<usize> {
        let number = self.line.split(':').next()?;
        let line: usize = number.trim().parse().ok()?;
        let line_breaks = memchr::memchr_iter(b'\n', session.document.text().as_bytes());
        match line_breaks.take(line.saturating_sub(1)).last() {
            Some(break_before) => Some(break_before + 1),
            None => Some(0),
        }
    }
}
