//! Finds and reads `modelcap.toml`, the project file.
//!
//! A team keeps this file in its catalog's folder or above it. It holds what the team sets once, so that the
//! window and every command agree. For example, `deployed = "origin/main"` makes them all compare the catalog
//! with that git revision.

mod inventory_files;
mod toml_keys;

use std::path::{Path, PathBuf};

use inventory_files::paths_matching;
pub use inventory_files::{open_inventory, read_inventory};
use toml::Spanned;
use toml_keys::{DeployedKey, NonBlank, ProjectFile, RolloutKey};

use super::files::{self, ReadError};
use super::paths;
use crate::base::error::ErrorMessage;
use crate::upstream::eigent::Rules;
use crate::upstream::inventory::Inventory;
use crate::upstream::models::{ModelRow, Models};

pub const FILE_NAME: &str = "modelcap.toml";
/// The version of the file's format.
pub(super) const VERSION: u32 = 1;

/// Where to get another version of a catalog, to compare the catalog with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OtherVersion {
    /// The open file, as it was when it was opened.
    Opened,
    /// Eigent's built-in catalog.
    BuiltIn,
    File(PathBuf),
    /// The same file at a git revision.
    Git(String),
}

/// What a project file says. A catalog that has no such file gets the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The path of the project file, if there is one.
    pub file: Option<PathBuf>,
    /// The version of the catalog that the team's machines have.
    pub deployed: Option<OtherVersion>,
    /// The Eigent releases that the team runs, oldest first. Each is its version as written, and the rules
    /// that say how it behaves.
    pub releases: Vec<(String, Rules)>,
    /// The files and folders that hold the team's journals, which are Eigent's databases of tasks.
    pub journals: Vec<PathBuf>,
    /// The files that list the team's models. Any part of a path may have `*` and `?` in it.
    pub inventories: Vec<PathBuf>,
    /// The file that lists the changes which the team has agreed to, although they keep interrupted tasks
    /// from resuming.
    pub accepted: Option<PathBuf>,
    /// Whether every machine gets the catalog through `modelcap use`, which waits for that machine's tasks.
    pub rolls_out_by_use: bool,
    /// The models and deployments that need no entry in the catalog.
    pub no_entry: Vec<String>,
    /// The built-in table of models, with the team's own rows added.
    pub models: Models,
}

impl Project {
    /// The paths where a catalog's project file may be, nearest first. The search ends at a repository's
    /// root.
    pub fn candidates(catalog: &Path) -> Vec<PathBuf> {
        let catalog = std::path::absolute(catalog).unwrap_or_default();
        let catalog_folder = paths::real(catalog.parent().unwrap_or(&catalog));

        let mut candidates: Vec<_> =
            catalog_folder.ancestors().map(|folder| folder.join(FILE_NAME)).collect();
        if let Some(steps) = paths::steps_to_repository(&catalog_folder) {
            candidates.truncate(steps + 1);
        }
        candidates
    }

    /// Reads the project file that is nearest to a catalog, or returns the default if there is none.
    pub(super) fn for_catalog(catalog: &Path) -> Result<Self, ErrorMessage> {
        for path in Self::candidates(catalog) {
            let file = match files::read(&path) {
                Ok(file) => file,
                Err(ReadError::Missing) => continue,
                Err(error) => return Err(ErrorMessage::cannot("read", &path, error)),
            };
            return Self::parse(&file.text, &path).map_err(|error| error.for_file("read", &path));
        }
        Ok(Self::default())
    }

    /// Parses the text of the project file at `path`. The paths in it are taken from that file's folder.
    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, ErrorMessage> {
        let keys = parse_keys(text)?;
        let releases = parse_releases(keys.eigent, text)?;
        let models = parse_models(&keys.model, text)?;

        let folder = path.parent().unwrap_or(path);
        let full_path = |written: NonBlank| folder.join(written.0);
        let deployed = match keys.deployed {
            Some(DeployedKey::Revision(revision)) => Some(OtherVersion::Git(revision.0)),
            Some(DeployedKey::File { file }) => Some(OtherVersion::File(full_path(file))),
            None => None,
        };
        Ok(Self {
            file: Some(path.to_owned()),
            deployed,
            releases,
            journals: keys.journals.into_iter().map(full_path).collect(),
            inventories: keys.inventories.into_iter().map(full_path).collect(),
            accepted: keys.accepted.map(full_path),
            rolls_out_by_use: matches!(keys.rollout, Some(RolloutKey::Use)),
            no_entry: keys.no_entry,
            models,
        })
    }

    /// The deployed version, unless that is the file `catalog` itself, which would never differ from itself.
    pub fn deployed_for(&self, catalog: &Path) -> Option<OtherVersion> {
        if let Some(OtherVersion::File(file)) = &self.deployed
            && paths::real(file) == paths::real(catalog)
        {
            return None;
        }
        self.deployed.clone()
    }

    /// The files that the patterns in `inventories` match. A pattern that matches none is an error.
    pub fn inventory_files(&self) -> Result<Vec<PathBuf>, ErrorMessage> {
        let mut files = Vec::new();
        for pattern in &self.inventories {
            let matches = paths_matching(pattern)?;
            if matches.is_empty() {
                return Err(format!("no file matches {}", pattern.display()).into());
            }
            files.extend(matches);
        }
        Ok(files)
    }

    pub(super) fn read_inventories(&self) -> Result<Vec<Inventory>, ErrorMessage> {
        let mut inventories = Vec::new();
        for path in self.inventory_files()? {
            let before_reading_each_file: &mut dyn FnMut(&Path) = &mut |_file| ();
            match open_inventory(&path, before_reading_each_file) {
                Ok(inventory) => inventories.push(inventory),
                Err(error) => return Err(error.for_file("import", &path)),
            }
        }
        Ok(inventories)
    }
}

/// Parses the TOML, and checks that its format is the version that this program reads.
fn parse_keys(text: &str) -> Result<ProjectFile, ErrorMessage> {
    let keys: ProjectFile = match toml::from_str(text) {
        Ok(keys) => keys,
        Err(error) => {
            let span = error.span().unwrap_or_default();
            return Err(error_at(text, span.start, error.message()));
        }
    };
    if let Some(version) = &keys.version
        && *version.get_ref() != VERSION
    {
        return Err(error_at(text, version.span().start, "this Modelcap reads only version 1"));
    }
    Ok(keys)
}

/// Pairs each of Eigent's versions with its rules, oldest first. `text` is the whole file, for line numbers.
fn parse_releases(versions: Vec<Spanned<String>>, text: &str) -> Result<Vec<(String, Rules)>, ErrorMessage> {
    let mut releases = Vec::new();
    for version in versions {
        match Rules::of_version(version.get_ref()) {
            Ok(rules) => releases.push((version.into_inner(), rules)),
            Err(reason) => return Err(error_at(text, version.span().start, &reason)),
        }
    }
    releases.sort_by_key(|(_, rules)| rules.release());
    Ok(releases)
}

/// Adds the team's rows to the built-in table of models. `text` is the whole file, for line numbers.
fn parse_models(spanned_rows: &[Spanned<ModelRow>], text: &str) -> Result<Models, ErrorMessage> {
    let rows: Vec<_> = spanned_rows.iter().map(|row| row.get_ref().clone()).collect();
    Models::from_team_rows(&rows).map_err(|(row_index, fault)| {
        let byte_offset = spanned_rows[row_index].span().start;
        error_at(text, byte_offset, &fault.to_string())
    })
}

/// An error that starts with the number of the line in `text` that `byte_offset` is on.
fn error_at(text: &str, byte_offset: usize, reason: &str) -> ErrorMessage {
    let line_breaks = text.bytes().take(byte_offset).filter(|&byte| byte == b'\n').count();
    ErrorMessage::from(format!("line {}: {reason}", line_breaks + 1))
}
