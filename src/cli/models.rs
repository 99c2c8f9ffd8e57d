//! `modelcap models`: lists the models that Modelcap knows and the efforts that each takes. The list has the
//! built-in table of models, and the rows that a team's `modelcap.toml` adds to it.

use std::path::PathBuf;

use serde::Serialize;
use wildmatch::WildMatch;

use super::flags::Format;
use super::output::{CommandResult, Output, Status};
use crate::base::redact::Shown;
use crate::base::report::{Block, Table};
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::models::{ModelFacts, Models, NeedsResponses};

#[derive(clap::Args)]
pub struct Args {
    /// Part of a name or a maker, or a pattern with * and ? [default: every model]
    pattern: Option<String>,
    /// Include the rows of this catalog's modelcap.toml [default: those of the current folder's]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, models: &Models, out: &mut Output) -> CommandResult {
    let search = args.pattern.as_deref().unwrap_or_default().trim();
    let pattern = search_pattern(search);
    let exact_match = models.find(search);

    // A deployment is a model under a name of the team's own. Those with a row of their own are listed first.
    let deployments = models.deployment_models();
    let mut listed: Vec<&ModelFacts> = Vec::new();
    for model in deployments.iter().chain(models.all()) {
        if exact_match == Some(model) || matches_name_or_maker(&pattern, model) {
            listed.push(model);
        }
    }

    // JSON is the one format that has no markup.
    let Some(markup) = args.format.markup() else {
        out.json(&ModelsJson { models: listed.into_iter().map(ModelJson::new).collect() });
        return Ok(Status::Clean);
    };
    if listed.is_empty() {
        out.line(&(Shown::from("No known model matches ") + &Shown::name(search) + "."));
    } else {
        let rows = listed.into_iter().map(table_row);
        let table = Table::new(["Model", "Efforts", "Needs Responses", "Sources"]).rows(rows);
        out.blocks(&[Block::Table(table)], markup);
    }
    Ok(Status::Clean)
}

/// A search with wildcards has to match a whole name. One without them matches any part of a name.
fn search_pattern(search: &str) -> WildMatch {
    if search.contains(['*', '?']) {
        WildMatch::new_case_insensitive(search)
    } else {
        WildMatch::new_case_insensitive(&format!("*{search}*"))
    }
}

fn matches_name_or_maker(pattern: &WildMatch, model: &ModelFacts) -> bool {
    pattern.matches(&model.name)
        || model.spellings.iter().any(|spelling| pattern.matches(spelling))
        || model.maker.as_ref().is_some_and(|maker| pattern.matches(maker))
}

fn table_row(model: &ModelFacts) -> [Shown; 4] {
    let needs_responses = match model.needs_responses {
        None => "",
        Some(NeedsResponses::ForTools(_)) => "for tools",
        Some(NeedsResponses::Always) => "always",
    };
    [
        Shown::name(&model.name),
        Shown::new(model.efforts_text()),
        Shown::from(needs_responses),
        Shown::new(model.sources_text()),
    ]
}

/// What `--format json` prints.
#[derive(Serialize)]
struct ModelsJson<'a> {
    models: Vec<ModelJson<'a>>,
}

/// One known model. Most fields are those of [`ModelFacts`].
#[derive(Serialize)]
struct ModelJson<'a> {
    name: &'a str,
    spellings: &'a [String],
    maker: Option<&'a str>,
    efforts: Option<&'a [Effort]>,
    /// The efforts that only some sources give the model.
    disputed: &'a [Effort],
    default: Option<Effort>,
    /// The transport that a request with tools has to use, if the model needs a particular one.
    tools: Option<Transport>,
    responses_only: bool,
    sources: &'a [String],
    checked: Option<&'a str>,
}

impl<'a> ModelJson<'a> {
    fn new(model: &'a ModelFacts) -> Self {
        Self {
            name: &model.name,
            spellings: &model.spellings,
            maker: model.maker.as_deref(),
            efforts: model.efforts.as_deref(),
            disputed: &model.disputed,
            default: model.default,
            tools: if model.needs_responses.is_some() { Some(Transport::Responses) } else { None },
            responses_only: model.needs_responses == Some(NeedsResponses::Always),
            sources: &model.sources,
            checked: model.checked.as_deref(),
        }
    }
}
