//! Reads model names from a list that the user pasted, such as a Markdown list or a JSON array.

use foldhash::HashSet;

use crate::upstream::eigent::names;

const BULLETS: [&str; 3] = ["- ", "* ", "• "];
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// The names in a pasted text, which has one on each line.
///
/// Bullets, quotes and trailing commas are removed. A name that is repeated, in any case, is listed once.
pub fn parse_pasted_names(pasted: &str) -> Vec<String> {
    let mut seen = HashSet::default();
    let mut distinct_names = Vec::new();
    for line in pasted.split(['\n', '\r']) {
        let name = name_on_line(line);
        if matches!(name, "" | "[" | "]") {
            continue;
        }
        if seen.insert(names::lower(name)) {
            distinct_names.push(name.to_owned());
        }
    }
    distinct_names
}

/// For example, the line `- "east",` has the name `east`.
fn name_on_line(line: &str) -> &str {
    let item = without_bullet(names::strip(line));
    let item = names::strip(item.trim_end_matches(','));
    names::strip(without_quotes(item))
}

fn without_bullet(line: &str) -> &str {
    for bullet in BULLETS {
        if let Some(rest) = line.strip_prefix(bullet) {
            return rest;
        }
    }
    line
}

fn without_quotes(text: &str) -> &str {
    for quote in QUOTES {
        if let Some(rest) = text.strip_prefix(quote)
            && let Some(quoted) = rest.strip_suffix(quote)
        {
            return quoted;
        }
    }
    text
}
