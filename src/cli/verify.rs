//! `modelcap verify`.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::redact::Shown;
use crate::tools::verify::{
    self, Event, KeyVariable, Probe, ProbeAnswer, ProbePlan, Stop, Target, TargetError, TypedTarget,
    VerifyReport,
};
use crate::upstream::eigent::Rules;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 1 if the endpoint refuses something that the catalog would send, 2 if nothing could be learnt."
)]
pub struct Args {
    platform: String,
    /// On Azure, the deployment's name
    model: String,
    /// The API host, as in Eigent's settings
    #[arg(long)]
    url: String,
    /// The environment variable that holds the key [default: no key is sent]
    #[arg(long, value_name = "NAME")]
    key_env: Option<String>,
    /// Azure's API version [default: the oldest that has Responses]
    #[arg(long, value_name = "VERSION")]
    api_version: Option<String>,
    /// The catalog to hold the answers against. It is not changed [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// List the requests as curl commands, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Allow plain http to another machine, which exposes the key
    #[arg(long)]
    allow_http: bool,
    /// How long one request may take
    #[arg(long, value_name = "SECONDS", default_value_t = ProbePlan::TIMEOUT_SECONDS, value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let plan = plan(args)?;
    let variable = args.key_env.as_deref().map(|name| {
        KeyVariable::new(name)
            .ok_or("--key-env takes the name of an environment variable, never the key itself")
    });
    let variable = variable.transpose()?;
    let checked = input::catalog(args.catalog.as_deref(), rules)?;
    let catalog = checked
        .accepted()
        .ok_or("Eigent refuses the catalog, so nothing was sent. `modelcap check` says what to mend")?;
    if args.dry_run {
        list(&plan, &variable.unwrap_or_default(), args.format, out);
        return Ok(Status::Clean);
    }
    if !verify::AVAILABLE {
        return Err(Stop::NoNetworkCode.message().to_string());
    }
    let key = variable.map(|variable| variable.read()).transpose()?;

    complain(&plan.notice());
    let findings = verify::run(&plan, key.as_ref(), &AtomicBool::new(false), &mut show_progress);
    let report = VerifyReport::new(&plan, &findings, catalog, rules);
    match args.format.markup() {
        Some(markup) => out.blocks(&report.blocks(markup, verify::today()), markup),
        None => out.json(&to_json(&report)),
    }
    Ok(report.fails().map_or(Status::CouldNotRun, Status::finding_if))
}

fn plan(args: &Args) -> Result<ProbePlan, String> {
    let target = Target::new(&TypedTarget {
        platform: args.platform.clone(),
        model: args.model.clone(),
        url: args.url.clone(),
        api_version: args.api_version.clone().unwrap_or_default(),
        allows_http: args.allow_http,
    });
    let target = target.map_err(|error| match error {
        TargetError::PlainHttp => format!("{error} Use https, or say yes with --allow-http."),
        error => error.to_string(),
    })?;
    Ok(ProbePlan { timeout: Duration::from_secs(args.timeout), ..ProbePlan::new(target) })
}

fn show_progress(event: Event) {
    match event {
        Event::Waiting(time) => complain(&format!("waiting {:.0} s for the endpoint", time.as_secs_f64())),
        Event::Answered(ProbeAnswer { probe, status, .. }) if std::io::stderr().is_terminal() => {
            let status = status.map_or("no reply".to_owned(), |status| format!("HTTP {status}"));
            complain(&format!("{} on {}: {status}", probe.level.as_str(), probe.column.label()));
        }
        _ => {}
    }
}

fn probe_json(probe: Probe) -> Value {
    json!({"transport": probe.column.transport, "tools": probe.column.tools, "effort": probe.level.as_str()})
}

fn list(plan: &ProbePlan, variable: &KeyVariable, format: Format, out: &mut Output) {
    let notice = plan.notice() + " This is a dry run, so nothing was sent.";
    let commands = Shown::join(plan.probes().into_iter().map(|probe| plan.curl(probe, variable)), "\n");
    match format {
        Format::Text => out.line(&(Shown::from("# ") + &notice + "\n" + &commands)),
        Format::Markdown => out.line(&(notice.markdown() + "\n\n" + &commands.fenced("sh"))),
        Format::Json => {
            let planned = |probe| {
                let mut planned = probe_json(probe);
                planned["result"] = Value::Null;
                planned["status"] = Value::Null;
                planned["url"] = json!(plan.url(probe));
                planned["body"] = plan.body(probe);
                planned["curl"] = json!(plan.curl(probe, variable));
                planned
            };
            let probes: Value = plan.probes().into_iter().map(planned).collect();
            out.json(&json!({"probes": probes, "ignores_effort": false, "entry": null, "summary": notice}));
        }
    }
}

fn to_json(report: &VerifyReport) -> Value {
    let answered = |answer: &ProbeAnswer| {
        let mut probe = probe_json(answer.probe);
        probe["result"] = json!(report.findings.verdict_on(answer).as_str());
        probe["status"] = json!(answer.status);
        probe["claimed"] = json!(report.claims.contains(&answer.probe));
        probe["message"] = json!(answer.words);
        probe
    };
    json!({
        "probes": report.findings.answers.iter().map(answered).collect::<Value>(),
        "ignores_effort": report.findings.ignores_effort(),
        "entry": report.entry,
        "summary": report.headline(),
        "notes": report.notes().into_iter().chain(report.resume.clone()).collect::<Vec<_>>(),
    })
}
