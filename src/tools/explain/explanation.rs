//! The answer to one error, as facts. `wording` gives its sentences, its reply and its JSON.

use super::cure::Cure;
use super::facts::{Facts, Holder};
use super::finding::{Cause, Finding, Refuser, Topic};
use crate::base::redact::Shown;
use crate::catalog::impact::{BeforeAfter, ChangeKind};
use crate::upstream::eigent::{Effort, Field, Scope};
use crate::upstream::wire::Trip;

#[derive(Clone, Debug, PartialEq)]
pub struct Explanation {
    pub cause: Cause,
    pub refused_by: Option<Refuser>,
    /// The wording is not a known one, or could be about verbosity.
    pub probable: bool,
    /// How often it happened.
    pub times: usize,
    /// Where the case tells of it, in order.
    pub places: Vec<Place>,
    pub facts: Facts,
    /// The least harm first, and the requests last.
    pub cures: Vec<Cure>,
    pub inspect: Option<Question>,
    pub(super) finding: Finding,
    /// The name of the piece that the first place is in.
    pub(super) source: Option<Shown>,
    pub(super) insight: Insight,
    pub(super) remarks: Vec<Remark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// An index into the case's pieces.
    pub piece: usize,
    /// From 1.
    pub line: usize,
}

/// What "Open in Inspect" carries over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub platform: String,
    pub model: String,
    pub effort: Option<Effort>,
    pub tools: bool,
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
    Changed(Changes),
    /// What becomes of each effort.
    Trips(Vec<Trip>),
    /// What a general notice can stand for.
    Checks(Vec<Check>),
}

/// What differs from the earlier catalog, for the model if it is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Changes {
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
pub enum Remark {
    Digest { scope: Scope, holder: Holder },
    UnknownDigest,
    AssumedPlatform(Scope),
    RefusedCatalog,
    OmittingEffortIsNoCure,
    OtherErrors(Vec<Topic>),
    Unread(usize),
}
