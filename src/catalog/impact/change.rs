//! What happened to one entry, and what that means for the Runs that used its model.

use std::sync::Arc;

use serde_json::Value;

use crate::upstream::eigent::resume::Verdict;
use crate::upstream::eigent::{Entry, Field, Scope, Transport, UNCONFIRMED_REVISION, is_legacy};
use crate::upstream::platforms;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BeforeAfter<T> {
    pub before: T,
    pub after: T,
}

impl<T> BeforeAfter<T> {
    pub fn map<U>(self, mut each: impl FnMut(T) -> U) -> BeforeAfter<U> {
        BeforeAfter { before: each(self.before), after: each(self.after) }
    }
}

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ChangeKind {
    Removed,
    Changed,
    Added,
}

impl ChangeKind {
    pub fn as_str(self) -> &'static str {
        self.into()
    }
}

/// A key that moves a digest, with the part of its value that differs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DigestCause {
    pub key: &'static str,
    pub before: String,
    pub after: String,
}

/// Why a change has its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reason {
    /// The release reads no catalog.
    NotRead,
    NeverMatched,
    ReplacesPlaceholder,
    Cosmetic,
    Behaviour,
    OverrideRemoved,
    FallsBackToLegacy,
    FallsBackToUnknown,
    OverrideAdded,
    WasLegacy,
    TransportMoves,
    /// The release lacks the exception for a model that ran unregistered.
    NoException,
    TransportStays,
}

#[derive(Clone, Debug)]
pub(super) enum Sides {
    Added(Arc<Entry>),
    Changed(BeforeAfter<Arc<Entry>>),
    Removed(Arc<Entry>),
}

impl Sides {
    /// The entry as it is now, or as it was if it is gone.
    pub fn entry(&self) -> &Arc<Entry> {
        let (Self::Added(entry) | Self::Changed(BeforeAfter { after: entry, .. }) | Self::Removed(entry)) =
            self;
        entry
    }

    pub fn entries(&self) -> BeforeAfter<Option<&Arc<Entry>>> {
        match self {
            Self::Added(entry) => BeforeAfter { before: None, after: Some(entry) },
            Self::Changed(both) => BeforeAfter { before: Some(&both.before), after: Some(&both.after) },
            Self::Removed(entry) => BeforeAfter { before: Some(entry), after: None },
        }
    }

    pub fn kind(&self) -> ChangeKind {
        match self {
            Self::Added(_) => ChangeKind::Added,
            Self::Changed(_) => ChangeKind::Changed,
            Self::Removed(_) => ChangeKind::Removed,
        }
    }
}

#[derive(Clone, Debug)]
pub struct EntryChange {
    pub(super) sides: Sides,
    /// The entry's own keys that differ. Empty if only the top-level revision moves its digest.
    pub fields: Vec<Field>,
    verdict: Verdict,
    is_override: bool,
}

impl EntryChange {
    pub(super) fn new(sides: Sides, verdict: Verdict, is_override: bool) -> Self {
        let fields = match &sides {
            Sides::Changed(BeforeAfter { before, after }) if !Arc::ptr_eq(before, after) => {
                before.differences(after)
            }
            _ => Vec::new(),
        };
        Self { sides, fields, verdict, is_override }
    }

    pub fn kind(&self) -> ChangeKind {
        self.sides.kind()
    }

    /// The entry as it is now, or as it was if it is gone.
    pub fn entry(&self) -> &Arc<Entry> {
        self.sides.entry()
    }

    pub fn scope(&self) -> &Scope {
        &self.entry().scope
    }

    pub fn before(&self) -> Option<&Arc<Entry>> {
        self.sides.entries().before
    }

    pub fn after(&self) -> Option<&Arc<Entry>> {
        self.sides.entries().after
    }

    /// For attempts on this model that were admitted before, provided that Eigent accepts the file.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether it blocks Resume for an entry that existed.
    pub fn blocks(&self) -> bool {
        self.before().is_some() && self.verdict == Verdict::Blocked
    }

    /// Whether the entry itself differs, and not only the top-level revision.
    pub fn is_own(&self) -> bool {
        self.kind() != ChangeKind::Changed || !self.fields.is_empty()
    }

    /// Whether the digest moves although every request comes out the same.
    pub fn is_cosmetic(&self) -> bool {
        let Sides::Changed(BeforeAfter { before, after }) = &self.sides else { return false };
        !self.replaces_placeholder() && behaves_like(before, after)
    }

    /// Whether an entry trades the stand-in revision for another, which is the cure for it.
    pub fn replaces_placeholder(&self) -> bool {
        let Sides::Changed(BeforeAfter { before, after }) = &self.sides else { return false };
        before.revision == UNCONFIRMED_REVISION && after.revision != before.revision
    }

    pub fn reason(&self) -> Reason {
        let is_legacy = is_legacy(self.scope());
        match self.kind() {
            _ if is_never_matched(self.scope()) => Reason::NeverMatched,
            _ if self.verdict == Verdict::Resumes => Reason::NotRead,
            _ if self.verdict == Verdict::ResumesByException => Reason::TransportStays,
            ChangeKind::Changed if self.replaces_placeholder() => Reason::ReplacesPlaceholder,
            ChangeKind::Changed if self.is_cosmetic() => Reason::Cosmetic,
            ChangeKind::Changed => Reason::Behaviour,
            ChangeKind::Removed if self.is_override => Reason::OverrideRemoved,
            ChangeKind::Removed if is_legacy => Reason::FallsBackToLegacy,
            ChangeKind::Removed => Reason::FallsBackToUnknown,
            ChangeKind::Added if self.is_override => Reason::OverrideAdded,
            ChangeKind::Added if is_legacy => Reason::WasLegacy,
            ChangeKind::Added if self.entry().transport(true, None) == Transport::Chat => Reason::NoException,
            ChangeKind::Added => Reason::TransportMoves,
        }
    }

    pub fn cause(&self, field: Field) -> Option<DigestCause> {
        let Sides::Changed(BeforeAfter { before, after }) = &self.sides else { return None };
        let shown = |entry: &Entry, other: &Entry| match (field, entry.value(field)) {
            (Field::Mapping, _) => {
                let differing = entry
                    .mapping
                    .iter()
                    .filter(|&(asked, sent)| other.mapping.get(asked) != Some(sent));
                listed(differing.map(|(asked, sent)| format!("{asked}: {sent}")))
            }
            (Field::Efforts, _) => listed(entry.efforts.iter().map(ToString::to_string)),
            (Field::Transports, _) => listed(entry.transports.iter().map(ToString::to_string)),
            // Quotes show padding.
            (Field::Platform | Field::Model, Value::String(name)) => format!("\"{name}\""),
            (_, Value::String(text)) => text,
            (_, other) => other.to_string(),
        };
        self.fields.contains(&field).then(|| DigestCause {
            key: field.key(),
            before: shown(before, after),
            after: shown(after, before),
        })
    }
}

/// Eigent replaces a platform alias before it looks for an entry, so no task uses an entry that has one.
pub fn is_never_matched(scope: &Scope) -> bool {
    platforms::as_alias(&scope.platform).is_some()
}

/// Whether Eigent builds the same requests from both, whatever their names, revisions and order of efforts.
pub fn behaves_like(one: &Entry, other: &Entry) -> bool {
    // The mapping's keys are the efforts.
    one.mapping == other.mapping
        && one.default_effort == other.default_effort
        && one.transports == other.transports
        && one.default_transport == other.default_transport
        && one.tools_transport == other.tools_transport
}

fn listed(items: impl Iterator<Item = String>) -> String {
    let text = items.collect::<Vec<_>>().join(", ");
    if text.is_empty() { "(not set)".to_owned() } else { text }
}
