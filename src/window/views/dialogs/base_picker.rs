//! The controls for choosing a new entry's [`StartingPoint`], called its base here: a known model, an
//! existing entry to copy, or a custom model whose efforts the user ticks. [`search`] draws the search field
//! and its list, and [`details`] draws what was chosen.

use egui::{StrokeKind, Ui, UiBuilder, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::proposal::{StartingPoint, starting_entry};
use crate::upstream::eigent::{Effort, Field, Transport};
use crate::upstream::models::{ModelFacts, Models, NeedsResponses};
use crate::window::state::{BasePicker, Scene};
use crate::window::theme::{CONTROL_HEIGHT, CONTROL_RADIUS, colors, space};
use crate::window::views::actions::redraw;
use crate::window::views::entry_controls;
use crate::window::widgets::{
    Callout, Checkbox, List, TextField, bright, caption, control_row, elided, labelled_fact, left_and_right,
    mono, name_and_note, prose, row_of_height, section_heading, segmented, select_all, take_submission,
};

const SEARCH_TOOLTIP: &str =
    "The model behind the name. Modelcap fills in the efforts and the API from what it knows of that model.";

/// What the user did in the search during this pass.
pub struct SearchResponse {
    /// Whether another base was chosen, by typing or in the list.
    pub has_base_changed: bool,
    /// Whether Enter was pressed in the search field.
    pub is_submitted: bool,
}

/// Draws the search field and the list of matching bases, which together fill `height`.
pub fn search(
    ui: &mut Ui,
    scene: &Scene,
    picker: &mut BasePicker,
    height: f32,
    takes_focus: bool,
) -> SearchResponse {
    let bottom = ui.cursor().top() + height;
    let previous_base = picker.base().cloned();

    row_of_height(ui, CONTROL_HEIGHT, |ui| {
        elided(ui, "Which model does it run?").on_hover_text(SEARCH_TOOLTIP)
    });
    if takes_focus {
        select_all(ui, search_field().id(), &picker.search);
    }
    let response = search_field().show(ui, &mut picker.search).on_hover_text(SEARCH_TOOLTIP);
    // This chooses the best match if the search has changed.
    picker.follow_search(scene);

    let list_height = (bottom - ui.cursor().top()).max(CONTROL_HEIGHT);
    let (_, outline) = ui.allocate_space(vec2(ui.available_width(), list_height));
    ui.painter()
        .rect_stroke(outline, CONTROL_RADIUS, (1.0, colors(ui).hairline), StrokeKind::Inside);
    let inside_outline = UiBuilder::new().max_rect(outline.shrink(1.0));
    base_list(&mut ui.new_child(inside_outline), scene, picker);

    let has_base_changed = previous_base.as_ref() != picker.base();
    if has_base_changed {
        redraw(ui);
    }
    SearchResponse { has_base_changed, is_submitted: take_submission(ui, &response) }
}

fn search_field() -> TextField<'static> {
    TextField::new("register", "Search models")
        .search()
        .hint("Search, e.g. gpt-6-luna")
}

/// Lists the bases that match the search. The arrow keys move through them from the search field too.
fn base_list(ui: &mut Ui, scene: &Scene, picker: &mut BasePicker) {
    let bases = picker.matches(scene);
    let selected = bases.iter().position(|base| picker.is_chosen(base));
    let suggested = picker.suggested(scene.models()).cloned().map(StartingPoint::Model);

    let list = List::new("Bases", bases.len())
        .selected(selected)
        .driven_by(search_field().id());
    let response = list.show(ui, |ui, index| base_row(ui, &bases[index], suggested.as_ref()));
    if let Some(index) = response.picked
        && !picker.is_chosen(&bases[index])
    {
        picker.choose(Some(bases[index].clone()));
    }
}

/// Draws one base, and returns the row's accessible name. `suggested` is the model that the new entry's name
/// hints at, as `prod-luna-eu` does at `gpt-6-luna`.
fn base_row(ui: &mut Ui, base: &StartingPoint, suggested: Option<&StartingPoint>) -> String {
    if matches!(base, StartingPoint::Custom(_)) {
        elided(ui, bright("Custom model…"));
        return "Custom model".to_owned();
    }

    let name = Shown::name(base.name());
    let origin = Shown::name(base.origin());
    let is_entry = matches!(base, StartingPoint::Entry(_));
    let efforts = effort_range(base);
    let remark = if is_entry {
        format!("copy this entry · {efforts}")
    } else if suggested == Some(base) {
        format!("suggested by the name · {efforts}")
    } else {
        efforts
    };
    left_and_right(
        ui,
        |ui| name_and_note(ui, &name, caption(&origin), bright),
        |ui| ui.label(caption(remark)).on_hover_text("The efforts that it takes"),
    );

    if is_entry { format!("Copy {origin} / {name}") } else { format!("Model {name}") }
}

/// The efforts that a base takes, in a few words such as "low to max".
fn effort_range(base: &StartingPoint) -> String {
    let efforts = base.efforts();
    let takes_no_effort = matches!(base, StartingPoint::Model(model) if model.takes_no_effort());
    match (efforts.iter().min(), efforts.iter().max()) {
        (Some(lowest), Some(highest)) if lowest != highest => format!("{lowest} to {highest}"),
        (Some(only), _) => only.to_string(),
        (None, _) if takes_no_effort => "no effort".to_owned(),
        (None, _) => "not known".to_owned(),
    }
}

/// Draws what is known of the chosen model, or the questions about a custom one. `platform` and `name` are
/// those of the entry that is being made.
///
/// Put nothing above this that changes with the answers, or the controls will move from under the pointer.
pub fn details(ui: &mut Ui, picker: &mut BasePicker, platform: &str, name: &str, models: &Models) {
    let Some(base) = picker.base().cloned() else { return };
    match &base {
        // An entry is copied as it is, so there is nothing to ask.
        StartingPoint::Entry(_) => {}
        StartingPoint::Model(model) => {
            model_facts(ui, model);
            if let Some(reason) = base.why_no_entry() {
                Callout::new(Tone::Neutral, reason).show(ui);
            }
        }
        StartingPoint::Custom(custom) => {
            section_heading(ui, "The efforts that it takes");
            row_of_height(ui, CONTROL_HEIGHT, |ui| effort_checkboxes(ui, picker, &custom.efforts));

            let entry = starting_entry(&base, platform, name, models).entry;
            let has_tools = true;
            let api_mode = None;
            tools_transport_row(ui, picker, entry.transport(has_tools, api_mode));
        }
    }
}

fn model_facts(ui: &mut Ui, model: &ModelFacts) {
    section_heading(ui, &Shown::name(&model.name));
    labelled_fact(ui, "Efforts", |ui| prose(ui, model.efforts_text()));
    match model.needs_responses {
        Some(NeedsResponses::ForTools(_)) => {
            labelled_fact(ui, "API", |ui| prose(ui, "Needs Responses for tools"))
        }
        Some(NeedsResponses::Always) => labelled_fact(ui, "API", |ui| prose(ui, "Needs Responses")),
        None => {}
    }
    if !model.sources.is_empty() {
        labelled_fact(ui, "Known from", |ui| prose(ui, Shown::new(model.sources_text())));
    }
}

/// Asks which efforts a custom model takes.
fn effort_checkboxes(ui: &mut Ui, picker: &mut BasePicker, taken: &[Effort]) {
    ui.spacing_mut().item_spacing.x = space::PANEL;
    for effort in Effort::ALL {
        let accessible_name = format!("Takes {effort}");
        let checkbox = Checkbox::new(&accessible_name).label(mono(effort.as_str()));
        let mut is_taken = taken.contains(&effort);
        if checkbox.show(ui, &mut is_taken) {
            picker.change_custom(|custom| custom.set_effort(effort, is_taken));
            redraw(ui);
        }
    }
}

/// Asks which transport (the Chat Completions or the Responses API) carries a custom model's requests when
/// they have tools.
fn tools_transport_row(ui: &mut Ui, picker: &mut BasePicker, current: Transport) {
    let options = Transport::ALL.map(|transport| (transport, transport.label()));
    control_row(ui, "With tools", &entry_controls::field_tooltip(Field::ToolsTransport), |ui| {
        if let Some(chosen) = segmented(ui, "With tools", &current, &options) {
            picker.change_custom(|custom| custom.tools = Some(chosen));
            redraw(ui);
        }
    });
}
