//! Picks out what a run of Verify has newly shown about the two APIs that can carry a request, Chat
//! Completions and Responses. It goes into the deployment's row in `modelcap.toml`, so that other commands
//! know it too.
//!
//! A key is written only if Modelcap would predict something wrong without it:
//!
//! | Key               | It says that                        | Without it, Modelcap might                   |
//! | ----------------- | ----------------------------------- | -------------------------------------------- |
//! | `responses_only`  | Chat Completions takes no request   | pass an entry that uses that API             |
//! | `tools`           | tools need this API                 | misjudge tools on Chat Completions           |
//! | `chat_only`       | the server lacks Responses          | put a new entry there, or wrongly avoid it   |
//! | `keeps_responses` | the server remembers a task's turns | misjudge whether a task survives a tool call |
//!
//! Each key is an `Option`: `Some(false)` says the opposite, and `None` says nothing. `tools_without_effort`
//! is written together with `tools`.

use crate::upstream::eigent::Transport;
use crate::upstream::models::{ModelRow, NeedsResponses, Route, Serving};

pub(super) struct TransportNews<'a> {
    /// All that the run showed.
    pub observed: &'a ModelRow,
    /// What was known of the deployment before the run. Its `route` is from the team's list of deployments.
    pub known: &'a Serving,
    pub platform: &'a str,
    /// Whether the model's efforts were known. Modelcap predicts nothing for a model without them.
    pub were_efforts_known: bool,
}

impl TransportNews<'_> {
    /// Copies each new fact into `row`, which must already have its efforts if it gets any.
    pub fn add_to(&self, row: &mut ModelRow) {
        let observed = self.observed;

        if observed.responses_only == Some(true) {
            // Tools then go to Responses too, so they need no key of their own.
            if self.should_record_responses_only() {
                row.responses_only = Some(true);
            }
        } else if self.should_record_tools(row) {
            row.tools = observed.tools;
            row.tools_without_effort = observed.tools_without_effort;
        }

        if self.should_record_chat_only() {
            row.chat_only = observed.chat_only;
        }
        if observed.keeps_responses == Some(!self.was_assumed_to_keep_responses()) {
            row.keeps_responses = observed.keeps_responses;
        }
    }

    /// With this key, Modelcap predicts that requests on Chat Completions fail. A model that wasn't known has
    /// no predictions to correct, and its verified entry avoids that API anyway.
    fn should_record_responses_only(&self) -> bool {
        let was_known_of_server = self.known.route == Route::OnlyResponses;
        let was_known_of_model = self.known_need_for_responses() == Some(NeedsResponses::Always);
        self.were_efforts_known && !was_known_of_server && !was_known_of_model
    }

    /// This key starts or ends the prediction that tools fail on Chat Completions. That is made only for a
    /// model whose efforts are known, whether from before or from this row.
    fn should_record_tools(&self, row: &ModelRow) -> bool {
        let were_tools_thought_to_need_responses = self.known_need_for_responses().is_some();
        let has_efforts = self.were_efforts_known || row.efforts.is_some();
        match self.observed.tools {
            Some(Transport::Chat) => were_tools_thought_to_need_responses,
            Some(Transport::Responses) => !were_tools_thought_to_need_responses && has_efforts,
            None => false,
        }
    }

    /// This key starts or ends the prediction that requests on Responses fail.
    fn should_record_chat_only(&self) -> bool {
        let was_thought_chat_only = self.known.route == Route::OnlyChat;
        match self.observed.chat_only {
            Some(true) => !was_thought_chat_only && self.could_new_entry_use_responses(),
            Some(false) => was_thought_chat_only,
            None => false,
        }
    }

    /// Modelcap puts a new entry on Responses only if it knows which model the deployment runs, its base, and
    /// only on a server that remembers earlier turns. Otherwise it needn't be told to avoid that API.
    fn could_new_entry_use_responses(&self) -> bool {
        self.known.base.is_some() && self.was_assumed_to_keep_responses()
    }

    fn was_assumed_to_keep_responses(&self) -> bool {
        self.known.keeps_responses(self.platform).unwrap_or(true)
    }

    /// What Eigent was known to need Responses for: all requests, or those with tools.
    fn known_need_for_responses(&self) -> Option<NeedsResponses> {
        // This kind of gateway moves requests with tools to Responses by itself, so Eigent needn't.
        if self.known.route == Route::MovesTools {
            return None;
        }
        self.known.model.as_ref()?.needs_responses
    }
}
