//! Writes an [`Answer`] as plain text or Markdown: in full, in a short form for sharing, or only for *Deuz*,
//! a TypeScript library that calls the same models as Eigent. `one_screen.rs` has a fourth form.
//!
//! An answer has a section for each [`Topic`], made of blocks such as facts, notes and JSON. For example, if
//! Eigent rejects a task, the full answer has the whole section on the rejection. Of that section's facts,
//! the short answer keeps only the code. `Topic::Wire` is what Eigent's client library does with the request.

use super::answer::Answer;
use super::command::{QuestionFiles, whole_answer_block};
use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Tone, write_blocks};

/// The topics of the short answer, in order.
const SHORT_TOPICS: [Topic; 5] =
    [Topic::Differences, Topic::Wire, Topic::Rejection, Topic::Call, Topic::Model];

/// The ids of the facts that the short answer keeps: the rejection's code, the outcome of Deuz's call, and
/// the user's claims, which are capabilities that they state for the model. It also keeps every fact of
/// [`Topic::Wire`].
const SHORT_FACT_IDS: [&str; 3] = ["code", "outcome", "claims"];

impl Answer {
    /// The whole answer, with every section.
    pub fn full_text(&self, markup: Markup) -> Shown {
        let mut blocks = self.title_and_summary(markup);
        blocks.extend(self.sections().into_iter().map(Section::into_block));
        write_blocks(&blocks, markup)
    }

    /// The short answer for sharing: the verdict, what bears on it, and the command that gives the rest.
    pub fn short_text(&self, files: &QuestionFiles, markup: Markup) -> Shown {
        let mut blocks = self.title_and_summary(markup);
        for topic in SHORT_TOPICS {
            if let Some(section) = self.short_section(topic) {
                blocks.push(section.into_block());
            }
        }
        let compared_questions = &[];
        let command_line = self.question.command_line(compared_questions, files, &self.rules);
        blocks.push(whole_answer_block(command_line));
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
    fn title_and_summary(&self, markup: Markup) -> Vec<Block> {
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

    /// A section with only what the short answer keeps. Returns `None` if nothing is left.
    fn short_section(&self, topic: Topic) -> Option<Section> {
        let mut section = self.section(topic)?;
        for block in &mut section.blocks {
            match block {
                Block::Facts(facts) if topic != Topic::Wire => {
                    facts.retain(|fact| SHORT_FACT_IDS.contains(&fact.name.id));
                }
                // Notes in the plain tone are background, and go. With a fix for Claude they stay, because
                // they then say how to set its effort.
                Block::Notes(notes) if topic == Topic::Wire && self.eigent.claude_fix.is_none() => {
                    notes.retain(|note| note.tone != Tone::Plain);
                }
                _ => {}
            }
        }

        section
            .blocks
            .retain(|block| !block.is_empty() && !matches!(block, Block::Json(..)));
        if section.blocks.is_empty() { None } else { Some(section) }
    }
}
