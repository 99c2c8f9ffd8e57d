//! Compares several answers in one table, with a column for each answer and a row for each fact. Rows whose
//! values differ are marked.
//!
//! An [`Answer`] says what Eigent, and a TypeScript library called Deuz, do with a request to one model. Its
//! *grid* has the result at every effort. So two models that differ at `max` give:
//!
//! ```text
//! Differs  Section       Fact  azure/east  azure/west
//! *        Eigent: grid  max   max         rejected
//! ```

use super::answer::Answer;
use super::command::whole_answer_block;
use super::deuz_clamps::group_by_setting;
use super::part::{AnswerFact, Part};
use super::section::Topic;
use super::sending::grid_column;
use super::value::{AnswerValue, Phrase};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, Name, Table, write_blocks};
use crate::upstream::wire::{EffortGrid, EffortOutcome};

/// The topics that are compared. The source of Deuz's table is left out because it's the same for all models,
/// and the entry's digest (its hash) because it differs for any two.
const TOPICS: [Topic; 12] = [
    Topic::Effort,
    Topic::Wire,
    Topic::Grid,
    Topic::Call,
    Topic::Clamps,
    Topic::Model,
    Topic::Capabilities,
    Topic::DeuzEffort,
    Topic::Thinking,
    Topic::Limits,
    Topic::Sampling,
    Topic::Caching,
];

/// The id of the fact that says how Deuz's route was chosen. It isn't compared, because it's a sentence about
/// the question, and the call's outcome names the protocol anyway.
const ROUTE_FACT_ID: &str = "mapping";

/// The most rows that fit on one screen.
const MAX_ROWS_ON_SCREEN: usize = 34;

/// The greatest width to which a column of text is padded.
const MAX_COLUMN_WIDTH: usize = 48;

/// A comparison of several answers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideBySide {
    /// The heading of each answer's column.
    pub headings: Vec<Shown>,
    /// The release that the answers are for, such as "For Eigent 1.0.5 (as installed)".
    pub release: Shown,
    pub rows: Vec<ComparedRow>,
}

/// One fact across all the answers.
#[derive(Clone, Debug, PartialEq)]
pub struct ComparedRow {
    pub topic: Topic,
    pub name: Name,
    /// Each answer's fact, or `None` where an answer has no such fact.
    pub(super) facts: Vec<Option<AnswerFact>>,
    /// The text of each of those facts. It's empty where there is none.
    pub cells: Vec<Shown>,
    /// Whether any two cells differ.
    pub differs: bool,
}

impl SideBySide {
    /// The most answers that fit side by side in a window or a terminal.
    pub const MAX: usize = 4;

    pub fn new(answers: &[Answer]) -> Self {
        Self {
            headings: answers.iter().map(|answer| heading(answer, answers)).collect(),
            release: answers.first().map(Answer::release_line).unwrap_or_default(),
            rows: TOPICS.into_iter().flat_map(|topic| compare_topic(answers, topic)).collect(),
        }
    }

    /// The whole comparison.
    pub fn full_text(&self, markup: Markup) -> Shown {
        let table = self.table(self.rows.iter());
        write_blocks(&[Block::line(&self.release), Block::Table(table)], markup)
    }

    /// One screen of plain text, with the first rows that differ.
    pub fn one_screen_text(&self) -> Shown {
        let table = self.table(self.differing_rows().take(MAX_ROWS_ON_SCREEN));
        let footer = format!(
            "This shows {} of {} lines, and only ones that differ. --full shows all.",
            table.rows.len(),
            self.rows.len()
        );
        write_blocks(&[Block::line(&self.release), Block::Table(table), Block::line(footer)], Markup::Text)
    }

    /// The short comparison for sharing: the rows that differ, and the `command` that gives the rest.
    pub fn short_text(&self, command: Shown, markup: Markup) -> Shown {
        let table = self.table(self.differing_rows());
        let differences =
            if table.rows.is_empty() { Block::line("Nothing differs.") } else { Block::Table(table) };
        write_blocks(&[Block::line(&self.release), differences, whole_answer_block(command)], markup)
    }

    fn differing_rows(&self) -> impl Iterator<Item = &ComparedRow> {
        self.rows.iter().filter(|row| row.differs)
    }

    fn table<'a>(&self, rows: impl Iterator<Item = &'a ComparedRow>) -> Table {
        let mut columns: Vec<Shown> = vec!["Differs".into(), "Section".into(), "Fact".into()];
        columns.extend_from_slice(&self.headings);

        let mut table = Table::new(columns).pad_at_most(MAX_COLUMN_WIDTH);
        for row in rows {
            let marker = if row.differs { "*" } else { "" };
            let mut cells = vec![marker.into(), row.topic.heading(), row.name.label.into()];
            cells.extend_from_slice(&row.cells);
            table = table.row(cells);
        }
        table
    }
}

/// A column's heading. If a model is compared with and without an override, the headings say which is which.
fn heading(answer: &Answer, all_answers: &[Answer]) -> Shown {
    // An answer has this second grid only if its question has an override.
    let has_override = |answer: &Answer| answer.eigent.grid_without_override.is_some();
    let names = answer.question.names();

    if has_override(answer) {
        return names + " with the override";
    }
    let is_also_shown_with_override = all_answers
        .iter()
        .any(|other| has_override(other) && other.question.names() == names);
    if is_also_shown_with_override { names + " without it" } else { names }
}

/// One row for each fact that any answer has on this topic, in the order in which they first appear.
fn compare_topic(answers: &[Answer], topic: Topic) -> Vec<ComparedRow> {
    let columns: Vec<Vec<AnswerFact>> = answers.iter().map(|answer| compared_facts(answer, topic)).collect();

    let mut rows: Vec<ComparedRow> = Vec::new();
    for fact in columns.iter().flatten() {
        let has_row = rows.iter().any(|row| row.name.id == fact.name.id);
        if !has_row {
            rows.push(compare_fact(&columns, topic, fact.name));
        }
    }
    rows
}

/// The row for the fact called `name`. `columns` holds each answer's facts on the topic.
fn compare_fact(columns: &[Vec<AnswerFact>], topic: Topic, name: Name) -> ComparedRow {
    let mut facts = Vec::new();
    let mut cells = Vec::new();
    for column in columns {
        let fact = column.iter().find(|fact| fact.name.id == name.id);
        facts.push(fact.cloned());
        cells.push(match fact {
            Some(fact) => fact.to_report_fact().text(),
            None => Shown::default(),
        });
    }
    let differs = cells.iter().any(|cell| *cell != cells[0]);
    ComparedRow { topic, name, facts, cells, differs }
}

/// The facts of one answer that are compared under a topic. A topic's table is turned into facts.
fn compared_facts(answer: &Answer, topic: Topic) -> Vec<AnswerFact> {
    match topic {
        Topic::Effort => {
            let mut facts = outcome_and_source(answer);
            facts.extend(section_facts(answer, topic));
            facts
        }
        Topic::Grid => grid_facts(answer),
        // A clamp is a rule by which Deuz changes or drops a value.
        Topic::Clamps => group_by_setting(&answer.deuz.profile)
            .into_iter()
            // The setting's name is both the fact's id and its label.
            .map(|(setting, clamps)| AnswerFact::new(setting, setting, AnswerValue::Clamps(clamps)))
            .collect(),
        _ => section_facts(answer, topic),
    }
}

fn section_facts(answer: &Answer, topic: Topic) -> Vec<AnswerFact> {
    let mut all_facts = Vec::new();
    for part in answer.parts(topic) {
        if let Part::Facts(facts) = part {
            all_facts.extend(facts.into_iter().filter(|fact| fact.name.id != ROUTE_FACT_ID));
        }
    }
    all_facts
}

/// How the request ends, and where Eigent finds the model's efforts.
fn outcome_and_source(answer: &Answer) -> Vec<AnswerFact> {
    let simulation = &answer.eigent.simulation;
    // `EffortOutcome::Default` means that no effort was asked for, so the model's default is sent.
    let outcome = if simulation.outcome() == EffortOutcome::Default && !simulation.fails() {
        Phrase::DefaultEffortSent.into()
    } else {
        AnswerValue::Ending(Box::new(simulation.clone()))
    };
    let source = match &answer.eigent.capability {
        Some(capability) => AnswerValue::Source(capability.source),
        None => Phrase::LookupFails.into(),
    };
    vec![AnswerFact::new("outcome", "Outcome", outcome), AnswerFact::new("source", "Source", source)]
}

/// One fact for each effort, from the grid's column with tools or the one without, whichever the question is
/// about.
fn grid_facts(answer: &Answer) -> Vec<AnswerFact> {
    let column = grid_column(&answer.eigent.grid, &answer.eigent.task_choice);
    let mut facts = Vec::new();
    for effort in EffortGrid::ROWS {
        let cell = AnswerValue::GridCell(Box::new(column.simulation(effort).clone()));
        facts.push(match effort {
            Some(effort) => AnswerFact::new(effort.as_str(), effort.as_str(), cell),
            None => AnswerFact::new("no_effort", Phrase::NoEffortRow.label(), cell),
        });
    }
    facts
}
