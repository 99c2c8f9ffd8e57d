//! Restores recovery drafts of the entry-only format, which Modelcap reads but never writes. A draft keeps
//! unsaved edits in case of a crash, as three versions of the text: as opened, as last saved, and as edited.
//!
//! Such a draft is for a `WrappedOverride`: a file of provider settings with one catalog entry inside. The
//! draft has that entry alone, with a dot (`•`) for each character of anything that looked like a credential.
//! The hidden values are taken from the file on disk.

use super::texts::{DraftTexts, FilledText, RestoredTexts};
use crate::base::json::Splice;
use crate::base::redact::source::{DOT, SourceToken, source_tokens};
use crate::catalog::document::Document;
use crate::upstream::eigent::FileKind;

/// Puts each version of the entry back into the settings of the file, whose text is `on_disk`.
pub(super) fn restore_entry_only(entries: &DraftTexts<&str>, on_disk: Option<&str>) -> RestoredTexts {
    let Some(file) = on_disk.map(Document::new) else { return restore_without_file(entries) };
    if file.kind() != FileKind::WrappedOverride {
        return restore_without_file(entries);
    }
    let Some(written_entry) = file.written_entries().first() else { return restore_without_file(entries) };
    let file_entry = file.node(written_entry);

    let opened = replace_dots(entries.opened, file_entry.text);
    let saved = replace_dots(entries.saved, file_entry.text);
    let edited = replace_dots(entries.edited, file_entry.text);

    let file_with = |entry: String| Splice::new(file_entry.span(), entry).applied_to(file.text());
    RestoredTexts {
        versions: DraftTexts {
            opened: file_with(opened.text),
            saved: file_with(saved.text),
            edited: file_with(edited.text),
        },
        belongs_to_file: true,
        lost_values: edited.lost_values,
    }
}

/// Restores the entry as a document that was never saved, for when the file has no entry in settings to
/// replace.
fn restore_without_file(entries: &DraftTexts<&str>) -> RestoredTexts {
    let no_file_entry = "";
    let opened = replace_dots(entries.opened, no_file_entry);
    let edited = replace_dots(entries.edited, no_file_entry);
    RestoredTexts {
        versions: DraftTexts { opened: opened.text, saved: String::new(), edited: edited.text },
        belongs_to_file: false,
        lost_values: edited.lost_values,
    }
}

/// Replaces each token of `masked_entry` that has dots with the first token of `file_entry` that fits it. If
/// none fits, the dots are removed and the value counts as lost.
fn replace_dots(masked_entry: &str, file_entry: &str) -> FilledText {
    let mut splices = Vec::new();
    let mut lost_values = 0;
    for masked in source_tokens(masked_entry).filter(|token| token.text.contains(DOT)) {
        let value = match source_tokens(file_entry).find(|candidate| fits_mask(candidate, &masked)) {
            Some(original) => original.text.to_owned(),
            None => {
                lost_values += 1;
                masked.text.replace(DOT, "")
            }
        };
        splices.push(Splice::new(masked.span, value));
    }
    let text = Splice::combined(masked_entry, splices).applied_to(masked_entry);
    FilledText { text, lost_values }
}

/// Whether both tokens have the same key and the same text, where a dot stands for any one character.
fn fits_mask(candidate: &SourceToken, masked: &SourceToken) -> bool {
    let has_same_length = candidate.text.chars().count() == masked.text.chars().count();
    let mut char_pairs = masked.text.chars().zip(candidate.text.chars());
    candidate.key == masked.key
        && has_same_length
        && char_pairs.all(|(masked_char, candidate_char)| masked_char == DOT || masked_char == candidate_char)
}
