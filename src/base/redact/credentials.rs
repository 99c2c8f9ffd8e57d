//! Finds and masks credentials, such as API keys and passwords, and leaves everything else readable.
//!
//! A known credential is recognised by its prefix or by the name in front of it. A bare key is only a word
//! that looks random, so it isn't looked for in ids and paths, which often look like that.

use super::escapes::without_escapes;
use super::labelled::{find_named_values, find_url_logins, find_values_after_chinese_labels};
use super::prefixed::{WordEdges, find_prefixed_keys};
use super::random::find_bare_keys;
use super::scan::is_one_word;
use super::spans::{Span, mask_spans, merged};

/// Where `text` holds a known credential or a bare key. The spans are sorted and disjoint.
pub fn credential_spans(text: &str) -> Vec<Span> {
    find_through_escapes(text, known_and_bare_spans)
}

pub fn holds_credential(text: &str) -> bool {
    !credential_spans(text).is_empty()
}

/// Applies `normalise` to a name, and masks the name both before and after that. A key may be recognisable
/// only in its original case, or only in lower case.
pub fn normalise_and_mask(name: &str, normalise: impl Fn(&str) -> String) -> String {
    let masked = mask_credentials(name);
    mask_credentials(&normalise(&masked))
}

/// Masks known credentials and bare keys.
pub(super) fn mask_credentials(text: &str) -> String {
    mask_spans(text, &credential_spans(text))
}

/// Like [`mask_credentials`], for one of Modelcap's own sentences whose parts were masked when it was made.
///
/// In "team-key: The catalog is invalid", a user's name stands before our colon, so "The" looks like the value
/// of a key. Such an ordinary word is left alone here.
pub(super) fn mask_credentials_in_sentence(sentence: &str) -> String {
    let mut spans = credential_spans(sentence);
    spans.retain(|span| !is_word_after_colon(sentence, span));
    mask_spans(sentence, &spans)
}

/// Whether the span is a short word that follows ": " and that the sentence goes on after.
fn is_word_after_colon(sentence: &str, span: &Span) -> bool {
    const MAX_WORD_BYTES: usize = 16;
    let word = &sentence[span.clone()];
    let is_word = word.len() <= MAX_WORD_BYTES && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_word && sentence[..span.start].ends_with(": ") && sentence[span.end..].starts_with([' ', '\''])
}

/// Masks known credentials, but not what merely looks random.
pub(super) fn mask_known_credentials(text: &str) -> String {
    let spans = find_through_escapes(text, |decoded| known_credential_spans(decoded, WordEdges::Intact));
    mask_spans(text, &spans)
}

/// Masks the known credentials in a path. One word without a folder or an extension may be a key that was
/// given in the place of a file, so that is checked for a bare key too.
pub(super) fn mask_path(path: &str) -> String {
    let looks_like_path = path.contains(['/', '\\', '.']);
    if looks_like_path { mask_known_credentials(path) } else { mask_credentials(path) }
}

/// The spans of known credentials, in no order. Escapes in `text` aren't decoded. `edges` is `Intact` if a
/// key can only start where a word does, which isn't so once wrapped lines have been joined.
pub(super) fn known_credential_spans(text: &str, edges: WordEdges) -> Vec<Span> {
    let mut spans = Vec::new();
    find_prefixed_keys(text, edges, &mut spans);
    // A single word has no room for both a name and a value.
    if !is_one_word(text) {
        find_named_values(text, &mut spans);
        find_url_logins(text, &mut spans);
        find_values_after_chinese_labels(text, &mut spans);
    }
    spans
}

fn known_and_bare_spans(text: &str) -> Vec<Span> {
    let mut spans = known_credential_spans(text, WordEdges::Intact);
    find_bare_keys(text, &mut spans);
    spans
}

/// Runs `find` on the text with its escapes decoded. Returns sorted and disjoint spans of the original text.
fn find_through_escapes(text: &str, find: impl Fn(&str) -> Vec<Span>) -> Vec<Span> {
    // Most texts have nothing to decode, and are searched as they are to save a copy. They have no backslash,
    // terminal colour code (`\x1b`), URL escape (`%22`), HTML escape (`&quot;`) or non-ASCII character.
    let is_free_of_escapes = text
        .bytes()
        .all(|byte| byte.is_ascii() && !matches!(byte, b'\\' | b'\x1b' | b'%' | b'&'));
    if is_free_of_escapes {
        return merged(find(text));
    }
    let decoded = without_escapes(text);
    decoded.merged_source_spans(&find(&decoded.text))
}
