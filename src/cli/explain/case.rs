//! Builds the [`Case`] that `modelcap explain` works on. A case has a [`CaseItem`] for each text or file that
//! the customer sent, and the facts that the user states with flags.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::args::Args;
use crate::base::error::ErrorMessage;
use crate::catalog::check::parse_model_parameters;
use crate::cli::input;
use crate::system::files::ReadError;
use crate::tools::explain::{
    self, Case, CaseItem, CaseItemKind, ChosenFacts, MAX_PASTE, Symptom, Unreadable,
};
use crate::upstream::eigent::{Basis, FileKind, Rules};
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// Reads every file that the arguments name. Without a FILE, it usually reads standard input.
pub fn read(args: &Args, rules: &Rules) -> Result<Case, ErrorMessage> {
    let mut case = Case::default();
    case.chosen = stated_facts(args, rules)?;

    // Don't wait for a paste if `--no-error` says that there is no error, or if `--symptom` is given and
    // nothing is piped in.
    let flags_say_it_all = args.no_error || (args.symptom.is_some() && std::io::stdin().is_terminal());
    if args.files.is_empty() && !flags_say_it_all {
        add_items(&mut case, Path::new("-"))?;
    }
    for path in &args.files {
        add_items(&mut case, path)?;
    }

    if let Some(path) = &args.sources.catalog {
        case.add_catalog_as(CaseItemKind::Catalog, read_document_item(path, Some(FileKind::Catalog))?);
    }
    if let Some(path) = &args.baseline {
        case.add_catalog_as(CaseItemKind::EarlierCatalog, read_document_item(path, Some(FileKind::Catalog))?);
    }
    if let Some(path) = &args.sources.capability_override {
        // No kind is given, so the text decides whether it is an override (a single entry) or a catalog.
        case.add(read_document_item(path, None)?);
    }
    Ok(case)
}

/// What the flags say about the customer's setup.
fn stated_facts(args: &Args, rules: &Rules) -> Result<ChosenFacts, ErrorMessage> {
    let models = Models::built_in();
    // `--base` is the model that the customer's deployment runs. It must be in the table of models, or be a
    // GPT that is newer than the table. `find_or_suggest` is called only for its error, which has similar
    // names.
    if let Some(base) = &args.base
        && !models.is_known_or_later_gpt(base)
        && let Err(unknown) = models.find_or_suggest(base)
    {
        return Err(format!("--base {unknown}").into());
    }

    let parameters = match &args.config {
        Some(config) => Some(parse_model_parameters(config).map_err(|reason| format!("--config: {reason}"))?),
        None => None,
    };
    let (platform, model) = match &args.model {
        Some(scope) => scope.written(),
        None => ("", ""),
    };

    Ok(ChosenFacts {
        symptom: if args.no_error { Some(Symptom::NoEffect) } else { args.symptom },
        // Only a release that the user named is a fact about the customer. An installed or assumed one isn't.
        release: if rules.basis() == Basis::Chosen { Some(rules.release()) } else { None },
        // People type a platform as Eigent's settings show it, such as "Azure".
        platform: platforms::from_name_or_label(platform).unwrap_or(platform).to_owned(),
        model: model.to_owned(),
        base: args.base.clone(),
        effort: args.effort,
        parameters,
    })
}

/// Adds all that is in a file, which may be several items if it is a zip.
fn add_items(case: &mut Case, path: &Path) -> Result<(), ErrorMessage> {
    let items = if input::is_stdin(path) { read_pasted_items(path)? } else { read_file_items(path)? };
    for item in items {
        case.add(item);
    }
    Ok(())
}

fn read_file_items(path: &Path) -> Result<Vec<CaseItem>, ErrorMessage> {
    let never_cancelled = AtomicBool::new(false);
    explain::read_path(path, &never_cancelled, &mut |_progress| {})
        .map_err(|error| error.for_file("read", path))
}

/// Reads standard input, which counts as pasted text and has the same limit on its size.
fn read_pasted_items(stdin: &Path) -> Result<Vec<CaseItem>, ErrorMessage> {
    let bytes = match input::read_bytes(stdin, MAX_PASTE as u64) {
        Ok(bytes) => bytes,
        Err(ReadError::TooLarge { .. }) => {
            return Err(ErrorMessage::cannot("read", stdin, Unreadable::LongPaste));
        }
        Err(error) => return Err(ErrorMessage::cannot("read", stdin, error)),
    };

    let never_cancelled = AtomicBool::new(false);
    let items = explain::read_file(&file_name(stdin), bytes, &never_cancelled, &mut |_progress| {})
        .map_err(|error| ErrorMessage::cannot("read", stdin, error))?;
    Ok(items.into_iter().map(CaseItem::marked_as_pasted).collect())
}

/// Reads a catalog or an override that a flag names.
fn read_document_item(path: &Path, kind: Option<FileKind>) -> Result<CaseItem, ErrorMessage> {
    let document = input::read_document(path, kind)?;
    Ok(CaseItem::document(&file_name(path), document))
}

/// An item's name leaves out the folders, because the reply goes to somebody who must not see them.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
