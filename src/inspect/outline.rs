//! An answer as sections and blocks, which every text format is written from.

use serde_json::Value;

use super::fact::shown;
use super::matrix::Cell;
use super::{Answer, ClampRow, DeuzAnswer, EigentAnswer, Fact};
use crate::eigent::{Column, Effort, Grid};

pub(super) enum Block {
    Notes(Vec<String>),
    Facts(Vec<Fact>),
    Table {
        columns: Vec<&'static str>,
        rows: Vec<Vec<String>>,
    },
    Json(&'static str, Value),
    /// One line whose exact bytes matter.
    Verbatim(&'static str, String),
}

impl Block {
    fn notes<T: ToString>(lines: impl IntoIterator<Item = T>) -> Self {
        Self::Notes(lines.into_iter().map(|line| line.to_string()).collect())
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Notes(lines) => lines.is_empty(),
            Self::Facts(facts) => facts.is_empty(),
            Self::Table { rows, .. } => rows.is_empty(),
            Self::Json(..) | Self::Verbatim(..) => false,
        }
    }
}

pub(super) struct Section {
    /// The engine whose facts these are, or none if they concern both.
    pub engine: Option<&'static str>,
    pub title: &'static str,
    pub blocks: Vec<Block>,
}

type Parts = Vec<(&'static str, Vec<Block>)>;

/// Empty blocks and sections are left out.
pub(super) fn sections(answer: &Answer) -> Vec<Section> {
    let misses =
        answer.near_misses.iter().map(|m| vec![shown(&m.platform), shown(&m.model), m.origin.into()]);
    let both = vec![
        (
            "Near misses",
            vec![Block::Table { columns: vec!["Platform", "Model", "From"], rows: misses.collect() }],
        ),
        ("Differences", vec![Block::notes(&answer.differences)]),
    ];
    let mut sections = Vec::new();
    for (engine, parts) in
        [(None, both), (Some("Eigent"), eigent(&answer.eigent)), (Some("Deuz"), deuz(&answer.deuz))]
    {
        for (title, mut blocks) in parts {
            blocks.retain(|block| !block.is_empty());
            sections.extend((!blocks.is_empty()).then_some(Section { engine, title, blocks }));
        }
    }
    sections
}

fn eigent(answer: &EigentAnswer) -> Parts {
    let digest = answer.digest.iter().flat_map(|digest| {
        [
            Block::Facts(vec![Fact::new("Digest", &digest.value)]),
            Block::notes(digest.unconfirmed),
            Block::Verbatim("Payload", digest.payload.clone()),
        ]
    });
    let request = answer.request.iter().flat_map(|request| {
        let after = match &request.after {
            Ok(config) => Block::Json("After", config.clone()),
            Err(message) => Block::Facts(vec![Fact::new("Failure", message)]),
        };
        [Block::Json("Before", request.before.clone()), after, Block::notes(&request.changes)]
    });
    vec![
        ("Effort", vec![Block::Facts(answer.efforts.clone())]),
        ("Rejection", answer.error_body.iter().map(|body| Block::Json("HTTP 422", body.clone())).collect()),
        ("Remarks", vec![Block::notes(&answer.notes)]),
        ("Grid", vec![grid(&answer.grid), Block::notes(answer.grid_note)]),
        ("Grid without the override", answer.grid_without_override.iter().map(grid).collect()),
        ("Steps", vec![Block::Facts(answer.steps.clone())]),
        ("Request", request.collect()),
        ("Digest", digest.collect()),
    ]
}

fn grid(grid: &Grid) -> Block {
    let row = |label: &str, cell: &dyn Fn(&Column) -> String| {
        vec![label.to_owned(), cell(&grid.0[0]), cell(&grid.0[1])]
    };
    let transport =
        |column: &Column| column.capability.as_ref().map_or("none", |c| c.transport.label()).to_owned();
    let mut rows = vec![row("transport", &transport)];
    for effort in Grid::ROWS {
        rows.push(row(effort.map_or("no effort", Effort::as_str), &|column| {
            let cell = column.cell(effort);
            Cell::new(cell.outcome, cell.sent).word
        }));
    }
    Block::Table { columns: vec!["Asked", "No tools", "Tools"], rows }
}

fn deuz(answer: &DeuzAnswer) -> Parts {
    let mut call = vec![Block::Facts(vec![
        Fact::new("Outcome", &answer.summary),
        Fact::new("Mapping", &answer.route.why),
    ])];
    call.extend(answer.fields.iter().map(|fields| Block::Json("Fields", fields.clone())));
    let clamp = |row: &ClampRow| {
        row.cells.iter().cloned().chain([if row.triggered { "yes" } else { "no" }.into()]).collect()
    };
    let clamps = Block::Table {
        columns: ClampRow::COLUMNS.into_iter().chain(["Triggered"]).collect(),
        rows: answer.clamps.iter().map(clamp).collect(),
    };
    let mut parts = vec![
        ("Call", call),
        ("Warnings", vec![Block::notes(&answer.warnings)]),
        ("Clamps", vec![Block::notes(answer.clamps_note), clamps]),
    ];
    parts.extend(answer.groups.iter().map(|group| (group.title, vec![Block::Facts(group.facts.clone())])));
    parts.push(("Caveats", vec![Block::notes(&answer.caveats)]));
    parts
}
