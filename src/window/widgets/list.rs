//! A list of any length that draws only its visible rows, and is one stop for the keyboard.

use std::collections::BTreeMap;

use egui::{
    Align, EventFilter, Id, Key, Layout, Modifiers, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo,
    vec2,
};

use super::focus::focus_ring;
use crate::base::report::Tone;
use crate::window::theme::{ROW_HEIGHT, colors, space, stroke};

#[derive(Default)]
pub struct ListResponse {
    /// The row that was clicked, or moved to with a key.
    pub picked: Option<usize>,
    /// The row that was clicked, or had Enter pressed on it.
    pub activated: Option<usize>,
    pub has_focus: bool,
    /// What was held down while `picked` was picked.
    pub modifiers: Modifiers,
    /// Space was pressed on this row.
    pub toggled: Option<usize>,
    /// The row that got a secondary click.
    pub asked_for_menu: Option<usize>,
}

#[must_use]
pub struct List<'a> {
    name: &'a str,
    rows: usize,
    /// `None` leaves the list to remember where the keyboard is.
    selected: Option<Option<usize>>,
    /// Another widget, such as a search field, whose arrow keys move through the rows too.
    driver: Option<Id>,
    /// Which other rows are selected along with the one that the keyboard is on.
    is_also_selected: &'a dyn Fn(usize) -> bool,
    /// The keys pass these rows by. No two are next to each other, and the last row is not one.
    is_heading: &'a dyn Fn(usize) -> bool,
    wraps: bool,
}

/// The rows' heights. Those of a wrapping list are learnt as its rows come into view.
#[derive(Clone, Default)]
struct Heights(BTreeMap<usize, f32>);

impl Heights {
    fn of(&self, row: usize) -> f32 {
        self.0.get(&row).copied().unwrap_or(ROW_HEIGHT)
    }

    fn top(&self, row: usize) -> f32 {
        let extra: f32 = self.0.range(..row).map(|(_, height)| height - ROW_HEIGHT).sum();
        row as f32 * ROW_HEIGHT + extra
    }

    /// The row at this distance from the top.
    fn row_at(&self, y: f32) -> usize {
        let mut row = (y.max(0.0) / ROW_HEIGHT) as usize;
        let mut top = self.top(row);
        while row > 0 && top > y {
            row -= 1;
            top -= self.of(row);
        }
        row
    }
}

impl<'a> List<'a> {
    pub fn new(name: &'a str, rows: usize) -> Self {
        Self {
            name,
            rows,
            selected: None,
            driver: None,
            is_also_selected: &|_| false,
            is_heading: &|_| false,
            wraps: false,
        }
    }

    pub fn id(name: &str) -> Id {
        Id::unique(("list", name))
    }

    pub fn selected(self, selected: Option<usize>) -> Self {
        Self { selected: Some(selected), ..self }
    }

    pub fn also_selected(self, is_also_selected: &'a dyn Fn(usize) -> bool) -> Self {
        Self { is_also_selected, ..self }
    }

    pub fn with_headings(self, is_heading: &'a dyn Fn(usize) -> bool) -> Self {
        Self { is_heading, ..self }
    }

    pub fn driven_by(self, driver: Id) -> Self {
        Self { driver: Some(driver), ..self }
    }

    /// Each row is laid out from the top, and is as high as its content.
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// The height of all its rows, as far as they have been seen.
    pub fn height(&self, ui: &Ui) -> f32 {
        self.heights(ui).top(self.rows)
    }

    fn heights(&self, ui: &Ui) -> Heights {
        ui.data(|data| data.get_temp(Self::id(self.name))).unwrap_or_default()
    }

    /// Draws a row's content, and returns its accessible name and the height that it needs.
    fn fill(
        &self,
        ui: &mut Ui,
        index: usize,
        rect: Rect,
        row: impl FnOnce(&mut Ui) -> String,
    ) -> (String, f32) {
        let builder = UiBuilder::new().id_salt(index);
        if !self.wraps {
            let builder = builder.max_rect(rect.shrink2(vec2(space::PANEL, 0.0)));
            return (
                row(&mut ui.new_child(builder.layout(Layout::left_to_right(Align::Center)))),
                ROW_HEIGHT,
            );
        }
        let builder = builder.max_rect(rect.shrink2(vec2(space::PANEL, space::TIGHT)));
        let mut ui = ui.new_child(builder.layout(Layout::top_down(Align::Min)));
        ui.spacing_mut().item_spacing.y = space::HAIR;
        let name = row(&mut ui);
        (name, (ui.min_rect().height() + 2.0 * space::TIGHT).max(ROW_HEIGHT).round())
    }

    /// `row` draws one and returns its accessible name.
    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(&mut Ui, usize) -> String) -> ListResponse {
        let id = Self::id(self.name);
        let whole = ui.interact(ui.available_rect_before_wrap(), id, Sense::focusable_noninteractive());
        whole.widget_info(|| WidgetInfo::labeled(Role::ListBox, true, self.name));
        let before = ui.data(|data| data.get_temp::<Option<usize>>(id)).flatten();
        let own = before
            .filter(|index| *index < self.rows)
            .or(Some(0))
            .filter(|_| whole.has_focus() && self.rows > 0);
        let mut out = ListResponse {
            has_focus: whole.has_focus(),
            modifiers: ui.input(|input| input.modifiers),
            ..ListResponse::default()
        };
        let mut selected = self.selected.unwrap_or(own);
        if whole.has_focus() {
            let filter = EventFilter { vertical_arrows: true, ..EventFilter::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
            out.activated = selected.filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
            out.toggled = selected.filter(|_| ui.input(|input| input.key_pressed(Key::Space)));
        }
        if whole.has_focus() || self.driver.is_some_and(|driver| ui.memory(|memory| memory.has_focus(driver)))
        {
            out.picked = self.moved(ui, selected, whole.has_focus());
            selected = out.picked.or(selected);
        }

        let mut area = ScrollArea::vertical()
            .id_salt(self.name)
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .animated(false);
        let mut heights = self.heights(ui);
        if let Some(index) = selected.filter(|_| selected != before) {
            let offset = ui.data(|data| data.get_temp(id)).unwrap_or(0.0_f32);
            let (top, bottom) = (heights.top(index), heights.top(index + 1));
            area = area.vertical_scroll_offset(offset.max(bottom - whole.rect.height()).min(top));
        }
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let shown = area.show_viewport(ui, |ui, in_view| {
            let (_, all) = ui.allocate_space(vec2(ui.available_width(), heights.top(self.rows)));
            let first = heights.row_at(in_view.top());
            let mut top = heights.top(first);
            for index in first..self.rows {
                if top >= in_view.bottom() {
                    break;
                }
                let rect =
                    Rect::from_min_size(all.min + vec2(0.0, top), vec2(all.width(), heights.of(index)));
                let response = ui.interact(rect, id.with(index), Sense::CLICK);
                let is_selected = selected == Some(index) || (self.is_also_selected)(index);
                paint_row(ui, rect, is_selected, response.hovered());
                if selected == Some(index) {
                    focus_ring(ui, &whole, rect.shrink(space::HAIR));
                }
                let (name, height) = self.fill(ui, index, rect, |ui| row(ui, index));
                if height != rect.height() {
                    heights.0.insert(index, height);
                    ui.request_discard("a row is drawn again once its height is known");
                    ui.request_repaint();
                }
                top += height;
                response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_selected, &name));
                if response.secondary_clicked() {
                    out.asked_for_menu = Some(index);
                }
                if response.clicked() {
                    (out.picked, out.activated) = (Some(index), Some(index));
                    ui.memory_mut(|memory| memory.request_focus(id));
                }
            }
        });
        ui.spacing_mut().item_spacing.y = spacing;
        ui.data_mut(|data| {
            data.insert_temp(id, out.picked.or(selected));
            data.insert_temp(id, heights);
            data.insert_temp(id, shown.state.clamped_offset().y);
        });
        out
    }

    fn moved(&self, ui: &Ui, from: Option<usize>, has_ends: bool) -> Option<usize> {
        let last = self.rows.checked_sub(1)?;
        let near = [(Key::ArrowDown, 1), (Key::ArrowUp, -1), (Key::PageDown, 10), (Key::PageUp, -10)];
        let ends = [(Key::End, isize::MAX), (Key::Home, isize::MIN)]
            .into_iter()
            .filter(|_| has_ends);
        let pressed =
            |(key, _): &(Key, isize)| ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key));
        let (_, step) = near.into_iter().chain(ends).find(pressed)?;
        let to = from.map_or(0, |from| from.saturating_add_signed(step).min(last));
        Some(match (self.is_heading)(to) {
            false => to,
            true if step < 0 && to > 0 => to - 1,
            true => (to + 1).min(last),
        })
    }
}

fn paint_row(ui: &Ui, rect: Rect, is_selected: bool, is_hovered: bool) {
    if is_selected {
        ui.painter().rect_filled(rect, 0, Tone::Accent.tint(ui));
        ui.painter()
            .rect_filled(rect.with_max_x(rect.left() + stroke::BAR), 0, colors(ui).accent);
    } else if is_hovered {
        ui.painter().rect_filled(rect, 0, colors(ui).field);
    }
}
