//! `modelcap query`: one JSON question a line, one JSON answer a line.

mod answers;
mod questions;

use std::collections::HashMap;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use self::questions::{Asked, Resume, chosen};
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::text::{Decoded, decode};
use crate::catalog::check::Checked;
use crate::upstream::deuz;
use crate::upstream::eigent::{Catalog, FileKind, NO_CATALOGS, Rules};

const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum QueryTopic {
    /// Eigent's admission
    Resolve,
    /// The request that Eigent builds
    Request,
    /// What the platform's client then sends
    Wire,
    /// Whether an attempt may resume
    Resume,
    /// Deuz's profile of a model
    Profile,
    /// The call that Deuz builds
    Call,
}

pub fn run(topic: QueryTopic, rules: &Rules, out: &mut Output) -> CommandResult {
    let mut catalogs = Catalogs::default();
    let mut status = Status::Clean;
    let mut stdin = std::io::stdin().lock();
    while let Some(line) = next_line(&mut stdin)? {
        let Decoded { text: line, is_malformed, .. } = decode(&line);
        if line.trim().is_empty() {
            continue;
        }
        let answer = if is_malformed {
            Err("the line is not UTF-8".into())
        } else {
            answer(topic, &line, rules, &mut catalogs)
        };
        out.json(&answer.unwrap_or_else(|reason| {
            status = Status::CouldNotRun;
            json!({"error": reason})
        }));
        if !out.flush()? {
            break;
        }
    }
    Ok(status)
}

/// A line that is too long ends the run, since it may never end itself.
fn next_line(input: &mut impl BufRead) -> Result<Option<Vec<u8>>, ErrorMessage> {
    let mut line = Vec::new();
    let mut limited = input.take((MAX_LINE_BYTES + "\r\n".len()) as u64);
    limited
        .read_until(b'\n', &mut line)
        .map_err(|error| format!("cannot read standard input: {error}"))?;
    let content = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(&line);
    if content.len() > MAX_LINE_BYTES {
        return Err("a question is longer than the limit of 1 MiB a line, so the rest was not read"
            .to_owned()
            .into());
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn answer(
    topic: QueryTopic,
    line: &str,
    rules: &Rules,
    catalogs: &mut Catalogs,
) -> Result<Value, ErrorMessage> {
    let mut question: Map<String, Value> = serde_json::from_str(line).map_err(malformed)?;
    let rules = &chosen(&question.shift_remove("eigent").unwrap_or_default(), rules)?;
    let about_a_task = match topic {
        QueryTopic::Resolve => answers::resolve,
        QueryTopic::Request => answers::request,
        QueryTopic::Wire => answers::wire,
        QueryTopic::Resume => return Ok(with_caveat(resume(typed(question)?, rules, catalogs)?, rules)),
        QueryTopic::Profile => return Ok(json!(deuz::Model::new(typed(question)?).profile())),
        QueryTopic::Call => return Ok(json!(typed::<deuz::Call>(question)?.outcome())),
    };
    let asked: Asked = typed(question)?;
    if matches!(topic, QueryTopic::Wire) && asked.pinned.is_some() {
        return Err("a wire question takes no pinned: its pin comes from its own admission".into());
    }
    catalogs.read(asked.catalog.as_deref())?;
    Ok(with_caveat(about_a_task(&asked, catalogs.get(asked.catalog.as_deref(), rules), rules), rules))
}

fn resume(asked: Resume, rules: &Rules, catalogs: &mut Catalogs) -> Result<Value, ErrorMessage> {
    let (then, now) = (&chosen(&asked.attempt.eigent, rules)?, &chosen(&asked.current.eigent, rules)?);
    let (before, after) = (asked.before.as_deref(), asked.after.as_deref());
    catalogs.read(before)?;
    catalogs.read(after)?;
    Ok(answers::resume(
        &answers::Moment { asked: &asked.attempt, catalog: catalogs.get(before, then), rules: then },
        &answers::Moment { asked: &asked.current, catalog: catalogs.get(after, now), rules: now },
    ))
}

fn with_caveat(mut answer: Value, rules: &Rules) -> Value {
    if !rules.release().reads_catalogs {
        answers::note(&mut answer, NO_CATALOGS);
    }
    if let Some(caveat) = rules.caveat() {
        answers::note(&mut answer, caveat);
    }
    answer
}

fn typed<T: DeserializeOwned>(question: Map<String, Value>) -> Result<T, ErrorMessage> {
    T::deserialize(Value::Object(question)).map_err(malformed)
}

/// Serde quotes the value that it did not expect, which may be an address.
fn malformed(error: serde_json::Error) -> ErrorMessage {
    Shown::anonymous(error.to_string()).into()
}

/// Each file is read once, however many questions name it. Every release that reads a file judges it alike.
#[derive(Default)]
struct Catalogs(HashMap<PathBuf, Checked>);

impl Catalogs {
    fn read(&mut self, path: Option<&Path>) -> Result<(), ErrorMessage> {
        let Some(path) = path.filter(|path| !self.0.contains_key(*path)) else { return Ok(()) };
        if input::is_stdin(path) {
            return Err("standard input holds the questions, so it cannot hold a catalog".into());
        }
        self.0.insert(
            path.to_owned(),
            Checked::on_any_release(&input::document(path, Some(FileKind::Catalog))?),
        );
        Ok(())
    }

    /// `None` if Eigent refuses the file. With no file, the release's built-in catalog.
    fn get<'a>(&'a self, path: Option<&Path>, rules: &'a Rules) -> Option<&'a Catalog> {
        path.map_or(Some(rules.built_in()), |path| self.0.get(path)?.accepted())
    }
}
