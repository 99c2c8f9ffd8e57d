//! Finds and masks everything private in *foreign text*, which is text that Modelcap didn't write, such as a
//! customer's log. Private are credentials, whatever looks random, and *places*: the hosts, email addresses
//! and home folders that say who the customer is.
//!
//! A terminal or a mail program may have wrapped a secret over two lines, so the text is searched twice: as
//! it stands, and with its lines joined. If one line ends in `sk-proj-abcd` and the next is `> E5f6`, the
//! first search finds only the *head* `sk-proj-abcd`, and the second finds the *tail* `E5f6` too.

use super::credentials::{credential_spans, known_credential_spans};
use super::escapes::without_escapes;
use super::labelled::values_with_escaped_quotes;
use super::log_tags::is_log_level;
use super::mapped_text::MappedText;
use super::margins::without_margins;
use super::places::find_places;
use super::prefixed::WordEdges;
use super::random::{digest_spans, find_random_text};
use super::spans::{Span, is_covered, mask_spans, merged};

/// Masks everything private in foreign text.
pub(super) fn mask_private(text: &str) -> String {
    mask_spans(text, &private_spans(text))
}

/// Where foreign text holds something private, even if a line break splits it. The spans are sorted and
/// disjoint.
pub fn private_spans(text: &str) -> Vec<Span> {
    // The searches run on a copy in which escapes such as `\n` and `&quot;` are decoded. At first, every span
    // counts the bytes of that copy.
    let decoded = without_escapes(text);
    let mut spans = merged(run_all_finders(&decoded.text, WordEdges::Intact));

    if decoded.text.contains('\n') {
        let joined = join_lines(&decoded.text);
        drop_pieces_of_digests(&joined, &mut spans);
        let wrapped_spans = spans_across_lines(&decoded.text, &joined, &spans);
        spans.extend(wrapped_spans);
    }

    let mut spans_in_text = decoded.merged_source_spans(&spans);
    spans_in_text.extend(values_with_escaped_quotes(text));
    merged(spans_in_text)
}

/// The spans of everything private, in no order. `edges` tells whether a prefix such as `sk-` counts only at
/// the start of a word (`Intact`), or inside one too, as it must once lines are joined (`Lost`).
fn run_all_finders(text: &str, edges: WordEdges) -> Vec<Span> {
    let mut spans = known_credential_spans(text, edges);
    find_random_text(text, &mut spans);
    find_places(text, &mut spans);
    spans
}

/// A copy of `decoded` without its line breaks, indentation, quoting and repeated log prefixes. Its methods
/// `source_span` and `source_parts` turn a span of the joined text back into spans of `decoded`.
fn join_lines(decoded: &str) -> MappedText {
    let line_separator = "";
    without_margins(decoded, line_separator)
}

/// Removes the spans that lie inside a digest. A digest, which is Eigent's fingerprint of a model's entry, is
/// no secret. But if it is wrapped, its tail looks like a key to the first search.
fn drop_pieces_of_digests(joined: &MappedText, spans: &mut Vec<Span>) {
    let digests: Vec<_> = digest_spans(&joined.text).iter().map(|span| joined.source_span(span)).collect();
    spans.retain(|span| !is_covered(&digests, span));
}

/// Searches the joined lines, and returns spans of `decoded`: one for each line that each secret is on.
/// `unjoined_spans` are the sorted results of the first search.
fn spans_across_lines(decoded: &str, joined: &MappedText, unjoined_spans: &[Span]) -> Vec<Span> {
    let mut spans = Vec::new();
    for joined_span in run_all_finders(&joined.text, WordEdges::Lost) {
        let parts = joined.source_parts(&joined_span);
        match parts.as_slice() {
            [head, tail] if is_joined_by_accident(decoded, unjoined_spans, head, tail) => {
                spans.push(head.clone());
            }
            all_parts => spans.extend_from_slice(all_parts),
        }
    }
    spans
}

/// Whether `head`, at the end of a line, and `tail`, at the start of the next, only seem to be one secret.
///
/// For example, if a line ends in a whole key and the next starts with "Traceback", joining them makes one
/// longer key. That word is no part of the secret, so it should stay readable.
fn is_joined_by_accident(decoded: &str, unjoined_spans: &[Span], head: &Span, tail: &Span) -> bool {
    let head_is_whole = is_covered(unjoined_spans, head);
    let tail_is_separate = is_likely_line_start(&decoded[tail.clone()]) || is_covered(unjoined_spans, tail);
    head_is_whole && tail_is_separate
}

/// Whether a word is more likely the start of a new line than the rest of a secret from the line before.
fn is_likely_line_start(word: &str) -> bool {
    let names_an_error = word.trim_end_matches(':').ends_with("Error");
    let starts_http_line = matches!(word, "POST" | "GET" | "HTTP");
    is_ordinary_word(word) || is_date(word) || is_log_level(word) || names_an_error || starts_http_line
}

/// Whether the text is a word of a usual length, in which only the first letter may be a capital.
fn is_ordinary_word(word: &str) -> bool {
    const MIN_LENGTH: usize = 3;
    const MAX_LENGTH: usize = 14;

    let [first, others @ ..] = word.as_bytes() else { return false };
    let has_usual_length = (MIN_LENGTH..=MAX_LENGTH).contains(&word.len());
    has_usual_length && first.is_ascii_alphabetic() && others.iter().all(u8::is_ascii_lowercase)
}

/// Whether the text looks like a timestamp up to its first colon.
fn is_date(word: &str) -> bool {
    const YEAR_LENGTH: usize = 4;
    let starts_with_year = word.starts_with("20") && word.as_bytes().get(YEAR_LENGTH) == Some(&b'-');
    starts_with_year && word.len() <= "2026-11-02T09".len()
}

/// Masks credentials and places in one of Modelcap's own sentences. Unlike foreign text, it is searched only
/// once, and not for random text inside its words.
pub(super) fn mask_credentials_and_places(text: &str) -> String {
    let mut spans = credential_spans(text);
    find_places(text, &mut spans);
    mask_spans(text, &merged(spans))
}
