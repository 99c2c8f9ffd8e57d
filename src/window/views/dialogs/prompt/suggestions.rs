//! The list under the field that asks for a path. It suggests completions of what is typed. While the field
//! is empty, it suggests known files instead: the catalog that Eigent uses, recent files and the examples.

use std::path::Path;

use egui::{Id, Ui, vec2};

use crate::base::redact::Shown;
use crate::window::state::{DialogOutcome, Example, Prompt, PromptKind, Scene, VersionKind};
use crate::window::theme::{ROW_HEIGHT, colors};
use crate::window::widgets::{Icon, List, bright, caption, icon, name_label};

/// With more suggestions than this, the list scrolls.
const MAX_VISIBLE_ROWS: usize = 7;

/// One row of the list.
struct Suggestion {
    icon: Icon,
    name: Shown,
    /// Smaller text after the name, such as the file's folder.
    remark: Shown,
    effect: SuggestionEffect,
}

/// What taking a suggestion does.
pub enum SuggestionEffect {
    /// Puts this text in the field.
    Complete(String),
    /// Ends the dialog with this outcome.
    Finish(DialogOutcome),
}

/// Draws the list, and returns the effect of the suggestion that the user took, if any.
///
/// The focus can stay in the field: the arrow keys highlight a suggestion from there, and Enter takes it.
pub fn show(
    ui: &mut Ui,
    scene: &Scene,
    prompt: &mut Prompt,
    field_id: Id,
    is_field_submitted: bool,
) -> Option<SuggestionEffect> {
    let is_field_empty = prompt.typed.trim().is_empty();
    let mut suggestions =
        if is_field_empty { known_files(scene, &prompt.purpose) } else { completions(prompt) };
    if suggestions.is_empty() {
        return None;
    }

    let list = List::new("Known files", suggestions.len())
        .selected(prompt.highlighted)
        .driven_by(field_id);
    let height = ROW_HEIGHT * suggestions.len().min(MAX_VISIBLE_ROWS) as f32;
    let area = ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        list.show(ui, |ui, index| suggestion_row(ui, &suggestions[index]))
    });
    let response = area.inner;

    // A row is picked by a click or an arrow key, and activated by a click or Enter. The list may have become
    // shorter since the row was highlighted.
    let highlighted = response.picked.or(prompt.highlighted);
    prompt.highlighted = highlighted.filter(|index| *index < suggestions.len());

    let taken_index = match response.activated {
        Some(index) => index,
        None if is_field_submitted => prompt.highlighted?,
        None => return None,
    };
    Some(suggestions.swap_remove(taken_index).effect)
}

/// Draws one suggestion, and returns the row's accessible name.
fn suggestion_row(ui: &mut Ui, suggestion: &Suggestion) -> String {
    icon(ui, suggestion.icon, colors(ui).muted);
    name_label(ui, &suggestion.name, bright);
    name_label(ui, &suggestion.remark, caption);
    suggestion.name.to_string()
}

/// The files and folders that the typed path could be completed to.
fn completions(prompt: &Prompt) -> Vec<Suggestion> {
    let mut suggestions = Vec::new();
    for completion in &prompt.completions {
        if completion.text == prompt.typed {
            continue;
        }
        suggestions.push(Suggestion {
            icon: if completion.is_folder { Icon::Folder } else { Icon::File },
            name: Shown::id(&completion.name),
            remark: Shown::default(),
            effect: SuggestionEffect::Complete(completion.text.clone()),
        });
    }
    suggestions
}

/// The catalogs and overrides that Modelcap knows of, for a prompt that asks for such a file.
fn known_files(scene: &Scene, purpose: &PromptKind) -> Vec<Suggestion> {
    let asks_for_catalog = matches!(
        purpose,
        PromptKind::Open
            | PromptKind::Compare(VersionKind::File)
            | PromptKind::Reference
            | PromptKind::CatalogFor(_)
    );
    if !asks_for_catalog {
        return Vec::new();
    }

    let mut suggestions = Vec::new();
    let catalog_in_use = scene.machine.catalog_in_use.as_ref();
    if let Some(path) = catalog_in_use {
        suggestions.push(file_suggestion(scene, purpose, path, "The catalog that Eigent uses here".into()));
    }

    for path in &scene.machine.settings.recent {
        if Some(path) != catalog_in_use {
            let folder = Shown::path(path.parent().unwrap_or(path));
            suggestions.push(file_suggestion(scene, purpose, path, folder));
        }
    }

    if *purpose == PromptKind::Open {
        for example in Example::ALL {
            suggestions.push(Suggestion {
                icon: Icon::BookOpen,
                name: example.label().into(),
                remark: "Comes with Modelcap".into(),
                effect: SuggestionEffect::Finish(DialogOutcome::OpenExample(example)),
            });
        }
    }
    suggestions
}

/// A suggestion that answers the prompt with `path`.
fn file_suggestion(scene: &Scene, purpose: &PromptKind, path: &Path, remark: Shown) -> Suggestion {
    let outcome = DialogOutcome::UsePaths(purpose.clone(), vec![path.to_owned()]);
    Suggestion {
        icon: Icon::File,
        name: scene.machine.name_of(path),
        remark,
        effect: SuggestionEffect::Finish(outcome),
    }
}
