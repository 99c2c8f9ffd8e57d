//! What every search box means by a match.

/// Typed words, each of which must occur somewhere, in any case and order. A slash parts words too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordFilter(Vec<String>);

impl WordFilter {
    pub fn new(typed: &str) -> Self {
        Self(
            typed
                .to_lowercase()
                .replace('/', " ")
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
        )
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, texts: &[&str]) -> bool {
        self.matches_or(texts, |_| false)
    }

    /// A word may also be one that `is_tag` knows.
    pub fn matches_or(&self, texts: &[&str], is_tag: impl Fn(&str) -> bool) -> bool {
        self.0
            .iter()
            .all(|word| texts.iter().any(|text| contains(text, word)) || is_tag(word))
    }
}

fn contains(text: &str, word: &str) -> bool {
    // Most names are lower case already, and a long list is searched at every keystroke.
    let is_lower = text.bytes().all(|b| b.is_ascii() && !b.is_ascii_uppercase());
    if is_lower { text.contains(word) } else { text.to_lowercase().contains(word) }
}

#[cfg(test)]
#[test]
fn every_word_must_occur_in_some_text() {
    let matches = |typed| WordFilter::new(typed).matches(&["azure", "Acme-LÜNA"]);
    assert_eq!(["", " lüna AZ ", "azure/acme", "azure sol"].map(matches), [true, true, true, false]);
}
