//! Guesses which of a few known words a misspelled one was meant to be, for messages like "Did you mean …?".
//!
//! Words are compared by their letters, without case, space or separators, so `Default-Effort` is
//! `default_effort`.

/// The known words are short, so a longer text than this can't be a misspelling of one.
const MAX_WRITTEN_BYTES: usize = 64;

/// A misspelling may have one edit for every so many bytes of the known word, up to [`MAX_EDITS`].
const BYTES_PER_EDIT: usize = 3;
const MAX_EDITS: usize = 3;

/// The known word that was probably meant.
#[derive(Clone, Copy)]
pub struct Guess<T> {
    pub meant: T,
    /// Whether only case, padding, separators or a known alias make the difference.
    pub is_certain: bool,
}

/// The candidate whose spelling is closest to `written`, if any is close enough. The first one wins a tie.
pub fn closest_word<T: Copy>(
    written: &str,
    candidates: &[T],
    spelling: impl Fn(T) -> &'static str,
) -> Option<Guess<T>> {
    if written.len() > MAX_WRITTEN_BYTES {
        return None;
    }
    let written_letters: Vec<char> = letters(written).collect();

    for &candidate in candidates {
        if letters(spelling(candidate)).eq(written_letters.iter().copied()) {
            return Some(Guess { meant: candidate, is_certain: true });
        }
    }

    let mut nearest = None;
    let mut fewest_edits = usize::MAX;
    for &candidate in candidates {
        if let Some(edits) = edits_if_close(&written_letters, spelling(candidate))
            && edits < fewest_edits
        {
            nearest = Some(Guess { meant: candidate, is_certain: false });
            fewest_edits = edits;
        }
    }
    nearest
}

/// The number of edits that turn the written letters into those of `word`, or `None` if that is too many.
fn edits_if_close(written_letters: &[char], word: &str) -> Option<usize> {
    let allowed_edits = (word.len() / BYTES_PER_EDIT).min(MAX_EDITS);

    // Two quick checks rule out most words: their length, and the letters that they lack.
    let length_difference = letters(word).count().abs_diff(written_letters.len());
    if length_difference > allowed_edits {
        return None;
    }
    let missing_letter_count = written_letters.iter().filter(|&&letter| !word.contains(letter)).count();
    if missing_letter_count > allowed_edits {
        return None;
    }

    let written: String = written_letters.iter().collect();
    let known: String = letters(word).collect();
    let edits = strsim::osa_distance(&written, &known);
    if edits <= allowed_edits { Some(edits) } else { None }
}

/// The characters of `text` in lower case, without space and separators.
fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars()
        .filter(|&c| !c.is_whitespace() && !matches!(c, '_' | '-' | '.' | '/'))
        .flat_map(char::to_lowercase)
}
