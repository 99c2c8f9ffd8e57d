//! The reply to the customer.

use super::requests;
use crate::base::redact::Shown;
use crate::tools::explain::cure::Action;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::{Fact, Origin};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Plain,
    Markdown,
}

impl Style {
    fn prose(self, text: &Shown) -> Shown {
        if self == Self::Markdown { text.markdown() } else { text.clone() }
    }

    fn heading(self, text: &'static str) -> Shown {
        if self == Self::Markdown { Shown::from("**") + text + "**" } else { text.into() }
    }

    fn code(self, text: &Shown, language: &'static str, indent: &'static str) -> Shown {
        let block = if self == Self::Markdown { text.fenced(language) } else { text.clone() };
        // Each line is already masked, and a revision in it may look like a key.
        Shown::join(block.lines().map(|line| Shown::from(indent) + &Shown::id(line)), "\n")
    }
}

impl Explanation {
    /// `is_ticked` is asked with the index of each cure.
    pub fn reply(&self, style: Style, is_ticked: impl Fn(usize) -> bool) -> Shown {
        let ticked =
            self.cures.iter().enumerate().filter(|(index, _)| is_ticked(*index)).map(|(_, cure)| cure);
        let (requests, steps): (Vec<_>, Vec<_>) = ticked.partition(|cure| cure.is_request());
        let (fallbacks, steps): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|cure| matches!(cure.action, Action::Otherwise(_)));
        let mut paragraphs = vec![style.prose(&(Shown::from("Thank you for the report. ") + &self.why()))];
        paragraphs.extend(self.basis().map(|basis| style.prose(&basis)));
        if !steps.is_empty() {
            paragraphs.push(style.heading(if steps.len() == 1 {
                "What to do"
            } else {
                "What to do, in this order, until it works"
            }));
        }
        for (index, cure) in steps.iter().enumerate() {
            paragraphs.push(Shown::new(format!("{}. ", index + 1)) + &style.prose(&cure.text()));
            paragraphs.extend(cure.snippet().map(|snippet| style.code(&snippet, "json", "   ")));
        }
        if steps.iter().any(|cure| cure.needs_a_catalog()) {
            let (text, line) = requests::first_catalog(self.facts.system);
            paragraphs.extend([style.prose(&Shown::new(text)), style.code(&Shown::new(line), "", "   ")]);
        }
        paragraphs.extend(fallbacks.iter().map(|cure| style.prose(&cure.text())));
        if !requests.is_empty() {
            paragraphs.push(style.heading(if steps.is_empty() {
                "What we need from you"
            } else {
                "So that we can help further"
            }));
            paragraphs.push(Shown::join(
                requests.iter().map(|cure| Shown::from("- ") + &style.prose(&cure.text())),
                "\n",
            ));
        }
        Shown::join(paragraphs, "\n\n") + "\n"
    }

    /// The facts that the answer rests on, so that the customer can correct them.
    fn basis(&self) -> Option<Shown> {
        let facts = &self.facts;
        let is_firm = |fact: &&Fact<String>| !matches!(fact.origin, Origin::Assumed | Origin::Entry);
        let release = facts
            .version
            .clone()
            .or_else(|| facts.is_release_known().then(|| facts.release.value.label().into()));
        let parts: Vec<_> = [
            release.map(|release| Shown::from("Eigent ") + &release),
            facts
                .platform
                .as_ref()
                .filter(is_firm)
                .map(|platform| Shown::from("the platform ") + &Shown::name(&platform.value)),
            facts.model.as_ref().map(|model| Shown::from("the model ") + &Shown::name(&model.value)),
        ]
        .into_iter()
        .flatten()
        .collect();
        let guess = facts
            .platform
            .as_ref()
            .filter(|platform| !is_firm(platform) && self.cures.iter().any(|cure| cure.proposal.is_some()));
        let guess = guess.map(|platform| {
            format!(" We take its platform to be {}; tell us if it is set up under another.", platform.value)
        });
        (!parts.is_empty()).then(|| {
            Shown::new(format!(
                "This is about {}.{}",
                crate::base::text::join(parts),
                guess.unwrap_or_default()
            ))
        })
    }
}
