//! Finds where the prefix of a log's line could end.
//!
//! A prefix ends with a *tag*, which is a word such as a timestamp, `ERROR` or `[worker]`. Any other word is
//! *plain*. For `ERROR myhost app[00]: no key`, the possible prefixes are `ERROR ` and
//! `ERROR myhost app[00]:`.
//!
//! The line comes with every digit replaced by `0`.

/// The most words that a prefix may have.
const MAX_PREFIX_WORDS: usize = 32;
/// More plain words in a row than this are the start of the message.
const MAX_PLAIN_WORDS: usize = 2;
/// The characters that end a word of a prefix.
const WORD_ENDS: [char; 3] = [' ', '\t', ':'];

/// Each start of the line that ends with a tag, from the shortest to the longest.
pub(super) fn tag_prefixes(line: &str) -> impl Iterator<Item = &str> {
    let mut prefixes = Vec::new();
    let mut offset = 0;
    let mut plain_words_in_a_row = 0;

    for piece in line.split_inclusive(WORD_ENDS).take(MAX_PREFIX_WORDS) {
        // The line's last word, quoted text and JSON all belong to the message.
        if !piece.ends_with(WORD_ENDS) || piece.contains(['"', '\'', '{']) {
            break;
        }
        let before_word = &line[..offset];
        offset += piece.len();
        // A word keeps its colon but not its space.
        let word = piece.trim_end();
        if word.is_empty() {
            continue;
        }

        if is_tag(word, before_word, plain_words_in_a_row) {
            plain_words_in_a_row = 0;
            prefixes.push(&line[..offset]);
        } else if plain_words_in_a_row == MAX_PLAIN_WORDS {
            break;
        } else {
            plain_words_in_a_row += 1;
        }
    }
    prefixes.into_iter()
}

fn is_tag(word: &str, before_word: &str, plain_words_before: usize) -> bool {
    // `0000-00-00` or `00.000Z`
    let is_timestamp = word.starts_with('0') && word.contains(['-', '/', '.', ',', 'Z']);
    // The end of `00:00:00`, whose colons have cut it into three words.
    let is_seconds = word == "00" && before_word.ends_with(':');
    // Container logs mark each full line with an "F".
    let is_divider = matches!(word, "-" | "|" | ">" | "F");
    // `[worker]` or `(main)`
    let closes_field = word.ends_with([']', ')', '|']);
    // After a plain word, a colon belongs to a sentence, as in "Invalid value:". In "myhost app[00]:" it
    // doesn't.
    let is_label = word.ends_with(':') && (plain_words_before == 0 || word.contains(['[', '0']));
    is_timestamp || is_seconds || is_divider || closes_field || is_label || is_log_level(word)
}

pub(super) fn is_log_level(word: &str) -> bool {
    matches!(word, "TRACE" | "DEBUG" | "INFO" | "WARN" | "WARNING" | "ERROR" | "CRITICAL" | "FATAL")
}
