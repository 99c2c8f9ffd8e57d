//! The lines that git writes around a conflict.

use super::{TokenKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ConflictSection {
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
        let (mut section, mut width, mut done) = (ConflictSection::Shared, 0, 0);
        let (mut conflicts, mut bases) = (0, 0);
        let mut keep = |section, lines: &str| {
            let all = [
                (ConflictSection::Ours, &mut versions.ours),
                (ConflictSection::Base, &mut base),
                (ConflictSection::Theirs, &mut versions.theirs),
            ];
            all.into_iter()
                .filter(|(own, _)| [*own, ConflictSection::Shared].contains(&section))
                .for_each(|(_, text)| *text += lines);
        };
        for token in tokens(text) {
            let TokenKind::ConflictMarker(sign) = token.kind else { continue };
            let signs = text[token.span.clone()].chars().take_while(|&c| c == sign).count();
            // Markers of another width are those of an earlier merge, inside the base.
            if section != ConflictSection::Shared && signs != width {
                continue;
            }
            keep(section, &text[done..token.span.start]);
            done = text[token.span.end..]
                .find('\n')
                .map_or(text.len(), |at| token.span.end + at + 1);
            width = signs;
            section = match (section, sign) {
                (ConflictSection::Shared, '<') => ConflictSection::Ours,
                (ConflictSection::Ours, '|') => ConflictSection::Base,
                (ConflictSection::Ours | ConflictSection::Base, '=') => ConflictSection::Theirs,
                (ConflictSection::Theirs, '>') => ConflictSection::Shared,
                _ => return None,
            };
            conflicts += usize::from(section == ConflictSection::Ours);
            bases += usize::from(section == ConflictSection::Base);
        }
        keep(section, &text[done..]);
        versions.base = (bases == conflicts).then_some(base);
        (conflicts > 0 && section == ConflictSection::Shared).then_some(versions)
    }
}
