//! Turns what Verify saw of a deployment into a row for Modelcap's table of models.
//!
//! The table says what each known model takes, and other commands go by it. The *observed* row has everything
//! that the run showed. The row that is offered for `modelcap.toml` has only what is new. For example, if the
//! table says that a model takes `max` and the deployment rejects it, that row lists the accepted efforts.
//!
//! A deployment's *base* is the model that it runs, and a [`Serving`] is all that is known of one deployment.

use super::answer::ProbeVerdict;
use super::probe::ProbeColumn;
use super::report::VerifyReport;
use super::routing::Routing;
use crate::upstream::eigent::{Effort, Entry, Transport};
use crate::upstream::models::{
    ModelFacts, ModelRow, Models, NeedsResponses, Route, Serving, ToolsWithoutEffort, VERIFIED_REVISION,
};

/// The test requests that go to Chat Completions and offer a tool.
const CHAT_WITH_TOOLS: ProbeColumn = ProbeColumn::with_tools(Transport::Chat);

/// The efforts that weren't rejected on an entry's transports.
#[derive(Default)]
struct ObservedEfforts {
    /// These were accepted both with and without tools.
    accepted: Vec<Effort>,
    /// These lack a clear answer. A row lists them as `disputed`.
    unsettled: Vec<Effort>,
}

/// Everything that the run showed.
impl VerifyReport {
    /// Returns `models` with the observed row added, which beats whatever else they say of this deployment.
    pub fn add_observed_row_to(&self, models: Models) -> Models {
        match self.observed_row() {
            Some(row) => models.with_observed(self.plan.target.scope(), row),
            None => models,
        }
    }

    /// Returns `None` unless Verify found a catalog entry that fits the answers, or the deployment is shown
    /// to take no effort.
    fn observed_row(&self) -> Option<ModelRow> {
        let target = &self.plan.target;
        let mut row = ModelRow {
            name: format!("{}/{}", target.platform, target.model),
            sources: vec!["Verify".to_owned()],
            ..ModelRow::default()
        };
        let Some(entry) = &self.fitting_entry else {
            if !self.needs_no_entry() {
                return None;
            }
            row.efforts = Some(Vec::new());
            return Some(row);
        };

        let efforts = self.observed_efforts(entry);
        row.tools = self.observed_tools_transport(&efforts.accepted);
        row.efforts = Some(efforts.accepted);
        row.disputed = Some(efforts.unsettled);
        row.tools_without_effort = match self.findings.verdict(CHAT_WITH_TOOLS.without_effort()) {
            Some(ProbeVerdict::Accepted) => Some(ToolsWithoutEffort::Work),
            Some(ProbeVerdict::Rejected) => Some(ToolsWithoutEffort::Fail),
            Some(ProbeVerdict::Inconclusive) | None => None,
        };

        if self.findings.lacks(Transport::Chat) {
            row.responses_only = Some(true);
        }
        if self.findings.serves(Transport::Responses) {
            row.chat_only = Some(false);
        } else if self.findings.lacks(Transport::Responses) {
            row.chat_only = Some(true);
        }
        row.keeps_responses = self.findings.keeps_responses(&self.plan);
        Some(row)
    }

    fn observed_efforts(&self, entry: &Entry) -> ObservedEfforts {
        // The routing is the entry's pair of transports: one for requests with tools, and one for the others.
        let routing = Routing::of_entry(entry);
        let mut efforts = ObservedEfforts::default();
        for effort in Effort::ALL {
            let probes = routing.columns().map(|column| column.with_effort(effort));
            if probes.into_iter().all(|probe| self.findings.is_accepted(probe)) {
                efforts.accepted.push(effort);
            } else if !routing.rejects(&self.findings, effort) {
                efforts.unsettled.push(effort);
            }
        }
        efforts
    }

    /// The transport that requests with tools need. It is Chat Completions if that accepts tools with all of
    /// these efforts, and Responses if Chat Completions rejects tools with all of them. Otherwise it is
    /// `None`.
    fn observed_tools_transport(&self, efforts: &[Effort]) -> Option<Transport> {
        if efforts.is_empty() {
            return None;
        }
        let probes: Vec<_> = efforts.iter().map(|&effort| CHAT_WITH_TOOLS.with_effort(effort)).collect();
        if probes.iter().all(|&probe| self.findings.is_accepted(probe)) {
            return Some(Transport::Chat);
        }
        if !probes.iter().all(|&probe| self.findings.is_rejected(probe)) {
            return None;
        }

        // A table that knows that the model needs Responses also says what tools do without an effort. If
        // Verify hasn't tried tools without an effort, it knows less, and leaves the table's row as it is.
        let is_need_known = known_need_for_responses(&self.known_before()).is_some();
        let asked_without_effort = self.findings.answer(CHAT_WITH_TOOLS.without_effort()).is_some();
        if is_need_known && !asked_without_effort {
            return None;
        }
        Some(Transport::Responses)
    }
}

/// What the run showed that wasn't known before.
impl VerifyReport {
    /// The row for `modelcap.toml` that tells other commands what this run has shown. It is `None` if they
    /// know all of it already.
    pub fn model_row(&self) -> Option<ModelRow> {
        let observed = self.observed_row()?;
        let known = self.known_before();
        let empty_row = ModelRow { name: observed.name.clone(), ..ModelRow::default() };
        let mut row = empty_row.clone();

        let records_efforts = self.should_record_efforts(&observed, &known);
        if records_efforts {
            row.efforts = observed.efforts.clone();
            row.disputed = observed.disputed.clone();
        }
        record_need_for_responses(&mut row, &observed, &known, records_efforts);
        record_server_facts(&mut row, &observed, &known, &self.plan.target.platform);

        if row == empty_row {
            return None;
        }
        // The row's facts about the model lapse once the deployment runs another base.
        row.while_it_runs = known.base.map(|base| base.name);
        Some(row)
    }

    /// What was known of the deployment before the run.
    fn known_before(&self) -> Serving {
        self.models.serving(&self.plan.target.scope(), self.revision())
    }

    /// The revision of the entry that fits, or else of the catalog's entry.
    fn revision(&self) -> Option<&str> {
        let entry = self.fitting_entry.as_ref().or(self.catalog_entry.as_deref())?;
        Some(&entry.revision)
    }

    fn should_record_efforts(&self, observed: &ModelRow, known: &Serving) -> bool {
        let accepted = observed.efforts.as_deref().unwrap_or_default();
        let unsettled = observed.disputed.as_deref().unwrap_or_default();

        // Against a known model, only an effort that both sides are sure of counts as a difference.
        if let Some(model) = model_with_known_efforts(known) {
            return Effort::ALL.iter().any(|effort| {
                let is_certain = !unsettled.contains(effort) && !model.disputed.contains(effort);
                is_certain && accepted.contains(effort) != model.certain_efforts().contains(effort)
            });
        }

        // A deployment that takes no effort gets no entry, so only a row can record that.
        if accepted.is_empty() {
            return true;
        }

        // `modelcap import` can't check an entry against a base that the table doesn't know. So a row is
        // needed, unless the entry's revision shows that Verify made the entry, or that it was made for this
        // base, as `runs_gpt-6-luna_1` does.
        let (Some(revision), Some(base)) = (self.revision(), &known.base) else {
            return false;
        };
        let was_made_by_verify = revision == VERIFIED_REVISION;
        let was_made_for_base = self.models.revision_records_base(revision, &base.name) == Some(true);
        !was_made_by_verify && !was_made_for_base
    }
}

/// Adds to `row` what is new about which requests need Responses: all of them, or those with tools.
/// `records_efforts` says whether `row` lists the model's efforts.
fn record_need_for_responses(
    row: &mut ModelRow,
    observed: &ModelRow,
    known: &Serving,
    records_efforts: bool,
) {
    let efforts_were_known = model_with_known_efforts(known).is_some();
    if observed.responses_only == Some(true) {
        if efforts_were_known && !is_known_as_responses_only(known) {
            row.responses_only = Some(true);
        }
        // A model that takes only Responses needs no word about tools, since they go there too.
        return;
    }

    let lists_efforts = efforts_were_known || records_efforts;
    if should_record_tools(observed, known, lists_efforts) {
        row.tools = observed.tools;
        row.tools_without_effort = observed.tools_without_effort;
    }
}

/// Adds to `row` what is new about the server: whether it lacks the Responses API, and whether it keeps
/// responses, which means that it remembers a conversation's first turn there.
fn record_server_facts(row: &mut ModelRow, observed: &ModelRow, known: &Serving, platform: &str) {
    let assumed_to_keep_responses = known.keeps_responses(platform).unwrap_or(true);
    if should_record_chat_only(observed, known, assumed_to_keep_responses) {
        row.chat_only = observed.chat_only;
    }
    if observed.keeps_responses != Some(assumed_to_keep_responses) {
        row.keeps_responses = observed.keeps_responses;
    }
}

/// The facts about the deployment's model, if they say which efforts it takes.
fn model_with_known_efforts(known: &Serving) -> Option<&ModelFacts> {
    known.model.as_deref().filter(|model| model.efforts.is_some())
}

fn known_need_for_responses(known: &Serving) -> Option<NeedsResponses> {
    known.model.as_ref()?.needs_responses
}

/// What Eigent is believed to need Responses for. Nothing needs it behind a gateway that moves tools there
/// itself.
fn need_at_endpoint(known: &Serving) -> Option<NeedsResponses> {
    if known.route == Route::MovesTools {
        return None;
    }
    known_need_for_responses(known)
}

fn is_known_as_responses_only(known: &Serving) -> bool {
    known.route == Route::OnlyResponses || need_at_endpoint(known) == Some(NeedsResponses::Always)
}

/// Whether tools work on another transport than was believed. `lists_efforts` says whether the table,
/// together with the new row, lists the model's efforts.
fn should_record_tools(observed: &ModelRow, known: &Serving, lists_efforts: bool) -> bool {
    let believed_to_need_responses = need_at_endpoint(known).is_some();
    match observed.tools {
        Some(Transport::Chat) => believed_to_need_responses,
        Some(Transport::Responses) => !believed_to_need_responses && lists_efforts,
        None => false,
    }
}

fn should_record_chat_only(observed: &ModelRow, known: &Serving, assumed_to_keep_responses: bool) -> bool {
    let believed_chat_only = known.route == Route::OnlyChat;
    match observed.chat_only {
        // That the server lacks Responses is worth recording only to keep a later entry from using it.
        Some(true) => {
            let later_entry_may_use_responses = assumed_to_keep_responses && known.base.is_some();
            !believed_chat_only && later_entry_may_use_responses
        }
        Some(false) => believed_chat_only,
        None => false,
    }
}
