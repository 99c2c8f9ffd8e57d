//! Writes an answer as plain text or Markdown. There are four forms: the full answer, one screen of it, a
//! short one for sharing, and Deuz's side alone.
//!
//! An [`Answer`] says what Eigent does with one request, and what *Deuz* does, a TypeScript library that
//! calls the same models. Each section has a [`Topic`], and `Topic::Wire` is what Eigent's client library
//! does with the request.

use super::answer::Answer;
use super::command::{QuestionFiles, whole_answer_block};
use super::section::{Section, Topic};
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, Tone, write_blocks};
use crate::upstream::deuz::Handling;
use crate::upstream::wire::DiagramStage;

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

    /// One screen of plain text: the headline, what happens to each effort, and what is unusual.
    pub fn one_screen_text(&self) -> Shown {
        let mut summary = self.headline_and_warning();
        // These say what was asked, which model the deployment runs, and which release of Eigent answers.
        summary.extend([self.subject(), self.base_line(), self.release_line()]);

        let mut blocks = vec![
            Block::Summary(summary),
            Block::Lines(self.effort_lines()),
            Block::Facts(self.stage_facts()),
            Block::Notes(self.unusual_notes()),
        ];
        if !self.near_misses.is_empty() {
            blocks.push(Block::line(self.did_you_mean()));
        }
        // Of the section on Eigent's client library, only the Model Parameters to copy are shown.
        if let Some(section) = self.section(Topic::Wire) {
            blocks.extend(section.blocks.into_iter().filter(|block| matches!(block, Block::Verbatim(..))));
        }
        if let Some(error) = self.eigent.simulation.error() {
            blocks.push(Block::line(Shown::from("The error: ") + &Shown::new(error)));
        }
        blocks.push(Block::line(self.deuz_line()));
        blocks.push(Block::line("--full shows every step, the request, the digest and Deuz's profile."));
        write_blocks(&blocks, Markup::Text)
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
        blocks.push(whole_answer_block(self.question.command_line(compared_questions, files, &self.rules)));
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
        summary.push(self.base_line());
        summary.push(self.release_line());
        summary.extend(self.release_notes());
        vec![Block::Title(TITLE_LEVEL, self.subject()), Block::Summary(summary)]
    }

    fn headline_and_warning(&self) -> Vec<Shown> {
        match self.warning() {
            Some(warning) => vec![self.headline(), warning],
            None => vec![self.headline()],
        }
    }

    /// One line for each effort, such as "> max    is clamped to high". The arrow marks the question's
    /// effort.
    fn effort_lines(&self) -> Vec<Shown> {
        let mut lines = Vec::new();
        // The diagram of the request's stages has a row for each effort.
        for row in &self.eigent.diagram.lanes {
            let marker = if Some(row.asked) == self.chosen_effort() { ">" } else { " " };
            lines.push(Shown::new(format!("{marker} {:6} {}", row.asked.as_str(), row.phrase)));
        }
        lines
    }

    /// One fact for each stage that the request passes, such as "Provider: Responses".
    fn stage_facts(&self) -> Vec<Fact> {
        DiagramStage::ALL
            .iter()
            .zip(&self.eigent.diagram.captions)
            .map(|(stage, caption)| Fact::labelled(stage.label(), caption.clone()))
            .collect()
    }

    fn did_you_mean(&self) -> Shown {
        let names = self
            .near_misses
            .iter()
            .map(|miss| Shown::name(&miss.platform) + "/" + &Shown::name(&miss.model));
        Shown::from("Did you mean ") + &Shown::join(names, " or ") + "?"
    }

    /// What Deuz does, with a caution if it leaves out sampling settings that Eigent sends.
    fn deuz_line(&self) -> Shown {
        let deuz_strips_sampling =
            self.deuz.is_known() && self.deuz.profile.sampling.handling == Handling::Stripped;
        // The caution isn't needed if the answer says already that the request fails, or may fail.
        let is_warned_already = self.warning().is_some() || self.eigent.simulation.specific_doubt().is_some();

        let mut line = self.deuz_summary() + ".";
        if deuz_strips_sampling && !is_warned_already && self.eigent_sends_sampling() {
            line += " It would leave out the sampling settings that Eigent sends, so the provider may \
                reject those.";
        }
        line
    }

    /// Whether `temperature` or `top_p` is in Model Parameters and gets past Eigent's client.
    fn eigent_sends_sampling(&self) -> bool {
        let Some(request) = self.eigent.simulation.request() else {
            return false;
        };
        ["temperature", "top_p"].into_iter().any(|key| {
            let is_dropped = request.dropped.iter().any(|dropped| dropped == key);
            self.eigent.agent_config.contains_key(key) && !is_dropped
        })
    }

    /// A section with only what the short answer keeps. Returns `None` if nothing is left.
    fn short_section(&self, topic: Topic) -> Option<Section> {
        let mut section = self.section(topic)?;
        for block in &mut section.blocks {
            if topic == Topic::Wire {
                self.drop_background_notes(block);
            } else if let Block::Facts(facts) = block {
                facts.retain(|fact| SHORT_FACT_IDS.contains(&fact.name.id));
            }
        }

        section
            .blocks
            .retain(|block| !block.is_empty() && !matches!(block, Block::Json(..)));
        if section.blocks.is_empty() { None } else { Some(section) }
    }

    /// Removes the notes in the plain tone from a block of [`Topic::Wire`].
    fn drop_background_notes(&self, block: &mut Block) {
        // For a Claude model that gets no effort, the notes say how to set one in Model Parameters. All stay.
        if self.eigent.claude_fix.is_some() {
            return;
        }
        if let Block::Notes(notes) = block {
            notes.retain(|note| note.tone != Tone::Plain);
        }
    }
}
