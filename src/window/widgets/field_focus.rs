//! The keyboard focus of text fields: giving it, keeping it on Enter, and knowing whether the user has typed
//! since it arrived.

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Modifiers, Response, TextEdit, Ui};

/// The text field that has the focus. There is at most one, so egui's memory keeps it under `Id::NULL`.
#[derive(Clone, Copy)]
struct FocusedField {
    id: Id,
    /// Whether its text has changed since it got the focus.
    was_typed_into: bool,
}

impl FocusedField {
    fn load(ui: &Ui) -> Option<Self> {
        ui.data(|data| data.get_temp(Id::NULL))
    }
}

/// Keeps the record of the focused field up to date. Every text field calls this once it has been drawn.
pub(super) fn track_typing(ui: &Ui, field: &Response) {
    let record = FocusedField::load(ui).filter(|focused| focused.id == field.id);
    if field.has_focus() {
        let was_typed_into = field.changed() || record.is_some_and(|focused| focused.was_typed_into);
        ui.data_mut(|data| data.insert_temp(Id::NULL, FocusedField { id: field.id, was_typed_into }));
    } else if record.is_some() {
        ui.data_mut(|data| data.remove::<FocusedField>(Id::NULL));
    }
}

/// Whether a text field has the focus, and nothing has been typed into it since it got the focus.
///
/// A page puts the focus in its first field. Until something is typed there, the field has nothing to undo,
/// so the shortcut for Undo belongs to the page.
pub fn is_focused_field_untouched(ui: &Ui) -> bool {
    let Some(field) = FocusedField::load(ui) else {
        return false;
    };
    !field.was_typed_into && ui.memory(|memory| memory.has_focus(field.id))
}

/// Focuses the text field `id` and selects its `text`, so that typing replaces it.
pub fn select_all(ui: &Ui, id: Id, text: &str) {
    let whole_text = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut state = TextEdit::load_state(ui, id).unwrap_or_default();
    state.cursor.set_char_range(Some(whole_text));
    state.store(ui, id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// Returns whether Enter was pressed in a text field, and consumes the key.
///
/// egui takes the focus away on Enter. The field gets it back, in case its text is rejected.
pub fn take_submission(ui: &Ui, field: &Response) -> bool {
    let is_submitted =
        field.lost_focus() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    if is_submitted {
        field.request_focus();
    }
    is_submitted
}
