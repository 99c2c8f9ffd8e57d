//! What the user asks of this machine, and what they allow.

use std::path::{Path, PathBuf};

use crate::base::error::ErrorMessage;
use crate::catalog::document::Document;
use crate::catalog::impact::Pattern;
use crate::system::applied::{Applied, CatalogSource};
use crate::system::files;
use crate::system::setup::LocalEigent;
use crate::upstream::eigent::{Entry, FileKind, Scope};

#[derive(Clone, Debug, PartialEq)]
pub enum ApplyRequest {
    /// The team's catalog.
    Catalog {
        source: CatalogSource,
        text: String,
    },
    /// What the machine was given before, as far as it can go now.
    Refresh,
    AddPersonal(Vec<Entry>),
    DropPersonal(Scope),
    Undo,
}

impl ApplyRequest {
    /// The copy is plain UTF-8, whatever the file is.
    pub fn catalog(path: Option<&Path>, document: &Document) -> Self {
        let source = path.map_or(CatalogSource::Unnamed, CatalogSource::of_path);
        Self::Catalog { source, text: document.text().to_owned() }
    }

    /// The machine's source as it is now, if it has one.
    pub fn update(local: &LocalEigent) -> Result<Self, ErrorMessage> {
        let Some(path) = Self::source_on(local)? else { return Ok(Self::Refresh) };
        let document = files::open(&path, Some(FileKind::Catalog)).map_err(|error| {
            format!("can't read {}, which this machine's catalog comes from: {error}", path.display())
        })?;
        Ok(Self::catalog(Some(&path), &document))
    }

    /// The file that Eigent is set to read in place of the copy, or else the one that the copy is made from.
    pub fn source_on(local: &LocalEigent) -> Result<Option<PathBuf>, ErrorMessage> {
        let eigent = local.home.configuration(&local.installation);
        if let Some(file) = eigent.catalog_files().next()
            && !eigent.uses(&local.home.copy_path())
        {
            return Ok(Some(file));
        }
        let applied = Applied::read(&local.home)?;
        let source = applied.layers().and_then(|layers| layers.source.as_ref());
        Ok(source.and_then(CatalogSource::path).map(Path::to_owned))
    }

    /// The file whose project knows the team's models.
    pub fn project_file(&self, local: &LocalEigent) -> Option<PathBuf> {
        match self {
            Self::Catalog { source, .. } => source.path().map(Path::to_owned),
            // A rollout reads the same record, and says why if it can't.
            Self::Refresh | Self::AddPersonal(_) | Self::DropPersonal(_) => {
                Self::source_on(local).ok().flatten()
            }
            Self::Undo => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Approval {
    /// The team has reviewed the file, so only tasks hold a change up.
    pub is_reviewed: bool,
    /// These entries change now, whatever that does to tasks.
    pub accepted: Vec<Pattern>,
    /// So does everything else.
    pub allows_breaking: bool,
}
