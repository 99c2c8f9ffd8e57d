//! The catalogs that the questions of `modelcap query` name. Each file is read once, however many name it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::catalog::check::CheckedCatalog;
use crate::cli::input;
use crate::upstream::eigent::{Catalog, FileKind, Rules};

/// The files that have been read. One check serves all questions, because every release of Eigent that reads
/// a file judges it alike.
#[derive(Default)]
pub struct CatalogCache {
    by_path: HashMap<PathBuf, CheckedCatalog>,
}

impl CatalogCache {
    /// Reads a file, unless it has been read. No `path` means the built-in catalog, which needs no reading.
    pub fn load(&mut self, path: Option<&Path>) -> Result<(), ErrorMessage> {
        let Some(path) = path else { return Ok(()) };
        if self.by_path.contains_key(path) {
            return Ok(());
        }
        if input::is_stdin(path) {
            return Err("standard input holds the questions, so it cannot hold a catalog".into());
        }

        let document = input::read_document(path, Some(FileKind::Catalog))?;
        self.by_path.insert(path.to_owned(), CheckedCatalog::on_any_release(&document));
        Ok(())
    }

    /// A catalog that was loaded, or the release's built-in one if there is no `path`. It is `None` if Eigent
    /// rejects the file.
    pub fn get<'a>(&'a self, path: Option<&Path>, rules: &'a Rules) -> Option<&'a Catalog> {
        match path {
            Some(path) => self.by_path.get(path)?.accepted(),
            None => Some(rules.built_in()),
        }
    }
}
