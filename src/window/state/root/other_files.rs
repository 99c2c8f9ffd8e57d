//! Reads the files that are used beside the open one: journals (Eigent's databases of tasks), lists of
//! deployments, a customer's files for the Explain page, and the catalog that an open override is compared
//! with.
//!
//! Each file gets a `Load`. `Load::new("use", "tasks.db", read, finish)` calls `read` on a worker thread, and
//! then `finish` with its value on the window's thread. If `read` fails, the user sees "Can't use tasks.db".
//! A load's `Queue` decides when it is cancelled.

use std::path::{Path, PathBuf};

use super::state::App;
use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::system::project::read_inventory;
use crate::system::{files, journal};
use crate::tools::explain;
use crate::upstream::eigent::{FileKind, Rules};
use crate::upstream::inventory;
use crate::window::state::loading::{Load, LoadWorker, Queue};
use crate::window::state::open::session::file_name;
use crate::window::state::references::NamedCatalog;
use crate::window::state::scene::Page;

impl App {
    pub(super) fn read_journals(&mut self, paths: Vec<PathBuf>) {
        let loads = paths
            .into_iter()
            .map(|path| journal_load(path).then(Self::show_review_if_no_dialog));
        self.start_loads(Queue::Other, loads.collect());
    }

    pub(super) fn read_lists(&mut self, paths: Vec<PathBuf>) {
        let loads = paths
            .into_iter()
            .map(|path| list_load(path).then(|app| app.page = Page::Import));
        self.start_loads(Queue::Other, loads.collect());
    }

    pub(super) fn read_case_files(&mut self, paths: Vec<PathBuf>) {
        self.start_loads(Queue::CaseFiles, paths.into_iter().map(case_file_load).collect());
    }

    /// Reads the catalog that shows what a model does without the open override.
    pub(super) fn read_reference(&mut self, path: PathBuf) {
        let name = file_name(&path);
        let read = {
            let path = path.clone();
            let rules = self.document.session.rules.clone();
            move |_worker: &LoadWorker<App>| read_valid_catalog(&path, &rules)
        };
        let load = Load::new("use", &name, read, move |app: &mut Self, checked| {
            let name = app.machine.name_of(&path);
            app.references.set_behind_override(Some(NamedCatalog { name, checked }));
        });
        self.start_loads(Queue::Other, vec![load]);
    }
}

/// Checks that a journal, or a folder of them, can be read, and adds it to the journals whose interrupted
/// tasks each edit is judged against.
pub(super) fn journal_load(path: PathBuf) -> Load<App> {
    let name = file_name(&path);
    let read = move |_worker: &LoadWorker<App>| {
        check_journal(&path)?;
        Ok(path)
    };
    Load::new("use", &name, read, |app: &mut App, path| {
        app.references.journals.retain(|known| *known != path);
        app.references.journals.push(path);
    })
}

fn check_journal(path: &Path) -> Result<(), ErrorMessage> {
    let mut journals = journal::read_named(&[path.to_owned()]);
    match journals.fatal_errors.pop() {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// Reads a list of deployments, which is also called an *inventory*, for the Import page.
pub(super) fn list_load(path: PathBuf) -> Load<App> {
    let name = file_name(&path);
    let read = move |_worker: &LoadWorker<App>| {
        let file = files::read_within(&path, inventory::MAX_BYTES).map_err(ErrorMessage::new)?;
        let inventory = read_inventory(&path, &file.text).map_err(ErrorMessage::new)?;
        Ok((path, inventory))
    };
    Load::new("use", &name, read, |app: &mut App, (path, inventory)| {
        // This lets the window tell the file from others of the same name.
        app.machine.note_consulted(&path);
        app.pages.importer.add(Some(path), inventory);
    })
}

fn case_file_load(path: PathBuf) -> Load<App> {
    let name = file_name(&path);
    let read = move |worker: &LoadWorker<App>| {
        explain::read_path(&path, worker.cancelled(), &mut |done| worker.progress(done))
    };
    Load::new("use", &name, read, |app: &mut App, items| app.pages.explainer.add(items))
}

fn read_valid_catalog(path: &Path, rules: &Rules) -> Result<CheckedCatalog, ErrorMessage> {
    let document = files::open(path, Some(FileKind::Catalog)).map_err(ErrorMessage::new)?;
    let checked = CheckedCatalog::of(&document, rules);
    for problem in &checked.report.problems {
        // Only the entries are wanted, so the file's encoding does no harm.
        if problem.is_error() && !problem.finding.code.is_encoding() {
            let line = problem.position.line;
            return Err(format!("Eigent would reject it. Line {line}: {}", problem.finding.message).into());
        }
    }
    Ok(checked)
}
