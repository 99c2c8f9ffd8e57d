//! Writes a report's blocks as plain text or as Markdown.

use std::borrow::Borrow;

use super::block::Block;
use super::fact::Fact;
use super::table::Table;
use crate::base::redact::Shown;

/// The margin that lines a block up with the text of a numbered step, after its "1. ".
const STEP_MARGIN: &str = "   ";

/// The margin of a section's blocks in plain text.
const SECTION_MARGIN: &str = "  ";

/// The level of a section's heading in Markdown.
const SECTION_LEVEL: usize = 3;

/// The format in which a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Text,
    Markdown,
}

/// Writes the blocks with an empty line between them and a line break at the end. Empty blocks are skipped.
pub fn write_blocks(blocks: &[Block], markup: Markup) -> Shown {
    let mut paragraphs = Vec::new();
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        let paragraph = match markup {
            Markup::Text => plain_text(block),
            Markup::Markdown => markdown(block),
        };
        // A block that isn't empty can still give no text, as a title does in plain text.
        if !paragraph.is_empty() {
            paragraphs.push(paragraph);
        }
    }
    join_paragraphs(paragraphs) + "\n"
}

fn plain_text(block: &Block) -> Shown {
    match block {
        Block::Title(..) => Shown::default(),
        Block::Summary(lines) | Block::Lines(lines) => join_lines(lines),
        Block::List(items) => join_lines(items.iter().map(|item| Shown::from("- ") + item)),
        Block::Notes(notes) => join_lines(notes.iter().map(|note| &note.text)),
        Block::Facts(facts) => aligned_facts(facts),
        Block::Table(table) => join_lines(table.text()),
        Block::Code { lead: Some(lead), text, .. } => join_lines([lead, text]),
        Block::Code { lead: None, text, .. } => text.clone(),
        Block::Json(name, value) => Shown::from(name.label) + ": " + &Shown::pretty_json(value),
        Block::Verbatim(name, json) => Shown::from(name.label) + ": " + json,
        Block::Indented(inner) => plain_text(inner).indented(STEP_MARGIN),
        Block::Section(title, blocks) => {
            let body = join_lines(blocks.iter().map(plain_text));
            title.clone() + "\n" + &body.indented(SECTION_MARGIN)
        }
    }
}

/// Facts as two aligned columns, of labels and of values.
fn aligned_facts(facts: &[Fact]) -> Shown {
    let rows = facts.iter().map(|fact| [Shown::from(fact.name.label), fact.text()]);
    join_lines(Table::default().rows(rows).text())
}

fn markdown(block: &Block) -> Shown {
    match block {
        Block::Title(level, title) => markdown_heading(*level, title),
        Block::Summary(lines) => markdown_summary(lines),
        Block::Lines(lines) => join_lines(lines.iter().map(Shown::markdown)),
        Block::List(items) => join_lines(items.iter().map(markdown_item)),
        Block::Notes(notes) => join_lines(notes.iter().map(|note| markdown_item(&note.text))),
        Block::Facts(facts) => join_lines(facts.iter().map(markdown_fact)),
        Block::Table(table) => join_lines(table.markdown()),
        Block::Code { lead: Some(lead), language, text } => {
            join_paragraphs([lead.markdown(), text.fenced(language)])
        }
        Block::Code { lead: None, language, text } => text.fenced(language),
        Block::Json(name, value) => markdown_json(name.label, &Shown::pretty_json(value)),
        Block::Verbatim(name, json) => markdown_json(name.label, json),
        Block::Indented(inner) => markdown(inner).indented(STEP_MARGIN),
        Block::Section(title, blocks) => {
            let mut paragraphs = vec![markdown_heading(SECTION_LEVEL, title)];
            paragraphs.extend(blocks.iter().map(markdown));
            join_paragraphs(paragraphs)
        }
    }
}

fn markdown_heading(level: usize, title: &Shown) -> Shown {
    Shown::new("#".repeat(level)) + " " + &title.markdown()
}

/// The first line is the verdict, and is bold. Each line is a paragraph of its own.
fn markdown_summary(lines: &[Shown]) -> Shown {
    let Some((verdict, details)) = lines.split_first() else {
        return Shown::default();
    };
    let mut paragraphs = vec![Shown::from("**") + &verdict.markdown() + "**"];
    paragraphs.extend(details.iter().map(Shown::markdown));
    join_paragraphs(paragraphs)
}

fn markdown_item(text: &Shown) -> Shown {
    Shown::from("- ") + &text.markdown()
}

fn markdown_fact(fact: &Fact) -> Shown {
    let value = if fact.is_link { fact.text() } else { fact.text().markdown() };
    Shown::from("- **") + fact.name.label + ":** " + &value
}

fn markdown_json(label: &'static str, json: &Shown) -> Shown {
    Shown::from(label) + ":\n\n" + &json.fenced("json")
}

fn join_lines(lines: impl IntoIterator<Item = impl Borrow<Shown>>) -> Shown {
    Shown::join(lines, "\n")
}

fn join_paragraphs(paragraphs: impl IntoIterator<Item = Shown>) -> Shown {
    Shown::join(paragraphs, "\n\n")
}
