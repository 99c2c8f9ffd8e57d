//! `modelcap inspect`: shows what Eigent and the Deuz SDK send for one model, or for several side by side.
//! This file turns the flags into a [`Question`] for each model, and prints the answers.
//!
//! Deuz is a TypeScript library that calls the same models as Eigent, and a *claim* is a capability that its
//! caller states for a model. An *override* is one entry that takes the place of Eigent's catalog.

use std::fmt::Display;

use serde_json::Value;

use super::flags::{Format, Sources};
use super::input;
use super::output::{CommandResult, Output, Status, print_stderr};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::catalog::check::{override_error, override_value, parse_user_json};
use crate::system::setup::Setup;
use crate::tools::inspect::{self, Answer, Question, QuestionFiles, SideBySide};
use crate::upstream::deuz::Protocol;
use crate::upstream::eigent::Rules;
use crate::upstream::eigent::agent::{AgentKind, CustomSettings};

#[derive(clap::Args)]
pub struct Args {
    /// As Eigent's requests spell it, such as openai, azure or anthropic. PLATFORM/MODEL names both
    platform: String,
    /// The Model Type in Eigent's settings. Use that on Azure too, where Eigent ignores Deployment Name
    model: Option<String>,
    /// The known model that it runs [default: from the inventories, its name or its revision]
    #[arg(long, value_name = "MODEL")]
    base: Option<String>,
    #[command(flatten)]
    pub sources: Sources,
    /// The requested effort; Eigent's aliases count
    #[arg(long)]
    effort: Option<String>,
    /// With function tools, which Eigent assumes when it starts a task [default]
    #[arg(long, overrides_with = "no_tools")]
    tools: bool,
    /// Without function tools
    #[arg(long)]
    no_tools: bool,
    /// Signed in with a Codex subscription
    #[arg(long)]
    codex: bool,
    /// Through Eigent Cloud
    #[arg(long)]
    cloud: bool,
    /// extra_params.api_mode: chat_completions or responses
    #[arg(long, value_name = "TRANSPORT")]
    api_mode: Option<String>,
    /// Model Parameters, which a request carries as model_config_dict
    #[arg(long, value_name = "JSON")]
    config: Option<String>,
    /// The request's extra_params
    #[arg(long, value_name = "JSON")]
    extra_params: Option<String>,
    /// Who sends the request: the task's own agent, a custom agent with only a key of its own, or a managed
    /// agent (a preview feature of Eigent)
    #[arg(long, default_value = "task", value_parser = ["task", "custom", "managed"])]
    agent: String,
    /// A custom agent with more of its own: platform, model, own_key, location (same, other or cloud),
    /// config, extra_params
    #[arg(long, value_name = "JSON", conflicts_with = "agent")]
    custom_agent: Option<String>,
    /// Deuz's provider id [default: follows the platform]
    #[arg(long, value_name = "ID")]
    deuz_provider: Option<String>,
    /// anthropic, chat_completions, responses or native [default: where Deuz knows the model best]
    #[arg(long, value_name = "PROTOCOL", value_parser = parse_protocol)]
    deuz_protocol: Option<Protocol>,
    /// Deuz's call options, such as '{ temperature: 0.2 }'
    #[arg(long, value_name = "JSON")]
    deuz_options: Option<String>,
    /// Deuz's capabilities override, such as '{ tools: true, maxOutput: 32_000 }'
    #[arg(long, value_name = "JSON")]
    deuz_claims: Option<String>,
    /// Show another model beside this one; up to three times. Name the same model to see it without the
    /// override
    #[arg(long, value_name = "PLATFORM/MODEL")]
    compare: Vec<String>,
    /// Only the verdict or the differences, and the command that asks again, for sharing; as text or Markdown
    #[arg(long)]
    short: bool,
    /// As text, show every step, the request, the digest and Deuz's profile too
    #[arg(long, conflicts_with = "short")]
    full: bool,
    #[arg(long, default_value = "text")]
    format: Format,
}

impl Args {
    /// The files that the answer rests on, for the command line that `--short` prints.
    fn files(&self) -> QuestionFiles<'_> {
        QuestionFiles {
            catalog: self.sources.catalog.as_deref(),
            capability_override: self.sources.capability_override.as_deref(),
        }
    }
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let rules = setup.rules();
    let models = setup.models();
    if let Some(base) = &args.base
        && let Err(unknown) = models.find_or_suggest(base)
    {
        return Err(format!("--base {unknown}").into());
    }

    // A catalog with errors is reported but isn't fatal. `accepted()` is then `None`, and the answers show
    // what Eigent does when it rejects its catalog.
    let catalog = input::read_catalog(args.sources.catalog.as_deref(), rules)?;
    let questions = all_questions(args)?;
    if let Some(error) = catalog.report.first_error() {
        print_stderr(format!("the catalog, line {}: {}", error.position.line, error.finding.message));
    }

    let answers: Vec<_> = questions
        .iter()
        .map(|question| Answer::new(catalog.accepted(), question, rules, models))
        .collect();
    if let [answer] = answers.as_slice() {
        print_answer(args, answer, out);
    } else {
        print_comparison(args, &questions, &answers, rules, out);
    }
    Ok(Status::finding_if(answers.iter().any(Answer::fails)))
}

fn print_answer(args: &Args, answer: &Answer, out: &mut Output) {
    match args.format.markup() {
        None => out.json_value(&answer.to_json()),
        Some(markup) if args.short => out.text(&answer.short_text(&args.files(), markup)),
        Some(Markup::Text) if !args.full => out.text(&answer.one_screen_text()),
        Some(markup) => out.text(&answer.full_text(markup)),
    }
}

/// Prints several answers side by side. The first of the `questions` is the main one.
fn print_comparison(
    args: &Args,
    questions: &[Question],
    answers: &[Answer],
    rules: &Rules,
    out: &mut Output,
) {
    let comparison = SideBySide::new(answers);
    match args.format.markup() {
        None => out.json_value(&comparison.to_json()),
        Some(markup) if args.short => {
            let command = questions[0].command_line(&questions[1..], &args.files(), rules);
            out.text(&comparison.short_text(command, markup));
        }
        Some(Markup::Text) if !args.full => out.text(&comparison.one_screen_text()),
        Some(markup) => out.text(&comparison.full_text(markup)),
    }
}

/// The main question, followed by one for each `--compare`.
fn all_questions(args: &Args) -> Result<Vec<Question>, ErrorMessage> {
    if args.compare.len() >= SideBySide::MAX {
        return Err(format!("--compare: at most {} models fit side by side", SideBySide::MAX).into());
    }

    let main = main_question(args)?;
    let mut questions = vec![main.clone()];
    for names in &args.compare {
        let (platform, model) = names.split_once('/').ok_or("--compare: expected PLATFORM/MODEL")?;
        if platform == main.platform && model == main.model {
            questions.push(main.without_override());
        } else {
            questions.push(main.about_model(platform, model));
        }
    }
    Ok(questions)
}

fn main_question(args: &Args) -> Result<Question, ErrorMessage> {
    let custom_agent = parse_json_flag("--custom-agent", &args.custom_agent, parse_custom_agent)?;
    let (platform, model) = platform_and_model(args)?;
    let capability_override = read_override(&args.sources)?;
    let config = parse_json_flag("--config", &args.config, parse_user_json)?;
    let extra_params = parse_json_flag("--extra-params", &args.extra_params, parse_user_json)?;
    let deuz_options = parse_json_flag("--deuz-options", &args.deuz_options, inspect::parse_options)?;
    let deuz_claims = parse_json_flag("--deuz-claims", &args.deuz_claims, inspect::parse_claims)?;

    Ok(Question {
        base: args.base.clone(),
        effort: args.effort.clone(),
        tools: !args.no_tools,
        codex: args.codex,
        cloud: args.cloud,
        // These `into` calls make JSON values, with null for a flag that wasn't given.
        api_mode: args.api_mode.clone().into(),
        capability_override,
        config: config.into(),
        extra_params: extra_params.into(),
        agent: agent_kind(args),
        // Plain `--agent custom` means an agent with its own key and nothing else.
        custom: custom_agent.unwrap_or(CustomSettings { own_key: true, ..CustomSettings::default() }),
        deuz_provider: args.deuz_provider.clone(),
        deuz_protocol: args.deuz_protocol,
        options: deuz_options.unwrap_or_default(),
        claims: deuz_claims.unwrap_or_default(),
        ..Question::new(platform, model)
    })
}

/// The two names, which may be given as `azure team-east` or as `azure/team-east`.
fn platform_and_model(args: &Args) -> Result<(&str, &str), &'static str> {
    if let Some(model) = &args.model {
        return Ok((&args.platform, model));
    }
    args.platform
        .split_once('/')
        .ok_or("inspect needs a platform and a model, such as azure/team-east")
}

fn agent_kind(args: &Args) -> AgentKind {
    if args.custom_agent.is_some() {
        return AgentKind::Custom;
    }
    match args.agent.as_str() {
        "custom" => AgentKind::Custom,
        "managed" => AgentKind::Managed,
        _ => AgentKind::Task,
    }
}

/// The override in the file that `--override` names, or null without that flag.
///
/// An invalid override is reported but still used, so that the answer shows what Eigent does with it.
fn read_override(sources: &Sources) -> Result<Value, ErrorMessage> {
    let Some(path) = &sources.capability_override else { return Ok(Value::Null) };
    let forced_kind = None;
    let document = input::read_document(path, forced_kind)?;
    let value = override_value(&document).map_err(|error| ErrorMessage::cannot("read", path, error))?;
    if value.is_null() {
        return Err(ErrorMessage::cannot("use", path, "it holds no override"));
    }

    if let Some(error) = override_error(&document) {
        print_stderr(Shown::labelled(Shown::path(path), error.to_string()));
    }
    Ok(value)
}

/// Parses a flag's JSON, if the flag was given. clap isn't left to do this, because its error would repeat
/// the whole text, which may hold a key.
fn parse_json_flag<T, E: Display>(
    flag: &str,
    text: &Option<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, ErrorMessage> {
    let Some(text) = text else { return Ok(None) };
    match parse(text) {
        Ok(value) => Ok(Some(value)),
        Err(error) => Err(ErrorMessage::new(error).context(flag)),
    }
}

fn parse_custom_agent(text: &str) -> Result<CustomSettings, String> {
    let value = parse_user_json(text)?;
    // Serde quotes the value that it didn't expect, which may be a private address.
    serde_json::from_value(value).map_err(|error| Shown::anonymous(error.to_string()).to_string())
}

fn parse_protocol(name: &str) -> Result<Protocol, serde_json::Error> {
    serde_json::from_value(Value::from(name))
}
