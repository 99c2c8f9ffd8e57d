//! Inputs for a platform and a model, with completion from Eigent's settings, the catalog and Deuz.

use egui::{Response, Ui};

use crate::tools::inspect::suggest;
use crate::upstream::eigent::Catalog;
use crate::window::widgets::{Completion, TextField};

/// The platform as a request spells it.
pub fn platform(ui: &mut Ui, field: TextField, catalog: &Catalog, platform: &mut String) -> Response {
    completed_platform(ui, field, catalog, platform, |offered| offered.name.to_string())
}

/// The platform as an entry must spell it, which is after Eigent's aliasing.
pub fn entry_platform(ui: &mut Ui, field: TextField, catalog: &Catalog, platform: &mut String) -> Response {
    completed_platform(ui, field, catalog, platform, |offered| offered.entry_name().to_owned())
}

fn completed_platform(
    ui: &mut Ui,
    field: TextField,
    catalog: &Catalog,
    platform: &mut String,
    spelling: fn(&suggest::Platform) -> String,
) -> Response {
    let completion = |offered: &suggest::Platform| Completion {
        text: spelling(offered),
        note: offered.label.unwrap_or_default().to_owned(),
    };
    let offer = |typed: &str| suggest::platforms(Some(catalog), typed).iter().map(completion).collect();
    let (mut response, taken) = field.completing(ui, platform, offer);
    if taken.is_some() {
        response.mark_changed();
    }
    response
}

/// Taking a completion also sets the platform that it is on.
pub fn model(
    ui: &mut Ui,
    field: TextField,
    catalog: &Catalog,
    platform: &mut String,
    model: &mut String,
) -> Response {
    let offer = |typed: &str| {
        let models = suggest::models(Some(catalog), platform, typed);
        // The start of one name is often another, as gpt-5 is of gpt-5.5, so Enter must be able to keep it.
        let may_be_whole = !typed.is_empty() && models.iter().any(|offered| offered.model.starts_with(typed));
        let is_offered = models.iter().any(|offered| offered.model == typed);
        let own = (may_be_whole && !is_offered).then(|| Completion::as_typed(typed));
        let offers = models
            .into_iter()
            .map(|offered| Completion { text: offered.model, note: offered.platform });
        own.into_iter().chain(offers).collect()
    };
    let (response, taken) = field.completing(ui, model, offer);
    if let Some(taken) = taken.filter(|taken| !taken.is_as_typed()) {
        *platform = taken.note;
    }
    response
}
