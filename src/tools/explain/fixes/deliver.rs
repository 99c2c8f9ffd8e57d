//! From a draft to a fix: its steps, the file to attach, and what it does to interrupted tasks.

use serde_json::Value;

use super::draft::{Draft, Goal};
use crate::base::redact::{Hide, scrubbed};
use crate::catalog::document::next_revision;
use crate::catalog::plan::{Baseline, ResumeRisk, TaskImpact, Version};
use crate::catalog::proposal::{self, Proposal};
use crate::system::setup::Setup;
use crate::tools::explain::facts::FactOrigin;
use crate::tools::explain::fix::{
    Attachment, CatalogStep, Change, Delivery, EntrySource, Fix, Gain, Harm, Merit, Missing, NEW_CATALOG,
    ParameterEdit, Step, TaskCounts,
};
use crate::tools::explain::insight::Insight;
use crate::tools::explain::material::PieceKind;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::upstream::eigent::request::Config;
use crate::upstream::eigent::{Entry, Scope, UNCONFIRMED_REVISION, lacks_model_parameters};

/// What a change to the catalog does to interrupted tasks.
struct Risk {
    harm: Harm,
    models: Vec<Scope>,
    has_placeholder: bool,
    tasks: Option<TaskCounts>,
}

impl Draft<'_> {
    /// `None` if the task would still fail, or if nothing has been changed.
    pub fn finish(&mut self, merit: Merit, goal: Goal) -> Option<(Fix, Vec<Insight>)> {
        let goal = self.last_steps.iter().find_map(chosen_effort).unwrap_or(goal);
        let can_follow = self.situation.has_names() && !self.setup.is_catalog_rejected;
        let has_advice = self.last_steps.iter().any(|step| matches!(step, Step::Advice(_)));
        let is_theirs_to_mend =
            self.finding.depends_on_catalog() && self.first_steps.is_empty() && self.flaws.is_empty();
        if can_follow && !has_advice && is_theirs_to_mend && self.setup.trip(goal.effort()).fails() {
            return None;
        }
        if self.changes_entries() {
            self.complete_entries();
        }
        let is_simulated = can_follow && self.is_simulated(goal);
        let fix = self.to_fix(merit, false)?;
        let insights = fix.catalog_step().map(|step| self.insights(&step.changes)).unwrap_or_default();
        Some((Fix { is_simulated, ..fix }, insights))
    }

    /// What any change to an entry brings with it.
    fn complete_entries(&mut self) {
        if !self.situation.has_firm_names() {
            self.lower_to(Merit::Guess);
            self.needs.extend([Missing::Platform, Missing::Model]);
        }
        if !self.situation.knows_entry() {
            self.needs.push(Missing::Catalog);
        }
        let (before, after) = (self.original.get(&self.setup.scope()), self.setup.entry());
        if let Some((before, after)) = before.zip(after).filter(|(before, after)| ***before != *after)
            && !self.setup.has_override()
        {
            self.put(Entry { revision: next_revision(&before.revision), ..after });
        }
        let has_built_in = self.original.entries().iter().any(|entry| self.setup.rules.ships(&entry.scope));
        if !has_built_in && !self.touched.is_empty() && self.document.is_some() {
            self.restore_built_ins();
        }
    }

    /// The same trip must show the failure before, and work after, on nothing but what the case shows.
    fn is_simulated(&self, goal: Goal) -> bool {
        let situation = self.situation;
        let is_outside = |step: &Step| matches!(step, Step::Advice(_) | Step::Env(_));
        let is_blind = situation.facts.parameters.is_none()
            && self.parameter_edits.iter().any(|edit| !matches!(edit, ParameterEdit::Set(..)));
        let has_shown = !Goal::Runs(self.failed_at).is_met(&situation.setup)
            || (goal == Goal::SendsEffort && !goal.is_met(&situation.setup));
        has_shown
            && goal.is_known_to_work(&self.setup)
            && situation.knows_entry()
            && !situation.is_name_doubtful
            && !self.finding.probable
            && !is_blind
            && self.setup.doubtful_sampling().is_none()
            && !self
                .parameter_edits
                .iter()
                .any(|edit| matches!(edit, ParameterEdit::IntoExtraBody(_)))
            && matches!(self.entry_source, EntrySource::Known | EntrySource::NearMiss(_))
            && !self.first_steps.iter().chain(&self.last_steps).any(is_outside)
    }

    fn insights(&self, changes: &[Change]) -> Vec<Insight> {
        let is_its = |entry: &Entry| entry.scope == self.setup.scope();
        let insight = |change: &Change| match change {
            Change::BuiltIns(entries) if entries.iter().any(is_its) => Some(Insight::BuiltInDropped),
            Change::Added(_, EntrySource::NearMiss(scope)) => Some(Insight::NearMiss(scope.clone())),
            _ => None,
        };
        changes.iter().filter_map(insight).collect()
    }

    /// `None` if it has no step, or one that can't be written down.
    pub fn to_fix(&self, merit: Merit, is_for_resume: bool) -> Option<Fix> {
        let mut steps = self.first_steps.clone();
        let (mut harm, mut tasks) = (self.harm, None);
        let changes = self.changes();
        if !changes.is_empty() || !self.flaws.is_empty() {
            let delivery = self.delivery(&changes)?;
            let (risk, is_first) = (self.risk(&delivery), matches!(delivery, Delivery::New(_)));
            harm = harm.max(risk.harm);
            tasks = risk.tasks;
            let setup = &self.situation.setup;
            let is_only_its = self.situation.has_names() && risk.models.iter().all(|it| *it == setup.scope());
            let is_all_failing = setup.is_catalog_rejected || (is_only_its && setup.trip(None).fails());
            let (flaws, at_risk, has_placeholder) = (self.flaws.clone(), risk.models, risk.has_placeholder);
            if is_first && self.situation.catalog_use == CatalogUse::Assumed {
                steps.push(Step::CheckForCatalog);
            }
            let step = CatalogStep {
                flaws,
                changes,
                delivery,
                is_for_resume,
                at_risk,
                has_placeholder,
                is_all_failing,
            };
            steps.push(Step::Catalog(step.into()));
            if is_first {
                steps.push(Step::NameCatalog);
            }
        }
        if self.setup.choice.capability_override != self.situation.setup.choice.capability_override {
            // No journal can judge a task that carried an override.
            harm = Harm::BlocksResume;
            steps.push(Step::Override(self.setup.entry().filter(can_be_shown)?));
        }
        if !self.parameter_edits.is_empty() {
            steps.push(Step::Parameters {
                edits: self.parameter_edits.clone(),
                whole: self.whole_parameters(),
            });
        }
        steps.extend(self.last_steps.iter().cloned());
        let is_too_old = self.situation.facts.version.as_deref().is_some_and(lacks_model_parameters);
        if is_too_old && !self.parameter_edits.is_empty() && !matches!(steps.first(), Some(Step::Update(_))) {
            steps.insert(0, Step::Update(Gain::HasModelParameters));
        }
        if steps.is_empty() {
            return None;
        }
        let (merit, system) = (merit.max(self.merit), self.situation.facts.system);
        let harm = if merit == Merit::GivesUp { harm.max(Harm::GivesUp) } else { harm };
        Some(Fix { steps, merit, harm, is_simulated: false, is_in_reply: false, tasks, system })
    }

    /// The box as it is to be, if we have seen the box itself and it holds no secret.
    fn whole_parameters(&self) -> Option<Config> {
        let origin = &self.situation.facts.parameters.as_ref()?.origin;
        let journal = self.situation.evidence.name_of(PieceKind::Journal);
        let is_rebuilt = matches!(origin, FactOrigin::Piece(name) if Some(name) == journal);
        let parameters = &self.setup.parameters;
        (!is_rebuilt && holds_no_secret(&parameters.clone().into())).then(|| parameters.clone())
    }

    fn changes(&self) -> Vec<Change> {
        let (before, after) = (&self.original, &self.setup.catalog);
        let (mut changes, mut built_ins) = (Vec::new(), Vec::new());
        if before.revision != after.revision {
            changes.push(Change::Revision { before: before.revision.clone(), after: after.revision.clone() });
        }
        for scope in &self.touched {
            let own = |entry: Option<&std::sync::Arc<Entry>>| entry.map(|entry| Entry::clone(entry));
            match (own(before.get(scope)), own(after.get(scope))) {
                (None, Some(entry))
                    if own(self.setup.rules.built_in().get(scope)).as_ref() == Some(&entry) =>
                {
                    built_ins.push(entry)
                }
                (None, Some(entry)) => changes.push(Change::Added(entry, self.entry_source.clone())),
                (Some(_), None) => changes.push(Change::Removed(scope.clone())),
                (Some(before), Some(after)) if before != after => {
                    changes.push(Change::Edited { before, after })
                }
                _ => {}
            }
        }
        if !built_ins.is_empty() {
            changes.push(Change::BuiltIns(built_ins));
        }
        changes
    }

    /// `None` if Eigent would reject the result, or the reply would have to mask a part of it.
    fn delivery(&self, changes: &[Change]) -> Option<Delivery> {
        if !changes.iter().flat_map(Change::written).all(can_be_shown) {
            return None;
        }
        let theirs = self.situation.evidence.catalog.as_ref().map(|file| file.name.clone());
        let Some(document) = &self.document else { return Some(Delivery::ByHand(theirs)) };
        let mut steps = Vec::new();
        for change in changes {
            match change {
                Change::Revision { after, .. } => steps.push(proposal::Step::Revision(after.clone())),
                Change::Removed(scope) => steps.push(proposal::Step::Remove(scope.clone().into())),
                _ => steps.extend(change.written().iter().cloned().map(proposal::Step::Put)),
            }
        }
        let proposal = Proposal { steps, ..Proposal::default() };
        let vetted = proposal.vet(document, &self.setup.rules, &self.setup.models).ok()?;
        let text = vetted.splice().applied_to(document.text());
        Some(match theirs {
            Some(name) => Delivery::Corrected(Attachment { name, text }),
            None => Delivery::New(Attachment { name: NEW_CATALOG.into(), text }),
        })
    }

    fn risk(&self, delivery: &Delivery) -> Risk {
        let (setup, runs) = (&self.setup, self.situation.evidence.runs);
        let review = Setup::of_case(&setup.rules, &setup.models, runs);
        let plan = review.review(Baseline::deployed(Version::of_catalog(&self.original)), &*setup.catalog);
        let at_risk = plan.entries.iter().filter(|entry| entry.resume_risk != ResumeRisk::None);
        let mut risk = Risk {
            harm: match plan.resume_risk() {
                ResumeRisk::Known | ResumeRisk::IfThereAreAny => Harm::BlocksResume,
                ResumeRisk::IfAlreadyUsed => Harm::MayBlockResume,
                ResumeRisk::None => Harm::None,
            },
            has_placeholder: false,
            models: at_risk.map(|entry| entry.scope().clone()).collect(),
            tasks: plan.runs.as_ref().map(|runs| TaskCounts {
                unblocks: runs.count(TaskImpact::is_freed),
                blocks: runs.blocked_tasks().len(),
            }),
        };
        // Our placeholder has another digest than the entry in their Eigent, which the review can't see.
        if matches!(delivery, Delivery::New(_)) {
            let may_have_task = |scope: &Scope| {
                runs.is_none_or(|runs| runs.iter().any(|run| run.scope().as_ref() == Some(scope)))
            };
            for entry in setup.catalog.entries() {
                if entry.revision == UNCONFIRMED_REVISION && may_have_task(&entry.scope) {
                    risk.has_placeholder = true;
                    risk.harm = risk.harm.max(Harm::MayBlockResume);
                }
            }
        }
        risk
    }
}

fn chosen_effort(step: &Step) -> Option<Goal> {
    if let Step::Choose(effort) = step { Some(Goal::Runs(*effort)) } else { None }
}

/// With a part masked, Eigent would reject the entry or never match it.
fn can_be_shown(entry: &Entry) -> bool {
    holds_no_secret(&entry.to_value())
}

fn holds_no_secret(value: &Value) -> bool {
    scrubbed(value, Hide::Credentials) == *value
}
