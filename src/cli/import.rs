//! `modelcap import`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::change::write::{Done, Ending, Flags, Writing};
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::base::text::count;
use crate::catalog::check::Checked;
use crate::catalog::plan::Plan;
use crate::cli::change::write::WriteKind;
use crate::system::project::read_inventory;
use crate::system::setup::Setup;
use crate::tools::import::{self, CatalogSync, Choices, Import, ListGap, Row};
use crate::upstream::eigent::{Catalog, FileKind, NO_CATALOGS, Scope};
use crate::upstream::inventory::{self, Inventory};

#[derive(clap::Args)]
#[command(
    after_help = "Without --write, it exits with 1 if a deployment is new, needs review, or has an entry that is wrong for its base."
)]
pub struct Args {
    /// The catalog. With --write, a missing one starts from the built-in one
    pub file: PathBuf,
    /// The JSON of `az cognitiveservices account deployment list` or of ARM, LiteLLM's config.yaml,
    /// a /v1/models reply or Ollama's list [default: those of modelcap.toml]
    #[arg(value_name = "INVENTORY")]
    inventories: Vec<PathBuf>,
    /// Add an entry for each new deployment
    #[arg(long)]
    write: bool,
    /// With --write: also update the entries that differ, and remove those that are retired or take no effort
    #[arg(long, requires = "write")]
    sync: bool,
    #[command(flatten)]
    flags: Flags,
}

/// The deployments against the catalog as it was before anything was written.
struct ImportRun {
    import: Import,
    /// Of every row that could be written.
    plan: Plan,
    choices: Choices,
    /// What --sync does.
    sync: CatalogSync,
}

impl ImportRun {
    fn new(catalog: &Catalog, setup: &Setup) -> Self {
        let (inventories, rules) = (setup.inventories(), setup.rules());
        let (import, mut choices) = (
            Import::new(inventories, catalog, rules, &setup.project().models)
                .without(&setup.project().no_entry),
            Choices::default(),
        );
        choices.tick_all(&import.rows);
        let sync = import.sync(&choices, ListGap::find(inventories, setup.project()));
        Self { plan: import.review(&choices, catalog, setup), import, choices, sync }
    }
}

pub fn run(args: &Args, mut setup: Setup, out: &mut Output) -> CommandResult {
    if args
        .inventories
        .iter()
        .chain([&args.file])
        .filter(|path| input::is_stdin(path))
        .count()
        > 1
    {
        return Err("only one file can come from standard input".into());
    }
    if !args.inventories.is_empty() {
        setup =
            setup.with_inventories(args.inventories.iter().map(|path| read(path)).collect::<Result<_, _>>()?);
    }
    let setup = &setup.complete()?;
    let inventories = setup.inventories();
    if inventories.is_empty() {
        return Err("import needs an INVENTORY, or `inventories` in modelcap.toml".into());
    }
    // Drift needs no journal. Writing does, and reads them for itself.
    let mut with_journals = setup.clone().with_journals(&args.flags.journals.paths);
    if !args.flags.journals.paths.is_empty() {
        with_journals = with_journals.complete()?;
    }
    let (rules, mut held) = (
        setup.rules(),
        ImportRun::new(&Catalog::default(), &Setup::of_case(setup.rules(), setup.models(), None)),
    );
    let writing = Writing { path: &args.file, flags: &args.flags, kind: WriteKind::Added, setup };
    let (is_valid, done) = if args.write {
        let done = writing.carry_out(|document| {
            held = ImportRun::new(&Checked::of(document, rules).preview, &with_journals);
            Ok(if args.sync { held.sync.proposal.clone() } else { held.import.proposal(&held.choices) })
        })?;
        (done.ending != Ending::Refused, Some(done))
    } else {
        let checked = Checked::of(&input::document(&args.file, Some(FileKind::Catalog))?, rules);
        held = ImportRun::new(&checked.preview, &with_journals);
        (checked.accepted().is_some(), None)
    };
    let is_written = done.as_ref().is_some_and(|done| done.ending == Ending::Written);

    let mut notices = Vec::new();
    for inventory in inventories {
        notices.extend(inventory.notices.iter().map(|notice| format!("{}: {notice}", inventory.name)));
    }
    if args.sync {
        notices.extend(held.sync.kept_note().map(|note| note.to_string()));
    }
    notices.extend(done.iter().flat_map(|done| done.warning_lines.clone()));
    notices.extend((!rules.release().reads_catalogs).then(|| NO_CATALOGS.to_owned()));
    if !is_valid {
        let name = args.file.display();
        notices.push(format!(
            "{name}: Eigent rejects this catalog, so nothing was added and the statuses hold only once it's fixed. \
             `modelcap check` says what to fix."
        ));
    }
    let planned = done.as_ref().filter(|_| is_valid);
    match args.flags.format.markup() {
        None => {
            let mut answer = planned.map_or(json!({}), |done| done.to_json());
            if let (Some(answer), Value::Object(own)) =
                (answer.as_object_mut(), to_json(&held, &notices, is_valid, is_written))
            {
                answer.extend(own);
            }
            if args.sync {
                answer["updated"] = held.sync.updated.iter().map(names).collect();
                answer["removed"] = held.sync.removed.iter().map(|(scope, _)| names(scope)).collect();
            }
            out.json(&answer);
        }
        Some(markup) => {
            let plan = planned.filter(|done| !done.review.plan.entries.is_empty() || done.falls_short());
            let mut lines = closing(args, &held, planned);
            lines.extend(plan.into_iter().flat_map(|done| writing.closing(done)));
            if is_written && setup.project().inventories.is_empty() {
                lines.push(
                    "List these inventories in modelcap.toml, so that other commands know what they say too."
                        .into(),
                );
            }
            let mut blocks = Vec::from(blocks(&held, markup));
            blocks.extend(plan.into_iter().flat_map(|done| done.review.blocks(None, markup)));
            blocks.push(Block::Lines(lines));
            out.blocks(&blocks, markup);
        }
    }
    // After the table, where they are seen.
    out.flush()?;
    notices.iter().for_each(complain);
    match done.map_or(!is_valid || held.import.has_drift(), |done| done.falls_short()) {
        false if !args.write && held.import.is_partial => {
            Err("some deployments weren't read, so drift can't be ruled out".into())
        }
        found => Ok(Status::finding_if(found)),
    }
}

fn read(path: &Path) -> Result<Inventory, ErrorMessage> {
    let text =
        input::text(path, inventory::MAX_BYTES).map_err(|error| ErrorMessage::cannot("read", path, error))?;
    read_inventory(path, &text.text).map_err(|error| ErrorMessage::cannot("import", path, error))
}

fn closing(args: &Args, held: &ImportRun, done: Option<&Done>) -> Vec<Shown> {
    let (import, sync) = (&held.import, &held.sync);
    let new = import.count(import::RowStatus::New);
    let mut lines = vec![import.summary()];
    match done {
        Some(done) if args.sync && !sync.proposal.steps.is_empty() => {
            lines.extend(sync_lines(sync, done, &args.file))
        }
        Some(done) if done.ending == Ending::Written => {
            let added = count(done.review.plan.entries.len(), "entry", "entries");
            lines.push(Shown::new(format!("Added {added} to ")) + &Shown::path(&args.file) + ".");
        }
        _ if args.write && (new == 0 || done.is_none()) => lines.push("Nothing was written.".into()),
        None if new > 0 => {
            lines.push(Shown::new(format!(
                "--write would add {}. With --dry-run too, it shows the plan.",
                count(new, "entry", "entries")
            )));
        }
        _ => {}
    }
    if !args.sync && sync.updated.len() + sync.removed.len() > 0 {
        let rest = CatalogSync { added: Vec::new(), ..sync.clone() };
        lines.push(Shown::new(format!("--write --sync would {}.", rest.tally(["add", "update", "remove"]))));
    }
    if import.count(import::RowStatus::NeedsReview) > 0 {
        lines.push("For those that need review, describe the model with [[model]] in modelcap.toml, or use `modelcap verify`. Where no base is listed, `modelcap add --base` names it.".into());
    }
    lines
}

fn sync_lines(sync: &CatalogSync, done: &Done, file: &Path) -> Vec<Shown> {
    let is_all_written = done.ending == Ending::Written && !done.falls_short();
    let (lead, verbs) = if is_all_written {
        ("The sync", ["added", "updated", "removed"])
    } else {
        ("The whole sync would", ["add", "update", "remove"])
    };
    let mut lines = vec![Shown::new(format!("{lead} {} in ", sync.tally(verbs))) + &Shown::path(file) + "."];
    lines.extend(
        sync.removal_lines()
            .map(|line| Shown::from(if is_all_written { "Removed " } else { "To remove " }) + &line + "."),
    );
    lines
}

fn blocks(held: &ImportRun, markup: Markup) -> [Block; 3] {
    let mut reasons = Vec::new();
    for entry in &held.plan.entries {
        let Some(why) = entry.resume_reason() else { continue };
        let reason = Shown::new(format!("\"{}\": {why}", entry.resume_label().1));
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    let bullet = if markup == Markup::Markdown { "- " } else { "  " };
    let orphans = held
        .import
        .orphans
        .iter()
        .map(|entry| Shown::from(bullet) + &entry.scope.shown());
    let orphans = held.import.orphans_heading().into_iter().chain(orphans).collect();
    [Block::Table(held.import.table(&held.plan)), Block::Lines(reasons), Block::Lines(orphans)]
}

fn names(scope: &Scope) -> Value {
    let (platform, model) = scope.written();
    json!({"platform": platform, "model": model})
}

fn to_json(held: &ImportRun, notices: &[String], is_valid: bool, is_written: bool) -> Value {
    let deployment = |row: &Row| {
        let mut deployment = names(row.scope());
        deployment["base"] = json!(row.base());
        deployment["status"] = json!(row.status().code());
        deployment["resume"] =
            json!(held.plan.find(row.scope()).and_then(|entry| held.plan.resume_of(entry)));
        deployment["note"] = json!(row.note());
        deployment
    };
    json!({
        "deployments": held.import.rows.iter().map(deployment).collect::<Value>(),
        "orphans": held.import.orphans.iter().map(|entry| names(&entry.scope)).collect::<Value>(),
        "notices": notices,
        "valid": is_valid,
        "written": is_written,
    })
}
