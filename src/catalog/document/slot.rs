//! One entry's place in the text, and what its own text decides.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;

use crate::base::json::{Node, is_too_deep};
use crate::upstream::eigent::{Entry, Field, Scope};

/// Follows an entry through edits, renaming included. No two documents share one unless one is a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EntryId(u64);

#[derive(Clone, Debug)]
pub struct Slot {
    pub id: EntryId,
    pub span: Range<usize>,
    pub reading: Arc<ParsedEntry>,
    /// The text has changed since it was read.
    pub(super) is_stale: bool,
}

impl Slot {
    fn new(span: Range<usize>, reading: ParsedEntry) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: EntryId(NEXT.fetch_add(1, Ordering::Relaxed)),
            span,
            reading: reading.into(),
            is_stale: false,
        }
    }

    /// The plain entry that `rest` starts with, if it does.
    pub(super) fn plain(rest: Node) -> Option<Self> {
        let (entry, length) = Entry::from_plain_text(rest.text)?;
        Some(Self::new(
            rest.start..rest.start + length,
            ParsedEntry { is_plain: true, content: Ok(Arc::new(entry)) },
        ))
    }
}

#[derive(Debug)]
pub struct ParsedEntry {
    /// Valid, with no repeated key: there is nothing to look for in its structure.
    pub is_plain: bool,
    content: Result<Arc<Entry>, Box<InvalidNames>>,
}

/// What can be told of an entry that Eigent refuses.
#[derive(Debug)]
struct InvalidNames {
    platform: String,
    model: String,
    scope: Option<Scope>,
}

impl ParsedEntry {
    pub(super) fn new(node: Node) -> Self {
        let plain = Entry::from_plain_text(node.text).map(|(entry, _)| entry);
        let is_plain = plain.is_some();
        let entry = plain
            .or_else(|| Entry::from_value(&Some(node).filter(|node| !is_too_deep(node.text))?.to_value()?));
        let content = entry.map(Arc::new).ok_or_else(|| {
            let object = node.object();
            let name = |field: Field| object.as_ref()?.get(field.key())?.as_str();
            let (platform, model) = (name(Field::Platform), name(Field::Model));
            let scope = platform.as_ref().zip(model.as_ref()).map(|(p, m)| Scope::new(p, m));
            Box::new(InvalidNames {
                platform: platform.unwrap_or_default().into(),
                model: model.unwrap_or_default().into(),
                scope,
            })
        });
        Self { is_plain, content }
    }

    pub fn entry(&self) -> Option<&Arc<Entry>> {
        self.content.as_ref().ok()
    }

    pub fn scope(&self) -> Option<&Scope> {
        match &self.content {
            Ok(entry) => Some(&entry.scope),
            Err(names) => names.scope.as_ref(),
        }
    }

    /// The platform and the model as written. One that is not text is empty.
    pub fn names(&self) -> (&str, &str) {
        match &self.content {
            Ok(entry) => (&entry.platform, &entry.model),
            Err(names) => (&names.platform, &names.model),
        }
    }
}

/// Slots for `nodes`, keeping the readings of untouched entries and the ids of recognisable ones.
/// `met` has those of the new ones that are parsed already.
pub(super) fn renew(old: Vec<Slot>, met: Vec<Slot>, nodes: &[Node]) -> Vec<Slot> {
    let (mut old, mut met) = (old.into_iter().peekable(), met.into_iter().peekable());
    let (mut gone, mut fresh) = (Vec::new(), Vec::new());
    let mut slots = Vec::with_capacity(nodes.len());
    for node in nodes {
        gone.extend(std::iter::from_fn(|| old.next_if(|slot| slot.is_stale || slot.span.start < node.start)));
        let kept = old.next_if(|slot| slot.span == node.span());
        slots.push(kept.unwrap_or_else(|| {
            fresh.push(slots.len());
            while met.next_if(|slot| slot.span.start < node.start).is_some() {}
            met.next_if(|slot| slot.span == node.span())
                .unwrap_or_else(|| Slot::new(node.span(), ParsedEntry::new(*node)))
        }));
    }
    gone.extend(old);

    if let ([before], &[index]) = (&gone[..], &fresh[..]) {
        slots[index].id = before.id;
    } else if !gone.is_empty() {
        let mut ids: HashMap<_, _> =
            gone.iter().map(|slot| (slot.reading.scope().cloned(), slot.id)).collect();
        for index in fresh {
            let slot = &mut slots[index];
            slot.id = ids.remove(&slot.reading.scope().cloned()).unwrap_or(slot.id);
        }
    }
    slots
}
