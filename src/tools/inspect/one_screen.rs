//! Writes an [`Answer`] as one screen of plain text.
//!
//! For a question about `max`, for example, that is the headline, a line for each effort such as
//! "> max    is clamped to high", the request's stages, anything unusual, and a line on what Deuz does.
//! *Deuz* is a TypeScript library that calls the same models as Eigent. Eigent's *client* is the library
//! through which it calls a provider, and *Model Parameters* is the user's JSON that goes into each request.

use super::answer::Answer;
use super::section::Topic;
use crate::base::redact::Shown;
use crate::base::report::{Block, Fact, Markup, write_blocks};
use crate::upstream::deuz::Handling;
use crate::upstream::wire::DiagramStage;

impl Answer {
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
        blocks.extend(self.model_parameters_to_copy());
        if let Some(error) = self.eigent.simulation.error() {
            blocks.push(Block::line(Shown::from("The error: ") + &Shown::new(error)));
        }
        blocks.push(Block::line(self.deuz_line()));
        blocks.push(Block::line("--full shows every step, the request, the digest and Deuz's profile."));
        write_blocks(&blocks, Markup::Text)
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

    /// Offers the known names that are close to the one that was asked about.
    fn did_you_mean(&self) -> Shown {
        let names = self
            .near_misses
            .iter()
            .map(|miss| Shown::name(&miss.platform) + "/" + &Shown::name(&miss.model));
        Shown::from("Did you mean ") + &Shown::join(names, " or ") + "?"
    }

    /// The Model Parameters that the section on the client suggests, if any. They are its verbatim block.
    fn model_parameters_to_copy(&self) -> Vec<Block> {
        let Some(mut section) = self.section(Topic::Wire) else {
            return Vec::new();
        };
        section.blocks.retain(|block| matches!(block, Block::Verbatim(..)));
        section.blocks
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
}
