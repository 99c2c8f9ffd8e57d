//! `modelcap import`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::change::write::{Done, Ending, Flags, Writing};
use super::flags::Format;
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup};
use crate::base::text::count;
use crate::catalog::check::Checked;
use crate::catalog::document::Document;
use crate::catalog::impact::Comparison;
use crate::system::files;
use crate::tools::import::{self, Choices, Import, Row};
use crate::upstream::eigent::{Catalog, FileKind, NO_CATALOGS, Rules, Scope};
use crate::upstream::inventory::{self, Inventory};

#[derive(clap::Args)]
#[command(
    after_help = "Without --write, the status is 1 if a deployment is new, needs review or differs from its base."
)]
pub struct Args {
    /// The catalog. With --write, a missing one starts from the built-in one
    file: PathBuf,
    /// The JSON of `az cognitiveservices account deployment list` or of ARM, LiteLLM's config.yaml,
    /// a /v1/models reply or Ollama's /api/tags
    #[arg(required = true, value_name = "INVENTORY")]
    inventories: Vec<PathBuf>,
    /// Add the new deployments, each as a copy of its base's entry
    #[arg(long)]
    write: bool,
    #[arg(long, default_value = "text")]
    format: Format,
}

/// The deployments against the catalog as it was before anything was written.
struct ImportRun {
    import: Import,
    resume: Comparison,
    choices: Choices,
}

impl ImportRun {
    fn new(inventories: &[Inventory], catalog: &Catalog, rules: &Rules) -> Self {
        let (import, mut choices) = (Import::new(inventories, catalog, rules), Choices::default());
        choices.tick_all(&import.rows);
        Self { resume: import.resume(&choices, catalog, rules), import, choices }
    }
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    if args.inventories.iter().chain([&args.file]).filter(|path| input::is_stdin(path)).count() > 1 {
        return Err("only one file can come from standard input".to_owned());
    }
    let inventories = args.inventories.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let mut held = ImportRun::new(&[], &Catalog::default(), rules);
    let (is_valid, done) = if args.write {
        let done = write(args, &inventories, rules, &mut held)?;
        (done.ending != Ending::Refused, Some(done))
    } else {
        let checked = Checked::of(&input::document(&args.file, Some(FileKind::Catalog))?, rules);
        held = ImportRun::new(&inventories, &checked.preview, rules);
        (checked.accepted().is_some(), None)
    };
    let is_written = done.as_ref().is_some_and(|done| done.ending == Ending::Written);

    let mut notices = Vec::new();
    for inventory in &inventories {
        notices.extend(inventory.notices.iter().map(|notice| format!("{}: {notice}", inventory.name)));
    }
    notices.extend(done.iter().flat_map(|done| done.warning_lines.clone()));
    notices.extend((!rules.release().reads_catalogs).then(|| NO_CATALOGS.to_owned()));
    if !is_valid {
        let name = args.file.display();
        notices.push(format!(
            "{name}: Eigent refuses this catalog, so nothing was added and the statuses are provisional. \
             `modelcap check` says what to mend."
        ));
    }
    match args.format.markup() {
        None => out.json(&to_json(&held, &notices, is_valid, is_written)),
        Some(markup) => out.blocks(&blocks(&held, closing(args, &held.import, is_written), markup), markup),
    }
    // After the table, where they are seen.
    out.flush()?;
    notices.iter().for_each(|notice| complain(notice));
    Ok(Status::finding_if(!is_valid || !args.write && held.import.has_drift()))
}

fn read(path: &Path) -> Result<Inventory, String> {
    let text = input::text(path, inventory::MAX_BYTES).map_err(|error| input::cannot("read", path, error))?;
    let mut include = |path: &Path| {
        files::read_within(path, inventory::MAX_BYTES)
            .map(|file| file.text)
            .map_err(|error| error.to_string())
    };
    Inventory::read(path, &text.text, &mut include).map_err(|error| input::cannot("import", path, error))
}

fn write(
    args: &Args,
    inventories: &[Inventory],
    rules: &Rules,
    held: &mut ImportRun,
) -> Result<Done, String> {
    let (path, flags) = (&args.file, &Flags { dry_run: false, format: args.format });
    let writing =
        Writing { path, flags, allows_breaking: false, creates: true, runs: None, verb: "added", rules };
    writing.carry_out(|document: &Document| {
        *held = ImportRun::new(inventories, &Checked::of(document, rules).preview, rules);
        Ok(held.import.proposal(&held.choices))
    })
}

fn closing(args: &Args, import: &Import, is_written: bool) -> Vec<Shown> {
    let new = import.count(import::RowStatus::New);
    let entries = count(new, "entry", "entries");
    let mut lines = vec![import.summary()];
    if is_written {
        lines.push(
            Shown::new(format!("Added {entries} to "))
                + &Shown::path(&args.file)
                + ". No existing digest changes.",
        );
    } else if args.write {
        lines.push("Nothing was written.".into());
    } else if new > 0 {
        lines.push(Shown::new(format!("--write would add {entries}. No existing digest would change.")));
    }
    if import.count(import::RowStatus::NeedsReview) > 0 {
        lines.push("For those that need review, confirm the levels in the window, or use `modelcap verify` or `modelcap add`.".into());
    }
    lines
}

fn blocks(held: &ImportRun, closing: Vec<Shown>, markup: Markup) -> [Block; 4] {
    let mut reasons = Vec::new();
    for change in held.resume.changes() {
        let reason = Shown::from("Resume, \"") + change.verdict().label() + "\": " + change.note();
        if !reasons.contains(&reason) {
            reasons.push(reason);
        }
    }
    let bullet = if markup == Markup::Markdown { "- " } else { "  " };
    let orphans = held.import.orphans.iter().map(|entry| Shown::from(bullet) + &entry.scope.shown());
    let orphans = held.import.orphans_heading().into_iter().chain(orphans).collect();
    [
        Block::Table(held.import.table(&held.resume)),
        Block::Lines(reasons),
        Block::Lines(orphans),
        Block::Lines(closing),
    ]
}

fn to_json(held: &ImportRun, notices: &[String], is_valid: bool, is_written: bool) -> Value {
    let names = |scope: &Scope| {
        let (platform, model) = scope.written();
        json!({"platform": platform, "model": model})
    };
    let deployment = |row: &Row| {
        let mut deployment = names(row.scope());
        deployment["base"] = json!(row.base());
        deployment["status"] = json!(row.status().code());
        deployment["resume"] = json!(held.resume.find(row.scope()).map(|change| change.verdict()));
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
