//! Makes the row for `modelcap.toml` that tells other commands what a run of Verify has newly shown.
//!
//! It compares `observed`, a row with all that the run showed, with `known`, which is what Modelcap's table
//! of models and the inventories said of the deployment before. For example, if the table says that the model
//! takes `max` and the deployment rejects it, the new row lists the accepted efforts. If the two agree on
//! everything, there is no row.
//!
//! A deployment's *base* is the model that it runs. Chat Completions and Responses are the two APIs that can
//! carry a request. An effort is *disputed* if the table or the run leaves open whether the model takes it.

use super::report::VerifyReport;
use crate::upstream::eigent::{Effort, Transport};
use crate::upstream::models::{ModelFacts, ModelRow, NeedsResponses, Route, Serving, VERIFIED_REVISION};

impl VerifyReport {
    /// The row for `modelcap.toml`, or `None` if the run has shown nothing new.
    pub fn model_row(&self) -> Option<ModelRow> {
        let observed = self.observed_row()?;
        let known = self.known_before();
        let empty_row = ModelRow { name: observed.name.clone(), ..ModelRow::default() };

        let mut row = empty_row.clone();
        if self.are_efforts_new(&observed, &known) {
            row.efforts = observed.efforts.clone();
            row.disputed = observed.disputed.clone();
        }
        add_need_for_responses(&mut row, &observed, &known);
        add_server_facts(&mut row, &observed, &known, &self.plan.target.platform);
        if row == empty_row {
            return None;
        }

        // The row's facts about the model lapse once the deployment runs another base.
        row.while_it_runs = known.base.map(|base| base.name);
        Some(row)
    }

    /// Whether other commands need the row to learn which efforts the deployment takes.
    fn are_efforts_new(&self, observed: &ModelRow, known: &Serving) -> bool {
        let accepted = observed.efforts.as_deref().unwrap_or_default();
        let disputed_in_run = observed.disputed.as_deref().unwrap_or_default();
        match model_with_known_efforts(known) {
            Some(model) => differs_on_an_effort(model, accepted, disputed_in_run),
            // A deployment that takes no effort gets no entry, so only a row can record that.
            None if accepted.is_empty() => true,
            None => self.import_needs_row(known),
        }
    }

    /// Whether `modelcap import` needs a row for a deployment whose efforts the table doesn't know.
    ///
    /// Import checks an entry against the deployment's base, which it can't do without the base's efforts. It
    /// needs no row if the entry's revision shows that Verify made the entry, or that it was made for this
    /// base, as `runs_gpt-6-luna_1` does.
    fn import_needs_row(&self, known: &Serving) -> bool {
        // Without an entry there is nothing to check, and without a base nothing to check it against.
        let (Some(revision), Some(base)) = (self.entry_revision(), &known.base) else {
            return false;
        };
        let was_made_by_verify = revision == VERIFIED_REVISION;
        let was_made_for_base = self.models.revision_records_base(revision, &base.name) == Some(true);
        !was_made_by_verify && !was_made_for_base
    }
}

/// The facts about the deployment's model, if they say which efforts it takes.
fn model_with_known_efforts(known: &Serving) -> Option<&ModelFacts> {
    known.model.as_deref().filter(|model| model.efforts.is_some())
}

/// Whether the table and the run disagree on an effort that both are sure of.
fn differs_on_an_effort(model: &ModelFacts, accepted: &[Effort], disputed_in_run: &[Effort]) -> bool {
    Effort::ALL.iter().any(|effort| {
        let are_both_sure = !disputed_in_run.contains(effort) && !model.disputed.contains(effort);
        are_both_sure && accepted.contains(effort) != model.certain_efforts().contains(effort)
    })
}

/// Adds what is new about which requests need Responses: all of them, or those with tools. `row` must already
/// have its efforts, if it gets any.
fn add_need_for_responses(row: &mut ModelRow, observed: &ModelRow, known: &Serving) {
    let table_lists_efforts = model_with_known_efforts(known).is_some();
    let known_need = known_need_for_responses(known);

    if observed.responses_only == Some(true) {
        // It is no news if either the route to the deployment or the model itself was known to need it.
        let was_known = known.route == Route::OnlyResponses || known_need == Some(NeedsResponses::Always);
        if table_lists_efforts && !was_known {
            row.responses_only = Some(true);
        }
        // A model that takes only Responses needs no word about tools, since they go there too.
        return;
    }

    // A need for Responses is recorded only for a model whose efforts are known. Here they may also come from
    // this row.
    let are_efforts_listed = table_lists_efforts || row.efforts.is_some();
    let is_tools_transport_new = match observed.tools {
        // Tools worked on Chat Completions, which is news only if Responses was thought to be needed.
        Some(Transport::Chat) => known_need.is_some(),
        // Either known need, for all requests or for tools, already sends tools to Responses.
        Some(Transport::Responses) => known_need.is_none() && are_efforts_listed,
        None => false,
    };
    if is_tools_transport_new {
        row.tools = observed.tools;
        row.tools_without_effort = observed.tools_without_effort;
    }
}

/// What Eigent was known to need Responses for. Nothing needs it behind a gateway that moves tools there
/// itself.
fn known_need_for_responses(known: &Serving) -> Option<NeedsResponses> {
    if known.route == Route::MovesTools {
        return None;
    }
    known.model.as_ref()?.needs_responses
}

/// Adds what is new about the server: whether it lacks Responses (`chat_only`), and whether it remembers a
/// conversation's first turn there (`keeps_responses`).
fn add_server_facts(row: &mut ModelRow, observed: &ModelRow, known: &Serving, platform: &str) {
    let assumed_to_keep_responses = known.keeps_responses(platform).unwrap_or(true);
    let known_as_chat_only = known.route == Route::OnlyChat;
    let later_entry_may_use_responses = assumed_to_keep_responses && known.base.is_some();

    let should_add_chat_only = match observed.chat_only {
        // That the server lacks Responses is worth recording only to keep a later entry from using it.
        Some(true) => !known_as_chat_only && later_entry_may_use_responses,
        Some(false) => known_as_chat_only,
        None => false,
    };
    if should_add_chat_only {
        row.chat_only = observed.chat_only;
    }
    if observed.keeps_responses != Some(assumed_to_keep_responses) {
        row.keeps_responses = observed.keeps_responses;
    }
}
