//! Puts the credentials back into the texts of a recovery draft, which keeps the user's unsaved edits.
//!
//! The draft has a *note* in the place of each credential, as in `"api_key": "\0saved:1a2b3c4d\0"`. The
//! note's *label*, here `1a2b3c4d`, finds the real value in the user's file on disk.

use super::entry_only::restore_entry_only;
use super::labels::{ValuesByLabel, values_by_label};
use super::notes::{DELIMITER, fill_notes};
use super::numbered_notes::values_of_numbered_notes;
use super::texts::{DraftTexts, RestoredTexts, StoredTexts};

/// Restores a draft's texts. `on_disk` is the text of the user's file, if that can be read. If the file
/// hasn't changed since the draft was made, the restored `saved` text equals it.
pub fn restore(stored: StoredTexts, on_disk: Option<&str>) -> RestoredTexts {
    // These are the file as it was opened, as it was last saved, and with the unsaved edits.
    let texts = DraftTexts {
        // The opened text isn't stored if it equals the saved one.
        opened: stored.opened.as_ref().unwrap_or(&stored.saved).as_str(),
        saved: stored.saved.as_str(),
        edited: stored.edited.as_str(),
    };
    // An older kind of draft holds only an override's entry, without the settings around it in the file.
    if stored.is_entry_only {
        return restore_entry_only(&texts, on_disk);
    }

    // A draft without notes needs nothing from the file, so the file isn't searched.
    let has_notes = [texts.opened, texts.saved, texts.edited]
        .iter()
        .any(|text| text.contains(DELIMITER));
    let file_text = if has_notes { on_disk.unwrap_or_default() } else { "" };
    let values = values_for_notes(texts.saved, file_text);

    let opened = fill_notes(texts.opened, &values);
    let saved = fill_notes(texts.saved, &values);
    let edited = fill_notes(texts.edited, &values);
    RestoredTexts {
        versions: DraftTexts { opened: opened.text, saved: saved.text, edited: edited.text },
        // These texts are the whole file, so they may be saved over it.
        belongs_to_file: true,
        lost_values: edited.lost_values,
    }
}

/// The file's values by their labels, including the numbered labels that an older draft's saved text may
/// have. A numbered label, such as `ba5e6447!0`, is the hash of a key and a position among that key's values.
fn values_for_notes<'a>(stored_saved_text: &str, file_text: &'a str) -> ValuesByLabel<'a> {
    let mut values = values_by_label(file_text);
    let numbered_values = values_of_numbered_notes(stored_saved_text, file_text, &values);
    values.extend(numbered_values);
    values
}
