//! Turns a text into its *compact* form: lowercase ASCII without spaces, quotes or backslashes, in which
//! Chinese is replaced by English words.
//!
//! `Is 'Max'` becomes `ismax`. For each byte, this notes its *origin* in the text and what was removed in
//! front of it. So the `m` has the origin 4, and had a space and a quote in front of it.

use super::chinese;

/// What was taken out in front of a byte.
#[derive(Clone, Copy, Debug, Default)]
pub struct RemovedBefore {
    pub has_space: bool,
    pub has_break: bool,
    pub has_quote: bool,
}

impl RemovedBefore {
    pub const SPACE: Self = Self { has_space: true, has_break: false, has_quote: false };

    pub fn is_empty(self) -> bool {
        !self.has_space && !self.has_break && !self.has_quote
    }
}

/// The compact form of a text. `origins` and `removed` have one item for each byte of `compact`.
#[derive(Default)]
pub struct Compaction {
    pub compact: String,
    pub origins: Vec<usize>,
    pub removed: Vec<RemovedBefore>,
    /// What has been taken out since the last byte that was kept.
    pending_removed: RemovedBefore,
}

impl Compaction {
    pub fn of(source: &str) -> Self {
        let mut compaction = Self::default();
        let mut origin = 0;
        while let Some(character) = source[origin..].chars().next() {
            if !chinese::is_chinese(character) {
                compaction.add_character(character, origin);
                origin += character.len_utf8();
            } else if let Some(translation) = chinese::translate(&source[origin..]) {
                compaction.add_translation(translation.english, origin);
                origin += translation.bytes_read;
            } else {
                compaction.add_untranslated(origin);
                origin += character.len_utf8();
            }
        }
        compaction
    }

    /// Keeps a character in lowercase, or notes that it was taken out.
    fn add_character(&mut self, character: char, origin: usize) {
        match character {
            '"' | '\'' | '`' | '「' | '」' => self.pending_removed.has_quote = true,
            '\n' => self.pending_removed.has_break = true,
            '\\' | '\r' => {}
            _ if character.is_ascii_graphic() && character != '*' => {
                self.compact.push(character.to_ascii_lowercase());
                self.origins.push(origin);
                self.removed.push(std::mem::take(&mut self.pending_removed));
            }
            // The rest counts as a space: blanks, other characters outside ASCII, and asterisks, such as
            // those of Markdown's `**bold**` or of a masked `***.effort`.
            _ => self.pending_removed.has_space = true,
        }
    }

    /// Adds the English for a Chinese term. Chinese has no spaces, so one is assumed around each word.
    fn add_translation(&mut self, english: &str, origin: usize) {
        for word in english.split(' ') {
            let before_word =
                RemovedBefore { has_quote: self.pending_removed.has_quote, ..RemovedBefore::SPACE };
            self.compact += word;
            // All the word's bytes share one origin, and only the first has anything removed in front of it.
            self.origins.resize(self.compact.len(), origin);
            self.removed.push(before_word);
            self.removed.resize(self.compact.len(), RemovedBefore::default());
            self.pending_removed = RemovedBefore::SPACE;
        }
    }

    /// Adds a mark for a Chinese character that the glossary lacks. A run of them gets only one mark.
    fn add_untranslated(&mut self, origin: usize) {
        if self.compact.ends_with(chinese::UNTRANSLATED) {
            self.pending_removed = RemovedBefore::SPACE;
        } else {
            self.add_translation(chinese::UNTRANSLATED, origin);
        }
    }
}
