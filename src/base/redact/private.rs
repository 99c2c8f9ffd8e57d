//! Finds and masks everything private in foreign text, such as a customer's log. That is credentials,
//! whatever looks random, and the hosts, email addresses and home folders that say who the customer is.
//!
//! A terminal or a mail program may have wrapped a secret over two lines, so the text is searched a second
//! time with its lines joined.

use super::credentials::{credential_spans, known_credential_spans};
use super::escapes::without_escapes;
use super::margins::{is_log_level, without_margins};
use super::places::find_places;
use super::prefixed::WordEdges;
use super::random::{digest_spans, find_random_text};
use super::spans::{Span, is_covered, mask_spans, merged};

/// Masks credentials, hosts, email addresses and home folders in one of our own sentences.
pub(super) fn mask_credentials_and_places(text: &str) -> String {
    let mut spans = credential_spans(text);
    find_places(text, &mut spans);
    mask_spans(text, &merged(spans))
}

/// Masks everything private in foreign text.
pub(super) fn mask_private(text: &str) -> String {
    mask_spans(text, &private_spans(text))
}

/// Where foreign text holds something private, even if a line break splits it. The spans are sorted and
/// disjoint.
pub fn private_spans(text: &str) -> Vec<Span> {
    // The search runs on a decoded copy, and the last line maps its spans back to `text`.
    let decoded = without_escapes(text);
    let mut spans = merged(run_all_finders(&decoded.text, WordEdges::Intact));
    if decoded.text.contains('\n') {
        correct_for_wrapped_lines(&decoded.text, &mut spans);
    }
    decoded.merged_source_spans(&spans)
}

fn run_all_finders(text: &str, edges: WordEdges) -> Vec<Span> {
    let mut spans = known_credential_spans(text, edges);
    find_random_text(text, &mut spans);
    find_places(text, &mut spans);
    spans
}

/// Searches `text` again with its lines joined, and corrects the sorted `spans` that the first search found.
/// It takes out the pieces of wrapped digests, and then appends the wrapped secrets, which unsorts `spans`.
fn correct_for_wrapped_lines(text: &str, spans: &mut Vec<Span>) {
    // A margin is a line's indentation, quoting or log prefix. `joined` can map its spans back to `text`.
    let line_separator = "";
    let joined = without_margins(text, line_separator);

    // A digest, which is Eigent's fingerprint of a model's entry, is no secret. But on a line of its own, the
    // tail of a wrapped digest looked like a key.
    let digests: Vec<_> = digest_spans(&joined.text).iter().map(|span| joined.source_span(span)).collect();
    spans.retain(|span| !is_covered(&digests, span));

    let mut added_spans = Vec::new();
    // In the joined text, a key may seem to start in the middle of a word.
    for joined_span in run_all_finders(&joined.text, WordEdges::Lost) {
        // There is one part for each line that the secret is on.
        let mut parts = joined.source_parts(&joined_span);
        if let [head, tail] = &parts[..]
            && is_joined_by_accident(text, spans, head, tail)
        {
            // Only the head is kept.
            parts.pop();
        }
        added_spans.extend(parts);
    }
    spans.extend(added_spans);
}

/// Whether `head`, at the end of a line, and `tail`, at the start of the next, only seem to be one secret.
/// `unjoined_spans` are the secrets that were found before the lines were joined.
///
/// For example, if a line ends in a whole key and the next starts with "Traceback", joining them makes one
/// longer key. That word is no part of the secret, so it should stay readable.
fn is_joined_by_accident(text: &str, unjoined_spans: &[Span], head: &Span, tail: &Span) -> bool {
    let head_is_whole = is_covered(unjoined_spans, head);
    let tail_is_separate = is_likely_line_start(&text[tail.clone()]) || is_covered(unjoined_spans, tail);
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
