//! The platform and the model, as a customer mentions them in a sentence.

use super::read::is_harmless;
use crate::upstream::eigent::Catalog;
use crate::upstream::models::Models;
use crate::upstream::platforms;

pub struct Prose<'a> {
    words: Vec<&'a str>,
}

fn is_one_of(word: &str, all: &[&str]) -> bool {
    all.iter().any(|one| one.eq_ignore_ascii_case(word))
}

impl<'a> Prose<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            words: text
                .split_whitespace()
                .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
                .collect(),
        }
    }

    /// Only after a word such as "on", since "together" and "moonshot" are everyday words too.
    pub fn platform(&self) -> Option<&'static str> {
        let led = self.words.windows(2).filter(|pair| {
            is_one_of(
                pair[0],
                &["on", "via", "through", "our", "own", "my", "use", "using", "auf", "über", "sur"],
            )
        });
        only(led.filter_map(|pair| platforms::spoken(pair[1])))
    }

    /// `echoed` is the name in the provider's error, which may be that of a deployment's base.
    pub fn model(&self, catalog: &Catalog, echoed: Option<&str>) -> Option<&'a str> {
        let is_known = |name: &str| Models::built_in().find(name).is_some();
        let has_entry =
            |name: &str| catalog.entries().iter().any(|entry| entry.scope.model.eq_ignore_ascii_case(name));
        // "It works on gpt-6-luna" must not outweigh the model that the error names.
        let names = Vec::from_iter(self.names().filter(|(_, name)| {
            echoed.is_none_or(|echoed| !echoed.eq_ignore_ascii_case(name) && !is_known(name))
        }));
        let those = |holds: &dyn Fn(&str, &str) -> bool| {
            only(names.iter().filter(|(lead, name)| holds(lead, name)).map(|(_, name)| *name))
        };
        those(&|lead, _| lead.eq_ignore_ascii_case("deployment"))
            .or_else(|| those(&|_, name| has_entry(name)))
            .or_else(|| those(&|_, name| is_known(name) && !has_entry(name)))
    }

    /// Each word that looks like a name, with the word that leads to it. One that they have left behind is not among them.
    fn names(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.words.iter().enumerate().filter_map(|(at, word)| {
            let lead = self.words[..at]
                .iter()
                .rev()
                .find(|word| !is_one_of(word, &["name", "is", "called", "named"]))
                .copied()
                .unwrap_or_default();
            let name = word
                .split_once('/')
                .filter(|(platform, _)| platforms::spoken(platform).is_some())
                .map_or(*word, |(_, name)| name);
            let is_name = name.starts_with(char::is_alphabetic)
                && name.contains(|c: char| c == '-' || c.is_ascii_digit())
                && name.chars().all(|c| c.is_alphanumeric() || "-_.:/".contains(c));
            (is_name && !is_one_of(lead, &["from", "was", "than", "left"]) && is_harmless(name))
                .then_some((lead, name))
        })
    }
}

/// `None` if they differ.
pub fn only<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|other| other == *first))
}
