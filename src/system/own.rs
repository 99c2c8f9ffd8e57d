//! Modelcap's own files: versioned JSON that only the user can read.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug)]
pub struct Folders {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Folders {
    pub fn of_user() -> Option<Self> {
        let project = directories::ProjectDirs::from("", "", "Modelcap")?;
        Some(Self { config: project.config_dir().to_owned(), data: project.data_local_dir().to_owned() })
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// `None` if there is no file. One that is damaged, or from a later release, is set aside, never deleted.
pub(super) fn read<T: DeserializeOwned>(path: &Path, version: u32) -> Option<T> {
    let bytes = fs::read(path).ok()?;
    let file = serde_json::from_slice::<Versioned<T>>(&bytes)
        .ok()
        .filter(|file| file.version == version);
    if file.is_none() {
        let _ = set_aside(path);
    }
    Some(file?.content)
}

pub(super) fn set_aside(path: &Path) -> io::Result<()> {
    let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}")));
    fs::rename(path, names.find(|name| !name.exists()).unwrap_or_default())
}

pub(super) fn write(path: &Path, version: u32, content: &impl Serialize) -> io::Result<()> {
    create_folder(path.parent().unwrap_or(path))?;
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut options = atomic_write_file::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.open(path)?;
    let mut writer = BufWriter::new(&mut file);
    serde_json::to_writer_pretty(&mut writer, &Versioned { version, content })?;
    writer.flush()?;
    drop(writer);
    file.commit()
}

pub(super) fn create_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// An empty file that only the user can read, for what will hold keys.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path).map(drop)
}
