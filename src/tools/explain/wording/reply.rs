//! The reply to the customer.

use super::steps::platform_label;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, written};
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::finding::Cause;
use crate::tools::explain::fix::{Attachment, Delivery, Fix, Step};
use crate::tools::explain::their_catalog::CatalogUse;

const REPLACE_KEY: &str = "What you sent us holds an API key or a password. Revoke it with the provider, and enter a new one in Eigent.";

const OTHER_MATTER: &str = "Thank you for your message. We're looking into it, and will write again. \
    If a task fails or a model misbehaves too, tell us what Eigent's window says, word for word.";

fn heading(text: &'static str) -> Block {
    Block::Summary(vec![text.into()])
}

impl Explanation {
    pub fn reply(&self, markup: Markup) -> Shown {
        self.reply_with(markup, |fix| fix.is_in_reply)
    }

    /// The catalog that the reply announces.
    pub fn attachment(&self, is_in_reply: impl Fn(&Fix) -> bool) -> Option<&Attachment> {
        self.fixes.iter().filter(|fix| is_in_reply(fix)).find_map(Fix::attachment)
    }

    pub fn reply_with(&self, markup: Markup, is_in_reply: impl Fn(&Fix) -> bool) -> Shown {
        if self.is_other_matter() && !self.has_key {
            return written(&[Block::line(OTHER_MATTER)], markup);
        }
        let chosen = self.fixes.iter().filter(|fix| is_in_reply(fix));
        let (requests, fixes): (Vec<_>, Vec<_>) = chosen.partition(|fix| fix.request().is_some());
        let mut blocks = vec![Block::line(Shown::from("Thank you for the report. ") + &self.why())];
        for (index, fix) in fixes.iter().enumerate() {
            blocks.push(heading(if index == 0 { "What to do" } else { "Or else" }));
            blocks.extend(steps(fix));
            blocks.extend(self.outlook(fix).map(Block::line));
        }
        if !requests.is_empty() {
            blocks.push(heading(if fixes.is_empty() {
                "What we need from you"
            } else {
                "So that we can help further"
            }));
            blocks.push(Block::List(requests.iter().map(|fix| fix.text()).collect()));
        }
        if self.has_key {
            blocks.extend([heading("Please replace your key"), Block::line(REPLACE_KEY)]);
        }
        blocks.extend(self.assumptions().map(Block::line));
        written(&blocks, markup)
    }

    /// What the customer will see once they have done it. `None` where the last step says so itself.
    fn outlook(&self, fix: &Fix) -> Option<String> {
        let is_corrected = fix
            .catalog_step()
            .is_some_and(|step| matches!(step.delivery, Delivery::Corrected(_)));
        let no_restart = if is_corrected && fix.steps.len() == 1 { "Eigent needs no restart. " } else { "" };
        let text = match fix.steps.last()? {
            Step::Advice(_) => return None,
            _ if self.cause.is_of_resume() => {
                "Press Resume again, and the task should continue where it stopped."
            }
            Step::Choose(None) => "Your task should then run, with no particular effort.",
            Step::Choose(Some(effort)) => &format!("Your task should then run at {effort}."),
            _ if fix.is_simulated => {
                "Your next task should then run as intended. If it doesn't, tell us what Eigent shows."
            }
            _ => "Then run the task again. If the trouble stays, tell us what Eigent shows.",
        };
        Some(format!("{no_restart}{text}"))
    }

    /// The facts that the answer rests on, so that the customer can correct them.
    fn assumptions(&self) -> Option<Shown> {
        let facts = &self.facts;
        if self.cause == Cause::InvalidCatalog
            || (self.cause == Cause::Unrecognized && facts.symptom.is_none())
        {
            return None;
        }
        let mut model = self.model()?.to_string();
        if let Some(base) = &facts.base {
            model += &format!(" (running {})", Shown::name(&base.value));
        }
        if let Some(platform) = facts.platform.as_ref().filter(|_| {
            facts.is_platform_known() || self.setup.question.is_some() && self.missing().is_empty()
        }) {
            model += &format!(" on {}", platform_label(&platform.value));
        }
        let rests_on_release =
            facts.is_release_known() || (self.is_cause_found() && self.finding.depends_on_catalog());
        let release = facts.version.as_deref().unwrap_or(facts.release.value.label);
        let is_of_entries =
            |step: &Step| matches!(step, Step::Choose(_) | Step::Catalog(_) | Step::Update(_));
        let is_built_in = self.setup.catalog_use == CatalogUse::Assumed
            && self
                .fixes
                .iter()
                .filter(|fix| fix.is_in_reply)
                .flat_map(|fix| &fix.steps)
                .any(is_of_entries)
            && facts.release.value.reads_catalogs
            && self.missing().is_empty();
        let with = match (rests_on_release, is_built_in) {
            (true, true) => format!(", with Eigent {release} and its built-in catalog"),
            (true, false) => format!(", with Eigent {release}"),
            (false, _) => String::new(),
        };
        Some(Shown::anonymous(format!("This assumes you use {model}{with}.")))
    }
}

fn steps(fix: &Fix) -> Vec<Block> {
    let (steps, mut blocks) = (fix.written(), Vec::new());
    let is_numbered = steps.len() > 1;
    for (index, step) in steps.into_iter().enumerate() {
        let number = if is_numbered { format!("{}. ", index + 1) } else { String::new() };
        blocks.push(Block::line(Shown::new(number) + &step.text));
        let code = |text: Shown| Block::code(if text.starts_with('{') { "json" } else { "" }, text);
        blocks.extend(step.snippet.map(|text| Block::Indented(code(text).into())));
    }
    blocks
}
