//! Chooses the notes that tell the user what to know about a new entry's platform and model.
//!
//! For example, an entry on `anthropic` gets a note with Model Parameters that set Claude's effort.
//! `Models::serving` tells what is known about a deployment, given its scope and its entry's revision.

use super::entry_note::EntryNote;
use crate::upstream::eigent::{Effort, Entry};
use crate::upstream::models::{ModelFacts, Models};
use crate::upstream::wire;

/// The notes that come with the entry's platform.
pub(super) fn platform_notes(entry: &Entry, models: &Models) -> Vec<EntryNote> {
    let platform = &*entry.scope.platform;
    let mut notes = Vec::new();
    if let Some(why) = wire::why_no_entry_helps(platform) {
        notes.push(EntryNote::NoEntryHelps(why));
    }
    if platform == "anthropic"
        && let Some(note) = claude_parameters_note(entry, models)
    {
        notes.push(note);
    }
    if platform == "azure" {
        notes.push(EntryNote::AzureName);
    }
    notes
}

/// Suggests Model Parameters (the JSON in Eigent's settings that goes into each request) with this Claude's
/// highest known effort, or else with `high`. `None` if the model takes no effort.
fn claude_parameters_note(entry: &Entry, models: &Models) -> Option<EntryNote> {
    let efforts = match models.serving(&entry.scope, Some(&entry.revision)).model {
        Some(model) if model.takes_no_effort() => return None,
        Some(model) => model.certain_efforts().to_vec(),
        None => Vec::new(),
    };
    let suggested_effort = efforts.last().unwrap_or(&Effort::High);
    let text = wire::claude_parameters(suggested_effort.as_str());
    Some(EntryNote::ClaudeParameters { text, efforts })
}

/// Whether the user chose `model` for a new entry, and Modelcap will still take it to run another one.
///
/// The choice is recorded in the entry's revision, as in `runs_gpt-6-luna_1`. But if the deployment is named
/// `gpt-6-sol`, or the team's list of deployments says that it runs that, the revision is overruled.
pub(super) fn is_recorded_model_overruled(entry: &Entry, model: &ModelFacts, models: &Models) -> bool {
    let is_choice_recorded = models.base_recorded_in(&entry.revision).is_some();
    if !is_choice_recorded {
        return false;
    }
    let serving = models.serving(&entry.scope, Some(&entry.revision));
    // The base is the model that the deployment is taken to run.
    let runs_model = serving.base.is_some_and(|base| base.name == model.name);
    !runs_model
}
