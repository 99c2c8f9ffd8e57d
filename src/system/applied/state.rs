//! Reads the three files that say which catalog Modelcap has put into effect on this machine.
//!
//! The *copy* is the catalog that Modelcap writes for Eigent to read. The *record* says what the copy is made
//! of, and has a step to undo each change. Eigent uses the copy if the catalog variable in `~/.eigent/.env`
//! names it.

use super::env_file::read_env;
use super::layers::Layers;
use super::record::{StoredRecord, UndoRecord};
use crate::base::error::ErrorMessage;
use crate::system::files::{self, MAX_BYTES, ReadError};
use crate::system::installation::EigentHome;

/// The contents of the three files at one moment. It doesn't derive `Debug`, because `.env` holds API keys.
#[derive(Clone, PartialEq)]
pub struct AppliedState {
    /// The text of `.env`, or `None` if there is no such file.
    pub(super) env: Option<String>,
    /// The copy, or `None` if there is none. It is held as bytes, since an editor may have saved it in any
    /// encoding.
    pub(super) copy: Option<Vec<u8>>,
    /// The record, which is empty if its file is missing or damaged.
    pub(super) record: UndoRecord,
    pub(super) is_record_damaged: bool,
}

impl AppliedState {
    /// Reads the three files. It needs no lock, because it reads them in the opposite order to that in which
    /// a change writes them.
    pub fn read(home: &EigentHome) -> Result<Self, ErrorMessage> {
        let env = read_env(home)?;
        let copy = read_copy(home)?;
        let stored_record = StoredRecord::read(&home.record_path())?;

        let is_record_damaged = matches!(stored_record, StoredRecord::Damaged);
        let mut record = match stored_record {
            StoredRecord::Valid(record) => record,
            StoredRecord::Missing | StoredRecord::Damaged => UndoRecord::default(),
        };
        if let Some(copy) = &copy {
            // A change is written to the record before the copy, so the newest step may be for a change that
            // the copy never got.
            record.drop_unfinished_step(copy);
        }
        Ok(Self { env, copy, record, is_record_damaged })
    }

    /// The text of `.env`, which is empty if there is no such file.
    pub fn env_text(&self) -> &str {
        self.env.as_deref().unwrap_or_default()
    }

    /// What the copy is made of: the team's catalog, Eigent's built-in entries and the user's personal
    /// entries. It is `None` if Modelcap has made no copy, or the record doesn't say.
    pub fn layers(&self) -> Option<&Layers> {
        self.record.layers.as_ref()
    }

    /// The text that Modelcap last wrote to the copy. Somebody may have edited the copy since.
    pub fn last_written_text(&self) -> Option<&str> {
        self.record.written.as_deref()
    }

    /// The text of each version of the team's catalog that the record remembers, oldest first.
    pub fn team_texts(&self) -> impl Iterator<Item = &str> {
        // Each undo step has the layers from before its change.
        let mut all_layers: Vec<&Layers> =
            self.record.steps.iter().filter_map(|step| step.layers.as_ref()).collect();
        if let Some(current) = self.layers() {
            all_layers.push(current);
        }
        all_layers.into_iter().filter_map(|layers| layers.team.as_deref())
    }

    /// Whether the record's file doesn't parse. The catalog's source and the personal entries are then
    /// forgotten.
    pub fn is_record_damaged(&self) -> bool {
        self.is_record_damaged
    }

    /// When Modelcap last gave the catalog variable another value, in Unix seconds.
    pub fn setting_changed_at(&self) -> Option<u64> {
        self.record.setting_changed_at
    }

    /// Whether the copy is known to have changed since Modelcap wrote it.
    pub fn is_copy_edited(&self) -> bool {
        self.last_written_text().is_some() && self.has_unrecorded_copy()
    }

    /// Whether there is a copy whose text the record doesn't have. Either the copy was edited, or the record
    /// doesn't say what was written.
    pub(super) fn has_unrecorded_copy(&self) -> bool {
        match (&self.copy, self.last_written_text()) {
            (None, _) => false,
            (Some(_), None) => true,
            (Some(copy), Some(written)) => copy != written.as_bytes(),
        }
    }

    /// Whether the catalog variable in `.env` names the copy.
    pub(super) fn env_names_copy(&self, home: &EigentHome) -> bool {
        let env_file = home.env_file(self.env_text());
        env_file.value().is_some_and(|value| home.copy_path() == *value)
    }

    /// Gives the copy this text, and records that Modelcap wrote it. Nothing on disk changes.
    pub fn set_copy(&mut self, text: &str) {
        self.copy = Some(text.into());
        self.record.written = Some(text.to_owned());
    }
}

impl EigentHome {
    /// Whether there is a change to undo. The record's steps lead back only while `.env` names the copy.
    pub fn can_undo(&self) -> bool {
        let Ok(state) = AppliedState::read(self) else { return false };
        state.env_names_copy(self) && !state.record.steps.is_empty()
    }
}

/// Returns `None` if there is no copy.
fn read_copy(home: &EigentHome) -> Result<Option<Vec<u8>>, ErrorMessage> {
    let path = home.copy_path();
    if path.is_symlink() {
        let path = path.display();
        let message =
            format!("{path} is a link, so writing there would change another file. Remove the link");
        return Err(message.into());
    }
    match files::read_bytes(&path, MAX_BYTES) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(ReadError::Missing) => Ok(None),
        Err(error) => Err(ErrorMessage::cannot("read", &path, error)),
    }
}
