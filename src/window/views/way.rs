//! The picture of an effort's way: a lane for each, which bends where it is changed and ends where it is lost.

use egui::accesskit::Role;
use egui::epaint::CubicBezierShape;
use egui::{
    Align, Align2, Color32, FontId, Pos2, Rangef, Rect, Response, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use crate::base::report::Tone;
use crate::upstream::eigent::Effort;
use crate::upstream::wire::{Lane, Stage, Way};
use crate::window::theme::{
    self, CAPTION, CARD_RADIUS, CONTROL_RADIUS, MONO, colors, column, space, text_size, way as size,
};
use crate::window::widgets::{focus_ring, tooltip_over};

#[must_use]
pub struct WayPicture<'a> {
    /// Leads the accessible names of its parts.
    pub name: &'a str,
    pub way: &'a Way,
    pub chosen: Option<Effort>,
    /// A small one takes no clicks.
    pub is_small: bool,
}

#[derive(Default)]
pub struct WayClicks {
    pub lane: Option<Effort>,
    pub stage: Option<Stage>,
    pub stop: Option<Effort>,
}

/// Where the stages and the lanes are.
struct Places {
    whole: Rect,
    head: f32,
    lane: f32,
}

impl Places {
    /// The left and right of a stage.
    fn span(&self, stage: Stage) -> Rangef {
        let width = self.whole.width();
        let (first, last) = ((width * 0.11).max(column::WORD), (width * 0.17).max(column::BADGE));
        let (left, step) =
            (self.whole.left() + first, (width - first - last) / (Stage::ALL.len() - 1) as f32);
        match stage {
            Stage::Provider => Rangef::new(self.whole.right() - last, self.whole.right()),
            _ => Rangef::new(
                left + step * stage as u8 as f32,
                left + step * (stage as u8 + 1) as f32 - space::TIGHT,
            ),
        }
    }

    fn y(&self, effort: Effort) -> f32 {
        (self.whole.top() + self.head + self.lane * (effort as u8 as f32 + 0.5)).round()
    }

    fn row(&self, effort: Effort) -> Rect {
        Rect::from_x_y_ranges(self.whole.x_range(), Rangef::point(self.y(effort)).expand(self.lane / 2.0))
    }

    /// Where a lane ends.
    fn end(&self, lane: &Lane) -> Pos2 {
        let span = self.span(lane.stop.map_or(Stage::Provider, |stop| stop.stage));
        pos2(span.min + space::PANEL, self.y(lane.bend.map_or(lane.asked, |(_, sent)| sent)))
    }
}

impl WayPicture<'_> {
    pub fn show(self, ui: &mut Ui) -> WayClicks {
        let (head, lane) =
            if self.is_small { (size::SMALL_HEAD, size::SMALL_LANE) } else { (size::HEAD, size::LANE) };
        let (whole, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), head + lane * self.way.lanes.len() as f32 + space::SNUG),
            Sense::hover(),
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Image, true, format!("{}. {}", self.name, self.way.text()))
        });
        let (places, mut clicks) = (Places { whole, head, lane }, WayClicks::default());
        for stage in Stage::ALL {
            clicks.stage = clicks.stage.or(self.stage(ui, &places, stage).then_some(stage));
        }
        for lane in &self.way.lanes {
            let (rect, words) = (places.row(lane.asked), format!("{} {}", lane.asked, lane.predicate));
            let row = self.control(ui, rect, words.clone());
            self.explain(ui, rect, row.as_ref(), &words);
            clicks.lane = clicks.lane.or(row.is_some_and(|row| row.clicked()).then_some(lane.asked));
        }
        // The chosen one is painted last, over the lane that it joins.
        let mut lanes = Vec::from_iter(&self.way.lanes);
        lanes.sort_by_key(|lane| (Some(lane.asked) == self.chosen, lane.bend.is_none()));
        lanes.iter().for_each(|lane| self.lane(ui, &places, lane));
        for lane in self.way.lanes.iter().filter(|lane| !self.shares_its_end(lane)) {
            let end = self
                .end(ui, &places, lane)
                .and_then(|rect| self.control(ui, rect, format!("fix {}", lane.asked)));
            clicks.stop = clicks.stop.or(end
                .is_some_and(|end| end.on_hover_text("What would fix this").clicked())
                .then_some(lane.asked));
        }
        clicks
    }

    /// A small picture has no controls to carry its tooltips.
    fn explain(&self, ui: &Ui, rect: Rect, control: Option<&Response>, text: &str) {
        match control {
            Some(control) => _ = control.clone().on_hover_text_at_pointer(text),
            None => tooltip_over(ui, rect, (self.name, text), text),
        }
    }

    /// Whether the lane that this one joins says already how they end.
    fn shares_its_end(&self, lane: &Lane) -> bool {
        lane.bend.is_some_and(|(_, sent)| {
            let other = &self.way.lanes[sent as usize];
            other.bend.is_none() && other.stop == lane.stop
        })
    }

    fn control(&self, ui: &Ui, rect: Rect, words: String) -> Option<Response> {
        let response = (!self.is_small).then(|| {
            ui.interact(
                rect,
                ui.scope_id().with((self.name, words.split(" is ").next(), rect.height() as u8)),
                Sense::click(),
            )
        })?;
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{}: {words}", self.name)));
        if response.hovered() {
            ui.painter()
                .rect_filled(rect, CONTROL_RADIUS, colors(ui).muted.gamma_multiply(0.1));
        }
        focus_ring(ui, &response, rect);
        Some(response)
    }

    /// Returns whether its heading was clicked.
    fn stage(&self, ui: &Ui, places: &Places, stage: Stage) -> bool {
        let (rect, colors) = (Rect::from_x_y_ranges(places.span(stage), places.whole.y_range()), colors(ui));
        if stage != Stage::Provider {
            ui.painter().rect_filled(rect, CARD_RADIUS, colors.panel);
        }
        let head = rect.with_max_y(rect.top() + places.head - space::HAIR);
        let response = self.control(ui, head, format!("details of {}", stage.label()));
        self.explain(ui, head, response.as_ref(), stage.meaning());
        let caption = self.way.captions[stage as usize].to_string();
        let caption =
            if rect.width() < column::VERDICT { caption.replace(" Completions", "") } else { caption };
        // The last has no box to be centred in, and lines up with what is sent.
        let (at, across) = if stage == Stage::Provider {
            (head.left_center() + vec2(space::PANEL, 0.0), Align::Min)
        } else {
            (head.center(), Align::Center)
        };
        ui.painter().text(
            at,
            Align2([across, Align::Max]),
            stage.label(),
            theme::semibold(text_size::SMALL),
            colors.strong,
        );
        let mut job = egui::text::LayoutJob::simple_singleline(caption, CAPTION, colors.muted);
        job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - space::TIGHT);
        let galley = ui.painter().layout_job(job);
        ui.painter().galley(
            at + vec2(-galley.size().x * across.to_factor(), space::HAIR),
            galley,
            colors.muted,
        );
        response.is_some_and(|response| response.clicked())
    }

    fn lane(&self, ui: &Ui, places: &Places, lane: &Lane) {
        let (painter, is_chosen, ink) = (ui.painter(), Some(lane.asked) == self.chosen, lane.tone.color(ui));
        let stroke = if is_chosen {
            Stroke::new(size::CHOSEN_LINE, ink)
        } else {
            Stroke::new(size::LINE, ink.gamma_multiply(0.7))
        };
        let (start, end) = (
            pos2(places.span(Stage::Admission).min - space::GROUP, places.y(lane.asked)),
            places.end(lane) - vec2(space::GROUP, 0.0),
        );
        let label = if is_chosen { colors(ui).strong } else { colors(ui).body };
        painter.text(
            start - vec2(space::TIGHT, 0.0),
            Align2::RIGHT_CENTER,
            lane.asked.as_str(),
            self.font(),
            label,
        );
        let Some((turn, _)) = lane.bend else {
            painter.line_segment([start, end], stroke);
            return;
        };
        let span = places.span(turn.stage);
        let (from, to) = (pos2(span.min + space::GROUP, start.y), pos2(span.min + span.span() * 0.45, end.y));
        let middle = (from.x + to.x) / 2.0;
        painter.line_segment([start, from], stroke);
        painter.add(CubicBezierShape::from_points_stroke(
            [from, pos2(middle, from.y), pos2(middle, to.y), to],
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        if is_chosen || !self.shares_its_end(lane) {
            painter.line_segment([to, end], stroke);
        }
        // Its own row is free from there on, unless another lane bends into it.
        if self
            .way
            .lanes
            .iter()
            .all(|other| other.bend.is_none_or(|(_, sent)| sent != lane.asked))
        {
            painter.text(pos2(to.x, start.y), Align2::LEFT_CENTER, turn.word, CAPTION, Tone::Warn.color(ui));
        }
    }

    /// What is sent, or a cross and a word. Returns where those of a stop are.
    fn end(&self, ui: &Ui, places: &Places, lane: &Lane) -> Option<Rect> {
        let (painter, at, ink) = (ui.painter_at(places.whole), places.end(lane), lane.tone.color(ui));
        let Some(stop) = lane.stop else {
            painter.text(
                at,
                Align2::LEFT_CENTER,
                lane.sent.as_deref().unwrap_or_default(),
                self.font(),
                colors(ui).strong,
            );
            return None;
        };
        if lane.tone == Tone::Neutral {
            painter.text(at, Align2::CENTER_CENTER, "?", self.font(), ink);
        } else {
            for arm in [vec2(size::CROSS, size::CROSS), vec2(size::CROSS, -size::CROSS)] {
                painter.line_segment([at - arm, at + arm], Stroke::new(size::LINE, ink));
            }
        }
        let word = painter.text(at + vec2(space::INSET, 0.0), Align2::LEFT_CENTER, stop.word, CAPTION, ink);
        Some(word.with_min_x(at.x - size::CROSS).expand(space::CELLS))
    }

    fn font(&self) -> FontId {
        if self.is_small { theme::SMALL_MONO } else { MONO }
    }
}

/// Copies that part of the window, once it has been painted.
pub fn copy_picture(ui: &Ui, rect: Rect) {
    let (ctx, rect) = (ui.ctx().clone(), rect.intersect(ui.clip_rect()) * ui.pixels_per_point());
    ui.request_screenshot(move |image| {
        let [left, right] = [rect.left(), rect.right()].map(|x| (x as usize).min(image.width()));
        let [top, bottom] = [rect.top(), rect.bottom()].map(|y| (y as usize).min(image.height()));
        if left < right && top < bottom {
            ctx.copy_image(image.region_by_pixels([left, top], [right - left, bottom - top]));
            ctx.request_repaint();
        }
    });
}
