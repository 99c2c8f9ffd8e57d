//! What counts as a secret, and masking it.

mod keys;
mod places;
mod shown;
pub mod source;
#[cfg(test)]
mod tests;
mod values;
mod view;

use std::ops::Range;

use keys::Edges;
pub use keys::is_secret_key;
pub use shown::{Show, Shown};
pub use values::{Hide, scrubbed};
use view::MappedText;
pub use view::Unwrapped;

pub const MASK: &str = "[masked]";

type Span = Range<usize>;

/// Where `text` holds a credential: by a known format, or by the name in front of it. Sorted and disjoint.
pub fn credential_spans(text: &str) -> Vec<Span> {
    decoded_spans(text, |text| [keys::known(text, Edges::Known), keys::bare(text)].concat())
}

pub fn holds_credential(text: &str) -> bool {
    !credential_spans(text).is_empty()
}

/// A name as `normalise` makes it, masked both before and after, since a key may be recognisable in only one case.
pub fn normalised(name: &str, normalise: impl Fn(&str) -> String) -> String {
    credentials(&normalise(&credentials(name)))
}

fn credentials(text: &str) -> String {
    masked(text, &credential_spans(text))
}

/// Masks only what is a credential by its prefix or its name, and not what merely looks random.
fn known_credentials(text: &str) -> String {
    masked(text, &decoded_spans(text, |text| keys::known(text, Edges::Known)))
}

/// One word alone may be a key that was given in the place of a file.
fn path(text: &str) -> String {
    if text.contains(['/', '\\', '.']) { known_credentials(text) } else { credentials(text) }
}

fn decoded_spans(text: &str, find: impl Fn(&str) -> Vec<Span>) -> Vec<Span> {
    // An ordinary name has nothing to decode, and the scan itself needs no regex.
    if keys::is_one_word(text) || text.bytes().all(|b| b.is_ascii() && !matches!(b, b'\\' | 0x1b)) {
        return merged(find(text));
    }
    let decoded = MappedText::decoded(text);
    merged(find(&decoded.text).iter().map(|span| decoded.source(span)).collect())
}

/// A sentence of ours with credentials, endpoint hosts and home paths masked.
fn anonymous(text: &str) -> String {
    masked(text, &merged([credential_spans(text), places::find(text)].concat()))
}

/// Foreign text with everything private masked.
fn foreign(text: &str) -> String {
    masked(text, &text_spans(text))
}

/// What is private in foreign text, such as a log, also where a line break splits it. Sorted and disjoint.
pub fn text_spans(text: &str) -> Vec<Span> {
    let decoded = MappedText::decoded(text);
    let mut spans = merged(private_spans(&decoded.text, Edges::Known));
    if decoded.text.contains('\n') {
        spans = across_lines(&decoded.text, spans);
    }
    merged(spans.iter().map(|span| decoded.source(span)).collect())
}

fn private_spans(text: &str, edges: Edges) -> Vec<Span> {
    [keys::known(text, edges), keys::random(text), places::find(text)].concat()
}

/// Adds what only shows once the lines are joined, and spares the tail of a wrapped digest.
fn across_lines(text: &str, mut spans: Vec<Span>) -> Vec<Span> {
    let joined = MappedText::without_margins(text, "");
    let digests: Vec<_> = keys::digests(&joined.text).map(|span| joined.source(&span)).collect();
    spans.retain(|span| !is_covered(&digests, span));
    let mut split = Vec::new();
    for span in private_spans(&joined.text, Edges::Lost) {
        let mut parts = joined.parts(&span);
        // A secret that was whole at the end of its line need not swallow the next line's first word.
        if let [head, tail] = &parts[..]
            && is_covered(&spans, head)
            && (starts_a_line(&text[tail.clone()]) || is_covered(&spans, tail))
        {
            parts.pop();
        }
        split.extend(parts);
    }
    spans.extend(split);
    spans
}

fn starts_a_line(word: &str) -> bool {
    let rest = word.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or("?");
    let is_word = (2..14).contains(&rest.len()) && rest.bytes().all(|b| b.is_ascii_lowercase());
    let is_date = word.starts_with("20") && word.get(4..5) == Some("-") && word.len() <= 13;
    let names_an_error = word.trim_end_matches(':').ends_with("Error");
    is_word || is_date || names_an_error || view::is_level(word) || matches!(word, "POST" | "GET" | "HTTP")
}

fn is_covered(sorted: &[Span], span: &Span) -> bool {
    let after = sorted.partition_point(|other| other.start <= span.start);
    sorted[..after].last().is_some_and(|other| span.end <= other.end)
}

fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| !span.is_empty());
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    spans
}

fn masked(text: &str, spans: &[Span]) -> String {
    let mut shown = String::with_capacity(text.len());
    let mut done = 0;
    for span in spans {
        shown.extend([&text[done..span.start], MASK]);
        done = span.end;
    }
    shown + &text[done..]
}
