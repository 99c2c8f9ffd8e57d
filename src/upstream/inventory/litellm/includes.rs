//! Merges the files that a LiteLLM configuration names under `include` into it, as LiteLLM does. Included
//! files may include others. Each file is read once, level by level.

use std::collections::VecDeque;
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;
use serde_json::{Map, Value};

use crate::upstream::inventory::size_limit::SizeLimit;
use crate::upstream::inventory::{InventoryError, InventoryNotice, yaml};

/// A function that gives the text of an included file, or the reason why it can't.
pub type ReadInclude<'a> = &'a mut dyn FnMut(&Path) -> Result<String, String>;

/// What each include costs besides its text, so that endless small ones also reach the size limit.
const INCLUDE_BYTES: u64 = 16 << 10;

/// One file that is to be included.
struct Include {
    /// The name as it is written under `include`.
    name: String,
    /// Where that name leads, from the file that includes it.
    path: PathBuf,
}

/// An included file that has been read, with the path at which it was found.
struct IncludedFile {
    path: PathBuf,
    text: String,
}

/// Merges the includes into `config`, which was read from `config_path`. Returns a notice for each include
/// that couldn't be read. Only reaching the size limit is an error.
pub fn merge_includes(
    config: &mut Value,
    config_path: &Path,
    read_include: ReadInclude,
    limit: &mut SizeLimit,
) -> Result<Vec<InventoryNotice>, InventoryError> {
    let mut notices = Vec::new();
    let mut seen_paths = HashSet::from_iter([normalised(config_path)]);
    let mut pending = VecDeque::from(includes_in(config, config_path));

    while let Some(include) = pending.pop_front() {
        let is_new = seen_paths.insert(include.path.clone());
        if !is_new {
            continue;
        }
        limit.spend(INCLUDE_BYTES)?;

        let file = match include.read(config_path, read_include) {
            Ok(file) => file,
            Err(reason) => {
                notices.push(include.unread_notice(reason));
                continue;
            }
        };
        let was_found_elsewhere = file.path != include.path;
        if was_found_elsewhere && !seen_paths.insert(file.path.clone()) {
            continue;
        }

        match yaml::parse(&file.text, limit) {
            Ok(included) => {
                pending.extend(includes_in(&included, &file.path));
                match included {
                    Value::Object(settings) => merge(config, settings),
                    _ => notices.push(include.unread_notice("it holds no LiteLLM settings".to_owned())),
                }
            }
            Err(InventoryError::TooLarge) => return Err(InventoryError::TooLarge),
            Err(error) => notices.push(include.unread_notice(error.to_string())),
        }
    }
    Ok(notices)
}

impl Include {
    /// Reads the file. If that fails, its name is also tried from the folder of the main configuration.
    fn read(&self, config_path: &Path, read_include: ReadInclude) -> Result<IncludedFile, String> {
        let first_reason = match read_include(&self.path) {
            Ok(text) => return Ok(IncludedFile { path: self.path.clone(), text }),
            Err(reason) => reason,
        };

        let path_beside_config = path_beside(config_path, &self.name);
        if path_beside_config != self.path
            && let Ok(text) = read_include(&path_beside_config)
        {
            return Ok(IncludedFile { path: path_beside_config, text });
        }
        Err(first_reason)
    }

    fn unread_notice(&self, reason: String) -> InventoryNotice {
        // A URL isn't quoted, because it may hold a private host or a key.
        let is_url = self.name.contains("://");
        let path = if is_url { "at a URL".to_owned() } else { self.path.display().to_string() };
        InventoryNotice::UnreadInclude { path, reason }
    }
}

/// The names under `include`, which is either one name or a list of them.
pub(super) fn included_names(config: &Value) -> Vec<&str> {
    match &config["include"] {
        Value::String(name) => vec![name],
        Value::Array(names) => names.iter().filter_map(Value::as_str).collect(),
        _ => Vec::new(),
    }
}

/// The files that `config`, which was read from `path`, includes directly.
fn includes_in(config: &Value, path: &Path) -> Vec<Include> {
    included_names(config)
        .into_iter()
        .map(|name| Include { name: name.to_owned(), path: path_beside(path, name) })
        .collect()
}

/// Adds an included file's settings to `config`. A list is extended, and any other value is replaced.
fn merge(config: &mut Value, included: Map<String, Value>) {
    let Value::Object(settings) = config else { return };
    for (key, included_value) in included {
        let current_value = settings.entry(key).or_insert(Value::Null);
        match (current_value, included_value) {
            (Value::Array(list), Value::Array(more_items)) => list.extend(more_items),
            (current_value, included_value) => *current_value = included_value,
        }
    }
}

/// Where `name` leads from the folder that `file` is in.
fn path_beside(file: &Path, name: &str) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    normalised(&folder.join(name))
}

/// The path with `.` and `..` worked out, so that a file has only one spelling.
fn normalised(path: &Path) -> PathBuf {
    let mut normal_path = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal_path.file_name().is_some() => {
                normal_path.pop();
            }
            other => normal_path.push(other),
        }
    }
    normal_path
}
