//! Finds and reads inventory files.
//!
//! An inventory lists the models or deployments that a team has, as a LiteLLM configuration does. It may
//! include other files.

use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

use crate::base::error::ErrorMessage;
use crate::system::{files, own};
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

/// The existing paths that match a pattern, sorted. Any part of the pattern may have `*` and `?` in it. Fails
/// if a folder can't be listed, since it may hold a match.
pub fn paths_matching(pattern: &Path) -> Result<Vec<PathBuf>, ErrorMessage> {
    // The paths that match the parts of the pattern so far.
    let mut matches = vec![PathBuf::new()];
    for part in pattern {
        let mut longer_matches = Vec::new();
        for folder in &matches {
            match part.to_str() {
                Some(text) if text.contains(['*', '?']) => {
                    let children = children_matching(folder, &WildMatch::new(text));
                    longer_matches
                        .extend(children.map_err(|error| ErrorMessage::cannot("list", folder, error))?);
                }
                _ => longer_matches.push(folder.join(part)),
            }
        }
        matches = longer_matches;
    }
    matches.retain(|path| path.exists());
    matches.sort();
    Ok(matches)
}

/// The files and folders directly inside `folder` whose names match. Hidden ones never do.
fn children_matching(folder: &Path, wildcard: &WildMatch) -> std::io::Result<Vec<PathBuf>> {
    // The dot makes the empty path mean the current folder.
    let entries = match Path::new(".").join(folder).read_dir() {
        Ok(entries) => entries,
        Err(error) if own::is_absent(&error) => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let mut children = Vec::new();
    for entry in entries {
        if let Some(name) = entry?.file_name().to_str()
            && wildcard.matches(name)
            && !name.starts_with('.')
        {
            children.push(folder.join(name));
        }
    }
    Ok(children)
}
