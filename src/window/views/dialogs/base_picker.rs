//! Choosing what new entries start from, and settling what the source does not say.

use egui::Ui;

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::proposal::{Base, starting_entry};
use crate::upstream::eigent::{Effort, Field, Transport};
use crate::upstream::models::{Model, Models, NeedsResponses};
use crate::window::state::{BasePicker, Scene};
use crate::window::theme::{CONTROL_HEIGHT, CONTROL_RADIUS, colors, space};
use crate::window::views::actions::redraw;
use crate::window::views::entry_controls;
use crate::window::widgets::{
    Callout, Checkbox, List, TextField, bright, caption, control_row, elided, fact, is_submitted, line, mono,
    name_and_note, prose, section, segmented, select_all, sides,
};

const TOOLTIP: &str =
    "The model behind the name. Modelcap fills in the efforts and the API from what it knows of that model.";

#[derive(Default)]
pub struct Picked {
    /// Another base was chosen.
    pub has_changed: bool,
    /// Enter was pressed in the search.
    pub is_entered: bool,
}

pub fn search_field() -> TextField<'static> {
    TextField::new("register", "Search models")
        .search()
        .hint("Search, e.g. gpt-6-luna")
}

/// Fills `height`.
pub fn search(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker, height: f32, takes_focus: bool) -> Picked {
    let (bottom, before) = (ui.cursor().top() + height, picker.base().cloned());
    line(ui, CONTROL_HEIGHT, |ui| elided(ui, "Which model does it run?").on_hover_text(TOOLTIP));
    if takes_focus {
        select_all(ui, search_field().id(), &picker.search);
    }
    let response = search_field().show(ui, &mut picker.search).on_hover_text(TOOLTIP);

    picker.follow_search(scene);
    let (_, rect) =
        ui.allocate_space(egui::vec2(ui.available_width(), (bottom - ui.cursor().top()).max(CONTROL_HEIGHT)));
    ui.painter()
        .rect_stroke(rect, CONTROL_RADIUS, (1.0, colors(ui).hairline), egui::StrokeKind::Inside);
    matches(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(1.0))), scene, picker);
    let has_changed = before.as_ref() != picker.base();
    if has_changed {
        redraw(ui);
    }
    Picked { has_changed, is_entered: is_submitted(ui, &response) }
}

fn matches(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker) {
    let bases = picker.matches(scene);
    let selected = bases.iter().position(|base| picker.is_chosen(base));
    let list = List::new("Bases", bases.len())
        .selected(selected)
        .driven_by(search_field().id());
    let suggested = picker.suggested(scene.models()).cloned().map(Base::Model);
    if let Some(index) = list.show(ui, |ui, index| row(ui, &bases[index], suggested.as_ref())).picked
        && !picker.is_chosen(&bases[index])
    {
        picker.choose(Some(bases[index].clone()));
    }
}

/// "low to max".
fn range(base: &Base) -> String {
    match (base.efforts().iter().min(), base.efforts().iter().max()) {
        (Some(low), Some(high)) if low != high => format!("{low} to {high}"),
        (Some(only), _) => only.to_string(),
        _ if matches!(base, Base::Model(model) if model.takes_no_effort()) => "no effort".to_owned(),
        _ => "not known".to_owned(),
    }
}

fn row(ui: &mut Ui, base: &Base, suggested: Option<&Base>) -> String {
    let (name, origin) = (Shown::name(base.name()), Shown::name(base.origin()));
    let (kind, label) = match base {
        Base::Model(_) if suggested == Some(base) => ("suggested by the name · ", format!("Model {name}")),
        Base::Model(_) => ("", format!("Model {name}")),
        Base::Entry(_) => ("copy this entry · ", format!("Copy {origin} / {name}")),
        Base::Custom(_) => {
            elided(ui, bright("Custom model…"));
            return "Custom model".to_owned();
        }
    };
    let left = |ui: &mut Ui| name_and_note(ui, &name, caption(&origin), bright);
    sides(ui, left, |ui| {
        ui.label(caption(kind.to_owned() + &range(base)))
            .on_hover_text("The efforts that it takes")
    });
    label
}

/// What is known of the chosen model, or the questions about a custom one. An entry is copied as it is.
///
/// Nothing above these changes with them, so they stay under the pointer.
pub fn values(ui: &mut Ui, picker: &mut BasePicker, platform: &str, name: &str, models: &Models) {
    let Some(base) = picker.base().cloned() else { return };
    match &base {
        Base::Entry(_) => {}
        Base::Model(model) => {
            facts(ui, model);
            base.why_no_entry()
                .iter()
                .for_each(|why| Callout::new(Tone::Neutral, why).show(ui));
        }
        Base::Custom(custom) => {
            section(ui, "The efforts that it takes");
            line(ui, CONTROL_HEIGHT, |ui| efforts(ui, picker, &custom.efforts));
            control_row(ui, "With tools", &entry_controls::tooltip(Field::ToolsTransport), |ui| {
                let now = starting_entry(&base, platform, name, models).entry.transport(true, None);
                if let Some(chosen) =
                    segmented(ui, "With tools", &now, &Transport::ALL.map(|it| (it, it.label())))
                {
                    picker.change_custom(|custom| custom.tools = Some(chosen));
                    redraw(ui);
                }
            });
        }
    }
}

fn facts(ui: &mut Ui, model: &Model) {
    section(ui, &Shown::name(&model.name));
    fact(ui, "Efforts", |ui| prose(ui, model.efforts_text()));
    match model.needs_responses {
        Some(NeedsResponses::ForTools(_)) => fact(ui, "API", |ui| prose(ui, "Needs Responses for tools")),
        Some(NeedsResponses::Always) => fact(ui, "API", |ui| prose(ui, "Needs Responses")),
        None => {}
    }
    if !model.sources.is_empty() {
        fact(ui, "Known from", |ui| prose(ui, Shown::new(model.sources_text())));
    }
}

fn efforts(ui: &mut Ui, picker: &mut BasePicker, taken: &[Effort]) {
    ui.spacing_mut().item_spacing.x = space::PANEL;
    for effort in Effort::ALL {
        let mut is_taken = taken.contains(&effort);
        if Checkbox::new(&format!("Takes {effort}"))
            .label(mono(effort.as_str()))
            .show(ui, &mut is_taken)
        {
            picker.change_custom(|custom| custom.set_effort(effort, is_taken));
            redraw(ui);
        }
    }
}
