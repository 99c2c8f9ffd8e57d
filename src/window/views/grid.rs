//! A grid that shows what becomes of each effort on one model. It has a row for each effort, and two columns:
//! requests without tools and requests with them.
//!
//! Each cell shows one `Simulation` of a request, from Eigent to the provider. For example, if max is sent as
//! high, its cell says "high" and "clamped".

use egui::{Align, FontId, Layout, Rect, Ui, UiBuilder, pos2, vec2};

use super::grid_cell::{Cell, GridChoice, effort_field};
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{EffortGrid, GridColumn};
use crate::window::theme::{CONTROL_HEIGHT, column, max_width, space, text_size};
use crate::window::widgets::{
    body, caption, elided, mono, muted, note, prose, small_mono, strong, tooltip_over,
};

const HEADING_HEIGHT: f32 = 2.0 * CONTROL_HEIGHT;
const ROW_LABEL_WIDTH: f32 = column::WORD;
const CELL_GAP: f32 = space::CELLS;
/// In a narrower column, texts are shortened.
const NARROW_CELL_WIDTH: f32 = column::CHOICE;
/// The distance from the top of one row to the top of the next.
const ROW_STEP: f32 = CONTROL_HEIGHT + CELL_GAP;

/// Where the parts of the grid are. Rows and columns are given by their index.
struct Geometry {
    bounds: Rect,
    cell_width: f32,
}

impl Geometry {
    /// Makes room for the grid in `ui`.
    fn allocate(ui: &mut Ui) -> Self {
        let width = ui.available_width().min(max_width::GRID);
        let height = HEADING_HEIGHT + ROW_STEP * EffortGrid::ROWS.len() as f32 - CELL_GAP;
        let (_, bounds) = ui.allocate_space(vec2(width, height));
        let cell_width = ((bounds.width() - ROW_LABEL_WIDTH - CELL_GAP) / 2.0).floor();
        Self { bounds, cell_width }
    }

    fn column_left(&self, column: usize) -> f32 {
        self.bounds.left() + ROW_LABEL_WIDTH + (self.cell_width + CELL_GAP) * column as f32
    }

    fn row_top(&self, row: usize) -> f32 {
        self.bounds.top() + HEADING_HEIGHT + ROW_STEP * row as f32
    }

    fn heading(&self, column: usize) -> Rect {
        let corner = pos2(self.column_left(column) + space::SNUG, self.bounds.top());
        Rect::from_min_size(corner, vec2(self.cell_width - space::TIGHT, HEADING_HEIGHT))
    }

    fn row_label(&self, row: usize) -> Rect {
        let corner = pos2(self.bounds.left(), self.row_top(row));
        Rect::from_min_size(corner, vec2(ROW_LABEL_WIDTH, CONTROL_HEIGHT))
    }

    fn cell(&self, row: usize, column: usize) -> Rect {
        let corner = pos2(self.column_left(column), self.row_top(row));
        Rect::from_min_size(corner, vec2(self.cell_width, CONTROL_HEIGHT))
    }
}

/// Shows the grid with the `chosen` cell outlined, and returns the cell that was clicked. `name` starts the
/// accessible name of each cell.
pub fn show(ui: &mut Ui, name: &str, grid: &EffortGrid, chosen: Option<GridChoice>) -> Option<GridChoice> {
    let geometry = Geometry::allocate(ui);
    for (column_index, column) in grid.columns.iter().enumerate() {
        show_heading(ui, name, geometry.heading(column_index), column);
    }

    let mut clicked = None;
    for (row_index, effort) in EffortGrid::ROWS.into_iter().enumerate() {
        show_row_label(ui, geometry.row_label(row_index), effort);
        for (column_index, column) in grid.columns.iter().enumerate() {
            let choice = GridChoice { effort, tools: column.tools };
            let cell = Cell {
                choice,
                simulation: column.simulation(effort),
                rect: geometry.cell(row_index, column_index),
                is_chosen: chosen == Some(choice),
                is_narrow: geometry.cell_width < NARROW_CELL_WIDTH,
            };
            if cell.show(ui, name).clicked() && clicked.is_none() {
                clicked = Some(choice);
            }
        }
    }

    show_reasons(ui, grid);
    clicked
}

fn show_heading(ui: &mut Ui, grid_name: &str, rect: Rect, column: &GridColumn) {
    let mut heading_ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    heading_ui.spacing_mut().item_spacing.y = 0.0;
    elided(&mut heading_ui, strong(if column.tools { "With tools" } else { "No tools" }));
    show_api_and_field(&mut heading_ui, column);

    let requests = if column.tools {
        "Requests that offer the model tools, as almost every task does."
    } else {
        "Requests that offer the model no tools."
    };
    let tooltip = format!("{requests} Below are the API that carries them, and its field for the effort.");
    tooltip_over(ui, rect, (grid_name, column.tools), tooltip);
}

/// Shows the API that carries a column's requests, and under it the field that holds their effort.
fn show_api_and_field(ui: &mut Ui, column: &GridColumn) {
    // The capability is what Eigent believes the model takes. There is none if Eigent rejects the model.
    let Ok(capability) = &column.capability else {
        elided(ui, caption("Nothing is sent"));
        return;
    };
    // The endpoint is the API that the client really calls. If none is known, the transport is the API that
    // Eigent asks for.
    let mut api = match column.endpoint() {
        Some(endpoint) => endpoint.label(),
        None => capability.transport.label(),
    };
    let field = column.simulations().iter().find_map(effort_field).unwrap_or("no effort field");

    // In a narrow column, "Chat Completions" is shortened to "Chat" and the field gets a narrower font.
    let mut field_font = FontId::monospace(text_size::TINY_CODE);
    if ui.available_width() < NARROW_CELL_WIDTH {
        api = api.trim_end_matches(" Completions");
        field_font = FontId::proportional(text_size::TINY_CODE);
    }
    elided(ui, body(api).size(text_size::SMALL_CODE));
    elided(ui, caption(field).font(field_font));
}

fn show_row_label(ui: &mut Ui, rect: Rect, effort: Option<Effort>) {
    let (label, tooltip) = match effort {
        Some(effort) => (mono(effort.as_str()), "The effort that is chosen in Eigent"),
        None => (muted("not set"), "A task for which no effort is chosen in Eigent"),
    };
    let mut label_ui =
        ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
    label_ui.label(label).on_hover_text(tooltip);
}

/// Shows why cells fail or lose their effort, each with the error that the user would see.
fn show_reasons(ui: &mut Ui, grid: &EffortGrid) {
    for reason in grid.reasons() {
        note(ui, reason.tone, reason.text);
        if let Some(error) = reason.simulation.error() {
            prose(ui, small_mono(error).weak());
        }
    }
}
