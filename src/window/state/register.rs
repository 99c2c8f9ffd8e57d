//! Registering deployments: a base, a platform, and one name or many.

use std::rc::Rc;
use std::sync::Arc;

use super::Session;
use super::memo::{Memo, Stamp};
use super::scene::{ProposalPreview, Scene};
use crate::base::text::WordFilter;
use crate::catalog::proposal::{
    Base, BaseKind, EntryNote, NewEntry, Proposal, ProposalError, Seed, names_in, starting_entry,
};
use crate::tools::inspect::Question;
use crate::upstream::eigent::{Catalog, Entry, ModelChoice, Scope};
use crate::upstream::platforms;
use crate::upstream::wire::Grid;

/// More matches than this call for a longer search.
const MAX_BASES: usize = 200;

/// A search among entries, Deuz's rows and the open model list, and what has been chosen from them.
pub struct BasePicker {
    pub search: String,
    chosen: Option<Seed>,
    /// Changes with the choice and with each edit of it.
    stamp: Stamp,

    searched: Option<(String, Stamp)>,
    matches: Memo<(String, [Stamp; 2]), Vec<Base>>,
}

impl BasePicker {
    pub fn new(base: Option<Base>) -> Self {
        Self {
            search: String::new(),
            chosen: base.map(Seed::new),
            stamp: Stamp::default(),

            searched: None,
            matches: Memo::default(),
        }
    }

    pub fn matches(&self, scene: &Scene) -> Rc<Vec<Base>> {
        self.matches.get((self.search.clone(), scene.stamps()), || bases(&self.search, scene))
    }

    pub fn base(&self) -> Option<&Base> {
        self.chosen.as_ref().map(|seed| &seed.base)
    }

    pub fn seed(&self) -> Option<&Seed> {
        self.chosen.as_ref()
    }

    pub fn choose(&mut self, base: Option<Base>) {
        (self.chosen, self.stamp) = (base.map(Seed::new), Stamp::default());
    }

    /// Once the search has changed, takes the best match, unless the choice still is one.
    pub fn follow_search(&mut self, scene: &Scene) {
        let searched = (self.search.clone(), scene.references.stamp());
        if self.searched.replace(searched.clone()).map_or(self.chosen.is_some(), |last| last == searched) {
            return;
        }
        let matches = self.matches(scene);
        if !self.search.trim().is_empty()
            && !self.base().is_some_and(|base| base.kind() != BaseKind::Levels && matches.contains(base))
        {
            self.choose(matches.first().cloned());
        }
    }

    pub fn change_seed(&mut self, change: impl FnOnce(&mut Seed)) {
        if let Some(seed) = &mut self.chosen {
            change(seed);
            self.stamp = Stamp::default();
        }
    }

    /// What new entries start from, once it has levels.
    pub fn template(&self) -> Option<Base> {
        self.seed()?.settled()
    }

    /// In lower case.
    pub fn base_name(&self) -> Option<String> {
        Some(self.base()?.summary().model.to_lowercase()).filter(|name| !name.is_empty())
    }
}

/// The last is always a model that is not listed, so there is never nothing to choose.
fn bases(search: &str, scene: &Scene) -> Vec<Base> {
    let (filter, own) = (WordFilter::new(search), scene.catalog());
    let built_in = scene.rules().built_in().entries().iter().filter(|entry| own.get(&entry.scope).is_none());
    let entries =
        own.entries().iter().chain(built_in).filter(|entry| filter.matches(&[&entry.platform, &entry.model]));
    let known =
        Base::built_in().filter(|base| filter.matches(&[base.summary().provider, base.summary().model]));
    let listed = scene.references.model_list().into_iter().flat_map(|list| list.search(search));
    let listed = listed.take(MAX_BASES).map(|row| Base::Listed(Box::new(row.clone())));
    let mut bases: Vec<_> =
        entries.take(MAX_BASES).cloned().map(Base::Entry).chain(listed).chain(known).collect();
    bases.sort_by_key(|base| {
        !search.split_whitespace().any(|word| base.summary().model.eq_ignore_ascii_case(word))
    });
    bases.push(Base::Levels(Vec::new()));
    bases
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
    pub fn new(like: Option<&Entry>) -> Self {
        let mut register = Self {
            purpose: RegisterFor::OpenFile,
            picker: BasePicker::new(like.map(|entry| Base::Entry(Arc::new(entry.clone())))),
            platform: String::new(),
            names: String::new(),
            has_own_platform: false,
            has_own_names: false,
            preview: Memo::default(),
        };
        register.follow_base();
        register
    }

    /// For a model of which nothing is known. No base is chosen, unless the team's inventories give one.
    pub fn for_trying(question: &Question, session: &Session) -> Self {
        let mut picker = BasePicker::new(None);
        picker.search = session
            .found
            .deployed
            .bases
            .get(&question.selection().scope())
            .and_then(|it| it.base.clone())
            .unwrap_or_default();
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
    pub fn entries(&self) -> Option<Vec<Entry>> {
        let template = self.picker.template()?;
        let entry = |name: &String| {
            Entry::from_value(&starting_entry(&template, &self.platform, name).entry.to_value())
        };
        names_in(&self.names)
            .iter()
            .map(entry)
            .collect::<Option<Vec<_>>>()
            .filter(|entries| !entries.is_empty())
    }

    pub fn follow_base(&mut self) {
        let Some(base) = self.picker.base().filter(|base| base.kind() != BaseKind::Levels) else { return };
        let names = base.names();
        if !self.has_own_platform {
            self.platform = names.platform;
        }
        // A model that the catalog lacks is usually registered under its own name.
        if !self.has_own_names {
            self.names = if base.kind() == BaseKind::Entry { String::new() } else { names.model };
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
                let (template, names) = (self.picker.seed()?.settled()?, names_in(&self.names));
                let like = |name: &str| starting_entry(&template, &self.platform, name);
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
                    grid: Grid::new(Some(&alone), &ModelChoice::of_scope(&first.scope), scene.rules()),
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
