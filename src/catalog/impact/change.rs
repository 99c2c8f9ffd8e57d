//! What happened to one entry between two versions of a file, and what that means for interrupted tasks.
//!
//! A task stores a *digest*, a hash of its model's entry and of the catalog's revision, and resumes only if
//! that digest is still the same. For example, changing an entry's default effort is a `Changed` whose
//! verdict is `Blocked`, for the reason `Behaviour`.

use std::sync::Arc;

use serde_json::Value;

use crate::upstream::eigent::resume::ResumeVerdict;
use crate::upstream::eigent::{Entry, Field, PLACEHOLDER_REVISION, Scope, Transport, is_legacy};
use crate::upstream::platforms;

/// A value in the earlier version of a file, and in the later one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BeforeAfter<T> {
    pub before: T,
    pub after: T,
}

/// What happened to an entry. The most serious kind sorts first.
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

/// A key that changes a digest, with the part of its value that differs, as text for the user.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DigestCause {
    pub key: &'static str,
    pub before: String,
    pub after: String,
}

/// Why a change has its verdict. A "legacy" model is one whose efforts Eigent guesses from its name when it
/// has no entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VerdictReason {
    /// The release of Eigent reads no catalog.
    NotRead,
    /// The entry's platform is an alias, so no task uses the entry.
    NeverMatched,
    /// The entry had the placeholder revision, and gets another. Modelcap gives that made-up revision to a
    /// built-in entry whose real one isn't public.
    ReplacesPlaceholder,
    /// The digest changes, although every request stays the same.
    Cosmetic,
    /// The digest changes, and so do the requests.
    Behaviour,
    /// The model loses its override, which is a single entry that takes the catalog's place for it.
    OverrideRemoved,
    /// A legacy model loses its entry.
    FallsBackToLegacy,
    /// Any other model loses its entry.
    FallsBackToUnknown,
    /// The model gains an override.
    OverrideAdded,
    /// A legacy model gains an entry.
    WasLegacy,
    /// The model gains an entry that moves its tasks from Chat Completions to Responses.
    TransportMoves,
    /// The model gains an entry that keeps its transport, but this release compares only the digests.
    NoException,
    /// The model gains an entry that keeps its transport, which is the API that carries its requests. This
    /// release makes an exception for that, and resumes the task although its digest differs.
    TransportStays,
}

/// The versions of an entry whose digest differs between two files.
#[derive(Clone, Debug)]
pub(super) enum EntryVersions {
    Added(Arc<Entry>),
    Changed(BeforeAfter<Arc<Entry>>),
    Removed(Arc<Entry>),
}

impl EntryVersions {
    /// The entry in the later file, or in the earlier one if it was removed.
    pub fn latest(&self) -> &Arc<Entry> {
        match self {
            Self::Added(entry) | Self::Removed(entry) => entry,
            Self::Changed(entries) => &entries.after,
        }
    }

    pub fn before(&self) -> Option<&Arc<Entry>> {
        match self {
            Self::Added(_) => None,
            Self::Changed(entries) => Some(&entries.before),
            Self::Removed(entry) => Some(entry),
        }
    }

    pub fn after(&self) -> Option<&Arc<Entry>> {
        match self {
            Self::Added(entry) => Some(entry),
            Self::Changed(entries) => Some(&entries.after),
            Self::Removed(_) => None,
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

/// An entry whose digest differs between two files, with the verdict for the tasks on its model.
#[derive(Clone, Debug)]
pub struct EntryChange {
    versions: EntryVersions,
    /// The keys of a changed entry that differ. It is empty if only the top-level revision changes the
    /// digest.
    pub fields: Vec<Field>,
    verdict: ResumeVerdict,
    /// Whether the files are overrides, and not catalogs.
    is_override: bool,
}

impl EntryChange {
    pub(super) fn new(versions: EntryVersions, verdict: ResumeVerdict, is_override: bool) -> Self {
        let fields = match &versions {
            // A new top-level revision changes the digest of every entry. Most entries are then the same
            // `Arc` before and after, and need no comparison.
            EntryVersions::Changed(BeforeAfter { before, after }) if !Arc::ptr_eq(before, after) => {
                before.differences(after)
            }
            _ => Vec::new(),
        };
        Self { versions, fields, verdict, is_override }
    }

    pub fn kind(&self) -> ChangeKind {
        self.versions.kind()
    }

    /// The entry in the later file, or in the earlier one if it was removed.
    pub fn entry(&self) -> &Arc<Entry> {
        self.versions.latest()
    }

    /// The entry's platform and model.
    pub fn scope(&self) -> &Scope {
        &self.entry().scope
    }

    pub fn before(&self) -> Option<&Arc<Entry>> {
        self.versions.before()
    }

    pub fn after(&self) -> Option<&Arc<Entry>> {
        self.versions.after()
    }

    /// Whether a task that started on this model before the change resumes, if Eigent accepts the later file.
    pub fn verdict(&self) -> ResumeVerdict {
        self.verdict
    }

    /// Whether the entry existed before, and the tasks that used it won't resume.
    pub fn blocks_resume(&self) -> bool {
        self.before().is_some() && self.verdict == ResumeVerdict::Blocked
    }

    /// Whether the entry itself was added, removed or edited, and not only the top-level revision.
    pub fn entry_itself_differs(&self) -> bool {
        self.kind() != ChangeKind::Changed || !self.fields.is_empty()
    }

    /// Whether the digest changes although every request stays the same. Replacing a placeholder doesn't
    /// count.
    pub fn is_cosmetic(&self) -> bool {
        let EntryVersions::Changed(BeforeAfter { before, after }) = &self.versions else { return false };
        !self.replaces_placeholder() && behaves_like(before, after)
    }

    /// Whether the entry had the placeholder revision and gets another, which is how a placeholder is fixed.
    pub fn replaces_placeholder(&self) -> bool {
        let EntryVersions::Changed(BeforeAfter { before, after }) = &self.versions else { return false };
        before.revision == PLACEHOLDER_REVISION && after.revision != before.revision
    }

    /// Why the change has its verdict.
    pub fn reason(&self) -> VerdictReason {
        if is_never_matched(self.scope()) {
            return VerdictReason::NeverMatched;
        }
        match self.verdict {
            // The digest differs, so tasks can be unaffected only if the release doesn't read the file.
            ResumeVerdict::Resumes => VerdictReason::NotRead,
            ResumeVerdict::ResumesByException => VerdictReason::TransportStays,
            ResumeVerdict::Blocked => self.reason_for_blocking(),
        }
    }

    fn reason_for_blocking(&self) -> VerdictReason {
        let is_legacy = is_legacy(self.scope());
        match self.kind() {
            ChangeKind::Changed if self.replaces_placeholder() => VerdictReason::ReplacesPlaceholder,
            ChangeKind::Changed if self.is_cosmetic() => VerdictReason::Cosmetic,
            ChangeKind::Changed => VerdictReason::Behaviour,

            ChangeKind::Removed if self.is_override => VerdictReason::OverrideRemoved,
            ChangeKind::Removed if is_legacy => VerdictReason::FallsBackToLegacy,
            ChangeKind::Removed => VerdictReason::FallsBackToUnknown,

            ChangeKind::Added if self.is_override => VerdictReason::OverrideAdded,
            ChangeKind::Added if is_legacy => VerdictReason::WasLegacy,
            // A task on a model with no entry and no legacy name used Chat Completions.
            ChangeKind::Added if task_transport(self.entry()) == Transport::Chat => {
                VerdictReason::NoException
            }
            ChangeKind::Added => VerdictReason::TransportMoves,
        }
    }

    /// How `field` differs in a changed entry, or `None` if it doesn't.
    pub fn cause(&self, field: Field) -> Option<DigestCause> {
        let EntryVersions::Changed(BeforeAfter { before, after }) = &self.versions else { return None };
        if !self.fields.contains(&field) {
            return None;
        }
        Some(DigestCause {
            key: field.key(),
            before: describe_value(field, before, after),
            after: describe_value(field, after, before),
        })
    }
}

/// The value of `field` in `entry`, as text. For the mapping, the text has only the pairs that `other` lacks.
fn describe_value(field: Field, entry: &Entry, other: &Entry) -> String {
    match field {
        Field::Mapping => {
            let differing = entry
                .mapping
                .iter()
                .filter(|&(asked, sent)| other.mapping.get(asked) != Some(sent));
            comma_separated(differing.map(|(asked, sent)| format!("{asked}: {sent}")))
        }
        Field::Efforts => comma_separated(entry.efforts.iter().map(ToString::to_string)),
        Field::Transports => comma_separated(entry.transports.iter().map(ToString::to_string)),
        _ => match entry.value(field) {
            // The quotes let the user see any padding.
            Value::String(name) if matches!(field, Field::Platform | Field::Model) => format!("\"{name}\""),
            Value::String(text) => text,
            value => value.to_string(),
        },
    }
}

fn comma_separated(items: impl Iterator<Item = String>) -> String {
    let text = items.collect::<Vec<_>>().join(", ");
    if text.is_empty() { "(not set)".to_owned() } else { text }
}

/// The transport that a task's digest is made with: that of a request with tools and without `api_mode`.
pub(super) fn task_transport(entry: &Entry) -> Transport {
    let has_tools = true;
    let api_mode = None;
    entry.transport(has_tools, api_mode)
}

/// Whether no task can use an entry with these names. That is so if the platform is an alias, because Eigent
/// replaces an alias before it looks for an entry.
pub fn is_never_matched(scope: &Scope) -> bool {
    platforms::find_alias(&scope.platform).is_some()
}

/// Whether Eigent builds the same requests from both entries, whatever their names, revisions and order of
/// efforts.
pub fn behaves_like(entry: &Entry, other: &Entry) -> bool {
    // The mapping's keys are the supported efforts, so those need no comparison of their own.
    entry.mapping == other.mapping
        && entry.default_effort == other.default_effort
        && entry.transports == other.transports
        && entry.default_transport == other.default_transport
        && entry.tools_transport == other.tools_transport
}
