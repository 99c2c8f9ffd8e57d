//! The reply to the customer.

use super::requests;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, written};
use crate::tools::explain::cure::{CorrectedCatalog, Cure, CureAction, Reach};
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::facts::{CaseFact, FactOrigin};
use crate::tools::explain::finding::Cause;

impl Explanation {
    pub fn reply(&self, markup: Markup) -> Shown {
        self.reply_with(markup, |cure| cure.is_ticked)
    }

    /// The corrected catalog that the reply announces.
    pub fn attachment(&self, is_ticked: impl Fn(&Cure) -> bool) -> Option<&CorrectedCatalog> {
        self.cures.iter().filter(|cure| is_ticked(cure)).find_map(|cure| cure.file.as_ref())
    }

    pub fn reply_with(&self, markup: Markup, is_ticked: impl Fn(&Cure) -> bool) -> Shown {
        let ticked = self.cures.iter().filter(|cure| is_ticked(cure));
        let (requests, steps): (Vec<_>, Vec<_>) = ticked.partition(|cure| cure.is_request());
        let (fallbacks, steps): (Vec<_>, Vec<_>) =
            steps.into_iter().partition(|cure| matches!(cure.action, CureAction::Otherwise(_)));
        let heading = |text: &'static str| Block::Summary(vec![text.into()]);
        let code = |language, text| Block::Indented(Block::code(language, text).into());
        let mut blocks = vec![Block::line(Shown::from("Thank you for the report. ") + &self.why())];

        match steps.len() {
            0 => {}
            1 => blocks.push(heading("What to do")),
            _ if steps[0].reach == Reach::Needed => blocks.push(heading("What to do, in this order")),
            _ => blocks.push(heading("What to do, in this order, until it works")),
        }
        for (index, cure) in steps.iter().enumerate() {
            let number = if steps.len() > 1 { format!("{}. ", index + 1) } else { String::new() };
            blocks.push(Block::line(Shown::new(number) + &cure.text()));
            blocks.extend(cure.snippet().map(|snippet| code("json", snippet)));
        }
        if steps.iter().any(|cure| cure.needs_a_catalog()) {
            let (text, line) = requests::first_catalog(self.facts.system);
            blocks.extend([Block::line(text), code("", Shown::new(line))]);
        }
        let is_resume = matches!(self.cause, Cause::ResumeCapabilityChanged | Cause::ResumeModelChanged)
            || steps.iter().any(|cure| matches!(cure.action, CureAction::Undo { .. }));
        blocks.extend(steps.last().and_then(|cure| cure.outlook(is_resume)).map(Block::line));
        blocks.extend(fallbacks.iter().map(|cure| Block::line(cure.text())));
        if !requests.is_empty() {
            blocks.push(heading(if steps.is_empty() {
                "What we need from you"
            } else {
                "So that we can help further"
            }));
            blocks.push(Block::List(requests.iter().map(|cure| cure.text()).collect()));
        }
        if self.has_key {
            blocks.push(heading("Please replace your key"));
            blocks.push(Block::line("What you sent us holds an API key or a password. Revoke it with the provider, and enter a new one in Eigent."));
        }
        blocks.extend(self.basis().map(Block::line));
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
        let is_echoed = facts.model.as_ref().is_some_and(|model| model.origin == FactOrigin::Error)
            && !self.finding.is_eigents_name;
        let doubt = (is_echoed && self.cures.iter().any(|cure| cure.is_ticked && cure.proposal.is_some())).then_some(" That name is from the provider's error. If the model type in Eigent's settings is another, such as a deployment's name, tell us first: the entry must have that name.");
        let guess = guess.unwrap_or_default() + doubt.unwrap_or_default();
        (!parts.is_empty())
            .then(|| Shown::new(format!("We went by {}.{guess}", crate::base::text::join(parts))))
    }
}
