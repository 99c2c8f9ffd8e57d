//! Finds the notices that Eigent's window shows in place of an error, such as "This task couldn't continue".
//!
//! Errors are searched for in a compact ASCII form of the text, but notices come in many languages and
//! scripts. So they are searched for in the text's letters alone, without regard to case, spaces or
//! punctuation. Their phrases are in `wordings.toml`. An [`Occurrence`] is one place where the text tells of
//! an error.

use std::ops::Range;

use super::occurrence::{Occurrence, sort_by_position};
use super::wordings::{Meaning, WORDINGS, Wording};
use crate::base::redact::Unescaped;
use crate::tools::explain::cause::Cause;
use crate::tools::explain::diagnosis::{Diagnosis, Rank, RejectedBy};

/// Adds each notice in the text. The spans of `occurrences` must be in the original text.
pub fn add_notices(original: &str, occurrences: &mut Vec<Occurrence>) {
    // Unwrapping takes out escapes, colour codes, quoting and repeated log prefixes.
    let unwrapped = Unescaped::new(original);
    let letters = Letters::new(&unwrapped.text);

    for notice in &WORDINGS.notices {
        // In `wordings.toml`, each notice means a hint: a cause that counts only if nothing better is found.
        let Meaning::Hint(cause) = notice.meaning else { continue };
        for phrase in &notice.patterns {
            for span in letters.find(phrase) {
                let span = unwrapped.original_span(&span);
                // An earlier step may have guessed that the notice's words are an error. The notice replaces
                // that guess.
                occurrences.retain(|other| !(other.diagnosis.probable && overlap(&other.span, &span)));
                occurrences.push(Occurrence { diagnosis: diagnosis_of(notice, cause), span });
            }
        }
    }
    sort_by_position(occurrences);
}

/// What a notice says. Most say only that something failed, which is `DetailsHidden`. The other is the notice
/// about an unsupported effort, which Eigent rejects at admission, before the task starts.
fn diagnosis_of(notice: &Wording, cause: Cause) -> Diagnosis {
    let diagnosis = Diagnosis { cause, detail: notice.detail.clone(), ..Diagnosis::default() };
    if cause == Cause::DetailsHidden {
        Diagnosis { rank: Rank::GeneralNotice, ..diagnosis }
    } else {
        Diagnosis { rank: Rank::Hint, rejected_by: Some(RejectedBy::Admission), ..diagnosis }
    }
}

fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

/// The letters of a text in lower case: "Couldn't resume" has the letters `couldntresume`.
struct Letters<'a> {
    source: &'a str,
    letters: String,
    /// For each byte of `letters`, where its letter starts in `source`.
    origins: Vec<usize>,
}

impl<'a> Letters<'a> {
    fn new(source: &'a str) -> Self {
        let mut letters = String::new();
        let mut origins = Vec::new();
        for (origin, letter) in lowercase_letters(source) {
            letters.push(letter);
            origins.resize(letters.len(), origin);
        }
        Self { source, letters, origins }
    }

    /// Each span of the source that has the same letters as `phrase`.
    fn find(&self, phrase: &str) -> Vec<Range<usize>> {
        let needle: String = lowercase_letters(phrase).map(|(_, letter)| letter).collect();
        let mut spans = Vec::new();
        for (start, _) in self.letters.match_indices(&needle) {
            let last_letter = self.origins[start + needle.len() - 1];
            spans.push(self.origins[start]..self.source.ceil_char_boundary(last_letter + 1));
        }
        spans
    }
}

/// Each letter of a text in lower case, with its offset.
fn lowercase_letters(text: &str) -> impl Iterator<Item = (usize, char)> {
    let letters = text.char_indices().filter(|(_, character)| character.is_alphabetic());
    letters.map(|(offset, letter)| (offset, letter.to_lowercase().next().unwrap_or(letter)))
}
