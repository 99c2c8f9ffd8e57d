//! An answer's outline as plain text, Markdown and JSON.

use serde_json::{Map, Value, json};

use super::Answer;
use super::outline::{Block, Section, sections};
use crate::escape::{markdown, plain};

impl Answer {
    pub fn to_text(&self) -> String {
        let mut lines = vec![plain(&self.headline), plain(&self.subject)];
        for section in sections(self) {
            lines.extend([String::new(), heading(&section)]);
            lines.extend(section.blocks.iter().flat_map(text_lines).map(|line| format!("  {line}")));
        }
        lines.join("\n") + "\n"
    }

    pub fn to_markdown(&self) -> String {
        let mut paragraphs =
            vec![format!("## {}", markdown(&self.subject)), format!("**{}**", markdown(&self.headline))];
        for section in sections(self) {
            paragraphs.push(format!("### {}", heading(&section)));
            paragraphs.extend(section.blocks.iter().map(|block| markdown_lines(block).join("\n")));
        }
        paragraphs.join("\n\n") + "\n"
    }

    /// Keys are the titles and labels in snake case, with each engine's sections under its name.
    pub fn to_json(&self) -> Value {
        let mut root = json!({"subject": self.subject, "headline": self.headline, "rejected": self.rejected});
        for section in sections(self) {
            let path = section.engine.into_iter().chain([section.title]);
            let members = section.blocks.into_iter().flat_map(json_members).collect();
            *path.fold(&mut root, |object, name| &mut object[key(name)]) = Value::Object(members);
        }
        root
    }
}

fn heading(section: &Section) -> String {
    match section.engine {
        Some(engine) => format!("{engine}: {}", section.title.to_lowercase()),
        None => section.title.to_owned(),
    }
}

fn json_lines(value: &Value) -> Vec<String> {
    format!("{value:#}").lines().map(plain).collect()
}

fn text_lines(block: &Block) -> Vec<String> {
    match block {
        Block::Notes(notes) => notes.iter().map(|note| plain(note)).collect(),
        Block::Facts(facts) => {
            aligned(facts.iter().map(|fact| vec![fact.label.into(), plain(&fact.value)]).collect())
        }
        Block::Table { columns, rows } => {
            let rows = rows.iter().map(|row| row.iter().map(|cell| plain(cell)).collect());
            aligned([columns.iter().map(|column| plain(column)).collect()].into_iter().chain(rows).collect())
        }
        Block::Json(label, value) => {
            let mut lines = json_lines(value);
            lines[0].insert_str(0, &format!("{label}: "));
            lines
        }
        Block::Verbatim(label, line) => vec![format!("{label}: {}", plain(line))],
    }
}

fn aligned(rows: Vec<Vec<String>>) -> Vec<String> {
    let width = |at: usize| rows.iter().filter_map(|row| row.get(at)).map(|cell| cell.chars().count()).max();
    let padded = |(at, cell): (usize, &String)| format!("{cell:0$}  ", width(at).unwrap_or(0));
    rows.iter()
        .map(|row| row.iter().enumerate().map(padded).collect::<String>().trim_end().to_owned())
        .collect()
}

fn markdown_lines(block: &Block) -> Vec<String> {
    // No line of JSON starts with a backtick, so none can close the fence.
    let fenced =
        |label: &str, lines: Vec<String>| vec![format!("{label}:\n\n```json\n{}\n```", lines.join("\n"))];
    match block {
        Block::Notes(notes) => notes.iter().map(|note| format!("- {}", markdown(note))).collect(),
        Block::Facts(facts) => {
            facts.iter().map(|f| format!("- **{}:** {}", f.label, markdown(&f.value))).collect()
        }
        Block::Table { columns, rows } => {
            let rows =
                rows.iter().map(|row| row.iter().map(|cell| markdown(cell)).collect::<Vec<_>>().join(" | "));
            let head = [columns.join(" | "), vec!["---"; columns.len()].join(" | ")];
            head.into_iter().chain(rows).map(|row| format!("| {row} |")).collect()
        }
        Block::Json(label, value) => fenced(label, json_lines(value)),
        Block::Verbatim(label, line) => fenced(label, vec![plain(line)]),
    }
}

fn json_members(block: Block) -> Vec<(String, Value)> {
    match block {
        Block::Notes(notes) => vec![("notes".into(), notes.into())],
        Block::Facts(facts) => facts.into_iter().map(|fact| (key(fact.label), fact.value.into())).collect(),
        Block::Table { columns, rows } => {
            let object = |row: Vec<String>| {
                columns
                    .iter()
                    .map(|column| key(column))
                    .zip(row.into_iter().map(Value::from))
                    .collect::<Map<_, _>>()
            };
            vec![("rows".into(), rows.into_iter().map(object).collect())]
        }
        Block::Json(label, value) => vec![(key(label), value)],
        Block::Verbatim(label, line) => vec![(key(label), line.into())],
    }
}

fn key(label: &str) -> String {
    label.to_lowercase().replace([' ', '-'], "_")
}
