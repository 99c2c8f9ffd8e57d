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
fn is_wrapped_part(name: &str, word: &str, rest_of_line: &str) -> bool {
    // A date starts the next record of a log, unless the name is waiting for one, like `gpt-4o-`.
    let is_date = word.starts_with("20") && word.get(4..5) == Some("-") && !name.ends_with('-');
    let is_capitalised_or_identifier = word.contains(char::is_uppercase) || word.contains('_');
    // An ordinary word with a space after it, like "is", goes on with the sentence instead.
    let is_ordinary_word = rest_of_line.starts_with(' ')
        && !word.ends_with('.')
        && !word.contains(|character: char| character.is_ascii_digit() || character == '-');
    !is_date && !is_capitalised_or_identifier && !is_ordinary_word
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
