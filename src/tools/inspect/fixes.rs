//! The entries that would get a stopped effort further.

use super::Answer;
use crate::catalog::document::{Edit, edited};
use crate::upstream::eigent::{Effort, Entry, Field};
use crate::upstream::wire;

pub struct EntryFix {
    pub label: String,
    pub entry: Entry,
}

impl Answer {
    /// None for a model that has no entry, which needs one first.
    pub fn fixes(&self, effort: Effort) -> Vec<EntryFix> {
        let Some(entry) = self.eigent.capability.as_ref().and_then(|capability| capability.entry.as_deref())
        else {
            return Vec::new();
        };
        let fix = |label: String, edits: [Edit; 2]| Some(EntryFix { label, entry: edited(entry, edits)? });
        let is_unlisted = entry.mapping.get(effort).is_none();
        let nearest =
            effort.nearest(&entry.mapping.sent_levels()).filter(|sent| is_unlisted && *sent != effort);
        let transport = self.tools_trouble().and_then(|trouble| trouble.cure());
        let fitted = Some(wire::fitted(entry).entry)
            .filter(|it| wire::trouble(entry).is_some() && wire::trouble(it).is_none());
        [
            nearest.and_then(|sent| fix(format!("Send {effort} as {sent}"), Edit::sending((effort, sent)))),
            fix(format!("Send {effort} as asked, if the provider takes it"), Edit::sending((effort, effort)))
                .filter(|_| is_unlisted),
            transport.and_then(|transport| {
                fix(
                    format!("Send tools on {}", transport.label()),
                    Edit::using(Field::ToolsTransport, transport),
                )
            }),
            fitted.map(|entry| EntryFix { label: "Keep it on Chat Completions".to_owned(), entry }),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
