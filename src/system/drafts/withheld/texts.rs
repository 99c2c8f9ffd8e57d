//! The types that carry a document's texts into a recovery draft and back out of it.
//!
//! A draft holds no value that may be a credential. Such values are *withheld* when it is stored, and are
//! taken from the user's file when it is restored.

use std::sync::Arc;

/// The three versions of a document's text that a draft keeps.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DraftTexts<T> {
    /// The file as it was opened, which changes are compared with.
    pub opened: T,
    /// The file as it was last saved, which the unsaved edits started from.
    pub saved: T,
    /// The text with the unsaved edits.
    pub edited: T,
}

/// The three [`DraftTexts`] as a draft's file has them, without the withheld values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredTexts {
    /// This is `None` if it is the same as `saved`.
    pub opened: Option<Arc<String>>,
    pub saved: Arc<String>,
    pub edited: Arc<String>,
    /// Whether the texts are only an override (a single catalog entry), without the provider's settings that
    /// surround it in the file. Only Modelcap's first release wrote such drafts.
    pub is_entry_only: bool,
}

/// A draft's texts with the withheld values put back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RestoredTexts {
    pub versions: DraftTexts<String>,
    /// Whether the texts may be saved to the user's file. If not, they are an override alone, and saving
    /// would overwrite the settings around it.
    pub belongs_to_file: bool,
    /// How many values of the edited text were neither in the draft nor in the file. In the place of each
    /// stands the file's value, or nothing.
    pub lost_values: usize,
}

/// One text with its withheld values put back.
pub(super) struct FilledText {
    pub text: String,
    /// How many of the values couldn't be brought back as they were.
    pub lost_values: usize,
}
