//! Finds and masks credentials, such as API keys and passwords, and leaves everything else readable.
//!
//! For example, `retry with api_key=abc123` becomes `retry with api_key=[masked]`. There are two kinds:
//!
//! - A *known credential* gives itself away by a prefix such as `sk-`, or by what stands in front of it.
//! - A *bare key* is only a long word that looks random. Ids and paths often look like that too, so they have
//!   functions of their own that mask less.
//!
//! A *span* is a range of bytes in the text.

use super::bare_keys::find_bare_keys;
use super::chinese_labels::find_values_after_chinese_labels;
use super::escapes::without_escapes;
use super::labelled::{find_named_values, values_with_escaped_quotes};
use super::prefixed::{WordEdges, find_prefixed_keys};
use super::scan::is_one_word;
use super::spans::{Span, mask_spans, merged};
use super::url_logins::find_url_logins;

/// Where `text` holds a known credential or a bare key. The spans are sorted and disjoint.
pub fn credential_spans(text: &str) -> Vec<Span> {
    find_through_escapes(text, |decoded| {
        let mut spans = known_credential_spans(decoded, WordEdges::Intact);
        find_bare_keys(decoded, &mut spans);
        spans
    })
}

/// Runs `find` on the text with its escapes decoded, so that `&quot;api_key&quot;` is read as `"api_key"`.
/// Returns sorted and disjoint spans of the original text.
fn find_through_escapes(text: &str, find: impl Fn(&str) -> Vec<Span>) -> Vec<Span> {
    if text.bytes().any(may_need_decoding) {
        let decoded = without_escapes(text);
        let spans_in_decoded = find(&decoded.text);
        let mut spans = decoded.merged_source_spans(&spans_in_decoded);
        spans.extend(values_with_escaped_quotes(text));
        merged(spans)
    } else {
        // Most texts have nothing to decode, and searching them as they are saves a copy.
        merged(find(text))
    }
}

/// Whether the byte isn't ASCII (as in a curly quote), or may start an escape of JSON (`\"`), a terminal
/// (`\x1b`), a URL (`%22`) or HTML (`&quot;`).
fn may_need_decoding(byte: u8) -> bool {
    !byte.is_ascii() || matches!(byte, b'\\' | b'\x1b' | b'%' | b'&')
}

/// The spans of known credentials, in no order. Escapes in `text` aren't decoded.
///
/// With `WordEdges::Intact`, a prefix such as `sk-` counts only at the start of a word. `WordEdges::Lost` is
/// for text whose lines have been joined, where it counts inside a word too.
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

pub fn holds_credential(text: &str) -> bool {
    !credential_spans(text).is_empty()
}

/// Masks known credentials and bare keys.
pub(super) fn mask_credentials(text: &str) -> String {
    mask_spans(text, &credential_spans(text))
}

/// Like [`mask_credentials`], for one of Modelcap's own sentences whose parts were masked when it was made.
///
/// In "team-key: The catalog is invalid", a user's name stands before our colon, so "The" looks like the
/// value of a key. Such an ordinary word is left alone here.
pub(super) fn mask_credentials_in_sentence(sentence: &str) -> String {
    let mut spans = credential_spans(sentence);
    spans.retain(|span| !is_word_after_colon(sentence, span));
    mask_spans(sentence, &spans)
}

/// Whether the span is a short word with ": " before it, and a space or an apostrophe after it.
fn is_word_after_colon(sentence: &str, span: &Span) -> bool {
    const MAX_WORD_BYTES: usize = 16;
    let word = &sentence[span.clone()];
    let is_word = word.len() <= MAX_WORD_BYTES && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_word && sentence[..span.start].ends_with(": ") && sentence[span.end..].starts_with([' ', '\''])
}

/// Masks known credentials but no bare keys, which suits an id.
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

/// Applies `normalise` to a name, and masks the name both before and after that. A key may be recognisable
/// only in its original case, or only in lower case.
pub fn normalise_and_mask(name: &str, normalise: impl Fn(&str) -> String) -> String {
    let masked = mask_credentials(name);
    mask_credentials(&normalise(&masked))
}
