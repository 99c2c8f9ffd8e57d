//! The fixes of one cause as they are gathered.

use super::draft::{Draft, Goal};
use crate::tools::explain::causes::NamedAdvice;
use crate::tools::explain::finding::{Cause, Detail, Diagnosis};
use crate::tools::explain::fix::{Fix, Harm, Merit, Missing, Step};
use crate::tools::explain::insight::Insight;
use crate::tools::explain::material::PieceKind;
use crate::tools::explain::situation::Situation;
use crate::tools::explain::their_catalog::CatalogUse;
use crate::tools::explain::trip_failure::{failures, is_from_entry};

pub struct Planner<'a> {
    pub finding: &'a Diagnosis,
    pub situation: &'a Situation<'a>,
    /// Their setup once Eigent loads the catalog that they mean. Every fix starts from it.
    pub start: Draft<'a>,
    pub fixes: Vec<Fix>,
    pub insights: Vec<Insight>,
}

impl<'a> Planner<'a> {
    /// The effort at which their task must run: theirs if it fails like this, or else one that does.
    pub fn goal(&self) -> Goal {
        if self.finding.cause == Cause::NoEffect {
            return Goal::SendsEffort;
        }
        let (setup, stated) = (&self.situation.setup, self.situation.effort());
        let of_error = self.finding.rejected_effort();
        if !self.finding.is_from_outside() && of_error.is_some() {
            return Goal::Runs(of_error);
        }
        let mut trips: Vec<_> = setup.trips().collect();
        if self.finding.cause == Cause::UnsupportedEffort {
            trips.reverse();
        }
        trips.sort_by_key(|trip| stated.is_none() || trip.asked != stated);
        let is_culprit = |trip: &&_| {
            failures(trip).iter().any(|found| {
                found.cause == self.finding.cause
                    && (of_error.is_none() || found.rejected_effort() == of_error)
            })
        };
        Goal::Runs(trips.iter().find(is_culprit).map_or(stated, |trip| trip.asked))
    }

    /// Whether the trip fails where the finding says, so that what ends the one ends the other.
    pub fn is_reproduced(&self, goal: Goal) -> bool {
        let trip = self.start.setup.trip(goal.effort());
        let finding = self.finding;
        let is_same = |found: &Diagnosis| {
            let is_same_key = finding.cause != Cause::ClientRefused
                || finding
                    .field
                    .as_deref()
                    .is_none_or(|key| is_from_entry(key) || self.start.setup.has_parameter(key));
            found.rejected_by.is_some() && found.cause == finding.cause && is_same_key
        };
        let is_unknown_model =
            finding.cause == Cause::EffortForUnknownModel && self.start.setup.entry().is_none();
        let has_client = self.situation.has_names() || finding.detail == Detail::UnknownPlatform;
        has_client && (failures(&trip).iter().any(is_same) || (is_unknown_model && trip.fails()))
    }

    /// Whether getting Eigent to load the catalog that they mean is all that can be told to be needed.
    pub fn is_loading_enough(&self, goal: Goal) -> bool {
        let can_follow = self.situation.has_names() && self.situation.evidence.catalog.is_some();
        self.start.has_steps()
            && self.finding.depends_on_catalog()
            && (self.finding.cause == Cause::InvalidCatalog || !can_follow || goal.is_met(&self.start.setup))
    }

    /// Repairs what would fail next, and keeps the draft if that gets the task through. Returns whether it does.
    pub fn offer(&mut self, mut draft: Draft<'a>, merit: Merit, goal: Goal) -> bool {
        draft.repair(goal);
        let finished = draft.finish(merit, goal);
        if !self.has_fix() {
            draft.needs.iter().for_each(|missing| self.ask(*missing));
        }
        let Some((fix, insights)) = finished else { return false };
        for insight in insights {
            if !self.insights.contains(&insight) {
                self.insights.push(insight);
            }
        }
        self.push(fix);
        true
    }

    pub fn push(&mut self, fix: Fix) {
        if self.fixes.iter().all(|known| known.steps != fix.steps) {
            self.fixes.push(fix);
        }
    }

    pub fn has_fix(&self) -> bool {
        self.fixes.iter().any(|fix| fix.merit < Merit::Otherwise)
    }

    pub fn push_step(&mut self, step: Step, merit: Merit, harm: Harm) {
        let system = self.situation.facts.system;
        self.push(Fix {
            steps: vec![step],
            merit,
            harm,
            is_simulated: false,
            is_in_reply: false,
            tasks: None,
            system,
        });
    }

    pub fn advise(&mut self, name: NamedAdvice, merit: Merit, harm: Harm) {
        self.push_step(self.start.advice(name), merit, harm);
    }

    /// Does nothing if the case has it, or if it can't matter.
    pub fn ask(&mut self, missing: Missing) {
        let Situation { evidence, facts, catalog_use, setup, .. } = self.situation;
        let reads_catalogs = setup.rules.release().reads_catalogs;
        let knows_env = evidence.report.is_some() || evidence.name_of(PieceKind::Env).is_some();
        let is_lacking = match missing {
            Missing::Message => {
                !matches!(self.finding.detail, Detail::Notice(_))
                    && (self.finding.rejected_by.is_none() || self.finding.detail == Detail::AdmissionRefused)
            }
            Missing::Platform => !facts.is_platform_known(),
            Missing::Model => facts.model.is_none() || self.situation.is_name_doubtful,
            Missing::Base => facts.base.is_none() && !self.situation.is_name_doubtful,
            Missing::Effort => facts.effort.is_none(),
            Missing::Version => !facts.is_release_known(),
            Missing::Parameters => facts.parameters.is_none(),
            Missing::Catalog => {
                reads_catalogs && matches!(catalog_use, CatalogUse::Assumed | CatalogUse::Unseen)
            }
            Missing::EarlierCatalog => evidence.earlier.is_none(),
            Missing::EnvLine => reads_catalogs && *catalog_use == CatalogUse::Theirs && !knows_env,
            Missing::Override => evidence.override_file.is_none(),
            Missing::Log if evidence.has_log() => return self.ask(Missing::FreshLog),
            Missing::Log | Missing::FreshLog => true,
            Missing::Journal => evidence.runs.is_none(),
        };
        if is_lacking {
            self.push_step(Step::Ask(missing), Merit::Request, Harm::None);
        }
    }
}
