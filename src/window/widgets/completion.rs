//! The popup of completions under a text field. A completion replaces the field's whole text, and is accepted
//! with Enter or a click.

use egui::{CompletionPopup, FocusDirection, Id, Key, RectAlign, Response, Suggestion, TextEdit, Ui};

use super::text::{caption, mono};
use crate::base::redact::Shown;

/// One row of the popup.
#[derive(Clone)]
pub struct Completion {
    /// What the field will hold if this is accepted.
    pub text: String,
    /// A few words beside the text, such as a model's platform.
    pub note: String,
    /// Whether this only offers to keep what the user has typed.
    pub is_as_typed: bool,
}

impl Completion {
    pub fn new(text: String, note: String) -> Self {
        Self { text, note, is_as_typed: false }
    }

    /// An offer to leave the text as it is.
    pub fn as_typed(text: &str) -> Self {
        Self { text: text.to_owned(), note: "as typed".to_owned(), is_as_typed: true }
    }

    fn to_suggestion(&self) -> Suggestion {
        Suggestion::new(&self.text)
            .content(mono(Shown::name(&self.text)))
            .description(caption(Shown::name(&self.note)))
    }
}

/// What happened in a field that has completions.
pub struct CompletionResponse {
    pub field: Response,
    /// The completion that the user has just accepted. Its text is in the field already.
    pub accepted: Option<Completion>,
}

/// Shows the text field `id`, and under it what `suggest` returns for the typed text.
pub(super) fn show_with_popup(
    ui: &mut Ui,
    id: Id,
    text_edit: TextEdit,
    suggest: impl FnOnce(&str) -> Vec<Completion>,
) -> CompletionResponse {
    // The frame in which the focus arrives doesn't count. Otherwise the Tab press that brought the focus here
    // would also move the focus on to the next field.
    let has_focus = ui.memory(|memory| memory.has_focus(id) && memory.had_focus_last_frame(id));
    if has_focus {
        move_focus_on_tab(ui);
    }

    // Without word boundaries, the popup's "word" is all the text before the caret.
    let popup = CompletionPopup::new(id)
        .word_boundary(|_| false)
        .align(RectAlign::BOTTOM_START)
        .accept_keys([Key::Enter]);
    let mut completions = Vec::new();
    let output = popup.show(ui, text_edit, |query| {
        let is_caret_at_end = query.word == query.text;
        if has_focus && is_caret_at_end {
            completions = suggest(query.text);
        }
        // Once the typed text equals a real completion, there is nothing left to offer.
        let is_complete = completions
            .iter()
            .any(|completion| completion.text == query.text && !completion.is_as_typed);
        if is_complete {
            completions.clear();
        }
        completions.iter().map(Completion::to_suggestion).collect()
    });

    let accepted = output
        .accepted
        .and_then(|suggestion| find_completion(&completions, &suggestion));
    CompletionResponse { field: output.text_edit.response.response, accepted: accepted.cloned() }
}

/// Lets Tab leave the field with its text as typed. An open popup would otherwise keep the focus there.
fn move_focus_on_tab(ui: &Ui) {
    if !ui.input(|input| input.key_pressed(Key::Tab)) {
        return;
    }
    let is_backwards = ui.input(|input| input.modifiers.shift);
    let direction = if is_backwards { FocusDirection::Previous } else { FocusDirection::Next };
    ui.memory_mut(|memory| memory.move_focus(direction));
}

/// Finds the completion that egui's accepted `Suggestion` was made from, since egui doesn't give its index.
///
/// Several completions can have the same text, such as one model on two platforms. The note at the end of the
/// accepted row tells them apart.
fn find_completion<'a>(completions: &'a [Completion], accepted: &Suggestion) -> Option<&'a Completion> {
    // `Suggestion::description` has appended the note to `content`.
    let row_text = accepted.content.text().unwrap_or_default();
    let same_text: Vec<_> = completions
        .iter()
        .filter(|completion| completion.text == accepted.insert)
        .collect();
    let same_note = same_text.iter().find(|completion| row_text.ends_with(&completion.note));
    same_note.or(same_text.first()).copied()
}
