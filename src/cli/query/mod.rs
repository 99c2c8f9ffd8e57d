//! `modelcap query`: the interface for scripts. It reads one JSON question a line from standard input, and
//! prints one JSON answer a line. A bad question gets `{"error": ...}`, and the others are still answered.
//!
//! For example, `query resolve` answers `{"platform": "openai", "model": "gpt-5", "effort": "high"}` with
//! whether Eigent lets that task start, and with which effort. The topics `profile` and `call` are not about
//! Eigent but about Deuz, a TypeScript library that calls the same models.

mod answer;
mod answers;
mod catalogs;
mod questions;

use std::io::{BufRead, Read};

use answer::Answer;
use answers::QuestionContext;
use catalogs::CatalogCache;
use questions::{Asked, ResumeQuestion, rules_for_version};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::output::{CommandResult, Output, Pipe, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::decode;
use crate::upstream::deuz;
use crate::upstream::eigent::Rules;

/// The longest question, without its line break.
const MAX_LINE_BYTES: usize = 1024 * 1024;

/// What all the questions on standard input are about. Doc comments on the variants are the help text.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum QueryTopic {
    /// Whether Eigent lets a task start, and with which effort
    Resolve,
    /// The request that Eigent builds
    Request,
    /// What the platform's client then sends
    Wire,
    /// Whether an interrupted task may resume
    Resume,
    /// Deuz's profile of a model
    Profile,
    /// The call that Deuz builds
    Call,
}

/// `default_rules` apply to each question that doesn't name a release of Eigent.
pub fn run(topic: QueryTopic, default_rules: &Rules, out: &mut Output) -> CommandResult {
    let mut catalogs = CatalogCache::default();
    let mut status = Status::Clean;
    let mut stdin = std::io::stdin().lock();
    while let Some(bytes) = read_line(&mut stdin)? {
        let line = decode(&bytes);
        if line.text.trim().is_empty() {
            continue;
        }

        let result = if line.is_malformed {
            Err("the line is not UTF-8".into())
        } else {
            answer_line(topic, &line.text, default_rules, &mut catalogs)
        };
        match result {
            Ok(answer) => out.json_value(&answer),
            Err(reason) => {
                out.json_value(&json!({"error": reason}));
                status = Status::CouldNotRun;
            }
        }

        // Each answer goes out at once, since a script may wait for it before it asks again.
        if out.flush()? == Pipe::Closed {
            break;
        }
    }
    Ok(status)
}

/// Reads the next line with its line break. `None` is the end of the input.
///
/// A line that is too long ends the whole command. It can't be skipped, since it may never end.
fn read_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, ErrorMessage> {
    let mut line = Vec::new();
    let limit_with_line_break = MAX_LINE_BYTES + "\r\n".len();
    input
        .take(limit_with_line_break as u64)
        .read_until(b'\n', &mut line)
        .map_err(|error| format!("cannot read standard input: {error}"))?;
    if line.is_empty() {
        return Ok(None);
    }

    let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(&line);
    if content.len() > MAX_LINE_BYTES {
        return Err("a question is longer than the limit of 1 MiB a line, so the rest was not read".into());
    }
    Ok(Some(line))
}

fn answer_line(
    topic: QueryTopic,
    line: &str,
    default_rules: &Rules,
    catalogs: &mut CatalogCache,
) -> Result<Value, ErrorMessage> {
    let mut fields: Map<String, Value> = serde_json::from_str(line).map_err(malformed_question)?;
    // Any question may name a release under `eigent`. The key is taken out, since Deuz's questions have no
    // such field.
    let version = fields.shift_remove("eigent").unwrap_or_default();
    let rules = &rules_for_version(&version, default_rules)?;

    let answer = match topic {
        QueryTopic::Resolve => answer_about_task(answers::resolve, &parse(fields)?, rules, catalogs)?,
        QueryTopic::Request => answer_about_task(answers::request, &parse(fields)?, rules, catalogs)?,
        QueryTopic::Wire => {
            let question: Asked = parse(fields)?;
            // `pinned` is the effort and the API that Eigent fixes when a task starts. A `wire` question
            // follows the task from its start, so it works those out itself.
            if question.pinned.is_some() {
                return Err("a wire question takes no pinned, because it works that out itself".into());
            }
            answer_about_task(answers::wire, &question, rules, catalogs)?
        }
        QueryTopic::Resume => answer_about_resume(&parse(fields)?, rules, catalogs)?,
        // Deuz has nothing to do with Eigent's release, so these two get no notes about it.
        QueryTopic::Profile => return Ok(json!(deuz::SdkModel::new(parse(fields)?).profile())),
        QueryTopic::Call => return Ok(json!(parse::<deuz::Call>(fields)?.outcome())),
    };
    Ok(answer.with_release_notes(rules).into_json())
}

/// Reads the catalog that a question names, and has `answer` work out the answer.
fn answer_about_task(
    answer: fn(&QuestionContext) -> Answer,
    question: &Asked,
    rules: &Rules,
    catalogs: &mut CatalogCache,
) -> Result<Answer, ErrorMessage> {
    let path = question.catalog.as_deref();
    // Loading and getting are separate steps, so that `answer_about_resume` can borrow two catalogs at once.
    catalogs.load(path)?;
    Ok(answer(&QuestionContext { question, catalog: catalogs.get(path, rules), rules }))
}

fn answer_about_resume(
    question: &ResumeQuestion,
    default_rules: &Rules,
    catalogs: &mut CatalogCache,
) -> Result<Answer, ErrorMessage> {
    // The question's keys for the task's start are `attempt` and `before`. For its Resume they are `current`
    // and `after`.
    let (asked_at_start, catalog_at_start) = (&question.attempt, question.before.as_deref());
    let (asked_at_resume, catalog_at_resume) = (&question.current, question.after.as_deref());

    let rules_at_start = &rules_for_version(&asked_at_start.eigent, default_rules)?;
    let rules_at_resume = &rules_for_version(&asked_at_resume.eigent, default_rules)?;
    catalogs.load(catalog_at_start)?;
    catalogs.load(catalog_at_resume)?;

    let at_start = QuestionContext {
        question: asked_at_start,
        catalog: catalogs.get(catalog_at_start, rules_at_start),
        rules: rules_at_start,
    };
    let at_resume = QuestionContext {
        question: asked_at_resume,
        catalog: catalogs.get(catalog_at_resume, rules_at_resume),
        rules: rules_at_resume,
    };
    Ok(answers::resume(&at_start, &at_resume))
}

fn parse<Question: DeserializeOwned>(fields: Map<String, Value>) -> Result<Question, ErrorMessage> {
    Question::deserialize(Value::Object(fields)).map_err(malformed_question)
}

/// Serde quotes the value that it didn't expect. That may be a private address, so hosts are masked too.
fn malformed_question(error: serde_json::Error) -> ErrorMessage {
    Shown::anonymous(error.to_string()).into()
}
