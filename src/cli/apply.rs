//! `modelcap use`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::diff::PlanOutput;
use super::flags::Format;
use super::output::{CommandResult, Output, Status, complain};
use super::{excerpt, input};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::impact::Pattern;
use crate::catalog::plan::Gate;
use crate::system::applied::Turn;
use crate::system::installation::EigentHome;
use crate::system::paths;
use crate::system::setup::{LocalEigent, Setup};
use crate::tools::apply::{ApplyRequest, Approval, PersonalEntry, Rollout, Stop};
use crate::upstream::eigent::{Catalog, Entry, Rules, Scope};

#[derive(clap::Args)]
pub struct Args {
    /// The team's catalog, or an override to keep as a personal entry [default: the catalog that was named last]
    #[arg(conflicts_with_all = ["undo", "drop"])]
    file: Option<PathBuf>,
    /// The team has reviewed this file: take every change, and wait only for tasks
    #[arg(long, conflicts_with = "undo")]
    reviewed: bool,
    /// Change these entries now, even if a task won't resume. Repeatable
    #[arg(long, value_name = "PATTERN", value_parser = Pattern::parse, conflicts_with = "undo")]
    accept: Vec<Pattern>,
    /// Take a personal entry back
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::scope, conflicts_with = "undo")]
    drop: Option<Scope>,
    /// Go back to what this machine used before the last change
    #[arg(long)]
    undo: bool,
    /// Change everything now, even if tasks won't resume
    #[arg(long)]
    allow_breaking: bool,
    /// Say what would happen, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Eigent's resources folder, or a source checkout [default: look in the usual places]
    #[arg(long, value_name = "DIR")]
    eigent_dir: Option<PathBuf>,
    #[arg(long, default_value = "text")]
    format: Format,
}

const SYSTEM_HOME: &str = "this is the system account's own home, where Eigent has never run. Run this as the user, \
                           or set HOME to their home folder";

/// The file that the command names, and its project.
struct NamedFile {
    document: Document,
    project: Setup,
}

struct Outcome {
    request: ApplyRequest,
    rollout: Rollout,
    /// Where the old copy was kept.
    kept: Option<PathBuf>,
}

pub fn run(args: &Args, chosen: Option<&Rules>, out: &mut Output) -> CommandResult {
    let home = EigentHome::of_user();
    if home.is_unused_system_home() {
        return Err(SYSTEM_HOME.to_owned().into());
    }
    let read = |path: &Path| {
        Ok(NamedFile { document: input::document(path, None)?, project: Setup::of_source(Some(path)) })
    };
    let named = args
        .file
        .as_deref()
        .map(|path| home.as_owner_if_inside(path, || read(path)))
        .transpose()?;
    if !args.dry_run {
        home.hand_back_roots_files()?;
    }
    let outcome = home.as_owner(|| {
        let local = LocalEigent::find(home.clone(), args.eigent_dir.as_deref(), chosen.cloned());
        local.own_rules().caveat().into_iter().for_each(complain);
        carry_out(args, named.as_ref(), &local)
    })?;
    let rollout = &outcome.rollout;

    let closing = closing(args, &outcome, &home);
    match (args.format.markup(), &outcome.request) {
        (None, _) => out.json(&as_json(args, rollout, closing)),
        (Some(Markup::Text), ApplyRequest::Catalog { source, text })
            if rollout.stop == Some(Stop::Rejected) =>
        {
            let name = Shown::path(args.file.as_deref().or(source.path()).unwrap_or(Path::new("-")));
            let document = Document::new(text);
            // An override's own errors say more than that it is no catalog.
            let own = Checked::on_any_release(&document).report;
            excerpt::render(&name, &document, if own.is_rejected() { &own } else { &rollout.report }, out);
            out.blocks(&[Block::Lines(closing)], Markup::Text);
        }
        (Some(markup), _) => {
            out.blocks(&[plan_blocks(rollout, markup), vec![Block::Lines(closing)]].concat(), markup)
        }
    }
    Ok(Status::finding_if(rollout.falls_short()))
}

fn carry_out(args: &Args, named: Option<&NamedFile>, local: &LocalEigent) -> Result<Outcome, ErrorMessage> {
    let request = match (named, &args.drop) {
        (Some(named), _) => request_for(args.file.as_deref(), &named.document, local)?,
        (None, Some(scope)) => ApplyRequest::DropPersonal(scope.clone()),
        (None, None) if args.undo => ApplyRequest::Undo,
        (None, None) => ApplyRequest::update(local)?,
    };
    let is_catalog = matches!(request, ApplyRequest::Catalog { .. });
    let mut project = match named {
        Some(named) if is_catalog => named.project.clone(),
        _ => Setup::of_source(request.project_file(local).as_deref()),
    };
    // The project says what is known to fail, which a reviewed file isn't held back for.
    if is_catalog && !args.reviewed {
        project = project.complete()?;
    }
    let approval = Approval {
        is_reviewed: args.reviewed,
        accepted: args.accept.clone(),
        allows_breaking: args.allow_breaking,
    };
    let judge = || Rollout::new(&request, &approval, &project.clone().for_machine(local));

    let (mut rollout, mut kept) = (judge()?, None);
    if rollout.has_writes() && !args.dry_run {
        // Another run may have come first, and a task may have started.
        let turn = Turn::take(&local.home)?;
        rollout = judge()?;
        kept = rollout.carry_out(&turn)?;
    }
    if let Some(Stop::UnknownTasks(why)) = &rollout.stop {
        return Err(format!("nothing was changed. {why} To go on without it, add --allow-breaking.").into());
    }
    Ok(Outcome { request, rollout, kept })
}

/// An override goes as a catalog, and so is rejected, if it is invalid or stands where the team's catalog belongs.
fn request_for(
    path: Option<&Path>,
    document: &Document,
    local: &LocalEigent,
) -> Result<ApplyRequest, ErrorMessage> {
    let catalog = ApplyRequest::catalog(path, document);
    if document.is_catalog() {
        return Ok(catalog);
    }
    let is_source = path
        .zip(ApplyRequest::source_on(local)?)
        .is_some_and(|(path, source)| paths::real(path) == paths::real(&source));
    Ok(
        match Checked::on_any_release(&Document::new(document.text()))
            .accepted()
            .map(Catalog::entries)
        {
            Some([entry]) if !is_source => ApplyRequest::AddPersonal(vec![Entry::clone(entry)]),
            _ => catalog,
        },
    )
}

/// The plan of what goes, or of all that is stopped. A run with nothing to do has none.
fn plan_blocks(rollout: &Rollout, markup: Markup) -> Vec<Block> {
    let plan = if rollout.stop.is_some() { &rollout.whole } else { &rollout.plan };
    if plan.entries.is_empty() && !plan.is_rejected {
        return Vec::new();
    }
    let mut output = PlanOutput::new(plan.clone(), rollout.report.clone());
    output.outcome = outcome(rollout);
    output.lists_only_own_changes = true;
    output.blocks(None, markup)
}

/// What follows the verdict in the first line.
fn outcome(rollout: &Rollout) -> Option<Shown> {
    match &rollout.stop {
        Some(_) => Some("Nothing goes ahead.".into()),
        None if rollout.waits.is_empty() => Some("It all goes ahead.".into()),
        None => Some(Shown::new(rollout.waits.headline())),
    }
}

fn closing(args: &Args, outcome: &Outcome, home: &EigentHome) -> Vec<Shown> {
    let (rollout, waits) = (&outcome.rollout, &outcome.rollout.waits);
    if let Some(stop) = &rollout.stop {
        let mut lines = vec![Shown::from("Nothing was changed. ") + &stop.sentence()];
        if *stop == Stop::UnseenBuiltIn {
            lines.extend(waits.sentences());
        }
        lines.extend(way_on(stop).map(Shown::from));
        return lines;
    }

    let mut lines = waits.sentences();
    if waits.has_tasks() {
        lines.push("Run this again once those tasks are finished. To change an entry now and lose its tasks, add --accept PLATFORM/MODEL.".into());
    }
    if waits.has_failing() {
        lines.push("To take an entry that's known to fail, add --reviewed.".into());
    }
    if !rollout.changes_machine() {
        lines.push(if waits.is_empty() { "Nothing to update." } else { "Nothing else to update." }.into());
        lines.extend(rollout.notes());
        lines.extend(kept_lines(outcome));
        return lines;
    }
    lines.extend(rollout.notes());
    if args.dry_run {
        lines.push("This was a dry run, so nothing was changed.".into());
        return lines;
    }
    lines.extend(kept_lines(outcome));
    let in_use = rollout.path.as_deref().map_or("its built-in catalog".into(), Shown::path);
    lines.push(Shown::from("Eigent on this machine is now set to ") + &in_use + ".");
    lines.push(rollout.restart_note());
    lines.push(match &outcome.request {
        ApplyRequest::Undo => Shown::from("The catalog that it used is kept as ") + &Shown::path(&home.undone_path()) + ".",
        ApplyRequest::AddPersonal(_) => "This entry is personal, and stays through the team's updates. `modelcap use --drop PLATFORM/MODEL` takes it back.".into(),
        _ => "To take it back, run `modelcap use --undo`.".into(),
    });
    lines
}

fn kept_lines(outcome: &Outcome) -> Vec<Shown> {
    let Some(kept) = &outcome.kept else { return Vec::new() };
    let mut lines = vec![outcome.rollout.kept_note(kept)];
    if outcome.rollout.adopted.is_empty() {
        lines.push(
            "To keep entries that you edited there as personal ones, run `modelcap use` with that path."
                .into(),
        );
    }
    lines
}

fn way_on(stop: &Stop) -> Option<&'static str> {
    Some(match stop {
        Stop::Rejected | Stop::StrongerSetting(_) | Stop::UnknownTasks(_) => return None,
        Stop::OtherSource(_) => {
            "To follow this file from now on, add --reviewed, which still waits for tasks, or --allow-breaking, which doesn't."
        }
        Stop::PersonalEntryFails => "To use it anyway, add --reviewed.",
        Stop::UnseenBuiltIn => {
            "Run this again once that is finished, or while Eigent is running, or with --eigent-dir."
        }
        Stop::HarmfulUndo => "To do it anyway, add --allow-breaking.",
    })
}

/// The verdict and the tasks are those of all that was asked for. The entries say what of it goes.
fn as_json(args: &Args, rollout: &Rollout, closing: Vec<Shown>) -> Value {
    let whole = PlanOutput::new(rollout.whole.clone(), rollout.report.clone());
    let mut output = PlanOutput::new(rollout.plan.clone(), rollout.report.clone());
    match rollout.stop {
        Some(_) => output.plan = rollout.whole.clone(),
        None if rollout.waits.is_empty() => {}
        None => output.whole = Some(rollout.whole.clone()),
    }
    output.outcome = outcome(rollout);
    output.notes = closing;
    let warnings = rollout.report.problems.iter().filter(|problem| !problem.is_error());
    let mut answer = output.to_json();
    answer["verdict"] = json!(rollout.whole.safety());
    answer["runs"] = whole.to_json()["runs"].take();
    answer["gate"] = json!(if rollout.falls_short() { Gate::Stop } else { Gate::Go });
    answer["warnings"] = warnings
        .map(|it| json!({"code": it.finding.code.as_str(), "message": it.finding.message}))
        .collect();
    answer["written"] = json!(rollout.changes_machine() && !args.dry_run);
    answer["path"] = json!(rollout.path.as_ref().map(|path| path.to_string_lossy()));
    answer["restart"] = json!(rollout.needs_restart());
    answer["waiting"] = json!(rollout.waits.reported());
    answer["personal"] = json!(Vec::from_iter(rollout.personal.iter().map(PersonalEntry::reported)));
    answer["abandoned"] = json!(Vec::from_iter(rollout.abandoned.iter().map(|run| &run.id)));
    answer
}
