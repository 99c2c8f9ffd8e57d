//! Finds endpoint hosts, email addresses and home folders, which say who a customer is.

use std::sync::LazyLock;

use regex::Regex;

use super::Span;

/// Each pattern's one group is what gets masked.
const PATTERNS: [&str; 9] = [
    r"([\w.+\-]+@(?:[a-z0-9\-]+\.)+[a-z]{2,})\b",
    r"://(?:[^\s/@\x22']*@)?([\w.\-]+(?::\d+)?|\[[0-9a-f:.]+\](?::\d+)?)",
    r"(?:\b(?:host|hostname|endpoint|api_base|base_?url|api_url)[\x22']?\s?[:=] ?[\x22']?|ENOTFOUND )([\w\-]+[.\-][\w.\-]*\w)",
    r"((?:[a-z0-9\-]+\.)+(?:com|net|org|internal|local|corp|lan|intranet|example|invalid)(?::\d+)?)(?:[^\w\-]|$)",
    // These endings also close names such as `z.ai`, so they need a third label.
    r"((?:[a-z0-9\-]+\.){2,}(?:ai|io|dev|app|cloud|test|co|cn|de|eu|fr|jp|uk|us|gov|edu|aws)(?::\d+)?)(?:[^\w\-.]|\.\s|\.?$)",
    r"(?:^|[^\w.\-])(\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?)\b",
    r"((?:[a-z]:)?[\\/]Users[\\/][\w.\-]+(?: [\w.\-]+){1,2})[\\/]",
    r"((?:[a-z]:)?[\\/](?:Users|home)[\\/][^\s\\/\x22':,;)]+)",
    r"(?:^|[^\w])(/root)\b",
];

pub(super) fn find(text: &str) -> Vec<Span> {
    static PLACES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        // Unicode word edges would make the search slow on text that is not ASCII.
        let ascii = |pattern: &str| {
            pattern.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[0-9a-z_]").replace(r"\d", "[0-9]")
        };
        PATTERNS.iter().filter_map(|pattern| Regex::new(&format!("(?i){}", ascii(pattern))).ok()).collect()
    });
    if !may_hold_a_place(text) {
        return Vec::new();
    }
    let found = PLACES.iter().flat_map(|place| place.captures_iter(text));
    found.filter_map(|groups| Some(groups.get(1)?.range())).collect()
}

/// False for most model names, whose only dot is in a version.
fn may_hold_a_place(text: &str) -> bool {
    let dots = text.split('.').skip(1);
    text.contains(['/', '\\', '=', ' ', '"', '\''])
        || dots.enumerate().any(|(n, after)| n == 2 || after.starts_with(|c: char| c.is_ascii_alphabetic()))
}

/// Whether `span` is part of a file's path, where a folder may well be named by a hash.
pub(super) fn is_in_file_path(text: &str, span: &Span) -> bool {
    const REACH: usize = 512;
    const ENDINGS: [&str; 10] =
        [".json", ".db", ".sqlite", ".yaml", ".yml", ".log", ".txt", ".zip", ".env", ".csv"];
    let is_edge = |c: char| c.is_whitespace() || "\"'=,(`".contains(c);
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(REACH))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
    let start = span.start - before.rsplit(is_edge).next().map_or(0, str::len);
    let word = &text[start..span.end + after.split(is_edge).next().map_or(0, str::len)];
    let top_folder = word.strip_prefix('/').and_then(|rest| rest.split_once('/')).map(|(top, _)| top);
    let is_absolute = word.get(1..3) == Some(":\\")
        || top_folder.is_some_and(|top| {
            (3..8).contains(&top.len()) && top.bytes().skip(1).all(|b| b.is_ascii_lowercase())
        });
    !word.contains("://") && (is_absolute || ENDINGS.iter().any(|ending| word.contains(ending)))
}
