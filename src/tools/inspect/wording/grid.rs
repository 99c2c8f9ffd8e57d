//! The grid of every effort, in words.

use crate::base::redact::Shown;
use crate::base::report::{Block, Name, Note, Table, Tone, name};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::wire::{Grid, GridColumn, Trip};

const MAX_ON_CHAT: &str = "OpenAI is reported to take max on Responses only. Without tools this model \
    uses Chat Completions, so the provider may reject a max that Eigent allows.";

pub fn row_name(effort: Option<Effort>) -> Name {
    effort.map_or(name("no_effort", "no effort"), |effort| name(effort.as_str(), effort.as_str()))
}

pub fn table(grid: &Grid) -> Block {
    let row = |label: &'static str, cell: &dyn Fn(&GridColumn) -> Shown| {
        [label.into(), cell(&grid.columns[0]), cell(&grid.columns[1])]
    };
    let transport =
        |column: &GridColumn| column.capability.as_ref().map_or("none", |it| it.transport.label());
    let mut rows = vec![row("transport", &|column| transport(column).into())];
    rows.extend(
        Grid::ROWS.map(|effort| row(row_name(effort).label, &|column| column.trip(effort).cell_text())),
    );
    if grid
        .columns
        .iter()
        .any(|column| column.endpoint().is_some_and(|called| called.label() != transport(column)))
    {
        rows.push(row("really calls", &|column| column.endpoint().map_or("nothing", Endpoint::label).into()));
    }
    Block::Table(
        Table::named(&[name("asked", "Asked"), name("no_tools", "No tools"), name("tools", "Tools")])
            .rows(rows),
    )
}

/// The reasons of the cells, other than the one that the question at hand has explained.
pub fn notes(grid: &Grid, trip: &Trip) -> Block {
    let said = [trip.client_reason(), trip.provider_reason()];
    let mut notes = Vec::new();
    for reason in grid.reasons() {
        let is_said = said.iter().flatten().any(|said| said.contains(&reason.text));
        if !is_said {
            let error = reason
                .trip
                .error()
                .map(|error| format!(" The error: {error}"))
                .unwrap_or_default();
            notes.push(Note::new(reason.tone, reason.text + &error));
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
