//! Suggests changes to a model's catalog entry when a request fails. It can fail in Eigent, in the *client*
//! (the library through which Eigent calls a provider) or at the provider, and each has its own fixes.
//!
//! For example, if the entry's efforts end at `high` and the user asks about `max`, Eigent rejects the
//! request. The fixes may be "Send max as high", which *clamps* the effort, and "Send max as asked".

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

impl Answer {
    /// The fixes that would get a request with `effort` further on its way to the model. There are none for a
    /// model without an entry, which needs an entry first.
    pub fn fixes(&self, effort: Effort) -> Vec<EntryFix> {
        // The capability is what Eigent found when it looked the model up.
        let Some(capability) = &self.eigent.capability else {
            return Vec::new();
        };
        let Some(entry) = capability.entry.as_deref() else {
            return Vec::new();
        };

        let mut fixes = Vec::new();
        let entry_lacks_effort = entry.mapping.get(effort).is_none();
        if entry_lacks_effort {
            fixes.extend(clamp_to_nearest(entry, effort));
            fixes.extend(self.send_as_asked(entry, effort));
        }
        fixes.extend(self.fixes_for_provider_failures(entry, effort));
        fixes.extend(self.keep_on_chat_completions(entry));
        fixes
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

    /// A fix for each way in which the provider fails a request with `effort`, where an edit helps. An
    /// example is "Send tools on Responses".
    fn fixes_for_provider_failures(&self, entry: &Entry, effort: Effort) -> Vec<EntryFix> {
        // The grid has a simulated request for each effort, in one column with tools and one without. The
        // agent that was asked about decides which column counts.
        let column = grid_column(&self.eigent.grid, &self.eigent.agent);
        let simulation = column.simulation(Some(effort));

        let mut fixes = Vec::new();
        for failure in simulation.provider_failures() {
            if let Some(ProviderFix { label, edits }) = provider_fix(entry, failure) {
                fixes.extend(EntryFix::from_edits(label, entry, edits));
            }
        }
        fixes
    }

    /// The fix for a platform whose client can't use the Responses API. Every client has the other API, Chat
    /// Completions, so that is what `fit_transports` leaves. The fix is offered if the client has trouble
    /// with the entry as it is, and none after it.
    fn keep_on_chat_completions(&self, entry: &Entry) -> Option<EntryFix> {
        let has_client_trouble =
            |entry: &Entry| EntrySimulations::of(entry, &self.rules, &self.models).client_trouble.is_some();

        let fixed = wire::fit_transports(entry, &self.models).entry;
        if has_client_trouble(entry) && !has_client_trouble(&fixed) {
            Some(EntryFix { label: "Keep it on Chat Completions".to_owned(), entry: fixed })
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

impl EntryFix {
    /// Applies the edits to a copy of `entry`. Returns `None` if Eigent would reject the result.
    fn from_edits(label: String, entry: &Entry, edits: impl IntoIterator<Item = Edit>) -> Option<Self> {
        Some(Self { label, entry: entry_after_edits(entry, edits)? })
    }
}
