//! The Source tab.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, EventFilter, FontId, Frame, Id, Margin, Rangef, Rect, ScrollArea, TextEdit, Ui, pos2,
};

use super::problems;
use crate::base::report::Tone;
use crate::window::state::open::excerpt::{Excerpt, moved};
use crate::window::state::{EditView, Navigation, Operation, Reveal, Scene, Session, SourceView, Tool};
use crate::window::theme::{MONO, char_width, colors, padding, space, stroke, text_size};
use crate::window::views::actions::Actions;
use crate::window::widgets::code::{Highlight, Underline, name_editor};
use crate::window::widgets::{Button, Icon, can_move_focus, caption, elided};

const MAX_MARKS: usize = 500;

/// From the right: finding, moving through a large file, and showing secrets.
pub fn buttons(ui: &mut Ui, session: &Session, view: &mut SourceView, out: &Actions) {
    out.button(ui, Button::icon_only(Icon::Replace, "Find and replace"), || {
        Navigation::SourceTool(Tool::Replace)
    });
    let part = view.part(session);
    if part.has_secrets {
        let (icon, label) =
            if view.shows_secrets { (Icon::EyeOff, "Hide secrets") } else { (Icon::Eye, "Show secrets") };
        view.shows_secrets ^= Button::icon_only(icon, label).clicked(ui);
    }
    let (range, length) = (&part.excerpt.range, session.document.text().len());
    if range.len() < length {
        let later = Button::icon_only(Icon::ChevronDown, "Show the next part").enabled(range.end < length);
        out.button(ui, later, || Navigation::Source(range.end));
        let earlier = Button::icon_only(Icon::ChevronUp, "Show the previous part").enabled(range.start > 0);
        out.button(ui, earlier, || Navigation::Source(range.start.saturating_sub(1)));
        elided(ui, caption("Part of a large file"));
    }
}

/// The problems in the excerpt, as offsets in what is shown.
fn underlines(session: &Session, excerpt: &Excerpt) -> Vec<Underline> {
    let within = session.checked.report.within(&(excerpt.range.start..excerpt.range.end + 1));
    let underline = |problem: &crate::catalog::check::Problem| Underline {
        span: excerpt.in_shown(problem.span().start)..excerpt.in_shown(problem.span().end),
        tone: problems::tone(problem),
    };
    within.iter().take(MAX_MARKS).map(underline).collect()
}

pub fn show(ui: &mut Ui, scene: &Scene, view: &mut EditView, out: &Actions) {
    let (id, session, state) = (Id::unique("source"), scene.session, &mut view.source);
    if let (Some(_), Some(slot)) = (view.focus.take_if(|_| can_move_focus(ui)), scene.slot()) {
        state.reveal = Some(Reveal { span: slot.span.start..slot.span.start, takes_focus: true });
    }
    let part = state.part(session);
    let (excerpt, marks) = (&part.excerpt, underlines(session, &part.excerpt));
    if state.held != excerpt.shown {
        keep_caret(ui, id, &state.held, &excerpt.shown);
    }
    let reveal = state.reveal.take_if(|reveal| !reveal.takes_focus || can_move_focus(ui));
    let target = reveal.map(|reveal| place_caret(ui, id, excerpt, &reveal));
    state.caret = target.map(|caret| caret.index.0).or(state.caret);
    let digits = (excerpt.first_line + excerpt.shown.len() / 8).ilog10() + 1;
    let gutter = char_width::SMALL_CODE * digits.clamp(3, 9) as f32 + space::SECTION;
    let highlight = Highlight { shows_secrets: state.shows_secrets, marks: &marks };
    let mut layouter =
        |ui: &Ui, text: &dyn egui::TextBuffer, width| highlight.galley(ui, id, text.as_str(), width);
    let mut text = excerpt.shown.clone();
    let size = ui.available_size();
    let output = ScrollArea::vertical()
        .id_salt("source")
        .auto_shrink(false)
        .animated(false)
        .show(ui, |ui| {
            let frame = Frame::new()
                .inner_margin(Margin { left: gutter as i8, ..padding(space::PANEL, space::GROUP) });
            // Tab moves on to the next control, so the keyboard is never trapped here.
            let filter =
                EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
            let edit = TextEdit::multiline(&mut text)
                .id(id)
                .font(MONO)
                .frame(frame)
                .event_filter(filter);
            let output = edit.desired_width(size.x).min_size(size).layouter(&mut layouter).show(ui);
            paint_gutter(ui, scene, excerpt, &marks, &output);
            paint_matches(ui, session, state, excerpt, &output);
            if let Some(caret) = target {
                let row = output.galley.pos_from_cursor(caret).translate(output.galley_pos.to_vec2());
                if !ui.clip_rect().shrink2(egui::vec2(0.0, space::SECTION)).contains(row.center())
                    || row.top() > ui.clip_rect().center().y
                {
                    ui.scroll_to_rect(row.with_min_y(row.top() - size.y * 0.2), Some(Align::Min));
                }
            }
            output
        });
    let output = output.inner;
    let caret = output.cursor_range.map(|range| range.primary.index.0);
    if name_editor(ui, output.response.response, "Source text", &output.galley).changed() {
        out.push(Operation::Source(excerpt.splice(&text)));
    } else if let Some(caret) = caret.filter(|_| caret != state.caret) {
        let offset = text.char_indices().nth(caret).map_or(text.len(), |(at, _)| at);
        out.push(Navigation::SelectAt(excerpt.in_file(offset)));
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
fn paint_gutter(ui: &Ui, scene: &Scene, excerpt: &Excerpt, marks: &[Underline], output: &TextEditOutput) {
    let (colors, origin, document) = (colors(ui), output.galley_pos, &scene.session.document);
    let slot = scene.slot().filter(|_| document.is_catalog() && !document.is_broken());
    let entry = slot.map(|slot| excerpt.in_shown(slot.span.start)..excerpt.in_shown(slot.span.end));
    let mut lines = excerpt
        .shown
        .split('\n')
        .scan(0, |at, line| Some(std::mem::replace(at, *at + line.len() + 1)..*at));
    let (mut number, mut span, mut starts_line) = (excerpt.first_line, 0..0, true);
    for row in &output.galley.rows {
        if starts_line {
            span = lines.next().unwrap_or_default();
        }
        let rect = row.rect().translate(origin.to_vec2());
        if ui.clip_rect().y_range().intersects(rect.y_range()) {
            if starts_line {
                let on_line = marks.iter().filter(|mark| span.contains(&mark.span.start));
                let tone = on_line.map(|mark| mark.tone).max_by_key(|tone| *tone == Tone::Bad);
                let color = tone.map_or(colors.muted.gamma_multiply(0.8), |tone| tone.color(ui));
                ui.painter().text(
                    pos2(origin.x - space::PAGE, rect.top() + stroke::RING),
                    Align2::RIGHT_TOP,
                    number,
                    FontId::monospace(text_size::CAPTION),
                    color,
                );
            }
            if entry
                .as_ref()
                .is_some_and(|entry| entry.start < span.end && span.start < entry.end)
            {
                let bar = Rect::from_x_y_ranges(
                    Rangef::point(origin.x - space::GROUP).expand(stroke::BAR / 2.0),
                    rect.y_range(),
                );
                ui.painter().rect_filled(bar, 0, colors.accent);
            }
        }
        starts_line = row.ends_with_newline;
        number += usize::from(starts_line);
    }
}

/// A tint on each match near the current one, which also gets an outline.
fn paint_matches(ui: &Ui, session: &Session, state: &SourceView, excerpt: &Excerpt, output: &TextEditOutput) {
    const NEARBY: usize = 60;
    let (matches, Some(current)) = (state.matches(session), state.current_match(session)) else { return };
    let place = |offset| {
        let caret = CCursor::new(excerpt.shown[..excerpt.in_shown(offset)].chars().count());
        output.galley.pos_from_cursor(caret).translate(output.galley_pos.to_vec2())
    };
    let near = matches.iter().enumerate().skip(current.saturating_sub(NEARBY)).take(2 * NEARBY);
    for (index, span) in near.filter(|(_, span)| excerpt.range.contains(&span.start)) {
        let outline =
            if index == current { (stroke::RING, colors(ui).accent).into() } else { egui::Stroke::NONE };
        let rect = place(span.start).union(place(span.end));
        ui.painter().rect(
            rect,
            space::HAIR,
            colors(ui).accent.gamma_multiply(0.22),
            outline,
            egui::StrokeKind::Outside,
        );
    }
}
