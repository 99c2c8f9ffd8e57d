//! A scrolling list of any length, which draws only its visible rows.
//!
//! The whole list is one stop for the Tab key. Inside it the arrow keys move the *current row*, which is the
//! one that has the focus ring and that Enter and Space act on.
//!
//! A *pass* is one run of egui's drawing code. A frame may take several.

use egui::{
    Align, EventFilter, Id, Key, Layout, Modifiers, Rect, Response, Role, ScrollArea, Sense, Ui, UiBuilder,
    WidgetInfo, vec2,
};

use super::focus::focus_ring;
use super::row_heights::RowHeights;
use crate::base::report::Tone;
use crate::window::theme::{ROW_HEIGHT, colors, space, stroke};

/// The keys that move the current row, each with the number of rows that it moves down by.
const STEP_KEYS: [(Key, isize); 4] =
    [(Key::ArrowDown, 1), (Key::ArrowUp, -1), (Key::PageDown, 10), (Key::PageUp, -10)];
/// The keys that move as far as the list goes.
const END_KEYS: [(Key, isize); 2] = [(Key::End, isize::MAX), (Key::Home, isize::MIN)];

/// What the user did to a list in this pass. Rows are given by their index.
#[derive(Default)]
pub struct ListResponse {
    /// The row that was clicked, or moved to with a key.
    pub picked: Option<usize>,
    /// The row that was clicked, or that Enter was pressed on.
    pub activated: Option<usize>,
    /// The row that Space was pressed on.
    pub toggled: Option<usize>,
    /// The row that got a secondary click.
    pub asked_for_menu: Option<usize>,
    pub has_focus: bool,
    /// The modifier keys that are held down, such as Shift for picking a range.
    pub modifiers: Modifiers,
}

/// Who says which row is the current one.
#[derive(Clone, Copy)]
enum CurrentRow {
    /// The list remembers it for as long as it has the focus. Coming back with Tab starts at the top.
    Remembered,
    /// The caller gives it in every pass.
    Given(Option<usize>),
}

/// What a list keeps in egui's memory from one pass to the next.
#[derive(Clone, Default)]
struct ListMemory {
    current_row: Option<usize>,
    heights: RowHeights,
    scroll_offset: f32,
}

/// What drawing the rows reads and updates in one pass.
struct ListPass {
    /// egui's response for the list as a whole, which is the widget that holds the focus.
    widget: Response,
    current_row: Option<usize>,
    heights: RowHeights,
    user_input: ListResponse,
}

/// A list, which is built by chaining: `List::new("Entries", count).selected(row).show(ui, draw_row)`.
#[must_use]
pub struct List<'a> {
    name: &'a str,
    row_count: usize,
    current_row: CurrentRow,
    /// Another widget whose arrow keys move the current row while that widget has the focus.
    driver: Option<Id>,
    is_also_selected: &'a dyn Fn(usize) -> bool,
    is_heading: &'a dyn Fn(usize) -> bool,
    rows_wrap: bool,
}

impl<'a> List<'a> {
    /// `name` is the list's accessible name, and its id is made from it.
    pub fn new(name: &'a str, row_count: usize) -> Self {
        Self {
            name,
            row_count,
            current_row: CurrentRow::Remembered,
            driver: None,
            is_also_selected: &|_| false,
            is_heading: &|_| false,
            rows_wrap: false,
        }
    }

    /// The id of the list with this name, for giving it the focus.
    pub fn id(name: &str) -> Id {
        Id::unique(("list", name))
    }

    /// Sets the current row. Without this, the list remembers it by itself.
    pub fn selected(self, row: Option<usize>) -> Self {
        Self { current_row: CurrentRow::Given(row), ..self }
    }

    /// Says which rows are selected besides the current one.
    pub fn also_selected(self, is_also_selected: &'a dyn Fn(usize) -> bool) -> Self {
        Self { is_also_selected, ..self }
    }

    /// Says which rows are headings, which the keys skip. No two headings may be next to each other, and the
    /// last row may not be one.
    pub fn with_headings(self, is_heading: &'a dyn Fn(usize) -> bool) -> Self {
        Self { is_heading, ..self }
    }

    /// Lets the arrow keys move through the rows while another widget, such as a search field, has the focus.
    pub fn driven_by(self, driver: Id) -> Self {
        Self { driver: Some(driver), ..self }
    }

    /// Lays each row out from the top down, and makes it as high as its content.
    pub fn wrapping(self) -> Self {
        Self { rows_wrap: true, ..self }
    }

    /// The height of all the rows. One that has never been in view counts as a single line.
    pub fn height(&self, ui: &Ui) -> f32 {
        self.load_memory(ui).heights.top_of(self.row_count)
    }

    /// Shows the list in the space that is left. `draw_row` draws the row with the given index, and returns
    /// its accessible name.
    pub fn show(self, ui: &mut Ui, mut draw_row: impl FnMut(&mut Ui, usize) -> String) -> ListResponse {
        let id = Self::id(self.name);
        let widget = ui.interact(ui.available_rect_before_wrap(), id, Sense::focusable_noninteractive());
        let is_enabled = true;
        widget.widget_info(|| WidgetInfo::labeled(Role::ListBox, is_enabled, self.name));

        // The keys are handled before the rows are drawn, so that the list can scroll to the row that they
        // pick.
        let previous = self.load_memory(ui);
        let row_before_keys = self.row_before_keys(&widget, &previous);
        let user_input = self.handle_keys(ui, &widget, row_before_keys);
        let current_row = user_input.picked.or(row_before_keys);
        let scroll_area = self.scroll_area(&previous, current_row, widget.rect.height());
        let mut pass = ListPass { widget, current_row, heights: previous.heights, user_input };

        let outer_spacing = ui.spacing().item_spacing.y;
        ui.spacing_mut().item_spacing.y = 0.0;
        let scrolled = scroll_area.show_viewport(ui, |ui, viewport| {
            self.show_visible_rows(ui, viewport, &mut pass, &mut draw_row);
        });
        ui.spacing_mut().item_spacing.y = outer_spacing;

        let memory = ListMemory {
            // A click on a row may have picked another since the keys were handled.
            current_row: pass.user_input.picked.or(current_row),
            heights: pass.heights,
            scroll_offset: scrolled.state.clamped_offset().y,
        };
        ui.data_mut(|data| data.insert_temp(id, memory));
        pass.user_input
    }

    fn load_memory(&self, ui: &Ui) -> ListMemory {
        ui.data(|data| data.get_temp(Self::id(self.name))).unwrap_or_default()
    }

    /// The row that is current at the start of this pass.
    fn row_before_keys(&self, widget: &Response, previous: &ListMemory) -> Option<usize> {
        if let CurrentRow::Given(row) = self.current_row {
            return row;
        }
        if !widget.has_focus() || self.row_count == 0 {
            return None;
        }
        match previous.current_row {
            Some(row) if row < self.row_count => Some(row),
            _ => Some(0),
        }
    }

    /// Returns what the user did with the keyboard.
    fn handle_keys(&self, ui: &Ui, widget: &Response, current_row: Option<usize>) -> ListResponse {
        let has_focus = widget.has_focus();
        let modifiers = ui.input(|input| input.modifiers);
        let mut response = ListResponse { has_focus, modifiers, ..ListResponse::default() };

        if has_focus {
            // Without this, egui would use the up and down arrows to move the focus out of the list.
            let filter = EventFilter { vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(widget.id, filter));

            if ui.input(|input| input.key_pressed(Key::Enter)) {
                response.activated = current_row;
            }
            if ui.input(|input| input.key_pressed(Key::Space)) {
                response.toggled = current_row;
            }
        }

        if let Some(step) = self.take_step(ui, widget) {
            response.picked = Some(self.row_after_step(current_row, step));
        }
        response
    }

    /// Consumes a key that moves the current row, and returns the number of rows that it moves down by.
    fn take_step(&self, ui: &Ui, widget: &Response) -> Option<isize> {
        if self.row_count == 0 {
            return None;
        }
        if widget.has_focus() {
            return consume_one_of(ui, &STEP_KEYS).or_else(|| consume_one_of(ui, &END_KEYS));
        }
        // A search field keeps Home and End for its caret.
        let driver = self.driver?;
        if ui.memory(|memory| memory.has_focus(driver)) { consume_one_of(ui, &STEP_KEYS) } else { None }
    }

    /// The row that is `step` rows below the current one. Without a current row, any key goes to the top.
    fn row_after_step(&self, current_row: Option<usize>, step: isize) -> usize {
        let last_row = self.row_count.saturating_sub(1);
        let target = match current_row {
            Some(row) => row.saturating_add_signed(step).min(last_row),
            None => 0,
        };
        if !(self.is_heading)(target) {
            return target;
        }
        let can_skip_upwards = step < 0 && target > 0;
        if can_skip_upwards { target - 1 } else { (target + 1).min(last_row) }
    }

    /// The list's scroll area. If the current row has changed, it scrolls just far enough to show that row.
    fn scroll_area(&self, previous: &ListMemory, current_row: Option<usize>, list_height: f32) -> ScrollArea {
        let scroll_area = ScrollArea::vertical()
            .id_salt(self.name)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .animated(false);
        match current_row {
            Some(row) if current_row != previous.current_row => {
                let offset_with_row_at_bottom = previous.heights.top_of(row + 1) - list_height;
                let offset_with_row_at_top = previous.heights.top_of(row);
                scroll_area.vertical_scroll_offset(
                    previous
                        .scroll_offset
                        .max(offset_with_row_at_bottom)
                        .min(offset_with_row_at_top),
                )
            }
            _ => scroll_area,
        }
    }

    /// Shows the rows in `viewport`, which is the visible part of the list and counts from the list's top.
    fn show_visible_rows(
        &self,
        ui: &mut Ui,
        viewport: Rect,
        pass: &mut ListPass,
        mut draw_row: impl FnMut(&mut Ui, usize) -> String,
    ) {
        let (_, all_rows) =
            ui.allocate_space(vec2(ui.available_width(), pass.heights.top_of(self.row_count)));
        let first_row = pass.heights.row_at(viewport.top());
        let mut top = pass.heights.top_of(first_row);
        for row in first_row..self.row_count {
            if top >= viewport.bottom() {
                break;
            }
            let size = vec2(all_rows.width(), pass.heights.height_of(row));
            let rect = Rect::from_min_size(all_rows.min + vec2(0.0, top), size);
            top += self.show_row(ui, row, rect, pass, &mut draw_row);
        }
    }

    /// Shows one row in `rect`, and returns the height that it turned out to need.
    fn show_row(
        &self,
        ui: &mut Ui,
        row: usize,
        rect: Rect,
        pass: &mut ListPass,
        draw_row: impl FnOnce(&mut Ui, usize) -> String,
    ) -> f32 {
        let row_response = ui.interact(rect, pass.widget.id.with(row), Sense::CLICK);
        let is_current = pass.current_row == Some(row);
        let is_selected = is_current || (self.is_also_selected)(row);
        if is_selected {
            paint_selection(ui, rect);
        } else if row_response.hovered() {
            ui.painter().rect_filled(rect, 0, colors(ui).field);
        }
        if is_current {
            focus_ring(ui, &pass.widget, rect.shrink(space::HAIR));
        }

        let DrawnRow { accessible_name, height } = self.draw_content(ui, row, rect, draw_row);
        if height != rect.height() {
            pass.heights.set_height(row, height);
            ui.request_discard("a row is drawn again once its height is known");
            ui.request_repaint();
        }
        row_response.widget_info(|| {
            let is_enabled = true;
            WidgetInfo::selected(Role::ListBoxOption, is_enabled, is_selected, &accessible_name)
        });

        if row_response.secondary_clicked() {
            pass.user_input.asked_for_menu = Some(row);
        }
        if row_response.clicked() {
            pass.user_input.picked = Some(row);
            pass.user_input.activated = Some(row);
            ui.memory_mut(|memory| memory.request_focus(pass.widget.id));
        }
        height
    }

    /// Has the caller draw a row's content, in a `Ui` of its own inside `rect`.
    fn draw_content(
        &self,
        ui: &mut Ui,
        row: usize,
        rect: Rect,
        draw_row: impl FnOnce(&mut Ui, usize) -> String,
    ) -> DrawnRow {
        let builder = UiBuilder::new().id_salt(row);
        if !self.rows_wrap {
            let content_rect = rect.shrink2(vec2(space::PANEL, 0.0));
            let mut row_ui =
                ui.new_child(builder.max_rect(content_rect).layout(Layout::left_to_right(Align::Center)));
            return DrawnRow { accessible_name: draw_row(&mut row_ui, row), height: ROW_HEIGHT };
        }

        let content_rect = rect.shrink2(vec2(space::PANEL, space::TIGHT));
        let mut row_ui = ui.new_child(builder.max_rect(content_rect).layout(Layout::top_down(Align::Min)));
        row_ui.spacing_mut().item_spacing.y = space::HAIR;
        let accessible_name = draw_row(&mut row_ui, row);
        let padded_height = row_ui.min_rect().height() + 2.0 * space::TIGHT;
        DrawnRow { accessible_name, height: padded_height.max(ROW_HEIGHT).round() }
    }
}

/// What is known of a row once its content has been drawn.
struct DrawnRow {
    accessible_name: String,
    height: f32,
}

/// Consumes the first of `keys` that was pressed, and returns its step.
fn consume_one_of(ui: &Ui, keys: &[(Key, isize)]) -> Option<isize> {
    for &(key, step) in keys {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            return Some(step);
        }
    }
    None
}

/// Tints a selected row, and paints a bar at its left edge.
fn paint_selection(ui: &Ui, row: Rect) {
    ui.painter().rect_filled(row, 0, Tone::Accent.tint(ui));
    let bar = row.with_max_x(row.left() + stroke::BAR);
    ui.painter().rect_filled(bar, 0, colors(ui).accent);
}
