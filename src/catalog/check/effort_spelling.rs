//! Reads a word of the catalog that should be an effort, and guesses what a misspelt one means.
//!
//! For example, `"High"` is misspelt, and gets the fix "Change to high". A *certain* fix may be applied
//! without asking.

use super::code::Code;
use super::finding::Finding;
use super::quoting;
use super::vocabulary::{self, Spelling};
use crate::base::json::Node;
use crate::base::text::join;
use crate::upstream::eigent::Effort;

/// Reads a key or a value that should be an effort.
pub(super) fn read_effort(node: Node) -> Spelling<Effort> {
    let text = node.as_str().unwrap_or_default();
    if let Some(effort) = Effort::parse(&text) {
        return Spelling::Exact(effort);
    }

    let guess = vocabulary::guess_effort(&text);
    let hint = match guess {
        Some(guess) => format!("Did you mean \"{}\"?", guess.meant),
        None if text.is_ascii() => format!("Eigent has {}.", join(Effort::ALL)),
        None => "It holds an accented, full-width or invisible character.".to_owned(),
    };
    let message = format!("{} isn't an effort. {hint}", quoting::value_as_subject(node));
    let finding = Finding::new(Code::BadEffort, node.span(), message);

    let Some(guess) = guess else { return Spelling::Unknown(finding) };
    let finding = finding.with_change_to(guess.meant.as_str()).certain_if(guess.is_certain);
    Spelling::Misspelt { meant: guess.meant, finding }
}
