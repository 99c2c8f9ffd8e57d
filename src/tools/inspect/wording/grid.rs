//! Words the grid, which shows what happens to every effort without tools and with them.
//!
//! Each cell is one simulated request from Eigent to the provider. The *transport* is the API that Eigent
//! asks its client library to use, and the *endpoint* is the API that the client really calls.

use crate::base::report::{Name, Note, Tone};
use crate::tools::inspect::part::{AnswerTable, Part};
use crate::tools::inspect::value::{AnswerValue, Phrase};
use crate::upstream::camel::Endpoint;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::wire::{EffortGrid, GridColumn, Simulation};

/// Each column's key in JSON output, and its heading.
const COLUMNS: &[Name] =
    &[Name::new("asked", "Asked"), Name::new("no_tools", "No tools"), Name::new("tools", "Tools")];

const MAX_ON_CHAT: &str = "OpenAI is reported to take max on Responses only. Without tools this model \
    uses Chat Completions, so the provider may reject a max that Eigent allows.";

/// The grid as a table: a row for the transport, a row for each effort, and a row for the endpoint if the
/// client doesn't call the transport's own.
pub fn table(grid: &EffortGrid) -> Part {
    let [without_tools, with_tools] = &grid.columns;
    let mut table = AnswerTable::new(COLUMNS);

    table.rows.push(vec![
        Phrase::TransportRow.into(),
        transport_cell(without_tools),
        transport_cell(with_tools),
    ]);

    for effort in EffortGrid::ROWS {
        let asked = match effort {
            Some(effort) => AnswerValue::word(effort),
            None => Phrase::NoEffortRow.into(),
        };
        table
            .rows
            .push(vec![asked, effort_cell(without_tools, effort), effort_cell(with_tools, effort)]);
    }

    if grid.columns.iter().any(|column| unexpected_endpoint(column).is_some()) {
        table.rows.push(vec![
            Phrase::EndpointRow.into(),
            endpoint_cell(without_tools),
            endpoint_cell(with_tools),
        ]);
    }
    Part::Table(table)
}

/// The transport that Eigent finds when it looks the model up.
fn transport_cell(column: &GridColumn) -> AnswerValue {
    match &column.capability {
        Ok(capability) => AnswerValue::Transport(capability.transport),
        Err(_) => Phrase::LookupFails.into(),
    }
}

fn effort_cell(column: &GridColumn, effort: Option<Effort>) -> AnswerValue {
    AnswerValue::GridCell(Box::new(column.simulation(effort).clone()))
}

fn endpoint_cell(column: &GridColumn) -> AnswerValue {
    match column.endpoint() {
        Some(endpoint) => AnswerValue::Endpoint(endpoint),
        None => Phrase::Nothing.into(),
    }
}

/// The endpoint that the client calls, if it isn't the one that Eigent's transport names. For example, the
/// client for `anthropic` calls Messages when the transport is Chat Completions.
pub fn unexpected_endpoint(column: &GridColumn) -> Option<Endpoint> {
    let transport = column.capability.as_ref().ok()?.transport;
    match (transport, column.endpoint()?) {
        (Transport::Chat, Endpoint::ChatCompletions) | (Transport::Responses, Endpoint::Responses) => None,
        (_, endpoint) => Some(endpoint),
    }
}

/// Why the grid's cells fail, lose their effort or aren't known to work. `own_simulation` is the request that
/// the user asked about. The answer gives its reasons elsewhere, so they aren't repeated.
pub fn notes(grid: &EffortGrid, own_simulation: &Simulation) -> Part {
    // The provider's reason may join several reasons in one text, so a repeat is found with `contains`.
    let own_reasons = [own_simulation.client_reason(), own_simulation.provider_reason()];

    let mut notes = Vec::new();
    for reason in grid.reasons() {
        let is_repeat = own_reasons.iter().flatten().any(|own_reason| own_reason.contains(&reason.text));
        if is_repeat {
            continue;
        }
        let mut text = reason.text;
        if let Some(error) = reason.simulation.error() {
            text += &format!(" The error: {error}");
        }
        notes.push(Note::new(reason.tone, text));
    }

    let [without_tools, _with_tools] = &grid.columns;
    if sends_max_to_openai_on_chat(without_tools) {
        notes.push(Note::new(Tone::Plain, MAX_ON_CHAT));
    }
    Part::Notes(notes)
}

fn sends_max_to_openai_on_chat(column: &GridColumn) -> bool {
    let Ok(capability) = &column.capability else {
        return false;
    };
    let is_openai = matches!(&*capability.scope.platform, "openai" | "azure");
    let sends_max = column
        .simulations()
        .iter()
        .any(|simulation| simulation.effort_sent_to_provider() == Some(Effort::Max.as_str()));
    is_openai && sends_max && capability.transport == Transport::Chat
}
