//! Asking for a path or a git revision. A path can always be typed, since Linux may have no file dialog.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::Ui;

use super::{Shell, is_submitted};
use crate::app::{Action, App, Dialog, Example, Origin, PathPrompt, Purpose};
use crate::gui::theme::{ROW_HEIGHT, Tone};
use crate::gui::widgets::{
    Button, List, TextField, caption, elided, line, muted, note, prose, safe, select_all,
};
use crate::store::files;

/// The heading, what to choose, and the button.
fn words(purpose: &Purpose) -> [&'static str; 3] {
    match purpose {
        Purpose::Open => {
            ["Open a file", "A catalog or an override. You can also drop one on the window.", "Open"]
        }
        Purpose::SaveAs => {
            ["Save as", "The file is written as plain UTF-8, which is all that Eigent reads.", "Save"]
        }
        Purpose::Baseline => {
            ["Compare with another file", "Choose the file that is deployed now.", "Compare"]
        }
        Purpose::Reference => {
            ["The catalog behind the override", "It shows what the model does without the override.", "Use"]
        }
        Purpose::Journal => {
            ["Read Eigent's run journal", "It is only read, and a running Eigent is not disturbed.", "Read"]
        }
        Purpose::ModelList => [
            "Open a model list",
            "LiteLLM's model_prices_and_context_window.json, or api.json from models.dev.",
            "Open",
        ],
        Purpose::Update => [
            "Update from Eigent's catalog",
            "Choose model_capabilities.json from Eigent's backend. You pick the entries next.",
            "Compare",
        ],
        Purpose::CatalogFor(_) => {
            ["Add the override to a catalog", "The catalog opens, and shows the Resume impact first.", "Open"]
        }
    }
}

pub fn show(ui: &mut Ui, prompt: &mut PathPrompt, app: &mut App, shell: &Shell) {
    let [heading, sentence, verb] = words(&prompt.purpose);
    shell.heading(ui, 560.0, heading);
    prose(ui, muted(sentence));
    line(ui, 26.0, |ui| {
        let field =
            TextField::new("path", "Path").hint("Type or paste a path").width(ui.available_width() - 92.0);
        if shell.is_fresh {
            select_all(ui, field.id(), &prompt.typed);
        }
        let response = field.tone(prompt.error.as_ref().map(|_| Tone::Bad)).show(ui, &mut prompt.typed);
        prompt.error.take_if(|_| response.changed());
        if is_submitted(ui, &response) && !prompt.typed.trim().is_empty() {
            shell.out.push(Action::Confirm);
        }
        if Button::new("Browse…").width(84.0).clicked(ui) {
            browse(app, prompt, heading);
        }
    });
    if let Some(error) = &prompt.error {
        note(ui, Tone::Bad, error);
    }
    if matches!(
        prompt.purpose,
        Purpose::Open | Purpose::Baseline | Purpose::Reference | Purpose::CatalogFor(_)
    ) {
        known_files(ui, &prompt.purpose, app, shell);
    }
    let progress = |ui: &mut Ui| {
        if let Some(label) = app.jobs.progress() {
            ui.spinner();
            elided(ui, muted(format!("{label}…")));
        }
    };
    shell.footer(ui, progress, |ui| {
        let button = Button::new(verb).name(format!("{verb} this path")).primary_if(true);
        shell.button(ui, button.enabled(!prompt.typed.trim().is_empty()), Action::Confirm);
        shell.cancel(ui);
    });
}

fn known_files(ui: &mut Ui, purpose: &Purpose, app: &App, shell: &Shell) {
    let file = |path: &PathBuf, note: String| {
        (
            safe(&path.file_name().unwrap_or_default().to_string_lossy()),
            note,
            Action::Chosen(purpose.clone(), path.clone()),
        )
    };
    let folder = |path: &Path| safe(&path.parent().unwrap_or(path).to_string_lossy());
    let mut rows = Vec::from_iter(
        app.eigent_catalog.iter().map(|path| file(path, "The catalog that Eigent uses here".to_owned())),
    );
    let recent = app.settings.recent.iter().filter(|path| Some(*path) != app.eigent_catalog.as_ref());
    rows.extend(recent.map(|path| file(path, folder(path))));
    if *purpose == Purpose::Open {
        rows.extend(Example::ALL.map(|e| {
            (e.label().to_owned(), "Comes with Modelcap".to_owned(), Action::Open(Origin::Example(e)))
        }));
    }
    if rows.is_empty() {
        return;
    }
    ui.allocate_ui(egui::vec2(ui.available_width(), ROW_HEIGHT * rows.len().min(7) as f32), |ui| {
        let response = List::new("Known files", rows.len()).show(ui, |ui, index| {
            let (name, note, _) = &rows[index];
            elided(ui, egui::RichText::new(name).strong());
            elided(ui, caption(note));
            name.clone()
        });
        if let Some(index) = response.activated {
            shell.out.push(rows.swap_remove(index).2);
        }
    });
}

fn browse(app: &mut App, prompt: &PathPrompt, title: &str) {
    let typed = files::typed_path(&prompt.typed);
    let near =
        [Some(&typed), app.session.path.as_ref()].into_iter().flatten().filter_map(|path| path.parent());
    let mut dialog = rfd::AsyncFileDialog::new().set_title(title);
    if let Some(folder) = near.into_iter().find(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    // macOS wants the dialog made on this thread; only the waiting happens on another.
    let chosen: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match prompt.purpose {
        Purpose::SaveAs => Box::pin(
            dialog.set_file_name(typed.file_name().unwrap_or_default().to_string_lossy()).save_file(),
        ),
        _ => Box::pin(dialog.pick_file()),
    };
    let started = Instant::now();
    app.jobs.spawn(
        "",
        move || (pollster::block_on(chosen).map(|file| file.path().to_owned()), started.elapsed()),
        |app, (path, took)| {
            let Some(Dialog::Path(prompt)) = app.dialogs.last_mut() else { return };
            match path {
                Some(path) => {
                    prompt.typed = path.display().to_string();
                    let purpose = prompt.purpose.clone();
                    app.act(Action::Chosen(purpose, path));
                }
                // A missing dialog looks like Cancel, but comes sooner than any hand.
                None if took < Duration::from_millis(300) => {
                    prompt.error = Some(
                        "This desktop has no file dialog. Type the path, or drop the file here.".to_owned(),
                    );
                }
                None => {}
            }
        },
    );
}

pub fn git(ui: &mut Ui, typed: &mut String, error: Option<&str>, shell: &Shell) {
    shell.heading(ui, 440.0, "Compare with a git revision");
    prose(ui, muted("A branch, a tag or a commit, such as origin/main or HEAD~1."));
    let field = TextField::new("git", "Git revision");
    if shell.is_fresh {
        select_all(ui, field.id(), typed);
    }
    let response = field.show(ui, typed);
    if is_submitted(ui, &response) {
        shell.out.push(Action::Confirm);
    }
    if let Some(error) = error {
        note(ui, Tone::Bad, error);
    }
    shell.footer(
        ui,
        |_| {},
        |ui| {
            shell.button(ui, Button::new("Compare").primary_if(true), Action::Confirm);
            shell.cancel(ui);
        },
    );
}
