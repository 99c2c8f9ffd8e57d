//! Finds credentials by how they start: API keys with a well-known prefix such as `sk-`, and tokens after
//! "Bearer".
//!
//! The body of a key is what follows its prefix. Some model names start like a key, so the body has to look
//! like a key's too. The text is read in one pass, without regular expressions.

use super::scan::{is_word_byte, leading_run, run_end};
use super::spans::Span;

/// Whether the words of a text are still separated from each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WordEdges {
    /// A key can only start where a word does.
    Intact,
    /// Wrapped lines have been joined, so a key may seem to start in the middle of a word.
    Lost,
}

/// The start of a well-known kind of key.
struct Prefix {
    text: &'static str,
    min_body_length: usize,
    rule: BodyRule,
}

/// What a body must look like, apart from its length.
#[derive(Clone, Copy, PartialEq)]
enum BodyRule {
    /// Any body will do, because the prefix is unmistakable.
    Any,
    /// The body must have a long part between its hyphens and underscores. That spares a name made of short
    /// parts, such as `xai-grok-4-fast-reasoning`.
    LongPart,
    /// Like `LongPart`, and the body may hold dots.
    LongPartWithDots,
    /// Like `LongPart`, and the body mustn't be made of ordinary words, as in `helpdesk-sk-bratislava-01`.
    LongPartNotWords,
}

const fn prefix(text: &'static str, min_body_length: usize, rule: BodyRule) -> Prefix {
    Prefix { text, min_body_length, rule }
}

/// Only the first prefix that matches is tried, so `sk-proj-` has to come before `sk-`.
const PREFIXES: [Prefix; 24] = [
    prefix("sk-proj-", 4, BodyRule::Any),
    prefix("sk-ant-", 4, BodyRule::Any),
    prefix("sk-or-", 4, BodyRule::Any),
    prefix("sk-svcacct-", 4, BodyRule::Any),
    prefix("sk-", 8, BodyRule::LongPartNotWords),
    prefix("sk_", 16, BodyRule::LongPart),
    prefix("gsk_", 16, BodyRule::LongPart),
    prefix("xai-", 20, BodyRule::LongPart),
    prefix("pplx-", 20, BodyRule::LongPart),
    prefix("nvapi-", 16, BodyRule::LongPart),
    prefix("csk-", 16, BodyRule::LongPart),
    prefix("hf_", 20, BodyRule::LongPart),
    prefix("r8_", 20, BodyRule::LongPart),
    prefix("fw_", 20, BodyRule::LongPart),
    prefix("ghp_", 16, BodyRule::LongPart),
    prefix("gho_", 16, BodyRule::LongPart),
    prefix("github_pat_", 16, BodyRule::LongPart),
    prefix("AIza", 16, BodyRule::LongPart),
    prefix("AKIA", 12, BodyRule::LongPart),
    // The next two are for Eigent's journal and messages, which put a model's name in lower case.
    prefix("aizasy", 16, BodyRule::LongPart),
    prefix("akia", 16, BodyRule::LongPart),
    prefix("ASIA", 16, BodyRule::LongPart),
    prefix("ya29.", 16, BodyRule::LongPartWithDots),
    prefix("eyJ", 16, BodyRule::LongPartWithDots),
];

const BEARER: &[u8] = b"bearer";

/// For each byte, whether a prefix or "bearer" can start with it. The scan skips all other bytes.
const CAN_START_CREDENTIAL: [bool; 256] = {
    let mut table = [false; 256];
    table[b'b' as usize] = true;
    table[b'B' as usize] = true;
    let mut index = 0;
    while index < PREFIXES.len() {
        let first_byte = PREFIXES[index].text.as_bytes()[0];
        table[first_byte as usize] = true;
        index += 1;
    }
    table
};

/// Adds the span of each key with a known prefix, and of each bearer token.
pub(super) fn find_prefixed_keys(text: &str, edges: WordEdges, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let mut offset = 0;
    while let Some(skipped) = bytes[offset..].iter().position(|&byte| CAN_START_CREDENTIAL[usize::from(byte)])
    {
        offset += skipped;
        if let Some(span) = credential_at(bytes, offset, edges) {
            offset = span.end;
            spans.push(span);
        } else if edges == WordEdges::Intact {
            // No key starts inside a word, so skip the rest of this one. That saves time on long ones like
            // digests.
            offset = run_end(bytes, offset + 1, |byte| byte.is_ascii_alphanumeric());
        } else {
            offset += 1;
        }
    }
}

fn credential_at(bytes: &[u8], offset: usize, edges: WordEdges) -> Option<Span> {
    if edges == WordEdges::Intact && !starts_word(bytes, offset) {
        return None;
    }
    key_at(bytes, offset).or_else(|| bearer_token_at(bytes, offset))
}

fn starts_word(bytes: &[u8], offset: usize) -> bool {
    offset == 0 || !bytes[offset - 1].is_ascii_alphanumeric()
}

/// The span of the key whose prefix begins at `start`, if there is one.
fn key_at(bytes: &[u8], start: usize) -> Option<Span> {
    /// A body is judged by this many of its first bytes.
    const SAMPLE_LENGTH: usize = 64;
    /// A part is long if it has `min_body_length` bytes or this many, whichever is fewer.
    const LONG_PART: usize = 14;
    /// Inside a word a prefix may be there by chance, so a part needs this length whatever the prefix.
    const LONG_PART_INSIDE_WORD: usize = 16;

    let prefix = prefix_of(&bytes[start..])?;
    let body_start = start + prefix.text.len();
    let sample = leading_run(&bytes[body_start..], SAMPLE_LENGTH, |byte| prefix.allows_in_body(byte));
    if sample.len() < prefix.min_body_length {
        return None;
    }

    let long_part_length =
        if starts_word(bytes, start) { prefix.min_body_length.min(LONG_PART) } else { LONG_PART_INSIDE_WORD };
    let has_long_part = parts(sample).any(|part| part.len() >= long_part_length);
    let is_key = match prefix.rule {
        BodyRule::Any => true,
        BodyRule::LongPart | BodyRule::LongPartWithDots => has_long_part,
        BodyRule::LongPartNotWords => has_long_part && !parts(sample).all(is_ordinary_word),
    };
    if !is_key {
        return None;
    }
    Some(start..run_end(bytes, body_start, |byte| prefix.allows_in_body(byte)))
}

/// The first prefix that `bytes` starts with.
fn prefix_of(bytes: &[u8]) -> Option<&'static Prefix> {
    let first_byte = *bytes.first()?;
    for prefix in &PREFIXES {
        let prefix_bytes = prefix.text.as_bytes();
        // Comparing the first byte by itself is only a shortcut.
        if prefix_bytes[0] == first_byte && bytes.starts_with(prefix_bytes) {
            return Some(prefix);
        }
    }
    None
}

impl Prefix {
    /// Asterisks are allowed so that a key that is partly hidden already, like `sk-proj-ab****cd`, is masked
    /// whole.
    fn allows_in_body(&self, byte: u8) -> bool {
        is_word_byte(byte) || byte == b'*' || (byte == b'.' && self.rule == BodyRule::LongPartWithDots)
    }
}

/// The parts of a body between its hyphens and underscores.
fn parts(body: &[u8]) -> impl Iterator<Item = &[u8]> {
    body.split(|byte| matches!(byte, b'-' | b'_'))
}

/// Whether a part of a body could be a word in a name: it is short, or not very long and all small letters.
fn is_ordinary_word(part: &[u8]) -> bool {
    const MAX_MIXED_LENGTH: usize = 7;
    const MAX_LOWERCASE_LENGTH: usize = 19;

    if part.len() <= MAX_MIXED_LENGTH {
        return true;
    }
    part.len() <= MAX_LOWERCASE_LENGTH && part.iter().all(u8::is_ascii_lowercase)
}

/// The span of the token after the word "bearer", if that word begins at `start`.
fn bearer_token_at(bytes: &[u8], start: usize) -> Option<Span> {
    /// A token is judged by this many of its first bytes.
    const SAMPLE_LENGTH: usize = 16;
    const MIN_TOKEN_LENGTH: usize = 6;

    let word_end = start + BEARER.len();
    if !bytes.get(start..word_end)?.eq_ignore_ascii_case(BEARER) {
        return None;
    }
    let token_start = run_end(bytes, word_end, |byte| byte == b' ');
    let sample = leading_run(&bytes[token_start..], SAMPLE_LENGTH, is_bearer_token_byte);
    if sample.len() < MIN_TOKEN_LENGTH {
        return None;
    }

    // A short word in small letters is prose, as in "bearer authentication."
    let is_short = sample.len() < SAMPLE_LENGTH;
    let is_prose = is_short && sample.iter().all(|&byte| byte.is_ascii_lowercase() || byte == b'.');
    // Without a space it may be a name, such as `bearer-gpt4o` or `BearerTokenProvider`.
    let is_attached = token_start == word_end;
    let has_digit = sample.iter().any(u8::is_ascii_digit);
    let is_name = is_attached && (!has_digit || sample.starts_with(b"-"));
    if is_prose || is_name {
        return None;
    }
    Some(token_start..run_end(bytes, token_start, is_bearer_token_byte))
}

fn is_bearer_token_byte(byte: u8) -> bool {
    is_word_byte(byte) || b".~+/=".contains(&byte)
}
