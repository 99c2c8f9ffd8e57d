//! `modelcap set`, `remove` and `rename`: the commands that change existing entries. They leave revisions
//! alone.
//!
//! Each one only proposes its change. [`CatalogWriter`] judges the proposal, writes it and prints the result.
//! For example, `modelcap set models.json 'azure/*' --default-effort low` proposes one edit to every Azure
//! entry.

use std::path::PathBuf;

use super::edit_flags::EditFlags;
use super::input;
use super::output::{CommandResult, Output};
use super::writing::{CatalogWriter, WriteFlags, WriteKind};
use crate::base::error::ErrorMessage;
use crate::catalog::document::{Document, EntryId};
use crate::catalog::impact::{BaseLookup, Pattern};
use crate::catalog::proposal::Proposal;
use crate::system::setup::Setup;
use crate::upstream::eigent::Scope;

// A catalog, and the patterns that pick entries from it.
#[derive(clap::Args)]
pub struct Matching {
    /// The catalog to change
    pub file: PathBuf,
    /// PLATFORM/MODEL or base:MODEL, with * and ?. Quote it, or the shell may expand it
    #[arg(required = true, value_name = "PATTERN", value_parser = Pattern::parse)]
    patterns: Vec<Pattern>,
}

#[derive(clap::Args)]
#[command(override_usage = "modelcap set <FILE> <PATTERN>... <CHANGE>... [OPTIONS]")]
pub struct SetArgs {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    edits: EditFlags,
    #[command(flatten)]
    flags: WriteFlags,
}

#[derive(clap::Args)]
pub struct RemoveArgs {
    #[command(flatten)]
    pub matching: Matching,
    #[command(flatten)]
    flags: WriteFlags,
}

#[derive(clap::Args)]
pub struct RenameArgs {
    /// The catalog to change
    pub file: PathBuf,
    #[arg(value_name = "PLATFORM/MODEL", value_parser = input::parse_scope)]
    entry: Scope,
    /// The new model name. The platform stays
    new_name: String,
    /// Keep the entry under its old name too, so that its tasks can resume
    #[arg(long)]
    keep_old: bool,
    #[command(flatten)]
    flags: WriteFlags,
}

pub fn set(args: &SetArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let path = &args.matching.file;
    let writer = CatalogWriter { path, flags: &args.flags, kind: WriteKind::Changed, setup };
    writer.write_and_print(|document| propose_edits(args, document, setup), out)
}

pub fn remove(args: &RemoveArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let path = &args.matching.file;
    let writer = CatalogWriter { path, flags: &args.flags, kind: WriteKind::Removed, setup };
    writer.write_and_print(|document| Ok(Proposal::remove(args.matching.entries(document, setup)?)), out)
}

pub fn rename(args: &RenameArgs, setup: &Setup, out: &mut Output) -> CommandResult {
    let writer = CatalogWriter { path: &args.file, flags: &args.flags, kind: WriteKind::Renamed, setup };
    writer.write_and_print(|document| Ok(propose_rename(args, document)), out)
}

fn propose_edits(args: &SetArgs, document: &Document, setup: &Setup) -> Result<Proposal, ErrorMessage> {
    let entries = args.matching.entries(document, setup)?;
    Ok(Proposal::edit(entries, args.edits.in_order()))
}

fn propose_rename(args: &RenameArgs, document: &Document) -> Proposal {
    // A rename adds the new name, which is safe, and removes the old one, which needs approval. An earlier
    // run with `--only-safe` has done just the first half, so then only the removal is left to do.
    if args.flags.may_be_second_run() && !args.keep_old && has_entry_under_both_names(args, document) {
        return Proposal::remove([args.entry.clone()]);
    }
    Proposal::rename(args.entry.clone(), &args.new_name, args.keep_old)
}

/// Whether the old and the new name are two entries that differ in nothing else.
fn has_entry_under_both_names(args: &RenameArgs, document: &Document) -> bool {
    let entry_named = |scope: &Scope| document.find(scope)?.parsed.entry();
    let new_scope = Scope::new(&args.entry.platform, &args.new_name);
    let Some(old) = entry_named(&args.entry) else { return false };
    let Some(new) = entry_named(&new_scope) else { return false };
    old.scope != new.scope && old.renamed(&new.platform, &new.model) == **new
}

impl Matching {
    /// The entries that the patterns match, each once and in the file's order. A pattern that matches
    /// nothing is an error.
    fn entries(&self, document: &Document, setup: &Setup) -> Result<Vec<EntryId>, ErrorMessage> {
        let catalog = document.valid_catalog();
        // The pattern `base:MODEL` matches the deployments that run that model, which `bases` looks up.
        let bases = BaseLookup::for_patterns(&self.patterns, setup.models(), vec![&catalog])?;

        let mut is_matched = vec![false; document.written_entries().len()];
        for pattern in &self.patterns {
            let indices = matching_indices(pattern, document, &bases);
            if indices.is_empty() {
                let file = self.file.display();
                return Err(format!("nothing was written. {pattern} matches no entry of {file}").into());
            }
            for index in indices {
                is_matched[index] = true;
            }
        }

        let mut ids = Vec::new();
        for (index, entry) in document.written_entries().iter().enumerate() {
            if is_matched[index] {
                ids.push(entry.id);
            }
        }
        Ok(ids)
    }
}

/// The positions in the file of the entries that one pattern matches.
fn matching_indices(pattern: &Pattern, document: &Document, bases: &BaseLookup) -> Vec<usize> {
    // A script may pass thousands of plain names, so each is looked up without a pass over the file.
    if let Some(scope) = pattern.literal() {
        return match document.position(scope) {
            Some(index) => vec![index],
            None => Vec::new(),
        };
    }

    let mut indices = Vec::new();
    for (index, entry) in document.written_entries().iter().enumerate() {
        if entry.parsed.scope().is_some_and(|scope| pattern.matches(scope, bases)) {
            indices.push(index);
        }
    }
    indices
}
