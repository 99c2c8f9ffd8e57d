//! Reads the unquoted name at the start of a text, such as a model's. A mail or a terminal may have *wrapped*
//! the name by breaking the line inside it, so `"gpt-\n5.1 failed"` gives `gpt-5.1`.

/// The name that `text` starts with, without any `.` or `:` at its end.
pub fn leading_name(text: &str) -> Option<String> {
    let mut name = String::new();
    for line in text.split('\n') {
        let word_end = line.find(|character| !is_name_character(character)).unwrap_or(line.len());
        let (word, rest_of_line) = line.split_at(word_end);
        if !name.is_empty() && !is_wrapped_part(&name, word, rest_of_line) {
            break;
        }
        name += word;
        // The name can go on in the next line only after a word that fills its whole line.
        if word.is_empty() || !rest_of_line.is_empty() {
            break;
        }
    }
    let name = name.trim_end_matches(['.', ':']);
    if name.is_empty() { None } else { Some(name.to_owned()) }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "-_.:/@".contains(character)
}

/// Whether the first word of a line goes on with the name that the line before ended in.
///
/// | The line before ends in | This line starts with | The word is              |
/// | ----------------------- | --------------------- | ------------------------ |
/// | `gpt-`                  | `5.1 failed`          | part of the name         |
/// | `gpt-5-mi`              | `ni.`                 | part of the name         |
/// | `gpt-4o-`               | `2024-08-06`          | part of the name         |
/// | `gpt-5`                 | `2026-01-31 INFO`     | a log's next line        |
/// | `gpt-5`                 | `Traceback`           | a new sentence           |
/// | `gpt-5`                 | `is not supported`    | the sentence's next word |
fn is_wrapped_part(name: &str, word: &str, rest_of_line: &str) -> bool {
    let is_date = word.starts_with("20") && word.get(4..5) == Some("-");
    let is_time = word.starts_with(|first: char| first.is_ascii_digit()) && word.matches(':').count() >= 2;
    let starts_log_line = is_time || (is_date && !name.ends_with('-'));

    // Models' names are in lower case, with hyphens.
    let is_unlike_a_name = word.contains(char::is_uppercase) || word.contains('_');

    let has_sign_of_name = word.contains(|character: char| character.is_ascii_digit() || character == '-');
    let is_next_word = rest_of_line.starts_with(' ') && !word.ends_with('.') && !has_sign_of_name;

    !(starts_log_line || is_unlike_a_name || is_next_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_goes_on_only_in_the_very_next_line() {
        assert_eq!(leading_name("gpt-\n5.1 failed").as_deref(), Some("gpt-5.1"));
        assert_eq!(leading_name("gpt-5\nTRACEBACK\n200").as_deref(), Some("gpt-5"));
    }
}
