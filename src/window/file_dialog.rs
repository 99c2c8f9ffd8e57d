//! Opens the system's own file dialog, for the Browse button of a prompt. A prompt is Modelcap's dialog in
//! which the user types a path.

use std::path::{Path, PathBuf};
use std::pin::Pin;

use rfd::{AsyncFileDialog, FileHandle};

use crate::system::paths;
use crate::window::state::{App, Dialog, PromptKind};
use crate::window::views::dialogs::prompt_heading;

/// The files that the user will have picked, once the dialog closes.
type Picking = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

/// Opens the dialog for the prompt that is showing. The prompt gets the result in a later frame.
pub fn browse(app: &mut App, parent: &eframe::Frame) {
    let Some(Dialog::Prompt { prompt, .. }) = app.dialogs.last_mut() else { return };
    let typed = paths::from_typed_text(&prompt.typed);
    let mut dialog = AsyncFileDialog::new()
        .set_title(prompt_heading(&prompt.purpose))
        .set_parent(parent);

    let open_file = app.document.session.path.as_deref();
    if let Some(folder) = existing_folder(&typed).or(open_file.and_then(existing_folder)) {
        dialog = dialog.set_directory(folder);
    }

    // macOS wants the dialog to be made on this thread, so only the waiting happens on another.
    let picking: Picking = if prompt.purpose.writes() {
        let name = typed.file_name().unwrap_or_default().to_string_lossy();
        at_most_one(dialog.set_file_name(name).save_file())
    } else if prompt.purpose.takes_many() {
        let files = dialog.pick_files();
        Box::pin(async { files.await.unwrap_or_default() })
    } else if matches!(prompt.purpose, PromptKind::EigentFolder(_)) {
        at_most_one(dialog.pick_folder())
    } else {
        at_most_one(dialog.pick_file())
    };
    // A worker thread waits until the dialog closes.
    prompt.browse(move || pollster::block_on(picking).iter().map(PathBuf::from).collect(), &app.jobs);
}

/// The folder that `file` is in, if that folder exists.
fn existing_folder(file: &Path) -> Option<&Path> {
    file.parent().filter(|folder| folder.is_dir())
}

fn at_most_one(file: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Picking {
    Box::pin(async { file.await.into_iter().collect() })
}
