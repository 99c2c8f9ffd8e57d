//! Sends a question to the Inspect page, and tries an override there.
//!
//! A *question* asks what becomes of a request to one model. An *override* is a single entry that takes the
//! catalog's place for that model. For example, trying an override for `azure` and `prod-eu` shows Inspect
//! with a copy of that model's entry, which the user can edit and save as `override.json`.
//!
//! Inspect answers for the open file, or for a *customer's setup*, which is their catalog and release of
//! Eigent as the Explain page has worked them out.

use super::state::App;
use crate::tools::explain::CustomerSetup;
use crate::tools::inspect::{Question, overrides};
use crate::upstream::eigent::Entry;
use crate::window::state::inspector::InspectorTab;
use crate::window::state::prompt::PromptKind;
use crate::window::state::scene::Page;

impl App {
    /// Shows the Inspect page, with this question in its form.
    pub(super) fn inspect(&mut self, question: &Question) {
        self.close_review();
        // A question from another page is about the open file, and not about the last customer's setup.
        if self.page != Page::Inspect {
            self.references.set_customer_setup(None);
        }
        let inspector = &mut self.pages.inspector;
        inspector.ask(question);
        // A question that names a protocol of Deuz, the other library that Inspect covers, is about Deuz.
        inspector.tab =
            if question.deuz_protocol.is_some() { InspectorTab::Deuz } else { InspectorTab::Eigent };
        self.page = Page::Inspect;
    }

    /// Makes Inspect answer for a customer's setup. With `None`, Inspect answers for the open file again.
    pub(super) fn inspect_customer_setup(&mut self, setup: Option<CustomerSetup>) {
        if let Some(setup) = &setup
            && let Some(question) = &setup.question
        {
            self.inspect(question);
        }
        // This comes last, because `inspect` may clear the setup.
        self.references.set_customer_setup(setup);
    }

    /// Starts trying an override for the question's model on the Inspect page.
    pub(super) fn try_override(&mut self, question: &Question) {
        if self.page != Page::Inspect {
            self.inspect(question);
        }
        if question.platform.trim().is_empty() || question.model.trim().is_empty() {
            return self.tell("Type the platform and the model first.");
        }
        let (scene, inputs) = self.scene_and_inputs();
        let is_model_known = inputs.pages.inspector.try_override(question, &scene);
        if !is_model_known {
            // There is nothing to make the override from, so a dialog asks which model this is.
            self.choose_model_for_trial(question);
        }
    }

    /// Starts trying an override for the question that is in Inspect's form.
    pub(super) fn try_override_for_question(&mut self) {
        if let Some(question) = self.inspected_question() {
            self.try_override(&question);
        }
    }

    /// Asks for a path at which to save the override that is being tried.
    pub(super) fn save_override(&mut self) {
        let question = self.inspected_question();
        let Some(entry) = question.and_then(|question| Entry::from_value(&question.capability_override))
        else {
            return self.tell("There is no valid override to save.");
        };
        let text = overrides::entry_json(&entry) + "\n";
        let after_saving = None;
        self.open_prompt(PromptKind::Export { name: "override.json".to_owned(), text }, after_saving);
    }

    /// The question in Inspect's form, or `None` while that is incomplete or invalid.
    fn inspected_question(&mut self) -> Option<Question> {
        let (scene, inputs) = self.scene_and_inputs();
        inputs.pages.inspector.reading(&scene).question.clone()
    }
}
