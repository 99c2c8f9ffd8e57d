//! What the user can ask Modelcap to do to the catalog that Eigent uses on this machine. For example,
//! `modelcap use team.json` becomes an [`ApplyRequest::Catalog`].
//!
//! Eigent then reads *the copy*, a file that Modelcap writes, and `team.json` is the machine's *source*.

use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::catalog::document::Document;
use crate::system::applied::{AppliedState, CatalogSource};
use crate::system::files;
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::{Entry, FileKind, Scope};

/// One change that the user asks for.
#[derive(Clone, Debug, PartialEq)]
pub enum ApplyRequest {
    /// Take this text as the team's catalog.
    Catalog { source: CatalogSource, text: String },
    /// Try again with what the machine was given before, since a change that waited for an interrupted task
    /// may be safe by now.
    Refresh,
    /// Keep these entries on this machine only, on top of the team's.
    AddPersonal(Vec<Entry>),
    /// Remove the personal entry that has this platform and model.
    DropPersonal(Scope),
    /// Go back to what the machine had before the last change.
    Undo,
}

impl ApplyRequest {
    /// A request to take `document` as the team's catalog. Its encoding isn't kept, because the copy is
    /// always plain UTF-8.
    pub fn catalog(path: Option<&Path>, document: &Document) -> Self {
        let source = match path {
            Some(path) => CatalogSource::from_path(path),
            None => CatalogSource::Unnamed,
        };
        Self::Catalog { source, text: document.text().to_owned() }
    }

    /// A request to take the machine's source as it is on disk now. Without a source file, it is a refresh.
    pub fn from_source(local: &LocalEigent) -> Result<Self, ErrorMessage> {
        let Some(path) = Self::source_file(local)? else {
            return Ok(Self::Refresh);
        };
        let document = files::open(&path, Some(FileKind::Catalog)).map_err(|error| {
            format!("can't read {}, which this machine's catalog comes from: {error}", path.display())
        })?;
        Ok(Self::catalog(Some(&path), &document))
    }

    /// The machine's source. If Eigent is set to read a catalog file other than the copy, the source is that
    /// file. Otherwise it is the file that the copy is made from, if there is one.
    pub fn source_file(local: &LocalEigent) -> Result<Option<PathBuf>, ErrorMessage> {
        let configuration = local.home.configuration(&local.installation);
        if let Some(file) = configuration.catalog_files().next()
            && !configuration.uses(&local.home.copy_path())
        {
            return Ok(Some(file));
        }

        let applied = AppliedState::read(&local.home)?;
        let source = applied.layers().and_then(|layers| layers.source.as_ref());
        Ok(source.and_then(CatalogSource::path).map(Path::to_owned))
    }

    /// The catalog file whose project (`modelcap.toml`) describes the team's models for this request.
    pub fn project_file(&self, local: &LocalEigent) -> Option<PathBuf> {
        match self {
            Self::Catalog { source, .. } => source.path().map(Path::to_owned),
            Self::Refresh | Self::AddPersonal(_) | Self::DropPersonal(_) => {
                // An error can be dropped here, because judging the request reads the same files and reports
                // it.
                Self::source_file(local).ok().flatten()
            }
            Self::Undo => None,
        }
    }
}
