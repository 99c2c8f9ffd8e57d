//! One customer's things, and what they add up to.

use super::complaint::Complaint;
use super::cures::{self, Situation};
use super::evidence::Evidence;
use super::explanation::{CaseRemark, CustomerSetup, ErrorId, Explanation};
use super::facts::{Chosen, FactOrigin, FactSources};
use super::finding::Cause;
use super::material::{Piece, PieceContent, PieceKind};
use super::order;
use super::their_model::models_in_case;
use super::timeline::{self, CaseError};
use crate::upstream::eigent::{Basis, Rules, newer_version_caveat};

/// Explaining tries every cure, and nobody reads more errors than this.
const MAX_EXPLAINED: usize = 50;

/// The default is a new case. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pieces: Vec<Piece>,
    pub chosen: Chosen,
    pub complaint: Option<Complaint>,
    /// The engineer has said which catalog is the earlier one.
    is_order_given: bool,
}

impl Case {
    /// Of two catalogs, one is taken for the earlier. A third replaces that, as a second override does the first.
    pub fn add(&mut self, mut piece: Piece) {
        if piece.kind == PieceKind::Catalog && self.find(PieceKind::Catalog).is_some() {
            (piece.kind, self.is_order_given) = (PieceKind::EarlierCatalog, false);
        }
        if matches!(piece.kind, PieceKind::EarlierCatalog | PieceKind::Override) {
            self.pieces.retain(|other| other.kind != piece.kind);
        }
        self.pieces.push(piece);
        let both = self.find(PieceKind::Catalog).zip(self.find(PieceKind::EarlierCatalog));
        if !self.is_order_given
            && both.is_some_and(|(now, earlier)| order::later(now, earlier, &self.pieces).is_lt())
        {
            self.swap_catalogs();
            self.is_order_given = false;
        }
    }

    /// A catalog of which it is known whether it is the current or the earlier one.
    pub fn add_as(&mut self, kind: PieceKind, piece: Piece) {
        if kind == PieceKind::Catalog && self.find(kind).is_some() {
            self.pieces.retain(|other| other.kind != PieceKind::EarlierCatalog);
            self.swap_catalogs();
        }
        self.pieces.retain(|other| other.kind != kind);
        self.pieces.push(Piece { kind, ..piece });
        self.is_order_given = true;
    }

    pub fn find(&self, kind: PieceKind) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.kind == kind)
    }

    pub fn remove(&mut self, index: usize) {
        if index < self.pieces.len() && self.pieces.remove(index).kind == PieceKind::Catalog {
            self.swap_catalogs();
        }
    }

    pub fn swap_catalogs(&mut self) {
        self.is_order_given = true;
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

    /// One for each distinct error, the newest first. None for an empty case.
    /// Of `ours`, only the built-in catalog is used, which may be an installation's own.
    pub fn explain(&self, ours: &Rules) -> Vec<Explanation> {
        if self.pieces.is_empty() && self.complaint.is_none() {
            return Vec::new();
        }
        let evidence = Evidence::gather(&self.pieces);
        let errors = timeline::errors(&evidence, self.complaint, &self.chosen.rules());
        let unread = errors.len().saturating_sub(MAX_EXPLAINED)
            + self.pieces.iter().filter_map(Piece::log).map(|log| log.unread).sum::<usize>();
        let passed_over = |piece: &Piece| match &*piece.content {
            PieceContent::PassedOver(why) => Some(CaseRemark::PassedOver(piece.name.clone(), why.clone())),
            _ => None,
        };
        let remarks: Vec<_> = self
            .pieces
            .iter()
            .filter_map(passed_over)
            .chain((unread > 0).then_some(CaseRemark::Unread(unread)))
            .collect();
        errors
            .into_iter()
            .take(MAX_EXPLAINED)
            .map(|error| self.explain_one(error, &evidence, ours, &remarks))
            .collect()
    }

    fn explain_one(
        &self,
        error: CaseError,
        evidence: &Evidence,
        ours: &Rules,
        general: &[CaseRemark],
    ) -> Explanation {
        let CaseError { id, finding, times, time, places, beside, .. } = error;
        let (facts, identified) =
            FactSources { chosen: &self.chosen, evidence, rules: ours, finding: &finding, beside }.settle();
        let rules = &facts.rules(ours);
        let models = &models_in_case(&finding, &facts);
        let situation = Situation {
            finding: &finding,
            evidence,
            facts: &facts,
            identified: identified.as_ref(),
            rules,
            models,
        };
        let cures::CurePlanner { cures, insight, remarks: own, .. } = cures::plan(&situation);
        let is_guessed = facts
            .platform
            .as_ref()
            .is_some_and(|it| matches!(it.origin, FactOrigin::Entry | FactOrigin::Assumed));
        let is_refused = evidence.catalog.as_ref().is_some_and(|file| file.is_refused());
        let caveat = facts.version.as_deref().and_then(newer_version_caveat);
        let remarks = [
            identified
                .as_ref()
                .map(|found| CaseRemark::Digest { scope: found.scope.clone(), holder: found.holder }),
            facts
                .selection()
                .filter(|_| is_guessed)
                .map(|selection| CaseRemark::AssumedPlatform(selection.scope())),
            caveat
                .or(rules.caveat().filter(|_| rules.basis() == Basis::Chosen).map(str::to_owned))
                .map(CaseRemark::NewerVersion),
            (is_refused && finding.cause != Cause::InvalidCatalog).then_some(CaseRemark::RefusedCatalog),
            evidence
                .catalog
                .as_ref()
                .filter(|_| evidence.earlier.is_some() && !self.is_order_given)
                .map(|file| CaseRemark::TakenAsCurrent(file.name.clone())),
            evidence
                .catalog
                .as_ref()
                .map(|file| file.checked.report.failing_entries)
                .filter(|entries| *entries > 0)
                .map(CaseRemark::FailingEntries),
        ];
        let untold = || ErrorId::Untold {
            piece: self.pieces.first().map(|piece| piece.number),
            model: facts.model.as_ref().map(|model| model.value.clone()),
            cause: finding.cause,
        };
        let setup = CustomerSetup {
            catalog_name: evidence.catalog.as_ref().map(|file| file.name.clone()),
            catalog: situation.catalog().clone(),
            is_refused,
            rules: rules.clone(),
            models: models.clone(),
            choice: situation.setup().map(|setup| setup.selection),
            effort: situation.effort(),
        };
        Explanation {
            id: id.unwrap_or_else(untold),
            cause: finding.cause,
            refused_by: finding.refuser,
            probable: finding.probable,
            times,
            time,
            source: places.first().map(|place| self.pieces[place.piece].name.clone()),
            places,
            remarks: remarks.into_iter().flatten().chain(own).chain(general.iter().cloned()).collect(),
            has_key: self.pieces.iter().any(|piece| piece.clues.has_key),
            setup,
            cures,
            insight,
            facts,
            finding,
        }
    }
}
