//! The Inspect page's "All models" tab, which the code calls the matrix.
//!
//! It is a table with a row for each entry of the catalog and for each model known to Deuz, a TypeScript
//! library that calls the same models. A row's *engine* says whether it is Eigent's or Deuz's. The main
//! columns say what is sent for each effort. A [`Heading`] stands for one column.

use egui::{Align, Frame, Layout, Margin, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2};
use egui_extras::{Column, TableBuilder};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::inspect::matrix::{ExtraColumns, FILTER_HINT, Heading, MatrixModel, MatrixOptions};
use crate::window::state::{Action, Inspector, Scene};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, char_width, column, ends, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::grid_cell;
use crate::window::widgets::{
    Button, Callout, Checkbox, EmptyState, Icon, TextField, bright, caption, elided, from_the_right, menu,
    menu_item, muted, name_label, row_of_height, scroll_by_keys,
};

/// The share of the page's width that the platform's column and each effort's column get, within limits.
const COLUMN_SHARE: f32 = 0.1;

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, actions: &Actions) {
    let models = inspector.all_models(scene);
    let options_before = inspector.matrix.clone();
    let options = &mut inspector.matrix;

    let margin = Margin { top: space::PANEL as i8, ..ends(space::PANEL, space::GROUP) };
    Frame::new().inner_margin(margin).show(ui, |ui| {
        row_of_height(ui, CONTROL_HEIGHT, |ui| option_controls(ui, options, models.len()));
        if scene.accepted_catalog().is_none() {
            let text =
                "This holds only once the open file's errors are fixed. Until then, every model fails.";
            Callout::new(Tone::Warn, text).show(ui);
        }

        if models.is_empty() {
            no_matches(ui, &mut options.filter);
        } else {
            let page_width = ui.available_width();
            ScrollArea::horizontal().show(ui, |ui| table(ui, scene, &models, options, page_width, actions));
        }
    });

    // The rows were filtered and sorted by the options as they were before this frame's input.
    if *options != options_before {
        redraw(ui);
    }
}

fn option_controls(ui: &mut Ui, options: &mut MatrixOptions, model_count: usize) {
    TextField::new("matrix", "Filter models")
        .search()
        .hint(FILTER_HINT)
        .width(column::WIDE_FIELD)
        .show(ui, &mut options.filter);
    Checkbox::new("Matrix with tools")
        .label("With tools")
        .show(ui, &mut options.tools);
    menu(ui, Button::new("More columns").quiet().drop_down(), |ui| extra_column_items(ui, options));
    from_the_right(ui, |ui| elided(ui, muted(count(model_count, "model", "models"))));
}

fn extra_column_items(ui: &mut Ui, options: &mut MatrixOptions) {
    for extra in ExtraColumns::ALL {
        let is_shown = options.extras.contains(&extra);
        let is_clicked = menu_item(ui, extra.label(), "", Some(is_shown));
        if is_clicked && is_shown {
            options.extras.remove(&extra);
        } else if is_clicked {
            options.extras.insert(extra);
        }
    }
}

fn no_matches(ui: &mut Ui, filter: &mut String) {
    let sentence = format!("No model has “{}”.", Shown::name(filter.as_str()));
    EmptyState::new(Icon::SearchX, "No matches", &sentence).show_with(ui, |ui| {
        if Button::new("Clear the filter").clicked(ui) {
            filter.clear();
        }
    });
}

fn table(
    ui: &mut Ui,
    scene: &Scene,
    models: &[MatrixModel],
    options: &mut MatrixOptions,
    page_width: f32,
    actions: &Actions,
) {
    let headings = options.headings();
    ui.spacing_mut().item_spacing = Vec2::ZERO;
    let visible_height = ui.available_height() - ROW_HEIGHT;
    let total_height = ROW_HEIGHT * models.len() as f32;

    let mut builder = TableBuilder::new(ui)
        .id_salt(("matrix", headings.len()))
        .auto_shrink(false)
        .animate_scrolling(false)
        .cell_layout(Layout::left_to_right(Align::Center))
        .cell_margin(padding(space::HAIR, 0.0));
    for width in column_widths(&headings, page_width) {
        builder = builder.column(Column::exact(width).clip(true));
    }

    let with_header = builder.header(ROW_HEIGHT, |mut header| {
        for &heading in &headings {
            header.col(|ui| sort_button(ui, options, heading));
        }
    });
    with_header.body(|mut body| {
        scroll_by_keys(body.ui_mut(), visible_height, total_height);
        body.rows(ROW_HEIGHT, models.len(), |mut row| {
            let model = &models[row.index()];
            for &heading in &headings {
                row.col(|ui| show_cell(ui, scene, model, heading, options, actions));
            }
        });
    });
}

/// The width of each column. The Model column takes what the others leave.
fn column_widths(headings: &[Heading], page_width: f32) -> Vec<f32> {
    let others_width: f32 = headings
        .iter()
        .map(|&heading| fixed_width(heading, page_width) + space::TIGHT)
        .sum();
    // With columns after the efforts the table scrolls anyway, so the Model column needn't be squeezed.
    let ends_with_efforts = matches!(headings.last(), Some(Heading::Effort(_)));
    let min_model_width = if ends_with_efforts { column::CHOICE } else { column::NAME };
    let model_width = (page_width - others_width - space::PANEL).max(min_model_width);

    let mut widths = Vec::new();
    for &heading in headings {
        let width = if heading == Heading::Model { model_width } else { fixed_width(heading, page_width) };
        widths.push(width.floor());
    }
    widths
}

/// The width of a column, or zero for the Model column, which has no fixed width.
fn fixed_width(heading: Heading, page_width: f32) -> f32 {
    match heading {
        Heading::Engine => column::WORD,
        Heading::Model => 0.0,
        Heading::Platform => (page_width * COLUMN_SHARE).max(column::BADGE),
        Heading::Endpoint => column::CHOICE,
        Heading::Effort(_) | Heading::EffortNone => {
            (page_width * COLUMN_SHARE - space::PANEL).clamp(column::SHORT_LABEL, column::WIDE_LABEL)
        }
        Heading::MaxOutput | Heading::Feature(_) => {
            let label_width = heading.label().len() as f32 * char_width::SMALL;
            (label_width + 2.0 * space::INSET).max(column::CHOICE)
        }
    }
}

/// Draws a column's heading. A click sorts by that column, and a second click reverses the order.
fn sort_button(ui: &mut Ui, options: &mut MatrixOptions, heading: Heading) {
    let is_sort_column = options.sort == heading;
    // Sorting by engine is the default, and gets no arrow.
    let arrow = if !is_sort_column || heading == Heading::Engine {
        ""
    } else if options.descending {
        " ↓"
    } else {
        " ↑"
    };
    let tone = if is_sort_column { Tone::Accent } else { Tone::Neutral };
    let button = Button::new(format!("{}{arrow}", heading.label()))
        .accessible_name(format!("Sort by {}", heading.label()))
        .tooltip(format!("{}. Click to sort.", column_meaning(heading)))
        .toned(tone)
        .small();

    if button.clicked(ui) {
        options.descending = is_sort_column && !options.descending;
        options.sort = heading;
    }
}

fn column_meaning(heading: Heading) -> &'static str {
    match heading {
        Heading::Engine => {
            "Whether the row is an entry of Eigent's catalog, or a model that the Deuz SDK knows"
        }
        Heading::Platform => "Whose API serves the model",
        Heading::Model => "The model's or the deployment's name",
        Heading::Endpoint => "The API that carries the request",
        Heading::EffortNone | Heading::Effort(_) => {
            "What is sent when this effort is asked for. A number is a thinking budget in tokens"
        }
        Heading::MaxOutput | Heading::Feature(_) => "What the Deuz SDK knows of this",
    }
}

/// Draws one cell. An effort's cell is a button, which asks about that model and effort.
fn show_cell(
    ui: &mut Ui,
    scene: &Scene,
    model: &MatrixModel,
    heading: Heading,
    options: &MatrixOptions,
    actions: &Actions,
) {
    let cell = model.cell(heading, options.tools, scene.rules(), scene.models());
    // Only an effort's cell has an outcome, which says what becomes of the effort, such as "clamped".
    let Some(outcome) = cell.outcome else {
        text_cell(ui, heading, &cell.text);
        return;
    };

    let size = vec2(ui.available_width(), ROW_HEIGHT - space::TIGHT);
    let (_, response) = ui.allocate_exact_size(size, Sense::click());
    let short_text = ShortText::new(&cell.text, outcome.tone, outcome.label);
    let is_chosen = false;
    grid_cell::paint_cell(ui, &response, outcome.tone, short_text.value, short_text.remark, is_chosen);

    let engine = model.engine().name().label;
    let model_name = Shown::name(model.platform()) + "/" + &Shown::name(model.model());
    let description = format!("{engine} {model_name} at {}: {}", heading.label(), cell.text);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &description));

    let tooltip = match cell.reason {
        Some(reason) => format!("{description}\n{reason}"),
        None => description,
    };
    if response.on_hover_text(tooltip).clicked() {
        actions.push(Action::Inspect(Box::new(model.question(heading, options.tools))));
    }
}

fn text_cell(ui: &mut Ui, heading: Heading, text: &Shown) {
    ui.add_space(space::GROUP);
    match heading {
        Heading::Engine => elided(ui, caption(text)),
        Heading::Model => name_label(ui, text, bright),
        // The endpoint "Chat Completions" is shortened to "Chat".
        _ => elided(ui, muted(text.trim_end_matches(" Completions"))),
    };
}

/// The text of an effort's cell, shortened to fit its column.
struct ShortText<'a> {
    /// The value that is sent or, if none is, the outcome.
    value: &'a str,
    /// What goes wrong with that value. It is empty if nothing does.
    remark: &'a str,
}

impl<'a> ShortText<'a> {
    /// `full_text` is a value such as "high", a value and an outcome such as "high (clamped)", or an outcome
    /// alone. An effort is clamped if it is sent as another effort.
    fn new(full_text: &'a str, tone: Tone, outcome_label: &'a str) -> Self {
        let value = full_text.split(" (").next().unwrap_or_default();
        let is_outcome_alone = value == outcome_label;
        match tone {
            Tone::Bad | Tone::Warn if is_outcome_alone => {
                let first_word = value.split(' ').next().unwrap_or_default();
                Self { value: first_word, remark: "" }
            }
            Tone::Bad => Self { value, remark: "fails" },
            Tone::Warn => Self { value, remark: outcome_label },
            _ => Self { value, remark: "" },
        }
    }
}
