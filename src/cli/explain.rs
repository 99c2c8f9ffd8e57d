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
use crate::system::save::InPlace;
use crate::system::{paths, save};
use crate::tools::explain::{
    self, Case, CaseFact, Complaint, Explanation, MAX_PASTE, Piece, PieceKind, Unreadable,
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
    /// Write their catalog with the first catalog cure applied, to attach to the reply
    #[arg(long, value_name = "FILE")]
    save_catalog: Option<PathBuf>,
    /// `markdown` prints the newest error's reply alone
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args, rules: &Rules, out: &mut Output) -> CommandResult {
    let case = case(args, rules)?;
    let explanations = case.explain(rules);
    match args.format {
        Format::Json => {
            let mut all = explanations.iter().map(Explanation::to_json);
            let mut first = all.next().unwrap_or_default();
            first["others"] = all.collect();
            out.json(&first);
        }
        Format::Markdown => {
            explanations.iter().take(1).for_each(|newest| out.text(&newest.reply(Markup::Markdown)))
        }
        Format::Text => out.text(&Shown::join(
            explanations.iter().map(|explanation| text(explanation, &case)),
            "\n----\n\n",
        )),
    }
    args.save_catalog.as_deref().map_or(Ok(()), |path| save_catalog(path, args, &explanations))?;
    Ok(Status::Clean)
}

fn save_catalog(path: &Path, args: &Args, explanations: &[Explanation]) -> Result<(), String> {
    let inputs = args
        .files
        .iter()
        .chain(&args.sources.catalog)
        .chain(&args.baseline)
        .chain(&args.sources.capability_override);
    if inputs.map(|input| paths::real(input)).any(|input| input == paths::real(path)) {
        return Err(
            "--save-catalog names a file of the case, so nothing was written. Give another name".to_owned()
        );
    }
    let first = |only_ticked: bool| {
        explanations.iter().find_map(|it| it.attachment(|cure| cure.is_ticked || !only_ticked))
    };
    let file = first(true)
        .or_else(|| first(false))
        .ok_or("no catalog was written, since no cure changes a catalog that the case has")?;
    save::write(path, &file.text, InPlace::Allow)
        .map(drop)
        .map_err(|error| input::cannot("write", path, error))
}

fn case(args: &Args, rules: &Rules) -> Result<Case, String> {
    let mut case = Case::default();
    case.complaint = args.no_error.then_some(Complaint::EffortDoesNothing);
    case.chosen.release = (rules.basis() == Basis::Chosen).then(|| rules.release());
    if let Some((platform, model)) = args.model.as_ref().map(Scope::written) {
        (case.chosen.platform, case.chosen.model) = (platform.to_owned(), model.to_owned());
    }
    let standard_input = [PathBuf::from("-")];
    for path in if args.files.is_empty() && !args.no_error { &standard_input[..] } else { &args.files } {
        pieces(path)?.into_iter().for_each(|piece| case.add(piece));
    }
    for (kind, path) in
        [(PieceKind::Catalog, &args.sources.catalog), (PieceKind::EarlierCatalog, &args.baseline)]
    {
        if let Some(path) = path {
            case.add_as(kind, Piece::document(&name(path), input::document(path, Some(FileKind::Catalog))?));
        }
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
    let (cannot, cancel) =
        (|error: &dyn std::fmt::Display| input::cannot("read", path, error), &AtomicBool::new(false));
    if !input::is_stdin(path) {
        return explain::read_path(path, cancel, &mut |_| {}).map_err(|error| cannot(&error));
    }
    let bytes = input::bytes(path, MAX_PASTE as u64).map_err(|error| match error {
        ReadError::TooLarge { .. } => cannot(&Unreadable::LongPaste),
        error => cannot(&error),
    })?;
    let pieces =
        explain::read_file(&name(path), bytes, cancel, &mut |_| {}).map_err(|error| cannot(&error))?;
    Ok(pieces.into_iter().map(Piece::pasted).collect())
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
        ("When", explanation.when().map(Shown::new)),
        ("Found in", place),
        ("Eigent", Some(with_origin(release, &facts.release.origin))),
        ("Platform", facts.platform.as_ref().map(named)),
        ("Model", explanation.model()),
        ("A catalog can fix it", Some(if explanation.catalog_can_fix() { "yes" } else { "no" }.into())),
    ];
    let notes = explanation.notes().into_iter().map(|note| ("Note", Some(note)));
    let others = explanation
        .cures
        .iter()
        .filter(|cure| !cure.is_ticked && !cure.is_request())
        .map(|cure| ("Not in the reply", Some(cure.text())));
    let attachment = explanation
        .attachment(|cure| cure.is_ticked)
        .map(|_| "the corrected catalog, which --save-catalog FILE writes".into());
    let facts = rows
        .into_iter()
        .chain([("Attach", attachment)])
        .chain(notes)
        .chain(others)
        .filter_map(|(label, value)| Some(report::Fact::labelled(label, value?)));
    report::written(&[report::Block::Facts(facts.collect())], Markup::Text)
        + "\n"
        + &explanation.reply(Markup::Text)
}
