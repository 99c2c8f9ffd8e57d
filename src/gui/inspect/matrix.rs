//! Every catalog entry and Deuz row by effort.

use egui::{Align, Layout, Margin, RichText, Role, Sense, Ui, WidgetInfo};
use egui_extras::{Column, TableBuilder, TableRow};

use crate::app::{Action, App};
use crate::eigent::{Effort, Outcome};
use crate::escape::count;
use crate::gui::theme::{ROW_HEIGHT, Tone};
use crate::gui::widgets::{
    Button, Icon, TextField, at_end, callout, caption, checkbox, elided, empty_state, line, muted, safe,
};
use crate::gui::{Actions, grid};
use crate::inspect::matrix::{Row, Sort, View};

pub fn show(ui: &mut Ui, app: &mut App, out: &Actions) {
    egui::Frame::new().inner_margin(Margin { left: 12, right: 8, top: 12, bottom: 0 }).show(ui, |ui| {
        let (is_refused, total) = (app.catalog().is_none(), app.matrix_rows().len());
        let view = &mut app.inspector.matrix;
        line(ui, 26.0, |ui| {
            let field = TextField::new("matrix", "Filter models")
                .search()
                .hint("Filter by model, provider or engine");
            field.width(260.0).show(ui, &mut view.filter);
            checkbox(ui, &mut view.tools, "With tools", "Matrix with tools");
            at_end(ui, |ui| {
                drop(elided(
                    ui,
                    muted(format!(
                        "{}. A number is a thinking budget in tokens.",
                        count(total, "model", "models")
                    )),
                ))
            });
        });
        if is_refused {
            callout(
                ui,
                Tone::Warn,
                "Provisional: Eigent refuses the open file, so with it every model fails.",
                |_| {},
            );
        }
        let mut view = view.clone();
        match app.matrix_rows() {
            [] => empty_state(
                ui,
                Icon::SearchX,
                "No matches",
                &format!("No model has “{}”.", safe(&view.filter)),
                |ui| {
                    if Button::new("Clear the filter").clicked(ui) {
                        view.filter.clear();
                    }
                },
            ),
            rows => table(ui, rows, &mut view, out),
        }
        if view != app.inspector.matrix || total != app.matrix_rows().len() {
            app.inspector.matrix = view;
            ui.request_repaint();
        }
    });
}

fn table(ui: &mut Ui, rows: &[Row], view: &mut View, out: &Actions) {
    let width = ui.available_width();
    let cell_width = (width * 0.108).clamp(48.0, 140.0).floor();
    let mut columns = vec![(Sort::Engine, "Engine", 54.0), (Sort::Model, "Model", 0.0)];
    columns
        .extend([(Sort::Platform, "Provider", (width * 0.09).floor()), (Sort::Transport, "Transport", 84.0)]);
    columns.extend(Effort::ALL.map(|effort| (Sort::Effort(effort), effort.as_str(), cell_width)));
    let rest =
        width - columns.iter().map(|(.., width)| width).sum::<f32>() - 4.0 * columns.len() as f32 - 4.0;

    ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
    let mut table = TableBuilder::new(ui)
        .id_salt("matrix")
        .cell_layout(Layout::left_to_right(Align::Center))
        .auto_shrink(false)
        .cell_margin(Margin::symmetric(2, 0));
    for &(_, _, width) in &columns {
        table = table.column(Column::exact(if width == 0.0 { rest.max(60.0) } else { width }).clip(true));
    }
    let tools = view.tools;
    let header = |mut header: TableRow| {
        for &(sort, title, _) in &columns {
            header.col(|ui| {
                let arrow = [" ↑", " ↓", ""][if view.sort == sort && sort != Sort::Engine {
                    usize::from(view.descending)
                } else {
                    2
                }];
                let label = format!("{title}{arrow}");
                let tone = if view.sort == sort { Tone::Accent } else { Tone::Neutral };
                if Button::new(&label).name(format!("Sort by {title}")).toned(tone).small().clicked(ui) {
                    (view.descending, view.sort) = (view.sort == sort && !view.descending, sort);
                }
            });
        }
    };
    table.header(ROW_HEIGHT, header).body(|body| {
        body.rows(ROW_HEIGHT, rows.len(), |mut row| {
            let index = row.index();
            cells(&mut row, &rows[index], tools, out);
        })
    });
}

fn cells(cells: &mut TableRow, row: &Row, tools: bool, out: &Actions) {
    let (platform, model) = (safe(row.platform()), safe(row.model()));
    let transport = row.transport(tools).trim_end_matches(" Completions").trim_start_matches("Gemini ");
    let transport =
        if transport == "Responses" { RichText::new(transport).strong() } else { muted(transport) };
    for text in [caption(row.engine()), RichText::new(&model).strong(), muted(&platform), transport] {
        cells.col(|ui| {
            ui.add_space(6.0);
            elided(ui, text);
        });
    }
    for effort in Effort::ALL {
        cells.col(|ui| {
            let cell = row.cell(effort, tools);
            let (_, response) =
                ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT - 4.0), Sense::click());
            let value = cell.word.split(" (").next().unwrap_or_default();
            let (value, word) = match cell.outcome {
                Outcome::Rejected | Outcome::NotSent => (cell.outcome.label(), ""),
                Outcome::AsAsked | Outcome::Default => (value, ""),
                Outcome::Mapped | Outcome::Clamped => (value, cell.outcome.label()),
            };
            grid::paint_cell(ui, &response, cell.outcome, value, word, false);
            let words = format!("{} {platform}/{model} at {effort}: {}", row.engine(), cell.word);
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &words));
            if response.on_hover_text(words).clicked() {
                out.push(Action::Inspect(Box::new(row.question(Some(effort), tools))));
            }
        });
    }
}
