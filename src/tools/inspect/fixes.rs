//! Suggests changes to a model's entry for an effort that Eigent, its client or the provider stops.
//!
//! For example, if the entry stops at `high` and the user asks about `max`, the fixes may be "Send max as
//! high", which *clamps* it, and "Send max as asked". The *client* is the library through which Eigent calls
//! a provider.

use super::answer::Answer;
use super::sending::grid_column;
use crate::catalog::check::{ProviderFix, provider_fix};
use crate::catalog::document::{Edit, entry_after_edits};
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::wire::{self, EntrySimulations};

/// A changed entry that the user can pick from a menu.
pub struct EntryFix {
    /// The text of the menu item, such as "Send max as high".
    pub label: String,
    /// The whole entry after the change.
    pub entry: Entry,
}

impl EntryFix {
    /// Applies the edits to a copy of `entry`. Returns `None` if Eigent would reject the result.
    fn from_edits(label: String, entry: &Entry, edits: impl IntoIterator<Item = Edit>) -> Option<Self> {
        Some(Self { label, entry: entry_after_edits(entry, edits)? })
    }
}

impl Answer {
    /// The fixes that would get a request with `effort` further on its way to the model. There are none for a
    /// model without an entry, which needs an entry first.
    pub fn fixes(&self, effort: Effort) -> Vec<EntryFix> {
        let Some(capability) = &self.eigent.capability else {
            return Vec::new();
        };
        let Some(entry) = capability.entry.as_deref() else {
            return Vec::new();
        };

        let mut candidates = Vec::new();
        let entry_lacks_effort = entry.mapping.get(effort).is_none();
        if entry_lacks_effort {
            candidates.push(clamp_to_nearest(entry, effort));
            candidates.push(self.send_as_asked(entry, effort));
        }

        // The grid has a simulation for each effort, with tools and without. The chosen agent decides which.
        let simulation = grid_column(&self.eigent.grid, &self.eigent.agent).simulation(Some(effort));
        for failure in simulation.provider_failures() {
            if let Some(ProviderFix { label, edits }) = provider_fix(entry, failure) {
                candidates.push(EntryFix::from_edits(label, entry, edits));
            }
        }

        candidates.push(self.keep_on_chat_completions(entry));
        candidates.into_iter().flatten().collect()
    }

    /// The fix that allows `effort` and sends it unchanged. `None` if the model is known not to take
    /// `effort`.
    fn send_as_asked(&self, entry: &Entry, effort: Effort) -> Option<EntryFix> {
        let label = match &self.serving.model {
            Some(model) if model.certain_efforts().contains(&effort) => format!("Send {effort} as asked"),
            // The model's efforts are known, and no source counts this one among them.
            Some(model) if model.efforts.is_some() && !model.disputed.contains(&effort) => return None,
            // The model's efforts aren't known, or its sources disagree about this one.
            _ => format!("Send {effort} as asked, if the provider takes it"),
        };
        EntryFix::from_edits(label, entry, Edit::support_and_send_as((effort, effort)))
    }

    /// The fix that removes the transports which the client can't use, if that ends the client's trouble.
    fn keep_on_chat_completions(&self, entry: &Entry) -> Option<EntryFix> {
        let has_client_trouble =
            |entry: &Entry| EntrySimulations::of(entry, &self.rules, &self.models).client_trouble.is_some();

        let fitted = wire::fit_transports(entry, &self.models).entry;
        if has_client_trouble(entry) && !has_client_trouble(&fitted) {
            Some(EntryFix { label: "Keep it on Chat Completions".to_owned(), entry: fitted })
        } else {
            None
        }
    }
}

/// The fix that allows `effort` and sends it as the nearest effort that the entry sends already. `None` if
/// the nearest is `effort` itself, since that would be no clamp.
fn clamp_to_nearest(entry: &Entry, effort: Effort) -> Option<EntryFix> {
    let nearest = effort.nearest(&entry.mapping.sent_efforts())?;
    if nearest == effort {
        return None;
    }
    EntryFix::from_edits(
        format!("Send {effort} as {nearest}"),
        entry,
        Edit::support_and_send_as((effort, nearest)),
    )
}
