//! `modelcap explain`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::flags::{Format, Sources};
use super::input;
use super::output::{CommandResult, Output, Status, complain};
use crate::base::error::ErrorMessage;
use crate::base::redact::Shown;
use crate::base::report::{self, Markup};
use crate::base::text::join;
use crate::catalog::check::model_parameters;
use crate::system::files::ReadError;
use crate::system::save::Decision;
use crate::tools::explain::{
    self, Case, CaseFact, Chosen, Explanation, MAX_PASTE, Piece, PieceKind, Symptom, Unreadable,
};
use crate::upstream::eigent::{Basis, Effort, FileKind, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::platforms;

#[derive(clap::Args)]
pub struct Args {
    /// A ticket, logs, Eigent's diagnostics zip, its journal, a .env, a doctor report or a catalog [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    sources: Sources,
    /// The catalog as it was when a task started, to explain why it won't resume
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// The model, if the text names none
    #[arg(long, value_name = "PLATFORM/MODEL", value_parser = input::scope)]
    model: Option<Scope>,
    /// What the customer sees go wrong [default: what the ticket says]
    #[arg(long, value_parser = symptom())]
    symptom: Option<Symptom>,
    /// The same as --symptom no-effect, without reading standard input
    #[arg(long, conflicts_with = "symptom")]
    no_error: bool,
    /// The known model that their deployment runs
    #[arg(long, value_name = "MODEL")]
    base: Option<String>,
    /// The effort that they chose
    #[arg(long, value_parser = effort)]
    effort: Option<Effort>,
    /// Their Model Parameters
    #[arg(long, value_name = "JSON")]
    config: Option<String>,
    /// Write the catalog that the reply announces, to attach to it. A different file of that name is left alone
    #[arg(long, value_name = "FILE")]
    save_catalog: Option<PathBuf>,
    /// `markdown` prints the reply alone
    #[arg(long, default_value = "text")]
    format: Format,
}

fn symptom() -> impl TypedValueParser<Value = Symptom> {
    PossibleValuesParser::new(Symptom::ALL.iter().map(<&str>::from)).try_map(|name| name.parse::<Symptom>())
}

fn effort(name: &str) -> Result<Effort, String> {
    Effort::requested(&name.to_lowercase()).ok_or_else(|| format!("expected one of {}", join(Effort::ALL)))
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
        Format::Markdown => explanations
            .iter()
            .take(1)
            .for_each(|newest| out.text(&newest.reply(Markup::Markdown))),
        Format::Text => out.text(&Shown::join(
            explanations.iter().map(|explanation| text(explanation, &case)),
            "\n----\n\n",
        )),
    }
    args.save_catalog
        .as_deref()
        .map_or(Ok(()), |path| save_catalog(path, &explanations))?;
    Ok(Status::Clean)
}

fn save_catalog(path: &Path, explanations: &[Explanation]) -> Result<(), ErrorMessage> {
    let attachment = explanations.first().and_then(|first| first.attachment(|fix| fix.is_in_reply));
    let file = attachment.ok_or("no catalog was written, since the reply has none to attach")?;
    let is_new = input::update(path, |now| match now {
        Err(ReadError::Missing) => Ok(Decision::write(&file.text, true)),
        Ok(now) if now.text == file.text => Ok(Decision::leave(false)),
        _ => Err(format!(
            "{} exists and differs, so no catalog was written. Give another name",
            path.display()
        )
        .into()),
    })?;
    let done = if is_new { "now holds" } else { "already holds" };
    complain(format!("{} {done} the catalog to attach. The reply calls it {}", path.display(), file.name));
    Ok(())
}

fn chosen(args: &Args, rules: &Rules) -> Result<Chosen, ErrorMessage> {
    if let Some(base) = args.base.as_deref().filter(|base| !Models::built_in().knows_of(base)) {
        Models::built_in().named(base).map_err(|unknown| format!("--base {unknown}"))?;
    }
    let parameters = args
        .config
        .as_deref()
        .map(model_parameters)
        .transpose()
        .map_err(|why| format!("--config: {why}"))?;
    let (platform, model) = args.model.as_ref().map(Scope::written).unwrap_or_default();
    Ok(Chosen {
        symptom: if args.no_error { Some(Symptom::NoEffect) } else { args.symptom },
        release: (rules.basis() == Basis::Chosen).then(|| rules.release()),
        // People type "Azure" as Eigent's settings show it.
        platform: platforms::spoken(platform).unwrap_or(platform).to_owned(),
        model: model.to_owned(),
        base: args.base.clone(),
        effort: args.effort,
        parameters,
    })
}

fn case(args: &Args, rules: &Rules) -> Result<Case, ErrorMessage> {
    let mut case = Case::default();
    case.chosen = chosen(args, rules)?;
    let is_whole_question = args.no_error || (args.symptom.is_some() && std::io::stdin().is_terminal());
    let standard_input = [PathBuf::from("-")];
    for path in if args.files.is_empty() && !is_whole_question { &standard_input[..] } else { &args.files } {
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

fn pieces(path: &Path) -> Result<Vec<Piece>, ErrorMessage> {
    let never_cancelled = &AtomicBool::new(false);
    if !input::is_stdin(path) {
        let pieces = explain::read_path(path, never_cancelled, &mut |_| {});
        return pieces.map_err(|error| error.for_file("read", path));
    }
    let bytes = input::bytes(path, MAX_PASTE as u64).map_err(|error| match error {
        ReadError::TooLarge { .. } => ErrorMessage::cannot("read", path, Unreadable::LongPaste),
        error => ErrorMessage::cannot("read", path, error),
    })?;
    let pieces = explain::read_file(&name(path), bytes, never_cancelled, &mut |_| {})
        .map_err(|error| ErrorMessage::cannot("read", path, error))?;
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
            Some(Shown::from(explanation.label()) + if explanation.probable { " (probably)" } else { "" }),
        ),
        ("Stopped by", explanation.refused_by.map(|rejected_by| rejected_by.label().into())),
        ("When", explanation.when().map(Shown::new)),
        ("Found in", place),
        ("Eigent", Some(with_origin(release, &facts.release.origin))),
        ("Platform", facts.platform.as_ref().map(named)),
        ("Model", facts.model.as_ref().map(named)),
        ("Runs", facts.base.as_ref().map(named)),
        (
            "Symptom",
            facts
                .symptom
                .as_ref()
                .map(|it| with_origin(it.value.label().into(), &it.origin)),
        ),
        ("A catalog can fix it", Some(if explanation.catalog_can_fix() { "yes" } else { "no" }.into())),
    ];
    let notes = explanation.notes().into_iter().map(|note| ("Note", Some(note)));
    let others = explanation
        .fixes
        .iter()
        .filter(|fix| !fix.is_in_reply)
        .map(|fix| ("Not in the reply", Some(fix.text())));
    let attachment = explanation
        .attachment(|fix| fix.is_in_reply)
        .map(|_| "the catalog that --save-catalog FILE writes".into());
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
