//! The system's dialog for choosing files.

use std::path::PathBuf;
use std::pin::Pin;

use rfd::{AsyncFileDialog, FileHandle};

use crate::system::paths;
use crate::window::state::{App, Dialog, PromptKind};
use crate::window::views::dialogs::prompt_heading;

/// Opens it for the prompt that is showing.
pub fn browse(app: &mut App, parent: &eframe::Frame) {
    let Some(Dialog::Prompt { prompt, .. }) = app.dialogs.last_mut() else { return };
    let typed = paths::typed(&prompt.typed);
    let mut dialog = AsyncFileDialog::new()
        .set_title(prompt_heading(&prompt.purpose))
        .set_parent(parent);
    let near = [Some(&typed), app.document.session.path.as_ref()]
        .into_iter()
        .flatten()
        .filter_map(|path| path.parent());
    if let Some(folder) = near.into_iter().find(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    // macOS wants the dialog made on this thread; only the waiting happens on another.
    let chosen: Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>> = match &prompt.purpose {
        purpose if purpose.writes() => one(dialog
            .set_file_name(typed.file_name().unwrap_or_default().to_string_lossy())
            .save_file()),
        purpose if purpose.takes_many() => {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        }
        PromptKind::EigentFolder(_) => one(dialog.pick_folder()),
        _ => one(dialog.pick_file()),
    };
    prompt.browse(move || pollster::block_on(chosen).iter().map(PathBuf::from).collect(), &app.jobs);
}

fn one(
    file: impl Future<Output = Option<FileHandle>> + Send + 'static,
) -> Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>> {
    Box::pin(async { Vec::from_iter(file.await) })
}
