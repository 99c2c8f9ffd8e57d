//! Keeps track of which key each token of a JSON text stands under, to tell whether it is a secret.
//!
//! A *secret's key* is a name such as `api_key` or `password`. The text may be broken, or not JSON at all, so
//! the secret after such a key has two forms:
//!
//! | Text                     | The secret                                                     |
//! | ------------------------ | -------------------------------------------------------------- |
//! | `"api_key": ["a", "b"]`  | every value up to the matching bracket                         |
//! | `password: two words`    | every token up to a comma, a bracket, or a key on a later line |

use super::secret_names::is_secret_key;

/// A longer token isn't taken for the name of a secret.
const MAX_KEY_BYTES: usize = 64;

/// What part a token plays in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Key,
    Value,
    /// A value under a secret's key, at any depth.
    Secret,
    Comment,
    /// A line that git wrote around a conflict.
    ConflictMarker,
}

/// A word or a quoted string, with what stands around it.
pub(super) struct WordInContext<'a> {
    pub text: &'a str,
    pub is_before_colon: bool,
    /// Whether a line break lies between the previous word and this one.
    pub is_on_new_line: bool,
}

/// Is told of each word and each punctuation mark of a text, in order.
#[derive(Default)]
pub(super) struct RoleTracker<'a> {
    /// The key whose value comes next, or an empty string.
    pub key: &'a str,
    /// Whether a secret's key has come, and since then no comma, bracket or other key.
    is_after_secret_key: bool,
    /// How many brackets are open, counting from one that follows a secret's key. In `{"api_key": [["a"]]}`,
    /// it is 2 at `"a"`. It is 0 outside such a list or object.
    open_secret_brackets: usize,
}

impl<'a> RoleTracker<'a> {
    /// Takes the next word, and returns its role.
    pub fn read_word(&mut self, word: &WordInContext<'a>) -> Role {
        let role = self.role_of(word);
        if role == Role::Key {
            self.key = word.text;
            self.is_after_secret_key = names_a_secret(word.text);
        }
        // A value uses its key up. A secret doesn't, because it may go on in the next word.
        if role == Role::Value {
            self.key = "";
        }
        role
    }

    fn role_of(&self, word: &WordInContext) -> Role {
        if self.is_after_secret_key {
            // A secret without quotes may hold a colon of its own, so only a new line starts a new key.
            return if word.is_before_colon && word.is_on_new_line { Role::Key } else { Role::Secret };
        }
        if word.is_before_colon {
            return Role::Key;
        }
        if self.open_secret_brackets > 0 {
            return Role::Secret;
        }
        // A secret's name counts as a key even without a colon, as in `API_KEY = abc`. But if another key is
        // waiting for its value, as in `"type": "password"`, it is that value.
        if self.key.is_empty() && names_a_secret(word.text) { Role::Key } else { Role::Value }
    }

    /// Takes the next punctuation mark.
    pub fn read_mark(&mut self, mark: char) {
        match mark {
            '{' | '[' => {
                if self.is_after_secret_key || self.open_secret_brackets > 0 {
                    self.open_secret_brackets += 1;
                }
                self.is_after_secret_key = false;
            }
            '}' | ']' => {
                self.open_secret_brackets = self.open_secret_brackets.saturating_sub(1);
                self.end_member();
            }
            ',' => self.end_member(),
            _ => {}
        }
    }

    fn end_member(&mut self) {
        self.key = "";
        self.is_after_secret_key = false;
    }
}

/// Whether a word is a secret's key. It may have a sign at its end, as `API_KEY=` has.
fn names_a_secret(key: &str) -> bool {
    key.len() <= MAX_KEY_BYTES && is_secret_key(key.trim_end_matches([':', '=', ' ']))
}
