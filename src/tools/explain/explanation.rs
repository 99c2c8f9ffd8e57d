//! The answer to one error, as facts. `wording` gives its sentences, its reply and its JSON.

use super::cure::Cure;
use super::facts::{Facts, Holder};
use super::finding::{Cause, Diagnosis, Refuser};
use super::material::Unreadable;
use crate::base::redact::Shown;
use crate::base::report::Tone;
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::eigent::{Catalog, Effort, Field, ModelChoice, Rules, Scope};
use crate::upstream::models::Models;
use crate::upstream::wire::{self, Trip, Way};

/// One error of one case. It stays the same while other pieces come and go.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ErrorId {
    /// The first piece that tells of it, and which of that piece's errors it is.
    Told { piece: u64, error: usize },
    /// No text tells of it, so the first piece and the model are all that set one complaint apart from the next.
    Untold { piece: Option<u64>, model: Option<String>, cause: Cause },
}

#[derive(Clone, Debug)]
pub struct Explanation {
    pub id: ErrorId,
    pub cause: Cause,
    pub refused_by: Option<Refuser>,
    /// The wording is not a known one, or could be about verbosity.
    pub probable: bool,
    /// How often it happened.
    pub times: usize,
    /// When it last happened, on the clock of whoever wrote the log.
    pub time: Option<jiff::civil::DateTime>,
    /// Where the case tells of it, in order.
    pub places: Vec<LogPosition>,
    pub facts: Facts,
    /// The one to send first, and the requests last.
    pub cures: Vec<Cure>,
    pub setup: CustomerSetup,
    /// The customer has sent a key or a password.
    pub(super) has_key: bool,
    pub(super) finding: Diagnosis,
    /// The name of the piece that the first place is in.
    pub(super) source: Option<Shown>,
    pub(super) insight: Insight,
    pub(super) remarks: Vec<CaseRemark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogPosition {
    /// An index into the case's pieces.
    pub piece: usize,
    /// From 1.
    pub line: usize,
}

/// What the answer is about, for asking more of it.
#[derive(Clone, Debug)]
pub struct CustomerSetup {
    /// `None` where the built-in catalog is taken for theirs.
    pub catalog_name: Option<Shown>,
    /// Its valid entries.
    pub catalog: Catalog,
    pub is_refused: bool,
    pub rules: Rules,
    /// With what the error says of their model.
    pub models: Models,
    /// With their override. `None` unless the platform and the model are known.
    pub choice: Option<ModelChoice>,
    pub effort: Option<Effort>,
}

/// What the case adds to the error's own words.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Insight {
    #[default]
    None,
    /// Eigent 1.0.5 refuses `xhigh` and `max` for a legacy name.
    LegacyRefusal,
    /// Eigent 1.0.5 refuses any effort for a model that it does not know.
    UnknownRefusal,
    /// A stock Eigent gives this refusal, with a digest that cannot be traced.
    MaybeStock,
    Changed(CatalogChanges),
    /// What becomes of each effort.
    Trips(Vec<Trip>),
    /// What a general notice can stand for.
    Checks(Vec<Check>),
}

/// What differs from the earlier catalog, for the model if it is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CatalogChanges {
    pub revision: Option<BeforeAfter<String>>,
    pub entries: Vec<Changed>,
    pub invalid: Vec<Scope>,
    pub unlisted: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Changed {
    pub scope: Scope,
    pub kind: ChangeKind,
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspect {
    InvalidCatalog,
    BadOverride,
    ClientFailure,
    ChangedDigest,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub suspect: Suspect,
    /// `None` if the case cannot tell.
    pub holds: Option<bool>,
    /// What was found, if there is more to say than that it holds.
    pub insight: Insight,
}

/// For the engineer, and no part of the reply.
#[derive(Clone, Debug, PartialEq)]
pub enum CaseRemark {
    Digest {
        scope: Scope,
        holder: Holder,
    },
    UnknownDigest,
    /// The version is newer than any that is known, in words.
    NewerVersion(String),
    AssumedPlatform(Scope),
    RefusedCatalog,
    OmittingEffortIsNoCure,
    PassedOver(Shown, Unreadable),
    /// Of two catalogs, nobody has said which is which.
    TakenAsCurrent(Shown),
    FailingEntries(usize),
    Unread(usize),
}

impl Explanation {
    /// Where each effort ends up in the customer's setup. `None` unless the error is about an effort or its way.
    pub fn way(&self) -> Option<Way> {
        use Cause::*;
        let CustomerSetup { catalog, is_refused, rules, models, choice, .. } = &self.setup;
        let is_of_transport =
            matches!(self.cause, ToolsNeedResponses | ModelNeedsResponses | ResponsesUnavailable);
        let is_of_effort = matches!(
            self.cause,
            UnsupportedEffort | EffortParameterRejected | EffortForUnknownModel | NoEffect | ClientRefused
        );
        let (choice, catalog) = (
            choice.as_ref().filter(|_| is_of_effort || is_of_transport)?,
            Some(catalog).filter(|_| !is_refused),
        );
        let way = Way::new(choice, rules.resolve(catalog, choice, true).ok().as_ref(), |effort| {
            wire::send(catalog, choice, &Default::default(), Some(effort), rules, models)
        });
        let is_from_outside = matches!(self.refused_by, Some(Refuser::Gateway | Refuser::Provider));
        let is_unlisted = |sent: &str| {
            self.finding.effort.as_deref() == Some(sent)
                || self.finding.supported.as_ref().is_some_and(|listed| listed.iter().all(|it| it != sent))
        };
        let way = way.refused_there(|sent| {
            is_from_outside && (self.cause != UnsupportedEffort || sent.is_some_and(is_unlisted))
        });
        // A picture in which all goes well would contradict the error, whose cause the case then does not show.
        let is_telling =
            |lane: &wire::Lane| lane.stop.is_some() && (self.cause == NoEffect || lane.tone == Tone::Bad);
        (self.cause == NoEffect || way.lanes.iter().any(is_telling)).then_some(way)
    }
}
