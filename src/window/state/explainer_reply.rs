//! The reply to a customer on the Explain page, with the support engineer's [`ReplyEdits`] applied.
//!
//! Explain proposes several fixes for an error, and puts the best in the reply. The engineer can tick others,
//! or rewrite the text by hand.

use std::collections::BTreeSet;

use super::explainer::Explainer;
use super::reply_edits::ReplyEdits;
use super::scene::Scene;
use crate::base::redact::Shown;
use crate::tools::explain::{Explanation, Fix};

impl Explainer {
    pub fn is_in_reply(&self, explanation: &Explanation, fix: &Fix) -> bool {
        let edits = self.edits.get(&explanation.id);
        let was_toggled = edits.is_some_and(|edits| edits.toggled.contains(&fix.text()));
        if was_toggled { !fix.is_in_reply } else { fix.is_in_reply }
    }

    /// Ticks or unticks a fix. A reply has only one attachment, so ticking a second corrected catalog unticks
    /// the first.
    pub fn toggle(&mut self, explanation: &Explanation, fix: &Fix) {
        let mut to_toggle = BTreeSet::from([fix.text()]);
        if fix.attachment().is_some() {
            for other in &explanation.fixes {
                if other.attachment().is_some() && self.is_in_reply(explanation, other) {
                    to_toggle.insert(other.text());
                }
            }
        }

        let toggled = &mut self.edits(explanation).toggled;
        for text in to_toggle {
            if toggled.contains(&text) {
                toggled.remove(&text);
            } else {
                toggled.insert(text);
            }
        }
    }

    pub fn edits(&mut self, explanation: &Explanation) -> &mut ReplyEdits {
        self.edits.entry(explanation.id.clone()).or_default()
    }

    /// The generated reply, with the fixes that are ticked.
    pub fn generated_reply(&self, explanation: &Explanation) -> Shown {
        explanation.reply_with(self.markup, |fix| self.is_in_reply(explanation, fix))
    }

    /// The reply to the selected error, as it would be copied.
    pub fn reply_text(&mut self, scene: &Scene) -> Option<String> {
        let explanations = self.explanations(scene);
        let explanation = explanations.get(self.selected).or(explanations.first())?;
        match &self.edits(explanation).rewritten {
            Some(reply) => Some(reply.text.clone()),
            None => Some(self.generated_reply(explanation).to_string()),
        }
    }
}
