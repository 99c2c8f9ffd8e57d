//! `modelcap explain`.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::flags::{Format, Sources};
use super::input;
use super::output::{CommandResult, Output, Status};
use crate::base::redact::Shown;
use crate::base::report;
use crate::base::report::Markup;
use crate::system::files::ReadError;
use crate::system::journal;
use crate::tools::explain::{
    self, Case, CaseFact, Explanation, MAX_LOG, MAX_PASTE, OpenFiles, Piece, Unreadable,
};
use crate::upstream::eigent::{Basis, FileKind, Rules, Scope};

#[derive(clap::Args)]
pub struct Args {
    /// Errors, logs, Eigent's diagnostics zip, its journal, a doctor report or a catalog [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    /// The catalog as it was when a Run started, to explain a refused Resume
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The model, if the text names none
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    model: Option<Scope>,
    /// Ask why an effort does nothing, where there is no error
    #[arg(long)]
    no_error: bool,
    /// `markdown` prints the reply alone
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let case = case(args, rules)?;
    let explanations = case.explain(&OpenFiles::bare(rules)).explanations;
    match args.format {
        Format::Json => {
            let mut all = explanations.iter().map(Explanation::to_json);
            let mut first = all.next().unwrap_or_default();
            first["others"] = all.collect();
            out.json(&first);
        }
        Format::Markdown => {
            let replies =
                explanations.iter().map(|explanation| explanation.reply(Markup::Markdown, |_| true));
            out.text(&Shown::join(replies, "\n---\n\n"));
        }
        Format::Text => out.text(&Shown::join(
            explanations.iter().map(|explanation| text(explanation, &case)),
            "\n----\n\n",
        )),
    }
    Ok(Status::Clean)
}

fn case(args: &Args, rules: &Rules) -> Result<Case, String> {
    let mut case = Case::default();
    case.no_error = args.no_error;
    case.chosen.release = (rules.basis() == Basis::Chosen).then(|| rules.release());
    if let Some((platform, model)) = args.model.as_ref().map(Scope::written) {
        (case.chosen.platform, case.chosen.model) = (platform.to_owned(), model.to_owned());
    }
    // First, so that a catalog among the files is the earlier one.
    if let Some(path) = &args.sources.catalog {
        case.add(Piece::document(&name(path), input::document(path, Some(FileKind::Catalog))?));
    }
    let standard_input = [PathBuf::from("-")];
    for path in if args.files.is_empty() && !args.no_error { &standard_input[..] } else { &args.files } {
        pieces(path)?.into_iter().for_each(|piece| case.add(piece));
    }
    if let Some(path) = &args.baseline {
        case.add(Piece::earlier_catalog(&name(path), input::document(path, Some(FileKind::Catalog))?));
    }
    if let Some(path) = &args.sources.capability_override {
        case.add(Piece::document(&name(path), input::document(path, None)?));
    }
    Ok(case)
}

/// The reply goes to someone else, who must not see our folders.
fn name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn pieces(path: &Path) -> Result<Vec<Piece>, String> {
    let cannot = |error: &dyn std::fmt::Display| input::cannot("read", path, error);
    let is_paste = input::is_stdin(path);
    if !is_paste && path.is_file() && journal::is_database(path) {
        let failed = journal::failures(path).map_err(|error| cannot(&error))?;
        let runs = journal::read(path).map_err(|error| cannot(&error))?;
        return Ok(vec![Piece::journal(&name(path), failed, runs)]);
    }
    let bytes =
        input::bytes(path, if is_paste { MAX_PASTE as u64 } else { MAX_LOG }).map_err(
            |error| match error {
                ReadError::TooLarge { .. } if is_paste => cannot(&Unreadable::LongPaste),
                error => cannot(&error),
            },
        )?;
    let read = explain::read_file(&name(path), bytes, &AtomicBool::new(false), &mut |_| {});
    let read = read.map(|pieces| {
        pieces.into_iter().map(|piece| if is_paste { piece.pasted() } else { piece }).collect()
    });
    read.map_err(|error| cannot(&error))
}

fn text(explanation: &Explanation, case: &Case) -> Shown {
    let facts = &explanation.facts;
    let with_origin = |value: Shown, origin: &explain::FactOrigin| value + " (" + &origin.label() + ")";
    let named = |fact: &CaseFact<String>| with_origin(Shown::name(&fact.value), &fact.origin);
    let release = facts.version.clone().unwrap_or_else(|| facts.release.value.label.into());
    let place = explanation.places.first().map(|place| {
        let again = if explanation.times > 1 {
            format!(", {} times in all", explanation.times)
        } else {
            String::new()
        };
        case.pieces()[place.piece].name.clone() + &Shown::new(format!(", line {}{again}", place.line))
    });
    let rows = [
        (
            "Cause",
            Some(
                Shown::from(explanation.cause.label())
                    + if explanation.probable { " (probably)" } else { "" },
            ),
        ),
        ("Refused by", explanation.refused_by.map(|refuser| refuser.label().into())),
        ("Found in", place),
        ("Eigent", Some(with_origin(release, &facts.release.origin))),
        ("Platform", facts.platform.as_ref().map(named)),
        ("Model", explanation.model()),
        ("A catalog can fix it", Some(if explanation.catalog_can_fix() { "yes" } else { "no" }.into())),
    ];
    let notes = explanation.notes().into_iter().map(|note| ("Note", Some(note)));
    let facts = rows
        .into_iter()
        .chain(notes)
        .filter_map(|(label, value)| Some(report::Fact::labelled(label, value?)));
    report::written(&[report::Block::Facts(facts.collect())], Markup::Text)
        + "\n"
        + &explanation.reply(Markup::Text, |_| true)
}
