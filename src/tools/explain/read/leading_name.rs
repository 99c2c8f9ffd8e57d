//! Reads the unquoted name at the start of a text, such as a model's. A mail or a terminal may have *wrapped*
//! the name by breaking the line inside it, so `"gpt-\n5.1 failed"` gives `gpt-5.1`.

/// What the first word of a line is to the name that has been read so far.
enum Role {
    /// It starts the name, or goes on with it.
    Part,
    /// It is something else, but the name may go on after it: `"gpt-\nTRACE\n5.1"` gives `gpt-5.1`.
    Interruption,
    /// It is something else, and the name is complete: `"gpt-5\nOK\n200"` gives `gpt-5`.
    End,
}

/// The name that `text` starts with, without any `.` or `:` at its end.
pub fn leading_name(text: &str) -> Option<String> {
    let mut name = String::new();
    for line in text.split('\n') {
        let word_end = line.find(|character| !is_name_character(character)).unwrap_or(line.len());
        let (word, rest_of_line) = line.split_at(word_end);
        match role(&name, word, rest_of_line) {
            Role::Part => name += word,
            Role::Interruption => {}
            Role::End => break,
        }
        // The name can go on in the next line only after a word that fills its own.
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

fn role(name: &str, word: &str, rest_of_line: &str) -> Role {
    if name.is_empty() || is_wrapped_part(name, word, rest_of_line) {
        Role::Part
    } else if word.len() >= name.len() {
        Role::Interruption
    } else {
        Role::End
    }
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
