//! The short form of Inspect's [`Answer`], for pasting into a chat or a ticket: the verdict, what bears on
//! it, and the command that gives the rest.
//!
//! The full answer has a section for each [`Topic`], made of blocks such as facts, notes and JSON. The short
//! one keeps parts of five sections, and no JSON. Deuz is a TypeScript library that calls the same models as
//! Eigent.

use super::answer::Answer;
use super::command::{QuestionFiles, whole_answer_block};
use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Tone, write_blocks};

const SHORT_TOPICS: [Topic; 5] = [
    // Where Eigent and Deuz differ.
    Topic::Differences,
    // What Eigent's client library sends.
    Topic::Wire,
    // Eigent's reply if it rejects the task.
    Topic::Rejection,
    // What Deuz does with the call, and what it believes about the model.
    Topic::Call,
    Topic::Model,
];

/// The ids of the facts that are kept outside `Topic::Wire`: the rejection's code, the outcome of Deuz's
/// call, and what the user has claimed about the model.
const SHORT_FACT_IDS: [&str; 3] = ["code", "outcome", "claims"];

impl Answer {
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

    /// `None` if nothing is left of the section.
    fn short_section(&self, topic: Topic) -> Option<Section> {
        let mut section = self.section(topic)?;
        if topic == Topic::Wire {
            self.drop_background_notes(&mut section);
        } else {
            keep_main_facts(&mut section);
        }

        section
            .blocks
            .retain(|block| !block.is_empty() && !matches!(block, Block::Json(..)));
        if section.blocks.is_empty() { None } else { Some(section) }
    }

    fn drop_background_notes(&self, section: &mut Section) {
        // Eigent's client drops a Claude's effort. The plain notes then say how to set it in another way, so
        // they stay.
        if self.eigent.claude_fix.is_some() {
            return;
        }
        for block in &mut section.blocks {
            if let Block::Notes(notes) = block {
                notes.retain(|note| note.tone != Tone::Plain);
            }
        }
    }
}

fn keep_main_facts(section: &mut Section) {
    for block in &mut section.blocks {
        if let Block::Facts(facts) = block {
            facts.retain(|fact| SHORT_FACT_IDS.contains(&fact.name.id));
        }
    }
}
