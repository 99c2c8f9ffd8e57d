//! `modelcap verify`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::{Value, json};

use super::change::write::{Done, Ending, Flags, WriteKind, Writing};
use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::Block;
use crate::base::text::join;
use crate::catalog::document::Document;
use crate::catalog::impact::{Bases, Pattern};
use crate::catalog::plan::{Baseline, Version};
use crate::catalog::proposal::Proposal;
use crate::system::project::FILE_NAME;
use crate::system::project_edit::ProjectEdit;
use crate::system::setup::Setup;
use crate::tools::verify::{
    self, Event, Findings, KeyVariable, Level, NoFit, Probe, ProbeAnswer, ProbePlan, Stop, Target,
    TargetError, TypedTarget, VerifyReport,
};
use crate::upstream::eigent::{Catalog, Entry, Scope};
use crate::upstream::platforms;
use crate::upstream::wire::STORE_FIX;

#[derive(clap::Args)]
#[command(
    after_help = "Exits with 0 if all that the catalog would send was accepted, 1 if some of it fails, and 2 if some of it isn't settled.",
    mut_arg("dry_run", |flag| flag.help("List the requests as curl commands, and send nothing"))
)]
pub struct Args {
    /// Such as openai, azure or ollama
    platform: String,
    /// On Azure, the deployment's name. With * or ?, or as base:MODEL, it is a pattern over the catalog
    #[arg(required = true, value_name = "MODEL")]
    models: Vec<String>,
    /// The API host, as in Eigent's settings
    #[arg(long)]
    url: String,
    /// The environment variable that holds the key [default: no key is sent]
    #[arg(long, value_name = "NAME")]
    key_env: Option<String>,
    /// Azure's API version [default: the oldest that has Responses]
    #[arg(long, value_name = "VERSION")]
    api_version: Option<String>,
    /// The catalog to compare the answers with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    pub catalog: Option<PathBuf>,
    /// Take the entries that fit into that catalog, and what the table of models lacks into modelcap.toml
    #[arg(long, requires = "catalog")]
    write: bool,
    /// Allow plain http to another machine, which exposes the key
    #[arg(long)]
    allow_http: bool,
    /// How long one request may take
    #[arg(long, value_name = "SECONDS", default_value_t = ProbePlan::TIMEOUT_SECONDS, value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args, setup: &Setup, out: &mut Output) -> CommandResult {
    let variable = args.key_env.as_deref().map(|name| {
        KeyVariable::new(name)
            .ok_or("--key-env takes the name of an environment variable, never the key itself")
    });
    let variable = variable.transpose()?;
    let checked = input::catalog(args.catalog.as_deref(), setup.rules())?;
    let catalog = checked
        .accepted()
        .ok_or("Eigent rejects the catalog, so nothing was sent. `modelcap check` says what to fix")?;
    let plans = args.plans(catalog, setup)?;
    let notice = verify::notice(&Vec::from_iter(&plans));
    if args.flags.dry_run {
        args.list(&plans, notice, &variable.unwrap_or_default(), out);
        return Ok(Status::Clean);
    }
    if !verify::AVAILABLE {
        return Err(Stop::NoNetworkCode.message().to_string().into());
    }
    let key = variable.map(|variable| variable.read()).transpose()?;
    if let Some(writing) = args.writing(setup) {
        writing.check_ready()?;
    }
    complain(&notice);
    let (work, mut findings): (Vec<_>, Vec<_>) = plans
        .iter()
        .map(|plan| ((plan.clone(), key.clone()), Findings::default()))
        .unzip();
    verify::run(&work, &AtomicBool::new(false), &mut |at, event| {
        show_progress(&plans[at], &event, args.is_many());
        findings[at].record(event);
    });
    let reports: Vec<_> = plans
        .iter()
        .zip(&findings)
        .map(|(plan, found)| VerifyReport::new(plan, found, catalog, setup.rules(), setup.models()))
        .collect();

    let setup = &setup.with_models(
        reports
            .iter()
            .fold(setup.models().clone(), |models, report| report.teach(models)),
    );
    // What was paid for is shown even if it cannot be written.
    let writing = args.writing(setup);
    let mut edited_meanwhile = Vec::new();
    let propose = |document: &Document| {
        let now = document.preview();
        // An entry that somebody has changed since the run began is no longer the one that was verified.
        let (untouched, touched) = args
            .to_take(&reports)
            .partition::<Vec<_>, _>(|entry| now.get(&entry.scope) == catalog.get(&entry.scope));
        edited_meanwhile = touched;
        Ok(Proposal::put(untouched.into_iter().cloned()))
    };
    let done = writing.as_ref().map(|writing| writing.carry_out(propose)).transpose();
    let foreseen = if args.write {
        None
    } else {
        args.foreseen(&Proposal::put(args.to_take(&reports).cloned()), catalog, setup)
    };
    args.show(&reports, foreseen, writing.as_ref().zip(done.as_ref().ok().and_then(Option::as_ref)), out);
    out.flush()?;
    for entry in &edited_meanwhile {
        complain(format!(
            "{} was edited while Verify ran, so it is left as it is. Run Verify again",
            entry.scope
        ));
    }
    for report in reports.iter().filter(|report| args.write && args.leaves_out(report)) {
        complain(format!(
            "{} isn't written, since it needs {STORE_FIX}. To write it, add --allow-breaking",
            report.plan.target.scope()
        ));
    }
    let done = done?;
    if let Some((writing, done)) = writing.zip(done.as_ref()) {
        record_rows(&reports, writing.path, done)?;
    }
    let is_taken = |report: &VerifyReport| {
        let done = done.as_ref().filter(|done| done.ending == Ending::Written);
        done.is_some_and(|done| done.review.plan.find(&report.plan.target.scope()).is_some())
    };
    let statuses = reports.iter().map(|report| {
        let fails = if is_taken(report) { report.once_taken().fails() } else { report.fails() };
        match fails {
            Some(false) if args.write && report.no_fit == Some(NoFit::Unanswered) => Status::CouldNotRun,
            Some(fails) => Status::finding_if(fails),
            None => Status::CouldNotRun,
        }
    });
    Ok(statuses.fold(
        Status::finding_if(done.as_ref().is_some_and(Done::falls_short) || !edited_meanwhile.is_empty()),
        Status::max,
    ))
}

/// Without these, other commands would go by the table, and a sync might undo what was verified.
fn record_rows(reports: &[VerifyReport], catalog: &Path, done: &Done) -> Result<(), ErrorMessage> {
    let rows = verify::model_rows(reports);
    if rows.is_empty() || !matches!(done.ending, Ending::Written | Ending::Unchanged) {
        return Ok(());
    }
    let names = join(rows.iter().map(|row| &row.name));
    let project = ProjectEdit { rows, ..ProjectEdit::default() }
        .write(catalog)
        .map_err(|why| format!("can't add the rows to {FILE_NAME}, so add them yourself: {why}"))?;
    complain(format!(
        "recorded what was seen of {names} in {}. Keep that file with the catalog",
        project.display()
    ));
    Ok(())
}

fn is_pattern(model: &str) -> bool {
    model.contains(['*', '?']) || model.starts_with("base:")
}

impl Args {
    fn writing<'a>(&'a self, setup: &'a Setup) -> Option<Writing<'a>> {
        let path = self.catalog.as_deref().filter(|_| self.write)?;
        Some(Writing { path, flags: &self.flags, kind: WriteKind::Changed, setup })
    }

    /// Such an entry fails every task until each user has changed their settings, and must not hold up the others.
    fn leaves_out(&self, report: &VerifyReport) -> bool {
        report.change().is_some() && report.needs_store_off() && !self.flags.allow_breaking
    }

    fn to_take<'a>(&self, reports: &'a [VerifyReport]) -> impl Iterator<Item = &'a Entry> {
        reports
            .iter()
            .filter(|report| !self.leaves_out(report))
            .filter_map(VerifyReport::change)
    }

    fn is_many(&self) -> bool {
        self.models.len() > 1 || self.models.iter().any(|model| is_pattern(model))
    }

    fn names(&self, catalog: &Catalog, setup: &Setup) -> Result<Vec<String>, ErrorMessage> {
        let (platform, mut names) =
            (Scope::new(platforms::alias(self.platform.trim()), "").platform, Vec::new());
        for model in &self.models {
            if !is_pattern(model) {
                names.push(model.clone());
                continue;
            }
            let pattern = [Pattern::parse(&if model.starts_with("base:") {
                model.clone()
            } else {
                format!("{platform}/{model}")
            })?];
            let (bases, before) =
                (Bases::for_patterns(&pattern, setup.models(), vec![catalog])?, names.len());
            let entries = catalog
                .entries()
                .iter()
                .filter(|it| it.scope.platform == platform && pattern[0].matches(&it.scope, &bases));
            names.extend(entries.map(|entry| entry.model.to_string()));
            if names.len() == before {
                return Err(
                    format!("nothing was sent. {} matches no entry of the catalog", pattern[0]).into()
                );
            }
        }
        let mut seen = foldhash::HashSet::default();
        names.retain(|name| seen.insert(Scope::new(&platform, name)));
        Ok(names)
    }

    fn plans(&self, catalog: &Catalog, setup: &Setup) -> Result<Vec<ProbePlan>, ErrorMessage> {
        let variables = setup.local().home.proxy_variables()?;
        let plan = |model| {
            let (platform, url, api_version) =
                (self.platform.clone(), self.url.clone(), self.api_version.clone().unwrap_or_default());
            let target =
                Target::new(&TypedTarget { platform, model, url, api_version, allows_http: self.allow_http });
            let target = target.map_err(|error| match error {
                TargetError::PlainHttp => format!("{error} Use https, or say yes with --allow-http."),
                error => error.to_string(),
            })?;
            let plan = ProbePlan {
                timeout: Duration::from_secs(self.timeout),
                ..ProbePlan::new(target, catalog, setup.rules(), &variables)
            };
            Ok(if self.is_many() { plan.among_many(catalog, setup.rules()) } else { plan })
        };
        self.names(catalog, setup)?.into_iter().map(plan).collect()
    }

    /// One model's keys stand at the top, and those of many under `models`.
    fn as_json(&self, mut models: Vec<Value>, summary: Shown) -> Value {
        models
            .pop_if(|_| !self.is_many())
            .unwrap_or_else(|| json!({"models": models, "summary": summary}))
    }

    /// What `--write` would say, in one line. `None` if it would change nothing.
    fn foreseen(&self, fitting: &Proposal, catalog: &Catalog, setup: &Setup) -> Option<Shown> {
        let after = fitting.tried_on(catalog, setup.rules()).ok()?;
        let setup = setup.clone().with_journals(&self.flags.journals.paths);
        let plan = setup.review(Baseline::previous_step(Version::of_catalog(catalog)), &after);
        (!plan.entries.is_empty()).then(|| Shown::from("Plan: ") + &plan.judgement().text())
    }

    fn show(
        &self,
        reports: &[VerifyReport],
        foreseen: Option<Shown>,
        written: Option<(&Writing, &Done)>,
        out: &mut Output,
    ) {
        let Some(markup) = self.flags.format.markup() else {
            let mut answer = self.as_json(reports.iter().map(to_json).collect(), verify::tally(reports));
            if let Some(notes) = answer.get_mut("notes").and_then(Value::as_array_mut) {
                notes.extend(foreseen.map(|line| json!(line)));
            }
            answer["written"] = json!(written.is_some_and(|(_, done)| done.ending == Ending::Written));
            answer["plan"] = json!(written.map(|(_, done)| done.to_json()));
            return out.json(&answer);
        };
        let mut blocks = match reports {
            [only] if !self.is_many() => only.blocks(markup, verify::today()),
            all => verify::overview(all),
        };
        if let Some(report) = reports.iter().find(|report| !report.unsent().is_empty()) {
            let efforts: Vec<_> = report.unsent().iter().map(|effort| effort.as_str()).collect();
            blocks.push(Block::line(format!(
                "To send more as asked, use `modelcap set` with --add-effort {}.",
                efforts.join(",")
            )));
        }
        blocks.extend(foreseen.map(Block::line));
        if let Some((writing, done)) = written {
            blocks.extend(
                done.review
                    .blocks(None, markup)
                    .into_iter()
                    .filter(|_| done.ending != Ending::Unchanged),
            );
            let wrote = (done.ending == Ending::Written)
                .then(|| Shown::from("Wrote the entries that fit to ") + &Shown::path(writing.path) + ".");
            let all_fit = reports.iter().all(|report| report.entry.is_some() && report.change().is_none());
            let closing = if done.ending == Ending::Unchanged && done.review.whole.is_none() && !all_fit {
                vec![Shown::from("Nothing was written to ") + &Shown::path(writing.path) + "."]
            } else {
                writing.closing(done)
            };
            blocks.push(Block::Lines(wrote.into_iter().chain(closing).collect()));
        }
        out.blocks(&blocks, markup);
    }

    fn list(&self, plans: &[ProbePlan], notice: Shown, variable: &KeyVariable, out: &mut Output) {
        let notice = notice
            + " This is a dry run, so nothing was sent. The second turn needs an answer, and isn't listed.";
        let commands = plans
            .iter()
            .flat_map(|plan| plan.probes().into_iter().map(|probe| plan.curl(probe, variable)));
        let planned = |plan: &ProbePlan| {
            let probe = |probe| {
                let mut planned = probe_json(probe);
                (planned["result"], planned["status"], planned["url"]) =
                    (Value::Null, Value::Null, json!(plan.url(probe)));
                (planned["body"], planned["curl"]) = (plan.body(probe), json!(plan.curl(probe, variable)));
                planned
            };
            let (without_effort, probes) =
                split_by_level(plan.probes().into_iter().map(|each| (each, probe(each))));
            json!({"probes": probes, "without_effort": without_effort, "ignores_effort": false, "entry": null, "summary": notice, "second_turn": null, "model": plan.target.model})
        };
        match self.flags.format {
            Format::Text => out.line(&(Shown::from("# ") + &notice + "\n" + &Shown::join(commands, "\n"))),
            Format::Markdown => {
                out.line(&(notice.markdown() + "\n\n" + &Shown::join(commands, "\n").fenced("sh")))
            }
            Format::Json => out.json(&self.as_json(plans.iter().map(planned).collect(), notice.clone())),
        }
    }
}

fn show_progress(plan: &ProbePlan, event: &Event, is_many: bool) {
    match event {
        Event::Waiting(time) => complain(format!("waiting {:.0} s for the endpoint", time.as_secs_f64())),
        _ if !std::io::stderr().is_terminal() => {}
        Event::Ended(_) if is_many => complain(format!("asked {}", plan.target.model)),
        Event::Answered(ProbeAnswer { probe, status, .. }) if !is_many => {
            let status = status.map_or("no reply".to_owned(), |status| format!("HTTP {status}"));
            complain(format!("{} on {}: {status}", probe.level.as_str(), probe.column.label()));
        }
        _ => {}
    }
}

/// Those that have no effort, and the others.
fn split_by_level(probes: impl Iterator<Item = (Probe, Value)>) -> (Vec<Value>, Vec<Value>) {
    let (mut without_effort, mut others) = (Vec::new(), Vec::new());
    for (probe, value) in probes {
        if probe.level == Level::NoEffort { without_effort.push(value) } else { others.push(value) }
    }
    (without_effort, others)
}

fn probe_json(probe: Probe) -> Value {
    let effort = (probe.level != Level::NoEffort).then(|| probe.level.as_str());
    json!({"transport": probe.column.transport, "tools": probe.column.tools, "effort": effort})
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
    let (without_effort, probes) =
        split_by_level(report.findings.answers.iter().map(|answer| (answer.probe, answered(answer))));
    json!({
        "probes": probes,
        "without_effort": without_effort,
        "also_takes": report.unsent(),
        "model_parameters": report.needs_store_off().then(|| json!({"store": false})),
        "model_row": report.model_row().map(|row| row.to_toml()),
        "ignores_effort": report.findings.ignores_effort(),
        "entry": report.entry,
        "summary": report.headline(),
        "notes": report.notes(),
        "second_turn": report.findings.second_turn.as_ref().and_then(|turn| turn.as_str()),
        "model": report.plan.target.model,
        "fails": report.fails(),
        "needs_no_entry": report.needs_no_entry(),
    })
}
