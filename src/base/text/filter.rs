//! Decides what matches the words in a search box, so that every search box behaves alike.

/// The words that the user typed. Each of them must occur somewhere, in any case and any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WordFilter {
    lowercase_words: Vec<String>,
}

impl WordFilter {
    /// A slash separates words as a space does, so `azure/gpt` finds a platform and a model.
    pub fn new(typed: &str) -> Self {
        let typed = typed.to_lowercase().replace('/', " ");
        Self { lowercase_words: typed.split_whitespace().map(str::to_owned).collect() }
    }

    pub fn is_empty(&self) -> bool {
        self.lowercase_words.is_empty()
    }

    /// Whether each word occurs in at least one of `texts`.
    pub fn matches(&self, texts: &[&str]) -> bool {
        self.matches_with_tags(texts, |_| false)
    }

    /// Like [`Self::matches`], but a word that is in none of the texts also counts if `is_tag` accepts it.
    pub fn matches_with_tags(&self, texts: &[&str], is_tag: impl Fn(&str) -> bool) -> bool {
        for word in &self.lowercase_words {
            let is_in_a_text = texts.iter().any(|text| contains_ignoring_case(text, word));
            if !is_in_a_text && !is_tag(word) {
                return false;
            }
        }
        true
    }
}

fn contains_ignoring_case(text: &str, lowercase_word: &str) -> bool {
    // A long list is searched at every keystroke, and most names need no copy because they are lower case
    // already.
    let is_lowercase = text.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_lowercase { text.contains(lowercase_word) } else { text.to_lowercase().contains(lowercase_word) }
}

#[cfg(test)]
#[test]
fn every_word_must_occur_in_some_text() {
    let matches = |typed| WordFilter::new(typed).matches(&["azure", "Acme-LÜNA"]);
    assert!(matches(""));
    assert!(matches(" lüna AZ "));
    assert!(matches("azure/acme"));
    assert!(!matches("azure sol"));
}
