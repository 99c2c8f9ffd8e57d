//! Recognises a model name that holds a path in someone's home folder, which Eigent rejects. For example,
//! `/home/ann/qwen.gguf` is such a name, but `/Users/Shared/qwen.gguf` isn't.

/// The message for a model whose name [`is_home_path`].
pub const HOME_PATH_MESSAGE: &str = "Eigent rejects a model whose name has a path in a home folder. \
    Serve it under another name, with --served-model-name in vLLM or --alias in llama.cpp.";

/// Whether a name holds a path in someone's home folder, such as `/home/ann/qwen.gguf`. Eigent rejects such a
/// name.
pub fn is_home_path(name: &str) -> bool {
    if !name.contains(['/', '\\']) {
        return false;
    }
    let name = name.to_lowercase();
    name.contains("~/")
        || name.contains("~\\")
        || has_user_folder(&name, "/home/", '/')
        || has_user_folder(&name, "/users/", '/')
        || has_user_folder(&name, ":\\users\\", '\\')
}

/// Whether `path` has the folder `parent`, followed by a user's name and a `separator`.
fn has_user_folder(path: &str, parent: &str, separator: char) -> bool {
    /// Folders that Eigent doesn't count as someone's home.
    const SHARED_FOLDERS: [&str; 3] = ["shared", "public", "node"];

    for (start, _) in path.match_indices(parent) {
        let after_parent = &path[start + parent.len()..];
        let Some((user, _)) = after_parent.split_once(separator) else { continue };
        if !user.is_empty() && !SHARED_FOLDERS.contains(&user) {
            return true;
        }
    }
    false
}
