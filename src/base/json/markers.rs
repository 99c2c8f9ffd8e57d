//! The lines that git writes around a conflict.

use super::{TokenKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Section {
    Shared,
    Ours,
    Base,
    Theirs,
}

/// The versions that a text with conflict markers holds.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct MarkedVersions {
    pub ours: String,
    /// Only the diff3 styles have it.
    pub base: Option<String>,
    pub theirs: String,
}

impl MarkedVersions {
    /// `None` if there is no conflict, or some of its markers have been deleted.
    pub fn of(text: &str) -> Option<Self> {
        let (mut versions, mut base) = (Self::default(), String::new());
        let (mut section, mut width, mut done) = (Section::Shared, 0, 0);
        let (mut conflicts, mut bases) = (0, 0);
        let mut keep = |section, lines: &str| {
            let all = [
                (Section::Ours, &mut versions.ours),
                (Section::Base, &mut base),
                (Section::Theirs, &mut versions.theirs),
            ];
            all.into_iter()
                .filter(|(own, _)| [*own, Section::Shared].contains(&section))
                .for_each(|(_, text)| *text += lines);
        };
        for token in tokens(text) {
            let TokenKind::ConflictMarker(sign) = token.kind else { continue };
            let signs = text[token.span.clone()].chars().take_while(|&c| c == sign).count();
            // Markers of another width are those of an earlier merge, inside the base.
            if section != Section::Shared && signs != width {
                continue;
            }
            keep(section, &text[done..token.span.start]);
            done = text[token.span.end..].find('\n').map_or(text.len(), |at| token.span.end + at + 1);
            width = signs;
            section = match (section, sign) {
                (Section::Shared, '<') => Section::Ours,
                (Section::Ours, '|') => Section::Base,
                (Section::Ours | Section::Base, '=') => Section::Theirs,
                (Section::Theirs, '>') => Section::Shared,
                _ => return None,
            };
            conflicts += usize::from(section == Section::Ours);
            bases += usize::from(section == Section::Base);
        }
        keep(section, &text[done..]);
        versions.base = (bases == conflicts).then_some(base);
        (conflicts > 0 && section == Section::Shared).then_some(versions)
    }
}
