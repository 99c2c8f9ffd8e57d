//! Finds and reads inventory files.
//!
//! An inventory lists the models or deployments that a team has, as a LiteLLM configuration does. It may
//! include other files.

use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use crate::base::error::ErrorMessage;
use crate::system::files;
use crate::upstream::inventory::{self, Inventory, InventoryError};

/// Reads an inventory. `before_reading` is called with its path, and with that of each file that it includes.
pub fn open_inventory(path: &Path, before_reading: &mut dyn FnMut(&Path)) -> Result<Inventory, ErrorMessage> {
    let mut read_file = |file: &Path| {
        before_reading(file);
        read_text(file)
    };
    let text = read_file(path)?;
    Inventory::read(path, &text, &mut read_file).map_err(ErrorMessage::new)
}

/// Parses an inventory whose text was read already. The files that it includes are read from beside `path`.
pub fn read_inventory(path: &Path, text: &str) -> Result<Inventory, InventoryError> {
    Inventory::read(path, text, &mut read_text)
}

fn read_text(path: &Path) -> Result<String, String> {
    match files::read_within(path, inventory::MAX_BYTES) {
        Ok(file) => Ok(file.text),
        Err(error) => Err(error.to_string()),
    }
}

/// The existing paths that match a pattern, sorted. Any part of the pattern may have `*` and `?` in it.
pub fn paths_matching(pattern: &Path) -> Vec<PathBuf> {
    // The paths that match the parts of the pattern so far.
    let mut matches = vec![PathBuf::new()];
    for part in pattern {
        matches = match part.to_str() {
            Some(text) if text.contains(['*', '?']) => children_matching(&matches, &WildMatch::new(text)),
            _ => matches.iter().map(|folder| folder.join(part)).collect(),
        };
    }

    matches.retain(|path| path.exists());
    matches.sort();
    matches
}

/// The files and folders directly inside `folders` whose names match. Hidden ones never do.
fn children_matching(folders: &[PathBuf], wildcard: &WildMatch) -> Vec<PathBuf> {
    let mut children = Vec::new();
    for folder in folders {
        let Ok(entries) = folder.read_dir() else { continue };
        for entry in entries.flatten() {
            if let Some(name) = entry.file_name().to_str()
                && wildcard.matches(name)
                && !name.starts_with('.')
            {
                children.push(folder.join(name));
            }
        }
    }
    children
}
