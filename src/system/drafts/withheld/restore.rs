//! Puts the credentials back into a recovery draft, which keeps the user's unsaved edits. A draft has three
//! texts: the file as it was `opened`, as it was last `saved`, and as it is `edited`.
//!
//! For example, the draft has `"api_key": "\0saved:1a2b3c4d\0"`, and the user's file on disk has
//! `"api_key": "sk-123"`. What stands between the NULs is a *note*. Its *label*, `1a2b3c4d`, is a hash of
//! `api_key`, so the note is replaced by `sk-123`.

use super::entry_only::restore_entry_only;
use super::labels::{ValuesByLabel, values_by_label};
use super::notes::{DELIMITER, fill_notes};
use super::numbered_notes::values_of_numbered_notes;
use super::texts::{DraftTexts, RestoredTexts, StoredTexts};

/// Restores a draft's texts. `on_disk` is the text of the user's file, if that can be read. If the file
/// hasn't changed since the draft was made, the restored `saved` text equals it.
pub fn restore(stored: StoredTexts, on_disk: Option<&str>) -> RestoredTexts {
    let texts = DraftTexts {
        // The opened text isn't stored if it equals the saved one.
        opened: stored.opened.as_ref().unwrap_or(&stored.saved).as_str(),
        saved: stored.saved.as_str(),
        edited: stored.edited.as_str(),
    };
    if stored.is_entry_only {
        // The file holds a provider's settings, with one catalog entry among them. Modelcap's first release
        // stored only that entry, which now has to be put back into the file's text.
        restore_entry_only(&texts, on_disk)
    } else {
        restore_whole_file(&texts, on_disk)
    }
}

/// Replaces each note with the value that its label finds on disk, or with nothing if it finds none.
fn restore_whole_file(texts: &DraftTexts<&str>, on_disk: Option<&str>) -> RestoredTexts {
    let file_text = match on_disk {
        Some(file_text) if may_have_notes(texts) => file_text,
        // There is no file to search, or nothing to search it for.
        _ => "",
    };
    let values = values_for_notes(texts.saved, file_text);

    let opened = fill_notes(texts.opened, &values);
    let saved = fill_notes(texts.saved, &values);
    let edited = fill_notes(texts.edited, &values);
    RestoredTexts {
        versions: DraftTexts { opened: opened.text, saved: saved.text, edited: edited.text },
        // These texts are the whole file, so they may be saved over it.
        belongs_to_file: true,
        // Only the values that are missing from the text with the unsaved edits are counted.
        lost_values: edited.lost_values,
    }
}

/// Whether any of the texts has the character that stands at both ends of a note.
fn may_have_notes(texts: &DraftTexts<&str>) -> bool {
    [texts.opened, texts.saved, texts.edited]
        .iter()
        .any(|text| text.contains(DELIMITER))
}

/// The values of `file_text`, under every label that a note may have for them.
fn values_for_notes<'a>(draft_saved_text: &str, file_text: &'a str) -> ValuesByLabel<'a> {
    let mut values = values_by_label(file_text);
    // Older drafts have numbered labels, such as `ba5e6447!0`. Their values are found by looking at what the
    // file has in the place where the draft's saved text has the note.
    let numbered_values = values_of_numbered_notes(draft_saved_text, file_text, &values);
    values.extend(numbered_values);
    values
}
