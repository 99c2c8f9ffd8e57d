//! A case's distinct errors over all its pieces, the newest first.

use std::cmp::Reverse;

use jiff::civil::DateTime;

use super::complaint::Complaint;
use super::evidence::Evidence;
use super::explanation::{ErrorId, LogPosition};
use super::finding::{Cause, Detail, Diagnosis, OtherTopic, Rank, Refuser};
use super::material::{MentionedNames, Piece, PieceKind};
use crate::base::redact::Shown;
use crate::catalog::impact::Comparison;
use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{ModelChoice, Rules};
use crate::upstream::models::Models;
use crate::upstream::wire;

/// For each error. A log's own mentions are all there for next and previous.
const MAX_PLACES: usize = 1000;

#[derive(Default)]
pub struct CaseError<'a> {
    pub id: Option<ErrorId>,
    pub finding: Diagnosis,
    pub times: usize,
    pub time: Option<DateTime>,
    pub places: Vec<LogPosition>,
    /// The settings that are named beside it, and in which piece.
    pub beside: Option<(MentionedNames, &'a Shown)>,
    /// The model that the log's own line names.
    logged: Option<&'a str>,
}

impl From<Diagnosis> for CaseError<'_> {
    fn from(finding: Diagnosis) -> Self {
        Self { finding, times: 1, ..Self::default() }
    }
}

/// Never empty.
pub fn errors<'a>(
    evidence: &Evidence<'a>,
    complaint: Option<Complaint>,
    rules: &Rules,
) -> Vec<CaseError<'a>> {
    let mut errors = told(evidence.pieces);
    let said = complaint
        .map(Complaint::diagnosis)
        .filter(|said| errors.iter().all(|known| !known.finding.is_like(said)));
    errors.extend(said.map(CaseError::from));
    let best = errors.iter().map(|error| error.finding.rank).max().unwrap_or_default();
    let newest = errors.iter().filter_map(|error| error.time).max();
    let has_admission = errors
        .iter()
        .any(|it| it.finding.rank >= Rank::Hint && it.finding.refuser == Some(Refuser::Admission));
    errors.retain(|error| match (error.finding.rank, &error.finding.detail) {
        (rank, _) if rank == best => true,
        (_, Detail::AdmissionRefused) => error.time.is_some() && error.time == newest && !has_admission,
        // With no time, these are most likely the wrapper of a better error.
        (_, Detail::About(OtherTopic::Request | OtherTopic::Server | OtherTopic::Address)) => {
            error.time.is_some()
        }
        (rank, _) => rank == Rank::OtherError,
    });
    // What has no time was pasted or said, and so is what the customer writes about.
    errors.sort_by_key(|error| {
        let place = error.places.last().map(|place| (place.piece, place.line));
        Reverse((error.time.unwrap_or(DateTime::MAX), error.finding.rank, place.is_none(), place))
    });
    let says_little = |error: &CaseError| {
        matches!(error.finding.rank, Rank::Scrap | Rank::OtherError) && error.finding.digest.is_none()
    };
    if errors.iter().all(says_little)
        && let Some(found) = in_attachments(evidence, rules)
    {
        errors.retain(|error| error.finding.rank > Rank::Scrap);
        errors.insert(if found.cause == Cause::InvalidCatalog { 0 } else { errors.len() }, found.into());
    }
    errors.extend(errors.is_empty().then(|| Diagnosis::default().into()));
    errors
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
            let id = Some(ErrorId::Told { piece: piece.number, error });
            errors.extend((at == errors.len()).then(|| CaseError { id, ..tally.finding.clone().into() }));
            let known = &mut errors[at];
            known.finding.complete_from(&tally.finding);
            // Eigent's two logs, its journal and a paste all tell of the same failures.
            (known.times, known.time) = (known.times.max(tally.times), known.time.max(tally.time));
            let names = tally.logged.clone().or(&tally.names);
            if names != MentionedNames::default() && (logged.is_some() || known.logged.is_none()) {
                known.beside = Some((names, &piece.name));
            }
            known.logged = known.logged.or(logged);
            of_tally.push(at);
        }
        for mention in log.mentions() {
            let (places, place) = (
                &mut errors[of_tally[mention.error]].places,
                LogPosition { piece: index, line: mention.line },
            );
            if places.len() < MAX_PLACES && places.last() != Some(&place) {
                places.push(place);
            }
        }
    }
    errors
}

/// What the files show to be wrong, though no text says so.
fn in_attachments(evidence: &Evidence, rules: &Rules) -> Option<Diagnosis> {
    let found = |cause, refuser| Diagnosis { cause, refuser: Some(refuser), ..Diagnosis::default() };
    if evidence.catalog.as_ref().is_some_and(|file| file.is_refused())
        || evidence.report.is_some_and(|report| !report.faults().is_empty())
    {
        return Some(found(Cause::InvalidCatalog, Refuser::Admission));
    }
    if evidence.override_file.as_ref().is_some_and(|file| file.is_refused()) {
        return Some(found(Cause::InvalidOverride, Refuser::Admission));
    }
    let now = evidence.catalog.as_ref()?.checked;
    let is_blocked = match (evidence.runs, &evidence.earlier) {
        (Some(runs), _) => {
            runs.iter().any(|run| run.predict(Some(&now.preview), rules) == Some(Verdict::Blocked))
        }
        (None, Some(earlier)) => {
            Comparison::new(earlier.checked, now, rules).changes().iter().any(|change| change.blocks())
        }
        (None, None) => false,
    };
    if is_blocked {
        return Some(Diagnosis {
            probable: evidence.runs.is_none(),
            ..found(Cause::ResumeCapabilityChanged, Refuser::Resume)
        });
    }
    // A log would show such a failure, if the model were in use.
    let entries = now
        .preview
        .entries()
        .iter()
        .filter(|_| now.report.failing_entries > 0 && !evidence.has(PieceKind::Log));
    let mut scopes = entries.map(|entry| &entry.scope);
    let fails = |scope: &&_| {
        wire::send(
            Some(&now.preview),
            &ModelChoice::of_scope(scope),
            &Default::default(),
            None,
            rules,
            Models::built_in(),
        )
        .client_failure()
        .is_some()
    };
    let (platform, model) = scopes.find(fails)?.written();
    Some(Diagnosis {
        detail: Detail::Foreseen,
        platform: Some(platform.to_owned()),
        model: Some(model.to_owned()),
        is_eigents_name: true,
        ..found(Cause::ClientRefused, Refuser::Client)
    })
}
