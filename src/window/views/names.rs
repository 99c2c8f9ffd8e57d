//! Text fields for the name of a platform and of a model. They offer the names that Eigent's settings, the
//! catalog and Deuz know as completions. Deuz is a TypeScript library that calls the same models.

use egui::{Response, Ui};

use crate::tools::inspect::suggest;
use crate::upstream::eigent::Catalog;
use crate::window::widgets::{Completion, TextField};

/// Eigent has aliases for some platforms, so one platform can have two names.
#[derive(Clone, Copy)]
enum PlatformSpelling {
    /// The name in a request, which may be an alias.
    Request,
    /// The name that an entry must have, which is the one that the alias stands for.
    Entry,
}

/// Shows a field for a platform as a request spells it.
pub fn platform_field(ui: &mut Ui, field: TextField, catalog: &Catalog, platform: &mut String) -> Response {
    show_platform_field(ui, field, catalog, platform, PlatformSpelling::Request)
}

/// Shows a field for a platform as an entry must spell it.
pub fn entry_platform_field(
    ui: &mut Ui,
    field: TextField,
    catalog: &Catalog,
    platform: &mut String,
) -> Response {
    show_platform_field(ui, field, catalog, platform, PlatformSpelling::Entry)
}

fn show_platform_field(
    ui: &mut Ui,
    field: TextField,
    catalog: &Catalog,
    platform: &mut String,
    spelling: PlatformSpelling,
) -> Response {
    let mut response =
        field.show_with_completions(ui, platform, |typed| platform_completions(catalog, typed, spelling));
    if response.accepted.is_some() {
        response.field.mark_changed();
    }
    response.field
}

fn platform_completions(catalog: &Catalog, typed: &str, spelling: PlatformSpelling) -> Vec<Completion> {
    let mut completions = Vec::new();
    for suggestion in suggest::platforms(Some(catalog), typed) {
        let name = match spelling {
            PlatformSpelling::Request => suggestion.name.to_string(),
            PlatformSpelling::Entry => suggestion.entry_name().to_owned(),
        };
        completions.push(Completion::new(name, suggestion.label.unwrap_or_default().to_owned()));
    }
    completions
}

/// Shows a field for a model. Accepting a completion also sets `platform` to the one that the model is on.
pub fn model_field(
    ui: &mut Ui,
    field: TextField,
    catalog: &Catalog,
    platform: &mut String,
    model: &mut String,
) -> Response {
    let response =
        field.show_with_completions(ui, model, |typed| model_completions(catalog, platform, typed));
    if let Some(accepted) = response.accepted
        && !accepted.is_as_typed
    {
        // `model_completions` puts each model's platform in its note.
        *platform = accepted.note;
    }
    response.field
}

/// The models that match what is typed, each with its platform as the note.
fn model_completions(catalog: &Catalog, platform: &str, typed: &str) -> Vec<Completion> {
    let suggestions = suggest::models(Some(catalog), platform, typed);
    let mut completions = Vec::new();

    // One name is often the start of another, as gpt-5 is of gpt-5.5. So the typed text is offered as the
    // first completion, and Enter can keep it.
    let is_start_of_a_name =
        !typed.is_empty() && suggestions.iter().any(|suggestion| suggestion.model.starts_with(typed));
    let is_suggested = suggestions.iter().any(|suggestion| suggestion.model == typed);
    if is_start_of_a_name && !is_suggested {
        completions.push(Completion::as_typed(typed));
    }

    for suggestion in suggestions {
        completions.push(Completion::new(suggestion.model, suggestion.platform));
    }
    completions
}
