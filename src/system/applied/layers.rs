//! Describes what "the copy" is made of, which is the catalog file that Modelcap writes for Eigent to read.
//! Its layers are the team's catalog, Eigent's built-in entries, and the user's personal entries on top.
//!
//! `modelcap use FILE` *takes* the team's catalog: it records the file's text here, and writes the copy. Some
//! changes don't reach the copy at once. `docs/rollout.md` lists them all, and these are the main two:
//!
//! - A change that is known to fail is *held back* until it is approved. It is left out of the layers too.
//! - A change that would block an interrupted task *waits*. It is in the layers, and a later `modelcap use`
//!   puts it into the copy once that is safe.
//!
//! These types are stored in `~/.eigent/modelcap/previous.json`, so their field and variant names are a
//! format.

use std::path::{Path, PathBuf};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::system::paths;
use crate::upstream::eigent::Entry;

/// A path below one of these names a stream, such as standard input or a shell's `<(…)`.
const STREAM_PATHS: [&str; 3] = ["/dev/fd", "/dev/stdin", "/proc"];

/// The parts that the copy is to be made of. They are ahead of the copy while a change waits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layers {
    /// Where the team's catalog came from.
    pub source: Option<CatalogSource>,
    /// The text of the team's catalog as it was last taken, without the changes that were held back.
    /// It is `None` if there is no team.
    pub team: Option<String>,
    /// The text of Eigent's built-in catalog as it was last seen. It is remembered because an AppImage shows
    /// its files only while it runs.
    pub built_in: Option<String>,
    /// The entries that the user keeps on this machine only. Each replaces any other entry for its model.
    #[serde(deserialize_with = "deserialize_entries")]
    pub personal: Vec<Entry>,
}

/// Reads a list of entries, and fails if any of them is invalid.
fn deserialize_entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    let values = Vec::<serde_json::Value>::deserialize(deserializer)?;
    let entries: Option<Vec<Entry>> = values.iter().map(Entry::from_value).collect();
    entries.ok_or_else(|| D::Error::custom("a personal entry isn't valid"))
}

/// Where the team's catalog comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CatalogSource {
    /// A file, by its absolute path. Links aren't resolved, since a team may point one at each new version.
    File(PathBuf),
    /// A pipe, or a document that was never saved. It can't be read again.
    Unnamed,
}

impl CatalogSource {
    /// The source for a path that the user gave. The path `-` means standard input.
    pub fn from_path(path: &Path) -> Self {
        let is_stream = path == Path::new("-") || STREAM_PATHS.iter().any(|start| path.starts_with(start));
        if is_stream {
            return Self::Unnamed;
        }
        match std::path::absolute(path) {
            // JSON can't hold a path that isn't Unicode.
            Ok(absolute) if absolute.to_str().is_some() => Self::File(absolute),
            _ => Self::Unnamed,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Unnamed => None,
        }
    }

    /// Whether this source and `path` lead to the same file once links are followed.
    pub fn is_same_file(&self, path: &Path) -> bool {
        match self {
            Self::File(source_path) => paths::real(source_path) == paths::real(path),
            Self::Unnamed => false,
        }
    }

    /// Whether both sources lead to the same file. All unnamed sources count as one.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self == other || other.path().is_some_and(|path| self.is_same_file(path))
    }
}
