//! The part of the file's text that the JSON tab edits.
//!
//! That is the whole of a small file, and a part around the caret of a large one. The editor always sees `\n`
//! at the end of a line, so offsets have to be converted for a file that has `\r\n`.

use std::ops::Range;
use std::time::Duration;

use similar::TextDiff;

use crate::base::json::{Locator, Splice, line_end, line_start};

/// The editor gets slower with every line that it holds, so a larger file is edited one part at a time.
const WHOLE_BYTES: usize = 256 * 1024;
const PART_BYTES: usize = 32 * 1024;
/// How far a part may grow in order to end at a line break.
const REACH_BYTES: usize = 1024;
/// Past this time, a caret is moved by a rougher diff.
const DIFF_TIMEOUT: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    /// The part's bytes in the file.
    pub range: Range<usize>,
    /// The number of the file's line on which the part starts, counted from 1.
    pub first_line: usize,
    /// The part's text, with `\n` at the end of every line.
    pub shown: String,
    /// The offsets in `shown` of the line ends that are `\r\n` in the file. For `a\r\nb\r\n`, they are 1 and
    /// 3.
    carriage_returns: Vec<usize>,
}

impl Excerpt {
    /// The part of `text` that has `offset` in its middle.
    pub fn around(text: &str, offset: usize) -> Self {
        let start = line_start(text, offset.saturating_sub(PART_BYTES / 2), REACH_BYTES);
        let end = line_end(text, offset.saturating_add(PART_BYTES / 2), REACH_BYTES);
        Self::new(text, start..end)
    }

    /// `range` is ignored if the whole text is small enough.
    fn new(text: &str, range: Range<usize>) -> Self {
        let range = if text.len() <= WHOLE_BYTES {
            0..text.len()
        } else {
            text.floor_char_boundary(range.start)..text.floor_char_boundary(range.end)
        };
        let part = &text[range.clone()];

        let mut carriage_returns = Vec::new();
        for (offset, _) in part.match_indices("\r\n") {
            // Each earlier `\r` is missing from `shown`.
            carriage_returns.push(offset - carriage_returns.len());
        }
        let first_line = Locator::new(text).locate(range.start).line;
        Self { range, first_line, shown: part.replace("\r\n", "\n"), carriage_returns }
    }

    /// The same part after an edit, so that a caret in it stays put. The file had `old_length` bytes before.
    pub fn renewed(&self, text: &str, old_length: usize) -> Self {
        let start = self.range.start;
        // The end moves by as much as the file has grown or shrunk.
        let end = (self.range.end + text.len()).saturating_sub(old_length);
        let has_usable_size = end > start && end - start <= WHOLE_BYTES;
        if has_usable_size { Self::new(text, start..end) } else { Self::around(text, start) }
    }

    /// Converts an offset in `shown` to one in the file.
    pub fn offset_in_file(&self, offset: usize) -> usize {
        let hidden_before = self.carriage_returns.partition_point(|&line_end| line_end < offset);
        self.range.start + offset + hidden_before
    }

    /// Converts an offset in the file to the nearest one in `shown`.
    pub fn offset_in_shown(&self, file_offset: usize) -> usize {
        let offset = file_offset.saturating_sub(self.range.start);
        let mut hidden_before = 0;
        for &line_end in &self.carriage_returns {
            // The sum is where this line's `\r` is in the file, counted from the start of the part.
            if line_end + hidden_before >= offset {
                break;
            }
            hidden_before += 1;
        }
        self.shown.floor_char_boundary(offset - hidden_before)
    }

    /// The change to the file that makes this part read `edited`. New lines end as most of the others do.
    pub fn splice(&self, edited: &str) -> Splice {
        let Splice { range, mut text } = Splice::between(&self.shown, edited);
        let is_mostly_crlf = 2 * self.carriage_returns.len() > self.shown.matches('\n').count();
        if is_mostly_crlf {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        Splice::new(self.offset_in_file(range.start)..self.offset_in_file(range.end), text)
    }
}

/// Where an offset in `old` ends up in `new`, even if the two differ in many places.
pub fn moved_offset(old: &str, new: &str, offset: usize) -> usize {
    let old_lines: Vec<_> = old.split_inclusive('\n').collect();
    let new_lines: Vec<_> = new.split_inclusive('\n').collect();
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_slices(&old_lines, &new_lines);

    // Walks through both texts, one stretch of equal or differing lines at a time, to the one with the offset.
    let mut old_start = 0;
    let mut new_start = 0;
    for stretch in diff.ops() {
        let old_end = old_start + total_bytes(&old_lines[stretch.old_range()]);
        let new_end = new_start + total_bytes(&new_lines[stretch.new_range()]);
        if offset < old_end {
            // An offset inside the text that was replaced ends up at the end of the replacement.
            let splice = Splice::between(&old[old_start..old_end], &new[new_start..new_end]);
            let within = offset - old_start;
            return new.floor_char_boundary(new_start + splice.moved_span(&(within..within)).end);
        }
        old_start = old_end;
        new_start = new_end;
    }
    new.len()
}

fn total_bytes(lines: &[&str]) -> usize {
    lines.iter().map(|line| line.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property_test_seeds;

    fn random_text(rng: &mut fastrand::Rng, max_chars: usize) -> String {
        const CHARS: [char; 5] = ['a', 'é', '\n', '漢', ' '];
        (0..rng.usize(..=max_chars)).map(|_| CHARS[rng.usize(..CHARS.len())]).collect()
    }

    #[test]
    fn an_edit_to_the_excerpt_is_the_same_edit_to_the_file() {
        for seed in property_test_seeds(300) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let line_end = if seed % 2 == 0 { "\n" } else { "\r\n" };
            let head = random_text(&mut rng, 8);
            let removed = random_text(&mut rng, 3);
            let typed = random_text(&mut rng, 3);
            let tail = random_text(&mut rng, 8);

            let file = format!("\n{head}{removed}{tail}").replace('\n', line_end);
            let excerpt = Excerpt::around(&file, 0);
            let edited = format!("\n{head}{typed}{tail}");
            assert_eq!(
                excerpt.splice(&edited).applied_to(&file),
                edited.replace('\n', line_end),
                "seed {seed}"
            );

            let caret = head.len() + 1;
            assert_eq!(excerpt.offset_in_shown(excerpt.offset_in_file(caret)), caret, "seed {seed}");
        }
    }

    #[test]
    fn a_large_file_is_shown_in_whole_lines_around_the_offset() {
        let line = "0123456789\r\n";
        let file = line.repeat(50_000);
        let excerpt = Excerpt::around(&file, 300_000);
        assert!(excerpt.range.contains(&300_000) && excerpt.range.len() < 2 * PART_BYTES);
        assert_eq!(excerpt.first_line, excerpt.range.start / line.len() + 1);
        assert!(excerpt.shown.lines().all(|line| line == "0123456789"));
    }
}
