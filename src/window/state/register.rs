//! Registering deployments: a base, a platform, and one name or many.

use std::rc::Rc;
use std::sync::Arc;

use super::Session;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::text::WordFilter;
use crate::catalog::impact::behaves_like;
use crate::catalog::proposal::{
    Base, CustomModel, EntryNote, NewEntry, Proposal, ProposalError, names_in, starting_entry,
};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Scope};
use crate::upstream::models::{Model, Models};
use crate::upstream::platforms;
use crate::upstream::wire::Grid;

/// More entries than this call for a longer search.
const MAX_ENTRIES: usize = 200;

/// A search among known models and entries, and what has been chosen from them.
pub struct BasePicker {
    pub search: String,
    chosen: Option<Base>,
    /// Changes with the choice and with each edit of it.
    stamp: Stamp,
    /// The search that the choice was made under.
    searched: String,
    matches: Memo<(String, [Stamp; 2]), Vec<Base>>,
}

impl BasePicker {
    pub fn new(chosen: Option<Base>) -> Self {
        Self {
            search: String::new(),
            chosen,
            stamp: Stamp::default(),
            searched: String::new(),
            matches: Memo::default(),
        }
    }

    pub fn matches(&self, scene: &Scene) -> Rc<Vec<Base>> {
        self.matches.get((self.search.clone(), scene.stamps()), || bases(&self.search, scene))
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

fn named_platform(word: &str) -> Option<&'static str> {
    platforms::all().map(|platform| platform.name).find(|name| name.eq_ignore_ascii_case(word))
}

/// The last is always a custom model, so there is never nothing to choose.
fn bases(search: &str, scene: &Scene) -> Vec<Base> {
    let (filter, models) = (WordFilter::new(search), scene.models());
    // In "azure luna", the platform says where the model runs, and is no part of its name.
    let others: Vec<_> = search.split_whitespace().filter(|word| named_platform(word).is_none()).collect();
    let by_model = WordFilter::new(&if others.is_empty() { search.to_owned() } else { others.join(" ") });
    let exact = search.split_whitespace().find_map(|word| models.find(word));
    let is_match = |model: &&Arc<Model>| {
        exact == Some(model) || by_model.matches(&[model.maker.as_deref().unwrap_or_default(), &model.name])
    };
    let is_eigents =
        |model: &Model| scene.rules().built_in().entries().iter().any(|entry| *entry.model == model.name);
    let mut known: Vec<_> = models.all().filter(is_match).collect();
    known.sort_by_key(|model| (exact != Some(model), !is_eigents(model), model.certain_efforts().is_empty()));

    let entries =
        scene.catalog().entries().iter().filter(|entry| filter.matches(&[&entry.platform, &entry.model]));
    let mut bases: Vec<_> = known.into_iter().cloned().map(Base::Model).collect();
    bases.extend(entries.take(MAX_ENTRIES).cloned().map(Base::Entry));
    // An entry comes first if it is named exactly, and no model is.
    bases.sort_by_key(|base| {
        exact.is_none() && !search.split_whitespace().any(|word| base.name().eq_ignore_ascii_case(word))
    });
    bases.push(Base::of_efforts(&[]));
    bases
}

/// What to offer first for another deployment like this one: its model, unless the entry has been tuned.
fn base_like(entry: &Entry, models: &Models) -> Base {
    let is_plain =
        |base: &Base| behaves_like(entry, &starting_entry(base, &entry.platform, &entry.model, models).entry);
    let model = models.serving(&entry.scope, Some(&entry.revision)).model;
    model.map(Base::Model).filter(is_plain).unwrap_or_else(|| Base::Entry(Arc::new(entry.clone())))
}

pub struct Preview {
    /// It stands for them all.
    pub first: Entry,
    /// Zero until a name is typed.
    pub names: usize,
    /// Pasted names that the catalog has already.
    pub skipped: Vec<Scope>,
    pub grid: Grid,
    pub notes: Vec<EntryNote>,
    pub proposal: Proposal,
    pub preview: Result<ProposalPreview, ProposalError>,
}

/// Which way on is the dialog's main one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterFor {
    OpenFile,
    ThisMachine,
}

pub struct Register {
    pub purpose: RegisterFor,
    pub picker: BasePicker,
    pub platform: String,
    /// One to a line.
    pub names: String,
    /// These follow the base until the user types them.
    pub has_own_platform: bool,
    pub has_own_names: bool,
    preview: Memo<([Stamp; 2], Stamp, [String; 2]), Option<Preview>>,
}

impl Register {
    pub fn new(like: Option<&Entry>, models: &Models) -> Self {
        Self {
            purpose: RegisterFor::OpenFile,
            picker: BasePicker::new(like.map(|entry| base_like(entry, models))),
            platform: like.map(|entry| entry.platform.to_string()).unwrap_or_default(),
            names: String::new(),
            has_own_platform: false,
            has_own_names: false,
            preview: Memo::default(),
        }
    }

    /// For a deployment from which no entry can be made unasked. Nothing is chosen on a guess.
    pub fn for_trying(question: &Question, session: &Session) -> Self {
        let model = session.models().serving(&question.selection().scope(), None).model;
        let picker = BasePicker::new(model.map(Base::Model));
        Self {
            purpose: RegisterFor::ThisMachine,
            picker,
            platform: question.platform.clone(),
            names: question.model.clone(),
            has_own_platform: !question.platform.trim().is_empty(),
            has_own_names: !question.model.trim().is_empty(),
            preview: Memo::default(),
        }
    }

    pub fn first_scope(&self) -> Option<Scope> {
        Some(Scope::new(platforms::alias(self.platform.trim()), names_in(&self.names).first()?))
    }

    /// One for each name, once they are valid.
    pub fn entries(&self, models: &Models) -> Option<Vec<Entry>> {
        let template = self.picker.template()?;
        let entry = |name: &String| {
            Entry::from_value(&starting_entry(&template, &self.platform, name, models).entry.to_value())
        };
        names_in(&self.names)
            .iter()
            .map(entry)
            .collect::<Option<Vec<_>>>()
            .filter(|entries| !entries.is_empty())
    }

    pub fn follow_base(&mut self, catalog: &Catalog) {
        let (platform, name) = match self.picker.base() {
            Some(Base::Entry(entry)) => (Some(entry.platform.to_string()), String::new()),
            Some(Base::Model(model)) => {
                let own = model.own_platforms();
                let usual = own.first().copied().filter(|_| !own.contains(&&*self.platform));
                let platform = self
                    .picker
                    .search
                    .split_whitespace()
                    .find_map(named_platform)
                    .or(usual)
                    .map(str::to_owned);
                // A model that the catalog lacks is usually registered under its own name.
                let is_registered = catalog.entries().iter().any(|entry| *entry.scope.model == model.name);
                (platform, if is_registered { String::new() } else { model.name.clone() })
            }
            Some(Base::Custom(_)) | None => return,
        };
        if let Some(platform) = platform
            && !self.has_own_platform
        {
            self.platform = platform;
        }
        if !self.has_own_names {
            self.names = name;
        }
    }

    /// The entry that an endpoint's answers fit becomes the base.
    pub fn take_verified(&mut self, entry: Entry) {
        (self.picker, self.has_own_platform, self.has_own_names) =
            (BasePicker::new(Some(Base::Entry(entry.into()))), true, true);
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
                    notes: EntryNote::distinct(&new).into_iter().cloned().collect(),
                    preview: scene.preview(&proposal),
                    proposal,
                    first,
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
