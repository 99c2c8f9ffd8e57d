//! Every catalog entry and Deuz row by effort.

use egui::{Align, Layout, Margin, Role, ScrollArea, Sense, Ui, WidgetInfo};
use egui_extras::{Column, TableBuilder, TableRow};

use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::base::text::count;
use crate::tools::inspect::matrix::{Extra, FILTER_HINT, Heading, MatrixModel, MatrixOptions};
use crate::window::state::{Action, Inspector, Scene};
use crate::window::theme::{CONTROL_HEIGHT, ROW_HEIGHT, char_width, column, ends, padding, space};
use crate::window::views::actions::{Actions, redraw};
use crate::window::views::grid;
use crate::window::widgets::{
    Button, Callout, Checkbox, EmptyState, Icon, TextField, at_end, bright, caption, elided, line, menu,
    menu_item, muted, name_label, scroll_by_keys,
};

pub fn show(ui: &mut Ui, scene: &Scene, inspector: &mut Inspector, out: &Actions) {
    let (listed, before) = (inspector.listed(scene), inspector.matrix.clone());
    let view = &mut inspector.matrix;
    egui::Frame::new()
        .inner_margin(Margin { top: space::PANEL as i8, ..ends(space::PANEL, space::GROUP) })
        .show(ui, |ui| {
            line(ui, CONTROL_HEIGHT, |ui| controls(ui, view, listed.len()));
            if scene.accepted_catalog().is_none() {
                Callout::new(
                    Tone::Warn,
                    "This holds only once the open file's errors are fixed. Until then, every model fails.",
                )
                .show(ui);
            }
            if listed.is_empty() {
                let sentence = format!("No model has “{}”.", Shown::name(&view.filter));
                return EmptyState::new(Icon::SearchX, "No matches", &sentence).show_with(ui, |ui| {
                    if Button::new("Clear the filter").clicked(ui) {
                        view.filter.clear();
                    }
                });
            }
            let room = ui.available_width();
            ScrollArea::horizontal().show(ui, |ui| table(ui, scene, &listed, view, room, out));
        });
    if before != *view {
        redraw(ui);
    }
}

fn controls(ui: &mut Ui, view: &mut MatrixOptions, total: usize) {
    TextField::new("matrix", "Filter models")
        .search()
        .hint(FILTER_HINT)
        .width(column::WIDE_FIELD)
        .show(ui, &mut view.filter);
    Checkbox::new("Matrix with tools").label("With tools").show(ui, &mut view.tools);
    menu(ui, Button::new("More columns").quiet().opens(), |ui| {
        for extra in Extra::ALL {
            if menu_item(ui, extra.label(), "", Some(view.extras.contains(&extra)))
                && !view.extras.remove(&extra)
            {
                view.extras.insert(extra);
            }
        }
    });
    at_end(ui, |ui| elided(ui, muted(count(total, "model", "models"))));
}

/// The model takes what the other columns leave.
fn widths(headings: &[Heading], room: f32) -> Vec<f32> {
    let width = |heading: &Heading| match heading {
        Heading::Engine => column::WORD,
        Heading::Model => 0.0,
        Heading::Platform => (room * 0.1).max(column::BADGE),
        Heading::Endpoint => column::CHOICE,
        Heading::Effort(_) | Heading::EffortNone => {
            (room * 0.1 - space::PANEL).clamp(column::SHORT_LABEL, column::WIDE_LABEL)
        }
        Heading::MaxOutput | Heading::Feature(_) => {
            (heading.label().len() as f32 * char_width::SMALL + 2.0 * space::INSET).max(column::CHOICE)
        }
    };
    // With further columns the table scrolls anyway.
    let least = if headings.last().is_some_and(|last| matches!(last, Heading::Effort(_))) {
        column::CHOICE
    } else {
        column::NAME
    };
    let rest =
        room - headings.iter().map(|heading| width(heading) + space::TIGHT).sum::<f32>() - space::PANEL;
    headings
        .iter()
        .map(|heading| if *heading == Heading::Model { rest.max(least) } else { width(heading) }.floor())
        .collect()
}

fn table(
    ui: &mut Ui,
    scene: &Scene,
    listed: &[MatrixModel],
    view: &mut MatrixOptions,
    room: f32,
    out: &Actions,
) {
    let (headings, tools) = (view.headings(), view.tools);
    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    let seen = ui.available_height() - ROW_HEIGHT;
    let table = TableBuilder::new(ui)
        .id_salt(("matrix", headings.len()))
        .auto_shrink(false)
        .animate_scrolling(false);
    let table = table
        .cell_layout(Layout::left_to_right(Align::Center))
        .cell_margin(padding(space::HAIR, 0.0));
    let table = widths(&headings, room)
        .into_iter()
        .fold(table, |table, width| table.column(Column::exact(width).clip(true)));
    let header = |mut header: TableRow| {
        for &heading in &headings {
            header.col(|ui| sort_button(ui, view, heading));
        }
    };
    table.header(ROW_HEIGHT, header).body(|mut body| {
        scroll_by_keys(body.ui_mut(), seen, ROW_HEIGHT * listed.len() as f32);
        body.rows(ROW_HEIGHT, listed.len(), |mut row| {
            let model = &listed[row.index()];
            for &heading in &headings {
                row.col(|ui| cell(ui, scene, model, heading, tools, out));
            }
        });
    });
}

fn sort_button(ui: &mut Ui, view: &mut MatrixOptions, heading: Heading) {
    let is_sorted = view.sort == heading;
    let arrow = match view.descending {
        _ if !is_sorted || heading == Heading::Engine => "",
        true => " ↓",
        false => " ↑",
    };
    let label = format!("{}{arrow}", heading.label());
    let meaning = match heading {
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
    };
    let button = Button::new(&label).name(format!("Sort by {}", heading.label())).small();
    let button = button.tooltip(format!("{meaning}. Click to sort."));
    if button.toned(if is_sorted { Tone::Accent } else { Tone::Neutral }).clicked(ui) {
        (view.descending, view.sort) = (is_sorted && !view.descending, heading);
    }
}

fn cell(ui: &mut Ui, scene: &Scene, model: &MatrixModel, heading: Heading, tools: bool, out: &Actions) {
    let cell = model.cell(heading, tools, scene.rules(), scene.models());
    let Some(outcome) = cell.outcome else {
        ui.add_space(space::GROUP);
        match heading {
            Heading::Engine => elided(ui, caption(&cell.text)),
            Heading::Model => name_label(ui, &cell.text, bright),
            _ => elided(ui, muted(cell.text.trim_end_matches(" Completions"))),
        };
        return;
    };
    let (_, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT - space::TIGHT), Sense::click());
    let value = cell.text.split(" (").next().unwrap_or_default();
    let (value, word) = match outcome.tone {
        // The text is the label itself, and its first word is enough here.
        Tone::Bad | Tone::Warn if value == outcome.label => (value.split(' ').next().unwrap_or_default(), ""),
        Tone::Bad => (value, "fails"),
        Tone::Warn => (value, outcome.label),
        _ => (value, ""),
    };
    grid::paint_cell(ui, &response, outcome.tone, value, word, false);
    let name = Shown::name(model.platform()) + "/" + &Shown::name(model.model());
    let words = format!("{} {name} at {}: {}", model.engine().name().label, heading.label(), cell.text);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
    let tooltip = cell.reason.map_or(words.clone(), |reason| format!("{words}\n{reason}"));
    if response.on_hover_text(tooltip).clicked() {
        out.push(Action::Inspect(Box::new(model.question(heading, tools))));
    }
}
