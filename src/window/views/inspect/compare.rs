//! The Inspect page's Compare tab, which asks two to four models the same question. The question is the one
//! in the page's form: a model and its settings, for which the answer says what Eigent would send.
//!
//! The answers make a table with a column for each model and a row for each fact. The rows in which the
//! answers differ are highlighted.

use egui::{Align, Color32, Frame, Layout, RichText, Stroke, Ui, vec2};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::tools::inspect::SideBySide;
use crate::window::state::{Inspector, ModelNames, Scene};
use crate::window::theme::{CONTROL_HEIGHT, colors, column, padding, space};
use crate::window::views::actions::redraw;
use crate::window::views::names;
use crate::window::widgets::{
    Button, Checkbox, Icon, Scroller, TextField, body, caption, muted, prose, row_of_height, strong,
    take_submission,
};

/// The share of the table's width that the column of labels takes, up to `column::FIELD`.
const LABEL_SHARE: f32 = 0.2;

const NOTHING_TO_COMPARE: &str = "Add another model to ask it the same question. \
    A model with an override is also shown without it.";

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    model_chooser(ui, scene, inspector);
    let comparison = inspector.side_by_side(scene);
    if comparison.headings.len() < 2 {
        prose(ui, muted(NOTHING_TO_COMPARE));
        return;
    }

    row_of_height(ui, CONTROL_HEIGHT, |ui| {
        Checkbox::new("Only the differences").show(ui, &mut inspector.shows_only_differences);
        ui.label(caption(&comparison.release));
    });

    // The models' names are outside the scroller, so that they stay in view over the rows.
    ui.spacing_mut().item_spacing.y = 0.0;
    let model_names = comparison.headings.iter().map(strong).collect();
    ComparisonRow { label: body(""), cells: model_names, is_highlighted: false }.show(ui);
    let max_width = f32::INFINITY;
    let scroller = Scroller::page("compared", max_width).margin(0.0);
    scroller.show(ui, |ui| fact_rows(ui, inspector, &comparison));
}

/// Draws the fields that add a model, and under them a button to remove each model that was added.
fn model_chooser(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector) {
    let has_room = inspector.compared_questions(scene).len() < SideBySide::MAX;
    row_of_height(ui, CONTROL_HEIGHT, |ui| add_model_fields(ui, scene, inspector, has_room));
    ui.horizontal_wrapped(|ui| {
        remove_buttons(ui, &mut inspector.others);
        if !has_room {
            ui.label(caption("At most four models fit. Remove one to add another."));
        }
    });
}

fn add_model_fields(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, has_room: bool) {
    let ModelNames { platform: typed_platform, model: typed_model } = &mut inspector.next_other;
    let width = ((ui.available_width() - column::LABEL) / 2.0).min(column::WIDE_FIELD);
    let platform_field = TextField::new("compare", "Other platform").hint("Platform").width(width);
    names::platform_field(ui, platform_field, scene.catalog(), typed_platform);
    let model_field = TextField::new("compare", "Other model").hint("Model").width(width);
    let model_response = names::model_field(ui, model_field, scene.catalog(), typed_platform, typed_model);

    let can_add = has_room && !typed_model.trim().is_empty();
    let add_button = Button::new("Add")
        .icon(Icon::Plus)
        .accessible_name("Add to the comparison")
        .enabled(can_add);
    let wants_to_add = add_button.clicked(ui) || take_submission(ui, &model_response);
    if !wants_to_add || !can_add {
        return;
    }

    // With no platform typed, the model is on the same one as the question's.
    let platform = if typed_platform.trim().is_empty() {
        inspector.form.question.platform.clone()
    } else {
        typed_platform.clone()
    };
    let model = std::mem::take(typed_model);
    inspector.others.push(ModelNames { platform, model });
    model_response.surrender_focus();
    redraw(ui);
}

/// Draws a button for each of `models`, and removes the model whose button is clicked.
fn remove_buttons(ui: &mut Ui, models: &mut Vec<ModelNames>) {
    let mut kept = Vec::new();
    for model in models.iter() {
        let label = Shown::name(&model.platform) + "/" + &Shown::name(&model.model);
        let button = Button::new(&label)
            .icon(Icon::X)
            .small()
            .accessible_name(format!("Stop comparing {label}"));
        if !button.clicked(ui) {
            kept.push(model.clone());
        }
    }
    if kept.len() < models.len() {
        *models = kept;
        redraw(ui);
    }
}

/// Draws a row for each fact, with a heading wherever the topic changes.
fn fact_rows(ui: &mut Ui, inspector: &Inspector, comparison: &SideBySide) {
    let mut current_topic = None;
    for fact in &comparison.rows {
        if inspector.shows_only_differences && !fact.differs {
            continue;
        }
        if current_topic != Some(fact.topic) {
            current_topic = Some(fact.topic);
            ui.add_space(space::PANEL);
            let heading = strong(fact.topic.heading());
            ComparisonRow { label: heading, cells: Vec::new(), is_highlighted: false }.show(ui);
        }

        let name = fact.name.label;
        let label = if fact.differs { format!("{name} differs") } else { name.to_owned() };
        let cells = fact.cells.iter().map(|value| value_text(value, fact.differs)).collect();
        ComparisonRow { label: muted(label), cells, is_highlighted: fact.differs }.show(ui);
    }
}

/// Styles one model's value for a fact. A dash stands for an answer that has no such fact.
fn value_text(value: &str, answers_differ: bool) -> RichText {
    if value.is_empty() {
        muted("–")
    } else if answers_differ {
        body(value).strong()
    } else {
        muted(value)
    }
}

/// A row of the table.
struct ComparisonRow {
    label: RichText,
    /// One cell for each model. A topic's heading has none, and its label spans the table.
    cells: Vec<RichText>,
    is_highlighted: bool,
}

impl ComparisonRow {
    fn show(self, ui: &mut Ui) {
        let fill = if self.is_highlighted { Tone::Accent.tint(ui) } else { Color32::TRANSPARENT };
        let frame = Frame::new().fill(fill).inner_margin(padding(space::SNUG, space::TIGHT));
        let rect = frame.show(ui, |ui| self.show_cells(ui)).response.rect;
        ui.painter()
            .hline(rect.x_range(), rect.bottom(), Stroke::new(1.0, colors(ui).hairline));
    }

    fn show_cells(self, ui: &mut Ui) {
        ui.set_width(ui.available_width());
        let row_width = ui.available_width();
        let label_width =
            if self.cells.is_empty() { row_width } else { (row_width * LABEL_SHARE).min(column::FIELD) };
        let cell_width = (row_width - label_width) / self.cells.len().max(1) as f32 - space::GROUP;

        ui.horizontal_top(|ui| {
            wrapping_cell(ui, self.label, label_width);
            for text in self.cells {
                wrapping_cell(ui, text, cell_width);
            }
        });
    }
}

fn wrapping_cell(ui: &mut Ui, text: RichText, width: f32) {
    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
        ui.set_width(width);
        prose(ui, text);
    });
}
