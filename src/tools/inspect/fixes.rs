//! The entries that would get a stopped effort further.

use super::Answer;
use crate::catalog::check::{ProviderFix, provider_fix};
use crate::catalog::document::{Edit, edited};
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::wire::{self, EntryTrips};

pub struct EntryFix {
    pub label: String,
    pub entry: Entry,
}

impl Answer {
    /// None for a model that has no entry, which needs one first.
    pub fn fixes(&self, effort: Effort) -> Vec<EntryFix> {
        let Some(entry) = self
            .eigent
            .capability
            .as_ref()
            .and_then(|capability| capability.entry.as_deref())
        else {
            return Vec::new();
        };
        let mut fixes = Vec::new();
        let mut offer = |label: String, edits: Vec<Edit>| {
            fixes.extend(edited(entry, edits).map(|entry| EntryFix { label, entry }))
        };
        if entry.mapping.get(effort).is_none() {
            if let Some(sent) = effort.nearest(&entry.mapping.sent_levels()).filter(|sent| *sent != effort) {
                offer(format!("Send {effort} as {sent}"), Edit::sending((effort, sent)).into());
            }
            let model = self.serving.model.as_ref().filter(|model| model.efforts.is_some());
            let as_asked = Edit::sending((effort, effort)).into();
            if model.is_some_and(|model| model.certain_efforts().contains(&effort)) {
                offer(format!("Send {effort} as asked"), as_asked);
            } else if model.is_none_or(|model| model.disputed.contains(&effort)) {
                offer(format!("Send {effort} as asked, if the provider takes it"), as_asked);
            }
        }
        let trip = self.eigent.grid.columns[usize::from(self.eigent.agent.tools)].trip(Some(effort));
        for ProviderFix { label, edits } in trip
            .provider_failures()
            .iter()
            .filter_map(|failure| provider_fix(entry, failure))
        {
            offer(label, edits);
        }
        let trips = |entry| EntryTrips::of(entry, &self.rules, &self.models);
        let fitted = wire::fitted(entry, &self.models).entry;
        if trips(entry).client.is_some() && trips(&fitted).client.is_none() {
            fixes.push(EntryFix { label: "Keep it on Chat Completions".to_owned(), entry: fitted });
        }
        fixes
    }
}
