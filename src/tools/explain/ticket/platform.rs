//! Decides which platform a customer's message is about.
//!
//! Many platforms have names that are everyday words or names of models too, such as "together" and "gemini".
//! Those count only where the words around them show that a platform is meant: "via Gemini" names the
//! platform, and "Gemini is slow" may not.

use super::message::{Message, sole_value};
use super::words::{is_one_of, split_into_words, split_off_platform};
use crate::upstream::models::Models;
use crate::upstream::platforms;

/// The platforms whose names count wherever they stand.
const UNMISTAKABLE_PLATFORMS: [&str; 8] =
    ["azure", "ollama", "vllm", "sglang", "lmstudio", "openrouter", "openai", platforms::COMPATIBLE];

/// Words that stand before a platform: "via Gemini", "our Mistral".
const LEADING_WORDS: [&str; 16] = [
    "picked", "chose", "selected", "on", "via", "through", "our", "own", "my", "use", "using", "provider",
    "auf", "über", "sur", "under",
];

/// Words that stand after a platform: "a Gemini key".
const TRAILING_WORDS: [&str; 4] = ["key", "api", "provider", "platform"];

/// The most words that a platform's name is read from.
const MAX_WORDS_IN_NAME: usize = 3;

impl Message {
    /// The platform that is named in a clause with `model`. Failing that, it is the only one in the clauses
    /// about the customer's own trouble, or else a platform of the company that made the model, if those
    /// clauses mention one.
    pub fn platform(&self, model: Option<&str>) -> Option<&'static str> {
        let all_named: Vec<_> = self.trouble_clauses().flat_map(platforms_in).collect();
        // In "vLLM through OpenAI Compatible", the platform in Eigent's settings is the second name. So that
        // name wins over any other.
        if all_named.contains(&platforms::COMPATIBLE) {
            return Some(platforms::COMPATIBLE);
        }

        let Some(model) = model else { return sole_platform(all_named) };
        sole_platform(self.platforms_beside(model))
            .or_else(|| sole_platform(all_named))
            .or_else(|| self.makers_platform(model))
    }

    /// The platforms in the clauses that name `model`.
    fn platforms_beside(&self, model: &str) -> Vec<&'static str> {
        let model = model.to_lowercase();
        let clauses = self.clauses.iter().filter(|clause| clause.to_lowercase().contains(&model));
        clauses.flat_map(|clause| platforms_in(clause)).collect()
    }

    /// The first word that names a platform of the model's maker, whatever the words around it are.
    fn makers_platform(&self, model: &str) -> Option<&'static str> {
        let makers_platforms = Models::built_in().find(model)?.maker_platforms();
        let words = self.trouble_clauses().flat_map(split_into_words);
        words
            .filter_map(|word| platforms::from_name_or_label(&word))
            .find(|platform| makers_platforms.contains(platform))
    }
}

/// The only platform in a list, or `None` if there are none or several. People say "OpenAI" of a model's
/// maker too, so `openai` gives way to any other platform.
fn sole_platform(mut named: Vec<&'static str>) -> Option<&'static str> {
    if named.iter().any(|platform| *platform != "openai") {
        named.retain(|platform| *platform != "openai");
    }
    sole_value(named.into_iter())
}

/// The platforms that a clause names, in its order.
fn platforms_in(clause: &str) -> Vec<&'static str> {
    let clause = clause.to_lowercase().replace("openai-compatible ", "openai compatible ");
    let words = split_into_words(&clause);

    let mut named = Vec::new();
    let mut index = 0;
    while index < words.len() {
        let Some(PlatformName { platform, word_count }) = leading_platform_name(&words[index..]) else {
            index += 1;
            continue;
        };
        let is_unmistakable = word_count > 1 || UNMISTAKABLE_PLATFORMS.contains(&platform);
        let has_leading_word = index > 0 && LEADING_WORDS.contains(&words[index - 1].as_str());
        let has_trailing_word = words
            .get(index + word_count)
            .is_some_and(|next| is_one_of(next, &TRAILING_WORDS));
        if is_unmistakable || has_leading_word || has_trailing_word {
            named.push(platform);
        }
        index += word_count;
    }
    named
}

/// A platform, and how many words its name took.
struct PlatformName {
    platform: &'static str,
    word_count: usize,
}

/// The longest name of a platform that the words start with, such as "azure openai" or `azure/gpt-6-sol`.
fn leading_platform_name(words: &[String]) -> Option<PlatformName> {
    for word_count in (1..=MAX_WORDS_IN_NAME.min(words.len())).rev() {
        let phrase = words[..word_count].join(" ");
        if let Some(platform) =
            platforms::from_name_or_label(&phrase).or_else(|| split_off_platform(&phrase).platform)
        {
            return Some(PlatformName { platform, word_count });
        }
    }
    None
}
