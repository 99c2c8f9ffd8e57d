//! Reads and writes the [`UndoRecord`], `~/.eigent/modelcap/previous.json`. The field and variant names here
//! are its format.
//!
//! The record describes the *copy*, which is the catalog that Modelcap writes for Eigent to read. It says
//! what the copy is made of, and has a step to undo each change.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::layers::Layers;
use crate::base::error::ErrorMessage;
use crate::system::files::{self, ReadError};
use crate::system::installation::EnvUndo;
use crate::system::own;

/// The version of the format that is written. Version 1 has only the steps, without their layers.
const VERSION: u32 = 2;
/// How many undo steps are remembered.
const MAX_STEPS: usize = 20;
/// The record holds many whole catalogs, so the size limit for one catalog doesn't apply to it. This isn't
/// `u64::MAX`, because the reader adds 1 to the limit.
const NO_SIZE_LIMIT: u64 = u64::MAX / 2;

/// The content of the record's file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct UndoRecord {
    /// The version that the file had when it was read. A write always puts in [`VERSION`].
    #[serde(skip_serializing)]
    version: u32,
    /// The steps that undo each change, oldest first.
    pub steps: Vec<UndoStep>,
    /// What the copy is made of, if that is known: the team's, the built-in and the user's own entries.
    pub layers: Option<Layers>,
    /// The text that Modelcap last wrote to the copy.
    pub written: Option<String>,
    /// When Modelcap last gave the catalog variable in Eigent's `.env` another value, in Unix seconds.
    pub setting_changed_at: Option<u64>,
}

/// What it takes to undo one change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct UndoStep {
    #[serde(flatten)]
    pub previous: PreviousSource,
    /// What the copy was made of before the change.
    pub layers: Option<Layers>,
}

/// How Eigent got its catalog before a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PreviousSource {
    /// The catalog variable in `.env` named the copy already, and the copy had this text.
    Copy(String),
    /// The variable had another value, or none.
    Setting {
        /// Brings the variable back as it was.
        undo: EnvUndo,
        /// Whether `.env` existed.
        had_file: bool,
    },
}

impl UndoRecord {
    /// Forgets the second oldest step if there are too many. The oldest has to stay, because it leads back to
    /// the user's own setting.
    pub fn limit_steps(&mut self) {
        if self.steps.len() > MAX_STEPS {
            self.steps.remove(1);
        }
    }

    /// Drops the newest step if its change isn't in the copy, whose bytes on disk are `copy`.
    ///
    /// A change is written to the record before the copy. If Modelcap is killed between the two writes, the
    /// copy still has the text from before the step.
    pub fn drop_unfinished_step(&mut self, copy: &[u8]) {
        let is_copy_as_recorded = self.written.as_ref().is_some_and(|written| written.as_bytes() == copy);
        if is_copy_as_recorded {
            return;
        }
        if let Some(newest) = self.steps.last()
            && let PreviousSource::Copy(previous_text) = &newest.previous
            && previous_text.as_bytes() == copy
        {
            self.layers = newest.layers.clone();
            self.written = Some(previous_text.clone());
            self.steps.pop();
        }
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        own::write(path, VERSION, self)
    }
}

/// What was found at the record's path.
pub(super) enum StoredRecord {
    Missing,
    /// There is a file, but it doesn't parse as a record.
    Damaged,
    Valid(UndoRecord),
}

impl StoredRecord {
    /// Fails if the file can't be read, or is from a later Modelcap.
    pub fn read(path: &Path) -> Result<Self, ErrorMessage> {
        let bytes = match files::read_bytes(path, NO_SIZE_LIMIT) {
            Ok(bytes) => bytes,
            Err(ReadError::Missing) => return Ok(Self::Missing),
            Err(error) => return Err(ErrorMessage::cannot("read", path, error)),
        };

        // The record is long and a login script reads it every time, so the usual case parses it only once.
        if let Ok(record) = serde_json::from_slice::<UndoRecord>(&bytes)
            && record.version <= VERSION
        {
            return Ok(Self::Valid(record));
        }
        if has_later_version(&bytes) {
            let path = path.display();
            return Err(format!("{path} is from a later Modelcap than this one. Upgrade Modelcap").into());
        }
        Ok(Self::Damaged)
    }
}

/// Whether the JSON states a later version than this Modelcap writes, whatever else it holds.
fn has_later_version(json: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    serde_json::from_slice::<Header>(json).is_ok_and(|header| header.version > VERSION)
}
