//! The reply to the customer.

use super::requests;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, written};
use crate::tools::explain::cure::CureAction;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::{CaseFact, FactOrigin};

impl Explanation {
    /// `is_ticked` is asked with the index of each cure.
    pub fn reply(&self, markup: Markup, is_ticked: impl Fn(usize) -> bool) -> Shown {
        let ticked =
            self.cures.iter().enumerate().filter(|(index, _)| is_ticked(*index)).map(|(_, cure)| cure);
        let (requests, steps): (Vec<_>, Vec<_>) = ticked.partition(|cure| cure.is_request());
        let (fallbacks, steps): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|cure| matches!(cure.action, CureAction::Otherwise(_)));
        let heading = |text: &'static str| Block::Summary(vec![text.into()]);
        let code = |language, text| Block::Indented(Block::code(language, text).into());
        let mut blocks = vec![Block::line(Shown::from("Thank you for the report. ") + &self.why())];
        blocks.extend(self.basis().map(Block::line));
        match steps.len() {
            0 => {}
            1 => blocks.push(heading("What to do")),
            _ => blocks.push(heading("What to do, in this order, until it works")),
        }
        for (index, cure) in steps.iter().enumerate() {
            blocks.push(Block::line(Shown::new(format!("{}. ", index + 1)) + &cure.text()));
            blocks.extend(cure.snippet().map(|snippet| code("json", snippet)));
        }
        if steps.iter().any(|cure| cure.needs_a_catalog()) {
            let (text, line) = requests::first_catalog(self.facts.system);
            blocks.extend([Block::line(text), code("", Shown::new(line))]);
        }
        blocks.extend(fallbacks.iter().map(|cure| Block::line(cure.text())));
        if !requests.is_empty() {
            blocks.push(heading(if steps.is_empty() {
                "What we need from you"
            } else {
                "So that we can help further"
            }));
            blocks.push(Block::List(requests.iter().map(|cure| cure.text()).collect()));
        }
        written(&blocks, markup)
    }

    /// The facts that the answer rests on, so that the customer can correct them.
    fn basis(&self) -> Option<Shown> {
        let facts = &self.facts;
        let is_firm =
            |fact: &&CaseFact<String>| !matches!(fact.origin, FactOrigin::Assumed | FactOrigin::Entry);
        let release = facts
            .version
            .clone()
            .or_else(|| facts.is_release_known().then(|| facts.release.value.label.into()));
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
