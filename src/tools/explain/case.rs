//! One customer's things, and what they add up to.

use super::cures::{self, Situation};
use super::evidence::{Evidence, OpenFiles};
use super::explanation::{CaseRemark, ErrorId, Explanation, InspectLink, LogPosition};
use super::facts::{Chosen, FactOrigin, FactSources};
use super::finding::{Cause, Detail, Diagnosis, Rank};
use super::material::{MentionedNames, Piece, PieceKind};
use crate::base::redact::Shown;
use crate::upstream::eigent::{Basis, newer_version_caveat};

/// Explaining tries every cure, and nobody reads more errors than this.
const MAX_EXPLAINED: usize = 50;
/// For each error. A log's own mentions are all there for next and previous.
const MAX_PLACES: usize = 1000;

/// The default is a new case. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pieces: Vec<Piece>,
    pub chosen: Chosen,
    /// The complaint is that an effort does nothing, so there is no error to look for.
    pub no_error: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// One for each distinct error, in the order of the case. None for an empty case.
    pub explanations: Vec<Explanation>,
}

/// One distinct error, over all pieces.
#[derive(Default)]
struct CaseError<'a> {
    id: Option<ErrorId>,
    finding: Diagnosis,
    times: usize,
    places: Vec<LogPosition>,
    beside: Option<(&'a MentionedNames, &'a Shown)>,
}

impl Case {
    /// A second catalog is taken for the earlier one. A third replaces it, as a second override does the first.
    pub fn add(&mut self, mut piece: Piece) {
        if piece.kind == PieceKind::Catalog
            && self.pieces.iter().any(|other| other.kind == PieceKind::Catalog)
        {
            piece.kind = PieceKind::EarlierCatalog;
        }
        if matches!(piece.kind, PieceKind::EarlierCatalog | PieceKind::Override) {
            self.pieces.retain(|other| other.kind != piece.kind);
        }
        self.pieces.push(piece);
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.pieces.len() {
            self.pieces.remove(index);
        }
    }

    pub fn swap_catalogs(&mut self) {
        for piece in &mut self.pieces {
            piece.kind = match piece.kind {
                PieceKind::Catalog => PieceKind::EarlierCatalog,
                PieceKind::EarlierCatalog => PieceKind::Catalog,
                other => other,
            };
        }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn explain(&self, open_files: &OpenFiles) -> Answers {
        if self.pieces.is_empty() && !self.no_error {
            return Answers::default();
        }
        let evidence = Evidence::gather(&self.pieces, open_files);
        let (mut troubles, mut remarks) = (self.troubles(), Vec::new());
        let best = troubles.iter().map(|trouble| trouble.finding.rank).max().unwrap_or_default();
        let topic = |trouble: &CaseError| {
            if let Detail::About(topic) = trouble.finding.detail { Some(topic) } else { None }
        };
        let topics: Vec<_> = troubles.iter().filter(|_| best > Rank::OtherError).filter_map(topic).collect();
        remarks.extend((!topics.is_empty()).then_some(CaseRemark::OtherErrors(topics)));
        troubles.retain(|trouble| trouble.finding.rank == best && !self.no_error);
        troubles.sort_by_key(|trouble| trouble.places.first().map(|place| (place.piece, place.line)));
        let unread = troubles.len().saturating_sub(MAX_EXPLAINED)
            + self.pieces.iter().filter_map(Piece::log).map(|log| log.unread).sum::<usize>();
        remarks.extend((unread > 0).then_some(CaseRemark::Unread(unread)));
        troubles.drain(..troubles.len().saturating_sub(MAX_EXPLAINED));
        if troubles.is_empty() {
            troubles.push(CaseError {
                finding: self.without_error(&evidence),
                times: 1,
                ..CaseError::default()
            });
        }
        let explanations =
            troubles.into_iter().map(|trouble| self.explain_one(trouble, &evidence, open_files, &remarks));
        Answers { explanations: explanations.collect() }
    }

    fn troubles(&self) -> Vec<CaseError<'_>> {
        let mut troubles: Vec<CaseError> = Vec::new();
        for (index, piece) in self.pieces.iter().enumerate() {
            let Some(log) = piece.log() else { continue };
            let mut of_tally = Vec::new();
            for (error, tally) in log.tallies.iter().enumerate() {
                let at = troubles
                    .iter()
                    .position(|known| known.finding.is_like(&tally.finding))
                    .unwrap_or_else(|| {
                        troubles.push(CaseError {
                            id: Some(ErrorId::Told { piece: piece.number, error }),
                            finding: tally.finding.clone(),
                            ..CaseError::default()
                        });
                        troubles.len() - 1
                    });
                let trouble = &mut troubles[at];
                trouble.finding.complete_from(&tally.finding);
                // Eigent's two logs, its journal and a paste all tell of the same failures.
                trouble.times = trouble.times.max(tally.times);
                trouble.beside = Some((&tally.names, &piece.name))
                    .filter(|_| tally.names != MentionedNames::default())
                    .or(trouble.beside);
                of_tally.push(at);
            }
            for mention in log.mentions() {
                let (places, place) = (
                    &mut troubles[of_tally[mention.error]].places,
                    LogPosition { piece: index, line: mention.line },
                );
                if places.len() < MAX_PLACES && places.last() != Some(&place) {
                    places.push(place);
                }
            }
        }
        troubles
    }

    /// A catalog that Eigent refuses is trouble enough, though no text says so.
    fn without_error(&self, evidence: &Evidence) -> Diagnosis {
        let is_refused = evidence.their_catalog().is_some_and(|file| file.is_refused())
            || evidence.report.is_some_and(|report| !report.faults().is_empty());
        match () {
            _ if self.no_error => Diagnosis { cause: Cause::NoEffect, ..Diagnosis::default() },
            _ if is_refused && !self.pieces.iter().any(|piece| piece.kind == PieceKind::Paste) => {
                Diagnosis { cause: Cause::InvalidCatalog, ..Diagnosis::default() }
            }
            _ => Diagnosis::default(),
        }
    }

    fn explain_one(
        &self,
        trouble: CaseError,
        evidence: &Evidence,
        open_files: &OpenFiles,
        general: &[CaseRemark],
    ) -> Explanation {
        let CaseError { id, finding, times, places, beside } = trouble;
        let sources = FactSources {
            chosen: &self.chosen,
            evidence,
            rules: open_files.rules,
            finding: &finding,
            beside,
        };
        let (facts, identified) = sources.settle();
        let rules = &facts.rules(open_files.rules);
        let situation =
            Situation { finding: &finding, evidence, facts: &facts, identified: identified.as_ref(), rules };
        let cures::CurePlanner { cures, insight, remarks: own, .. } = cures::plan(&situation);

        let selection = facts.selection();
        let is_guessed = facts
            .platform
            .as_ref()
            .is_some_and(|platform| matches!(platform.origin, FactOrigin::Entry | FactOrigin::Assumed));
        let is_provisional = evidence.catalog.as_ref().is_some_and(|file| file.is_refused())
            && finding.cause != Cause::InvalidCatalog;
        let remarks = (identified
            .iter()
            .map(|found| CaseRemark::Digest { scope: found.scope.clone(), holder: found.holder }))
        .chain(
            selection
                .as_ref()
                .filter(|_| is_guessed)
                .map(|selection| CaseRemark::AssumedPlatform(selection.scope())),
        )
        .chain(
            facts
                .version
                .as_deref()
                .and_then(newer_version_caveat)
                .or(rules.caveat().filter(|_| rules.basis() == Basis::Chosen).map(str::to_owned))
                .map(CaseRemark::NewerVersion),
        )
        .chain(is_provisional.then_some(CaseRemark::RefusedCatalog))
        .chain(own)
        .chain(general.iter().cloned());
        // Admission always resolves with tools.
        let question = |selection: crate::upstream::eigent::ModelChoice| InspectLink {
            platform: selection.platform,
            model: selection.model,
            effort: situation.effort(),
            tools: true,
        };
        let untold = || ErrorId::Untold {
            piece: self.pieces.first().map(|piece| piece.number),
            model: facts.model.as_ref().map(|model| model.value.clone()),
            cause: finding.cause,
        };
        Explanation {
            id: id.unwrap_or_else(untold),
            cause: finding.cause,
            refused_by: finding.refuser,
            probable: finding.probable,
            times,
            source: places.first().map(|place| self.pieces[place.piece].name.clone()),
            places,
            remarks: remarks.collect(),
            inspect: selection.map(question),
            cures,
            insight,
            facts,
            finding,
        }
    }
}
