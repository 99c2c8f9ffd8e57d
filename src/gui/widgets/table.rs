//! A list whose rows have columns, under a row of titles.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::list::{List, ListResponse};
use super::text::{caption, elided};
use crate::gui::theme::{TEXT_HEIGHT, char_width, colors, space};

#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    wanted: f32,
    /// It keeps its width when there is too little for all.
    is_fixed: bool,
}

impl<'a> Column<'a> {
    pub fn fixed(title: &'a str, width: f32) -> Self {
        Self { title, wanted: width, is_fixed: true }
    }

    /// As wide as its longest text, so that nothing is cut while another column is empty.
    pub fn fitting(title: &'a str, lengths: impl IntoIterator<Item = usize>) -> Self {
        /// More rows than this are too many to look at on every frame.
        const SAMPLE: usize = 500;
        let chars = lengths.into_iter().take(SAMPLE).fold(title.len(), usize::max);
        Self { title, wanted: chars as f32 * char_width::BODY, is_fixed: false }
    }

    /// A column of names gives way last, but leaves the others half of `room`.
    pub fn foremost(self, room: f32) -> Self {
        Self::fixed(self.title, self.wanted.min(room / 2.0))
    }
}

/// The widest columns give way first. The last takes whatever is left over.
fn widths(columns: &[Column], room: f32) -> Vec<f32> {
    let fixed: f32 = columns.iter().filter(|column| column.is_fixed).map(|column| column.wanted).sum();
    let mut left = room - fixed - space::PANEL * (columns.len() as f32 - 1.0);
    let mut wanted: Vec<_> = columns.iter().filter(|c| !c.is_fixed).map(|column| column.wanted).collect();
    wanted.sort_by(f32::total_cmp);
    let mut cap = 0.0;
    for (index, width) in wanted.iter().enumerate() {
        cap = width.min(left / (wanted.len() - index) as f32).max(space::SECTION);
        left -= cap;
    }
    let mut widths: Vec<_> =
        columns.iter().map(|c| if c.is_fixed { c.wanted } else { c.wanted.min(cap) }).collect();
    if let Some(last) = widths.last_mut() {
        *last += left.max(0.0);
    }
    widths
}

/// The cells of one row, to be filled from the left.
pub struct Cells<'a> {
    ui: &'a mut Ui,
    widths: std::slice::Iter<'a, f32>,
    left: f32,
}

impl<'a> Cells<'a> {
    fn new(ui: &'a mut Ui, widths: &'a [f32]) -> Self {
        Self { left: ui.max_rect().left(), ui, widths: widths.iter() }
    }

    pub fn add<R>(&mut self, content: impl FnOnce(&mut Ui) -> R) -> R {
        let width = self.widths.next().copied().unwrap_or_default().floor();
        let rect = Rect::from_x_y_ranges(self.left..=self.left + width, self.ui.max_rect().y_range());
        self.left += width + space::PANEL;
        let mut ui =
            self.ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        ui.shrink_clip_rect(rect.expand(space::TIGHT));
        content(&mut ui)
    }

    pub fn text(&mut self, text: impl Into<egui::WidgetText>) {
        self.add(|ui| elided(ui, text));
    }
}

#[must_use]
pub struct Table<'a> {
    list: List<'a>,
    columns: &'a [Column<'a>],
}

impl<'a> Table<'a> {
    pub fn new(list: List<'a>, columns: &'a [Column<'a>]) -> Self {
        Self { list, columns }
    }

    /// `row` fills one and returns its accessible name.
    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(&mut Cells, usize) -> String) -> ListResponse {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let (_, head) = ui.allocate_space(vec2(ui.available_width(), TEXT_HEIGHT + space::TIGHT));
        ui.painter().hline(head.x_range(), head.bottom() - 0.5, (1.0, colors(ui).hairline));
        let head = head.shrink2(vec2(space::PANEL, 0.0));
        let widths = widths(self.columns, head.width());
        let mut titles = ui.new_child(UiBuilder::new().max_rect(head));
        let mut titles = Cells::new(&mut titles, &widths);
        self.columns.iter().for_each(|column| titles.text(caption(column.title)));
        let response = self.list.show(ui, |ui, index| row(&mut Cells::new(ui, &widths), index));
        ui.spacing_mut().item_spacing.y = spacing;
        response
    }
}
