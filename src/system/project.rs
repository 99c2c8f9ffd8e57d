//! `modelcap.toml`: what a team sets once, so that the window and every command agree.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use wildmatch::WildMatch;

use super::files::{self, ReadError};
use super::paths;
use crate::base::error::ErrorMessage;

use crate::upstream::eigent::Rules;
use crate::upstream::inventory::{self, Inventory, InventoryError};
use crate::upstream::models::{ModelRow, Models};

pub const FILE_NAME: &str = "modelcap.toml";
pub(super) const VERSION: u32 = 1;

/// Where another version of a catalog comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OtherVersion {
    /// The open file, as it was opened.
    Opened,
    BuiltIn,
    File(PathBuf),
    /// The same file at a revision.
    Git(String),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProjectFile {
    version: Option<Spanned<u32>>,
    deployed: Option<DeployedKey>,
    #[serde(default)]
    eigent: Vec<Spanned<String>>,
    #[serde(default)]
    journals: Vec<Name>,
    #[serde(default)]
    inventories: Vec<Name>,
    accepted: Option<Name>,
    rollout: Option<RolloutKey>,
    #[serde(default)]
    no_entry: Vec<String>,
    #[serde(default)]
    model: Vec<Spanned<ModelRow>>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a git revision, or { file = \"…\" }")]
enum DeployedKey {
    Revision(Name),
    File { file: Name },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum RolloutKey {
    Use,
}

/// A path or a revision. An empty one would stand for the folder itself.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Name(String);

impl TryFrom<String> for Name {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.trim().is_empty() {
            Err("this value is empty. Fill it in, or leave it out")
        } else {
            Ok(Self(text))
        }
    }
}

/// The default is that of a catalog without such a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub file: Option<PathBuf>,
    pub deployed: Option<OtherVersion>,
    /// As they are written, each with its rules.
    pub releases: Vec<(String, Rules)>,
    pub journals: Vec<PathBuf>,
    /// Any part of one may have `*` and `?`.
    pub inventories: Vec<PathBuf>,
    pub accepted: Option<PathBuf>,
    /// Every machine gets the catalog through `modelcap use`, which waits for that machine's tasks.
    pub rolls_out_by_use: bool,
    /// Bases and deployments that need no entry.
    pub no_entry: Vec<String>,
    /// The built-in models, with the team's own rows.
    pub models: Models,
}

impl Project {
    /// Where a catalog's project file may be, the nearest first. The search ends at a repository's root.
    pub fn candidates(catalog: &Path) -> Vec<PathBuf> {
        let catalog = std::path::absolute(catalog).unwrap_or_default();
        let folder = paths::real(catalog.parent().unwrap_or(&catalog));
        let root = paths::steps_to_repository(&folder);
        folder
            .ancestors()
            .take(root.map_or(usize::MAX, |steps| steps + 1))
            .map(|folder| folder.join(FILE_NAME))
            .collect()
    }

    pub(super) fn of(catalog: &Path) -> Result<Self, ErrorMessage> {
        for path in Self::candidates(catalog) {
            let read = match files::read(&path) {
                Err(ReadError::Missing) => continue,
                read => read.map_err(ErrorMessage::new).and_then(|file| Self::parse(&file.text, &path)),
            };
            return read.map_err(|why| ErrorMessage::cannot("read", &path, why));
        }
        Ok(Self::default())
    }

    pub(super) fn parse(text: &str, path: &Path) -> Result<Self, ErrorMessage> {
        let at = |offset: usize, why: &str| {
            format!("line {}: {why}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1)
        };
        let file: ProjectFile =
            toml::from_str(text).map_err(|it| at(it.span().unwrap_or_default().start, it.message()))?;
        if let Some(version) = file.version.filter(|version| *version.get_ref() != VERSION) {
            return Err(at(version.span().start, "this Modelcap reads only version 1").into());
        }
        let release = |version: Spanned<String>| {
            let rules = Rules::of_version(version.get_ref()).map_err(|why| at(version.span().start, &why))?;
            Ok((version.into_inner(), rules))
        };
        let mut releases = file.eigent.into_iter().map(release).collect::<Result<Vec<_>, ErrorMessage>>()?;
        releases.sort_by_key(|(_, rules)| rules.release());
        let rows: Vec<_> = file.model.iter().map(|row| row.get_ref().clone()).collect();
        let models = Models::of_team(&rows)
            .map_err(|(row, fault)| at(file.model[row].span().start, &fault.to_string()))?;
        let beside = |name: Name| path.parent().unwrap_or(path).join(name.0);
        Ok(Self {
            file: Some(path.to_owned()),
            deployed: file.deployed.map(|key| match key {
                DeployedKey::Revision(revision) => OtherVersion::Git(revision.0),
                DeployedKey::File { file } => OtherVersion::File(beside(file)),
            }),
            releases,
            journals: file.journals.into_iter().map(beside).collect(),
            inventories: file.inventories.into_iter().map(beside).collect(),
            accepted: file.accepted.map(beside),
            rolls_out_by_use: matches!(file.rollout, Some(RolloutKey::Use)),
            no_entry: file.no_entry,
            models,
        })
    }

    /// `deployed`, unless that is this very file, which would never differ from itself.
    pub fn deployed_for(&self, catalog: &Path) -> Option<OtherVersion> {
        let is_itself = |it: &OtherVersion| matches!(it, OtherVersion::File(file) if paths::real(file) == paths::real(catalog));
        self.deployed.clone().filter(|it| !is_itself(it))
    }

    pub fn inventory_files(&self) -> Result<Vec<PathBuf>, ErrorMessage> {
        let found = |pattern: &PathBuf| {
            Some(matching(pattern))
                .filter(|found| !found.is_empty())
                .ok_or(format!("no file matches {}", pattern.display()))
        };
        Ok(self.inventories.iter().map(found).collect::<Result<Vec<_>, _>>()?.concat())
    }

    pub(super) fn read_inventories(&self) -> Result<Vec<Inventory>, ErrorMessage> {
        let read = |path: &PathBuf| {
            open_inventory(path, &mut |_| ()).map_err(|why| ErrorMessage::cannot("import", path, why))
        };
        self.inventory_files()?.iter().map(read).collect()
    }
}

/// `before_reading` is told of the file, and of each that it includes.
pub fn open_inventory(path: &Path, before_reading: &mut dyn FnMut(&Path)) -> Result<Inventory, ErrorMessage> {
    let mut read = |file: &Path| {
        before_reading(file);
        inventory_text(file)
    };
    Inventory::read(path, &read(path)?, &mut read).map_err(ErrorMessage::new)
}

/// For a text that was read already. Its includes are read from beside `path`.
pub fn read_inventory(path: &Path, text: &str) -> Result<Inventory, InventoryError> {
    Inventory::read(path, text, &mut inventory_text)
}

fn inventory_text(path: &Path) -> Result<String, String> {
    files::read_within(path, inventory::MAX_BYTES)
        .map(|file| file.text)
        .map_err(|error| error.to_string())
}

fn matching(pattern: &Path) -> Vec<PathBuf> {
    let mut found = vec![PathBuf::new()];
    for part in pattern {
        let wild = part.to_str().filter(|part| part.contains(['*', '?'])).map(WildMatch::new);
        let next = |folder: &PathBuf| match &wild {
            None => vec![folder.join(part)],
            Some(wild) => {
                let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
                let is_wanted = |name: &str| wild.matches(name) && !name.starts_with('.');
                names
                    .filter(|name| name.to_str().is_some_and(is_wanted))
                    .map(|name| folder.join(name))
                    .collect()
            }
        };
        found = found.iter().flat_map(next).collect();
    }
    found.retain(|path| path.exists());
    found.sort();
    found
}
