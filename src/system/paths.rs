//! Helpers for paths: following symlinks, reading and completing a path that the user types, and shortening
//! paths for display.

use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::time::UNIX_EPOCH;

/// How many symlinks in a row are followed. The operating system gives up at this number too.
pub(super) const MAX_LINKS: usize = 40;
const MAX_COMPLETIONS: usize = 200;

/// The absolute path that `path` leads to through any symlinks, even if no file exists there yet.
pub fn real(path: &Path) -> PathBuf {
    let target = link_chain(absolute(path.to_owned())).last().unwrap_or_default();
    if let Some(existing) = canonical(&target) {
        return existing;
    }

    // The target doesn't exist, but its folder may.
    if let Some(folder) = target.parent().and_then(canonical)
        && let Some(name) = target.file_name()
    {
        return folder.join(name);
    }
    target
}

/// Yields `start`, then its target if it is a symlink, then that one's target, and so on.
pub(super) fn link_chain(start: PathBuf) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(start), |path| link_target(path)).take(MAX_LINKS)
}

/// The path that a symlink points to. `None` if `link` isn't a symlink.
fn link_target(link: &Path) -> Option<PathBuf> {
    let folder = link.parent()?;
    let target = fs::read_link(link).ok()?;
    Some(folder.join(target))
}

/// Makes a path absolute without following symlinks. It stays as it is if the current folder is unknown.
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// Like [`fs::canonicalize`], but avoids Windows' `\\?\` form, which git can't work in and people don't know.
fn canonical(path: &Path) -> Option<PathBuf> {
    let resolved = dunce::canonicalize(path).ok()?;
    // `dunce` leaves that form on a network share.
    if let Some(text) = resolved.to_str()
        && let Some(share) = text.strip_prefix(r"\\?\UNC\")
    {
        return Some(PathBuf::from(format!(r"\\{share}")));
    }
    Some(resolved)
}

/// Reads a path as people type or paste it: perhaps padded, quoted, or starting with `~`.
pub fn from_typed_text(text: &str) -> PathBuf {
    let home = std::env::home_dir();
    expand_tilde(Path::new(unquoted(text)), home.as_deref())
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// Replaces a leading `~` with the home folder, if that is known.
pub(super) fn expand_tilde(path: &Path, home: Option<&Path>) -> PathBuf {
    match (path.strip_prefix("~"), home) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

/// A file or folder that a half-typed path could go on to name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathCompletion {
    /// The whole text to put in the field. For a folder, it ends in a separator.
    pub text: String,
    /// The name of the file or folder alone.
    pub name: String,
    pub is_folder: bool,
}

/// Lists the completions of a half-typed path, ignoring case, with folders first.
///
/// Hidden files are listed only once their leading dot is typed.
pub fn completions(text: &str) -> Vec<PathCompletion> {
    let text = unquoted(text);
    let name_offset = match text.rfind(is_separator) {
        Some(separator_offset) => separator_offset + 1,
        None => 0,
    };
    let (typed_folder, typed_name) = text.split_at(name_offset);
    let lowercase_prefix = typed_name.to_lowercase();

    let folder = if typed_folder.is_empty() { "." } else { typed_folder };
    let Ok(entries) = fs::read_dir(from_typed_text(folder)) else {
        return Vec::new();
    };
    let mut completions: Vec<_> = entries
        .flatten()
        .filter_map(|entry| completion_for(&entry, typed_folder, &lowercase_prefix))
        .collect();

    completions.sort_by_cached_key(|completion| (!completion.is_folder, completion.name.to_lowercase()));
    completions.truncate(MAX_COMPLETIONS);
    completions
}

/// The completion that leads to a folder's entry. `None` if the entry's name doesn't match the prefix.
fn completion_for(
    entry: &fs::DirEntry,
    typed_folder: &str,
    lowercase_prefix: &str,
) -> Option<PathCompletion> {
    let name = entry.file_name().into_string().ok()?;
    let is_hidden = name.starts_with('.') && lowercase_prefix.is_empty();
    if is_hidden || !name.to_lowercase().starts_with(lowercase_prefix) {
        return None;
    }

    let file_type = entry.file_type().ok()?;
    let is_folder = file_type.is_dir() || (file_type.is_symlink() && entry.path().is_dir());
    let mut text = format!("{typed_folder}{name}");
    if is_folder {
        // Windows has two separators, so this repeats the one that the user typed last.
        let separator = typed_folder.chars().last().unwrap_or(MAIN_SEPARATOR);
        text.push(separator);
    }
    Some(PathCompletion { text, name, is_folder })
}

/// For each path, the shortest ending that no other path has: `staging/models.json`, `prod/models.json`.
pub fn distinct_names(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let paths: Vec<_> = paths.iter().map(|path| absolute(path.as_ref().to_owned())).collect();
    paths.iter().map(|path| distinct_name(path, &paths)).collect()
}

fn distinct_name(path: &Path, all_paths: &[PathBuf]) -> String {
    let mut needed_parts = 1;
    for other in all_paths {
        if other != path {
            needed_parts = needed_parts.max(count_shared_last_parts(path, other) + 1);
        }
    }

    let skipped_parts = path.components().count().saturating_sub(needed_parts);
    let ending: PathBuf = path.components().skip(skipped_parts).collect();
    ending.display().to_string()
}

fn count_shared_last_parts(first: &Path, second: &Path) -> usize {
    let pairs = first.components().rev().zip(second.components().rev());
    pairs.take_while(|(left, right)| left == right).count()
}

/// How many folders up from `path` the root of its git repository is. `None` outside a repository.
pub fn steps_to_repository(path: &Path) -> Option<usize> {
    path.ancestors().position(|folder| folder.join(".git").exists())
}

/// When a file was last written, in Unix seconds.
pub fn changed_at(path: &Path) -> Option<f64> {
    let modified = path.metadata().ok()?.modified().ok()?;
    let since_epoch = modified.duration_since(UNIX_EPOCH).ok()?;
    Some(since_epoch.as_secs_f64())
}

/// Writes `path` relative to `folder`, such as `../team/models.json`. Every system reads these
/// forward slashes.
pub fn relative(path: &Path, folder: &Path) -> String {
    // The file's own name isn't resolved, since a symlink may be one of several that lead to the same file.
    let parent = real_folder(path.parent().unwrap_or(path));
    let path = parent.join(path.file_name().unwrap_or_default());
    let folder = real_folder(folder);
    let shared_parts = path.iter().zip(&folder).take_while(|(left, right)| left == right).count();

    // On Windows, no relative path leads to another drive.
    if shared_parts == 0 {
        return path.to_string_lossy().replace('\\', "/");
    }
    let mut parts = Vec::new();
    for _ in folder.iter().skip(shared_parts) {
        parts.push("..".into());
    }
    for part in path.iter().skip(shared_parts) {
        parts.push(part.to_string_lossy());
    }
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

/// Like [`real`], but takes the empty path, which is the parent of a bare file name, for the current folder.
fn real_folder(folder: &Path) -> PathBuf {
    let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_default();
    real(&folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Completes a path in `folder` that was typed with an opening quote, and drops the folder
    /// from each result.
    fn completed_names(folder: &Path, typed_name: &str) -> Vec<String> {
        let folder = format!("{}/", folder.display());
        completions(&format!("\"{folder}{typed_name}"))
            .iter()
            .map(|completion| completion.text.strip_prefix(&folder).unwrap().to_owned())
            .collect()
    }

    #[test]
    fn a_typed_start_completes_to_folders_and_then_files() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path();
        fs::create_dir(folder.join("more")).unwrap();
        for name in ["Models.json", "other.json", ".env"] {
            fs::write(folder.join(name), "").unwrap();
        }

        assert_eq!(completed_names(folder, "mo"), ["more/", "Models.json"]);
        assert_eq!(completed_names(folder, ""), ["more/", "Models.json", "other.json"]);
        assert_eq!(completed_names(folder, "."), [".env"]);
        assert!(completed_names(folder, "none/").is_empty());
    }

    #[test]
    fn files_of_one_name_show_as_much_as_tells_them_apart() {
        let paths = ["/a/staging/eu/m.json", "/a/prod/eu/m.json", "/a/dev/m.json", "/a/b.json", "/a/b.json"];
        let names: Vec<_> = distinct_names(&paths).iter().map(|name| name.replace('\\', "/")).collect();
        assert_eq!(names, ["staging/eu/m.json", "prod/eu/m.json", "dev/m.json", "b.json", "b.json"]);
    }
}
