//! Makes new entries. Every new entry comes from [`starting_entry`], in three steps:
//!
//! 1. It gets its efforts from a [`StartingPoint`], such as a known model. `entry_templates.rs` does that.
//! 2. If the team's list of deployments says that this one has only the Responses API, it is moved there.
//! 3. `fit_transports` drops each API on which no task can finish on this platform.
//!
//! An API is also called a *transport*, and there are two: Chat Completions and Responses.

use foldhash::HashSet;

use super::base::StartingPoint;
use super::entry_note::EntryNote;
use super::entry_templates::{entry_for_custom_model, entry_for_known_model, serving_without_entry};
use super::new_entry_notes::{is_recorded_model_overruled, platform_notes};
use super::new_transports::send_everything_on_responses;
use crate::catalog::document::first_revision;
use crate::upstream::eigent::{Entry, Scope, names};
use crate::upstream::models::{Models, Route};
use crate::upstream::{platforms, wire};

/// A new entry with its notes. It is not vetted yet, so its names may be empty, too long or already taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewEntry {
    pub entry: Entry,
    pub notes: Vec<EntryNote>,
}

/// An entry for the deployment `name` on `platform`, spelled as requests carry them, with a revision of its
/// own.
///
/// A copy of an entry keeps that entry's efforts. Any other new entry supports all five, so that no task
/// which ran without it is rejected. If `start` has no efforts, the entry has none either and is invalid.
pub fn starting_entry(start: &StartingPoint, platform: &str, name: &str, models: &Models) -> NewEntry {
    let typed_platform = names::strip(platform);
    let platform = platforms::resolve_alias(typed_platform);
    let name = names::strip(name);

    let entry = unfitted_entry(start, platform, name, models);
    let wire::FittedEntry { entry, left_out } = wire::fit_transports(&entry, models);

    let mut notes = Vec::new();
    if platform != typed_platform {
        notes.push(EntryNote::Alias { typed: typed_platform.to_owned(), platform: platform.to_owned() });
    }
    for transport in left_out {
        notes.push(EntryNote::LeftOut { transport, platform: entry.platform.to_string() });
    }
    notes.extend(platform_notes(&entry, models));
    // The user has chosen one model, but the team's files say that the deployment runs another.
    if let StartingPoint::Model(model) = start
        && is_recorded_model_overruled(&entry, model, models)
    {
        notes.push(EntryNote::OtherBase(model.name.clone()));
    }
    NewEntry { entry, notes }
}

/// The entry after the first two steps.
fn unfitted_entry(start: &StartingPoint, platform: &str, name: &str, models: &Models) -> Entry {
    let mut entry = match start {
        StartingPoint::Entry(original) => {
            Entry { revision: first_revision(name), ..original.renamed(platform, name) }
        }
        StartingPoint::Model(model) => entry_for_known_model(model, platform, name, models),
        StartingPoint::Custom(custom) => entry_for_custom_model(custom, platform, name, models),
    };
    if serving_without_entry(&Scope::new(platform, name), models).route == Route::OnlyResponses {
        send_everything_on_responses(&mut entry);
    }
    entry
}

impl NewEntry {
    /// The notes of these entries, each once. Entries that are made from one model mostly share their notes.
    pub fn distinct_notes(new_entries: &[Self]) -> Vec<&EntryNote> {
        let mut seen = HashSet::default();
        let mut notes = Vec::new();
        for note in new_entries.iter().flat_map(|new_entry| &new_entry.notes) {
            if seen.insert(note) {
                notes.push(note);
            }
        }
        notes
    }
}
