//! The answer to one error or symptom, as facts. `wording` gives its sentences, its reply and its JSON.

use std::sync::Arc;

use super::errors::{CaseError, ErrorId, LogPosition};
use super::facts::{FactOrigin, Facts, Identified};
use super::finding::{Cause, Detail, Diagnosis, RejectedBy};
use super::fix::{Fix, Missing};
use super::fixes;
use super::insight::Insight;
use super::material::Unreadable;
use super::situation::Situation;
use super::their_catalog::CatalogUse;
use crate::base::redact::Shown;
use crate::base::report::{Severity, Tone};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Basis, Catalog, Rules, newer_version_caveat};
use crate::upstream::models::Models;
use crate::upstream::wire::Way;

#[derive(Clone, Debug)]
pub struct Explanation {
    pub id: ErrorId,
    pub cause: Cause,
    pub refused_by: Option<RejectedBy>,
    /// The wording is not a known one, or the setup only suggests the cause.
    pub probable: bool,
    /// How often it happened.
    pub times: usize,
    /// When it last happened, on the clock of whoever wrote the log.
    pub time: Option<jiff::civil::DateTime>,
    /// Where the case tells of it, in order.
    pub places: Vec<LogPosition>,
    pub facts: Facts,
    /// The best first, and the requests last.
    pub fixes: Vec<Fix>,
    pub setup: CustomerSetup,
    /// The customer has sent a key or a password.
    pub(super) has_key: bool,
    pub(super) finding: Diagnosis,
    /// The name of the piece that the first place is in.
    pub(super) source: Option<Shown>,
    pub(super) insights: Vec<Insight>,
    pub(super) remarks: Vec<CaseRemark>,
}

/// What the answer is about, for asking more of it.
#[derive(Clone, Debug)]
pub struct CustomerSetup {
    pub catalog_use: CatalogUse,
    /// That of the catalog in the case, if Eigent reads it.
    pub catalog_name: Option<Shown>,
    /// Its valid entries.
    pub catalog: Arc<Catalog>,
    pub is_rejected: bool,
    /// How many of its entries fail every task.
    pub failing_entries: usize,
    pub rules: Rules,
    /// With what the error says of their model.
    pub models: Models,
    /// `None` unless the platform and the model are known.
    pub question: Option<Question>,
}

/// For the engineer, and no part of the reply.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseRemark {
    Digest(Identified),
    UnknownDigest,
    /// The version is newer than any that is known, in words.
    NewerVersion(String),
    Doctor(Shown),
    PassedOver(Shown, Unreadable),
    /// Of two catalogs, nobody has said which is which.
    TakenAsCurrent(Shown),
    Unread(usize),
}

impl Explanation {
    pub(super) fn new(error: CaseError, mut situation: Situation) -> Self {
        let CaseError { id, finding, times, time, places, .. } = error;
        situation.learn_from(&finding);
        let (fixes, insights) = fixes::plan(&finding, &situation);
        let pieces = situation.evidence.pieces;
        let untold = || ErrorId::Untold {
            piece: pieces.first().map(|piece| piece.number),
            model: situation.facts.model.as_ref().map(|model| model.value.clone()),
            cause: finding.cause,
        };
        Self {
            id: id.unwrap_or_else(untold),
            cause: finding.cause,
            refused_by: finding.rejected_by,
            probable: finding.probable,
            times,
            time,
            source: places.first().map(|place| pieces[place.piece].name.clone()),
            places,
            remarks: remarks(&finding, &situation),
            has_key: pieces.iter().any(|piece| piece.clues.has_key),
            setup: CustomerSetup::of(&situation, &finding),
            facts: situation.facts,
            fixes,
            insights,
            finding,
        }
    }

    /// Whether it names a cause, and doesn't only ask for more.
    pub fn is_cause_found(&self) -> bool {
        match self.cause {
            Cause::Unrecognized => matches!(self.finding.detail, Detail::About(_)),
            Cause::DetailsHidden | Cause::NoEffect => !self.insights.is_empty(),
            _ => self.finding.detail != Detail::Unexplained || !self.insights.is_empty(),
        }
    }

    /// What the reply asks for.
    pub fn missing(&self) -> Vec<Missing> {
        self.fixes
            .iter()
            .filter(|fix| fix.is_in_reply)
            .filter_map(Fix::request)
            .collect()
    }

    /// Whether this picture of their setup shows the cause. One in which all goes well would contradict it.
    pub fn is_shown_by(&self, way: &Way) -> bool {
        if self.is_plain_question() {
            return true;
        }
        let has_failure = way.lanes.iter().any(|lane| lane.tone == Tone::Bad);
        let is_of_a_task = self.rests_on_catalog() || self.fixes.iter().any(|fix| fix.is_simulated);
        let is_their_setup = self.setup.catalog_use != CatalogUse::Unseen && self.is_cause_found();
        is_their_setup
            && is_of_a_task
            && !self.cause.is_of_resume()
            && (has_failure || self.cause == Cause::NoEffect)
    }

    /// Nothing in the case is about a model or a task, as far as can be read.
    pub fn is_other_matter(&self) -> bool {
        self.finding == Diagnosis::default() && self.facts.symptom.is_none()
    }

    /// The engineer has named a model, and nothing is said or found to be wrong with it.
    pub(super) fn is_plain_question(&self) -> bool {
        let is_named = self
            .facts
            .model
            .as_ref()
            .is_some_and(|model| model.origin == FactOrigin::Chosen);
        is_named && self.finding == Diagnosis::default()
    }

    /// Whether another catalog could give another answer.
    pub fn rests_on_catalog(&self) -> bool {
        let is_open = self.missing().contains(&Missing::Catalog)
            || self.finding.digest.is_some()
            || self.is_plain_question();
        self.setup.rules.release().reads_catalogs && (self.finding.depends_on_catalog() || is_open)
    }
}

impl CustomerSetup {
    fn of(situation: &Situation, finding: &Diagnosis) -> Self {
        let setup = &situation.setup;
        let file = situation
            .evidence
            .catalog
            .as_ref()
            .filter(|_| situation.catalog_use == CatalogUse::Theirs);
        let question = situation
            .facts
            .platform
            .as_ref()
            .filter(|_| situation.has_names())
            .map(|platform| Question {
                base: situation.facts.base.as_ref().map(|base| base.value.clone()),
                effort: situation
                    .effort()
                    .or(finding.rejected_effort())
                    .map(|effort| effort.to_string()),
                codex: setup.choice.codex,
                capability_override: setup.choice.capability_override.clone(),
                config: situation
                    .facts
                    .parameters
                    .as_ref()
                    .map(|it| it.value.clone().into())
                    .unwrap_or_default(),
                ..Question::new(&platform.value, &setup.choice.model)
            });
        Self {
            catalog_use: situation.catalog_use,
            catalog_name: file.map(|file| file.name.clone()),
            catalog: setup.catalog.clone(),
            is_rejected: setup.is_catalog_rejected,
            failing_entries: file.map_or(0, |file| file.checked.report.failing_entries),
            rules: setup.rules.clone(),
            models: setup.models.clone(),
            question,
        }
    }
}

fn remarks(finding: &Diagnosis, situation: &Situation) -> Vec<CaseRemark> {
    let mut remarks = Vec::new();
    match &situation.facts.identified {
        Some(identified) => remarks.push(CaseRemark::Digest(identified.clone())),
        None if finding.digest.is_some() => remarks.push(CaseRemark::UnknownDigest),
        None => {}
    }
    let rules = &situation.setup.rules;
    let of_chosen = rules.caveat().filter(|_| rules.basis() == Basis::Chosen).map(str::to_owned);
    let caveat = situation.facts.version.as_deref().and_then(newer_version_caveat).or(of_chosen);
    remarks.extend(caveat.map(CaseRemark::NewerVersion));
    let findings = situation.evidence.report.into_iter().flat_map(|report| &report.findings);
    let warnings = findings.filter(|finding| finding.severity == Severity::Warning);
    remarks.extend(warnings.map(|warning| CaseRemark::Doctor(Shown::anonymous(&warning.message))));
    remarks
}
