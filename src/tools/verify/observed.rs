//! What a run has shown of a deployment, as a row of the table of models.

use super::{ProbeColumn, ProbeVerdict, VerifyReport};
use crate::upstream::eigent::{Effort, Entry, Transport};
use crate::upstream::models::{
    ModelRow, Models, NeedsResponses, Route, Serving, ToolsWithoutEffort, VERIFIED_REVISION,
};

const CHAT_WITH_TOOLS: ProbeColumn = ProbeColumn { transport: Transport::Chat, tools: true };

impl VerifyReport {
    /// `models`, with what the endpoint has shown of this deployment.
    pub fn teach(&self, models: Models) -> Models {
        match self.observed() {
            Some(row) => models.with_observed(self.plan.target.scope(), row),
            None => models,
        }
    }

    fn observed(&self) -> Option<ModelRow> {
        let target = &self.plan.target;
        let named = ModelRow {
            name: format!("{}/{}", target.platform, target.model),
            sources: vec!["Verify".to_owned()],
            ..ModelRow::default()
        };
        let Some(entry) = &self.entry else {
            return self.needs_no_entry().then(|| ModelRow { efforts: Some(Vec::new()), ..named });
        };
        let findings = &self.findings;
        let (efforts, open) = self.taken_and_open(entry);
        let on_chat = |verdict| {
            !efforts.is_empty() && efforts.iter().all(|&effort| findings.is(verdict, CHAT_WITH_TOOLS, effort))
        };
        let without_effort = findings.verdict(CHAT_WITH_TOOLS.without_effort());
        let is_known_to_need_responses = self.known_need().is_some();
        let tools = if on_chat(ProbeVerdict::Accepted) {
            Some(Transport::Chat)
        } else if on_chat(ProbeVerdict::Refused) && (without_effort.is_some() || !is_known_to_need_responses)
        {
            Some(Transport::Responses)
        } else {
            None
        };
        Some(ModelRow {
            responses_only: findings.lacks(Transport::Chat).then_some(true),
            chat_only: self.lacks_responses(),
            tools,
            tools_without_effort: match without_effort {
                Some(ProbeVerdict::Accepted) => Some(ToolsWithoutEffort::Work),
                Some(ProbeVerdict::Refused) => Some(ToolsWithoutEffort::Fail),
                _ => None,
            },
            keeps_responses: findings.chains(&self.plan),
            disputed: Some(open),
            efforts: Some(efforts),
            ..named
        })
    }

    /// The efforts that pass on an entry's transports, and those that are not settled there.
    fn taken_and_open(&self, entry: &Entry) -> (Vec<Effort>, Vec<Effort>) {
        let columns =
            [false, true].map(|tools| ProbeColumn { transport: entry.transport(tools, None), tools });
        let verdicts = |effort| columns.map(|column| self.findings.verdict(column.at(effort)));
        let not_rejected = Effort::ALL
            .into_iter()
            .filter(|&effort| !verdicts(effort).contains(&Some(ProbeVerdict::Refused)));
        not_rejected.partition(|&effort| verdicts(effort) == [Some(ProbeVerdict::Accepted); 2])
    }

    /// `None` if the run doesn't show it.
    fn lacks_responses(&self) -> Option<bool> {
        if self.findings.serves(Transport::Responses) {
            return Some(false);
        }
        self.findings.lacks(Transport::Responses).then_some(true)
    }

    fn known_need(&self) -> Option<NeedsResponses> {
        self.known().model?.needs_responses
    }

    fn revision(&self) -> Option<&str> {
        self.entry.as_ref().or(self.claimed.as_deref()).map(|entry| &*entry.revision)
    }

    /// What was known of the deployment before the run.
    fn known(&self) -> Serving {
        self.models.serving(&self.plan.target.scope(), self.revision())
    }

    /// The row for `modelcap.toml` that makes other commands know what this run has shown. `None` if they do.
    pub fn model_row(&self) -> Option<ModelRow> {
        let (seen, known, revision) = (self.observed()?, self.known(), self.revision());
        let mut row = ModelRow { name: seen.name.clone(), ..ModelRow::default() };

        let (taken, open) =
            (seen.efforts.as_deref().unwrap_or_default(), seen.disputed.as_deref().unwrap_or_default());
        let model = known.model.as_ref().filter(|model| model.efforts.is_some());
        let has_other_efforts = match model {
            Some(model) => Effort::ALL.iter().any(|effort| {
                !open.contains(effort)
                    && !model.disputed.contains(effort)
                    && taken.contains(effort) != model.certain_efforts().contains(effort)
            }),
            None if taken.is_empty() => true,
            // Import can't check an older entry on an unknown base.
            None => revision.zip(known.base.as_ref()).is_some_and(|(revision, base)| {
                revision != VERIFIED_REVISION && self.models.records(revision, &base.name) != Some(true)
            }),
        };
        if has_other_efforts {
            (row.efforts, row.disputed) = (seen.efforts, seen.disputed);
        }

        let need = if known.route == Route::MovesTools { None } else { self.known_need() };
        if seen.responses_only == Some(true) {
            if model.is_some() && need != Some(NeedsResponses::Always) && known.route != Route::OnlyResponses
            {
                row.responses_only = Some(true);
            }
        } else if (seen.tools == Some(Transport::Chat) && need.is_some())
            || (seen.tools == Some(Transport::Responses)
                && need.is_none()
                && (model.is_some() || has_other_efforts))
        {
            (row.tools, row.tools_without_effort) = (seen.tools, seen.tools_without_effort);
        }

        let keeps_responses = known.keeps_responses(&self.plan.target.platform);
        let is_taken_for_chat_only = known.route == Route::OnlyChat;
        // Only where a later entry might otherwise be given Responses.
        let may_get_responses =
            !is_taken_for_chat_only && keeps_responses != Some(false) && known.base.is_some();
        match seen.chat_only {
            Some(true) if may_get_responses => row.chat_only = Some(true),
            Some(false) if is_taken_for_chat_only => row.chat_only = Some(false),
            _ => {}
        }
        if seen
            .keeps_responses
            .is_some_and(|keeps| keeps != keeps_responses.unwrap_or(true))
        {
            row.keeps_responses = seen.keeps_responses;
        }
        if row == (ModelRow { name: seen.name, ..ModelRow::default() }) {
            return None;
        }
        Some(ModelRow { while_it_runs: known.base.map(|base| base.name), ..row })
    }
}
