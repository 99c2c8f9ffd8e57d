//! `modelcap models`.

use std::path::PathBuf;

use serde_json::{Value, json};
use wildmatch::WildMatch;

use super::flags::Format;
use super::output::{CommandResult, Output, Status};
use crate::base::redact::Shown;
use crate::base::report::{Block, Table};
use crate::upstream::eigent::Transport;
use crate::upstream::models::{Model, Models, NeedsResponses};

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
    let typed = args.pattern.as_deref().unwrap_or_default().trim();
    let pattern = if typed.contains(['*', '?']) { typed.to_owned() } else { format!("*{typed}*") };
    let (pattern, exact) = (WildMatch::new_case_insensitive(&pattern), models.find(typed));
    let deployments = models.of_deployments();
    let mut found: Vec<_> = deployments.iter().chain(models.all()).collect();
    found.retain(|model| {
        let mut names = [&model.name].into_iter().chain(&model.spellings).chain(&model.maker);
        exact == Some(model) || names.any(|name| pattern.matches(name))
    });
    match args.format.markup() {
        None => out.json(&json!({"models": Value::from_iter(found.iter().map(|model| to_json(model)))})),
        Some(_) if found.is_empty() => {
            out.line(&(Shown::from("No known model matches ") + &Shown::name(typed) + "."))
        }
        Some(markup) => {
            let table = Table::new(["Model", "Efforts", "Needs Responses", "Sources"]);
            out.blocks(&[Block::Table(table.rows(found.iter().map(|model| cells(model))))], markup);
        }
    }
    Ok(Status::Clean)
}

fn cells(model: &Model) -> [Shown; 4] {
    let needs = match model.needs_responses {
        None => "",
        Some(NeedsResponses::ForTools(_)) => "for tools",
        Some(NeedsResponses::Always) => "always",
    };
    [
        Shown::name(&model.name),
        Shown::new(model.efforts_text()),
        needs.into(),
        Shown::new(model.sources_text()),
    ]
}

fn to_json(model: &Model) -> Value {
    json!({
        "name": model.name,
        "spellings": model.spellings,
        "maker": model.maker,
        "efforts": model.efforts,
        "disputed": model.disputed,
        "default": model.default,
        "tools": model.needs_responses.map(|_| Transport::Responses),
        "responses_only": model.needs_responses == Some(NeedsResponses::Always),
        "sources": model.sources,
        "checked": model.checked,
    })
}
