//! Splits a clause of a customer's support message into words, and tells which of them could be a model's
//! name.
//!
//! A word keeps the punctuation that names have inside them, as in `azure/gpt-5.5` or `qwen3:32b`.

use std::sync::LazyLock;

use regex::Regex;

use crate::base::text::regex;
use crate::tools::explain::read::is_safe_to_show;
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// A word with a digit or a hyphen in it that still isn't a model's name.
static NOT_A_MODEL: LazyLock<Regex> = LazyLock::new(|| {
    regex(concat!(
        // A file, a host or a mail address: "team-1.json", "ann@acme-corp"
        r"(?i)\.(json|log|txt|zip|png|env|sqlite3?|com|example)$|@|",
        // "request-id", "v1", or a ticket's number such as "INC0048812"
        r"-id$|^/?v\d|^(inc|req|case)-?\d|",
        // An everyday word: "built-in", "follow-up", "e-mail"
        r"^(built|drop|sign|log|follow|pop|e|x|re|self|non|so)-[a-z]+$",
    ))
});

/// The model after one of these words isn't in use any more: "we moved from gpt-5.4".
const LEAVING_WORDS: [&str; 5] = ["from", "was", "than", "left", "unlike"];

/// The words of a clause. "GPT-6 Sol" becomes the one word `gpt-6-sol`.
///
/// Only Latin letters make words, so a name stands out even in a script that has no spaces.
pub fn split_into_words(clause: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for raw_word in clause.split(|character| !is_word_character(character)) {
        let word = without_outer_punctuation(raw_word);
        if word.is_empty() {
            continue;
        }
        if let Some(previous) = words.last_mut()
            && let Some(joined) = joined_gpt_name(previous, word)
        {
            *previous = joined;
        } else {
            words.push(word.to_owned());
        }
    }
    words
}

fn is_word_character(character: char) -> bool {
    let is_accented_letter = ('À'..='ž').contains(&character);
    character.is_ascii_alphanumeric() || is_accented_letter || "-_.:/@".contains(character)
}

fn without_outer_punctuation(word: &str) -> &str {
    let is_punctuation = |character: char| !character.is_alphanumeric();
    let word = word.trim_end_matches(is_punctuation);
    // A local server may name its model by a path, such as `/models/qwen3`, whose first slash stays.
    let is_path = word.starts_with('/') && word.matches('/').count() > 1;
    if is_path { word } else { word.trim_start_matches(is_punctuation) }
}

/// The two words with a hyphen between them, if that is the name of a known GPT model or the start of one.
fn joined_gpt_name(first: &str, second: &str) -> Option<String> {
    if !first.to_lowercase().starts_with("gpt") {
        return None;
    }
    let joined = format!("{first}-{second}").to_lowercase();
    let as_start = format!("{joined}-");
    let is_known = Models::built_in()
        .all()
        .any(|model| model.name == joined || model.name.starts_with(&as_start));
    if is_known { Some(joined) } else { None }
}

/// A word that may have a platform in front, like `azure/gpt-6-sol`.
pub struct QualifiedName<'a> {
    pub platform: Option<&'static str>,
    /// What follows the platform and its slash, or else the whole word.
    pub name: &'a str,
}

pub fn split_off_platform(word: &str) -> QualifiedName<'_> {
    if let Some((prefix, name)) = word.split_once('/')
        && let Some(platform) = platforms::from_name_or_label(prefix)
    {
        return QualifiedName { platform: Some(platform), name };
    }
    QualifiedName { platform: None, name: word }
}

/// Whether a word could be a model's name: it starts with a letter, and has a digit or a hyphen. A platform's
/// name doesn't count, nor does a word that is too long to show or may be a credential.
pub fn has_name_shape(word: &str) -> bool {
    let starts_with_letter = word
        .trim_start_matches('/')
        .starts_with(|first: char| first.is_ascii_alphabetic());
    let has_digit_or_hyphen = word.contains(|character: char| character == '-' || character.is_ascii_digit());
    if !starts_with_letter || !has_digit_or_hyphen {
        return false;
    }
    !NOT_A_MODEL.is_match(word) && platforms::from_name_or_label(word).is_none() && is_safe_to_show(word)
}

/// Whether a word names a model in Modelcap's own table of models.
pub fn is_known_model(word: &str) -> bool {
    has_name_shape(word) && Models::built_in().find(word).is_some()
}

/// Whether the word at `index` follows one such as "from", and so names what the customer no longer uses.
pub fn is_named_as_former_model(words: &[String], index: usize) -> bool {
    index > 0 && is_one_of(&words[index - 1], &LEAVING_WORDS)
}

/// Whether a word, in upper or lower case, is in a list of lowercase words.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.contains(&word.to_lowercase().as_str())
}
