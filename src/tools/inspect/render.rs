//! Writes an [`Answer`] as plain text or Markdown: in full, or only for *Deuz*, a TypeScript library that
//! calls the same models as Eigent. `short_answer` and `one_screen` have two more forms.
//!
//! An answer starts with a summary, and has a section for each [`Topic`], made of blocks such as facts, notes
//! and JSON.

use super::answer::Answer;
use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, write_blocks};

impl Answer {
    /// The whole answer, with every section.
    pub fn full_text(&self, markup: Markup) -> Shown {
        let mut blocks = self.title_and_summary(markup);
        blocks.extend(self.sections().into_iter().map(Section::into_block));
        write_blocks(&blocks, markup)
    }

    /// Deuz's answer alone, as plain text for sharing: the call, its warnings and every value that Deuz
    /// changes.
    pub fn deuz_text(&self) -> Shown {
        let mut blocks = vec![Block::Summary(vec![self.deuz_subject()])];
        for topic in [Topic::Call, Topic::Warnings, Topic::Clamps, Topic::Caveats] {
            if let Some(section) = self.section(topic) {
                blocks.push(section.into_block());
            }
        }
        write_blocks(&blocks, Markup::Text)
    }

    /// The blocks that the full and the short answer start with.
    pub(super) fn title_and_summary(&self, markup: Markup) -> Vec<Block> {
        const TITLE_LEVEL: usize = 2;

        let mut summary = self.headline_and_warning();
        // Plain text has no title, so the subject goes into its summary.
        if markup == Markup::Text {
            summary.push(self.subject());
        }
        // These say which model the deployment runs, and which release of Eigent answers.
        summary.extend([self.base_line(), self.release_line()]);
        summary.extend(self.release_notes());
        vec![Block::Title(TITLE_LEVEL, self.subject()), Block::Summary(summary)]
    }

    /// What Eigent does with the request, followed by why the provider fails it, if it does.
    pub(super) fn headline_and_warning(&self) -> Vec<Shown> {
        match self.warning() {
            Some(warning) => vec![self.headline(), warning],
            None => vec![self.headline()],
        }
    }
}
