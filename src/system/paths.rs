//! Paths as people type them and as they are shown.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

/// Past this many symlinks, the system too gives up.
pub(super) const MAX_LINKS: usize = 40;

/// Where a path leads, even if a symlink's target does not exist yet.
pub fn real(path: &Path) -> PathBuf {
    let follow = |path: &PathBuf| Some(path.parent()?.join(fs::read_link(path).ok()?));
    let start = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let last = std::iter::successors(Some(start), follow)
        .take(MAX_LINKS)
        .last()
        .unwrap_or_default();
    let in_real_folder = || Some(canonical(last.parent()?)?.join(last.file_name()?));
    canonical(&last).or_else(in_real_folder).unwrap_or(last)
}

/// Keeps the path as it is if the current folder is unknown. Links are not followed.
#[cfg(feature = "gui")]
pub fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

/// Windows answers with `\\?\` paths, which git cannot work in and people do not know.
fn canonical(path: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(path).ok()?;
    let share = real.to_str().and_then(|text| text.strip_prefix(r"\\?\UNC\"));
    Some(share.map(|share| format!(r"\\{share}").into()).unwrap_or(real))
}

/// A path as people type or paste it: perhaps padded, quoted, or starting with `~`.
pub fn typed(text: &str) -> PathBuf {
    with_home(Path::new(unquoted(text)), std::env::home_dir().as_deref())
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

pub(super) fn with_home(path: &Path, home: Option<&Path>) -> PathBuf {
    match (path.strip_prefix("~"), home) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.to_owned(),
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathCompletion {
    /// The whole text for the prompt. A folder's ends in a separator.
    pub text: String,
    pub name: String,
    pub is_folder: bool,
}

/// What a half-typed path may go on as, folders first. Hidden files show once their dot is typed.
pub fn completions(text: &str) -> Vec<PathCompletion> {
    const MAX_LISTED: usize = 200;
    let text = unquoted(text);
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
    let separator = folder.chars().last().unwrap_or(std::path::MAIN_SEPARATOR);
    let start = start.to_lowercase();
    let complete = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        if !name.to_lowercase().starts_with(&start) || (start.is_empty() && name.starts_with('.')) {
            return None;
        }
        let kind = entry.file_type().ok()?;
        let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
        let mut text = format!("{folder}{name}");
        text.extend(is_folder.then_some(separator));
        Some(PathCompletion { text, name, is_folder })
    };
    let entries = fs::read_dir(typed(if folder.is_empty() { "." } else { folder }));
    let mut found: Vec<_> = entries.into_iter().flatten().flatten().filter_map(complete).collect();
    found.sort_by_cached_key(|found| (!found.is_folder, found.name.to_lowercase()));
    found.truncate(MAX_LISTED);
    found
}

/// For each path, the shortest end of it that no other path has: `staging/models.json`, `prod/models.json`.
pub fn distinct_names(paths: &[impl AsRef<Path>]) -> Vec<String> {
    let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let paths: Vec<_> = paths.iter().map(|path| absolute(path.as_ref())).collect();
    let name = |path: &PathBuf| {
        let shared_end = |other: &PathBuf| {
            path.components()
                .rev()
                .zip(other.components().rev())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let needed = paths.iter().filter(|other| *other != path).map(shared_end).max().unwrap_or(0) + 1;
        let skipped = path.components().count().saturating_sub(needed);
        path.components().skip(skipped).collect::<PathBuf>().display().to_string()
    };
    paths.iter().map(name).collect()
}

/// How many folders up from a path the root of its git repository is.
pub fn steps_to_repository(path: &Path) -> Option<usize> {
    path.ancestors().position(|folder| folder.join(".git").exists())
}

/// When a file was last written, in Unix seconds.
pub fn changed_at(path: &Path) -> Option<f64> {
    Some(
        path.metadata()
            .ok()?
            .modified()
            .ok()?
            .duration_since(std::time::UNIX_EPOCH)
            .ok()?
            .as_secs_f64(),
    )
}

/// The way from a folder to a path, with the slashes that every system reads.
pub fn relative(path: &Path, folder: &Path) -> String {
    let whole = |path: &Path| real(&std::path::absolute(Path::new(".").join(path)).unwrap_or_default());
    // The file's own name stays, since a link may be one of several that lead to it.
    let path = whole(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default());
    let folder = whole(folder);
    let shared = path.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    let parts: Vec<_> = up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typed_start_completes_to_folders_and_then_files() {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("more")).unwrap();
        for name in ["Models.json", "other.json", ".env"] {
            fs::write(root.path().join(name), "").unwrap();
        }
        let folder = format!("{}/", root.path().display());
        let ends = |start: &str| -> Vec<_> {
            let found = completions(&format!("\"{folder}{start}"));
            found
                .iter()
                .map(|found| found.text.strip_prefix(&folder).unwrap().to_owned())
                .collect()
        };
        assert_eq!(ends("mo"), ["more/", "Models.json"]);
        assert_eq!(ends(""), ["more/", "Models.json", "other.json"]);
        assert_eq!(ends("."), [".env"]);
        assert!(ends("none/").is_empty());
    }

    #[test]
    fn files_of_one_name_show_as_much_as_tells_them_apart() {
        let paths = ["/a/staging/eu/m.json", "/a/prod/eu/m.json", "/a/dev/m.json", "/a/b.json", "/a/b.json"];
        let names: Vec<_> = distinct_names(&paths).iter().map(|name| name.replace('\\', "/")).collect();
        assert_eq!(names, ["staging/eu/m.json", "prod/eu/m.json", "dev/m.json", "b.json", "b.json"]);
    }
}
