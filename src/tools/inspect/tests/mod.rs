//! Tests of the inspector, which use it as the window and the command line do. This file has their helpers.

mod deuz;
mod eigent;
mod lists;
mod output;

use std::sync::Arc;

use serde_json::json;

use super::{Answer, Question};
use crate::upstream::eigent::{Catalog, Entry, Release, Rules};
use crate::upstream::models::Models;

/// A question at this effort.
fn ask(platform: &str, model: &str, effort: &str) -> Question {
    Question { effort: Some(effort.to_owned()), ..Question::new(platform, model) }
}

/// The newest release's built-in catalog.
fn built_in() -> &'static Catalog {
    Rules::newest().built_in()
}

/// The answer from the newest release and its built-in catalog.
fn answer(question: &Question) -> Answer {
    answer_from(Some(built_in()), question)
}

/// The answer from the newest release. `None` stands for a catalog that Eigent rejects.
fn answer_from(catalog: Option<&Catalog>, question: &Question) -> Answer {
    Answer::new(catalog, question, Rules::newest(), Models::built_in())
}

/// The answer from an older release that is given the newest built-in catalog.
fn answer_on(release: Release, question: &Question) -> Answer {
    Answer::new(Some(built_in()), question, &Rules::of(release), Models::built_in())
}

/// A copy of the built-in entry for `openai/gpt-6-astra`, under other names. It allows every effort, and
/// sends requests with tools to Responses.
fn entry_for(platform: &str, model: &str) -> Entry {
    built_in().entries()[0].renamed(platform, model)
}

fn catalog_of(entries: impl IntoIterator<Item = Entry>) -> Catalog {
    Catalog::new("test".into(), entries.into_iter().map(Arc::new))
}

/// The question with an override that sends requests with tools to Responses.
fn with_responses_override(question: Question) -> Question {
    let entry = entry_for(&question.platform, &question.model);
    Question { capability_override: json!(entry), ..question }
}

/// The question with an override that sends all requests to Chat Completions.
fn with_chat_override(question: Question) -> Question {
    let mut entry = entry_for(&question.platform, &question.model);
    entry.tools_transport = None;
    Question { capability_override: json!(entry), ..question }
}
