//! `modelcap inspect`.

use serde_json::Value;

use super::flags::{Format, Sources};
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Markup;
use crate::catalog::check::{override_error, override_value, typed_value};
use crate::system::setup::Setup;

use crate::tools::inspect::{self, Answer, Files, Question, SideBySide};
use crate::upstream::deuz::Protocol;
use crate::upstream::eigent::agent::{Agent, Custom};

#[derive(clap::Args)]
pub struct Args {
    /// As Eigent's requests spell it, such as openai, azure or anthropic. PLATFORM/MODEL names both
    platform: String,
    /// Eigent's model type. On Azure too: the Deployment Name field is ignored
    model: Option<String>,
    /// The known model that it runs [default: from the inventories, its name or its revision]
    #[arg(long, value_name = "MODEL")]
    base: Option<String>,
    #[command(flatten)]
    pub sources: Sources,
    /// The requested effort; Eigent's aliases count
    #[arg(long)]
    effort: Option<String>,
    /// With function tools, as Eigent admits every task [default]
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
    /// A custom agent is one with its own key and nothing else
    #[arg(long, default_value = "task", value_parser = ["task", "custom", "managed"])]
    agent: String,
    /// A custom agent with more of its own: platform, model, own_key, location (same, other or cloud), config, extra_params
    #[arg(long, value_name = "JSON", conflicts_with = "agent")]
    custom_agent: Option<String>,
    /// Deuz's provider id [default: follows the platform]
    #[arg(long, value_name = "ID")]
    deuz_provider: Option<String>,
    /// anthropic, chat_completions, responses or native [default: where Deuz knows the model best]
    #[arg(long, value_name = "PROTOCOL", value_parser = |name: &str| serde_json::from_value::<Protocol>(name.into()))]
    deuz_protocol: Option<Protocol>,
    /// Deuz's call options, such as '{ temperature: 0.2 }'
    #[arg(long, value_name = "JSON")]
    deuz_options: Option<String>,
    /// Deuz's capabilities override, such as '{ tools: true, maxOutput: 32_000 }'
    #[arg(long, value_name = "JSON")]
    deuz_claims: Option<String>,
    /// Show another model beside this one; up to three times. Its own name shows it without the override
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

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let (rules, models) = (setup.rules(), setup.models());
    if let Some(base) = &args.base {
        models.named(base).map_err(|unknown| format!("--base {unknown}"))?;
    }
    let catalog = input::catalog(args.sources.catalog.as_deref(), rules)?;
    let questions = args.questions()?;
    if let Some(error) = catalog.report.first_error() {
        complain(format!("the catalog, line {}: {}", error.position.line, error.finding.message));
    }
    let answers: Vec<_> = questions
        .iter()
        .map(|question| Answer::new(catalog.accepted(), question, rules, models))
        .collect();
    let Sources { catalog, capability_override } = &args.sources;
    let files = Files { catalog: catalog.as_deref(), capability_override: capability_override.as_deref() };
    match (&answers[..], args.format.markup()) {
        ([answer], None) => out.json(&answer.to_json()),
        ([answer], Some(markup)) if args.short => out.text(&answer.to_short(&files, markup)),
        ([answer], Some(Markup::Text)) if !args.full => out.text(&answer.brief()),
        ([answer], Some(markup)) => out.text(&answer.written(markup)),
        (several, None) => out.json(&SideBySide::new(several).to_json()),
        (several, Some(markup)) if args.short => {
            let command = questions[0].command(&questions[1..], &files, rules);
            out.text(&SideBySide::new(several).to_short(command, markup));
        }
        (several, Some(Markup::Text)) if !args.full => out.text(&SideBySide::new(several).brief()),
        (several, Some(markup)) => out.text(&SideBySide::new(several).written(markup)),
    }
    Ok(Status::finding_if(answers.iter().any(Answer::fails)))
}

impl Args {
    /// The question, then those that it is compared with.
    fn questions(&self) -> Result<Vec<Question>, ErrorMessage> {
        if self.compare.len() >= SideBySide::MAX {
            return Err(format!("--compare: at most {} models fit side by side", SideBySide::MAX).into());
        }
        let first = self.question()?;
        let other = |names: &String| {
            let (platform, model) = names.split_once('/').ok_or("--compare: expected PLATFORM/MODEL")?;
            let is_same = (platform, model) == (&first.platform, &first.model);
            Ok(if is_same { first.without_override() } else { first.about(platform, model) })
        };
        [Ok(first.clone())].into_iter().chain(self.compare.iter().map(other)).collect()
    }

    fn question(&self) -> Result<Question, ErrorMessage> {
        let custom = read("--custom-agent", &self.custom_agent, |text| {
            serde_json::from_value(typed_value(text)?)
                .map_err(|error| Shown::anonymous(error.to_string()).to_string())
        })?;
        let (platform, model) = match &self.model {
            Some(model) => (&*self.platform, &**model),
            None => self
                .platform
                .split_once('/')
                .ok_or("inspect needs a platform and a model, such as azure/team-east")?,
        };
        Ok(Question {
            base: self.base.clone(),
            effort: self.effort.clone(),
            tools: !self.no_tools,
            codex: self.codex,
            cloud: self.cloud,
            api_mode: self.api_mode.clone().into(),
            capability_override: capability_override(&self.sources)?,
            config: read("--config", &self.config, typed_value)?.into(),
            extra_params: read("--extra-params", &self.extra_params, typed_value)?.into(),
            agent: match self.agent.as_str() {
                _ if custom.is_some() => Agent::Custom,
                "custom" => Agent::Custom,
                "managed" => Agent::Managed,
                _ => Agent::Task,
            },
            custom: custom.unwrap_or(Custom { own_key: true, ..Custom::default() }),
            deuz_provider: self.deuz_provider.clone(),
            deuz_protocol: self.deuz_protocol,
            options: read("--deuz-options", &self.deuz_options, inspect::options)?.unwrap_or_default(),
            claims: read("--deuz-claims", &self.deuz_claims, inspect::claims)?.unwrap_or_default(),
            ..Question::new(platform, model)
        })
    }
}

fn capability_override(sources: &Sources) -> Result<Value, ErrorMessage> {
    let Some(path) = &sources.capability_override else { return Ok(Value::Null) };
    let document = input::document(path, None)?;
    let value = override_value(&document).map_err(|error| ErrorMessage::cannot("read", path, error))?;
    if value.is_null() {
        return Err(ErrorMessage::cannot("use", path, "it holds no override"));
    }
    if let Some(error) = override_error(&document) {
        complain(Shown::labelled(Shown::path(path), error.to_string()));
    }
    Ok(value)
}

/// Parsed here and not by clap, whose error would repeat a text that may hold a key.
fn read<T, E: std::fmt::Display>(
    flag: &str,
    text: &Option<String>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, ErrorMessage> {
    text.as_deref()
        .map(parse)
        .transpose()
        .map_err(|error| ErrorMessage::new(error).context(flag))
}
