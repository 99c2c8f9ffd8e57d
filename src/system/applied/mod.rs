//! The only writes to Eigent's folder: Modelcap's copy of a catalog, its record, and the one variable that names it.

mod record;
mod write;

use std::path::{Path, PathBuf};

pub use record::{CatalogSource, Layers};
use record::{Previous, Record, StoredRecord, UndoStep};
pub use write::Turn;

use super::files::{self, MAX_BYTES, ReadError, Text};
use super::installation::{CATALOG_VARIABLE, EigentHome};
use super::paths;
use crate::base::error::ErrorMessage;
use crate::base::text::{Encoding, now};

/// Past this many, the second oldest step is forgotten. The oldest leads back to the user's own setting.
const MAX_STEPS: usize = 20;
const KEPT_PREFIX: &str = "edited-";
pub const OWN_FOLDER: &str = "modelcap";
pub const COPY_NAME: &str = "model_capabilities.json";

/// The three files at one moment. It has no `Debug`, since it holds keys.
#[derive(Clone, PartialEq)]
pub struct Applied {
    env: Option<String>,
    /// As bytes, since an editor may have saved it in any encoding.
    copy: Option<Vec<u8>>,
    record: Record,
    is_record_damaged: bool,
}

/// What they are to become.
pub struct Switch {
    before: Applied,
    pub after: Applied,
    pub is_undo: bool,
}

impl EigentHome {
    fn own_file(&self, name: &str) -> PathBuf {
        dunce::simplified(&std::path::absolute(self.folder()).unwrap_or_default())
            .join(OWN_FOLDER)
            .join(name)
    }

    /// It keeps one name, so that only the first change needs a restart.
    pub fn copy_path(&self) -> PathBuf {
        self.own_file(COPY_NAME)
    }

    pub fn record_path(&self) -> PathBuf {
        self.own_file("previous.json")
    }

    /// Where an undo leaves the catalog that it takes out of use.
    pub fn undone_path(&self) -> PathBuf {
        self.own_file("undone.json")
    }

    /// Whether this is the copy, or one that was kept aside.
    pub fn is_own_copy(&self, path: &Path) -> bool {
        let (path, copy) = (paths::real(path), paths::real(&self.copy_path()));
        let is_kept = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with(KEPT_PREFIX));
        path == copy || (is_kept && path.parent() == copy.parent())
    }

    pub fn can_undo(&self) -> bool {
        Applied::read(self).is_ok_and(|applied| !applied.steps(self).is_empty())
    }
}

/// With its byte-order mark, which python-dotenv takes for a character. `None` if there is no file.
fn read_env(home: &EigentHome) -> Result<Option<String>, ErrorMessage> {
    match files::read(&home.folder().join(".env")) {
        Err(ReadError::Missing) => Ok(None),
        Ok(Text { text, encoding: Encoding::Utf8 }) => Ok(Some(text)),
        Ok(Text { text, encoding: Encoding::Utf8WithMark }) => Ok(Some(format!("\u{feff}{text}"))),
        Ok(_) => Err("~/.eigent/.env is UTF-16, which Eigent can't load either. Save it as UTF-8".into()),
        Err(error) => Err(format!("can't read ~/.eigent/.env: {error}").into()),
    }
}

impl Applied {
    /// It reads in the opposite order to a writer, so it needs no lock.
    pub fn read(home: &EigentHome) -> Result<Self, ErrorMessage> {
        let (env, copy_path) = (read_env(home)?, home.copy_path());
        if copy_path.is_symlink() {
            return Err(format!(
                "{} is a link, so writing there would change another file. Remove the link",
                copy_path.display()
            )
            .into());
        }
        let copy = match files::read_bytes(&copy_path, MAX_BYTES) {
            Ok(bytes) => Some(bytes),
            Err(ReadError::Missing) => None,
            Err(error) => return Err(ErrorMessage::cannot("read", &copy_path, error)),
        };
        let (mut record, is_record_damaged) = match StoredRecord::read(&home.record_path())? {
            StoredRecord::Whole(record) => (record, false),
            StoredRecord::Missing => (Record::default(), false),
            StoredRecord::Damaged => (Record::default(), true),
        };
        if let Some(copy) = &copy {
            record.settle(copy);
        }
        Ok(Self { env, copy, record, is_record_damaged })
    }

    pub fn env_text(&self) -> &str {
        self.env.as_deref().unwrap_or_default()
    }

    /// `None` where Modelcap has made no copy, or doesn't know what it is made of.
    pub fn layers(&self) -> Option<&Layers> {
        self.record.layers.as_ref()
    }

    /// The text that Modelcap last gave the copy.
    pub fn written(&self) -> Option<&str> {
        self.record.written.as_deref()
    }

    /// The text of each version of the team's catalog that is remembered.
    pub fn team_texts(&self) -> impl Iterator<Item = &str> {
        let earlier = self.record.steps.iter().filter_map(|step| step.layers.as_ref());
        earlier.chain(self.layers()).filter_map(|layers| layers.team.as_deref())
    }

    /// The source and the personal entries are then forgotten.
    pub fn is_record_damaged(&self) -> bool {
        self.is_record_damaged
    }

    /// In Unix seconds.
    pub fn setting_changed_at(&self) -> Option<u64> {
        self.record.setting_changed_at
    }

    /// Whether the copy is known to be other than Modelcap left it.
    pub fn is_copy_edited(&self) -> bool {
        self.written().is_some() && self.has_foreign_copy()
    }

    fn has_foreign_copy(&self) -> bool {
        self.copy.is_some() && self.copy.as_deref() != self.written().map(str::as_bytes)
    }

    fn names_copy(&self, home: &EigentHome) -> bool {
        home.env_file(self.env_text())
            .value()
            .is_some_and(|value| home.copy_path() == *value)
    }

    /// The steps lead back only while the variable names the copy.
    fn steps(&self, home: &EigentHome) -> &[UndoStep] {
        if self.names_copy(home) { &self.record.steps } else { &[] }
    }

    pub fn set_copy(&mut self, text: &str) {
        self.copy = Some(text.into());
        self.record.written = Some(text.to_owned());
    }

    pub fn using(self, text: &str, layers: Layers, home: &EigentHome) -> Result<Switch, ErrorMessage> {
        let mut after = Self { is_record_damaged: false, ..self.clone() };
        let mut previous = None;
        if self.names_copy(home) {
            let old_text = self
                .copy
                .as_deref()
                .map(String::from_utf8_lossy)
                .or(self.written().map(Into::into));
            let old_personal = self.layers().map_or(&[][..], |old| &old.personal);
            // A login script that finds nothing to do must not use up the steps.
            if old_text.as_deref() != Some(text) || old_personal != layers.personal {
                previous = old_text.map(|old| Previous::Copy(old.into_owned()));
            }
            if let Some(moved) = home.env_file(self.env_text()).set_outside_block() {
                after.env = Some(moved);
            }
        } else {
            let path = home.copy_path();
            let path = path
                .to_str()
                .ok_or("no line of .env can name your home folder, whose path isn't Unicode")?;
            let (edited, undo) = home.env_file(self.env_text()).with(path).ok_or(format!(
                "setting {CATALOG_VARIABLE} would change another variable of ~/.eigent/.env. Look there for a quote \
                 that isn't closed, or a line that uses it"
            ))?;
            previous = Some(Previous::Setting { undo, had_file: self.env.is_some() });
            after.env = Some(edited);
            after.record.steps.clear();
            after.record.setting_changed_at = Some(now() as u64);
        }
        let steps = &mut after.record.steps;
        steps.extend(previous.map(|previous| UndoStep { previous, layers: self.record.layers.clone() }));
        if steps.len() > MAX_STEPS {
            steps.remove(1);
        }
        after.record.layers = Some(layers);
        after.set_copy(text);
        Ok(Switch { before: self, after, is_undo: false })
    }

    pub fn undoing(self, home: &EigentHome) -> Result<Switch, ErrorMessage> {
        let mut after = self.clone();
        let Some(step) = after.record.steps.pop() else {
            return Err("there is nothing to undo: no catalog was put into effect here".into());
        };
        if !self.names_copy(home) {
            return Err(format!(
                "there is nothing to undo: {CATALOG_VARIABLE} no longer names Modelcap's copy"
            )
            .into());
        }
        after.record.layers = step.layers;
        match step.previous {
            Previous::Copy(text) => after.set_copy(&text),
            Previous::Setting { undo, had_file } => {
                let text = home.env_file(self.env_text()).undone(&undo).ok_or(format!(
                    "~/.eigent/.env has changed so that this would touch another variable. Edit {CATALOG_VARIABLE} there"
                ))?;
                after.env = if had_file || !text.is_empty() { Some(text) } else { None };
                after.record.setting_changed_at = Some(now() as u64);
            }
        }
        Ok(Switch { before: self, after, is_undo: true })
    }
}

impl Switch {
    pub fn none(applied: Applied) -> Self {
        Self { before: applied.clone(), after: applied, is_undo: false }
    }

    pub fn before(&self) -> &Applied {
        &self.before
    }

    /// Whether the variable gets another value, which Eigent reads only when it starts.
    pub fn changes_setting(&self, home: &EigentHome) -> bool {
        self.before.names_copy(home) != self.after.names_copy(home)
    }

    /// Whether the user would see any difference. The record may change all the same.
    pub fn changes_machine(&self) -> bool {
        let (before, after) = (&self.before, &self.after);
        before.env != after.env || before.copy != after.copy || before.record.steps != after.record.steps
    }

    pub fn has_writes(&self) -> bool {
        self.before != self.after
    }
}
