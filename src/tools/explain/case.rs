//! One customer's things, and what they add up to.

use super::errors::{self, CaseError, Complaint};
use super::evidence::Evidence;
use super::explanation::{CaseRemark, Explanation};
use super::facts::{CaseFact, Chosen, FactSources};
use super::finding::{Cause, Diagnosis};
use super::material::{Piece, PieceContent, PieceKind};
use super::situation::Situation;
use super::symptom::Symptom;
use super::{follow, order};
use crate::upstream::eigent::Rules;

/// Explaining tries every fix, and nobody reads more errors than this.
const MAX_EXPLAINED: usize = 50;

/// The default is a new case. A clone is cheap.
#[derive(Clone, Debug, Default)]
pub struct Case {
    pieces: Vec<Piece>,
    pub chosen: Chosen,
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

    /// The one to reply with comes first, and then the other errors, the newest first. None for an empty case.
    /// Of `ours`, only the built-in catalog is used, which may be an installation's own.
    pub fn explain(&self, ours: &Rules) -> Vec<Explanation> {
        if self.pieces.is_empty() && self.chosen.symptom.is_none() && self.chosen.model.trim().is_empty() {
            return Vec::new();
        }
        let evidence = Evidence::gather(&self.pieces);
        let (complaint, mut errors) = errors::gather(&evidence, self.chosen.symptom);
        let remarks = self.remarks(&evidence, errors.len());
        errors.truncate(MAX_EXPLAINED);
        let inquiry = Inquiry { chosen: &self.chosen, evidence: &evidence, ours };
        let mut explanations = match complaint {
            Some(complaint) => inquiry.answer(&complaint, errors),
            None => inquiry.look_over(errors),
        };
        for explanation in &mut explanations {
            explanation.remarks.extend(remarks.iter().cloned());
        }
        explanations
    }

    /// Those that hold whichever error is explained.
    fn remarks(&self, evidence: &Evidence, errors: usize) -> Vec<CaseRemark> {
        let mut remarks = Vec::new();
        if let Some(file) = &evidence.catalog
            && evidence.earlier.is_some()
            && !self.is_order_given
        {
            remarks.push(CaseRemark::TakenAsCurrent(file.name.clone()));
        }
        for piece in &self.pieces {
            if let PieceContent::PassedOver(why) = &*piece.content {
                remarks.push(CaseRemark::PassedOver(piece.name.clone(), why.clone()));
            }
        }
        let in_logs: usize = self.pieces.iter().filter_map(Piece::log).map(|log| log.unread).sum();
        let unread = in_logs + errors.saturating_sub(MAX_EXPLAINED);
        if unread > 0 {
            remarks.push(CaseRemark::Unread(unread));
        }
        remarks
    }
}

/// Decides what leads: an error that a program printed, or what the customer's setup shows.
struct Inquiry<'a> {
    chosen: &'a Chosen,
    evidence: &'a Evidence<'a>,
    ours: &'a Rules,
}

impl<'a> Inquiry<'a> {
    fn answer(&self, complaint: &Complaint<'a>, errors: Vec<CaseError<'a>>) -> Vec<Explanation> {
        let (fitting, others): (Vec<_>, Vec<_>) = errors
            .into_iter()
            .partition(|error| complaint.is_explained_by(error) && !self.is_of_another_model(error));
        let followed = match fitting.first() {
            Some(error) if !error.is_quoted && !error.is_about_something_else() => None,
            Some(error) => Some(self.follow(complaint)).filter(|followed| outranks(followed, error)),
            None => Some(self.follow(complaint)),
        };
        let fitting = fitting.into_iter().map(|error| self.explain(error, Some(&complaint.symptom)));
        let others = others.into_iter().map(|error| {
            // The model that the engineer named is that of the complaint, and not of this error.
            let only_release = Chosen { release: self.chosen.release, ..Chosen::default() };
            let chosen = if self.is_of_another_model(&error) { &only_release } else { self.chosen };
            Inquiry { chosen, ..*self }.explain(error, None)
        });
        followed.into_iter().chain(fitting).chain(others).collect()
    }

    /// For a case in which nobody complains of anything. Its files are examined unless it has an error to explain.
    fn look_over(&self, mut errors: Vec<CaseError<'a>>) -> Vec<Explanation> {
        errors.sort_by_key(|error| self.is_of_another_model(error));
        let is_all_history = !errors.is_empty() && errors.iter().all(|error| error.is_quoted);
        let says_little = is_all_history
            || errors
                .iter()
                .all(|error| error.finding.cause == Cause::Unrecognized && error.finding.digest.is_none());
        let mut explanations: Vec<_> = errors.into_iter().map(|error| self.explain(error, None)).collect();
        if !says_little {
            return explanations;
        }
        let nothing = CaseError::untold();
        let situation = self.situation(&nothing, None);
        let is_asked = !self.chosen.model.trim().is_empty() && self.evidence.pieces.is_empty();
        let found = follow::cause_in_files(&situation).or_else(|| {
            let of_trip = is_asked.then(|| follow::cause_of(Symptom::Fails, None, &situation));
            of_trip.filter(|found| found.cause != Cause::Unrecognized)
        });
        match found {
            Some(finding) => {
                let at = if finding.cause == Cause::InvalidCatalog || is_all_history {
                    0
                } else {
                    explanations.len()
                };
                explanations.insert(at, self.explain(CaseError { finding, ..nothing }, None));
            }
            None if explanations.is_empty() || is_all_history => {
                explanations.insert(0, Explanation::new(nothing, situation))
            }
            None => {}
        }
        explanations
    }

    fn is_of_another_model(&self, error: &CaseError) -> bool {
        let chosen = self.chosen.model.trim();
        !chosen.is_empty() && error.logged.is_some_and(|logged| !logged.eq_ignore_ascii_case(chosen))
    }

    fn follow(&self, complaint: &Complaint<'a>) -> Explanation {
        let error = complaint.notice.clone().unwrap_or_else(CaseError::untold);
        let situation = self.situation(&error, Some(&complaint.symptom));
        let notice = complaint.notice.as_ref().map(|notice| &notice.finding);
        let finding: Diagnosis = follow::cause_of(complaint.symptom.value, notice, &situation);
        Explanation::new(CaseError { finding, ..error }, situation)
    }

    fn explain(&self, error: CaseError<'a>, symptom: Option<&CaseFact<Symptom>>) -> Explanation {
        let situation = self.situation(&error, symptom);
        Explanation::new(error, situation)
    }

    fn situation(&self, error: &CaseError<'a>, symptom: Option<&CaseFact<Symptom>>) -> Situation<'a> {
        let Self { chosen, evidence, ours } = *self;
        let finding = &error.finding;
        let (symptom, beside) = (symptom.cloned(), error.beside.clone());
        let facts = FactSources { chosen, evidence, rules: ours, finding, symptom, beside }.settle();
        Situation::new(evidence, facts, finding, ours)
    }
}

/// Whether what the setup shows comes before an error that is quoted, or is about something else.
fn outranks(followed: &Explanation, error: &CaseError) -> bool {
    let is_found = followed.is_cause_found() && !followed.probable;
    // A task that can't get past Eigent never reaches the provider, so the provider's error is an older one.
    is_found && (error.is_quoted || !followed.finding.is_from_outside())
}
