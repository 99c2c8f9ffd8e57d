//! Makes the row for `modelcap.toml` that tells other commands what a run of Verify has newly shown.
//!
//! It compares `observed`, a row with all that the run showed, with `known`, which is what Modelcap's table
//! of models and the inventories said of the deployment before. For example, if the table says that the model
//! takes `max` and the deployment rejects it, the new row lists the accepted efforts. If the two agree on
//! everything, there is no row.
//!
//! A deployment's *base* is the model that it runs. Chat Completions and Responses are the two APIs that can
//! carry a request.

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
        let unsettled = observed.disputed.as_deref().unwrap_or_default();
        match model_with_known_efforts(known) {
            Some(model) => differs_on_an_effort(model, accepted, unsettled),
            // A deployment that takes no effort gets no entry, so only a row can record that.
            None if accepted.is_empty() => true,
            None => self.import_needs_row(known),
        }
    }

    /// `modelcap import` can't check an entry against a base whose efforts the table doesn't know. So it
    /// needs a row, unless the entry's revision shows that Verify made the entry, or that it was made for
    /// this base, as `runs_gpt-6-luna_1` does.
    fn import_needs_row(&self, known: &Serving) -> bool {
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
fn differs_on_an_effort(model: &ModelFacts, accepted: &[Effort], unsettled: &[Effort]) -> bool {
    Effort::ALL.iter().any(|effort| {
        let are_both_sure = !unsettled.contains(effort) && !model.disputed.contains(effort);
        are_both_sure && accepted.contains(effort) != model.certain_efforts().contains(effort)
    })
}

/// Adds what is new about which requests need Responses: all of them, or those with tools. `row` must already
/// have its efforts, if it gets any.
fn add_need_for_responses(row: &mut ModelRow, observed: &ModelRow, known: &Serving) {
    let table_lists_efforts = model_with_known_efforts(known).is_some();
    let known_need = known_need_for_responses(known);

    if observed.responses_only == Some(true) {
        let was_known = known.route == Route::OnlyResponses || known_need == Some(NeedsResponses::Always);
        if table_lists_efforts && !was_known {
            row.responses_only = Some(true);
        }
        // A model that takes only Responses needs no word about tools, since they go there too.
        return;
    }

    let are_efforts_listed = table_lists_efforts || row.efforts.is_some();
    let is_tools_transport_new = match observed.tools {
        Some(Transport::Chat) => known_need.is_some(),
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
