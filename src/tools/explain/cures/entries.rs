//! The variations of an entry that cures propose. None is offered before it has been tried.

use crate::upstream::eigent::{Effort, Entry, MAX_REVISION, Transport};

/// Without the efforts whose sent value is not `accepted`.
pub fn narrowed(entry: &Entry, accepted: &[Effort]) -> Option<Entry> {
    let mapping: crate::upstream::eigent::Mapping =
        entry.mapping.iter().filter(|(_, sent)| accepted.contains(sent)).collect();
    let efforts: Vec<_> =
        entry.efforts.iter().copied().filter(|effort| mapping.get(*effort).is_some()).collect();
    let default_effort = entry.default_effort.nearest(&efforts)?;
    Some(Entry { efforts, mapping, default_effort, ..entry.clone() })
}

/// With each sent value moved to the nearest that is `accepted`.
pub fn remapped(entry: &Entry, accepted: &[Effort]) -> Option<Entry> {
    let moved = entry.mapping.iter().map(|(asked, sent)| Some((asked, sent.nearest(accepted)?)));
    Some(Entry { mapping: moved.collect::<Option<_>>()?, ..entry.clone() })
}

pub fn sending(entry: &Entry, effort: Effort, sent: Effort) -> Entry {
    let mut entry = entry.clone();
    if !entry.efforts.contains(&effort) {
        let at = entry.efforts.iter().rposition(|other| *other < effort).map_or(0, |before| before + 1);
        entry.efforts.insert(at, effort);
    }
    entry.mapping.set(effort, Some(sent));
    entry
}

/// What the entry sends for the effort that is nearest to one that it lacks.
pub fn nearest_sent(entry: &Entry, effort: Effort) -> Option<Effort> {
    entry.mapping.get(effort.nearest(&entry.efforts)?)
}

/// With every effort. A model without an entry takes them all, and registering it must not turn one into a 422.
pub fn completed(entry: &Entry) -> Entry {
    let add = |wide: Entry, effort| {
        nearest_sent(entry, effort).map_or_else(|| wide.clone(), |sent| sending(&wide, effort, sent))
    };
    Effort::ALL.into_iter().fold(entry.clone(), add)
}

pub fn on_both_transports(entry: &Entry) -> Entry {
    Entry { transports: Transport::ALL.to_vec(), ..entry.clone() }
}

pub fn tools_on_responses(entry: &Entry) -> Entry {
    Entry { tools_transport: Some(Transport::Responses), ..on_both_transports(entry) }
}

pub fn all_on_responses(entry: &Entry) -> Entry {
    Entry { default_transport: Transport::Responses, ..tools_on_responses(entry) }
}

/// With the next revision: `a` becomes `a.1`, and `a.1` becomes `a.2`.
pub fn revised(entry: Entry) -> Entry {
    let numbered = entry.revision.rsplit_once('.').and_then(|(stem, n)| Some((stem, n.parse::<u32>().ok()?)));
    let (stem, n) = numbered.unwrap_or((&entry.revision, 0));
    let suffix = format!(".{}", u64::from(n) + 1);
    let revision = stem.chars().take(MAX_REVISION - suffix.len()).chain(suffix.chars()).collect();
    Entry { revision, ..entry }
}
