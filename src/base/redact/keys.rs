//! Finds credentials by their shape or by the name in front of them. One pass each, and no regex.

use super::{MASK, Span};

/// Whether words still have their edges. Joining wrapped lines loses some.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edges {
    Known,
    Lost,
}

const SECRET_ENDINGS: [&str; 24] = [
    "apikey",
    "apikeys",
    "accesskey",
    "accesskeyid",
    "secretkey",
    "privatekey",
    "subscriptionkey",
    "masterkey",
    "accountkey",
    "openaikey",
    "token",
    "accesstokens",
    "secret",
    "secrets",
    "password",
    "passwords",
    "passwd",
    "passphrase",
    "authorization",
    "headers",
    "cookie",
    "credential",
    "credentials",
    "signature",
];

/// Names that end in "key" and hold no secret.
const OTHER_KEYS: [&str; 5] = ["cachekey", "missingkey", "unknownkey", "duplicatekey", "unquotedkey"];

/// The starts of well-known keys, each with the fewest characters that follow it.
const PREFIXES: [(&str, usize); 24] = [
    ("sk-proj-", 4),
    ("sk-ant-", 4),
    ("sk-or-", 4),
    ("sk-svcacct-", 4),
    ("sk-", 8),
    ("sk_", 16),
    ("gsk_", 16),
    ("xai-", 20),
    ("pplx-", 20),
    ("nvapi-", 16),
    ("csk-", 16),
    ("hf_", 20),
    ("r8_", 20),
    ("fw_", 20),
    ("ghp_", 16),
    ("gho_", 16),
    ("github_pat_", 16),
    ("AIza", 16),
    ("AKIA", 12),
    // As Eigent's journal and messages have them, which lower-case a model's name.
    ("aizasy", 16),
    ("akia", 16),
    ("ASIA", 16),
    ("ya29.", 16),
    ("eyJ", 16),
];

/// The bytes that a known key, or "bearer", can start with.
const MAY_START: [bool; 256] = {
    let (mut table, mut index) = ([false; 256], 0);
    while index < PREFIXES.len() {
        table[PREFIXES[index].0.as_bytes()[0] as usize] = true;
        index += 1;
    }
    (table[b'b' as usize], table[b'B' as usize]) = (true, true);
    table
};

/// The most bytes of an object under a secret key that are masked as one.
const MAX_OBJECT: usize = 2048;

/// Whether a field, header or variable of this name holds a secret.
pub fn is_secret_key(key: &str) -> bool {
    let name: String = key
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let is_header = key.starts_with("x-") || key.starts_with("X-");
    let ends_in_key = ["_key", "-key", "Key", "_KEY", "-KEY"]
        .iter()
        .any(|ending| key.ends_with(ending));
    matches!(name.as_str(), "key" | "auth" | "sig" | "pwd" | "bearer" | "tokens" | "azureadtokenprovider")
        || (ends_in_key && !OTHER_KEYS.iter().any(|other| name.ends_with(other)))
        || (is_header && (name.ends_with("key") || name.ends_with("auth")))
        || (SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending)) && !name.ends_with("pertoken"))
}

/// What is a credential by its prefix, by the name in front of it or by its place in a URL.
pub(super) fn known(text: &str, edges: Edges) -> Vec<Span> {
    let mut spans = Vec::new();
    known_shapes(text, edges, &mut spans);
    if !is_one_word(text) {
        named_values(text, &mut spans);
        user_info(text, &mut spans);
        chinese_labels(text, &mut spans);
    }
    spans
}

pub(super) fn digests(text: &str) -> impl Iterator<Item = Span> {
    let span = |(at, name): (usize, &str)| {
        let hex = text[at + name.len()..]
            .bytes()
            .take(64)
            .take_while(u8::is_ascii_hexdigit)
            .count();
        at..at + name.len() + hex
    };
    text.match_indices("modelcap_").map(span)
}

pub(super) fn is_one_word(text: &str) -> bool {
    text.bytes().all(|b| is_token(b) || b == b'.')
}

const fn is_token(b: u8) -> bool {
    b.is_ascii_alphanumeric() || matches!(b, b'-' | b'_')
}

fn run(bytes: &[u8], from: usize, takes: impl Fn(u8) -> bool) -> usize {
    from + bytes.iter().skip(from).take_while(|&&b| takes(b)).count()
}

/// The maximal runs of bytes that `takes` accepts.
fn runs(bytes: &[u8], takes: impl Fn(u8) -> bool) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = run(bytes, at, |b| !takes(b));
        at = run(bytes, start, &takes);
        (start < at).then_some(start..at)
    })
}

fn known_shapes(text: &str, edges: Edges, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(skipped) = bytes[at..].iter().position(|&b| MAY_START[usize::from(b)]) {
        at += skipped;
        let at_edge = at == 0 || !bytes[at - 1].is_ascii_alphanumeric();
        let found = (at_edge || edges == Edges::Lost)
            .then(|| key_at(bytes, at, at_edge).or_else(|| bearer_at(bytes, at)));
        at = match found.flatten() {
            Some(span) => spans.push_mut(span).end,
            // No key starts inside a word, and a digest is a long one.
            None if edges == Edges::Known => run(bytes, at + 1, |b| b.is_ascii_alphanumeric()),
            None => at + 1,
        };
    }
}

fn key_at(bytes: &[u8], at: usize, at_edge: bool) -> Option<Span> {
    let rest = &bytes[at..];
    let (prefix, least) = PREFIXES
        .iter()
        .find(|(p, _)| p.as_bytes()[0] == rest[0] && rest.starts_with(p.as_bytes()))?;
    let dotted = matches!(*prefix, "eyJ" | "ya29.");
    let takes = |b| is_token(b) || b == b'*' || (dotted && b == b'.');
    let body = &rest[prefix.len()..];
    let head = &body[..run(&body[..body.len().min(64)], 0, takes)];
    // A name such as `xai-grok-4-fast-reasoning` is made of short parts; a key is not.
    let longest = head.split(|b| matches!(b, b'-' | b'_')).map(<[u8]>::len).max().unwrap_or(0);
    let is_plain =
        |part: &[u8]| part.len() < 8 || (part.len() < 20 && part.iter().all(u8::is_ascii_lowercase));
    let is_word = *prefix == "sk-" && head.split(|b| matches!(b, b'-' | b'_')).all(is_plain);
    let enough = if at_edge || *least == 4 { (*least).min(14) } else { 16 };
    let is_key = head.len() >= *least && (longest >= enough || *least == 4) && !is_word;
    is_key.then(|| at..run(bytes, at + prefix.len(), takes))
}

fn bearer_at(bytes: &[u8], at: usize) -> Option<Span> {
    bytes.get(at..at + 6).filter(|word| word.eq_ignore_ascii_case(b"bearer"))?;
    let start = run(bytes, at + 6, |b| b == b' ');
    let takes = |b| is_token(b) || b"._~+/=".contains(&b);
    let head = &bytes[start..run(&bytes[..bytes.len().min(start + 24)], start, takes)];
    let is_prose = head.len() < 16 && head.iter().all(|b| b.is_ascii_lowercase() || *b == b'.');
    let has_digit = head.iter().take(16).any(u8::is_ascii_digit);
    let is_name = start == at + 6 && (!has_digit || head.starts_with(b"-"));
    (head.len() >= 6 && !is_prose && !is_name).then(|| start..run(bytes, start, takes))
}

/// Keys without a prefix, such as Azure's. Each is a word of its own, the name after a platform, or a part of a URL.
/// Random characters inside a longer name are no key: fine-tunes and endpoints are named so.
pub(super) fn bare(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    for word in
        runs(text.as_bytes(), |b| is_token(b) || b"+/\\.:@".contains(&b)).filter(|word| word.len() >= 32)
    {
        let whole = &text[word.clone()];
        let parts = whole.splitn(if whole.contains("://") { usize::MAX } else { 2 }, '/');
        for part in parts.chain([whole]).filter(|_| !whole.starts_with('/')) {
            let part = part.trim_matches(['-', '.', ':', '\\']);
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            spans.extend(is_bare_key(part).then_some(start..start + part.len()));
        }
    }
    spans
}

fn is_bare_key(word: &str) -> bool {
    let is_alphanumeric = |part: &str| part.bytes().all(|b| b.is_ascii_alphanumeric());
    // Zhipu's keys have a second part, of 16 characters.
    let first = word
        .split_once('.')
        .filter(|(_, rest)| rest.len() == 16 && is_alphanumeric(rest));
    let token = first.map_or(word, |(first, _)| first);
    // Git's name for a commit makes a good revision, and no provider's key looks like one.
    let is_commit = word.len() == 40 && word.bytes().all(|b| matches!(b, b'0'..=b'9' | b'a'..=b'f'));
    (token.len() >= 32 && is_alphanumeric(token) && is_random(token.as_bytes()) && !is_commit)
        || (word.split(['+', '/']).all(is_alphanumeric) && is_base64(word.as_bytes()))
}

fn is_base64(token: &[u8]) -> bool {
    let has_cases = token.iter().any(u8::is_ascii_uppercase) && token.iter().any(u8::is_ascii_lowercase);
    token.len() >= 40 && has_cases && is_jumbled(token)
}

/// What is too random to be a word, wherever it stands. This is for foreign text, which may hold a key of any format.
pub(super) fn random(text: &str) -> Vec<Span> {
    let mut spans = Vec::new();
    let wide = runs(text.as_bytes(), |b| is_token(b) || matches!(b, b'+' | b'/'));
    for outer in wide.filter(|span| span.len() >= 32) {
        let token = &text[outer.clone()];
        let word = text[text.ceil_char_boundary(outer.start.saturating_sub(80))..outer.start]
            .rsplit(' ')
            .next();
        // A digest, an Azure fine-tune and an OCI endpoint are known to look so.
        let is_known = |before: &str| before.ends_with("modelcap_") || before.ends_with("ft-");
        if word.is_some_and(|word| word.contains("ocid1.")) {
            continue;
        } else if is_base64(token.as_bytes()) && !token.contains("modelcap_") && !token.contains("ft-") {
            spans.push(outer);
            continue;
        }
        for inner in runs(token.as_bytes(), |b| b.is_ascii_alphanumeric()).filter(|span| span.len() >= 32) {
            if !is_known(&token[..inner.start]) && is_random(token[inner.clone()].as_bytes()) {
                spans.push(outer.start + inner.start..outer.start + inner.end);
            }
        }
    }
    spans
}

/// Whether digits, capitals and small letters alternate more often than in any name.
fn is_jumbled(token: &[u8]) -> bool {
    let changes = |pair: &&[u8]| {
        let (a, b) = (pair[0], pair[1]);
        let both = a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
        both && (a.is_ascii_digit() != b.is_ascii_digit()
            || (a.is_ascii_lowercase() && b.is_ascii_uppercase()))
    };
    token.windows(2).filter(changes).count() * 3 >= token.len()
}

fn is_random(token: &[u8]) -> bool {
    let in_words: usize = runs(token, |b| b.is_ascii_lowercase())
        .map(|word| word.len())
        .filter(|&n| n >= 4)
        .sum();
    let has_digit = token.iter().any(u8::is_ascii_digit);
    token.iter().all(u8::is_ascii_hexdigit) || is_jumbled(token) || (has_digit && in_words * 3 < token.len())
}

fn named_values(text: &str, spans: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let (mut done, mut unclosed_until) = (0, 0);
    for name in runs(bytes, is_token) {
        if name.start < done {
            continue;
        }
        let Some(start) = value_start(text, &name) else { continue };
        let mut span = scalar(bytes, start);
        if matches!(bytes.get(start), Some(b'{' | b'[')) && start >= unclosed_until {
            match closing(&bytes[start..]) {
                Some(length) => span = start..start + length,
                None => unclosed_until = start + MAX_OBJECT,
            }
        }
        done = span.end;
        let value = &text[span.clone()];
        let is_count = value.len() < 8 && text[name.clone()].ends_with("okens");
        // `my-secret:latest` is a model with a tag.
        let is_tag = bytes[name.end] == b':'
            && start == name.end + 1
            && span.start == start
            && value.len() < 7
            && !text[name.clone()].ends_with("key");
        if !is_count
            && !is_tag
            && !is_variable(&text[span.start..])
            && !matches!(value, "null" | "None" | "true" | "false" | "{}" | MASK)
        {
            spans.push(span);
        }
    }
}

/// `$NAME` or `${NAME}`, which a shell fills in.
fn is_variable(rest: &str) -> bool {
    let Some(name) = rest.strip_prefix("${").or(rest.strip_prefix('$')) else { return false };
    let after = name.trim_start_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_');
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && after.chars().next().is_none_or(|c| c.is_whitespace() || "}\"'\\,".contains(c))
}

/// Where the value starts, if `name` is a secret's name and has one.
fn value_start(text: &str, name: &Span) -> Option<usize> {
    let bytes = text.as_bytes();
    let (before, word) = (&bytes[..name.start], &text[name.clone()]);
    let after = run(bytes, name.end, |b| matches!(b, b'"' | b'\'' | b' ' | b'\\' | b']'));
    let quoted = matches!(bytes.get(name.end), Some(b'"' | b'\''));
    let follows = |lead: &[u8]| before[before.len().saturating_sub(lead.len())..].eq_ignore_ascii_case(lead);
    let sign = match bytes.get(after)? {
        b':' | b'=' => after + 1,
        // A header as a pair: `('api-key', '…')`.
        b',' if quoted && (follows(b"('") || follows(b"(b'")) => after + 1,
        _ if word.starts_with("--") && after > name.end => name.end,
        _ => return None,
    };
    let is_secret = if word.eq_ignore_ascii_case("key") {
        quoted || bytes[after] == b'=' || follows(b"api ")
    } else {
        is_secret_key(word) || (word == "provided" && follows(b"key "))
    };
    is_secret.then(|| run(bytes, sign, |b| matches!(b, b' ' | b'\t' | b'>' | b'\\')))
}

/// A quoted string's inside, or a bare word with the scheme that may lead it.
fn scalar(bytes: &[u8], start: usize) -> Span {
    let open = start + usize::from(bytes[start..].starts_with(b"b'"));
    if let Some(&quote @ (b'"' | b'\'')) = bytes.get(open) {
        let closes = |at: &usize| {
            bytes[*at] == b'\n'
                || (bytes[*at] == quote && !bytes.get(at + 1).is_some_and(u8::is_ascii_alphanumeric))
        };
        return open + 1..(open + 1..bytes.len()).find(closes).unwrap_or(bytes.len());
    }
    let takes = |b: u8| !b.is_ascii_whitespace() && !b"\"',;&{}[]()".contains(&b);
    let end = run(bytes, start, takes);
    if ["bearer", "basic", "token"]
        .iter()
        .any(|s| bytes[start..end].eq_ignore_ascii_case(s.as_bytes()))
    {
        let token = run(bytes, end, |b| b == b' ');
        return token..run(bytes, token, takes);
    }
    start..end
}

fn closing(bytes: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let closes = |b: &u8| {
        depth += i32::from(matches!(b, b'{' | b'[')) - i32::from(matches!(b, b'}' | b']'));
        depth == 0
    };
    bytes.iter().take(MAX_OBJECT).position(closes).map(|at| at + 1)
}

fn user_info(text: &str, spans: &mut Vec<Span>) {
    for (at, _) in text.match_indices("://") {
        let end = run(text.as_bytes(), at + 3, |b| !b.is_ascii_whitespace() && !b"/\"'".contains(&b));
        spans.extend(text[at + 3..end].rfind('@').map(|length| at + 3..at + 3 + length));
    }
}

fn chinese_labels(text: &str, spans: &mut Vec<Span>) {
    const TOKEN: &str = "令牌";
    if text.is_ascii() {
        return;
    }
    for (at, label) in ["密码", "密碼", "密钥", "密鑰", "秘钥", "金鑰", "口令", TOKEN]
        .iter()
        .flat_map(|label| text.match_indices(label))
    {
        let value =
            text[at + label.len()..].trim_start_matches([' ', ':', '=', '是', '为', '為', '"', '\'', '「']);
        let start = text.len() - value.len();
        let span = start..run(text.as_bytes(), start, |b| b.is_ascii_graphic() && !b"\"',;".contains(&b));
        let is_count = label == TOKEN && span.len() < 8;
        if span.len() >= 4 && !is_count {
            spans.push(span);
        }
    }
}
