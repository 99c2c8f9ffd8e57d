//! Puts together the reply to the customer. It has the cause, the steps of each chosen fix under "What to do"
//! or "Or else", what we ask them for, and a last sentence such as "This assumes you use gpt-5.5".

use super::assumptions::assumptions;
use crate::base::redact::Shown;
use crate::base::report::{Block, Markup, write_blocks};
use crate::tools::explain::cause::Cause;
use crate::tools::explain::explanation::Explanation;
use crate::tools::explain::fix::{Attachment, CatalogDelivery, CustomerStep, Fix};

const REPLACE_KEY: &str = "What you sent us holds an API key or a password. Revoke it with the provider, and \
    enter a new one in Eigent.";

/// The whole reply to a ticket that isn't about a model or a task.
const OTHER_MATTER: &str = "Thank you for your message. We're looking into it, and will write again. \
    If a task fails or a model misbehaves too, tell us what Eigent's window says, word for word.";

impl Explanation {
    /// The reply with the fixes that Explain has chosen for it.
    pub fn reply(&self, markup: Markup) -> Shown {
        self.reply_with(markup, |fix| fix.is_in_reply)
    }

    /// The reply with the fixes that `is_in_reply` picks.
    pub fn reply_with(&self, markup: Markup, is_in_reply: impl Fn(&Fix) -> bool) -> Shown {
        // A customer who has sent us a key must be told to replace it, whatever the ticket is about.
        if self.is_off_topic() && !self.has_key {
            return write_blocks(&[Block::line(OTHER_MATTER)], markup);
        }
        // A request for information is a `Fix` too, but is listed under its own heading.
        let chosen = self.fixes.iter().filter(|fix| is_in_reply(fix));
        let (requests, fixes): (Vec<&Fix>, Vec<&Fix>) = chosen.partition(|fix| fix.request().is_some());

        let mut blocks = vec![Block::line(Shown::from("Thank you for the report. ") + &self.why())];
        for (index, fix) in fixes.iter().enumerate() {
            blocks.push(heading(if index == 0 { "What to do" } else { "Or else" }));
            blocks.extend(step_blocks(fix));
            if let Some(result) = expected_result(fix, self.cause) {
                blocks.push(Block::line(result));
            }
        }

        if !requests.is_empty() {
            let title =
                if fixes.is_empty() { "What we need from you" } else { "So that we can help further" };
            blocks.push(heading(title));
            blocks.push(Block::List(requests.iter().map(|request| request.text()).collect()));
        }
        if self.has_key {
            blocks.push(heading("Please replace your key"));
            blocks.push(Block::line(REPLACE_KEY));
        }
        if let Some(assumptions) = assumptions(self, &fixes, &requests) {
            blocks.push(Block::line(assumptions));
        }
        write_blocks(&blocks, markup)
    }

    /// The catalog to attach to a reply with the fixes that `is_in_reply` picks.
    pub fn attachment(&self, is_in_reply: impl Fn(&Fix) -> bool) -> Option<&Attachment> {
        self.fixes.iter().filter(|fix| is_in_reply(fix)).find_map(Fix::attachment)
    }
}

fn heading(text: &'static str) -> Block {
    Block::Summary(vec![text.into()])
}

/// The fix's steps, each followed by its text to copy. They are numbered if there are several.
fn step_blocks(fix: &Fix) -> Vec<Block> {
    let steps = fix.written_steps();
    let is_numbered = steps.len() > 1;
    let mut blocks = Vec::new();
    for (index, step) in steps.into_iter().enumerate() {
        let number = if is_numbered { format!("{}. ", index + 1) } else { String::new() };
        blocks.push(Block::line(Shown::new(number) + &step.text));
        if let Some(snippet) = step.snippet {
            let language = if snippet.starts_with('{') { "json" } else { "" };
            blocks.push(Block::Indented(Box::new(Block::code(language, snippet))));
        }
    }
    blocks
}

/// What the customer will see after the fix. It is `None` if the last step is advice, which says that itself.
fn expected_result(fix: &Fix, cause: Cause) -> Option<String> {
    let last_step = fix.steps.last()?;
    if matches!(last_step, CustomerStep::Advice(_)) {
        return None;
    }

    let result = if cause.is_about_resume() {
        "Press Resume again, and the task should continue where it stopped."
    } else if let CustomerStep::ChooseEffort(effort) = last_step {
        match effort {
            Some(effort) => &format!("Your task should then run at {effort}."),
            None => "Your task should then run, with no particular effort.",
        }
    } else if fix.is_simulated {
        // The task was seen to work on a copy of the customer's setup with the fix made.
        "Your next task should then run as intended. If it doesn't, tell us what Eigent shows."
    } else {
        "Then run the task again. If the trouble stays, tell us what Eigent shows."
    };

    let only_replaces_catalog = match &fix.steps[..] {
        [CustomerStep::Catalog(step)] => matches!(step.delivery, CatalogDelivery::Corrected(_)),
        _ => false,
    };
    if only_replaces_catalog {
        Some(format!("Eigent needs no restart. {result}"))
    } else {
        Some(result.to_owned())
    }
}
