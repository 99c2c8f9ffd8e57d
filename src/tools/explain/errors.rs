//! A case's distinct errors over all its pieces, and what the customer complains of.

use std::cmp::Reverse;

use jiff::civil::DateTime;

use super::evidence::Evidence;
use super::facts::{CaseFact, FactOrigin};
use super::finding::{Cause, Detail, Diagnosis, EigentNotice, OtherTopic, Rank, RejectedBy, Voice};
use super::material::{MentionedNames, Piece};
use super::symptom::Symptom;
use super::ticket::Message;
use crate::base::redact::Shown;

/// For each error. A log's own mentions are all there for next and previous.
const MAX_PLACES: usize = 1000;

/// One error of one case. It stays the same while other pieces come and go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ErrorId {
    /// The first piece that tells of it, and which of that piece's errors it is.
    Told { piece: u64, error: usize },
    /// No text tells of it, so the first piece and the model are all that set one complaint apart from the next.
    Untold { piece: Option<u64>, model: Option<String>, cause: Cause },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogPosition {
    /// An index into the case's pieces.
    pub piece: usize,
    /// From 1.
    pub line: usize,
}

#[derive(Clone, Default)]
pub struct CaseError<'a> {
    pub id: Option<ErrorId>,
    pub finding: Diagnosis,
    pub times: usize,
    pub time: Option<DateTime>,
    pub places: Vec<LogPosition>,
    /// The settings that are named beside it, and in which piece.
    pub beside: Option<(MentionedNames, &'a Shown)>,
    /// The model that the log's own line names.
    pub logged: Option<&'a str>,
    /// It stands only in the quoted history of a mail.
    pub is_quoted: bool,
}

impl CaseError<'_> {
    /// Stands for a failure that no text tells of.
    pub fn untold() -> Self {
        Self { times: 1, ..Self::default() }
    }

    /// The symptom that it shows, if it is only a notice of Eigent's that hides the error.
    fn symptom(&self) -> Option<Symptom> {
        match (&self.finding.detail, self.finding.rank) {
            (Detail::Notice(EigentNotice::Resume), _) => Some(Symptom::CannotResume),
            (_, Rank::GeneralNotice) => Some(Symptom::Fails),
            (_, Rank::Hint) if self.finding.rejected_by == Some(RejectedBy::Admission) => {
                Some(Symptom::Rejected)
            }
            _ => None,
        }
    }

    pub fn is_about_something_else(&self) -> bool {
        self.finding.rank == Rank::OtherError
    }
}

/// What the customer sees go wrong.
pub struct Complaint<'a> {
    pub symptom: CaseFact<Symptom>,
    /// Eigent's notice, if the case has one.
    pub notice: Option<CaseError<'a>>,
}

impl Complaint<'_> {
    /// Whether this error would show itself to the customer in that way.
    pub fn is_explained_by(&self, error: &CaseError) -> bool {
        let (cause, notice) = (error.finding.cause, self.notice.as_ref());
        if notice.is_some_and(|notice| notice.time > error.time && error.time.is_some()) {
            return false;
        }
        if error.is_quoted && error.is_about_something_else() {
            return false;
        }
        // A symptom that is only read from sentences is too uncertain to set an error aside.
        let is_certain = notice.is_some() || self.symptom.origin == FactOrigin::Chosen;
        match self.symptom.value {
            Symptom::CannotResume => cause.is_of_resume() || cause == Cause::InvalidCatalog,
            _ if !is_certain && !error.is_quoted && !error.is_about_something_else() => true,
            Symptom::Rejected if notice.is_some_and(|notice| notice.finding.rank == Rank::Hint) => {
                error.finding.rejected_by == Some(RejectedBy::Admission) || cause == Cause::UnsupportedEffort
            }
            Symptom::Rejected => !cause.is_of_resume() && !error.is_about_something_else(),
            Symptom::NoEffect => false,
            Symptom::Forgets => cause == Cause::ResponsesNotStored,
            Symptom::Fails => true,
        }
    }
}

/// The complaint, and the errors that name a cause, the newest first.
pub fn gather<'a>(
    evidence: &Evidence<'a>,
    chosen: Option<Symptom>,
) -> (Option<Complaint<'a>>, Vec<CaseError<'a>>) {
    let mut all = told(evidence.pieces);
    // What has no time was pasted, and so is what the customer writes about.
    all.sort_by_key(|error| {
        let place = error.places.last().map(|place| (place.piece, place.line));
        let is_firsthand = (!error.is_quoted, error.finding.voice == Voice::Printed);
        Reverse((is_firsthand, error.time.unwrap_or(DateTime::MAX), error.finding.rank, place))
    });
    let (notices, mut errors): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|error| error.symptom().is_some());
    let best = errors.iter().map(|error| error.finding.rank).max().unwrap_or_default();
    errors.retain(|error| match &error.finding.detail {
        _ if error.finding.rank == best => best > Rank::Scrap || notices.is_empty(),
        // With no time, these are most likely the wrapper of a better error.
        Detail::About(OtherTopic::Request | OtherTopic::Server | OtherTopic::Address) => error.time.is_some(),
        _ => error.is_about_something_else(),
    });
    let newest = errors.iter().filter_map(|error| error.time).max();
    let is_current =
        |notice: &CaseError| !notice.is_quoted && (notice.time.is_none() || notice.time >= newest);
    (complaint(evidence, chosen, notices.into_iter().find(is_current)), errors)
}

fn complaint<'a>(
    evidence: &Evidence<'a>,
    chosen: Option<Symptom>,
    notice: Option<CaseError<'a>>,
) -> Option<Complaint<'a>> {
    let chosen = chosen.map(|value| CaseFact { value, origin: FactOrigin::Chosen });
    let written = evidence.written_today(Message::symptom).map(CaseFact::in_piece);
    let shown = notice
        .as_ref()
        .and_then(CaseError::symptom)
        .map(|value| CaseFact { value, origin: FactOrigin::Error });
    // With a notice on the screen, the trouble is no silent one.
    let written =
        written.filter(|it| shown.is_none() || !matches!(it.value, Symptom::NoEffect | Symptom::Forgets));
    // That tasks fail says the least, so any other symptom narrows it down.
    let mut said: Vec<_> = if chosen.is_some() { [chosen, shown] } else { [shown, written] }
        .into_iter()
        .flatten()
        .collect();
    said.sort_by_key(|symptom| symptom.value == Symptom::Fails);
    Some(Complaint { symptom: said.into_iter().next()?, notice })
}

fn told(pieces: &[Piece]) -> Vec<CaseError<'_>> {
    let mut errors: Vec<CaseError> = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let Some(log) = piece.log() else { continue };
        let mut of_tally = Vec::new();
        for (error, tally) in log.tallies.iter().enumerate() {
            let logged = tally.logged.model.as_deref();
            let is_same = |known: &CaseError| {
                known.finding.is_like(&tally.finding)
                    && known.logged.zip(logged).is_none_or(|(one, other)| one == other)
            };
            let at = errors.iter().position(is_same).unwrap_or(errors.len());
            if at == errors.len() {
                let id = Some(ErrorId::Told { piece: piece.number, error });
                errors.push(CaseError {
                    id,
                    finding: tally.finding.clone(),
                    is_quoted: true,
                    ..CaseError::default()
                });
            }
            let known = &mut errors[at];
            known.finding.complete_from(&tally.finding);
            // Eigent's two logs, its journal and a paste all tell of the same failures.
            known.times = known.times.max(tally.times);
            known.time = known.time.max(tally.time);
            known.is_quoted &= tally.is_quoted;
            let names = tally.logged.clone().or(&tally.names);
            if names != MentionedNames::default() && (logged.is_some() || known.logged.is_none()) {
                known.beside = Some((names, &piece.name));
            }
            known.logged = known.logged.or(logged);
            of_tally.push(at);
        }
        for mention in log.mentions() {
            let places = &mut errors[of_tally[mention.error]].places;
            let place = LogPosition { piece: index, line: mention.line };
            if places.len() < MAX_PLACES && places.last() != Some(&place) {
                places.push(place);
            }
        }
    }
    errors
}
