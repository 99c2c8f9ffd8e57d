//! The state of the "Add a deployment" dialog: one name or many, a platform, and the model that they run.
//!
//! For example, `prod-luna-eu`, `azure` and `gpt-6-luna` give an entry for that name with that model's
//! efforts. The model is the *starting point* of the new entries. In its place, the user can also choose an
//! entry to copy, or tick the efforts.
//!
//! A [`Scope`] is an entry's platform and name. The [`Scene`] is a read-only view of the window's state.

use std::rc::Rc;
use std::sync::Arc;

use super::base_picker::BasePicker;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene, SceneStamps};
use crate::catalog::proposal::{
    EntryNote, NewEntry, Proposal, ProposalError, StartingPoint, parse_pasted_names, starting_entry,
};
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Scope};
use crate::upstream::models::Models;
use crate::upstream::platforms;
use crate::upstream::wire::EffortGrid;

/// What the dialog would add, as it is filled in now.
pub struct RegisterPreview {
    /// How many entries would be added. Zero until a name is typed.
    pub name_count: usize,
    /// Pasted names that the catalog has already.
    pub skipped: Vec<Scope>,
    /// What Eigent would send for the first of the new entries.
    pub grid: EffortGrid,
    pub notes: Vec<EntryNote>,
    /// The edit that adds the entries. It isn't applied yet.
    pub proposal: Proposal,
    /// What the proposal does to the open document, or why it can't be applied.
    pub effect: Result<ProposalPreview, ProposalError>,
}

#[derive(Default)]
pub struct RegisterDialog {
    /// The deployments' names, one to a line.
    pub names: String,
    pub platform: String,
    /// Holds the chosen [`StartingPoint`], such as a known model, which the picker calls its *base*.
    pub picker: BasePicker,
    chosen_by: ChosenBy,
    /// The names as [`Self::follow_name`] last saw them.
    followed_names: Vec<String>,
    /// A cache, keyed by the version numbers of the scene and the picker, the platform and the names.
    preview: Memo<(SceneStamps, Stamp, String, String), Option<RegisterPreview>>,
}

/// Where the picker's starting point came from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ChosenBy {
    /// The user chose it, so typing a name leaves it alone. This is also the value while none is chosen.
    #[default]
    User,
    /// The typed name is a known model's own, such as `gpt-6-luna`. Typing another name chooses again.
    TypedName,
}

impl RegisterDialog {
    /// The platform and the first name, once both are typed.
    pub fn first_scope(&self) -> Option<Scope> {
        let platform = self.platform.trim();
        if platform.is_empty() {
            return None;
        }
        let names = parse_pasted_names(&self.names);
        Some(Scope::new(platforms::resolve_alias(platform), names.first()?))
    }

    /// Chooses the model if the typed name is a known model's own, unless the user has chosen one. Any other
    /// name only moves the model that it hints at to the top of the picker's list.
    pub fn follow_name(&mut self, models: &Models) {
        let names = parse_pasted_names(&self.names);
        if names == self.followed_names {
            return;
        }
        if self.picker.base().is_none() || self.chosen_by == ChosenBy::TypedName {
            self.choose_model_by_name(&names, models);
        }
        self.picker.deployment = names.first().cloned().unwrap_or_default();
        self.followed_names = names;
    }

    /// Chooses the model that has the typed name, or clears the choice if there is none.
    fn choose_model_by_name(&mut self, names: &[String], models: &Models) {
        let model = match names {
            [only] => models.find(only),
            // All names get the same model, so the first of several doesn't choose it for the others.
            _ => None,
        };
        self.chosen_by = if model.is_some() { ChosenBy::TypedName } else { ChosenBy::User };
        self.picker.choose(model.cloned().map(StartingPoint::Model));
    }

    /// Notes that the user has chosen the model, so that typing another name no longer changes it.
    pub fn keep_model(&mut self) {
        self.chosen_by = ChosenBy::User;
    }

    /// Starts from an entry that the Verify dialog proposed after testing the deployment.
    pub fn take_verified(&mut self, entry: Entry) {
        self.picker.choose(Some(StartingPoint::Entry(entry.into())));
        self.keep_model();
    }

    /// What the dialog would add. `None` until a starting point with at least one effort is chosen.
    pub fn preview(&self, scene: &Scene) -> Rc<Option<RegisterPreview>> {
        let key = (scene.stamps(), self.picker.stamp, self.platform.clone(), self.names.clone());
        self.preview.get(key, || self.make_preview(scene))
    }

    fn make_preview(&self, scene: &Scene) -> Option<RegisterPreview> {
        let starting_point = self.picker.usable_base()?;
        let names = parse_pasted_names(&self.names);
        let mut new_entries = self.entries_for(&names, &starting_point, scene.models());
        let skipped = take_out_existing(&mut new_entries, scene);

        let proposal = Proposal::add(new_entries.iter().map(|new| new.entry.clone()));
        Some(RegisterPreview {
            name_count: names.len() - skipped.len(),
            skipped,
            grid: grid_for(&new_entries.first()?.entry, scene),
            notes: notes_for(&new_entries),
            effect: scene.preview(&proposal),
            proposal,
        })
    }

    /// An entry for each name. Without names there is one nameless entry, to show what would be sent.
    fn entries_for(&self, names: &[String], start: &StartingPoint, models: &Models) -> Vec<NewEntry> {
        let entry_for = |name: &str| starting_entry(start, &self.platform, name, models);
        if names.is_empty() {
            return vec![entry_for("")];
        }
        names.iter().map(|name| entry_for(name)).collect()
    }

    /// The edit that the dialog's main button makes, or `None` while something stands in its way.
    pub fn proposal(&self, scene: &Scene) -> Option<Proposal> {
        match &*self.preview(scene) {
            Some(preview) if preview.effect.is_ok() => Some(preview.proposal.clone()),
            _ => None,
        }
    }
}

/// Removes the entries that the document has already, and returns their names. If it has all of them, none is
/// removed, so that the preview reports the duplicate as an error.
fn take_out_existing(new_entries: &mut Vec<NewEntry>, scene: &Scene) -> Vec<Scope> {
    let exists = |new: &NewEntry| scene.session.document.find(&new.entry.scope).is_some();
    if new_entries.iter().all(exists) {
        return Vec::new();
    }
    new_entries
        .extract_if(.., |new| exists(new))
        .map(|new| new.entry.scope)
        .collect()
}

/// What Eigent would send at each effort, if `entry` were the catalog's only entry.
fn grid_for(entry: &Entry, scene: &Scene) -> EffortGrid {
    let catalog = Catalog::new(scene.catalog().revision.clone(), [Arc::new(entry.clone())]);
    EffortGrid::new(Some(&catalog), &ModelChoice::of_scope(&entry.scope), scene.rules(), scene.models())
}

/// The notes to show about the new entries, each only once.
fn notes_for(new_entries: &[NewEntry]) -> Vec<EntryNote> {
    let mut notes: Vec<_> = NewEntry::distinct_notes(new_entries).into_iter().cloned().collect();
    // The caption under the name's field already says which name to use, so that note is left out.
    notes.retain(|note| !matches!(note, EntryNote::AzureName));
    notes
}
