//! Decides about a listed deployment that has no entry in the catalog yet.
//!
//! For example, a list says that `east` runs gpt-5.5, which is its *base*. The efforts of that model are
//! known, so it serves as the *template* for a new entry. For an unknown base, the template is an entry of
//! that name, or else the entry of a *sibling*, which is another deployment of the same base.

use super::{Decision, RowJudge};
use crate::base::redact;
use crate::catalog::proposal::StartingPoint;
use crate::tools::import::base_evidence::{is_made_for_base, takes_no_effort};
use crate::tools::import::drift::Drift;
use crate::tools::import::row::{Row, RowState};
use crate::tools::import::templates::TemplateError;
use crate::upstream::eigent::{Entry, Field, ModelChoice};
use crate::upstream::inventory::SkipReason;
use crate::upstream::wire::{self};

impl RowJudge<'_> {
    /// Proposes a first entry for the deployment, or says why it gets none.
    pub(super) fn decide_without_entry(&mut self, row: &Row) -> Decision {
        if takes_no_effort(row, self.models) {
            return Decision::without_proposal(RowState::Skipped(SkipReason::TakesNoEffort));
        }
        let (_platform, name) = row.scope().written();
        if is_unusable_name(name) {
            return Decision::without_proposal(RowState::UnusableName);
        }

        match self.template_of_base(row) {
            Ok(template) => {
                let entry = row.with_base_recorded(row.fresh_entry(&template, self.models), self.models);
                self.propose_new(row, template, entry)
            }
            Err(why_no_template) => self.copy_sibling(row, why_no_template),
        }
    }

    /// The last resort for a first entry: a copy of the entry of another deployment of the same base.
    fn copy_sibling(&mut self, row: &Row, why_no_template: TemplateError) -> Decision {
        let Some(sibling) = self.templates.entry_of_siblings(&row.listed) else {
            return Decision::without_proposal(match why_no_template {
                TemplateError::Missing => RowState::NoTemplate,
                TemplateError::Conflicting => RowState::ConflictingTemplates,
            });
        };
        let is_sibling_made_for_base = is_made_for_base(row, &sibling, self.models);
        let template = StartingPoint::Entry(sibling);
        let mut entry = row.fresh_entry(&template, self.models);
        // The copy is no more certain to suit the base than the sibling is.
        if is_sibling_made_for_base {
            entry = row.with_base_recorded(entry, self.models);
        }
        self.propose_new(row, template, entry)
    }

    /// Proposes a new entry, unless that would fail at the provider.
    fn propose_new(&mut self, row: &Row, template: StartingPoint, entry: Entry) -> Decision {
        if let Some(Drift::FailsAtProvider(failure)) = self.known_failure(&entry) {
            let works_without_entry = self.works_today(row);
            return Decision::without_proposal(RowState::NoEntryWorks { failure, works_without_entry });
        }
        Decision { state: RowState::New { template }, proposed: Some(entry) }
    }

    /// Whether a task may work under the catalog as it is, which means that it isn't known to fail. The task
    /// has no effort and no Model Parameters (the user's own JSON for each request).
    fn works_today(&self, row: &Row) -> bool {
        let choice = ModelChoice::of_scope(row.scope());
        let model_parameters = Default::default();
        let no_effort = None;
        let simulation =
            wire::send(Some(self.catalog), &choice, &model_parameters, no_effort, self.rules, self.models);
        !simulation.fails()
    }
}

fn is_unusable_name(name: &str) -> bool {
    let is_too_long = name.chars().count() > Field::Model.max_chars();
    name.is_empty() || is_too_long || name.contains(char::is_control) || redact::holds_credential(name)
}
