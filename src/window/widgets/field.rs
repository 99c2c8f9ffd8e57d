//! A text field of one line.
//!
//! While it has the focus it shows what it holds, so that the user can edit it. At other times anything that
//! looks like a credential is drawn as dots.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Galley, Id, Response, RichText, Stroke, StrokeKind, TextBuffer, TextEdit, Ui};

use super::code::{REPLACEMENT_CHARACTER, masked_part};
use super::completion::{Completion, CompletionResponse, show_with_popup};
use super::field_focus::track_typing;
use super::text::Icon;
use crate::base::redact;
use crate::base::report::Tone;
use crate::window::theme::{self, BODY, CONTROL_RADIUS, MONO, colors, space, text_size};

/// A longer text is abridged until its field has the focus. No valid value comes near this length.
const MAX_BYTES: usize = 4 * 1024;
/// How much of the start of an abridged text is shown.
const ABRIDGED_BYTES: usize = 80;

/// A text field, built by chaining: `TextField::new("form", "Model").hint("e.g. o3").show(ui, text)`.
#[must_use]
pub struct TextField<'a> {
    id: Id,
    accessible_name: &'a str,
    hint: &'a str,
    is_search: bool,
    is_secret: bool,
    outline_tone: Option<Tone>,
    width: f32,
}

impl<'a> TextField<'a> {
    /// `scope` names the form that the field is in. The field's id is made from both arguments, so no two
    /// fields in a `scope` may have the same name.
    pub fn new(scope: &str, accessible_name: &'a str) -> Self {
        Self {
            id: Id::unique((scope, accessible_name)),
            accessible_name,
            hint: "",
            is_search: false,
            is_secret: false,
            outline_tone: None,
            width: f32::INFINITY,
        }
    }

    pub fn id(&self) -> Id {
        self.id
    }

    /// Sets what the field shows while it is empty.
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// Adds a magnifying glass, and uses the body font in place of the monospace one.
    pub fn search(self) -> Self {
        Self { is_search: true, ..self }
    }

    /// Shows only dots, even while the user types, and lets nothing be copied.
    pub fn secret(self) -> Self {
        Self { is_secret: true, ..self }
    }

    /// Outlines the field in a tone's colour, to point out a problem.
    pub fn tone(self, tone: Option<Tone>) -> Self {
        Self { outline_tone: tone, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn show(self, ui: &mut Ui, text: &mut String) -> Response {
        self.show_using(ui, text, |ui, text_edit| text_edit.show(ui).response.response)
    }

    /// Shows the field with a popup of what `suggest` returns for the typed text.
    pub fn show_with_completions(
        self,
        ui: &mut Ui,
        text: &mut String,
        suggest: impl FnOnce(&str) -> Vec<Completion>,
    ) -> CompletionResponse {
        let mut accepted = None;
        let field = self.show_using(ui, text, |ui, text_edit| {
            let response = show_with_popup(ui, self.id, text_edit, suggest);
            accepted = response.accepted;
            response.field
        });

        // The user accepted a completion that equals the typed text, so the same popup would come straight
        // back if the field kept the focus.
        if accepted.as_ref().is_some_and(|completion| completion.is_as_typed) {
            field.surrender_focus();
        }
        CompletionResponse { field, accepted }
    }

    /// Sets up egui's `TextEdit`, has `show_text_edit` add it to the `Ui`, and decorates the result.
    fn show_using(
        &self,
        ui: &mut Ui,
        text: &mut String,
        show_text_edit: impl FnOnce(&mut Ui, TextEdit) -> Response,
    ) -> Response {
        let has_focus = ui.memory(|memory| memory.has_focus(self.id));
        let mut abridged = if has_focus { None } else { abridge(text) };
        let buffer = abridged.as_mut().unwrap_or(text);

        let mut drawn_text = String::new();
        let mut layouter = |ui: &Ui, buffer: &dyn TextBuffer, _wrap_width: f32| {
            drawn_text = self.masked_text(buffer.as_str(), has_focus);
            self.lay_out(ui, drawn_text.clone())
        };
        let text_edit = self.text_edit(buffer).layouter(&mut layouter);
        let response = show_text_edit(ui, text_edit).accessible_name(self.accessible_name);

        if !has_focus {
            // A screen reader gets the masked text too.
            ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(drawn_text));
        }
        // This records whether the user has typed here, which decides if Undo goes to the field or the page.
        track_typing(ui, &response);
        if let Some(tone) = self.outline_tone {
            let outline = Stroke::new(1.0, tone.color(ui));
            ui.painter()
                .rect_stroke(response.rect, CONTROL_RADIUS, outline, StrokeKind::Inside);
        }
        if response.gained_focus() {
            ui.scroll_to_rect(response.rect.expand(space::GROUP), None);
        }
        response
    }

    fn text_edit<'t>(&self, text: &'t mut String) -> TextEdit<'t> {
        let text_edit = TextEdit::singleline(text)
            .password(self.is_secret)
            .id(self.id)
            .font(BODY)
            .hint_text(self.hint.to_owned())
            .align(Align2::LEFT_CENTER)
            .desired_width(self.width);
        if !self.is_search {
            return text_edit;
        }
        let magnifier = RichText::new(char::from(Icon::Search))
            .font(theme::icons(text_size::BODY))
            .weak();
        text_edit.prefix(magnifier)
    }

    /// Returns `text` as it is drawn, with one visible character for each of its own.
    fn masked_text(&self, text: &str, has_focus: bool) -> String {
        let whole_text = 0..text.len();
        let secrets = if self.is_secret {
            vec![whole_text.clone()]
        } else if has_focus {
            Vec::new()
        } else {
            redact::credential_spans(text)
        };
        masked_part(text, whole_text, &secrets).replace('\n', REPLACEMENT_CHARACTER)
    }

    fn lay_out(&self, ui: &Ui, text: String) -> Arc<Galley> {
        let font = if self.is_search { BODY } else { MONO };
        let mut job = LayoutJob::simple_singleline(text, font, colors(ui).strong);
        job.keep_trailing_whitespace = true;
        ui.fonts_mut(|fonts| fonts.layout_job(job))
    }
}

/// Returns the start of a text that is too long to show, or `None` if all of it can be shown.
fn abridge(text: &str) -> Option<String> {
    if text.len() <= MAX_BYTES {
        return None;
    }
    let start = &text[..text.floor_char_boundary(ABRIDGED_BYTES)];
    Some(format!("{start}…"))
}
