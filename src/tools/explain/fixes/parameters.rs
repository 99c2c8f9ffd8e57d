//! Edits *Model Parameters*, the box in Eigent's settings whose JSON goes into each request. The edits are
//! made on a [`TrialSetup`], a copy of a customer's setup, and the reply tells the customer to make the same
//! ones.
//!
//! A key can stand at the top level of that JSON, or inside its `extra_body` object. The *client*, the
//! library that sends the request, may reject a top-level key, but passes `extra_body` on.

use serde_json::{Value, json};

use super::trial_setup::TrialSetup;
use crate::tools::explain::parameter_edit::ParameterEdit;
use crate::upstream::camel::{self, ClientInput, ClientResult};
use crate::upstream::eigent::Effort;
use crate::upstream::eigent::request::Config;
use crate::upstream::platforms::Client;

/// The keys with which Model Parameters can set an effort.
pub const EFFORT_KEYS: [&str; 4] = ["reasoning_effort", "thinking_effort", "reasoning.effort", "reasoning"];

impl TrialSetup<'_> {
    /// Applies the edit to the trial's setup, and records it for the reply.
    pub fn edit_parameters(&mut self, edit: ParameterEdit) {
        edit.apply(&mut self.setup.parameters);

        // Rather than "set it, then move it into extra_body", the reply says "set it inside extra_body".
        if let ParameterEdit::IntoExtraBody(moved_key) = &edit
            && let Some(ParameterEdit::Set(key, value)) = self.parameter_edits.last_mut()
            && moved_key == key
        {
            // `Set("top_k", 5)` becomes `Set("extra_body", {"top_k": 5})`.
            *value = Value::from_iter([(moved_key.clone(), value.take())]);
            *key = "extra_body".to_owned();
            return;
        }
        // A later repair may take a renaming back, and then neither is a step.
        if let ParameterEdit::Rename { from, to } = &edit
            && self.parameter_edits.last()
                == Some(&ParameterEdit::Rename { from: to.clone(), to: from.clone() })
        {
            self.parameter_edits.pop();
            return;
        }
        self.parameter_edits.push(edit);
    }

    /// Removes those of the keys that Model Parameters have. Returns whether they had any.
    pub fn remove_parameters(&mut self, keys: &[&str]) -> bool {
        let present_keys: Vec<&str> =
            keys.iter().copied().filter(|key| self.setup.has_parameter(key)).collect();
        for key in &present_keys {
            self.edit_parameters(ParameterEdit::Remove(key.to_string()));
        }
        !present_keys.is_empty()
    }

    /// Sets one effort for every task in Model Parameters, in place of any effort that they had.
    pub fn set_effort_in_parameters(&mut self, effort: Effort) {
        self.remove_parameters(&EFFORT_KEYS);
        let edit = if self.customer.client() == Some(Client::Anthropic) {
            ParameterEdit::Set("output_config".to_owned(), json!({"effort": effort}))
        } else {
            // Eigent's newest settings dialog rejects an effort at the top level, and its backend reads one
            // in `extra_body` too.
            ParameterEdit::Set("extra_body".to_owned(), json!({"reasoning_effort": effort}))
        };
        self.edit_parameters(edit);
    }
}

/// The edit that gets rid of the error that the client raises for this key of Model Parameters.
pub fn edit_for_client_error(key: &str, client: Option<Client>) -> ParameterEdit {
    // Every client takes the cap on output tokens under its older name.
    if key == "max_completion_tokens" {
        return ParameterEdit::Rename { from: key.to_owned(), to: "max_tokens".to_owned() };
    }

    // The client takes a key such as `frequency_penalty` on Chat Completions. If it has objected, it was
    // calling the Responses API, which has no such key.
    if is_chat_completions_key(key) {
        return ParameterEdit::Remove(key.to_owned());
    }

    // These providers take no key, such as `top_k`, that their own client doesn't know.
    if matches!(client, Some(Client::OpenAi | Client::Azure | Client::Mistral)) {
        return ParameterEdit::Remove(key.to_owned());
    }

    // Another provider may well take the key, once it gets past the client.
    ParameterEdit::IntoExtraBody(key.to_owned())
}

/// Whether OpenAI's client sends a Chat Completions request that has this key.
fn is_chat_completions_key(key: &str) -> bool {
    // `camel::deliver` simulates the client. Only the key matters here, so the value and the model are
    // dummies.
    let config = Config::from_iter([(key.to_owned(), json!(1))]);
    let input = ClientInput { platform: "openai", model: "", api_mode: None, config: &config };
    matches!(camel::deliver(&input), ClientResult::Sent(_))
}
