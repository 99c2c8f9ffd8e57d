//! Finds places: the hosts, email addresses and home folders that say who a customer is.
//!
//! Each pattern has one capturing group, which is what gets masked. The patterns ignore case, and write a
//! double quote as `\x22`.

use std::sync::LazyLock;

use regex::Regex;

use super::spans::Span;
use crate::base::text::regex;

/// `ann.lee@acme.co.uk`
const EMAIL_ADDRESS: &str = r"([\w.+\-]+@(?:[a-z0-9\-]+\.)+[a-z]{2,})\b";

/// The host and port of a URL. The host is a name, or an IPv6 address in brackets.
const HOST_IN_URL: &str = concat!(
    r"://",
    r"(?:[^\s/@\x22']*@)?",        // A login such as `ann:pw@`, if there is one.
    r"([\w.\-]+(?::\d+)?",         // `llm.acme.com:8443`
    r"|\[[0-9a-f:.]+\](?::\d+)?)", // `[::1]:8443`
);

/// A host with a dot or a hyphen after a setting's name or Node's error code: `host='llm-east'`,
/// `ENOTFOUND llm-east`.
const HOST_AFTER_LABEL: &str = concat!(
    r"(?:\b(?:host|hostname|endpoint|api_base|base_?url|api_url)", // The setting's name,
    r"[\x22']?\s?[:=] ?[\x22']?",                                  // then `=` or `:`, with any quotes.
    r"|ENOTFOUND )",
    r"([\w\-]+[.\-][\w.\-]*\w)", // The host.
);

/// A domain that its ending gives away: `acme.com`, `llm.internal:8443`.
const DOMAIN: &str = concat!(
    r"((?:[a-z0-9\-]+\.)+(?:com|net|org|internal|local|corp|lan|intranet|example|invalid)(?::\d+)?)",
    // The word has to end here, which rules out `openai.completions`.
    r"(?:[^\w\-]|$)",
);

/// A domain like `llm.acme.ai`. These endings also close names such as `z.ai`, so the domain needs three
/// parts.
const THREE_PART_DOMAIN: &str = concat!(
    r"((?:[a-z0-9\-]+\.){2,}(?:ai|io|dev|app|cloud|test|co|cn|de|eu|fr|jp|uk|us|gov|edu|aws)(?::\d+)?)",
    // The whole name has to end here, which rules out `camel.models.app.run`. A full stop may follow.
    r"(?:[^\w\-.]|\.\s|\.?$)",
);

/// `10.1.2.3`, with or without a port.
const IPV4_ADDRESS: &str = r"(?:^|[^\w.\-])(\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?)\b";

/// `C:\Users\Ann Lee`. A slash has to follow, since nothing else shows where such a name ends.
const HOME_FOLDER_WITH_SPACES: &str = r"((?:[a-z]:)?[\\/]Users[\\/][\w.\-]+(?: [\w.\-]+){1,2})[\\/]";

/// `/home/ann`, `/Users/ann` or `C:\Users\ann`.
const HOME_FOLDER: &str = r"((?:[a-z]:)?[\\/](?:Users|home)[\\/][^\s\\/\x22':,;)]+)";

/// `/root`
const ROOT_HOME_FOLDER: &str = r"(?:^|[^\w])(/root)\b";

static PLACE_REGEXES: LazyLock<[Regex; 9]> = LazyLock::new(|| {
    let patterns = [
        EMAIL_ADDRESS,
        HOST_IN_URL,
        HOST_AFTER_LABEL,
        DOMAIN,
        THREE_PART_DOMAIN,
        IPV4_ADDRESS,
        HOME_FOLDER_WITH_SPACES,
        HOME_FOLDER,
        ROOT_HOME_FOLDER,
    ];
    patterns.map(compile)
});

/// Compiles a pattern with `\b`, `\w` and `\d` limited to ASCII. Unicode's word boundaries would make the
/// search slow on text that isn't ASCII.
fn compile(pattern: &str) -> Regex {
    let ascii_pattern = pattern
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\w", "[0-9a-z_]")
        .replace(r"\d", "[0-9]");
    regex(&format!("(?i){ascii_pattern}"))
}

/// Adds the span of each place in `text`.
pub(super) fn find_places(text: &str, spans: &mut Vec<Span>) {
    if !may_hold_a_place(text) {
        return;
    }
    for place_regex in PLACE_REGEXES.iter() {
        for groups in place_regex.captures_iter(text) {
            if let Some(place) = groups.get(1) {
                spans.push(place.range());
            }
        }
    }
}

/// A quick check that spares most model names the search. Their only dot is in a version, as in `gpt-5.4`.
fn may_hold_a_place(text: &str) -> bool {
    const DOTS_IN_IPV4_ADDRESS: usize = 3;

    if text.contains(['/', '\\', '=', ':', ' ', '"', '\'']) {
        return true;
    }
    let mut dot_count = 0;
    for after_dot in text.split('.').skip(1) {
        dot_count += 1;
        if dot_count == DOTS_IN_IPV4_ADDRESS || after_dot.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return true;
        }
    }
    false
}
