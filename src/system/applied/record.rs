//! What Modelcap remembers of its copy: what it is made of, and the way back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Deserializer, Serialize};

use crate::base::error::ErrorMessage;
use crate::system::files::{self, ReadError};
use crate::system::installation::EnvUndo;
use crate::system::paths;
use crate::upstream::eigent::Entry;

/// Version 1 has only the steps, without their layers.
pub(super) const VERSION: u32 = 2;

/// Where the team's catalog comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CatalogSource {
    /// Absolute. Links stay, since a team may point one at each new version.
    File(PathBuf),
    /// A pipe, or a document that was never saved. It cannot be read again.
    Unnamed,
}

impl CatalogSource {
    pub fn of_path(path: &Path) -> Self {
        let is_stream = path == Path::new("-")
            || ["/dev/fd", "/dev/stdin", "/proc"].iter().any(|start| path.starts_with(start));
        match std::path::absolute(path) {
            // JSON cannot hold a path that is not Unicode.
            Ok(path) if !is_stream && path.to_str().is_some() => Self::File(path),
            _ => Self::Unnamed,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Unnamed => None,
        }
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.path().is_some_and(|own| paths::real(own) == paths::real(path))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        self == other || other.path().is_some_and(|path| self.is_file(path))
    }
}

/// What the copy is to be made of, once nothing waits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layers {
    pub source: Option<CatalogSource>,
    /// The team's catalog as it was last taken, less the changes that were held back. `None` if there is no team.
    pub team: Option<String>,
    /// Eigent's built-in catalog as it was last seen. An AppImage shows its files only while it runs.
    pub built_in: Option<String>,
    #[serde(deserialize_with = "entries")]
    pub personal: Vec<Entry>,
}

fn entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let values = Vec::<serde_json::Value>::deserialize(deserializer)?;
    let entries: Option<Vec<_>> = values.iter().map(Entry::from_value).collect();
    entries.ok_or_else(|| serde::de::Error::custom("a personal entry isn't valid"))
}

/// What takes one change back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct UndoStep {
    #[serde(flatten)]
    pub previous: Previous,
    pub layers: Option<Layers>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Previous {
    /// The variable named the copy already, which had this text.
    Copy(String),
    Setting {
        undo: EnvUndo,
        had_file: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    /// As it was read.
    #[serde(skip_serializing)]
    version: u32,
    pub steps: Vec<UndoStep>,
    /// `None` where it isn't known what the copy is made of.
    pub layers: Option<Layers>,
    /// The text that Modelcap last gave the copy.
    pub written: Option<String>,
    /// When Modelcap last changed `.env`, in Unix seconds.
    pub setting_changed_at: Option<u64>,
}

pub(super) enum StoredRecord {
    Missing,
    Damaged,
    Whole(Record),
}

impl StoredRecord {
    pub fn read(path: &Path) -> Result<Self, ErrorMessage> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        let bytes = match files::read_bytes(path, u64::MAX / 2) {
            Ok(bytes) => bytes,
            Err(ReadError::Missing) => return Ok(Self::Missing),
            Err(error) => return Err(ErrorMessage::cannot("read", path, error)),
        };
        // The record is long and a login reads it every time, so it is parsed twice only if it has to be.
        match serde_json::from_slice::<Record>(&bytes) {
            Ok(record) if record.version <= VERSION => Ok(Self::Whole(record)),
            _ if serde_json::from_slice(&bytes).is_ok_and(|header: Header| header.version > VERSION) => {
                Err(format!("{} is from a later Modelcap than this one. Upgrade Modelcap", path.display())
                    .into())
            }
            _ => Ok(Self::Damaged),
        }
    }
}

impl Record {
    /// Drops the steps that never reached the copy. The record is written first, so a kill can leave such a step.
    pub fn settle(&mut self, copy: &[u8]) {
        while self.written.as_ref().is_none_or(|written| written.as_bytes() != copy) {
            let has_copy = |step: &mut UndoStep| matches!(&step.previous, Previous::Copy(text) if text.as_bytes() == copy);
            let Some(UndoStep { previous: Previous::Copy(text), layers }) = self.steps.pop_if(has_copy)
            else {
                return;
            };
            self.layers = layers;
            self.written = Some(text);
        }
    }
}
