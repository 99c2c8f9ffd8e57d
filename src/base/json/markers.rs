//! Recovers the versions of a file from the conflict markers that git wrote into it.
//!
//! ```text
//! <<<<<<< HEAD
//! our lines
//! ||||||| base
//! the common ancestor's lines, only in git's diff3 styles
//! =======
//! their lines
//! >>>>>>> branch
//! ```

use super::lex::{TokenKind, tokens};

/// The complete versions of a text that has conflict markers. Lines outside the conflicts are in each of
/// them.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct MarkedVersions {
    pub ours: String,
    /// The common ancestor. It is `None` unless every conflict has a base section.
    pub base: Option<String>,
    pub theirs: String,
}

impl MarkedVersions {
    /// Returns `None` if there is no conflict, or if some of its markers have been deleted.
    pub fn from_text(text: &str) -> Option<Self> {
        let mut versions = Self { base: Some(String::new()), ..Self::default() };
        let mut section = Section::Shared;
        let mut section_start = 0;
        let mut marker_width = 0;
        let mut has_conflict = false;

        for token in tokens(text) {
            let TokenKind::ConflictMarker(sign) = token.kind else { continue };
            let width = text[token.span.clone()].chars().take_while(|&c| c == sign).count();
            // Markers of another width are those of an earlier merge, inside the base.
            if section != Section::Shared && width != marker_width {
                continue;
            }
            versions.append(section, &text[section_start..token.span.start]);

            let next_section = section.after_marker(sign)?;
            let skips_base = section == Section::Ours && next_section == Section::Theirs;
            if skips_base {
                versions.base = None;
            }
            section = next_section;
            section_start = next_line_start(text, token.span.end);
            marker_width = width;
            has_conflict = true;
        }

        if !has_conflict || section != Section::Shared {
            return None;
        }
        versions.append(Section::Shared, &text[section_start..]);
        Some(versions)
    }

    /// Adds the lines of a section to each version that has them.
    fn append(&mut self, section: Section, lines: &str) {
        if matches!(section, Section::Shared | Section::Ours) {
            self.ours += lines;
        }
        if matches!(section, Section::Shared | Section::Base)
            && let Some(base) = &mut self.base
        {
            base.push_str(lines);
        }
        if matches!(section, Section::Shared | Section::Theirs) {
            self.theirs += lines;
        }
    }
}

/// Which version the lines between two markers belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    /// The lines are outside any conflict.
    Shared,
    Ours,
    Base,
    Theirs,
}

impl Section {
    /// The section that a marker made of `sign` starts, or `None` if that marker can't end this section.
    fn after_marker(self, sign: char) -> Option<Self> {
        match (self, sign) {
            (Self::Shared, '<') => Some(Self::Ours),
            (Self::Ours, '|') => Some(Self::Base),
            (Self::Ours | Self::Base, '=') => Some(Self::Theirs),
            (Self::Theirs, '>') => Some(Self::Shared),
            _ => None,
        }
    }
}

fn next_line_start(text: &str, offset: usize) -> usize {
    match text[offset..].find('\n') {
        Some(line_break) => offset + line_break + 1,
        None => text.len(),
    }
}
