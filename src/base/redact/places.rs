//! Finds endpoint hosts, email addresses and home folders, which say who a customer is.

use std::sync::LazyLock;

use regex::Regex;

use super::Span;
use crate::base::text::regex;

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
            pattern
                .replace(r"\b", r"(?-u:\b)")
                .replace(r"\w", "[0-9a-z_]")
                .replace(r"\d", "[0-9]")
        };
        PATTERNS
            .iter()
            .map(|pattern| regex(&format!("(?i){}", ascii(pattern))))
            .collect()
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
        || dots
            .enumerate()
            .any(|(n, after)| n == 2 || after.starts_with(|c: char| c.is_ascii_alphabetic()))
}
