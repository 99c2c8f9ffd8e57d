//! The grid of every effort, in words.

use std::fmt::Display;

use crate::base::redact::Shown;
use crate::tools::inspect::eigent_answer::{Course, End};
use crate::tools::inspect::section::{Block, Name, Note, TableRow, Tone, name};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::wire::{self, Column, Grid, Outcome, Trip};

const MAX_ON_CHAT: &str = "OpenAI is reported to take max on Responses only. Without tools this model \
    uses Chat Completions, so the provider may refuse a max that Eigent admits.";

/// "high (clamped)".
pub fn cell_text(trip: &Trip) -> Shown {
    sent_as(trip.outcome(), trip.sent())
}

pub fn sent_as(outcome: Outcome, sent: Option<impl Display>) -> Shown {
    match sent.map(|sent| Shown::name(sent.to_string())) {
        Some(sent) if outcome == Outcome::AsAsked => sent,
        Some(sent) => sent + " (" + outcome.label() + ")",
        None => outcome.label().into(),
    }
}

pub fn row_name(effort: Option<Effort>) -> Name {
    effort.map_or(name("no_effort", "no effort"), |effort| name(effort.as_str(), effort.as_str()))
}

pub fn table(grid: &Grid) -> Block {
    let row = |label: &'static str, cell: &dyn Fn(&Column) -> Shown| {
        TableRow::new([label.into(), cell(&grid.columns[0]), cell(&grid.columns[1])])
    };
    let transport = |column: &Column| column.capability.as_ref().map_or("none", |it| it.transport.label());
    let mut rows = vec![row("transport", &|column| transport(column).into())];
    rows.extend(
        Grid::ROWS.map(|effort| row(row_name(effort).label, &|column| cell_text(column.trip(effort)))),
    );
    if grid
        .columns
        .iter()
        .any(|column| column.endpoint().is_some_and(|called| called.label() != transport(column)))
    {
        rows.push(row("really calls", &|column| column.endpoint().map_or("nothing", Endpoint::label).into()));
    }
    Block::Table {
        columns: vec![name("asked", "Asked"), name("no_tools", "No tools"), name("tools", "Tools")],
        rows,
    }
}

/// The reasons of the cells, other than the one that the question at hand has explained.
pub fn notes(grid: &Grid, course: &Course) -> Block {
    let mut said = vec![match &course.end {
        End::Handed { built, delivery } => wire::client_reason(built, delivery),
        _ => None,
    }];
    let mut notes = Vec::new();
    for trip in grid.columns.iter().flat_map(Column::trips) {
        if let Some(reason) = trip.reason().filter(|reason| !said.iter().flatten().any(|it| it == reason)) {
            let error = trip.error().map(|error| format!(" The error: {error}")).unwrap_or_default();
            notes.push(Note::new(Tone::Warning, format!("{reason}{error}")));
            said.push(Some(reason));
        }
    }
    let [without_tools, _] = &grid.columns;
    let sends_max_on_chat = without_tools.trips().iter().any(|trip| trip.sent() == Some("max"))
        && without_tools.capability.as_ref().is_ok_and(|capability| {
            matches!(&*capability.scope.platform, "openai" | "azure")
                && capability.transport == Transport::Chat
        });
    notes.extend(sends_max_on_chat.then(|| Note::new(Tone::Plain, MAX_ON_CHAT)));
    Block::Notes(notes)
}
