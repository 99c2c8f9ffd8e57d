//! The entries that cures propose. Each is valid, or is not proposed.

use crate::eigent::{Catalog, Effort, Entry, MAX_REVISION, Mapping, Scope, Selection, Transport, resolve};

const FIRST_REVISION: &str = "registered.1";

/// An entry for an unregistered model, on the transports that Eigent uses for it today.
pub(super) fn fresh(scope: &Scope, efforts: &[Effort]) -> Option<Entry> {
    let today = resolve(Some(&Catalog::default()), &Selection::of_scope(scope), true).ok()?;
    let has_responses = matches!(&*scope.platform, "openai" | "azure");
    valid(Entry {
        revision: FIRST_REVISION.to_owned(),
        platform: scope.platform.to_string(),
        model: scope.model.to_string(),
        scope: scope.clone(),
        efforts: efforts.to_vec(),
        default_effort: Effort::Medium.nearest(efforts)?,
        mapping: Mapping::identity(efforts),
        transports: if has_responses { Transport::ALL.to_vec() } else { vec![Transport::Chat] },
        default_transport: Transport::Chat,
        tools_transport: Some(today.transport).filter(|transport| *transport == Transport::Responses),
    })
}

pub(super) fn copied(base: &Entry, scope: &Scope) -> Option<Entry> {
    valid(Entry { revision: FIRST_REVISION.to_owned(), ..base.renamed(&scope.platform, &scope.model) })
}

/// Without the efforts whose sent value is not `accepted`. If that leaves none, with just those.
pub(super) fn narrowed(entry: &Entry, accepted: &[Effort]) -> Option<Entry> {
    let mut mapping: Mapping = entry.mapping.iter().filter(|(_, sent)| accepted.contains(sent)).collect();
    let mut efforts: Vec<_> = entry.efforts.iter().copied().filter(|e| mapping.get(*e).is_some()).collect();
    if efforts.is_empty() {
        (efforts, mapping) = (accepted.to_vec(), Mapping::identity(accepted));
    }
    let default_effort = entry.default_effort.nearest(&efforts)?;
    valid(Entry { efforts, mapping, default_effort, ..entry.clone() })
}

/// With each sent value moved to the nearest that is `accepted`.
pub(super) fn remapped(entry: &Entry, accepted: &[Effort]) -> Option<Entry> {
    let moved = entry.mapping.iter().map(|(asked, sent)| Some((asked, sent.nearest(accepted)?)));
    valid(Entry { mapping: moved.collect::<Option<_>>()?, ..entry.clone() })
}

pub(super) fn widened(entry: &Entry, effort: Effort, sent: Effort) -> Option<Entry> {
    let mut entry = entry.clone();
    let at = entry.efforts.iter().rposition(|other| *other < effort).map_or(0, |before| before + 1);
    entry.efforts.insert(at, effort);
    entry.mapping.set(effort, Some(sent));
    valid(entry)
}

pub(super) fn on_both_transports(entry: &Entry) -> Entry {
    Entry { transports: Transport::ALL.to_vec(), ..entry.clone() }
}

pub(super) fn tools_over_responses(entry: &Entry) -> Entry {
    Entry { tools_transport: Some(Transport::Responses), ..on_both_transports(entry) }
}

/// With the next revision: `a` becomes `a.1`, and `a.1` becomes `a.2`.
pub(super) fn revised(entry: Entry) -> Entry {
    let numbered = entry.revision.rsplit_once('.').and_then(|(stem, n)| Some((stem, n.parse::<u32>().ok()?)));
    let (stem, n) = numbered.unwrap_or((&entry.revision, 0));
    let suffix = format!(".{}", u64::from(n) + 1);
    let revision = stem.chars().take(MAX_REVISION - suffix.len()).chain(suffix.chars()).collect();
    Entry { revision, ..entry }
}

fn valid(entry: Entry) -> Option<Entry> {
    Entry::from_value(&entry.to_value())
}
