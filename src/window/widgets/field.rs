//! A text input of one line.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Align2, CompletionPopup, Id, Key, RectAlign, Response, RichText, Stroke, StrokeKind, Suggestion,
    TextEdit, Ui,
};

use super::code;
use super::text::{Icon, caption, mono};
use crate::base::redact::{self, Shown};
use crate::base::report::Tone;
use crate::window::theme::{self, BODY, CONTROL_RADIUS, MONO, colors, space, text_size};

/// A longer value is abridged until its field has the focus. No valid one comes near it.
const MAX_BYTES: usize = 4 << 10;

#[derive(Clone, PartialEq, Eq)]
pub struct Completion {
    pub text: String,
    pub note: String,
}

impl Completion {
    const AS_TYPED: &str = "as typed";

    /// An offer to leave the text as it is.
    pub fn as_typed(text: &str) -> Self {
        Self { text: text.to_owned(), note: Self::AS_TYPED.to_owned() }
    }

    pub fn is_as_typed(&self) -> bool {
        self.note == Self::AS_TYPED
    }
}

#[must_use]
pub struct TextField<'a> {
    id: Id,
    name: &'a str,
    hint: &'a str,
    is_search: bool,
    is_secret: bool,
    tone: Option<Tone>,
    width: f32,
}

impl<'a> TextField<'a> {
    /// The name is for assistive technology, and must be the only one of its kind in `scope`.
    pub fn new(scope: &str, name: &'a str) -> Self {
        Self {
            id: Id::unique((scope, name)),
            name,
            hint: "",
            is_search: false,
            is_secret: false,
            tone: None,
            width: f32::INFINITY,
        }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn search(self) -> Self {
        Self { is_search: true, ..self }
    }

    /// Dots, even while it is typed, and nothing to copy.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    pub fn tone(self, tone: Option<Tone>) -> Self {
        Self { tone, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn show(self, ui: &mut Ui, text: &mut String) -> Response {
        self.with(ui, text, |ui, edit| edit.show(ui).response.response)
    }

    /// Returns the completion that was taken, if one was.
    pub fn completing(
        self,
        ui: &mut Ui,
        text: &mut String,
        suggest: impl FnOnce(&str) -> Vec<Completion>,
    ) -> (Response, Option<Completion>) {
        // The Tab that has just brought the focus here must not take it on.
        let id = self.id;
        let has_focus = ui.memory(|memory| memory.has_focus(id) && memory.had_focus_last_frame(id));
        let (mut offered, mut taken) = (Vec::new(), None);
        let response = self.with(ui, text, |ui, edit| {
            // Tab moves on, and keeps a name that is not on offer. The popup would hold it back.
            if has_focus && ui.input(|input| input.key_pressed(Key::Tab)) {
                let back = ui.input(|input| input.modifiers.shift);
                let direction =
                    if back { egui::FocusDirection::Previous } else { egui::FocusDirection::Next };
                ui.memory_mut(|memory| memory.move_focus(direction));
            }
            let popup = CompletionPopup::new(id)
                .word_boundary(|_| false)
                .align(RectAlign::BOTTOM_START)
                .accept_keys([Key::Enter]);
            let output = popup.show(ui, edit, |query| {
                offered =
                    if has_focus && query.word == query.text { suggest(query.text) } else { Vec::new() };
                if offered.iter().any(|offer| offer.text == query.text && !offer.is_as_typed()) {
                    offered.clear();
                }
                let suggestion = |offer: &Completion| {
                    Suggestion::new(&offer.text)
                        .content(mono(Shown::name(&offer.text)))
                        .description(caption(Shown::name(&offer.note)))
                };
                offered.iter().map(suggestion).collect()
            });
            let note = output
                .accepted
                .as_ref()
                .and_then(|accepted| accepted.content.text().map(String::from));
            let matching = offered
                .iter()
                .filter(|offer| output.accepted.as_ref().is_some_and(|a| a.insert == offer.text));
            taken = matching
                .rev()
                .max_by_key(|offer| note.as_ref().is_some_and(|note| note.ends_with(&offer.note)))
                .cloned();
            output.text_edit.response.response
        });
        // The same offers would come straight back.
        if taken.as_ref().is_some_and(Completion::is_as_typed) {
            response.surrender_focus();
        }
        (response, taken)
    }

    fn with(
        self,
        ui: &mut Ui,
        text: &mut String,
        show: impl FnOnce(&mut Ui, TextEdit) -> Response,
    ) -> Response {
        let font = if self.is_search { BODY } else { MONO };
        // While it is being typed in, a field shows what it holds.
        let is_open = ui.memory(|memory| memory.has_focus(self.id));
        let mut start = (text.len() > MAX_BYTES && !is_open)
            .then(|| format!("{}…", &text[..text.floor_char_boundary(80)]));
        let drawn = std::cell::Cell::new(String::new());
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, _: f32| {
            let text = text.as_str();
            let secrets = match (self.is_secret, is_open) {
                (true, _) => Vec::from_iter(std::iter::once(0..text.len())),
                (false, true) => Vec::new(),
                (false, false) => redact::credential_spans(text),
            };
            let shown = code::masked_part(text, 0..text.len(), &secrets).replace('\n', "\u{fffd}");
            drawn.set(shown.clone());
            let mut job = LayoutJob::simple_singleline(shown, font.clone(), colors(ui).strong);
            job.keep_trailing_whitespace = true;
            ui.fonts_mut(|fonts| fonts.layout_job(job))
        };
        let mut edit = TextEdit::singleline(start.as_mut().unwrap_or(text))
            .password(self.is_secret)
            .id(self.id)
            .font(BODY)
            .hint_text(self.hint.to_owned())
            .align(Align2::LEFT_CENTER)
            .desired_width(self.width)
            .layouter(&mut layouter);
        if self.is_search {
            edit = edit.prefix(
                RichText::new(char::from(Icon::Search))
                    .font(theme::icons(text_size::BODY))
                    .weak(),
            );
        }
        let response = show(ui, edit).accessible_name(self.name);
        if !is_open {
            // A screen reader gets no more than the eye does.
            ui.ctx()
                .accesskit_node_builder(response.id, |node| node.set_value(drawn.take()));
        }

        note_typing(ui, &response);
        if let Some(tone) = self.tone {
            ui.painter().rect_stroke(
                response.rect,
                CONTROL_RADIUS,
                Stroke::new(1.0, tone.color(ui)),
                StrokeKind::Inside,
            );
        }
        if response.gained_focus() {
            ui.scroll_to_rect(response.rect.expand(space::GROUP), None);
        }
        response
    }
}

/// The field that has the focus, and whether it has been typed into since it got that.
#[derive(Clone, Copy)]
struct Focused {
    id: Id,
    is_touched: bool,
}

fn note_typing(ui: &Ui, field: &Response) {
    let (has_focus, id) = (field.has_focus(), field.id);
    ui.data_mut(|data| {
        let before = data.get_temp::<Focused>(Id::NULL).filter(|it| it.id == id);
        if has_focus {
            let is_touched = field.changed() || before.is_some_and(|it| it.is_touched);
            data.insert_temp(Id::NULL, Focused { id, is_touched });
        } else if before.is_some() {
            data.remove::<Focused>(Id::NULL);
        }
    });
}

/// A page puts the focus in its first field. Until something is typed there, the field has nothing to undo.
pub fn is_focused_field_untouched(ui: &Ui) -> bool {
    let noted = ui.data(|data| data.get_temp::<Focused>(Id::NULL));
    noted.is_some_and(|it| !it.is_touched && ui.memory(|memory| memory.has_focus(it.id)))
}

/// Focuses a text input, so that typing replaces what it holds.
pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui, id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Whether Enter was pressed in a text input. It keeps the focus, in case what it holds is refused.
pub fn is_submitted(ui: &Ui, field: &Response) -> bool {
    let is_submitted =
        field.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    if is_submitted {
        field.request_focus();
    }
    is_submitted
}
