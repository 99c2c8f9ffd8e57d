//! Adding deployments: one name or many, a platform, and the model that they run.

use std::rc::Rc;
use std::sync::Arc;

use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::text::WordFilter;
use crate::catalog::proposal::{
    Base, CustomModel, EntryNote, NewEntry, Proposal, ProposalError, names_in, starting_entry,
};
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Scope};
use crate::upstream::models::{Model, Models};
use crate::upstream::platforms;
use crate::upstream::wire::Grid;

/// More entries than this call for a longer search.
const MAX_ENTRIES: usize = 200;

/// A search among known models and entries, and what has been chosen from them.
#[derive(Default)]
pub struct BasePicker {
    pub search: String,
    /// The deployment's name. The model that it suggests is listed first.
    pub deployment: String,
    chosen: Option<Base>,
    /// Changes with the choice and with each edit of it.
    stamp: Stamp,
    /// The search that the choice was made under.
    searched: String,
    matches: Memo<([String; 2], [Stamp; 2]), Vec<Base>>,
}

impl BasePicker {
    pub fn new(chosen: Option<Base>) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn matches(&self, scene: &Scene) -> Rc<Vec<Base>> {
        let key = ([self.search.clone(), self.deployment.clone()], scene.stamps());
        self.matches
            .get(key, || bases(&self.search, self.suggested(scene.models()), scene))
    }

    pub fn suggested<'a>(&self, models: &'a Models) -> Option<&'a Arc<Model>> {
        let name = self.deployment.trim();
        models.find(name).or_else(|| models.hinted_by(name))
    }

    pub fn base(&self) -> Option<&Base> {
        self.chosen.as_ref()
    }

    /// A custom model is the same row whatever has been ticked for it.
    pub fn is_chosen(&self, base: &Base) -> bool {
        matches!((&self.chosen, base), (Some(Base::Custom(_)), Base::Custom(_))) || self.base() == Some(base)
    }

    pub fn choose(&mut self, base: Option<Base>) {
        (self.chosen, self.stamp) = (base, Stamp::default());
    }

    /// Once the search has changed, takes the best match.
    pub fn follow_search(&mut self, scene: &Scene) {
        if self.searched == self.search {
            return;
        }
        self.searched.clone_from(&self.search);
        if !self.search.trim().is_empty() {
            self.choose(self.matches(scene).first().cloned());
        }
    }

    pub fn change_custom(&mut self, change: impl FnOnce(&mut CustomModel)) {
        if let Some(Base::Custom(custom)) = &mut self.chosen {
            change(custom);
            self.stamp = Stamp::default();
        }
    }

    /// What new entries start from, if it has any efforts.
    pub fn template(&self) -> Option<Base> {
        self.chosen.clone().filter(|base| !base.efforts().is_empty())
    }
}

/// The caption under the name already says what the name must match.
fn notes_beside_the_caption(new: &[NewEntry]) -> Vec<EntryNote> {
    EntryNote::distinct(new)
        .into_iter()
        .filter(|note| !matches!(note, EntryNote::AzureName))
        .cloned()
        .collect()
}

fn named_platform(word: &str) -> Option<&'static str> {
    platforms::all()
        .map(|platform| platform.name)
        .find(|name| name.eq_ignore_ascii_case(word))
}

/// The last is always a custom model, so there is never nothing to choose.
fn bases(search: &str, suggested: Option<&Arc<Model>>, scene: &Scene) -> Vec<Base> {
    let (filter, models) = (WordFilter::new(search), scene.models());
    // In "azure luna", the platform says where the model runs, and is no part of its name.
    let others: Vec<_> = search
        .split_whitespace()
        .filter(|word| named_platform(word).is_none())
        .collect();
    let by_model = WordFilter::new(&if others.is_empty() { search.to_owned() } else { others.join(" ") });
    let exact = search.split_whitespace().find_map(|word| models.find(word));
    let is_match = |model: &&Arc<Model>| {
        exact == Some(model) || by_model.matches(&[model.maker.as_deref().unwrap_or_default(), &model.name])
    };
    let is_eigents = |model: &Model| {
        scene
            .rules()
            .built_in()
            .entries()
            .iter()
            .any(|entry| *entry.model == model.name)
    };
    let mut known: Vec<_> = models.all().filter(is_match).collect();
    known.sort_by_key(|model| {
        (
            exact != Some(model),
            suggested != Some(model),
            !is_eigents(model),
            model.certain_efforts().is_empty(),
        )
    });

    let entries = scene
        .catalog()
        .entries()
        .iter()
        .filter(|entry| filter.matches(&[&entry.platform, &entry.model]));
    let mut bases: Vec<_> = known.into_iter().cloned().map(Base::Model).collect();
    bases.extend(entries.take(MAX_ENTRIES).cloned().map(Base::Entry));
    // An entry comes first if it is named exactly, and no model is.
    bases.sort_by_key(|base| {
        exact.is_none() && !search.split_whitespace().any(|word| base.name().eq_ignore_ascii_case(word))
    });
    bases.push(Base::of_efforts(&[]));
    bases
}

pub struct Preview {
    /// Zero until a name is typed.
    pub names: usize,
    /// Pasted names that the catalog has already.
    pub skipped: Vec<Scope>,
    pub grid: Grid,
    pub notes: Vec<EntryNote>,
    pub proposal: Proposal,
    pub preview: Result<ProposalPreview, ProposalError>,
}

#[derive(Default)]
pub struct Register {
    /// One to a line.
    pub names: String,
    pub platform: String,
    pub picker: BasePicker,
    /// The model was chosen only because the name is that model's own.
    is_model_from_name: bool,
    preview: Memo<([Stamp; 2], Stamp, [String; 2]), Option<Preview>>,
}

impl Register {
    pub fn first_scope(&self) -> Option<Scope> {
        let platform = Some(self.platform.trim()).filter(|platform| !platform.is_empty())?;
        Some(Scope::new(platforms::alias(platform), names_in(&self.names).first()?))
    }

    /// A known model's own name needs no further choice. Any other name only suggests one.
    pub fn follow_name(&mut self, models: &Models) {
        let first = names_in(&self.names).into_iter().next().unwrap_or_default();
        if first == self.picker.deployment {
            return;
        }
        if self.is_model_from_name || self.picker.base().is_none() {
            let model = models.find(&first).filter(|_| !self.names.contains('\n'));
            self.is_model_from_name = model.is_some();
            self.picker.choose(model.cloned().map(Base::Model));
        }
        self.picker.deployment = first;
    }

    /// The user has chosen a model, which the name no longer changes.
    pub fn keep_model(&mut self) {
        self.is_model_from_name = false;
    }

    /// The entry that an endpoint's answers fit becomes the base.
    pub fn take_verified(&mut self, entry: Entry) {
        self.picker.choose(Some(Base::Entry(entry.into())));
        self.keep_model();
    }

    /// `None` until there is a base with efforts.
    pub fn preview(&self, scene: &Scene) -> Rc<Option<Preview>> {
        self.preview.get(
            (scene.stamps(), self.picker.stamp, [self.platform.clone(), self.names.clone()]),
            || {
                let (template, names) = (self.picker.template()?, names_in(&self.names));
                let like = |name: &str| starting_entry(&template, &self.platform, name, scene.models());
                let mut new: Vec<_> = if names.is_empty() {
                    vec![like("")]
                } else {
                    names.iter().map(|name| like(name)).collect()
                };
                let is_there = |new: &NewEntry| scene.session.document.find(&new.entry.scope).is_some();
                let mut skipped = Vec::new();
                if !new.iter().all(is_there) {
                    skipped.extend(new.extract_if(.., |new| is_there(new)).map(|new| new.entry.scope));
                }
                let first = new.first()?.entry.clone();
                let alone = Catalog::new(scene.catalog().revision.clone(), [Arc::new(first.clone())]);
                let proposal = Proposal::add(new.iter().map(|new| new.entry.clone()));
                Some(Preview {
                    names: names.len() - skipped.len(),
                    skipped,
                    grid: Grid::new(
                        Some(&alone),
                        &ModelChoice::of_scope(&first.scope),
                        scene.rules(),
                        scene.models(),
                    ),
                    notes: notes_beside_the_caption(&new),
                    preview: scene.preview(&proposal),
                    proposal,
                })
            },
        )
    }

    /// What Register would do, once nothing stands in its way.
    pub fn proposal(&self, scene: &Scene) -> Option<Proposal> {
        let preview = self.preview(scene);
        let ready = Option::as_ref(&preview).filter(|preview| preview.preview.is_ok());
        ready.map(|preview| preview.proposal.clone())
    }
}
