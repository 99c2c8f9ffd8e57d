//! An answer's sections as plain text, Markdown and JSON.

use serde_json::{Map, Value, json};

use super::answer::Answer;
use super::command::Files;
use super::section::{Block, Fact, Name, Section, TableRow, Tone, Topic};
use crate::base::redact::Shown;
use crate::base::report::table::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Text,
    Markdown,
}

impl Answer {
    pub fn to_text(&self) -> Shown {
        self.written(&self.sections(), Style::Text)
    }

    pub fn to_markdown(&self) -> Shown {
        self.written(&self.sections(), Style::Markdown)
    }

    /// For sharing: the verdict, what bears on it, and the command that gives the rest.
    pub fn to_short(&self, files: &Files, style: Style) -> Shown {
        let kept = |mut section: Section| {
            section.blocks.retain_mut(|block| match block {
                Block::Notes(notes) if section.topic == Topic::Wire && self.eigent.cure.is_none() => {
                    notes.retain(|note| note.tone != Tone::Plain);
                    !notes.is_empty()
                }
                Block::Facts(facts) if section.topic != Topic::Wire => {
                    facts.retain(|fact| ["code", "outcome", "claims"].contains(&fact.name.id));
                    !facts.is_empty()
                }
                Block::Json(..) => false,
                _ => true,
            });
            (!section.blocks.is_empty()).then_some(section)
        };
        let topics = [Topic::Differences, Topic::Wire, Topic::Rejection, Topic::Call, Topic::Model];
        let sections: Vec<_> =
            topics.into_iter().filter_map(|topic| self.section(topic)).filter_map(kept).collect();
        self.written(&sections, style) + &closing(self.question.command(&[], files, &self.rules), style)
    }

    fn written(&self, sections: &[Section], style: Style) -> Shown {
        let release = [self.release()].into_iter().chain(self.release_notes());
        if style == Style::Text {
            let mut lines: Vec<_> = [self.headline(), self.subject()].into_iter().chain(release).collect();
            for section in sections {
                lines.extend([Shown::default(), section.topic.heading()]);
                lines
                    .extend(section.blocks.iter().flat_map(text_lines).map(|line| Shown::from("  ") + &line));
            }
            return Shown::join(lines, "\n") + "\n";
        }
        let mut paragraphs = vec![
            Shown::from("## ") + &self.subject().markdown(),
            Shown::from("**") + &self.headline().markdown() + "**",
        ];
        paragraphs.extend(release.map(|line| line.markdown()));
        for section in sections {
            paragraphs.push(Shown::from("### ") + &section.topic.heading());
            paragraphs.extend(section.blocks.iter().map(markdown));
        }
        Shown::join(paragraphs, "\n\n") + "\n"
    }

    /// Each engine's sections are under its id.
    pub fn to_json(&self) -> Value {
        let release = self.rules.release();
        let mut root = json!({
            "subject": self.subject(),
            "headline": self.headline(),
            "rejected": self.fails(),
            "outcome": self.eigent.course.outcome.id(),
            "release": {"id": release, "label": release.label(), "basis": self.rules.basis().id(), "notes": self.release_notes()},
        });
        for Section { topic, blocks } in self.sections() {
            let path = topic.engine().map(|engine| engine.name()).into_iter().chain([topic.name()]);
            *path.fold(&mut root, |object, name| &mut object[name.id]) =
                blocks.into_iter().flat_map(members).collect();
        }
        root
    }
}

/// The end of every shared answer.
pub(super) fn closing(command: Shown, style: Style) -> Shown {
    let command = if style == Style::Markdown { Shown::from("\n") + &command.fenced("sh") } else { command };
    Shown::from("\nFor the whole answer:\n") + &command + "\n"
}

fn table(columns: &[Name], rows: &[TableRow]) -> Table {
    Table::new(columns.iter().map(|column| column.label)).rows(rows.iter().map(|row| &row.cells))
}

fn text_lines(block: &Block) -> Vec<Shown> {
    match block {
        Block::Notes(notes) => notes.iter().map(|note| note.text.clone()).collect(),
        Block::Facts(facts) => {
            Table::bare().rows(facts.iter().map(|fact| [fact.name.label.into(), fact.text()])).text()
        }
        Block::Table { columns, rows } => table(columns, rows).text(),
        Block::Json(name, value) => {
            (Shown::from(name.label) + ": " + &Shown::pretty_json(value)).lines().map(Shown::id).collect()
        }
        Block::Verbatim(name, line) => vec![Shown::from(name.label) + ": " + line],
    }
}

fn markdown(block: &Block) -> Shown {
    let fenced = |name: &Name, text: &Shown| Shown::from(name.label) + ":\n\n" + &text.fenced("json");
    let fact = |fact: &Fact| {
        let text = if fact.tone == Tone::Link { fact.text() } else { fact.text().markdown() };
        Shown::from("- **") + fact.name.label + ":** " + &text
    };
    match block {
        Block::Notes(notes) => {
            Shown::join(notes.iter().map(|note| Shown::from("- ") + &note.text.markdown()), "\n")
        }
        Block::Facts(facts) => Shown::join(facts.iter().map(fact), "\n"),
        Block::Table { columns, rows } => Shown::join(table(columns, rows).markdown(), "\n"),
        Block::Json(name, value) => fenced(name, &Shown::pretty_json(value)),
        Block::Verbatim(name, line) => fenced(name, line),
    }
}

fn members(block: Block) -> Vec<(&'static str, Value)> {
    match block {
        Block::Notes(notes) => vec![("notes", notes.iter().map(|note| json!(note.text)).collect())],
        Block::Facts(facts) => {
            let claimed: Vec<_> =
                facts.iter().filter(|fact| fact.is_claimed).map(|fact| fact.name.id).collect();
            let claimed = (!claimed.is_empty()).then(|| ("claimed", json!(claimed)));
            facts.iter().map(|fact| (fact.name.id, json!(fact.value))).chain(claimed).collect()
        }
        Block::Table { columns, rows } => {
            let object = |row: &TableRow| {
                columns
                    .iter()
                    .zip(&row.cells)
                    .map(|(column, cell)| (column.id.to_owned(), json!(cell)))
                    .collect::<Map<_, _>>()
            };
            vec![("rows", rows.iter().map(object).collect())]
        }
        Block::Json(name, value) => vec![(name.id, value)],
        Block::Verbatim(name, line) => vec![(name.id, json!(line))],
    }
}
