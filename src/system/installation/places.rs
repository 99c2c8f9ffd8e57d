//! The places where Eigent keeps its files on macOS, Windows and Linux.
//!
//! The "backend" is the folder with Eigent's Python code and its built-in catalog. Every system's
//! places are tried on every system, which costs little and also works for a home folder that was
//! copied from another one.

use std::path::{Path, PathBuf};

use super::machine::{EigentHome, file_name, list_folder};

/// The backend of the first Eigent application that is found in the usual places.
pub fn installed_backend(home: &EigentHome) -> Option<PathBuf> {
    for folder in application_folders(home) {
        for application in list_folder(&folder) {
            if is_eigent_application(&application)
                && let Some(backend) = backend_inside(&application)
            {
                return Some(backend);
            }
        }
    }
    None
}

/// The backend that belongs to a path which the user named.
pub fn backend_near(path: &Path) -> Option<PathBuf> {
    if let Some(backend) = backend_inside(path) {
        return Some(backend);
    }
    if !path.exists() {
        return None;
    }
    // The user may have pointed too deep: at the backend, or at the catalog itself.
    path.ancestors().find(|folder| has_built_in_catalog(folder)).map(Path::to_owned)
}

pub fn built_in_catalog_path(backend: &Path) -> PathBuf {
    backend.join("app").join("workspace_config").join("model_capabilities.json")
}

fn has_built_in_catalog(backend: &Path) -> bool {
    built_in_catalog_path(backend).exists()
}

/// The folders that may hold applications, in the order in which they are searched.
fn application_folders(home: &EigentHome) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(local_app_data) = home.folder_from_variable("LOCALAPPDATA") {
        folders.push(local_app_data.join("Programs"));
    }
    folders.push(home.path().join("AppData").join("Local").join("Programs"));
    if let Some(program_files) = home.folder_from_variable("PROGRAMFILES") {
        folders.push(program_files);
    }
    folders.extend_from_slice(&home.application_folders);
    folders.push(home.path().join("Applications"));
    folders.push(home.path().to_owned());
    folders
}

fn is_eigent_application(path: &Path) -> bool {
    match file_name(path) {
        "Eigent" | "Eigent.app" => true,
        // Every extracted AppImage has this name, so its content must show that it is Eigent.
        "squashfs-root" => {
            path.join("eigent.desktop").exists()
                || backend_inside(path).is_some_and(|backend| has_built_in_catalog(&backend))
        }
        // A running AppImage is mounted under a name such as `.mount_EigentAb12Cd`.
        name => name.to_lowercase().starts_with(".mount_eigent"),
    }
}

/// The backend inside a source checkout, an application, or an application's resources.
fn backend_inside(folder: &Path) -> Option<PathBuf> {
    let candidates = [
        folder.join("backend"),
        folder.join("resources").join("backend"),
        folder.join("Resources").join("backend"),
        folder.join("Contents").join("Resources").join("backend"),
    ];
    candidates.into_iter().find(|backend| backend.is_dir())
}

/// The folder in which Eigent's desktop app keeps the user's data, such as `~/.config/eigent`.
pub fn user_data(home: &EigentHome) -> Option<PathBuf> {
    let mut parents = Vec::new();
    for variable in ["XDG_CONFIG_HOME", "APPDATA"] {
        if let Some(folder) = home.folder_from_variable(variable) {
            parents.push(folder);
        }
    }
    parents.push(home.path().join("Library").join("Application Support"));
    parents.push(home.path().join("AppData").join("Roaming"));
    parents.push(home.path().join(".config"));

    parents
        .iter()
        .map(|parent| parent.join("eigent"))
        .find(|folder| folder.is_dir())
}

/// Eigent's log file. macOS has a folder for logs, and elsewhere it is among the user's data.
pub fn log_file(home: &EigentHome, user_data: Option<&Path>) -> Option<PathBuf> {
    let mut folders = vec![home.path().join("Library/Logs/eigent")];
    if let Some(user_data) = user_data {
        folders.push(user_data.join("logs"));
    }
    folders.iter().map(|folder| folder.join("main.log")).find(|log| log.is_file())
}
