//! The only writes to Eigent's folder: Modelcap's copy of a catalog, and the one variable that names it.
//!
//! Each write replaces a file in one step, and their order leaves Eigent with the old catalog or the new one wherever
//! the program is killed.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::files::{self, ReadError, Text};
use super::installation::{CATALOG_VARIABLE, EigentHome, EnvUndo};
use super::own;
use super::save::{self, Decision, InPlace};
use crate::base::text::Encoding;

const VERSION: u32 = 1;
/// Past this many, the second oldest step is forgotten. The oldest leads back to the user's own setting.
const MAX_STEPS: usize = 20;

/// What takes one change back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Previous {
    /// The variable named the copy already, which had this text.
    Copy(String),
    Setting {
        undo: EnvUndo,
        had_file: bool,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Record {
    steps: Vec<Previous>,
}

/// The three files at one moment. It has no `Debug`, since it holds keys.
#[derive(Clone, PartialEq)]
pub struct Applied {
    pub env: Option<String>,
    pub copy: Option<String>,
    record: Record,
}

/// What they are to become.
pub struct Switch {
    before: Applied,
    pub after: Applied,
    pub is_undo: bool,
}

impl EigentHome {
    fn own_file(&self, name: &str) -> PathBuf {
        dunce::simplified(&std::path::absolute(self.folder()).unwrap_or_default()).join("modelcap").join(name)
    }

    /// It keeps one name, so that only the first change needs a restart.
    pub fn copy_path(&self) -> PathBuf {
        self.own_file("model_capabilities.json")
    }

    /// Where an undo leaves the catalog that it takes out of use, since that may have been edited.
    pub fn undone_path(&self) -> PathBuf {
        self.own_file("undone.json")
    }

    pub fn can_undo(&self) -> bool {
        self.own_file("previous.json").exists()
    }
}

/// With its byte-order mark, which python-dotenv takes for a character. `None` if there is no file.
fn env_text(read: Result<Text, ReadError>) -> Result<Option<String>, String> {
    match read {
        Err(ReadError::Missing) => Ok(None),
        Ok(Text { text, encoding: Encoding::Utf8 }) => Ok(Some(text)),
        Ok(Text { text, encoding: Encoding::Utf8WithMark }) => Ok(Some(format!("\u{feff}{text}"))),
        Ok(_) => {
            Err("~/.eigent/.env is UTF-16, which Eigent cannot load either. Save it as UTF-8".to_owned())
        }
        Err(error) => Err(format!("cannot read ~/.eigent/.env: {error}")),
    }
}

impl Applied {
    pub fn read(home: &EigentHome) -> Result<Self, String> {
        if home.copy_path().is_symlink() {
            return Err(format!(
                "{} is a link, so writing there would change another file. Remove the link",
                home.copy_path().display()
            ));
        }
        let copy = match files::read(&home.copy_path()) {
            Err(ReadError::Missing) => None,
            read => Some(
                read.map_err(|error| format!("cannot read {}: {error}", home.copy_path().display()))?.text,
            ),
        };
        let record = own::read(&home.own_file("previous.json"), VERSION).unwrap_or_default();
        Ok(Self { env: env_text(files::read(&home.folder().join(".env")))?, copy, record })
    }

    pub fn env_text(&self) -> &str {
        self.env.as_deref().unwrap_or_default()
    }

    fn names_copy(&self, home: &EigentHome) -> bool {
        home.env_file(self.env_text()).value().is_some_and(|value| home.copy_path() == *value)
    }

    /// The steps that have taken effect. A kill may have left one behind that did not.
    fn steps(&self, home: &EigentHome) -> Vec<Previous> {
        let mut steps = if self.names_copy(home) { self.record.steps.clone() } else { Vec::new() };
        while steps
            .pop_if(|last| matches!(last, Previous::Copy(text) if Some(&*text) == self.copy.as_ref()))
            .is_some()
        {}
        steps
    }

    pub fn using(self, text: &str, home: &EigentHome) -> Result<Switch, String> {
        let (mut steps, mut env) = (self.steps(home), self.env.clone());
        if self.names_copy(home) {
            steps.extend(self.copy.clone().filter(|old| old != text).map(Previous::Copy));
        } else {
            let path = home.copy_path();
            let path = path
                .to_str()
                .ok_or("no line of .env can name your home folder, whose path is not Unicode")?;
            let (edited, undo) = home.env_file(self.env_text()).with(path).ok_or(format!(
                "setting {CATALOG_VARIABLE} would change another variable of ~/.eigent/.env. Look there for a quote \
                 that is not closed, or a line that uses it"
            ))?;
            steps.push(Previous::Setting { undo, had_file: env.replace(edited).is_some() });
        }
        if steps.len() > MAX_STEPS {
            steps.remove(1);
        }
        let after = Self { env, copy: Some(text.to_owned()), record: Record { steps } };
        Ok(Switch { before: self, after, is_undo: false })
    }

    pub fn undoing(self, home: &EigentHome) -> Result<Switch, String> {
        let (mut after, mut steps) = (self.clone(), self.steps(home));
        match steps.pop() {
            None if self.record.steps.is_empty() || self.names_copy(home) => {
                return Err("there is nothing to undo: no catalog was put into effect here".to_owned());
            }
            None => {
                return Err(format!(
                    "there is nothing to undo: {CATALOG_VARIABLE} no longer names Modelcap's copy"
                ));
            }
            Some(Previous::Copy(text)) => after.copy = Some(text),
            Some(Previous::Setting { undo, had_file }) => {
                let text = home.env_file(self.env_text()).undone(&undo).ok_or(format!(
                    "~/.eigent/.env has changed so that this would touch another variable. Edit {CATALOG_VARIABLE} there"
                ))?;
                after.env = Some(text).filter(|text| had_file || !text.is_empty());
            }
        }
        after.record.steps = steps;
        Ok(Switch { before: self, after, is_undo: true })
    }
}

impl Switch {
    pub fn changes_setting(&self) -> bool {
        self.before.env != self.after.env
    }

    pub fn changes_nothing(&self) -> bool {
        !self.changes_setting() && self.before.copy == self.after.copy
    }

    /// Nothing is written if a file has changed since it was read.
    pub fn carry_out(&self, home: &EigentHome) -> Result<(), String> {
        let (record, cannot) =
            (home.own_file("previous.json"), |error| format!("cannot write in ~/.eigent: {error}"));
        own::create_folder(&home.folder().join("modelcap")).map_err(cannot)?;
        let lock = fs::File::create(home.own_file("lock")).map_err(cannot)?;
        // A disk that has no locks still has the check below.
        let _ = lock.lock();
        if Applied::read(home)? != self.before {
            return Err("another program has just changed Eigent's settings. Try again".to_owned());
        }
        let write = |path: PathBuf, text: &Option<String>| match text {
            Some(text) => save::write(&path, text, InPlace::Refuse)
                .map(drop)
                .map_err(|error| format!("cannot write {}: {error}", path.display())),
            None => Ok(()),
        };
        let keep = |steps: &Record| match steps.steps.is_empty() {
            true => {
                fs::remove_file(&record).or_else(|error| if record.exists() { Err(error) } else { Ok(()) })
            }
            false => own::write(&record, VERSION, steps),
        };
        if self.is_undo {
            write(home.undone_path(), &self.before.copy)?;
            self.write_env(home)?;
            write(home.copy_path(), &self.after.copy)?;
            return keep(&self.after.record).map_err(cannot);
        }
        keep(&self.after.record).map_err(cannot)?;
        write(home.copy_path(), &self.after.copy)?;
        // An Eigent that has been running since before an undo still reads the copy.
        self.write_env(home).inspect_err(|_| _ = write(home.copy_path(), &self.before.copy))
    }

    fn write_env(&self, home: &EigentHome) -> Result<(), String> {
        let (path, cannot) =
            (home.folder().join(".env"), |error: String| format!("cannot write ~/.eigent/.env: {error}"));
        if !self.changes_setting() {
            return Ok(());
        }
        if !path.exists() {
            own::create_private(&super::paths::real(&path)).map_err(|error| cannot(error.to_string()))?;
        }
        let updated = save::update(&path, InPlace::Refuse, |now| match env_text(now) {
            Ok(now) if now.as_deref().unwrap_or_default() == self.before.env_text() => {
                Decision::write(self.after.env_text(), true)
            }
            _ => Decision::leave(false),
        });
        match updated.map_err(|error| cannot(error.to_string()))?.outcome {
            false => Err(cannot("another program has just changed it. Try again".to_owned())),
            true if self.after.env.is_none() => {
                fs::remove_file(super::paths::real(&path)).map_err(|error| cannot(error.to_string()))
            }
            true => Ok(()),
        }
    }
}
