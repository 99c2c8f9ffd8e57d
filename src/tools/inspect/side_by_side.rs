//! Several answers as one table, with what differs marked.

use serde_json::{Value, json};

use super::answer::Answer;
use super::render::closing;
use super::section::Topic;
use super::wording::row_name;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Name, Table, name, written};
use crate::upstream::wire::Trip;
use crate::upstream::wire::{Grid, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SideBySide {
    /// One for each answer.
    pub headings: Vec<Shown>,
    /// "For Eigent 1.0.5 (as installed)".
    pub release: Shown,
    pub lines: Vec<ComparedRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ComparedRow {
    pub topic: Topic,
    pub name: Name,
    /// Empty where an answer has no such fact.
    pub cells: Vec<Shown>,
    pub differs: bool,
}

/// The source of Deuz's table is the same for all, and a digest differs for any two.
const TOPICS: [Topic; 12] = [
    Topic::Effort,
    Topic::Wire,
    Topic::Grid,
    Topic::Call,
    Topic::Clamps,
    Topic::Model,
    Topic::Capabilities,
    Topic::Levels,
    Topic::Thinking,
    Topic::Limits,
    Topic::Sampling,
    Topic::Caching,
];

impl SideBySide {
    /// More do not fit a window or a terminal.
    pub const MAX: usize = 4;

    pub fn new(answers: &[Answer]) -> Self {
        let mut lines: Vec<ComparedRow> = Vec::new();
        for topic in TOPICS {
            let first = lines.len();
            for (column, answer) in answers.iter().enumerate() {
                for (name, text) in facts(answer, topic) {
                    let known = lines[first..].iter().position(|line| line.name.id == name.id);
                    let at = known.map(|at| first + at).unwrap_or_else(|| {
                        lines.push(ComparedRow {
                            topic,
                            name,
                            cells: vec![Shown::default(); answers.len()],
                            differs: false,
                        });
                        lines.len() - 1
                    });
                    lines[at].cells[column] = text;
                }
            }
        }
        for line in &mut lines {
            line.differs = line.cells.iter().any(|cell| *cell != line.cells[0]);
        }
        let headings = answers.iter().map(|answer| heading(answer, answers)).collect();
        Self { headings, release: answers.first().map(Answer::release).unwrap_or_default(), lines }
    }

    fn table(&self, is_wanted: impl Fn(&&ComparedRow) -> bool) -> Table {
        let row = |line: &ComparedRow| {
            let start =
                [if line.differs { "*" } else { "" }.into(), line.topic.heading(), line.name.label.into()];
            start.into_iter().chain(line.cells.clone())
        };
        let start = ["Differs", "Section", "Fact"].map(Shown::from);
        Table::new(start.iter().chain(&self.headings))
            .rows(self.lines.iter().filter(is_wanted).map(row))
            .pad_at_most(48)
    }

    pub fn written(&self, markup: Markup) -> Shown {
        written(&[Block::line(&self.release), Block::Table(self.table(|_| true))], markup)
    }

    /// One screen: the first lines that differ.
    pub fn brief(&self) -> Shown {
        const MAX_ROWS: usize = 34;
        let mut table = self.table(|line| line.differs);
        table.rows.truncate(MAX_ROWS);
        let closing = format!(
            "This shows {} of {} lines, and only ones that differ. --full shows all.",
            table.rows.len(),
            self.lines.len()
        );
        written(&[Block::line(&self.release), Block::Table(table), Block::line(closing)], Markup::Text)
    }

    /// For sharing: the lines that differ, and the `command` that gives the rest.
    pub fn to_short(&self, command: Shown, markup: Markup) -> Shown {
        let table = Block::Table(self.table(|line| line.differs));
        let differences = if table.is_empty() { Block::line("Nothing differs.") } else { table };
        written(&[Block::line(&self.release), differences, closing(command)], markup)
    }

    pub fn to_json(&self) -> Value {
        let row = |line: &ComparedRow| {
            let engine = line.topic.engine().map(|engine| engine.name().id);
            json!({"engine": engine, "section": line.topic.name().id, "fact": line.name.id, "values": line.cells, "differs": line.differs})
        };
        json!({"release": self.release, "columns": self.headings, "rows": Vec::from_iter(self.lines.iter().map(row))})
    }
}

fn heading(answer: &Answer, all: &[Answer]) -> Shown {
    let names = answer.question.names();
    let has_override = |answer: &Answer| answer.eigent.grid_without_override.is_some();
    let has_twin_with_override =
        all.iter().any(|other| has_override(other) && other.question.names() == names);
    names
        + match (has_override(answer), has_twin_with_override) {
            (true, _) => " with the override",
            (false, true) => " without it",
            (false, false) => "",
        }
}

fn facts(answer: &Answer, topic: Topic) -> Vec<(Name, Shown)> {
    let eigent = &answer.eigent;
    let mut facts = match topic {
        Topic::Effort => vec![
            (name("outcome", "Outcome"), outcome(&eigent.trip).into()),
            (
                name("source", "Source"),
                eigent.capability.as_ref().map_or("none", |it| it.source.label()).into(),
            ),
        ],
        Topic::Grid => {
            let column = &eigent.grid.columns[usize::from(eigent.selection.tools)];
            return Grid::ROWS
                .map(|effort| (row_name(effort), column.trip(effort).cell_text()))
                .into();
        }
        Topic::Clamps => {
            return super::clamps_by_setting(&answer.deuz.profile)
                .into_iter()
                .map(|(setting, text)| (name(setting, setting), text))
                .collect();
        }
        _ => Vec::new(),
    };
    for block in answer.section(topic).into_iter().flat_map(|section| section.blocks) {
        if let Block::Facts(stated) = block {
            // The mapping is a sentence about the question, and the outcome names its protocol.
            facts.extend(
                stated
                    .iter()
                    .filter(|fact| fact.name.id != "mapping")
                    .map(|fact| (fact.name, fact.text())),
            );
        }
    }
    facts
}

fn outcome(trip: &Trip) -> &'static str {
    if trip.outcome() == Outcome::Default && !trip.fails() {
        "the default effort is sent"
    } else {
        trip.label()
    }
}
