//! The Source tab.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Align2, EventFilter, FontId, Frame, Id, Margin, Rect, ScrollArea, TextEdit, Ui, pos2};

use crate::app::source::{Excerpt, Reveal, moved};
use crate::app::{Action, Change, Session};
use crate::check::{Caution, secret_spans};
use crate::gui::Actions;
use crate::gui::theme::{MONO, Tone, colors};
use crate::gui::widgets::code::{Highlight, name_editor};
use crate::gui::widgets::{Button, Icon, can_move_focus, caption};

#[derive(Default)]
pub struct State {
    excerpt: Excerpt,
    /// The session's version and the length of its text when the excerpt was made.
    made_for: (u64, usize),
    /// The problems in the excerpt, as offsets in what is shown.
    marks: Vec<(Range<usize>, bool)>,
    has_secrets: bool,
    shows_secrets: bool,
    caret: Option<usize>,
    /// What the editor held when it last ran, which is what its caret counts in.
    held: String,
}

impl State {
    fn follow(&mut self, session: &Session, reveal: Option<&Reveal>) {
        let text = session.document.text();
        let is_stale = self.made_for.0 != session.version;
        if is_stale {
            self.excerpt = self.excerpt.renewed(text, self.made_for.1);
        }
        let is_inside =
            |at: usize| self.excerpt.range.contains(&at) || self.excerpt.range.len() == text.len();
        let elsewhere = reveal.map(|reveal| reveal.span.start).filter(|at| !is_inside(*at));
        if let Some(offset) = elsewhere {
            self.excerpt = Excerpt::around(text, offset);
        } else if !is_stale {
            return;
        }
        let (excerpt, report) = (&self.excerpt, &session.checked.report);
        let mark = |problem: &crate::check::Problem| {
            (excerpt.in_shown(problem.span().start)..excerpt.in_shown(problem.span().end), problem.is_error())
        };
        self.marks =
            report.within(&(excerpt.range.start..excerpt.range.end + 1)).iter().take(500).map(mark).collect();
        self.has_secrets = !secret_spans(&excerpt.shown, Caution::Likely).is_empty();
        self.shows_secrets &= self.has_secrets;
        self.made_for = (session.version, text.len());
    }
}

/// From the right: moving through a large file, and showing secrets.
pub fn buttons(ui: &mut Ui, session: &Session, state: &mut State, out: &Actions) {
    if state.has_secrets {
        let (icon, label) =
            if state.shows_secrets { (Icon::EyeOff, "Hide secrets") } else { (Icon::Eye, "Show secrets") };
        state.shows_secrets ^= Button::icon_only(icon, label).clicked(ui);
    }
    let (range, length) = (state.excerpt.range.clone(), session.document.text().len());
    if state.made_for.0 == session.version && range.len() < length {
        let later = Button::icon_only(Icon::ChevronDown, "Show the next part").enabled(range.end < length);
        out.button(ui, later, || Action::ShowSource(range.end));
        let earlier = Button::icon_only(Icon::ChevronUp, "Show the previous part").enabled(range.start > 0);
        out.button(ui, earlier, || Action::ShowSource(range.start.saturating_sub(1)));
        crate::gui::widgets::elided(ui, caption("Part of a large file"));
    }
}

pub fn show(ui: &mut Ui, session: &mut Session, state: &mut State, out: &Actions) {
    let id = Id::unique("source");
    let mut reveal = session.reveal.take_if(|reveal| !reveal.takes_focus || can_move_focus(ui));
    if let (Some(_), Some(slot)) = (session.focus.take_if(|_| can_move_focus(ui)), session.slot()) {
        reveal = Some(Reveal { span: slot.span.start..slot.span.start, takes_focus: true });
    }
    let buttons_were = (state.has_secrets, state.excerpt.range.clone());
    state.follow(session, reveal.as_ref());
    if buttons_were != (state.has_secrets, state.excerpt.range.clone()) {
        ui.request_repaint();
    }
    if state.held != state.excerpt.shown {
        keep_caret(ui, id, &state.held, &state.excerpt.shown);
    }
    let target = reveal.map(|reveal| place_caret(ui, id, &state.excerpt, &reveal));
    state.caret = target.map(|caret| caret.index.0).or(state.caret);

    let excerpt = &state.excerpt;
    let digits = (excerpt.first_line + excerpt.shown.len() / 8).ilog10() + 1;
    let gutter = 7 * digits.clamp(3, 9) as i8 + 24;
    let highlight = Highlight { shows_secrets: state.shows_secrets, marks: &state.marks };
    let mut layouter =
        |ui: &Ui, text: &dyn egui::TextBuffer, width| highlight.galley(ui, id, text.as_str(), width);
    let mut text = excerpt.shown.clone();
    let size = ui.available_size();
    let output = ScrollArea::vertical().id_salt("source").auto_shrink(false).animated(false).show(ui, |ui| {
        let frame = Frame::new().inner_margin(Margin { left: gutter, right: 12, top: 8, bottom: 8 });
        // Tab moves on to the next control, so the keyboard is never trapped here.
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        let edit = TextEdit::multiline(&mut text).id(id).font(MONO).frame(frame).event_filter(filter);
        let output = edit.desired_width(size.x).min_size(size).layouter(&mut layouter).show(ui);
        paint_gutter(ui, session, state, &output);
        if let Some(caret) = target {
            let row = output.galley.pos_from_cursor(caret).translate(output.galley_pos.to_vec2());
            if !ui.clip_rect().shrink2(egui::vec2(0.0, 24.0)).contains(row.center())
                || row.top() > ui.clip_rect().center().y
            {
                ui.scroll_to_rect(row.with_min_y(row.top() - size.y / 5.0), Some(Align::Min));
            }
        }
        output
    });
    let output = output.inner;
    let caret = output.cursor_range.map(|range| range.primary.index.0);
    if name_editor(ui, output.response.response, "Source text", &output.galley).changed() {
        out.push(Change::Source(excerpt.splice(&text)));
    } else if let Some(caret) = caret.filter(|_| caret != state.caret) {
        let offset = text.char_indices().nth(caret).map_or(text.len(), |(at, _)| at);
        out.push(Action::SelectAt(excerpt.in_file(offset)));
        state.caret = Some(caret);
    }
    state.held = text;
}

/// Keeps the caret on its word when the text changes under it, as when the file does on disk.
fn keep_caret(ui: &Ui, id: Id, old: &str, new: &str) {
    let Some(mut state) = TextEdit::load_state(ui, id) else { return };
    let follow = |caret: CCursor| {
        let offset = old.char_indices().nth(caret.index.0).map_or(old.len(), |(at, _)| at);
        CCursor::new(new[..moved(old, new, offset)].chars().count())
    };
    let range = state
        .cursor
        .char_range()
        .map(|range| CCursorRange::two(follow(range.secondary), follow(range.primary)));
    state.cursor.set_char_range(range);
    state.store(ui, id);
}

/// Returns where the revealed span starts.
fn place_caret(ui: &Ui, id: Id, excerpt: &Excerpt, reveal: &Reveal) -> CCursor {
    let [start, end] = [reveal.span.start, reveal.span.end]
        .map(|offset| CCursor::new(excerpt.shown[..excerpt.in_shown(offset)].chars().count()));
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(end, start)));
    state.store(ui, id);
    if reveal.takes_focus {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    start
}

/// Line numbers, coloured where there is a problem, and a bar along the selected entry.
fn paint_gutter(ui: &Ui, session: &Session, state: &State, output: &egui::text_edit::TextEditOutput) {
    let (colors, excerpt, origin) = (colors(ui), &state.excerpt, output.galley_pos);
    let slot = session.slot().filter(|_| session.document.is_catalog() && !session.document.is_broken());
    let entry = slot.map(|slot| excerpt.in_shown(slot.span.start)..excerpt.in_shown(slot.span.end));
    let mut lines =
        excerpt.shown.split('\n').scan(0, |at, line| Some(std::mem::replace(at, *at + line.len() + 1)..*at));
    let (mut number, mut span, mut starts_line) = (excerpt.first_line, 0..0, true);
    for row in &output.galley.rows {
        if starts_line {
            span = lines.next().unwrap_or_default();
        }
        let rect = row.rect().translate(origin.to_vec2());
        if ui.clip_rect().y_range().intersects(rect.y_range()) {
            if starts_line {
                let marked = state
                    .marks
                    .iter()
                    .filter(|(mark, _)| span.contains(&mark.start))
                    .map(|(_, is_error)| *is_error)
                    .max();
                let tone = marked.map(|is_error| if is_error { Tone::Bad } else { Tone::Warn });
                let color = tone.map_or(colors.muted.gamma_multiply(0.8), |tone| tone.color(ui));
                ui.painter().text(
                    pos2(origin.x - 16.0, rect.top() + 1.5),
                    Align2::RIGHT_TOP,
                    number,
                    FontId::monospace(11.0),
                    color,
                );
            }
            if entry.as_ref().is_some_and(|entry| entry.start < span.end && span.start < entry.end) {
                let bar = Rect::from_x_y_ranges(origin.x - 9.0..=origin.x - 7.0, rect.y_range());
                ui.painter().rect_filled(bar, 0, colors.accent);
            }
        }
        starts_line = row.ends_with_newline;
        number += usize::from(starts_line);
    }
}
