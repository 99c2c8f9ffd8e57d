//! Inputs for a provider and a model, with completion from the catalog and the Deuz table.

use egui::{Response, Ui};

use super::widgets::TextField;
use crate::eigent::Catalog;
use crate::inspect::suggest;

pub fn platform(ui: &mut Ui, field: TextField, catalog: &Catalog, platform: &mut String) -> Response {
    let offer = |typed: &str| {
        suggest::platforms(Some(catalog), typed).into_iter().map(|name| (name, String::new())).collect()
    };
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
        suggest::models(Some(catalog), platform, typed).into_iter().map(|s| (s.model, s.platform)).collect()
    };
    let (response, taken) = field.completing(ui, model, offer);
    if let Some((_, its_platform)) = taken {
        *platform = its_platform;
    }
    response
}
