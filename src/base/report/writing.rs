//! Blocks as plain text or Markdown.

use super::{Block, Fact, Table};
use crate::base::redact::Shown;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markup {
    #[default]
    Text,
    Markdown,
}

/// With an empty line between blocks, and a line break at the end. An empty block leaves no trace.
pub fn written(blocks: &[Block], markup: Markup) -> Shown {
    let each = blocks.iter().filter(|block| !block.is_empty()).map(if markup == Markup::Text {
        text
    } else {
        markdown
    });
    Shown::join(each.filter(|text| !text.is_empty()), "\n\n") + "\n"
}

fn lines(lines: impl IntoIterator<Item = impl std::borrow::Borrow<Shown>>) -> Shown {
    Shown::join(lines, "\n")
}

fn text(block: &Block) -> Shown {
    match block {
        Block::Title(..) => Shown::default(),
        Block::Summary(all) | Block::Lines(all) => lines(all),
        Block::List(items) => lines(items.iter().map(|item| Shown::from("- ") + item)),
        Block::Notes(notes) => lines(notes.iter().map(|note| &note.text)),
        Block::Facts(facts) => lines(
            Table::default()
                .rows(facts.iter().map(|fact| [fact.name.label.into(), fact.text()]))
                .text(),
        ),
        Block::Table(table) => lines(table.text()),
        Block::Code { lead, text, .. } => lines(lead.iter().chain([text])),
        Block::Json(name, value) => Shown::from(name.label) + ": " + &Shown::pretty_json(value),
        Block::Verbatim(name, line) => Shown::from(name.label) + ": " + line,
        Block::Indented(inner) => text(inner).indented("   "),
        Block::Section(title, blocks) => {
            title.clone() + "\n" + &lines(blocks.iter().map(text)).indented("  ")
        }
    }
}

fn markdown(block: &Block) -> Shown {
    let item = |text: &Shown| Shown::from("- ") + &text.markdown();
    let fact = |fact: &Fact| {
        let text = if fact.is_link { fact.text() } else { fact.text().markdown() };
        Shown::from("- **") + fact.name.label + ":** " + &text
    };
    match block {
        Block::Title(level, title) => Shown::new("#".repeat(*level)) + " " + &title.markdown(),
        Block::Summary(all) => {
            let verdict = all.iter().take(1).map(|line| Shown::from("**") + &line.markdown() + "**");
            Shown::join(verdict.chain(all.iter().skip(1).map(Shown::markdown)), "\n\n")
        }
        Block::Lines(all) => lines(all.iter().map(Shown::markdown)),
        Block::List(items) => lines(items.iter().map(item)),
        Block::Notes(notes) => lines(notes.iter().map(|note| item(&note.text))),
        Block::Facts(facts) => lines(facts.iter().map(fact)),
        Block::Table(table) => lines(table.markdown()),
        Block::Code { lead, language, text } => {
            Shown::join(lead.iter().map(Shown::markdown).chain([text.fenced(language)]), "\n\n")
        }
        Block::Json(name, value) => markdown(&Block::Verbatim(*name, Shown::pretty_json(value))),
        Block::Verbatim(name, text) => Shown::from(name.label) + ":\n\n" + &text.fenced("json"),
        Block::Indented(inner) => markdown(inner).indented("   "),
        Block::Section(title, blocks) => Shown::join(
            [markdown(&Block::Title(3, title.clone()))]
                .into_iter()
                .chain(blocks.iter().map(markdown)),
            "\n\n",
        ),
    }
}
