//! Telling a catalog or an override, however faulty, from a file of another kind.

use std::collections::BTreeSet;

use super::Field;
use crate::base::json::{TokenKind, tokens};
use crate::base::text::closest;

pub const CATALOG_KEYS: [&str; 3] = ["schema_version", "revision", "models"];
pub const OVERRIDE_KEY: &str = "model_capability";
pub const PARAMS_KEY: &str = "extra_params";
/// The keys of an entry that no other format is known to have.
const OWN_FIELDS: [Field; 3] = [Field::Efforts, Field::Mapping, Field::Transports];
/// A file that shows no entry this far in is taken for something else.
const REACH_BYTES: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Catalog,
    /// One bare entry.
    Override,
    /// An override among provider settings, which may hold credentials.
    Wrapped,
}

impl FileKind {
    /// What an object is read as, given a test for its keys.
    pub fn of_keys(has: impl Fn(&str) -> bool) -> Self {
        // The first two keys of an entry are a catalog's too.
        let entry_keys = Field::ALL[2..].iter().filter(|field| has(field.key())).count();
        if has("models") && entry_keys < 3 {
            Self::Catalog
        } else if has(OVERRIDE_KEY) || has(PARAMS_KEY) {
            Self::Wrapped
        } else if entry_keys > 0 {
            Self::Override
        } else {
            Self::Catalog
        }
    }

    /// What a text is read as, which need not be JSON.
    pub fn of_text(text: &str) -> Self {
        Keys::of(text).kind()
    }
}

/// `None` unless the text was meant as a catalog or an override.
pub fn recognised_kind(text: &str) -> Option<FileKind> {
    let keys = Keys::of(text);
    // An entry's first two keys are common in other formats, and Eigent's own provider settings have the next two.
    let has_entry = keys.fields.iter().any(|fields| {
        fields.len() >= 4 || (fields.len() >= 2 && OWN_FIELDS.iter().any(|field| fields.contains(field)))
    });
    let own: Option<BTreeSet<_>> = keys
        .outer
        .iter()
        .filter(|key| **key != "$schema")
        .map(|key| catalog_key(key))
        .collect();
    let is_empty_catalog = !keys.has_models && own.is_some_and(|own| own.len() > 1 && own.contains("models"));
    (has_entry || is_empty_catalog).then(|| keys.kind())
}

fn catalog_key(written: &str) -> Option<&'static str> {
    closest(written, &CATALOG_KEYS, |key| key).map(|guess| guess.meant)
}

/// The keys of a text's outer object and of the places where an entry belongs, with slips in spelling forgiven.
#[derive(Default)]
struct Keys<'a> {
    outer: Vec<&'a str>,
    /// In the outer object, and in its list or its override.
    fields: [BTreeSet<Field>; 2],
    /// Whether anything stands in the list of models.
    has_models: bool,
}

impl<'a> Keys<'a> {
    /// Reads tokens, so that no fault of syntax stops it.
    fn of(text: &'a str) -> Self {
        let text = &text[..text.floor_char_boundary(REACH_BYTES)];
        let is_noise = |kind, written: &str| {
            matches!(kind, TokenKind::Comment | TokenKind::OddSpace | TokenKind::ConflictMarker(_))
                || written.starts_with("```")
        };
        let tokens = tokens(text).map(|token| (token.kind, &text[token.span]));
        let mut tokens = tokens.filter(|(kind, written)| !is_noise(*kind, written)).peekable();
        let mut keys = Self::default();
        // The opening brace may have been left behind, but prose or a list is another kind of file.
        if tokens.next_if(|(kind, _)| *kind == TokenKind::Mark('{')).is_none()
            && tokens.peek().is_none_or(|(kind, _)| *kind != TokenKind::Quoted)
        {
            return keys;
        }
        // The key under which each open bracket stands. The items of a list have none.
        let (mut open, mut key) = (Vec::<&str>::new(), "");
        while let Some((kind, written)) = tokens.next() {
            let is_in_models = open.first().is_some_and(|key| catalog_key(key) == Some("models"));
            keys.has_models |= is_in_models && kind != TokenKind::Mark(']');
            match kind {
                TokenKind::Mark('{' | '[') => open.push(std::mem::take(&mut key)),
                TokenKind::Mark('}' | ']') => _ = open.pop(),
                TokenKind::Quoted | TokenKind::Word
                    if tokens.next_if(|(next, _)| *next == TokenKind::Mark(':')).is_some() =>
                {
                    key = written.trim_matches(|c: char| !c.is_alphanumeric() && c != '$');
                    let fields = match open[..] {
                        [] => &mut keys.fields[0],
                        [OVERRIDE_KEY] | [PARAMS_KEY, OVERRIDE_KEY] => &mut keys.fields[1],
                        [_] | [_, ""] if is_in_models => &mut keys.fields[1],
                        _ => continue,
                    };
                    fields.extend(closest(key, &Field::ALL, Field::key).map(|guess| guess.meant));
                    keys.outer.extend(open.is_empty().then_some(key));
                }
                _ => key = "",
            }
            if is_in_models && keys.fields[1].len() >= 4 {
                break;
            }
        }
        keys
    }

    fn kind(&self) -> FileKind {
        FileKind::of_keys(|key| self.outer.contains(&key))
    }
}
