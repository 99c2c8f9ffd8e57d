//! A list whose rows have columns, under a row of titles.

use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use super::list::{List, ListResponse};
use super::text::{caption, elided};
use crate::window::theme::{TEXT_HEIGHT, char_width, colors, column, space};

#[derive(Clone, Copy)]
pub struct Column<'a> {
    title: &'a str,
    tooltip: &'a str,
    wanted: f32,
    gives_way: GivesWay,
}

/// When there is too little room for all.
#[derive(Clone, Copy, PartialEq)]
enum GivesWay {
    First,
    Last,
    Never,
}

impl<'a> Column<'a> {
    pub fn fixed(title: &'a str, tooltip: &'a str, width: f32) -> Self {
        Self { title, tooltip, wanted: width, gives_way: GivesWay::Never }
    }

    /// For tick boxes and the like, which need no title.
    pub fn untitled(width: f32) -> Self {
        Self::fixed("", "", width)
    }

    /// As wide as its longest text, so that nothing is cut while another column is empty.
    pub fn fitting(title: &'a str, tooltip: &'a str, lengths: impl IntoIterator<Item = usize>) -> Self {
        /// More rows than this are too many to look at on every frame.
        const SAMPLE: usize = 500;
        let chars = lengths.into_iter().take(SAMPLE).fold(title.len(), usize::max);
        Self { title, tooltip, wanted: chars as f32 * char_width::BODY, gives_way: GivesWay::First }
    }

    /// A column of names is cut only when the others are down to a word.
    pub fn foremost(self) -> Self {
        Self { gives_way: GivesWay::Last, ..self }
    }
}

/// Among equals, the widest columns give way first. The last takes whatever is left over.
fn widths(columns: &[Column], room: f32) -> Vec<f32> {
    let mut widths: Vec<_> = columns.iter().map(|column| column.wanted).collect();
    let mut left = room - space::PANEL * (columns.len() as f32 - 1.0) - widths.iter().sum::<f32>();
    for turn in [GivesWay::First, GivesWay::Last] {
        let mut those: Vec<_> = (0..columns.len()).filter(|&at| columns[at].gives_way == turn).collect();
        those.sort_by(|&a, &b| widths[a].total_cmp(&widths[b]));
        left += those.iter().map(|&at| widths[at]).sum::<f32>();
        for (done, &at) in those.iter().enumerate() {
            widths[at] = widths[at].min((left / (those.len() - done) as f32).max(column::STATUS));
            left -= widths[at];
        }
    }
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
        let mut ui = self
            .ui
            .new_child(UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center)));
        ui.shrink_clip_rect(rect.expand(space::TIGHT));
        content(&mut ui)
    }

    pub fn text(&mut self, text: impl super::text::LabelText) {
        self.add(|ui| elided(ui, text));
    }
}

#[must_use]
pub struct TableView<'a> {
    list: List<'a>,
    columns: &'a [Column<'a>],
}

impl<'a> TableView<'a> {
    pub fn new(list: List<'a>, columns: &'a [Column<'a>]) -> Self {
        Self { list, columns }
    }

    /// `row` fills one and returns its accessible name.
    pub fn show(self, ui: &mut Ui, mut row: impl FnMut(&mut Cells, usize) -> String) -> ListResponse {
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 0.0);
        let (_, head) = ui.allocate_space(vec2(ui.available_width(), TEXT_HEIGHT + space::TIGHT));
        ui.painter()
            .hline(head.x_range(), head.bottom() - 0.5, (1.0, colors(ui).hairline));
        let head = head.shrink2(vec2(space::PANEL, 0.0));
        let widths = widths(self.columns, head.width());
        let mut titles = ui.new_child(UiBuilder::new().max_rect(head));
        let mut titles = Cells::new(&mut titles, &widths);
        for column in self.columns {
            titles.add(|ui| {
                if !column.title.is_empty() {
                    elided(ui, caption(column.title)).on_hover_text(column.tooltip);
                }
            });
        }
        let response = self.list.show(ui, |ui, index| row(&mut Cells::new(ui, &widths), index));
        ui.spacing_mut().item_spacing.y = spacing;
        response
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_cut_last() {
        let columns =
            [Column::fitting("", "", [60]).foremost(), Column::fitting("", "", [30]), Column::untitled(50.0)];
        let [name, other, fixed] = columns.map(|column| column.wanted);
        let all = name + other + fixed + 2.0 * space::PANEL;
        let with = |room| widths(&columns, room).into_iter().map(f32::round).collect::<Vec<_>>();
        assert_eq!(with(all + 10.0), [name, other, fixed + 10.0].map(f32::round));
        assert_eq!(with(all - 10.0), [name, other - 10.0, fixed].map(f32::round));
        assert_eq!(with(all - other), [name - column::STATUS, column::STATUS, fixed].map(f32::round));
    }
}
