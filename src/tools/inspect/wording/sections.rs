//! Gathers what an answer says about each [`Topic`], from the module that words that topic.
//!
//! An [`Answer`] says what Eigent and Deuz, a TypeScript library, would send to a model. Each topic is first
//! worded as [`Part`]s, such as notes and tables, which keep their typed values. A [`Section`] has the same
//! content as blocks for display.

use super::{deuz, differences, eigent, grid, lookup, profile, remarks, wire};
use crate::base::redact::Shown;
use crate::base::report::Name;
use crate::tools::inspect::answer::Answer;
use crate::tools::inspect::part::{AnswerTable, Part};
use crate::tools::inspect::section::{Section, Topic};
use crate::tools::inspect::suggest::Suggestion;
use crate::tools::inspect::value::AnswerValue;

const NEAR_MISS_COLUMNS: &[Name] =
    &[Name::new("platform", "Platform"), Name::new("model", "Model"), Name::new("from", "From")];

impl Answer {
    /// The sections of all the topics on which the answer has something to say.
    pub fn sections(&self) -> Vec<Section> {
        Topic::ALL.into_iter().filter_map(|topic| self.section(topic)).collect()
    }

    /// A topic's section as people see it, or `None` if there is nothing to say.
    pub fn section(&self, topic: Topic) -> Option<Section> {
        let parts = self.parts(topic);
        if parts.is_empty() {
            return None;
        }
        Some(Section { topic, blocks: parts.into_iter().map(Part::into_block).collect() })
    }

    /// What the answer says about a topic, with typed values. Empty parts are left out.
    pub(in crate::tools::inspect) fn parts(&self, topic: Topic) -> Vec<Part> {
        let mut parts = match topic {
            Topic::NearMisses => vec![near_miss_table(&self.near_misses)],
            Topic::Differences => vec![differences::notes(self)],
            Topic::Effort => eigent::efforts(self),
            Topic::Wire => wire::parts(self),
            Topic::Rejection => eigent::rejection(&self.eigent.simulation),
            Topic::Remarks => vec![Part::Notes(remarks::notes(&self.eigent.remarks))],
            Topic::Grid => {
                vec![grid::table(&self.eigent.grid), grid::notes(&self.eigent.grid, &self.eigent.simulation)]
            }
            Topic::GridWithoutOverride => match &self.eigent.grid_without_override {
                Some(grid) => vec![grid::table(grid)],
                None => Vec::new(),
            },
            Topic::Steps => lookup::steps(self),
            Topic::Request => eigent::request(&self.eigent),
            Topic::Digest => eigent::digest(self),
            Topic::Call => deuz::call(self),
            Topic::Warnings => deuz::warnings(&self.deuz),
            Topic::Clamps => deuz::clamps(&self.deuz),
            Topic::Caveats => vec![deuz::caveats(&self.deuz)],
            Topic::Model
            | Topic::Capabilities
            | Topic::DeuzEffort
            | Topic::Thinking
            | Topic::Limits
            | Topic::Sampling
            | Topic::Caching
            | Topic::Source => vec![Part::Facts(profile::facts(topic, &self.deuz, &self.question.claims))],
        };
        parts.retain(|part| !part.is_empty());
        parts
    }
}

/// Lists the similar names that the user may have meant.
fn near_miss_table(near_misses: &[Suggestion]) -> Part {
    let mut table = AnswerTable::new(NEAR_MISS_COLUMNS);
    for miss in near_misses {
        table.rows.push(vec![
            AnswerValue::Word(Shown::name(&miss.platform)),
            AnswerValue::Word(Shown::name(&miss.model)),
            miss.source.phrase().into(),
        ]);
    }
    Part::Table(table)
}
